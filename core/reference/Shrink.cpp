// Keeps the time to compile the reference of a whole model in proportion to its number of layers.
#include "core/reference/Shrink.h"

#include "core/Error.h"
#include "core/import/Arrays.h"

#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/IR/IRMapping.h"
#include "mlir/Transforms/RegionUtils.h"

namespace lowtune {
namespace {

using namespace mlir;

constexpr int64_t maxStoredSplat = 4096;
constexpr std::size_t maxNestsInPlace = 8;

/// What tells one piece of memory from another; null where that is not known.
const void *memoryOf(Value buffer) {
  buffer = beforeViews(buffer);
  if (auto global = buffer.getDefiningOp<memref::GetGlobalOp>())
    return global.getNameAttr().getAsOpaquePointer();
  const bool isRoot =
      isa<BlockArgument>(buffer) || isa<memref::AllocOp, memref::AllocaOp>(buffer.getDefiningOp());
  return isRoot ? buffer.getAsOpaquePointer() : nullptr;
}

bool areDisjoint(ArrayRef<Value> values) {
  DenseSet<const void *> seen{nullptr};
  return llvm::all_of(values, [&](Value value) {
    return !isa<MemRefType>(value.getType()) || seen.insert(memoryOf(value)).second;
  });
}

/// Buffers are passed as bare pointers, so their types have to say all the rest.
bool canPass(Type type) {
  if (!isa<BaseMemRefType>(type))
    return true;
  auto buffer = dyn_cast<MemRefType>(type);
  if (!buffer || !buffer.hasStaticShape() || !buffer.isStrided())
    return false;
  const auto [strides, offset] = buffer.getStridesAndOffset();
  return ShapedType::isStatic(offset) && ShapedType::isStaticShape(strides);
}

void outline(Operation *nest, const std::string &name) {
  SetVector<Value> used(nest->operand_begin(), nest->operand_end());
  getUsedValuesDefinedAbove(nest->getRegions(), used);
  SmallVector<Value> constants, passed;
  for (const Value value : used)
    (value.getDefiningOp<arith::ConstantOp>() ? constants : passed).push_back(value);
  if (nest->getNumResults() != 0 || !llvm::all_of(ValueRange(passed).getTypes(), canPass))
    return;

  ImplicitLocOpBuilder b(nest->getLoc(), nest->getParentOp());
  auto callee = func::FuncOp::create(b, name, b.getFunctionType(ValueRange(passed).getTypes(), {}));
  callee->setAttr("llvm.bareptr", b.getUnitAttr());
  b.setInsertionPointToStart(callee.addEntryBlock());
  if (areDisjoint(passed))
    for (const BlockArgument argument : callee.getArguments())
      if (isa<MemRefType>(argument.getType()))
        callee.setArgAttr(argument.getArgNumber(), "llvm.noalias", b.getUnitAttr());
  IRMapping values;
  values.map(passed, callee.getArguments());
  for (const Value constant : constants)
    b.clone(*constant.getDefiningOp(), values);
  b.clone(*nest, values);
  func::ReturnOp::create(b);

  b.setInsertionPoint(nest);
  func::CallOp::create(b, callee, passed);
  nest->erase();
}

} // namespace

void fillSplatsAtRunTime(func::FuncOp function) {
  auto module = function->getParentOfType<ModuleOp>();
  DenseMap<StringRef, SmallVector<memref::GetGlobalOp>> uses;
  function.walk([&](memref::GetGlobalOp get) { uses[get.getName()].push_back(get); });
  for (auto global : llvm::make_early_inc_range(module.getOps<memref::GlobalOp>())) {
    auto values = dyn_cast_or_null<SplatElementsAttr>(global.getConstantInitValue());
    if (!values || values.getNumElements() <= maxStoredSplat)
      continue;
    auto b = ImplicitLocOpBuilder::atBlockBegin(global.getLoc(), &function.front());
    const Value buffer = memref::AllocOp::create(b, global.getType());
    const Value value = arith::ConstantOp::create(b, values.getSplatValue<TypedAttr>());
    const Value zero = arith::ConstantIndexOp::create(b, 0);
    const Value one = arith::ConstantIndexOp::create(b, 1);
    SmallVector<Value> indices;
    for (const int64_t size : global.getType().getShape()) {
      auto loop = scf::ForOp::create(b, zero, arith::ConstantIndexOp::create(b, size), one);
      indices.push_back(loop.getInductionVar());
      b.setInsertionPointToStart(loop.getBody());
    }
    memref::StoreOp::create(b, value, buffer, indices);
    for (memref::GetGlobalOp get : uses.lookup(global.getSymName())) {
      get.replaceAllUsesWith(buffer);
      get.erase();
    }
    global.erase();
  }
}

void outlineNests(func::FuncOp function) {
  SmallVector<Operation *> nests;
  for (Operation &op : function.front())
    if (isa<LoopLikeOpInterface>(op))
      nests.push_back(&op);
  if (nests.size() > maxNestsInPlace)
    for (auto [i, nest] : llvm::enumerate(nests))
      outline(nest, concat("reference.nest", i));
}

} // namespace lowtune
