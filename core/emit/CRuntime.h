// The C code that is the same in every library. It expects the macro NAME, a string.
#pragma once

#include <string_view>

namespace lowtune {

/// Includes, error reports, and the checks and allocations of the two entry points.
extern const std::string_view commonRuntime;
/// A pool of arenas, one for each concurrent caller.
extern const std::string_view cpuRuntime;

// For CUDA, these follow one another. They expect the macro TARGET, a string, and the constants
// that GpuWriter defines.

/// Loads the driver, and finds the context of a call.
extern const std::string_view cudaDriverRuntime;
/// What is kept in each context, its set-up, and launches one by one or as a graph.
extern const std::string_view cudaLaunchRuntime;
/// Moves arguments, and puts a call in order with the others, also in the caller's graph.
extern const std::string_view cudaCallRuntime;

} // namespace lowtune
