// A pool of workers that compile variants side by side.
#pragma once

#include "core/Artifact.h"
#include "core/Program.h"
#include "measure/Worker.h"

namespace lowtune {

struct Variant {
  Task task;
  Target target;
  std::string config;
};

struct Build {
  std::optional<Artifact> artifact;
  std::optional<VariantFailure> failure; ///< Why there is no artifact, unless it is a duplicate.
  double seconds = 0;
  std::string scheduleHash = {}; ///< Empty unless duplicates were looked for.

  /// It was not compiled, because a known config or an earlier one of its batch has its schedule.
  bool isDuplicate() const { return !artifact && !failure; }
};

/// See core/lower/ScheduleHash.h.
using ScheduleHashes = std::vector<std::string>;

inline constexpr Seconds compileLimit{120};

class Builders {
public:
  explicit Builders(int jobs, Seconds limit = compileLimit) : workers(jobs), limit(limit) {}

  int jobs() const { return static_cast<int>(workers.size()); }

  /// Hands out the first variants and returns. Any earlier ones are abandoned.
  /// With `known`, all are of one task, and duplicates are not compiled.
  void start(std::vector<Variant> variants, std::optional<ScheduleHashes> known = std::nullopt);
  /// Gives a build for each variant, in order. Nothing is compiling afterwards.
  std::vector<Build> finish();

private:
  struct Job {
    std::size_t variant = 0;
    Clock::time_point started;
    bool wasKilled = false;
  };
  void assign(Worker &worker, Job job);
  void feed(Worker &worker);

  std::vector<Worker> workers;
  Seconds limit;
  std::vector<Variant> batch;
  std::optional<ScheduleHashes> knownSchedules;
  std::size_t next = 0;
  std::map<Worker *, Job> running;
};

/// Adds the handler that Builders talks to.
void serveBuilders(Server &server, const std::function<Artifact(const Variant &)> &compile);

} // namespace lowtune
