// A family of schedules declares its knobs, and turns a config into kernels.
#pragma once

#include "core/schedule/Knobs.h"
#include "core/schedule/Schedule.h"

namespace lowtune {

/// What a family schedules, and for what.
struct Problem {
  const ir::Nest &nest;
  const ir::Symbols &symbols;
  Target target;
  Precision precision;
};

class Family {
public:
  virtual ~Family() = default;

  /// Its value of the knob `schedule`.
  virtual std::string name() const = 0;
  /// The default config takes the family with the highest merit.
  virtual int merit() const = 0;
  /// The defaults of the knobs are legal together.
  virtual void declare(Knobs &knobs) = 0;
  /// Cheap: it is asked of every config that a search draws.
  virtual std::optional<std::string> whyIllegal(const Config &config) const = 0;
  virtual std::vector<ScheduledKernel> apply(const Config &config, ir::Symbols &symbols) const = 0;
};

/// Each gives null where the family does not fit the problem, which must outlive it.
std::unique_ptr<Family> makeCpuLoops(const Problem &problem);
std::unique_ptr<Family> makeCpuPacked(const Problem &problem);
std::unique_ptr<Family> makeCpuTranspose(const Problem &problem);
std::unique_ptr<Family> makeGpuStaged(const Problem &problem);
std::unique_ptr<Family> makeGpuMma(const Problem &problem);
std::unique_ptr<Family> makeGpuTranspose(const Problem &problem);
std::unique_ptr<Family> makeGpuLoops(const Problem &problem);
std::unique_ptr<Family> makeGpuRows(const Problem &problem);

} // namespace lowtune
