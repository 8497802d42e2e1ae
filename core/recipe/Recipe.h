// A recipe as a space of lowerings. Free of MLIR headers.
#pragma once

#include "core/Space.h"
#include "core/Target.h"
#include "core/recipe/RecipeTask.h"

#include <memory>
#include <span>

namespace lowtune {

/// What runs a recipe that needs passes or dialects which lowtune does not have.
struct RecipeTools {
  std::string opt; ///< As the recipe gives it: a path from its folder, or a name on PATH.
  std::vector<std::string> passPlugins, dialectPlugins;
  /// A pipeline that takes the user's dialects to upstream's and does nothing else.
  std::string reference;

  bool areUsed() const { return !opt.empty() || !passPlugins.empty() || !dialectPlugins.empty(); }
};

inline constexpr int mostCompileSeconds = 86400;

enum class RecipeKind : std::uint8_t { Pipeline, Script };

class Recipe {
public:
  virtual ~Recipe() = default;

  virtual RecipeKind kind() const = 0;
  /// The same for files that differ only in comments, spacing and line ends.
  virtual std::string canonicalText() const = 0;
  /// Whether it asks about the program, so that the facts have to be found.
  virtual bool needsFacts() const { return false; }

  /// One program on one target.
  struct Situation {
    Target target;
    std::span<const Fact> facts = {};
  };
  /// It outlives the recipe and the situation. Its default is the first value of each knob, or else
  /// some legal config. Only where none is found is the default illegal.
  virtual Space space(const Situation &situation) const = 0;
  virtual std::vector<Exclusion> exclusions(const Situation &situation) const = 0;
  /// For a config of that space: the text that `mlir-opt --pass-pipeline` takes, or the script with
  /// each choice selected, which stock MLIR's interpreter runs from @__transform_main.
  virtual std::string select(const Situation &situation, const Config &config) const = 0;

  RecipeTools tools;
  int compileSeconds = 120;
};

// These throw InputError, with the line at fault.
std::unique_ptr<Recipe> parseRecipe(const RecipeFile &file);
std::unique_ptr<Recipe> parsePipeline(const RecipeFile &file,
                                      const std::vector<std::string> &factNames);
std::unique_ptr<Recipe> parseScript(const RecipeFile &file);

/// The first value of each knob where that is legal. Else the legal config with the earliest values
/// that a bounded search finds, if it finds one. For Recipe::space.
Space withFirstLegalDefault(std::vector<Knob> knobs, Space::Constraint constraint);

/// A name that a config line can hold for any text: "8x8" for "8,8", "none" for "".
std::string valueNameFor(std::string_view text);

} // namespace lowtune
