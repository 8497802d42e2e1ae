// The ways in which one program has been lowered and timed under one setup.
#pragma once

#include "lowtune/values/Results.h"
#include "lowtune/values/Source.h"

#pragma GCC visibility push(default)
namespace lowtune {

/// Of one call of a whole program.
struct CallTime {
  double micros = 0;
  std::int64_t run = 0; ///< That took it. Times of different runs were not taken in turns.
  std::string timer;    ///< Times of different timers cannot be compared.
};

/// Times that were not taken in turns differ by more than noise only beyond this.
inline bool isClearlySlower(double micros, double otherMicros) {
  constexpr double ratio = 1.2, overheadMicros = 0.5;
  return micros > ratio * otherMicros + overheadMicros;
}

struct SideBySide {
  Source source; ///< With no recipe.
  Precision precision = Precision::Default;
  Setup setup;
  std::optional<CallTime> asWritten = {};
  std::optional<CallTime> withSchedules = {}; ///< What `emit` gives without a recipe.
  /// The fastest of the recipes, each in its latest edit, and its winner.
  std::optional<CallTime> withRecipe = {};
  std::string recipe = {}, recipeConfig = {};
  /// Where a call is one launch of one of lowtune's own tasks, that task's time as written.
  std::optional<double> taskAsWrittenMicros = {};
};

} // namespace lowtune
#pragma GCC visibility pop
