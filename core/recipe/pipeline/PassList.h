// The text of MLIR's --pass-pipeline.
#pragma once

#include <string>
#include <vector>

namespace lowtune {

/// One pipeline on one line, anchored on builtin.module, with no empty element or nesting:
///
///   "func.func(cse,)", "", "builtin.module(func.func(licm), gpu.module())"
///   -> "builtin.module(func.func(cse,licm))"
std::string joinPasses(const std::vector<std::string> &parts);

} // namespace lowtune
