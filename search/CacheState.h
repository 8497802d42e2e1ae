// Keeps apart the times of a task whose weights came from memory and those with warm caches.
//
// Which of the two a task meets depends on its program, and so is no part of its key or of a run's
// setup. A trial that passes says so in its `reason` instead.
#pragma once

#include "core/Program.h"
#include "db/Records.h"

namespace lowtune {

/// The `reason` of each trial that passes. It is empty for warm caches, and on a GPU, whose timers
/// flush the cache for every task.
inline std::string cacheRemark(const Task &task, const Setup &setup) {
  return kindOfTarget(setup.target) == TargetKind::Cpu && !task.coldBuffers.empty()
             ? "timed with its weights evicted from the caches"
             : "";
}

/// Whether a stored trial's time was taken with the caches as this task meets them. A failure holds
/// either way.
inline bool isComparable(const Trial &trial, const Task &task, const Setup &setup) {
  return trial.failure || trial.reason == cacheRemark(task, setup);
}

} // namespace lowtune
