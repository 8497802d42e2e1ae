#include "db/WinnersExport.h"

#include "db/Connection.h"
#include "db/Dump.h"
#include "db/Excerpt.h"

#include <SQLiteCpp/Transaction.h>

namespace lowtune {

/// Code that failed must be known wherever it has once been a winner.
static constexpr const char *defaultsAndFailures =
    "is_default OR (status != 'ok' AND code_hash NOT NULL)";

/// Settings are named one by one, so that a new one stays behind. A program keeps a number, by
/// which db/Selection.cpp tells it from the others. A reason may quote the program.
static constexpr const char *withhold = R"(
    UPDATE tasks SET source = '';
    UPDATE recipes SET text = '';
    UPDATE trials SET reason = '' WHERE reason NOT NULL;
    UPDATE contests SET reason = '' WHERE reason NOT NULL;
    UPDATE runs SET
      experiment = 'precision = "' || coalesce(settings ->> 'precision', 'default') || '"',
      settings = (SELECT json_set(json_group_object(key, value), '$.winners_only', json('true'))
                  FROM json_each(settings)
                  WHERE key IN ('version', 'precision', 'search', 'seed', 'trials', 'time_s', 'jobs'));
    UPDATE programs SET path = '(withheld)', function = 'program' || number, args = '[]', file_hash = '',
                        recipe = iif(recipe != 'stock', '(withheld)', recipe)
    FROM (SELECT id, min(id) OVER (PARTITION BY file_hash, function, args) AS number FROM programs) n
    WHERE n.id = programs.id;
    DELETE FROM omitted_files)";

std::string printWinners(const std::string &path) try {
  const std::unique_ptr<SQLite::Database> db = openExisting(path);
  const SQLite::Transaction oneMoment(*db);
  Excerpt excerpt;
  // With the assemblies go the vetoes of winners that failed a whole program's check. With all
  // finals, a later export holds the evidence of an earlier one, so its winners stand in a merge.
  // Profiles stay behind, since they name files and layers.
  for (const char *table : {"winners", "finals", "runs", "run_parents", "programs", "program_tasks",
                            "assemblies", "assembly_tasks", "plain_timings", "contests"})
    excerpt.add(*db, table);
  excerpt.add(*db, "trials", defaultsAndFailures);
  excerpt.contents().exec(withhold);
  return printDump(excerpt.contents());
} catch (const SQLite::Exception &error) {
  explain(error, path);
}

} // namespace lowtune
