// A function as bytes: a mark, the identity of this build of lowtune, a checksum, and the image as
// it would go to a worker. Only the same build can read that, so callers keep the source too.
#pragma once

#include "api/model/LoadedFunction.h"

namespace lowtune {

/// Nothing where another build saved it. Throws InputError.
std::optional<FunctionImage> readSavedFunction(std::string_view saved);

} // namespace lowtune
