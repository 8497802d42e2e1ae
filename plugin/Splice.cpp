#include "plugin/Splice.h"

#include "mlir/IR/SymbolTable.h"
#include "mlir/Interfaces/FunctionInterfaces.h"

namespace lowtune {
namespace {

using namespace mlir;

void eraseWithHelpers(Operation *symbol, SymbolTable &symbols) {
  SmallVector<StringAttr> used;
  if (const auto uses = SymbolTable::getSymbolUses(symbol))
    for (const SymbolTable::SymbolUse &use : *uses)
      used.push_back(use.getSymbolRef().getRootReference());
  symbols.erase(symbol);
  for (StringAttr name : used)
    if (auto helper = symbols.lookup<SymbolOpInterface>(name);
        helper && helper.isPrivate() && helper.symbolKnownUseEmpty(symbols.getOp()))
      eraseWithHelpers(helper, symbols);
}

} // namespace

LogicalResult spliceTuned(ModuleOp module, ModuleOp tuned) {
  // lowtune looks through modules that hold nothing but another.
  while (llvm::hasSingleElement(*module.getBody()) && isa<ModuleOp>(module.getBody()->front()))
    module = cast<ModuleOp>(module.getBody()->front());
  SymbolTable symbols(module), newSymbols(tuned);
  FunctionOpInterface entry = *llvm::find_if(tuned.getOps<FunctionOpInterface>(),
                                             [](FunctionOpInterface f) { return f.isPublic(); });
  auto original = symbols.lookup<FunctionOpInterface>(entry.getName());
  if (!original)
    return emitError(module.getLoc())
           << "lowtune tuned @" << entry.getName() << ", which is not here";
  if (original.getFunctionType() != entry.getFunctionType() &&
      !original.symbolKnownUseEmpty(module))
    return emitError(original.getLoc())
           << "@" << entry.getName()
           << " is called in this module, but its tuned form has the type "
           << entry.getFunctionType() << "; apply the pass to the caller, or bufferize first";

  for (Operation &op : llvm::make_early_inc_range(tuned)) {
    const StringAttr name = SymbolTable::getSymbolName(&op);
    Operation *other = symbols.lookup(name);
    if (&op == entry || !other)
      continue;
    // A function of libm cannot take another name.
    if (auto declared = dyn_cast<FunctionOpInterface>(op); declared && declared.isExternal()) {
      auto own = dyn_cast<FunctionOpInterface>(other);
      if (!own || own.getFunctionType() != declared.getFunctionType())
        return emitError(other->getLoc())
               << "the tuned code calls libm's " << name << "; give this symbol another name";
      newSymbols.erase(&op);
    } else if (failed(newSymbols.renameToUnique(&op, {&symbols}))) {
      return emitError(original.getLoc()) << "no free name for " << name;
    }
  }
  for (const NamedAttribute attribute : tuned->getDiscardableAttrs())
    module->setAttr(attribute.getName(), attribute.getValue());
  entry.setVisibility(original.getVisibility());
  module.getBody()->getOperations().splice(original->getIterator(),
                                           tuned.getBody()->getOperations());
  eraseWithHelpers(original, symbols);
  return success();
}

} // namespace lowtune
