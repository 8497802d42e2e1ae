// A pipeline for one program and target: the values of its variables under each choice of knobs.
#pragma once

#include "core/recipe/pipeline/PipelineFile.h"

namespace lowtune {

/// A Config here has a choice for each knob of the file.
class Binding {
public:
  Binding(std::shared_ptr<const PipelineFile> file, const Recipe::Situation &situation);

  using Values = std::vector<const KnobValue *>;
  Values valuesOf(const Config &config) const;
  /// The knobs among its variables.
  std::vector<int> knobsIn(const Expression &expression) const;
  /// The reasons of the facts among its variables, each once.
  std::vector<std::string> reasonsIn(const Expression &expression) const;

  const std::shared_ptr<const PipelineFile> file;
  std::vector<Knob> knobs; ///< All those of the file, with no conditions.

private:
  std::vector<KnobValue> constants; ///< The variables after the knobs.
  std::vector<std::string> reasons; ///< One for each fact.
};

/// Under which values of the knobs before it a knob can change the pipeline. With
///
///   { when = "route == 'scf' and tiled", passes = "scf-parallel-loop-tiling{...=${tile}}" }
///
/// `tiled` applies with route=scf, and `tile` with route=scf and tiled=yes.
Condition conditionOf(int knob, const Binding &binding);

} // namespace lowtune
