// The one pool of threads that all peers run on: libgomp's.
#pragma once

#include <cstdint>
#include <functional>

namespace lowtune::suite {

/// libgomp and OpenBLAS read their settings while they load. Where one is missing, this sets it and
/// starts the program again.
void restartWithFairSettings(char **arguments);

/// Throws InputError where the peers cannot be given this many threads on equal terms.
void useThreads(int threads);

int availableCores();

/// Runs `work` with the calling thread free to use every core. LLVM's OpenMP runtime, which a
/// recipe's library may use, keeps for good to the cores that its first caller had.
void whileUnpinned(const std::function<void()> &work);

/// Waits, for at most a second, until no other thread of the process spins.
void waitForIdleThreads();

/// Gives each thread an equal part of 0 to `extent`.
void splitAmong(int threads, std::int64_t extent,
                const std::function<void(std::int64_t begin, std::int64_t count)> &work);

} // namespace lowtune::suite
