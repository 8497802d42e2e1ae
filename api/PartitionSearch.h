// Chooses the partition of each program of a suite, before any of its tasks is searched.
//
// It starts from the one that applies today, and goes through the knobs once. Each value that gives
// other tasks challenges the incumbent: both are built whole, from winners where there are any and
// else from default configs, checked, and timed in turns. Only the program as written waits until
// after the search.
#pragma once

#include "api/Suite.h"
#include "measure/Bench.h"

namespace lowtune {

inline constexpr const char *asWrittenLine = "as_written=yes";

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

  /// Whether the request leaves that open.
  bool mayTakeAsWritten(const Suite::Member &member) const;
  /// After the search, the member's winners meet the program as written, if its time `isClose` or
  /// it has been tuned before. The member gets the contest, and keeps its program.
  bool losesToAsWritten(Suite::Member &member, const Database &database, bool isClose,
                        std::optional<double> seconds) const;
};

} // namespace lowtune
