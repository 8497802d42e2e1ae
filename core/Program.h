// An imported program: its distinct tasks, and the plan that runs them.
#pragma once

#include "core/Plan.h"
#include "core/Signature.h"
#include "core/Target.h"
#include "lowtune/values/Computation.h"

namespace lowtune {

/// What one launch of a task has to do, whatever its schedule.
struct Demand {
  double flops = 0; ///< Float arithmetic as its plain loops have it; a function such as exp is 1.
  double bytes = 0; ///< Of its buffers, were each element read once and written once at most.
};

struct RecipeTask;

/// One kernel's worth of work, in canonical form. Under a recipe, a whole program.
struct Task {
  /// Hex digest of `source` and `precision`: free of names, locations and weight values.
  std::string key;
  std::string summary; ///< summaryOf(computation). People are shown titleOf(computation).
  std::string source;  ///< An MLIR function of plain loops over `buffers`, then `counters`.
  Precision precision = Precision::Default;
  std::vector<Buffer> buffers;    ///< All have the role Argument.
  std::vector<IntRange> counters; ///< The values that each host loop counter takes.
  std::int64_t count = 0;         ///< Launches in one call of the program.
  /// The most terms that one float result accumulates; sets the tolerance of the output check.
  std::int64_t reductionLength = 1;
  /// The least precise float type that the task computes in; F64 where it uses none.
  Scalar narrowestFloat = Scalar::F64;
  double operations = 0;        ///< Scalar operations and accesses in one launch.
  std::optional<Demand> demand; ///< Absent where conditions or varying bounds decide it.
  Computation computation = {};
  /// Null for lowtune's own schedules. With one, `source` only serves to find similar tasks.
  std::shared_ptr<const RecipeTask> recipe = {};
  /// Those of `buffers` that a call of the program finds in memory, and not in a cache.
  std::vector<int> coldBuffers = {};
};

struct Program {
  Signature signature;
  Plan plan; ///< Launch::kernel is an index into `tasks`.
  std::vector<Task> tasks;
  /// For each task, its host loops and then its own loops, as they stand at its first use.
  std::vector<std::vector<LoopVerdict>> loops;
  /// The bufferized program before any analysis of ours, as MLIR bytecode: the reference.
  std::string original;
  std::vector<std::string> notes; ///< Upgrades and repairs that the import made.
  /// The alternatives that gave these tasks, as a config line; see core/Alternatives.h.
  std::string partition = {};
  /// The lines that give this program other tasks.
  std::vector<std::string> otherPartitions = {};
};

} // namespace lowtune
