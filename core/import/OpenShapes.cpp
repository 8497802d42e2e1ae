// These rewrites join upstream's canonicalization, so that one run settles a chain of ops:
//
//   %s = tensor.from_elements %c64, %c3, %c4
//   tensor.reshape %x(%s) -> tensor<?x3x4xf32>     becomes a tensor<64x3x4xf32>, and a cast to `?`
//
// A loop is assumed to keep the shapes that it starts with. The assumption is a cast that no folder
// sees through, at the end of the body, and it goes once the body is found to give that shape.
#include "core/import/OpenShapes.h"

#include "core/import/Arrays.h"
#include "core/import/Report.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/MemRef/Transforms/Transforms.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/IR/Matchers.h"
#include "mlir/Transforms/GreedyPatternRewriteDriver.h"
#include "llvm/Support/CheckedArithmetic.h"

namespace lowtune {
namespace {

using namespace mlir;
using Size = std::optional<int64_t>;

bool isOpenTensor(Type type) { return isa<TensorType>(type) && hasOpenShape(type); }
bool isReshape(Operation *op) { return isa<tensor::ReshapeOp, memref::ReshapeOp>(op); }
ShapedType typeOf(Value array) { return cast<ShapedType>(array.getType()); }

/// The array that casts have hidden the static shape of; null where there is none.
Value staticForm(Value array) {
  while (hasOpenShape(array.getType())) {
    if (!isa_and_nonnull<tensor::CastOp, memref::CastOp>(array.getDefiningOp()))
      return nullptr;
    array = array.getDefiningOp()->getOperand(0);
  }
  return array;
}

Size entryOf(Attribute list, int64_t i) {
  const auto numbers = dyn_cast_or_null<DenseIntElementsAttr>(list);
  return numbers ? Size(numbers.getValues<APInt>()[i].getSExtValue()) : std::nullopt;
}

/// The constant of the only store to element i, in a buffer that nothing else may write.
Size storedIn(Value buffer, int64_t i) {
  SmallVector<Value> stored;
  for (Operation *user : buffer.getUsers()) {
    Size at;
    if (auto store = dyn_cast<memref::StoreOp>(user))
      at = getConstantIntValue(store.getIndices()[0]);
    else if (auto store = dyn_cast<affine::AffineStoreOp>(user))
      at = store.getMap().isSingleConstant() ? store.getMap().getSingleConstantResult() : Size();
    else if (isa<memref::ReshapeOp, memref::LoadOp, affine::AffineLoadOp, memref::DeallocOp>(user))
      continue;
    if (!at)
      return std::nullopt;
    if (at == i)
      stored.push_back(user->getOperand(0));
  }
  return stored.size() == 1 ? getConstantIntValue(stored[0]) : std::nullopt;
}

/// Element i of a list of sizes, where it is a constant.
Size sizeIn(Value list, int64_t i) {
  while ((list = staticForm(list)) && typeOf(list).getRank() == 1 && list.getDefiningOp() &&
         i < typeOf(list).getDimSize(0)) {
    Operation *op = list.getDefiningOp();
    if (Attribute constant; matchPattern(list, m_Constant(&constant)))
      return entryOf(constant, i);
    if (isa<tensor::FromElementsOp>(op))
      return getConstantIntValue(op->getOperand(i));
    if (isa<memref::AllocOp, memref::AllocaOp>(op))
      return storedIn(list, i);
    if (auto read = dyn_cast<memref::GetGlobalOp>(op)) {
      auto global = SymbolTable::lookupNearestSymbolFrom<memref::GlobalOp>(op, read.getNameAttr());
      return entryOf(global.getConstantInitValue(), i);
    }
    if (auto insert = dyn_cast<tensor::InsertOp>(op)) {
      const Size at = getConstantIntValue(insert.getIndices()[0]);
      if (!at || at == i)
        return at ? getConstantIntValue(insert.getScalar()) : std::nullopt;
      list = insert.getDest();
    } else if (isa<tensor::ConcatOp>(op)) {
      for (const Value part : op->getOperands()) {
        list = staticForm(part);
        if (!list || i < typeOf(list).getDimSize(0))
          break;
        i -= typeOf(list).getDimSize(0);
      }
      if (!list)
        break;
    } else {
      break;
    }
  }
  return std::nullopt;
}

/// Nothing where a size is negative, or the product overflows.
Size productOf(ArrayRef<int64_t> sizes) {
  Size product = 1;
  for (const int64_t size : sizes)
    product = product && size >= 0 ? llvm::checkedMul(*product, size) : std::nullopt;
  return product;
}

/// The sizes that the result's type or the list gives. A last unknown one takes the rest of the
/// elements. They need not fit the source.
std::optional<SmallVector<int64_t>> sizesOf(Operation *reshape) {
  const Value source = staticForm(reshape->getOperand(0));
  const Value list = staticForm(reshape->getOperand(1));
  if (!source || !list)
    return std::nullopt;
  const ShapedType type = typeOf(reshape->getResult(0));
  SmallVector<int64_t> sizes, unknown;
  for (int64_t d = 0; d < typeOf(list).getNumElements(); ++d) {
    const Size size =
        type.hasRank() && !type.isDynamicDim(d) ? type.getDimSize(d) : sizeIn(list, d);
    sizes.push_back(size.value_or(1));
    if (!size)
      unknown.push_back(d);
  }
  if (unknown.empty())
    return sizes;
  const int64_t known = productOf(sizes).value_or(0), elements = typeOf(source).getNumElements();
  if (unknown.size() > 1 || known == 0 || elements % known != 0)
    return std::nullopt;
  sizes[unknown[0]] = elements / known;
  return sizes;
}

template <typename Reshape, typename Cast>
LogicalResult settleReshape(Reshape reshape, PatternRewriter &b) {
  const auto sizes = hasOpenShape(reshape.getType()) ? sizesOf(reshape) : std::nullopt;
  const Value source = staticForm(reshape.getSource());
  if (!sizes || productOf(*sizes) != typeOf(source).getNumElements())
    return failure();
  const Value settled =
      Reshape::create(b, reshape.getLoc(), typeOf(reshape).clone(*sizes),
                      isa<TensorType>(source.getType()) ? source : reshape.getSource(),
                      staticForm(reshape.getShape()));
  b.replaceOpWithNewOp<Cast>(reshape, reshape.getType(), settled);
  return success();
}

/// Changes the type of a block argument or a result. Its users get a cast to the old one.
void retype(PatternRewriter &b, Value value, Type type) {
  const Type old = value.getType();
  value.setType(type);
  b.setInsertionPointAfterValue(value);
  auto cast = tensor::CastOp::create(b, value.getLoc(), old, value);
  b.replaceAllUsesExcept(value, cast, cast);
}

void set(PatternRewriter &b, OpOperand &operand, Value value) {
  b.modifyOpInPlace(operand.getOwner(), [&] { operand.set(value); });
}

LogicalResult settleWhile(scf::WhileOp loop, PatternRewriter &b) {
  auto settled = [](Value value) {
    return isOpenTensor(value.getType()) ? staticForm(value) : nullptr;
  };
  for (auto [i, start] : llvm::enumerate(loop->getOpOperands()))
    if (const Value known = settled(start.get())) {
      set(b, start, known);
      retype(b, loop.getBeforeArguments()[i], known.getType());
      OpOperand &next = loop.getYieldOp()->getOpOperand(i);
      b.setInsertionPoint(next.getOwner());
      set(b, next,
          UnrealizedConversionCastOp::create(b, loop.getLoc(), known.getType(), next.get())
              .getResult(0));
      return success();
    }
  for (auto [i, passed] : llvm::enumerate(loop.getConditionOp().getArgsMutable()))
    if (const Value known = settled(passed.get())) {
      set(b, passed, known);
      retype(b, loop.getAfterArguments()[i], known.getType());
      retype(b, loop.getResult(i), known.getType());
      return success();
    }
  return failure();
}

LogicalResult settleIf(scf::IfOp branch, PatternRewriter &b) {
  for (const OpResult result : branch.getResults()) {
    if (!isOpenTensor(result.getType()))
      continue;
    OpOperand &one = branch.thenYield()->getOpOperand(result.getResultNumber());
    OpOperand &other = branch.elseYield()->getOpOperand(result.getResultNumber());
    const Value first = staticForm(one.get()), second = staticForm(other.get());
    if (!first || !second || first.getType() != second.getType())
      continue;
    set(b, one, first);
    set(b, other, second);
    retype(b, result, first.getType());
    return success();
  }
  return failure();
}

/// The tensors of an op of arith or math all have one shape.
struct SettleElementwise : OpTraitRewritePattern<OpTrait::Elementwise> {
  using OpTraitRewritePattern::OpTraitRewritePattern;

