// Loops, branches, reshapes and padding on tensors, and TOSA's strided windows.
#include "core/Error.h"
#include "tests/import/Harness.h"

#include <gmock/gmock.h>

#include <cmath>

namespace lowtune::test {
namespace {

Loaded loadKind(const std::string &name) {
  return loadPath({.path = LOWTUNE_SOURCE_DIR "/tests/inputs/kinds/" + name + ".mlir"});
}

TEST(While, CarriesATensor) {
  Values doubled = iota(40), squashed = iota(40);
  for (int step = 0; step < 5; ++step)
    for (int i = 0; i < 40; ++i) {
      doubled[i] *= 2;
      squashed[i] = std::tanh(squashed[i]);
    }
  EXPECT_EQ(run(loadKind("while_on_tensors"), {iota(40)}), (std::vector{iota(40), doubled}));
  EXPECT_THAT(outputOf(loadKind("tosa_while_loop"), {iota(40)}),
              testing::Pointwise(testing::DoubleNear(1e-6), squashed));
}

/// Runs until the first element of %a reaches 10, and gives the last %a and %b.
std::string untilTen(const std::string &body) {
  return concat(R"(!t = tensor<?xi32> func.func @f(%x: !t, %y: !t) -> (!t, !t) {
    %r:2 = scf.while (%p = %x, %q = %y) : (!t, !t) -> (!t, !t) {
      %c0 = arith.constant 0 : index %ten = arith.constant 10 : i32
      %first = tensor.extract %p[%c0] : !t
      %go = arith.cmpi slt, %first, %ten : i32
      scf.condition(%go) %p, %q : !t, !t
    } do { ^bb0(%a: !t, %b: !t): )",
                body, "} return %r#0, %r#1 : !t, !t }");
}

TEST(While, TensorsChangePlacesAndTakeTheirShapesFromTheArguments) {
  const Loaded fibonacci = load(untilTen("%s = arith.addi %a, %b : !t scf.yield %s, %a : !t, !t"),
                                {.arguments = {"x=2", "y=2"}});
  EXPECT_THAT(run(fibonacci, {{1, 2}, {0, 1}}),
              testing::ElementsAre(Values{1, 2}, Values{0, 1}, Values{13, 34}, Values{8, 21}));
  EXPECT_EQ(outputOf(fibonacci, {{10, 2}, {3, 4}}), (Values{3, 4}));
}

TEST(While, ATensorMayNotGrow) {
  EXPECT_TRUE(has(errorOf(untilTen("%s = tensor.concat dim(0) %a, %b : (!t, !t) -> !t "
                                   "scf.yield %s, %b : !t, !t"),
                          {.arguments = {"x=2", "y=2"}}),
                  "in.mlir:2: the loop starts with a tensor<2xi32>, and may change its shape"));
}

TEST(While, NestsInAForLoopAndWritesInPlace) {
  const Loaded program = load(R"(!t = tensor<3xindex> func.func @f(%x: !t) -> !t {
    %c0 = arith.constant 0 : index %c1 = arith.constant 1 : index %c4 = arith.constant 4 : index
    %r = scf.for %n = %c1 to %c4 step %c1 iter_args(%t = %x) -> !t {
      %w:2 = scf.while (%i = %c0, %u = %t) : (index, !t) -> (!t, index) {
        %go = arith.cmpi slt, %i, %n : index
        scf.condition(%go) %u, %i : !t, index
      } do { ^bb0(%u: !t, %i: index):
        %old = tensor.extract %t[%c0] : !t %own = tensor.extract %u[%i] : !t
        %sum = arith.addi %old, %own : index
        %v = tensor.insert %sum into %u[%i] : !t
        %next = arith.addi %i, %c1 : index
        scf.yield %next, %v : index, !t }
      scf.yield %w#0 : !t }
    return %r : !t })");
  EXPECT_EQ(outputOf(program, {{1, 10, 100}}), (Values{8, 16, 104}));
}

TEST(Branch, OldTosaLeavesOutTheTypeOfTheCondition) {
  const Loaded program = load(R"(!t = tensor<2xi32> func.func @f(%x: !t, %c: tensor<i1>) -> !t {
    %r = tosa.cond_if %c -> (!t) { %twice = tosa.add %x, %x : (!t, !t) -> !t tosa.yield %twice : !t
    } else { tosa.yield %x : !t }
    return %r : !t })");
  EXPECT_EQ(outputOf(program, {{1, 2}, {1}}), (Values{2, 4}));
  EXPECT_EQ(outputOf(program, {{1, 2}, {0}}), (Values{1, 2}));
}

TEST(Branch, TosaTakesAConditionOfAnyRank) {
  const Loaded program = load(R"(!t = tensor<?xi32>
    func.func @f(%x: !t, %c: tensor<1x1xi1>) -> !t {
      %r = "tosa.cond_if"(%c, %x) ({ ^bb0(%a: !t):
        %twice = tosa.add %a, %a : (!t, !t) -> !t tosa.yield %twice : !t
      }, { ^bb0(%a: !t): tosa.yield %a : !t }) : (tensor<1x1xi1>, !t) -> !t
      return %r : !t })",
                              {.arguments = {"x=2"}});
  EXPECT_EQ(outputOf(program, {{1, 2}, {1}}), (Values{2, 4}));
  EXPECT_EQ(outputOf(program, {{1, 2}, {0}}), (Values{1, 2}));
}

