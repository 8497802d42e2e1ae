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

struct Alternatives {
  bool fuseAttention = true;
  bool joinProducts = false;  ///< Products of one input with several weights, as Q, K and V.
  bool joinDepthwise = false; ///< A depthwise convolution, and the pointwise one behind it.
  ImageLayout layout = ImageLayout::Given;

  bool operator==(const Alternatives &) const = default;
};

} // namespace lowtune
