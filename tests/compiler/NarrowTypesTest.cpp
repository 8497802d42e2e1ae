// Products of bf16 and of small integers, and quantised weights, on each kind of processor.
#include "core/Error.h"
#include "measure/HarshCheck.h"
#include "runtime/Processor.h"
#include "tests/compiler/Harness.h"

#include <gmock/gmock.h>

#include <bit>
#include <cstring>

namespace lowtune {
namespace {

class Draws {
public:
  int between(int least, int most) { return std::uniform_int_distribution(least, most)(random); }
  bool coin() { return between(0, 1) == 1; }

  std::mt19937_64 random{static_cast<std::uint64_t>(GTEST_FLAG_GET(random_seed))};
};

/// A matrix as an argument, or as a constant with bits from a hash.
struct Input {
  std::string name, element;
  int rows = 1, columns = 1;
  bool isConstant = false;

  std::string type() const { return concat("tensor<", rows, "x", columns, "x", element, ">"); }
  std::string argument() const { return isConstant ? "" : concat(", %", name, ": ", type()); }
  std::string definition() const {
    if (!isConstant)
      return "";
    std::string values;
    for (int i = 0; i < rows * columns; ++i) {
      const int hash = static_cast<int>(static_cast<unsigned>(i) * 2654435761U >> 24) - 128;
      const std::string value = element == "i4"     ? std::to_string(hash >> 4)
                                : element[0] == 'i' ? std::to_string(hash)
                                                    : std::to_string(hash / 128.0);
      values += concat(i == 0 ? "[" : (i % columns == 0 ? "], [" : ", "), value);
    }
    return concat("%", name, " = arith.constant dense<[", values, "]]> : ", type(), "\n");
  }
};

/// c[m, n] += %x * %y, which `body` makes of the elements %a, %b and %s, and of the scalar %z.
struct NarrowProduct {
  int m = 1, n = 1, k = 1, group = 1;
  std::string a, b, sum, body;
  bool aIsKMajor = true, bIsKMajor = true, aIsConstant = false, bIsConstant = false;

  std::string text() const {
    const Input left{"as", a, aIsKMajor ? m : k, aIsKMajor ? k : m, aIsConstant},
        right{"bs", b, bIsKMajor ? n : k, bIsKMajor ? k : n, bIsConstant},
        scales{"ss", sum, n, (k + group - 1) / group, bIsConstant}, result{"c", sum, m, n};
    return fillIn(R"(
func.func @f(%c: $C, %z: $T$P) -> $C {
  $D
  %r = linalg.generic {indexing_maps = [affine_map<(m, n, k) -> ($i)>, affine_map<(m, n, k) -> ($j)>,
      affine_map<(m, n, k) -> (n, k floordiv $g)>, affine_map<(m, n, k) -> (m, n)>],
      iterator_types = ["parallel", "parallel", "reduction"]}
      ins(%as, %bs, %ss : $I) outs(%c : $C) {
  ^bb0(%a: $a, %b: $b, %s: $T, %old: $T):
    $B
    %term = arith.mul$o %x, %y : $T
    %new = arith.add$o %old, %term : $T
    linalg.yield %new : $T
  } -> $C
  return %r : $C
})",
                  {{'C', result.type()},
                   {'T', sum},
                   {'P', left.argument() + right.argument() + scales.argument()},
                   {'D', left.definition() + right.definition() + scales.definition()},
                   {'I', concat(left.type(), ", ", right.type(), ", ", scales.type())},
                   {'i', aIsKMajor ? "m, k" : "k, m"},
                   {'j', bIsKMajor ? "n, k" : "k, n"},
                   {'g', std::to_string(group)},
                   {'a', a},
                   {'b', b},
                   {'B', body},
                   {'o', sum[0] == 'i' ? "i" : "f"}});
  }
};

constexpr const char *widenBoth = "%x = arith.extf %a : bf16 to f32\n"
                                  "%y = arith.extf %b : bf16 to f32";

NarrowProduct drawShape(Draws &draws) {
  return {.m = draws.between(2, 20),
          .n = draws.between(2, 80),
          .k = draws.coin() ? draws.between(8, 150) : 16 * draws.between(1, 8),
          .aIsKMajor = draws.between(0, 3) > 0,
          .bIsKMajor = draws.coin(),
          .aIsConstant = draws.between(0, 3) == 0,
          .bIsConstant = draws.coin()};
}

/// An integer of either sign, perhaps less a zero point.
std::string drawFactor(Draws &draws, const char *result, const char *source,
                       const std::string &type, const char *zeroPoint) {
  const bool hasZeroPoint = draws.coin();
  return concat(
      result, hasZeroPoint ? "0" : "", " = arith.ext", draws.coin() ? "s" : "u", "i ", source,
      " : ", type, " to i32\n",
      hasZeroPoint ? concat(result, " = arith.subi ", result, "0, ", zeroPoint, " : i32\n") : "");
}

NarrowProduct drawIntegers(Draws &draws) {
  NarrowProduct product = drawShape(draws);
  product.a = draws.between(0, 5) == 0 ? "i16" : "i8";
  product.b = "i8";
  product.sum = "i32";
  product.group = product.k;
  product.body = drawFactor(draws, "%x", "%a", product.a, "%z");
  product.body += drawFactor(draws, "%y", "%b", product.b, "%s");
  return product;
}

/// Activations of f32, and weights of `type`.
NarrowProduct drawWeights(Draws &draws, const std::string &type) {
  NarrowProduct product = drawShape(draws);
  product.a = product.sum = "f32";
  product.b = type;
  product.group = draws.coin() ? 32 : draws.between(3, product.k);
  const char *widen = type[0] != 'i' ? "extf" : (draws.coin() ? "sitofp" : "uitofp");
  product.body = concat("%x = arith.negf %a : f32\n%w = arith.", widen, " %b : ", type,
                        " to f32\n%y = arith.mulf %w, %s : f32");
  return product;
}

class NarrowTypes : public testing::TestWithParam<const char *> {
protected:
  void SetUp() override {
    if (const char *missing = lowtuneMissingFeature(requiredFeatures(target.cpu).c_str()))
      GTEST_SKIP() << "this processor lacks " << missing;
  }

