// A second opinion on results that miss the tolerance of the output check. Where a computation is
// ill-conditioned the reference is no nearer to the truth than a right variant, so both are held
// against the same loops in a wider float type.
#pragma once

#include "measure/Check.h"

namespace lowtune {

/// The plain loops that an expectation was made for.
using PlainLoops = std::variant<Task, Program>;

/// Of data with other last bits.
enum class Draws : std::uint8_t { One, All };
/// How many `All` are.
int drawsFor(const PlainLoops &loops);

/// Runs both references on the expectation's data. Where that is cheap it runs them again with the
/// last bits of the inputs changed, since one rounding error can be small by luck.
RoundingErrors measureRounding(const Expectation &expectation, const PlainLoops &loops,
                               Draws draws = Draws::All);

} // namespace lowtune
