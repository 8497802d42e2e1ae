// Takes printing and timing out of a function, and keeps what it computes.
//
//   func @f(%x) {                          func @f(%x) -> tensor<8xf32> {
//     %start = call @rtclock()               %y = ...
//     %y = ...                       =>      return %y
//     call @printMemrefF32(%y)             }
//   }
#include "core/import/RunnerCalls.h"

#include "core/import/Arrays.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/IR/Matchers.h"

namespace lowtune {
namespace {

using namespace mlir;

FlatSymbolRefAttr calleeOf(Operation *op) {
  return isa<CallOpInterface>(op) ? op->getAttrOfType<FlatSymbolRefAttr>("callee") : nullptr;
}

bool callsLibrary(Operation *op, function_ref<bool(StringRef)> matches) {
  const FlatSymbolRefAttr callee = calleeOf(op);
  if (!callee)
    return false;
  StringRef name = callee.getValue();
  name.consume_front("_mlir_ciface_");
  if (!matches(name))
    return false;
  auto function = SymbolTable::lookupNearestSymbolFrom<FunctionOpInterface>(op, callee);
  return function && function.isExternal();
}

std::string nameOf(Operation *op) {
  return calleeOf(op) ? "the call of @" + calleeOf(op).getValue().str()
                      : concat('\'', spell(op->getName()), '\'');
}

/// Where a value goes next, from this use.
SmallVector<Value> successorsOf(OpOperand &use) {
  Operation *user = use.getOwner(), *parent = user->getParentOp();
  const unsigned i = use.getOperandNumber();
  auto refuse = [&] {
    reject(user->getLoc(), "a clock decides how long this loop runs; tune what it repeats, with "
                           "--function, or give it a fixed count");
  };
  if (auto loop = dyn_cast<LoopLikeOpInterface>(user)) {
    const BlockArgument carried = loop.getTiedLoopRegionIterArg(&use);
    if (!carried)
      refuse();
    return {carried};
  }
  if (!user->hasTrait<OpTrait::IsTerminator>())
    return user->getResults();
  if (auto loop = dyn_cast<scf::WhileOp>(parent)) {
    if (!isa<scf::ConditionOp>(user))
      return {loop.getBeforeArguments()[i]};
    if (i == 0)
      refuse();
    return {loop.getAfterArguments()[i - 1], loop.getResult(i - 1)};
  }
  SmallVector<Value> next;
  if (i < parent->getNumResults())
    next.push_back(parent->getResult(i));
  if (auto loop = dyn_cast<LoopLikeOpInterface>(parent);
      loop && i < loop.getRegionIterArgs().size())
    next.push_back(loop.getRegionIterArgs()[i]);
  return next;
}

/// The readings of clocks, and what is computed from them.
SetVector<Value> timesIn(ArrayRef<Operation *> clocks) {
  SetVector<Value> times;
  for (Operation *clock : clocks)
    times.insert(clock->getResult(0));
  for (std::size_t i = 0; i < times.size(); ++i)
    for (OpOperand &use : times[i].getUses())
      times.insert_range(successorsOf(use));
  return times;
}

/// The array or number that printing `value` shows, if the function can return it. For an element
/// that is printed in a loop, that is its array.
Value shownBy(Value value, Block &body) {
  while (Operation *op = value.getDefiningOp()) {
    const bool isCast = isa<memref::CastOp>(op) || isNamed(op, "tensor.cast") ||
                        isNamed(op, "bufferization.to_buffer");
    const bool isElement =
        isa<memref::LoadOp>(op) || isNamed(op, "affine.load") || isNamed(op, "tensor.extract");
    if (!isCast && op->getBlock() == &body)
      return isElement && isa<BlockArgument>(op->getOperand(0)) ? nullptr : value;
    // Conversions for printing, loads and views all have their source first.
    if (op->getNumOperands() == 0 || op->getNumRegions() > 0 ||
        (op->getNumOperands() > 1 && !isa<ShapedType>(op->getOperand(0).getType())))
      return nullptr;
    value = op->getOperand(0);
  }
  return nullptr;
}

/// The buffers that an op writes, or a null value for those that it does not name.
SmallVector<Value> writtenBy(Operation *op) {
  SmallVector<Value> buffers;
  op->walk([&](MemoryEffectOpInterface user) {
    SmallVector<MemoryEffects::EffectInstance> effects;
    if (!isPrint(user))
      user.getEffects(effects);
    for (const auto &effect : effects)
      if (isa<MemoryEffects::Write>(effect.getEffect()))
        buffers.push_back(effect.getValue());
  });
  return buffers;
}

Operation *lastWriterIn(Block &body) {
  for (Operation &op : llvm::reverse(body))
    if (!writtenBy(&op).empty())
      return &op;
  return nullptr;
}

bool mayWriteArgument(func::FuncOp function) {
  return llvm::any_of(function.getArgumentTypes(), llvm::IsaPred<BaseMemRefType>) &&
         llvm::any_of(writtenBy(function), [](Value buffer) {
           return !buffer ||
                  !isa_and_nonnull<memref::AllocOp, memref::AllocaOp, memref::GetGlobalOp>(
                      beforeViews(buffer).getDefiningOp());
         });
}

Value copyBefore(Operation *op, Value buffer) {
  ImplicitLocOpBuilder b(op->getLoc(), op);
  const Value copy = memref::AllocOp::create(b, memref::getMixedSizes(b, b.getLoc(), buffer),
                                             cast<MemRefType>(buffer.getType()).getElementType());
  memref::CopyOp::create(b, buffer, copy);
  return copy;
}

SetVector<Value> printedIn(Block &body, ArrayRef<Operation *> prints,
                           function_ref<bool(Value)> isData) {
  Operation *lastWriter = lastWriterIn(body);
  SetVector<Value> printed;
  for (Operation *print : prints)
    for (const Value operand : print->getOperands()) {
      const Value value = isData(operand) ? shownBy(operand, body) : nullptr;
      if (!value || !isData(value))
        continue;
      Operation *at = body.findAncestorOpInBlock(*print);
      const bool mayChange =
          isa<MemRefType>(value.getType()) && lastWriter && at->isBeforeInBlock(lastWriter);
      printed.insert(mayChange ? copyBefore(at->getNextNode(), value) : value);
    }
  return printed;
}

/// Values that nothing uses, and the buffers that are written last.
SetVector<Value> droppedIn(Block &body, function_ref<bool(Value)> isData) {
  SetVector<Value> dropped;
  for (Operation &op : body)
    for (const Value result : op.getResults())
      if (result.use_empty() && isData(result) &&
          (isa<RankedTensorType>(result.getType()) || op.getNumRegions() > 0))
        dropped.insert(result);
  if (Operation *lastWriter = lastWriterIn(body); lastWriter && dropped.empty())
    for (const Value written : writtenBy(lastWriter))
      if (Value buffer = beforeViews(written); buffer && buffer.getParentBlock() == &body)
        dropped.insert(buffer);
  return dropped;
}

} // namespace

bool isPrint(Operation *op) {
  return isNamed(op, "vector.print") ||
         (op->getNumResults() == 0 &&
          callsLibrary(op, [](StringRef name) { return name.starts_with("print"); }));
}

bool isClock(Operation *op) {
  return op->getNumResults() == 1 && op->getResult(0).getType().isSignlessIntOrIndexOrFloat() &&
         callsLibrary(op, [](StringRef name) {
           return name == "rtclock" || name == "nanoTime" || name == "nano_time";
         });
}

void dropRunnerCalls(func::FuncOp function, bool isExample, Notes &notes) {
  const std::vector<Operation *> ops = opsIn(function);
  const auto prints = llvm::filter_to_vector(ops, isPrint);
  const auto clocks = llvm::filter_to_vector(ops, isClock);
  const SetVector<Value> times = timesIn(clocks);
  auto isData = [&](Value value) {
    return !times.contains(value) && !matchPattern(value, m_Constant());
  };

  Block &body = function.front();
  Operation *exit = body.getTerminator();
  if (llvm::none_of(exit->getOperands(), isData)) {
    SetVector<Value> results = printedIn(body, prints, isData);
    const bool printsData = !results.empty();
    const bool isBenchmark = !clocks.empty() || (isExample && exit->getNumOperands() == 0);
    if (isBenchmark && !printsData && !mayWriteArgument(function))
      results = droppedIn(body, isData);
    for (const Value result : results) {
      notes.add(describe(result.getLoc()),
                concat("@", function.getName().str(), " returns the value that it ",
                       printsData ? "prints" : "computes and drops"));
      (void)function.insertResult(function.getNumResults(), result.getType(), nullptr);
      exit->insertOperands(exit->getNumOperands(), result);
    }
  }

  for (Operation *print : prints) {
    notes.add(print, concat("dropped ", nameOf(print), ": the tuned code prints nothing"));
    print->erase();
  }
  for (Operation *clock : clocks) {
    notes.add(clock, concat("read ", nameOf(clock), " as zero: the tuned code has no clock"));
    OpBuilder b(clock);
    clock->replaceAllUsesWith(arith::ConstantOp::create(
        b, clock->getLoc(), b.getZeroAttr(clock->getResult(0).getType())));
    clock->erase();
  }
}

} // namespace lowtune
