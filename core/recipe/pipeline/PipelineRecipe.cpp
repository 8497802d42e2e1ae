// The space of a pass pipeline with knobs.
#include "core/Error.h"
#include "core/recipe/pipeline/Binding.h"
#include "core/recipe/pipeline/Combinations.h"
#include "core/recipe/pipeline/PassList.h"

#include "llvm/ADT/StringExtras.h"

namespace lowtune {
namespace {

using Rule = PipelineFile::Rule;

/// The space has only the knobs that can change the pipeline. The others keep their first value.
class BoundPipeline {
public:
  BoundPipeline(std::shared_ptr<const PipelineFile> given, const Recipe::Situation &situation)
      : binding(std::move(given), situation), file(*binding.file), unconstrained(findKnobs()) {
    for (const Rule &rule : file.rules)
      if (std::vector<int> knobs = binding.knobsIn(rule.test);
          llvm::all_of(knobs, [&](int knob) { return places[knob].has_value(); }))
        rules.emplace_back(&rule, std::move(knobs));
  }

  const std::vector<Knob> &knobs() const { return unconstrained.knobs(); }

  std::optional<std::string> whyIllegal(const Config &config) const {
    const Config whole = widen(config);
    const Binding::Values values = binding.valuesOf(whole);
    for (const auto &[rule, named] : rules)
      if (llvm::all_of(named, [&](int k) { return unconstrained.applies(*places[k], config); }))
        if (std::optional<std::string> why = whyBroken(*rule, values))
          return why;
    try {
      for (const PipelineFile::Step &step : file.steps)
        fill(step, whole, values, [](const std::string &) {});
    } catch (const ExpressionError &error) {
      return error.what();
    }
    return std::nullopt;
  }

  std::string passesOf(const Config &config) const {
    const Config whole = widen(config);
    std::vector<std::string> parts;
    for (const PipelineFile::Step &step : file.steps) {
      parts.emplace_back();
      fill(step, whole, binding.valuesOf(whole),
           [&](const std::string &text) { parts.back() += text; });
    }
    return joinPasses(parts);
  }

  std::vector<Exclusion> exclusions() const {
    std::vector<Exclusion> found;
    for (const auto &[rule, named] : rules)
      if (auto settings = settingsWhere(binding.knobs, named, [&](const Config &config) {
            return whyBroken(*rule, binding.valuesOf(config)).has_value();
          }))
        found.push_back({std::move(*settings), reasonOf(*rule)});
    return found;
  }

private:
  Space findKnobs() {
    std::vector<Knob> live;
    for (auto [k, knob] : llvm::enumerate(binding.knobs)) {
      Condition condition = conditionOf(static_cast<int>(k), binding);
      places.push_back(condition.clauses.empty() ? std::nullopt : std::optional(live.size()));
      if (places.back())
        live.push_back({knob.name, knob.values, std::move(condition)});
    }
    Config first{std::vector<int>(live.size())};
    return {std::move(live), std::move(first), {}};
  }

  Config widen(const Config &config) const {
    Config whole;
    for (const std::optional<std::size_t> &place : places)
      whole.choices.push_back(place ? config.choices[*place] : 0);
    return whole;
  }

  std::string reasonOf(const Rule &rule) const {
    std::string reason = rule.why.empty() ? rule.origin + " requires " + rule.text : rule.why;
    if (const std::vector<std::string> facts = binding.reasonsIn(rule.test); !facts.empty())
      reason += ": " + llvm::join(facts, "; ");
    return reason;
  }

  std::optional<std::string> whyBroken(const Rule &rule, const Binding::Values &values) const {
    try {
      return isTrue(rule.test.evaluate(values)) ? std::nullopt : std::optional(reasonOf(rule));
    } catch (const ExpressionError &error) {
      return concat(rule.origin, ": in '", rule.text, "', ", error.what());
    }
  }

  /// Gives the step's passes piece by piece. Throws ExpressionError.
  void fill(const PipelineFile::Step &step, const Config &whole, const Binding::Values &values,
            llvm::function_ref<void(const std::string &)> take) const try {
    if (step.when && !isTrue(step.when->evaluate(values)))
      return;
    for (auto [hole, text] : llvm::zip_first(step.holes, step.texts)) {
      take(text);
      if (const std::optional<int> knob = hole.asVariable(); knob && *knob < std::ssize(places))
        take(file.knobs[*knob].options[whole.choices[*knob]].text);
      else
        take(toString(hole.evaluate(values)));
    }
    take(step.texts.back());
  } catch (const ExpressionError &error) {
    throw ExpressionError(concat(step.origin, ": in this step ", error.what()));
  }

  const Binding binding;
  const PipelineFile &file;
  std::vector<std::optional<std::size_t>> places; ///< In the space, for each knob of the file.
  const Space unconstrained;
  /// With their knobs; without the rules that name one which is not in the space.
  std::vector<std::pair<const Rule *, std::vector<int>>> rules;
};

class PipelineRecipe final : public Recipe {
public:
  explicit PipelineRecipe(PipelineFile read)
      : file(std::make_shared<const PipelineFile>(std::move(read))) {
    tools = file->tools;
    compileSeconds = file->compileSeconds.value_or(compileSeconds);
  }

  RecipeKind kind() const override { return RecipeKind::Pipeline; }
  std::string canonicalText() const override { return file->canonicalText; }
  bool needsFacts() const override { return !file->facts.empty(); }

  Space space(const Situation &situation) const override {
    const auto bound = std::make_shared<const BoundPipeline>(file, situation);
    return withFirstLegalDefault(bound->knobs(),
                                 [bound](const Config &c) { return bound->whyIllegal(c); });
  }
  std::vector<Exclusion> exclusions(const Situation &situation) const override {
    return BoundPipeline(file, situation).exclusions();
  }
  std::string select(const Situation &situation, const Config &config) const override {
    return BoundPipeline(file, situation).passesOf(config);
  }

private:
  std::shared_ptr<const PipelineFile> file;
};

} // namespace

std::unique_ptr<Recipe> parsePipeline(const RecipeFile &file,
                                      const std::vector<std::string> &factNames) {
  return std::make_unique<PipelineRecipe>(readPipelineFile(file, factNames));
}

} // namespace lowtune
