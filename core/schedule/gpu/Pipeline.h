// Software pipelining of a main loop whose operands pass through shared memory. With three stages:
//
//   prologue     load 0; load 1
//   step 0       wait for 0; barrier; load 2 into stage 2; compute on stage 0
//   step 1       wait for 1; barrier; load 3 into stage 0; compute on stage 1
//
// One barrier in a step is enough: past it, all threads have finished with the stage that is filled
// next. A single stage needs two.
#pragma once

#include "core/ir/Stmt.h"

namespace lowtune::ir {

/// A thread's part in filling a stage. The computation runs between the two halves, while values
/// that are not copied asynchronously wait in registers.
struct StageFill {
  Block start, finish;
};

struct Pipeline {
  int64_t steps = 1, stages = 1;
  bool async = false; ///< Whether a fill may contain asynchronous copies.
  llvm::function_ref<StageFill(const Expr &step, const Expr &stage)> fill;
  llvm::function_ref<Block(const Expr &step, const Expr &stage)> compute;
};

Block mainLoop(const Pipeline &pipeline, Symbols &symbols);

} // namespace lowtune::ir
