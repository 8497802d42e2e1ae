// Tells that two configs give the same code, without compiling either.
#pragma once

#include "core/Program.h"

namespace lowtune {

/// A digest of the scheduled loop IR, and of as much of the route as can change the code. Configs
/// of one task and target with equal digests have equal code; others may have too. It is for
/// lowtune's own schedules, and not to be stored. Throws VariantFailure, as compileTask does.
std::string scheduleHash(const Task &task, const Target &target, const std::string &config);

} // namespace lowtune
