#include "core/ir/Hopper.h"

namespace lowtune::ir {

static Expr asI32(const Expr &index) {
  return apply(Opcode::TruncI, {Scalar::I32}, {fromIndex(index)});
}

static bool takesI32s(const Call &call, Type /*result*/) {
  return llvm::all_of(call.args, [](const Expr &arg) { return arg->type == Type{Scalar::I32}; });
}

static bool acceptsElect(const Call & /*call*/, Type result) { return result == Type{Scalar::I1}; }

static bool acceptsUniform(const Call &call, Type result) {
  return takesI32s(call, result) && result == Type{Scalar::I32};
}

static bool acceptsRegisters(const Call &call, Type /*result*/) {
  const int64_t count = call.immediates[0];
  return count % 8 == 0 && count >= 24 && count <= 256;
}

static bool acceptsStoreMatrix(const Call &call, Type /*result*/) {
  return byteSize(call.args[0]->type.element) == 2 && call.args[0]->type.lanes == 8;
}

static bool acceptsWgmma(const Call &call, Type /*result*/) {
  const auto isSwizzle = [](int64_t bytes) { return llvm::is_contained({32, 64, 128}, bytes); };
  const int64_t columns = call.immediates[0];
  const bool isInRegisters = call.immediates[2] == 0 && asConstant(call.addresses[1].index);
  return asConstant(call.addresses[0].index) && columns % 8 == 0 && columns >= 8 &&
         columns <= 256 && (isInRegisters || isSwizzle(call.immediates[2])) &&
         isSwizzle(call.immediates[4]);
}

/// In the order of Intrinsic.
std::vector<IntrinsicInfo> hopperIntrinsics() {
  using enum IntrinsicInfo::Scope;
  using enum AddressUse::Effect;
  const AddressUse mbarrier{Update, Memory::Shared}, sums{Update, Memory::Private},
      source{Read, Memory::Shared}, target{Write, Memory::Shared};
  return {
      {.name = "elect",
       .scope = Warp,
       .hasResult = true,
       .accepts = acceptsElect,
       .requirement = "an i1 as its result"},
      {.name = "uniform",
       .scope = Warp,
       .arguments = 1,
       .hasResult = true,
       .accepts = acceptsUniform,
       .requirement = "one i32 in and out"},
      {.name = "warp_barrier", .scope = Warp, .isFence = true},
      {.name = "set_registers",
       .scope = Warpgroup,
       .immediates = {"count", "raise"},
       .accepts = acceptsRegisters,
       .requirement = "a multiple of 8 from 24 to 256"},
      {.name = "init_mbarrier", .addresses = {target}, .immediates = {"arrivals"}},
      {.name = "arrive", .isFence = true, .addresses = {mbarrier}},
      {.name = "arrive_expecting",
       .isFence = true,
       .addresses = {mbarrier},
       .immediates = {"bytes"}},
      {.name = "wait_for_phase",
       .isFence = true,
       .addresses = {source},
       .arguments = 1,
       .accepts = takesI32s,
       .requirement = "an i32 for the parity"},
      {.name = "fence_async_proxy", .isFence = true},
      {.name = "prefetch_tensor_map", .immediates = {"map"}},
      {.name = "load_box",
       .addresses = {target, {Read, Memory::Global}, mbarrier},
       .arguments = 1,
       .optionalArguments = LowtuneMaxTensorRank - 1,
       .immediates = {"map"},
       .accepts = takesI32s,
       .requirement = "coordinates of i32"},
      {.name = "store_box",
       .addresses = {source, {Write, Memory::Global}},
       .arguments = 1,
       .optionalArguments = LowtuneMaxTensorRank - 1,
       .immediates = {"map"},
       .accepts = takesI32s,
       .requirement = "coordinates of i32"},
      {.name = "commit_box_stores", .isFence = true},
      {.name = "wait_for_box_stores", .isFence = true, .immediates = {"pending"}},
      {.name = "store_matrix",
       .scope = Warp,
       .addresses = {target},
       .arguments = 1,
       .accepts = acceptsStoreMatrix,
       .requirement = "eight lanes of 16 bits"},
      {.name = "begin_wgmmas", .scope = Warpgroup, .isFence = true, .addresses = {sums}},
      {.name = "wgmma",
       .scope = Warpgroup,
       .addresses = {sums, {.effect = Read}, source},
       .immediates = {"columns", "accumulate", "a_line", "a_panel", "b_line", "b_panel"},
       .accepts = acceptsWgmma,
       .requirement = "a constant place for its sums, 8 to 256 columns in steps of 8, and lines "
                      "of 32, 64 or 128 bytes, or of 0 for an A at a constant place in registers"},
      {.name = "commit_wgmmas", .scope = Warpgroup, .isFence = true},
      {.name = "wait_for_wgmmas",
       .scope = Warpgroup,
       .isFence = true,
       .addresses = {sums},
       .immediates = {"pending"}},
  };
}

Expr elect() {
  return Expr(Node{.form = Call{.intrinsic = Intrinsic::Elect}, .type = {Scalar::I1}});
}

Expr uniform(const Expr &index) {
  const Expr value(Node{.form = Call{.intrinsic = Intrinsic::Uniform, .args = {asI32(index)}},
                        .type = {Scalar::I32}});
  // The value has lost its range, which this gives back.
  return minimum(maximum(toIndex(value), index->range.lo), index->range.hi);
}

Call warpBarrier() { return {.intrinsic = Intrinsic::WarpBarrier}; }

Call lowerRegistersTo(int64_t count) {
  return {.intrinsic = Intrinsic::SetRegisters, .immediates = {count, 0}};
}

Call raiseRegistersTo(int64_t count) {
  return {.intrinsic = Intrinsic::SetRegisters, .immediates = {count, 1}};
}

Call initMbarrier(const Address &mbarrier, int64_t arrivals) {
  return {.intrinsic = Intrinsic::InitMbarrier, .addresses = {mbarrier}, .immediates = {arrivals}};
}

Call arrive(const Address &mbarrier) {
  return {.intrinsic = Intrinsic::Arrive, .addresses = {mbarrier}};
}

Call arriveExpecting(const Address &mbarrier, int64_t bytes) {
  return {.intrinsic = Intrinsic::ArriveExpecting, .addresses = {mbarrier}, .immediates = {bytes}};
}

Call waitForPhase(const Address &mbarrier, const Expr &phase) {
  return {
      .intrinsic = Intrinsic::WaitForPhase, .addresses = {mbarrier}, .args = {asI32(phase % 2)}};
}

Call fenceAsyncProxy() { return {.intrinsic = Intrinsic::FenceAsyncProxy}; }

Call prefetchTensorMap(int64_t map) {
  return {.intrinsic = Intrinsic::PrefetchTensorMap, .immediates = {map}};
}

static Call moveBox(Intrinsic intrinsic, const Address &shared, const Box &box) {
  Call call{.intrinsic = intrinsic, .addresses = {shared, {box.array, 0}}, .immediates = {box.map}};
  llvm::append_range(call.args, llvm::map_range(box.corner, asI32));
  return call;
}

Call loadBox(const Address &shared, const Box &box, const Address &mbarrier) {
  Call call = moveBox(Intrinsic::LoadBox, shared, box);
  call.addresses.push_back(mbarrier);
  return call;
}

Call storeBox(const Box &box, const Address &shared) {
  return moveBox(Intrinsic::StoreBox, shared, box);
}

Call commitBoxStores() { return {.intrinsic = Intrinsic::CommitBoxStores}; }

Call waitForBoxStores(int64_t pending) {
  return {.intrinsic = Intrinsic::WaitForBoxStores, .immediates = {pending}};
}

Call storeMatrix(const Address &row, const Expr &fragments) {
  return {.intrinsic = Intrinsic::StoreMatrix, .addresses = {row}, .args = {fragments}};
}

Call beginWgmmas(ArrayId sums) {
  return {.intrinsic = Intrinsic::BeginWgmmas, .addresses = {{sums, 0}}};
}

Call wgmma(const Address &sums, const SharedMatrix &a, const SharedMatrix &b, int64_t columns,
           bool accumulates) {
  return {.intrinsic = Intrinsic::Wgmma,
          .addresses = {sums, a.start, b.start},
          .immediates = {columns, accumulates ? 1 : 0, a.lineBytes, a.panelBytes, b.lineBytes,
                         b.panelBytes}};
}

Call wgmma(const Address &sums, const Address &a, const SharedMatrix &b, int64_t columns,
           bool accumulates) {
  return wgmma(sums, SharedMatrix{.start = a, .lineBytes = 0}, b, columns, accumulates);
}

Call commitWgmmas() { return {.intrinsic = Intrinsic::CommitWgmmas}; }

Call waitForWgmmas(ArrayId sums, int64_t pending) {
  return {.intrinsic = Intrinsic::WaitForWgmmas, .addresses = {{sums, 0}}, .immediates = {pending}};
}

} // namespace lowtune::ir
