// What recorded runs say about the configs of a task that has never been tuned.
//
// It is a linear model of a config's merit, which experiments/search/learn_priors.py fits and
// writes to search/priors. Each line is a weight and the terms that a config needs to earn it:
//
//   [*]                                    for every task
//   -0.21 packed_threads<                  the knob is below its default
//   [matmul]                               for this kind; [matmul/2] also needs two parallel loops
//   0.05 block_rows=6 panel_vectors=4
//
// `>` is above the default and `!` any other value. Knobs and values are found by name, so one that
// was never recorded earns nothing of its own, and one that is gone does no harm.
#pragma once

#include "core/Space.h"
#include "core/Target.h"
#include "lowtune/values/Computation.h"

namespace lowtune {

class BuiltInPrior {
public:
  /// The space must outlive the prior. Throws InputError for text that is no such model.
  BuiltInPrior(std::string_view model, const Computation &computation, const Space &space);

  /// The model that lowtune ships.
  static std::string_view modelFor(TargetKind kind);

  /// Whether it knows nothing of this space.
  bool empty() const { return effects.empty(); }
  /// How much higher the merit of a canonical config is expected to be than that of the default.
  float operator()(const Config &config) const { return sum(config) - ofDefault; }
  /// The default config of each other family of schedules that it says nothing about.
  std::vector<Config> unknownFamilies() const;

private:
  struct Term {
    std::size_t knob;
    bool namesValue;
    std::vector<bool> holds; ///< For each value of the knob.
  };
  struct Effect {
    float weight;
    std::vector<Term> terms;
  };
  std::optional<Term> resolve(std::string_view text) const;
  void addEffect(std::string_view line);
  float sum(const Config &config) const;

  const Space &space;
  std::vector<Effect> effects;
  float ofDefault = 0;
};

} // namespace lowtune
