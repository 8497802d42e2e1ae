// The ways a task can be lowered: named knobs and their constraints.
#pragma once

#include "lowtune/values/KnobValue.h"

#include <cstdint>
#include <functional>
#include <optional>
#include <random>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

namespace lowtune {

/// For each knob of a space, the position of its value.
struct Config {
  std::vector<int> choices;
  auto operator<=>(const Config &) const = default;
};

/// When a knob means anything, in terms of the knobs before it: any one of the clauses, each of
/// which needs all of its terms. The default, one empty clause, always holds.
///
///   Condition::is("schedule", {"packed"}) && Condition::is("depth_unroll", {2, 4})
struct Condition {
  /// The knob applies, and has one of the values.
  struct Term {
    std::string knob;
    std::vector<KnobValue> values;
    bool operator==(const Term &) const = default;
  };
  using Clause = std::vector<Term>;
  std::vector<Clause> clauses = {Clause()};

  static Condition is(std::string knob, std::vector<KnobValue> values);
  static Condition never() { return {.clauses = {}}; }
};
Condition operator&&(const Condition &left, const Condition &right);
Condition operator||(Condition left, const Condition &right);
/// "schedule=packed and depth_unroll=2|4 or schedule=loops", "always" or "never".
std::string toString(const Condition &condition);

struct Knob {
  std::string name;
  std::vector<KnobValue> values;
  Condition condition = {};
  /// The schedule family that declares it; empty for a knob that all share. Where a space has
  /// several families, `condition` also tests the knob `schedule`.
  std::string family = {};
};

class Space {
public:
  /// Why a config is ruled out, with the value and the limit; nothing where it is legal.
  using Constraint = std::function<std::optional<std::string>(const Config &)>;

  /// Throws InputError for a condition on anything but an earlier knob.
  Space(std::vector<Knob> knobs, Config defaultConfig, Constraint constraint);

  const std::vector<Knob> &knobs() const { return allKnobs; }
  const Config &defaultConfig() const { return fallback; }
  std::optional<std::string> whyIllegal(const Config &config) const { return constraint(config); }

  /// The position of the knob with this name.
  std::optional<std::size_t> find(std::string_view name) const;

  bool applies(std::size_t knob, const Config &config) const;
  /// Nothing where the knob applies. Otherwise the rest of a sentence that starts with its name:
  /// "applies only with schedule=loops, and the config has schedule=staged".
  std::optional<std::string> whyIdle(std::size_t knob, const Config &config) const;
  /// Gives the knobs that do not apply their default, so that equal lowerings compare equal.
  Config canonical(Config config) const;

  /// A legal, canonical config. The same seed gives the same config on every platform.
  Config sample(std::mt19937_64 &random) const;
  /// The number of legal canonical configs, estimated from a fixed sample.
  double estimateSize() const;

  /// One stable line: "conversion=affine,indexing=memref,tile0=32". Knobs that do not apply are
  /// left out.
  std::string print(const Config &config) const;
  /// Reads such a line; a knob that it omits takes its default. Throws InputError for an unknown
  /// knob or value. The result is canonical but may be illegal.
  Config parse(const std::string &line) const;

private:
  /// A term by position, since a search tests conditions in its innermost loop.
  struct Test {
    std::size_t knob;
    std::vector<bool> passes; ///< For each value of that knob.
  };
  Test resolve(const Condition::Term &term, std::size_t owner) const;
  bool holds(const Test &test, const Config &config) const;
  std::vector<Condition::Term> unmetTerms(std::size_t knob, const Config &config) const;
  Config draw(std::mt19937_64 &random) const;

  std::vector<Knob> allKnobs;
  std::vector<std::vector<std::vector<Test>>> tests; ///< By knob, clause and term.
  Config fallback;
  Constraint constraint;
};

} // namespace lowtune
