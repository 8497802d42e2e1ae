#include "lowtune/Text.h"

#include "api/Requests.h"
#include "core/Error.h"
#include "db/Selection.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSwitch.h"

#include <cmath>
#include <iomanip>

namespace lowtune {

const char *version() { return LOWTUNE_VERSION; }

std::vector<std::string> precisionWords() {
  return {nameOf(Precision::Strict), nameOf(Precision::Default), nameOf(Precision::Tf32),
          nameOf(Precision::Relaxed)};
}

double parseSeconds(const std::string &text) {
  double total = 0;
  for (llvm::StringRef rest = llvm::StringRef(text).trim(); !rest.empty();) {
    const llvm::StringRef digits =
        rest.take_while([](char c) { return llvm::isDigit(c) || c == '.'; });
    rest = rest.drop_front(digits.size()).ltrim();
    const llvm::StringRef unit = rest.take_while(llvm::isAlpha);
    rest = rest.drop_front(unit.size()).ltrim();
    // A bare number after a unit, as in "1h30", could mean minutes or seconds.
    const double scale = llvm::StringSwitch<double>(unit.lower())
                             .Case("", total == 0 && rest.empty() ? 1 : 0)
                             .Case("ms", 1e-3)
                             .Cases({"s", "sec"}, 1)
                             .Cases({"m", "min"}, 60)
                             .Case("h", 3600)
                             .Default(0);
    double number = 0;
    if (scale == 0 || digits.getAsDouble(number)) {
      total = 0;
      break;
    }
    total += number * scale;
  }
  if (total <= 0 || total > mostSeconds)
    throw InputError(concat("'", text, "' is not a length of time; write it as 90s, 10m or 1h30m"));
  return total;
}

std::string formatSeconds(double seconds) {
  const std::int64_t whole = std::llround(std::max(seconds, 0.0));
  if (whole < 60)
    return concat(whole, "s");
  if (whole < 3600)
    return concat(whole / 60, "m", std::setfill('0'), std::setw(2), whole % 60, "s");
  return concat(whole / 3600, "h", std::setfill('0'), std::setw(2), whole / 60 % 60, "m");
}

std::string formatMicros(double micros) {
  double value = micros * 1e3;
  const char *unit = "ns";
  for (const char *larger : {"us", "ms", "s"}) {
    if (value < 999.5)
      break;
    value /= 1e3;
    unit = larger;
  }
  const int decimals = value < 9.995 ? 2 : (value < 99.95 ? 1 : 0);
  return concat(std::fixed, std::setprecision(decimals), value, " ", unit);
}

std::string shortKey(const std::string &key) { return key.substr(0, 8); }

std::string describe(const Setup &setup) {
  std::string text = setup.estimated ? concat("estimated, not measured, on ", setup.device)
                                     : concat("measured on ", setup.device);
  if (isNamedCpu(setup.target))
    text += " for " + setup.target;
  if (kindOfTarget(setup.target) == TargetKind::Cpu)
    text += concat(", ", setup.threads, setup.threads == 1 ? " thread" : " threads");
  if (!setup.driver.empty())
    text += concat(", timer ", setup.timer, ", driver ", setup.driver);
  if (!setup.ptxas.empty())
    text += ", ptxas " + setup.ptxas;
  return concat(text, ", LLVM ", setup.llvm, ", lowering ", setup.loweringVersion);
}

std::vector<std::string> throttleNames(std::uint32_t throttle) {
  std::vector<std::string> names;
  for (const ThrottleReason &reason : throttleReasonsThatSlow)
    if (throttle & reason.bit)
      names.emplace_back(reason.name);
  return names;
}

std::string changedKnobs(const std::string &config, const std::string &base) {
  std::vector<llvm::StringRef> changed;
  for (const llvm::StringRef setting : llvm::split(config, ','))
    if (!llvm::is_contained(llvm::split(base, ','), setting))
      changed.push_back(setting);
  return llvm::join(changed, ",");
}

} // namespace lowtune
