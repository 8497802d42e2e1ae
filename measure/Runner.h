// Something that can execute an artifact: the CPU, a GPU or the emulator.
#pragma once

#include "core/Artifact.h"
#include "lowtune/values/Readings.h"
#include "lowtune/values/Settings.h"

#include <stdexcept>

namespace lowtune {

enum class Evidence : std::uint8_t { Measured, Estimated };

/// The contents of a plan's external buffers, in order, in host memory.
using HostBuffers = std::vector<Bytes>;

struct TimingPolicy {
  int minSamples = Sampling().minSamples;
  int maxSamples = Sampling().maxSamples;
  double seconds = Sampling().seconds;
  /// A variant whose first sample is slower than this gets no further samples.
  std::optional<double> hopelessMicros;
  /// On a GPU, runs the plan as its library would, which may be as a graph. Such a timing is by
  /// events, in a process in which nothing is traced.
  bool asLibrary = false;
};

struct Timing {
  /// Microseconds for one execution of the plan. An estimate has one sample.
  std::vector<double> samples;
  std::optional<GpuClocks> clocks = std::nullopt;
};

/// What one launch of a plan takes in a call, however often host loops repeat it.
struct LaunchTime {
  std::int64_t count = 0;
  double micros = 0;
};

/// Medians over some calls.
struct CallTimes {
  int calls = 0;
  double wholeMicros = 0;           ///< Of other calls, in which launches are not timed.
  std::vector<LaunchTime> launches; ///< Those of Plan::callSteps, as `traverse` visits them.
};

/// The circumstances of a time, as far as the runner knows them.
struct Device {
  std::string name;   ///< "NVIDIA H100 80GB HBM3", "AMD EPYC (znver4)", "emulated sm_90".
  std::string driver; ///< Empty on the CPU and in the emulator.
  std::string timer;  ///< "cupti-serial", "cupti-concurrent", "events", "clock" or "model".
  std::string cache;  ///< "flushed" or "warm".
  Evidence evidence = Evidence::Measured;
};

/// A fault of the artifact is thrown as VariantFailure. After one of the kind Crash the process may
/// be unusable, and its owner replaces it.
class Runner {
public:
  virtual ~Runner() = default;

  virtual Device device() const = 0;

  /// Executes the plan once and leaves the results in `buffers`. Temporaries start poisoned, and a
  /// write just outside any buffer is a failure.
  virtual void run(const Artifact &artifact, HostBuffers &buffers) = 0;

  /// Warms up, then times the plan. Buffers that are both read and written are restored between
  /// samples, outside the timed region.
  virtual Timing time(const Artifact &artifact, const HostBuffers &buffers,
                      const TimingPolicy &policy) = 0;

  /// As `time`, and also times each launch where it stands in the call.
  virtual CallTimes timeLaunches(const Artifact &artifact, const HostBuffers &buffers,
                                 const TimingPolicy &policy) = 0;

  /// Throws std::runtime_error, saying why there are no counters to be had.
  virtual GpuCounters count(const Artifact &, const HostBuffers &) {
    throw std::runtime_error("the kernels do not run on a GPU");
  }
};

} // namespace lowtune
