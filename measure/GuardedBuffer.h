// Host memory in which an access outside the buffer shows.
#pragma once

#include "core/Scalar.h"

#include <memory>
#include <span>

namespace lowtune {

/// Aligned to 64 bytes, between two zones of NaNs, between two pages that fault.
class GuardedBuffer {
public:
  /// With no `padding` the page that faults starts at most 63 bytes after the end, which catches
  /// stray reads too. `tag` varies the zones, so that copying one onto another shows.
  GuardedBuffer(std::size_t size, std::size_t padding, int tag);

  std::span<std::byte> bytes() const { return contents; }
  /// Gets all its pages at once, which is quicker than by a fault for each.
  void populate() const;
  bool guardsAreIntact() const;

private:
  struct Unmap {
    std::size_t size;
    void operator()(std::byte *start) const;
  };
  std::byte guardAt(const std::byte *address) const;

  std::unique_ptr<std::byte, Unmap> mapping;
  std::span<std::byte> before, contents, after;
  int tag;
};

} // namespace lowtune
