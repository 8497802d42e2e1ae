// The knobs and constraints of a transform script. Free of MLIR.
#pragma once

#include "core/recipe/script/Formulas.h"

namespace lowtune {

struct ScriptRule {
  std::string place; ///< "file.mlir:12"
  Formula isReached, holds;
  /// What is needed, as a noun; empty where `holds` says it best.
  std::string need = {};
};

struct ScriptSpace {
  std::vector<Knob> knobs;
  Formulas formulas;
  std::vector<ScriptRule> rules;

  std::optional<std::string> whyIllegal(const Config &config) const;
  std::vector<Exclusion> exclusions() const;
};

} // namespace lowtune
