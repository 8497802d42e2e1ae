#include "core/partition/ColdBuffers.h"

#include <algorithm>
#include <map>

namespace lowtune {
namespace {

/// A launch goes through most of a buffer that outlives the call.
struct Sweep {
  int task, position, buffer;
  double start, end; ///< The bytes that the call has swept before the launch, and after it.
  bool isRepeated;   ///< By a host loop, whose next iteration finds the buffer warm.
};

/// A lookup in a table touches a few rows, and is not worth evicting the table for.
bool sweeps(const Task &task, const Buffer &buffer) {
  const double touched =
      task.demand ? task.demand->bytes : task.operations * byteSize(buffer.element);
  return 2 * touched >= static_cast<double>(buffer.bytes());
}

std::vector<Sweep> sweepsOf(const Program &program) {
  std::vector<Sweep> all;
  double swept = 0;
  int depth = 0;
  auto addLaunch = [&](const Launch &launch) {
    const std::size_t first = all.size();
    const double start = swept;
    for (int position = 0; position < std::ssize(launch.buffers); ++position) {
      const Buffer &buffer = program.plan.buffers[launch.buffers[position]];
      if ((buffer.role == BufferRole::Temporary && !buffer.isPrepared) ||
          !sweeps(program.tasks[launch.kernel], buffer))
        continue;
      all.push_back({launch.kernel, position, launch.buffers[position], start, 0, depth > 0});
      swept += static_cast<double>(buffer.bytes());
    }
    for (Sweep &sweep : std::span(all).subspan(first))
      sweep.end = swept;
  };
  auto addLoop = [&](const Repeat &, const std::function<void()> &visitBody) {
    ++depth;
    visitBody();
    --depth;
  };
  traverse(program.plan.callSteps(), {addLaunch, addLoop});
  return all;
}

} // namespace

void markColdBuffers(Program &program) {
  const std::vector<Sweep> all = sweepsOf(program);
  std::map<int, double> lastEnd; // Of each buffer, at first in the call before.
  for (const Sweep &sweep : all)
    lastEnd[sweep.buffer] = sweep.end - all.back().end;
  double footprint = 0;
  for (const auto &entry : lastEnd)
    footprint += static_cast<double>(program.plan.buffers[entry.first].bytes());

  std::map<std::pair<int, int>, int> votes;
  for (const Sweep &sweep : all) {
    // What is swept twice in between takes its room only once.
    const double distance =
        std::min(sweep.start - lastEnd[sweep.buffer], footprint - (sweep.end - sweep.start));
    lastEnd[sweep.buffer] = sweep.end;
    votes[{sweep.task, sweep.position}] += !sweep.isRepeated && distance > lastLevelCacheBytes;
  }
  std::map<int, int> launches;
  traverse(program.plan.callSteps(),
           {.launch = [&](const Launch &launch) { ++launches[launch.kernel]; }});
  for (const auto &[place, cold] : votes) {
    Task &task = program.tasks[place.first];
    if (2 * cold > launches[place.first] && task.buffers[place.second].read)
      task.coldBuffers.push_back(place.second);
  }
}

} // namespace lowtune
