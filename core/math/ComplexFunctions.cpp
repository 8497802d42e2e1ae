// Functions of z = x + iy, in forms that do not cancel. Upstream takes sinh y as (e^y - e^-y) / 2,
// which is 0 for a small y, and log |z| from a rounded |z|, which is 0 for 1 + 0.0001i in f32.
//
//   sin z   =  sin x cosh y + i cos x sinh y
//   cos z   =  cos x cosh y - i sin x sinh y
//   log |z| =  log1p((x - 1)(x + 1) + y^2) / 2        near the unit circle, with |x| >= |y|
#include "core/import/Report.h"
#include "core/math/Formula.h"
#include "core/math/Math.h"

#include "mlir/Dialect/Complex/IR/Complex.h"
#include "mlir/Dialect/Math/IR/Math.h"

namespace lowtune {

using namespace mlir;
using enum arith::CmpFPredicate;
using Parts = std::pair<Value, Value>;

static Parts sineOrCosine(Formula &f, bool isSine, Value x, Value y) {
  const Value sin = f.make<math::SinOp>(x), cos = f.make<math::CosOp>(x);
  const Value sinh = f.make<math::SinhOp>(y), cosh = f.make<math::CoshOp>(y);
  const Value value = isSine ? sin : cos, slope = isSine ? cos : f.make<arith::NegFOp>(sin);
  // A zero stays one where the hyperbolic factor overflows.
  const Value zero = f.real(x.getType(), 0);
  auto times = [&](Value a, Value b) {
    const Value sign = f.make<math::CopySignOp>(f.real(x.getType(), 1), b);
    return f.make<arith::MulFOp>(a, f.choose(OEQ, a, zero, sign, b));
  };
  return {times(value, cosh), times(slope, sinh)};
}

/// log(1 + ab + c^2) / 2
static Value halfLog1p(Formula &f, Value a, Value b, Value c) {
  const Value first = f.make<arith::MulFOp>(a, b), second = f.make<arith::MulFOp>(c, c);
  const Value whole = f.make<math::Log1pOp>(f.make<arith::AddFOp>(first, second));
  return f.make<arith::MulFOp>(whole, f.real(a.getType(), 0.5));
}

static Parts logarithm(Formula &f, Value x, Value y) {
  const Type type = x.getType();
  const Value zero = f.real(type, 0), half = f.real(type, 0.5), one = f.real(type, 1),
              two = f.real(type, 2);
  const Value first = f.make<math::AbsFOp>(x), second = f.make<math::AbsFOp>(y);
  const Value large = f.make<arith::MaximumFOp>(first, second),
              small = f.make<arith::MinimumFOp>(first, second);
  const Value below = f.make<arith::SubFOp>(large, one), above = f.make<arith::AddFOp>(large, one);
  const Value near = halfLog1p(f, below, above, small);
  // Elsewhere |z| itself may overflow or be subnormal. Two zeros or infinities have the ratio 1.
  const Value ratio = f.choose(OEQ, small, large, one, f.make<arith::DivFOp>(small, large));
  const Value rest = halfLog1p(f, zero, zero, ratio);
  const Value far = f.make<arith::AddFOp>(f.make<math::LogOp>(large), rest);
  const Value real = f.choose(OLT, large, half, far, f.choose(OLT, large, two, near, far));
  return {real, f.make<math::Atan2Op>(y, x)};
}

static Parts logarithmOfOnePlus(Formula &f, Value x, Value y) {
  const Type type = x.getType();
  const auto [far, angle] = logarithm(f, f.make<arith::AddFOp>(x, f.real(type, 1)), y);
  const Value near = halfLog1p(f, x, f.make<arith::AddFOp>(x, f.real(type, 2)), y);
  const Value first = f.make<math::AbsFOp>(x), second = f.make<math::AbsFOp>(y);
  const Value large = f.make<arith::MaximumFOp>(first, second);
  return {f.choose(OLT, large, f.real(type, 0.5), near, far), angle};
}

void expandComplexFunctions(ModuleOp module) {
  module.getContext()->loadDialect<math::MathDialect>();
  for (Operation *op : opsIn(module)) {
    if (!isa<complex::SinOp, complex::CosOp, complex::LogOp, complex::Log1pOp>(op))
      continue;
    Formula f(op);
    const Value z = op->getOperand(0), x = f.make<complex::ReOp>(z), y = f.make<complex::ImOp>(z);
    const auto [real, imaginary] = isa<complex::LogOp>(op) ? logarithm(f, x, y)
                                   : isa<complex::Log1pOp>(op)
                                       ? logarithmOfOnePlus(f, x, y)
                                       : sineOrCosine(f, isa<complex::SinOp>(op), x, y);
    f.finish(f.make<complex::CreateOp>(z.getType(), real, imaginary));
  }
}

} // namespace lowtune
