// What variants are checked against: plain loops, with no schedule.
#include "core/Error.h"
#include "core/analysis/Dependence.h"
#include "core/import/Context.h"
#include "core/lower/Pipeline.h"
#include "core/recipe/RecipeTask.h"
#include "core/reference/AsWritten.h"
#include "core/reference/Plain.h"
#include "core/reference/Wide.h"
#include "core/source/TaskSource.h"

namespace lowtune {

using namespace ir;

/// Plain loops get through about this many operations in a second.
constexpr double affordable = 1e9;

/// The body at `count` points of the nest: its corners, the points just inside them, where tails
/// lie, and a fixed scattering of others. The mark keeps an in-place body from running twice.
static Block atSamples(const Nest &nest, int64_t count, Symbols &symbols) {
  // Two primes step through the points and through each loop without repeating soon.
  constexpr int64_t pointStep = 2654435761, loopStep = 40503;
  const int64_t points = extentOf(nest.loops);
  const ArrayId visited = symbols.addTemporary(Scalar::I64, count, Memory::Private);
  return repeat(symbols, 0, count, [&](const Expr &sample) {
    Substitution point = unflatten(nest.loops, sample * pointStep % points);
    Expr flat = 0, pattern = sample;
    for (const Expr &var : nest.loops) {
      // The digits of the sample's number pick, for each loop, its start, its end or anywhere.
      Expr &value = point[var->id()];
      const Expr digit = pattern % 4,
                 near = sample * loopStep / 7 % std::min<int64_t>(extentOf(var), 8);
      const Expr edge = cond(less(digit, 1), fromIndex(near), fromIndex(extentOf(var) - 1 - near));
      value = maximum(
          minimum(toIndex(cond(less(digit, 2), edge, fromIndex(value))), extentOf(var) - 1), 0);
      flat = flat * extentOf(var) + value;
      pattern = pattern / 4;
    }
    const ArrayId fresh = symbols.addTemporary(Scalar::I1, 1, Memory::Private);
    Block block{Store{visited, sample, fromIndex(flat)}, Store{fresh, 0, boolean(true)}};
    append(block, repeat(symbols, 0, sample, [&](const Expr &earlier) {
             const Expr differs = apply(Opcode::CmpI, {Scalar::I1},
                                        {symbols.load(visited, earlier), fromIndex(flat)},
                                        static_cast<int64_t>(IntPredicate::Ne));
             return Block{Store{fresh, 0, both(symbols.load(fresh), differs)}};
           }));
    append(block, when(symbols.load(fresh), substitute(nest.body, point)));
    return block;
  });
}

/// With each counter at the value that it has when a variant is timed.
static Function oneLaunchOf(mlir::MLIRContext &context, const Task &task) {
  Function function = readTask(context, task);
  Substitution counters;
  for (const Counter &counter : std::exchange(function.counters, {}))
    counters[counter.var->id()] = counter.typical;
  Nest &nest = *only<Nest>(function.body);
  nest.body = substitute(std::move(nest.body), counters);
  return function;
}

static Signature signatureOf(const Task &task) {
  Signature signature{.name = taskFunctionName};
  for (const Buffer &buffer : task.buffers)
    signature.arguments.push_back(
        {.element = buffer.element, .shape = {buffer.size}, .strides = {1}});
  return signature;
}

static Reference compileLoops(const Task &task, Rounding rounding) {
  const std::unique_ptr<mlir::MLIRContext> context = makeContext();
  Function function = oneLaunchOf(*context, task);
  Nest &nest = *only<Nest>(function.body);
  constexpr int64_t fewest = 64, most = 8192;
  const int64_t points = extentOf(nest.loops);
  const auto samples = std::clamp(
      static_cast<int64_t>(affordable / 4 / task.operations * static_cast<double>(points)), fewest,
      most);
  const bool sampled = task.operations > affordable && hasLoops(nest.body) && samples < points;
  if (sampled)
    nest = {.body = atSamples(nest, samples, function.symbols)};
  return {compilePlain(sourceOf(function), signatureOf(task), rounding), sampled};
}

Artifact readingOnly(std::span<const Buffer> buffers, Artifact plain) {
  for (auto [own, known] : llvm::zip(plain.plan.buffers, buffers))
    own.read = known.read;
  return plain;
}

Artifact compileAsWritten(const Task &task, const Target &target) {
  if (task.recipe)
    return readingOnly(task.buffers, compileAsWritten(task.recipe->original, task.recipe->signature,
                                                      target, task.precision));
  const std::unique_ptr<mlir::MLIRContext> context = makeContext();
  return readingOnly(task.buffers, compileAsWritten(sourceOf(oneLaunchOf(*context, task)),
                                                    signatureOf(task), target, task.precision));
}

static Artifact compileOriginal(const std::string &original, const Signature &signature,
                                Rounding rounding) {
  if (original.empty())
    throw VariantFailure(FailureKind::CompileError, "the program has no plain loops");
  return compilePlain(original, signature, rounding);
}

Reference compileReference(const Task &task) { return compileLoops(task, Rounding::AsWritten); }

Artifact compileReference(const Task &task, Rounding rounding) {
  return task.recipe ? compileOriginal(task.recipe->original, task.recipe->signature, rounding)
                     : compileLoops(task, rounding).artifact;
}

Artifact compileReference(const Program &program) {
  return compileReference(program, Rounding::AsWritten);
}

Artifact compileReference(const Program &program, Rounding rounding) {
  return compileOriginal(program.original, program.signature, rounding);
}

} // namespace lowtune
