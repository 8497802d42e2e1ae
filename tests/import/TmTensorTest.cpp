// The ops of torch-mlir's tm_tensor dialect: their values, their three syntaxes, and bad ones.
#include "core/Error.h"
#include "tests/import/Harness.h"

#include <gmock/gmock.h>

#include <algorithm>
#include <cmath>
#include <random>

namespace lowtune::test {
namespace {

using testing::DoubleNear;
using testing::NanSensitiveDoubleEq;
using testing::Pointwise;

Loaded loadInput(const std::string &name) {
  return loadPath({.path = LOWTUNE_SOURCE_DIR "/tests/inputs/" + name});
}

/// Small integers, with many ties.
Values draw(int size, unsigned seed) {
  std::mt19937 random(seed);
  Values values(size);
  for (double &value : values)
    value = static_cast<int>(random() % 9) - 4;
  return values;
}

std::string scan(const std::string &attributes, const std::string &shape, const std::string &rest) {
  return concat("!x = tensor<", shape, "xi32> !s = tensor<", rest, "i32>",
                "func.func @f(%x: !x, %s: !s) -> (!x, !s) {\n%r:2 = tm_tensor.scan ", attributes,
                R"( ins(%x : !x) outs(%x, %s : !x, !s) { ^bb0(%a: i32, %b: i32):
                  %d = arith.subi %a, %b : i32 tm_tensor.yield %d : i32 } -> !x, !s
                return %r#0, %r#1 : !x, !s })");
}

TEST(TmTensor, ScanSumsRows) {
  const Values x = draw(4 * 33, 1);
  Values sums = x;
  for (std::size_t i = 0; i < x.size(); ++i)
    sums[i] += i % 33 == 0 ? 0 : sums[i - 1];
  EXPECT_EQ(outputOf(loadInput("kinds/tm_scan.mlir"), {x}), sums);
}

TEST(TmTensor, ScanKeepsTheOrderOfOperandsAndGivesTheLastValue) {
  const Values x{1, 2, 3, 4, 5, 6}, start{10, 20};
  EXPECT_THAT(run(load(scan("dimension(0) inclusive(true)", "3x2", "2x")), {x, start}),
              testing::ElementsAre(x, start, Values{1, 2, -2, -2, -7, -8}, Values{-7, -8}));
  EXPECT_THAT(run(load(scan("dimension(1) inclusive(false)", "2x3", "2x")), {x, start}),
              testing::ElementsAre(x, start, Values{10, 9, 7, 20, 16, 11}, Values{7, 11}));
  EXPECT_EQ(outputOf(load(scan("dimension(0) inclusive(true)", "1", "")), {{5}, {9}}), Values{5});
  EXPECT_EQ(outputOf(load(scan("dimension(0) inclusive(true)", "0", "")), {{}, {9}}), Values{9});
}

TEST(TmTensor, ShapesComeFromTheArguments) {
  const std::string source = scan("dimension(1) inclusive(true)", "?x?", "?x");
  EXPECT_EQ(outputOf(load(source, {.arguments = {"x=2x3", "s=2"}}), {iota(6)}), (Values{-3, -6}));
  EXPECT_TRUE(has(errorOf(source, {.arguments = {"x=2x3", "s=3"}}),
                  "in.mlir:2: 'tm_tensor.scan' needs a second output of its input's type without"));
}

TEST(TmTensor, ScatterWritesARow) {
  const Loaded program = loadInput("kinds/tm_scatter.mlir");
  auto withRow = [](int row) {
    Values cache = iota(32);
    std::fill_n(cache.begin() + 4 * row, 4, -1);
    return cache;
  };
  auto scatterAt = [&](double i) { return outputOf(program, {iota(32), {i}, Values(4, -1)}); };
  EXPECT_EQ(scatterAt(5), withRow(5));
  EXPECT_EQ(scatterAt(-1), withRow(7));
  EXPECT_EQ(scatterAt(-8), withRow(0));
  for (const double outside : {8.0, -9.0, 0x1p62, -0x1p63})
    EXPECT_EQ(scatterAt(outside), iota(32)) << outside;
}

std::string scatter(const std::string &map, const std::string &updates, const std::string &at) {
  return concat("!x = tensor<2x3xi32> !u = tensor<", updates, "xi32> !i = tensor<", at, "xi32>",
                "func.func @f(%x: !x, %u: !u, %i: !i) -> !x {\n%r = tm_tensor.scatter ", map,
                R"( unique_indices(false) ins(%u, %i : !u, !i) outs(%x : !x) {
                  ^bb0(%new: i32, %old: i32): %ten = arith.constant 10 : i32
                  %shifted = arith.muli %old, %ten : i32 %digits = arith.addi %shifted, %new : i32
                  tm_tensor.yield %digits : i32 } -> !x
                return %r : !x })");
}

