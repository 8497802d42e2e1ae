// Transposes a square of vectors with shuffles. Each round interleaves row i with the row half a
// square below it, and there is one round for each bit of the width.
//
//   a b c d        a i b j        a e i m
//   e f g h   =>   c k d l   =>   b f j n
//   i j k l        e m f n        c g k o
//   m n o p        g o h p        d h l p
#pragma once

#include "core/ir/Expr.h"

#include <vector>

namespace lowtune::ir {

/// There are as many rows as lanes, and that is a power of two.
std::vector<Expr> transposed(std::vector<Expr> rows);

} // namespace lowtune::ir
