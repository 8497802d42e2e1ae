// The choices that span tasks. Each setting partitions a program into other tasks.
#pragma once

#include <cstdint>

namespace lowtune {

/// Where the channels of the images between convolutions lie.
enum class ImageLayout : std::uint8_t {
  Given,
  ChannelsLast, ///< NHWC.
  Blocked,      ///< NCHW64c.
};

/// The sequential loops that become one task with all the work inside them, and not host loops.
enum class OwnedLoops : std::uint8_t {
  None,
  Serial, ///< Those that would leave a loop inside them to a single thread.
  All,
};

struct Alternatives {
  bool fuseAttention = true;
  bool joinProducts = false;  ///< Products of one input with several weights, as Q, K and V.
  bool joinDepthwise = false; ///< A depthwise convolution, and the pointwise one behind it.
  ImageLayout layout = ImageLayout::Given;
  OwnedLoops ownLoops = OwnedLoops::Serial;
  bool asWritten = false; ///< The whole program as one task, with no loop split or fused.

  bool operator==(const Alternatives &) const = default;
};

} // namespace lowtune
