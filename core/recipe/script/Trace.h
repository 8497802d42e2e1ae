// Follows a script from its entry, through every region and included sequence, to find its space.
//
//   %tile = knob<"tile"> [4, 8, 12]                knobs:  tile, pack, and depth if pack=1
//   alternatives<"pack"> {}, {                     rule:   if pack == 1, depth % tile == 0
//     %depth = knob<"depth"> [16, 24]              result: %steps is depth / tile
//     %steps = constrain_params(%depth, %tile) { assert depth % tile == 0; yield depth / tile }
//   }
#pragma once

#include "core/recipe/script/Rules.h"

#include "mlir/IR/BuiltinOps.h"

namespace lowtune {

struct Trace {
  ScriptSpace space;
  /// For each knob of the space, what each of its values selects.
  std::vector<std::vector<mlir::Attribute>> options;
  /// The knob of each op that leaves a choice open.
  llvm::DenseMap<mlir::Operation *, std::size_t> choices;
  /// What each constrain_params yields.
  llvm::DenseMap<mlir::Operation *, std::vector<Formula>> constraints;
};

/// A sequence whose constraints yield other values for other callers is copied for each, since
/// those values become constants. Throws InputError.
Trace traceScript(mlir::ModuleOp script);

} // namespace lowtune