TEST(Branch, TosaNestsBranchesAndLoops) {
  const Loaded program = load(R"(!t = tensor<i32> !b = tensor<i1>
    func.func @f(%x: !t, %step: !t, %limit: !t, %c: !b, %d: !b) -> !t {
      %r = tosa.while_loop (%a = %x) : (!t) -> !t {
        %more = tosa.greater %limit, %a : (!t, !t) -> !b tosa.yield %more : !b
      } do { ^bb0(%a: !t):
        %twice = tosa.add %a, %a : (!t, !t) -> !t
        %inner = tosa.while_loop (%i = %a) : (!t) -> !t {
          %more = tosa.greater %twice, %i : (!t, !t) -> !b tosa.yield %more : !b
        } do { ^bb0(%i: !t): %j = tosa.add %i, %step : (!t, !t) -> !t tosa.yield %j : !t }
        tosa.yield %inner : !t }
      %s = tosa.cond_if %c : !b -> (!t) { tosa.yield %x : !t } else {
        %u = tosa.cond_if %d : !b -> (!t) { tosa.yield %r : !t } else { tosa.yield %step : !t }
        tosa.yield %u : !t }
      return %s : !t })");
  // In steps of 3 to at least twice the value: 1, 4, 10, 22.
  EXPECT_EQ(outputOf(program, {{1}, {3}, {20}, {0}, {1}}), (Values{22}));
  EXPECT_EQ(outputOf(program, {{1}, {3}, {20}, {0}, {0}}), (Values{3}));
  EXPECT_EQ(outputOf(program, {{1}, {3}, {20}, {1}, {1}}), (Values{1}));
}

/// Reshapes %x, which has 12 columns, to the list %s that `sizes` makes, and squares it.
std::string reshape(const std::string &sizes) {
  return concat(R"(!s = tensor<3xi64> !r = tensor<?x?x?xi32>
    func.func @f(%x: tensor<?x12xi32>, %n: i64) -> !r {
      %c0 = arith.constant 0 : index %two = arith.constant 2 : i64
      %d = tensor.dim %x, %c0 : tensor<?x12xi32> %rows = arith.index_cast %d : index to i64 )",
                sizes, R"(
      %r = tensor.reshape %x(%s) : (tensor<?x12xi32>, !s) -> !r
      %y = arith.muli %r, %r : !r return %y : !r })");
}

