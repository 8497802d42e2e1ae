#include "db/Safeguard.h"

#include "db/Commit.h"
#include "db/Connection.h"
#include "db/Query.h"

#include <sqlite3.h>

namespace lowtune {

using namespace sql;
namespace fs = std::filesystem;

void Safeguard::keep(const std::string &table, const std::string &condition) {
  kept.add(db, table, condition);
}

void Safeguard::keepWinner(std::int64_t task, std::int64_t setup) {
  const std::string series = concat("task_id = ", task, " AND setup_id = ", setup);
  kept.contents().exec("DELETE FROM winners WHERE " + series);
  keep("winners", series);
}

void Safeguard::expect(std::int64_t id) {
  run = id;
  uid = queryTexts(kept.contents(), "SELECT uid FROM runs WHERE id = ?", run).front();
  // What is kept may have a trial whose commit failed.
  trials = queryId(db, "SELECT max(position) FROM trials WHERE run_id = ?", run);
}

/// `cp` keeps the inode, so only the contents can tell.
bool Safeguard::isOverwritten() const try {
  sqlite3_db_release_memory(db.getHandle());
  return queryId(db, R"(
      SELECT count(*) FROM runs WHERE id = ?1 AND uid = ?2
      AND (SELECT coalesce(max(position), 0) FROM trials WHERE run_id = ?1) >= ?3)",
                 run, uid, trials) == 0;
} catch (const SQLite::Exception &error) {
  const int code = error.getErrorCode() & 0xff;
  if (code == SQLITE_CORRUPT || code == SQLITE_NOTADB || code == SQLITE_ERROR)
    return true;
  throw;
}

std::optional<std::string> Safeguard::findLoss() const {
  if (std::optional<std::string> move = findMove(db))
    return move;
  return when(isOverwritten(), std::string("was overwritten"));
}

std::string Safeguard::save() {
  query(kept.contents(), "INSERT OR IGNORE INTO run_parents SELECT ?1, id FROM runs WHERE id < ?1",
        run)
      .exec();
  const fs::path lost = db.getFilename();
  const std::string name = concat(lost.stem().string(), ".saved-", uid.substr(0, 8), ".db");
  // The folder may have gone too.
  std::error_code missing;
  for (const fs::path &folder : {lost.parent_path(), fs::current_path(missing)})
    if (fs::is_directory(folder, missing) && isWritable(folder))
      return kept.save(folder / name);
  return kept.save(fs::temp_directory_path() / name);
}

} // namespace lowtune
