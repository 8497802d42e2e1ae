#include "core/recipe/pipeline/Expression.h"

#include "core/Error.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/CheckedArithmetic.h"

#include <set>

namespace lowtune {

using llvm::StringRef;

class Expression::Parser {
public:
  Parser(StringRef text, const Resolve &resolve) : rest(text), resolve(resolve) {}

  Expression whole() {
    constexpr std::size_t longest = 2000; // Which also bounds the depth of the recursion.
    if (rest.size() > longest)
      throw ExpressionError(concat("an expression has at most ", longest, " characters"));
    Expression expression = choice();
    if (!rest.ltrim().empty())
      expected("an operator, such as ==, and, or");
    return expression;
  }

private:
  struct Operator {
    StringRef spelling;
    Kind kind;
  };

  static bool isInName(char c) { return llvm::isAlnum(c) || c == '_'; }

  static Expression make(Kind kind, std::vector<Expression> operands) {
    Expression expression;
    expression.kind = kind;
    expression.operands = std::move(operands);
    return expression;
  }

  static Expression constant(KnobValue value) {
    Expression expression;
    expression.literal = std::move(value);
    return expression;
  }

  [[noreturn]] void expected(const char *what) const {
    const StringRef found = rest.trim();
    throw ExpressionError(
        concat("expected ", what, found.empty() ? " at the end" : " before '" + found.str() + "'"));
  }

  bool accept(StringRef token) {
    rest = rest.ltrim();
    if (isInName(token.front()) && rest.take_while(isInName) != token)
      return false;
    return rest.consume_front(token);
  }

  void expect(const char *token) {
    if (!accept(token))
      expected(token);
  }

  Expression chain(std::initializer_list<Operator> operators, Expression (Parser::*next)()) {
    Expression left = (this->*next)();
    while (true) {
      const auto *found =
          llvm::find_if(operators, [&](const Operator &op) { return accept(op.spelling); });
      if (found == operators.end())
        return left;
      left = make(found->kind, {std::move(left), (this->*next)()});
    }
  }

  Expression choice() {
    Expression first = disjunction();
    if (!accept("if"))
      return first;
    Expression condition = disjunction();
    expect("else");
    return make(Kind::Choice, {std::move(condition), std::move(first), choice()});
  }

  Expression disjunction() {
    return chain({{"or", Kind::Or}, {"||", Kind::Or}}, &Parser::conjunction);
  }
  Expression conjunction() {
    return chain({{"and", Kind::And}, {"&&", Kind::And}}, &Parser::negation);
  }
  Expression negation() {
    return accept("not") || accept("!") ? make(Kind::Not, {negation()}) : comparison();
  }

  Expression comparison() {
    static const std::vector<Operator> operators{{"==", Kind::Equal},  {"!=", Kind::Unequal},
                                                 {"<=", Kind::AtMost}, {">=", Kind::AtLeast},
                                                 {"<", Kind::Less},    {">", Kind::Greater}};
    Expression left = sum();
    for (const Operator &op : operators)
      if (accept(op.spelling))
        return make(op.kind, {std::move(left), sum()});
    return left;
  }

  Expression sum() { return chain({{"+", Kind::Sum}, {"-", Kind::Difference}}, &Parser::product); }
  Expression product() {
    return chain({{"*", Kind::Product},
                  {"//", Kind::Quotient},
                  {"/", Kind::Quotient},
                  {"%", Kind::Remainder}},
                 &Parser::operand);
  }

  Expression call(Kind kind) {
    Expression result = choice();
    while (accept(","))
      result = make(kind, {std::move(result), choice()});
    expect(")");
    return result;
  }

