#include "core/recipe/Application.h"

#include "core/Error.h"
#include "core/codegen/Toolkit.h"
#include "core/import/ModuleText.h"

namespace lowtune {

Application::Application(const Task &whole, const Target &target, const std::string &config)
    : task(*whole.recipe), isForGpu(target.isCuda()) {
  const std::unique_ptr<Recipe> recipe = parseRecipe(task.recipe);
  const Recipe::Situation situation{target, task.facts};
  const Space space = recipe->space(situation);
  const Config choices = space.parse(config);
  if (const std::optional<std::string> why = space.whyIllegal(choices))
    throw VariantFailure(FailureKind::Illegal, *why);
  selected = {recipe->kind(), recipe->select(situation, choices)};
  opt = optCommand(task.recipe, recipe->tools);
}

mlir::OwningOpRef<mlir::ModuleOp> Application::output(mlir::MLIRContext &context) const {
  // Without a toolkit, gpu-module-to-binary leaves calls of libdevice unresolved, and says nothing.
  if (isForGpu)
    adoptToolkitSearch(toolkitSearch());
  return applyRecipe(context, task.payload, selected, opt, task.compileSeconds);
}

std::string Application::payloadText(mlir::MLIRContext &context) const {
  const mlir::OwningOpRef<mlir::ModuleOp> module = parseModule(context, task.payload);
  return module ? textOf(*module, {}) : task.payload;
}

} // namespace lowtune
