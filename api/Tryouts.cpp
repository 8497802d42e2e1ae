#include "api/Tryouts.h"

#include "api/Requests.h"
#include "core/Memory.h"
#include "measure/Statistics.h"
#include "search/WorkerEvaluator.h"

namespace lowtune {

Choice Tryouts::checkOrThrow(const Task &task, const std::vector<std::string> &configs) {
  if (machine.target.isCuda() && !machine.emulated && machine.cards.empty())
    throw std::runtime_error("there is no such GPU here, and --emulate was not given");
  if (const auto why = whyTooLarge(externalBytes(task.buffers), copiesToTune))
    throw std::runtime_error("its buffers " + *why);
  if (!bench)
    bench.emplace(machine, /*keptBytes=*/0);
  WorkerEvaluator evaluator(
      task, builders, *bench, [&] { return frontend.reference(task, machine.target); }, /*seed=*/0);
  evaluator.startBuilding(configs);
  evaluator.prepare();
  std::vector<Build> builds = evaluator.finishBuilding();
  auto checked = [&](std::size_t i) -> const Artifact & {
    if (!builds[i].artifact)
      throw VariantFailure(*builds[i].failure);
    evaluator.check(*builds[i].artifact);
    return *builds[i].artifact;
  };
  auto micros = [&](const Artifact &artifact) {
    return median(evaluator.time(artifact, {}).samples);
  };
  const Artifact &own = checked(0);
  const std::size_t taken = configs.size() > 1 && micros(checked(1)) < micros(own) ? 1 : 0;
  if (taken == 0)
    evaluator.checkOnHarshData(own, /*sets=*/1);
  return {.config = configs[taken],
          .built = &artifacts.emplace_back(std::move(*builds[taken].artifact))};
}

std::optional<Choice> Tryouts::check(const Task &task, const std::string &config,
                                     const std::optional<std::string> &rival) try {
  return checkOrThrow(task, rival ? std::vector{config, *rival} : std::vector{config});
} catch (const std::runtime_error &error) {
  note(concat(nameOf(task), " does not take ", config,
              ", which has not passed a check: ", error.what()),
       Note::Level::Notice);
  return std::nullopt;
}

} // namespace lowtune
