// The state of the fake libcuda.so.1 and CUPTI, through which a test plants faults and looks in.
//
// A test that links the fakes gets them from dlopen. Another program gets them through
// LD_LIBRARY_PATH. PTX runs in the emulator. Times come from a counter and mean nothing.
#pragma once

#include "core/Artifact.h"
#include "measure/cuda/Cupti.h"
#include "measure/cuda/Driver.h"

#include <deque>
#include <map>
#include <set>

namespace lowtune::fake {

/// A kernel that is a function on the host. It reaches device memory through `at`. A module has
/// these kernels if its image starts with "HOST".
struct HostKernel {
  int parameters = 0;
  std::function<void(const std::vector<std::uint64_t> &parameters)> body;
};

struct FakeGpu {
  static constexpr const char *busIdStart = "FAKE:3B:00.";
  static constexpr int sm = 90, smMhz = 1234, memoryMhz = 567, counterPasses = 3;
  static constexpr int l2Bytes = 1 << 16;
  static constexpr std::uint64_t kernelNanos = 5000, gapNanos = 1000, transferNanos = 1000000;

  std::map<std::string, HostKernel> kernels;
  int driverVersion = 13000;
  /// Results that calls give instead of doing their work, by symbol.
  std::map<std::string, int> failing;
  /// For how many more kernels CUPTI drops the record, loses it silently, or leaves out the times.
  int recordsToDrop = 0, recordsToLose = 0, recordsWithoutTimes = 0;
  /// How many more plain flushes deliver nothing.
  int flushesToWithhold = 0;
  bool isCuptiSilent = false;             ///< It starts, and then loses every record.
  std::set<const void *> cuptiBuffers;    ///< All that it has been given.
  unsigned long long throttleReasons = 0; ///< As NVML gives them.
  std::deque<unsigned> nextSmMhz;         ///< NVML's readings before it comes to smMhz.
  /// How late a launch comes, unless it queues up behind a host function.
  std::uint64_t hostLaunchNanos = 0;
  /// Work waits for a synchronising call, or until a context has this much of it.
  std::size_t queueLength = 1024;

  /// The work that has run: a kernel's name, "fill BYTES", "upload BYTES", "copy BYTES", "event",
  /// "wait", "host" for a host function, and "graph" before a graph's nodes.
  std::vector<std::string> log;
  std::map<std::string, int> calls; ///< How often each function of the driver was called.
  int loadedModules = 0;
  cuda::Handle lastStream = nullptr; ///< That of the last launch of a kernel or graph.
  int lastOrdinal = 0;               ///< The GPU of the last kernel.
  std::string lastImage;             ///< The first five bytes of the last module loaded.

  /// What CUPTI has yet to deliver.
  std::vector<cuda::KernelRecord> activity;
  std::string staleName; ///< If set, the record of each kernel has this name.

  /// Waits for the GPU. Throws std::out_of_range, which a launch turns into an illegal address.
  template <typename T>
  T &at(cuda::Address buffer, std::int64_t index = 0) {
    return *reinterpret_cast<T *>(bytesAt(buffer + index * sizeof(T), sizeof(T)).data());
  }
  static std::span<std::byte> bytesAt(cuda::Address address, std::size_t bytes);
};

FakeGpu &gpu();
/// Forgets faults, kernels, queued work and the log. Contexts and their memory stay.
void reset();
/// Runs all the work that is queued.
void finishWork();
/// Those of cuMemAlloc and its kin that have not been freed.
std::size_t liveAllocations();
/// The kind of record that CUPTI takes, or 0. It outlasts `reset`.
int &tracedKind();

} // namespace lowtune::fake
