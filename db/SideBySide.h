// Sets the times of a program beside each other: as written, with lowtune's schedules, and with the
// best of its recipes. Stored programs are one program where their files' contents, functions,
// arguments, precisions and setups are equal.
#pragma once

#include "lowtune/values/SideBySide.h"

#include <set>

namespace SQLite {
class Database;
} // namespace SQLite

namespace lowtune {

/// Which programs are asked about. Their times may come from any run. What is left empty rules
/// nothing out.
struct ProgramFilter {
  std::optional<Setup> setup = {};
  std::string fileHash = {};
  std::set<std::int64_t> runs = {};    ///< One of these has tuned it.
  std::set<std::string> taskKeys = {}; ///< It has one of these tasks.
};

/// Those with some time, by path. A program that failed its check has no time.
std::vector<SideBySide> readSideBySide(const SQLite::Database &db, const ProgramFilter &filter);

} // namespace lowtune
