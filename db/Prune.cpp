#include "db/Prune.h"

#include "db/Chunking.h"
#include "db/Commit.h"
#include "db/Connection.h"
#include "db/Query.h"
#include "db/StoredFiles.h"

namespace lowtune {
namespace {

using namespace sql;

std::int64_t bytesOf(const SQLite::Database &db) {
  return queryId(db, "PRAGMA page_count") * queryId(db, "PRAGMA page_size");
}

std::int64_t countFiles(const SQLite::Database &db) {
  return queryId(db, R"(
      SELECT count(DISTINCT file_hash) FROM programs
      WHERE file_hash != '' AND file_hash NOT IN omitted_files)");
}

void dropFiles(SQLite::Database &db, bool allInputs) {
  const std::string kept = allInputs ? "()" : concat("(", latestEdits, ")");
  db.exec(concat("DELETE FROM file_pieces WHERE hash NOT IN ", kept,
                 "; DELETE FROM files WHERE hash NOT IN ", kept,
                 " AND hash NOT IN (SELECT piece FROM file_pieces)"));
  for (const std::string &hash : queryTexts(
           db,
           concat("SELECT DISTINCT file_hash FROM programs WHERE file_hash NOT IN ", kept).c_str()))
    omitIfAbsent(db, hash);
}

/// Those that an older schema stored whole come to share their weights too.
void cutLongFiles(const SQLite::Database &db, const Transact &transact) {
  for (const std::string &hash :
       queryTexts(db, "SELECT hash FROM files WHERE start = 0 AND size > ?",
                  static_cast<std::int64_t>(longestPiece)))
    if (const std::optional<std::string> contents = readStoredFile(db, hash))
      storeFile(*contents, transact);
}

} // namespace

Pruned prune(const std::string &path, bool allInputs, bool dryRun) try {
  std::unique_ptr<SQLite::Database> db = openExisting(path);
  Pruned pruned{.bytesBefore = bytesOf(*db)};
  db = dryRun ? scratchCopyOf(*db) : openForWriting(path);
  const Transact transact = [&](const std::function<void(SQLite::Database &)> &body) {
    writeOrThrow(*db, path, [&] { body(*db); });
  };
  writeOrThrow(*db, path, [&] {
    const std::int64_t before = countFiles(*db);
    dropFiles(*db, allInputs);
    pruned.keptFiles = countFiles(*db);
    pruned.droppedFiles = before - pruned.keptFiles;
  });
  cutLongFiles(*db, transact);
  db->exec("VACUUM");
  checkpoint(*db);
  pruned.bytesAfter = bytesOf(*db);
  return pruned;
} catch (const SQLite::Exception &error) {
  explain(error, path);
}

} // namespace lowtune
