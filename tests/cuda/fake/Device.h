// What the parts of the fake driver share: contexts and their queues, handles, and the frame that
// every call runs in.
#pragma once

#include "tests/cuda/fake/Api.h"
#include "tests/cuda/fake/Errors.h"
#include "tests/cuda/fake/FakeGpu.h"

namespace lowtune::fake {

using cuda::Address;
using cuda::Handle;
using cuda::Result;

/// Something that the GPU does. It fails by throwing a Result, which then stays with the context.
using Work = std::function<void()>;

/// All its streams share one queue, which is one of the orders that CUDA allows.
struct Context {
  int ordinal = 0, card = 0;
  unsigned long long id = 0; ///< 0 once it is destroyed.
  int retains = 0;           ///< Of a primary context.
  Result sticky = CudaSuccess;
  std::deque<Work> queue = {};
  bool isHeld = false; ///< A host function is in the queue.

  void enqueue(Work work);
  /// Runs the queue. Throws `sticky`.
  void synchronize();
};

/// The GPU's clock, in nanoseconds.
std::uint64_t &now();

inline void require(bool condition, Result otherwise = error::INVALID_VALUE) {
  if (!condition)
    throw Result(otherwise);
}

// Each does the work of a call under the driver's lock, unless a fault is planted in it, and gives
// the Result that it throws. std::out_of_range stands for an invalid value.
Result beforeInit(const char *symbol, const std::function<void()> &work);
Result attempt(const char *symbol, const std::function<void()> &work);
/// With the thread's context, which must be sound.
Result inContext(const char *symbol, const std::function<void(Context &)> &work);
Context &currentContext();
bool isInitialized();

/// The objects of one type that callers hold handles to. A stale or foreign handle is an error.
template <typename T>
class Handles {
public:
  static Handle add(std::shared_ptr<T> object) {
    return all().emplace(object.get(), object).first->first;
  }
  static std::shared_ptr<T> find(Handle handle, Result otherwise = error::INVALID_HANDLE) {
    require(all().contains(handle), otherwise);
    return all().at(handle);
  }
  static void remove(Handle handle) { require(all().erase(handle) == 1, error::INVALID_HANDLE); }

  /// Never destroyed: a program's own destructors may still call the driver.
  static std::map<Handle, std::shared_ptr<T>> &all() {
    static auto *const objects = new std::map<Handle, std::shared_ptr<T>>;
    return *objects;
  }
};

} // namespace lowtune::fake
