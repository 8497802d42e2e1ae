// A pass pipeline with knobs, as its TOML file gives it. See docs/recipes.md.
#pragma once

#include "core/recipe/Recipe.h"
#include "core/recipe/pipeline/Expression.h"

#include <array>

namespace lowtune {

/// The variables of its expressions are the knobs, then these, then the facts.
inline constexpr std::array targetVariables{"threads", "cuda", "sm", "vector_bits"};

struct PipelineFile {
  /// One value of a knob. For `true` these are "yes", 1 and "true".
  struct Option {
    KnobValue name;    ///< In a config.
    KnobValue operand; ///< In an expression.
    std::string text;  ///< In place of ${knob}.
  };
  struct Knob {
    std::string name;
    std::vector<Option> options;
  };

  /// The passes are `texts`, with the value of a hole between each two.
  struct Step {
    std::string origin; ///< "recipe.toml:12".
    std::optional<Expression> when;
    std::vector<std::string> texts;
    std::vector<Expression> holes;
  };

  struct Rule {
    std::string origin, text, why;
    Expression test;
  };

  std::vector<Knob> knobs;
  std::vector<std::string> facts; ///< Those that it names.
  std::vector<Step> steps;
  std::vector<Rule> rules;
  RecipeTools tools;
  std::optional<int> compileSeconds;
  std::string canonicalText;

  int firstFact() const { return static_cast<int>(knobs.size() + targetVariables.size()); }
};

/// Throws InputError.
PipelineFile readPipelineFile(const RecipeFile &file, const std::vector<std::string> &factNames);

} // namespace lowtune
