#include "core/recipe/script/Formulas.h"

#include "core/Error.h"

#include "llvm/Support/CheckedArithmetic.h"

namespace lowtune {
namespace {

using Number = Formulas::Number;

Number divide(std::int64_t left, std::int64_t right) {
  if (right == 0)
    return std::nullopt;
  if (right == -1)
    return llvm::checkedSub<std::int64_t>(0, left);
  if (left % right >= 0)
    return left / right;
  return right > 0 ? (left / right) - 1 : (left / right) + 1;
}

Number modulo(std::int64_t left, std::int64_t right) {
  if (right == 0)
    return std::nullopt;
  const std::int64_t rest = right == -1 ? 0 : left % right;
  if (rest >= 0)
    return rest;
  return right > 0 ? rest + right : rest - right;
}

Number compute(Operator what, std::int64_t left, std::int64_t right) {
  switch (what) {
  case Operator::Abs:
    return left < 0 ? llvm::checkedSub<std::int64_t>(0, left) : left;
  case Operator::Not:
    return left == 0;
  case Operator::Add:
    return llvm::checkedAdd(left, right);
  case Operator::Subtract:
    return llvm::checkedSub(left, right);
  case Operator::Multiply:
    return llvm::checkedMul(left, right);
  case Operator::Divide:
    return divide(left, right);
  case Operator::Modulo:
    return modulo(left, right);
  case Operator::Equal:
    return left == right;
  case Operator::Unequal:
    return left != right;
  case Operator::Less:
    return left < right;
  case Operator::AtMost:
    return left <= right;
  case Operator::Greater:
    return left > right;
  case Operator::AtLeast:
    return left >= right;
  case Operator::And:
    return left != 0 && right != 0;
  case Operator::Or:
    return left != 0 || right != 0;
  default:
    throw InternalError("an operator of a formula has no arithmetic");
  }
}

Number computeIfDefined(Operator what, Number left, Number right) {
  if (what == Operator::And && (left == 0 || right == 0))
    return 0;
  if (what == Operator::Or && (left == 1 || right == 1))
    return 1;
  return left && right ? compute(what, *left, *right) : std::nullopt;
}

const char *symbolOf(Operator what) {
  static const std::map<Operator, const char *> symbols = {
      {Operator::Add, "+"},      {Operator::Subtract, "-"}, {Operator::Multiply, "*"},
      {Operator::Divide, "/"},   {Operator::Modulo, "%"},   {Operator::Equal, "=="},
      {Operator::Unequal, "!="}, {Operator::Less, "<"},     {Operator::AtMost, "<="},
      {Operator::Greater, ">"},  {Operator::AtLeast, ">="}, {Operator::And, "and"},
      {Operator::Or, "or"},      {Operator::Abs, "abs"},    {Operator::Not, "not"}};
  return symbols.at(what);
}

} // namespace

Formula Formulas::add(Node node) {
  const auto [entry, isNew] = positions.try_emplace(node, nodes.size());
  if (isNew)
    nodes.push_back(std::move(node));
  return entry->second;
}

Formula Formulas::constant(std::int64_t value) {
  return add({.what = Operator::Constant, .numbers = {value}});
}

Formula Formulas::knob(std::size_t position, std::vector<std::int64_t> numbers) {
  return add({.what = Operator::Knob, .numbers = std::move(numbers), .knob = position});
}

Formula Formulas::apply(Operator what, std::vector<Formula> operands) {
  return add({.what = what, .operands = std::move(operands)});
}

std::vector<Number> Formulas::evaluate(const Config &config) const {
  std::vector<Number> values;
  values.reserve(nodes.size());
  for (const Node &node : nodes) {
    if (node.operands.empty()) {
      values.emplace_back(
          node.numbers[node.what == Operator::Knob ? config.choices[node.knob] : 0]);
      continue;
    }
    const Number first = values[node.operands.front()];
    if (node.what == Operator::Choose)
      values.push_back(first ? values[node.operands[*first != 0 ? 1 : 2]] : std::nullopt);
    else
      values.push_back(computeIfDefined(node.what, first, values[node.operands.back()]));
  }
  return values;
}

std::set<std::size_t> Formulas::knobsOf(Formula formula) const {
  std::set<std::size_t> knobs;
  for (std::set<Formula> pending = {formula}; !pending.empty();) {
    // Taking the last first meets each formula once.
    const Node &node = nodes[pending.extract(std::prev(pending.end())).value()];
    pending.insert(node.operands.begin(), node.operands.end());
    if (node.what == Operator::Knob)
      knobs.insert(node.knob);
  }
  return knobs;
}

std::string Formulas::print(Formula formula, const std::vector<Knob> &knobs, int depth) const {
  constexpr int deepest = 6;
  const Node &node = nodes[formula];
  if (node.operands.empty())
    return node.what == Operator::Knob ? knobs[node.knob].name : concat(node.numbers.front());
  if (depth == deepest)
    return "...";
  const auto operand = [&](std::size_t i) { return print(node.operands[i], knobs, depth + 1); };
  std::string text;
  if (node.what == Operator::Choose)
    text = concat(operand(1), " if ", operand(0), " else ", operand(2));
  else if (node.operands.size() == 1)
    text = concat(symbolOf(node.what), ' ', operand(0));
  else
    text = concat(operand(0), ' ', symbolOf(node.what), ' ', operand(1));
  return depth == 0 ? text : "(" + text + ")";
}

} // namespace lowtune
