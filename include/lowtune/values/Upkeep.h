// What merging, checking and pruning databases give.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#pragma GCC visibility push(default)
namespace lowtune {

struct Added {
  std::int64_t runs = 0, tasks = 0, trials = 0;
  /// Winners chosen between sides that each had trials which the other lacked.
  std::int64_t contested = 0;
};

/// The counts are 0 where there are problems.
struct Audit {
  std::int64_t runs = 0, unfinishedRuns = 0, tasks = 0, trials = 0;
  std::vector<std::string> problems;
};

struct Pruned {
  std::int64_t droppedFiles = 0, keptFiles = 0; ///< Stored inputs; each edit of a file is one.
  std::int64_t bytesBefore = 0, bytesAfter = 0;
};

} // namespace lowtune
#pragma GCC visibility pop
