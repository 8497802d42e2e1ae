// Shorthands for arithmetic on floats, for code that writes formulas.
#pragma once

#include "core/ir/Expr.h"

namespace lowtune::ir {

/// The predicates of CmpF, numbered as in MLIR. An ordered one fails for a NaN.
enum class FloatPredicate : std::uint8_t {
  Oeq = 1,
  Ogt,
  Oge,
  Olt,
  Ole,
  One,
  Ord,
  Ueq,
  Ugt,
  Uge,
  Ult,
  Ule,
  Une,
  Uno,
};

inline Expr f32(double value, int64_t lanes = 1) {
  return splat(floatConstant(Scalar::F32, value), static_cast<int>(lanes));
}

inline Expr asF32(const Expr &value) {
  const Scalar type = value->type.element;
  if (type == Scalar::F32)
    return value;
  return apply(type == Scalar::F64 ? Opcode::TruncF : Opcode::ExtF,
               {Scalar::F32, value->type.lanes}, {value});
}

inline Expr addF(const Expr &a, const Expr &b) { return binary(Opcode::AddF, a, b); }
inline Expr subF(const Expr &a, const Expr &b) { return binary(Opcode::SubF, a, b); }
inline Expr mulF(const Expr &a, const Expr &b) { return binary(Opcode::MulF, a, b); }

inline Expr compareF(FloatPredicate predicate, const Expr &a, const Expr &b) {
  return apply(Opcode::CmpF, {Scalar::I1, a->type.lanes}, {a, b}, static_cast<int64_t>(predicate));
}

/// x86's maximum, one instruction: `b` where either is a NaN.
inline Expr greaterOf(const Expr &a, const Expr &b) {
  return select(compareF(FloatPredicate::Ogt, a, b), a, b);
}

/// The lanes of a vector combined into a scalar, half with half.
inline Expr acrossLanes(Expr vector, llvm::function_ref<Expr(const Expr &, const Expr &)> combine) {
  for (int half = vector->type.lanes / 2; half > 0; half /= 2)
    vector = combine(slice(vector, 0, half), slice(vector, half, half));
  return vector;
}

} // namespace lowtune::ir
