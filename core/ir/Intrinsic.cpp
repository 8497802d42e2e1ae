#include "core/ir/Intrinsic.h"

#include "core/ir/Atomics.h"
#include "core/ir/Hopper.h"

#include "llvm/ADT/STLExtras.h"

namespace lowtune::ir {

using Effect = AddressUse::Effect;

static int bytesOf(Type type) { return type.lanes * byteSize(type.element); }

static bool acceptsShuffle(const Call &call, Type result) {
  return result == call.args[0]->type && result.lanes == 1 && bytesOf(result) == 4 &&
         IntRange{0, 31}.contains({call.immediates[0], call.immediates[0]});
}

static bool acceptsLoadMatrix(const Call &call, Type result) {
  return llvm::is_contained({4, 8, 16}, bytesOf(result)) && result.lanes > 1 &&
         (call.immediates[0] == 0 || byteSize(result.element) == 2 || result.element == Scalar::I8);
}

static bool acceptsMma(const Call &call, Type result) {
  const Type a = call.args[0]->type, b = call.args[1]->type, c = call.args[2]->type;
  const Scalar sum = a.element == Scalar::I8 ? Scalar::I32 : Scalar::F32;
  return llvm::is_contained({Scalar::I8, Scalar::F16, Scalar::BF16, Scalar::F32}, a.element) &&
         b.element == a.element && bytesOf(a) == 16 && bytesOf(b) == 8 && c == Type{sum, 4} &&
         result == c;
}

static bool acceptsOneF32(const Call &call, Type result) {
  return result == Type{Scalar::F32} && call.args[0]->type == result;
}

static bool acceptsReinterpret(const Call &call, Type result) {
  const Type source = call.args[0]->type;
  return bytesOf(source) == bytesOf(result) && source.element != Scalar::I1 &&
         result.element != Scalar::I1;
}

static bool acceptsDot(const Call &call, Type result) {
  const Type words{Scalar::I32, result.lanes};
  return llvm::is_contained({4, 8, 16}, result.lanes) && call.args[0]->type == words &&
         call.args[1]->type == words && call.args[2]->type == result &&
         result.element == (call.intrinsic == Intrinsic::DotBf16 ? Scalar::F32 : Scalar::I32);
}

static bool acceptsAtomicUpdate(const Call &call, Type) {
  const Expr &value = call.args[0];
  const Op *op = value.as<Op>();
  const auto &[array, index] = call.addresses[0];
  return op && op->args.size() == 2 && op->args[0] == load(array, value->type, index) &&
         !op->args[1]->reads.contains(array) && value->type.lanes == 1 &&
         value->type.element != Scalar::I1 &&
         (call.immediates[0] != 0 || hasAtomicInstruction(op->opcode));
}

/// In the order of Intrinsic.
static std::vector<IntrinsicInfo> makeTable() {
  using enum IntrinsicInfo::Scope;
  std::vector<IntrinsicInfo> rows{
      {.name = "shuffle_xor",
       .scope = Warp,
       .arguments = 1,
       .immediates = {"mask"},
       .hasResult = true,
       .accepts = acceptsShuffle,
       .requirement = "one i32 or f32 in and out, and a mask of 0 to 31"},
      {.name = "load_matrix",
       .scope = Warp,
       .addresses = {{.effect = Effect::Read, .memory = Memory::Shared}},
       .immediates = {"transpose"},
       .hasResult = true,
       .accepts = acceptsLoadMatrix,
       .requirement = "a vector of 4, 8 or 16 bytes, and i8 or 16-bit elements to transpose"},
      {.name = "mma",
       .scope = Warp,
       .arguments = 3,
       .hasResult = true,
       .accepts = acceptsMma,
       .requirement =
           "16 and 8 bytes of f16, bf16 or f32 with f32x4 in and out, or of i8 with i32x4"},
      {.name = "barrier", .scope = Block, .isFence = true},
      {.name = "commit_copies", .isFence = true},
      {.name = "wait_for_copies", .isFence = true, .immediates = {"pending"}},
      {.name = "prefetch",
       .device = IntrinsicInfo::Device::Cpu,
       .addresses = {{.effect = Effect::Hint}}},
      {.name = "round_to_tf32",
       .arguments = 1,
       .hasResult = true,
       .accepts = acceptsOneF32,
       .requirement = "one f32 in and out"},
  };
  llvm::append_range(rows, hopperIntrinsics());
  rows.push_back({.name = "fast_exp2",
                  .arguments = 1,
                  .hasResult = true,
                  .accepts = acceptsOneF32,
                  .requirement = "one f32 in and out"});
  rows.push_back({.name = "reinterpret",
                  .device = IntrinsicInfo::Device::Any,
                  .arguments = 1,
                  .hasResult = true,
                  .accepts = acceptsReinterpret,
                  .requirement = "as many bytes out as in, and no i1"});
  for (std::string_view name : {"dot_bf16", "dot_u8s8", "dot_s16"})
    rows.push_back({.name = name,
                    .device = IntrinsicInfo::Device::Cpu,
                    .arguments = 3,
                    .hasResult = true,
                    .accepts = acceptsDot,
                    .requirement = "4, 8 or 16 lanes of i32, i32 and the sums, which are f32 for "
                                   "bf16 and else i32"});
  rows.push_back({.name = "atomic_update",
                  .device = IntrinsicInfo::Device::Any,
                  .addresses = {{.effect = Effect::Update}},
                  .arguments = 1,
                  .immediates = {"swap"},
                  .accepts = acceptsAtomicUpdate,
                  .requirement = "an operation on its element and one other scalar, and swap = 1 "
                                 "unless an instruction does that"});
  return rows;
}

static const std::vector<IntrinsicInfo> &table() {
  static const std::vector<IntrinsicInfo> rows = makeTable();
  return rows;
}

const IntrinsicInfo &infoOf(Intrinsic intrinsic) { return table().at(static_cast<int>(intrinsic)); }

std::optional<Intrinsic> intrinsicNamed(std::string_view name) {
  const auto found = std::ranges::find(table(), name, &IntrinsicInfo::name);
  if (found == table().end())
    return std::nullopt;
  return static_cast<Intrinsic>(found - table().begin());
}

IdSet arraysOf(const Call &call, Effect effect) {
  IdSet arrays;
  for (auto [address, use] : llvm::zip(call.addresses, infoOf(call.intrinsic).addresses))
    if (use.effect == effect || (use.effect == Effect::Update && effect != Effect::Hint))
      arrays.insert(address.array);
  return arrays;
}

Expr shuffleXor(const Expr &value, int64_t mask) {
  return Expr(
      Node{.form = Call{.intrinsic = Intrinsic::ShuffleXor, .args = {value}, .immediates = {mask}},
           .type = value->type});
}

Expr loadMatrix(ArrayId array, Type type, const Expr &row, bool transpose) {
  return Expr(Node{.form = Call{.intrinsic = Intrinsic::LoadMatrix,
                                .addresses = {{array, row}},
                                .immediates = {transpose ? 1 : 0}},
                   .type = type});
}

Expr mma(const Expr &a, const Expr &b, const Expr &c) {
  return Expr(Node{.form = Call{.intrinsic = Intrinsic::Mma, .args = {a, b, c}}, .type = c->type});
}

Expr roundToTf32(const Expr &value) {
  return Expr(Node{.form = Call{.intrinsic = Intrinsic::RoundToTf32, .args = {value}},
                   .type = value->type});
}

Expr fastExp2(const Expr &value) {
  return Expr(
      Node{.form = Call{.intrinsic = Intrinsic::FastExp2, .args = {value}}, .type = value->type});
}

Expr reinterpret(const Expr &value, Type type) {
  if (value->type == type)
    return value;
  if (const auto *call = value.as<Call>(); call && call->intrinsic == Intrinsic::Reinterpret)
    return reinterpret(call->args[0], type);
  return Expr(
      Node{.form = Call{.intrinsic = Intrinsic::Reinterpret, .args = {value}}, .type = type});
}

Expr dot(Intrinsic instruction, const Expr &a, const Expr &b, const Expr &sums) {
  return Expr(
      Node{.form = Call{.intrinsic = instruction, .args = {a, b, sums}}, .type = sums->type});
}

Call barrier() { return {.intrinsic = Intrinsic::Barrier}; }
Call commitCopies() { return {.intrinsic = Intrinsic::CommitCopies}; }

Call waitForCopies(int64_t pending) {
  return {.intrinsic = Intrinsic::WaitForCopies, .immediates = {pending}};
}

Call prefetch(ArrayId array, const Expr &index) {
  return {.intrinsic = Intrinsic::Prefetch, .addresses = {{array, index}}};
}

} // namespace lowtune::ir
