#include "core/schedule/gpu/Pipeline.h"

namespace lowtune::ir {

/// Loads a step, with `work` running while the loads are in flight. Every step commits a group of
/// copies, also an empty one, so that a fixed number of pending groups always means the same.
static Block loadStep(const Pipeline &pipeline, const Expr &step, Block work = {}) {
  StageFill fill = pipeline.fill(step, step % pipeline.stages);
  Block block = when(less(step, pipeline.steps), std::move(fill.start));
  if (pipeline.async)
    block.emplace_back(commitCopies());
  append(block, std::move(work));
  append(block, when(less(step, pipeline.steps), std::move(fill.finish)));
  return block;
}

/// Past this, all but the last `pending` steps that were loaded are visible to the whole block.
static Block awaitLoads(const Pipeline &pipeline, int64_t pending) {
  return pipeline.async ? Block{waitForCopies(pending), barrier()} : Block{barrier()};
}

static Block singleBuffered(const Pipeline &pipeline, const Expr &step) {
  Block block = loadStep(pipeline, step);
  append(block, awaitLoads(pipeline, 0));
  append(block, pipeline.compute(step, 0));
  block.emplace_back(barrier());
  return block;
}

static Block overlapped(const Pipeline &pipeline, const Expr &step) {
  Block block = awaitLoads(pipeline, pipeline.stages - 2);
  append(block, loadStep(pipeline, step + (pipeline.stages - 1),
                         pipeline.compute(step, step % pipeline.stages)));
  return block;
}

Block mainLoop(const Pipeline &pipeline, Symbols &symbols) {
  Block block;
  for (int64_t step = 0; step < pipeline.stages - 1; ++step)
    append(block, loadStep(pipeline, step));
  append(block, repeat(symbols, 0, pipeline.steps, [&](const Expr &step) {
           return pipeline.stages == 1 ? singleBuffered(pipeline, step)
                                       : overlapped(pipeline, step);
         }));
  return block;
}

} // namespace lowtune::ir
