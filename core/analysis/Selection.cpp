#include "core/analysis/Selection.h"

#include "core/interval/Floats.h"
#include "core/interval/Integers.h"
#include "core/ir/Floats.h"

#include <cmath>
#include <set>

namespace lowtune::ir {
namespace {

using End = Selection::End;

bool isUnsigned(Opcode op) { return op == Opcode::MaxUI || op == Opcode::MinUI; }

/// Whether `expr` is `op`, or its like that passes over NaNs.
bool isLike(const Expr &expr, Opcode op) {
  return expr.is(op) || (op == Opcode::MaximumF && expr.is(Opcode::MaxNumF)) ||
         (op == Opcode::MinimumF && expr.is(Opcode::MinNumF));
}

/// Simplifies expressions, given how a new value stands to an old one.
struct Case {
  Expr fresh, old;
  double freshValue = 0, oldValue = 0; ///< Small numbers, or NaNs, that stand in the same way.
  Opcode op = Opcode::MaxSI;           ///< It tells the direction, and whether there are signs.
  IdSet state;

  Expr simplify(const Expr &root) const {
    return Rewriter([&](const Expr &expr, Rewriter &self) -> Expr {
      if (expr == fresh || expr->isIndex() ||
          (expr->type.element != Scalar::I1 && !expr->reads.intersects(state)))
        return expr;
      Operands operands = expr.operands();
      for (Expr &operand : operands)
        operand = self(operand);
      const Expr rebuilt = expr.is(Opcode::Select) ? cond(operands[0], operands[1], operands[2])
                                                   : rebuild(expr, operands);
      if (const std::optional<bool> holds = test(rebuilt))
        return boolean(*holds);
      return isBestOfBoth(rebuilt) ? winner(rebuilt) : rebuilt;
    })(root);
  }

  bool isBestOfBoth(const Expr &expr) const {
    return isLike(expr, op) && llvm::is_contained(expr.operands(), fresh) &&
           llvm::is_contained(expr.operands(), old);
  }

private:
  /// Of two equal floats it stays the op, which chooses between zeros.
  Expr winner(const Expr &best) const {
    if (freshValue == oldValue)
      return isFloat(best->type.element) ? best : old;
    if (std::isnan(freshValue) || std::isnan(oldValue))
      return (best.is(op) ? std::isnan(oldValue) : std::isnan(freshValue)) ? old : fresh;
    return (freshValue > oldValue) == Selection{.op = op}.isMaximum() ? fresh : old;
  }

  std::optional<bool> test(const Expr &expr) const {
    if (const auto *bound = expr.as<NonNeg>())
      return testIndex(bound->index);
    if (!expr.is(Opcode::CmpF) && !expr.is(Opcode::CmpI) && !expr.is(Opcode::IsNaN))
      return std::nullopt;
    const Op &comparison = *expr.as<Op>();
    llvm::SmallVector<FloatValue, 2> floats;
    llvm::SmallVector<llvm::APInt, 2> integers;
    for (const Expr &arg : comparison.args) {
      if (arg != fresh && arg != old && !isBestOfBoth(arg))
        return expr.is(Opcode::CmpI) &&
                       comparison.predicate == static_cast<int64_t>(IntPredicate::Sge)
                   ? testIndex(toIndex(comparison.args[0]) - toIndex(comparison.args[1]))
                   : std::nullopt;
      const double value = arg == fresh ? freshValue : oldValue;
      if (expr.is(Opcode::CmpI))
        integers.emplace_back(8, static_cast<std::uint64_t>(value));
      else
        floats.push_back({exactly(value)});
    }
    if (!expr.is(Opcode::CmpI))
      return testFloats(comparison, floats);
    const auto predicate = static_cast<IntPredicate>(comparison.predicate);
    if (predicate > IntPredicate::Ne && (predicate >= IntPredicate::Ult) != isUnsigned(op))
      return std::nullopt;
    return applyToIntegers(comparison, Scalar::I1, integers)->getBoolValue();
  }

  /// A comparison of integers may have become one of their difference with 0.
  std::optional<bool> testIndex(const Expr &index) const {
    if (op != Opcode::MaxSI && op != Opcode::MinSI)
      return std::nullopt;
    for (const int sign : {1, -1})
      if (const std::optional<int64_t> rest =
              asConstant(index - (toIndex(fresh) - toIndex(old)) * sign);
          rest == 0 || rest == -1)
        return sign * (freshValue - oldValue) + static_cast<double>(*rest) >= 0;
    return std::nullopt;
  }
};

/// What an update does in one case: under which condition it takes a value, and which.
struct Outcome {
  Expr takes = boolean(false), value = {};

