// lowtune-opt on the text of the loop IR.
#pragma once

#include "core/Target.h"

#include "llvm/Support/raw_ostream.h"

#include <string>
#include <vector>

namespace lowtune {

struct LoopIrRequest {
  std::string path; ///< "-" is the standard input.
  std::vector<std::string> passes;
  Precision precision = Precision::Default;
  std::string alternatives; ///< A line of core/AlternativeSpace.h.
  std::string splitMarker;  ///< What stands between the functions of the file; empty for one.
};

/// Parses and verifies each function, runs the passes on it and prints it. Throws InputError.
void runOnLoopIr(const LoopIrRequest &request, llvm::raw_ostream &out);

} // namespace lowtune
