#include "db/Database.h"

#include "core/recipe/RecipeTask.h"
#include "db/Commit.h"
#include "db/Connection.h"
#include "db/Query.h"
#include "db/Safeguard.h"
#include "db/StoredFiles.h"

#include <algorithm>
#include <array>
#include <utility>

namespace lowtune {

using namespace sql;

Trial sql::readTrial(const SQLite::Statement &row) {
  auto text = [&](const char *name) { return row.getColumn(name).getString(); };
  auto real = [&](const char *name) { return row.getColumn(name).getDouble(); };
  return {
      .id = row.getColumn("id").getInt64(),
      .config = text("config"),
      .failure = readFailure(text("status")),
      .reason = text("reason"),
      .times = {parseNumbers(text("samples_us")), real("time_us"), real("spread"), readClocks(row)},
      .codeHash = text("code_hash"),
      .sameAs = text("same_as"),
      .figures = when(!row.getColumn("registers").isNull(),
                      GpuFigures{row.getColumn("registers").getInt(),
                                 row.getColumn("spill_bytes").getInt(),
                                 row.getColumn("shared_bytes").getInt64(), real("occupancy")}),
      .compileSeconds = real("compile_s"),
      .measureSeconds = real("measure_s"),
      .drift = real("drift")};
}

Database::Database(std::string file, Access access)
    : path(std::move(file)),
      db(access == Access::Write ? openForWriting(path) : openForReading(path)) {}

Database::~Database() = default;

void Database::watch() const {
  const std::optional<std::string> loss = safeguard ? safeguard->findLoss() : std::nullopt;
  if (!loss)
    return;
  abandon(*db);
  std::string saved;
  try {
    saved = safeguard->save();
  } catch (const SQLite::Exception &error) {
    throw std::runtime_error(
        concat(path, " ", *loss,
               " during this run, whose trials could not be saved elsewhere: ", error.what()));
  }
  untoldLoss = concat(
      path, " ", *loss, " during this run, whose trials are saved in ", saved,
      "; `lowtune db merge` that file into a database, and the same command goes on from them");
  safeguard.reset();
  path = saved;
  db = openForWriting(path);
}

void Database::write(const std::function<void()> &body) try {
  watch();
  bool isDone = false;
  while (safeguard && !isDone) {
    // The file may have gone during the wait for its lock. Once the body has run, the safeguard has
    // its rows even if they are rolled back.
    const bool isCommitted = writeInPlace(*db, [&] {
      isDone = !safeguard->findLoss();
      if (isDone)
        body();
    });
    if (isDone && isCommitted)
      safeguard->expect(latestRun);
    if (!isDone)
      watch();
  }
  if (!isDone)
    writeOrThrow(*db, path, body);
  // Only the checkpoint writes to the file itself, so the last look comes just before it.
  watch();
  checkpoint(*db);
  if (untoldLoss)
    throw DatabaseLost(*std::exchange(untoldLoss, std::nullopt));
} catch (const SQLite::Exception &error) {
  explain(error, path);
}

void Database::keep(const char *table, const std::string &condition) const {
  if (safeguard)
    safeguard->keep(table, condition);
}

void Database::keepWinner(const Run &run, std::int64_t task) const {
  if (safeguard)
    safeguard->keepWinner(task, run.setupId);
}

std::vector<Winner> Database::winners(const std::optional<std::string> &taskKey) const try {
  std::vector<Winner> found;
  if (!db)
    return found;
  watch();
  found = readWinners(*db, taskKey);
  for (Winner &winner : found) {
    winner.computation = readComputation(*db, winner.taskKey);
    SQLite::Statement base = query(*db, R"(
        SELECT config FROM trials INDEXED BY default_trials
        WHERE task_id = ? AND setup_id = ? AND is_default LIMIT 1)",
                                   idOfTask(*db, winner.taskKey), idOfSetup(*db, winner.setup));
    if (base.executeStep())
      winner.defaultConfig = base.getColumn(0).getString();
  }
  return found;
} catch (const SQLite::Exception &error) {
  explain(error, path);
}

