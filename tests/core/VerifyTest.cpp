// The verifier names each defect that is planted in a valid function.
#include "core/ir/Verify.h"
#include "core/Error.h"
#include "core/analysis/Access.h"
#include "core/ir/text/Parse.h"

#include <gmock/gmock.h>

namespace lowtune::ir {
namespace {

using testing::HasSubstr;
using testing::Optional;

/// The parser would refuse most defects and the builders would simplify others, so they are
/// planted as bare nodes.
class Verify : public testing::Test {
protected:
  Function function = parse(R"(
    argument a: f32[64]  argument n: i32[64]  argument bits: i1[64]  constant w: f32[64]
    shared tile: f32[64]  private own: f32[4]
    kernel blocks(b in 0..2) threads(t in 0..32) { a[t] = 1.0 }
  )",
                            "valid");
  static constexpr ArrayId a = 0, n = 1, bits = 2, w = 3, tile = 4, own = 5;
  static constexpr Type f32{Scalar::F32}, f32x4{Scalar::F32, 4}, i1{Scalar::I1};
  const Expr thread = function.kernels[0].threads[0], real = function.symbols.load(a),
             integer = function.symbols.load(n), flag = function.symbols.load(bits),
             vector = function.symbols.load(a, 0, 4);

  static Expr bare(Node::Form form, Type type = {}) {
    return Expr(Node{.form = std::move(form), .type = type});
  }

