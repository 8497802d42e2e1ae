#include "core/analysis/Softmax.h"

#include "core/ir/Floats.h"

#include <cmath>

namespace lowtune::ir {

Expr unrounded(Expr value) {
  while ((value.is(Opcode::ExtF) || value.is(Opcode::TruncF)) && !isFp8(value->type.element))
    value = value.operands().front();
  return value;
}

std::optional<double> numberOf(const Expr &value) {
  const Scalar type = value->type.element;
  if (!isFloat(type))
    return std::nullopt;
  if (const auto *known = value.as<Const>())
    return floatFromBits(type, known->bits);
  const std::optional<double> inner = value.is(Opcode::ExtF) || value.is(Opcode::TruncF)
                                          ? numberOf(value.operands().front())
                                          : std::nullopt;
  return inner ? std::optional(floatFromBits(type, floatToBits(type, *inner))) : std::nullopt;
}

namespace {

using Statistic = Attention::Statistic;

bool isOneOf(const Op *compare, std::initializer_list<FloatPredicate> predicates) {
  return compare && llvm::is_contained(predicates, FloatPredicate(compare->predicate));
}

/// max(value, least). Where there is no maximum, `least` is -inf.
struct Raised {
  Expr value;
  double least = -HUGE_VAL;

  static Raised of(const Expr &written) {
    using enum FloatPredicate;
    const Expr whole = unrounded(written);
    Operands sides = whole.operands();
    if (whole.is(Opcode::Select)) {
      const Expr test = sides.front();
      const Op *compare = test.as(Opcode::CmpF);
      sides.erase(sides.begin());
      if (!(isOneOf(compare, {Olt, Ole, Ult, Ule}) && compare->args[0] == sides[1] &&
            compare->args[1] == sides[0]) &&
          !(isOneOf(compare, {Ogt, Oge, Ugt, Uge}) && compare->args == sides))
        return {whole};
    } else if (!whole.is(Opcode::MaximumF) && !whole.is(Opcode::MaxNumF)) {
      return {whole};
    }
    for (const int side : {0, 1}) {
      if (const std::optional<double> least = numberOf(sides[side]); least && !std::isnan(*least)) {
        const Raised inner = of(sides[1 - side]);
        return {inner.value, std::max(inner.least, *least)};
      }
    }
    return {whole};
  }
};

/// Whether no finite number of the type is lower.
bool isLowest(double value, Scalar type) {
  return value == -HUGE_VAL ||
         (value < 0 && std::isinf(floatFromBits(type, floatToBits(type, value) + 1)));
}

class Matcher {
public:
  explicit Matcher(llvm::ArrayRef<Statistic> statistics) : statistics(statistics) {}

  std::optional<Softmax> weight(const Expr &written) {
    const Expr whole = unrounded(written);
    const Op *guard = whole.as(Opcode::Select);
    if (!guard)
      return quotient(whole);
    const bool zeroIfTrue = numberOf(guard->args[1]) == 0.0;
    const Expr &kept = guard->args[zeroIfTrue ? 2 : 1];
    std::optional<Softmax> found = weight(kept);
    if (!found || numberOf(guard->args[zeroIfTrue ? 1 : 2]) != 0.0 ||
        testsForEmptyRow(guard->args[0], found->score, kept) != zeroIfTrue)
      return std::nullopt;
    found->guardsEmptyRows = true;
    return found;
  }

private:
  const Statistic *statistic(const Expr &value, std::initializer_list<Opcode> ops) const {
    const auto *found =
        llvm::find_if(statistics, [&](const Statistic &s) { return isLoadOf(value, s.array); });
    return found != statistics.end() && llvm::is_contained(ops, found->op) ? found : nullptr;
  }

