#include "measure/cuda/Profiler.h"

#include "core/Error.h"
#include "measure/cuda/Driver.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <dlfcn.h>
#include <filesystem>

namespace lowtune::cuda {

/// In the order of GpuCounters.
static constexpr std::array metrics{
    "sm__warps_active.avg.pct_of_peak_sustained_active", "dram__bytes.sum", "lts__t_bytes.sum",
    "sm__pipe_tensor_cycles_active.avg.pct_of_peak_sustained_active"};

template <typename Parameters>
Parameters Profiler::Call<Parameters>::operator()(Parameters parameters) const {
  const int result = function(&parameters);
  if (result == profiler::insufficientPrivileges ||
      result == profiler::virtualizedWithoutPrivileges)
    throw std::runtime_error("this user may not read the GPU's counters (ERR_NVGPUCTRPERM); that "
                             "takes root, CAP_SYS_ADMIN or a setting of the host");
  if (result != 0)
    throw std::runtime_error(concat(symbol, " failed with CUPTI error ", result));
  return parameters;
}

Profiler::Profiler(void *library) {
  if (!library)
    throw std::runtime_error("no CUPTI was found; set CUDA_HOME to a toolkit");
  auto bind = [&](auto &call, const char *symbol) {
    call = {reinterpret_cast<decltype(call.function)>(dlsym(library, symbol)), symbol};
    if (!call.function)
      throw std::runtime_error(
          concat("CUPTI lacks ", symbol, ", which came with CUDA 12.6 Update 2"));
  };
#define LOWTUNE_BIND(member, symbol, ...) bind(member, #symbol);
  LOWTUNE_PROFILER_CALLS(LOWTUNE_BIND)
#undef LOWTUNE_BIND
  // CUPTI asks for this by its bare name, which gives a loaded library first. Else it would get
  // none where the folder is not on the search path, or that of another toolkit.
  const std::filesystem::path cupti = libraryOf(reinterpret_cast<void *>(initialize.function));
  dlopen((cupti.parent_path() / "libnvperf_host.so").c_str(), RTLD_NOW);
}

std::shared_ptr<void> Profiler::own(void *object, Call<profiler::Object> release) {
  return {object, [release](void *owned) {
            profiler::Object parameters{.object = owned};
            release.function(&parameters);
          }};
}

void Profiler::configure(const char *chip, const std::uint8_t *available) {
  config.clear();
  host =
      own(hostInitialize({.type = profiler::rangeProfiler, .chip = chip, .availability = available})
              .host,
          hostDeinitialize);
  addMetrics({.host = host.get(), .names = metrics.data(), .count = metrics.size()});
  std::vector<std::uint8_t> image(configSize({.host = host.get()}).imageSize);
  configImage({.object = host.get(), .imageSize = image.size(), .image = image.data()});
  config = std::move(image);
}

void Profiler::configureFor(const Gpu &gpu) {
  initialize({});
  std::vector<std::uint8_t> available(availability({.context = gpu.context}).imageSize);
  availability({.context = gpu.context, .imageSize = available.size(), .image = available.data()});
  configure(chipName({.device = static_cast<std::size_t>(gpu.ordinal)}).name, available.data());
}

GpuCounters Profiler::collect(const Gpu &gpu, const std::function<void()> &reset,
                              const std::function<void()> &execute) {
  constexpr int mostPasses = 64;
  if (config.empty())
    configureFor(gpu);
  std::vector<std::uint8_t> data; // The profiler points into it for as long as it lives.
  const std::shared_ptr<void> owner = own(enable({.context = gpu.context}).profiler, disable);
  void *const session = owner.get();
  data.resize(dataSize({.profiler = session,
                        .names = metrics.data(),
                        .count = metrics.size(),
                        .ranges = 1,
                        .nodes = 1})
                  .dataSize);
  dataInitialize({.object = session, .imageSize = data.size(), .image = data.data()});
  setConfig({.profiler = session,
             .configSize = config.size(),
             .config = config.data(),
             .dataSize = data.size(),
             .data = data.data(),
             .range = profiler::userRange,
             .replay = profiler::userReplay,
             .rangesPerPass = 1,
             .levels = 1,
             .leastLevel = 1,
             .pass = 0,
             .targetLevel = 1});

  bool complete = false;
  for (int pass = 0; pass < mostPasses && !complete; ++pass) {
    reset();
    start({.object = session});
    pushRange({.profiler = session, .name = "plan"});
    execute();
    popRange({.object = session});
    complete = stop({.profiler = session}).isLastPass != 0;
  }
  if (!complete || decode({.profiler = session}).dropped > 0)
    throw std::runtime_error("CUPTI did not collect all the counters");

  std::array<double, metrics.size()> values{};
  evaluate({.host = host.get(),
            .data = data.data(),
            .dataSize = data.size(),
            .range = 0,
            .names = metrics.data(),
            .count = metrics.size(),
            .values = values.data()});
  if (!std::ranges::all_of(values, [](double value) { return std::isfinite(value); }))
    throw std::runtime_error("CUPTI gave a counter that is not a number");
  return {values[0] / 100, values[1], values[2], values[3] / 100};
}

} // namespace lowtune::cuda
