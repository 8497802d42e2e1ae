// exp and erf of an f32, on whole vectors. exp takes out the nearest power of two, and has a
// polynomial for the rest, r, which lies within ln(2) / 2 of 0:
//
//   exp(-100)  =  exp(r) * 2^-144                 r = -100 + 144 ln(2) = -0.187
//              =  exp(r) * 2^-72 * 2^-72
//
// 2^-144 is no normal f32, but its two halves are. The first product is exact, and the second
// rounds once, to a subnormal number or to infinity where that is the result.
#include "core/import/Report.h"
#include "core/math/Formula.h"
#include "core/math/Math.h"

#include "mlir/Dialect/Math/IR/Math.h"
#include "mlir/Dialect/Math/Transforms/Passes.h"
#include "mlir/IR/TypeUtilities.h"
#include "mlir/Transforms/GreedyPatternRewriteDriver.h"

#include <numbers>

namespace lowtune {
namespace {

using namespace mlir;
using enum arith::CmpFPredicate;

class Approximation : public Formula {
public:
  using Formula::Formula;

  Value exp(Value x);
  Value erf(Value x);

private:
  Value number(double value) { return real(builder.getF32Type(), value); }
  /// Fused where the processor can. math.fma would be a call of libm where it cannot.
  Value multiplyAdd(Value a, Value b, Value c) {
    constexpr auto mayFuse = arith::FastMathFlags::contract;
    return make<arith::AddFOp>(make<arith::MulFOp>(a, b, mayFuse), c, mayFuse);
  }
  /// The coefficients start at the highest power.
  Value polynomial(Value x, ArrayRef<double> coefficients);
  /// A NaN passes.
  Value clamp(Value x, double least, double most);
};

Value Approximation::polynomial(Value x, ArrayRef<double> coefficients) {
  Value sum = number(coefficients.front());
  for (const double coefficient : coefficients.drop_front())
    sum = multiplyAdd(sum, x, number(coefficient));
  return sum;
}

Value Approximation::clamp(Value x, double least, double most) {
  const Value low = number(least), high = number(most), raised = choose(OLT, x, low, low, x);
  return choose(OGT, raised, high, high, raised);
}

Value Approximation::exp(Value x) {
  // From -104 down the result is 0. At -176 both halves of the power are 0 too, so the -inf of an
  // attention mask causes no underflow, which is slow on Intel's processors.
  x = clamp(x, -176, 89);
  // The last place of this sum is worth 1, so its low bits are n, with the bias of two exponents.
  const Value offset = number(0x1.8p23 + 2 * 127);
  const Value sum = multiplyAdd(x, number(std::numbers::log2e), offset);
  const Value n = make<arith::SubFOp>(sum, offset);
  // These nine bits of ln(2) give an exact product with n.
  constexpr double head = 355.0 / 512;
  const Value rough = multiplyAdd(n, number(-head), x);
  const Value r = multiplyAdd(n, number(head - std::numbers::ln2), rough);
  // A minimax fit, with a relative error of 3.1e-9.
  const Value rest =
      polynomial(r, {0.001381456, 0.008368736, 0.04166839, 0.16666521, 0.49999994, 1, 1});

  const Type i32 = builder.getI32Type(), f32 = builder.getF32Type();
  const Value both = bitcast(i32, sum), toExponent = integer(i32, 23);
  const Value first = make<arith::ShLIOp>(make<arith::ShRUIOp>(both, integer(i32, 1)), toExponent);
  const Value second = make<arith::SubIOp>(make<arith::ShLIOp>(both, toExponent), first);
  const Value halfway = make<arith::MulFOp>(rest, bitcast(f32, first));
  return make<arith::MulFOp>(halfway, bitcast(f32, second));
}

/// erf(a) is n / (n + 1), where n + 1 = 1 / erfc(a) = (1 + v / 8)^8 and v is a polynomial. That
/// keeps small results accurate, and damps the errors of large ones.
Value Approximation::erf(Value x) {
  // From here on, adding 1 leaves n as it is.
  const Value size = make<math::AbsFOp>(x), most = number(4.1);
  const Value a = choose(OGT, size, most, most, size);
  // A minimax fit, which gives erf a relative error of 7.8e-8.
  const Value rest = polynomial(a, {0.000272482168, -0.00068756222, 0.00359699456, 0.00935564376,
                                    0.0275562983, 0.196219414, 0.716204286, 0.128379077});
  Value n = multiplyAdd(rest, a, a);
  for (const double weight : {1.0 / 16, 1.0 / 8, 1.0 / 4})
    n = multiplyAdd(make<arith::MulFOp>(n, number(weight)), n, n);
  return make<math::CopySignOp>(make<arith::DivFOp>(n, make<arith::AddFOp>(n, number(1))), x);
}

} // namespace

void approximateMath(ModuleOp module) {
  SmallVector<Operation *> others;
  for (Operation *op : opsIn(module)) {
    if (!isa<math::ExpOp, math::TanhOp, math::ErfOp>(op) ||
        !getElementTypeOrSelf(op->getResult(0)).isF32())
      continue;
    Approximation f(op);
    if (isa<math::ExpOp>(op))
      f.finish(f.exp(op->getOperand(0)));
    else if (isa<math::ErfOp>(op))
      f.finish(f.erf(op->getOperand(0)));
    else
      others.push_back(op);
  }
  RewritePatternSet patterns(module.getContext());
  populateMathPolynomialApproximationPatterns(patterns,
                                              [](StringRef name) { return name == "math.tanh"; });
  (void)applyOpPatternsGreedily(
      others, std::move(patterns),
      GreedyRewriteConfig().setStrictness(GreedyRewriteStrictness::ExistingOps));
}

} // namespace lowtune
