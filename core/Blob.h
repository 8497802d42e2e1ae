// The values of a constant.
#pragma once

#include "core/Scalar.h"
#include "core/SharedFile.h"

#include <span>

namespace lowtune {

/// Bytes of its own, or a stretch of a file. Copies share them.
struct Blob {
  std::shared_ptr<const Bytes> own = {};
  SharedFile file = {};
  std::int64_t offset = 0, size = 0; ///< In the file.

  static Blob of(Bytes bytes) { return {.own = std::make_shared<const Bytes>(std::move(bytes))}; }

  std::span<const std::byte> bytes() const {
    return own ? std::span(*own) : std::as_bytes(std::span(file.contents())).subspan(offset, size);
  }
};

} // namespace lowtune
