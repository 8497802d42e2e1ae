// A program seen as one piece of work.
#pragma once

#include "core/Program.h"

namespace lowtune {

/// The figures of one call, over the program's external buffers. It has no key or source, and the
/// computation of the task that does most of the work.
Task asOneTask(const Program &program);

} // namespace lowtune
