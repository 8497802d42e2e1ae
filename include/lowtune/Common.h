// What most requests and results have. A field of a request means what the flag of its name means
// to the command line, and messages call it by that flag.
#pragma once

#include "lowtune/values/Contest.h"
#include "lowtune/values/Control.h"
#include "lowtune/values/Errors.h"
#include "lowtune/values/Results.h"
#include "lowtune/values/Settings.h"
#include "lowtune/values/Source.h"

#pragma GCC visibility push(default)
namespace lowtune {

inline constexpr const char *defaultDatabase = "lowtune.db";
inline constexpr int defaultTrials = 60;
inline constexpr int mostTrials = 1'000'000'000, mostThreads = 4096, mostJobs = 256;

struct Devices {
  std::vector<int> ordinals = {}; ///< Empty for all that are visible.
};
/// "all" or "0,2". Throws InputError.
Devices parseDevices(const std::string &text);

/// What code is built for, and where it runs.
struct MachineOptions {
  /// "auto", "cpu", "cpu:x86-64-v3", "cuda" or "cuda:sm_90". "auto" is the GPU, or else the CPU.
  std::string target = "auto";
  bool emulate = false;
  std::optional<int> threads = {}; ///< Of CPU kernels. By default, the available cores.
  GpuTimer timer = GpuTimer::Automatic;
  std::optional<Devices> devices = {}; ///< By default, the first.

  bool namesCpu() const { return target == "cpu" || target.starts_with("cpu:"); }
  bool namesCuda() const { return target == "cuda" || target.starts_with("cuda:"); }
};

/// Which config each task of a program takes.
struct VariantOptions {
  /// "best", "nearest", "default", "random" or a config, for all tasks or as "KEY:WHICH" for one.
  std::vector<std::string> which = {"best"};
  std::uint64_t seed = 0; ///< Of "random".
};

struct TaskInfo {
  std::string key;
  Computation computation;
  Precision precision = Precision::Default;
  std::int64_t count = 0;  ///< Its launches.
  std::string recipe = {}; ///< As in Winner.
};

struct TaskConfig {
  TaskInfo task;
  std::string config;
};

/// What became of one program as a whole.
struct ProgramResult {
  Source source; ///< With the name of its entry function, and the alternatives that it took.
  Assembly assembly;
  /// Under the setup of the assembly, with those of earlier runs, oldest first.
  std::vector<Contest> contests = {};
};

} // namespace lowtune
#pragma GCC visibility pop
