#include "db/Commit.h"

#include "core/Error.h"
#include "db/Connection.h"

#include <SQLiteCpp/Transaction.h>
#include <sqlite3.h>

namespace lowtune {

namespace fs = std::filesystem;

std::optional<std::string> findMove(const SQLite::Database &db) {
  int hasMoved = 0;
  if (!db.getFilename().empty())
    sqlite3_file_control(db.getHandle(), "main", SQLITE_FCNTL_HAS_MOVED, &hasMoved);
  if (!hasMoved)
    return std::nullopt;
  std::error_code missing;
  return fs::exists(db.getFilename(), missing) ? "was replaced" : "was deleted or moved";
}

void checkpoint(SQLite::Database &db) {
  waitForLocks(db, false);
  // Where this fails the commits are safe in the log, and the next one tries again.
  sqlite3_wal_checkpoint_v2(db.getHandle(), "main", SQLITE_CHECKPOINT_TRUNCATE, nullptr, nullptr);
  waitForLocks(db, true);
}

bool writeInPlace(SQLite::Database &db, const std::function<void()> &body) {
  SQLite::Transaction transaction(db, SQLite::TransactionBehavior::IMMEDIATE);
  body();
  if (findMove(db))
    return false;
  transaction.commit();
  return true;
}

void writeOrThrow(SQLite::Database &db, const std::string &path,
                  const std::function<void()> &body) {
  if (writeInPlace(db, body) && !findMove(db))
    return checkpoint(db);
  abandon(db);
  throw std::runtime_error(concat(path, " ", findMove(db).value_or("was moved"),
                                  " while it was being written; give the same command again"));
}

void abandon(SQLite::Database &db) {
  keepLog(db, true);
  // The next to open a file of that name would take the lost one's log for its own. An empty log
  // does no harm, and may be in use by now.
  const std::string &file = db.getFilename(), log = file + "-wal";
  std::error_code missing;
  if (fs::exists(log, missing) && !fs::is_empty(log, missing))
    fs::rename(log, log + ".old", missing);
  else if (fs::exists(file, missing))
    return;
  fs::remove(log, missing);
  fs::remove(file + "-shm", missing);
}

} // namespace lowtune