  /// `a / b`, or `a * (1 / b)` either way round.
  std::optional<Softmax> quotient(const Expr &whole) const {
    if (const Op *division = whole.as(Opcode::DivF))
      return share(unrounded(division->args[0]), division->args[1]);
    const Op *product = whole.as(Opcode::MulF);
    for (int side = 0; product && side < 2; ++side) {
      const Expr factor = unrounded(product->args[side]);
      if (const Op *inverse = factor.as(Opcode::DivF); inverse && numberOf(inverse->args[0]) == 1.0)
        return share(unrounded(product->args[1 - side]), inverse->args[1]);
    }
    return std::nullopt;
  }

  std::optional<Softmax> share(const Expr &power, const Expr &divisor) const {
    // A row with any score above -inf has a power of 1 in its sum.
    const Raised total = Raised::of(divisor);
    const Statistic *sum = statistic(total.value, {Opcode::AddF});
    if (!power.is(Opcode::Exp) || !sum || numberOf(sum->start) != 0.0 ||
        unrounded(sum->term) != power || total.least > 1)
      return std::nullopt;
    const Expr exponent = unrounded(power.operands().front());
    const Op *difference = exponent.as(Opcode::SubF);
    if (!difference)
      return std::nullopt;
    const Expr &score = difference->args[0];
    const Raised shift = Raised::of(difference->args[1]);
    const Statistic *peak = statistic(shift.value, {Opcode::MaximumF, Opcode::MaxNumF});
    const std::optional<double> start = peak ? numberOf(peak->start) : std::nullopt;
    if (!start || unrounded(peak->term) != unrounded(score))
      return std::nullopt;
    // maxnumf starts from a NaN.
    const double least = std::fmax(*start, shift.least);
    if (!isLowest(least, score->type.element) ||
        (std::isnan(*start) && peak->op != Opcode::MaxNumF))
      return std::nullopt;
    return Softmax{score, std::isfinite(least) && total.least > 0};
  }

  using Leaf = llvm::function_ref<std::optional<bool>(const Expr &)>;

  /// Of logic on conditions, whose other parts `leaf` decides.
  static std::optional<bool> truthOf(const Expr &condition, Leaf leaf) {
    if (const auto *known = condition.as<Const>())
      return isFloat(condition->type.element) || static_cast<std::uint64_t>(known->bits) > 1
                 ? std::nullopt
                 : std::optional(known->bits == 1);
    const Op *op = condition.as<Op>();
    using enum Opcode;
    if (!op || !llvm::is_contained({AndI, OrI, XOrI, CmpI, ExtUI, TruncI}, op->opcode))
      return leaf(condition);
    const std::optional<bool> a = truthOf(op->args.front(), leaf),
                              b = truthOf(op->args.back(), leaf);
    if (!a || !b || op->predicate > static_cast<int64_t>(IntPredicate::Ne))
      return std::nullopt;
    if (op->opcode == CmpI && IntPredicate(op->predicate) == IntPredicate::Eq)
      return *a == *b;
    if (op->opcode == CmpI || op->opcode == XOrI)
      return *a != *b;
    return op->opcode == AndI ? *a && *b : *a || *b;
  }

  /// Of `any` or `all` over tests for -inf, in a row that is empty or that is not.
  std::optional<bool> flagOf(const Expr &flag, const Expr &score, bool isEmpty) const {
    using enum FloatPredicate;
    const Statistic *own = statistic(flag, {Opcode::OrI, Opcode::AndI});
    if (!own)
      return std::nullopt;
    auto termOf = [&](bool isHidden) {
      return truthOf(own->term, [&](const Expr &leaf) -> std::optional<bool> {
        const Op *compare = leaf.as(Opcode::CmpF);
        if (!isOneOf(compare, {Oeq, Ueq, One, Une}) || numberOf(compare->args[1]) != -HUGE_VAL ||
            unrounded(compare->args[0]) != unrounded(score))
          return std::nullopt;
        return isOneOf(compare, {Oeq, Ueq}) == isHidden;
      });
    };
    // One visible key must settle it, and hidden ones must leave it as it starts.
    const bool neutral = own->op == Opcode::AndI;
    const bool suits = truthOf(own->start, [](const Expr &) { return std::nullopt; }) == neutral &&
                       termOf(true) == neutral && termOf(false) == !neutral;
    return suits ? std::optional(isEmpty == neutral) : std::nullopt;
  }

