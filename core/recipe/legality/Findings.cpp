#include "core/recipe/legality/Findings.h"

#include "core/import/Report.h"

#include <numeric>

namespace lowtune::legality {

std::vector<Fact *> Findings::all() {
  std::vector<Fact *> facts{&hasCalls,       &hasTosa,     &hasTensors,       &hasForall,
                            &hasLinalg,      &onlyLinalg,  &hasMemrefIndices, &hasAffineLoops,
                            &depth,          &innerDepth,  &longest,          &tileable,
                            &sinkable,       &permutable,  &jamTrips,         &transparent,
                            &hoistable,      &unrollable,  &hasVectorLoops,   &vectorTrips,
                            &vectorPosition, &boxes,       &parallelDepth,    &affineUses,
                            &linalgLaunches, &launchDepth, &launchTrips};
  for (Trips &loop : trips)
    facts.insert(facts.end(), {&loop.longest, &loop.shortest, &loop.divisor});
  return facts;
}

void assume(Fact &fact, std::int64_t value, const std::string &reason) {
  fact.value = value;
  fact.reason = reason;
}

static void change(Fact &fact, std::int64_t value, mlir::Operation *op, const std::string &why) {
  if (value == fact.value)
    return;
  const std::string place = describe(op->getLoc());
  assume(fact, value, concat(place.empty() ? "the program" : place, ' ', why));
}

void lowerTo(Fact &fact, std::int64_t value, mlir::Operation *op, const std::string &why) {
  change(fact, std::min(fact.value, value), op, why);
}

void raiseTo(Fact &fact, std::int64_t value, mlir::Operation *op, const std::string &why) {
  change(fact, std::max(fact.value, value), op, why);
}

void divideInto(Fact &fact, std::int64_t value, mlir::Operation *op, const std::string &why) {
  change(fact, std::gcd(fact.value, value), op, why);
}

} // namespace lowtune::legality
