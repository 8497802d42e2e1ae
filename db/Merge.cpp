#include "db/Merge.h"

#include "core/Call.h"
#include "db/Audit.h"
#include "db/Commit.h"
#include "db/Connection.h"
#include "db/Query.h"
#include "db/StoredFiles.h"

#include "llvm/ADT/StringExtras.h"

#include <SQLiteCpp/Backup.h>
#include <filesystem>
#include <map>

namespace lowtune {
namespace {

using namespace sql;

/// Adds the rows of the schema `other` to `main`. Ids are local to a file, so each table that has
/// them gets a map from the other's to ours.
class Merger {
public:
  explicit Merger(SQLite::Database &db) : db(db) {}

  Added merge() {
    copy("recipes", "ORDER BY hash ON CONFLICT DO NOTHING");
    mapIds("recipes", "JOIN main.recipes m USING (hash)");
    added.tasks = copy("tasks", "ORDER BY key ON CONFLICT DO NOTHING");
    mapIds("tasks", "JOIN main.tasks m USING (key)");
    // A task from an older schema has only its form for a kind.
    db.exec(R"(
        UPDATE main.tasks SET kind = o.kind FROM other.tasks o
        WHERE o.key = tasks.key AND tasks.kind = tasks.form AND o.kind != o.form)");
    copy("setups", "ORDER BY o.id ON CONFLICT DO NOTHING");
    mapIds("setups", "JOIN main.setups m USING (target, evidence, device, driver, llvm, ptxas, "
                     "lowering_version, threads, cache, timer)");
    mergeStoredFiles();
    mergeRuns();
    mergePrograms();
    mergeProfiles();
    copy("plain_timings", "ON CONFLICT DO NOTHING");
    restoreWithheld();
    db.exec(concat("CREATE TEMP TABLE series AS SELECT ", ours("tasks", "task_id"), " AS task, ",
                   ours("setups", "setup_id"), " AS setup, ",
                   evidence("other", "o.task_id", "o.setup_id"),
                   " AS theirs, 0 AS own, 0 AS merged FROM other.tallies o"));
    db.exec("UPDATE series SET own = " + evidence("main", "task", "setup"));
    mergeTrials();
    db.exec("UPDATE series SET merged = " + evidence("main", "task", "setup"));
    mergeWinners();
    return added;
  }

private:
  static std::string ours(const std::string &table, const std::string &column) {
    return concat("(SELECT ours FROM ", table, "_map WHERE theirs = o.", column, ")");
  }

  /// Grows with every trial, retraction, final and close call of a task under a setup.
  static std::string evidence(const char *schema, const char *task, const char *setup) {
    return concat("(SELECT total(1 + (status != 'ok') + (SELECT count(*) FROM ", schema,
                  ".finals WHERE trial_id = t.id) + (SELECT count(*) FROM ", schema,
                  ".contests WHERE trial_id = t.id)) FROM ", schema,
                  ".trials t WHERE t.task_id = ", task, " AND t.setup_id = ", setup, ")");
  }

  /// The columns come from the schema, so that a new one cannot be left behind. The other's row is
  /// `o`.
  int copy(const std::string &table, const std::string &tail, const std::string &filter = "true") {
    static const std::map<std::string, std::string> references{
        {"task_id", "tasks"},           {"setup_id", "setups"}, {"run_id", "runs"},
        {"program_id", "programs"},     {"trial_id", "trials"}, {"final_id", "finals"},
        {"default_final_id", "finals"}, {"parent_id", "runs"},  {"recipe_id", "recipes"},
        {"lone_task_id", "tasks"}};
    std::vector<std::string> columns = columnsOf(db, table), values;
    std::erase(columns, "id");
    values.reserve(columns.size());
    for (const std::string &column : columns)
      values.push_back(references.contains(column) ? ours(references.at(column), column)
                                                   : "o." + column);
    return db.exec(concat("INSERT INTO main.", table, " (", llvm::join(columns, ", "), ") SELECT ",
                          llvm::join(values, ", "), " FROM other.", table, " o WHERE ", filter, " ",
                          tail));
  }

