#include "db/Standings.h"

#include "core/Call.h"
#include "db/Connection.h"
#include "db/Query.h"
#include "db/Ties.h"

#include <algorithm>
#include <filesystem>
#include <set>
#include <utility>

namespace lowtune {
namespace {

using namespace sql;
namespace fs = std::filesystem;

bool isModel(const std::string &name, const fs::path &file, const std::string &function) {
  const std::string whole = file.lexically_normal();
  return name == function || name == file.stem() ||
         whole.ends_with("/" + fs::path(name).lexically_normal().string()) ||
         whole == fs::absolute(name).lexically_normal();
}

/// One timing of a config: a trial, or its finals.
struct Entry {
  std::string config, codeHash;
  double micros = 0, drift = 1;
  std::int64_t order = 0;
  std::optional<GpuClocks> clocks;
  std::optional<Interval> interval = std::nullopt;
  int rounds = 0;
  bool tied = false;
  int wonAt = 0; ///< The position of the last close call that it won after its finals.
};

/// The run, and those whose results on a task it could build on: its ancestors. Their ids do not
/// tell, since a merge puts runs side by side that knew nothing of each other.
std::set<std::int64_t> knownTo(const SQLite::Database &db, std::int64_t run, std::int64_t task,
                               std::int64_t setup) {
  std::set<std::int64_t> known;
  SQLite::Statement ancestor = query(db, R"(
      WITH RECURSIVE known (id) AS (
        SELECT ? UNION SELECT parent_id FROM run_parents JOIN known ON run_id = known.id)
      SELECT id FROM known)",
                                     run);
  while (ancestor.executeStep())
    known.insert(ancestor.getColumn(0).getInt64());
  // A file that was merged before schema 4 has only guesses for parents. But no run repeats a
  // config that it knows, and one that repeats the default has started from nothing.
  SQLite::Statement twin = query(db, R"(
      SELECT o.run_id, t.is_default FROM trials t INDEXED BY trials_by_task
      JOIN trials o USING (task_id, setup_id, config)
      WHERE task_id = ? AND setup_id = ? AND t.run_id = ? AND o.run_id != t.run_id)",
                                 task, setup, run);
  while (twin.executeStep()) {
    if (twin.getColumn(1).getInt())
      return {run};
    known.erase(twin.getColumn(0).getInt64());
  }
  return known;
}

/// What is known of one task under one setup at the end of some runs; with none, today.
class History {
public:
  History(const SQLite::Database &db, const Winner &standing, const std::vector<std::int64_t> &runs)
      : db(db), task(idOfTask(db, standing.taskKey)), setup(idOfSetup(db, standing.setup)) {
    for (const std::int64_t run : runs)
      known.merge(knownTo(db, run, task, setup));
    readTrials();
    readFinals();
  }

  std::vector<Entry> trials, finals; ///< Those that passed, the fastest first.
  std::int64_t configs = 0;
  std::optional<double> defaultTrial;
  std::optional<Entry> defaultFinal;
  bool isCurrent = true;    ///< No other run has timed anything.
  bool isConfirmed = false; ///< No trial has come after the finals.

  /// The one that the finals or a close call named, where that need not be the fastest; otherwise
  /// null.
  const Entry *named(bool isEstimated) const {
    if (isEstimated) {
      const auto base = std::ranges::find(trials, defaultConfig, &Entry::config);
      const bool keeps = base != trials.end() && base->micros / negligibleRatio <= trials[0].micros;
      return keeps ? &*base : nullptr;
    }
    if (const auto last = std::ranges::max_element(finals, {}, &Entry::wonAt);
        isConfirmed && last != finals.end() && last->wonAt > 0)
      return &*last;
    const Entry *winner = nullptr;
    for (const Entry &entry : finals)
      if (isConfirmed && entry.tied &&
          (!winner ||
           precedence(entry.config, defaultConfig) < precedence(winner->config, defaultConfig)))
        winner = &entry;
    return winner && defaultFinal && defaultFinal->micros <= winner->micros ? &*defaultFinal
                                                                            : winner;
  }

private:
  bool knows(std::int64_t run) const { return known.empty() || known.contains(run); }

