#include "core/interval/IntervalReference.h"

#include "core/Error.h"
#include "core/import/Context.h"
#include "core/interval/Hazards.h"
#include "core/interval/Interpreter.h"
#include "core/lower/Pipeline.h"
#include "core/partition/Passes.h"
#include "core/recipe/RecipeTask.h"

namespace lowtune {

/// Test data keeps to the ranges of the buffers, which the function takes over.
static std::vector<bool> findMildBuffers(ir::Function &function, std::span<const Buffer> buffers) {
  std::vector<bool> mild;
  for (int b = 0; b < std::ssize(buffers) && buffers[b].isExternal(); ++b) {
    function.symbols[b].range = buffers[b].range;
    mild.push_back(buffers[b].range.has_value());
  }
  for (const ir::ArrayId array : ir::hazardousArrays(function))
    if (array < std::ssize(mild))
      mild[array] = true;
  return mild;
}

static std::optional<ir::Function> liftIfPossible(const RecipeTask &task) try {
  return task.original.empty() ? std::nullopt
                               : std::optional(liftOriginal(task.original, task.signature));
} catch (const InputError &) {
  return std::nullopt;
}

/// Only of a single nest can a few points be run.
static ir::Function asOneNestIfPossible(const ir::Function &program, Precision precision) try {
  ir::Function partitioned = program;
  IrDumper none;
  ir::partition(partitioned, {precision}, none);
  return ir::only<ir::Nest>(partitioned.body) ? partitioned : program;
} catch (const InputError &) {
  return program;
}

IntervalReference::IntervalReference(const Task &task)
    : precision(task.precision), mostSteps(1'000'000), mild(task.buffers.size(), true) {
  std::optional<ir::Function> loops =
      task.recipe ? liftIfPossible(*task.recipe) : readTask(*makeContext(), task);
  if (!loops)
    return;
  mild = findMildBuffers(*loops, task.buffers);
  function = std::make_shared<const ir::Function>(
      task.recipe ? asOneNestIfPossible(*loops, precision) : std::move(*loops));
}

IntervalReference::IntervalReference(const Program &program)
    : precision(program.tasks.empty() ? Precision::Strict : program.tasks.front().precision),
      mostSteps(100'000'000) {
  ir::Function loops = liftOriginal(program.original, program.signature);
  mild = findMildBuffers(loops, program.plan.buffers);
  function = std::make_shared<const ir::Function>(std::move(loops));
}

std::vector<AllowedResult> IntervalReference::run(std::span<const Bytes> inputs) const {
  return ir::interpret(*function, precision, inputs, mostSteps);
}

} // namespace lowtune
