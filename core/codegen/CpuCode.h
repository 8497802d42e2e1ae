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
  /// The passes of O3. The back end is that of Scalar, so that both can share a file of assembly.
  Vectorizing,
  O3, ///< What clang -O3 does to the same LLVM IR.
};

/// Gives a position-independent ELF object that needs only libc, libm, libgcc_s and whatever the
/// module declares. Multiplies and adds are fused only where they carry the `contract` flag.
/// Reports the stages "llvm-opt" and "asm".
Module compileForCpu(llvm::Module &module, const Cpu &cpu, IrDumper *dumper = nullptr,
                     Optimization optimization = Optimization::Scalar);

/// The two halves of compileForCpu, for code that is handed on as text.
void optimizeForCpu(llvm::Module &module, const Cpu &cpu,
                    Optimization optimization = Optimization::Scalar);
std::string assemblyForCpu(const llvm::Module &module, const Cpu &cpu);

/// The attributes of an LLVM function with which any tool compiles it as compileForCpu does.
std::vector<std::pair<std::string, std::string>> functionAttributes(const Cpu &cpu);

} // namespace lowtune
