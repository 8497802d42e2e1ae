// The intrinsics that came with Hopper: mbarriers, the copy engine (TMA) and wgmma. The last two
// work in the background, and reach shared memory through the "async proxy".
#pragma once

#include "core/ir/Stmt.h"

namespace lowtune::ir {

/// Four warps, the first a multiple of four.
inline constexpr int64_t warpgroupSize = 128;

/// elect.sync: true in one lane of the warp, and always the same one.
Expr elect();
/// An index that is equal in all lanes, in a form from which ptxas knows that. It then keeps what
/// follows from it in uniform registers.
Expr uniform(const Expr &index);
/// bar.warp.sync: waits for the lanes of the warp, and makes their writes visible.
Call warpBarrier();
/// setmaxnreg: a warpgroup gives registers back to its block, or waits to take more.
Call lowerRegistersTo(int64_t count);
Call raiseRegistersTo(int64_t count);

// An mbarrier is an i64 in shared memory. Its phase ends once `arrivals` threads have arrived and
// all the bytes that they announced have landed; then the next one begins.

Call initMbarrier(const Address &mbarrier, int64_t arrivals);
Call arrive(const Address &mbarrier);
Call arriveExpecting(const Address &mbarrier, int64_t bytes);
/// Waits for the end of a phase, counted from 0. The mbarrier keeps only its parity, so it must be
/// the present phase or the one before. Before phase 0 lies one with an odd number.
Call waitForPhase(const Address &mbarrier, const Expr &phase);

/// Puts this thread's writes to shared memory before what TMA and wgmma read later.
Call fenceAsyncProxy();

/// A box of a tensor. The coordinates of its corner are listed from the innermost.
struct Box {
  ArrayId array = 0;
  int64_t map = 0; ///< Index into ScheduledKernel::tensorMaps.
  std::vector<Expr> corner;
};
Call prefetchTensorMap(int64_t map);
/// Its bytes count toward the mbarrier's phase.
Call loadBox(const Address &shared, const Box &box, const Address &mbarrier);
Call storeBox(const Box &box, const Address &shared);
Call commitBoxStores();
/// Waits until all but `pending` groups of this thread's stores have read their shared memory.
Call waitForBoxStores(int64_t pending);

/// stmatrix: the reverse of loadMatrix, for four matrices.
Call storeMatrix(const Address &row, const Expr &fragments);

/// An operand of wgmma. SwizzledTile.h draws the layouts.
struct SharedMatrix {
  Address start;
  int64_t lineBytes = 128; ///< The width of the swizzle.
  int64_t panelBytes = 0;  ///< From one panel to the next along M or N; 0 if it is K-major.
};
/// From this to a wait that covers them, only wgmmas may touch the private array `sums`. An array
/// that they take A from needs a call too.
Call beginWgmmas(ArrayId sums);
/// sums += a * b, or = unless it `accumulates`, for 64 rows and 32 bytes of K. Each thread has
/// `columns` / 2 of the sums.
Call wgmma(const Address &sums, const SharedMatrix &a, const SharedMatrix &b, int64_t columns,
           bool accumulates);
/// The same with eight 16-bit elements of A in each thread's private array, laid out as for
/// mma.sync. Nothing may write them before the wait.
Call wgmma(const Address &sums, const Address &a, const SharedMatrix &b, int64_t columns,
           bool accumulates);
Call commitWgmmas();
Call waitForWgmmas(ArrayId sums, int64_t pending);

/// The rows of these in the table of intrinsics.
std::vector<IntrinsicInfo> hopperIntrinsics();

} // namespace lowtune::ir
