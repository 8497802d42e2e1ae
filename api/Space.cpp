#include "lowtune/Space.h"

#include "api/Destination.h"
#include "api/Frontend.h"
#include "api/Requests.h"
#include "core/recipe/RecipeCompiler.h"

#include "llvm/ADT/STLExtras.h"

#include <cmath>

namespace lowtune {

static std::vector<KnobInfo> knobsOf(const Space &space) {
  const bool hasFamilies = space.find("schedule").has_value();
  std::vector<KnobInfo> knobs;
  for (auto [knob, choice] : llvm::zip_equal(space.knobs(), space.defaultConfig().choices))
    knobs.push_back({knob.name, knob.values, knob.values[choice], hasFamilies ? knob.family : ""});
  return knobs;
}

SpaceResult describeSpace(const SpaceRequest &request, const Control &control) {
  const ApiCall call(control);
  const Target target = chooseMachine(request.machine, Need::Code).target;
  const Program program = Frontend().load(request.source, request.precision);
  SpaceResult result{.function = program.signature.name, .target = target.name()};
  for (auto [task, loops] : llvm::zip_equal(program.tasks, program.loops)) {
    throwIfCancelled();
    const Space space = spaceOf(task, target);
    TaskSpace &described = result.tasks.emplace_back(infoOf(task), loops, knobsOf(space));
    if (task.recipe)
      described.exclusions = recipeExclusions(task, target);
    if (space.whyIllegal(space.defaultConfig()))
      continue;
    described.size = std::round(space.estimateSize());
    described.defaultConfig = space.print(space.defaultConfig());
  }
  return result;
}

} // namespace lowtune
