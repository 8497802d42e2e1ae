// The fake driver's imaginary sm_90 GPUs, and their contexts.
#include "core/GpuLimits.h"
#include "tests/cuda/fake/Cards.h"
#include "tests/cuda/fake/Memory.h"
#include "tests/cuda/fake/Streams.h"

#include <cstdio>

namespace lowtune::fake {
namespace {

bool initialized = false;
thread_local std::vector<Context *> stack;

int cardAt(int ordinal) {
  const std::vector<int> cards = visibleCards();
  require(ordinal >= 0 && ordinal < std::ssize(cards), error::INVALID_DEVICE);
  return cards[ordinal];
}

/// By the values of CUdevice_attribute. A GPU has none of the other features.
int attributeOf(int attribute, int card) {
  constexpr int mostAttributes = 147;
  const GpuLimits &limits = gpuLimits(FakeGpu::sm);
  const std::map<int, int> values{{1, GpuLimits::threadsPerBlock},
                                  {2, GpuLimits::threadsPerBlock}, // 2 to 4: a block's sizes
                                  {3, GpuLimits::threadsPerBlock},
                                  {4, GpuLimits::blockZ},
                                  {5, GpuLimits::gridX},
                                  {6, GpuLimits::gridYZ},
                                  {7, GpuLimits::gridYZ},
                                  {8, GpuLimits::staticSharedBytes},
                                  {9, 64 << 10}, // constant memory
                                  {10, GpuLimits::warpSize},
                                  {12, GpuLimits::registersPerSm}, // for one block
                                  {13, FakeGpu::smMhz * 1000},
                                  {16, 4},    // multiprocessors
                                  {19, 1},    // can map host memory
                                  {33, card}, // PCI bus
                                  {36, FakeGpu::memoryMhz * 1000},
                                  {37, 64}, // the memory bus's bits
                                  {CudaDeviceL2Bytes, FakeGpu::l2Bytes},
                                  {39, limits.threadsPerSm},
                                  {41, 1}, // unified addressing
                                  {CudaDeviceMajor, FakeGpu::sm / 10},
                                  {CudaDeviceMinor, FakeGpu::sm % 10},
                                  {81, limits.sharedBytesPerSm},
                                  {82, GpuLimits::registersPerSm},
                                  {83, 1}, // managed memory
                                  {97, limits.sharedBytesPerBlock},
                                  {106, limits.blocksPerSm},
                                  {111, limits.sharedBytesPerSm - limits.sharedBytesPerBlock}};
  require(attribute >= 1 && attribute <= mostAttributes);
  return values.contains(attribute) ? values.at(attribute) : 0;
}

/// Contexts are never freed, so that whatever was made in one can find it destroyed.
Context &newContext(int ordinal) {
  return *static_cast<Context *>(
      Handles<Context>::add(std::make_shared<Context>(Context{.ordinal = ordinal})));
}

Context &primaryContext(int ordinal) {
  static auto *const primaries = new std::map<int, Context *>;
  cardAt(ordinal);
  if (!primaries->contains(ordinal))
    (*primaries)[ordinal] = &newContext(ordinal);
  return *primaries->at(ordinal);
}

void start(Context &context) {
  static unsigned long long lastId = 0;
  context.card = cardAt(context.ordinal);
  require(!isLost(context.card), error::DEVICE_UNAVAILABLE);
  if (context.id == 0)
    context.id = ++lastId;
}

void destroy(Context &context) {
  finishWork();
  freeMemoryOf(context);
  context.id = 0;
  context.sticky = CudaSuccess;
}

Context &known(Handle handle) { return *Handles<Context>::find(handle, error::INVALID_CONTEXT); }

Context &alive(Context &context) {
  require(context.id != 0, error::CONTEXT_IS_DESTROYED);
  return context;
}

Context &orCurrent(Handle handle) { return handle ? alive(known(handle)) : currentContext(); }

Result create(const char *symbol, Handle *handle, int ordinal) {
  return attempt(symbol, [&] {
    require(handle);
    Context &context = newContext(ordinal);
    start(context);
    *handle = stack.emplace_back(&context);
  });
}

Result synchronize(const char *symbol, Handle handle) {
  return attempt(symbol, [&] {
    Context &context = orCurrent(handle);
    forbidCapturesIn(context);
    context.synchronize();
  });
}

} // namespace

bool isInitialized() { return initialized; }

Context &currentContext() {
  require(!stack.empty(), error::INVALID_CONTEXT);
  return alive(*stack.back());
}

extern "C" {

Result cuInit(unsigned flags) {
  return beforeInit(__func__, [&] {
    require(flags == 0);
    require(!visibleCards().empty(), error::NO_DEVICE);
    initialized = true;
  });
}

Result cuDriverGetVersion(int *version) {
  return beforeInit(__func__, [&] { *version = gpu().driverVersion; });
}

Result cuDeviceGetCount(int *count) {
  return attempt(__func__, [&] { *count = static_cast<int>(visibleCards().size()); });
}

Result cuDeviceGet(int *device, int ordinal) {
  return attempt(__func__, [&] {
    cardAt(ordinal);
    *device = ordinal;
  });
}

Result cuDeviceGetName(char *name, int length, int device) {
  return attempt(__func__, [&] {
    cardAt(device);
    std::snprintf(name, length, "FAKE GPU (its times are made up)");
  });
}

Result cuDeviceGetPCIBusId(char *id, int length, int device) {
  return attempt(__func__,
                 [&] { std::snprintf(id, length, "%s%d", FakeGpu::busIdStart, cardAt(device)); });
}

Result cuDeviceGetAttribute(int *value, int attribute, int device) {
  return attempt(__func__, [&] { *value = attributeOf(attribute, cardAt(device)); });
}

Result cuDeviceComputeCapability(int *major, int *minor, int device) {
  return attempt(__func__, [&] {
    *major = attributeOf(CudaDeviceMajor, cardAt(device));
    *minor = attributeOf(CudaDeviceMinor, cardAt(device));
  });
}

Result cuDeviceTotalMem_v2(std::size_t *bytes, int device) {
  return attempt(__func__, [&] {
    cardAt(device);
    *bytes = memoryBytes;
  });
}

Result cuDevicePrimaryCtxRetain(Handle *handle, int device) {
  return attempt(__func__, [&] {
    Context &context = primaryContext(device);
    start(context);
    ++context.retains;
    *handle = &context;
  });
}

Result cuDevicePrimaryCtxRelease_v2(int device) {
  return attempt(__func__, [&] {
    Context &context = primaryContext(device);
    require(context.retains > 0, error::INVALID_CONTEXT);
    if (--context.retains == 0)
      destroy(context);
  });
}

Result cuDevicePrimaryCtxReset_v2(int device) {
  return attempt(__func__, [&] { destroy(primaryContext(device)); });
}

Result cuCtxCreate_v2(Handle *context, unsigned, int device) {
  return create(__func__, context, device);
}

Result cuCtxCreate_v3(Handle *context, void *, int, unsigned, int device) {
  return create(__func__, context, device);
}

Result cuCtxCreate_v4(Handle *context, void *, unsigned, int device) {
  return create(__func__, context, device);
}

Result cuCtxDestroy_v2(Handle handle) {
  return attempt(__func__, [&] {
    destroy(alive(known(handle)));
    if (!stack.empty() && stack.back() == handle)
      stack.pop_back();
  });
}

Result cuCtxSetCurrent(Handle handle) {
  return attempt(__func__, [&] {
    Context *context = handle ? &known(handle) : nullptr;
    if (!stack.empty())
      stack.pop_back();
    if (context)
      stack.push_back(context);
  });
}

Result cuCtxPushCurrent_v2(Handle handle) {
  return attempt(__func__, [&] { stack.push_back(&known(handle)); });
}

Result cuCtxPopCurrent_v2(Handle *handle) {
  return attempt(__func__, [&] {
    require(!stack.empty(), error::INVALID_CONTEXT);
    if (handle)
      *handle = stack.back();
    stack.pop_back();
  });
}

Result cuCtxGetCurrent(Handle *handle) {
  return attempt(__func__, [&] { *handle = stack.empty() ? nullptr : stack.back(); });
}

Result cuCtxGetDevice(int *device) {
  return attempt(__func__, [&] { *device = currentContext().ordinal; });
}

Result cuCtxGetDevice_v2(int *device, Handle handle) {
  return attempt(__func__, [&] { *device = orCurrent(handle).ordinal; });
}

Result cuCtxGetId(Handle handle, unsigned long long *id) {
  return attempt(__func__, [&] { *id = orCurrent(handle).id; });
}

Result cuCtxGetStreamPriorityRange(int *least, int *greatest) {
  return inContext(__func__, [&](Context &) {
    for (int *priority : {least, greatest})
      if (priority)
        *priority = 0;
  });
}

Result cuCtxSynchronize() { return synchronize(__func__, nullptr); }
Result cuCtxSynchronize_v2(Handle handle) { return synchronize(__func__, handle); }

} // extern "C"
} // namespace lowtune::fake
