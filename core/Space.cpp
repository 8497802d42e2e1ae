#include "core/Space.h"

#include "core/Error.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/ADT/StringExtras.h"

namespace lowtune {

std::string toString(const KnobValue &value) {
  return std::visit([](const auto &held) { return concat(held); }, value);
}

Condition Condition::is(std::string knob, std::vector<KnobValue> values) {
  return values.empty() ? never() : Condition{{Clause{Term{std::move(knob), std::move(values)}}}};
}

Condition operator&&(const Condition &left, const Condition &right) {
  Condition both = Condition::never();
  for (const Condition::Clause &first : left.clauses)
    for (const Condition::Clause &second : right.clauses)
      llvm::append_range(both.clauses.emplace_back(first), second);
  return both;
}

Condition operator||(Condition left, const Condition &right) {
  llvm::append_range(left.clauses, right.clauses);
  return llvm::is_contained(left.clauses, Condition::Clause()) ? Condition() : std::move(left);
}

static std::string printTerm(const Condition::Term &term, llvm::StringRef separator) {
  return term.knob + "=" +
         llvm::join(llvm::map_range(term.values, [](const KnobValue &v) { return toString(v); }),
                    separator);
}

std::string toString(const Condition &condition) {
  std::vector<std::string> clauses;
  for (const Condition::Clause &clause : condition.clauses) {
    const auto terms =
        llvm::map_to_vector(clause, [](const Condition::Term &t) { return printTerm(t, "|"); });
    clauses.push_back(terms.empty() ? "always" : llvm::join(terms, " and "));
  }
  return clauses.empty() ? "never" : llvm::join(clauses, " or ");
}

Space::Space(std::vector<Knob> knobs, Config defaultConfig, Constraint constraint)
    : allKnobs(std::move(knobs)), tests(allKnobs.size()), fallback(std::move(defaultConfig)),
      constraint(std::move(constraint)) {
  for (std::size_t k = 0; k < allKnobs.size(); ++k) {
    for (const Condition::Clause &clause : allKnobs[k].condition.clauses) {
      std::vector<Test> &resolved = tests[k].emplace_back();
      for (const Condition::Term &term : clause)
        resolved.push_back(resolve(term, k));
    }
  }
}

Space::Test Space::resolve(const Condition::Term &term, std::size_t owner) const {
  Test test{.knob = find(term.knob).value_or(owner), .passes = {}};
  if (test.knob >= owner)
    throw InputError(concat("the condition of the knob ", allKnobs[owner].name, " names '",
                            term.knob, "', which is not a knob declared before it"));
  for (const KnobValue &value : allKnobs[test.knob].values)
    test.passes.push_back(llvm::is_contained(term.values, value));
  return test;
}

std::optional<std::size_t> Space::find(std::string_view name) const {
  const auto knob = llvm::find_if(allKnobs, [&](const Knob &k) { return k.name == name; });
  return knob == allKnobs.end() ? std::nullopt
                                : std::optional<std::size_t>(knob - allKnobs.begin());
}

bool Space::holds(const Test &test, const Config &config) const {
  return test.passes[config.choices[test.knob]] && applies(test.knob, config);
}

bool Space::applies(std::size_t knob, const Config &config) const {
  return llvm::any_of(tests[knob], [&](const std::vector<Test> &clause) {
    return llvm::all_of(clause, [&](const Test &test) { return holds(test, config); });
  });
}

/// The first term that fails in each clause of an idle knob. A term on a knob that is idle itself
/// gives way to the reasons for that.
std::vector<Condition::Term> Space::unmetTerms(std::size_t knob, const Config &config) const {
  std::vector<Condition::Term> unmet;
  for (auto [terms, clause] : llvm::zip_equal(allKnobs[knob].condition.clauses, tests[knob])) {
    const auto failed = llvm::find_if(clause, [&](const Test &t) { return !holds(t, config); });
    for (const Condition::Term &term : applies(failed->knob, config)
                                           ? std::vector{terms[failed - clause.begin()]}
                                           : unmetTerms(failed->knob, config))
      if (!llvm::is_contained(unmet, term))
        unmet.push_back(term);
  }
  return unmet;
}

std::optional<std::string> Space::whyIdle(std::size_t knob, const Config &config) const {
  if (applies(knob, config))
    return std::nullopt;
  std::vector<std::string> needed, present;
  for (const Condition::Term &term : unmetTerms(knob, config)) {
    const std::size_t k = *find(term.knob);
    needed.push_back(printTerm(term, " or "));
    if (std::string setting = term.knob + "=" + toString(allKnobs[k].values[config.choices[k]]);
        !llvm::is_contained(present, setting))
      present.push_back(std::move(setting));
  }
  if (needed.empty())
    return "has no effect on this task";
  return concat("applies only with ", llvm::join(needed, ", or with "), ", and the config has ",
                llvm::join(present, " and "));
}

Config Space::canonical(Config config) const {
  for (std::size_t k = 0; k < allKnobs.size(); ++k)
    if (!applies(k, config))
      config.choices[k] = fallback.choices[k];
  return config;
}

Config Space::draw(std::mt19937_64 &random) const {
  Config config;
  for (const Knob &knob : allKnobs)
    config.choices.push_back(static_cast<int>(random() % knob.values.size()));
  return canonical(std::move(config));
}

Config Space::sample(std::mt19937_64 &random) const {
  constexpr int attempts = 2000;
  for (int i = 0; i < attempts; ++i)
    if (Config config = draw(random); !whyIllegal(config))
      return config;
  // Legal configs are too rare to hit: walk away from the default, one legal step at a time.
  Config config = fallback;
  for (std::size_t step = 0; step < 8 * allKnobs.size(); ++step) {
    Config next = config;
    const std::size_t k = random() % allKnobs.size();
    next.choices[k] = static_cast<int>(random() % allKnobs[k].values.size());
    next = canonical(std::move(next));
    if (!whyIllegal(next))
      config = std::move(next);
  }
  return config;
}

double Space::estimateSize() const {
  // A canonical config is drawn with probability 1 / (product of the sizes of its live knobs).
  constexpr int draws = 4000;
  std::mt19937_64 random(0); // NOLINT(bugprone-random-generator-seed): the figure must be stable.
  double total = 0;
  for (int i = 0; i < draws; ++i) {
    const Config config = draw(random);
    if (whyIllegal(config))
      continue;
    double weight = 1;
    for (std::size_t k = 0; k < allKnobs.size(); ++k)
      if (applies(k, config))
        weight *= static_cast<double>(allKnobs[k].values.size());
    total += weight;
  }
  return std::max(1.0, total / draws);
}

std::string Space::print(const Config &config) const {
  std::vector<std::string> parts;
  for (std::size_t k = 0; k < allKnobs.size(); ++k)
    if (applies(k, config))
      parts.push_back(allKnobs[k].name + "=" + toString(allKnobs[k].values[config.choices[k]]));
  return llvm::join(parts, ",");
}

Config Space::parse(const std::string &line) const {
  Config config = fallback;
  llvm::SmallVector<llvm::StringRef> parts;
  llvm::SplitString(line, parts, ",");
  // Without `schedule`, the first knob of a family decides it. Users write such lines, and a task
  // that has since gained a second family has them stored.
  const std::optional<std::size_t> schedule = find("schedule");
  bool hasFamily = !schedule;
  for (llvm::StringRef part : parts) {
    if (part.trim().empty())
      continue;
    const std::string name = part.split('=').first.trim().str();
    const std::string text = part.split('=').second.trim().str();
    const std::optional<std::size_t> knob = find(name);
    if (!knob)
      throw InputError(concat(
          "the config names the unknown knob '", name, "'; the knobs are ",
          llvm::join(llvm::map_to_vector(allKnobs, [](const Knob &k) { return k.name; }), ", ")));
    const auto values =
        llvm::map_to_vector(allKnobs[*knob].values, [](const KnobValue &v) { return toString(v); });
    const auto *value = llvm::find(values, text);
    if (value == values.end())
      throw InputError(concat("the config sets ", name, " to '", text, "'; its values are ",
                              llvm::join(values, ", ")));
    config.choices[*knob] = static_cast<int>(value - values.begin());
    if (const std::string &family = allKnobs[*knob].family; !hasFamily && !family.empty()) {
      const std::vector<KnobValue> &families = allKnobs[*schedule].values;
      if (const auto own = llvm::find(families, KnobValue(family)); own != families.end())
        config.choices[*schedule] = static_cast<int>(own - families.begin());
      hasFamily = true;
    }
    hasFamily |= knob == schedule;
  }
  return canonical(std::move(config));
}

} // namespace lowtune
