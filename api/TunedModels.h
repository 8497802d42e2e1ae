// `tune --emit`: writes each input, with its winners, into one folder.
#pragma once

#include "lowtune/Tune.h"

namespace lowtune {

/// None without an output folder. Throws InputError for what is known to fail before the tuning.
std::vector<EmitRequest> planEmits(const TuneRequest &request, const std::vector<Source> &sources);

/// Goes on past a model that cannot be written, and says whether all were.
bool emitAll(const std::vector<EmitRequest> &emits, std::vector<std::string> &written);

} // namespace lowtune
