// Scalar operations, and affine maps and sets.
#include "core/Error.h"
#include "core/lift/Lifter.h"

#include "mlir/IR/IntegerSet.h"

#include <numeric>

namespace lowtune {

using namespace ir;
namespace arith = mlir::arith;
namespace affine = mlir::affine;

static Expr evaluate(mlir::AffineExpr expr, llvm::ArrayRef<Expr> operands, unsigned dims) {
  if (const auto known = llvm::dyn_cast<mlir::AffineConstantExpr>(expr))
    return known.getValue();
  if (const auto dim = llvm::dyn_cast<mlir::AffineDimExpr>(expr))
    return operands[dim.getPosition()];
  if (const auto symbol = llvm::dyn_cast<mlir::AffineSymbolExpr>(expr))
    return operands[dims + symbol.getPosition()];
  const auto pair = llvm::cast<mlir::AffineBinaryOpExpr>(expr);
  const Expr a = evaluate(pair.getLHS(), operands, dims),
             b = evaluate(pair.getRHS(), operands, dims);
  const int64_t divisor = asConstant(b).value_or(0);
  auto opaque = [&](Opcode op) { return toIndex(binary(op, fromIndex(a), fromIndex(b))); };
  switch (expr.getKind()) {
  case mlir::AffineExprKind::Add:
    return a + b;
  case mlir::AffineExprKind::Mul:
    return product(a, b);
  case mlir::AffineExprKind::FloorDiv:
    return divisor > 0 ? a / divisor : opaque(Opcode::FloorDivSI);
  case mlir::AffineExprKind::CeilDiv:
    return divisor > 0 ? ceilDiv(a, divisor) : opaque(Opcode::CeilDivSI);
  default:
    return divisor > 0 ? a % divisor : a - product(opaque(Opcode::FloorDivSI), b);
  }
}

Lifter::Exprs Lifter::applyMap(mlir::AffineMap map, mlir::ValueRange operands) const {
  const Exprs indices = subscriptsOf(operands);
  return llvm::map_to_vector<4>(map.getResults(), [&](mlir::AffineExpr expr) {
    return evaluate(expr, indices, map.getNumDims());
  });
}

Expr Lifter::conditionOf(mlir::IntegerSet set, mlir::ValueRange operands) const {
  const Exprs indices = subscriptsOf(operands);
  Exprs parts;
  for (auto [expr, isEquality] : llvm::zip_equal(set.getConstraints(), set.getEqFlags())) {
    const Expr index = evaluate(expr, indices, set.getNumDims());
    parts.push_back(isEquality ? equal(index, 0) : nonNegative(index));
  }
  return allOf(parts);
}

Expr Lifter::leastOf(llvm::ArrayRef<Expr> indices) {
  return std::accumulate(indices.begin() + 1, indices.end(), indices[0], minimum);
}

Expr Lifter::greatestOf(llvm::ArrayRef<Expr> indices) {
  return std::accumulate(indices.begin() + 1, indices.end(), indices[0], maximum);
}

Expr Lifter::combine(arith::AtomicRMWKind kind, const Expr &old, const Expr &value) {
  using enum arith::AtomicRMWKind;
  static const std::map<arith::AtomicRMWKind, Opcode> opcodes{
      {addf, Opcode::AddF},       {addi, Opcode::AddI},         {mulf, Opcode::MulF},
      {muli, Opcode::MulI},       {maximumf, Opcode::MaximumF}, {minimumf, Opcode::MinimumF},
      {maxnumf, Opcode::MaxNumF}, {minnumf, Opcode::MinNumF},   {maxs, Opcode::MaxSI},
      {mins, Opcode::MinSI},      {maxu, Opcode::MaxUI},        {minu, Opcode::MinUI},
      {andi, Opcode::AndI},       {ori, Opcode::OrI},           {xori, Opcode::XOrI}};
  return kind == arith::AtomicRMWKind::assign ? value : binary(opcodes.at(kind), old, value);
}

Expr Lifter::constantOf(mlir::Attribute value, mlir::Operation *op) {
  const Scalar type = scalarOf(llvm::cast<mlir::TypedAttr>(value).getType(), op);
  if (const auto real = llvm::dyn_cast<mlir::FloatAttr>(value))
    return constant(type, real.getValue().bitcastToAPInt().getZExtValue());
  return constant(type, llvm::cast<mlir::IntegerAttr>(value).getValue().getZExtValue());
}

static Expr resized(const Expr &value, Scalar type, Opcode widen) {
  const Scalar from = value->type.element;
  return from == type ? value : apply(from < type ? widen : Opcode::TruncI, {type}, {value});
}

/// The high half of an unsigned 64-bit product, from the four products of its 32-bit halves.
static Expr highProduct(const Expr &a, const Expr &b) {
  auto low = [](const Expr &x) {
    return binary(Opcode::AndI, x, constant(Scalar::I64, 0xffffffff));
  };
  auto high = [](const Expr &x) { return binary(Opcode::ShRUI, x, constant(Scalar::I64, 32)); };
  auto timesPlus = [](const Expr &x, const Expr &y, const Expr &z) {
    return binary(Opcode::AddI, binary(Opcode::MulI, x, y), z);
  };
  const Expr first = timesPlus(high(a), low(b), high(binary(Opcode::MulI, low(a), low(b))));
  const Expr second = timesPlus(low(a), high(b), low(first));
  return binary(Opcode::AddI, timesPlus(high(a), high(b), high(first)), high(second));
}

/// Both results of an addition with its carry, or of a multiplication with its high half.
static std::pair<Expr, Expr> extended(mlir::Operation &op, const Expr &a, const Expr &b) {
  if (llvm::isa<arith::AddUIExtendedOp>(op)) {
    const Expr total = binary(Opcode::AddI, a, b);
    return {total,
            apply(Opcode::CmpI, {Scalar::I1}, {total, a}, static_cast<int64_t>(IntPredicate::Ult))};
  }
  const Scalar type = a->type.element;
  const bool isSigned = llvm::isa<arith::MulSIExtendedOp>(op);
  const Opcode widen = isSigned ? Opcode::ExtSI : Opcode::ExtUI;
  const Expr low = binary(Opcode::MulI, a, b);
  if (type != Scalar::I64) {
    const Expr whole =
        binary(Opcode::MulI, resized(a, Scalar::I64, widen), resized(b, Scalar::I64, widen));
    const Expr bits = constant(Scalar::I64, type == Scalar::I1 ? 1 : 8 * byteSize(type));
    return {low, resized(binary(Opcode::ShRUI, whole, bits), type, widen)};
  }
  // Read as unsigned, a negative factor adds the other one to the high half.
  auto excess = [](const Expr &x, const Expr &y) {
    return binary(Opcode::AndI, binary(Opcode::ShRSI, x, constant(Scalar::I64, 63)), y);
  };
  const Expr high = highProduct(a, b);
  return {low, isSigned
                   ? binary(Opcode::SubI, high, binary(Opcode::AddI, excess(a, b), excess(b, a)))
                   : high};
}

bool Lifter::liftArithmetic(mlir::Operation &op) {
  auto give = [&](const Expr &expr) { return define(op.getResult(0), expr), true; };
  if (auto known = llvm::dyn_cast<arith::ConstantOp>(op))
    return give(constantOf(known.getValue(), &op));
  if (auto applied = llvm::dyn_cast<affine::AffineApplyOp>(op))
    return give(fromIndex(applyMap(applied.getAffineMap(), op.getOperands())[0]));
  if (auto least = llvm::dyn_cast<affine::AffineMinOp>(op))
    return give(fromIndex(leastOf(applyMap(least.getAffineMap(), op.getOperands()))));
  if (auto greatest = llvm::dyn_cast<affine::AffineMaxOp>(op))
    return give(fromIndex(greatestOf(applyMap(greatest.getAffineMap(), op.getOperands()))));

  if (llvm::isa<arith::MulSIExtendedOp, arith::MulUIExtendedOp, arith::AddUIExtendedOp>(op)) {
    const Exprs args = valuesOf(op.getOperands());
    const auto [low, high] = extended(op, args[0], args[1]);
    define(op.getResult(1), high);
    return give(low);
  }

  if (op.getName().getStringRef() == "math.sincos") {
    const Exprs angle = valuesOf(op.getOperands());
    define(op.getResult(1), apply(Opcode::Cos, angle[0]->type, angle));
    return give(apply(Opcode::Sin, angle[0]->type, angle));
  }

  const std::optional<Opcode> opcode = opcodeNamed(op.getName().getStringRef());
  const bool isCast = llvm::isa<arith::IndexCastOp, arith::IndexCastUIOp>(op);
  if ((!opcode && !isCast) || llvm::isa<mlir::MemRefType>(op.getResult(0).getType()))
    return false;
  const Scalar type = scalarOf(op.getResult(0).getType(), &op);
  const Exprs args = valuesOf(op.getOperands());
  if (isCast)
    return give(
        resized(args[0], type, llvm::isa<arith::IndexCastOp>(op) ? Opcode::ExtSI : Opcode::ExtUI));
  if (auto narrowing = llvm::dyn_cast<arith::TruncFOp>(op))
    if (narrowing.getRoundingmode().value_or(arith::RoundingMode::to_nearest_even) !=
        arith::RoundingMode::to_nearest_even)
      refuse(&op, "only rounding to nearest even is supported");
  const auto predicate = op.getAttrOfType<mlir::IntegerAttr>("predicate");
  return give(apply(*opcode, {type}, args, predicate ? predicate.getInt() : 0));
}

} // namespace lowtune
