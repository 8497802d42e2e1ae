// What became of a winner from before an upgrade, when it was checked and timed again.
#pragma once

#include "lowtune/values/Errors.h"
#include "lowtune/values/Results.h"

#pragma GCC visibility push(default)
namespace lowtune {

struct RecheckedWinner {
  enum class Outcome : std::uint8_t {
    Kept,     ///< It is the winner again.
    Replaced, ///< It passed, but another config, perhaps the default, is at least as fast.
    Failed,   ///< It is now illegal, or wrong, or does not compile or run. It is never served.
    Untried,
  };

  Winner former;
  std::string staleness; ///< "LLVM 21.1.0, now 22.1.0"
  Outcome outcome = Outcome::Untried;
  std::optional<FailureKind> failure = {};
  std::string reason = {};           ///< Why it failed, or was not tried.
  std::optional<double> micros = {}; ///< What it takes now, where it passed.
  std::optional<Winner> winner = {}; ///< What applies from now on.
};

/// "kept", "replaced", "failed" or "untried".
const char *nameOf(RecheckedWinner::Outcome outcome);

} // namespace lowtune
#pragma GCC visibility pop
