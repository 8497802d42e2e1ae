// Takes samples of the time that some work on the default stream needs.
#pragma once

#include "measure/CallSampler.h"
#include "measure/cuda/Cupti.h"
#include "measure/cuda/LoadedArtifact.h"
#include "measure/cuda/StreamHold.h"

namespace lowtune::cuda {

struct TimedWork {
  const LoadedArtifact &code;
  /// Both only queue. `reset` goes before each sample, untimed. `execute` gives its launches.
  std::function<void()> reset;
  std::function<std::size_t()> execute;
  /// Whether `execute` waits for the GPU after all, so that the stream cannot be held.
  bool readsBack = false;
};

/// Samples are in microseconds.
class Sampler {
public:
  Sampler(const Driver &driver, TimedWork work)
      : driver(driver), work(std::move(work)), hold(driver) {}

  /// Needs tracing. Throws std::runtime_error where CUPTI keeps giving incomplete records.
  double byCupti();
  double byEvents();

  /// These take a call of the code on `buffers`, kernel by kernel, in place of `execute`.
  void stepsByCupti(const DeviceBuffers &buffers, StepTimes &steps);
  void stepsByEvents(const DeviceBuffers &buffers, StepTimes &steps);

private:
  /// A record for each of the launches that `execute` gives.
  std::vector<KernelRecord> trace(const std::function<std::size_t()> &execute);
  std::size_t enqueueInOrder(const DeviceBuffers &buffers, std::vector<std::size_t> &order) const;
  void run(const std::function<void()> &timed);

  const Driver &driver;
  const TimedWork work;
  StreamHold hold;
};

/// CUPTI can start and then deliver nothing, so this times an empty kernel. Throws
/// std::runtime_error if it cannot.
void probeCupti(const Driver &driver);

} // namespace lowtune::cuda
