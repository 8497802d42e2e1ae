// The part of Database that keeps input files, and gives a run back whole.
#include "core/InputFile.h"
#include "db/Connection.h"
#include "db/Database.h"
#include "db/Partitions.h"
#include "db/ProgramRecords.h"
#include "db/Query.h"
#include "db/StoredFiles.h"

namespace lowtune {

using namespace sql;

std::string Database::addFile(std::string_view contents) {
  return storeFile(contents, [&](const std::function<void(SQLite::Database &)> &body) {
    write([&] { body(*db); });
  });
}

std::string Database::file(const std::string &hash) const try {
  if (hash.empty())
    throw InputError(path + ": this run came from an export of winners, which holds no model");
  if (std::optional<std::string> contents = readStoredFile(*db, hash))
    return std::move(*contents);
  const std::vector<std::string> originals =
      queryTexts(*db, "SELECT DISTINCT path FROM programs WHERE file_hash = ?", hash);
  if (!isOmitted(*db, hash) || originals.empty())
    throw InputError(concat(path, ": the stored copy of an input file is damaged (", hash, ")"));
  for (const std::string &original : originals)
    if (std::error_code missing; std::filesystem::is_regular_file(original, missing))
      if (const auto read = readInputFile(original); hashOfFile(read->getBuffer()) == hash)
        return read->getBuffer().str();
  throw InputError(concat(path, " holds no copy of ", originals.front(),
                          ", which has changed or gone since it was tuned; put that edit back, or "
                          "merge a database that holds it"));
} catch (const SQLite::Exception &error) {
  explain(error, path);
}

StoredProgram readProgram(const SQLite::Database &db, const SQLite::Statement &row) {
  auto text = [&](const char *name) { return row.getColumn(name).getString(); };
  Source source{.path = text("path"),
                .function = text("function"),
                .arguments = queryTexts(db, "SELECT value FROM json_each(?)", text("args")),
                .recipe = text("recipe"),
                .alternatives = text("alternatives")};
  if (source.recipe.empty() && row.isColumnNull("alternatives"))
    source.alternatives = formerAlternatives;
  if (const SQLite::Column recipe = row.getColumn("recipe_id"); !recipe.isNull())
    source.recipeContents =
        queryTexts(db, "SELECT text FROM recipes WHERE id = ?", recipe.getInt64()).at(0);
  return {std::move(source), text("file_hash")};
}

std::vector<TunedProgram> Database::tunedPrograms() const try {
  std::vector<TunedProgram> found;
  if (!db)
    return found;
  // The other columns come from the row that has the maximum.
  SQLite::Statement row(*db, concat(R"(
      SELECT max(r.started_at) AS latest, p.run_id, p.path, p.function, p.args, p.file_hash,
             p.recipe, p.recipe_id, p.alternatives, r.experiment, k.precision, s.*,
             json_group_array(DISTINCT k.key) AS keys
      FROM programs p JOIN runs r ON r.id = p.run_id JOIN setups s ON s.id = r.setup_id
      JOIN program_tasks pt ON pt.program_id = p.id JOIN tasks k ON k.id = pt.task_id
      JOIN winners w ON w.task_id = k.id AND w.setup_id = s.id
      WHERE p.file_hash NOT IN omitted_files OR p.file_hash IN ()",
                                    latestEdits, R"()
      GROUP BY s.id, k.precision, p.file_hash, p.function, p.args, p.recipe, p.recipe_id,
               p.alternatives
      ORDER BY latest DESC, p.id)"));
  while (row.executeStep())
    found.push_back({readProgram(*db, row), readSetup(row), readPrecision(row),
                     row.getColumn("run_id").getInt64(), row.getColumn("experiment").getString(),
                     queryTexts(*db, "SELECT value FROM json_each(?) ORDER BY value",
                                row.getColumn("keys").getString())});
  return found;
} catch (const SQLite::Exception &error) {
  explain(error, path);
}

StoredRun Database::storedRun(std::int64_t id) const try {
  if (!db || queryId(*db, "SELECT count(*) FROM runs") == 0)
    throw InputError(path + " has no runs or does not exist; name the database with --db");
  SQLite::Statement head = query(*db, R"(
      SELECT s.*, r.experiment, json_extract(r.settings, '$.version') AS version
      FROM runs r JOIN setups s ON s.id = r.setup_id WHERE r.id = ?)",
                                 id);
  if (!head.executeStep())
    throw InputError(concat(path, " has no run ", id, "; its latest is ",
                            queryId(*db, "SELECT max(id) FROM runs")));
  StoredRun run{.id = id,
                .setup = readSetup(head),
                .version = head.getColumn("version").getString(),
                .experiment = head.getColumn("experiment").getString()};

  SQLite::Statement program = query(*db, "SELECT * FROM programs WHERE run_id = ? ORDER BY id", id);
  while (program.executeStep()) {
    run.programs.push_back(readProgram(*db, program));
    run.contests.push_back(readContestsOf(*db, program.getColumn("id").getInt64()));
  }

  SQLite::Statement trial = query(*db, R"(
      WITH idle AS (
        SELECT task_id FROM program_tasks JOIN programs p ON p.id = program_id WHERE p.run_id = ?1
        EXCEPT SELECT task_id FROM trials WHERE run_id = ?1),
      chosen AS (
        SELECT id FROM trials WHERE run_id = ?1
        UNION SELECT min(id) FROM trials WHERE is_default AND setup_id = ?2 AND run_id < ?1
              AND task_id IN idle GROUP BY task_id
        UNION SELECT id FROM (SELECT id, min(time_us / drift) FROM trials WHERE setup_id = ?2
                              AND run_id < ?1 AND task_id IN idle GROUP BY task_id))
      SELECT t.*, k.key FROM trials t JOIN tasks k ON k.id = t.task_id WHERE t.id IN chosen
      ORDER BY t.run_id != ?1, t.run_id, t.position)",
                                  id, head.getColumn("id").getInt64());
  while (trial.executeStep())
    run.trials.push_back(
        {trial.getColumn("key").getString(), readTrial(trial),
         when(trial.getColumn("run_id").getInt64() == id, trial.getColumn("position").getInt64())});
  return run;
} catch (const SQLite::Exception &error) {
  explain(error, path);
}

} // namespace lowtune
