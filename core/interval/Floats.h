// Interval arithmetic on floats, over all that the precision lets a variant do.
#pragma once

#include "core/interval/IntervalReference.h"
#include "core/ir/Expr.h"

namespace lowtune::ir {

/// A sum or a product so far, whose operands a variant may take in any order.
struct Chain {
  Opcode op = Opcode::AddF;
  double length = 1;
  FloatRange exact; ///< Of a sum: its value without rounding.
  /// No order of the finite operands gets beyond these: the sums of the negative and of the
  /// positive terms, or the products of the factors below and above 1 in size.
  double least = 0, most = 0;
};

struct FloatValue {
  FloatRange range;
  std::optional<Chain> chain = std::nullopt;
};

FloatRange exactly(double value);
/// The only value of the range, which may be a NaN.
std::optional<double> onlyValue(const FloatRange &range);

/// The result of an op from floats to a float of `type`; nothing where it may be anything. The
/// exponent of math.fpowi is given as a float.
std::optional<FloatValue> applyToFloats(Opcode op, Scalar type, llvm::ArrayRef<FloatValue> args,
                                        Precision precision);
/// The result of arith.cmpf, or of a test such as math.isnan; nothing where it may be either.
std::optional<bool> testFloats(const Op &op, llvm::ArrayRef<FloatValue> args);

/// All that may have been rounded to one of these values of `type`, or be rounded in their place.
FloatRange roundedElsewhere(const FloatRange &range, Scalar type);

/// An integer as a float of `type`.
FloatRange convertInteger(long double value, Scalar type);

} // namespace lowtune::ir
