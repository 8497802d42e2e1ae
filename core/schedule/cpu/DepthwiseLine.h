// A depthwise convolution on a few neighbouring pixels of a line, with vectors along the channels.
// The window's columns are unrolled, so the pixels share their loads and the weights:
//
//   image    a b c d e       s0 += a u + b v + c w
//   weights  u v w           s1 += b u + c v + d w         five loads of the image, not nine
//                            s2 += c u + d v + e w
//
// The two ends of a line get code of their own, in which the padding is known.
#pragma once

#include "core/schedule/cpu/Packing.h"

namespace lowtune::ir {

class DepthwiseLine {
public:
  /// `point` is the code for one channel of one pixel.
  DepthwiseLine(const Block &point, Expr x, Expr channel, int64_t lanes, Symbols &symbols);

  /// Whether the channels are contiguous, and the code is small enough to be unrolled.
  static bool takes(const Block &point, const Expr &channel);

  /// A panel of `line`, which runs along x, for one tile of `channels`, whose blocks are vectors.
  Block compute(const Axis &line, const Panel &pixels, const Axis &channels,
                const Expr &tile) const;

private:
  Block code;
  Expr x, channel;
  int64_t lanes;
  Symbols &symbols;
};

/// The longest block of at most `most` pixels that cuts a line about evenly.
inline int64_t evenBlock(int64_t extent, int64_t most) {
  return ceilDiv(extent, ceilDiv(extent, most));
}

} // namespace lowtune::ir