  Expression operand() {
    if (accept("-"))
      return make(Kind::Difference, {constant(0), operand()});
    if (accept("(")) {
      Expression inner = choice();
      expect(")");
      return inner;
    }
    for (const char *quote : {"'", "\""}) {
      if (!accept(quote))
        continue;
      const StringRef word = rest.take_front(rest.find(quote));
      rest = rest.drop_front(word.size());
      expect(quote);
      return constant(word.str());
    }
    const StringRef name = rest.take_while(isInName);
    std::int64_t number = 0;
    if (name.empty() || (llvm::isDigit(name.front()) && name.getAsInteger(10, number)))
      expected("a number, a name or a 'word'");
    rest = rest.drop_front(name.size());
    if (llvm::isDigit(name.front()) || name == "true" || name == "false")
      return constant(name == "true" ? 1 : number);
    if ((name == "min" || name == "max") && accept("("))
      return call(name == "min" ? Kind::Least : Kind::Greatest);
    Expression named = make(Kind::Variable, {});
    named.variable = resolve(name.str());
    return named;
  }

  StringRef rest;
  const Resolve &resolve;
};

Expression Expression::parse(std::string_view text, const Resolve &resolve) {
  return Parser(text, resolve).whole();
}

bool isTrue(const KnobValue &value) { return value != KnobValue(0) && value != KnobValue(""); }

std::int64_t Expression::calculate(Kind kind, std::int64_t left, std::int64_t right) {
  auto checked = [](std::optional<std::int64_t> result) {
    if (!result)
      throw ExpressionError("a number overflows 64 bits");
    return *result;
  };
  switch (kind) {
  case Kind::Less:
    return left < right;
  case Kind::AtMost:
    return left <= right;
  case Kind::Greater:
    return left > right;
  case Kind::AtLeast:
    return left >= right;
  case Kind::Sum:
    return checked(llvm::checkedAdd(left, right));
  case Kind::Difference:
    return checked(llvm::checkedSub(left, right));
  case Kind::Product:
    return checked(llvm::checkedMul(left, right));
  case Kind::Least:
    return std::min(left, right);
  case Kind::Greatest:
    return std::max(left, right);
  default:
    if (right <= 0)
      throw ExpressionError(concat("it divides by ", right));
    return kind == Kind::Quotient ? llvm::divideFloorSigned(left, right) : llvm::mod(left, right);
  }
}

KnobValue Expression::evaluate(std::span<const KnobValue *const> variables) const {
  auto value = [&](int i) { return operands[i].evaluate(variables); };
  auto number = [&](int i) {
    const KnobValue operand = value(i);
    if (const auto *word = std::get_if<std::string>(&operand))
      throw ExpressionError(concat("'", *word, "' is not a number"));
    return std::get<std::int64_t>(operand);
  };
  switch (kind) {
  case Kind::Literal:
    return literal;
  case Kind::Variable:
    return *variables[variable];
  case Kind::Choice:
    return value(isTrue(value(0)) ? 1 : 2);
  case Kind::Or:
    return std::int64_t{isTrue(value(0)) || isTrue(value(1))};
  case Kind::And:
    return std::int64_t{isTrue(value(0)) && isTrue(value(1))};
  case Kind::Not:
    return std::int64_t{!isTrue(value(0))};
  case Kind::Equal:
  case Kind::Unequal:
    return std::int64_t{(value(0) == value(1)) == (kind == Kind::Equal)};
  default:
    return calculate(kind, number(0), number(1));
  }
}

void Expression::walk(const std::function<void(const Expression &)> &visit) const {
  visit(*this);
  for (const Expression &operand : operands)
    operand.walk(visit);
}

std::optional<int> Expression::asVariable() const {
  return kind == Kind::Variable ? std::optional(variable) : std::nullopt;
}

std::vector<int> Expression::variables() const {
  std::set<int> found;
  walk([&](const Expression &part) {
    if (part.kind == Kind::Variable)
      found.insert(part.variable);
  });
  return {found.begin(), found.end()};
}

std::vector<std::pair<int, std::string>> Expression::comparedWords() const {
  std::vector<std::pair<int, std::string>> found;
  walk([&](const Expression &test) {
    if (test.kind != Kind::Equal && test.kind != Kind::Unequal)
      return;
    for (const int side : {0, 1})
      if (const auto *word = std::get_if<std::string>(&test.operands[1 - side].literal);
          word && test.operands[side].kind == Kind::Variable)
        found.emplace_back(test.operands[side].variable, *word);
  });
  return found;
}

} // namespace lowtune
