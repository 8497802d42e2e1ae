#include "core/reference/Widen.h"

#include "core/import/Report.h"

#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/IR/TypeUtilities.h"

#include <numbers>

namespace lowtune {
namespace {

using namespace mlir;

bool holdsFloats(Type type) { return isa<FloatType>(getElementTypeOrSelf(type)); }

Value convert(ImplicitLocOpBuilder &b, Value value, Type type) {
  if (value.getType() == type)
    return value;
  if (value.getType().getIntOrFloatBitWidth() < type.getIntOrFloatBitWidth())
    return arith::ExtFOp::create(b, type, value);
  return arith::TruncFOp::create(b, type, value);
}

class Widener {
public:
  explicit Widener(FloatType wide) : wide(wide) {}

  void retype(Operation *op) const {
    if (isa<arith::ExtFOp, arith::TruncFOp>(op)) {
      op->replaceAllUsesWith(op->getOperands());
      op->erase();
      return;
    }
    for (Value result : op->getResults())
      result.setType(widened(result.getType()));
    for (Region &region : op->getRegions())
      for (BlockArgument argument : region.getArguments())
        argument.setType(widened(argument.getType()));
    if (auto constant = dyn_cast<arith::ConstantOp>(op))
      if (const auto real = dyn_cast<FloatAttr>(constant.getValue()))
        constant.setValueAttr(FloatAttr::get(wide, real.getValueAsDouble()));
  }

  /// A cast of bits needs the types that it has. In f80 only plain arithmetic is to be had.
  bool keepsTypes(Operation *op) const {
    const bool isFunction = op->getName().getDialectNamespace() == "math" ||
                            isa<arith::RemFOp, arith::MaximumFOp, arith::MinimumFOp,
                                arith::MaxNumFOp, arith::MinNumFOp>(op);
    return isa<arith::BitcastOp>(op) || (isFunction && wide.isF80());
  }

  /// Converts around an op, whose operands had `types`.
  void surround(Operation *op, TypeRange types) const {
    ImplicitLocOpBuilder b(op->getLoc(), op);
    for (auto [operand, type] : llvm::zip_equal(op->getOpOperands(), types))
      operand.set(convert(b, operand.get(), type));
    b.setInsertionPointAfter(op);
    for (Value result : op->getResults())
      if (const Value made = convert(b, result, widened(result.getType())); made != result)
        result.replaceAllUsesExcept(made, made.getDefiningOp());
  }

  /// Gives the users of `buffer` a wide copy, which is written back before `exit` if there is one.
  void replaceByCopy(Value buffer, Operation *exit) const {
    const auto type = cast<MemRefType>(buffer.getType());
    if (widened(type) == type)
      return;
    ImplicitLocOpBuilder b(buffer.getLoc(), buffer.getContext());
    b.setInsertionPointAfterValue(buffer);
    const auto wideType = cast<MemRefType>(widened(type));
    if (type.getNumElements() == 0)
      return buffer.replaceAllUsesWith(memref::AllocOp::create(b, wideType));

    const auto [strides, offset] = type.getStridesAndOffset();
    int64_t span = offset + 1;
    for (auto [size, stride] : llvm::zip_equal(type.getShape(), strides))
      span += (size - 1) * stride;
    const Value copy = memref::AllocOp::create(b, MemRefType::get({span}, wide));
    buffer.replaceAllUsesWith(
        memref::ReinterpretCastOp::create(b, wideType, copy, offset, type.getShape(), strides));
    const Value flat = memref::ReinterpretCastOp::create(
        b, MemRefType::get({span}, type.getElementType()), buffer, 0, {span}, {1});
    copyElements(b, flat, copy, span);
    if (exit) {
      b.setInsertionPoint(exit);
      copyElements(b, copy, flat, span);
    }
  }

private:
  Type widened(Type type) const {
    if (!holdsFloats(type))
      return type;
    auto buffer = dyn_cast<BaseMemRefType>(type);
    return buffer ? Type(buffer.cloneWith(std::nullopt, wide)) : Type(wide);
  }

