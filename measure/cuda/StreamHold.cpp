#include "measure/cuda/StreamHold.h"

#include <condition_variable>
#include <mutex>

namespace lowtune::cuda {
namespace {

constexpr std::chrono::milliseconds longestHold{20};
constexpr int mostExpiries = 2;

class Gate {
public:
  void pass() {
    std::unique_lock guard(lock);
    hasExpired = !opened.wait_for(guard, longestHold, [&] { return isOpen; });
  }

  /// False if the stream has gone on without waiting for this.
  bool open() {
    const std::scoped_lock guard(lock);
    isOpen = true;
    opened.notify_one();
    return !hasExpired;
  }

private:
  std::mutex lock;
  std::condition_variable opened;
  bool isOpen = false, hasExpired = false;
};

/// The driver's thread has a share in the gate, since after a failure nothing waits for it.
using Share = std::shared_ptr<Gate>;

void passGate(void *share) { (*std::unique_ptr<Share>(static_cast<Share *>(share)))->pass(); }

std::shared_ptr<Gate> closeGate(const Driver &driver) {
  auto gate = std::make_shared<Gate>();
  auto share = std::make_unique<Share>(gate);
  driver.check(driver.launchHostFunc(nullptr, passGate, share.get()), "holding the stream");
  std::ignore = share.release();
  return gate;
}

} // namespace

void StreamHold::run(const std::function<void()> &queue) {
  const std::shared_ptr<Gate> gate = expiriesInARow < mostExpiries ? closeGate(driver) : nullptr;
  queue();
  if (gate)
    expiriesInARow = gate->open() ? 0 : expiriesInARow + 1;
  driver.synchronize();
}

} // namespace lowtune::cuda