  bool keeps() const { return asBoolean(takes) == false; }
};

/// Nothing where it may take one of several values, or one that is made of the state.
std::optional<Outcome> outcomeOf(const Expr &update, ArrayId array, const Case &known) {
  Outcome outcome;
  bool isPlain = true;
  outcome.takes = Rewriter([&](const Expr &expr, Rewriter &self) {
    if (isLoadOf(expr, array))
      return boolean(false);
    if (const auto *choice = expr.as<Cond>(); choice && expr->reads.intersects(known.state)) {
      const Expr then = self(choice->then), otherwise = self(choice->otherwise);
      if (asBoolean(then) && asBoolean(otherwise) && then != otherwise)
        return *asBoolean(then) ? choice->condition : negation(choice->condition);
      return cond(choice->condition, then, otherwise);
    }
    isPlain &= (!outcome.value || outcome.value == expr) &&
               (!expr->reads.intersects(known.state) || known.isBestOfBoth(expr));
    outcome.value = expr;
    return boolean(true);
  })(known.simplify(update));
  return isPlain ? std::optional(outcome) : std::nullopt;
}

/// The one value, made without the state, that an update may put in place of the old one.
Expr termOf(const Expr &update, const IdSet &state) {
  std::set<Expr> terms;
  Rewriter([&](const Expr &expr, Rewriter &self) {
    const Operands operands = expr.operands();
    const bool chooses = expr.is<Cond>() || expr.is(Opcode::Select);
    if (!expr->reads.intersects(state))
      terms.insert(expr);
    else if (chooses || expr.is<Op>())
      llvm::for_each(llvm::drop_begin(operands, chooses ? 1 : 0), std::ref(self));
    return expr;
  })(update);
  return terms.size() == 1 ? *terms.begin() : Expr();
}

/// Whether an integer grows from each iteration of a nest to the next.
bool countsUp(const Expr &value, llvm::ArrayRef<Expr> loops) {
  if (!value->reads.empty())
    return false;
  const Expr index = toIndex(value);
  int64_t reach = 0;
  for (const Expr &var : llvm::reverse(loops)) {
    const std::optional<int64_t> stride = strideOf(index, var);
    if (!stride || *stride <= reach)
      return false;
    if (var != loops.front())
      reach += *stride * (extentOf(var) - 1);
  }
  return true;
}

/// Fills in the table of one candidate for the key, the term and the direction.
class Table {
public:
  Table(Selection &selection, IdSet state, const Expr &key, llvm::ArrayRef<Expr> loops)
      : selection(selection), state(std::move(state)), key(key), loops(loops) {}

  bool fill() {
    const std::optional<Outcome> won = outcome(selection.key, better, worse);
    if (!won || won->value != selection.term || won->takes->reads.intersects(state))
      return false;
    selection.guard = won->takes;
    return llvm::all_of(selection.arrays(), [&](ArrayId array) {
      return fillNumbers(array) && (!isFloat(key->type.element) || fillNans(array));
    });
  }

private:
  std::optional<Outcome> outcome(ArrayId array, double term, double held) const {
    return outcomeOf(selection.updates.at(array), array,
                     {selection.term, key, term, held, selection.op, state});
  }

  bool fillNumbers(ArrayId array) {
    const std::optional<Outcome> won = outcome(array, better, worse),
                                 lost = outcome(array, worse, better),
                                 tied = outcome(array, better, better);
    if (!won || won->takes != selection.guard || !lost || !lost->keeps() || !tied)
      return false;
    if (array == selection.key && !isFloat(key->type.element))
      return true;
    if (!tied->keeps() && tied->value != won->value)
      return array == selection.key && tied->takes == selection.guard;
    Selection::Choice choice{array, won->value, End::First, boolean(false)};
    if (tied->takes == selection.guard) {
      choice = {array, won->value, End::Last, boolean(true)};
    } else if (!tied->keeps()) {
      const std::optional<End> end = endByPosition(array, tied->takes);
      if (!end)
        return false;
      choice = {array, won->value, *end, tied->takes};
    }
    selection.choices.push_back(choice);
    return true;
  }

