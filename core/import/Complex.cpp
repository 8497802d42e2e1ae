// Complex numbers as pairs of floats. Upstream expands the arithmetic; what is left is memory.
//
//   %z = memref.load %x[%i] : memref<8xcomplex<f32>>        %re = memref.load %x[%i, 0]
//   %re = complex.re %z                                =>         : memref<8x2xf32>
#include "core/import/Dialects.h"

#include "core/Memory.h"
#include "core/import/RepairAffine.h"
#include "core/math/Math.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Complex/IR/Complex.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/IR/TypeUtilities.h"

namespace lowtune {
namespace {

using namespace mlir;

constexpr const char *useParts = "write it on the real and imaginary parts";

bool isComplex(Type type) { return isa<ComplexType>(getElementTypeOrSelf(type)); }

int64_t doubled(int64_t n) { return ShapedType::isDynamic(n) ? n : 2 * n; }

MemRefType withParts(Type type, Location location) {
  auto buffer = dyn_cast<MemRefType>(type);
  SmallVector<int64_t> strides;
  int64_t offset = 0;
  if (!buffer || failed(buffer.getStridesAndOffset(strides, offset)))
    reject(location, "the type ", spell(type), " is not supported; give it a shape and strides");
  SmallVector<int64_t> shape(buffer.getShape());
  shape.push_back(2);
  llvm::transform(strides, strides.begin(), doubled);
  strides.push_back(1);
  MemRefLayoutAttrInterface layout;
  if (!buffer.getLayout().isIdentity())
    layout = StridedLayoutAttr::get(type.getContext(), doubled(offset), strides);
  return MemRefType::get(shape, cast<ComplexType>(buffer.getElementType()).getElementType(),
                         layout);
}

void splitGlobal(memref::GlobalOp global) {
  const MemRefType type = withParts(global.getType(), global.getLoc());
  const auto tensor = RankedTensorType::get(type.getShape(), type.getElementType());
  global.setType(type);
  const auto given = dyn_cast_or_null<DenseElementsAttr>(global.getInitialValueAttr());
  if (!given)
    return global.setInitialValueAttr(Builder(global).getZeroAttr(tensor));
  const ArrayRef<char> raw = given.getRawData();
  const int64_t copies = given.isSplat() ? given.getNumElements() : 1;
  if (const auto why = whyTooLarge(static_cast<double>(copies) * raw.size(), copiesOfConstants))
    reject(global.getLoc(), "the values of this constant ", *why, "; pass it as an argument");
  std::vector<char> all;
  for (int64_t i = 0; i < copies; ++i)
    llvm::append_range(all, raw);
  global.setInitialValueAttr(DenseElementsAttr::getFromRawBuffer(tensor, all));
}

/// Replaces the ops on complex values or buffers, whose operands already have their new types.
class Splitter {
public:
  explicit Splitter(Operation *op) : op(op), b(op->getLoc(), op) {}

  void run() {
    if (const Value replacement = op->getNumResults() == 1 ? splitValue() : nullptr) {
      op->getResult(0).replaceAllUsesWith(replacement);
      op->erase();
    } else if (auto store = dyn_cast<memref::StoreOp>(op)) {
      for (const int i : {0, 1})
        memref::StoreOp::create(b, part(store.getValue(), i), store.getMemRef(),
                                andPart(store.getIndices(), i));
      op->erase();
    } else if (!isa<memref::AllocOp, memref::AllocaOp, memref::DeallocOp, memref::GetGlobalOp,
                    memref::CopyOp, memref::CastOp, memref::DimOp, arith::SelectOp,
                    complex::CreateOp, complex::ConstantOp, complex::ReOp, complex::ImOp>(op) &&
               !op->hasTrait<OpTrait::IsTerminator>() && op->getNumRegions() == 0) {
      reject(op->getLoc(), "'", spell(op->getName()), "' is not supported on complex numbers; ",
             useParts);
    }
  }

private:
  Value part(Value number, int i) {
    return i == 0 ? b.createOrFold<complex::ReOp>(number) : b.createOrFold<complex::ImOp>(number);
  }

  SmallVector<Value> andPart(ValueRange subscripts, int i) {
    SmallVector<Value> all(subscripts);
    all.push_back(arith::ConstantIndexOp::create(b, i));
    return all;
  }

  SmallVector<OpFoldResult> andThen(SmallVector<OpFoldResult> values, int64_t last) {
    values.push_back(b.getIndexAttr(last));
    return values;
  }

  OpFoldResult twice(OpFoldResult value) {
    return affine::makeComposedFoldedAffineApply(b, b.getLoc(), b.getAffineSymbolExpr(0) * 2,
                                                 value);
  }

