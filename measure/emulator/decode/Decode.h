// From a kernel's PTX to the ops that the machine runs.
#pragma once

#include "measure/emulator/machine/Code.h"
#include "measure/emulator/ptx/Syntax.h"

namespace lowtune::emulator {

/// A module, and the addresses of its functions and its global and constant variables.
struct Symbols {
  const ptx::Module &module;
  std::map<std::string, Address> addresses;
};

/// Functions have small addresses, which lie in no memory.
constexpr Address addressOfFunction(std::size_t index) { return 16 * (index + 1); }

/// The bits of a number that is used as a value of that type.
std::uint64_t bitsOfLiteral(const ptx::Operand &literal, ptx::Type type);

/// Throws a VariantFailure of the kind CompileError, which names what the emulator lacks.
KernelCode decodeKernel(const ptx::Function &kernel, const Symbols &symbols);

/// What KernelCode::writtenPointers holds.
std::optional<std::vector<std::size_t>>
findWrittenPointers(const ptx::Function &kernel, std::span<const ParameterPlace> parameters);

} // namespace lowtune::emulator
