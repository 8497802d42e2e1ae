// Checks and times a task's variants at one station, beside the default config, which shows how
// fast that station is at the moment.
#pragma once

#include "search/Evaluator.h"
#include "search/Session.h"

namespace lowtune {

/// What the task's earlier trials have shown.
struct Yardstick {
  std::optional<double> bestMicros;      ///< Corrected for drift.
  const Artifact *defaultCode = nullptr; ///< Null where there is none to tell the drift by.
  double defaultMicros = 0;
};

class Meter {
public:
  explicit Meter(const Session &session) : session(session) {}

  /// Fills in the trial's times or its failure. Where the default config failed meanwhile, gives
  /// that failure.
  std::optional<VariantFailure> measure(Tester &tester, const Yardstick &yardstick, Trial &trial,
                                        const Artifact &artifact, bool isDefault);

private:
  std::optional<double> timeDefault(Tester &tester, const Yardstick &yardstick);
  bool timeBesideDefault(Tester &tester, const Yardstick &yardstick, Trial &trial,
                         const Artifact &artifact);
  void timeAlone(Tester &tester, const Yardstick &yardstick, Trial &trial, const Artifact &artifact,
                 bool isDefault);
  void watchDrift(Tester &tester, const Yardstick &yardstick);

  const Session &session;
  /// As in Trial::drift: the latest, and the lowest so far.
  double drift = 1, quietest = 1;
  double driftDue = 0; ///< When the default is next to be timed.
  std::optional<VariantFailure> defaultFailure;
};

Times summarize(Timing timing);

} // namespace lowtune