  LogicalResult matchAndRewrite(Operation *op, PatternRewriter &b) const override {
    auto tensors = llvm::make_filter_range(
        op->getOpOperands(), [](OpOperand &x) { return isa<TensorType>(x.get().getType()); });
    const auto known = llvm::find_if(tensors, [](OpOperand &x) { return staticForm(x.get()); });
    if (known == tensors.end() || llvm::none_of(op->getResultTypes(), isOpenTensor))
      return failure();
    const ArrayRef<int64_t> shape = typeOf(staticForm(known->get())).getShape();
    for (OpOperand &x : tensors)
      set(b, x,
          b.createOrFold<tensor::CastOp>(op->getLoc(), typeOf(x.get()).clone(shape), x.get()));
    for (const Value result : op->getResults())
      retype(b, result, typeOf(result).clone(shape));
    return success();
  }
};

bool isAssumption(Operation *op) {
  return isa<UnrealizedConversionCastOp>(op) && isa<scf::WhileOp>(op->getParentOp()) &&
         op->getNumOperands() == 1 && op->getNumResults() == 1 &&
         isa<TensorType>(op->getOperand(0).getType());
}

LogicalResult confirmAssumption(UnrealizedConversionCastOp assumption, PatternRewriter &b) {
  const Value known = isAssumption(assumption) ? staticForm(assumption.getOperand(0)) : nullptr;
  if (!known || known.getType() != assumption.getType(0))
    return failure();
  b.replaceOp(assumption, known);
  return success();
}

void rewrite(Operation *module, int64_t openOps) {
  MLIRContext *context = module->getContext();
  RewritePatternSet patterns(context);
  for (Dialect *dialect : context->getLoadedDialects())
    dialect->getCanonicalizationPatterns(patterns);
  for (const RegisteredOperationName name : context->getRegisteredOperations())
    name.getCanonicalizationPatterns(patterns, context);
  memref::populateResolveRankedShapedTypeResultDimsPatterns(patterns);
  patterns.add(settleReshape<tensor::ReshapeOp, tensor::CastOp>);
  patterns.add(settleReshape<memref::ReshapeOp, memref::CastOp>);
  patterns.add(settleWhile);
  patterns.add(settleIf);
  patterns.add<SettleElementwise>(context);
  patterns.add(confirmAssumption);
  GreedyRewriteConfig config;
  config.setUseTopDownTraversal().setMaxIterations(config.getMaxIterations() + 2 * openOps);
  // What is left open is reported by the caller.
  std::ignore = applyPatternsGreedily(module, std::move(patterns), config);
}

void checkReshape(Operation *reshape) {
  const auto sizes = sizesOf(reshape);
  const Value source = staticForm(reshape->getOperand(0));
  if (sizes && productOf(*sizes) != typeOf(source).getNumElements())
    reject(reshape->getLoc(), "a ", spell(source.getType()), " cannot take the shape ",
           llvm::join(llvm::map_range(*sizes, [](int64_t n) { return concat(n); }), "x"),
           "; check the shapes given for the arguments");
  if (const Type type = reshape->getResult(0).getType(); hasOpenShape(type))
    reject(reshape->getLoc(), "the shape of '", spell(reshape->getName()), "', ", spell(type),
           ", does not follow from the arguments; fix the sizes that it depends on with --arg");
}

/// The other ops can be bufferized with open shapes.
bool needsShapes(Operation *op) {
  return isReshape(op) || isa<scf::WhileOp, tensor::PadOp>(op) ||
         op->getName().getDialectNamespace() == "tm_tensor";
}

} // namespace

void settleOpenShapes(Operation *module) {
  const int64_t openOps = llvm::count_if(opsIn(module), [](Operation *op) {
    return needsShapes(op) && (llvm::any_of(op->getOperandTypes(), hasOpenShape) ||
                               llvm::any_of(op->getResultTypes(), hasOpenShape));
  });
  if (openOps > 0)
    rewrite(module, openOps);
  for (Operation *op : opsIn(module)) {
    if (isReshape(op))
      checkReshape(op);
    if (openOps > 0 && isAssumption(op))
      reject(op->getLoc(), "the loop starts with a ", spell(op->getResult(0).getType()),
             ", and may change its shape; carry a tensor of the largest size instead");
  }
}

} // namespace lowtune