  void readTrials() {
    SQLite::Statement row = query(db, R"(
        SELECT run_id, config, code_hash, time_us, drift, id, is_default, sm_mhz, memory_mhz,
               throttle
        FROM trials WHERE task_id = ? AND setup_id = ? ORDER BY config, id DESC)",
                                  task, setup);
    std::optional<std::string> previous;
    while (row.executeStep()) {
      const std::int64_t run = row.getColumn(0).getInt64();
      isCurrent &= knows(run);
      if (!knows(run))
        continue;
      latestTrialRun = std::max(latestTrialRun, run);
      // Of a config that was tried again, the latest outcome counts.
      const std::string config = row.getColumn(1).getString();
      if (std::exchange(previous, config) == config)
        continue;
      ++configs;
      if (row.isColumnNull(3))
        continue;
      trials.push_back({config, row.getColumn(2).getString(), row.getColumn(3).getDouble(),
                        row.getColumn(4).getDouble(), row.getColumn(5).getInt64(),
                        readClocks(row)});
      if (row.getColumn(6).getInt()) {
        defaultTrial = trials.back().micros / trials.back().drift;
        defaultConfig = config;
      }
    }
    std::ranges::sort(trials, {},
                      [](const Entry &e) { return std::pair(e.micros / e.drift, e.order); });
  }

  void readFinals() {
    SQLite::Statement row = query(db, R"(
        SELECT f.*, f.low_us AS final_low_us, f.high_us AS final_high_us, t.config, t.code_hash,
               t.is_default, json_array_length(f.samples_us) AS rounds,
               (SELECT max(c.position) FROM contests c JOIN programs p ON p.id = c.program_id
                WHERE c.trial_id = t.id AND outcome = 'faster' AND p.run_id = f.run_id) AS won_at
        FROM trials t JOIN finals f ON f.trial_id = t.id
        WHERE t.task_id = ? AND t.setup_id = ? AND t.status = 'ok'
        ORDER BY f.run_id DESC, f.time_us)",
                                  task, setup);
    std::optional<std::int64_t> heldIn;
    while (row.executeStep()) {
      const std::int64_t run = row.getColumn("run_id").getInt64();
      isCurrent &= knows(run);
      if (!knows(run) || run != heldIn.value_or(run))
        continue;
      heldIn = run;
      isConfirmed = run >= latestTrialRun;
      finals.push_back({.config = row.getColumn("config").getString(),
                        .codeHash = row.getColumn("code_hash").getString(),
                        .micros = row.getColumn("time_us").getDouble(),
                        .clocks = readClocks(row),
                        .interval = readInterval(row, "final"),
                        .rounds = row.getColumn("rounds").getInt(),
                        .tied = row.getColumn("tied").getInt() != 0,
                        .wonAt = row.getColumn("won_at").getInt()});
      if (row.getColumn("is_default").getInt())
        defaultFinal = finals.back();
    }
  }

  const SQLite::Database &db;
  const std::int64_t task, setup;
  std::set<std::int64_t> known;
  std::string defaultConfig;
  std::int64_t latestTrialRun = 0;
};

Winner place(Winner winner, const Entry &entry, const History &history) {
  winner.config = entry.config;
  winner.codeHash = entry.codeHash;
  winner.micros = entry.micros;
  winner.interval = entry.interval;
  winner.rounds = entry.rounds;
  winner.clocks = entry.clocks;
  winner.trials = history.configs;
  // An estimate does not vary and a lone variant has no rival, so neither has finals.
  const bool isAlone = std::ranges::all_of(
      history.trials, [&](const Entry &other) { return other.codeHash == entry.codeHash; });
  winner.confirmed = (entry.rounds > 0 && history.isConfirmed) || winner.setup.estimated || isAlone;
  winner.ties =
      entry.tied ? static_cast<int>(std::ranges::count(history.finals, true, &Entry::tied)) - 1 : 0;
  if (entry.rounds > 0) {
    winner.defaultMicros = field(history.defaultFinal, &Entry::micros);
    winner.defaultInterval = history.defaultFinal ? history.defaultFinal->interval : std::nullopt;
  } else {
    winner.defaultMicros =
        when(history.defaultTrial.has_value(), history.defaultTrial.value_or(0) * entry.drift);
    winner.defaultInterval.reset();
  }
  return winner;
}

} // namespace

