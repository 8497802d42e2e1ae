// Values as people type and read them.
#pragma once

#include "lowtune/values/Results.h"

#include <vector>

#pragma GCC visibility push(default)
namespace lowtune {

/// "0.1.0".
const char *version();

/// What --precision takes, in the order of Precision.
std::vector<std::string> precisionWords();

/// "90", "90s", "1.5m", "10 min", "1h30m". Throws InputError.
double parseSeconds(const std::string &text);
/// "42s", "3m05s", "2h10m".
std::string formatSeconds(double seconds);
/// "812 ns", "12.3 us", "1.25 ms", "2.00 s".
std::string formatMicros(double micros);

/// Enough of a task's key to tell it from the others.
std::string shortKey(const std::string &key);
/// "measured on AMD EPYC (znver4), 2 threads, LLVM 22.1.0, lowering 1".
std::string describe(const Setup &setup);
/// Of GpuClocks::throttle.
std::vector<std::string> throttleNames(std::uint32_t throttle);

/// The settings of `config` that `base` lacks or has otherwise. Beside the default config they are
/// a config themselves, since a knob that a config omits takes its default.
std::string changedKnobs(const std::string &config, const std::string &base);

} // namespace lowtune
#pragma GCC visibility pop
