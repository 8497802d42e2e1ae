// A layer is the metadata of a FusedLoc. A NameLoc would be taken for the name of an argument.
#include "core/import/Layers.h"

#include "mlir/Dialect/Func/IR/FuncOps.h"

namespace lowtune {

using namespace mlir;

void relocate(Operation *op, Location place) {
  const auto named = op->getLoc()->findInstanceOf<NameLoc>();
  const bool isLayer = named && !named.getName().empty() && !isa<ModuleOp, func::FuncOp>(op);
  op->setLoc(isLayer ? FusedLoc::get({place}, named.getName(), op->getContext()) : place);
}

std::string layerOf(Operation *op) {
  for (; op && !isa<func::FuncOp>(op); op = op->getParentOp())
    if (const auto layer = op->getLoc()->findInstanceOf<FusedLocWith<StringAttr>>())
      return layer.getMetadata().str();
  return "";
}

} // namespace lowtune