  /// `rank` is that of the side with more dimensions. To a side with none, all of them are one.
  static SmallVector<ReassociationIndices> andParts(SmallVector<ReassociationIndices, 4> groups,
                                                    int64_t rank) {
    groups.push_back(llvm::to_vector<2>(llvm::seq(groups.empty() ? 0 : rank - 1, rank)));
    return groups;
  }

  /// Null where the op can stay as it is.
  Value splitValue() {
    const Type type = op->getResult(0).getType();
    auto fromParts = [&](auto make) {
      const Value re = make(0), im = make(1);
      return complex::CreateOp::create(b, type, re, im);
    };
    if (auto load = dyn_cast<memref::LoadOp>(op))
      return fromParts([&](int i) {
        return memref::LoadOp::create(b, load.getMemRef(), andPart(load.getIndices(), i));
      });
    if (auto known = dyn_cast<complex::ConstantOp>(op))
      return fromParts([&](int i) {
        return arith::ConstantOp::create(b, cast<TypedAttr>(known.getValue()[i]));
      });
    if (auto select = dyn_cast<arith::SelectOp>(op); select && isa<ComplexType>(type))
      return fromParts([&](int i) {
        const Value yes = part(select.getTrueValue(), i), no = part(select.getFalseValue(), i);
        return arith::SelectOp::create(b, select.getCondition(), yes, no);
      });
    return isa<MemRefType>(type) ? splitView(cast<MemRefType>(type)) : nullptr;
  }

  Value splitView(MemRefType type) {
    if (auto sub = dyn_cast<memref::SubViewOp>(op))
      return memref::SubViewOp::create(b, type, sub.getSource(), andThen(sub.getMixedOffsets(), 0),
                                       andThen(sub.getMixedSizes(), 2),
                                       andThen(sub.getMixedStrides(), 1));
    if (auto view = dyn_cast<memref::ReinterpretCastOp>(op)) {
      SmallVector<OpFoldResult> strides;
      for (const OpFoldResult stride : view.getMixedStrides())
        strides.push_back(twice(stride));
      return memref::ReinterpretCastOp::create(
          b, type, view.getSource(), twice(view.getMixedOffsets()[0]),
          andThen(view.getMixedSizes(), 2), andThen(strides, 1));
    }
    if (auto collapse = dyn_cast<memref::CollapseShapeOp>(op))
      return memref::CollapseShapeOp::create(
          b, type, collapse.getSrc(),
          andParts(collapse.getReassociationIndices(), collapse.getSrcType().getRank()));
    if (auto expand = dyn_cast<memref::ExpandShapeOp>(op))
      return memref::ExpandShapeOp::create(
          b, type, expand.getSrc(), andParts(expand.getReassociationIndices(), type.getRank()),
          andThen(expand.getMixedOutputShape(), 2));
    if (auto transpose = dyn_cast<memref::TransposeOp>(op)) {
      const unsigned rank = type.getRank() - 1;
      const AffineMap order = transpose.getPermutation().shiftDims(1, rank).insertResult(
          b.getAffineDimExpr(rank), rank);
      return memref::TransposeOp::create(b, type, transpose.getIn(), AffineMapAttr::get(order));
    }
    return nullptr;
  }

  Operation *op;
  ImplicitLocOpBuilder b;
};

} // namespace

void lowerComplex(func::FuncOp function) {
  auto module = function->getParentOfType<ModuleOp>();
  auto opsOnComplex = [&] {
    std::vector<Operation *> ops = opsIn(function);
    llvm::erase_if(ops, [](Operation *op) { return !touches(op, isComplex); });
    return ops;
  };
  if (opsOnComplex().empty())
    return;
  module.getContext()->loadDialect<complex::ComplexDialect>();
  expandComplexFunctions(module);
  runOrReject(module, "convert-complex-to-standard", useParts);
  carryInMemory(function);
  for (Operation *op : opsOnComplex())
    if (isa<affine::AffineLoadOp, affine::AffineStoreOp>(op))
      lowerAffineOp(op);

  const std::vector<Operation *> ops = opsOnComplex();
  for (Operation *op : ops) {
    SmallVector<Value> values(op->getResults());
    for (Region &region : op->getRegions())
      llvm::append_range(values, region.getArguments());
    for (Value value : values)
      if (isa<ShapedType>(value.getType()) && isComplex(value.getType()))
        value.setType(withParts(value.getType(), op->getLoc()));
  }
  for (Operation *op : ops)
    Splitter(op).run();
  for (auto global : module.getOps<memref::GlobalOp>())
    if (isComplex(global.getType()))
      splitGlobal(global);
  function.setType(FunctionType::get(module.getContext(), function.front().getArgumentTypes(),
                                     function.front().getTerminator()->getOperandTypes()));
  runOrReject(module, "canonicalize,cse", useParts);
}

} // namespace lowtune