  /// `join` finds our row, `m`.
  void mapIds(const std::string &table, const std::string &join) {
    db.exec(concat("CREATE TEMP TABLE IF NOT EXISTS ", table,
                   "_map (theirs INTEGER PRIMARY KEY, ours);", "INSERT OR IGNORE INTO ", table,
                   "_map SELECT o.id, m.id FROM other.", table, " o ", join));
  }

  /// For a table that has no unique key but its id.
  void copyUnmatched(const std::string &table, const std::string &join) {
    mapIds(table, join);
    copy(table, "ORDER BY o.id", concat("o.id NOT IN (SELECT theirs FROM ", table, "_map)"));
    mapIds(table, join);
  }

  void mergeStoredFiles() {
    copy("files", "ON CONFLICT DO NOTHING", "o.hash NOT IN (SELECT hash FROM main.file_pieces)");
    copy("file_pieces", "ON CONFLICT DO NOTHING");
    copy("omitted_files", "ON CONFLICT DO NOTHING");
    dropDuplicateFiles(db);
  }

  /// What an export of winners left out.
  void restoreWithheld() {
    db.exec(R"(
        UPDATE main.tasks SET source = o.source FROM other.tasks o
        WHERE o.key = tasks.key AND tasks.source = '';
        UPDATE main.recipes SET text = o.text FROM other.recipes o
        WHERE o.hash = recipes.hash AND length(recipes.text) = 0;
        UPDATE main.runs SET settings = o.settings, experiment = o.experiment FROM other.runs o
        WHERE o.uid = runs.uid AND runs.settings != o.settings AND runs.settings ->> 'winners_only';
        UPDATE main.programs
        SET path = o.path, function = o.function, args = o.args, file_hash = o.file_hash,
            recipe = o.recipe
        FROM other.programs o JOIN programs_map map ON map.theirs = o.id
        WHERE programs.id = map.ours AND programs.file_hash = '' AND o.file_hash != '')");
  }

  void mergeRuns() {
    added.runs = copy("runs", "ORDER BY started_at, o.id ON CONFLICT DO NOTHING");
    mapIds("runs", "JOIN main.runs m USING (uid)");
    copy("run_parents", "ON CONFLICT DO NOTHING");
    db.exec(R"(
        UPDATE main.runs SET status = o.status, ended_at = o.ended_at FROM other.runs o
        WHERE o.uid = runs.uid AND runs.ended_at IS NULL)");
  }

  /// A program is known by its place in its run.
  void mergePrograms() {
    auto places = [](const char *schema) {
      return concat(
          "(SELECT id, run_id, row_number() OVER (PARTITION BY run_id ORDER BY id) AS place FROM ",
          schema, ".programs)");
    };
    copyUnmatched("programs",
                  concat("JOIN ", places("other"), " p ON p.id = o.id JOIN ", places("main"),
                         " m ON m.run_id = ", ours("runs", "run_id"), " AND m.place = p.place"));
    copy("program_tasks", "ON CONFLICT DO NOTHING");
    copy("assemblies", "ON CONFLICT DO NOTHING");
    copy("assembly_tasks", "ON CONFLICT DO NOTHING");
  }

  /// Of two profiles of one program the later stands, whole.
  void mergeProfiles() {
    const std::string program = ours("programs", "program_id");
    db.exec(concat("CREATE TEMP TABLE later AS SELECT ", program,
                   " AS id FROM other.profiles o WHERE o.taken_at > coalesce((SELECT taken_at FROM "
                   "main.profiles WHERE program_id = ",
                   program, "), '')"));
    db.exec("DELETE FROM main.profile_entries WHERE program_id IN later;"
            "DELETE FROM main.profiles WHERE program_id IN later");
    copy("profiles", "", program + " IN later");
    copy("profile_entries", "", program + " IN later");
  }

