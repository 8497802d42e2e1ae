// Finds the buffers that a task has to fetch from memory in each call of its program.
//
// A buffer that outlives a call stays in the last-level cache only if little else is read between
// two of its uses: its reuse distance.
//
//   h = layer(x, w1)     w1: 20 MiB     w2 and w3 pass before its next use: 40 MiB, so it is cold
//   g = layer(h, w2)     w2: 20 MiB     h is a temporary, which the launch before has just written
//   y = layer(g, w3)     w3: 20 MiB
//
// With two such layers, or with one w for all three, every buffer stays warm.
#pragma once

#include "core/Program.h"

namespace lowtune {

/// What a few cores can count on. It is fixed, because tasks are the same on every machine, and
/// because a larger cache is shared among more cores.
inline constexpr double lastLevelCacheBytes = 32 << 20;

/// Sets Task::coldBuffers to those that most of a task's launches find cold.
void markColdBuffers(Program &program);

} // namespace lowtune
