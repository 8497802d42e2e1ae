// Choosing a config, and applying it: from a task's nest to kernels.
#pragma once

#include "core/Space.h"
#include "core/Target.h"
#include "core/ir/Stmt.h"

namespace lowtune {

/// The dialect of the parallel loops, and so the upstream mechanism that makes a launch of them.
enum class Conversion : std::uint8_t { Affine, Scf };
/// affine.load with maps, or memref.load on indices that arith ops compute.
enum class Indexing : std::uint8_t { Affine, Memref };

struct Route {
  Conversion conversion = Conversion::Affine;
  Indexing indexing = Indexing::Affine;
  int indexBits = 64;
};

using ir::ScheduledKernel;

struct ScheduledTask {
  ir::Symbols symbols; ///< Global arrays past the task's own are temporaries.
  std::vector<ir::Counter> counters;
  std::vector<ScheduledKernel> kernels; ///< In the order of launch.
  Route route;
};

/// Everything that can be done with one analysed task on one target.
class Scheduler {
public:
  Scheduler(ir::Function task, const Target &target, Precision precision);

  /// Stays valid after the scheduler is gone.
  Space space() const;
  /// Throws VariantFailure for an illegal config.
  ScheduledTask apply(const Config &config) const;

private:
  struct State;
  std::shared_ptr<State> state;
};

} // namespace lowtune
