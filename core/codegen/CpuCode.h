// From LLVM IR to an object file for an x86-64 processor.
#pragma once

#include "core/Artifact.h"
#include "core/IrDump.h"

namespace llvm {
class Module;
} // namespace llvm

namespace lowtune {

enum class Optimization : std::uint8_t {
  Scalar, ///< Unrolling and vector widths stay as they are written.
  O3,     ///< What clang -O3 does to the same LLVM IR.
};

/// Gives a position-independent ELF object that needs only libc, libm, libgcc_s and whatever the
/// module declares. Multiplies and adds are fused only where they carry the `contract` flag.
/// Reports the stages "llvm-opt" and "asm".
Module compileForCpu(llvm::Module &module, const Cpu &cpu, IrDumper *dumper = nullptr,
                     Optimization optimization = Optimization::Scalar);

} // namespace lowtune
