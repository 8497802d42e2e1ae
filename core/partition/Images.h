// Finds the images of a program: the temporaries that hold channels of pixels, as NCHW does.
//
// A convolution shows which of its loops run over channels, and their stride in an array is the
// number of pixels. From there the knowledge spreads through pools and element-wise kernels:
//
//   nest o, y, x { for c { s += a[49*c + 7*y + x] * w[o, c] }; b[49*o + 7*y + x] = s }
//   nest i, j, k { d[49*i + 7*j + k] = exp(b[49*i + 7*j + k]) }
//
// c and o are channels, so a and b have 49 pixels. Then i is a channel too, and d an image.
#pragma once

#include "core/ir/Stmt.h"

namespace lowtune::ir {

/// Which element a subscript names, wherever the program evaluates it.
struct ImageElement {
  Expr batch, channel, pixel;
  bool operator==(const ImageElement &) const = default;
};

struct Image {
  int64_t channels = 1, pixels = 1;
  std::map<Expr, ImageElement> elements = {}; ///< For every subscript of the array in the program.
};

/// Leaves out an array with a subscript that does not come apart, such as one flat loop over it.
std::map<ArrayId, Image> findImages(const Function &program);

} // namespace lowtune::ir
