// Infinities, NaNs, signed zeros and subnormal numbers come out as MLIR defines them.
#include "core/Error.h"
#include "tests/values/Numbers.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>

namespace lowtune {
namespace {

Program loadInput(const std::string &name) {
  return loadFile(concat(LOWTUNE_SOURCE_DIR "/tests/inputs/values/", name, ".mlir"));
}

using Check = std::function<void(const std::vector<Numbers> &buffers)>;

/// Calls `check` for the reference, and for variants on each target.
void forEachVariant(const Program &program, const std::vector<Target> &targets, int samples,
                    const std::vector<Numbers> &inputs, const Check &check) {
  std::vector<Variant> variants{{"the reference", compileReference(program)}};
  for (const Target &target : targets)
    if (!lacksLibdevice(program, target))
      std::ranges::move(variantsOf(program, target, samples), std::back_inserter(variants));
  for (const auto &[name, artifact] : variants) {
    SCOPED_TRACE(name);
    check(evaluate(program, artifact, inputs));
  }
}

Check lastBufferIs(Numbers wanted) {
  return [wanted = std::move(wanted)](const std::vector<Numbers> &buffers) {
    EXPECT_EQ(firstDifference(buffers.back(), wanted), "");
  };
}

struct Extreme {
  const char *op;
  bool isMaximum, keepsNan;

