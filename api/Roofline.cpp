#include "api/Roofline.h"

#include "core/Mantissa.h"
#include "measure/Probes.h"

#include "llvm/ADT/STLExtras.h"

#include <bit>
#include <set>

namespace lowtune {
namespace {

/// Rounded down, so that the roof errs upward.
std::int64_t workingSetOf(double bytes, TargetKind kind) {
  const double within = std::clamp<double>(bytes, smallestWorkingSet(kind), largestWorkingSet);
  return static_cast<std::int64_t>(std::bit_floor(static_cast<std::uint64_t>(within)));
}

/// The roofs are those of ordinary multiply-adds, which tensor cores pass many times over.
bool mayUseTensorCores(const Task &task, const Target &target) {
  const bool isNarrow = task.precision >= Precision::Tf32 ||
                        mantissaBits(task.narrowestFloat) < mantissaBits(Scalar::F32);
  return target.isCuda() && isNarrow &&
         (task.recipe || task.computation.form == LoopForm::Contraction);
}

/// For each buffer of the plan, whether a call reads it in one launch and never writes it.
std::vector<bool> findWeights(const Program &program, std::span<const TimedLaunch> launches) {
  std::vector<std::int64_t> uses(program.plan.buffers.size());
  for (const TimedLaunch &timed : launches)
    for (const int buffer : timed.launch->buffers)
      uses[buffer] += timed.count;
  std::vector<bool> isWeight;
  for (const auto [buffer, count] : llvm::zip_equal(program.plan.buffers, uses))
    isWeight.push_back(count == 1 && (buffer.isPrepared || !buffer.written));
  return isWeight;
}

double rateAt(const Roofs &roofs, std::int64_t workingSet) {
  return std::ranges::find(roofs.bandwidths, workingSet, &Bandwidth::workingSet)->bytesPerSecond;
}

} // namespace

Roofline::Roofline(const Program &program, const Target &target,
                   std::span<const TimedLaunch> launches) {
  const std::vector<bool> isWeight = findWeights(program, launches);
  double allWeights = 0;
  for (const TimedLaunch &timed : launches) {
    const Task &task = program.tasks[timed.launch->kernel];
    double sizes = 0, others = 0;
    for (const auto [position, own] : llvm::zip(timed.launch->buffers, task.buffers)) {
      sizes += static_cast<double>(own.bytes());
      others +=
          isWeight[position] ? 0 : static_cast<double>(own.bytes() * (own.read + own.written));
    }
    // A lookup reads only some rows of its table, so the weights are what is left of the demand.
    const double weights = task.demand ? std::max(0.0, task.demand->bytes - others) : 0;
    allWeights += timed.count == 1 ? weights : 0;
    std::optional<Load> &load = loads.emplace_back();
    if (!task.demand || mayUseTensorCores(task, target))
      continue;
    const auto count = static_cast<double>(timed.count);
    load = {.demand = {count * task.demand->flops, count * task.demand->bytes},
            .weightBytes = timed.count == 1 ? weights : 0,
            .workingSet = workingSetOf(std::min(sizes, task.demand->bytes), target.kind),
            .isDouble = task.narrowestFloat == Scalar::F64};
  }
  // A GPU's cache is flushed before each call.
  weightsWorkingSet = target.isCuda() ? largestWorkingSet : workingSetOf(allWeights, target.kind);
}

std::vector<std::int64_t> Roofline::workingSets() const {
  std::set<std::int64_t> sets{weightsWorkingSet};
  for (const std::optional<Load> &load : loads)
    if (load)
      sets.insert(load->workingSet);
  return {sets.begin(), sets.end()};
}

std::optional<RoofTime> Roofline::timeOf(std::size_t position, const Roofs &roofs) const {
  const std::optional<Load> &load = loads[position];
  if (!load)
    return std::nullopt;
  const double computing =
      load->demand.flops / (load->isDouble ? roofs.f64FlopsPerSecond : roofs.f32FlopsPerSecond);
  const double moving = std::max(load->demand.bytes / rateAt(roofs, load->workingSet),
                                 load->weightBytes / rateAt(roofs, weightsWorkingSet));
  return RoofTime{1e6 * std::max(computing, moving),
                  computing > moving ? RoofKind::Arithmetic : RoofKind::Bandwidth};
}

} // namespace lowtune
