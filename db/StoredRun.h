// What the database keeps of a run so that it can be done again.
#pragma once

#include "db/Records.h"
#include "lowtune/values/Contest.h"
#include "lowtune/values/Source.h"

namespace lowtune {

struct StoredProgram {
  Source source;
  std::string fileHash;
};

/// A program that has winners under a setup.
struct TunedProgram {
  StoredProgram program;
  Setup setup;
  Precision precision = Precision::Default;
  std::int64_t run = 0;              ///< The latest that tuned it so.
  std::string experiment;            ///< Of that run.
  std::vector<std::string> taskKeys; ///< Of its tasks that have a winner.
};

struct StoredTrial {
  std::string taskKey;
  Trial trial;
  std::optional<std::int64_t> position; ///< Absent for one of an earlier run.
};

struct StoredRun {
  std::int64_t id = 0;
  Setup setup;
  std::string version;    ///< Of lowtune.
  std::string experiment; ///< The resolved settings, as an experiment file with no inputs.
  std::vector<StoredProgram> programs;
  /// In the order in which they were tried. For a task that the run added nothing to, the default
  /// and the fastest earlier trial follow.
  std::vector<StoredTrial> trials;
  std::vector<std::vector<Contest>> contests = {}; ///< For each program, those of this run.
};

} // namespace lowtune
