// Collects hardware counters with CUPTI's range profiler.
#pragma once

#include "lowtune/values/Readings.h"
#include "measure/cuda/ProfilerCalls.h"

#include <functional>
#include <memory>
#include <vector>

namespace lowtune::cuda {

/// Everything throws std::runtime_error, saying why there are no counters to be had.
class Profiler {
public:
  /// `library` is CUPTI, as dlopen gave it.
  explicit Profiler(void *library);

  /// Works out how to collect lowtune's metrics on a chip such as "GH100". This needs no GPU.
  void configure(const char *chip, const std::uint8_t *availability);

  struct Gpu {
    void *context; ///< It must be current.
    int ordinal;
  };
  /// Always on the same GPU. The counters need several passes; `reset` goes
  /// before each, uncounted. Both functions leave the GPU idle.
  GpuCounters collect(const Gpu &gpu, const std::function<void()> &reset,
                      const std::function<void()> &execute);

private:
  /// Returns the struct, which holds the call's results.
  template <typename Parameters>
  struct Call {
    int (*function)(Parameters *) = nullptr;
    const char *symbol = nullptr;
    Parameters operator()(Parameters parameters) const;
  };
// NOLINTNEXTLINE(bugprone-macro-parentheses): the arguments are a type and a name.
#define LOWTUNE_MEMBER(member, symbol, Pointer) Call<std::remove_pointer_t<Pointer>> member;
  LOWTUNE_PROFILER_CALLS(LOWTUNE_MEMBER)
#undef LOWTUNE_MEMBER

  static std::shared_ptr<void> own(void *object, Call<profiler::Object> release);
  void configureFor(const Gpu &gpu);

  std::shared_ptr<void> host;
  std::vector<std::uint8_t> config;
};

} // namespace lowtune::cuda
