#include "measure/Bench.h"

#include "core/Call.h"

#include "llvm/ADT/Sequence.h"
#include "llvm/Support/ThreadPool.h"

#include <algorithm>

namespace lowtune {

Bench::Bench(Machine machine, std::size_t keptBytes)
    : where(std::move(machine)), keptBytes(keptBytes) {
  if (where.cards.empty())
    stations.emplace_back(where);
  for (const Card &card : where.cards)
    stations.emplace_back(
        Machine{where.target, where.emulated, where.timer, {card}, where.toolkit});
  llvm::append_range(inUse, llvm::seq<int>(stations.size()));
  if (stations.size() > 1)
    threads = std::make_unique<llvm::StdThreadPool>(llvm::hardware_concurrency(stations.size()));
}

Bench::~Bench() = default;

void Bench::giveUpOrThrow(int station, const std::exception_ptr &error) {
  try {
    std::rethrow_exception(error);
  } catch (const VariantFailure &) {
    throw;
  } catch (const std::runtime_error &failure) {
    if (inUse.size() == 1)
      throw;
    note(concat("going on without GPU ", where.cards[station].ordinal, ": ", failure.what()));
    stations[station].stop();
    std::erase(inUse, station);
  }
}

void Bench::share(int jobs, const std::function<void(int job, int station)> &work) {
  std::deque<int> waiting;
  llvm::append_range(waiting, llvm::seq(jobs));
  while (!waiting.empty()) {
    const std::vector<int> places = inUse;
    std::vector<std::exception_ptr> errors(std::min(waiting.size(), places.size()));
    auto attempt = [&](std::size_t i) {
      try {
        work(waiting[i], places[i]);
      } catch (...) {
        errors[i] = std::current_exception();
      }
    };
    for (std::size_t i = 1; i < errors.size(); ++i)
      threads->async([&attempt, i, call = currentCall()] {
        const CallScope scope(call);
        attempt(i);
      });
    attempt(0);
    if (errors.size() > 1)
      threads->wait();
    for (auto [i, error] : llvm::enumerate(errors)) {
      if (error) {
        giveUpOrThrow(places[i], error);
        waiting.push_back(waiting.front());
      }
      waiting.pop_front();
    }
  }
}

void Bench::onOne(std::optional<int> station, const std::function<void(Station &)> &work) {
  if (station)
    work(stations[*station]);
  else
    share(1, [&](int, int first) { work(stations[first]); });
}

Device Bench::device() {
  Device device;
  onOne({}, [&](Station &station) { device = station.device(); });
  for (Station &station : stations)
    station.pinTimer(timerNamed(device.timer));
  return device;
}

HostBuffers Bench::run(Artifact artifact, HostBuffers buffers) {
  return stations[inUse.front()].run(std::move(artifact), std::move(buffers));
}

Bench::Prepared Bench::prepare(const CheckSubject &subject, const Artifact &reference,
                               std::uint64_t seed, Seconds limit, std::vector<int> coldBuffers) {
  onOne({}, [&](Station &station) {
    subjects.push_front(
        {std::make_shared<Expectation>(station.runReference(subject, reference, seed, limit)), {}});
  });
  subjects.front().coldBuffers = std::move(coldBuffers);
  std::size_t bytes = 0;
  for (auto kept = subjects.begin(); kept != subjects.end();) {
    for (const ExpectedBuffer &buffer : kept->expected->buffers)
      bytes += buffer.contents.size();
    kept = bytes > keptBytes && kept != subjects.begin() ? subjects.erase(kept) : std::next(kept);
  }
  resume(expected());
  return expected();
}

bool Bench::resume(const Prepared &earlier) {
  const auto found = std::ranges::find(subjects, earlier.lock(), &Subject::expected);
  if (found == subjects.end())
    return false;
  subjects.splice(subjects.begin(), subjects, found);
  onOne({}, [&](Station &station) { station.adopt(expected()); });
  return true;
}

void Bench::check(const Artifact &artifact, Seconds limit, std::optional<int> station) {
  onOne(station, [&](Station &chosen) { chosen.check(expected(), artifact, limit); });
}

void Bench::appeal(const Artifact &artifact, const VariantFailure &mismatch,
                   const PlainLoops &loops, Seconds limit, std::optional<int> station) {
  if (mismatch.kind != FailureKind::WrongResult)
    throw VariantFailure(mismatch);
  try {
    onOne(station,
          [&](Station &chosen) { chosen.checkAgainstWide(expected(), artifact, loops, limit); });
  } catch (const VariantFailure &failure) {
    throw VariantFailure(failure.kind == FailureKind::WrongResult ? failure : mismatch);
  }
}

void Bench::checkOnHarshData(const Artifact &artifact, const Task &task, int sets, Seconds limit) {
  onOne({},
        [&](Station &chosen) { chosen.checkOnHarshData(expected(), artifact, task, sets, limit); });
}

Timing Bench::time(const Artifact &artifact, const TimingPolicy &policy, Seconds limit,
                   std::optional<int> station) {
  // A GPU's timers flush its cache in any case.
  if (!where.target.isCuda() && !subjects.front().coldBuffers.empty())
    return timeInTurns({artifact}, {policy}, limit).front();
  Timing timing;
  onOne(station,
        [&](Station &chosen) { timing = chosen.time(expected(), artifact, policy, limit); });
  return timing;
}

std::vector<Timing> Bench::timeInTurns(std::vector<Artifact> variants, const TurnsPolicy &policy,
                                       Seconds limit) {
  return stations.front().timeOnCpu(expected(), std::move(variants), policy,
                                    subjects.front().coldBuffers, limit);
}

CallTimes Bench::timeLaunches(const Artifact &artifact, const std::vector<Buffer> &buffers,
                              const DataRecipe &data, const TimingPolicy &policy, Seconds limit) {
  return stations[inUse.front()].timeLaunches(artifact, buffers, data, policy, limit);
}

Roofs Bench::extendRoofs(const Roofs &known, const std::vector<std::int64_t> &workingSets,
                         Seconds limit) {
  return stations[inUse.front()].extendRoofs(known, workingSets, limit);
}

GpuCounters Bench::count(const Artifact &artifact, const std::vector<Buffer> &buffers,
                         std::uint64_t seed, Seconds limit) {
  return stations[inUse.front()].count(artifact, buffers, seed, limit);
}

} // namespace lowtune
