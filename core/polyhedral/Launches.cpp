#include "core/polyhedral/Launches.h"

namespace lowtune::polyhedral {

using namespace ir;

/// Of phases that share their first `depth` loops.
static std::vector<ScheduledKernel>
kernelsBelow(std::size_t depth, llvm::ArrayRef<Phase> phases,
             llvm::function_ref<ScheduledKernel(const Phase &)> kernelOf) {
  std::vector<ScheduledKernel> kernels;
  auto isSerial = [](const ScheduledKernel &k) { return k.blocks.empty() && k.hostLoops.empty(); };
  auto add = [&](ScheduledKernel kernel) {
    if (!kernels.empty() && isSerial(kernels.back()) && isSerial(kernel))
      append(kernels.back().body, std::move(kernel.body));
    else
      kernels.push_back(std::move(kernel));
  };
  while (!phases.empty()) {
    if (phases.front().outer.size() == depth) {
      add(kernelOf(phases.consume_front()));
      continue;
    }
    const For &loop = phases.front().outer[depth];
    const llvm::ArrayRef<Phase> inside = phases.take_while([&](const Phase &phase) {
      return phase.outer.size() > depth && phase.outer[depth].var == loop.var;
    });
    phases = phases.drop_front(inside.size());
    const bool onHost = llvm::any_of(inside, std::mem_fn(&Phase::isParallel));
    for (ScheduledKernel &kernel : kernelsBelow(depth + 1, inside, kernelOf)) {
      if (onHost) {
        kernel.hostLoops.insert(kernel.hostLoops.begin(), loop.var);
        kernel.body = when(both(nonNegative(loop.var - loop.begin), less(loop.var, loop.end)),
                           std::move(kernel.body));
      } else {
        kernel.body = inLoops(loop, std::move(kernel.body));
      }
      add(std::move(kernel));
    }
  }
  return kernels;
}

std::vector<ScheduledKernel>
kernelsOf(llvm::ArrayRef<Phase> phases,
          llvm::function_ref<ScheduledKernel(const Phase &)> kernelOf) {
  return kernelsBelow(0, phases, kernelOf);
}

} // namespace lowtune::polyhedral
