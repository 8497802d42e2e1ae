#include "db/SideBySide.h"

#include "db/Partitions.h"
#include "db/Query.h"

#include "llvm/ADT/STLExtras.h"

namespace lowtune {
namespace {

using namespace sql;

/// What is known of one way to lower a program.
struct Lowering {
  std::int64_t edit = 0;  ///< The id of its recipe's latest text.
  bool isSettled = false; ///< By the latest run that timed it or found it wrong.
  std::optional<CallTime> time = {};
  std::string config = {};
};

/// Takes the stored rows of one program, the latest first.
class Gathering {
public:
  void add(const SQLite::Statement &row) {
    const std::string recipe = row.getColumn("recipe");
    const std::optional<CallTime> ofTask = timeIn(row, "plain_us", "plain_run");
    if (!found.asWritten)
      found.asWritten = recipe.empty() ? timeIn(row, "as_written_us", "run_id") : ofTask;
    if (recipe.empty() && ofTask)
      found.taskAsWrittenMicros = ofTask->micros;

    const std::int64_t edit = row.getColumn("recipe_id");
    Lowering &lowering = lowerings.try_emplace(recipe, Lowering{edit}).first->second;
    if (lowering.isSettled || lowering.edit != edit)
      return;
    const bool hasFailed = row.getColumn("status").getString() == nameOf(Assembly::Check::Failed);
    lowering.time = hasFailed ? std::nullopt : callTime(row);
    lowering.config = row.getColumn("config").getString();
    lowering.isSettled = hasFailed || lowering.time;
  }

  SideBySide finish() && {
    for (const auto &[recipe, lowering] : lowerings) {
      if (recipe.empty()) {
        found.withSchedules = lowering.time;
      } else if (lowering.time &&
                 (!found.withRecipe || lowering.time->micros < found.withRecipe->micros)) {
        found.withRecipe = lowering.time;
        found.recipe = recipe;
        found.recipeConfig = lowering.config;
      }
    }
    return std::move(found);
  }

  SideBySide found;
  bool isAskedFor = false;

private:
  static std::optional<CallTime> timeIn(const SQLite::Statement &row, const char *micros,
                                        const char *run) {
    return when(!row.isColumnNull(micros),
                CallTime{row.getColumn(micros), row.getColumn(run), row.getColumn("timer")});
  }

  /// Where the winners were slower as a whole, the default configs are what ships.
  static std::optional<CallTime> callTime(const SQLite::Statement &row) {
    if (row.isColumnNull("verdict"))
      return timeIn(row, "best_us", "best_run");
    const bool isSlower =
        row.getColumn("verdict").getString() == nameOf(Comparison::Verdict::Slower);
    std::optional<CallTime> time = timeIn(row, isSlower ? "all_default_us" : "tuned_us", "run_id");
    if (time && !row.isColumnNull("program_timer"))
      time->timer = row.getColumn("program_timer").getString();
    return time;
  }

  std::map<std::string, Lowering> lowerings; ///< By the recipe's path.
};

std::set<std::int64_t> programsWith(const SQLite::Database &db, const std::set<std::string> &keys) {
  std::set<std::int64_t> programs;
  SQLite::Statement row(db, R"(
      SELECT program_id FROM program_tasks WHERE task_id = (SELECT id FROM tasks WHERE key = ?))");
  for (const std::string &key : keys) {
    row.reset();
    for (row.bind(1, key); row.executeStep();)
      programs.insert(row.getColumn(0).getInt64());
  }
  return programs;
}

} // namespace

std::vector<SideBySide> readSideBySide(const SQLite::Database &db, const ProgramFilter &filter) {
  // An export of winners withholds the hashes by which programs are matched.
  SQLite::Statement row =
      query(db, R"(
      SELECT p.id AS program, p.run_id, p.path, p.function, p.args, p.file_hash, p.recipe,
             p.recipe_id, r.setup_id, s.*,
             iif(json_valid(r.settings), r.settings ->> 'precision', NULL) AS precision,
             a.status, a.verdict, a.tuned_us, a.all_default_us, a.program_timer, a.as_written_us,
             w.best_us, t.config, coalesce(f.run_id, t.run_id) AS best_run,
             plain.time_us AS plain_us, plain.run_id AS plain_run
      FROM programs p JOIN runs r ON r.id = p.run_id JOIN setups s ON s.id = r.setup_id
      LEFT JOIN assemblies a ON a.program_id = p.id
      LEFT JOIN winners w ON w.task_id = p.lone_task_id AND w.setup_id = s.id
      LEFT JOIN trials t ON t.id = w.trial_id LEFT JOIN finals f ON f.id = w.final_id
      LEFT JOIN plain_timings plain
        ON plain.task_id = p.lone_task_id AND plain.setup_id = s.id AND plain.run_id = (
          SELECT o.run_id FROM plain_timings o JOIN runs ON runs.id = o.run_id
          WHERE o.task_id = p.lone_task_id AND o.setup_id = s.id AND o.time_us NOT NULL
          ORDER BY runs.started_at DESC, runs.uid LIMIT 1)
      WHERE p.file_hash != '' AND p.file_hash = coalesce(?, p.file_hash) AND s.id = coalesce(?, s.id)
      ORDER BY r.started_at DESC, p.id DESC)",
            orNull(filter.fileHash),
            filter.setup ? std::optional(idOfSetup(db, *filter.setup)) : std::nullopt);
  const std::set<std::int64_t> withTasks = programsWith(db, filter.taskKeys);
  const std::set<std::int64_t> overruled = overruledPrograms(db);
  using Identity =
      std::tuple<std::int64_t, std::string, std::string, std::set<std::string>, Precision>;
  std::map<Identity, Gathering> programs;
  while (row.executeStep()) {
    auto text = [&](const char *name) { return row.getColumn(name).getString(); };
    std::vector<std::string> arguments =
        queryTexts(db, "SELECT value FROM json_each(?)", text("args"));
    Gathering &program = programs[{row.getColumn("setup_id").getInt64(),
                                   text("file_hash"),
                                   text("function"),
                                   {arguments.begin(), arguments.end()},
                                   readPrecision(row)}];
    if (!program.isAskedFor &&
        (filter.runs.empty() || filter.runs.contains(row.getColumn("run_id"))) &&
        (filter.taskKeys.empty() || withTasks.contains(row.getColumn("program")))) {
      program.isAskedFor = true;
      program.found.source = {text("path"), text("function"), std::move(arguments)};
      program.found.precision = readPrecision(row);
      program.found.setup = readSetup(row);
    }
    if (!overruled.contains(row.getColumn("program").getInt64()))
      program.add(row);
  }
  std::vector<SideBySide> all;
  for (Gathering &program : llvm::make_second_range(programs))
    if (program.isAskedFor)
      all.push_back(std::move(program).finish());
  std::erase_if(all, [](const SideBySide &times) {
    return !times.asWritten && !times.withSchedules && !times.withRecipe;
  });
  std::ranges::sort(all, {}, [](const SideBySide &times) {
    return std::tuple(times.source.label(), times.source.function, times.precision,
                      times.setup.target, times.setup.threads);
  });
  return all;
}

} // namespace lowtune
