#include "core/WholeProgram.h"

#include "core/Mantissa.h"

namespace lowtune {

Task asOneTask(const Program &program) {
  Task whole{.count = 1, .demand = Demand()};
  for (const Buffer &buffer : program.plan.buffers) {
    if (!buffer.isExternal())
      continue;
    whole.demand->bytes += static_cast<double>(buffer.bytes() * (buffer.read + buffer.written));
    whole.buffers.push_back(buffer);
  }
  double most = 0;
  for (const Task &task : program.tasks) {
    const auto count = static_cast<double>(task.count);
    whole.precision = task.precision;
    whole.operations += count * task.operations;
    // Any task's errors may pass through all the others.
    whole.reductionLength += task.count * task.reductionLength;
    if (mantissaBits(task.narrowestFloat) < mantissaBits(whole.narrowestFloat))
      whole.narrowestFloat = task.narrowestFloat;
    if (whole.demand && task.demand)
      whole.demand->flops += count * task.demand->flops;
    else
      whole.demand.reset();
    if (count * task.operations > most) {
      most = count * task.operations;
      whole.computation = task.computation;
    }
  }
  whole.summary = summaryOf(whole.computation);
  return whole;
}

} // namespace lowtune
