// Runs programs on given numbers, for tests that know each right result.
#pragma once

#include "tests/compiler/Harness.h"

#include <limits>

namespace lowtune {

inline constexpr double inf = std::numeric_limits<double>::infinity(),
                        notANumber = std::numeric_limits<double>::quiet_NaN();

struct FloatType {
  Scalar scalar;
  const char *name;
  int digits, leastExponent; ///< 24 and -126 for f32.

  double leastSubnormal() const;
  double largest() const;
  double rounded(double value) const { return floatFromBits(scalar, floatToBits(scalar, value)); }
};
inline constexpr FloatType f16{Scalar::F16, "f16", 11, -14}, bf16{Scalar::BF16, "bf16", 8, -126},
    f32{Scalar::F32, "f32", 24, -126}, f64{Scalar::F64, "f64", 53, -1022};

using Numbers = std::vector<double>;

/// Zeros, subnormal numbers, ones, the largest numbers and infinities of both signs, and a NaN.
Numbers specialNumbers(const FloatType &type);

/// Gives all buffers of the program as they are after a run. `inputs` fill the first buffers, each
/// repeated as often as it takes. The other buffers start as NaNs.
std::vector<Numbers> evaluate(const Program &program, const Artifact &artifact,
                              const std::vector<Numbers> &inputs);

/// Says where two lists first differ; empty where they do not. All NaNs are equal, and zeros of
/// different signs are not.
std::string firstDifference(const Numbers &got, const Numbers &wanted);

/// SSE2 and AVX2 where this processor has them, the processor itself, sm_75 and sm_90.
std::vector<Target> everyTarget();

struct Variant {
  std::string name;
  Artifact artifact;
};
/// The default config, and `samples` random ones of each family.
std::vector<Variant> variantsOf(const Program &program, const Target &target, int samples);

} // namespace lowtune