  void mergeTrials() {
    const std::string sameRun = "m.run_id = " + ours("runs", "run_id");
    added.trials = copy("trials", "ORDER BY o.id ON CONFLICT DO NOTHING");
    mapIds("trials", "CROSS JOIN main.trials m ON m.position = o.position AND " + sameRun);
    // What one side has retracted stays so.
    db.exec(R"(
        UPDATE main.trials
        SET status = o.status, reason = o.reason, time_us = NULL, spread = NULL, samples_us = NULL
        FROM other.trials o JOIN trials_map map ON map.theirs = o.id
        WHERE trials.id = map.ours AND o.status != 'ok' AND (trials.status = 'ok'
              OR (o.status, o.reason) > (trials.status, trials.reason)))");
    copyUnmatched("finals", concat("CROSS JOIN main.finals m ON m.trial_id = ",
                                   ours("trials", "trial_id"), " AND ", sameRun));
    copy("contests", "ON CONFLICT DO UPDATE SET reason = excluded.reason WHERE reason = ''");
    copy("counters", R"(
        ON CONFLICT DO UPDATE SET run_id = excluded.run_id, occupancy = excluded.occupancy,
          dram_bytes = excluded.dram_bytes, l2_bytes = excluded.l2_bytes,
          tensor_use = excluded.tensor_use
        WHERE (SELECT started_at || uid FROM main.runs WHERE id = excluded.run_id) >
              (SELECT started_at || uid FROM main.runs WHERE id = counters.run_id))");
  }

  /// A side that knew all the evidence keeps its winner. Where neither did, the evidence decides.
  void mergeWinners() {
    const std::string pair =
        concat("(", ours("tasks", "task_id"), ", ", ours("setups", "setup_id"), ")");
    db.exec(concat(R"(
        DELETE FROM main.winners WHERE (task_id, setup_id) IN
          (SELECT task, setup FROM series WHERE own < merged)
        OR (NOT confirmed AND (task_id, setup_id) IN (SELECT task, setup FROM series WHERE theirs = merged)
            AND (task_id, setup_id) IN (SELECT )",
                   ours("tasks", "task_id"), ", ", ours("setups", "setup_id"),
                   " FROM other.winners o WHERE o.confirmed))"));
    copy("winners", "ON CONFLICT DO NOTHING",
         pair + " IN (SELECT task, setup FROM series WHERE theirs = merged)");
    for (SQLite::Statement row(db,
                               "SELECT task, setup FROM series WHERE max(own, theirs) < merged");
         row.executeStep();)
      added.contested += chooseWinner(row.getColumn(0).getInt64(), row.getColumn(1).getInt64());
  }

  /// The fastest by its latest finals, or by its trial where its run held none. Nothing here
  /// depends on an id.
  int chooseWinner(std::int64_t task, std::int64_t setup) {
    return query(db, R"(
        WITH own AS MATERIALIZED (
          SELECT t.*, r.uid FROM main.trials t JOIN main.runs r ON r.id = t.run_id
          WHERE task_id = ?1 AND t.setup_id = ?2),
        held AS MATERIALIZED (
          SELECT f.*, row_number() OVER (PARTITION BY trial_id ORDER BY r.started_at DESC, r.uid) AS age
          FROM own JOIN main.finals f ON f.trial_id = own.id JOIN main.runs r ON r.id = f.run_id),
        timed AS (
          SELECT t.id, config, uid, position, is_default, f.id AS final_id,
                 coalesce(f.time_us, t.time_us) AS micros, iif(f.id IS NULL, drift, 1) AS drift,
                 f.id IS NULL AND t.run_id IN (SELECT run_id FROM held) AS passed_over
          FROM own t LEFT JOIN held f ON f.trial_id = t.id AND age = 1
          WHERE status = 'ok' AND coalesce(code_hash, '') NOT IN
                (SELECT code_hash FROM own WHERE status = 'wrong_result' AND code_hash NOT NULL))
        INSERT INTO main.winners (task_id, setup_id, trial_id, best_us, default_us, confirmed, final_id)
        SELECT ?1, ?2, id, micros,
               drift * (SELECT min(micros / drift) FROM timed WHERE is_default AND NOT passed_over),
               0, final_id
        FROM timed ORDER BY passed_over, micros / drift, NOT is_default, config, uid, position
        LIMIT 1)",
                 task, setup)
        .exec();
  }

