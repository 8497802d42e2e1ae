#include "core/schedule/gpu/SoftmaxFormula.h"

#include "core/analysis/Softmax.h"
#include "core/ir/Floats.h"

#include <cmath>
#include <numbers>

namespace lowtune::ir {
namespace {

/// Adds the bounds that together give `condition` that `value`; false if there are none such.
bool addBounds(const Expr &condition, bool value, std::vector<Expr> &bounds) {
  if (const auto *test = condition.as<NonNeg>()) {
    bounds.push_back(value ? test->index : Expr(-1) - test->index);
    return test->index->reads.empty() && IntRange{-(1 << 29), 1 << 29}.contains(test->index->range);
  }
  const Operands sides = condition.operands();
  if (condition.is(Opcode::XOrI) && asBoolean(sides[1]) == true)
    return addBounds(sides[0], !value, bounds);
  return condition.is(value ? Opcode::AndI : Opcode::OrI) && addBounds(sides[0], value, bounds) &&
         addBounds(sides[1], value, bounds);
}

/// Finds the conditions under which alone `mask` is above -inf, with the value that each needs.
void findConditions(const Expr &mask, std::vector<Expr> &bounds, std::map<Expr, bool> &settled) {
  const Operands args = mask.operands();
  if (mask.is(Opcode::AddF) || mask.is(Opcode::ExtF) || mask.is(Opcode::TruncF))
    for (const Expr &term : args)
      findConditions(term, bounds, settled);
  if (!mask.is(Opcode::Select))
    return;
  const bool shows = numberOf(args[2]) == -HUGE_VAL;
  std::vector<Expr> own;
  if (numberOf(args[shows ? 2 : 1]) != -HUGE_VAL || !addBounds(args[0], shows, own))
    return;
  llvm::append_range(bounds, own);
  settled[args[0]] = shows;
  findConditions(args[shows ? 1 : 2], bounds, settled);
}

/// The constant that `score` is the product times.
std::optional<double> scaleOf(const Expr &score, ArrayId product) {
  if (isLoadOf(score, product))
    return 1;
  const Operands args = score.operands();
  if (score->type.element != Scalar::F32 || !score.is<Op>() || args.size() != 2)
    return std::nullopt;
  const int side = !score.is(Opcode::DivF) && numberOf(args[0]) ? 1 : 0;
  const std::optional<double> inner = scaleOf(args[side], product),
                              number = numberOf(args[1 - side]);
  if (!inner || !number)
    return std::nullopt;
  if (score.is(Opcode::AddF) && *number == 0)
    return inner;
  if (!score.is(Opcode::MulF) && !score.is(Opcode::DivF))
    return std::nullopt;
  // A factor above 1 may overflow where the product does not.
  const double factor = score.is(Opcode::MulF) ? *number : 1 / *number;
  return factor <= 1 && *inner * factor > 1e-20 ? std::optional(*inner * factor) : std::nullopt;
}

Expr fma(const Expr &a, const Expr &b, const Expr &c) {
  return apply(Opcode::Fma, a->type, {a, b, c});
}

Expr unary(Opcode op, const Expr &value) { return apply(op, value->type, {value}); }

} // namespace

BoundedScore BoundedScore::of(const Attention &attention) {
  BoundedScore split{.score = attention.score};
  if (!attention.mask)
    return split;
  std::map<Expr, bool> settled;
  findConditions(attention.mask, split.bounds, settled);
  // A Cond keeps its condition, which may guard a load.
  Rewriter inside([&](const Expr &expr, Rewriter &self) {
    const Op *choice = expr.as(Opcode::Select);
    return choice && settled.contains(choice->args[0])
               ? self(choice->args[settled.at(choice->args[0]) ? 1 : 2])
               : Expr();
  });
  split.score = inside(attention.score);
  if (const Expr rest = inside(attention.mask); rest->vars.contains(attention.key->id()))
    split.mask = rest;
  return split;
}

int64_t weightTermsFor(const Attention &attention, Scalar weightType) {
  if (weightType == attention.weightType || weightType == Scalar::F32)
    return 1;
  return weightType == Scalar::BF16 ? 3 : 2;
}

SoftmaxFormula::SoftmaxFormula(const Attention &attention, const Expr &score, Scalar weightType)
    : weightType(weightType), weightTerms(weightTermsFor(attention, weightType)),
      guardsEmptyRows(attention.guardsEmptyRows), bias(weightType == Scalar::BF16 ? 24 : 15),
      scale(weightType == Scalar::F32 ? std::nullopt : scaleOf(score, attention.product)),
      measured(scale ? load(attention.product, {Scalar::F32}, 0) : score) {}

Expr SoftmaxFormula::shift(const Expr &peak) const {
  return binary(Opcode::MaxNumF,
                scale ? fma(peak, f32(*scale * std::numbers::log2e), f32(-bias)) : peak,
                f32(std::numeric_limits<float>::lowest()));
}

Expr SoftmaxFormula::weight(const Expr &argument, const Expr &peak) const {
  if (scale)
    return fastExp2(
        fma(argument, f32(*scale * std::numbers::log2e), unary(Opcode::NegF, shift(peak))));
  const Expr below = subF(argument, shift(peak));
  return weightType == Scalar::F32 ? unary(Opcode::Exp, below)
                                   : fastExp2(fma(below, f32(std::numbers::log2e), f32(bias)));
}

Expr SoftmaxFormula::rescaling(const Expr &oldPeak, const Expr &newPeak) const {
  return unary(scale ? Opcode::Exp2 : Opcode::Exp, subF(shift(oldPeak), shift(newPeak)));
}

Expr SoftmaxFormula::normalization(const Expr &peak, const Expr &total) const {
  Expr inverse = binary(Opcode::DivF, f32(1), total);
  // The shift is rounded. A large one is so far off that all the weights may underflow.
  if (scale)
    inverse = select(compareF(FloatPredicate::Olt, unary(Opcode::AbsF, shift(peak)), f32(1 << 20)),
                     inverse, f32(NAN));
  return guardsEmptyRows
             ? select(compareF(FloatPredicate::Oeq, peak, f32(-HUGE_VAL)), f32(0), inverse)
             : inverse;
}

} // namespace lowtune::ir
