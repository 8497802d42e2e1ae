// What depends on constants alone is done once.
#include "core/emit/ProgramTable.h"
#include "tests/compiler/Harness.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <set>

namespace lowtune {
namespace {

Program weighted() {
  return loadFile(LOWTUNE_SOURCE_DIR "/tests/inputs/kinds/constant_weights.mlir");
}

TEST(Constants, WorkOnThemAloneComesFirstAndOnce) {
  const Plan plan = weighted().plan;
  EXPECT_EQ(plan.onceSteps().size(), 1U);
  EXPECT_EQ(std::ranges::count(plan.buffers, true, &Buffer::isPrepared), 1);
}

Artifact packedWith(const Program &program, const std::string &knobs) {
  std::vector<std::string> configs;
  configs.reserve(program.tasks.size());
  for (const Task &task : program.tasks)
    configs.push_back(task.summary.starts_with("contraction")
                          ? "schedule=packed,pack_rows=yes,pack_columns=yes,panel_vectors=1," +
                                knobs
                          : "");
  return build(program, cpu, configs);
}

TEST(Constants, ProgramsShareWhatTheyPrepareAlike) {
  const Program program = weighted();
  PersistentNumbers numbers;
  std::set<std::optional<int>> known;
  const auto addedBy = [&](const std::string &knobs) {
    const std::size_t before = known.size();
    for (const auto number :
         numbers.assign(packedWith(program, "vector_side=columns," + knobs).plan))
      known.insert(number);
    return known.size() - before;
  };
  addedBy("block_rows=7");
  EXPECT_EQ(addedBy("block_rows=7,depth_unroll=2,outer_block=columns,indexing=affine"), 0U);
  // Only the weight on the left is packed by rows.
  EXPECT_EQ(addedBy("block_rows=6"), 1U);
}

TEST(Constants, AWeightIsPackedOnceForAllItsUses) {
  const Program program = weighted();
  for (const char *side : {"columns", "rows"}) {
    const Artifact artifact = packedWith(program, std::string("block_rows=7,vector_side=") + side);
    // The square roots, two weights on the right and one on the left.
    EXPECT_EQ(artifact.plan.onceSteps().size(), 4U);
    EXPECT_EQ(Oracle(program).faultOf(artifact), "");
  }
}

} // namespace
} // namespace lowtune
