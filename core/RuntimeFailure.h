// Where the runtime's library/ reports to, when it runs inside lowtune.
#pragma once

#include <string>

namespace lowtune {

/// Why a function of runtime/library last failed in this thread.
const std::string &runtimeFailure();

/// Throws that, unless the status is 0.
template <typename Error>
void requireOfRuntime(int status) {
  if (status != 0)
    throw Error(runtimeFailure());
}

} // namespace lowtune