  double operator()(double a, double b) const {
    if (std::isnan(a) || std::isnan(b))
      return keepsNan ? notANumber : (std::isnan(a) ? b : a);
    const bool isLess = a == b ? std::signbit(a) : a < b;
    return isLess == isMaximum ? b : a;
  }
};
constexpr std::array<Extreme, 4> extremes{{{"maximumf", true, true},
                                           {"minimumf", false, true},
                                           {"maxnumf", true, false},
                                           {"minnumf", false, false}}};

using MinMax = testing::TestWithParam<FloatType>;
INSTANTIATE_TEST_SUITE_P(Types, MinMax, testing::Values(f16, bf16, f32, f64),
                         [](const auto &info) { return info.param.name; });

TEST_P(MinMax, OfEveryPairAndWithConstants) {
  const Numbers special = specialNumbers(GetParam());
  Numbers xs, ys, wanted;
  for (const double x : special)
    for (const double y : special)
      xs.push_back(x), ys.push_back(y);
  const std::map<std::string, Numbers> operands{
      {"%x", xs}, {"%y", ys}, {"%plus", {0.0}}, {"%minus", {-0.0}}, {"%one", {1}}};
  std::string body;
  int rows = 0;
  for (const Extreme &extreme : extremes) {
    for (const auto &[name, other] : operands) {
      body += concat("%r", rows, " = arith.", extreme.op, " ", name == "%x" ? "%y" : "%x", ", ",
                     name, " : $T\naffine.store %r", rows, ", %out[", rows, ", %i] : $O\n");
      for (std::size_t i = 0; i < xs.size(); ++i)
        wanted.push_back(extreme(name == "%x" ? ys[i] : xs[i], other[i % other.size()]));
      ++rows;
    }
  }
  const std::string type = GetParam().name, size = concat(xs.size());
  const Program program = loadText(fillIn(
      R"(
    func.func @f(%xs: memref<$Nx$T>, %ys: memref<$Nx$T>, %out: $O) {
      %plus = arith.constant 0.0 : $T
      %minus = arith.constant -0.0 : $T
      %one = arith.constant 1.0 : $T
      affine.for %i = 0 to $N {
        %x = affine.load %xs[%i] : memref<$Nx$T>
        %y = affine.load %ys[%i] : memref<$Nx$T>
        )" +
          body + "}\nreturn\n}",
      {{'T', type}, {'N', size}, {'O', concat("memref<", rows, "x", size, "x", type, ">")}}));
  forEachVariant(program, everyTarget(), 0, {xs, ys}, lastBufferIs(wanted));
}

/// Each row holds one special number throughout, and another in one place.
TEST_P(MinMax, OfRowsInAnyOrder) {
  constexpr int length = 75;
  const Numbers special{0.0, -0.0, notANumber, inf, -inf, -GetParam().leastSubnormal()};
  Numbers matrix, wanted;
  for (const double most : special) {
    for (const double one : special) {
      matrix.insert(matrix.end(), length, most);
      matrix.end()[-1 - std::ssize(wanted) * 7 % length] = one;
      for (const Extreme &extreme : extremes)
        wanted.push_back(extreme(most, one));
    }
  }
  const Program program = loadText(fillIn(R"(
    func.func @f(%m: memref<36x75x$T>, %out: memref<36x4x$T>) {
      affine.for %i = 0 to 36 {
        %s = affine.load %m[%i, 0] : memref<36x75x$T>
        %r:4 = affine.for %j = 0 to 75 iter_args(%a = %s, %b = %s, %c = %s, %d = %s)
            -> ($T, $T, $T, $T) {
          %x = affine.load %m[%i, %j] : memref<36x75x$T>
          %0 = arith.maximumf %a, %x : $T
          %1 = arith.minimumf %x, %b : $T
          %2 = arith.maxnumf %x, %c : $T
          %3 = arith.minnumf %d, %x : $T
          affine.yield %0, %1, %2, %3 : $T, $T, $T, $T
        }
        affine.store %r#0, %out[%i, 0] : memref<36x4x$T>
        affine.store %r#1, %out[%i, 1] : memref<36x4x$T>
        affine.store %r#2, %out[%i, 2] : memref<36x4x$T>
        affine.store %r#3, %out[%i, 3] : memref<36x4x$T>
      }
      return
    })",
                                          {{'T', GetParam().name}}));
  forEachVariant(program, {cpu, gpu(90)}, 1, {matrix}, lastBufferIs(wanted));
}

TEST(SignedZeros, AreOrderedOnTensors) {
  forEachVariant(loadInput("signed_zero_minmax"), {cpu, gpu(90)}, 1, {{0.0, -0.0}, {-0.0, 0.0}},
                 [](const std::vector<Numbers> &buffers) {
                   EXPECT_EQ(firstDifference(buffers[2], Numbers(36, 0.0)), "");
                   EXPECT_EQ(firstDifference(buffers[3], Numbers(36, -0.0)), "");
                 });
}

TEST(Subnormals, SurviveExpAndRoundingToBf16) {
  forEachVariant(loadInput("denormals"), everyTarget(), 0, {{-88}, {0x1p-127}},
                 [](const std::vector<Numbers> &buffers) {
                   for (const double logarithm : buffers[2])
                     EXPECT_NEAR(logarithm, -88, 1e-5);
                   EXPECT_EQ(buffers[3], Numbers(16, 0x1p-127));
                 });
}

TEST(Subnormals, KeepTheLogarithmOfASoftmaxFinite) {
  const Numbers logits{0, -20, -50, -87, -88, -90, -95, -100};
  forEachVariant(loadInput("log_of_softmax"), {cpu, gpu(90)}, 1, {logits},
                 [&](const std::vector<Numbers> &buffers) {
                   // exp(-100) is 26.5 times the least f32, so its logarithm may be off by 0.5
                   // / 26.
                   for (std::size_t i = 0; i < 16; ++i)
                     EXPECT_NEAR(buffers[1][i], logits[i % 8], 0.02);
                 });
}

/// Ties, and their neighbours in the wider type, show a rounding that happens twice.
TEST(Conversions, RoundOnceToNearestEven) {
  for (const auto &[wide, narrow] :
       {std::pair(f32, bf16), std::pair(f64, bf16), std::pair(f32, f16), std::pair(f64, f16)}) {
    Numbers numbers = specialNumbers(wide), wanted;
    const double least = narrow.leastSubnormal(), ulp = std::ldexp(1, 1 - narrow.digits);
    for (const double tie : {least / 2, least * 1.5, least * 6.5, 1 + ulp / 2, -1 - ulp * 1.5,
                             narrow.largest() + std::ldexp(ulp, -narrow.leastExponent)})
      for (const int step : {-1, 0, 1})
        numbers.push_back(floatFromBits(wide.scalar, floatToBits(wide.scalar, tie) + step));
    for (const double number : numbers)
      wanted.push_back(narrow.rounded(number));
    const Program program =
        loadText(fillIn(R"(
      func.func @f(%x: tensor<$Nx$W>) -> tensor<$Nx$W> {
        %t = arith.truncf %x : tensor<$Nx$W> to tensor<$Nx$T>
        %e = arith.extf %t : tensor<$Nx$T> to tensor<$Nx$W>
        return %e : tensor<$Nx$W>
      })",
                        {{'N', concat(numbers.size())}, {'W', wide.name}, {'T', narrow.name}}));
    SCOPED_TRACE(concat(wide.name, " to ", narrow.name));
    forEachVariant(program, everyTarget(), 0, {numbers}, lastBufferIs(wanted));
  }
}

TEST(Conversions, HappenBetweenTwoFunctionsOfHalves) {
  const Program program = loadText(R"(
    func.func @f(%x: tensor<16xf16>) -> tensor<16xf16> {
      %e = math.exp %x : tensor<16xf16>
      %l = math.log %e : tensor<16xf16>
      return %l : tensor<16xf16>
    })");
  forEachVariant(program, {cpu, gpu(90)}, 0, {{12}}, lastBufferIs(Numbers(16, inf)));
}

TEST(PaddedDepth, KeepsInfinitiesAndSignedZeros) {
  const Program program = loadInput("scaled_matmul");
  for (const Target &target : {cpu, gpu(75), gpu(90)}) {
    for (const auto &[name, artifact] : variantsOf(program, target, 1)) {
      auto resultFor = [&](double a, double c, double scale) {
        return evaluate(program, artifact, {{a}, {1}, {c}, {scale}}).back();
      };
      EXPECT_EQ(firstDifference(resultFor(1, 1, inf), Numbers(19 * 21, inf)), "") << name;
      EXPECT_EQ(firstDifference(resultFor(-0.0, -0.0, 1), Numbers(19 * 21, -0.0)), "") << name;
      EXPECT_EQ(firstDifference(resultFor(0.0, -0.0, 1), Numbers(19 * 21, 0.0)), "") << name;
    }
  }
}

/// The operands are quotients, which would be infinite or NaN for zeros. Slices of 160 steps of K
/// leave the last one short, or with whole steps of padding.
TEST(PaddedDepth, ComesAfterThePrologueInEverySlice) {
  for (const int depth : {261, 288}) {
    const Program program = loadText(fillIn(R"(
      func.func @f(%a: memref<17x$Kxf32>, %b: memref<$Kx18xf32>, %s: f32, %c: memref<17x18xf32>) {
        affine.for %i = 0 to 17 {
          affine.for %j = 0 to 18 {
            affine.for %k = 0 to $K {
              %x = affine.load %a[%i, %k] : memref<17x$Kxf32>
              %y = affine.load %b[%k, %j] : memref<$Kx18xf32>
              %z = affine.load %c[%i, %j] : memref<17x18xf32>
              %l = arith.divf %s, %x : f32
              %r = arith.divf %y, %y : f32
              %p = arith.mulf %l, %r : f32
              %q = arith.mulf %s, %p : f32
              %n = arith.subf %z, %q : f32
              affine.store %n, %c[%i, %j] : memref<17x18xf32>
            }
          }
        }
        return
      })",
                                            {{'K', concat(depth)}}));
    for (const char *split : {"1", "2", "4"}) {
      const Artifact artifact =
          build(program, gpu(90), {concat("schedule=staged,staged_depth=32,staged_split=", split)});
      auto resultFor = [&](double scale) {
        return evaluate(program, artifact, {{2}, {3}, {scale}, {1}}).back();
      };
      EXPECT_EQ(resultFor(inf), Numbers(17 * 18, -inf)) << depth << " in " << split;
      EXPECT_EQ(resultFor(2), Numbers(17 * 18, 1 - 2 * depth)) << depth << " in " << split;
    }
  }
}

} // namespace
} // namespace lowtune
