// Opens a database file, having made sure that it is lowtune's, whole and of a known version.
#pragma once

#include "db/Schema.h"

#include <SQLiteCpp/Database.h>
#include <filesystem>
#include <memory>

namespace lowtune {

/// Creates the file or migrates it as needed. Throws InputError, with the file untouched.
std::unique_ptr<SQLite::Database> openForWriting(const std::string &path,
                                                 Migrations steps = migrations());

/// Null where the file is missing or empty. Of an older version it gives a migrated copy. Throws
/// InputError.
std::unique_ptr<SQLite::Database> openForReading(const std::string &path,
                                                 Migrations steps = migrations());

/// As openForReading, but a missing or empty file is an InputError too.
std::unique_ptr<SQLite::Database> openExisting(const std::string &path);

/// An empty database with no name, of which nothing stays.
std::unique_ptr<SQLite::Database> openScratch();
std::unique_ptr<SQLite::Database> scratchCopyOf(SQLite::Database &db);

/// Of any program, and whether or not it is damaged.
bool isDatabase(const std::string &path);
/// Whether it is in WAL mode and has no log beside it, as a copy of a file in use would be.
bool lacksLog(const std::string &path);
/// The mode counts for root too.
bool isWritable(const std::filesystem::path &path);

/// Whether a statement waits for the lock of another process. It does once it is opened.
void waitForLocks(SQLite::Database &db, bool wait);
/// Closing a connection copies the write-ahead log into the file, unless it is to be kept.
void keepLog(SQLite::Database &db, bool keep);

/// Takes the steps that the database lacks, all or none.
void migrate(SQLite::Database &db, const std::string &path, Migrations steps);

/// Rethrows with the path and a remedy, as an InputError where the file is at fault.
[[noreturn]] void explain(const SQLite::Exception &error, const std::string &path);

} // namespace lowtune
