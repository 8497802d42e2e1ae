// The sizes that GPU schedules plan for, and the simplest grid.
#pragma once

#include "core/GpuLimits.h"
#include "core/schedule/Schedule.h"

namespace lowtune::ir {

inline constexpr int64_t warpSize = GpuLimits::warpSize;
/// Shared memory's 32 banks of 4 bytes. Each shared array starts at a multiple of this.
inline constexpr int64_t bankRowBytes = 128;

/// A target names an architecture and no card, so defaults aim at a large one: an H100 has 132
/// multiprocessors, and 1,024 threads on each hide the latency of memory.
inline constexpr int64_t largeCardSms = 128, largeCardThreads = largeCardSms * 1024;

/// A block for each point of `tiles`, the last counting fastest. All lie along x, where the limit
/// on blocks is highest.
inline ScheduledKernel blockPerTile(llvm::ArrayRef<Expr> tiles, const Expr &thread, Block body,
                                    Symbols &symbols) {
  const Expr block = symbols.addVariable({0, extentOf(tiles) - 1});
  return {.blocks = {block},
          .threads = {thread},
          .body = substitute(std::move(body), unflatten(tiles, block))};
}

} // namespace lowtune::ir