TEST(Reshape, SizesFollowFromTheArguments) {
  Values squares = iota(60);
  for (double &x : squares)
    x *= x;
  for (const char *sizes : {"%s = tensor.from_elements %rows, %n, %two : !s",
                            R"(%c1 = arith.constant 1 : index
        %known = arith.constant dense<[5, 0, 2]> : !s %s = tensor.insert %n into %known[%c1] : !s)",
                            R"(%a = tensor.from_elements %rows, %n : tensor<2xi64>
        %b = tensor.from_elements %two : tensor<1xi64>
        %s = tensor.concat dim(0) %a, %b : (tensor<2xi64>, tensor<1xi64>) -> !s)"}) {
    const Loaded program = load(reshape(sizes), {.arguments = {"x=5x12", "n=6"}});
    EXPECT_THAT(program.signature.results[0].shape, testing::ElementsAre(5, 6, 2)) << sizes;
    EXPECT_EQ(outputOf(program, {iota(60), {6}}), squares) << sizes;
  }
}

TEST(Reshape, SizesAreAskedForAndChecked) {
  const std::string source = reshape("%s = tensor.from_elements %rows, %n, %two : !s");
  EXPECT_TRUE(has(errorOf(source), "--arg x=Nx12 --arg n=N"));
  EXPECT_TRUE(has(errorOf(source, {.arguments = {"x=5x12", "n=7"}}),
                  "in.mlir:5: a tensor<5x12xi32> cannot take the shape 5x7x2"));
  EXPECT_TRUE(has(errorOf(reshape("%s = tensor.from_elements %rows, %n, %n : !s"),
                          {.arguments = {"x=5x12", "n=1..6"}}),
                  "does not follow from the arguments"));
}

TEST(Reshape, TakesSizesThatWereStored) {
  const Loaded program = load(R"(func.func @f(%x: memref<?xf32>, %n: index) -> memref<?x?xf32> {
    %c0 = arith.constant 0 : index %d = memref.dim %x, %c0 : memref<?xf32>
    %rows = arith.divui %d, %n : index %s = memref.alloca() : memref<2xindex>
    memref.store %rows, %s[%c0] : memref<2xindex> affine.store %n, %s[1] : memref<2xindex>
    %r = memref.reshape %x(%s) : (memref<?xf32>, memref<2xindex>) -> memref<?x?xf32>
    return %r : memref<?x?xf32> })",
                              {.arguments = {"x=6", "n=2"}});
  EXPECT_THAT(program.signature.results[0].shape, testing::ElementsAre(3, 2));
  EXPECT_EQ(outputOf(program, {iota(6), {2}}), iota(6));
}

TEST(Pad, ARegionReflectsItsSource) {
  // The subscript 2 - j is out of bounds inside the source.
  const Loaded program = load(R"(!in = tensor<?x4xf32> func.func @f(%x: !in) -> tensor<?x6xf32> {
    %y = arith.addf %x, %x : !in
    %p = tensor.pad %y low[0, 2] high[0, 0] { ^bb0(%i: index, %j: index):
      %k = affine.apply affine_map<(j) -> (2 - j)>(%j)
      %v = tensor.extract %y[%i, %k] : !in
      tensor.yield %v : f32 } : !in to tensor<?x6xf32>
    return %p : tensor<?x6xf32> })",
                              {.arguments = {"x=2x4"}});
  EXPECT_EQ(outputOf(program, {iota(8)}), (Values{4, 2, 0, 2, 4, 6, 12, 10, 8, 10, 12, 14}));
}

TEST(TosaStride, TheUsualStem) {
  const Loaded program = loadKind("old_tosa_conv_stride2");
  EXPECT_TRUE(has(program.notes, ":4: TOSA before 1.0: cut off the edge that no window reaches"));
  const Values x = iota(192), w = iota(108), bias{1, 2, 3, 4};
  Values expected;
  for (int at = 0; at < 64; ++at) {
    double &sum = expected.emplace_back(bias[at % 4]);
    for (int tap = 0; tap < 27; ++tap) {
      const int row = at / 16 * 2 + tap / 9 - 1, column = at / 4 % 4 * 2 + tap / 3 % 3 - 1;
      if (row >= 0 && column >= 0)
        sum += x[(8 * row + column) * 3 + tap % 3] * w[at % 4 * 27 + tap];
    }
  }
  EXPECT_EQ(outputOf(program, {x, w, bias}), expected);
}