Standings::Standings(std::string file) : path(std::move(file)), db(openForReading(path)) {}

Standings::~Standings() = default;

std::vector<TaskUse> Standings::tasks(const TaskFilter &filter) const try {
  std::vector<TaskUse> found;
  if (!db)
    return found;
  const bool anyProgram = filter.model.empty() && !filter.run;
  SQLite::Statement row = query(*db, R"(
      SELECT key, id FROM tasks WHERE key >= lower(?1) AND key < lower(?1) || char(0x10ffff)
      ORDER BY key)",
                                filter.keyPrefix);
  SQLite::Statement use = query(*db, R"(
      SELECT p.path, p.function, pt.count FROM program_tasks pt JOIN programs p ON p.id = program_id
      JOIN runs r ON r.id = p.run_id WHERE p.run_id = coalesce(?, p.run_id) AND pt.task_id = ?
      ORDER BY r.started_at DESC, pt.program_id DESC)",
                                filter.run);
  while (row.executeStep()) {
    TaskUse task{.key = row.getColumn(0).getString()};
    use.reset();
    use.bind(2, row.getColumn(1).getInt64());
    while (!anyProgram && !task.count && use.executeStep())
      if (filter.model.empty() ||
          isModel(filter.model, use.getColumn(0).getString(), use.getColumn(1).getString()))
        task.count = use.getColumn(2).getInt64();
    if (anyProgram || task.count)
      found.push_back(std::move(task));
  }
  return found;
} catch (const SQLite::Exception &error) {
  explain(error, path);
}

std::vector<std::string> Standings::modelsOf(const std::string &taskKey) const try {
  std::set<std::string> names;
  SQLite::Statement row = query(*db, "SELECT DISTINCT path FROM v_programs WHERE key = ?", taskKey);
  while (row.executeStep())
    names.insert(fs::path(row.getColumn(0).getString()).filename());
  return {names.begin(), names.end()};
} catch (const SQLite::Exception &error) {
  explain(error, path);
}

std::string Standings::sourceOf(const std::string &taskKey) const try {
  // The source of a recipe's task is abridged, so its program stands for it.
  SQLite::Statement row = query(*db, R"(
      SELECT CASE WHEN source = '' THEN key WHEN recipe_id IS NULL THEN source ELSE (
        SELECT json_array(r.hash, p.file_hash, p.function, p.args)
        FROM program_tasks JOIN programs p ON p.id = program_id JOIN recipes r ON r.id = p.recipe_id
        WHERE task_id = tasks.id ORDER BY p.file_hash = '', p.id DESC LIMIT 1) END
      FROM tasks WHERE key = ?)",
                                taskKey);
  row.executeStep();
  return row.getColumn(0).getString();
} catch (const SQLite::Exception &error) {
  explain(error, path);
}

RunRecord Standings::run(std::int64_t id) const try {
  if (db) {
    SQLite::Statement row = query(*db, R"(
        SELECT *, iif(json_valid(settings), settings ->> 'winners_only', 0) AS is_excerpt
        FROM runs r JOIN setups s ON s.id = r.setup_id WHERE r.id = ?)",
                                  id);
    auto text = [&](const char *name) { return row.getColumn(name).getString(); };
    if (row.executeStep()) {
      if (row.getColumn("is_excerpt").getInt())
        noticeOnce(concat(
            "run ", id,
            " came from an export of winners, which lacks the trials that reached no finals"));
      return {id,
              readSetup(row),
              text("settings"),
              text("experiment"),
              text("started_at"),
              text("status")};
    }
  }
  const std::int64_t latest = db ? queryId(*db, "SELECT max(id) FROM runs") : 0;
  throw InputError(concat(path, " has no run ", id, "; ",
                          latest ? concat("its latest is ", latest, ", and v_runs lists them all")
                                 : "it has none at all, so name another file with --db"));
} catch (const SQLite::Exception &error) {
  explain(error, path);
}

