#include "cli/Terminal.h"

#include <array>
#include <chrono>
#include <csignal>
#include <iostream>
#include <unistd.h>
#include <utility>

namespace lowtune::cli {

static constexpr const char *eraseLine = "\r\x1b[K";
static bool isShowingProgress = false;

const Control &terminal() {
  static const Control control{.onNote = [](const Note &said) { say(said.text, said.level); }};
  return control;
}

void say(const std::string &text, Note::Level level) {
  constexpr std::array prefixes{"", "note: ", "warning: ", "error: "};
  clearProgressLine();
  std::cerr << std::string("lowtune: ") + prefixes[static_cast<int>(level)] + text + "\n";
}

void catchInterrupts() {
  static const CancelToken &token = terminal().token;
  for (const int signal : {SIGINT, SIGTERM})
    std::signal(signal, [](int) { token.cancel(); }); // NOLINT(bugprone-signal-handler): an atomic.
}

void showProgressLine(const std::string &line) {
  using Clock = std::chrono::steady_clock;
  constexpr std::chrono::seconds logEvery{5};
  static Clock::time_point nextLog;
  if (isatty(STDERR_FILENO)) {
    std::cerr << eraseLine + line;
    isShowingProgress = true;
  } else if (Clock::now() >= nextLog) {
    std::cerr << line + "\n";
    nextLog = Clock::now() + logEvery;
  }
}

void clearProgressLine() {
  if (std::exchange(isShowingProgress, false))
    std::cerr << eraseLine;
}

} // namespace lowtune::cli
