// Hands out the memory of a launch's malloc.
#pragma once

#include <cstdint>
#include <map>
#include <optional>

namespace lowtune::emulator {

class Heap {
public:
  static constexpr std::uint64_t capacity = 8 << 20; ///< CUDA's default.

  /// An offset, or nothing where the heap is full.
  std::optional<std::uint64_t> allocate(std::uint64_t bytes) {
    constexpr std::uint64_t alignment = 16;
    if (const auto reused = freed.find(bytes); reused != freed.end())
      return live.emplace(freed.extract(reused).mapped(), bytes).first->first;
    if (bytes >= capacity - used)
      return std::nullopt;
    const std::uint64_t offset = used;
    used += (bytes + alignment) & -alignment;
    live.emplace(offset, bytes);
    return offset;
  }

  /// False unless an allocation starts there.
  bool release(std::uint64_t offset) {
    const auto allocation = live.extract(offset);
    if (allocation)
      freed.emplace(allocation.mapped(), offset);
    return !allocation.empty();
  }

private:
  std::uint64_t used = 0;
  std::map<std::uint64_t, std::uint64_t> live;       ///< From offsets to sizes.
  std::multimap<std::uint64_t, std::uint64_t> freed; ///< From sizes to offsets.
};

} // namespace lowtune::emulator
