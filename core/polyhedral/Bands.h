// The outer loops that isl's scheduler finds for a SCoP.
//
// A band is a set of hyperplanes that no dependence crosses backwards, so its loops can be tiled
// and put in any order. isl skews and shifts loops where that gives a wider band:
//
//   for t { for i { b[i] = a[i - 1] + a[i + 1] }        S0[t, i] -> (t, 2t + i)
//           for i { a[i] = b[i - 1] + b[i + 1] } }      S1[t, i] -> (t, 2t + i + 1)
//
// Statements are fused only where they depend on each other in a cycle.
#pragma once

#include "core/polyhedral/Slice.h"

namespace lowtune::polyhedral {

/// What a hyperplane does to the element that the main statement of its band stores.
enum class Role : std::uint8_t {
  Step,   ///< It stays: time, or the depth of a product.
  Row,    ///< It moves by whole rows.
  Column, ///< It moves along a row.
};

struct Member {
  Hyperplane hyperplane;
  Role role = Role::Step;
  int64_t extent = 1;
  bool isCoincident = false; ///< No dependence crosses it within an iteration of the outer loops.
};

struct Band {
  std::vector<int> statements;
  int main = 0;                ///< The statement with the most instances.
  std::vector<Member> members; ///< By role.
  bool isInLoop = false;
  /// Whether instances of the main statement wait for each other even within one step.
  bool hasRecurrence = false;
  /// What runs in each iteration, if the band is one loop that has to run in order.
  std::vector<Band> children;
};

/// In the order in which they run. Nothing if the scheduler finds no schedule within its quota.
std::optional<std::vector<Band>> findBands(const Scop &scop);

} // namespace lowtune::polyhedral