  static void copyElements(ImplicitLocOpBuilder &b, Value from, Value to, int64_t count) {
    const Value zero = arith::ConstantIndexOp::create(b, 0);
    const Value one = arith::ConstantIndexOp::create(b, 1);
    auto loop = scf::ForOp::create(b, zero, arith::ConstantIndexOp::create(b, count), one);
    b.setInsertionPointToStart(loop.getBody());
    const Value element = memref::LoadOp::create(b, from, loop.getInductionVar());
    memref::StoreOp::create(b, convert(b, element, getElementTypeOrSelf(to)), to,
                            loop.getInductionVar());
  }

  FloatType wide;
};

/// Leaves one read of each global, at the entry.
SmallVector<Value> hoistGlobals(func::FuncOp function) {
  llvm::MapVector<StringRef, Value> first;
  for (Operation *op : opsIn(function)) {
    auto read = dyn_cast<memref::GetGlobalOp>(op);
    if (!read)
      continue;
    if (const auto [entry, isNew] = first.try_emplace(read.getName(), read); isNew) {
      read->moveBefore(&function.front(), function.front().begin());
    } else {
      read.replaceAllUsesWith(entry->second);
      read.erase();
    }
  }
  return llvm::to_vector(llvm::make_second_range(first));
}

} // namespace

void widen(func::FuncOp function, std::span<const Buffer> buffers) {
  const SmallVector<Value> globals = hoistGlobals(function);
  SmallVector<Operation *> ops;
  bool hasNarrowFloats = false;
  for (Operation *op : opsIn(function)) {
    if (op != function && !isa<memref::GetGlobalOp>(op))
      ops.push_back(op);
    hasNarrowFloats |= llvm::any_of(
        op->getResultTypes(), [](Type type) { return isa<FloatType>(type) && !type.isF64(); });
  }
  Builder types(function.getContext());
  const Widener widener(hasNarrowFloats ? types.getF64Type() : types.getF80Type());

  SmallVector<std::pair<Operation *, SmallVector<Type>>> kept;
  llvm::erase_if(ops, [&](Operation *op) {
    if (widener.keepsTypes(op))
      kept.emplace_back(op, op->getOperandTypes());
    return widener.keepsTypes(op);
  });
  for (Operation *op : ops)
    widener.retype(op);
  for (const auto &[op, operandTypes] : kept)
    widener.surround(op, operandTypes);

  for (const Value global : globals)
    widener.replaceByCopy(global, nullptr);
  for (auto [buffer, argument] : llvm::zip_first(buffers, function.getArguments()))
    widener.replaceByCopy(argument, buffer.written ? function.front().getTerminator() : nullptr);
}

void scrambleRounding(func::FuncOp function, std::span<const Buffer> buffers) {
  SmallVector<std::pair<Operation *, Type>> additions;
  for (Operation *op : opsIn(function))
    if (isa<arith::AddFOp, arith::SubFOp>(op))
      additions.emplace_back(op, op->getResult(0).getType());
  widen(function, buffers);

  double fraction = 0; // Steps of the golden ratio spread it evenly.
  for (const auto &[addition, narrow] : additions) {
    ImplicitLocOpBuilder b(addition->getLoc(), addition);
    const Type wide = addition->getResult(0).getType();
    auto rounded = [&](Value value) { return convert(b, convert(b, value, narrow), wide); };
    for (OpOperand &operand : addition->getOpOperands()) {
      fraction = std::fmod(fraction + std::numbers::phi, 1);
      const Value term = operand.get();
      const Value scale = arith::ConstantOp::create(b, b.getFloatAttr(wide, (1 + fraction) / 2));
      const Value scrambled =
          arith::DivFOp::create(b, rounded(arith::MulFOp::create(b, term, scale)), scale);
      const Value isExact =
          arith::CmpFOp::create(b, arith::CmpFPredicate::OEQ, rounded(term), term);
      operand.set(arith::SelectOp::create(b, isExact, term, scrambled));
    }
  }
}

} // namespace lowtune
