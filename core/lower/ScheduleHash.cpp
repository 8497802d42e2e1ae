#include "core/lower/ScheduleHash.h"

#include "core/Error.h"
#include "core/PlainFamily.h"
#include "core/import/Context.h"
#include "core/ir/text/Print.h"
#include "core/lower/Pipeline.h"
#include "core/schedule/Schedule.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/BLAKE3.h"

namespace lowtune {
namespace {

/// A search asks for many configs of one task in a row, and reading a task costs more than
/// scheduling it.
class LatestTask {
public:
  LatestTask(const Task &task, const Target &target)
      : source(task.source), precision(task.precision), target(target),
        scheduler(readTask(*makeContext(), task), target, task.precision),
        space(withDefaultFor(task, scheduler.space())) {}

  bool is(const Task &task, const Target &other) const {
    return task.source == source && task.precision == precision && other == target;
  }
  ScheduledTask apply(const std::string &config) const {
    return scheduler.apply(space.parse(config));
  }

private:
  std::string source;
  Precision precision;
  Target target;
  Scheduler scheduler;
  Space space;
};

/// On the CPU, affine maps make both conversions start from affine.parallel.
std::string textOf(Route route, const Target &target) {
  if (!target.isCuda() && route.indexing == Indexing::Affine)
    route.conversion = Conversion::Affine;
  return concat(static_cast<int>(route.conversion), static_cast<int>(route.indexing),
                route.indexBits);
}

} // namespace

std::string scheduleHash(const Task &task, const Target &target, const std::string &config) {
  thread_local std::optional<LatestTask> latest;
  if (!latest || !latest->is(task, target))
    latest.emplace(task, target);
  ScheduledTask scheduled = latest->apply(config);
  const std::string text =
      textOf(scheduled.route, target) + ir::print({.symbols = std::move(scheduled.symbols),
                                                   .counters = std::move(scheduled.counters),
                                                   .kernels = std::move(scheduled.kernels)});
  return llvm::toHex(llvm::BLAKE3::hash<16>(llvm::arrayRefFromStringRef(text)));
}

} // namespace lowtune
