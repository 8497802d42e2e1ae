// The call of the library that a thread works for: where its notes go, and whether it is to stop.
#pragma once

#include "lowtune/values/Control.h"
#include "lowtune/values/Errors.h"

#include <chrono>
#include <clocale>
#include <mutex>
#include <set>

namespace lowtune {

struct OutOfTime : std::exception {
  const char *what() const noexcept override { return "out of time"; }
};

/// Calls in different threads know nothing of each other.
struct Call {
  const Control &control;
  std::mutex speaking = {};
  std::set<std::string> notices = {};
  std::optional<std::chrono::duration<double>> deadline = {}; ///< On the steady clock.
};

/// Null outside a call, where notes are dropped and nothing is cancelled.
Call *currentCall();

/// While it lives, this thread works for the call, and the C library prints and reads its numbers
/// in the "C" locale.
class CallScope {
public:
  explicit CallScope(Call *call);
  CallScope(const CallScope &) = delete;
  CallScope &operator=(const CallScope &) = delete;
  ~CallScope();

private:
  Call *outer;
  locale_t outerLocale;
};

/// While it lives, a wait past the deadline throws OutOfTime. Deadlines do not nest.
class Deadline {
public:
  explicit Deadline(double secondsFromNow);
  Deadline(const Deadline &) = delete;
  Deadline &operator=(const Deadline &) = delete;
  ~Deadline();
};

void note(std::string text, Note::Level level = Note::Level::Info);
/// Unless this call has given the same notice.
void noticeOnce(const std::string &text);
void showProgress(const Progress &progress);

bool isCancelled();
/// Every wait for a worker or a lock calls this. Throws Cancelled and OutOfTime.
void throwIfCancelled();

} // namespace lowtune
