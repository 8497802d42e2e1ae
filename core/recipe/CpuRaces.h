// Threads that race mostly miss each other on a short run, so the check of results lets them pass.
// This finds the plain kind in the IR: a sum that is split among threads, or a buffer that they
// share in place of one each.
//
//   scf.parallel (%k) = (0) to (4) {
//     scf.for %i = 0 to 32 {
//       memref.store %sum, %c[%i]       // %sum depends on %k, and the address does not
#pragma once

#include "mlir/IR/BuiltinOps.h"

namespace lowtune {

/// Throws VariantFailure where two iterations of a loop that gets threads are sure to store to one
/// address. Those are OpenMP's loops, and with more than one thread also scf.parallel.
void refuseSureRaces(mlir::ModuleOp module, int threads);

} // namespace lowtune