Selection Database::select(const Wanted &wanted, const Task &task) const try {
  Selection selection = selectWinner(wanted, winners(task.key));
  if (!db || selection.winner)
    return selection;
  const std::string recipe = task.recipe ? hashOfFile(task.recipe->recipe.text) : "";
  for (const std::string &key : queryTexts(*db, R"(
           SELECT key FROM tasks k LEFT JOIN recipes c ON c.id = k.recipe_id
           WHERE source = ? AND precision != ? AND c.hash IS ? ORDER BY key)",
                                           task.source, nameOf(task.precision), orNull(recipe))) {
    for (Winner &winner : winners(key)) {
      std::vector<Mismatch> found = mismatches(wanted, winner.setup);
      found.insert(std::ranges::upper_bound(found, Mismatch::Precision), Mismatch::Precision);
      selection.addAlternative({std::move(winner), std::move(found)});
    }
  }
  return selection;
} catch (const SQLite::Exception &error) {
  explain(error, path);
}

std::optional<Winner> Database::winner(const Run &run, const std::string &taskKey) const {
  for (Winner &winner : winners(taskKey))
    if (winner.setup == run.setup)
      return std::move(winner);
  return std::nullopt;
}

std::vector<Trial> Database::trials(const Run &run, const std::string &taskKey) const try {
  if (!db)
    return {};
  watch();
  // A trial that passed has its cache state as its reason, and a config counts once in each.
  SQLite::Statement rows = query(*db, R"(
      SELECT * FROM trials WHERE id IN (SELECT id FROM (
        SELECT id, min(ended_at) FROM trials
        WHERE task_id = (SELECT id FROM tasks WHERE key = ?) AND setup_id = ?
        GROUP BY config, iif(status = 'ok', reason, NULL)))
      ORDER BY ended_at, id)",
                                 taskKey, idOfSetup(*db, run.setup));
  std::vector<Trial> found;
  while (rows.executeStep())
    found.push_back(readTrial(rows));
  // The run may come to refer to any of them.
  if (safeguard && !found.empty()) {
    const std::int64_t task = idOfTask(*db, taskKey);
    keep("trials", concat("task_id = ", task, " AND setup_id = ", run.setupId));
    keepWinner(run, task);
  }
  return found;
} catch (const SQLite::Exception &error) {
  explain(error, path);
}

std::vector<double> Database::samples(std::int64_t trial) const try {
  watch();
  SQLite::Statement row = query(*db, "SELECT samples_us FROM trials WHERE id = ?", trial);
  row.executeStep();
  return parseNumbers(row.getColumn(0).getString());
} catch (const SQLite::Exception &error) {
  explain(error, path);
}

std::int64_t Database::position(std::int64_t trial) const try {
  watch();
  return queryId(*db, "SELECT position FROM trials WHERE id = ?", trial);
} catch (const SQLite::Exception &error) {
  explain(error, path);
}

Run Database::beginRun(const Setup &setup, const std::string &settings,
                       const std::string &experiment) try {
  Run run{.setup = setup};
  write([&] {
    run.setupId =
        queryId(*db, R"(
        INSERT INTO setups (target, evidence, device, driver, llvm, ptxas, lowering_version,
                            threads, cache, timer) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)
        ON CONFLICT DO UPDATE SET timer = timer RETURNING id)",
                setup.target, setup.evidence(), setup.device, setup.driver, setup.llvm, setup.ptxas,
                setup.loweringVersion, setup.threads, setup.cache, setup.timer);
    run.id = queryId(
        *db, "INSERT INTO runs (setup_id, settings, experiment) VALUES (?, ?, ?) RETURNING id",
        run.setupId, settings, experiment);
    query(*db, R"(
        INSERT INTO run_parents SELECT ?1, id FROM runs
        WHERE id != ?1 AND id NOT IN (SELECT parent_id FROM run_parents))",
          run.id)
        .exec();
  });
  if (!safeguard)
    safeguard = std::make_unique<Safeguard>(*db);
  keep("runs", concat("id = ", run.id));
  safeguard->expect(latestRun = run.id);
  return run;
} catch (const SQLite::Exception &error) {
  explain(error, path);
}

