// Functions that copy and fill memory on the GPU, in place of the calls of MLIR's run time.
//
// Each takes the number of elements first, and shares them among however many threads run it. So it
// serves as a kernel of its own, and also in the one thread that runs a loop of the host.
#pragma once

#include <cstdint>

namespace llvm {
class Function;
class Module;
} // namespace llvm

namespace lowtune::offload {

/// The most bytes that a thread moves with one instruction.
inline constexpr std::int64_t widestAccess = 16;

/// Takes (count, to, from), then for each dimension its size and its two strides in elements.
llvm::Function *copyFunction(llvm::Module &module, std::int64_t elementBytes, int rank);

/// Takes (count, to, value).
llvm::Function *fillFunction(llvm::Module &module, int elementBits);

bool isMover(const llvm::Function *function);

} // namespace lowtune::offload
