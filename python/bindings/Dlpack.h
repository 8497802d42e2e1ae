// The part of DLPack 1.3's binary interface that nanobind does not declare.
#pragma once

#include "Nanobind.h"

#include <memory>
#include <nanobind/ndarray.h>

namespace lowtune::python::dlpack {

using Device = nb::dlpack::device;
using Tensor = nb::dlpack::dltensor;
using Type = nb::dlpack::dtype;

inline constexpr std::uint32_t majorVersion = 1, minorVersion = 1;
inline constexpr std::uint64_t readOnlyFlag = 1, copiedFlag = 2;

struct Version {
  std::uint32_t major, minor;
};

/// DLManagedTensorVersioned.
struct ManagedTensor {
  Version version;
  void *context;
  void (*deleter)(ManagedTensor *);
  std::uint64_t flags;
  Tensor tensor;
};

struct Release {
  void operator()(ManagedTensor *managed) const {
    if (managed->deleter)
      managed->deleter(managed);
  }
};
using OwnedTensor = std::unique_ptr<ManagedTensor, Release>;

/// DLPackExchangeAPI. Each function gives 0, or else sets Python's error; `allocate` calls back.
struct Exchange {
  Version version;
  const Exchange *previous;
  int (*allocate)(Tensor *prototype, ManagedTensor **out, void *context,
                  void (*fail)(void *context, const char *kind, const char *message));
  int (*fromObject)(void *object, ManagedTensor **out);
  int (*toObject)(ManagedTensor *managed, void **out);
  int (*borrowFromObject)(void *object, Tensor *out);
  int (*currentStream)(std::int32_t deviceType, std::int32_t deviceId, void **out);
};

} // namespace lowtune::python::dlpack
