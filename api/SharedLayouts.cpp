#include "api/SharedLayouts.h"

#include "api/Requests.h"
#include "search/Nearest.h"

#include "llvm/ADT/STLExtras.h"

namespace lowtune {
namespace {

/// For each task, the name of the largest constant of each of its launches, if that is worth a
/// change of config.
std::vector<std::vector<std::string>> weightsOf(const Program &program) {
  constexpr std::int64_t fewestBytes = 64 << 10;
  std::vector<std::vector<std::string>> weights(program.tasks.size());
  traverse(program.plan.callSteps(), {.launch = [&](const Launch &launch) {
             const Buffer *largest = nullptr;
             for (const int index : launch.buffers)
               if (const Buffer &buffer = program.plan.buffers[index];
                   buffer.role == BufferRole::Constant && buffer.named &&
                   buffer.bytes() >= (largest ? largest->bytes() : fewestBytes))
                 largest = &buffer;
             if (largest && program.tasks[launch.kernel].computation.form == LoopForm::Contraction)
               weights[launch.kernel].push_back(largest->named->name);
           }});
  return weights;
}

/// Nothing where this task cannot pack its weight so.
std::optional<std::string> configWith(const PackedLayout &layout, const Task &task,
                                      const Target &target, const std::string &own) {
  const Space space = spaceOf(task, target);
  const auto keepsLayout = [&](const Config &config) {
    return preparationsOf(task, target, space.print(config)) == layout.preparations;
  };
  const std::optional<Config> start = nearestConfig(space, layout.config);
  if (!start || !keepsLayout(*start))
    return std::nullopt;
  return space.print(approach(space, *start, space.parse(own), keepsLayout));
}

} // namespace

std::vector<PackedLayout> SharedLayouts::conform(const Program &program, const Target &target,
                                                 std::vector<Choice> &choices,
                                                 Tryouts &tryouts) const {
  std::vector<PackedLayout> added;
  std::size_t changed = 0;
  for (auto [task, choice, weights] : llvm::zip_equal(program.tasks, choices, weightsOf(program))) {
    if (weights.empty())
      continue;
    std::vector<std::string> preparations = preparationsOf(task, target, choice.config);
    if (preparations.empty())
      continue;
    const auto known = byWeight.find(weights.front());
    if (choice.isFree && known != byWeight.end() && known->second.preparations != preparations)
      if (const auto config = configWith(known->second, task, target, choice.config))
        if (std::optional<Choice> checked = tryouts.check(task, *config)) {
          choice = std::move(*checked);
          preparations = known->second.preparations;
          ++changed;
        }
    for (const std::string &weight : weights)
      added.push_back({weight, choice.config, preparations});
  }
  if (changed > 0)
    note(concat(changed, " of ", choices.size(),
                " tasks take a config that packs their weights as another shape does, so that both "
                "share one copy; those configs were checked, but not timed"));
  return added;
}

void SharedLayouts::add(std::span<const PackedLayout> layouts) {
  for (const PackedLayout &layout : layouts)
    byWeight.try_emplace(layout.weight, layout);
}

} // namespace lowtune
