#include "core/RuntimeFailure.h"

#include "runtime/library/Checks.h"

#include <array>
#include <cstdio>

static thread_local std::string failure;

void lowtuneReport(const char *function, const char *format, va_list values) {
  std::array<char, 2048> cause{};
  std::vsnprintf(cause.data(), cause.size(), format, values);
  failure = std::string(function) + ": " + cause.data();
}

const std::string &lowtune::runtimeFailure() { return failure; }
