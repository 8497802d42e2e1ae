#include "measure/emulator/decode/Registers.h"

#include <algorithm>
#include <cstring>

namespace lowtune::emulator {

Registers::Registers(const ptx::Function &function, std::span<const ptx::BasicBlock> blocks,
                     Bytes &image)
    : function(function), image(image), slots(function.registers.size()), lastUses(slots.size()) {
  std::vector<const ptx::BasicBlock *> homes(slots.size());
  for (const ptx::BasicBlock &block : blocks)
    for (std::size_t index = block.begin; index < block.end; ++index) {
      const ptx::Instruction &instruction = function.body[index];
      auto see = [&](std::size_t reg, bool overwrites) {
        const bool isLocal = homes[reg] ? homes[reg] == &block && lastUses[reg] : overwrites;
        lastUses[reg] = isLocal ? std::optional(index) : std::nullopt;
        homes[reg] = &block;
      };
      instruction.forEachRead([&](std::size_t reg) { see(reg, false); });
      instruction.forEachWritten([&](std::size_t reg) { see(reg, !instruction.guard); });
    }
}

Slot Registers::allocate(bool isWide) {
  const Slot slot{static_cast<std::uint32_t>(image.size()), isWide};
  image.resize(image.size() + (isWide ? 8 : 4) * warpSize, poison);
  return slot;
}

Slot Registers::reuse(bool isWide) {
  if (unused[isWide].empty())
    return allocate(isWide);
  const Slot slot = unused[isWide].back();
  unused[isWide].pop_back();
  return slot;
}

Slot Registers::slotOf(std::size_t reg) {
  const bool isWide = function.registers[reg].isWide();
  if (!slots[reg])
    slots[reg] = lastUses[reg] ? reuse(isWide) : allocate(isWide);
  return *slots[reg];
}

Slot Registers::temporary(bool isWide) { return temporaries.emplace_back(reuse(isWide)); }

bool Registers::isTemporary(Slot slot) const {
  return std::ranges::find(temporaries, slot) != temporaries.end();
}

Slot Registers::constant(std::uint64_t bits, bool isWide) {
  const auto [entry, isNew] = constants.try_emplace({bits, isWide});
  if (isNew) {
    entry->second = allocate(isWide);
    const std::size_t bytes = isWide ? 8 : 4;
    for (int lane = 0; lane < warpSize; ++lane)
      std::memcpy(&image[entry->second.offset + lane * bytes], &bits, bytes);
  }
  return entry->second;
}

Slot Registers::carry() {
  if (!carryFlag)
    carryFlag = allocate(false);
  return *carryFlag;
}

void Registers::finish(std::size_t instruction) {
  auto release = [&](std::size_t reg) {
    if (lastUses[reg] == instruction && slots[reg]) {
      temporaries.push_back(*slots[reg]);
      slots[reg].reset();
    }
  };
  function.body[instruction].forEachRead(release);
  function.body[instruction].forEachWritten(release);
  for (const Slot slot : temporaries)
    unused[slot.isWide].push_back(slot);
  temporaries.clear();
}

} // namespace lowtune::emulator
