// Gives a function's registers their slots.
//
// Compilers write PTX with thousands of registers, most of which live within one basic block. Those
// share slots, so that a warp's frame stays in the host's L1 cache.
#pragma once

#include "measure/emulator/machine/Code.h"
#include "measure/emulator/ptx/FlowGraph.h"

namespace lowtune::emulator {

class Registers {
public:
  Registers(const ptx::Function &function, std::span<const ptx::BasicBlock> blocks, Bytes &image);

  Slot slotOf(std::size_t reg);
  /// It is free again after the present instruction.
  Slot temporary(bool isWide);
  bool isTemporary(Slot slot) const;
  Slot constant(std::uint64_t bits, bool isWide);
  /// The flag of add.cc and addc.
  Slot carry();

  /// The instruction with this index into the body has been decoded.
  void finish(std::size_t instruction);

private:
  Slot allocate(bool isWide);
  Slot reuse(bool isWide);

  const ptx::Function &function;
  Bytes &image;
  std::vector<std::optional<Slot>> slots;
  std::vector<std::optional<std::size_t>> lastUses; ///< Of the registers that share slots.
  std::array<std::vector<Slot>, 2> unused;          ///< Narrow and wide.
  std::vector<Slot> temporaries;
  std::map<std::pair<std::uint64_t, bool>, Slot> constants;
  std::optional<Slot> carryFlag;
};

} // namespace lowtune::emulator
