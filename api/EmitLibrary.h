// `emit --format so`, for one shape or many.
#pragma once

#include "api/Destination.h"
#include "lowtune/Emit.h"

namespace lowtune {

/// The request has an output. Fills in the tasks and outputs of the result.
void emitLibrary(const EmitRequest &request, const Machine &machine, EmitResult &result);

} // namespace lowtune
