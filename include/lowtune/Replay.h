// Scores a search strategy on a recorded space.
#pragma once

#include "lowtune/Common.h"

#pragma GCC visibility push(default)
namespace lowtune {

inline constexpr int defaultSeeds = 20, mostSeeds = 100'000, mostBatch = 256;

struct ReplayRequest {
  std::string path; ///< A CSV file: a column for each knob, and one of times.
  std::string strategy = strategyNames().front();
  std::int64_t trials = defaultTrials;
  int seeds = defaultSeeds; ///< Runs, each with the next seed.
  std::uint64_t seed = 0;
  int batch = 1; ///< Configs that are chosen before any of their times is known.
  std::vector<std::string> priors = {}; ///< Recordings of similar tasks, the most similar first.
};

struct Checkpoint {
  std::int64_t trials = 0;
  /// For each seed, the best time in the space over the best found in so many trials.
  std::vector<double> fractions;

  double mean() const;
};

struct ReplayResult {
  std::size_t configs = 0;
  bool estimated = false;
  std::vector<Checkpoint> checkpoints; ///< The last is the end of the runs.
};

ReplayResult replay(const ReplayRequest &request, const Control &control = {});

} // namespace lowtune
#pragma GCC visibility pop
