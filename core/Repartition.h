// The other ways to cut an imported program into tasks. Free of MLIR headers.
#pragma once

#include "core/Program.h"

namespace lowtune {

/// All that it takes to partition a program again. The file is not read a second time.
struct Original {
  std::string module; ///< Program::original.
  Signature signature;
  Precision precision = Precision::Default;
};

/// Equal for partitions with the same tasks and the same launches of them.
std::string partitionKey(const Program &program);

/// Under a line of core/AlternativeSpace.h. The result has no notes and no `original`. Throws
/// InputError.
Program repartition(const Original &original, const std::string &alternatives);

/// The partitionKey under each line. Throws InputError.
std::vector<std::string> partitionKeys(const Original &original,
                                       const std::vector<std::string> &lines);

} // namespace lowtune
