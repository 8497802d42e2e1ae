// Lays out the images between convolutions anew, so that vectors run along their channels.
//
//   nest c, y, x {                             nest c, k { v[64*k + c] = w[9*c + k] }
//     for k { s += t[49*c + 7*y + x + k]  =>   nest c, y, x {
//                  * w[9*c + k] }                for k { s += t[64*(7*y + x + k) + c]
//     u[49*c + 7*y + x] = s }                                 * v[64*k + c] }
//                                                u[64*(7*y + x) + c] = s }
//
// Only temporaries change, each by a permutation of its elements, so the result is right on any
// target. The first kernel reads an argument as it is, and the last writes a result as it is.
#pragma once

#include "core/Alternatives.h"
#include "core/Target.h"
#include "core/ir/Stmt.h"

namespace lowtune::ir {

/// A program with no such image stays as it is. `Blocked` takes blocks of 64 channels, which is the
/// widest panel of a micro-kernel; an image that has no two such blocks gets its channels last.
void layOutImages(Function &program, ImageLayout layout, Precision precision);

} // namespace lowtune::ir
