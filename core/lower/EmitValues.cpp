// Expressions. Each is emitted once for as long as it dominates and what it read is unchanged.
#include "core/Error.h"
#include "core/lower/Emitter.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"

namespace lowtune {

using namespace ir;
using mlir::Value;
namespace affine = mlir::affine;
namespace arith = mlir::arith;
namespace vector = mlir::vector;

mlir::AffineMap Emitter::AffineForm::map(mlir::MLIRContext *context) const {
  return mlir::AffineMap::get(operands.size(), 0, results, context);
}

mlir::AffineExpr Emitter::toAffine(const Expr &index, AffineForm &form) const {
  if (const auto *var = index.as<Var>()) {
    const auto [operand, isAffine] = variables.at(var->id);
    if (!llvm::is_contained(form.operands, operand))
      form.operands.push_back(operand);
    const auto position = llvm::find(form.operands, operand) - form.operands.begin();
    return isAffine ? builder.getAffineDimExpr(position) : nullptr;
  }
  if (const auto *div = index.as<Div>()) {
    const mlir::AffineExpr dividend = toAffine(div->dividend, form);
    return dividend ? dividend.floorDiv(div->divisor) : nullptr;
  }
  if (const auto *mod = index.as<Mod>()) {
    const mlir::AffineExpr dividend = toAffine(mod->dividend, form);
    return dividend ? dividend % mod->divisor : nullptr;
  }
  const auto *sum = index.as<Sum>();
  if (!sum)
    return nullptr;
  mlir::AffineExpr total = builder.getAffineConstantExpr(0);
  for (const auto &[atom, coefficient] : sum->terms) {
    const mlir::AffineExpr term = toAffine(atom, form);
    if (!term)
      return nullptr;
    total = total + term * coefficient;
  }
  return total + sum->constant;
}

std::optional<Emitter::AffineForm> Emitter::affineForm(llvm::ArrayRef<Expr> indices) const {
  AffineForm form;
  for (const Expr &index : indices)
    form.results.push_back(toAffine(index, form));
  return llvm::is_contained(form.results, nullptr) ? std::nullopt : std::optional(form);
}

Value Emitter::value(const Expr &expr) {
  if (const auto found = known.find(expr); found != known.end())
    if (llvm::all_of(expr->reads,
                     [&](ArrayId array) { return lastWrite[array] <= found->second.time; }))
      return found->second.value;
  const Value result = emitExpr(expr);
  known[expr] = {result, clock};
  learned.push_back(expr);
  return result;
}

/// Emits `a` before `b`.
template <typename Op>
Value Emitter::emitBinary(const Expr &a, const Expr &b) {
  const Value left = value(a), right = value(b);
  return make<Op>(left, right);
}

Value Emitter::emitSum(const Expr &index, const Sum &sum) {
  if (sum.terms.empty())
    return make<arith::ConstantIndexOp>(sum.constant);
  const auto flags = isBounded(index->range) ? arith::IntegerOverflowFlags::nsw
                                             : arith::IntegerOverflowFlags::none;
  // Peeling off the last term lets sums share their leading ones.
  const auto &[atom, coefficient] = sum.terms.back();
  const Expr last = sum.constant != 0 ? Expr(sum.constant) : atom * coefficient;
  const bool isProduct = last == index;
  const Value a = value(isProduct ? atom : index - last);
  const Value b = value(isProduct ? Expr(coefficient) : last);
  return isProduct ? Value(make<arith::MulIOp>(a, b, flags)) : make<arith::AddIOp>(a, b, flags);
}

Value Emitter::emitDiv(const Div &div) {
  return div.dividend->range.lo >= 0 ? emitBinary<arith::DivUIOp>(div.dividend, div.divisor)
                                     : emitBinary<arith::FloorDivSIOp>(div.dividend, div.divisor);
}

Value Emitter::emitMod(const Mod &mod) {
  const Value a = value(mod.dividend), b = value(mod.divisor);
  if (mod.dividend->range.lo >= 0)
    return make<arith::RemUIOp>(a, b);
  return make<arith::SubIOp>(a, make<arith::MulIOp>(make<arith::FloorDivSIOp>(a, b), b));
}

Value Emitter::emitLoad(const Load &load, Type loaded) {
  const Value memref = arrays.at(load.array);
  const Expr &index = load.index;
  const auto type = llvm::dyn_cast<mlir::VectorType>(typeOf(builder.getContext(), loaded));
  if (type && loaded.element == Scalar::I1)
    throw InternalError("a schedule loads a vector of i1, which would read bits and not bytes");
  if (load.mask) {
    const Value at = value(index), mask = value(load.mask), rest = value(zero(loaded));
    return make<vector::MaskedLoadOp>(type, memref, at, mask, rest);
  }
  if (const std::optional<AffineForm> form =
          style.affineAccesses ? affineForm(index) : std::nullopt) {
    const mlir::AffineMap map = form->map(builder.getContext());
    if (type)
      return make<affine::AffineVectorLoadOp>(type, memref, map, form->operands);
    return make<affine::AffineLoadOp>(memref, map, form->operands);
  }
  if (type)
    return make<vector::LoadOp>(type, memref, value(index));
  return make<mlir::memref::LoadOp>(memref, value(index));
}

Value Emitter::emitOp(const Op &op, Type type) {
  mlir::OperationState state(builder.getUnknownLoc(), nameOf(op.opcode));
  for (const Expr &arg : op.args)
    state.addOperands(value(arg));
  state.addTypes(typeOf(builder.getContext(), type));
  if (op.opcode == Opcode::CmpF || op.opcode == Opcode::CmpI)
    state.addAttribute("predicate", builder.getI64IntegerAttr(op.predicate));
  if (style.contract && llvm::is_contained({Opcode::AddF, Opcode::SubF, Opcode::MulF}, op.opcode))
    state.addAttribute("fastmath",
                       builder.getAttr<arith::FastMathFlagsAttr>(arith::FastMathFlags::contract));
  return builder.create(state)->getResult(0);
}

static mlir::TypedAttr attributeOf(const Const &constant, mlir::Type type) {
  const auto real = llvm::dyn_cast<mlir::FloatType>(type);
  if (!real)
    return mlir::IntegerAttr::get(
        type, llvm::APInt(type.getIntOrFloatBitWidth(), constant.bits, false, true));
  const llvm::APInt bits(type.getIntOrFloatBitWidth(), constant.bits, false, true);
  return mlir::FloatAttr::get(type, llvm::APFloat(mlir::FloatType(real).getFloatSemantics(), bits));
}

Value Emitter::emitShuffle(const Shuffle &shuffle) {
  const Value a = value(shuffle.a), b = value(shuffle.b);
  if (shuffle.lanes.size() > 1)
    return make<vector::ShuffleOp>(a, b, shuffle.lanes);
  const int64_t lane = shuffle.lanes.front(), width = shuffle.a->type.lanes;
  return make<vector::ExtractOp>(lane < width ? a : b, lane < width ? lane : lane - width);
}

Value Emitter::emitExpr(const Expr &expr) {
  if (style.affineAccesses && expr->isIndex() && !expr.is<Var>() && !asConstant(expr))
    if (const std::optional<AffineForm> form = affineForm(expr))
      return make<affine::AffineApplyOp>(form->map(builder.getContext()), form->operands);

  const mlir::Type type =
      expr->isIndex() ? builder.getIndexType() : typeOf(builder.getContext(), expr->type);
  return expr.match(
      [&](const Var &var) { return variables.at(var.id).first; },
      [&](const Sum &sum) { return emitSum(expr, sum); },
      [&](const Div &div) { return emitDiv(div); }, [&](const Mod &mod) { return emitMod(mod); },
      [&](const Min &min) { return emitBinary<arith::MinSIOp>(min.a, min.b); },
      [&](const Max &max) { return emitBinary<arith::MaxSIOp>(max.a, max.b); },
      [&](const ToIndex &cast) -> Value {
        return make<arith::IndexCastOp>(type, value(cast.value));
      },
      [&](const Const &known) -> Value {
        return make<arith::ConstantOp>(attributeOf(known, type));
      },
      [&](const FromIndex &cast) -> Value {
        return make<arith::IndexCastOp>(type, value(cast.index));
      },
      [&](const NonNeg &test) -> Value {
        const Value index = value(test.index);
        return make<arith::CmpIOp>(arith::CmpIPredicate::sge, index, value(0));
      },
      [&](const Load &load) { return emitLoad(load, expr->type); },
      [&](const Op &op) { return emitOp(op, expr->type); },
      [&](const Cond &cond) {
        return emitIf(
            cond.condition, type, [&] { return value(cond.then); },
            [&] { return value(cond.otherwise); });
      },
      [&](const Splat &splat) -> Value {
        return make<vector::BroadcastOp>(type, value(splat.scalar));
      },
      [&](const Pack &pack) -> Value {
        return make<vector::FromElementsOp>(
            type, llvm::map_to_vector(pack.scalars, [&](const Expr &lane) { return value(lane); }));
      },
      [&](const Shuffle &shuffle) { return emitShuffle(shuffle); },
      [&](const Call &call) { return emitCall(call, expr->type); });
}

} // namespace lowtune
