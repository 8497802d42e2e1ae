#include "core/Call.h"

#include <utility>

namespace lowtune {

static thread_local Call *current = nullptr;

static std::chrono::duration<double> now() {
  return std::chrono::steady_clock::now().time_since_epoch();
}

Call *currentCall() { return current; }

static locale_t classicLocale() {
  static const locale_t classic = newlocale(LC_ALL_MASK, "C", nullptr);
  return classic;
}

CallScope::CallScope(Call *call)
    : outer(std::exchange(current, call)), outerLocale(uselocale(classicLocale())) {}

CallScope::~CallScope() {
  uselocale(outerLocale);
  current = outer;
}

Deadline::Deadline(double secondsFromNow) {
  if (current)
    current->deadline = now() + std::chrono::duration<double>(secondsFromNow);
}

Deadline::~Deadline() {
  if (current)
    current->deadline.reset();
}

void note(std::string text, Note::Level level) {
  if (!current || !current->control.onNote)
    return;
  const std::scoped_lock guard(current->speaking);
  current->control.onNote({level, std::move(text)});
}

void noticeOnce(const std::string &text) {
  if (!current || !current->control.onNote)
    return;
  const std::scoped_lock guard(current->speaking);
  if (current->notices.insert(text).second)
    current->control.onNote({Note::Level::Notice, text});
}

void showProgress(const Progress &progress) {
  if (!current || !current->control.onProgress)
    return;
  const std::scoped_lock guard(current->speaking);
  current->control.onProgress(progress);
}

bool isCancelled() { return current && current->control.token.isCancelled(); }

void throwIfCancelled() {
  if (isCancelled())
    throw Cancelled();
  if (current && current->deadline && now() > *current->deadline)
    throw OutOfTime();
}

} // namespace lowtune
