// The questions that `best` and `compare` ask: which tasks, and how their configs stood after a
// run.
#pragma once

#include "db/ProgramRecords.h"

#include <memory>

namespace SQLite {
class Database;
} // namespace SQLite

namespace lowtune {

/// What is left empty rules nothing out.
struct TaskFilter {
  std::string keyPrefix;
  /// A file's path or the end of it, its name without the extension, or its entry function.
  std::string model;
  std::optional<std::int64_t> run;
};

struct TaskUse {
  std::string key;
  /// Launches in the latest program of the model or the run, where the filter names one.
  std::optional<std::int64_t> count;
};

struct RunRecord {
  std::int64_t id = 0;
  Setup setup;
  std::string settings;   ///< JSON.
  std::string experiment; ///< TOML.
  std::string startedAt, status;
};

/// Only reads. A missing file is empty.
class Standings {
public:
  explicit Standings(std::string path);
  ~Standings();

  /// In the order of their keys.
  std::vector<TaskUse> tasks(const TaskFilter &filter) const;
  /// The names of the files that a task was tuned in, without their folders.
  std::vector<std::string> modelsOf(const std::string &taskKey) const;
  /// Equal for tasks that differ only in their precision, unless an export withheld their source.
  std::string sourceOf(const std::string &taskKey) const;
  /// Throws InputError where there is none.
  RunRecord run(std::int64_t id) const;
  /// Of each setup, the latest first.
  std::vector<RunRecord> latestRuns() const;
  /// See readPrograms. `model` is as in TaskFilter.
  std::vector<ProgramRecord> programs(const Setup &setup, std::optional<std::int64_t> run,
                                      const std::string &model) const;
  /// The code hash of the default config under the winner's setup; empty where there is none.
  std::string defaultCode(const Winner &winner) const;
  /// The first run that tried this config of the task, under this setup.
  std::int64_t firstRun(const Winner &entry) const;

  /// Up to `most` configs with distinct code for the task and the setup of `standing`, today's
  /// winner: the winner, the other finalists by time, then the rest by their time beside the
  /// default's. With `runs`, only what those measured or built on counts.
  std::vector<Winner> ranking(const Winner &standing, const std::vector<std::int64_t> &runs,
                              std::size_t most) const;

private:
  std::string path;
  std::unique_ptr<SQLite::Database> db;
};

} // namespace lowtune