std::vector<RunRecord> Standings::latestRuns() const try {
  std::vector<RunRecord> found;
  if (!db)
    return found;
  SQLite::Statement row(*db, R"(
      SELECT id FROM (
        SELECT id, started_at,
               row_number() OVER (PARTITION BY setup_id ORDER BY started_at DESC, id DESC) AS age
        FROM runs)
      WHERE age = 1 ORDER BY started_at DESC, id DESC)");
  while (row.executeStep())
    found.push_back(run(row.getColumn(0).getInt64()));
  return found;
} catch (const SQLite::Exception &error) {
  explain(error, path);
}

std::vector<ProgramRecord> Standings::programs(const Setup &setup, std::optional<std::int64_t> run,
                                               const std::string &model) const try {
  std::vector<ProgramRecord> found = readPrograms(*db, setup, run);
  std::erase_if(found, [&](const ProgramRecord &program) {
    return !model.empty() && !isModel(model, program.source.path, program.source.function);
  });
  return found;
} catch (const SQLite::Exception &error) {
  explain(error, path);
}

std::string Standings::defaultCode(const Winner &winner) const try {
  const std::vector<std::string> hashes =
      queryTexts(*db, R"(
      SELECT code_hash FROM trials INDEXED BY default_trials
      WHERE task_id = ? AND setup_id = ? AND is_default ORDER BY id DESC LIMIT 1)",
                 idOfTask(*db, winner.taskKey), idOfSetup(*db, winner.setup));
  return hashes.empty() ? "" : hashes.front();
} catch (const SQLite::Exception &error) {
  explain(error, path);
}

std::int64_t Standings::firstRun(const Winner &entry) const try {
  return queryId(*db,
                 R"(
      SELECT min(run_id) FROM trials INDEXED BY trials_by_task
      WHERE task_id = ? AND setup_id = ? AND config = ?)",
                 idOfTask(*db, entry.taskKey), idOfSetup(*db, entry.setup), entry.config);
} catch (const SQLite::Exception &error) {
  explain(error, path);
}

std::vector<Winner> Standings::ranking(const Winner &standing,
                                       const std::vector<std::int64_t> &runs,
                                       std::size_t most) const try {
  if (runs.empty() && most == 1)
    return {standing};
  const History history(*db, standing, runs);
  std::vector<Winner> ranked;
  std::set<std::string> codes;
  if (history.isCurrent) {
    ranked.push_back(standing);
    codes.insert(standing.codeHash);
  }
  auto add = [&](const Entry &entry) {
    if (ranked.size() < most && codes.insert(entry.codeHash).second)
      ranked.push_back(place(standing, entry, history));
  };
  if (const Entry *winner = history.named(standing.setup.estimated); winner && ranked.empty())
    add(*winner);
  // The default is a finalist however slow it is, so it waits for the trials that beat it.
  const Entry *base =
      history.isConfirmed && history.defaultFinal ? &*history.defaultFinal : nullptr;
  auto isBase = [&](const Entry &entry) { return base && entry.codeHash == base->codeHash; };
  if (history.isConfirmed)
    for (const Entry &entry : history.finals)
      if (!isBase(entry) || entry.tied || &entry != &history.finals.back())
        add(entry);
  for (const Entry &entry : history.trials)
    add(isBase(entry) ? *base : entry);
  return ranked;
} catch (const SQLite::Exception &error) {
  explain(error, path);
}

} // namespace lowtune
