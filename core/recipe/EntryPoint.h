// Calls a finished program on the buffers of its signature, whichever calling convention the recipe
// has given it: descriptors or bare pointers, with results returned or passed as arguments.
#pragma once

#include "core/Signature.h"

namespace llvm {
class Function;
class Module;
} // namespace llvm

namespace lowtune {

/// Adds `void name(ptr buffers)`, which takes an array with the address of each buffer: arguments,
/// then results. It loads the scalars from theirs, calls `signature.name`, and copies what that
/// returns. Throws VariantFailure where the function is gone or fits no convention.
llvm::Function *addEntryPoint(llvm::Module &module, const Signature &signature,
                              const std::string &name);

} // namespace lowtune
