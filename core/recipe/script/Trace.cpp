#include "core/recipe/script/Trace.h"

#include "core/import/Report.h"
#include "core/recipe/script/Options.h"
#include "core/recipe/script/ScriptFile.h"
#include "core/recipe/script/Smt.h"

#include "mlir/Dialect/Transform/IR/TransformAttrs.h"
#include "mlir/IR/Builders.h"

namespace lowtune {
namespace {

using namespace mlir;

/// Nothing for a handle, a param that is no integer, and one that depends on the payload.
using Param = std::optional<Formula>;
using Params = std::vector<Param>;

/// How an op is reached.
struct Path {
  Formula isTaken;
  Condition condition = {}; ///< Holds at least where `isTaken` does.
  bool failureIsFinal = true;

  Path mayRecover() const { return {isTaken, condition, false}; }
};

Operator comparisonOf(Operation *op) {
  using enum transform::MatchCmpIPredicate;
  static const std::map<transform::MatchCmpIPredicate, Operator> operators = {
      {eq, Operator::Equal},  {ne, Operator::Unequal}, {lt, Operator::Less},
      {le, Operator::AtMost}, {gt, Operator::Greater}, {ge, Operator::AtLeast}};
  return operators.at(op->getAttrOfType<transform::MatchCmpIPredicateAttr>("predicate").getValue());
}

bool propagatesFailures(Operation *op) {
  const auto mode =
      op->getAttrOfType<transform::FailurePropagationModeAttr>("failure_propagation_mode");
  return mode && mode.getValue() == transform::FailurePropagationMode::Propagate;
}

/// The named sequences with a body that an op names.
std::vector<Operation *> calleesOf(Operation *op) {
  std::vector<Operation *> callees;
  op->getAttrDictionary().walk<WalkOrder::PreOrder>([&](SymbolRefAttr name) {
    Operation *callee = SymbolTable::lookupNearestSymbolFrom(op, name);
    if (callee && isNamed(callee, "transform.named_sequence") && !callee->getRegion(0).empty())
      callees.push_back(callee);
    return WalkResult::skip();
  });
  return callees;
}

bool computesParams(Operation *sequence) {
  llvm::SetVector<Operation *> reached;
  reached.insert(sequence);
  for (std::size_t i = 0; i < reached.size(); ++i)
    for (Operation *op : opsIn(reached[i])) {
      if (isNamed(op, constraintOp) && op->getNumResults() > 0)
        return true;
      reached.insert_range(calleesOf(op));
    }
  return false;
}

class Tracer {
public:
  Trace run(ModuleOp script) && {
    call(script.lookupSymbol(entrySequence), {}, {.isTaken = formulas.constant(1)});
    return std::move(trace);
  }

private:
  Params paramsOf(ValueRange values) const {
    Params params;
    for (const Value value : values)
      params.push_back(known.lookup(value));
    return params;
  }

  void bind(ValueRange values, const Params &params) {
    for (const auto [i, value] : llvm::enumerate(values))
      known[value] = i < params.size() ? params[i] : std::nullopt;
  }

  Param constantFor(Attribute value) {
    const std::optional<std::int64_t> number = numberIn(value);
    return number ? Param(formulas.constant(*number)) : std::nullopt;
  }

  void require(Location place, const Path &path, Formula holds, std::string need = {}) {
    if (required.emplace(describe(place), path.isTaken, holds).second)
      trace.space.rules.push_back({describe(place), path.isTaken, holds, std::move(need)});
  }

  Formula isWithin(Formula value, std::int64_t least, std::int64_t greatest) {
    return formulas.apply(Operator::And,
                          {formulas.apply(Operator::AtLeast, {value, formulas.constant(least)}),
                           formulas.apply(Operator::AtMost, {value, formulas.constant(greatest)})});
  }

  /// Gives what the block yields.
  Params visit(Block &block, const Params &arguments, const Path &path) {
    constexpr int mostOps = 100'000, deepest = 200;
    if (++depth > deepest)
      reject(block.getParentOp()->getLoc(), "regions and includes nest more than ", deepest,
             " deep; flatten the script");
    bind(block.getArguments(), arguments);
    for (Operation &op : block) {
      if (++visited > mostOps)
        reject(op.getLoc(), "with its includes written out, the script has more than ", mostOps,
               " ops; shorten it");
      bind(op.getResults(), visit(&op, path));
    }
    --depth;
    return block.empty() ? Params() : paramsOf(block.back().getOperands());
  }

