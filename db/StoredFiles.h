// The input files that a database keeps, by the hash of their contents.
//
// `files` holds a short file whole. A long one is a list in `file_pieces`, whose pieces are short
// files themselves, so that the edits of a model share its weights. Before schema 4 long files
// were whole too, in several rows. `omitted_files` names those that are absent on purpose.
#pragma once

#include <functional>
#include <optional>
#include <string>

namespace SQLite {
class Database;
} // namespace SQLite

namespace lowtune {

std::string hashOfFile(std::string_view contents);

/// Runs its argument in a transaction.
using Transact = std::function<void(const std::function<void(SQLite::Database &)> &)>;
/// In several short transactions, which keep no other tuner waiting. It also mends a stored copy
/// that is damaged. Gives the hash.
std::string storeFile(std::string_view contents, const Transact &transact);

/// Nothing where the copy is damaged or omitted.
std::optional<std::string> readStoredFile(const SQLite::Database &db, const std::string &hash);

bool isOmitted(const SQLite::Database &db, const std::string &hash);
/// Notes the file as omitted, unless it is stored.
void omitIfAbsent(const SQLite::Database &db, const std::string &hash);
/// Afterwards a file is in pieces, whole or omitted: the first of these that it was.
void dropDuplicateFiles(SQLite::Database &db);

/// Selects the hash of each path's latest edit, for each recipe, machine and precision that it was
/// tuned for.
inline constexpr const char *latestEdits = R"(
    SELECT file_hash FROM (
      SELECT p.file_hash, rank() OVER (
        PARTITION BY p.path, p.recipe, s.target, s.evidence, s.device, s.threads,
                     r.settings ->> 'precision'
        ORDER BY r.started_at DESC, r.id DESC) AS age
      FROM programs p JOIN runs r ON r.id = p.run_id JOIN setups s ON s.id = r.setup_id)
    WHERE age = 1)";

} // namespace lowtune
