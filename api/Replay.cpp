#include "lowtune/Replay.h"

#include "api/Requests.h"
#include "core/Error.h"
#include "search/Nearest.h"
#include "search/Replay.h"

#include "llvm/ADT/STLExtras.h"

namespace lowtune {
namespace {

std::vector<Checkpoint> checkpointsUpTo(std::int64_t trials) {
  std::vector<Checkpoint> checkpoints;
  for (std::int64_t decade = 10; decade < trials; decade *= 10)
    for (const std::int64_t count : {decade, 2 * decade, 5 * decade})
      if (count < trials)
        checkpoints.push_back({count, {}});
  checkpoints.push_back({trials, {}});
  return checkpoints;
}

Recording readTimed(const std::string &path) {
  Recording recording = readRecording(path);
  if (llvm::none_of(recording.times, [](const auto &time) { return time.has_value(); }))
    throw InputError(concat(path, " has only failures; at least one config needs a time"));
  return recording;
}

Prior readPrior(const std::string &path, const Space &space, const std::string &spacePath) {
  Prior prior = priorOf(readTimed(path));
  LineMatcher match(space);
  if (llvm::none_of(prior, [&](const PriorTrial &trial) {
        return !trial.config.empty() && match(trial.config).has_value();
      }))
    throw InputError(concat("the prior ", path, " shares too few knobs with ", spacePath,
                            "; at least half of its columns need the same names, and words among "
                            "their values the same spelling"));
  return prior;
}

} // namespace

double Checkpoint::mean() const {
  return llvm::sum_of(fractions) / static_cast<double>(fractions.size());
}

ReplayResult replay(const ReplayRequest &request, const Control &control) {
  const ApiCall call(control);
  checkStrategy(request.strategy);
  checkRange("--trials", request.trials, mostTrials);
  checkRange("--seeds", request.seeds, mostSeeds);
  checkRange("--batch", request.batch, mostBatch);
  if (request.priors.size() > mostPriors)
    throw InputError(concat("--prior names ", request.priors.size(), " files, and the limit is ",
                            mostPriors, "; keep the most similar"));
  const Recording recording = readTimed(request.path);
  const Replay replayed(recording);
  StrategyOptions start;
  for (const std::string &prior : request.priors)
    start.priors.push_back(readPrior(prior, replayed.space(), request.path));

  const std::int64_t trials = std::min(request.trials, std::ssize(recording.configs));
  ReplayResult result{recording.configs.size(), recording.estimated, checkpointsUpTo(trials)};
  for (int run = 0; run < request.seeds; ++run) {
    throwIfCancelled();
    start.seed = request.seed + run;
    const std::vector<double> fractions =
        replayed.run(request.strategy, start, trials, request.batch);
    for (Checkpoint &checkpoint : result.checkpoints)
      checkpoint.fractions.push_back(
          fractions[std::min(checkpoint.trials, std::ssize(fractions)) - 1]);
  }
  return result;
}

} // namespace lowtune
