#include "core/analysis/Polynomial.h"

#include <numeric>

namespace lowtune::ir {

static int64_t wrap(__int128 value) { return static_cast<int64_t>(value); }

Expr truncated(const Expr &index, Scalar type) {
  return type == Scalar::I64 ? fromIndex(index) : apply(Opcode::TruncI, {type}, {fromIndex(index)});
}

Polynomial::Polynomial(const Expr &index) {
  const Linear form = linear(index);
  add({}, form.constant);
  for (const auto &[atom, coefficient] : form.terms)
    add({atom}, coefficient);
}

void Polynomial::add(Monomial monomial, int64_t coefficient) {
  llvm::sort(monomial);
  int64_t &total = coefficients[monomial];
  total = wrap(__int128{total} + coefficient);
  if (total == 0)
    coefficients.erase(monomial);
}

int Polynomial::degree() const {
  std::size_t most = 0;
  for (const auto &term : coefficients)
    most = std::max(most, term.first.size());
  return static_cast<int>(most);
}

Expr Polynomial::index() const {
  Linear form;
  for (const auto &[factors, coefficient] : coefficients) {
    // What changes least comes first, so that its product can be hoisted.
    Monomial ordered = factors;
    std::ranges::sort(ordered, {}, [](const Expr &factor) {
      return std::pair(factor->vars.empty() ? -1 : *std::prev(factor->vars.end()), factor);
    });
    form.terms.push_back(
        {ordered.empty() ? 1
                         : std::accumulate(ordered.begin() + 1, ordered.end(), ordered[0], product),
         coefficient});
  }
  return sum(form);
}

Polynomial operator+(Polynomial a, const Polynomial &b) {
  for (const auto &[monomial, coefficient] : b.coefficients)
    a.add(monomial, coefficient);
  return a;
}

Polynomial operator*(const Polynomial &a, const Polynomial &b) {
  Polynomial result;
  for (const auto &[first, x] : a.coefficients)
    for (const auto &[second, y] : b.coefficients) {
      Polynomial::Monomial both = first;
      llvm::append_range(both, second);
      result.add(std::move(both), wrap(__int128{x} * y));
    }
  return result;
}

std::pair<Polynomial, Polynomial> Polynomial::dividedBy(const Expr &atom) const {
  Polynomial quotient, remainder;
  for (const auto &[monomial, coefficient] : coefficients) {
    Monomial rest = monomial;
    const auto factor = llvm::find(rest, atom);
    const bool divides = factor != rest.end();
    if (divides)
      rest.erase(factor);
    (divides ? quotient : remainder).add(std::move(rest), coefficient);
  }
  return {quotient, remainder};
}

std::pair<int64_t, Polynomial> Polynomial::withoutContent() const {
  int64_t content = 0;
  for (const auto &term : coefficients)
    content = llvm::isInt<63>(term.second) ? std::gcd(content, term.second) : 1;
  Polynomial rest = *this;
  for (auto &term : rest.coefficients)
    term.second /= content;
  return {content, rest};
}

Polynomial Polynomial::substitute(const Expr &atom, const Polynomial &value) const {
  const auto [quotient, remainder] = dividedBy(atom);
  return quotient.coefficients.empty() ? remainder
                                       : quotient.substitute(atom, value) * value + remainder;
}

/// Whether it is even for all values of its atoms, as i*i + i is. Modulo 2, a power is its base.
static bool isEven(const Polynomial &polynomial) {
  std::map<Polynomial::Monomial, bool> isOdd;
  for (const auto &[monomial, coefficient] : polynomial.terms()) {
    Polynomial::Monomial bases = monomial;
    bases.erase(llvm::unique(bases), bases.end());
    isOdd[bases] ^= coefficient % 2 != 0;
  }
  return llvm::none_of(isOdd, [](const auto &term) { return term.second; });
}

namespace {

class Expander {
public:
  Expander(int bits, llvm::function_ref<bool(const Expr &)> varies) : bits(bits), varies(varies) {}

  Polynomial ofIndex(const Expr &index) {
    const Linear form = linear(index);
    Polynomial total(form.constant);
    for (const Term &term : form.terms)
      total = total + ofTerm(term).value_or(Polynomial(term.atom * term.coefficient));
    return total;
  }

private:
  std::optional<Polynomial> ofTerm(const Term &term) {
    if (--budget < 0 || !varies(term.atom))
      return std::nullopt;
    if (const auto *half = term.atom.as<Div>(); half && half->divisor == 2) {
      const Polynomial whole = ofIndex(half->dividend);
      if (term.coefficient % 2 != 0 || !isEven(whole))
        return std::nullopt;
      return whole * (term.coefficient / 2);
    }
    const std::optional<Polynomial> atom = ofOpaque(term.atom);
    return atom ? std::optional(*atom * term.coefficient) : std::nullopt;
  }

  std::optional<Polynomial> ofOpaque(const Expr &atom) {
    if (!atom.is<ToIndex>())
      return std::nullopt;
    Expr value = atom.as<ToIndex>()->value;
    if (value.is(Opcode::ExtSI))
      value = Expr(value.as<Op>()->args[0]);
    const auto *op = value.as<Op>();
    if (!op || isFloat(op->args[0]->type.element) || op->args[0]->type.element == Scalar::I1)
      return std::nullopt;
    // A product has a range of its own only where it cannot wrap.
    const bool isExact = value.is(Opcode::MulI) && atom->range.lo >= 0;
    const int width = std::min(bitWidth(value->type.element), bitWidth(op->args[0]->type.element));
    return isExact || width >= bits ? ofOp(*op, width) : std::nullopt;
  }

  std::optional<Polynomial> ofOp(const Op &op, int width) {
    using enum Opcode;
    if (!llvm::is_contained({TruncI, ExtUI, AddI, SubI, MulI, ShLI}, op.opcode))
      return std::nullopt;
    Polynomial a = ofIndex(toIndex(op.args[0]));
    if (op.args.size() == 1)
      return a;
    if (op.opcode == ShLI) {
      const int64_t shift = asConstant(toIndex(op.args[1])).value_or(-1);
      return shift >= 0 && shift < width - 1 ? std::optional(a * (int64_t{1} << shift))
                                             : std::nullopt;
    }
    const Polynomial b = ofIndex(toIndex(op.args[1]));
    if (op.opcode != MulI)
      return op.opcode == AddI ? a + b : a - b;
    constexpr int mostTerms = 64, highestDegree = 4;
    if (a.terms().size() * b.terms().size() > mostTerms || a.degree() + b.degree() > highestDegree)
      return std::nullopt;
    return a * b;
  }

  int bits;
  llvm::function_ref<bool(const Expr &)> varies;
  int budget = 256; ///< Of atoms, since a small DAG may be a vast tree.
};

} // namespace

Polynomial Polynomial::expand(const Expr &index, int bits,
                              llvm::function_ref<bool(const Expr &)> varies) {
  return Expander(bits, varies).ofIndex(index);
}

} // namespace lowtune::ir
