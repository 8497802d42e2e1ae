#include "core/recipe/pipeline/Binding.h"

#include "core/recipe/pipeline/Combinations.h"

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/STLExtras.h"

#include <map>

namespace lowtune {

Binding::Binding(std::shared_ptr<const PipelineFile> given, const Recipe::Situation &situation)
    : file(std::move(given)) {
  for (const PipelineFile::Knob &knob : file->knobs) {
    const auto names = llvm::map_range(knob.options, std::mem_fn(&PipelineFile::Option::name));
    knobs.push_back({knob.name, {names.begin(), names.end()}});
  }
  const Target &target = situation.target;
  constants = {target.threads, std::int64_t{target.isCuda()}, target.sm, target.cpu.vectorBits};
  for (const std::string &name : file->facts) {
    const auto fact = std::ranges::find(situation.facts, name, &Fact::name);
    const bool isKnown = fact != situation.facts.end();
    constants.emplace_back(isKnown ? fact->value : 0);
    reasons.push_back(isKnown ? fact->reason : "");
  }
}

Binding::Values Binding::valuesOf(const Config &config) const {
  Values values;
  values.reserve(file->knobs.size() + constants.size());
  for (auto [knob, choice] : llvm::zip_equal(file->knobs, config.choices))
    values.push_back(&knob.options[choice].operand);
  for (const KnobValue &constant : constants)
    values.push_back(&constant);
  return values;
}

std::vector<int> Binding::knobsIn(const Expression &expression) const {
  std::vector<int> named = expression.variables();
  std::erase_if(named, [&](int variable) { return variable >= std::ssize(knobs); });
  return named;
}

std::vector<std::string> Binding::reasonsIn(const Expression &expression) const {
  std::vector<std::string> found;
  for (const int variable : expression.variables())
    if (const int fact = variable - file->firstFact();
        fact >= 0 && !reasons[fact].empty() && !llvm::is_contained(found, reasons[fact]))
      found.push_back(reasons[fact]);
  return found;
}

namespace {

/// A test that cannot be evaluated makes the config illegal, which is an outcome of its own.
enum class Outcome : std::uint8_t { Skipped, Runs, Fails };

/// `table` has a truth value for each combination of `knobs`. A knob that makes no difference is
/// left out, since it may not apply.
Condition conditionFrom(llvm::ArrayRef<char> table, llvm::ArrayRef<int> knobs,
                        const PipelineFile &file) {
  if (llvm::all_equal(table))
    return table.front() != 0 ? Condition() : Condition::never();
  const PipelineFile::Knob &knob = file.knobs[knobs.front()];
  const std::size_t size = table.size() / knob.options.size();
  std::map<std::vector<char>, std::vector<KnobValue>> groups;
  for (auto [i, option] : llvm::enumerate(knob.options))
    groups[table.slice(i * size, size).vec()].push_back(option.name);
  Condition any = Condition::never();
  for (const auto &[rest, values] : groups)
    any = any || ((groups.size() == 1 ? Condition() : Condition::is(knob.name, values)) &&
                  conditionFrom(rest, knobs.drop_front(), file));
  return any;
}

Condition conditionIn(const PipelineFile::Step &step, int knob, const Binding &binding) {
  const bool isInPasses = llvm::any_of(step.holes, [&](const Expression &hole) {
    return llvm::is_contained(hole.variables(), knob);
  });
  const std::vector<int> tested = step.when ? binding.knobsIn(*step.when) : std::vector<int>();
  if (!isInPasses && !llvm::is_contained(tested, knob))
    return Condition::never();

  // The earlier knobs change slowest, and this one fastest.
  std::vector<int> order = tested;
  std::erase(order, knob);
  const llvm::ArrayRef earlier = llvm::ArrayRef(tested).take_while([&](int k) { return k < knob; });
  order.push_back(knob);
  std::vector<Outcome> outcomes;
  if (!step.when || !forEachCombination(binding.knobs, order, [&](const Config &config) {
        try {
          const bool runs = isTrue(step.when->evaluate(binding.valuesOf(config)));
          outcomes.push_back(runs ? Outcome::Runs : Outcome::Skipped);
        } catch (const ExpressionError &) {
          outcomes.push_back(Outcome::Fails);
        }
      }))
    return {};

  const PipelineFile &file = *binding.file;
  std::size_t rows = 1;
  for (const int k : earlier)
    rows *= file.knobs[k].options.size();
  std::vector<char> matters(rows);
  const std::size_t values = file.knobs[knob].options.size();
  for (std::size_t i = 0; i < outcomes.size(); ++i)
    if (outcomes[i] != outcomes[i - i % values] || (isInPasses && outcomes[i] == Outcome::Runs))
      matters[i / (outcomes.size() / rows)] = 1;
  return conditionFrom(matters, earlier, file);
}

} // namespace

Condition conditionOf(int knob, const Binding &binding) {
  Condition any = Condition::never();
  for (const PipelineFile::Step &step : binding.file->steps)
    for (const Condition::Clause &clause : conditionIn(step, knob, binding).clauses)
      if (!llvm::is_contained(any.clauses, clause))
        any = any || Condition{{clause}};
  return any;
}

} // namespace lowtune
