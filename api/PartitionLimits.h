// What --knob leaves of a program's partitions. A limit on an alternative rules values out, and one
// on a knob of tasks asks for a partition whose tasks have that knob.
#pragma once

#include "core/Program.h"
#include "search/Narrow.h"

#include <set>

namespace lowtune {

class PartitionLimits {
public:
  /// Knobs of tasks, each with a value; an empty one stands for any.
  using Settings = std::set<std::pair<std::string, std::string>>;

  struct Fit {
    Settings met;        ///< Those that are asked for, and that some task has.
    bool isLegal = true; ///< The limits leave each task a config.

    bool isNoWorseThan(const Fit &other) const;
  };

  /// `limits` must outlive it.
  PartitionLimits(std::span<const KnobLimit> limits, const Target &target);

  /// The line with each setting that is ruled out replaced by the nearest that is allowed.
  std::string confined(const std::string &line) const;
  bool allows(const std::string &line) const;

  const Settings &asked() const { return settings; }
  Fit fitOf(const Program &program) const;
  /// Throws InputError for a knob or a value that none of the programs has.
  void check(std::span<const Program *const> programs) const;

private:
  std::span<const KnobLimit> limits;
  Target target;
  Space allowed;
  Settings settings;
};

} // namespace lowtune
