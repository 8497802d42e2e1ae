#include "core/ir/text/ExprPrinter.h"

#include "core/Error.h"
#include "core/ir/Typing.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/SaveAndRestore.h"

#include <array>
#include <charconv>

namespace lowtune::ir {

/// Text that is longer gets a name where it is used again. A subscript reads best in its place.
constexpr std::size_t longestRepeatedValue = 20, longestRepeatedIndex = 44;
/// Text that is longer gets a name wherever it is part of more, which keeps lines short.
constexpr std::size_t longestPart = 72;

static std::uint64_t magnitude(int64_t number) {
  return number < 0 ? -static_cast<std::uint64_t>(number) : number;
}

/// Wraps, as coefficients do.
static int64_t negated(int64_t number) {
  return static_cast<int64_t>(-static_cast<std::uint64_t>(number));
}

/// The shortest decimal that gives these bits back; otherwise the bits, as for most NaNs.
static std::string floatText(Scalar type, std::uint64_t bits) {
  std::array<char, 40> buffer{};
  auto decimal = [&](double value, auto... format) {
    return std::string(buffer.data(),
                       std::to_chars(buffer.begin(), buffer.end(), value, format...).ptr);
  };
  for (int digits = 1; digits <= 17; ++digits) {
    const std::string rounded =
        decimal(floatFromBits(type, bits), std::chars_format::general, digits);
    if (floatBitsOf(rounded, type) != bits)
      continue;
    // Read as a double and written again, 1e+02 becomes 100.
    const std::string text =
        decimal(floatFromBits(Scalar::F64, *floatBitsOf(rounded, Scalar::F64)));
    return text.find_first_of(".en") == text.npos ? text + ".0" : text;
  }
  return "0x" + llvm::utohexstr(bits, /*LowerCase=*/true);
}

static std::string constantText(Scalar type, int64_t bits) {
  if (type == Scalar::I1)
    return bits != 0 ? "true" : "false";
  const std::string number = isFloat(type) ? floatText(type, bits) : std::to_string(bits);
  return type == Scalar::F32 && !number.starts_with("0x") ? number
                                                          : concat(number, ":", nameOf(type));
}

/// "[0..4, 9]"
static std::string laneList(llvm::ArrayRef<int64_t> lanes) {
  std::vector<std::string> parts;
  while (!lanes.empty()) {
    std::size_t run = 1;
    while (run < lanes.size() && lanes[run] == lanes[run - 1] + 1)
      ++run;
    run = run > 2 ? run : 1;
    parts.push_back(run > 1 ? concat(lanes[0], "..", lanes[run - 1] + 1) : concat(lanes[0]));
    lanes = lanes.drop_front(run);
  }
  return concat("[", llvm::join(parts, ", "), "]");
}

/// The value before it was widened to an i64, where that alone gives the same index.
static Expr sourceOf(const Expr &index) {
  const Expr &wide = index.as<ToIndex>()->value;
  const Op *extension = wide.as(Opcode::ExtSI);
  return extension && toIndex(extension->args[0]) == index ? extension->args[0] : wide;
}

static Operands constantLast(const Expr &a, const Expr &b) {
  return asConstant(a) ? Operands{b, a} : Operands{a, b};
}

static bool changes(const Effects &effects, const Expr &expr) {
  return expr->reads.intersects(effects.writes) || (effects.hasFence && !expr->reads.empty());
}

static std::set<Expr> sharedIn(llvm::ArrayRef<Stmt> block) {
  std::set<Expr> seen, shared;
  for (const Stmt &stmt : block) {
    llvm::SmallVector<Expr> pending(stmt.exprs());
    while (!pending.empty()) {
      const Expr next = pending.pop_back_val();
      const auto *shuffle = next.as<Shuffle>();
      if (!seen.insert(next).second)
        shared.insert(next);
      else if (shuffle && shuffle->a == shuffle->b)
        pending.push_back(shuffle->a);
      else
        pending.append(next.operands());
    }
    const Effects effects = effectsOf(stmt);
    std::erase_if(seen, [&](const Expr &expr) { return changes(effects, expr); });
  }
  return shared;
}

void ExprPrinter::within(llvm::ArrayRef<Stmt> block, llvm::function_ref<void()> printBlock) {
  const llvm::SaveAndRestore outerShared(shared, sharedIn(block));
  const llvm::SaveAndRestore outerNames(named);
  printBlock();
}

void ExprPrinter::forgetChangedBy(const Stmt &stmt) {
  const Effects effects = effectsOf(stmt);
  std::erase_if(named, [&](const auto &entry) { return changes(effects, entry.first); });
}

std::string ExprPrinter::Text::at(Precedence level) const {
  return precedence < level ? "(" + chars + ")" : chars;
}

std::string ExprPrinter::print(const Expr &expr) { return textOf(expr, /*isRoot=*/true).chars; }

ExprPrinter::Text ExprPrinter::textOf(const Expr &expr, bool isRoot) {
  if (const auto known = named.find(expr); known != named.end())
    return {known->second};
  Text text = spell(expr);
  const std::size_t length = text.chars.size();
  const std::size_t longestRepeated = expr->isIndex() ? longestRepeatedIndex : longestRepeatedValue;
  if (shared.contains(expr) ? length <= longestRepeated : isRoot || length <= longestPart)
    return text;
  const std::string &name = named[expr] = concat("v", nextName++);
  lets.push_back(concat("let ", name, " = ", text.chars));
  return {name};
}

std::string ExprPrinter::access(const Address &address, int lanes, const Expr &mask) {
  const auto &[array, index] = address;
  std::string text = names.ofArray(array);
  if (names.arrays().contains(array) && symbols[array].size == 1 && asConstant(index) == 0 &&
      lanes == 1)
    return text;
  text += "[" + textOf(index).chars;
  if (lanes != 1)
    text += concat(" +: ", lanes);
  if (mask)
    text += " if " + textOf(mask).chars;
  return text + "]";
}

std::string ExprPrinter::call(const Call &call, std::optional<Type> result) {
  const IntrinsicInfo &info = infoOf(call.intrinsic);
  std::vector<std::string> parts;
  for (const Address &address : call.addresses)
    parts.push_back("&" + access(address));
  for (const Expr &arg : call.args)
    parts.push_back(textOf(arg).chars);
  for (auto [name, value] : llvm::zip(info.immediates, call.immediates))
    parts.push_back(concat(name, " = ", value));
  return concat(info.name, result ? "<" + toString(*result) + ">" : "", "(",
                llvm::join(parts, ", "), ")");
}

/// Largest strides first, as in a subscript written by hand, and what is subtracted last.
ExprPrinter::Text ExprPrinter::linearForm(Linear form) {
  std::multimap<std::pair<bool, std::uint64_t>, Term, std::greater<>> ordered;
  for (const Term &term : form.terms)
    ordered.emplace(std::pair(term.coefficient > 0, magnitude(term.coefficient)), term);
  llvm::copy(llvm::make_second_range(ordered), form.terms.begin());
  if (form.constant == 0 && form.terms.size() == 1 && form.terms[0].coefficient == 1)
    return textOf(form.terms[0].atom);
  std::string text;
  int parts = 0;
  auto add = [&](int64_t sign, const std::string &part) {
    text += parts++ == 0 ? (sign < 0 ? "-" : "") : (sign < 0 ? " - " : " + ");
    text += part;
  };
  const bool constantFirst =
      form.terms.empty() || (form.constant > 0 && form.terms[0].coefficient < 0);
  if (constantFirst)
    add(form.constant, concat(magnitude(form.constant)));
  for (const auto &[atom, coefficient] : form.terms) {
    const Text factor = textOf(atom);
    if (magnitude(coefficient) != 1)
      add(coefficient, concat(magnitude(coefficient), "*", factor.at(Precedence::Primary)));
    else
      add(coefficient,
          factor.at(parts == 0 && coefficient < 0 ? Precedence::Primary : Precedence::Product));
  }
  if (!constantFirst && form.constant != 0)
    add(form.constant, concat(magnitude(form.constant)));
  return {text, form.terms.empty() ? Precedence::Primary : Precedence::Sum};
}

/// `index >= 0`, with each term on the side where it is positive.
ExprPrinter::Text ExprPrinter::comparison(const Expr &index) {
  const Linear form = linear(index);
  Linear high, low;
  for (const auto &[atom, coefficient] : form.terms)
    (coefficient > 0 ? high : low)
        .terms.push_back({atom, coefficient > 0 ? coefficient : negated(coefficient)});
  auto sides = [&](const Linear &left, const char *symbol, const Linear &right) {
    const std::string first = linearForm(left).chars;
    return Text{first + symbol + linearForm(right).chars, Precedence::Comparison};
  };
  if (low.terms.empty())
    return sides(high, " >= ", {.constant = negated(form.constant)});
  if (form.constant == 0 && !high.terms.empty())
    return sides(low, " <= ", high);
  high.constant = negated(~form.constant); // One more.
  return sides(low, " < ", high);
}

ExprPrinter::Text ExprPrinter::division(const Expr &dividend, char symbol, int64_t divisor) {
  return {concat(textOf(dividend).at(Precedence::Product), symbol, divisor), Precedence::Product};
}

ExprPrinter::Text ExprPrinter::function(std::string_view name, llvm::ArrayRef<Expr> args,
                                        const std::string &last) {
  std::vector<std::string> parts;
  for (const Expr &arg : args)
    parts.push_back(textOf(arg).chars);
  if (!last.empty())
    parts.push_back(last);
  return {concat(name, "(", llvm::join(parts, ", "), ")")};
}

ExprPrinter::Text ExprPrinter::operation(const Op &op, Type type) {
  for (const auto &[symbol, precedence, onFloats, onIntegers] : infixOperators()) {
    if ((op.opcode != onFloats && op.opcode != onIntegers) || op.args.size() != 2)
      continue;
    // Few readers know how tightly & and | bind, so all but a chain of one has parentheses.
    const Precedence inner =
        precedence < Precedence::Comparison ? Precedence::Primary : tighter(precedence);
    const Text first = textOf(op.args[0]);
    const std::string left = first.at(first.precedence == precedence ? precedence : inner);
    return {concat(left, " ", symbol, " ", textOf(op.args[1]).at(inner)), precedence};
  }
  std::string name(mnemonicOf(op.opcode));
  if (const auto predicates = predicatesOf(op.opcode);
      std::cmp_less(op.predicate, predicates.size()) && op.predicate >= 0)
    name += concat("<", predicates[op.predicate], ">");
  else if (!op.args.empty() && !resultOf(op.opcode, op.args))
    name += concat("<", nameOf(type.element), ">");
  return function(name, op.args);
}

ExprPrinter::Text ExprPrinter::conditional(const Cond &cond) {
  const std::string test = textOf(cond.condition).at(Precedence::Or),
                    then = textOf(cond.then).at(Precedence::Or);
  return {concat(test, " ? ", then, " : ", textOf(cond.otherwise).chars), Precedence::Conditional};
}

ExprPrinter::Text ExprPrinter::shuffle(const Shuffle &shuffle) {
  const Operands sides =
      shuffle.a == shuffle.b ? Operands{shuffle.a} : Operands{shuffle.a, shuffle.b};
  return function("shuffle", sides, laneList(shuffle.lanes));
}

ExprPrinter::Text ExprPrinter::spell(const Expr &expr) {
  const Type type = expr->type;
  return expr.match(
      [&](const Var &var) { return Text{names.ofVariable(var.id)}; },
      [&](const Sum &sum) { return linearForm(sum); },
      [&](const Div &div) { return division(div.dividend, '/', div.divisor); },
      [&](const Mod &mod) { return division(mod.dividend, '%', mod.divisor); },
      [&](const Min &min) { return function("min", constantLast(min.a, min.b)); },
      [&](const Max &max) { return function("max", constantLast(max.a, max.b)); },
      [&](const ToIndex &) { return function("index", sourceOf(expr)); },
      [&](const Const &known) { return Text{constantText(type.element, known.bits)}; },
      [&](const FromIndex &cast) { return function("value", cast.index); },
      [&](const NonNeg &test) { return comparison(test.index); },
      [&](const Load &load) {
        return Text{access({load.array, load.index}, type.lanes, load.mask)};
      },
      [&](const Op &op) { return operation(op, type); },
      [&](const Cond &cond) { return conditional(cond); },
      [&](const Splat &splat) { return function("splat", splat.scalar, concat(type.lanes)); },
      [&](const Pack &pack) { return function("pack", pack.scalars); },
      [&](const Shuffle &picked) { return shuffle(picked); },
      [&](const Call &intrinsic) { return Text{call(intrinsic, type)}; });
}

} // namespace lowtune::ir
