// Joins kernels. Each function works on one sequence of Nests and host loops, and keeps to the
// limits in core/ir/Size.h.
#pragma once

#include "core/Target.h"
#include "core/ir/Stmt.h"

namespace lowtune::ir {

/// A fill, and a copy into a box inside it, become one kernel with a condition.
///
///   t[y] = 0; t[x + 1] = a[x]    =>    t[y] = 1 <= y <= n ? a[y - 1] : 0
void mergePadding(Block &steps, const Symbols &symbols);

enum class Inlining : std::uint8_t {
  Copies,  ///< Constants, broadcasts, transposes and conversions.
  Padding, ///< Those, also under a condition; and anything whose values are needed only once.
};

/// Replaces loads by the expression that an element-wise kernel stored there. The kernel itself is
/// left for removeDeadStores.
///
///   t[i, j] = b[j, i]; c[i, j] += a[i, k] * t[k, j]    =>    c[i, j] += a[i, k] * b[j, k]
void inlineProducers(Block &steps, const Symbols &symbols, const IdSet &liveAfter, Inlining what);

/// Appends a kernel to the last one that it depends on, where each point needs only one point of
/// the other: element-wise work joins a contraction, and the passes over a row join each other.
///
///   nest i { m[i] = max_j x[i, j] }; nest i, j { y[i, j] = x[i, j] - m[i] }
///   =>  nest i { m[i] = max_j x[i, j]; for j { y[i, j] = x[i, j] - m[i] } }
void fuseNests(Block &steps, Symbols &symbols, const IdSet &liveAfter);

/// Makes a temporary private where one kernel alone uses it, and each point a small part of it. A
/// larger part lives in the output that is made of it, where there is one.
void shrinkTemporaries(Block &program, Symbols &symbols);

/// Whether the kernel reads the same elements over and over, as a contraction or a window does.
bool reusesData(const Nest &nest, const Symbols &symbols);

} // namespace lowtune::ir
