// What merging and checking databases give.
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

} // namespace lowtune
#pragma GCC visibility pop
