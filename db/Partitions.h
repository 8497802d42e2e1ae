// The partitions under which a program has been tuned, and the contests between them. A program is
// known by its key: the partitionKey that it has under the default alternatives.
#pragma once

#include "db/Selection.h"
#include "lowtune/values/Contest.h"

#include <set>

namespace lowtune {

/// These give the tasks that a program had before there were alternatives.
inline constexpr const char *formerAlternatives = "fuse_attention=no,own_loops=none";

struct StoredPartition {
  std::string alternatives;
  Setup setup;
  /// It stands for all programs of the setup that are older than alternatives, and have no key.
  bool isFormer = false;
  bool isTuned = false;  ///< Each of its tasks has a winner.
  bool isBeaten = false; ///< It lost its latest contest with another one that is tuned.
};

/// From what Database::partitions gives, which is the latest first. Of those whose setup applies,
/// one that is tuned comes first, then one that is not beaten, and then as for winners. Nothing
/// where only former programs apply, or none.
std::optional<std::string> selectPartition(const Wanted &wanted,
                                           std::vector<StoredPartition> partitions);

/// The rows of the table of programs whose file has also been tuned under the partition that
/// applies, which is not theirs.
std::set<std::int64_t> overruledPrograms(const SQLite::Database &db);

/// Whether two lines of alternatives mean the same.
bool areSameAlternatives(const std::string &one, const std::string &other);

/// As Database::contests, up to those of a run.
std::vector<Contest> readContests(const SQLite::Database &db, std::int64_t setup,
                                  const std::string &programKey,
                                  std::optional<std::int64_t> lastRun = std::nullopt);
/// Those of one row of the table of programs, in order.
std::vector<Contest> readContestsOf(const SQLite::Database &db, std::int64_t program);

} // namespace lowtune
