#include "core/lift/TripCount.h"

#include "core/Error.h"

namespace lowtune::ir {
namespace {

using enum IntPredicate;
using Count = std::variant<TripCount, std::string>;

constexpr const char *mayWrap = "its counter may wrap around before the loop ends";

/// The loop goes on while `first + step * t` compares so with `bound`, both as the test reads them.
struct Progression {
  IntPredicate predicate = Ne;
  Expr first, bound;
  int64_t step = 1;
  Scalar type = Scalar::I64;
  bool isUnsigned = false;
  bool staysInType = false; ///< Known from the subscripts.

  IntRange domain() const {
    const IntRange values = rangeOf(type);
    if (type == Scalar::I64)
      return {isUnsigned ? 0 : -unbounded, unbounded};
    return isUnsigned ? IntRange{0, values.hi - values.lo} : values;
  }
  int64_t direction() const { return step > 0 ? 1 : -1; }
  Expr span() const { return (bound - first) * direction(); }

  /// Whether a counter that wraps never ends the loop; in 64 bits, not within 2^48 iterations.
  bool isEndlessIfWrapping() const {
    const std::uint64_t size = std::abs(step);
    return !(asConstant(first) && asConstant(bound)) &&
           (llvm::isPowerOf2_64(size) || (type == Scalar::I64 && size < 1 << 16));
  }
  /// Whether the counter cannot leave its type on the way to the first value past the bound.
  bool endsInType() const {
    const Expr last = asConstant(span()) ? first + ceilDiv(span(), std::abs(step)) * step
                                         : bound + (step - direction());
    return isBounded(last->range) &&
           (step > 0 ? last->range.hi <= domain().hi : last->range.lo >= domain().lo);
  }
};

/// Counted from 0, over a span that is known not to be negative.
TripCount overSpan(const Progression &values, const Expr &span) {
  return {.begin = 0,
          .end = span,
          .step = std::abs(values.step),
          .origin = values.first,
          .direction = values.direction()};
}

TripCount upToBound(const Progression &values) {
  if (values.step < 0)
    return overSpan(values, values.span());
  return {.begin = values.first, .end = values.bound, .step = values.step};
}

Count untilEqual(const Progression &values, const Facts &facts) {
  const Expr span = values.span();
  const bool hitsBound = isMultipleOf(span, std::abs(values.step));
  if (!hitsBound && !values.staysInType && !values.isEndlessIfWrapping())
    return "its counter may step over the value that ends the loop";
  if (values.staysInType || implies(facts, span))
    return upToBound(values);
  if (!values.isEndlessIfWrapping())
    return mayWrap;
  return overSpan(values, toUnsignedIndex(truncated(span, values.type)));
}

Count untilPast(Progression values) {
  const IntPredicate predicate = values.predicate;
  if (llvm::is_contained({Slt, Sle, Ult, Ule}, predicate) != (values.step > 0))
    return "its counter moves away from its bound";
  if (llvm::is_contained({Sle, Sge, Ule, Uge}, predicate))
    values.bound = values.bound + values.direction();
  if (!values.endsInType() && !values.staysInType && !values.isEndlessIfWrapping())
    return mayWrap;
  if (!values.isUnsigned || values.type != Scalar::I64) {
    // Down to a bound far above the start, the span would wrap.
    if (values.step < 0 && !isBounded(values.span()->range) && values.bound->range.hi > 0)
      values.bound = minimum(values.bound, values.first);
    return upToBound(values);
  }
  // An index is signed. An upper end that is negative as such is 2^63 away from a small lower one.
  // A lower end of -1 is the largest value, unless it is a bound of 0 that `>=` has moved.
  const auto [low, high] = values.step > 0 ? std::pair(values.first, values.bound)
                                           : std::pair(values.bound, values.first);
  if (low->range.lo >= (predicate == Uge ? -1 : 0) && isBounded(low->range) && high->range.hi >= 0)
    return upToBound(values);
  return overSpan(values, toIndex(binary(Opcode::MaxUI, fromIndex(low), fromIndex(high))) - low);
}

/// A counter that is extended before it is compared wraps in its own type.
struct Operand {
  Expr value;
  std::optional<bool> isZeroExtended;
};

Operand beforeExtension(const Expr &value) {
  if (value.is(Opcode::ExtSI) || value.is(Opcode::ExtUI))
    return {value.as<Op>()->args[0], value.is(Opcode::ExtUI)};
  return {value, std::nullopt};
}

std::optional<int64_t> smallConstant(const std::optional<Polynomial> &polynomial) {
  const std::optional<int64_t> known = polynomial ? asConstant(polynomial->index()) : std::nullopt;
  return known && llvm::isInt<48>(*known) ? known : std::nullopt;
}

} // namespace

Count countTrips(const Evolution &iteration, const LoopTest &test,
                 llvm::function_ref<Expr(ArrayId)> startOf, const Facts &facts,
                 const Symbols &symbols) {
  Expr moving = iteration.valueAtEnd(test.left), bound = iteration.valueAtEnd(test.right);
  IntPredicate predicate = test.predicate;
  if (!moving || !bound)
    return "its condition depends on data that the loop changes";
  if (iteration.isInvariant(moving)) {
    std::swap(moving, bound);
    predicate = swapped(predicate);
  }
  if (!iteration.isInvariant(bound))
    return "both sides of its condition change";
  const Operand tested = beforeExtension(moving);
  const auto counter = llvm::find_if(moving->reads, [&](ArrayId array) {
    return !iteration.isInvariant(symbols.load(array)) &&
           symbols[array].element == tested.value->type.element &&
           smallConstant(iteration.offsetFrom(array, tested.value));
  });
  if (counter == moving->reads.end() || predicate == Eq || !startOf(*counter))
    return "its condition does not compare a counter with a bound";
  const Scalar type = symbols[*counter].element;
  const int64_t offset = *smallConstant(iteration.offsetFrom(*counter, tested.value));
  const int64_t step =
      llvm::SignExtend64(smallConstant(iteration.stepOf(*counter)).value_or(0), bitWidth(type));
  if (step == 0)
    return "the value that it tests does not change by a constant step";

  const bool comparesUnsigned = predicate >= Ult;
  if (comparesUnsigned && tested.isZeroExtended == false)
    return "it compares a signed counter as unsigned";
  Progression values{.predicate = predicate,
                     .bound = comparesUnsigned ? toUnsignedIndex(bound) : toIndex(bound),
                     .step = step,
                     .type = type,
                     .isUnsigned = tested.isZeroExtended.value_or(comparesUnsigned)};
  const Expr first = truncated(toIndex(startOf(*counter)) + offset, type);
  values.first = values.isUnsigned ? toUnsignedIndex(first) : toIndex(first);
  for (const Expr &end : {values.first, values.bound})
    if (asConstant(end) && !isBounded(end->range))
      return mayWrap;
  // A narrow counter cannot reach a wide bound that is negative as an index.
  if (comparesUnsigned && type != bound->type.element && values.bound->range.lo < 0)
    return mayWrap;
  if (const std::optional<IntRange> used = iteration.rangeInBounds(*counter))
    values.staysInType = !asConstant(values.span()) &&
                         values.domain().contains({used->lo + offset + std::min<int64_t>(step, 0),
                                                   used->hi + offset + std::max<int64_t>(step, 0)});

  Count count = predicate == Ne ? untilEqual(values, facts) : untilPast(values);
  if (auto *trips = std::get_if<TripCount>(&count)) {
    trips->counter = *counter;
    // So that the loop runs over the counter itself, as the same scf.for would.
    const bool isOverValues = trips->origin == Expr(0) && trips->direction > 0;
    for (Expr *shifted :
         isOverValues ? std::vector{&trips->begin, &trips->end} : std::vector{&trips->origin})
      *shifted = *shifted - offset;
  }
  return count;
}

} // namespace lowtune::ir
