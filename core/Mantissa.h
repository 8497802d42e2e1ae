// How precise each float type is.
#pragma once

#include "core/Scalar.h"

namespace lowtune {

constexpr int mantissaBits(Scalar type) {
  if (type == Scalar::F16 || type == Scalar::BF16)
    return type == Scalar::F16 ? 10 : 7;
  return type == Scalar::F32 ? 23 : 52;
}

} // namespace lowtune
