// Reads a whole database, or some of its runs, as it was at one moment.
#pragma once

#include "core/Program.h"
#include "db/SideBySide.h"
#include "db/Standings.h"
#include "lowtune/values/CallProfile.h"
#include "lowtune/values/Contest.h"

namespace lowtune {

class Survey {
public:
  struct Run {
    std::int64_t id = 0;
    std::string startedAt, status, search;
  };

  /// The chosen runs that share one setup, oldest first.
  struct Group {
    std::int64_t setupId = 0;
    Setup setup;
    std::vector<Run> runs;
  };

  struct Task {
    std::int64_t id = 0;
    std::string key, summary, precision;
    std::optional<Demand> demand;
    Computation computation;
    std::string recipe = {};
  };

  struct Program {
    std::int64_t id = 0, run = 0;
    std::string path, function;
    std::string arguments; ///< Those of --arg, with spaces between.
    std::vector<std::pair<std::int64_t, std::int64_t>> tasks; ///< Each id, rising, with its count.
    std::optional<Assembly> assembly;
    std::string recipe = {}, alternatives = {};
    std::vector<Contest> contests = {};
  };

  struct Trial {
    std::string config, reason;
    std::optional<FailureKind> failure;
    double micros = 0;      ///< Corrected for drift.
    std::uint64_t code = 0; ///< Equal for equal code; 0 where nothing was compiled.
  };

  struct Winner {
    std::string config;
    bool isDefault = false, confirmed = false;
    double micros = 0;
    std::optional<double> defaultMicros;
    std::vector<double> rounds, defaultRounds; ///< Of the finals.
    std::optional<double> asWrittenMicros = {};
  };

  /// No run stands for all. Throws InputError for a run that is not there, or an unfit file.
  Survey(std::string path, std::vector<std::int64_t> runs);
  ~Survey();

  std::vector<Group> groups() const;
  std::vector<Program> programs(const Group &group) const;
  /// Of the programs of the chosen runs, with the latest times of any run.
  std::vector<SideBySide> sideBySide(const Group &group) const;
  std::optional<CallProfile> profile(const Program &program) const;
  Task task(std::int64_t id) const;
  /// Of the chosen runs, oldest first.
  std::vector<Trial> trials(const Group &group, const Task &task) const;
  /// As the last of the chosen runs left it, whichever run found it.
  std::optional<Winner> winner(const Group &group, const Task &task) const;

private:
  bool includes(std::int64_t run) const;

  std::string path;
  std::vector<std::int64_t> chosen; ///< Sorted.
  std::unique_ptr<SQLite::Database> db;
  Standings standings;
};

} // namespace lowtune
