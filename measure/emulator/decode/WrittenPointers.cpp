// Follows a kernel's parameters through its registers to the addresses that it stores to. Reads of
// the other buffers cannot race, and need no record.
#include "measure/emulator/decode/Decode.h"

namespace lowtune::emulator {
namespace {

/// A bit for each 8 bytes of parameters that a value may be derived from.
using Origins = std::uint64_t;
constexpr std::size_t pointerBytes = 8, unknownBit = 63;
constexpr Origins unknown = Origins{1} << unknownBit;

class Tracer {
public:
  Tracer(const ptx::Function &kernel, std::span<const ParameterPlace> parameters)
      : parameters(parameters), origins(kernel.registers.size()) {
    for (bool grew = true; grew;) {
      grew = false;
      for (const ptx::Instruction &instruction : kernel.body) {
        const Origins found = originsOfResult(instruction);
        instruction.forEachWritten([&](std::size_t reg) {
          grew |= (found & ~origins[reg]) != 0;
          origins[reg] |= found;
        });
      }
    }
  }

  Origins originsOf(const ptx::Operand &operand) const {
    if (operand.kind == ptx::Operand::Kind::Symbol)
      return operand.name.starts_with('%') ? 0 : unknown;
    Origins found = operand.kind == ptx::Operand::Kind::Register ? origins[operand.index] : 0;
    for (const ptx::Operand &part : operand.parts)
      found |= originsOf(part);
    return found;
  }

private:
  Origins originsOfResult(const ptx::Instruction &instruction) const {
    const ptx::Type type = instruction.lastType().value_or(ptx::Type{});
    if (!instruction.hasDestination() || type.isFloat() || instruction.opcode == "setp")
      return 0;
    Origins found = 0;
    for (const ptx::Operand &source : std::span(instruction.operands).subspan(1))
      if (source.kind != ptx::Operand::Kind::Address)
        found |= originsOf(source);
      else if (type.isWide())
        found |= originsOfLoad(source, instruction.operands[0].parts.size());
    return found;
  }

  Origins originsOfLoad(const ptx::Operand &address, std::size_t vectorLength) const {
    const ptx::Operand &base = address.parts[0];
    if (base.kind != ptx::Operand::Kind::Variable || base.index >= parameters.size() ||
        vectorLength > 1)
      return unknown;
    return Origins{1} << std::min((parameters[base.index].offset + address.value) / pointerBytes,
                                  unknownBit);
  }

  std::span<const ParameterPlace> parameters;
  std::vector<Origins> origins;
};

} // namespace

std::optional<std::vector<std::size_t>>
findWrittenPointers(const ptx::Function &kernel, std::span<const ParameterPlace> parameters) {
  const Tracer tracer(kernel, parameters);
  Origins written = 0;
  for (const ptx::Instruction &instruction : kernel.body) {
    if (instruction.opcode == "call")
      return std::nullopt;
    const ptx::Space space = instruction.firstSpace();
    // The address comes first in a store, and after the result in an atomic.
    const std::size_t index = instruction.opcode == "atom" ? 1 : 0;
    if ((space == ptx::Space::Global || space == ptx::Space::Generic) &&
        index < instruction.operands.size() &&
        instruction.operands[index].kind == ptx::Operand::Kind::Address)
      written |= tracer.originsOf(instruction.operands[index]);
  }
  if (written & unknown)
    return std::nullopt;
  std::vector<std::size_t> offsets;
  for (std::size_t bit = 0; bit < unknownBit; ++bit)
    if (written >> bit & 1)
      offsets.push_back(bit * pointerBytes);
  return offsets;
}

} // namespace lowtune::emulator
