#include "core/import/AffineChains.h"

#include "core/import/RepairAffine.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"

namespace lowtune {

using namespace mlir;

void cutAffineChains(Operation *module) {
  constexpr int64_t mostNodes = 1024;
  DenseMap<Value, int64_t> composed;
  bool wasCut = false;
  for (Operation *op : opsIn(module)) {
    auto apply = dyn_cast<affine::AffineApplyOp>(op);
    if (!apply)
      continue;
    const AffineMap map = apply.getMap();
    int64_t nodes = 0;
    map.getResult(0).walk([&](AffineExpr part) {
      Value input;
      if (auto dim = dyn_cast<AffineDimExpr>(part))
        input = apply.getOperand(dim.getPosition());
      if (auto symbol = dyn_cast<AffineSymbolExpr>(part))
        input = apply.getOperand(map.getNumDims() + symbol.getPosition());
      nodes += input ? composed.lookup_or(input, 1) : 1;
    });
    wasCut |= nodes > mostNodes;
    if (nodes > mostNodes)
      lowerAffineOp(op);
    else
      composed[apply] = nodes;
  }
  if (Notes unsaid; wasCut)
    repairAffine(module, unsaid);
}

} // namespace lowtune
