// A scatter is checked and timed on indices that reach its output.
#include "tests/compiler/Harness.h"

#include <gtest/gtest.h>

namespace lowtune {
namespace {

TEST(Scatter, TestDataReachesEveryRow) {
  const Program program = loadFile(LOWTUNE_SOURCE_DIR "/tests/inputs/kinds/tm_scatter.mlir");
  const std::optional<IntRange> rows = program.plan.buffers[1].range;
  ASSERT_TRUE(rows);
  EXPECT_EQ(rows->lo, 0);
  EXPECT_EQ(rows->hi, 7);
}

} // namespace
} // namespace lowtune
