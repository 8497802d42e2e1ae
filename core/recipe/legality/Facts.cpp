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

  /// Sets the fact if some op gives its step work, and that and all earlier steps succeed.
  void step(Fact &fact, function_ref<bool(Operation *)> needsIt) {
    if (failure || !find(needsIt))
      return;
    failure = runPipeline(*program, passesFor(fact));
    assume(fact, failure ? 0 : 1);
  }

  Operation *find(function_ref<bool(Operation *)> test) {
    const std::vector<Operation *> ops = opsIn(*program);
    const auto found = llvm::find_if(ops, test);
    return found == ops.end() ? nullptr : *found;
  }

  OwningOpRef<ModuleOp> program;
  std::optional<std::string> failure;
};

/// Only a transform script takes these apart, and only on tensors.
bool isAggregate(Operation *op) {
  return isNamed(op, "linalg.softmax") || isNamed(op, "linalg.pack") ||
         isNamed(op, "linalg.unpack");
}

void analyse(ModuleOp payload, Findings &found) {
  FrontEnd front(payload);
  front.step(found.hasCalls, llvm::IsaPred<func::CallOp>);
  front.step(found.hasTosa, [](Operation *op) { return isFrom(op, "tosa"); });
  if (Operation *op = front.failure ? nullptr : front.find(isAggregate))
    front.failure = concat(describe(op->getLoc()), " has ", spell(op->getName()),
                           ", which no pass lowers to loops");
  front.step(found.hasTensors, isOnTensors);
  front.step(found.hasForall, llvm::IsaPred<scf::ForallOp>);

  OwningOpRef<ModuleOp> linalg;
  if (!front.failure && !front.find(llvm::IsaPred<LoopLikeOpInterface>))
    linalg = front.program->clone();
  front.step(found.hasLinalg, [](Operation *op) { return isFrom(op, "linalg"); });
  front.step(found.hasMemrefIndices, isMemrefAccessInAffineLoop);
  front.step(found.hasAffineLoops, llvm::IsaPred<affine::AffineForOp, affine::AffineParallelOp>);
  if (front.failure) {
    for (Fact *fact : {&found.transparent, &found.parallelDepth, &found.launchDepth})
      fact->reason = *front.failure;
    return;
  }
  if (found.hasLinalg.value == 0)
    linalg = nullptr;
  assume(found.onlyLinalg, linalg ? 1 : 0);

  legality::Dependences dependences(*front.program);
  legality::findBandFacts(*front.program, dependences, found);
  legality::findAccessFacts(*front.program, dependences, found);
  legality::findLaunchFacts(*front.program, *linalg, found);
}

} // namespace

std::vector<std::string> factNames() {
  std::vector<std::string> names;
  for (Findings found; const Fact *fact : found.all())
    names.push_back(fact->name);
  return names;
}

std::vector<Fact> findFacts(ModuleOp payload, const Signature & /*signature*/) {
  Findings found;
  analyse(payload, found);
  std::vector<Fact> facts;
  for (Fact *fact : found.all())
    facts.push_back(std::move(*fact));
  return facts;
}

} // namespace lowtune
