// What may be done to the order of iterations: tiling, permuting, jamming, and mapping to a GPU.
#include "core/import/Report.h"
#include "core/recipe/legality/Dependences.h"
#include "core/recipe/legality/Findings.h"

#include "mlir/Dialect/Affine/Analysis/LoopAnalysis.h"
#include "mlir/Dialect/Affine/LoopUtils.h"

namespace lowtune::legality {
namespace {

using namespace mlir;
using affine::AffineForOp;
using Band = ArrayRef<AffineForOp>;

constexpr int64_t namedLoops = Findings::namedLoops;
/// Stands for a trip count that is not constant. It still fits a tile size.
constexpr int64_t unknownTrips = std::numeric_limits<int32_t>::max();

SmallVector<AffineForOp> bandFrom(AffineForOp root) {
  SmallVector<AffineForOp> band;
  affine::getPerfectlyNestedLoops(band, root);
  return band;
}

/// Where both bounds are constant and it is at least 1.
std::optional<int64_t> tripsOf(AffineForOp loop) {
  if (!loop.hasConstantBounds() || mayBeShorterThan(loop, 1))
    return std::nullopt;
  return affine::getConstantTripCount(loop);
}

std::string aLoopOf(int64_t trips) { return concat("has a loop of ", trips, " iterations"); }

/// Why `inner` cannot be moved outside `outer`.
std::optional<std::string> whyInside(AffineForOp outer, AffineForOp inner,
                                     Dependences &dependences) {
  if (boundsDependOn(inner, outer))
    return "has a loop that sets the bounds of another";
  if (outer.getNumResults() > 0 || inner.getNumResults() > 0)
    return "has a loop with iter_args";
  if (const auto why = dependences.carriedBy(outer, inner))
    return concat("has a loop that ", *why, ", and an inner loop runs against it");
  return std::nullopt;
}

/// affine-loop-tile leaves such a band as it is.
bool isSkippedByTiling(Band band) {
  auto isLinear = [](AffineMap map) {
    return llvm::all_of(map.getResults(), [](AffineExpr bound) {
      return bound.isPureAffine() && !bound
                                          .walk([](AffineExpr part) {
                                            const AffineExprKind kind = part.getKind();
                                            return kind > AffineExprKind::Mul &&
                                                           kind <= AffineExprKind::CeilDiv
                                                       ? WalkResult::interrupt()
                                                       : WalkResult::advance();
                                          })
                                          .wasInterrupted();
    });
  };
  return llvm::any_of(band, [&](AffineForOp loop) {
    return loop.getNumResults() > 0 ||
           (isLinear(loop.getLowerBoundMap()) && isLinear(loop.getUpperBoundMap()) &&
            llvm::any_of(band, [&](AffineForOp outer) {
              return llvm::is_contained(loop.getControlOperands(), outer.getInductionVar());
            }));
  });
}

void examineTiling(Band band, Dependences &dependences, Findings &found) {
  const auto depth = static_cast<int64_t>(band.size());
  raiseTo(found.depth, depth, band.front(), concat("is a nest of ", depth, " loops"));
  if (isSkippedByTiling(band))
    return;
  for (AffineForOp loop : band) {
    const std::optional<int64_t> trips = tripsOf(loop);
    raiseTo(found.longest, trips.value_or(unknownTrips), loop,
            trips ? aLoopOf(*trips) : "has a loop whose length is not constant");
    // The tiles of such a loop start at each of its lower bounds.
    if (loop.getLowerBoundMap().getNumResults() > 1)
      lowerTo(found.tileable, 0, loop, "has a loop with several lower bounds");
  }
  for (int64_t inner = 1; inner < depth; ++inner)
    for (int64_t outer = 0; outer < inner; ++outer) {
      if (boundsDependOn(band[inner], band[outer]))
        lowerTo(found.tileable, 0, band[outer], "has a loop that sets the bounds of another");
      if (outer >= namedLoops)
        continue;
      if (const auto why = whyInside(band[outer], band[inner], dependences)) {
        lowerTo(found.tileable, inner, band[outer], *why);
        lowerTo(found.sinkable, 0, band[outer], *why);
      }
    }
}

/// test-loop-permutation takes the innermost loops of every band, wherever it lies.
void examinePermutation(Band band, Dependences &dependences, Findings &found) {
  const auto depth = static_cast<int64_t>(band.size());
  raiseTo(found.innerDepth, depth, band.front(), concat("is a nest of ", depth, " loops"));
  if (depth > namedLoops)
    return;
  for (AffineForOp inner : band.drop_front())
    if (const auto why = whyInside(band.front(), inner, dependences))
      lowerTo(found.permutable, depth - 1, band.front(), *why);
}

/// affine-loop-unroll-jam takes the first op of a function, if that is a loop.
void examineJam(AffineForOp loop, Dependences &dependences, Findings &found) {
  auto refuse = [&](const std::string &why) { divideInto(found.jamTrips, 1, loop, why); };
  const std::optional<int64_t> trips = tripsOf(loop);
  if (!trips)
    return refuse("has a loop whose length is not a positive constant");
  if (const auto why = dependences.carriedBy(loop))
    return refuse("has a loop that " + *why);
  loop.getBody()->walk([&](AffineForOp inner) {
    if (boundsDependOn(inner, loop))
      refuse("has a loop that sets the bounds of another");
  });
  // Once jammed it would be strided, which the vectoriser does not notice.
  if (llvm::none_of(accessesIn(loop),
                    [&](const Access &access) { return motionOf(access, loop) == Motion::Across; }))
    return refuse("has an outer loop that runs along rows, and is left to the vectoriser");
  divideInto(found.jamTrips, *trips, loop, aLoopOf(*trips));
}

std::optional<std::string> whyNotMapped(AffineForOp loop, Dependences &dependences) {
  if (!tripsOf(loop))
    return "has a loop whose length is not a positive constant";
  if (const auto why = dependences.carriedBy(loop))
    return "has a loop that " + *why;
  if (loop.walk([](memref::AllocOp) { return WalkResult::interrupt(); }).wasInterrupted())
    return "has a loop that allocates on the heap";
  return std::nullopt;
}

/// convert-affine-for-to-gpu takes the outer loops of every nest.
void examineMapping(Band band, Dependences &dependences, Findings &found) {
  const auto depth = static_cast<int64_t>(band.size());
  lowerTo(found.parallelDepth, depth, band.front(),
          depth == 1 ? "has no loop perfectly nested in its first"
                     : concat("is a nest of ", depth, " loops"));
  for (int64_t position = 0; position < std::min(depth, namedLoops); ++position) {
    AffineForOp loop = band[position];
    if (const auto why = whyNotMapped(loop, dependences)) {
      lowerTo(found.parallelDepth, position, loop, *why);
      break;
    }
    const int64_t trips = *tripsOf(loop);
    raiseTo(found.trips[position].longest, trips, loop, aLoopOf(trips));
    lowerTo(found.trips[position].shortest, trips, loop, aLoopOf(trips));
    divideInto(found.trips[position].divisor, trips, loop, aLoopOf(trips));
    for (Operation *user : loop.getInductionVar().getUsers())
      if (!isa<affine::AffineLoadOp, affine::AffineStoreOp, affine::AffineApplyOp,
               affine::AffineIfOp, AffineForOp>(user))
        lowerTo(found.affineUses, 0, user,
                concat("passes a loop's variable to ", spell(user->getName())));
  }
  for (AffineForOp loop : band)
    if (!tripsOf(loop) || loop.getNumResults() > 0)
      lowerTo(found.boxes, 0, loop, "has a loop with iter_args, or whose length is not constant");
  constexpr int64_t mostLoops = 8, mostTrips = 65536; // What the tile sizes of stock.toml cover.
  for (AffineForOp loop : band.drop_front(std::min(depth, namedLoops)))
    if (depth > mostLoops || tripsOf(loop) > mostTrips)
      lowerTo(found.boxes, 0, loop, "is a nest too deep or too long for the list of tile sizes");
  if (found.boxes.value != 0 && found.parallelDepth.value > 0 && !affine::isTilingValid(band))
    lowerTo(found.boxes, 0, band.front(), "is a nest that affine-loop-tile skips");
}

void assumeNoLimit(Findings::Trips &trips) {
  assume(trips.longest, 0);
  assume(trips.shortest, std::numeric_limits<int64_t>::max());
  assume(trips.divisor, 0);
}

} // namespace

void findBandFacts(ModuleOp loops, Dependences &dependences, Findings &found) {
  for (Fact *fact : {&found.tileable, &found.permutable, &found.parallelDepth})
    assume(*fact, namedLoops);
  for (Fact *fact : {&found.sinkable, &found.boxes, &found.affineUses, &found.longest})
    assume(*fact, 1);
  llvm::for_each(found.trips, assumeNoLimit);
  assume(found.jamTrips, 0, "no function starts with a loop");

  for (auto function : loops.getOps<func::FuncOp>())
    for (AffineForOp root : function.getOps<AffineForOp>()) {
      const SmallVector<AffineForOp> band = bandFrom(root);
      examineTiling(band, dependences, found);
      examineMapping(band, dependences, found);
      if (root == &function.front().front())
        examineJam(root, dependences, found);
    }
  loops.walk([&](AffineForOp loop) { examinePermutation(bandFrom(loop), dependences, found); });

  if (found.depth.value == 0)
    assume(found.parallelDepth, 0, "no affine.for lies at the top of a function");
  // A loop that cannot be mapped sets no further limit.
  for (Findings::Trips &trips : llvm::drop_begin(found.trips, found.parallelDepth.value))
    assumeNoLimit(trips);
}

} // namespace lowtune::legality
