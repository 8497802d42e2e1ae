// From a module of functions to one function without calls.
#include "core/import/Entry.h"

#include "core/import/RunnerCalls.h"
#include "core/import/Upgrade.h"

#include "mlir/IR/IRMapping.h"
#include "llvm/ADT/StringSet.h"

namespace lowtune {
namespace {

using namespace mlir;

/// Calls that fan out can make a short file grow exponentially.
constexpr std::size_t maxInlinedOps = 1'000'000;
constexpr std::size_t maxCallDepth = 1000;

std::string namesOf(ArrayRef<func::FuncOp> functions) {
  return llvm::join(llvm::map_range(functions, [](func::FuncOp f) { return f.getName(); }), ", ");
}

/// Upstream's inliner is of no use here: it leaves a call alone where the callee's affine ops would
/// become invalid.
class Inliner {
public:
  explicit Inliner(Operation *module) : symbols(module) {}

  void expand(func::FuncOp function) {
    active.insert(function);
    SmallVector<func::CallOp> calls;
    function.walk([&](func::CallOp call) { calls.push_back(call); });
    for (func::CallOp call : calls) {
      auto callee = symbols.lookup<func::FuncOp>(call.getCallee());
      if (isPrint(call) || isClock(call))
        continue;
      if (callee.isExternal())
        reject(call.getLoc(), "@", callee.getName().str(),
               " is called but has no body; define it in this file, or use an op of the math "
               "dialect in its place");
      if (active.contains(callee))
        reject(call.getLoc(), "the call of @", callee.getName().str(),
               " is recursive; write the recursion as a loop");
      if (active.size() > maxCallDepth)
        reject(call.getLoc(), "calls nest more than ", maxCallDepth, " deep; flatten the program");
      expand(callee);
      replace(call, callee);
    }
    active.erase(function);
  }

private:
  void replace(func::CallOp call, func::FuncOp callee) {
    inlinedOps += opsIn(callee).size();
    if (inlinedOps > maxInlinedOps)
      reject(call.getLoc(), "inlining the calls gives more than ", maxInlinedOps,
             " ops; tune a smaller part with --function");
    IRMapping values;
    values.map(callee.getArguments(), call.getOperands());
    OpBuilder b(call);
    for (Operation &op : callee.front().without_terminator())
      b.clone(op, values);
    for (auto [result, returned] :
         llvm::zip(call.getResults(), callee.front().getTerminator()->getOperands()))
      result.replaceAllUsesWith(values.lookup(returned));
    call.erase();
  }

  SymbolTable symbols;
  DenseSet<Operation *> active;
  std::size_t inlinedOps = 0;
};

} // namespace

SmallVector<func::FuncOp> uncalledFunctions(ModuleOp module) {
  llvm::StringSet<> called;
  module.walk([&](func::CallOp call) { called.insert(call.getCallee()); });
  return llvm::filter_to_vector(module.getOps<func::FuncOp>(), [&](func::FuncOp f) {
    return !f.isExternal() && f.isPublic() && !called.contains(f.getName());
  });
}

func::FuncOp chooseEntry(ModuleOp module, const std::string &name) {
  SmallVector<func::FuncOp> defined;
  for (auto function : module.getOps<func::FuncOp>())
    if (!function.isExternal())
      defined.push_back(function);
  if (defined.empty())
    reject(module.getLoc(), "holds no function with a body at its top level; put the program in a "
                            "func.func");
  if (!name.empty()) {
    for (func::FuncOp function : defined)
      if (function.getName() == StringRef(name).ltrim('@'))
        return function;
    reject(module.getLoc(), "defines no function '", name,
           "'; --function takes one of: ", namesOf(defined));
  }

  // A body that was not read may call any of the others.
  SmallVector<func::FuncOp> read = defined;
  llvm::erase_if(read, [](func::FuncOp f) { return isNamed(&f.front().front(), unreadBody); });
  if (!read.empty() && read.size() < defined.size())
    reject(module.getLoc(),
           "has functions that use '!llvm.ptr', which is not supported; of the others, choose one "
           "with --function: ",
           namesOf(read));

  SmallVector<func::FuncOp> entries = uncalledFunctions(module);
  if (entries.empty())
    entries = defined;
  if (entries.size() > 1)
    reject(module.getLoc(),
           "has several functions that could be the entry; choose one with "
           "--function: ",
           namesOf(entries));
  return entries.front();
}

void dropUnused(func::FuncOp entry, Notes &notes) {
  auto module = entry->getParentOfType<ModuleOp>();
  const SymbolTable symbols(module);
  SetVector<Operation *> used;
  used.insert(entry);
  for (std::size_t i = 0; i < used.size(); ++i)
    used[i]->walk([&](Operation *op) {
      for (const NamedAttribute attribute : op->getAttrDictionary())
        if (auto reference = dyn_cast<SymbolRefAttr>(attribute.getValue()))
          if (Operation *target = symbols.lookup(reference.getRootReference()))
            used.insert(target);
    });
  for (Operation &op : llvm::make_early_inc_range(module)) {
    if (used.contains(&op))
      continue;
    if (isNamed(&op, "ml_program.global"))
      notes.add(&op, "dropped an unused 'ml_program.global'");
    op.dropAllUses();
    op.erase();
  }
}

void inlineCalls(func::FuncOp entry) { Inliner(entry->getParentOp()).expand(entry); }

} // namespace lowtune
