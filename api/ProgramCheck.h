// Checks a whole program, assembled from its winners, and times it beside the all-default one.
// Each task was checked and timed by itself; this covers the partition, the plan and shared caches.
#pragma once

#include "api/AsWritten.h"
#include "api/CallProfiler.h"
#include "api/Frontend.h"
#include "api/Variants.h"
#include "core/Error.h"
#include "search/TaskSearch.h"

namespace lowtune {

/// A task's launches in every call, without those that prepare constants in the first.
std::int64_t launchesPerCall(const Program &program, const Task &task);

inline constexpr const char *noWorkAdvice =
    ", so its time may be that of empty loops. If an argument or a global bounds a loop or "
    "decides a branch, give its value or its range with --arg";

class ProgramCheck {
public:
  struct Tools {
    Frontend &frontend;
    Builders &builders;
    Bench &bench;
    AsWrittenTimer &asWritten;
  };

  /// `searches` are those of the program's tasks, in order. `budget` is the program's part of
  /// --time, of which the check aims to take no more than a quarter. `samples` are the user's
  /// values for the arguments, or null.
  ProgramCheck(std::string path, const Program &program, std::vector<const TaskSearch *> searches,
               Tools tools, std::uint64_t seed, std::optional<Seconds> budget,
               std::shared_ptr<const HostBuffers> samples = {});

  /// Does all that needs only the default configs. Gives the seconds that `finish` will want.
  double start();
  /// Notes the outcome of the check. Timing stops as soon after `seconds` as it can.
  Assembly finish(const std::vector<Winner> &winners, double seconds);
  /// A guess at what `profile` takes, once the check has started.
  double secondsToProfile() const;
  /// Of what `finish` assembled, on the data of its check. Nothing where that did not run, or would
  /// take more than `seconds`. It lets go of the code.
  std::optional<CallProfile> profile(CallProfiler &profiler, double seconds);

  /// In place of `start` and `finish`, for a program that was built from stored winners and so has
  /// no searches. Notes the outcome.
  Assembly::Check checkBuilt(const Artifact &tuned, const std::function<Artifact()> &buildDefault);
  /// Whether the bench has test data and results for the program, which it needs to time it.
  bool prepare();
  Seconds limit() const;

  /// In place of `start`. Where plain loops take too long, the results of `trusted` stand in for
  /// theirs. Gives why the program cannot be run on test data, if so.
  std::optional<std::string> prepareBeside(const Artifact &trusted);
  /// Throws VariantFailure where the artifact is wrong. Gives a mismatch that shows nothing,
  /// because the results are rounding noise.
  std::optional<VariantFailure> hold(const Artifact &artifact,
                                     std::optional<Seconds> most = std::nullopt);
  /// What the last call in `hold` took.
  double secondsToCheck() const { return checkSeconds; }

  /// Whether the loops as written may beat a call that takes so long, once the check has started.
  bool isAsWrittenClose(double micros) const;
  /// Of the all-default program, by its tasks' trials.
  double defaultMicros() const { return 1e6 * executionSeconds; }

  /// Starts the check, unless that has been done. Gives what it takes to time two forms of the
  /// program once each; nothing where it is not timed as a whole.
  std::optional<double> secondsToTimeBoth();
  /// The microseconds of each task in a call, by its key, on the data of the check. Throws
  /// std::runtime_error.
  std::map<std::string, double> timeTasks(const Artifact &artifact);

private:
  bool canAffordOriginal() const;
  bool isWorthItsTime() const;
  bool prepareWithOriginal();
  bool isInconclusive(const VariantFailure &failure);
  void appeal(const Artifact &artifact, const VariantFailure &mismatch);
  bool isTimedAsTask() const;
  double secondsPerRound() const;
  Assembly::Check check(const Artifact &tuned, bool isAllDefault);
  std::optional<Comparison> estimate(const std::vector<Winner> &winners) const;
  std::optional<Comparison> compare(const Artifact &tuned, bool isAllDefault, double seconds);

  std::string path;
  const Program &program;
  CheckSubject subject;
  std::vector<const TaskSearch *> searches;
  Tools tools;
  std::uint64_t seed;
  std::optional<Seconds> budget;
  double operations;

  bool started = false;
  std::optional<Artifact> allDefault; ///< Absent where a default config fails.
  std::optional<Artifact> assembled;  ///< From `finish`; empty where it was not built.
  Bench::Prepared prepared;
  Assembly::Reference reference = Assembly::Reference::Original;
  std::string whySkipped;
  std::optional<double> asWrittenMicros;
  std::optional<bool> roundingNoise; ///< Found out after the first mismatch.
  double checkSeconds = 0, executionSeconds = 0;
  double appealSeconds = 0; ///< These come on top of the budget.
};

} // namespace lowtune
