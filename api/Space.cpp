#include "lowtune/Space.h"

#include "api/Partitions.h"
#include "api/Requests.h"
#include "core/AlternativeSpace.h"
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

/// With the values that the program has, and those that give it other tasks.
static std::vector<KnobInfo> alternativesOf(const Program &program) {
  std::vector<Config> configs{parseAlternativeConfig(program.partition)};
  for (const std::string &line : program.otherPartitions)
    configs.push_back(parseAlternativeConfig(line));
  std::vector<KnobInfo> knobs = knobsOf(alternativeSpace());
  for (auto [k, knob] : llvm::enumerate(knobs)) {
    const std::vector<KnobValue> &values = alternativeSpace().knobs()[k].values;
    std::erase_if(knob.values, [&](const KnobValue &value) {
      return llvm::none_of(configs, [&](const Config &c) { return values[c.choices[k]] == value; });
    });
  }
  std::erase_if(knobs, [](const KnobInfo &knob) { return knob.values.size() < 2; });
  return knobs;
}

SpaceResult describeSpace(const SpaceRequest &request, const Control &control) {
  const ApiCall call(control);
  const Machine machine = chooseMachine(request.machine, Need::Code);
  const Target &target = machine.target;
  Frontend frontend;
  Program program = applyPartition(frontend, frontend.load(request.source, request.precision),
                                   request.source, request.precision, request.db, machine);
  if (!hasRecipe(request.source))
    surveyPartitions(frontend, program, request.precision);
  SpaceResult result{.function = program.signature.name,
                     .target = target.name(),
                     .alternatives = program.partition,
                     .alternativeKnobs = alternativesOf(program)};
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
