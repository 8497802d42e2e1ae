#include "core/interval/IntervalReference.h"

#include "core/Error.h"
#include "core/import/Context.h"
#include "core/import/ModuleText.h"
#include "core/interval/Hazards.h"
#include "core/interval/Interpreter.h"
#include "core/lift/Lift.h"
#include "core/lower/Pipeline.h"
#include "core/partition/Passes.h"
#include "core/recipe/RecipeTask.h"

namespace lowtune {

static ir::Function liftOriginal(const std::string &original, const Signature &signature) {
  const std::unique_ptr<mlir::MLIRContext> context = makeContext();
  auto module = parseModule(*context, original);
  if (!module)
    throw InternalError("the imported program does not parse");
  const auto names =
      llvm::map_to_vector(signature.arguments, [](const Parameter &p) { return p.name; });
  return liftProgram(module->lookupSymbol(signature.name), names);
}

/// Test data keeps to these ranges.
static std::shared_ptr<const ir::Function> withRanges(ir::Function function,
                                                      std::span<const Buffer> buffers) {
  for (int b = 0; b < std::ssize(buffers) && buffers[b].isExternal(); ++b)
    function.symbols[b].range = buffers[b].range;
  return std::make_shared<const ir::Function>(std::move(function));
}

/// A recipe's program is partitioned, since only of a single nest can a few points be run. Null
/// where it does not lift.
static std::shared_ptr<const ir::Function> functionOf(const Task &task) {
  if (!task.recipe)
    return withRanges(readTask(*makeContext(), task), task.buffers);
  if (task.recipe->original.empty())
    return nullptr;
  try {
    ir::Function function = liftOriginal(task.recipe->original, task.recipe->signature);
    IrDumper none;
    ir::partition(function, task.precision, none);
    return withRanges(std::move(function), task.buffers);
  } catch (const InputError &) {
    return nullptr;
  }
}

IntervalReference::IntervalReference(const Task &task)
    : function(functionOf(task)), precision(task.precision), mostSteps(1'000'000) {}

IntervalReference::IntervalReference(const Program &program)
    : function(withRanges(liftOriginal(program.original, program.signature), program.plan.buffers)),
      precision(program.tasks.empty() ? Precision::Strict : program.tasks.front().precision),
      mostSteps(100'000'000) {}

bool IntervalReference::needsMildData(int buffer) const {
  return !function || function->symbols[buffer].range ||
         ir::hazardousArrays(*function).contains(buffer);
}

std::vector<AllowedResult> IntervalReference::run(std::span<const Bytes> inputs) const {
  return ir::interpret(*function, precision, inputs, mostSteps);
}

} // namespace lowtune
