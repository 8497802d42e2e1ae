// Every float op of the math dialect is within the bound that docs/arithmetic.md states of its
// result in long double. --gtest_random_seed=N draws other numbers, and --gtest_output=json shows
// the worst errors.
#include "core/Error.h"
#include "tests/values/Numbers.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <iomanip>

namespace lowtune {
namespace {

using Wide = long double;
struct Operands {
  Wide x, y, z, n;
};

struct Function {
  std::string name;
  std::string code; ///< Makes %r# of %x, %y, %z and the integer %n. Each # becomes its number.
  std::function<Wide(const Operands &)> exact;
  double ulps; ///< In f32 and f64.
};

constexpr double exactly = 0, rounded = 0.5;

Function unary(const std::string &name, Wide (*exact)(Wide), double ulps) {
  return {name, "%r# = math." + name + " %x : $T", [=](auto &a) { return exact(a.x); }, ulps};
}

Function binary(const std::string &name, Wide (*exact)(Wide, Wide), double ulps) {
  return {name, "%r# = math." + name + " %x, %y : $T", [=](auto &a) { return exact(a.x, a.y); },
          ulps};
}

Function classTest(const std::string &name, std::function<bool(Wide)> holds) {
  return {name, "%b# = math." + name + " %x : $T\n%r# = arith.uitofp %b# : i1 to $T",
          [holds = std::move(holds)](auto &a) { return holds(a.x); }, exactly};
}

/// glibc's powl takes -2^63 for positive where x is infinite.
Wide power(Wide x, Wide n) { return n < 0 ? 1 / powl(x, -n) : powl(x, n); }

Function constantPower(int n) {
  return {concat("fpowi", n),
          concat("%n# = arith.constant ", n, " : i32\n%r# = math.fpowi %x, %n# : $T, i32"),
          [=](auto &a) { return powl(a.x, n); }, 3};
}

std::vector<Function> functions(const FloatType &type) {
  const Wide leastNormal = std::ldexp(1, type.leastExponent);
  return {
      unary("absf", fabsl, exactly),
      unary("ceil", ceill, exactly),
      unary("floor", floorl, exactly),
      unary("trunc", truncl, exactly),
      unary("round", roundl, exactly),
      unary("roundeven", rintl, exactly),
      binary("copysign", copysignl, exactly),
      classTest("isnan", [](Wide x) { return std::isnan(x); }),
      classTest("isinf", [](Wide x) { return std::isinf(x); }),
      classTest("isfinite", [](Wide x) { return std::isfinite(x); }),
      classTest("isnormal", [=](Wide x) { return std::isfinite(x) && fabsl(x) >= leastNormal; }),
      {"clampf",
       "%lo = arith.constant 0.0 : $T\n%hi = arith.constant 6.0 : $T\n"
       "%r# = math.clampf %x to [%lo, %hi] : $T",
       [](auto &a) { return a.x <= 0 ? 0 : (a.x > 6 ? 6 : a.x); }, exactly},
      unary("sqrt", sqrtl, rounded),
      {"fma", "%r# = math.fma %x, %y, %z : $T", [](auto &a) { return fmal(a.x, a.y, a.z); },
       rounded},
      unary(
          "rsqrt", [](Wide x) { return 1 / sqrtl(x); }, 3),
      unary("exp", expl, 3),
      unary("exp2", exp2l, 3),
      unary("expm1", expm1l, 3),
      unary("log", logl, 3),
      unary("log2", log2l, 3),
      unary("log10", log10l, 3),
      unary("log1p", log1pl, 3),
      unary("sin", sinl, 3),
      unary("cos", cosl, 3),
      {"sincos0", "%r#, %s# = math.sincos %x : $T", [](auto &a) { return sinl(a.x); }, 3},
      {"sincos1", "%s#, %r# = math.sincos %x : $T", [](auto &a) { return cosl(a.x); }, 3},
      unary("asin", asinl, 3),
      unary("acos", acosl, 3),
      unary("atan", atanl, 3),
      unary("cosh", coshl, 3),
      {"fpowi", "%r# = math.fpowi %x, %n : $T, i64", [](auto &a) { return power(a.x, a.n); }, 3},
      constantPower(0),
      constantPower(3),
      constantPower(4),
      constantPower(-2),
      unary("cbrt", cbrtl, 6),
      unary("tan", tanl, 6),
      binary("atan2", atan2l, 6),
      unary("sinh", sinhl, 6),
      unary("tanh", tanhl, 6),
      unary("asinh", asinhl, 6),
      unary("acosh", acoshl, 6),
      unary("atanh", atanhl, 6),
      unary("erf", erfl, 6),
      unary("erfc", erfcl, 6),
      binary("powf", powl, 6)};
}

constexpr int count = 3001;

/// Row f of its last buffer is function f of the first four.
std::string programFor(const FloatType &type) {
  const std::vector<Function> all = functions(type);
  std::string body;
  for (std::size_t f = 0; f < all.size(); ++f)
    for (const char c : all[f].code + "\naffine.store %r#, %out[#, %i] : memref<$Fx$Nx$T>\n")
      body += c == '#' ? concat(f) : concat(c);
  return fillIn(R"(
    func.func @f(%xs: memref<$Nx$T>, %ys: memref<$Nx$T>, %zs: memref<$Nx$T>, %ns: memref<$Nxi64>,
                 %out: memref<$Fx$Nx$T>) {
      affine.for %i = 0 to $N {
        %x = affine.load %xs[%i] : memref<$Nx$T>
        %y = affine.load %ys[%i] : memref<$Nx$T>
        %z = affine.load %zs[%i] : memref<$Nx$T>
        %n = affine.load %ns[%i] : memref<$Nxi64>
        )" + body + "}\nreturn\n}",
                {{'T', type.name}, {'N', concat(count)}, {'F', concat(all.size())}});
}

double drawNumber(const FloatType &type, std::mt19937_64 &random) {
  const double unit = std::uniform_real_distribution<>(-1, 1)(random);
  auto scaled = [&](int least, int most) {
    return std::ldexp(unit, std::uniform_int_distribution(least, most)(random));
  };
  switch (random() % 6) {
  case 0:
    return scaled(type.leastExponent - type.digits, 2 - type.leastExponent);
  case 1:
    return scaled(-type.digits, 0);
  case 2:
    return (random() % 2 ? 1 : -1) + scaled(-type.digits, 0);
  case 3: // Where exp and exp2 give subnormal numbers, or overflow.
    return (random() % 2 ? 1 : std::log(2)) * (random() % 4 ? 1 : -1) *
           (type.leastExponent + unit * (type.digits + 2));
  case 4:
    return std::round(unit * 64) / 2;
  default:
    return scaled(0, 5);
  }
}

/// x, y, z and n. They start with every pair of special numbers.
std::vector<Numbers> drawOperands(const FloatType &type) {
  std::mt19937_64 random(GTEST_FLAG_GET(random_seed));
  const Numbers special = specialNumbers(type),
                powers{0, 1, -1, 2, -2, 3, -3, 64, -127, 1001, 0x1p31 - 1, -0x1p31, -0x1p63};
  std::vector<Numbers> operands(4);
  for (std::size_t i = 0; i < count; ++i) {
    const bool isPair = i < special.size() * special.size();
    auto draw = [&] { return type.rounded(drawNumber(type, random)); };
    operands[0].push_back(isPair ? special[i / special.size()] : draw());
    operands[1].push_back(isPair ? special[i % special.size()] : draw());
    operands[2].push_back(draw());
    operands[3].push_back(isPair || i % 2 ? powers[i % powers.size()]
                                          : static_cast<int>(random() % 301) - 150);
  }
  return operands;
}

/// Infinite for a wrong NaN or sign. An infinity counts as the number after the largest.
double ulpsBetween(const FloatType &type, double got, Wide exact) {
  if (std::isnan(got) || std::isnan(exact))
    return std::isnan(got) && std::isnan(exact) ? 0 : inf;
  if (std::signbit(got) != std::signbit(exact) || (std::isinf(exact) && !std::isinf(got)))
    return inf;
  const Wide overflow = ldexpl(1, 2 - type.leastExponent), size = std::min(fabsl(exact), overflow);
  const int exponent = std::clamp(ilogbl(size), type.leastExponent, 1 - type.leastExponent);
  return static_cast<double>(
      ldexpl(fabsl(std::min(fabsl(got), overflow) - size), type.digits - 1 - exponent));
}

void expectAccuracy(const FloatType &type, const Target &target, Precision precision) {
  const Program program = loadText(programFor(type), precision);
  if (lacksLibdevice(program, target))
    GTEST_SKIP() << "needs the CUDA toolkit's libdevice";
  const std::vector<Numbers> in = drawOperands(type);
  const Numbers results =
      evaluate(program, variantsOf(program, target, 0).at(0).artifact, in).back();
  const double *got = results.data();
  for (const Function &function : functions(type)) {
    double worst = 0;
    std::string where;
    for (int i = 0; i < count; ++i, ++got) {
      const Wide exact = function.exact({in[0][i], in[1][i], in[2][i], in[3][i]});
      if (const double error = ulpsBetween(type, *got, exact); error > worst) {
        worst = error;
        where = concat(std::setprecision(17), *got, ", not ", exact, ", for x = ", in[0][i],
                       ", y = ", in[1][i], ", z = ", in[2][i], ", n = ", in[3][i]);
      }
    }
    // A half is the f32, rounded once more.
    const double bound = byteSize(type.scalar) == 2 && function.ulps > 0 ? 0.501 : function.ulps;
    EXPECT_LE(worst, bound) << function.name << " on " << target.name() << " gives " << where;
    testing::Test::RecordProperty(function.name, concat(worst));
  }
}

using Accuracy = testing::TestWithParam<FloatType>;
TEST_P(Accuracy, OnTheCpu) { expectAccuracy(GetParam(), cpu, Precision::Default); }
TEST_P(Accuracy, OnSse2) { expectAccuracy(GetParam(), Target(), Precision::Default); }
TEST_P(Accuracy, UnderStrict) { expectAccuracy(GetParam(), cpu, Precision::Strict); }
TEST_P(Accuracy, OnAGpu) { expectAccuracy(GetParam(), gpu(90), Precision::Default); }
INSTANTIATE_TEST_SUITE_P(Math, Accuracy, testing::Values(f16, bf16, f32, f64),
                         [](const auto &info) { return info.param.name; });

} // namespace
} // namespace lowtune
