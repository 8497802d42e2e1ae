#include "measure/emulator/model/MergedLoads.h"

namespace lowtune::emulator {
namespace {

using ptx::Instruction;
using Merges = std::map<const Instruction *, Merge>;

/// The loads through one register, by offset.
using Loads = std::map<std::uint64_t, const Instruction *>;

std::uint32_t bytesOf(const Instruction &load) {
  return load.lastType()->bytes() * std::max<std::size_t>(load.operands[0].parts.size(), 1);
}

bool isSharedLoad(const Instruction &instruction) {
  return instruction.opcode == "ld" && instruction.firstSpace() == ptx::Space::Shared &&
         !instruction.has("volatile") && instruction.lastType() &&
         instruction.operands.size() == 2 && !instruction.operands[1].parts.empty() &&
         instruction.operands[1].parts[0].kind == ptx::Operand::Kind::Register;
}

bool cover(const Loads &loads, std::uint64_t start, std::uint32_t bytes) {
  std::uint64_t end = start;
  for (auto load = loads.find(end); load != loads.end() && end - start < bytes;
       load = loads.find(end))
    end += bytesOf(*load->second);
  return end - start == bytes;
}

void merge(const Loads &loads, Merges &merges) {
  for (const auto &[offset, load] : loads)
    for (const std::uint32_t bytes : {16, 8})
      if (const std::uint32_t within = offset % bytes; cover(loads, offset - within, bytes)) {
        merges[load] = {bytes, within};
        break;
      }
}

} // namespace

Merges findMergedLoads(const ptx::Function &function, std::span<const ptx::BasicBlock> blocks) {
  Merges merges;
  std::map<std::size_t, Loads> open; // By register.
  auto closeAll = [&] {
    for (const auto &[reg, loads] : open)
      merge(loads, merges);
    open.clear();
  };
  for (const ptx::BasicBlock &block : blocks) {
    for (const Instruction &instruction :
         std::span(function.body).subspan(block.begin, block.end - block.begin)) {
      if (isSharedLoad(instruction) && !instruction.guard)
        open[instruction.operands[1].parts[0].index].emplace(instruction.operands[1].value,
                                                             &instruction);
      else if (instruction.opcode.starts_with("bar") ||
               instruction.firstSpace() == ptx::Space::Shared)
        closeAll();
      instruction.forEachWritten([&](std::size_t reg) {
        if (const auto ended = open.extract(reg))
          merge(ended.mapped(), merges);
      });
    }
    closeAll();
  }
  return merges;
}

} // namespace lowtune::emulator
