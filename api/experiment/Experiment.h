// Experiment files: a request to tune, as TOML. See docs/experiments.md.
#pragma once

#include "api/experiment/Inputs.h"
#include "lowtune/Experiment.h"

namespace lowtune {

/// Paths in the text are relative to the folder of `path`. Throws InputError.
Experiment parseExperiment(std::string_view text, const std::string &path);

/// Every setting that bears on the results, and the sources by their paths as they stand.
std::string printExperiment(const TuneRequest &request, const std::vector<Source> &sources);

} // namespace lowtune
