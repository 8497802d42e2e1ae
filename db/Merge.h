// Joins databases. The outcome depends on neither the order nor the number of times.
#pragma once

#include "lowtune/values/Upkeep.h"

namespace SQLite {
class Database;
} // namespace SQLite

namespace lowtune {

/// Each source is one transaction. Throws InputError for a bad source before the target is opened.
Added mergeFiles(const std::string &target, std::vector<std::string> sources);

/// The source has the current schema, and `name` in messages.
Added mergeInto(const std::string &target, SQLite::Database &source, const std::string &name);

/// Copies a database that may be in use to a new file without WAL, which other hosts can read.
/// False where there is no database to copy.
bool writeSnapshot(const std::string &source, const std::string &path);

} // namespace lowtune