  /// True if the condition holds for just the rows whose scores are all -inf, and false if for just
  /// the others. Rows with a NaN or +inf do not count.
  std::optional<bool> testsForEmptyRow(const Expr &condition, const Expr &score,
                                       const Expr &weight) const {
    using enum FloatPredicate;
    auto truthIf = [&](bool isEmpty) {
      return truthOf(condition, [&](const Expr &leaf) -> std::optional<bool> {
        const Op *compare = leaf.as(Opcode::CmpF);
        if (!leaf.is(Opcode::IsNaN) && !isOneOf(compare, {Uno, Une, Ord, Oeq}))
          return flagOf(leaf, score, isEmpty);
        if (!llvm::all_of(leaf.operands(),
                          [&](const Expr &side) { return unrounded(side) == unrounded(weight); }))
          return std::nullopt;
        return isEmpty != isOneOf(compare, {Ord, Oeq});
      });
    };
    const std::optional<bool> empty = truthIf(true), other = truthIf(false);
    return empty && other && *empty != *other ? empty : std::nullopt;
  }

  llvm::ArrayRef<Statistic> statistics;
};

/// A bound on a score: it is at most `mask` + `spread` * (the size of the product, or 1).
struct Bound {
  Expr mask;
  double spread = 1;
};

std::optional<Bound> boundOf(const Expr &score, ArrayId product) {
  const Expr nothing = f32(0);
  if (isLoadOf(score, product))
    return Bound{nothing};
  if (!score->reads.contains(product))
    return Bound{asF32(score), 0};
  // A narrower type may overflow, and the sum of that and -inf is a NaN.
  if (score->type.element != Scalar::F32 && score->type.element != Scalar::BF16)
    return std::nullopt;
  const Operands args = score.operands();
  if (score.is(Opcode::ExtF) || score.is(Opcode::TruncF))
    return boundOf(args[0], product);
  if ((score.is(Opcode::Select) || score.is<Cond>()) && !args[0]->reads.contains(product)) {
    const std::optional<Bound> a = boundOf(args[1], product), b = boundOf(args[2], product);
    if (!a || !b)
      return std::nullopt;
    const Expr mask = (score.is<Cond>() ? cond : select)(args[0], a->mask, b->mask);
    return Bound{a->mask == b->mask ? a->mask : mask, std::max(a->spread, b->spread)};
  }
  if (score.is(Opcode::AddF)) {
    const std::optional<Bound> a = boundOf(args[0], product), b = boundOf(args[1], product);
    if (!a || !b)
      return std::nullopt;
    const Expr sum = a->mask == nothing ? b->mask : addF(a->mask, b->mask);
    return Bound{b->mask == nothing ? a->mask : sum, a->spread + b->spread};
  }
  // What is left may only scale or cap a product that has no mask yet.
  const bool scales = score.is(Opcode::MulF) || score.is(Opcode::DivF);
  if (!scales && !score.is(Opcode::Tanh))
    return std::nullopt;
  const int side = score.is(Opcode::MulF) && !args[0]->reads.contains(product) ? 1 : 0;
  const std::optional<Bound> inner = boundOf(args[side], product);
  const std::optional<double> factor = scales ? numberOf(args[1 - side]) : 1;
  if (!inner || inner->mask != nothing || !factor)
    return std::nullopt;
  return Bound{nothing, inner->spread * std::abs(score.is(Opcode::DivF) ? 1 / *factor : *factor)};
}

} // namespace

std::optional<Softmax> Softmax::of(const Expr &weight, llvm::ArrayRef<Statistic> statistics) {
  return Matcher(statistics).weight(weight);
}

Expr maskOf(const Expr &score, ArrayId product) {
  const std::optional<Bound> bound = boundOf(score, product);
  return bound && bound->spread < 1e9 && !bound->mask.is<Const>() ? bound->mask : Expr();
}

} // namespace lowtune::ir
