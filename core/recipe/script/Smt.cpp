#include "core/recipe/script/Smt.h"

#include "core/import/Report.h"
#include "core/recipe/script/Options.h"

#include "mlir/Dialect/SMT/IR/SMTOps.h"

namespace lowtune {
namespace {

using namespace mlir;

Operator comparisonOf(Operation *op) {
  switch (cast<smt::IntCmpOp>(op).getPred()) {
  case smt::IntPredicate::lt:
    return Operator::Less;
  case smt::IntPredicate::le:
    return Operator::AtMost;
  case smt::IntPredicate::gt:
    return Operator::Greater;
  case smt::IntPredicate::ge:
    return Operator::AtLeast;
  }
  throw InternalError("smt.int.cmp has an unknown predicate");
}

Formula fold(Operator what, ArrayRef<Formula> operands, Formulas &formulas) {
  Formula result = operands.front();
  for (const Formula next : operands.drop_front())
    result = formulas.apply(what, {result, next});
  return result;
}

Formula forAllPairs(Operator what, ArrayRef<Formula> operands, Formulas &formulas) {
  std::vector<Formula> tests;
  for (std::size_t i = 0; i < operands.size(); ++i)
    for (const Formula later : operands.drop_front(i + 1))
      tests.push_back(formulas.apply(what, {operands[i], later}));
  return fold(Operator::And, tests, formulas);
}

Formula constantOf(Operation *op, Formulas &formulas) {
  const std::optional<std::int64_t> value = numberIn(op->getAttr("value"));
  if (!value)
    reject(op->getLoc(), "the constant does not fit the 64 bits in which constraints are computed");
  return formulas.constant(*value);
}

Formula translate(Operation *op, const std::vector<Formula> &operands, Formulas &formulas) {
  static const llvm::StringMap<Operator> unary = {{"smt.int.abs", Operator::Abs},
                                                  {"smt.not", Operator::Not}};
  static const llvm::StringMap<Operator> chained = {{"smt.int.add", Operator::Add},
                                                    {"smt.int.sub", Operator::Subtract},
                                                    {"smt.int.mul", Operator::Multiply},
                                                    {"smt.int.div", Operator::Divide},
                                                    {"smt.int.mod", Operator::Modulo},
                                                    {"smt.and", Operator::And},
                                                    {"smt.or", Operator::Or},
                                                    {"smt.xor", Operator::Unequal}};
  const StringRef name = op->getName().getStringRef();
  if (name == "smt.int.constant" || name == "smt.constant")
    return constantOf(op, formulas);
  if (unary.contains(name))
    return formulas.apply(unary.at(name), operands);
  if (chained.contains(name) && !operands.empty())
    return fold(chained.at(name), operands, formulas);
  if (name == "smt.int.cmp")
    return formulas.apply(comparisonOf(op), operands);
  if (name == "smt.eq" || name == "smt.distinct")
    return forAllPairs(name == "smt.eq" ? Operator::Equal : Operator::Unequal, operands, formulas);
  if (name == "smt.implies")
    return formulas.apply(Operator::Or,
                          {formulas.apply(Operator::Not, {operands[0]}), operands[1]});
  if (name == "smt.ite")
    return formulas.apply(Operator::Choose, operands);
  reject(op->getLoc(), "cannot evaluate ", name.str(),
         "; a constraint may use the smt ops on integers and booleans, and a free variable must "
         "be a transform.tune.knob");
}

} // namespace

SmtBody translateSmt(Block &body, ArrayRef<Formula> arguments, Formulas &formulas) {
  llvm::DenseMap<Value, Formula> known;
  for (const auto [argument, formula] : llvm::zip_equal(body.getArguments(), arguments)) {
    if (!isa<smt::IntType, smt::BoolType>(argument.getType()))
      reject(body.getParentOp()->getLoc(), "cannot evaluate a constraint on ",
             spell(argument.getType()), "; use !smt.int or !smt.bool");
    known[argument] = formula;
  }
  SmtBody translated;
  for (Operation &op : body) {
    std::vector<Formula> operands;
    for (const Value operand : op.getOperands()) {
      if (!known.contains(operand))
        reject(op.getLoc(), "an operand comes from outside the constraint; pass it as a param");
      operands.push_back(known.at(operand));
    }
    if (isNamed(&op, "smt.assert")) {
      translated.assertions.emplace_back(op.getLoc(), operands.front());
    } else if (isNamed(&op, "smt.yield")) {
      translated.results = operands;
    } else {
      const Formula formula = translate(&op, operands, formulas);
      known[op.getResult(0)] = formula;
    }
  }
  return translated;
}

} // namespace lowtune