TEST(TmTensor, ScatterAppliesWindowsInOrder) {
  const Values zeros(6);
  EXPECT_EQ(outputOf(load(scatter("{dimension_map = array<i64: 1, 0>}", "3", "3x2")),
                     {zeros, {1, 2, 3}, {2, 0, 0, 1, 2, 0}}),
            (Values{0, 0, 13, 2, 0, 0}));
  // The windows overlap, and the last does not fit.
  EXPECT_EQ(outputOf(load(scatter("{dimension_map = array<i64: 0, 1>}", "3x2", "3x2")),
                     {zeros, {1, 2, 3, 4, 5, 6}, {1, 0, 1, 1, 0, 2}}),
            (Values{0, 0, 0, 1, 23, 4}));
  EXPECT_EQ(outputOf(load(scatter("", "2x3", "2x1")), {zeros, {1, 2, 3, 4, 5, 6}, {1, 1}}),
            (Values{0, 0, 0, 14, 25, 36}));
}

TEST(TmTensor, SortIsStableAndTakesNanAsTheLargest) {
  for (const auto &[length, predicate] :
       {std::pair{1, "ole"}, {2, "oge"}, {13, "ole"}, {16, "ogt"}, {37, "olt"}, {37, "oge"}}) {
    const Loaded program = load(concat("!x = tensor<", length, "xf32> !i = tensor<", length, R"(xi8>
      func.func @f(%x: !x, %i: !i) -> (!x, !i) {
        %r:2 = tm_tensor.sort dimension(0) outs(%x, %i : !x, !i) {
          ^bb0(%a: f32, %b: f32, %c: i8, %d: i8): %inOrder = arith.cmpf )",
                                       predicate, R"(, %a, %b : f32
          tm_tensor.yield %inOrder : i1 } -> !x, !i
        return %r#0, %r#1 : !x, !i })"));
    const Values ranks = draw(length, length);
    Values x = ranks, order = iota(length), sorted;
    std::ranges::replace(x, 4, NAN);
    std::ranges::replace(x, 3, INFINITY);
    const double sign = predicate[1] == 'l' ? 1 : -1;
    std::ranges::sort(order, {},
                      [&](double i) { return std::pair(sign * ranks[std::lround(i)], i); });
    for (const double i : order)
      sorted.push_back(x[std::lround(i)]);
    const std::vector<Values> buffers = run(program, {x, iota(length)});
    EXPECT_THAT(buffers[2], Pointwise(NanSensitiveDoubleEq(), sorted)) << length << predicate;
    EXPECT_EQ(buffers[3], order) << length << predicate;
  }
}

TEST(TmTensor, TopkPrefersTheLowerIndex) {
  const Values x = draw(55, 2);
  Values least(33), places(33);
  for (int column = 0; column < 11; ++column) {
    std::vector<int> rows{0, 1, 2, 3, 4};
    std::ranges::sort(rows, {}, [&](int row) { return std::pair(x[11 * row + column], row); });
    for (int k = 0; k < 3; ++k) {
      least[11 * k + column] = x[11 * rows[k] + column];
      places[11 * k + column] = rows[k];
    }
  }
  const std::vector<Values> buffers = run(loadInput("kinds/tm_sort.mlir"), {x});
  EXPECT_EQ(buffers[4], least);
  EXPECT_EQ(buffers[5], places);
}

TEST(TmTensor, TopkTakesGivenIndicesInTheGenericSyntax) {
  const Loaded program = load(R"(!x = tensor<4xi32> !k = tensor<2xi32>
    func.func @f(%x: !x, %i: !x, %v: !k) -> !k {
      %r:2 = "tm_tensor.topk"(%x, %i, %v, %v)
        <{dimension = 0 : i64, operandSegmentSizes = array<i32: 2, 2>}> ({
        ^bb0(%a: i32, %b: i32): %better = arith.cmpi sgt, %a, %b : i32
        "tm_tensor.yield"(%better) : (i1) -> () }) : (!x, !x, !k, !k) -> (!k, !k)
      return %r#1 : !k })");
  EXPECT_EQ(outputOf(program, {{3, 7, 3, 1}, {40, 30, 20, 10}, {0, 0}}), (Values{30, 20}));
}

TEST(TmTensor, AttentionScalesByTheRootOfTheDepth) {
  const Values q = draw(288, 3), k = draw(288, 4), v = draw(288, 5);
  Values expected(288);
  for (int row = 0; row < 18; ++row) {
    double total = 0;
    for (int key = row / 9 * 9; key < row / 9 * 9 + 9; ++key) {
      double score = 0;
      for (int d = 0; d < 16; ++d)
        score += q[16 * row + d] * k[16 * key + d] / 4;
      total += std::exp(score);
      for (int d = 0; d < 16; ++d)
        expected[16 * row + d] += std::exp(score) * v[16 * key + d];
    }
    for (int d = 0; d < 16; ++d)
      expected[16 * row + d] /= total;
  }
  EXPECT_THAT(outputOf(loadInput("kinds/tm_attention.mlir"), {q, k, v}),
              Pointwise(DoubleNear(1e-5), expected));
}

std::string attention(const std::string &element, const std::string &mask) {
  return concat("!q = tensor<1x3x1x", element, "> !k = tensor<1x2x1x", element, "> !m = tensor<",
                mask, R"(> func.func @f(%q: !q, %k: !k, %v: !k, %m: !m) -> !q {
    %r = tm_tensor.attention {scale = 2.0} ins(%q, %k, %v, %m : !q, !k, !k, !m) outs(%q : !q) -> !q
    return %r : !q })");
}

TEST(TmTensor, AttentionMasks) {
  // The first row's scores would overflow f16, and dwarf those of the others.
  const Values q{300, 0, 0}, k{300, 0}, v{2, 6};
  for (const char *element : {"f16", "bf16", "f32", "f64"})
    EXPECT_EQ(outputOf(load(attention(element, "1x3x2xi1")), {q, k, v, {1, 1, 1, 1, 0, 0}}),
              (Values{2, 4, 0}))
        << element;
  EXPECT_THAT(outputOf(load(attention("f32", "1x3x2xf32")),
                       {{1, 1, 1}, {1, 0}, v, {0, 2, -INFINITY, 0, 0, 2 + std::log(3)}}),
              Pointwise(DoubleNear(1e-6), Values{4, 6, 5}));
}

TEST(TmTensor, BytecodeKeepsEveryAttribute) {
  const std::vector<Values> arguments{{1, 2, 3, 4}, {10, 20}, {1}, {8, 9}};
  const std::vector<Values> buffers = run(loadInput("bytecode/tm_tensor.mlirbc"), arguments);
  EXPECT_EQ(buffers, run(loadInput("bytecode/tm_tensor.mlir"), arguments));
  EXPECT_THAT(std::span(buffers).subspan(5, 5),
              testing::ElementsAre(Values{1, 3, 3, 7}, Values{10, 20, 11, 22}, Values{1, 8, 3, 9},
                                   Values{2, 1, 4, 3}, Values{2, 2, 4, 4}));
  EXPECT_EQ(buffers.back(), (Values{2, 3, 2, 3}));
}

TEST(TmTensor, MalformedOpsAreNamed) {
  auto refuses = [](const std::string &source, const char *cause) {
    return has(errorOf(source), cause);
  };
  EXPECT_TRUE(refuses(scan("dimension(2) inclusive(true)", "2x3", "2x"), "needs a 'dimension'"));
  EXPECT_TRUE(refuses(scan("dimension(-1) inclusive(true)", "2x3", "2x"), "needs a 'dimension'"));
  EXPECT_TRUE(refuses(scan("dimension(1)", "2x3", "2x"), "needs 'inclusive'"));
  EXPECT_TRUE(refuses(scatter("{dimension_map = array<i64: 1, 1>}", "3", "3x2"), "dimension_map"));
  EXPECT_TRUE(refuses(scatter("", "2x4", "2x1"), "needs updates that fit"));
  EXPECT_TRUE(refuses(scatter("", "2x3", "3x1"), "for each row of indices"));
  EXPECT_TRUE(refuses(attention("f32", "1x2x2xi1"), "needs a mask with an i1 or a float for each"));
  EXPECT_TRUE(refuses(attention("i32", "1x3x2xi1"), "needs floats"));
  auto sort = [](const std::string &rest) {
    return "!x = tensor<2xi1> func.func @f(%x: !x) -> !x { %r = tm_tensor.sort dimension(0) " +
           rest + " return %r : !x }";
  };
  EXPECT_TRUE(refuses(sort("outs(%x : !x) -> !x"), "needs a region"));
  EXPECT_TRUE(refuses(sort("outs(%x, %x : !x, !x) -> !x"), "needs one result for each"));
  EXPECT_TRUE(refuses(sort("outs(%x : !x) { ^bb0(%a: i1): tm_tensor.yield %a : i1 } -> !x"),
                      "pairs of its elements"));
  EXPECT_TRUE(refuses(sort("outs(%x : !x) { ^bb0(%a: i1, %b: i1): tm_tensor.yield } -> !x"),
                      "yields one i1"));
  EXPECT_TRUE(refuses(R"(func.func @f() -> i1 { %r = "tm_tensor.sort"() : () -> i1
    return %r : i1 })",
                      "is taken on tensors only"));
  EXPECT_TRUE(refuses(R"(!x = memref<2x2xf32> func.func @f(%x: !x) {
    tm_tensor.attention ins(%x, %x, %x : !x, !x, !x) outs(%x : !x) return })",
                      "is taken on tensors only"));
}

} // namespace
} // namespace lowtune::test
