// What the passes that read affine accesses get right: parallelisation, scalar replacement,
// invariant code motion, unrolling and vectorisation.
#include "core/import/Report.h"
#include "core/recipe/legality/Dependences.h"
#include "core/recipe/legality/Findings.h"

#include "mlir/Dialect/Affine/Analysis/AffineAnalysis.h"
#include "mlir/Dialect/Affine/Analysis/LoopAnalysis.h"
#include "mlir/Dialect/Affine/LoopUtils.h"

namespace lowtune::legality {
namespace {

using namespace mlir;
using affine::AffineForOp;

bool isInElseBranch(Operation *op) {
  for (Region *region = op->getParentRegion(); region; region = region->getParentRegion())
    if (auto branch = dyn_cast<affine::AffineIfOp>(region->getParentOp());
        branch && region == &branch.getElseRegion())
      return true;
  return false;
}

/// MLIR's dependence test compares the subscripts of accesses to one SSA value, and takes each
/// condition around an access to hold.
void examineNest(AffineForOp nest, Dependences &dependences, Findings &found) {
  auto refuse = [&](Operation *op, const std::string &why) {
    lowerTo(found.transparent, 0, op, why);
  };
  const std::vector<Access> accesses = accessesIn(nest);
  if (accesses.size() > Dependences::mostAccesses)
    return refuse(nest, *dependences.carriedBy(nest));
  for (const Access &write : accesses) {
    if (!write.isWrite)
      continue;
    if (!write.memref) {
      lowerTo(found.hoistable, 0, write.op,
              concat("has ", spell(write.op->getName()), ", which may touch any memory"));
      continue;
    }
    if (write.isAffine() && !Dependences::hasFixedElements(write.memref, nest))
      refuse(write.op, "writes to a view that moves, or that overlaps itself");
    for (const Access &other : accesses) {
      if (!other.memref || !dependences.mayOverlap(write.memref, other.memref))
        continue;
      if (other.memref != write.memref && (write.isAffine() || other.isAffine()))
        refuse(write.op, "writes to a buffer that its nest also uses under another name");
      else if (other.isAffine() && isInElseBranch(other.op))
        refuse(other.op, "is in an else branch, and its nest writes to the buffer");
    }
  }
  if (found.transparent.value != 0)
    nest.walk([&](AffineForOp loop) {
      if (const auto why = dependences.carriedBy(loop); why && affine::isLoopParallel(loop))
        refuse(loop, "has a loop that MLIR takes for parallel, but that " + *why);
    });
}

/// affine-loop-invariant-code-motion moves accesses out of a loop whether or not it runs, and
/// looks into the regions of affine ops alone.
void examineHoisting(AffineForOp loop, Findings &found) {
  loop.getBody()->walk([&](Operation *op) {
    if (op->getNumRegions() > 0 && op->getNumResults() > 0 &&
        !isa<affine::AffineDialect>(op->getDialect()))
      lowerTo(found.hoistable, 0, op,
              concat("has ", spell(op->getName()), ", which may use the values of its loop"));
  });
  if (found.hoistable.value == 0 || !mayBeShorterThan(loop, 1))
    return;
  const std::vector<Access> accesses = accessesIn(loop);
  for (const Access &access : accesses) {
    const bool isPinned = llvm::any_of(accesses, [&](const Access &other) {
      return other.op != access.op && other.memref == access.memref && other.isAffine() &&
             (other.isWrite || access.isWrite);
    });
    if (access.isAffine() && !isPinned &&
        llvm::none_of(access.op->getOperands(), [&](Value used) { return dependsOn(used, loop); }))
      lowerTo(found.hoistable, 0, access.op, "is an invariant access in a loop that may not run");
  }
}

void examineUnrolling(AffineForOp loop, Findings &found) {
  // affine-loop-unroll rounds a length of -1 down to -4, and its cleanup loop runs from there.
  if (!loop.hasConstantBounds() && mayBeShorterThan(loop, 0))
    lowerTo(found.unrollable, 0, loop, "has a loop that may end before its start");
  // Between its copies of the body, it passes on only what the body's ops compute.
  for (const Value yielded : loop.getYieldedValues())
    if (Operation *source = yielded.getDefiningOp(); !source || source->getParentOp() != loop)
      lowerTo(found.unrollable, 0, loop,
              "has a loop that yields a value which it does not compute");
}

/// Whether affine-super-vectorize may take the loop, in some order of the nest. A store that
/// stands still keeps it away, unless the loop may be parallel all the same.
bool attractsVectorizer(AffineForOp loop, const std::vector<Access> &accesses, bool mayBeParallel) {
  const bool hasOtherRegions = loop.walk([](Operation *op) {
                                     return op->getNumRegions() > 0 && !isa<AffineForOp>(op)
                                                ? WalkResult::interrupt()
                                                : WalkResult::advance();
                                   })
                                   .wasInterrupted();
  return loop.getNumResults() == 0 && !hasOtherRegions &&
         llvm::all_of(accesses, [&](const Access &access) {
           if (!access.isAffine())
             return false;
           const Motion motion = motionOf(access, loop);
           return motion != Motion::Across &&
                  (motion != Motion::None || !access.isWrite || mayBeParallel);
         });
}

/// affine-super-vectorize multiplies a loop's step and widens its accesses. It looks at no stride,
/// and masks the last vector by the end of the buffer, not that of the loop.
void examineVectors(AffineForOp loop, Dependences &dependences, Findings &found) {
  const std::vector<Access> accesses = accessesIn(loop);
  bool setsBounds = false, holdsBounds = false, mayTrap = false;
  loop.getBody()->walk([&](Operation *op) {
    auto inner = dyn_cast<AffineForOp>(op);
    if (!inner) {
      mayTrap |= isMemoryEffectFree(op) && !isSpeculatable(op);
      return;
    }
    setsBounds |= boundsDependOn(inner, loop);
    holdsBounds |= llvm::any_of(inner.getControlOperands(),
                                [&](Value bound) { return !loop.isDefinedOutsideOfLoop(bound); });
  });
  if (!attractsVectorizer(loop, accesses, setsBounds || !dependences.carriedBy(loop)))
    return;
  raiseTo(found.hasVectorLoops, 1, loop, "has a loop along rows");

  auto refuse = [&](Operation *op, const std::string &why) {
    divideInto(found.vectorTrips, 1, op, why);
  };
  // The copies of the loops inside it would keep the bounds of the erased originals.
  if (holdsBounds || loop.getStepAsInt() != 1)
    return refuse(loop, "has a loop along rows with a step, or with inner bounds that vary");
  for (Operation *user : loop.getInductionVar().getUsers())
    if (!isa<affine::AffineLoadOp, affine::AffineStoreOp>(user))
      refuse(user, concat("passes the variable of a loop along rows to ", spell(user->getName())));
  bool tailIsMasked = !mayTrap;
  for (const Access &access : accesses) {
    const Motion motion = motionOf(access, loop);
    const Type element = getElementTypeOrSelf(access.memref);
    if (motion == Motion::Strided || (motion == Motion::None && access.isWrite))
      refuse(access.op, "does not take a row's elements one after the other");
    else if (!element.isIntOrFloat() || element.getIntOrFloatBitWidth() % 8 != 0)
      refuse(access.op, concat("has elements of ", spell(element), ", which vectors pack"));
    else if (access.isWrite)
      tailIsMasked &= endsWithBuffer(access, loop);
  }
  if (tailIsMasked)
    return;
  if (const std::optional<uint64_t> trips = affine::getConstantTripCount(loop))
    divideInto(
        found.vectorTrips, static_cast<int64_t>(*trips), loop,
        concat("has a loop of ", *trips, " iterations, which its last vector would overrun"));
  else
    refuse(loop, "has a loop along rows whose length is not constant");
}

void findVectorPosition(AffineForOp nest, Findings &found) {
  SmallVector<AffineForOp> band;
  affine::getPerfectlyNestedLoops(band, nest);
  const std::vector<Access> accesses = accessesIn(nest);
  for (const auto [position, loop] : llvm::enumerate(band))
    if (attractsVectorizer(loop, accesses, false))
      lowerTo(found.vectorPosition, static_cast<int64_t>(position), loop, "has a loop along rows");
}

} // namespace

void findAccessFacts(ModuleOp loops, Dependences &dependences, Findings &found) {
  assume(found.transparent, 1);
  assume(found.hoistable, 1);
  assume(found.unrollable, 1);
  assume(found.hasVectorLoops, 0, "no loop runs along the rows of all its buffers");
  assume(found.vectorPosition, Findings::namedLoops);
  loops.walk([&](AffineForOp loop) {
    if (!loop->getParentOfType<AffineForOp>())
      examineNest(loop, dependences, found);
    if (isa<func::FuncOp>(loop->getParentOp()))
      findVectorPosition(loop, found);
    examineHoisting(loop, found);
    examineUnrolling(loop, found);
    examineVectors(loop, dependences, found);
  });
}

} // namespace lowtune::legality