void Database::endRun(const Run &run, RunStatus status) {
  constexpr std::array names{"done", "interrupted", "failed"};
  write([&] {
    query(*db, "UPDATE runs SET status = ?, ended_at = strftime('%Y-%m-%dT%H:%M:%fZ') WHERE id = ?",
          names[static_cast<int>(status)], run.id)
        .exec();
    keep("runs", concat("id = ", run.id));
  });
}

std::int64_t Database::addTrial(const Run &run, const std::string &taskKey, const Trial &trial,
                                bool isDefault) {
  const bool ok = !trial.failure, gpu = trial.figures.has_value();
  const GpuFigures figures = trial.figures.value_or(GpuFigures());
  const std::optional<GpuClocks> &clocks = trial.times.clocks;
  std::int64_t id = 0;
  write([&] {
    const std::int64_t task = idOfTask(*db, taskKey);
    id = queryId(*db, R"(
        INSERT INTO trials (run_id, position, task_id, setup_id, config, is_default, status, reason,
                            time_us, spread, samples_us, code_hash, same_as, registers, spill_bytes,
                            shared_bytes, occupancy, compile_s, measure_s, drift, sm_mhz,
                            memory_mhz, throttle)
        VALUES (?1, (SELECT coalesce(max(position), 0) + 1 FROM trials WHERE run_id = ?1),
                ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?) RETURNING id)",
                 run.id, task, run.setupId, trial.config, static_cast<int>(isDefault),
                 ok ? "ok" : nameOf(*trial.failure), orNull(trial.reason),
                 when(ok, trial.times.micros), when(ok, trial.times.spread),
                 when(ok, printNumbers(trial.times.samples)), orNull(trial.codeHash),
                 orNull(trial.sameAs), when(gpu, figures.registers), when(gpu, figures.spillBytes),
                 when(gpu, figures.sharedBytes), when(gpu, figures.occupancy), trial.compileSeconds,
                 trial.measureSeconds, trial.drift, field(clocks, &GpuClocks::smMhz),
                 field(clocks, &GpuClocks::memoryMhz), field(clocks, &GpuClocks::throttle));
    query(*db, "UPDATE winners SET confirmed = 0 WHERE task_id = ? AND setup_id = ?", task,
          run.setupId)
        .exec();
    // Each time stands beside what the default took at that moment, and the ratios are compared.
    if (ok && trial.sameAs.empty())
      query(*db, R"(
          INSERT INTO winners (task_id, setup_id, trial_id, best_us, default_us, confirmed)
          VALUES (?1, ?2, ?3, ?4, ?5 * (SELECT time_us FROM trials WHERE task_id = ?1
                                        AND setup_id = ?2 AND is_default ORDER BY id LIMIT 1), 0)
          ON CONFLICT DO UPDATE
          SET trial_id = excluded.trial_id, best_us = excluded.best_us,
              default_us = excluded.default_us, final_id = NULL, default_final_id = NULL, ties = 0
          WHERE excluded.best_us * coalesce(default_us / excluded.default_us, 1) < best_us)",
            task, run.setupId, id, trial.times.micros, trial.drift)
          .exec();
    keep("trials", concat("id = ", id));
    keepWinner(run, task);
  });
  return id;
}

