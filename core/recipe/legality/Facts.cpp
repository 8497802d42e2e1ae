// Takes a copy of the program through the front end of configs/recipes/stock.toml, and analyses the
// loops that its other passes will see.
#include "core/recipe/legality/Facts.h"

#include "core/import/Report.h"
#include "core/recipe/legality/Dependences.h"
#include "core/recipe/legality/Findings.h"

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

/// The steps at the top of stock.toml. A test holds the two to the same passes.
class FrontEnd {
public:
  explicit FrontEnd(ModuleOp payload) : program(payload.clone()) {}

  /// Sets the fact if some op gives the passes work, and they succeed.
  void step(Fact &fact, function_ref<bool(Operation *)> needsIt, const std::string &passes) {
    if (!has(needsIt))
      return assume(fact, 0, "the program has none");
    OwningOpRef<ModuleOp> next(program->clone());
    if (const auto failure = runPipeline(*next, passes))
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
  front.step(found.hasCalls, llvm::IsaPred<func::CallOp>, "inline,symbol-dce");
  front.step(
      found.hasTosa, [](Operation *op) { return isFrom(op, "tosa"); },
      "func.func(tosa-optional-decompositions,tosa-to-scf,tosa-to-linalg-named,tosa-to-linalg,"
      "tosa-to-arith{include-apply-rescale},tosa-to-tensor),canonicalize");
  front.step(found.hasTensors, isOnTensors,
             "convert-elementwise-to-linalg,one-shot-bufferize{bufferize-function-boundaries "
             "function-boundary-type-conversion=identity-layout-map},cse,canonicalize");
  front.step(found.hasForall, llvm::IsaPred<scf::ForallOp>, "scf-forall-to-parallel");

  OwningOpRef<ModuleOp> linalg;
  if (!front.has(llvm::IsaPred<LoopLikeOpInterface>))
    linalg = front.program->clone();
  front.step(
      found.hasLinalg, [](Operation *op) { return isFrom(op, "linalg"); },
      "convert-linalg-to-affine-loops");
  if (found.hasLinalg.value == 0)
    linalg = nullptr;
  assume(found.onlyLinalg, linalg ? 1 : 0, linalg ? "" : "the program has loops, or no linalg op");
  assume(found.linalgLaunches, 0, found.onlyLinalg.reason);

  front.step(found.hasMemrefIndices, isMemrefAccessInAffineLoop,
             "func.func(affine-raise-from-memref)");
  front.step(found.hasAffineLoops, llvm::IsaPred<affine::AffineForOp, affine::AffineParallelOp>,
             "func.func(affine-loop-normalize{promote-single-iter}),canonicalize");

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
