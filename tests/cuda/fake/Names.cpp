// The fake driver's names for results, and its functions by name.
#include "tests/cuda/fake/Device.h"

#include <algorithm>
#include <cstdio>

namespace lowtune::fake {
namespace {

struct Words {
  int value;
  const char *name, *description;
};

#define FAKE_WORDS(name, value, description) {value, "CUDA_ERROR_" #name, description},
constexpr Words words[] = {{0, "CUDA_SUCCESS", "no error"}, FAKE_CUDA_ERRORS(FAKE_WORDS)};

Result spell(Result result, const char *Words::*form, const char **text) {
  const Words *found = std::ranges::find(words, static_cast<int>(result), &Words::value);
  *text = found == std::end(words) ? nullptr : found->*form;
  return *text ? CudaSuccess : error::INVALID_VALUE;
}

struct Revision {
  std::string_view name;
  int since;
  const char *suffix;
};

/// Where a caller's version decides between signatures; the latest first. Every other name means
/// its
/// `_v2` where there is one.
constexpr Revision revisions[] = {{"cuCtxCreate", 12050, "_v4"},
                                  {"cuCtxCreate", 11040, "_v3"},
                                  {"cuCtxGetDevice", 13000, "_v2"},
                                  {"cuCtxGetDevice", 0, ""},
                                  {"cuCtxSynchronize", 13000, "_v2"},
                                  {"cuCtxSynchronize", 0, ""},
                                  {"cuGetProcAddress", 12000, "_v2"},
                                  {"cuGetProcAddress", 0, ""},
                                  {"cuGraphAddKernelNode", 12000, "_v2"},
                                  {"cuGraphAddKernelNode", 0, ""},
                                  {"cuGraphExecKernelNodeSetParams", 12000, "_v2"},
                                  {"cuGraphExecKernelNodeSetParams", 0, ""},
                                  {"cuGraphInstantiate", 12000, "WithFlags"},
                                  {"cuStreamGetCaptureInfo", 12030, "_v3"},
                                  {"cuStreamGetCaptureInfo", 11030, "_v2"},
                                  {"cuStreamGetCaptureInfo", 0, ""},
                                  {"cuStreamGetCtx", 12050, "_v2"}};

void *exported(const std::string &name) {
#define FAKE_ENTRY(unused, symbol, ...) {#symbol, reinterpret_cast<void *>(cuda::symbol)},
  static const std::map<std::string, void *> functions{
      LOWTUNE_CUDA_CALLS(FAKE_ENTRY) FAKE_CUDA_CALLS(FAKE_ENTRY) FAKE_CUDA_OLDER_CALLS(FAKE_ENTRY)};
  return functions.contains(name) ? functions.at(name) : nullptr;
}

void *functionFor(const std::string &name, int version) {
  for (const Revision &revision : revisions)
    if (revision.name == name && version >= revision.since)
      return exported(name + revision.suffix);
  void *second = exported(name + "_v2");
  return second ? second : exported(name);
}

/// Stands for every function that the fake lacks. Some libraries look up all that a real driver
/// has, and do not start if one is missing.
Result refuseCall() {
  std::fputs("fake GPU: a function of the driver was called that the fake lacks\n", stderr);
  return error::NOT_SUPPORTED;
}

} // namespace

extern "C" {

Result cuGetErrorName(Result result, const char **name) {
  return spell(result, &Words::name, name);
}

Result cuGetErrorString(Result result, const char **text) {
  return spell(result, &Words::description, text);
}

Result cuGetProcAddress_v2(const char *name, void **function, int version, std::uint64_t,
                           int *status) {
  return beforeInit(__func__, [&] {
    require(name && function && version <= gpu().driverVersion);
    void *found = functionFor(name, version);
    *function = found ? found : reinterpret_cast<void *>(refuseCall);
    if (status)
      *status = 0;
  });
}

} // extern "C"
} // namespace lowtune::fake
