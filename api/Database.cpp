#include "lowtune/Database.h"

#include "api/Destination.h"
#include "api/Files.h"
#include "api/Requests.h"
#include "core/InputFile.h"
#include "db/Audit.h"
#include "db/Dump.h"
#include "db/Prune.h"
#include "db/WinnersExport.h"
#include "lowtune/Text.h"
#include "search/Recording.h"

namespace lowtune {
namespace {

bool isWanted(const Series &series, const ExportRequest &request) {
  return llvm::StringRef(series.taskKey).starts_with_insensitive(request.task) &&
         request.setup.value_or(series.setupId) == series.setupId &&
         mismatches(request.machine, series.setup).empty();
}

std::string listOf(const std::vector<Series> &choices) {
  constexpr std::size_t mostListed = 40;
  std::string text;
  for (const Series &series : llvm::ArrayRef(choices).take_front(mostListed))
    text += concat("\n  --task ", shortKey(series.taskKey), " --setup ", series.setupId, "  ",
                   titleOf(series.computation), "; ", describe(series.setup));
  if (choices.size() > mostListed)
    text += concat("\n  and ", choices.size() - mostListed, " more");
  return text;
}

Added noted(const Added &added) {
  if (added.contested > 0)
    note("some tasks were tuned on both sides, so their winners are not confirmed; "
         "`tune --trials 1` holds finals among all their trials");
  return added;
}

std::string exportWith(std::string (*print)(const std::string &), const std::string &db,
                       const std::optional<std::string> &output) {
  if (output)
    checkOutputPath(*output, db);
  std::string text = print(db);
  if (output)
    writeFile(*output, text);
  return text;
}

} // namespace

Added mergeDatabases(const std::string &db, const std::vector<std::string> &sources,
                     const Control &control) {
  const ApiCall call(control);
  return noted(mergeFiles(db, sources));
}

Added importDatabase(const std::string &db, const std::string &path, const Control &control) {
  const ApiCall call(control);
  return noted(importDump(db, readInputFile(path)->getBuffer(), path));
}

Audit checkDatabase(const std::string &db, const Control &control) {
  const ApiCall call(control);
  return audit(db);
}

Pruned pruneDatabase(const PruneRequest &request, const Control &control) {
  const ApiCall call(control);
  return prune(request.db, request.allInputs, request.dryRun);
}

std::string exportDatabase(const std::string &db, const std::optional<std::string> &output,
                           const Control &control) {
  const ApiCall call(control);
  return exportWith(printDump, db, output);
}

std::string exportWinners(const std::string &db, const std::optional<std::string> &output,
                          const Control &control) {
  const ApiCall call(control);
  return exportWith(printWinners, db, output);
}

std::optional<std::string> exportTrials(const ExportRequest &request, const Control &control) {
  const ApiCall call(control);
  if (request.output)
    checkOutputPath(*request.output, request.db);
  checkTarget(request.machine);
  const Database database(request.db, Database::Access::Read);
  const std::vector<Series> all = database.series();
  std::vector<Series> wanted = all;
  std::erase_if(wanted, [&](const Series &series) { return !isWanted(series, request); });
  if (wanted.empty()) {
    note(all.empty() ? concat(request.db, " has no trials; `lowtune tune FILE` makes them")
                     : concat(request.db, " has no trials that match; it has:", listOf(all)));
    return std::nullopt;
  }
  if (wanted.size() > 1)
    throw InputError(concat("a file holds one task under one set of circumstances, and ",
                            wanted.size(), " match; add one of:", listOf(wanted)));

  const Series &series = wanted.front();
  Prior trials;
  for (Trial &trial : database.trials({.setup = series.setup}, series.taskKey))
    trials.push_back({std::move(trial.config),
                      trial.failure ? std::nullopt : std::optional(trial.correctedMicros())});
  std::string text = printRecording(trials, series.setup.estimated);
  if (request.output)
    writeFile(*request.output, text);
  note(concat("exported ", trials.size(), " trials of task ", shortKey(series.taskKey), " (",
              titleOf(series.computation), "), ", describe(series.setup)));
  return text;
}

} // namespace lowtune