  /// A config of the family, on mild and on harsh data.
  void check(const NarrowProduct &product, const std::string &family) {
    const Program program = loadText(product.text());
    ASSERT_EQ(program.tasks.size(), 1);
    const Space space = spaceOf(program.tasks[0], target);
    ASSERT_THAT(familiesOf(space), testing::Contains(family));
    const std::string config =
        draws.coin() ? "schedule=" + family : *sampleFamily(space, family, draws.random);
    SCOPED_TRACE(concat(product.m, "x", product.n, "x", product.k, " ", product.body, " ", config));
    const Artifact artifact = build(program, target, {config});
    const Oracle oracle(program);
    EXPECT_EQ(oracle.faultOf(artifact), "");
    EXPECT_EQ(HarshCheck(program, draws.random(), 6)
                  .findFault(oracle.inputs,
                             [&](HostBuffers &data) { data = run(artifact, std::move(data)); }),
              std::nullopt);
  }

  Target target = parseTarget(GetParam(), 2);
  Draws draws;
};

TEST_P(NarrowTypes, IntegerProductsAreExact) {
  for (int round = 0; round < 4; ++round)
    check(drawIntegers(draws), "packed");
}

TEST_P(NarrowTypes, BFloatProducts) {
  for (int round = 0; round < 2; ++round) {
    NarrowProduct product = drawShape(draws);
    product.a = product.b = "bf16";
    product.sum = "f32";
    product.body = widenBoth;
    check(product, "packed");
  }
}

TEST_P(NarrowTypes, WeightsTimesMatrices) {
  for (const char *type : {"i4", "i8", "f16"})
    check(drawWeights(draws, type), "packed");
}

TEST_P(NarrowTypes, WeightsTimesVectors) {
  for (const char *type : {"i4", "i8", "bf16"}) {
    NarrowProduct product = drawWeights(draws, type);
    product.m = 1;
    product.bIsKMajor = true;
    check(product, "matvec");
  }
}

/// Normal operands whose product is subnormal, in the first of several tiles of K.
TEST_P(NarrowTypes, OneTinyValueIsNotFlushed) {
  const NarrowProduct product{
      .m = 8, .n = 32, .k = 96, .a = "bf16", .b = "bf16", .sum = "f32", .body = widenBoth};
  const Program program = loadText(product.text());
  const Artifact artifact = build(program, target, {"schedule=packed,depth_tile=32"});
  for (const int tiny : {2, 3}) {
    HostBuffers data = drawTestData(subjectOf(program).buffers, {});
    for (Bytes &bytes : data)
      std::ranges::fill(bytes, std::byte{0});
    setBitsAt(data[tiny], 2, 5, floatToBits(Scalar::BF16, 0x1p-100));
    setBitsAt(data[5 - tiny], 2, 5, floatToBits(Scalar::BF16, 0x1p-40));
    EXPECT_EQ(bitsAt(run(artifact, data)[5], 4, 0), floatToBits(Scalar::F32, 0x1p-140));
  }
}

INSTANTIATE_TEST_SUITE_P(Processors, NarrowTypes,
                         testing::Values("cpu", "cpu:x86-64-v3", "cpu:alderlake"));

/// Every stage sees an i4 only after the import, so the reference cannot vouch for that.
TEST(Int4, LiesTwoToAByteAndWrapsInFourBits) {
  const Program program = loadText(R"(
func.func @f(%a: tensor<2x3xi4>) -> (tensor<2x3xi32>, tensor<2x3xf32>) {
  %b = arith.constant dense<[[1, 7, -8], [-1, 0, 3]]> : tensor<2x3xi4>
  %sum = arith.addi %a, %b : tensor<2x3xi4>
  %signed = arith.extsi %sum : tensor<2x3xi4> to tensor<2x3xi32>
  %most = arith.maxsi %a, %b : tensor<2x3xi4>
  %unsigned = arith.uitofp %most : tensor<2x3xi4> to tensor<2x3xf32>
  return %signed, %unsigned : tensor<2x3xi32>, tensor<2x3xf32>
})");
  HostBuffers data = drawTestData(subjectOf(program).buffers, {});
  ASSERT_EQ(data[0].size(), 4);
  // [[7, 2, -1], [-2, -8, 4]], and anything in the halves that are left over.
  setBitsAt(data[0], 4, 0, 0x548eaf27);
  data = run(build(program, cpu, std::vector<std::string>(program.tasks.size())), data);
  std::array<std::int32_t, 6> sums{};
  std::array<float, 6> maxima{};
  std::memcpy(sums.data(), data[1].data(), sizeof sums);
  std::memcpy(maxima.data(), data[2].data(), sizeof maxima);
  EXPECT_THAT(sums, testing::ElementsAre(-8, -7, 7, -3, -8, 7));
  EXPECT_THAT(maxima, testing::ElementsAre(7, 7, 15, 15, 0, 4));
}

} // namespace
} // namespace lowtune
