// The CPU runner, in this process.
#include "measure/CpuRunner.h"
#include "core/Error.h"

#include <gtest/gtest.h>

namespace lowtune {
namespace {

TEST(CpuRunner, RefusesCodeForAnotherProcessor) {
  const std::unique_ptr<Runner> runner = makeCpuRunner();
  HostBuffers none;
  Artifact artifact;
  artifact.target.cpu.features += ",+xop,+avx512f"; // No processor has both.
  EXPECT_THROW(runner->run(artifact, none), InputError);
  EXPECT_THROW(runner->time(artifact, none, {}), InputError);
}

} // namespace
} // namespace lowtune
