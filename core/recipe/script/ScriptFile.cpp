#include "core/recipe/script/ScriptFile.h"

#include "core/import/Read.h"
#include "core/recipe/script/Options.h"

#include "mlir/IR/Builders.h"
#include "llvm/ADT/StringSet.h"

namespace lowtune {
namespace {

using namespace mlir;

bool isSequence(Operation *op) { return isNamed(op, "transform.named_sequence"); }

std::string nameOf(Operation *sequence) {
  const auto name = sequence->getAttrOfType<StringAttr>(SymbolTable::getSymbolAttrName());
  return name ? name.str() : "";
}

/// The one that has the entry's name, or else the only one that no other runs.
Operation *findEntry(ModuleOp file) {
  std::vector<Operation *> sequences;
  llvm::StringSet<> called;
  for (Operation *op : opsIn(file)) {
    if (isSequence(op) && isa<ModuleOp>(op->getParentOp()) && op->getNumRegions() == 1 &&
        !op->getRegion(0).empty())
      sequences.push_back(op);
    op->getAttrDictionary().walk([&](FlatSymbolRefAttr name) { called.insert(name.getValue()); });
  }
  const auto hasTheName = [](Operation *op) { return nameOf(op) == entrySequence; };
  const bool isDeclared = llvm::any_of(sequences, hasTheName);
  llvm::erase_if(sequences, [&](Operation *op) {
    return isDeclared ? !hasTheName(op) : called.contains(nameOf(op));
  });
  if (sequences.empty())
    reject(file.getLoc(),
           "has no sequence to start from; a script needs `transform.named_sequence @",
           entrySequence, "(%root: !transform.any_op)`, and a pipeline a name that ends in .toml");
  if (sequences.size() > 1)
    reject(sequences[1]->getLoc(), "both @", nameOf(sequences[1]), " and @", nameOf(sequences[0]),
           " at ", describe(sequences[0]->getLoc()), " could be the entry; name just one @",
           entrySequence);
  Operation *entry = sequences.front();
  if (const unsigned count = entry->getRegion(0).getNumArguments(); count != 1)
    reject(entry->getLoc(), "the entry @", nameOf(entry), " takes ", count,
           " arguments; it must take one, the program's module");
  return entry;
}

/// Leaves behind a payload that shares the file.
OwningOpRef<ModuleOp> libraryAround(Operation *entry) {
  auto parent = cast<ModuleOp>(entry->getParentOp());
  OwningOpRef<ModuleOp> library = ModuleOp::create(parent.getLoc());
  for (Operation *outer = parent; outer; outer = outer->getParentOp())
    for (const NamedAttribute setting : outer->getAttrs())
      if (setting.getName().strref().starts_with("lowtune.") &&
          !(*library)->hasAttr(setting.getName()))
        (*library)->setAttr(setting.getName(), setting.getValue());
  (*library)->setAttr("transform.with_named_sequence", UnitAttr::get(entry->getContext()));
  SymbolTable::setSymbolName(entry, entrySequence);
  SymbolTable::setSymbolVisibility(entry, SymbolTable::Visibility::Public);
  for (Operation &op : llvm::make_early_inc_range(*entry->getBlock()))
    if (llvm::any_of(opsIn(&op), isSequence))
      op.moveBefore(library->getBody(), library->getBody()->end());
  return library;
}

std::string textIn(Location place, StringRef key, Attribute value) {
  const auto text = dyn_cast<StringAttr>(value);
  if (!text)
    reject(place, key.str(), " is ", spell(value), ", where a string belongs");
  return text.str();
}

std::vector<std::string> textsIn(Location place, StringRef key, Attribute value) {
  const auto list = dyn_cast<ArrayAttr>(value);
  std::vector<std::string> texts;
  for (const Attribute item : list ? list.getValue() : ArrayRef(value))
    texts.push_back(textIn(place, key, item));
  return texts;
}

int secondsIn(Location place, Attribute value) {
  const std::int64_t seconds = isa<BoolAttr>(value) ? 0 : numberIn(value).value_or(0);
  if (seconds < 1 || seconds > mostCompileSeconds)
    reject(place, "lowtune.timeout is ", spell(value), "; give whole seconds from 1 to ",
           mostCompileSeconds);
  return static_cast<int>(seconds);
}

void readSettings(ModuleOp library, Recipe &recipe) {
  const Location place = library.getLoc();
  for (const NamedAttribute setting : library->getAttrs()) {
    const StringRef key = setting.getName();
    const Attribute value = setting.getValue();
    if (key == "lowtune.opt")
      recipe.tools.opt = textIn(place, key, value);
    else if (key == "lowtune.pass_plugins")
      recipe.tools.passPlugins = textsIn(place, key, value);
    else if (key == "lowtune.dialect_plugins")
      recipe.tools.dialectPlugins = textsIn(place, key, value);
    else if (key == "lowtune.reference")
      recipe.tools.reference = textIn(place, key, value);
    else if (key == "lowtune.timeout")
      recipe.compileSeconds = secondsIn(place, value);
    else if (key.starts_with("lowtune."))
      reject(place, "unknown attribute ", key.str(),
             "; there are lowtune.opt, lowtune.pass_plugins, lowtune.dialect_plugins, "
             "lowtune.reference and lowtune.timeout");
  }
}

/// llvm/lighthouse has an op of its own with the same meaning.
void adoptLighthouseConstraints(ModuleOp library) {
  library.walk([](Operation *op) {
    if (!isNamed(op, "transform_smt_ext.constrain_params"))
      return;
    OperationState state(op->getLoc(), constraintOp, op->getOperands(), op->getResultTypes());
    for (Region &region : op->getRegions())
      state.addRegion()->takeBody(region);
    op->replaceAllUsesWith(OpBuilder(op).create(state));
    op->erase();
  });
}

/// Verifies a copy in which an op that does nothing stands in for each unknown one.
void verifyKnownOps(ModuleOp library, const RecipeTools &tools) {
  for (Operation *op : opsIn(library))
    if (!op->isRegistered() && !tools.areUsed())
      reject(op->getLoc(), "unknown op '", spell(op->getName()),
             "'; name what defines it in the attribute lowtune.opt or lowtune.dialect_plugins");
  OwningOpRef<ModuleOp> copy = library.clone();
  copy->walk([](Operation *op) {
    if (op->isRegistered())
      return;
    OpBuilder builder(op);
    if (!op->use_empty())
      op->replaceAllUsesWith(builder.create(
          op->getLoc(), builder.getStringAttr("transform.tune.alternatives"), {},
          op->getResultTypes(), builder.getNamedAttr("name", builder.getStringAttr(""))));
    op->erase();
  });
  verifyOrReject(*copy, "correct the script");
}

} // namespace

OwningOpRef<ModuleOp> readScript(MLIRContext &context, const RecipeFile &file, Recipe &recipe) {
  context.allowUnregisteredDialects();
  const OwningOpRef<ModuleOp> whole = readAsWritten(
      context, file.path, file.text,
      "check its name, or write an op of your own in the generic form, with its name in quotes");
  OwningOpRef<ModuleOp> library = libraryAround(findEntry(*whole));
  readSettings(*library, recipe);
  adoptLighthouseConstraints(*library);
  verifyKnownOps(*library, recipe.tools);
  return library;
}

} // namespace lowtune
