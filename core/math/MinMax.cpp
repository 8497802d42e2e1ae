// A maximum of floats, in three selects:
//
//   r = b > a ? b : a             one vmaxps, which gives a where they are equal or unordered
//   r = a == b ? a & b : r        equal numbers have equal bits, but +0 & -0 is +0
//   r = isnan(b) ? b : r          maxnumf tests a instead, and so passes over a NaN
//
// A minimum has < and |. LLVM's own intrinsics sort the operands by sign first, which would double
// the latency of each step of a reduction. Against a constant one select is enough: a ReLU is
// `a <= 0 ? 0 : a`.
#include "core/import/Report.h"
#include "core/math/Formula.h"
#include "core/math/Math.h"

#include "mlir/IR/Matchers.h"
#include "mlir/IR/TypeUtilities.h"

namespace lowtune {

using namespace mlir;
using enum arith::CmpFPredicate;

static bool isMaximum(Operation *op) { return isa<arith::MaximumFOp, arith::MaxNumFOp>(op); }
static bool keepsNan(Operation *op) { return isa<arith::MaximumFOp, arith::MinimumFOp>(op); }

/// How the first operand compares with `limit`, the second, where the result is `limit`.
static arith::CmpFPredicate whereLimitWins(Operation *op, const APFloat &limit) {
  const bool winsTies = limit.isZero() && limit.isNegative() != isMaximum(op);
  if (isMaximum(op))
    return keepsNan(op) ? (winsTies ? OLE : OLT) : (winsTies ? ULE : ULT);
  return keepsNan(op) ? (winsTies ? OGE : OGT) : (winsTies ? UGE : UGT);
}

static void expand(Operation *op) {
  Formula f(op);
  const Value a = op->getOperand(0), b = op->getOperand(1);
  // Folding has moved any constant to the right.
  if (APFloat limit(0.0); matchPattern(b, m_ConstantFloat(&limit)) && !limit.isNaN())
    return f.finish(f.choose(whereLimitWins(op, limit), a, b, b, a));
  const Type real = getElementTypeOrSelf(a),
             word = f.builder.getIntegerType(real.getIntOrFloatBitWidth());
  const Value bitsOfA = f.bitcast(word, a), bitsOfB = f.bitcast(word, b);
  const Value ofEqual = f.bitcast(real, isMaximum(op) ? f.make<arith::AndIOp>(bitsOfA, bitsOfB)
                                                      : f.make<arith::OrIOp>(bitsOfA, bitsOfB));
  const Value ofUnequal = f.choose(isMaximum(op) ? OGT : OLT, b, a, b, a);
  const Value tested = keepsNan(op) ? b : a;
  f.finish(f.choose(UNO, tested, tested, b, f.choose(OEQ, a, b, ofEqual, ofUnequal)));
}

void expandMinMax(ModuleOp module) {
  for (Operation *op : opsIn(module))
    if (isa<arith::MaximumFOp, arith::MinimumFOp, arith::MaxNumFOp, arith::MinNumFOp>(op))
      expand(op);
}

} // namespace lowtune
