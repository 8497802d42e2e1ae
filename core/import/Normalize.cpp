// Small rewrites that spare the later stages the rarer ways to say a thing.
#include "core/import/Normalize.h"

#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/Math/IR/Math.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/IR/DialectResourceBlobManager.h"
#include "mlir/IR/Matchers.h"

namespace lowtune {
namespace {

using namespace mlir;

DenseElementsAttr denseOf(DenseResourceElementsAttr resource, Location location) {
  const std::string name = resource.getRawHandle().getKey().str();
  const AsmResourceBlob *blob = resource.getRawHandle().getBlob();
  const ShapedType type = resource.getType();
  const auto pair = dyn_cast<ComplexType>(type.getElementType());
  const Type element = pair ? pair.getElementType() : type.getElementType();
  const ArrayRef<char> data = blob->getData();
  const unsigned bits = element.isIntOrFloat() ? element.getIntOrFloatBitWidth() : 64;
  if (!element.isIntOrIndexOrFloat() || !type.hasStaticShape() ||
      std::ssize(data) != type.getNumElements() * (pair ? 2 : 1) * ((bits + 7) / 8))
    reject(location, "the ", data.size(), " bytes of dense_resource<", name, "> do not make a ",
           spell(type), "; export the model again");
  if (bits == 1 && !pair)
    return DenseElementsAttr::get(type, llvm::map_to_vector(data, [](char c) { return c != 0; }));
  return DenseElementsAttr::getFromRawBuffer(type, data);
}

DenseElementsAttr denseOf(SparseElementsAttr sparse, Location location) {
  constexpr double mostElements = 1e8;
  const ShapedType type = sparse.getType();
  const Type element = type.getElementType();
  double size = 1;
  for (const int64_t extent : type.getShape())
    size *= static_cast<double>(extent);
  if (size > mostElements || !element.isIntOrIndexOrFloat())
    reject(location, "a sparse constant may have ", static_cast<int64_t>(mostElements),
           " integers or floats, and this is a ", spell(type), "; pass it as an argument");
  std::vector<Attribute> all(type.getNumElements(),
                             Builder(type.getContext()).getZeroAttr(element));
  const auto subscripts = sparse.getIndices().getValues<APInt>();
  const auto values = sparse.getValues().getValues<Attribute>();
  // Of two values for one place, MLIR takes the first.
  for (int64_t i = sparse.getValues().getNumElements(); i-- > 0;) {
    uint64_t place = 0;
    for (int64_t d = 0; d < type.getRank(); ++d)
      place = place * type.getDimSize(d) + subscripts[i * type.getRank() + d].getZExtValue();
    all.at(place) = values[i];
  }
  return DenseElementsAttr::get(type, all);
}

void initialize(memref::GlobalOp global) {
  const MemRefType type = global.getType();
  if (global.isUninitialized() && type.getElementType().isIntOrIndexOrFloat())
    global.setInitialValueAttr(
        Builder(global).getZeroAttr(RankedTensorType::get(type.getShape(), type.getElementType())));
}

void reshapeToView(memref::ReshapeOp reshape) {
  auto type = dyn_cast<MemRefType>(reshape.getType());
  if (!type || !type.hasStaticShape())
    return;
  OpBuilder b(reshape);
  const Value view =
      memref::ReinterpretCastOp::create(b, reshape.getLoc(), type, reshape.getSource(), 0,
                                        type.getShape(), type.getStridesAndOffset().first);
  reshape.replaceAllUsesWith(view);
  reshape.erase();
}

} // namespace

void makeConstantsDense(Operation *module, function_ref<bool(Operation *)> stays) {
  for (Operation *op : opsIn(module)) {
    if (stays && stays(op))
      continue;
    if (auto global = dyn_cast<memref::GlobalOp>(op))
      initialize(global);
    for (const NamedAttribute named : op->getAttrDictionary()) {
      if (auto resource = dyn_cast<DenseResourceElementsAttr>(named.getValue());
          resource && resource.getRawHandle().getBlob())
        op->setAttr(named.getName(), denseOf(resource, op->getLoc()));
      if (auto sparse = dyn_cast<SparseElementsAttr>(named.getValue()))
        op->setAttr(named.getName(), denseOf(sparse, op->getLoc()));
    }
  }
}

void defineUndefined(Operation *module, Notes &notes) {
  for (Operation *op : opsIn(module)) {
    if (!isNamed(op, "llvm.mlir.undef") && !isNamed(op, "llvm.mlir.poison") &&
        !isNamed(op, "ub.poison"))
      continue;
    const Type type = op->getResult(0).getType();
    if (!type.isSignlessIntOrIndexOrFloat())
      continue;
    notes.add(op, concat("read '", spell(op->getName()), "' as zero"));
    OpBuilder b(op);
    op->replaceAllUsesWith(arith::ConstantOp::create(b, op->getLoc(), b.getZeroAttr(type)));
    op->erase();
  }
}

void dropAssertions(Operation *module, Notes &notes) {
  for (Operation *op : opsIn(module)) {
    if (!isNamed(op, "cf.assert"))
      continue;
    if (isa<func::FuncOp>(op->getParentOp()) && matchPattern(op->getOperand(0), m_Zero()))
      reject(op->getLoc(), "the assertion ", spell(op->getAttr("msg")),
             " always fails; check the shapes and values of the arguments");
    notes.add(op, "dropped 'cf.assert': the tuned code does not check it");
    op->erase();
  }
}

void simplifyTypes(Operation *module) {
  AttrTypeReplacer replacer;
  replacer.addReplacement([](IntegerType type) -> Type {
    return IntegerType::get(type.getContext(), type.getWidth());
  });
  replacer.addReplacement([](MemRefType type) -> Type {
    return MemRefType::get(type.getShape(), type.getElementType(), type.getLayout());
  });
  replacer.addReplacement([](DenseIntElementsAttr values) {
    auto type = dyn_cast<IntegerType>(values.getElementType());
    const Attribute signless =
        type ? values.bitcast(IntegerType::get(type.getContext(), type.getWidth())) : values;
    return std::pair{signless, WalkResult::skip()};
  });
  replacer.recursivelyReplaceElementsIn(module, /*replaceAttrs=*/true, /*replaceLocs=*/false,
                                        /*replaceTypes=*/true);
  module->walk([](Operation *op) {
    if (isa<UnrealizedConversionCastOp, memref::MemorySpaceCastOp>(op) &&
        llvm::equal(op->getOperandTypes(), op->getResultTypes())) {
      op->replaceAllUsesWith(op->getOperands());
      op->erase();
    }
  });
}

Value beforeCasts(Value value) {
  Operation *op = value.getDefiningOp();
  const bool isCast = op && (isa<memref::CastOp>(op) || isNamed(op, "tensor.cast"));
  return isCast ? beforeCasts(op->getOperand(0)) : value;
}

void inlineBody(Operation *op) {
  Block &body = op->getRegion(0).front();
  op->replaceAllUsesWith(body.getTerminator()->getOperands());
  body.getTerminator()->erase();
  op->getBlock()->getOperations().splice(op->getIterator(), body.getOperations());
  op->erase();
}

void removeWrappers(Operation *module) {
  module->walk([](Operation *op) {
    if (isa<memref::AllocaScopeOp, scf::ExecuteRegionOp>(op) && op->getRegion(0).hasOneBlock()) {
      inlineBody(op);
    } else if (auto hint = dyn_cast<memref::AssumeAlignmentOp>(op)) {
      hint.replaceAllUsesWith(hint.getMemref());
      hint.erase();
    } else if (auto reshape = dyn_cast<memref::ReshapeOp>(op)) {
      reshapeToView(reshape);
    }
  });
}

void expandFloatClasses(Operation *module) {
  module->walk([](Operation *op) {
    if (!isa<math::IsInfOp, math::IsNormalOp>(op) || !isa<FloatType>(op->getOperand(0).getType()))
      return;
    auto type = cast<FloatType>(op->getOperand(0).getType());
    ImplicitLocOpBuilder b(op->getLoc(), op);
    const Value size = math::AbsFOp::create(b, op->getOperand(0));
    auto compare = [&](arith::CmpFPredicate predicate, const APFloat &limit) -> Value {
      return arith::CmpFOp::create(b, predicate, size,
                                   arith::ConstantOp::create(b, b.getFloatAttr(type, limit)));
    };
    // For a type that has no infinity this is a NaN, to which nothing is equal.
    const APFloat infinity = APFloat::getInf(type.getFloatSemantics());
    Value result;
    if (isa<math::IsInfOp>(op)) {
      result = compare(arith::CmpFPredicate::OEQ, infinity);
    } else {
      const Value finite = infinity.isNaN() ? compare(arith::CmpFPredicate::OLE,
                                                      APFloat::getLargest(type.getFloatSemantics()))
                                            : compare(arith::CmpFPredicate::OLT, infinity);
      const APFloat least = APFloat::getSmallestNormalized(type.getFloatSemantics());
      result = arith::AndIOp::create(b, finite, compare(arith::CmpFPredicate::OGE, least));
    }
    op->getResult(0).replaceAllUsesWith(result);
    op->erase();
  });
}

void defineLongShifts(Operation *module) {
  module->walk([](Operation *op) {
    if (!isa<arith::ShLIOp, arith::ShRUIOp, arith::ShRSIOp>(op))
      return;
    const Value amount = op->getOperand(1);
    const Type type = amount.getType();
    if (!type.isIntOrIndex())
      return;
    const unsigned width = type.isIndex() ? 64 : type.getIntOrFloatBitWidth();
    if (APInt known; matchPattern(amount, m_ConstantInt(&known)) && known.ult(width))
      return;
    ImplicitLocOpBuilder b(op->getLoc(), op);
    const Value most = arith::ConstantOp::create(b, b.getIntegerAttr(type, width - 1));
    op->setOperand(1, arith::MinUIOp::create(b, amount, most));
    if (isa<arith::ShRSIOp>(op))
      return;
    const Value fits = arith::CmpIOp::create(b, arith::CmpIPredicate::ule, amount, most);
    const Value zero = arith::ConstantOp::create(b, b.getZeroAttr(type));
    b.setInsertionPointAfter(op);
    auto result = arith::SelectOp::create(b, fits, op->getResult(0), zero);
    op->getResult(0).replaceAllUsesExcept(result, result);
  });
}

} // namespace lowtune
