#include "db/Audit.h"

#include "db/Connection.h"
#include "db/Query.h"
#include "db/StoredFiles.h"

#include "llvm/ADT/STLExtras.h"

#include <sqlite3.h>

namespace lowtune {

using namespace sql;

/// Each gives a sentence for each thing that is wrong.
static constexpr const char *searches[] = {
    "SELECT integrity_check FROM pragma_integrity_check(20) WHERE integrity_check != 'ok'",
    R"(SELECT count(*) || ' rows of ' || "table" || ' refer to missing rows of ' || parent
       FROM pragma_foreign_key_check GROUP BY "table", parent)",
    R"(SELECT 'the winner of task ' || substr(k.key, 1, 8) || ' is no passed trial of that task'
       FROM winners w JOIN tasks k ON k.id = w.task_id JOIN trials t ON t.id = w.trial_id
       WHERE (t.task_id, t.setup_id, t.status) != (w.task_id, w.setup_id, 'ok'))",
    R"(SELECT DISTINCT 'task ' || substr(k.key, 1, 8) || ' and its program disagree on having a recipe'
       FROM program_tasks JOIN tasks k ON k.id = task_id JOIN programs p ON p.id = program_id
       WHERE (k.recipe_id IS NULL) != (p.recipe_id IS NULL)
          OR (p.recipe IS NULL) != (p.recipe_id IS NULL))",
    R"(SELECT DISTINCT 'a profile has task ' || substr(k.key, 1, 8) || ', which its program lacks'
       FROM (SELECT task_id, program_id FROM profile_entries
             EXCEPT SELECT task_id, program_id FROM program_tasks) JOIN tasks k ON k.id = task_id)",
    R"(SELECT 'the stored count of the trials of task ' || substr(k.key, 1, 8) || ' is wrong'
       FROM (SELECT task_id, setup_id, count(DISTINCT config) FROM trials GROUP BY 1, 2
             EXCEPT SELECT * FROM tallies) JOIN tasks k ON k.id = task_id)"};

std::vector<std::string> findDamage(const SQLite::Database &db) {
  std::vector<std::string> problems;
  const std::unique_ptr<SQLite::Database> model = openScratch();
  migrate(*model, "", migrations());
  try {
    for (const std::string &name :
         queryTexts(*model, "SELECT name FROM sqlite_master WHERE type IN ('table', 'view')"))
      if (columnsOf(db, name) != columnsOf(*model, name))
        return {concat("the table or view ", name, " is missing or has other columns")};
    for (const char *search : searches)
      llvm::append_range(problems, queryTexts(db, search));
    for (const std::string &hash :
         queryTexts(db, "SELECT DISTINCT file_hash FROM programs WHERE file_hash != ''"))
      if (!isOmitted(db, hash) && !readStoredFile(db, hash))
        problems.push_back(concat("the stored copy of an input file is damaged (", hash, ")"));
    // An export of winners withholds the text.
    for (SQLite::Statement row(db, "SELECT hash, text FROM recipes WHERE length(text) > 0");
         row.executeStep();)
      if (const std::string hash = row.getColumn(0);
          hashOfFile(row.getColumn(1).getString()) != hash)
        problems.push_back(concat("the stored copy of a recipe is damaged (", hash, ")"));
  } catch (const SQLite::Exception &error) {
    if (error.getErrorCode() != SQLITE_CORRUPT && error.getErrorCode() != SQLITE_ERROR)
      throw;
    problems.emplace_back(error.what());
  }
  return problems;
}

Audit audit(const std::string &path) try {
  const std::unique_ptr<SQLite::Database> db = openExisting(path);
  if (std::vector<std::string> problems = findDamage(*db); !problems.empty())
    return {.problems = std::move(problems)};
  return {.runs = queryId(*db, "SELECT count(*) FROM runs"),
          .unfinishedRuns = queryId(*db, "SELECT count(*) FROM runs WHERE ended_at IS NULL"),
          .tasks = queryId(*db, "SELECT count(*) FROM tasks"),
          .trials = queryId(*db, "SELECT count(*) FROM trials")};
} catch (const SQLite::Exception &error) {
  explain(error, path);
}

} // namespace lowtune
