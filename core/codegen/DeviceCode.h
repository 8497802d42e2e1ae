// From LLVM IR to PTX and a cubin.
#pragma once

#include "core/Artifact.h"
#include "core/IrDump.h"
#include "core/codegen/Toolkit.h"

#include <span>

namespace llvm {
class Module;
} // namespace llvm

namespace lowtune {

/// For a kernel that calls `function`. Throws std::runtime_error where the path is empty.
void requireLibdevice(const std::filesystem::path &path, const std::string &function);

/// Links libdevice where `__nv_` functions are called, optimises without unrolling or vectorising
/// loops, and runs NVPTX and then, where it is installed, ptxas, whose figures go into
/// `kernels[i].resources`. Multiplies and adds are fused only where they carry the `contract` flag.
/// `kernels[i].block` must be set: it bounds the registers that ptxas may use.
/// Reports the stages "llvm-opt" and "ptx".
/// Throws VariantFailure, or std::runtime_error where the toolkit lacks what the module needs.
Module compileForDevice(llvm::Module &module, int sm, std::span<Kernel> kernels,
                        const Toolkit &tools = toolkit(), IrDumper *dumper = nullptr);

} // namespace lowtune
