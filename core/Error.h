// The three kinds of error, told apart by who has to act. Any other exception is a failure of the
// machine or of lowtune, and ends a command with exit status 1.
//
// LLVM and MLIR are built without exceptions, so nothing may be thrown from inside their callbacks.
#pragma once

#include "lowtune/values/Errors.h"

#include <sstream>
#include <stdexcept>
#include <string>

namespace lowtune {

/// Its numbers are free of the locale of a program that hosts the library.
inline std::ostringstream textStream() {
  std::ostringstream stream;
  stream.imbue(std::locale::classic());
  return stream;
}

template <typename... Parts>
std::string concat(const Parts &...parts) {
  std::ostringstream text = textStream();
  (text << ... << parts);
  return std::move(text).str();
}

/// A broken invariant of lowtune itself.
struct InternalError : std::logic_error {
  using logic_error::logic_error;
};

/// One variant is at fault. This costs a trial, not the run.
struct VariantFailure : std::runtime_error {
  VariantFailure(FailureKind kind, const std::string &reason) : runtime_error(reason), kind(kind) {}
  FailureKind kind;
};

} // namespace lowtune
