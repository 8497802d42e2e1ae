#include "api/CallProfiler.h"

#include "api/Roofline.h"
#include "core/Call.h"
#include "core/Identity.h"
#include "core/recipe/RecipeTask.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/SaveAndRestore.h"

namespace lowtune {
namespace {

std::vector<const Launch *> launchesOfACall(const Plan &plan) {
  std::vector<const Launch *> launches;
  traverse(plan.callSteps(),
           {.launch = [&](const Launch &launch) { launches.push_back(&launch); }});
  return launches;
}

/// For each launch, the trips of the loops around it that its task owns.
std::vector<std::int64_t> ownTripsOfACall(const Plan &plan) {
  std::vector<std::int64_t> trips;
  std::int64_t around = 1;
  auto enter = [&](const Repeat &loop, const auto &visitBody) {
    const std::int64_t own = loop.counter < 0 ? loop.end.constant - loop.begin.constant : 1;
    const llvm::SaveAndRestore outer(around, around * own);
    visitBody();
  };
  traverse(plan.callSteps(), {[&](const Launch &) { trips.push_back(around); }, enter});
  return trips;
}

/// Each launch of a task has become a run of that task's kernels, in their order.
std::vector<TimedLaunch> sumByTask(const Program &program, const Artifact &artifact,
                                   const CallTimes &times) {
  const std::vector<const Launch *> kernels = launchesOfACall(artifact.plan);
  const std::vector<std::int64_t> ownTrips = ownTripsOfACall(artifact.plan);
  std::vector<TimedLaunch> sums;
  std::size_t next = 0;
  for (const Launch *launch : launchesOfACall(program.plan)) {
    const Task &task = program.tasks[launch->kernel];
    auto goesOn = [&, first = next] {
      const int kernel = kernels[next]->kernel;
      return task.recipe || (artifact.kernels[kernel].name.starts_with(kernelPrefix(task)) &&
                             (next == first || kernel > kernels[next - 1]->kernel));
    };
    TimedLaunch sum{launch};
    for (; next < kernels.size() && goesOn(); ++next) {
      sum.count = task.recipe ? 1 : times.launches.at(next).count / ownTrips[next];
      sum.micros += times.launches.at(next).micros;
    }
    if (sum.count > 0)
      sums.push_back(sum);
  }
  if (next != kernels.size())
    throw InternalError("the kernels of a call are not those of the program's tasks");
  return sums;
}

class EntryList {
public:
  void add(const Task &task, const TimedLaunch &timed, const std::optional<RoofTime> &roof) {
    const std::string &location = task.recipe ? task.recipe->path : timed.launch->location;
    const std::string &layer = timed.launch->layer;
    const auto [place, isNew] = places.try_emplace({task.key, location, layer}, entries.size());
    if (isNew)
      entries.push_back({task.key, task.computation, location, layer});
    ProfileEntry &entry = entries[place->second];
    entry.launches += timed.count;
    entry.micros += timed.micros;
    if (task.demand) {
      entry.flops = static_cast<double>(entry.launches) * task.demand->flops;
      entry.bytes = static_cast<double>(entry.launches) * task.demand->bytes;
    }
    if (roof)
      entry.roof = {entry.roof.value_or(RoofTime()).micros + roof->micros, roof->kind};
  }

  std::vector<ProfileEntry> entries;

private:
  std::map<std::tuple<std::string, std::string, std::string>, std::size_t> places;
};

} // namespace

std::optional<Roofs> CallProfiler::roofsFor(const std::vector<std::int64_t> &workingSets) {
  if (!known)
    return std::nullopt;
  std::vector<std::int64_t> missing = workingSets;
  for (const Bandwidth &measured : known->bandwidths)
    std::erase(missing, measured.workingSet);
  try {
    // A card needs some milliseconds for each probe, and a busy CPU can need seconds.
    const Seconds limit(bench.machine().cards.empty() ? 60 : 5);
    if (!missing.empty())
      known = bench.extendRoofs(*known, missing, limit);
  } catch (const std::runtime_error &failure) {
    note(concat("the profile has no roofs, since their probes failed: ", failure.what()));
    return known = std::nullopt;
  }
  Roofs roofs = *known;
  std::erase_if(roofs.bandwidths,
                [&](const Bandwidth &b) { return !llvm::is_contained(workingSets, b.workingSet); });
  return roofs;
}

CallProfile CallProfiler::profile(const Program &program, const Artifact &artifact,
                                  const DataRecipe &data, const Effort &effort) {
  const CallTimes times =
      bench.timeLaunches(artifact, subjectOf(program).buffers, data, effort.timing, effort.limit);
  const std::vector<TimedLaunch> launches = sumByTask(program, artifact, times);
  const Roofline roofline(program, artifact.target, launches);
  std::optional<Roofs> roofs = effort.withRoofs ? roofsFor(roofline.workingSets()) : std::nullopt;
  EntryList list;
  for (const auto [position, timed] : llvm::enumerate(launches))
    list.add(program.tasks[timed.launch->kernel], timed,
             roofs ? roofline.timeOf(position, *roofs) : std::nullopt);
  return {times.wholeMicros, times.calls, std::move(roofs), std::move(list.entries)};
}

} // namespace lowtune
