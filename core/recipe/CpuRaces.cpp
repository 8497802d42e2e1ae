#include "core/recipe/CpuRaces.h"

#include "core/Error.h"
#include "core/import/Report.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Interfaces/FunctionInterfaces.h"

namespace lowtune {
namespace {

using namespace mlir;

bool isOneOf(Operation *op, std::initializer_list<StringRef> names) {
  return llvm::is_contained(names, op->getName().getStringRef());
}

/// These values, and all that are computed from them.
SetVector<Value> dependents(ArrayRef<Value> seeds) {
  SetVector<Value> found(seeds.begin(), seeds.end());
  for (std::size_t i = 0; i < found.size(); ++i)
    for (Operation *user : found[i].getUsers()) {
      Operation *op = user->hasTrait<OpTrait::IsTerminator>() ? user->getParentOp() : user;
      found.insert_range(op->getResults());
      for (Region &region : op->getRegions())
        for (Block &block : region)
          found.insert_range(block.getArguments());
    }
  return found;
}

/// What each thread may have for itself: the results of allocations, atomic ops and calls, and
/// OpenMP's private variables.
SmallVector<Value> privateValues(Operation *loop) {
  Operation *scope = loop;
  while (!isOneOf(scope, {"scf.parallel", "omp.parallel"}) && scope->getParentOp())
    scope = scope->getParentOp();
  SmallVector<Value> values;
  scope->walk([&](Operation *op) {
    if (isOneOf(op, {"omp.parallel", "omp.wsloop"}))
      llvm::append_range(values, op->getRegion(0).getArguments());
    else if (!isMemoryEffectFree(op) && !hasSingleEffect<MemoryEffects::Read>(op))
      llvm::append_range(values, op->getResults());
  });
  return values;
}

/// The operands of scf.parallel and omp.loop_nest start with all begins, all ends and all steps.
std::optional<int64_t> tripsOf(Operation *loop, unsigned dimension, unsigned rank) {
  const auto begin = getConstantIntValue(loop->getOperand(dimension)),
             end = getConstantIntValue(loop->getOperand(rank + dimension)),
             step = getConstantIntValue(loop->getOperand(2 * rank + dimension));
  if (!begin || !end || !step || *step <= 0)
    return std::nullopt;
  return llvm::divideCeilSigned(*end - *begin, *step);
}

bool isParallelLoop(Operation *op) { return isOneOf(op, {"scf.parallel", "omp.loop_nest"}); }

bool runsItsBody(Operation *op) {
  if (auto loop = dyn_cast<scf::ForOp>(op)) {
    // A minimum is the size of a tile, which is not empty.
    const bool isTile =
        isZeroInteger(loop.getLowerBound()) && loop.getUpperBound().getDefiningOp<arith::MinSIOp>();
    return isTile || tripsOf(op, 0, 1) > 0;
  }
  if (!isParallelLoop(op))
    return isOneOf(op, {"memref.alloca_scope", "omp.parallel", "omp.wsloop"});
  const unsigned rank = op->getRegion(0).getNumArguments();
  return llvm::all_of(llvm::seq(rank), [&](unsigned d) { return tripsOf(op, d, rank) > 0; });
}

bool isSureToRun(Operation *op) {
  Operation *parent = op->getParentOp();
  return op->getBlock()->isEntryBlock() &&
         (isa<FunctionOpInterface>(parent) || (runsItsBody(parent) && isSureToRun(parent)));
}

void check(Operation *loop, Value counter) {
  SmallVector<Value> seeds = privateValues(loop);
  seeds.push_back(counter);
  const SetVector<Value> varies = dependents(counter), mayVary = dependents(seeds);
  loop->walk([&](Operation *store) {
    if (!isOneOf(store, {"memref.store", "vector.store", "vector.transfer_write"}) ||
        !varies.contains(store->getOperand(0)) ||
        llvm::any_of(store->getOperands().drop_front(),
                     [&](Value part) { return mayVary.contains(part); }) ||
        !isSureToRun(store))
      return;
    const std::string place = describe(store->getLoc());
    throw VariantFailure(FailureKind::WrongResult,
                         concat(place, place.empty() ? "" : ": ",
                                "race: the iterations of a parallel loop store values of their "
                                "own to one address"));
  });
}

} // namespace

void refuseSureRaces(ModuleOp module, int threads) {
  for (Operation *loop : opsIn(module)) {
    if (!isParallelLoop(loop) || (threads == 1 && isa<scf::ParallelOp>(loop)))
      continue;
    const auto counters = loop->getRegion(0).getArguments();
    for (const BlockArgument counter : counters)
      if (tripsOf(loop, counter.getArgNumber(), counters.size()) > 1)
        check(loop, counter);
  }
}

} // namespace lowtune
