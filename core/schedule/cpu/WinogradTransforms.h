// The transforms of Winograd's F(m x m, 3 x 3), for m of 2 or 4, at the points 0, 1, -1, 2, -2 and
// infinity. In one dimension, F(2, 3) makes two results with four products where the sums take six:
//
//   image a b c d    =>   a - c    b + c           c - b           b - d
//   filter u v w     =>   u        (u + v + w)/2   (u - v + w)/2   w
//   products p q r s =>   p + q + r = au + bv + cw,   q - r - s = bu + cv + dw
//
// With a stride of 2, the even pixels meet a filter of two taps, and F(2, 2) saves one in six:
//
//   image a b c d e    =>   a - c   b   c       d   e - c
//   filter u v w       =>   u       v   u + w   v   w
//   products p q r s t =>   p + q + r = au + bv + cw,   r + s + t = cu + dv + ew
//
// A square is transformed along its columns, and then along its rows.
#pragma once

#include "core/ir/Stmt.h"

namespace lowtune::ir {

/// The results that are computed together.
struct Patch {
  int64_t side = 2; ///< m. A stride of 2 takes only 2.
  int64_t stride = 1;

  /// The side of the square of the image that they need.
  int64_t span() const { return stride * (side - 1) + 3; }
  /// The places in a transformed square.
  int64_t points() const { return span() * span(); }
};

enum class WinogradTransform : std::uint8_t {
  Image,    ///< From a square of the image to its points.
  Filter,   ///< From 3 x 3 to the points.
  Products, ///< From the points to the patch.
};

/// Scalar code in f32. `use` gets each result, and gives the code that stores it.
Block transformSquare(WinogradTransform transform, const Patch &patch, Symbols &symbols,
                      llvm::function_ref<Expr(int64_t row, int64_t column)> source,
                      llvm::function_ref<Block(int64_t row, int64_t column, const Expr &)> use);

} // namespace lowtune::ir
