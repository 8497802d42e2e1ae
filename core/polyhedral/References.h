// The elements that a statement's instances touch.
//
// Subscripts of the loop IR are flat. They are taken apart again (delinearised), since isl is slow
// and its sets ragged with coefficients such as the length of a row:
//
//   a[400*i + j - 399], with 0 <= j < 399     =>     a[i - 1, j + 1]
#pragma once

#include "core/polyhedral/Scop.h"

namespace lowtune::polyhedral {

struct Reference {
  ir::ArrayId array = 0;
  bool isWrite = false;
  /// It is the one store of its statement, or a load of what that store overwrites.
  bool isOfResult = false;
  std::vector<isl::pw_aff> subscripts; ///< None where they are not affine.
  isl::map elements;
};

/// For each statement, its accesses to the arrays that some statement writes.
std::vector<std::vector<Reference>> referencesOf(Scop &scop, const ir::IdSet &written);

} // namespace lowtune::polyhedral
