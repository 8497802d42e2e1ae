#include "api/compare/Side.h"

#include "api/Destination.h"
#include "core/Call.h"
#include "lowtune/Text.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringRef.h"

#include <filesystem>

namespace lowtune {
namespace {

using Runs = std::vector<RunRecord>;

std::string listSetups(const Runs &runs) {
  std::string text;
  for (const RunRecord &run : runs)
    text += concat("\n  ", run.setup.target, ", ", describe(run.setup));
  return text;
}

bool isOnDevice(const RunRecord &run, const std::string &device) {
  return llvm::StringRef(run.setup.device).contains_insensitive(device);
}

/// The latest run on each machine. Earlier ones there have another toolchain.
Runs runsByMachine(const Standings &standings, const std::string &path) {
  Runs runs;
  for (const RunRecord &run : standings.latestRuns())
    if (llvm::none_of(
            runs, [&](const RunRecord &later) { return isSameMachine(later.setup, run.setup); }))
      runs.push_back(run);
  if (runs.empty())
    throw InputError(concat(path,
                            std::filesystem::exists(path) ? " has no runs" : " does not exist",
                            "; give two databases that `lowtune tune` wrote, or two run ids"));
  return runs;
}

/// Keeps those that fit, unless none does.
void prefer(Runs &runs, const std::function<bool(const RunRecord &)> &fits) {
  if (llvm::any_of(runs, fits))
    std::erase_if(runs, std::not_fn(fits));
}

/// `like` is the second's setup, when the first's is chosen. A gate must not guess which machine
/// is meant, since the others would pass unseen.
RunRecord chooseRun(const CompareRequest &request, const Standings &standings,
                    const std::string &path, const Setup *like) {
  const Runs all = runsByMachine(standings, path);
  Runs runs = all;
  std::erase_if(runs, [&](const RunRecord &run) {
    return !mismatches(request.machine, run.setup).empty() ||
           (!like && !isOnDevice(run, request.device));
  });
  if (runs.empty())
    throw InputError(concat(path,
                            " has no run that --target, --threads, --emulate, --timer and --device "
                            "allow; it has",
                            listSetups(all)));
  if (like) {
    prefer(runs, [&](const RunRecord &run) { return run.setup.estimated == like->estimated; });
    prefer(runs, [&](const RunRecord &run) { return isSameMachine(run.setup, *like); });
    prefer(runs, [&](const RunRecord &run) { return isOnDevice(run, request.device); });
  }
  if (runs.size() > 1)
    throw InputError(concat(path, " has runs under ", runs.size(),
                            " circumstances; choose one with --target, --threads, --emulate, "
                            "--timer or --device:",
                            listSetups(runs)));
  if (all.size() > 1)
    note(concat(path, " also has runs under other circumstances, which are left out"));
  return runs.front();
}

RunRecord namedRun(const CompareRequest &request, const Standings &standings, std::int64_t id) {
  RunRecord run = standings.run(id);
  if (!mismatches(request.machine, run.setup).empty() || !isOnDevice(run, request.device))
    throw InputError(concat("run ", id, " was ", describe(run.setup),
                            "; leave out --target, --threads, --emulate, --timer and --device, "
                            "which choose among the runs of a database"));
  return run;
}

/// Where the winners were slower as a whole, the default configs are what ships.
Reading readingOf(const ProgramRecord &program, const Comparison &times, const Side &side) {
  std::string defaultCode;
  for (const auto &[key, count] : program.launches)
    if (const auto task = side.tasks.find(key); task != side.tasks.end())
      defaultCode += concat(task->second.reading.defaultCode, "*", count, " ");
  const bool isSlower = times.verdict == Comparison::Verdict::Slower;
  return {.micros = isSlower ? times.defaultMicros : times.tunedMicros,
          .interval = isSlower ? times.defaultInterval : times.tunedInterval,
          .timer = times.timer.empty() ? side.run.setup.timer : times.timer,
          .code = isSlower ? defaultCode : program.assembly->key,
          .defaultMicros = times.defaultMicros,
          .defaultCode = defaultCode};
}

std::optional<Reading> readingOf(const ProgramEntry &program, const Side &side) {
  if (program.hasFailed())
    return std::nullopt;
  if (program.assembly && program.assembly->comparison)
    return readingOf(program, *program.assembly->comparison, side);
  const auto lone = side.tasks.find(program.loneTask);
  return lone == side.tasks.end() ? std::nullopt : std::optional(lone->second.reading);
}

TaskEntry entryOf(const Winner &winner, const Standings &standings) {
  return {winner,
          standings.sourceOf(winner.taskKey),
          {winner.micros, winner.interval, winner.setup.timer, winner.taskKey + winner.codeHash,
           winner.defaultMicros, winner.taskKey + standings.defaultCode(winner)}};
}

/// With `run`, as that left them; otherwise as they stand today.
void readContents(Side &side, const CompareRequest &request, const Standings &standings,
                  std::optional<std::int64_t> run) {
  std::set<std::string> keys;
  for (ProgramRecord &program : standings.programs(side.run.setup, run, request.model)) {
    if (request.precision.value_or(program.precision) != program.precision)
      continue;
    for (const std::string &key : llvm::make_first_range(program.launches))
      if (llvm::StringRef(key).starts_with_insensitive(request.task))
        keys.insert(key);
    side.programs.push_back({std::move(program)});
  }
  const Database database(side.db, Database::Access::Read);
  const auto runs = run ? std::vector{*run} : std::vector<std::int64_t>();
  for (const std::string &key : keys)
    if (const std::optional<Winner> standing = database.winner({.setup = side.run.setup}, key))
      for (const Winner &winner : standings.ranking(*standing, runs, 1))
        side.tasks.emplace(key, entryOf(winner, standings));
  for (ProgramEntry &program : side.programs)
    program.reading = readingOf(program, side);
}

void refuseMixedEvidence(const Sides &sides, const char *what) {
  const auto &[first, second] = sides;
  if (first.run.setup.estimated != second.run.setup.estimated)
    throw InputError(concat(first.name, " is ", first.run.setup.evidence(), " and ", second.name,
                            " is ", second.run.setup.evidence(),
                            ", and an estimate says nothing beside a measurement; compare two ",
                            what, " with --emulate, or two without"));
}

Sides readRuns(const CompareRequest &request) {
  const Standings standings(request.db);
  Sides sides{
      {concat("run ", request.first), request.db, namedRun(request, standings, request.first)},
      {concat("run ", request.second), request.db, namedRun(request, standings, request.second)}};
  refuseMixedEvidence(sides, "runs");
  readContents(sides.first, request, standings, request.first);
  readContents(sides.second, request, standings, request.second);
  return sides;
}

Sides readDatabases(const CompareRequest &request) {
  const Standings first(request.firstDb), second(request.secondDb);
  const RunRecord latest = chooseRun(request, second, request.secondDb, nullptr);
  Sides sides{
      {request.firstDb, request.firstDb, chooseRun(request, first, request.firstDb, &latest.setup)},
      {request.secondDb, request.secondDb, latest}};
  refuseMixedEvidence(sides, "databases tuned");
  readContents(sides.first, request, first, std::nullopt);
  readContents(sides.second, request, second, std::nullopt);
  return sides;
}

} // namespace

Sides readSides(const CompareRequest &request) {
  checkTarget(request.machine);
  if (request.firstDb.empty() && request.secondDb.empty())
    return readRuns(request);
  if (request.firstDb.empty() || request.secondDb.empty() || request.first || request.second)
    throw InputError("compare takes two run ids or two database files, not one of each; write a "
                     "file whose name is a number as ./3");
  return readDatabases(request);
}

bool isSameMachine(const Setup &one, const Setup &other) {
  return one.target == other.target && one.estimated == other.estimated &&
         one.device == other.device && one.threads == other.threads &&
         (isSameTimer(one.timer, other.timer) || isSameTimer(other.timer, one.timer));
}

} // namespace lowtune
