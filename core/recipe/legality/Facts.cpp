// Takes a copy of the program through the front end of configs/recipes/stock.toml, and analyses the
// loops that its other passes will see.
#include "core/recipe/legality/Facts.h"

#include "core/EmbeddedFiles.h"
#include "core/import/Report.h"
#include "core/recipe/legality/Dependences.h"
#include "core/recipe/legality/Findings.h"
#include "core/toml/Toml.h"

namespace lowtune {
namespace {

using namespace mlir;
using legality::assume;
using legality::Findings;

bool isFrom(Operation *op, StringRef dialect) {
  return op->getName().getDialectNamespace() == dialect;
}

bool isOnTensors(Operation *op) {
  if (auto function = dyn_cast<func::FuncOp>(op))
    return llvm::any_of(function.getArgumentTypes(), llvm::IsaPred<TensorType>);
  return llvm::any_of(op->getResultTypes(), llvm::IsaPred<TensorType>);
}

bool isMemrefAccessInAffineLoop(Operation *op) {
  return isa<memref::LoadOp, memref::StoreOp>(op) && op->getParentOfType<affine::AffineForOp>();
}

/// Of the step of stock.toml whose `when` starts with this fact.
std::string passesFor(const Fact &fact) {
  static const toml::table file = parseToml(stockRecipeSources().front().text, stockRecipe);
  for (const TomlValue &step : TomlValue(file, "")["pipeline"]->items())
    if (const auto when = step["when"]; when && when->text().starts_with(fact.name))
      return step["passes"]->text();
  throw InternalError("the stock recipe has no step for " + fact.name);
}

class FrontEnd {
public:
  explicit FrontEnd(ModuleOp payload) : program(payload.clone()) {}

  /// Sets the fact if some op gives its step work, and that succeeds.
  void step(Fact &fact, function_ref<bool(Operation *)> needsIt) {
    if (!has(needsIt))
      return;
    OwningOpRef<ModuleOp> next(program->clone());
    if (const auto failure = runPipeline(*next, passesFor(fact)))
      return assume(fact, 0, *failure);
    assume(fact, 1);
    program = std::move(next);
  }

  bool has(function_ref<bool(Operation *)> test) { return llvm::any_of(opsIn(*program), test); }

  OwningOpRef<ModuleOp> program;
};

} // namespace

std::vector<std::string> factNames() {
  std::vector<std::string> names;
  for (Findings found; const Fact *fact : found.all())
    names.push_back(fact->name);
  return names;
}

std::vector<Fact> findFacts(ModuleOp payload, const Signature & /*signature*/) {
  Findings found;
  FrontEnd front(payload);
  front.step(found.hasCalls, llvm::IsaPred<func::CallOp>);
  front.step(found.hasTosa, [](Operation *op) { return isFrom(op, "tosa"); });
  front.step(found.hasTensors, isOnTensors);
  front.step(found.hasForall, llvm::IsaPred<scf::ForallOp>);

  OwningOpRef<ModuleOp> linalg;
  if (!front.has(llvm::IsaPred<LoopLikeOpInterface>))
    linalg = front.program->clone();
  front.step(found.hasLinalg, [](Operation *op) { return isFrom(op, "linalg"); });
  if (found.hasLinalg.value == 0)
    linalg = nullptr;
  assume(found.onlyLinalg, linalg ? 1 : 0);

  front.step(found.hasMemrefIndices, isMemrefAccessInAffineLoop);
  front.step(found.hasAffineLoops, llvm::IsaPred<affine::AffineForOp, affine::AffineParallelOp>);

  legality::Dependences dependences(*front.program);
  legality::findBandFacts(*front.program, dependences, found);
  legality::findAccessFacts(*front.program, dependences, found);
  legality::findLaunchFacts(*front.program, *linalg, found);

  std::vector<Fact> facts;
  for (Fact *fact : found.all())
    facts.push_back(std::move(*fact));
  return facts;
}

} // namespace lowtune
