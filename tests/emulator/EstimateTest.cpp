// The counts are exact on small kernels, and the estimate ranks variants as a GPU would.
#include "tests/emulator/Matmuls.h"

#include <gtest/gtest.h>

namespace lowtune {
namespace {

/// Each thread loads a `type` that lies `stride` words after its neighbour's.
TestLaunch stridedLoad(const std::string &type, int stride, int blocks, int threads,
                       int offset = 0) {
  TestLaunch launch(kernelText("ptr %in", concat("%p = getelementptr [", stride,
                                                 " x i32], ptr %in, i32 %gid, i32 ", offset,
                                                 "\n%v = load ", type, ", ptr %p")),
                    {blocks}, {threads});
  launch.withInts(blocks * threads * stride + offset + 4);
  return launch;
}

TEST(Counts, SectorsOfGlobalRequests) {
  struct Case {
    std::string type;
    int stride, offset;
    double requests, sectors, use;
  };
  for (const Case &each : {Case{"i32", 1, 0, 1, 4, 1},
                           {"i32", 1, 1, 1, 5, 0.8},
                           {"i32", 2, 0, 1, 8, 0.5},
                           {"i32", 32, 0, 1, 32, 0.125},
                           {"i32", 0, 0, 1, 1, 0.125},
                           {"<4 x i32>", 4, 0, 1, 16, 1}}) {
    // 2,000 warps, of which only some are run.
    const Counts counts = stridedLoad(each.type, each.stride, 1000, 64, each.offset).counts();
    EXPECT_DOUBLE_EQ(counts.globalRequests, 2000 * each.requests);
    EXPECT_DOUBLE_EQ(counts.loadSectors, 2000 * each.sectors) << each.stride;
    EXPECT_DOUBLE_EQ(counts.sectorUse(), each.use) << each.stride;
  }
}

TEST(Counts, AGlobalRequestPassesThroughBanksAndTags) {
  auto wavefronts = [](int stride) {
    return stridedLoad("i32", stride, 1, 32).counts().globalWavefronts;
  };
  EXPECT_DOUBLE_EQ(wavefronts(1), 1);
  EXPECT_DOUBLE_EQ(wavefronts(8), 8);
  EXPECT_DOUBLE_EQ(wavefronts(35), 9.2);
}

TEST(Counts, NeighbouringSharedLoadsAreOneWhereTheyAreAligned) {
  auto requests = [](int stride) {
    const Module module =
        ptxModule(concat("mov.u32 %r0, tile;  mad.lo.s32 %r0, tid, ", stride, R"(, %r0;
      ld.shared.u32 %r1, [%r0];  ld.shared.u32 %r2, [%r0+4];)"),
                  ".shared .align 16 .b8 tile[512];");
    return TestLaunch(module, {}, {32}).withInts(1).counts().sharedRequests;
  };
  EXPECT_EQ(requests(8), 1);
  EXPECT_EQ(requests(12), 2);
}

TEST(Counts, AVectorWiderThanItsAlignmentIsSplit) {
  const std::string text = kernelText("ptr %out", R"(
    %p = getelementptr <4 x i32>, ptr %out, i32 %tid
    store <4 x i32> zeroinitializer, ptr %p, align 4)");
  const Counts counts = TestLaunch(text, {}, {32}).withInts(128).counts();
  EXPECT_EQ(counts.globalRequests, 4);
  EXPECT_EQ(counts.storeSectors, 64);
}

/// The wavefronts and conflicts of one warp's `load` through %p, which is `stride` words a lane.
std::pair<double, double> sharedLoad(const std::string &load, int stride) {
  auto countsWith = [&](const std::string &instruction) {
    const std::string text =
        kernelText("",
                   concat(R"(
      %row = getelementptr [40 x i32], ptr addrspace(3) @tile, i32 %tid
      call void @llvm.memset(ptr addrspace(3) align 16 %row, i8 0, i32 160, i1 false)
      BARRIER
      %p = getelementptr [)",
                          stride, " x i32], ptr addrspace(3) @tile, i32 %tid\n", instruction),
                   "@tile = internal addrspace(3) global [1280 x i32] undef, align 16");
    return TestLaunch(text, {}, {32}).counts();
  };
  static const Counts filling = countsWith("");
  const Counts counts = countsWith("%v = " + load);
  return {counts.sharedWavefronts - filling.sharedWavefronts,
          counts.bankConflicts - filling.bankConflicts};
}

TEST(Counts, BankConflicts) {
  using Pair = std::pair<double, double>;
  auto load = [](const std::string &type) { return "load " + type + ", ptr addrspace(3) %p"; };
  EXPECT_EQ(sharedLoad(load("i32"), 0), Pair(1, 0));
  EXPECT_EQ(sharedLoad(load("i32"), 1), Pair(1, 0));
  EXPECT_EQ(sharedLoad(load("i32"), 2), Pair(2, 1));
  EXPECT_EQ(sharedLoad(load("i32"), 32), Pair(32, 31));
  EXPECT_EQ(sharedLoad(load("i32"), 33), Pair(1, 0));
  EXPECT_EQ(sharedLoad(load("<2 x i32>"), 2), Pair(2, 0));
  EXPECT_EQ(sharedLoad(load("<4 x i32>"), 4), Pair(4, 0));
  EXPECT_EQ(sharedLoad(load("<4 x i32>"), 8), Pair(8, 4));
  EXPECT_EQ(sharedLoad(load("<4 x i32>"), 0), Pair(2, 0));
  const std::string ldmatrix =
      "call {i32, i32} @llvm.nvvm.ldmatrix.sync.aligned.m8n8.x2.b16(ptr addrspace(3) %p)";
  EXPECT_EQ(sharedLoad(ldmatrix, 32), Pair(16, 14));
  EXPECT_EQ(sharedLoad(ldmatrix, 36), Pair(2, 0));
}

TEST(Counts, OperationsOfAMatmul) {
  constexpr double size = 512, multiplyAdds = size * size * size / 32;
  const Counts naive = naiveMatmul(size).counts(), staged = stagedMatmul(size).counts();
  EXPECT_DOUBLE_EQ(naive.fp32, multiplyAdds);
  EXPECT_DOUBLE_EQ(naive.globalRequests, 2 * multiplyAdds + size * size / 32);
  EXPECT_DOUBLE_EQ(naive.distinctLoadSectors, naive.blocks * 2 * 16 * size / 8);
  EXPECT_DOUBLE_EQ(staged.fp32, multiplyAdds);
  EXPECT_DOUBLE_EQ(staged.barriers, staged.blocks * 8 * 2 * size / 16);
  EXPECT_DOUBLE_EQ(staged.sectorUse(), 1);
}

TEST(Estimate, IsOneRepeatableSampleAndSaysSo) {
  const TestLaunch launch = stridedLoad("i32", 1, 1000, 64);
  const auto emulator = makeEmulator(90);
  EXPECT_EQ(emulator->device().evidence, Evidence::Estimated);
  EXPECT_EQ(emulator->time(launch.artifact, launch.buffers, {}).samples,
            std::vector{launch.micros()});
}

TEST(Estimate, RanksMatmuls) {
  const double staged = stagedMatmul(1024).micros(), naive = naiveMatmul(1024).micros();
  EXPECT_LT(2 * staged, naive);
  EXPECT_LT(2 * naive, naiveMatmul(1024, /*coalesced=*/false).micros());
}

TEST(Estimate, PrefersAFullCardAndFullWarps) {
  auto micros = [](int blocks, int threads) {
    const std::string text = kernelText("ptr %data", concat(R"(
      br label %loop
    loop:
      %i = phi i32 [%gid, %entry], [%next, %loop]
      %p = getelementptr float, ptr %data, i32 %i
      %x = load float, ptr %p
      %y = fadd float %x, 1.0
      store float %y, ptr %p
      %next = add i32 %i, )",
                                                            blocks * threads, R"(
      %again = icmp ult i32 %next, 1048576
      br i1 %again, label %loop, label %done
    done:)"));
    return TestLaunch(text, {blocks}, {threads}).withInts(1 << 20).micros();
  };
  const double full = micros(1024, 256);
  EXPECT_LT(4 * full, micros(8, 256));
  EXPECT_LT(2 * full, micros(65536, 4));
}

TEST(Estimate, ChargesForSpillsAndLowOccupancy) {
  TestLaunch launch = naiveMatmul(512);
  auto micros = [&](KernelResources resources) {
    launch.artifact.kernels[0].resources = resources;
    return launch.micros();
  };
  const double lean = micros({.registers = 32});
  EXPECT_LT(lean, micros({.registers = 200}));
  EXPECT_LT(lean, micros({.registers = 32, .spillBytes = 64}));
}

TEST(Estimate, ScalesSampledLaunchesOfAHostLoop) {
  TestLaunch launch = stridedLoad("i32", 1, 100, 64);
  const double once = launch.micros();
  launch.artifact.plan.steps = {Repeat{.end = {1000}, .body = launch.artifact.plan.steps}};
  EXPECT_DOUBLE_EQ(launch.counts().blocks, 100 * 1000);
  EXPECT_NEAR(launch.micros(), 1000 * once, 1e-6);
}

TEST(Estimate, RunsEveryBlockWhereSkippingSomeLeadsAKernelAstray) {
  // The first launch leaves a permutation, through which the second scatters.
  TestLaunch launch(kernelText("ptr %from, ptr %to", R"(
    %p = getelementptr i32, ptr %from, i32 %gid
    %index = load i32, ptr %p
    %q = getelementptr i32, ptr %to, i32 %index
    store i32 %gid, ptr %q)"),
                    {100}, {32});
  Plan &plan =
      launch.with(tabulate(3200, [](int i) { return 3199 - i; })).withInts(3200).artifact.plan;
  plan.buffers.push_back({.element = Scalar::I32, .size = 3200});
  plan.steps = {Launch{0, {0, 2}}, Launch{0, {2, 1}}};
  EXPECT_DOUBLE_EQ(launch.counts().sectorUse(), 1);
}

} // namespace
} // namespace lowtune
