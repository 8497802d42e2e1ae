// The figures of a profile, from made-up times and roofs.
#include "api/Roofline.h"
#include "core/codegen/Ptxas.h"
#include "core/codegen/Toolkit.h"
#include "measure/Probes.h"
#include "measure/emulator/Emulator.h"

#include <gmock/gmock.h>

namespace lowtune {
namespace {

using testing::ElementsAre;

constexpr std::int64_t mebi = 1 << 20;
Target sm90() { return {.kind = TargetKind::Cuda, .sm = 90}; }

/// Each of 8 layers reads 1 MiB of its own weights, and updates 16 KiB.
struct Layers : testing::Test {
  Layers() {
    const Buffer state{.size = 4096, .read = true, .written = true};
    const Buffer weights{.size = mebi / 4, .role = BufferRole::Constant, .read = true};
    program.tasks = {{.buffers = {state, weights},
                      .narrowestFloat = Scalar::F32,
                      .demand = Demand{1e3, mebi + (32 << 10)}}};
    program.plan.buffers = {state};
    for (int layer = 1; layer <= 8; ++layer) {
      program.plan.buffers.push_back(weights);
      launches.push_back({.buffers = {0, layer}});
    }
  }

  Roofline roofline(std::int64_t count = 1, const Target &target = {}) const {
    std::vector<TimedLaunch> timed;
    timed.reserve(launches.size());
    for (const Launch &launch : launches)
      timed.push_back({&launch, count});
    return {program, target, timed};
  }

  Program program;
  std::vector<Launch> launches;
  const Roofs roofs{4e9, 2e9, {{mebi, 100e9}, {8 * mebi, 10e9}, {4 * mebi, 1}, {16 << 10, 1e12}}};
};

TEST_F(Layers, WeightsComeFromTheMemoryThatHoldsThemAll) {
  EXPECT_THAT(roofline().workingSets(), ElementsAre(mebi, 8 * mebi));
  const RoofTime time = roofline().timeOf(0, roofs).value();
  EXPECT_DOUBLE_EQ(time.micros, mebi / 10e3);
  EXPECT_EQ(time.kind, RoofKind::Bandwidth);
}

TEST_F(Layers, WeightsThatAreReadAgainMayBeCached) {
  const double cached = (mebi + (32 << 10)) / 100e3;
  EXPECT_DOUBLE_EQ(roofline(/*count=*/3).timeOf(0, roofs).value().micros, 3 * cached);
  for (Launch &launch : launches)
    launch.buffers[1] = 1;
  EXPECT_DOUBLE_EQ(roofline().timeOf(0, roofs).value().micros, cached);
}

TEST_F(Layers, ArithmeticHasTheRoofOfItsType) {
  program.tasks[0].demand = Demand{8e9, mebi + (32 << 10)};
  EXPECT_DOUBLE_EQ(roofline().timeOf(0, roofs).value().micros, 2e6);
  EXPECT_EQ(roofline().timeOf(0, roofs).value().kind, RoofKind::Arithmetic);
  program.tasks[0].narrowestFloat = Scalar::F64;
  EXPECT_DOUBLE_EQ(roofline().timeOf(0, roofs).value().micros, 4e6);
}

TEST_F(Layers, UnknownWorkAndTensorCoresHaveNoRoof) {
  program.tasks[0].narrowestFloat = Scalar::F16;
  program.tasks[0].computation.form = LoopForm::Contraction;
  EXPECT_TRUE(roofline().timeOf(0, roofs));
  EXPECT_FALSE(roofline(1, sm90()).timeOf(0, roofs));
  program.tasks[0].demand.reset();
  EXPECT_FALSE(roofline().timeOf(0, roofs));
}

TEST(Rows, SumTheEntriesOfALayer) {
  const Computation product{.kind = TaskKind::Matmul}, rows{.kind = TaskKind::Softmax};
  const CallProfile profile{
      .entries = {{"s", rows, "f:2", "attention", 2, 10, 1e3, 4e3, {{2, RoofKind::Bandwidth}}},
                  {"m", product, "f:1", "attention", 1, 30, 7e3, 4e3, {{18, RoofKind::Arithmetic}}},
                  {"m", product, "f:3", "", 1, 15, 7e3, 4e3, {{9, RoofKind::Arithmetic}}},
                  {"s", rows, "f:3", "", 1, 45}}};
  EXPECT_EQ(usualGrouping(profile), ProfileBy::Layer);
  const std::vector<ProfileRow> layers = summarize(profile, ProfileBy::Layer);
  ASSERT_EQ(layers.size(), 2U);
  EXPECT_EQ(layers[0].name, "f:3");
  EXPECT_FALSE(layers[0].roofFraction) << "most of its time has no roof";
  const ProfileRow &attention = layers[1];
  EXPECT_EQ(titleOf(attention.tasks), "matmul, softmax");
  EXPECT_EQ(attention.launches, 3);
  EXPECT_DOUBLE_EQ(attention.share, 0.4);
  EXPECT_DOUBLE_EQ(attention.flopsPerSecond.value(), 8e3 / 40e-6);
  EXPECT_DOUBLE_EQ(attention.roofFraction.value(), 0.5);
  EXPECT_EQ(attention.roofKind, RoofKind::Arithmetic);
  EXPECT_DOUBLE_EQ(summarize(profile, ProfileBy::Kind).at(1).micros, 45);
}

TEST(GpuProbes, DoTheWorkThatTheyClaim) {
  for (const Scalar type : {Scalar::F32, Scalar::F64}) {
    const GpuProbeKernel probe = arithmeticKernel(sm90(), type, 1);
    const Counts counts = profileKernels(probe.artifact, {}).at(0).counts;
    const double flops = 2 * 32 * (type == Scalar::F32 ? counts.fp32 : counts.fp64);
    EXPECT_NEAR(flops / probe.amount, 1, 0.01);
  }
  // The pieces wrap around, and the emulator would find an access outside the buffer.
  const GpuProbeKernel probe = bandwidthKernel(sm90(), 128 << 10, 5);
  HostBuffers none;
  makeEmulator(sm90().sm)->run(probe.artifact, none);
  const Counts counts = profileKernels(probe.artifact, {}).at(0).counts;
  EXPECT_DOUBLE_EQ(32 * counts.loadSectors, probe.amount);
  EXPECT_EQ(counts.storeSectors, 0);
}

TEST(GpuProbes, Assemble) {
  if (toolkit().ptxas.empty())
    GTEST_SKIP() << "there is no ptxas";
  for (GpuProbeKernel probe :
       {arithmeticKernel(sm90(), Scalar::F32, 1), arithmeticKernel(sm90(), Scalar::F64, 1),
        bandwidthKernel(sm90(), largestWorkingSet, 1)}) {
    assemblePtx(toolkit().ptxas, probe.artifact.modules[0].ptx, sm90().sm, probe.artifact.kernels);
    EXPECT_EQ(probe.artifact.kernels[0].resources.value().spillBytes, 0);
  }
}

} // namespace
} // namespace lowtune
