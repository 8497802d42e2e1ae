// What the library throws. Any other std::exception is a failure of the machine or of lowtune.
#pragma once

#include <cstdint>
#include <stdexcept>

#pragma GCC visibility push(default)
namespace lowtune {

/// Bad input or usage: exit status 2. The message names file, line, cause and remedy.
struct InputError : std::runtime_error {
  using runtime_error::runtime_error;
};

/// The call's CancelToken was cancelled.
struct Cancelled : std::exception {
  const char *what() const noexcept override { return "interrupted"; }
};

/// Why a variant lost its trial. This is stored, not thrown.
enum class FailureKind : std::uint8_t { Illegal, CompileError, WrongResult, Crash, Timeout };
/// "illegal", "compile_error", "wrong_result", "crash" or "timeout".
const char *nameOf(FailureKind kind);

} // namespace lowtune
#pragma GCC visibility pop
