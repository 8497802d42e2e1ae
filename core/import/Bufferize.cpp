// From TOSA and tensors to linalg on buffers.
#include "core/import/Bufferize.h"

#include "core/import/AliasSets.h"
#include "core/import/Decomposition.h"
#include "core/import/RepairAffine.h"
#include "core/import/TensorRegions.h"
#include "core/import/TosaControlFlow.h"
#include "core/import/Upgrade.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/Parser/Parser.h"
#include "mlir/Pass/PassManager.h"
#include "mlir/Pass/PassRegistry.h"

namespace lowtune {
namespace {

using namespace mlir;

constexpr const char *oneShot = "one-shot-bufferize{bufferize-function-boundaries "
                                "function-boundary-type-conversion=identity-layout-map}";
constexpr const char *useOtherOps = "MLIR's own passes cannot lower this; write it with other ops";

bool isTosa(Operation *op) { return op->getName().getDialectNamespace() == "tosa"; }
bool givesTensor(Operation *op) {
  return llvm::any_of(op->getResultTypes(), llvm::IsaPred<TensorType>);
}

/// The conversions to linalg crash on some ops with open shapes.
void checkTosaShapes(func::FuncOp function) {
  for (Operation *op : opsIn(function))
    for (const Type type : op->getResultTypes())
      if (auto tensor = dyn_cast<TensorType>(type);
          tensor && isTosa(op) && !tensor.hasStaticShape())
        reject(op->getLoc(), "the shape of '", spell(op->getName()), "', ", spell(type),
               ", does not follow from the arguments; write it out in the file");
}

void decomposeAggregates(ModuleOp module) {
  bool found = false;
  for (Operation *op : opsIn(module)) {
    if (!isNamed(op, "linalg.softmax") && !isNamed(op, "linalg.pack") &&
        !isNamed(op, "linalg.unpack"))
      continue;
    if (!givesTensor(op))
      reject(op->getLoc(), "'", spell(op->getName()), "' is taken on tensors only; use tensors");
    found = true;
  }
  if (!found)
    return;
  OwningOpRef<ModuleOp> transforms =
      parseSourceString<ModuleOp>(decompositionScript, module.getContext());
  if (!transforms)
    throw InternalError("the decomposition script does not parse");
  module.push_back(*transforms);
  runOrReject(module, "transform-interpreter{entry-point=decompose}", useOtherOps);
}

/// A generic op that writes every element of its result without reading it needs no old value.
void dropUnreadDestinations(func::FuncOp function) {
  for (auto op : function.getOps<DestinationStyleOpInterface>()) {
    if (!isNamed(op, "linalg.generic") || !op.hasPureTensorSemantics())
      continue;
    auto isFilled = [](Type type) {
      auto shaped = dyn_cast<ShapedType>(type);
      return !shaped || (shaped.hasStaticShape() && shaped.getNumElements() > 0);
    };
    const auto maps = op->getAttrOfType<ArrayAttr>("indexing_maps");
    for (OpOperand &init : op.getDpsInitsMutable()) {
      const unsigned i = init.getOperandNumber();
      if (!op->getRegion(0).getArgument(i).use_empty() || !isFilled(init.get().getType()) ||
          !cast<AffineMapAttr>(maps[i]).getValue().isPermutation())
        continue;
      OpBuilder b(op);
      init.set(tensor::EmptyOp::create(b, op.getLoc(), init.get().getType(), ValueRange()));
    }
  }
}

/// On tensors the op only says where its result should live, which may be a read-only argument.
void dropPlacementHints(func::FuncOp function) {
  for (Operation *op : opsIn(function)) {
    if (!isNamed(op, "bufferization.materialize_in_destination") || !givesTensor(op) ||
        op->getResult(0).getType() != op->getOperand(0).getType())
      continue;
    op->getResult(0).replaceAllUsesWith(op->getOperand(0));
    op->erase();
  }
}

/// Shared, an empty or filled tensor would be copied for each op that writes into it.
void duplicateDestinations(func::FuncOp function) {
  for (const char *name : {"linalg.fill", "tensor.empty"})
    for (Operation *op : llvm::filter_to_vector(opsIn(function), [&](Operation *op) {
           return isNamed(op, name) && op->getNumResults() == 1;
         })) {
      for (OpOperand &use : llvm::make_early_inc_range(op->getUses())) {
        // A new tensor in each iteration would only cost time.
        Operation *user = op->getBlock()->findAncestorOpInBlock(*use.getOwner());
        Operation *copy = OpBuilder(user ? user : op).clone(*op);
        use.set(copy->getResult(0));
      }
      op->erase();
    }
}

Value copyInto(OpBuilder &b, Location location, Value source, Value destination) {
  const int64_t rank = cast<RankedTensorType>(source.getType()).getRank();
  return tensor::InsertSliceOp::create(b, location, source, destination,
                                       SmallVector<OpFoldResult>(rank, b.getIndexAttr(0)),
                                       tensor::getMixedSizes(b, location, source),
                                       SmallVector<OpFoldResult>(rank, b.getIndexAttr(1)));
}

/// Makes a loop yield the buffers that it was given. All new values are saved before the first is
/// written back, since one may be another's old value.
void copyBackYields(scf::ForOp loop) {
  Operation *yield = loop.getBody()->getTerminator();
  OpBuilder b(yield);
  SmallVector<OpOperand *> tensors;
  for (OpOperand &operand : yield->getOpOperands())
    if (isa<RankedTensorType>(operand.get().getType()))
      tensors.push_back(&operand);
  for (OpOperand *operand : tensors) {
    auto type = cast<RankedTensorType>(operand->get().getType());
    const Value saved = tensor::EmptyOp::create(
        b, loop.getLoc(), tensor::getMixedSizes(b, loop.getLoc(), operand->get()),
        type.getElementType());
    operand->set(copyInto(b, loop.getLoc(), operand->get(), saved));
  }
  for (OpOperand *operand : tensors)
    operand->set(copyInto(b, loop.getLoc(), operand->get(),
                          loop.getRegionIterArg(operand->getOperandNumber())));
}

} // namespace

/// Some upgrades depend on shapes, and the verifier would refuse an op before it has had them.
void inferTosaShapes(Operation *module, Notes &notes) {
  {
    const ScopedDiagnosticHandler leftToVerifier(module->getContext(), [](Diagnostic &) {});
    PassManager passes(module->getName());
    passes.enableVerifier(false);
    if (failed(parsePassPipeline("func.func(tosa-infer-shapes)", passes)) ||
        failed(passes.run(module)))
      throw InternalError("the pass tosa-infer-shapes failed");
  }
  upgradeTosa(module, notes);
  upgradeUnsigned(module);
  verifyOrReject(module, "check the shapes of the arguments");
}

void lowerTosa(func::FuncOp function, Notes &notes) {
  const std::vector<Operation *> ops = opsIn(function);
  if (llvm::none_of(ops, isTosa))
    return;
  const bool transposed =
      llvm::any_of(ops, [](Operation *op) { return isNamed(op, "tosa.transpose_conv2d"); });
  Operation *module = function->getParentOp();
  inferTosaShapes(module, notes);
  checkTosaShapes(function);
  lowerTosaControlFlow(function);
  runOrReject(module,
              concat("func.func(", transposed ? "tosa-optional-decompositions," : "",
                     "tosa-to-scf,tosa-to-linalg-named,tosa-to-linalg,"
                     "tosa-to-arith{include-apply-rescale},tosa-to-tensor)"),
              useOtherOps);
}

void bufferize(func::FuncOp function) {
  auto module = function->getParentOfType<ModuleOp>();
  lowerReadingPads(function);
  decomposeAggregates(module);
  runOrReject(module, "convert-elementwise-to-linalg", useOtherOps);

  // Upstream bufferizes the loops and branches of scf, but not those of affine.
  SmallVector<Operation *> affineOps;
  function.walk([&](Operation *op) {
    if (isa<affine::AffineForOp, affine::AffineIfOp>(op) && givesTensor(op))
      affineOps.push_back(op);
  });
  llvm::for_each(affineOps, lowerAffineOp);
  Notes unsaid;
  repairAffine(module, unsaid);

  bufferizeWhileLoops(function);
  dropPlacementHints(function);
  dropUnreadDestinations(function);
  duplicateDestinations(function);
  for (const BlockArgument argument : function.getArguments())
    if (isa<TensorType>(argument.getType()))
      function.setArgAttr(argument.getArgNumber(), "bufferization.writable",
                          BoolAttr::get(function.getContext(), false));

  splitAliasSets(function);

  // Only the analysis itself knows whether the loops can work in place.
  SmallVector<scf::ForOp> loops;
  function.walk([&](scf::ForOp loop) {
    if (givesTensor(loop))
      loops.push_back(loop);
  });
  if (!loops.empty() && runPipeline(*OwningOpRef<ModuleOp>(module.clone()), oneShot))
    llvm::for_each(loops, copyBackYields);
  runOrReject(module, concat(oneShot, ",cse,canonicalize"), useOtherOps);
}

} // namespace lowtune