  /// Where ties go to the least or the greatest position, which a scalar holds.
  std::optional<End> endByPosition(ArrayId array, const Expr &takes) const {
    const IdSet read = takes->reads & selection.arrays();
    if (read.size() != 1 || read.contains(selection.key))
      return std::nullopt;
    const ArrayId holder = *read.begin();
    const std::optional<Outcome> own = outcome(holder, better, better);
    if (!own || own->keeps() || isFloat(own->value->type.element))
      return std::nullopt;
    auto holds = [&](const Expr &condition, double position) {
      const Expr held = load(holder, own->value->type, 0);
      return asBoolean(
          Case{own->value, held, position, 2, Opcode::MaxSI, state}.simplify(condition));
    };
    auto takesOnly = [&](double beyond, double within) {
      return holds(takes, beyond) == true && holds(takes, within) == false &&
             holds(own->takes, beyond) == true && holds(own->takes, within) == false;
    };
    const bool isInOrder = countsUp(own->value, loops);
    if (isInOrder && (takesOnly(1, 3) || takesOnly(3, 1)))
      return takesOnly(1, 3) ? End::First : End::Last;
    if (array == holder && takesOnly(1, 3) && !selection.choiceAt(End::Least))
      return End::Least;
    return std::nullopt;
  }

  bool fillNans(ArrayId array) {
    const double nan = std::nan("");
    const std::optional<Outcome> ofTerm = outcome(array, nan, better);
    // A NaN that counts is looked for under the guard.
    if (!ofTerm || (!ofTerm->keeps() && asBoolean(selection.guard) != true &&
                    ofTerm->takes != selection.guard))
      return false;
    selection.takesNan |= !ofTerm->keeps();
    for (const double term : {better, nan}) {
      const std::optional<Outcome> ofKey = outcome(array, term, nan);
      selection.leavesNan |= !ofKey || !ofKey->keeps();
    }
    return true;
  }

  Selection &selection;
  IdSet state;
  Expr key;
  llvm::ArrayRef<Expr> loops;
  double better = selection.isMaximum() ? 2 : 1, worse = 3 - better;
};

} // namespace

std::optional<Selection> Selection::of(ArrayId key, const Updates &all,
                                       llvm::ArrayRef<Expr> loops) {
  IdSet state;
  Selection candidate{.key = key};
  for (const auto &[array, update] : all) {
    state.insert(array);
    if (update->reads.contains(key))
      candidate.updates[array] = update;
  }
  candidate.term = termOf(all.at(key), state);
  const IdSet others = state - candidate.arrays();
  const Type type = all.at(key)->type;
  if (!candidate.term || candidate.term->type != type || type.element == Scalar::I1 ||
      llvm::any_of(candidate.updates,
                   [&](const auto &update) { return update.second->reads.intersects(others); }) ||
      others.contains(key))
    return std::nullopt;
  using enum Opcode;
  for (const Opcode op : isFloat(type.element) ? std::vector{MaximumF, MinimumF}
                                               : std::vector{MaxSI, MinSI, MaxUI, MinUI}) {
    Selection selection = candidate;
    selection.op = op;
    if (Table(selection, state, load(key, type, 0), loops).fill())
      return selection;
  }
  return std::nullopt;
}

IdSet Selection::arrays() const {
  IdSet all;
  for (const auto &[array, update] : updates)
    all.insert(array);
  return all;
}

const Selection::Choice *Selection::choiceOfKey() const {
  const auto found = std::ranges::find(choices, key, &Choice::array);
  return found == choices.end() ? nullptr : &*found;
}

const Selection::Choice *Selection::choiceAt(End end) const {
  const auto found = std::ranges::find(choices, end, &Choice::end);
  return found == choices.end() ? nullptr : &*found;
}

bool Selection::needsWorstTerms() const {
  return llvm::any_of(choices, [](const Choice &choice) {
    return choice.end == End::First && !asBoolean(choice.onTie);
  });
}

bool Selection::isMaximum() const {
  return op == Opcode::MaximumF || op == Opcode::MaxSI || op == Opcode::MaxUI;
}

Expr Selection::isBetter(const Expr &a, const Expr &b, bool orEqual) const {
  const Expr &high = isMaximum() ? a : b, &low = isMaximum() ? b : a;
  if (isFloat(a->type.element))
    return compareF(orEqual ? FloatPredicate::Oge : FloatPredicate::Ogt, high, low);
  using enum IntPredicate;
  const IntPredicate predicate = isUnsigned(op) ? (orEqual ? Uge : Ugt) : (orEqual ? Sge : Sgt);
  return apply(Opcode::CmpI, {Scalar::I1, a->type.lanes}, {high, low},
               static_cast<int64_t>(predicate));
}

Expr areEqual(const Expr &a, const Expr &b) {
  if (isFloat(a->type.element))
    return compareF(FloatPredicate::Oeq, a, b);
  return apply(Opcode::CmpI, {Scalar::I1, a->type.lanes}, {a, b},
               static_cast<int64_t>(IntPredicate::Eq));
}

} // namespace lowtune::ir
