#include "core/ir/text/ExprParser.h"

#include "core/Error.h"
#include "core/ir/Typing.h"

#include "llvm/ADT/Sequence.h"
#include "llvm/ADT/StringExtras.h"

namespace lowtune::ir {

static bool isNumber(const Token &token) {
  return token.kind == Token::Kind::Number || token.text == "inf" || token.text == "nan";
}

Expr ExprParser::checked(const Token &at, Node::Form form, Type type) const {
  Expr expr(Node{.form = std::move(form), .type = type});
  if (const std::optional<std::string> defect = defectOf(expr, symbols))
    lexer.fail(at, *defect);
  return expr;
}

void ExprParser::requireIndex(const Token &at, const Expr &expr, std::string_view what) const {
  if (!expr->isIndex())
    lexer.fail(at, concat(what, " must be an index, not ", toString(expr->type),
                          "; index() makes one of an integer"));
}

void ExprParser::requireFree(const Token &name) const {
  if (isReserved(name.text))
    lexer.fail(name, concat("'", name.text, "' is a reserved word"));
  if (arrays.contains(name.text) || values.contains(name.text))
    lexer.fail(name, concat("the name '", name.text, "' is taken"));
}

Expr ExprParser::index(std::string_view what) {
  const Token &start = lexer.peek();
  Expr expr = expression();
  requireIndex(start, expr, what);
  return expr;
}

Expr ExprParser::expression() {
  const Lexer::Level level(lexer);
  Expr test = binaries(Precedence::Or);
  const Token &mark = lexer.peek();
  if (!lexer.accept("?"))
    return test;
  const Expr then = expression();
  lexer.expect(":");
  const Expr otherwise = expression();
  checked(mark, Cond{test, then, otherwise}, then->type);
  return cond(test, then, otherwise);
}

/// Operators of one precedence, from the left.
Expr ExprParser::binaries(Precedence level) {
  if (level == Precedence::Primary)
    return unary();
  if (level == Precedence::Comparison)
    return comparison();
  Expr left = binaries(tighter(level));
  if (level == Precedence::Sum && left->isIndex())
    return sumFrom(left);
  const auto follows = [&](const Infix &op) {
    return op.precedence == level && op.symbol == lexer.peek().text;
  };
  while (llvm::any_of(infixOperators(), follows) ||
         (level == Precedence::Product && lexer.peek().text == "%")) {
    const Token &symbol = lexer.next();
    const Expr right = binaries(tighter(level));
    const bool onIndices = level == Precedence::Product && left->isIndex();
    left = onIndices ? indexProduct(symbol, left, right) : infix(symbol, left, right);
  }
  return left;
}

Expr ExprParser::infix(const Token &symbol, const Expr &a, const Expr &b) {
  if (a->isIndex() || b->isIndex())
    lexer.fail(symbol, concat("this '", symbol.text,
                              "' takes values, not an index; write value(i) for an i64, or a "
                              "constant with its type, as 2:i32 or 2.0"));
  const auto op = std::ranges::find(infixOperators(), symbol.text, &Infix::symbol);
  std::optional<Opcode> opcode;
  if (op != infixOperators().end())
    opcode = isFloat(a->type.element) ? op->onFloats : op->onIntegers;
  if (!opcode)
    lexer.fail(symbol, concat("there is no '", symbol.text, "' on ", toString(a->type),
                              "; call the operation by name, as in divsi(a, b)"));
  checked(symbol, Op{*opcode, {a, b}}, a->type);
  return binary(*opcode, a, b);
}

/// All terms are summed at once, since a part of a sum may simplify in another way than the whole.
Expr ExprParser::sumFrom(const Expr &first) {
  Linear form{.terms = {{first, 1}}};
  while (lexer.peek().text == "+" || lexer.peek().text == "-") {
    const int64_t sign = lexer.next().text == "+" ? 1 : -1;
    const Token &start = lexer.peek();
    form.terms.push_back({binaries(Precedence::Product), sign});
    requireIndex(start, form.terms.back().atom, "what is added to an index");
  }
  return form.terms.size() == 1 ? first : sum(form);
}

Expr ExprParser::indexProduct(const Token &symbol, const Expr &a, const Expr &b) {
  requireIndex(symbol, b, concat("the right side of this '", symbol.text, "'"));
  const std::optional<int64_t> left = asConstant(a), right = asConstant(b);
  if (symbol.text == "*")
    return left ? b * *left : (right ? a * *right : product(a, b));
  if (!right)
    lexer.fail(symbol, "the divisor of an index must be a constant");
  checked(symbol, Div{a, *right});
  return symbol.text == "/" ? a / *right : a % *right;
}

Expr ExprParser::comparison() {
  Expr left = binaries(Precedence::Sum);
  const Token &symbol = lexer.peek();
  if (!llvm::is_contained({"<", "<=", ">", ">="}, symbol.text))
    return left;
  lexer.next();
  const Expr right = binaries(Precedence::Sum);
  if (!left->isIndex() || !right->isIndex())
    lexer.fail(symbol,
               concat("'", symbol.text,
                      "' compares indices; for values, write cmpi<slt>(a, b) or cmpf<olt>(a, b)"));
  const int64_t sign = symbol.text.front() == '>' ? 1 : -1;
  return nonNegative(
      sum({.terms = {{left, sign}, {right, -sign}}, .constant = symbol.text.size() == 1 ? -1 : 0}));
}

Expr ExprParser::unary() {
  if (isNumber(lexer.peek(lexer.peek().text == "-" ? 1 : 0)))
    return literal();
  const Token &sign = lexer.peek();
  if (!lexer.accept("-"))
    return primary();
  const Expr operand = primary();
  if (!operand->isIndex())
    lexer.fail(sign, "'-' negates an index; for a float, write negf(x)");
  return operand * -1;
}

/// 7 is an index and 1.5 an f32. Others name their type: 7:i32, 1.5:f16, and 0x7fc1:bf16 for bits.
Expr ExprParser::literal() {
  const Token &start = lexer.peek();
  const bool negative = lexer.accept("-");
  const Token &number = lexer.next();
  const llvm::StringRef digits = number.text;
  const std::string text = (negative ? "-" : "") + digits.str();
  // The colon of a type touches its number, which that of ?: does not.
  const bool isTyped = lexer.peek().text == ":" && lexer.peek().text.begin() == digits.end();
  const std::optional<Scalar> type =
      isTyped ? (lexer.next(), std::optional(lexer.scalar())) : std::nullopt;

  std::uint64_t bits = 0;
  if (type && !negative && digits.starts_with("0x") && !digits.getAsInteger(0, bits) &&
      llvm::isUIntN(8 * byteSize(*type), bits))
    return constant(*type, bits);
  if (type ? isFloat(*type) : !llvm::all_of(digits, llvm::isDigit)) {
    if (const std::optional<std::uint64_t> real = floatBitsOf(text, type.value_or(Scalar::F32)))
      return constant(type.value_or(Scalar::F32), *real);
  } else if (!digits.getAsInteger(10, bits) && bits <= std::uint64_t{1} << 63) {
    // 2^63 stands for itself modulo 2^64, as in the coefficients of a sum.
    const auto value = static_cast<int64_t>(negative ? -bits : bits);
    if (!type)
      return value;
    if (rangeOf(*type).contains({value, value}))
      return constant(*type, value);
  }
  lexer.fail(start, concat(text, " is not a valid ", type ? nameOf(*type) : "number"));
}

ArrayId ExprParser::array() {
  const Token &name = lexer.word("an array");
  if (!arrays.contains(name.text))
    lexer.fail(name, concat("no array '", name.text, "' is declared"));
  return arrays.at(name.text);
}

ExprParser::Place ExprParser::place() {
  const Token &name = lexer.peek();
  Place place{.address = {array(), 0}};
  if (!lexer.accept("[")) {
    if (const int64_t size = symbols[place.address.array].size; size != 1)
      lexer.fail(name, concat("'", name.text, "' has ", size, " elements, and needs a subscript"));
    return place;
  }
  place.address.index = index("a subscript");
  if (lexer.accept("+:"))
    place.lanes = static_cast<int>(lexer.integer("the number of lanes", {2, mostLanes}));
  if (lexer.accept("if"))
    place.mask = expression();
  lexer.expect("]");
  return place;
}

Expr ExprParser::primary() {
  if (lexer.accept("(")) {
    Expr inner = expression();
    lexer.expect(")");
    return inner;
  }
  const Token &name = lexer.peek();
  if (values.contains(name.text))
    return values.at(lexer.next().text);
  if (!arrays.contains(name.text))
    return builtIn();
  const auto [address, lanes, mask] = place();
  const Type type{symbols[address.array].element, lanes};
  checked(name, Load{address.array, address.index, mask}, type);
  return load(address.array, type, address.index, mask);
}

Operands ExprParser::arguments(const Token &name, std::optional<std::size_t> count) {
  Operands args;
  lexer.expect("(");
  lexer.list(")", [&] { args.push_back(expression()); });
  if (args.empty() || args.size() != count.value_or(args.size()))
    lexer.fail(name, concat(name.text, " cannot take ", args.size(), " operands"));
  return args;
}

Expr ExprParser::operation(const Token &name, Opcode opcode) {
  Op op{.opcode = opcode};
  std::optional<Scalar> element;
  if (const auto predicates = predicatesOf(opcode); !predicates.empty()) {
    lexer.expect("<");
    const auto found = std::ranges::find(predicates, lexer.peek().text);
    if (found == predicates.end())
      lexer.failExpecting(
          "one of " +
          llvm::join(std::vector<std::string>(predicates.begin(), predicates.end()), ", "));
    op.predicate = found - predicates.begin();
    lexer.next();
    lexer.expect(">");
  } else if (lexer.accept("<")) {
    element = lexer.scalar();
    lexer.expect(">");
  }
  op.args = arguments(name);
  const std::optional<Type> type =
      element ? Type{*element, op.args[0]->type.lanes} : resultOf(opcode, op.args);
  if (!type)
    lexer.fail(name, concat("a cast names its result, as in ", name.text, "<TYPE>(x)"));
  checked(name, op, *type);
  return apply(opcode, *type, op.args, op.predicate);
}

Expr ExprParser::shuffle(const Token &name) {
  lexer.expect("(");
  Shuffle shuffle{.a = expression()};
  lexer.expect(",");
  shuffle.b = shuffle.a;
  if (!lexer.accept("[")) {
    shuffle.b = expression();
    lexer.expect(",");
    lexer.expect("[");
  }
  lexer.list("]", [&] {
    const int64_t first = lexer.integer("a lane", {0, 2 * mostLanes});
    const int64_t end = lexer.accept("..")
                            ? lexer.integer("the end of a run of lanes", {first + 1, 2 * mostLanes})
                            : first + 1;
    llvm::append_range(shuffle.lanes, llvm::seq(first, end));
  });
  lexer.expect(")");
  checked(name, shuffle, {shuffle.a->type.element, static_cast<int>(shuffle.lanes.size())});
  return permute(shuffle.a, shuffle.b, shuffle.lanes);
}

Call ExprParser::call(Intrinsic intrinsic) {
  const std::vector<std::string_view> &immediates = infoOf(intrinsic).immediates;
  Call call{.intrinsic = intrinsic};
  lexer.expect("(");
  lexer.list(")", [&] {
    const Token &start = lexer.peek();
    if (lexer.accept("&")) {
      const Place at = place();
      if (at.lanes > 1 || at.mask)
        lexer.fail(start, "an address has no lanes and no mask");
      call.addresses.push_back(at.address);
    } else if (lexer.peek(1).text == "=" && call.immediates.size() < immediates.size()) {
      lexer.expect(immediates[call.immediates.size()]);
      lexer.expect("=");
      call.immediates.push_back(lexer.integer(start.text, {0, INT32_MAX}));
    } else {
      call.args.push_back(expression());
    }
  });
  return call;
}

Expr ExprParser::builtIn() {
  const Token &name = lexer.word("an expression");
  if (name.text == "true" || name.text == "false")
    return boolean(name.text == "true");
  if (const std::optional<Opcode> opcode = opcodeOfMnemonic(name.text))
    return operation(name, *opcode);
  if (const std::optional<Intrinsic> intrinsic = intrinsicNamed(name.text)) {
    Type type;
    if (infoOf(*intrinsic).hasResult) {
      lexer.expect("<");
      type = lexer.type();
      lexer.expect(">");
    }
    return checked(name, call(*intrinsic), type);
  }
  if (name.text == "min" || name.text == "max" || name.text == "index" || name.text == "value")
    return ofIndices(name);
  if (name.text == "splat")
    return splatOf(name);
  if (name.text == "shuffle")
    return shuffle(name);
  if (name.text != "pack")
    lexer.fail(name,
               concat("'", name.text, "' is no array, no variable in scope and no operation"));
  const Operands scalars = arguments(name);
  checked(name, Pack{scalars}, {scalars[0]->type.element, static_cast<int>(scalars.size())});
  return pack(scalars);
}

Expr ExprParser::ofIndices(const Token &name) {
  if (name.text == "min" || name.text == "max") {
    const Operands sides = arguments(name, 2);
    for (const Expr &side : sides)
      requireIndex(name, side, concat("an operand of ", name.text));
    return name.text == "min" ? minimum(sides[0], sides[1]) : maximum(sides[0], sides[1]);
  }
  const Expr operand = arguments(name, 1).front();
  if (name.text == "value") {
    checked(name, FromIndex{operand});
    return fromIndex(operand);
  }
  if (operand->isIndex() || operand->type.lanes > 1 || isFloat(operand->type.element))
    lexer.fail(name, "index takes one integer value");
  return toIndex(operand);
}

Expr ExprParser::splatOf(const Token &name) {
  lexer.expect("(");
  const Expr scalar = expression();
  lexer.expect(",");
  const auto lanes = static_cast<int>(lexer.integer("the number of lanes", {2, mostLanes}));
  lexer.expect(")");
  return checked(name, Splat{scalar}, {scalar->type.element, lanes});
}

} // namespace lowtune::ir
