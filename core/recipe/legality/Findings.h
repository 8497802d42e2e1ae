// The facts by name, and the analyses that fill them in. docs/study.md says what each allows.
#pragma once

#include "core/recipe/RecipeTask.h"

#include "mlir/IR/BuiltinOps.h"

#include <array>

namespace lowtune::legality {

class Dependences;

struct Finding : Fact {
  explicit Finding(const char *name) : Fact{.name = name} {}
};

/// A pass takes one set of options for all nests, so each fact holds for the worst of them. A band
/// is a run of perfectly nested affine.for ops; a nest's band starts at the top of the function.
struct Findings {
  /// How many loops of a band have knobs of their own.
  static constexpr int namedLoops = 3;

  // The steps of the front end that have work.
  Finding hasCalls{"has_calls"}, hasTosa{"has_tosa"}, hasTensors{"has_tensors"};
  Finding hasForall{"has_forall"}, hasLinalg{"has_linalg"}, hasMemrefIndices{"has_memref_indices"};
  Finding hasAffineLoops{"has_affine_loops"};
  Finding onlyLinalg{"only_linalg"};

  // For passes that reorder iterations.
  Finding depth{"depth"}, innerDepth{"inner_depth"}, longest{"longest"};
  Finding tileable{"tileable"}, sinkable{"sinkable"}, permutable{"permutable"};
  Finding jamTrips{"jam_trips"};

  // For passes that read affine accesses.
  Finding transparent{"transparent"}, hoistable{"hoistable"}, unrollable{"unrollable"};
  Finding hasVectorLoops{"has_vector_loops"}, vectorTrips{"vector_trips"};
  Finding vectorPosition{"vector_position"};

  // For convert-affine-for-to-gpu.
  Finding parallelDepth{"parallel_depth"}, boxes{"boxes"}, affineUses{"affine_uses"};
  struct Trips {
    Finding longest, shortest, divisor;
  };
  std::array<Trips, namedLoops> trips{
      {{Finding("longest0"), Finding("shortest0"), Finding("divisor0")},
       {Finding("longest1"), Finding("shortest1"), Finding("divisor1")},
       {Finding("longest2"), Finding("shortest2"), Finding("divisor2")}}};

  // For convert-parallel-loops-to-gpu.
  Finding launchDepth{"launch_depth"}, linalgLaunches{"linalg_launches"};
  Finding launchTrips{"launch_trips"};

  std::vector<Fact *> all();
};

/// Gives a fact the value that it keeps unless some op speaks against it.
void assume(Fact &fact, std::int64_t value, const std::string &reason = "");

// Each changes the fact only in its own direction. The reason is "file:line" and `why`.
void lowerTo(Fact &fact, std::int64_t value, mlir::Operation *op, const std::string &why);
void raiseTo(Fact &fact, std::int64_t value, mlir::Operation *op, const std::string &why);
/// To the greatest common divisor of its value and this one.
void divideInto(Fact &fact, std::int64_t value, mlir::Operation *op, const std::string &why);

// These take the affine loops that the front end leaves.
void findBandFacts(mlir::ModuleOp loops, Dependences &dependences, Findings &found);
void findAccessFacts(mlir::ModuleOp loops, Dependences &dependences, Findings &found);
/// After findAccessFacts. `linalg` is the program before its linalg ops became loops, or null.
void findLaunchFacts(mlir::ModuleOp loops, mlir::ModuleOp linalg, Findings &found);

} // namespace lowtune::legality
