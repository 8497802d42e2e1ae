// The steps from a user's file to one function of loops over static buffers.
#include "core/import/Import.h"

#include "core/import/AffineChains.h"
#include "core/import/Arguments.h"
#include "core/import/Bufferize.h"
#include "core/import/Dialects.h"
#include "core/import/Entry.h"
#include "core/import/Example.h"
#include "core/import/Foreign.h"
#include "core/import/Globals.h"
#include "core/import/Int4.h"
#include "core/import/Normalize.h"
#include "core/import/OpenShapes.h"
#include "core/import/QuantCasts.h"
#include "core/import/Read.h"
#include "core/import/RepairAffine.h"
#include "core/import/RunnerCalls.h"
#include "core/import/TmTensor.h"
#include "core/import/Upgrade.h"
#include "core/import/Weights.h"

#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/IR/DialectResourceBlobManager.h"
#include "mlir/IR/TypeUtilities.h"
#include "mlir/Interfaces/LoopLikeInterface.h"
#include "llvm/ADT/ScopeExit.h"

namespace lowtune {
namespace {

using namespace mlir;

constexpr const char *checkShapes = "check the shapes given for the arguments";

bool isFrom(Operation *op, std::initializer_list<StringRef> dialects) {
  return llvm::is_contained(dialects, op->getName().getDialectNamespace());
}

bool anyOp(ModuleOp module, function_ref<bool(Operation *)> matches) {
  return llvm::any_of(opsIn(module), matches);
}

SmallVector<Type> typesOf(Operation *op) {
  SmallVector<Type> types(op->getResultTypes());
  for (Region &region : op->getRegions())
    llvm::append_range(types, region.getArgumentTypes());
  return types;
}

bool makesTensors(Operation *op) { return llvm::any_of(typesOf(op), llvm::IsaPred<TensorType>); }

void rejectUnknown(ModuleOp module) {
  auto refuse = [&](Operation *op, const char *what, const std::string &name) {
    reject(op->getLoc(), "unknown ", what, " '", name, "'; ",
           conversionFor(name, describe(module.getLoc())).value_or(lowerItFirst));
  };
  for (Operation *op : opsIn(module)) {
    if (isNamed(op, unreadBody))
      reject(op->getLoc(), "the type '!llvm.ptr' is not supported; write this function on memrefs");
    if (!op->isRegistered())
      refuse(op, "op", spell(op->getName()));
    for (const Type type : typesOf(op))
      if (const Type element = getElementTypeOrSelf(type); isa<OpaqueType>(element))
        refuse(op, "type", spell(element));
  }
}

void rejectOpsOutside(ModuleOp module, std::initializer_list<StringRef> dialects) {
  for (Operation *op : opsIn(module))
    if (!isFrom(op, dialects) && !isa<ModuleOp, func::FuncOp, func::ReturnOp>(op))
      reject(op->getLoc(), "'", spell(op->getName()), "' is not supported; ", lowerItFirst);
}

struct Entry {
  func::FuncOp function;
  bool isExample = false; ///< Or a part of one that takes no array.
  ExampleCall call;
};

Entry findEntry(ModuleOp module, const std::string &name, Notes &notes) {
  const func::FuncOp example = findExample(module);
  const func::FuncOp kernel = example && name.empty() ? chooseKernel(example, notes) : nullptr;
  Entry entry{.function = kernel ? kernel : chooseEntry(module, name)};
  entry.isExample =
      entry.function == example ||
      (kernel && llvm::none_of(entry.function.getArgumentTypes(), llvm::IsaPred<ShapedType>));
  if (example)
    entry.call = callOf(entry.function, example);
  entry.call.wasChosen = kernel != nullptr;
  return entry;
}

/// Gives a valid module in today's syntax, with only the entry function and what that refers to.
Entry loadEntry(ModuleOp module, const std::string &name, Notes &notes) {
  upgradeOps(module, notes);
  upgradeQuantized(module, notes);
  upgradeTosa(module, notes);
  upgradeUnsigned(module);
  repairAffine(module, notes);
  // What is unknown may stay in functions that are not used, but where the file has other faults it
  // is their likeliest cause.
  try {
    verifyOrReject(module, "correct the file so that mlir-opt accepts it");
  } catch (const InputError &) {
    module.walk([](Operation *op) {
      if (isNamed(op, unreadBody))
        op->erase();
    });
    rejectUnknown(module);
    throw;
  }
  if (module.getOps<func::FuncOp>().empty())
    rejectUnknown(module);
  Entry entry = findEntry(module, name, notes);
  dropUnused(entry.function, notes);
  rejectUnknown(module);
  return entry;
}

void structureBranches(ModuleOp module) {
  auto hasBranches = [](Operation *op) {
    return op->getNumRegions() == 1 && op->getRegion(0).getBlocks().size() > 1;
  };
  if (!anyOp(module, hasBranches))
    return;
  const char *remedy = "write the branches with scf.if and scf.while";
  cutAffineChains(module);
  runOrReject(module, "lift-cf-to-scf,canonicalize", remedy);
  for (Operation *op : opsIn(module))
    if (hasBranches(op))
      reject(op->getLoc(), "'", spell(op->getName()), "' has several blocks; ", remedy);
}

/// Folds the sizes that are now known into the types. A shape that contradicts another survives
/// that as a pair of casts, through a type with `?`.
void propagateShapes(ModuleOp module) {
  cutAffineChains(module);
  runOrReject(module, "canonicalize,resolve-ranked-shaped-type-result-dims,canonicalize",
              checkShapes);
  settleOpenShapes(module);
  for (Operation *op : opsIn(module))
    for (const Value result : op->getResults())
      if (const Type source = beforeCasts(result).getType();
          failed(verifyCompatibleShape(source, result.getType())))
        reject(op->getLoc(), "a ", spell(source), " is used as a ", spell(result.getType()), "; ",
               checkShapes);
}

void narrowResultTypes(func::FuncOp function) {
  Operation *exit = function.front().getTerminator();
  for (OpOperand &operand : exit->getOpOperands()) {
    Operation *cast = operand.get().getDefiningOp();
    const Value source = beforeCasts(operand.get());
    if (source == operand.get() || !llvm::cast<ShapedType>(source.getType()).hasStaticShape())
      continue;
    operand.set(source);
    if (cast->use_empty())
      cast->erase();
  }
  function.setType(FunctionType::get(function.getContext(), function.getArgumentTypes(),
                                     exit->getOperandTypes()));
}

void settleResults(func::FuncOp function, std::vector<Parameter> &results) {
  narrowResultTypes(function);
  const Location location = function.front().getTerminator()->getLoc();
  for (auto [result, type] : llvm::zip(results, function.getResultTypes())) {
    auto shaped = dyn_cast<ShapedType>(type);
    if (shaped && !shaped.hasStaticShape())
      reject(location, "the shape of ", result.name, ", ", spell(type),
             ", does not follow from the arguments; fix the sizes that it depends on with --arg");
    if (shaped)
      setShape(result, shaped.getShape(), location);
  }
}

/// Each pass also folds whatever it meets, so it runs only where it has work.
void lowerToLoops(ModuleOp module) {
  auto lower = [&](const char *pipeline, function_ref<bool(Operation *)> matches) {
    if (anyOp(module, matches))
      runOrReject(module, pipeline, lowerItFirst);
  };
  lower("scf-forall-to-parallel", [](Operation *op) { return isNamed(op, "scf.forall"); });
  lower("convert-linalg-to-loops", [](Operation *op) { return isFrom(op, {"linalg"}); });
  lower("affine-expand-index-ops-as-affine", [](Operation *op) {
    return isNamed(op, "affine.delinearize_index") || isNamed(op, "affine.linearize_index");
  });
}

/// The dependence test grows steeply with the loops around an access.
void rejectDeepLoops(Operation *op, int depth = 0) {
  constexpr int most = 32;
  if (auto loop = dyn_cast<LoopLikeOpInterface>(op))
    depth += static_cast<int>(loop.getLoopInductionVars().value_or(SmallVector<Value>(1)).size());
  if (depth > most)
    reject(op->getLoc(), "loops nest more than ", most, " deep; flatten the program");
  for (Region &region : op->getRegions())
    for (Operation &inner : region.getOps())
      rejectDeepLoops(&inner, depth);
}

/// Unknown ops have to parse, so that they can be upgraded or named.
[[nodiscard]] auto prepareToRead(MLIRContext &context) {
  llvm::scope_exit restore([&context, allowed = context.allowsUnregisteredDialects()] {
    context.allowUnregisteredDialects(allowed);
  });
  context.allowUnregisteredDialects();
  for (const char *dialect :
       {"affine", "arith", "bufferization", "func", "memref", "scf", "tensor"})
    context.getOrLoadDialect(dialect);
  return restore;
}

bool lacksData(Operation *op) {
  if (auto global = dyn_cast<memref::GlobalOp>(op); global && global.isExternal())
    return true;
  return llvm::any_of(op->getAttrDictionary(), [](NamedAttribute named) {
    auto resource = dyn_cast<DenseResourceElementsAttr>(named.getValue());
    return resource && !resource.getRawHandle().getBlob();
  });
}

} // namespace

Imported importAsWritten(MLIRContext &context, const ImportRequest &request) {
  const auto reading = prepareToRead(context);
  Notes notes, unsaid;
  OwningOpRef<ModuleOp> owner = readModule(context, request, notes);
  const ModuleOp module = *owner;
  const Entry entry = loadEntry(module, request.function, notes);
  func::FuncOp function = entry.function;
  if (entry.isExample || anyOp(module, isPrint) || anyOp(module, isClock)) {
    structureBranches(module);
    inlineCalls(function);
    dropRunnerCalls(function, entry.isExample || entry.call.wasChosen, notes);
    dropUnused(function, unsaid);
    repairAffine(module, unsaid);
  }
  lowerProgramGlobals(module);
  Signature signature{.name = function.getName().str(),
                      .arguments = settleArguments(function, request, entry.call, notes)};
  function.setPublic();
  const bool specialized = specialize(function, signature.arguments);
  if (specialized) {
    upgradeTosa(module, notes);
    if (anyOp(module, [](Operation *op) { return isFrom(op, {"tosa"}); }))
      inferTosaShapes(module, notes);
    verifyOrReject(module, checkShapes);
    propagateShapes(module);
    narrowResultTypes(function);
  }
  lowerTmTensor(module);
  if (anyOp(module, lacksData)) {
    Weights weights(module, request, Weights::Stored::AreCopied);
    weights.withholdData();
    weights.supplyMissing(notes);
    weights.restore();
  }
  verifyOrReject(module, checkShapes);
  return {std::move(owner), std::move(signature), notes.lines(), specialized};
}

Imported importFile(MLIRContext &context, const ImportRequest &request) {
  const auto reading = prepareToRead(context);
  Notes notes, unsaid;
  OwningOpRef<ModuleOp> owner = readModule(context, request, notes);
  const ModuleOp module = *owner;
  const Entry entry = loadEntry(module, request.function, notes);
  func::FuncOp function = entry.function;
  defineUndefined(module, notes);
  structureBranches(module);
  inlineCalls(function);
  removeWrappers(module);
  dropRunnerCalls(function, entry.isExample || entry.call.wasChosen, notes);
  dropUnused(function, unsaid);
  repairAffine(module, unsaid);
  lowerProgramGlobals(module);
  packInt4Tensors(function);
  Weights weights(module, request, Weights::Stored::Stay);
  prepareVectorsAndComplex(function);
  weights.withholdData();
  if (anyOp(module, [](Operation *op) { return isFrom(op, {"quant"}); }))
    lowerQuantCasts(module);
  rejectUnsigned(module);
  rejectOpsOutside(module, {"affine", "arith", "bufferization", "builtin", "cf", "complex", "index",
                            "linalg", "math", "memref", "scf", "shape", "tensor", "tm_tensor",
                            "tosa", "ub", "vector"});

  Signature signature{.name = function.getName().str(),
                      .arguments = settleArguments(function, request, entry.call, notes)};
  for (auto [i, type] : llvm::enumerate(function.getResultTypes()))
    signature.results.push_back(parameterOf(concat("result", i), type, function.getLoc()));
  // Attributes such as llvm.linkage speak to another tool chain.
  function->setDiscardableAttrs(ArrayRef<NamedAttribute>());
  function.removeArgAttrsAttr();
  function.removeResAttrsAttr();
  function.setPublic();
  const bool specialized = specialize(function, signature.arguments);
  if (specialized) {
    upgradeTosa(module, notes);
    verifyOrReject(module, checkShapes);
  }

  lowerTosa(function, notes);
  simplifyTypes(module);
  lowerShapeOps(module);
  const bool hasTensors = anyOp(module, makesTensors);
  if (specialized || hasTensors || entry.isExample || anyOp(module, [](Operation *op) {
        return isFrom(op, {"cf", "index"}) || isa<memref::DimOp, memref::RankOp>(op) ||
               (isa<memref::AllocOp, memref::AllocaOp>(op) && op->getNumOperands() > 0);
      }))
    propagateShapes(module);
  dropAssertions(module, notes);
  lowerTmTensor(module);
  weights.withholdRest();
  weights.supplyMissing(notes);
  narrowResultTypes(function);
  if (hasTensors)
    bufferize(function);
  lowerToLoops(module);
  removeWrappers(module);
  lowerVectors(function);
  lowerComplex(function);
  lowerIndexOps(module);
  rejectDeepLoops(module);

  defineUndefined(module, unsaid);
  expandFloatClasses(module);
  defineLongShifts(module);
  dropUnused(function, unsaid);
  function.removeArgAttrsAttr();
  llvm::for_each(signature.arguments, addComplexParts);
  settleResults(function, signature.results);
  rejectOpsOutside(module, {"affine", "arith", "math", "memref", "scf"});
  repairAffine(module, unsaid);
  weights.restore();
  holdInt4InBytes(module);
  verifyOrReject(module, checkShapes);
  return {std::move(owner), std::move(signature), notes.lines(), specialized};
}

} // namespace lowtune
