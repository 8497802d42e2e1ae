// Numbers and remarks as the page writes them.
#pragma once

#include "report/page/Html.h"

#include <cstdint>

namespace lowtune::report {

/// "12.3 µs", "1.25 GFLOP/s".
std::string withPrefix(double value, const char *unit);
inline std::string formatTime(double micros) { return withPrefix(micros * 1e-6, "s"); }
/// Three digits, less trailing zeros: "0.125", "1200".
std::string formatNumber(double value);
/// "1.25×".
std::string formatFactor(double factor);
/// "12,345".
std::string formatCount(std::int64_t count);
/// "1 task", "2 tasks".
std::string counted(std::int64_t count, const char *noun);

inline std::string shortKey(const std::string &key) { return key.substr(0, 8); }
/// With a place to break the line after each comma.
Html configOf(const std::string &config);
/// A label with the file's name; nothing for lowtune's own schedules.
Html recipeLabel(const std::string &recipe);
/// Nothing where all are shown.
Html leftOut(std::size_t shown, std::size_t all, const char *noun);

} // namespace lowtune::report
