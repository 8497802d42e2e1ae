// Shows a program after each step of its lowering.
#pragma once

#include "lowtune/Emit.h"

#pragma GCC visibility push(default)
namespace lowtune {

struct TracedStage {
  std::string stage;
  std::string taskKey; ///< Empty for a stage of the whole program.
  std::string text;
};

struct TraceResult {
  std::vector<TracedStage> stages;
  std::string failure; ///< Why the stages end early; else empty.
};

/// The way that `emit` would take, which writes nothing. `stage` is "all" or a name, such as
/// "schedule" or "ptx"; the InputError for any other lists them.
TraceResult trace(const EmitRequest &request, const std::string &stage,
                  const Control &control = {});

} // namespace lowtune
#pragma GCC visibility pop