  Params visit(Operation *op, const Path &path) {
    if (!op->isRegistered())
      return {};
    if (isNamed(op, "transform.param.constant"))
      return {constantFor(op->getAttr("value"))};
    if (isNamed(op, "transform.tune.knob")) {
      const Attribute selected = op->getAttr("selected");
      return {selected ? constantFor(selected) : choose(op, optionsOf(op), path)};
    }
    if (isNamed(op, "transform.tune.alternatives"))
      return visitAlternatives(op, path);
    if (isNamed(op, constraintOp))
      return visitConstraint(op, path);
    const Params operands = paramsOf(op->getOperands());
    const Path inner = propagatesFailures(op) ? path : path.mayRecover();
    if (isNamed(op, "transform.include"))
      return visitInclude(op, operands, inner);
    if (isNamed(op, "transform.sequence"))
      return visit(op->getRegion(0).front(), operands, inner);
    if (isNamed(op, "transform.match.param.cmpi") && path.failureIsFinal && operands[0] &&
        operands[1])
      require(op->getLoc(), path, formulas.apply(comparisonOf(op), {*operands[0], *operands[1]}));
    // Matchers, actions and the bodies of loops.
    for (Operation *callee : calleesOf(op))
      call(callee, {}, inner);
    for (Region &region : op->getRegions())
      for (Block &block : region)
        visit(block, {}, inner);
    return {};
  }

  Params call(Operation *sequence, const Params &arguments, const Path &path) {
    if (!running.insert(sequence).second)
      return {};
    firstArguments.try_emplace(sequence, arguments);
    const Params results = visit(sequence->getRegion(0).front(), arguments, path);
    running.erase(sequence);
    return results;
  }

  Params visitInclude(Operation *op, const Params &arguments, const Path &path) {
    const std::vector<Operation *> callees = calleesOf(op);
    if (callees.empty())
      reject(op->getLoc(), spell(op->getAttr("target")), " has no body; put it in this file");
    Operation *callee = callees.front();
    if (const auto first = firstArguments.find(callee);
        first != firstArguments.end() && first->second != arguments && computesParams(callee)) {
      SymbolTable siblings(callee->getParentOp());
      Operation *copy = callee->clone();
      const auto name = FlatSymbolRefAttr::get(siblings.insert(copy, ++callee->getIterator()));
      const auto target = op->getAttrOfType<SymbolRefAttr>("target");
      auto nested = llvm::to_vector(target.getNestedReferences());
      if (!nested.empty())
        nested.back() = name;
      op->setAttr("target", nested.empty() ? SymbolRefAttr(name)
                                           : SymbolRefAttr::get(target.getRootReference(), nested));
      callee = copy;
    }
    return call(callee, arguments, path);
  }

  /// Ops of one name are one knob, which applies wherever one of them is reached. One that is never
  /// reached is no knob.
  Param choose(Operation *op, const std::vector<Attribute> &options, const Path &path) {
    if (path.condition.clauses.empty())
      return constantFor(options.front());
    std::vector<Knob> &knobs = trace.space.knobs;
    const std::string name = valueNameFor(op->getAttrOfType<StringAttr>("name").getValue());
    const auto [entry, isNew] = positions.try_emplace(name, knobs.size());
    const std::size_t k = entry->second;
    if (isNew) {
      knobs.push_back({.name = name, .values = namesOf(options), .condition = Condition::never()});
      trace.options.push_back(options);
      declarations.push_back(op);
    }
    if (trace.options[k] != options || declarations[k]->getAttr("name") != op->getAttr("name"))
      reject(op->getLoc(), "the knob ", name, " is also declared at ",
             describe(declarations[k]->getLoc()),
             ", with other options or another spelling; rename one");
    for (Condition::Clause clause : path.condition.clauses) {
      // A condition can name only earlier knobs.
      llvm::erase_if(clause, [&](const Condition::Term &t) { return positions.at(t.knob) >= k; });
      if (!llvm::is_contained(knobs[k].condition.clauses, clause))
        knobs[k].condition = std::move(knobs[k].condition) || Condition{{clause}};
    }
    trace.choices[op] = k;

    std::vector<std::int64_t> numbers;
    for (const Attribute option : options)
      if (const std::optional<std::int64_t> number = numberIn(option))
        numbers.push_back(*number);
    return numbers.size() == options.size() ? Param(formulas.knob(k, numbers)) : std::nullopt;
  }

