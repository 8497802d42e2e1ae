#include "lowtune/Model.h"

#include "api/Partitions.h"
#include "api/Requests.h"
#include "api/model/SavedFunction.h"
#include "core/RuntimeFailure.h"
#include "core/WeightsFile.h"
#include "runtime/Processor.h"

#include <list>

namespace lowtune {

struct Model::State {
  struct Weights {
    std::string path;
    SharedFile file;
    std::optional<WeightsFile> tensors;
  };

  State() = default;
  State(const State &) = delete;
  State &operator=(const State &) = delete;
  ~State() {
    lowtuneClearCpuLibrary(&libraries.cpu);
    lowtuneClearGpuLibrary(&libraries.gpu);
  }

  /// `lock` is held.
  void take(const std::string &path) {
    Weights next{path, openWeights(path), std::nullopt};
    const LowtuneSafetensors *index = next.tensors.emplace(next.file, path).index();
    for (const CompiledFunction::State &function : functions) {
      const LowtunePersistents wanted = function.table.persistents();
      requireOfRuntime<InputError>(lowtuneCheckWeights(&wanted, index));
    }
    lowtuneReplaceWeights(&libraries.cpu.weights, index);
    lowtuneReplaceWeights(&libraries.gpu.weights, index);
    weights = std::move(next);
  }

  const CompiledFunction::State &add(FunctionImage image) {
    const std::lock_guard held(lock);
    for (Buffer &buffer : image.program.artifact.plan.buffers) {
      if (!buffer.named || !buffer.named->isApart)
        continue;
      if (!weights.tensors)
        throw InputError(concat("the function takes the weight '", buffer.named->name,
                                "', but the model has no file of weights"));
      weights.tensors->find(buffer.named->name, buffer.element, buffer.named->shape);
      buffer.data.reset();
    }
    layouts.add(image.layouts);
    return functions.emplace_back(std::move(image), libraries);
  }

  std::mutex lock; ///< Guards all that follows, but for what the runtime guards itself.
  Weights weights;
  SharedLayouts layouts;
  RuntimeLibraries libraries;
  std::list<CompiledFunction::State> functions;
};

Model::Model(const std::string &weights) : state(std::make_shared<State>()) {
  if (!weights.empty())
    state->take(weights);
}

CompiledFunction Model::build(const BuildRequest &request, const Control &control) const {
  const ApiCall call(control);
  if (hasRecipe(request.source))
    throw InputError("a model takes lowtune's own schedules; `emit` builds a recipe's library");
  const Machine machine = chooseMachine(request.machine, Need::Code);
  Builders builders(compileJobs(request.jobs));
  Frontend frontend;
  Source source = request.source;
  SharedLayouts layouts;
  {
    const std::lock_guard held(state->lock);
    source.weights = state->weights.path;
    frontend.useWeights(source.weights, state->weights.file);
    layouts = state->layouts;
  }
  // The function's constants then lie in a copy, which no later export overwrites.
  frontend.contentsOf(source);
  const Program program =
      applyPartition(frontend, frontend.loadComplete(source, request.precision), request, machine);
  Tryouts tryouts(machine, frontend, builders);
  std::vector<Choice> choices =
      chooseVariants(request.variants, request.db, program, machine, Need::Code, tryouts);
  FunctionImage image{.layouts = layouts.conform(program, machine.target, choices, tryouts)};
  image.tasks = taskConfigs(program, choices);
  image.program = {buildProgram(builders, program, machine.target, choices), program.signature};
  return CompiledFunction({state, &state->add(std::move(image))});
}

std::optional<CompiledFunction> Model::restore(std::string_view saved) const {
  std::optional<FunctionImage> image = readSavedFunction(saved);
  if (!image)
    return std::nullopt;
  if (const Target &target = image->program.artifact.target;
      !target.isCuda() && lowtuneMissingFeature(requiredFeatures(target.cpu).c_str()))
    return std::nullopt;
  return CompiledFunction({state, &state->add(std::move(*image))});
}

void Model::loadWeights(const std::string &weights) const {
  const std::lock_guard held(state->lock);
  if (!state->weights.tensors)
    throw InputError("the model was made without a file of weights, so it has none to replace");
  state->take(weights);
}

} // namespace lowtune
