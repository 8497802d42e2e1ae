// Finds each task's and each program's counterpart on the other side.
#pragma once

#include "api/compare/Side.h"

namespace lowtune {

/// One of them may be null.
template <typename Entry>
struct Pair {
  const Entry *first = nullptr, *second = nullptr;

  bool isComplete() const { return first && second; }
};

/// In the order of CompareResult's lists.
struct Pairs {
  std::vector<Pair<TaskEntry>> tasks;
  std::vector<Pair<ProgramEntry>> programs;
};

/// By key, or else by what they compute.
std::vector<Pair<TaskEntry>> pairTasks(const Sides &sides);
/// By file name, function, arguments and the recipe's name, or else by their tasks.
std::vector<Pair<ProgramEntry>> pairPrograms(const Sides &sides);

} // namespace lowtune
