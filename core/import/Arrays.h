// Questions about MLIR's tensors and memrefs.
#pragma once

#include "mlir/Interfaces/ViewLikeInterface.h"

namespace lowtune {

/// Whether it is an array with a size or a rank that is not static.
inline bool hasOpenShape(mlir::Type type) {
  return llvm::isa<mlir::ShapedType>(type) && !llvm::cast<mlir::ShapedType>(type).hasStaticShape();
}

/// The start of the chain of views that ends in `buffer`. Null stays null.
inline mlir::Value beforeViews(mlir::Value buffer) {
  while (auto view = buffer ? buffer.getDefiningOp<mlir::ViewLikeOpInterface>() : nullptr)
    buffer = view.getViewSource();
  return buffer;
}

} // namespace lowtune
