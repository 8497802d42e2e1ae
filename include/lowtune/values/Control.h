// How a caller hears from a call of the library, and stops it. The library itself prints nothing
// and installs no signal handler.
#pragma once

#include <atomic>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>

#pragma GCC visibility push(default)
namespace lowtune {

struct Note {
  enum class Level : std::uint8_t {
    Info,    ///< What the call chose, found or did.
    Notice,  ///< Something was changed or replaced on the way, such as an op of an older MLIR.
    Warning, ///< A result may be worth less than it seems.
    Error,   ///< A part of the call has failed, and its result will say so.
  };
  Level level = Level::Info;
  std::string text;
};

/// Where a tuning stands. The first comes when its run has been stored, before any trial.
struct Progress {
  std::size_t task = 0,
              tasks = 0;   ///< The task of the latest trial, from 0, and how many there are.
  std::int64_t trials = 0; ///< Of that task, with those of earlier runs.
  std::optional<std::int64_t> trialLimit;
  std::optional<double> bestMicros; ///< Of that task.
  bool estimated = false;
  std::int64_t newTrials = 0;        ///< Of all tasks, in this call.
  std::optional<double> secondsLeft; ///< A guess.
};

/// Copies share one state.
class CancelToken {
public:
  /// May be called from any thread, and from a signal handler.
  void cancel() const noexcept { *cancelled = true; }
  bool isCancelled() const noexcept { return *cancelled; }

private:
  std::shared_ptr<std::atomic<bool>> cancelled = std::make_shared<std::atomic<bool>>(false);
};

/// The callbacks must not throw. One call never runs two of them at once, but with several GPUs a
/// note may come from a thread of the library's.
struct Control {
  std::function<void(const Note &)> onNote = {};
  std::function<void(const Progress &)> onProgress = {};
  CancelToken token = {};
};

} // namespace lowtune
#pragma GCC visibility pop