  std::optional<std::string> inKernel(Stmt stmt, TargetKind target = TargetKind::Cuda) const {
    Function planted = function;
    planted.kernels[0].body = {std::move(stmt)};
    return findDefect(planted, target);
  }
  std::optional<std::string> inProgram(Stmt stmt) const {
    return findDefect({.symbols = function.symbols, .body = {std::move(stmt)}});
  }
  std::optional<std::string> stored(const Expr &value) const {
    return inKernel(Store{a, 0, value});
  }
  std::optional<std::string> asSubscript(const Expr &index) const {
    return inKernel(Store{a, index, real});
  }
  For loop(Block body, const Expr &end = 8) {
    return {.var = function.symbols.addLoopVariable(0, end),
            .begin = 0,
            .end = end,
            .body = std::move(body)};
  }
};

auto names(const std::string &defect) { return Optional(HasSubstr(defect)); }

TEST_F(Verify, AcceptsWhatIsRight) {
  EXPECT_EQ(findDefect(function, TargetKind::Cuda), std::nullopt);
  EXPECT_EQ(inKernel(loop({barrier(), Store{own, 0, vector}})), std::nullopt);
  EXPECT_EQ(inProgram(While{flag, {Store{bits, 0, boolean(false)}}}), std::nullopt);
}

TEST_F(Verify, NamesTheStageAndTheStatement) {
  function.kernels[0].body = {Store{a, thread + 1, integer}};
  EXPECT_THAT([&] { verify(function, "schedule"); },
              testing::ThrowsMessage<InternalError>(
                  "the loop IR is invalid after schedule: a store of i32 in an array of f32, in: "
                  "a[t1 + 1] = n[0]"));
}

TEST_F(Verify, Indices) {
  EXPECT_THAT(asSubscript(integer), names("a subscript must be of type index, not i32"));
  EXPECT_THAT(asSubscript(bare(Div{thread, 0})), names("the divisor of an index is 0"));
  EXPECT_THAT(asSubscript(bare(Mod{integer, 2})), names("a dividend must be of type index"));
  EXPECT_THAT(asSubscript(bare(Min{thread, real})), names("the operands of min"));
  EXPECT_THAT(asSubscript(bare(Max{real, thread})), names("the operands of max"));
  EXPECT_THAT(asSubscript(bare(Sum{{.terms = {{integer, 2}}}})), names("the terms of a sum"));
  EXPECT_THAT(asSubscript(bare(Sum{{.terms = {{thread + 1, 2}}}})), names("holds another sum"));
  EXPECT_THAT(asSubscript(bare(ToIndex{integer})),
              names("an index is made of one i64, not of i32"));
  EXPECT_THAT(asSubscript(bare(Div{thread, 2}, f32)), names("an index must be a scalar i64"));
  EXPECT_THAT(stored(thread), names("an index is stored"));
  EXPECT_THAT(stored(bare(FromIndex{thread}, f32)), names("an index becomes an i64, not f32"));
  EXPECT_THAT(stored(bare(NonNeg{integer}, i1)), names("the sides of a comparison"));
}

TEST_F(Verify, Operations) {
  auto op = [&](Opcode opcode, Operands args, Type type, int64_t predicate = 0) {
    return stored(bare(Op{opcode, std::move(args), predicate}, type));
  };
  EXPECT_THAT(op(Opcode::AddF, {real, integer}, f32), names("it takes (f32, i32) and gives f32"));
  EXPECT_THAT(op(Opcode::AddF, {real, vector}, f32), names("it takes (f32, f32x4)"));
  EXPECT_THAT(op(Opcode::AddF, {real, real}, f32x4), names("and gives f32x4"));
  EXPECT_THAT(op(Opcode::AddI, {real, real}, f32), names("arith.addi takes two integers"));
  EXPECT_THAT(op(Opcode::AddI, {thread, thread}, {}), names("it takes (index, index)"));
  EXPECT_THAT(op(Opcode::Fma, {real, real}, f32), names("math.fma takes three floats"));
  EXPECT_THAT(op(Opcode::FPowI, {real, real}, f32), names("takes a float and an integer"));
  EXPECT_THAT(op(Opcode::Select, {real, real, real}, f32), names("takes an i1 and two values"));
  EXPECT_THAT(op(Opcode::ExtF, {real}, f32), names("gives a wider one"));
  EXPECT_THAT(op(Opcode::TruncI, {integer}, {Scalar::I64}), names("gives a narrower one"));
  EXPECT_THAT(op(Opcode::Bitcast, {real}, {Scalar::I16}), names("of the same width"));
  EXPECT_THAT(op(Opcode::SIToFP, {integer}, f32x4), names("arith.sitofp takes an integer"));
  EXPECT_THAT(op(Opcode::CmpF, {real, real}, f32), names("and gives i1;"));
  EXPECT_THAT(op(Opcode::CmpI, {integer, integer}, i1, 10), names("has no predicate 10"));
  EXPECT_THAT(stored(bare(Cond{real, real, real}, f32)),
              names("the condition of ?: must be one i1"));
  EXPECT_THAT(stored(bare(Cond{flag, real, integer}, f32)), names("the sides of ?:"));
}

TEST_F(Verify, Lanes) {
  EXPECT_THAT(stored(bare(Const{0}, f32x4)), names("a constant must be a scalar"));
  EXPECT_THAT(stored(bare(Splat{vector}, f32x4)), names("splat cannot make f32x4 of f32x4"));
  EXPECT_THAT(stored(bare(Pack{{real, real}}, f32x4)),
              names("pack cannot make f32x4 of (f32, f32)"));
  EXPECT_THAT(stored(bare(Shuffle{vector, vector, {8}}, f32)), names("picks lane 8 of 8"));
  EXPECT_THAT(stored(bare(Shuffle{vector, vector, {0, 1}}, f32x4)),
              names("cannot make f32x4 of 2 lanes"));
  EXPECT_THAT(stored(load(a, f32x4, 0, splat(flag, 2))), names("cannot have a mask of i1x2"));
  EXPECT_THAT(inKernel(Store{a, 0, real, flag}), names("a store of f32 cannot have a mask"));
  EXPECT_THAT(inKernel(Store{bits, 0, splat(flag, 8)}), names("would take bits"));
  EXPECT_THAT(inProgram(Store{a, 0, vector}), names("a vector is used outside a kernel"));
}

TEST_F(Verify, Arrays) {
  EXPECT_THAT(stored(load(6, f32, 0)), names("there is no array 6"));
  EXPECT_THAT(inKernel(Store{-1, 0, real}), names("there is no array -1"));
  EXPECT_THAT(stored(load(n, f32, 0)), names("a load of f32 in an array of i32"));
  EXPECT_THAT(inKernel(Store{w, 0, real}), names("a constant array is written"));
  EXPECT_THAT(inProgram(Store{tile, 0, real}), names("shared memory is used outside a kernel"));
  For local = loop({});
  local.locals = {a};
  EXPECT_THAT(inKernel(local), names("a local of a loop is not private"));
}

TEST_F(Verify, Variables) {
  For each = loop({});
  EXPECT_THAT(asSubscript(each.var), names("variable 2 is used outside its loop"));
  EXPECT_THAT(asSubscript(variable(thread->id(), {0, 7})), names("another range than in its loop"));
  each.end = 9;
  EXPECT_THAT(inKernel(each), names("the loop leaves the range of its variable"));
  each.var = thread;
  EXPECT_THAT(inKernel(each), names("takes the variable of a loop around it"));
  each.var = variable(99, {0, 8});
  EXPECT_THAT(inKernel(each), names("does not come from the function's symbols"));
  each.var = thread * 2;
  EXPECT_THAT(inKernel(each), names("the variable of a loop is no variable"));
  function.counters = {{function.symbols.addVariable({0, 3}), 4}};
  EXPECT_THAT(findDefect(function), names("never takes its typical value"));
}

TEST_F(Verify, Statements) {
  EXPECT_THAT(inKernel(Store{.array = a, .index = 0}), names("lacks one of its expressions"));
  EXPECT_THAT(inProgram(If{flag, {Store{}}, {}}), names("lacks one of its expressions"));
  EXPECT_THAT(inKernel(If{real, {}, {}}), names("the condition of an if must be one i1, not f32"));
  EXPECT_THAT(inKernel(While{splat(flag, 2), {}}), names("the condition of a while"));
  EXPECT_THAT(inKernel(For{.var = loop({}).var, .begin = 0, .end = integer}),
              names("the bounds of a loop"));
  EXPECT_THAT(inProgram(If{flag, {}, {Store{bits, 1, flag}}}),
              names("writes what its condition reads"));
  EXPECT_THAT(inProgram(loop({Store{n, 1, integer}}, toIndex(integer))),
              names("writes what its bounds read"));
}

TEST_F(Verify, NestsAndKernels) {
  const Expr fromOne = function.symbols.addVariable({1, 4});
  EXPECT_THAT(inProgram(Nest{{fromOne}, {}, {""}}), names("must count from 0"));
  EXPECT_THAT(inProgram(Nest{{thread}, {}, {}}), names("a nest has 1 loops and 0 locations"));
  EXPECT_THAT(inProgram(Nest{.body = {loop({Nest{}})}}), names("a nest stands inside a nest"));
  EXPECT_THAT(inKernel(Nest{}), names("inside a nest or a kernel"));
  EXPECT_THAT(findDefect(function, TargetKind::Cpu), names("and no threads"));
  function.body = {Store{a, 0, real}};
  EXPECT_THAT(findDefect(function), names("both statements and kernels"));
}

TEST_F(Verify, Intrinsics) {
  EXPECT_THAT(inProgram(barrier()), names("barrier is used outside a kernel for a GPU"));
  EXPECT_THAT(inKernel(prefetch(a, 0)), names("prefetch is used outside a kernel for the CPU"));
  EXPECT_THAT(inKernel(If{less(thread, 4), {barrier()}, {}}), names("depends on the thread"));
  EXPECT_THAT(inKernel(loop({barrier()}, thread)), names("depends on the thread"));
  EXPECT_THAT(inKernel(Call{.intrinsic = Intrinsic::WaitForCopies}),
              names("and 1 immediates, not 0, 0 and 0"));
  EXPECT_THAT(inKernel(Call{.intrinsic = Intrinsic::Mma}), names("mma is an expression"));
  EXPECT_THAT(stored(shuffleXor(vector, 1)), names("shuffle_xor needs one i32 or f32"));
  EXPECT_THAT(stored(shuffleXor(real, 32)), names("a mask of 0 to 31"));
  EXPECT_THAT(stored(loadMatrix(a, f32x4, 0, false)), names("needs an array in shared memory"));
  EXPECT_THAT(stored(loadMatrix(tile, f32x4, 0, true)), names("16-bit elements to transpose"));
  EXPECT_THAT(stored(mma(vector, vector, vector)), names("mma needs 16 and 8 bytes"));
}

TEST_F(Verify, AsynchronousCopies) {
  auto copy = [&](ArrayId to, const Expr &value) {
    return inKernel(Store{.array = to, .index = 0, .value = value, .async = true});
  };
  EXPECT_EQ(copy(tile, cond(flag, vector, zero(f32x4))), std::nullopt);
  EXPECT_THAT(copy(tile, cond(flag, vector, splat(real, 4))), names("between a load and zero"));
  EXPECT_THAT(copy(own, vector), names("from global to shared memory"));
  EXPECT_THAT(copy(tile, function.symbols.load(a, 0, 8)), names("4, 8 or 16 bytes"));
}

using Intrinsics = Verify;

TEST_F(Intrinsics, HaveTheEffectsOfTheirRows) {
  const Stmt matrices = Store{own, 0, loadMatrix(tile, f32x4, thread, false)};
  EXPECT_TRUE(effectsOf(matrices).reads.contains(tile));
  EXPECT_FALSE(accessesOf(matrices).front().unconditional);
  EXPECT_TRUE(effectsOf(Stmt(prefetch(a, thread))).touched().empty());
  EXPECT_TRUE(accessesOf(Stmt(prefetch(a, thread))).empty());
  EXPECT_TRUE(effectsOf(Stmt(loop({barrier()}))).hasFence);
  EXPECT_FALSE(effectsOf(matrices).hasFence);
}

TEST_F(Intrinsics, FollowARedirectedArray) {
  const Block moved =
      redirect({prefetch(tile, 1), Store{own, 0, loadMatrix(tile, f32x4, thread, false)}},
               [](ArrayId array, const Expr &index) {
                 return array == tile ? std::optional(std::pair(w, index + 8)) : std::nullopt;
               });
  EXPECT_EQ(moved[0].as<Call>()->addresses[0].array, w);
  EXPECT_TRUE(moved[1].as<Store>()->value == loadMatrix(w, f32x4, thread + 8, false));
}

} // namespace
} // namespace lowtune::ir
