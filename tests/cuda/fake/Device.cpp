#include "tests/cuda/fake/Device.h"

#include <mutex>
#include <utility>

namespace lowtune::fake {
namespace {

std::recursive_mutex lock;
bool isRunningWork = false;

void runQueue(Context &context) {
  // A host kernel looks at memory as a test does, which must not start the work that follows it.
  if (std::exchange(isRunningWork, true))
    return;
  for (const Work &work : std::exchange(context.queue, {})) {
    try {
      if (context.sticky == CudaSuccess)
        work();
    } catch (const std::out_of_range &) {
      context.sticky = error::ILLEGAL_ADDRESS;
    } catch (const Result &result) {
      context.sticky = result;
    }
  }
  isRunningWork = context.isHeld = false;
}

} // namespace

FakeGpu &gpu() {
  static auto *const state = new FakeGpu;
  return *state;
}

void reset() {
  const std::scoped_lock guard(lock);
  gpu() = {};
  for (const auto &[handle, context] : Handles<Context>::all()) {
    context->sticky = CudaSuccess;
    context->queue.clear();
    context->isHeld = false;
  }
}

void finishWork() {
  const std::scoped_lock guard(lock);
  for (const auto &[handle, context] : Handles<Context>::all())
    runQueue(*context);
}

int &tracedKind() {
  static int kind = 0;
  return kind;
}

std::uint64_t &now() {
  static std::uint64_t nanos = 1;
  return nanos;
}

void Context::enqueue(Work work) {
  require(sticky == CudaSuccess, sticky);
  queue.push_back(std::move(work));
  if (queue.size() >= gpu().queueLength)
    runQueue(*this);
}

void Context::synchronize() {
  runQueue(*this);
  require(sticky == CudaSuccess, sticky);
}

Result beforeInit(const char *symbol, const std::function<void()> &work) {
  const std::scoped_lock guard(lock);
  ++gpu().calls[symbol];
  if (const auto planted = gpu().failing.find(symbol); planted != gpu().failing.end())
    return static_cast<Result>(planted->second);
  try {
    work();
  } catch (const std::out_of_range &) {
    return error::INVALID_VALUE;
  } catch (const std::bad_alloc &) {
    return error::OUT_OF_MEMORY;
  } catch (const Result &result) {
    return result;
  }
  return CudaSuccess;
}

Result attempt(const char *symbol, const std::function<void()> &work) {
  return beforeInit(symbol, [&] {
    require(isInitialized(), error::NOT_INITIALIZED);
    work();
  });
}

Result inContext(const char *symbol, const std::function<void(Context &)> &work) {
  return attempt(symbol, [&] {
    Context &context = currentContext();
    require(context.sticky == CudaSuccess, context.sticky);
    work(context);
  });
}

} // namespace lowtune::fake
