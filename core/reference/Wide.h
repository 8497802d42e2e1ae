// The references of core/Compiler.h in a wider float type, over the same buffers. They tell how far
// rounding takes the plain loops from the exact result.
#pragma once

#include "core/Artifact.h"
#include "core/Program.h"

namespace lowtune {

/// It computes the same sample of the outputs as the task's other reference.
Artifact compileWideReference(const Task &task);
Artifact compileWideReference(const Program &program);

} // namespace lowtune
