// The whole programs of a run, or those that stand under a setup today.
#pragma once

#include "db/StoredRun.h"

namespace SQLite {
class Database;
class Statement;
} // namespace SQLite

namespace lowtune {

struct ProgramRecord : StoredProgram {
  Precision precision = Precision::Default;
  std::int64_t run = 0;
  std::string runUid;      ///< The same in every copy of the database.
  bool isWithheld = false; ///< It came from an export of winners, so its names mean nothing.
  std::map<std::string, std::int64_t> launches = {}; ///< By the key of each task.
  std::string loneTask = {};             ///< The key of the task whose one launch is all of a call.
  std::optional<Assembly> assembly = {}; ///< Absent where it was never put together.
};

/// Those of the run. Without one, the latest edit for each path, function, arguments, recipe and
/// precision, with the record that counts of its latest assembly. The latest run's come first.
std::vector<ProgramRecord> readPrograms(const SQLite::Database &db, const Setup &setup,
                                        std::optional<std::int64_t> run);

/// From the columns of the table of programs.
StoredProgram readProgram(const SQLite::Database &db, const SQLite::Statement &row);

} // namespace lowtune