/// One op on %x = 0, 1, ... 7 with the weights %w = 1, 10, in shapes without their element type.
Values slide(const std::string &op, const std::string &x, const std::string &w,
             const std::string &y, const ImportRequest &request = {}) {
  return outputOf(
      load(concat("!x = tensor<", x, "xf32> !w = tensor<", w, "xf32> !y = tensor<", y,
                  "xf32> func.func @f(%x: !x, %w: !w, %b: tensor<1xf32>) -> !y {",
                  "%t = tosa.abs %x : (!x) -> !x %y = tosa.", op,
                  op.find("%w") == std::string::npos ? ": (!x)" : ": (!x, !w, tensor<1xf32>)",
                  " -> !y return %y : !y }"),
           request),
      {iota(8), {1, 10}});
}

TEST(TosaStride, EveryConvolutionAndPool) {
  EXPECT_EQ(slide("conv2d %t, %w, %b {pad = [0, 0, 1, 1], stride = [1, 4], dilation = [1, 2]}",
                  "1x1x8x1", "1x1x2x1", "1x1x2x1"),
            (Values{10, 53}));
  EXPECT_EQ(slide("depthwise_conv2d %t, %w, %b {pad = [0, 0, 0, 0], stride = [4, 1], "
                  "dilation = [1, 1]}",
                  "1x8x1x1", "2x1x1x1", "1x2x1x1"),
            (Values{10, 54}));
  EXPECT_EQ(slide("conv3d %t, %w, %b {pad = [0, 2, 0, 0, 0, 0], stride = [7, 1, 1], "
                  "dilation = [1, 1, 1]}",
                  "1x8x1x1x1", "1x2x1x1x1", "1x2x1x1x1"),
            (Values{10, 7}));
  EXPECT_EQ(slide("max_pool2d %t {kernel = [3, 1], pad = [1, 1, 0, 0], stride = [2, 1]}", "1x8x1x1",
                  "2", "1x4x1x1"),
            (Values{1, 3, 5, 7}));
  EXPECT_EQ(slide("avg_pool2d %t {kernel = [1, 4], pad = [0, 0, 0, 3], stride = [1, 6]}", "1x1x8x1",
                  "2", "1x1x2x1"),
            (Values{1.5, 6.5}));
}

TEST(TosaStride, OnUnsignedBytes) {
  for (const char *batch : {"1", "?"}) {
    const Loaded program = load(concat("!x = tensor<", batch, "x2x1x1xui8> !both = tensor<", batch,
                                       "x4x1x1xui8> !y = tensor<", batch,
                                       R"(x1x1x1xui8> func.func @f(%x: !x, %z: !x) -> !y {
      %both = tosa.concat %x, %z {axis = 1 : i32} : (!x, !x) -> !both
      %y = tosa.max_pool2d %both {kernel = [3, 1], pad = [0, 0, 0, 0], stride = [2, 1]}
        : (!both) -> !y
      return %y : !y })"),
                                {.arguments = {"x=1x2x1x1", "z=1x2x1x1"}});
    EXPECT_EQ(outputOf(program, {{1, 100}, {200, 255}}), Values{200 - 256}) << batch;
  }
}

TEST(TosaStride, WithShapesFromTheArguments) {
  const char *pool = "max_pool2d %t {kernel = [3, 1], pad = [0, 0, 0, 0], stride = [2, 1]}";
  EXPECT_EQ(slide(pool, "1x?x1x1", "2", "1x?x1x1", {.arguments = {"x=1x8x1x1"}}),
            (Values{2, 4, 6}));
  EXPECT_EQ(slide(pool, "?x4x1x1", "2", "?x1x1x1", {.arguments = {"x=2x4x1x1"}}), (Values{2, 6}));
}

} // namespace
} // namespace lowtune::test
