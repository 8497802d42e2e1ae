// Chooses configs, compiles them, and holds their code against a record.
//
// A record keeps its configs, so a new knob, value, family or default needs no new version. Only
// other code for an old config does, or an old config or task that is gone.
#pragma once

#include "core/Program.h"
#include "tests/golden/recorder/Record.h"

namespace lowtune::golden {

struct Case {
  Source source;
  std::vector<Target> targets;
};

/// Between them, they reach every schedule family.
std::vector<Case> allCases();

/// For each task and target of the cases, the default and a random config of each family, unless
/// the record has some already. They have no digests yet.
std::vector<Sample> missingSamples(const Record &record, const std::vector<Case> &cases);

/// The record as this build would write it, with the missing samples added. Throws InputError,
/// listing them, where samples have changed and the loweringVersion of their target has not.
/// Hides the CUDA toolkit from the process.
Record updated(const Record &record, const std::vector<Case> &cases);

/// The value of the knob `schedule` in a sample's config.
std::string familyOf(const Sample &sample);

} // namespace lowtune::golden
