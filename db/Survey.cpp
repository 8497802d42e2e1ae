#include "db/Survey.h"

#include "db/Connection.h"
#include "db/Partitions.h"
#include "db/Profiles.h"
#include "db/Query.h"

#include "llvm/ADT/MapVector.h"
#include "llvm/Support/xxhash.h"

#include <algorithm>

namespace lowtune {

using namespace sql;

Survey::Survey(std::string file, std::vector<std::int64_t> runs)
    : path(std::move(file)), chosen(std::move(runs)), db(openForReading(path)), standings(path) {
  std::ranges::sort(chosen);
  for (const std::int64_t run : chosen)
    standings.run(run); // Refuses one that is not there.
  // A tuner may be adding trials meanwhile.
  if (db)
    db->exec("BEGIN");
}

Survey::~Survey() = default;

bool Survey::includes(std::int64_t run) const {
  return chosen.empty() || std::ranges::binary_search(chosen, run);
}

std::vector<Survey::Group> Survey::groups() const try {
  std::vector<Group> found;
  if (!db)
    return found;
  SQLite::Statement row = query(*db, R"(
      SELECT r.id AS run, r.started_at, r.status, r.settings ->> 'search' AS search, s.*
      FROM runs r JOIN setups s ON s.id = r.setup_id ORDER BY r.id)");
  while (row.executeStep()) {
    const std::int64_t run = row.getColumn("run"), setup = row.getColumn("id");
    if (!includes(run))
      continue;
    auto group = std::ranges::find(found, setup, &Group::setupId);
    if (group == found.end())
      group = found.insert(group, {setup, readSetup(row), {}});
    auto text = [&](const char *name) { return row.getColumn(name).getString(); };
    group->runs.push_back({run, text("started_at"), text("status"), text("search")});
  }
  return found;
} catch (const SQLite::Exception &error) {
  explain(error, path);
}

std::vector<Survey::Program> Survey::programs(const Group &group) const try {
  llvm::MapVector<std::int64_t, Program> found;
  SQLite::Statement row = query(*db, R"(
      SELECT p.id, p.run_id, p.path, p.function, (SELECT group_concat(value, ' ') FROM json_each(p.args)),
             a.key AS assembly, a.status AS check_status, a.*, s.*, p.recipe, p.alternatives,
             p.program_key
      FROM programs p JOIN runs r ON r.id = p.run_id JOIN setups s ON s.id = r.setup_id
      LEFT JOIN assemblies a ON a.program_id = p.id WHERE s.id = ?)",
                                group.setupId);
  while (row.executeStep()) {
    if (!includes(row.getColumn(1)))
      continue;
    Program &program = found[row.getColumn(0)];
    program = {row.getColumn(0),
               row.getColumn(1),
               row.getColumn(2),
               row.getColumn(3),
               row.getColumn(4),
               {},
               {},
               row.getColumn("recipe"),
               row.getColumn("alternatives"),
               readContests(*db, group.setupId, row.getColumn("program_key"),
                            row.getColumn(1).getInt64())};
    if (!row.getColumn("assembly").isNull())
      program.assembly = readAssembly(row);
  }
  SQLite::Statement use =
      query(*db, "SELECT program_id, task_id, count FROM program_tasks ORDER BY task_id");
  while (use.executeStep())
    if (auto *entry = found.find(use.getColumn(0)); entry != found.end())
      entry->second.tasks.emplace_back(use.getColumn(1).getInt64(), use.getColumn(2).getInt64());
  auto programs = llvm::make_second_range(found);
  return {programs.begin(), programs.end()};
} catch (const SQLite::Exception &error) {
  explain(error, path);
}

std::vector<SideBySide> Survey::sideBySide(const Group &group) const try {
  return readSideBySide(*db, {.setup = group.setup, .runs = {chosen.begin(), chosen.end()}});
} catch (const SQLite::Exception &error) {
  explain(error, path);
}

std::optional<CallProfile> Survey::profile(const Program &program) const try {
  return readProfile(*db, program.id);
} catch (const SQLite::Exception &error) {
  explain(error, path);
}

