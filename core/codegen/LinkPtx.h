// Makes one PTX file of several modules, and leaves the instructions of each as they were timed.
//
// Each module has its own copy of what it took from libdevice, under the same names as the others.
// A later module's copy is renamed, in its definition and in every use:
//
//   .func reduce(...)      .func reduce(...)      .func reduce(...)      .func reduce$1(...)
//   .entry a {         +   .entry b {         =   .entry a {             .entry b {
//     call reduce; }         call reduce; }         call reduce; }         call reduce$1; }
#pragma once

#include "core/Artifact.h"

namespace lowtune {

/// The modules are for `sm`, with kernel names that are unique among them.
std::string linkPtx(std::span<const Module> modules, int sm);

} // namespace lowtune
