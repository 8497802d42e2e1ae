// The transforms of Winograd's F(m x m, 3 x 3), for m of 2 or 4, at the points 0, 1, -1, 2, -2 and
// infinity. In one dimension, F(2, 3) makes two results with four products where the sums take six:
//
//   image a b c d    =>   a - c    b + c           c - b           b - d
//   filter u v w     =>   u        (u + v + w)/2   (u - v + w)/2   w
//   products p q r s =>   p + q + r = au + bv + cw,   q - r - s = bu + cv + dw
//
// A square is transformed along its columns, and then along its rows.
#pragma once

#include "core/ir/Stmt.h"

namespace lowtune::ir {

enum class WinogradTransform : std::uint8_t {
  Image,    ///< From (m + 2) x (m + 2) values to as many.
  Filter,   ///< From 3 x 3 to (m + 2) x (m + 2).
  Products, ///< From (m + 2) x (m + 2) to m x m.
};

/// Scalar code in f32. `use` gets each result, and gives the code that stores it.
Block transformSquare(WinogradTransform transform, int64_t m, Symbols &symbols,
                      llvm::function_ref<Expr(int64_t row, int64_t column)> source,
                      llvm::function_ref<Block(int64_t row, int64_t column, const Expr &)> use);

} // namespace lowtune::ir
