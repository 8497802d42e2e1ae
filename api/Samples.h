// Imports a program to be tuned, with the user's sample inputs if there are any.
#pragma once

#include "api/Frontend.h"
#include "measure/Runner.h"

namespace lowtune {

struct SampledProgram {
  Program program;
  /// Those of the source, and then the sizes that only the samples give.
  std::vector<std::string> arguments;
  /// A buffer for each argument; null without samples.
  std::shared_ptr<const HostBuffers> samples = {};
};

/// As Frontend::load. Throws InputError.
SampledProgram loadWithSamples(Frontend &frontend, const Source &source, Precision precision,
                               std::uint64_t seed);

} // namespace lowtune