  /// Exact for a formula of one knob; for others, it always holds.
  Condition conditionFor(Formula test) const {
    const std::set<std::size_t> named = formulas.knobsOf(test);
    Config config{std::vector<int>(trace.space.knobs.size())};
    if (named.empty())
      return formulas.evaluate(config)[test] == 1 ? Condition() : Condition::never();
    if (named.size() > 1)
      return {};
    const Knob &knob = trace.space.knobs[*named.begin()];
    std::vector<KnobValue> passing;
    for (const KnobValue &value : knob.values) {
      if (formulas.evaluate(config)[test] == 1)
        passing.push_back(value);
      ++config.choices[*named.begin()];
    }
    return Condition::is(knob.name, passing);
  }

  Param selectorOf(Operation *op, const Path &path) {
    const unsigned count = op->getNumRegions();
    if (count == 0)
      reject(op->getLoc(), "the alternatives have no region");
    if (const Attribute selected = op->getAttr("selected_region_attr"))
      return constantFor(selected);
    if (op->getNumOperands() == 0) {
      std::vector<Attribute> options;
      for (const unsigned i : llvm::seq(count))
        options.push_back(Builder(op->getContext()).getI64IntegerAttr(i));
      return choose(op, options, path);
    }
    const Param selector = known.lookup(op->getOperand(0));
    if (selector)
      require(op->getLoc(), path, isWithin(*selector, 0, count - 1),
              concat("a selected_region from 0 to ", count - 1));
    return selector;
  }

  Params visitAlternatives(Operation *op, const Path &path) {
    const Param selector = selectorOf(op, path);
    Params results(op->getNumResults());
    for (Region &region : op->getRegions()) {
      if (!selector) {
        visit(region.front(), {}, path.mayRecover());
        continue;
      }
      const unsigned number = region.getRegionNumber();
      const Formula test = formulas.apply(Operator::Equal, {*selector, formulas.constant(number)});
      const Condition condition = path.condition && conditionFor(test);
      const Params yielded = visit(region.front(), {},
                                   {.isTaken = formulas.apply(Operator::And, {path.isTaken, test}),
                                    .condition = condition,
                                    .failureIsFinal = path.failureIsFinal});
      for (auto [result, own] : llvm::zip(results, yielded))
        if (number == 0 || !own)
          result = own;
        else if (result)
          result = formulas.apply(Operator::Choose, {test, *own, *result});
    }
    return results;
  }

  Params visitConstraint(Operation *op, const Path &path) {
    std::vector<Formula> arguments;
    for (const Param &operand : paramsOf(op->getOperands())) {
      if (!operand)
        reject(op->getLoc(), "param ", arguments.size() + 1,
               " of the constraint is no integer that knobs and constants fix; test what depends "
               "on the program with transform.match.param.cmpi");
      arguments.push_back(*operand);
    }
    const SmtBody body = translateSmt(op->getRegion(0).front(), arguments, formulas);
    for (const auto &[place, holds] : body.assertions)
      require(place, path, holds);
    for (const auto [result, formula] : llvm::zip_equal(op->getResults(), body.results)) {
      const Type type = typeHeldBy(result, IntegerType::get(op->getContext(), 64));
      const auto [least, greatest] = rangeOf(type);
      require(op->getLoc(), path, isWithin(formula, least, greatest),
              concat("an ", spell(type), " from ", formulas.print(formula, trace.space.knobs)));
    }
    trace.constraints[op] = body.results;
    return {body.results.begin(), body.results.end()};
  }

  Trace trace;
  Formulas &formulas = trace.space.formulas;
  llvm::DenseMap<Value, Param> known;
  std::map<std::string, std::size_t> positions; ///< Of the knobs.
  std::vector<Operation *> declarations;        ///< The first op of each knob.
  std::set<std::tuple<std::string, Formula, Formula>> required;
  llvm::DenseMap<Operation *, Params> firstArguments;
  llvm::DenseSet<Operation *> running;
  int visited = 0, depth = 0;
};

} // namespace

Trace traceScript(ModuleOp script) { return Tracer().run(script); }

} // namespace lowtune
