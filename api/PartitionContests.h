// Holds contests between the partitions of one program. Each is built whole, checked, and timed.
#pragma once

#include "api/ProgramCheck.h"
#include "api/TaskCode.h"

namespace lowtune {

class PartitionContests {
public:
  /// `first` must outlive it. Its results are the ones to agree with where plain loops would take
  /// more than a moment. `samples` are the user's values for the arguments, or null.
  PartitionContests(const std::string &label, const Program &first, Frontend &frontend,
                    Builders &builders, Bench &bench, std::uint64_t seed,
                    std::shared_ptr<const HostBuffers> samples = {});

  // These throw VariantFailure, with the reason.
  /// A task without a winner takes its default config.
  Artifact build(const Program &program, const Configs &winners);
  /// Takes what `build` made of the first program. It sets a deadline of its own.
  void prepare(const Artifact &first);
  /// Unless it `isPatient`, it gives up on one that takes several times as long as the others.
  void check(const Artifact &artifact, bool isPatient = true);
  /// Of two that have passed the check. Rounds beyond the fewest are timed while `seconds` last.
  void time(Contest &contest, const Artifact &incumbent, const Artifact &challenger,
            double seconds);

private:
  Bench &bench;
  TaskCode code;
  AsWrittenTimer untimed;
  ProgramCheck whole;
  double secondsToCheck = 0;
};

/// For Contest::codeHash.
std::string codeHashOfBoth(const Artifact &incumbent, const Artifact &challenger);

} // namespace lowtune
