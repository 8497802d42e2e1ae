// `lowtune db export`: the trials of one task under one setup, as a space that `replay` reads,
// or the whole database.
#include "cli/Destination.h"
#include "cli/Output.h"
#include "db/Dump.h"
#include "search/Recording.h"

#include <filesystem>

namespace lowtune {
namespace {

/// Options narrow the choice only where they are given, as for `best`.
bool isWanted(const Series &series, const Options &options) {
  const Setup &setup = series.setup;
  const bool anyTarget = options.target == "auto";
  if (!llvm::StringRef(series.taskKey).starts_with_insensitive(options.dbExport.task) ||
      options.dbExport.setup.value_or(series.setupId) != series.setupId)
    return false;
  if ((options.emulate || !anyTarget) && setup.estimated != options.emulate)
    return false;
  if (options.threads && setup.target == "cpu" && setup.threads != *options.threads)
    return false;
  return anyTarget ||
         (options.target == "cuda" ? setup.target != "cpu" : setup.target == options.target);
}

std::string listOf(const std::vector<Series> &choices) {
  constexpr std::size_t mostListed = 40;
  std::string text;
  for (const Series &series : llvm::ArrayRef(choices).take_front(mostListed))
    text += concat("\n  --task ", shortKey(series.taskKey), " --setup ", series.setupId, "  ",
                   series.summary, "; ", describe(series.setup));
  if (choices.size() > mostListed)
    text += concat("\n  and ", choices.size() - mostListed, " more");
  return text;
}

void checkOutput(const Options &options) {
  namespace fs = std::filesystem;
  const fs::path path = options.output;
  std::error_code missing;
  if (path.empty() || fs::is_directory(path, missing))
    throw InputError(concat("-o takes the name of a file, not '", options.output, "'"));
  if (path.has_parent_path() && !fs::is_directory(path.parent_path(), missing))
    throw InputError(concat("-o: the folder ", path.parent_path().string(), " does not exist"));
  for (const char *suffix : {"", "-wal", "-shm", "-journal"})
    if (fs::equivalent(path, options.db + suffix, missing))
      throw InputError(concat("-o ", options.output, " would overwrite the database"));
}

} // namespace

int dbExportCommand(const Options &options) {
  checkOutput(options);
  if (options.dbExport.all) {
    writeFile(options.output, printDump(options.db));
    return 0;
  }
  if (options.target != "auto" && options.target != "cuda")
    chooseMachine(options, Need::Code); // Refuses a target that does not exist.
  const Database database(options.db, Database::Access::Read);
  const std::vector<Series> all = database.series();
  std::vector<Series> wanted = all;
  std::erase_if(wanted, [&](const Series &series) { return !isWanted(series, options); });
  if (wanted.empty()) {
    note(all.empty() ? concat(options.db, " has no trials; `lowtune tune FILE` makes them")
                     : concat(options.db, " has no trials that match; it has:", listOf(all)));
    return 1;
  }
  if (wanted.size() > 1)
    throw InputError(concat("a file holds one task under one set of circumstances, and ",
                            wanted.size(), " match; add one of:", listOf(wanted)));

  const Series &series = wanted.front();
  Prior trials;
  for (Trial &trial : database.trials({.setupId = series.setupId}, series.taskKey))
    trials.push_back({std::move(trial.config),
                      trial.failure ? std::nullopt : std::optional(trial.correctedMicros())});
  writeFile(options.output, printRecording(trials, series.setup.estimated));
  note(concat("exported ", trials.size(), " trials of task ", shortKey(series.taskKey), " (",
              series.summary, "), ", describe(series.setup)));
  return 0;
}

} // namespace lowtune
