// What lowtune finds on this computer.
#pragma once

#include "lowtune/Common.h"

#pragma GCC visibility push(default)
namespace lowtune {

struct Finding {
  std::string name;
  bool found = false;
  std::string detail; ///< What was found, or what its lack means and how to get it.
  bool isRequired = false;
};

std::vector<Finding> doctor(const Control &control = {});

} // namespace lowtune
#pragma GCC visibility pop