  SQLite::Database &db;
  Added added;
};

/// The source is read through a copy, so that it is seen at one moment and never written.
Added mergeCopy(SQLite::Database &db, const std::string &path, SQLite::Database &source) {
  db.exec("ATTACH '' AS other");
  SQLite::Backup(db, "other", source, "main").executeStep();
  Added added;
  writeOrThrow(db, path, [&] { added = Merger(db).merge(); });
  for (const std::string &table : queryTexts(db, "SELECT name FROM sqlite_temp_master"))
    db.exec("DROP TABLE temp." + table);
  db.exec("DETACH other");
  return added;
}

void requireSound(const SQLite::Database &db, const std::string &path) {
  if (const std::vector<std::string> problems = findDamage(db); !problems.empty())
    throw InputError(concat(path, " is damaged, so nothing was merged: ", problems.front()));
}

/// Trials stay in the log while a reader is in the way, and older versions left them all there.
void warnOfMissingLog(const SQLite::Database &db, const std::string &path) {
  const std::vector<std::string> runs =
      queryTexts(db, "SELECT id FROM runs WHERE ended_at IS NULL");
  if (!runs.empty())
    note(
        concat(path, " has no -wal file beside it, and ",
               runs.size() > 1 ? "its runs " : "its run ", llvm::join(runs, ", "),
               " did not end. If it is a copy, it may lack the last trials; merge the original, or "
               "copy its -wal file too"),
        Note::Level::Warning);
}

/// When its first run began.
std::string examine(const std::string &path) try {
  if (!std::filesystem::exists(path))
    throw InputError(concat("'", path, "': there is no such file"));
  const bool isBare = lacksLog(path);
  const std::unique_ptr<SQLite::Database> db = openForReading(path);
  if (db)
    requireSound(*db, path);
  if (!db || queryId(*db, "SELECT count(*) FROM runs") == 0) {
    note(path + " has no runs, so it adds nothing", Note::Level::Warning);
    return "";
  }
  if (isBare)
    warnOfMissingLog(*db, path);
  return queryTexts(*db, "SELECT min(started_at || uid) FROM runs").front();
} catch (const SQLite::Exception &error) {
  explain(error, path);
}

} // namespace

Added mergeInto(const std::string &target, SQLite::Database &source, const std::string &name) try {
  requireSound(source, name);
  return mergeCopy(*openForWriting(target), target, source);
} catch (const SQLite::Exception &error) {
  explain(error, target);
}

Added mergeFiles(const std::string &target, std::vector<std::string> sources) try {
  // In this order new runs get the same ids however the files were listed.
  std::map<std::string, std::string> beginnings;
  for (const std::string &path : sources)
    beginnings[path] = examine(path);
  std::ranges::sort(sources, {},
                    [&](const std::string &path) { return std::tie(beginnings[path], path); });

  const std::unique_ptr<SQLite::Database> db = openForWriting(target);
  Added sum;
  for (const std::string &path : sources) {
    if (const std::unique_ptr<SQLite::Database> source = openForReading(path)) {
      const Added added = mergeCopy(*db, target, *source);
      sum = {sum.runs + added.runs, sum.tasks + added.tasks, sum.trials + added.trials,
             sum.contested + added.contested};
    }
  }
  return sum;
} catch (const SQLite::Exception &error) {
  explain(error, target);
}

} // namespace lowtune
