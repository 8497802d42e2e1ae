// Rewrites the calls that host code makes of the C library and of MLIR's run-time libraries.
#pragma once

namespace llvm {
class Function;
} // namespace llvm

namespace lowtune::offload {

/// Allocations become allocas, gpu.memcpy a memcpy with `transferMark`, and strided copies and
/// fills calls of Movers.h. Frees, streams, events and assertions go, since a plan runs in order
/// and owns its buffers. Throws VariantFailure for any other call of MLIR's GPU run time.
void replaceRuntimeCalls(llvm::Function &function);

} // namespace lowtune::offload
