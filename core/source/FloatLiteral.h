// Float constants as a task's source spells them.
#pragma once

#include "core/Scalar.h"

#include <string>

namespace lowtune::source {

/// The first of these that applies:
///
///   1.000000e-01   six digits, where they read back as the same bits
///   0.333333343    as many digits as the type can need, where that has a decimal point
///   9.99999974E-6  the same, where it would otherwise take more than three zeros
///   0x7F800000     the bits
std::string floatLiteral(Scalar type, std::uint64_t bits);

} // namespace lowtune::source
