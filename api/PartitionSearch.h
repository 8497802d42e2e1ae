// Chooses the partition of each program of a suite, before any of its tasks is searched.
//
// It starts from the one that applies today, and goes through the knobs once. Each value that gives
// other tasks challenges the incumbent: both are built whole, from winners where there are any and
// else from default configs, checked, and timed in turns.
#pragma once

#include "api/Suite.h"
#include "measure/Bench.h"

namespace lowtune {

struct PartitionSearch {
  const TuneRequest &request;
  bool explores = true; ///< False for a recheck.
  Frontend &frontend;
  Builders &builders;
  Bench &bench;
  const Setup &setup;

  /// Gives each member its program, its key and its new contests, within the limits on the knobs.
  /// It only reads the database. Throws InputError.
  void choose(std::span<Suite::Member> members) const;
};

} // namespace lowtune
