#include "core/source/Affine.h"

#include "llvm/Support/ErrorHandling.h"
#include "llvm/Support/MathExtras.h"

#include <map>
#include <numeric>

namespace lowtune::source {

using std::int64_t;

// Coefficients wrap, as those of the loop IR do.
static int64_t wrappedSum(std::uint64_t a, std::uint64_t b) { return static_cast<int64_t>(a + b); }
static int64_t wrappedProduct(std::uint64_t a, std::uint64_t b) {
  return static_cast<int64_t>(a * b);
}
static int64_t negated(int64_t value) { return wrappedProduct(value, -1); }
static int64_t magnitude(int64_t value) { return value < 0 ? negated(value) : value; }

Affine::Affine(Kind kind, int64_t number, std::vector<Affine> operands)
    : kind(kind), number(number),
      operands(operands.empty() ? nullptr
                                : std::make_shared<const std::vector<Affine>>(std::move(operands))),
      knownDivisor(findDivisor()) {}

bool Affine::operator==(const Affine &other) const {
  return kind == other.kind && number == other.number &&
         (operands == other.operands || *operands == *other.operands);
}

Affine Affine::constant(int64_t value) { return {Kind::Constant, value}; }
Affine Affine::dimension(int64_t position) { return {Kind::Dimension, position}; }

std::pair<const Affine &, int64_t> Affine::scaled() const {
  if (kind == Kind::Multiply)
    return {left(), number};
  return {*this, 1};
}

std::optional<Affine> Affine::foldedSum(const Affine &other) const {
  if (kind == Kind::Constant)
    return other.kind == Kind::Constant ? constant(wrappedSum(number, other.number))
                                        : other.plus(*this);
  if (other == constant(0))
    return *this;
  const bool endsInConstant = kind == Kind::Add && right().kind == Kind::Constant;
  if (endsInConstant && other.kind == Kind::Constant)
    return left().plus(right().plus(other));
  const auto [ours, ourFactor] = scaled();
  const auto [theirs, theirFactor] = other.scaled();
  if (ours == theirs)
    return ours.times(wrappedSum(ourFactor, theirFactor));
  if (endsInConstant)
    return left().plus(other).plus(right());

  // x - (x floordiv n) * n, where x is this sum or its last term.
  if (other.kind != Kind::Multiply || theirs.kind != Kind::FloorDiv)
    return std::nullopt;
  if (theirs.left() == *this && theirFactor == -theirs.number)
    return mod(theirs.number);
  if (kind == Kind::Add)
    if (const std::optional<Affine> last = right().foldedSum(other))
      return left().plus(*last);
  return std::nullopt;
}

Affine Affine::plus(const Affine &other) const {
  if (std::optional<Affine> folded = foldedSum(other))
    return *folded;
  if (kind == Kind::Dimension && other.kind == Kind::Dimension && other.number < number)
    return {Kind::Add, 0, {other, *this}};
  return {Kind::Add, 0, {*this, other}};
}

Affine Affine::times(int64_t factor) const {
  if (kind == Kind::Constant || factor == 0)
    return constant(wrappedProduct(number, factor));
  if (factor == 1)
    return *this;
  if (kind == Kind::Multiply)
    return left().times(wrappedProduct(number, factor));
  return {Kind::Multiply, factor, {*this}};
}

Affine Affine::floorDiv(int64_t divisor) const {
  if (kind == Kind::Constant)
    return constant(llvm::divideFloorSigned(number, divisor));
  if (divisor == 1)
    return *this;
  if (kind == Kind::Multiply && number % divisor == 0)
    return left().times(number / divisor);
  if (kind == Kind::Add && (left().isMultipleOf(divisor) || right().isMultipleOf(divisor)))
    return left().floorDiv(divisor).plus(right().floorDiv(divisor));
  return {Kind::FloorDiv, divisor, {*this}};
}

Affine Affine::mod(int64_t divisor) const {
  if (kind == Kind::Constant)
    return constant(llvm::mod(number, divisor));
  if (isMultipleOf(divisor))
    return constant(0);
  if (kind == Kind::Add && left().isMultipleOf(divisor))
    return right().mod(divisor);
  if ((kind == Kind::Add && right().isMultipleOf(divisor)) ||
      (kind == Kind::Mod && number % divisor == 0))
    return left().mod(divisor);
  return {Kind::Mod, divisor, {*this}};
}

int64_t Affine::findDivisor() const {
  const auto common = [](std::uint64_t a, std::uint64_t b) {
    return static_cast<int64_t>(std::gcd(a, b));
  };
  switch (kind) {
  case Kind::Constant:
    return magnitude(number);
  case Kind::Dimension:
    return 1;
  case Kind::Add:
    return common(left().knownDivisor, right().knownDivisor);
  case Kind::Multiply:
    return wrappedProduct(left().knownDivisor, magnitude(number));
  case Kind::FloorDiv: {
    const int64_t known = left().knownDivisor;
    return known % number == 0 ? magnitude(known / number) : 1;
  }
  case Kind::Mod:
    return common(left().knownDivisor, number);
  }
  llvm_unreachable("unknown kind");
}

struct Affine::Spelling {
  std::span<const Text> dimensions;
  std::map<const std::vector<Affine> *, Text> known = {};
};

Text Affine::spelled(std::span<const Text> dimensions) const {
  Spelling spelling{dimensions};
  return spelled(spelling);
}

Text Affine::spelled(Spelling &spelling) const {
  if (!operands)
    return spelledAnew(spelling);
  if (!spelling.known.contains(operands.get()))
    spelling.known[operands.get()] = text(spelledAnew(spelling));
  return spelling.known[operands.get()];
}

Text Affine::enclosed(Spelling &spelling) const {
  return !operands ? spelled(spelling) : text("(", spelled(spelling), ")");
}

Text Affine::spelledSum(Spelling &spelling) const {
  Text sum = left().spelled(spelling);
  const auto [term, factor] = right().scaled();
  if (factor == -1)
    sum.add(" - ", term.kind == Kind::Add ? term.enclosed(spelling) : term.spelled(spelling));
  else if (factor < 0)
    sum.add(" - ", term.enclosed(spelling), " * ", negated(factor));
  else if (term.kind == Kind::Constant && term.number < 0)
    sum.add(" - ", negated(term.number));
  else
    sum.add(" + ", right().spelled(spelling));
  return sum;
}

Text Affine::spelledAnew(Spelling &spelling) const {
  switch (kind) {
  case Kind::Constant:
    return text(number);
  case Kind::Dimension:
    return spelling.dimensions[number];
  case Kind::Add:
    return spelledSum(spelling);
  case Kind::Multiply:
    return number == -1 ? text("-", left().enclosed(spelling))
                        : text(left().enclosed(spelling), " * ", number);
  case Kind::FloorDiv:
    return text(left().enclosed(spelling), " floordiv ", number);
  case Kind::Mod:
    return text(left().enclosed(spelling), " mod ", number);
  }
  llvm_unreachable("unknown kind");
}

/// "d0", "d1" and so on.
static std::vector<Text> dimensionsOf(const AffineForm &form) {
  std::vector<Text> names(form.operands.size());
  for (int64_t position = 0; position < std::ssize(names); ++position)
    names[position].add("d", position);
  return names;
}

static Text spelledResults(const AffineForm &form, std::span<const Text> dimensions,
                           std::string_view suffix = "") {
  std::vector<Text> results;
  results.reserve(form.results.size());
  for (const Affine &result : form.results)
    results.push_back(text(result.spelled(dimensions), suffix));
  return commaList(results);
}

Text AffineForm::inlined() const {
  std::vector<Text> names;
  names.reserve(operands.size());
  for (const Value operand : operands)
    names.push_back(text(operand));
  return spelledResults(*this, names);
}

Text AffineForm::asMap() const {
  const std::vector<Text> names = dimensionsOf(*this);
  return text("affine_map<(", commaList(names), ") -> (", spelledResults(*this, names), ")>(",
              commaList(operands), ")");
}

Text AffineForm::asSet() const {
  const std::vector<Text> names = dimensionsOf(*this);
  return text("affine_set<(", commaList(names), ") : (", spelledResults(*this, names, " >= 0"),
              ")>(", commaList(operands), ")");
}

Text AffineForm::asBound(std::string_view extreme) const {
  if (results.size() > 1)
    return text(extreme, " ", asMap());
  return operands.empty() ? inlined() : asMap();
}

} // namespace lowtune::source
