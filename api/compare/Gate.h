// --fail-if-slower: decides what is a regression.
#pragma once

#include "api/compare/Pairing.h"

namespace lowtune {

/// `limit` is a fraction. Notes what passes only for want of evidence.
std::vector<Regression> findRegressions(const Sides &sides, const Pairs &pairs,
                                        const CompareResult &result, double limit);

} // namespace lowtune
