// Finds the kernel of a runnable example, and the sizes that the example gives it.
#include "core/import/Example.h"

#include "core/import/Entry.h"
#include "core/import/Normalize.h"
#include "core/import/RepairAffine.h"
#include "core/import/RunnerCalls.h"
#include "core/import/Upgrade.h"

#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/IR/Matchers.h"
#include "mlir/Interfaces/IndexingMapOpInterface.h"
#include "mlir/Interfaces/LoopLikeInterface.h"

namespace lowtune {
namespace {

using namespace mlir;

bool isArray(Type type) { return isa<ShapedType>(type); }
bool isUnread(func::FuncOp function) { return isNamed(&function.front().front(), unreadBody); }

/// The loops that an op has, or stands for.
int loopsOf(Operation *op) {
  if (auto loop = dyn_cast<LoopLikeOpInterface>(op))
    return static_cast<int>(loop.getLoopInductionVars().value_or(SmallVector<Value>(1)).size());
  if (auto mapped = dyn_cast<IndexingMapOpInterface>(op))
    return static_cast<int>(mapped.getIndexingMapsArray().front().getNumDims());
  auto result =
      op->getNumResults() > 0 ? dyn_cast<ShapedType>(op->getResult(0).getType()) : nullptr;
  if (!result || !result.hasRank() || isa<MemRefType>(result) ||
      isa<CastOpInterface, func::CallOp>(op))
    return 0;
  const StringRef name = op->getName().getStringRef();
  return static_cast<int>(result.getRank()) + (name.contains("conv") ? 3 : name.contains("matmul"));
}

/// Filling an array, and reading one in order to print it, are no work.
bool worksOnArrays(Operation *op) {
  if (isPrint(op) || isNamed(op, "linalg.fill") || isa<LoopLikeOpInterface>(op) ||
      (isNamed(op, "vector.transfer_read") && llvm::all_of(op->getUsers(), isPrint)))
    return false;
  return (loopsOf(op) > 0 && op->getNumOperands() > 0) ||
         (hasEffect<MemoryEffects::Write>(op) && op->getParentOfType<LoopLikeOpInterface>());
}

/// A tensor may serve only as the place or the shape of a result.
bool readsValues(OpOperand &use) {
  Operation *user = use.getOwner();
  if (isa<IndexingMapOpInterface>(user) && user->getNumRegions() == 1)
    if (const auto elements = user->getRegion(0).getArguments();
        elements.size() == user->getNumOperands())
      return !elements[use.getOperandNumber()].use_empty();
  return !isNamed(user, "tensor.dim");
}

/// Whether an op passes a buffer on in a way that its effects do not show.
bool hidesUse(Operation *user) {
  return !user->isRegistered() || user->hasTrait<OpTrait::IsTerminator>() ||
         isa<LoopLikeOpInterface>(user) || isNamed(user, "bufferization.to_tensor");
}

class Functions {
public:
  explicit Functions(ModuleOp module) : symbols(module) {}

  /// Null unless `op` calls a function whose body was read.
  func::FuncOp calledBy(Operation *op) const {
    auto call = dyn_cast<func::CallOp>(op);
    auto callee = call ? symbols.lookup<func::FuncOp>(call.getCallee()) : nullptr;
    return callee && !callee.isExternal() && !isUnread(callee) ? callee : nullptr;
  }

  /// The ops of a function, and of all that it calls.
  std::vector<Operation *> reachedFrom(func::FuncOp function) const {
    std::vector<Operation *> ops = opsIn(function);
    DenseSet<Operation *> seen{function};
    for (std::size_t i = 0; i < ops.size(); ++i)
      if (const func::FuncOp callee = calledBy(ops[i]); callee && seen.insert(callee).second)
        llvm::append_range(ops, opsIn(callee));
    return ops;
  }

