#include "search/Repeat.h"

#include "core/Identity.h"
#include "measure/HarshCheck.h"
#include "search/TaskSearch.h"

#include "llvm/ADT/STLExtras.h"

namespace lowtune {

void repeatTrials(std::span<const Trial> trials, Evaluator &evaluator,
                  const SearchSettings &settings, bool canRun,
                  const std::function<void(Repetition)> &take) {
  if (canRun)
    evaluator.prepare();
  std::map<std::string, Trial> byCode;
  std::optional<double> best;
  auto repeat = [&](const Trial &then, const Build &build) {
    if (!build.artifact)
      return Trial{.failure = build.failure->kind, .reason = build.failure->what()};
    const std::string hash = codeHash(*build.artifact);
    const auto [entry, isNew] = byCode.try_emplace(hash, Trial{.codeHash = hash});
    Trial &trial = entry->second;
    if (!isNew || !canRun)
      return trial;
    try {
      evaluator.check(*build.artifact);
      if (then.failure == FailureKind::WrongResult)
        evaluator.checkOnHarshData(*build.artifact, mostHarshSets);
      trial.times = summarize(evaluator.time(*build.artifact, timingPolicy(settings, best)));
      best = std::min(trial.times.micros, best.value_or(trial.times.micros));
    } catch (const VariantFailure &failure) {
      trial.failure = failure.kind;
      trial.reason = failure.what();
    }
    return trial;
  };

  while (!trials.empty()) {
    const auto batch = trials.first(std::min<std::size_t>(evaluator.batchSize(), trials.size()));
    trials = trials.subspan(batch.size());
    std::vector<std::string> configs;
    for (const Trial &trial : batch)
      configs.push_back(trial.config);
    evaluator.startBuilding(configs);
    const std::vector<Build> builds = evaluator.finishBuilding();
    for (auto [then, build] : llvm::zip_equal(batch, builds))
      take({then, repeat(then, build)});
  }
}

} // namespace lowtune
