// Whether the scf route ends in right launches. Which loops become one scf.parallel is up to
// several passes, so they are run, and their output is examined.
#include "core/import/Report.h"
#include "core/recipe/legality/Findings.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"

namespace lowtune::legality {
namespace {

using namespace mlir;

/// Whether constants and the counters of loops decide how often the op runs.
bool runsByPlan(Operation *op) {
  llvm::SmallSetVector<Value, 8> deciders;
  for (op = op->getParentOp(); !isa<func::FuncOp>(op); op = op->getParentOp()) {
    if (auto loop = dyn_cast<scf::ForOp>(op))
      deciders.insert_range(loop->getOperands().take_front(loop.getNumControlOperands()));
    else if (auto branch = dyn_cast<scf::IfOp>(op))
      deciders.insert(branch.getCondition());
    else if (!isa<memref::AllocaScopeOp>(op))
      return false;
  }
  for (std::size_t i = 0; i < deciders.size(); ++i) {
    Operation *source = deciders[i].getDefiningOp();
    if (source && isa<arith::ArithDialect>(source->getDialect()))
      deciders.insert_range(source->getOperands());
    else if (source || !scf::getForInductionVarOwner(deciders[i]))
      return false;
  }
  return true;
}

std::optional<std::string> whyNoLaunch(scf::ParallelOp loop) {
  if (loop.getNumResults() > 0)
    return "has a parallel loop with a reduction";
  if (loop->getParentOfType<scf::ParallelOp>())
    return "has a parallel loop that is not perfectly nested in the one around it, or whose "
           "bounds depend on that one";
  if (!runsByPlan(loop))
    return "has a parallel loop in a loop or branch that depends on data";
  if (loop.walk([](memref::AllocOp) { return WalkResult::interrupt(); }).wasInterrupted())
    return "has a parallel loop that allocates on the heap";
  for (const auto [lower, upper, step] :
       llvm::zip_equal(loop.getLowerBound(), loop.getUpperBound(), loop.getStep())) {
    const std::optional<int64_t> first = getConstantIntValue(lower);
    const std::optional<int64_t> end = getConstantIntValue(upper);
    if (!first || !end || *end <= *first)
      return "has a parallel loop whose length is not a positive constant";
    // The guard of a partial tile compares without sign, and multiplies by the step twice.
    if (*first < 0 || getConstantIntValue(step) != 1)
      return "has a parallel loop with a step or a negative start";
  }
  return std::nullopt;
}

/// Lowers `fact` to `value` unless each parallel loop that the passes leave can be a launch.
void examine(ModuleOp program, const std::string &passes, Fact &fact, int64_t value,
             Findings &found) {
  OwningOpRef<ModuleOp> copy(program.clone());
  if (const auto failure = runPipeline(*copy, passes + ",lower-affine,canonicalize"))
    return assume(fact, value, *failure);
  bool hasLoops = false;
  copy->walk([&](scf::ParallelOp loop) {
    hasLoops = true;
    if (const auto why = whyNoLaunch(loop))
      return lowerTo(fact, value, loop, *why);
    if (loop.getNumLoops() > 1)
      for (const Value upper : loop.getUpperBound().take_front(Findings::namedLoops)) {
        const int64_t trips = *getConstantIntValue(upper);
        raiseTo(found.launchTrips, trips, loop, concat("has a loop of ", trips, " iterations"));
      }
  });
  if (hasLoops)
    return;
  // The first nest stands for all.
  assume(fact, value, "the program has no loop");
  copy->walk<WalkOrder::PreOrder>([&](LoopLikeOpInterface loop) {
    fact.reason = concat(describe(loop.getLoc()), " has no loop that the passes find parallel, ",
                         "nor has any other nest");
    return WalkResult::interrupt();
  });
}

} // namespace

void findLaunchFacts(ModuleOp loops, ModuleOp linalg, Findings &found) {
  if (linalg) {
    assume(found.linalgLaunches, 1);
    examine(linalg, "convert-linalg-to-parallel-loops", found.linalgLaunches, 0, found);
  }
  if (found.transparent.value == 0)
    return assume(found.launchDepth, 0, found.transparent.reason);
  assume(found.launchDepth, Findings::namedLoops);
  for (int64_t nested = 1; nested <= found.launchDepth.value; ++nested)
    examine(loops, concat("func.func(affine-parallelize{max-nested=", nested, "})"),
            found.launchDepth, nested - 1, found);
}

} // namespace lowtune::legality
