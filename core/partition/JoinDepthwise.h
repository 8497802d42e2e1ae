// Joins a depthwise convolution to the pointwise one that alone reads it.
//
//   nest y, x, c { t[y, x, c] = window of a }       nest y, x {
//   nest y, x, o {                             =>     for c { p[c] = window of a }
//     r[y, x, o] = sum_c t[y, x, c] * w[o, c] }       for o { r[y, x, o] = sum_c p[c] * v[c, o] } }
//
// Nothing is computed twice, and every sum keeps its order. The joined kernel is right on any
// target, but only the CPU has a schedule that makes it fast. Images must have their channels last,
// as the program gives them or through ImageLayouts.h; others are left alone.
#pragma once

#include "core/ir/Stmt.h"

namespace lowtune::ir {

void joinDepthwise(Function &program);

} // namespace lowtune::ir
