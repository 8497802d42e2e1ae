// Ops with regions on tensors that upstream's bufferization leaves in a form which is of no use.
#pragma once

namespace mlir {
class Operation;
}

namespace lowtune {

/// An scf.while keeps the tensors that it carries in buffers of its own.
void bufferizeWhileLoops(mlir::Operation *function);

/// A tensor.pad whose region reads an array becomes loops. Upstream would run the region for the
/// elements of the source too, where its subscripts need not be in bounds.
void lowerReadingPads(mlir::Operation *function);

} // namespace lowtune
