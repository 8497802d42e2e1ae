// The instructions that schedules ask for by name, and what each of them does.
//
// To add one: give it a name here, a row in Intrinsic.cpp, a function that builds its Call, and a
// case in core/lower/EmitIntrinsics.cpp. The analyses, the printer, the parser and the verifier
// read the row.
#pragma once

#include "core/ir/Index.h"

#include <string_view>
#include <vector>

namespace lowtune::ir {

enum class Memory : std::uint8_t {
  Global,
  Shared,  ///< One copy for each GPU block.
  Private, ///< One copy for each iteration of a Nest. Scalars are private arrays of one element.
};

/// The numbers enter the digests of expressions, so a new intrinsic goes at the end.
enum class Intrinsic : std::uint8_t {
  ShuffleXor,
  LoadMatrix,
  Mma,
  Barrier,
  CommitCopies,
  WaitForCopies,
  Prefetch,
  RoundToTf32,
  // Hopper's, which Hopper.h builds.
  Elect,
  Uniform,
  WarpBarrier,
  SetRegisters,
  InitMbarrier,
  Arrive,
  ArriveExpecting,
  WaitForPhase,
  FenceAsyncProxy,
  PrefetchTensorMap,
  LoadBox,
  StoreBox,
  CommitBoxStores,
  WaitForBoxStores,
  StoreMatrix,
  BeginWgmmas,
  Wgmma,
  CommitWgmmas,
  WaitForWgmmas,
  // Later ones.
  FastExp2,
  Reinterpret,
  DotBf16,
  DotU8S8,
  DotS16,
  AtomicUpdate,
};

/// What an intrinsic does with the memory at one of its addresses.
struct AddressUse {
  enum class Effect : std::uint8_t {
    Read,
    Write,
    Update, ///< Both.
    Hint,   ///< It changes no value, and the index need not be in bounds.
  } effect = Effect::Read;
  std::optional<Memory> memory; ///< Where the array has to be, if that matters.
};

struct IntrinsicInfo {
  std::string_view name; ///< In the text of the IR.
  enum class Device : std::uint8_t { Cpu, Gpu, Any } device = Device::Gpu;
  /// The threads that have to reach it together.
  enum class Scope : std::uint8_t { Thread, Warp, Warpgroup, Block } scope = Scope::Thread;
  /// No access to memory that threads share may move across it.
  bool isFence = false;

  std::vector<AddressUse> addresses;
  int arguments = 0;
  int optionalArguments = 0;                ///< How many more it may have.
  std::vector<std::string_view> immediates; ///< Their names.

  /// An expression, which may only read; otherwise a statement.
  bool hasResult = false;
  /// Whether it exists for these operands and this result. Null where it always does.
  bool (*accepts)(const Call &call, Type result) = nullptr;
  std::string_view requirement; ///< What `accepts` asks for, in words.
};

const IntrinsicInfo &infoOf(Intrinsic intrinsic);
std::optional<Intrinsic> intrinsicNamed(std::string_view name);
/// The arrays on which a call has that effect.
IdSet arraysOf(const Call &call, AddressUse::Effect effect);

/// shfl.sync.bfly: the i32 or f32 `value` of the thread whose lane differs by the bits `mask`.
Expr shuffleXor(const Expr &value, int64_t mask);
/// ldmatrix: one 8 x 8 matrix of 16-bit units for each 32 bits of `type`. Each thread gives the
/// address of one row, in shared memory.
Expr loadMatrix(ArrayId array, Type type, const Expr &row, bool transpose);
/// mma.sync: this thread's part of a * b + c, for a tile of 16 x 8.
Expr mma(const Expr &a, const Expr &b, const Expr &c);

/// cvt.rna: the TF32 nearest to an f32, as an f32.
Expr roundToTf32(const Expr &value);
/// ex2.approx.ftz: 2 to the power of an f32, within 2 ulps. A subnormal result is 0.
Expr fastExp2(const Expr &value);

/// The same bits as another type of the same size. The first lane is the lowest.
Expr reinterpret(const Expr &value, Type type);
/// The dot products of x86. Each i32 lane of `a` and `b` holds several narrow values, whose
/// products are added to that lane of `sums`.
///
///   DotBf16   vdpbf16ps   2 bf16, summed in f32; subnormal inputs and results count as zero
///   DotU8S8   vpdpbusd    4 bytes, unsigned in `a` and signed in `b`; the i32 sum wraps
///   DotS16    pmaddwd     2 signed i16; the i32 sum wraps
Expr dot(Intrinsic instruction, const Expr &a, const Expr &b, const Expr &sums);

/// bar.sync: waits for the threads of the block, and makes their writes visible.
Call barrier();
/// cp.async.commit_group: the asynchronous copies since the last commit become one group.
Call commitCopies();
/// cp.async.wait_group: waits until at most `pending` groups are in flight.
Call waitForCopies(int64_t pending);
/// Asks a CPU to bring an element into its L2 cache.
Call prefetch(ArrayId array, const Expr &index);

} // namespace lowtune::ir