void Database::retract(const Run &run, const std::string &taskKey, const std::string &codeHash,
                       const VariantFailure &failure) {
  write([&] {
    const std::int64_t task = idOfTask(*db, taskKey);
    query(*db, R"(
        UPDATE trials SET status = ?, reason = ?, time_us = NULL, spread = NULL, samples_us = NULL
        WHERE task_id = ? AND setup_id = ? AND code_hash = ?)",
          nameOf(failure.kind), failure.what(), task, run.setupId, codeHash)
        .exec();
    query(*db, "DELETE FROM winners WHERE task_id = ? AND setup_id = ?", task, run.setupId).exec();
    query(*db, R"(
        INSERT INTO winners (task_id, setup_id, trial_id, best_us, default_us, confirmed)
        SELECT ?1, ?2, id, time_us,
               drift * (SELECT time_us FROM trials
                        WHERE task_id = ?1 AND setup_id = ?2 AND is_default ORDER BY id LIMIT 1), 0
        FROM trials WHERE task_id = ?1 AND setup_id = ?2 AND status = 'ok'
        ORDER BY time_us / drift, id LIMIT 1)",
          task, run.setupId)
        .exec();
    keep("trials",
         concat("task_id = ", task, " AND setup_id = ", run.setupId, " AND status != 'ok'"));
    keepWinner(run, task);
  });
}

void Database::confirm(const Run &run, const std::string &taskKey, const Verdict &verdict) {
  write([&] {
    std::optional<std::int64_t> ofWinner, ofDefault;
    int ties = 0;
    for (const Final &final : verdict.finals) {
      const std::optional<GpuClocks> &clocks = final.times.clocks;
      const std::int64_t id =
          queryId(*db, R"(
          INSERT INTO finals (run_id, trial_id, time_us, spread, samples_us, low_us, high_us, tied,
                              sm_mhz, memory_mhz, throttle)
          VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?) RETURNING id)",
                  run.id, final.trial, final.times.micros, final.times.spread,
                  printNumbers(final.times.samples), final.interval.low, final.interval.high,
                  static_cast<int>(final.tied), field(clocks, &GpuClocks::smMhz),
                  field(clocks, &GpuClocks::memoryMhz), field(clocks, &GpuClocks::throttle));
      keep("finals", concat("id = ", id));
      if (final.trial == verdict.trial)
        ofWinner = id;
      else
        ties += final.tied;
      if (final.isDefault)
        ofDefault = id;
    }
    query(*db, "INSERT OR REPLACE INTO winners VALUES (?, ?, ?, ?, ?, 1, ?, ?, ?)",
          idOfTask(*db, taskKey), run.setupId, verdict.trial, verdict.micros, verdict.defaultMicros,
          ofWinner, ofDefault, ties)
        .exec();
    keepWinner(run, idOfTask(*db, taskKey));
  });
}

std::optional<PlainTiming> Database::plainTiming(const Run &run, const std::string &taskKey) const
    try {
  watch();
  const std::int64_t task = idOfTask(*db, taskKey);
  keep("plain_timings", concat("task_id = ", task, " AND setup_id = ", run.setupId));
  SQLite::Statement row = query(*db, R"(
      SELECT time_us, allowed_s FROM plain_timings WHERE task_id = ? AND setup_id = ?
      ORDER BY time_us IS NULL, allowed_s DESC LIMIT 1)",
                                task, run.setupId);
  if (!row.executeStep())
    return std::nullopt;
  return PlainTiming{when(!row.isColumnNull(0), row.getColumn(0).getDouble()), row.getColumn(1)};
} catch (const SQLite::Exception &error) {
  explain(error, path);
}

void Database::addPlainTiming(const Run &run, const std::string &taskKey,
                              const PlainTiming &timing) {
  write([&] {
    const std::int64_t task = idOfTask(*db, taskKey);
    query(*db, "INSERT OR REPLACE INTO plain_timings VALUES (?, ?, ?, ?, ?)", task, run.setupId,
          run.id, timing.micros, timing.allowedSeconds)
        .exec();
    keep("plain_timings", concat("task_id = ", task, " AND setup_id = ", run.setupId));
  });
}

void Database::addCounters(const Run &run, std::int64_t trial, const GpuCounters &counters) {
  write([&] {
    query(*db, "INSERT OR REPLACE INTO counters VALUES (?, ?, ?, ?, ?, ?)", trial, run.id,
          counters.occupancy, counters.dramBytes, counters.l2Bytes, counters.tensorUse)
        .exec();
    keep("counters", concat("trial_id = ", trial));
  });
}

} // namespace lowtune
