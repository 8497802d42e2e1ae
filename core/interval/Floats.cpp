#include "core/interval/Floats.h"

#include "core/Error.h"

#include <array>
#include <cmath>
#include <limits>

namespace lowtune {

/// As `<`, with -0 below +0.
static bool isBelow(double a, double b) {
  return a < b || (a == b && std::signbit(a) && !std::signbit(b));
}

bool FloatRange::contains(double value) const {
  return std::isnan(value) ? nan : !isBelow(value, lo) && !isBelow(hi, value);
}

namespace ir {
namespace {

/// It has the range and the digits to stand for an exact result.
using Real = long double;
using MaybeRange = std::optional<FloatRange>;

constexpr double infinity = std::numeric_limits<double>::infinity();
constexpr FloatRange noValue{infinity, -infinity};

struct Format {
  double epsilon, leastNormal, largest;
  double leastSubnormal() const { return epsilon * leastNormal; }
};

Format formatOf(Scalar type) {
  if (type == Scalar::F8E4M3FN)
    return {0x1p-3, 0x1p-6, 448};
  if (type == Scalar::F8E5M2)
    return {0x1p-2, 0x1p-14, 57344};
  if (type == Scalar::F16)
    return {0x1p-10, 0x1p-14, 65504};
  if (type == Scalar::BF16)
    return {0x1p-7, 0x1p-126, 0x1.fep127};
  if (type == Scalar::F32)
    return {0x1p-23, 0x1p-126, std::numeric_limits<float>::max()};
  return {0x1p-52, 0x1p-1022, std::numeric_limits<double>::max()};
}

double rounded(double value, Scalar type) { return floatFromBits(type, floatToBits(type, value)); }

void include(FloatRange &range, double value) {
  if (std::isnan(value)) {
    range.nan = true;
    return;
  }
  range.lo = std::min(range.lo, value, isBelow);
  range.hi = std::max(range.hi, value, isBelow);
}

bool isOneNumber(const FloatRange &range) { return !isBelow(range.lo, range.hi); }

/// The floats within `ulps` of an exact value, and of its sign. One far out of the type's range is
/// rounded as it must be, unless it `mayFuse`, and so go into a sum as it is.
FloatRange near(Real exact, Scalar type, double ulps, bool mayFuse = false) {
  if (exact == 0 || !std::isfinite(exact))
    return exactly(static_cast<double>(exact));
  const Format format = formatOf(type);
  const Real size = std::abs(exact), least = format.leastSubnormal();
  const Real slack =
      mayFuse || size > least / 4 ? ulps * std::max(size * format.epsilon, least) : 0;
  const Real low = std::max<Real>(size - slack, 0);
  const double lo =
      rounded(static_cast<double>(mayFuse ? std::min<Real>(low, format.largest) : low), type);
  const double hi = rounded(static_cast<double>(size + slack), type);
  return exact < 0 ? FloatRange{-hi, -lo} : FloatRange{lo, hi};
}

/// Where a function that is monotonic on each side of zero can have its extremes.
llvm::SmallVector<double, 5> extremesOf(const FloatRange &range) {
  llvm::SmallVector<double, 5> points;
  if (range.hasNumbers()) {
    points.push_back(range.lo);
    if (!isOneNumber(range))
      points.push_back(range.hi);
    if (std::signbit(range.lo) != std::signbit(range.hi))
      points.append({-0.0, 0.0});
  }
  if (range.nan)
    points.push_back(std::numeric_limits<double>::quiet_NaN());
  return points;
}

/// The range of such a function of two operands.
MaybeRange rangeOver(const FloatRange &a, const FloatRange &b,
                     llvm::function_ref<FloatRange(double, double)> function) {
  FloatRange all = noValue;
  for (const double x : extremesOf(a))
    for (const double y : extremesOf(b)) {
      const FloatRange here = function(x, y);
      // The edge of the function's domain lies somewhere inside the operands.
      if (here.nan && !std::isnan(x) && !std::isnan(y) && !(isOneNumber(a) && isOneNumber(b)))
        return std::nullopt;
      all.nan |= here.nan;
      if (here.hasNumbers()) {
        include(all, here.lo);
        include(all, here.hi);
      }
    }
  return all;
}

std::optional<FloatValue> alone(const MaybeRange &range) {
  return range ? std::optional(FloatValue{*range}) : std::nullopt;
}

Chain asSum(const FloatValue &value) {
  if (value.chain && value.chain->op == Opcode::AddF)
    return *value.chain;
  const FloatRange &range = value.range;
  const bool isFinite = range.hasNumbers() && !(range.lo == range.hi && std::isinf(range.lo));
  return {.exact = range,
          .least = isFinite ? std::min(range.lo, 0.0) : 0,
          .most = isFinite ? std::max(range.hi, 0.0) : 0};
}

Chain asProduct(const FloatValue &value) {
  if (value.chain && value.chain->op == Opcode::MulF)
    return *value.chain;
  Chain chain{.op = Opcode::MulF, .least = 1, .most = 1};
  const FloatRange &range = value.range;
  if (!range.hasNumbers() || (range.lo == range.hi && (range.lo == 0 || std::isinf(range.lo))))
    return chain;
  for (const double point : extremesOf({range.lo, range.hi})) {
    chain.least = std::min(chain.least, std::abs(point));
    chain.most = std::max(chain.most, std::abs(point));
  }
  return chain;
}

FloatValue negated(FloatValue value) {
  value.range = {-value.range.hi, -value.range.lo, value.range.nan};
  if (std::optional<Chain> &sum = value.chain; sum && sum->op == Opcode::AddF)
    sum = {sum->op, sum->length, negated({sum->exact}).range, -sum->most, -sum->least};
  return value;
}

std::optional<FloatValue> add(const FloatValue &a, const FloatValue &b, Scalar type,
                              Precision precision) {
  auto inOrder = [&] {
    return rangeOver(a.range, b.range,
                     [&](double x, double y) { return exactly(rounded(x + y, type)); });
  };
  if (precision == Precision::Strict)
    return alone(inOrder());
  const Chain left = asSum(a), right = asSum(b);
  const MaybeRange exact =
      rangeOver(left.exact, right.exact, [](double x, double y) { return exactly(x + y); });
  if (!exact || !exact->hasNumbers())
    return alone(exact);
  const Chain sum{Opcode::AddF, left.length + right.length, *exact, left.least + right.least,
                  left.most + right.most};
  if (sum.length == 2) {
    const MaybeRange range = inOrder();
    return range ? std::optional(FloatValue{*range, sum}) : std::nullopt;
  }
  // Each addition is off by at most half an epsilon of the terms' total size, in any order. The
  // rest is for tensor cores, which round towards zero, and for the sums taken here.
  const Format format = formatOf(type);
  const double slack = 2 * sum.length * format.epsilon * (sum.most - sum.least);
  if (std::max(sum.most, -sum.least) + slack >= format.largest)
    return std::nullopt;
  FloatRange range{rounded(exact->lo - slack, type), rounded(exact->hi + slack, type), exact->nan};
  if (range.lo == 0 || range.hi == 0) {
    include(range, -0.0);
    include(range, 0.0);
  }
  return FloatValue{range, sum};
}

/// What is left of an operand once tensor cores have cut it to TF32.
FloatRange asTf32(const FloatRange &range) {
  constexpr double ulpsCutOff = 1 << 13;
  if (!range.hasNumbers())
    return range;
  return {near(range.lo, Scalar::F32, ulpsCutOff).lo, near(range.hi, Scalar::F32, ulpsCutOff).hi,
          range.nan};
}

std::optional<FloatValue> multiply(const FloatValue &a, const FloatValue &b, Scalar type,
                                   Precision precision) {
  if (precision == Precision::Strict)
    return alone(rangeOver(a.range, b.range,
                           [&](double x, double y) { return exactly(rounded(x * y, type)); }));
  const Chain left = asProduct(a), right = asProduct(b);
  const Chain product{.op = Opcode::MulF,
                      .length = left.length + right.length,
                      .least = left.least * right.least,
                      .most = left.most * right.most};
  const bool isCut = precision >= Precision::Tf32 && type == Scalar::F32;
  const MaybeRange range =
      rangeOver(isCut ? asTf32(a.range) : a.range, isCut ? asTf32(b.range) : b.range,
                [&](double x, double y) { return near(Real(x) * y, type, 2, /*mayFuse=*/true); });
  const Format format = formatOf(type);
  const double drift = std::pow(1 + format.epsilon, product.length);
  const bool mayLeaveRange =
      product.most * drift > format.largest || product.least < format.leastNormal * drift;
  if (!range || (range->hasNumbers() && product.length > 2 && mayLeaveRange))
    return std::nullopt;
  return FloatValue{*range, product};
}

/// The ops that have one right result, or for maxnumf and minnumf of two zeros either zero.
MaybeRange exactResult(Opcode op, double x, double y, Scalar type) {
  const bool hasNan = std::isnan(x) || std::isnan(y);
  switch (op) {
  case Opcode::DivF:
    return exactly(rounded(x / y, type));
  case Opcode::RemF:
    return exactly(std::fmod(x, y));
  case Opcode::MaximumF:
    return exactly(hasNan ? x + y : std::max(x, y, isBelow));
  case Opcode::MinimumF:
    return exactly(hasNan ? x + y : std::min(x, y, isBelow));
  case Opcode::MaxNumF:
  case Opcode::MinNumF:
    if (x == y)
      return FloatRange{std::min(x, y, isBelow), std::max(x, y, isBelow)};
    return exactly(op == Opcode::MaxNumF ? std::fmax(x, y) : std::fmin(x, y));
  case Opcode::CopySign:
    // The sign of a NaN is not defined.
    if (std::isnan(y) && !std::isnan(x))
      return FloatRange{-std::abs(x), std::abs(x)};
    return exactly(std::copysign(x, y));
  case Opcode::ExtF:
  case Opcode::TruncF:
    return exactly(rounded(x, type));
  case Opcode::AbsF:
    return exactly(std::abs(x));
  case Opcode::Ceil:
    return exactly(std::ceil(x));
  case Opcode::Floor:
    return exactly(std::floor(x));
  case Opcode::Trunc:
    return exactly(std::trunc(x));
  case Opcode::Round:
    return exactly(std::round(x));
  case Opcode::RoundEven:
    return exactly(std::nearbyint(x));
  default:
    return std::nullopt;
  }
}

Real functionValue(Opcode op, Real x, Real y) {
  using Unary = Real (*)(Real);
  static const std::map<Opcode, Unary> unary{
      {Opcode::Sqrt, sqrtl},   {Opcode::Rsqrt, [](Real v) { return 1 / sqrtl(v); }},
      {Opcode::Cbrt, cbrtl},   {Opcode::Exp, expl},
      {Opcode::Exp2, exp2l},   {Opcode::ExpM1, expm1l},
      {Opcode::Log, logl},     {Opcode::Log2, log2l},
      {Opcode::Log10, log10l}, {Opcode::Log1p, log1pl},
      {Opcode::Erf, erfl},     {Opcode::Erfc, erfcl},
      {Opcode::Sin, sinl},     {Opcode::Cos, cosl},
      {Opcode::Tan, tanl},     {Opcode::Asin, asinl},
      {Opcode::Acos, acosl},   {Opcode::Atan, atanl},
      {Opcode::Sinh, sinhl},   {Opcode::Cosh, coshl},
      {Opcode::Tanh, tanhl},   {Opcode::Asinh, asinhl},
      {Opcode::Acosh, acoshl}, {Opcode::Atanh, atanhl}};
  if (op == Opcode::PowF || op == Opcode::FPowI)
    return powl(x, y);
  if (op == Opcode::Atan2)
    return atan2l(x, y);
  const auto found = unary.find(op);
  if (found == unary.end())
    throw InternalError(concat("interval arithmetic lacks ", nameOf(op)));
  return found->second(x);
}

/// Whether the function can turn between the points that extremesOf gives.
bool turnsInside(Opcode op, const FloatRange &a, const FloatRange &b) {
  if (op == Opcode::PowF)
    return (a.nan || b.nan || a.lo < 0) && !(isOneNumber(b) && (isOneNumber(a) || !b.nan));
  return llvm::is_contained({Opcode::Sin, Opcode::Cos, Opcode::Tan, Opcode::Atan2, Opcode::RemF},
                            op) &&
         !(isOneNumber(a) && isOneNumber(b));
}

/// Each of the multiplications behind math.fpowi rounds, and may leave the normal numbers.
bool isTamePower(const FloatRange &base, double exponent, Scalar type) {
  const Chain sizes = asProduct({base});
  const double count = std::abs(exponent), limit = 1 / formatOf(type).leastNormal;
  return count <= 32 && std::pow(sizes.most, count) < limit &&
         std::pow(sizes.least, -count) < limit;
}

} // namespace

FloatRange exactly(double value) {
  FloatRange range = noValue;
  include(range, value);
  return range;
}

std::optional<double> onlyValue(const FloatRange &range) {
  if (!range.hasNumbers())
    return std::numeric_limits<double>::quiet_NaN();
  return isOneNumber(range) && !range.nan ? std::optional(range.lo) : std::nullopt;
}

std::optional<FloatValue> applyToFloats(Opcode op, Scalar type, llvm::ArrayRef<FloatValue> args,
                                        Precision precision) {
  // 8-bit floats are computed in f32 and rounded after each op, whatever the precision.
  if (isFp8(type) && op != Opcode::TruncF) {
    const std::optional<FloatValue> wide = applyToFloats(op, Scalar::F32, args, Precision::Strict);
    return wide ? applyToFloats(Opcode::TruncF, type, {*wide}, precision) : std::nullopt;
  }
  auto then = [&](const std::optional<FloatValue> &first, Opcode next, const FloatValue &last) {
    return first ? applyToFloats(next, type, {*first, last}, precision) : std::nullopt;
  };
  const FloatRange &a = args[0].range, b = args.size() > 1 ? args[1].range : exactly(0);
  switch (op) {
  case Opcode::AddF:
    return add(args[0], args[1], type, precision);
  case Opcode::SubF:
    return add(args[0], negated(args[1]), type, precision);
  case Opcode::NegF:
    return negated(args[0]);
  case Opcode::MulF:
    return multiply(args[0], args[1], type, precision);
  case Opcode::Fma:
    return then(multiply(args[0], args[1], type,
                         precision == Precision::Strict ? Precision::Default : precision),
                Opcode::AddF, args[2]);
  case Opcode::ClampF:
    if (a.nan || b.nan || args[2].range.nan || b.hi > args[2].range.lo)
      return std::nullopt;
    return then(applyToFloats(Opcode::MinNumF, type, {args[0], args[2]}, precision),
                Opcode::MaxNumF, args[1]);
  default:
    break;
  }
  if (turnsInside(op, a, b) || (op == Opcode::FPowI && !isTamePower(a, b.lo, type)))
    return std::nullopt;
  const double ulps = (byteSize(type) == 2 ? 4 : 32) + (op == Opcode::FPowI ? std::abs(b.lo) : 0);
  return alone(rangeOver(a, b, [&](double x, double y) {
    const MaybeRange exact = exactResult(op, x, y, type);
    return exact ? *exact : near(functionValue(op, x, y), type, ulps);
  }));
}

std::optional<bool> testFloats(const Op &op, llvm::ArrayRef<FloatValue> args) {
  const FloatRange &a = args[0].range;
  bool mayHold = false, mayFail = false;
  auto consider = [&](bool holds) { (holds ? mayHold : mayFail) = true; };
  if (op.opcode == Opcode::CmpF) {
    // MLIR's predicates, in order, as the relations for which each holds.
    enum : std::uint8_t { Eq = 1, Gt = 2, Lt = 4, Un = 8 };
    constexpr std::array<int, 16> holdsFor{0,
                                           Eq,
                                           Gt,
                                           Gt | Eq,
                                           Lt,
                                           Lt | Eq,
                                           Lt | Gt,
                                           Lt | Gt | Eq,
                                           Un | Eq,
                                           Un | Gt,
                                           Un | Gt | Eq,
                                           Un | Lt,
                                           Un | Lt | Eq,
                                           Un | Lt | Gt,
                                           Un,
                                           Un | Lt | Gt | Eq};
    const FloatRange &b = args[1].range;
    const bool both = a.hasNumbers() && b.hasNumbers();
    for (const auto &[relation, isPossible] : {std::pair{Eq, both && a.lo <= b.hi && b.lo <= a.hi},
                                               {Gt, both && a.hi > b.lo},
                                               {Lt, both && a.lo < b.hi},
                                               {Un, a.nan || b.nan}})
      if (isPossible)
        consider(holdsFor.at(op.predicate) & relation);
  } else {
    const double leastNormal = formatOf(op.args[0]->type.element).leastNormal;
    llvm::SmallVector<double, 5> points = extremesOf(a);
    for (const double normal : {-leastNormal, leastNormal})
      if (a.contains(normal))
        points.push_back(normal);
    for (const double x : points)
      consider(op.opcode == Opcode::IsNaN   ? std::isnan(x)
               : op.opcode == Opcode::IsInf ? std::isinf(x)
                                            : std::isfinite(x) && (op.opcode == Opcode::IsFinite ||
                                                                   std::abs(x) >= leastNormal));
  }
  return mayHold && mayFail ? std::nullopt : std::optional(mayHold);
}

FloatRange roundedElsewhere(const FloatRange &range, Scalar type) {
  if (!range.hasNumbers())
    return range;
  // Zero stands for what is too small for the type, and keeps its sign.
  auto around = [&](double end) {
    const double tiny = std::copysign(static_cast<double>(formatOf(type).leastSubnormal()), end);
    return near(end == 0 ? tiny : end, type, 2);
  };
  return {around(range.lo).lo, around(range.hi).hi, range.nan};
}

FloatRange convertInteger(long double value, Scalar type) {
  const double nearest =
      type == Scalar::F32 ? static_cast<float>(value) : rounded(static_cast<double>(value), type);
  // The way to a 16-bit float may lead through f32, and so round twice.
  return byteSize(type) == 2 && static_cast<float>(value) != value ? near(value, type, 1)
                                                                   : exactly(nearest);
}

} // namespace ir
} // namespace lowtune
