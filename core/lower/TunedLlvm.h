// A tuned program as LLVM IR or assembly. Free of MLIR headers.
#pragma once

#include "core/Program.h"
#include "core/Target.h"

namespace lowtune {

enum class CodeForm : std::uint8_t { LlvmIr, Assembly };

/// The kernels are those that were timed, as LLVM's passes left them. For the CPU there is also the
/// entry that printTuned gives, with threads from OpenMP. For a GPU there are only the kernels, and
/// only as LLVM IR. LLVM may abort, so call it in a worker.
std::string printTunedLlvm(const Program &program, const Target &target,
                           const std::vector<std::string> &configs, CodeForm form);

} // namespace lowtune