  /// Whether an array is read or written, also through views and calls. Printing does not count.
  template <typename Effect>
  bool undergoes(Value array) const {
    constexpr bool asksForReads = std::is_same_v<Effect, MemoryEffects::Read>;
    if (!isa<BaseMemRefType>(array.getType()))
      return asksForReads && llvm::any_of(array.getUses(), readsValues);
    SetVector<Value> aliases;
    aliases.insert(array);
    for (std::size_t i = 0; i < aliases.size(); ++i)
      for (OpOperand &use : aliases[i].getUses()) {
        Operation *user = use.getOwner();
        if (func::FuncOp callee = calledBy(user))
          aliases.insert(callee.getArgument(use.getOperandNumber()));
        else if (!isPrint(user) && (hasEffect<Effect>(user, use.get()) || hidesUse(user)))
          return true;
        aliases.insert_range(llvm::make_filter_range(
            user->getResults(), [](Value value) { return isa<BaseMemRefType>(value.getType()); }));
      }
    return false;
  }

  bool writesGlobal(Operation *op) const {
    return isNamed(op, "ml_program.global_store") ||
           (isa<memref::GetGlobalOp>(op) && undergoes<MemoryEffects::Write>(op->getResult(0)));
  }

  SymbolTable symbols;
};

/// How much a function looks like the point of an example. Earlier members count for more.
struct Rank {
  bool takesData = false; ///< Otherwise it may only make the inputs of another.
  bool isTimed = false;
  bool takesArray = false;
  int loops = 0; ///< The deepest nest.
  bool givesArray = false;
  int64_t arraysRead = 0;
  auto operator<=>(const Rank &) const = default;
};

/// Nothing for a function that only prints.
std::optional<Rank> rankOf(func::FuncOp function, bool isTimed, const Functions &functions) {
  Rank rank{.isTimed = isTimed,
            .takesArray = llvm::any_of(function.getArgumentTypes(), isArray),
            .givesArray = llvm::any_of(function.getResultTypes(), isArray)};
  for (const Value argument : function.getArguments())
    if (isArray(argument.getType())) {
      rank.arraysRead += functions.undergoes<MemoryEffects::Read>(argument);
      rank.givesArray |= functions.undergoes<MemoryEffects::Write>(argument);
    }
  bool computes = function.getNumResults() > 0 || rank.givesArray;
  for (Operation *op : functions.reachedFrom(function)) {
    rank.isTimed |= isClock(op);
    int loops = 0;
    for (Operation *around = op; around; around = around->getParentOp())
      loops += loopsOf(around);
    rank.loops = std::max(rank.loops, loops);
    computes |= worksOnArrays(op) || isClock(op);
  }
  rank.takesData = rank.arraysRead > 0 || (rank.isTimed && rank.takesArray);
  return computes ? std::optional(rank) : std::nullopt;
}

using Candidates = llvm::MapVector<func::FuncOp, Rank>;

void offer(Candidates &candidates, func::FuncOp function, bool isTimed,
           const Functions &functions) {
  if (const std::optional<Rank> rank = rankOf(function, isTimed, functions))
    candidates[function] = std::max(candidates.lookup(function), *rank);
}

/// A function that takes no array is one more step of the example, and is looked into.
Candidates calledFrom(func::FuncOp example, const Functions &functions) {
  Candidates candidates;
  SetVector<func::FuncOp> steps;
  steps.insert(example);
  for (std::size_t i = 0; i < steps.size(); ++i) {
    const std::vector<Operation *> ops = opsIn(steps[i]);
    int64_t readings = 0;
    const int64_t allReadings = llvm::count_if(ops, isClock);
    for (Operation *op : ops) {
      readings += isClock(op);
      func::FuncOp callee = functions.calledBy(op);
      if (callee && llvm::none_of(callee.getArgumentTypes(), isArray))
        steps.insert(callee);
      if (callee)
        offer(candidates, callee, readings % 2 == 1 && readings < allReadings, functions);
    }
  }
  return candidates;
}

/// Replaces the calls that are not to be inlined by ops that nothing folds or removes.
void hideCalls(ModuleOp module, StringRef kernel) {
  const Functions functions(module);
  for (Operation *op : opsIn(module)) {
    auto call = dyn_cast<func::CallOp>(op);
    func::FuncOp callee = functions.calledBy(op);
    if (!call || (callee && callee.getName() != kernel && callee.getBody().hasOneBlock()))
      continue;
    OperationState state(op->getLoc(),
                         call.getCallee() == kernel ? "example.kernel" : "example.call",
                         op->getOperands(), op->getResultTypes());
    op->replaceAllUsesWith(OpBuilder(op).create(state));
    op->erase();
  }
}

} // namespace

func::FuncOp findExample(ModuleOp module) {
  const SmallVector<func::FuncOp> entries = uncalledFunctions(module);
  const Functions functions(module);
  const auto named = llvm::find_if(
      entries, [](func::FuncOp f) { return f.getName() == "main" || f.getName() == "entry"; });
  if (named == entries.end() && entries.size() != 1)
    return nullptr;
  func::FuncOp main = named == entries.end() ? entries.front() : *named;
  if (isUnread(main))
    return main.getName() == "main" ? main : nullptr;
  if (llvm::any_of(main.getArgumentTypes(), isArray))
    return nullptr;
  const std::vector<Operation *> ops = functions.reachedFrom(main);
  if (llvm::any_of(ops, isPrint) || llvm::any_of(ops, isClock))
    return main;
  const bool returnsData = llvm::any_of(main.getOps<func::ReturnOp>(), [](func::ReturnOp exit) {
    return !llvm::all_of(exit.getOperands(), [](Value value) {
      return value.getType().isInteger() && matchPattern(value, m_Zero());
    });
  });
  const bool calls = llvm::any_of(ops, [&](Operation *op) { return functions.calledBy(op); });
  const bool isSilent =
      !returnsData && (calls || main.getNumResults() == 0) &&
      llvm::none_of(ops, [&](Operation *op) { return functions.writesGlobal(op); });
  return isSilent && (calls || named != entries.end()) ? main : nullptr;
}

func::FuncOp chooseKernel(func::FuncOp example, Notes &notes) {
  auto module = example->getParentOfType<ModuleOp>();
  const Functions functions(module);
  Candidates candidates = calledFrom(example, functions);
  // A body that was not read may call any function.
  if (isUnread(example))
    for (auto function : module.getOps<func::FuncOp>())
      if (!function.isExternal() && !isUnread(function))
        offer(candidates, function, false, functions);
  const bool worksItself = isUnread(example) || llvm::any_of(opsIn(example), worksOnArrays);
  if (worksItself || llvm::any_of(candidates.values(), [](const Rank &r) { return r.takesData; }))
    candidates.remove_if([](const auto &candidate) { return !candidate.second.takesData; });
  if (candidates.empty())
    return nullptr;
  func::FuncOp kernel = llvm::max_element(candidates, llvm::less_second())->first;
  SmallVector<StringRef> others;
  for (func::FuncOp other : candidates.keys())
    if (other != kernel)
      others.push_back(other.getName());
  notes.add(kernel,
            concat("took @", kernel.getName().str(), " as the entry, since @",
                   example.getName().str(), " only runs it as an example",
                   others.empty() ? "" : "; --function also takes: ", llvm::join(others, ", ")));
  return kernel;
}

ExampleCall callOf(func::FuncOp kernel, func::FuncOp example) {
  auto isOpen = [](Type type) {
    return type.isIntOrIndex() || (isArray(type) && !cast<ShapedType>(type).hasStaticShape());
  };
  if (kernel == example || llvm::none_of(kernel.getArgumentTypes(), isOpen))
    return {};
  const OwningOpRef<ModuleOp> copy = example->getParentOfType<ModuleOp>().clone();
  auto main = copy.get().lookupSymbol<func::FuncOp>(example.getName());
  // The example need not be one that lowtune can read. Then --arg has to give the sizes.
  try {
    Notes unsaid;
    hideCalls(*copy, kernel.getName());
    inlineCalls(main);
    dropUnused(main, unsaid);
    repairAffine(*copy, unsaid);
    runOrReject(*copy, "canonicalize,resolve-ranked-shaped-type-result-dims,canonicalize", "");
  } catch (const InputError &) {
    return {};
  }
  for (Operation *op : opsIn(main)) {
    if (!isNamed(op, "example.kernel"))
      continue;
    ExampleCall call{.place = describe(op->getLoc()), .caller = example.getName().str()};
    for (const Value operand : op->getOperands()) {
      ExampleCall::Passed &passed = call.arguments.emplace_back();
      if (auto type = dyn_cast<ShapedType>(beforeCasts(operand).getType())) {
        if (type.hasStaticShape())
          passed.shape = type.getShape().vec();
      } else if (APInt known; matchPattern(operand, m_ConstantInt(&known))) {
        passed.integer = known.trySExtValue();
      }
    }
    return call;
  }
  return {};
}

} // namespace lowtune
