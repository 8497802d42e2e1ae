// The steps from vectors to loops over their lanes. How the file was vectorised is forgotten: the
// schedules choose their own vectors.
#include "core/import/Dialects.h"
#include "core/import/vector/Buffering.h"
#include "core/import/vector/Lanes.h"

#include "mlir/Dialect/Vector/IR/VectorOps.h"

namespace lowtune {

using namespace mlir;

static std::vector<Operation *> opsOnVectors(func::FuncOp function) {
  std::vector<Operation *> ops = opsIn(function);
  llvm::erase_if(ops, [](Operation *op) {
    return !touches(op, llvm::IsaPred<VectorType>) || isa<vector::MaskOp>(op->getParentOp());
  });
  return ops;
}

void lowerVectors(func::FuncOp function) {
  if (opsOnVectors(function).empty())
    return;
  constexpr const char *remedy = "write it with other ops of vector, arith or math";
  Operation *module = function->getParentOp();
  runOrReject(module, "canonicalize,cse", remedy);
  carryInMemory(function);

  const std::vector<Operation *> ops = opsOnVectors(function);
  const DenseSet<Operation *> buffered = chooseBuffered(ops);
  Lanes lanes(function);
  for (Operation *op : ops) {
    if (llvm::none_of(op->getResultTypes(), llvm::IsaPred<VectorType>))
      lanes.lowerConsumer(op);
    for (const OpResult result : op->getResults())
      if (buffered.contains(op) && !result.use_empty())
        lanes.storeInBuffer(result);
  }
  for (Operation *op : llvm::reverse(ops))
    op->erase();
  runOrReject(module, "canonicalize,cse", remedy);
}

} // namespace lowtune