Survey::Task Survey::task(std::int64_t id) const try {
  SQLite::Statement row = query(*db, R"(
      SELECT key, summary, precision, flops, bytes, recipe FROM v_tasks
      WHERE key = (SELECT key FROM tasks WHERE id = ?))",
                                id);
  row.executeStep();
  return {id,
          row.getColumn(0),
          row.getColumn(1),
          row.getColumn(2),
          when(!row.getColumn(3).isNull(), Demand{row.getColumn(3), row.getColumn(4)}),
          readComputation(*db, row.getColumn(0)),
          row.getColumn(5)};
} catch (const SQLite::Exception &error) {
  explain(error, path);
}

std::vector<Survey::Trial> Survey::trials(const Group &group, const Task &task) const try {
  // The index is in the order of configs. The rows are read in their own, each page once.
  SQLite::Statement row = query(*db, R"(
      SELECT run_id, config, reason, status, time_us / drift, code_hash FROM trials
      WHERE id IN (SELECT id FROM trials WHERE task_id = ? AND setup_id = ?) ORDER BY id)",
                                task.id, group.setupId);
  std::vector<Trial> found;
  while (row.executeStep()) {
    if (!includes(row.getColumn(0)))
      continue;
    const llvm::StringRef code = row.getColumn(5).getText();
    found.push_back({.config = row.getColumn(1),
                     .reason = row.getColumn(2),
                     .failure = readFailure(row.getColumn(3)),
                     .micros = row.getColumn(4),
                     .code = code.empty() ? 0 : llvm::xxh3_64bits(code)});
  }
  return found;
} catch (const SQLite::Exception &error) {
  explain(error, path);
}

std::optional<Survey::Winner> Survey::winner(const Group &group, const Task &task) const try {
  SQLite::Statement row = query(*db, R"(
      SELECT t.config, w.best_us, w.default_us, w.confirmed, w.final_id IS NOT NULL,
             (SELECT config FROM trials WHERE task_id = ?1 AND setup_id = ?2 AND is_default),
             (SELECT time_us FROM plain_timings JOIN runs r ON r.id = run_id
              WHERE task_id = ?1 AND plain_timings.setup_id = ?2 AND time_us NOT NULL
              ORDER BY r.started_at DESC, r.uid LIMIT 1)
      FROM winners w JOIN trials t ON t.id = w.trial_id WHERE w.task_id = ?1 AND w.setup_id = ?2)",
                                task.id, group.setupId);
  if (!row.executeStep())
    return std::nullopt;
  const std::vector<lowtune::Winner> ranked = standings.ranking(
      {.taskKey = task.key,
       .setup = group.setup,
       .config = row.getColumn(0),
       .micros = row.getColumn(1),
       .defaultMicros = when(!row.getColumn(2).isNull(), row.getColumn(2).getDouble()),
       .confirmed = row.getColumn(3).getInt() != 0,
       .rounds = row.getColumn(4)},
      chosen, 1);
  if (ranked.empty())
    return std::nullopt;
  const lowtune::Winner &best = ranked.front();
  auto roundsOf = [&](const std::string &config, std::optional<double> micros) {
    SQLite::Statement final = query(*db, R"(
        SELECT f.samples_us FROM trials t JOIN finals f ON f.trial_id = t.id
        WHERE t.task_id = ? AND t.setup_id = ? AND t.config = ? AND f.time_us = ?
        ORDER BY f.id DESC)",
                                    task.id, group.setupId, config, micros);
    return parseNumbers(best.rounds > 0 && final.executeStep() ? final.getColumn(0).getString()
                                                               : "");
  };
  const std::string defaultConfig = row.getColumn(5);
  return Winner{.config = best.config,
                .isDefault = best.config == defaultConfig,
                .confirmed = best.confirmed,
                .micros = best.micros,
                .defaultMicros = best.defaultMicros,
                .rounds = roundsOf(best.config, best.micros),
                .defaultRounds = roundsOf(defaultConfig, best.defaultMicros),
                .asWrittenMicros = when(!row.isColumnNull(6), row.getColumn(6).getDouble())};
} catch (const SQLite::Exception &error) {
  explain(error, path);
}

} // namespace lowtune
