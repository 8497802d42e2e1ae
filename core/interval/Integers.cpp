#include "core/interval/Integers.h"

#include "core/Error.h"

#include <array>

namespace lowtune::ir {

using llvm::APInt;
namespace ops = llvm::APIntOps;

static bool isSignedDivision(Opcode op) {
  return llvm::is_contained({Opcode::DivSI, Opcode::RemSI, Opcode::FloorDivSI, Opcode::CeilDivSI},
                            op);
}

static bool isUndefined(Opcode op, const APInt &a, const APInt &b) {
  if (isIntegerDivision(op))
    return b.isZero() || (isSignedDivision(op) && a.isMinSignedValue() && b.isAllOnes());
  if (op == Opcode::ShLI || op == Opcode::ShRSI || op == Opcode::ShRUI)
    return b.uge(a.getBitWidth());
  return op == Opcode::IPowI && a.isZero() && b.isNegative();
}

static APInt power(const APInt &base, const APInt &exponent) {
  if (exponent.isNegative() && !base.abs().isOne())
    return APInt::getZero(base.getBitWidth());
  APInt result(base.getBitWidth(), 1);
  for (unsigned bit = exponent.getActiveBits(); bit-- > 0;)
    result = exponent[bit] ? result * result * base : result * result;
  return result;
}

std::optional<APInt> applyToIntegers(const Op &op, Scalar type, llvm::ArrayRef<APInt> args) {
  const APInt &a = args.front(), &b = args.back();
  const unsigned width = bitWidth(type);
  if (isUndefined(op.opcode, a, b))
    return std::nullopt;
  switch (op.opcode) {
  case Opcode::AddI:
    return a + b;
  case Opcode::SubI:
    return a - b;
  case Opcode::MulI:
    return a * b;
  case Opcode::DivSI:
    return a.sdiv(b);
  case Opcode::DivUI:
    return a.udiv(b);
  case Opcode::RemSI:
    return a.srem(b);
  case Opcode::RemUI:
    return a.urem(b);
  case Opcode::FloorDivSI:
    return ops::RoundingSDiv(a, b, APInt::Rounding::DOWN);
  case Opcode::CeilDivSI:
    return ops::RoundingSDiv(a, b, APInt::Rounding::UP);
  case Opcode::CeilDivUI:
    return ops::RoundingUDiv(a, b, APInt::Rounding::UP);
  case Opcode::AndI:
    return a & b;
  case Opcode::OrI:
    return a | b;
  case Opcode::XOrI:
    return a ^ b;
  case Opcode::ShLI:
    return a.shl(b);
  case Opcode::ShRSI:
    return a.ashr(b);
  case Opcode::ShRUI:
    return a.lshr(b);
  case Opcode::MaxSI:
    return ops::smax(a, b);
  case Opcode::MinSI:
    return ops::smin(a, b);
  case Opcode::MaxUI:
    return ops::umax(a, b);
  case Opcode::MinUI:
    return ops::umin(a, b);
  case Opcode::CmpI: {
    const std::array byPredicate{a == b,   a != b,   a.slt(b), a.sle(b), a.sgt(b),
                                 a.sge(b), a.ult(b), a.ule(b), a.ugt(b), a.uge(b)};
    return APInt(1, byPredicate.at(op.predicate));
  }
  case Opcode::ExtSI:
    return a.sext(width);
  case Opcode::ExtUI:
  case Opcode::TruncI:
  case Opcode::Bitcast:
    return a.zextOrTrunc(width);
  case Opcode::AbsI:
    return a.abs();
  case Opcode::Ctlz:
    return APInt(width, a.countl_zero());
  case Opcode::Cttz:
    return APInt(width, a.countr_zero());
  case Opcode::CtPop:
    return APInt(width, a.popcount());
  case Opcode::IPowI:
    return power(a, b);
  default:
    throw InternalError(concat("interval arithmetic lacks ", nameOf(op.opcode)));
  }
}

} // namespace lowtune::ir
