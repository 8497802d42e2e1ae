// Right kernels give right results, and planted faults are caught and named.
#include "tests/emulator/Matmuls.h"

#include <gmock/gmock.h>

namespace lowtune {
namespace {

using testing::AllOf;
using testing::Each;
using testing::ElementsAre;
using testing::HasSubstr;

constexpr const char *tile = "@tile = internal addrspace(3) global [64 x i32] undef, align 4";

std::string storeGid(const std::string &index, const std::string &type = "i32") {
  return kernelText("ptr %out", concat("%i = ", index, "\n%p = getelementptr ", type,
                                       ", ptr %out, i32 %i\nstore ", type, " 1, ptr %p"));
}

TEST(Run, MultipliesMatrices) {
  for (TestLaunch launch : {naiveMatmul(64), naiveMatmul(64, false), stagedMatmul(128)}) {
    const auto a = launch.buffer<float>(0), b = launch.buffer<float>(1);
    const int size = a.size() == 64 * 64 ? 64 : 128;
    EXPECT_EQ(launch.run().buffer<float>(2), productPlus(a, b, std::vector<float>(a.size()), size));
  }
}

TEST(Run, ReachesEverySpaceThroughGenericPointers) {
  const std::string globals = std::string(tile) + R"(
    @dynamic = external addrspace(3) global [0 x i32], align 16
    @alias = external addrspace(3) global [0 x i32], align 16
    @table = internal addrspace(1) constant [2 x i32] [i32 100, i32 200]
    define internal void @put(ptr %array, i32 %i, i32 %value) noinline {
      %p = getelementptr i32, ptr %array, i32 %i
      store i32 %value, ptr %p
      ret void
    })";
  TestLaunch launch(kernelText("ptr %out", R"(
    %own = alloca [2 x i32]
    %odd = and i32 %tid, 1
    call void @put(ptr %own, i32 %odd, i32 %gid)
    call void @put(ptr addrspacecast (ptr addrspace(3) @tile to ptr), i32 %tid, i32 %gid)
    call void @put(ptr addrspacecast (ptr addrspace(3) @dynamic to ptr), i32 %tid, i32 1000)
    BARRIER
    %other = sub i32 63, %tid
    %pa = getelementptr i32, ptr addrspace(3) @tile, i32 %other
    %pb = getelementptr i32, ptr addrspace(3) @alias, i32 %other
    %pc = getelementptr i32, ptr addrspace(1) @table, i32 %odd
    %pd = getelementptr i32, ptr %own, i32 %odd
    %a = load i32, ptr addrspace(3) %pa
    %b = load i32, ptr addrspace(3) %pb
    %c = load i32, ptr addrspace(1) %pc
    %d = load i32, ptr %pd
    %ab = add i32 %a, %b
    %cd = add i32 %c, %d
    %sum = add i32 %ab, %cd
    call void @put(ptr %out, i32 %gid, i32 %sum))",
                               globals),
                    {2}, {64});
  launch.artifact.kernels[0].dynamicSharedBytes = 256;
  EXPECT_EQ(launch.withInts(128).run().buffer(0),
            tabulate(128, [](int i) { return i / 64 * 128 + 63 + 1100 + i % 2 * 100; }));
  launch.artifact.kernels[0].dynamicSharedBytes = 252;
  EXPECT_THAT(launch.failure(), AllOf(HasSubstr("out of bounds"), HasSubstr("shared dynamic")));
}

TEST(Run, MasksLanesAndCopiesBytes) {
  TestLaunch launch(kernelText("ptr %in, ptr %out", R"(
    %v = call <4 x i32> @llvm.masked.load(ptr align 4 %in, <4 x i1> <i1 1, i1 0, i1 1, i1 0>, <4 x i32> splat (i32 9))
    store <4 x i32> %v, ptr %out
    %p = getelementptr i32, ptr %out, i32 4
    call void @llvm.memcpy(ptr %p, ptr %in, i64 8, i1 false)
    %q = getelementptr i32, ptr %out, i32 6
    call void @llvm.memset(ptr %q, i8 -1, i32 4, i1 false)
    %r = getelementptr i32, ptr %out, i32 7
    call void @llvm.masked.store(<4 x i32> %v, ptr align 4 %r, <4 x i1> <i1 1, i1 1, i1 0, i1 0>))"),
                    {}, {});
  EXPECT_THAT(launch.with<int>({5, 6, 7}).withInts(9).run().buffer(1),
              ElementsAre(5, 9, 7, 9, 5, 6, -1, 5, 9));
}

TEST(Run, ComputesInNarrowFloats) {
  TestLaunch launch(kernelText("ptr %h, ptr %b", R"(
    %x = load half, ptr %h
    %y = load bfloat, ptr %b
    %xx = fmul half %x, %x
    %yy = fmul bfloat %y, %y
    store half %xx, ptr %h
    store bfloat %yy, ptr %b)"),
                    {}, {});
  launch.with<std::uint16_t>({0x3e00}).with<std::uint16_t>({0x3fc0}).run(); // 1.5
  EXPECT_EQ(floatFromBits(Scalar::F16, launch.buffer<std::uint16_t>(0)[0]), 2.25);
  EXPECT_EQ(floatFromBits(Scalar::BF16, launch.buffer<std::uint16_t>(1)[0]), 2.25);
}

TEST(Run, SurvivesDivisionByZero) {
  TestLaunch launch(kernelText("ptr %out", R"(
    %q = sdiv i32 12, %tid
    %p = getelementptr i32, ptr %out, i32 %tid
    store i32 %q, ptr %p)"),
                    {}, {3});
  EXPECT_THAT(launch.withInts(3).run().buffer(0), ElementsAre(testing::_, 12, 6));
}

TEST(Run, FollowsHostLoopsAndPoisonsTemporaries) {
  TestLaunch launch(kernelText("ptr %out, ptr %scratch, i64 %step", R"(
    %old = load i64, ptr %scratch
    store i64 %step, ptr %scratch
    %p = getelementptr i64, ptr %out, i64 %step
    store i64 %old, ptr %p)"),
                    {}, {});
  Plan &plan = launch.with<std::int64_t>({4, 0, 0, 0}).artifact.plan;
  plan.buffers.push_back({.element = Scalar::I64, .size = 1});
  plan.steps = {Repeat{.begin = {1}, .end = {.buffer = 0}, .body = {Launch{0, {0, 1}, {0}}}}};
  EXPECT_EQ(profileKernels(launch.artifact, launch.buffers)[0].launches, 3);
  EXPECT_THAT(launch.run().buffer<std::int64_t>(0), ElementsAre(4, -1, 1, 2));
}

TEST(Races, MissingBarriersAreCaught) {
  EXPECT_THAT(stagedMatmul(64, "BARRIER ; filled").failure(),
              HasSubstr("race: reads offset 0 of shared s"));
  EXPECT_THAT(stagedMatmul(64, "BARRIER ; used").failure(),
              AllOf(HasSubstr("race: "), HasSubstr("of shared s")));
}

TEST(Races, ReadModifyWriteIsCaughtUnlessAtomic) {
  const std::string plain = kernelText("ptr %sum", R"(
    %old = load i32, ptr %sum
    %new = add i32 %old, 1
    store i32 %new, ptr %sum)");
  EXPECT_THAT(TestLaunch(plain, {}, {2}).withInts(1).failure(), HasSubstr("race: writes offset 0"));
  EXPECT_EQ(TestLaunch(plain, {1, 2}, {}).withInts(1).failure(),
            "kernel k, block (0, 1, 0), thread (0, 0, 0): race: reads offset 0 of buffer 0, which "
            "block (0, 0, 0), thread (0, 0, 0) wrote with no barrier in between");
  const std::string atomic = "%old = atomicrmw add ptr %sum, i32 1 monotonic\n";
  EXPECT_THAT(TestLaunch(kernelText("ptr %sum", atomic), {3}, {50}).withInts(1).run().buffer(0),
              ElementsAre(150));
  EXPECT_THAT(TestLaunch(kernelText("ptr %sum", atomic + "%seen = load i32, ptr %sum"), {}, {2})
                  .withInts(1)
                  .failure(),
              HasSubstr("race"));
}

TEST(Races, AnAtomicDoesNotHideThePlainWriteBeforeIt) {
  const std::string text = kernelText("ptr %sum", R"(
    %first = icmp eq i32 %tid, 0
    br i1 %first, label %clear, label %add
  clear:
    store i32 0, ptr %sum
    br label %add
  add:
    BARRIER
    %old = atomicrmw add ptr %sum, i32 1 monotonic)");
  EXPECT_EQ(TestLaunch(text, {}, {2}).withInts(1).failure(), "");
  EXPECT_THAT(TestLaunch(replaced(text, "BARRIER", ""), {}, {2}).withInts(1).failure(),
              HasSubstr("race"));
}

TEST(Races, EqualValuesRaceAndNeighbouringBytesDoNot) {
  EXPECT_THAT(TestLaunch(storeGid("lshr i32 %gid, 1", "i8"), {}, {8}).withInts(2).failure(),
              HasSubstr("race: writes offset 0"));
  EXPECT_THAT(TestLaunch(storeGid("add i32 %gid, 0", "i8"), {2}, {4}).withInts(2).run().buffer(0),
              Each(0x01010101));
}

TEST(Races, AreSeenThroughTwoNamesOfOneBuffer) {
  TestLaunch launch(kernelText("ptr %in, ptr %out", R"(
    %next = xor i32 %tid, 1
    %p = getelementptr i32, ptr %in, i32 %next
    %q = getelementptr i32, ptr %out, i32 %tid
    %v = load i32, ptr %p
    store i32 %v, ptr %q)"),
                    {}, {2});
  EXPECT_EQ(launch.withInts(2).withInts(2).failure(), "");
  launch.artifact.plan.steps = {Launch{0, {0, 0}}};
  EXPECT_THAT(launch.failure(), HasSubstr("race"));
}

TEST(Races, ABarrierOrdersGlobalMemoryWithinABlockOnly) {
  const std::string text = kernelText("ptr %data", R"(
    %p = getelementptr i32, ptr %data, i32 %gid
    store i32 1, ptr %p
    BARRIER
    %other = xor i32 %gid, 32
    %q = getelementptr i32, ptr %data, i32 %other
    %v = load i32, ptr %q)");
  EXPECT_EQ(TestLaunch(text, {}, {64}).withInts(64).failure(), "");
  EXPECT_THAT(TestLaunch(text, {2}, {32}).withInts(64).failure(), HasSubstr("race"));
}

TEST(Bounds, OverrunsNameTheBufferAndOffset) {
  EXPECT_EQ(TestLaunch(storeGid("add i32 %gid, 0"), {2}, {64}).withInts(100).failure(),
            "kernel k, block (1, 0, 0), thread (36, 0, 0): out of bounds: writes 4 bytes at offset "
            "400 of buffer 0, which has 400 bytes");
  EXPECT_THAT(TestLaunch(storeGid("sub i32 %gid, 1"), {}, {}).withInts(1).failure(),
              HasSubstr("at offset -4 of buffer 0"));
  EXPECT_THAT(TestLaunch(storeGid("add i32 %gid, 0"), {}, {}).withInts(0).failure(),
              HasSubstr("which has 0 bytes"));
}

TEST(Bounds, AFarOverrunDoesNotLandInTheNextBuffer) {
  const std::string text = replaced(storeGid("add i32 %gid, 1024"), "%out)", "%out, ptr %next)");
  EXPECT_THAT(TestLaunch(text, {}, {}).withInts(64).withInts(1 << 16).failure(),
              HasSubstr("at offset 4096 of buffer 0"));
}

TEST(Bounds, PrivateArraysAreChecked) {
  const Module module = ptxModule(R"(.local .align 4 .b8 array[16];
    mov.u64 %d0, array;  mad.wide.u32 %d0, tid, 4, %d0;  st.local.u32 [%d0], 1;)");
  EXPECT_EQ(TestLaunch(module, {}, {4}).withInts(1).failure(), "");
  EXPECT_THAT(TestLaunch(module, {}, {5}).withInts(1).failure(),
              HasSubstr("offset 16 of private memory"));
}

TEST(Bounds, AHostPointerIsCaught) {
  int onHost = 7;
  TestLaunch launch(kernelText("ptr %holder", "%p = load ptr, ptr %holder\nstore i32 1, ptr %p"),
                    {}, {});
  EXPECT_THAT(launch.with<int *>({&onHost}).failure(), HasSubstr("a host pointer"));
  EXPECT_EQ(onHost, 7);
}

TEST(Bounds, MisalignedAccessesAreCaught) {
  const std::string text = kernelText("ptr %in", R"(
    %p = getelementptr i32, ptr %in, i32 %tid
    %v = load <4 x i32>, ptr %p, align 16)");
  EXPECT_THAT(TestLaunch(text, {}, {2}).withInts(8).failure(),
              HasSubstr("misaligned: reads 16 bytes at offset 4"));
  EXPECT_EQ(TestLaunch(replaced(text, "align 16", "align 4"), {}, {2}).withInts(8).failure(), "");
}

TEST(Bounds, ASharedArrayIsOnlyAsAlignedAsItsNeighboursLeaveIt) {
  auto failure = [](int alignment, int neighbourBytes) {
    return TestLaunch(ptxModule("st.shared.u32 [other], 0;  st.shared.v4.u32 [tile], {0, 0, 0, 0};",
                                concat(".shared .align ", alignment, " .b8 tile[64];",
                                       ".shared .align 4 .b8 other[", neighbourBytes, "];")),
                      {}, {})
        .withInts(1)
        .failure();
  };
  EXPECT_THAT(failure(4, 20), HasSubstr("alignment is only 4"));
  EXPECT_EQ(failure(4, 32), "");
  EXPECT_EQ(failure(16, 20), "");
}

TEST(Bounds, ConstantsCannotBeWritten) {
  TestLaunch launch(storeGid("add i32 %gid, 0"), {}, {});
  Buffer &buffer = launch.withInts(1).artifact.plan.buffers[0];
  buffer.role = BufferRole::Constant;
  buffer.data = Blob::of(Bytes(4));
  EXPECT_THAT(launch.failure(), HasSubstr("write to a constant"));
}

TEST(Shared, DoesNotCarryOverFromTheLastBlock) {
  const std::string text = kernelText("", R"(
    %first = icmp eq i32 %bid, 0
    br i1 %first, label %write, label %read
  write:
    store i32 1, ptr addrspace(3) @tile
    br label %read
  read:
    %v = load i32, ptr addrspace(3) @tile)",
                                      tile);
  EXPECT_THAT(TestLaunch(text, {2}, {}).failure(),
              HasSubstr("block (1, 0, 0), thread (0, 0, 0): unwritten shared memory"));
}

TEST(Barriers, DivergenceIsCaught) {
  auto failure = [](int low, const std::string &other) {
    const std::string body = concat("setp.ge.u32 %p0, tid, ", low, ";  @%p0 bra other;",
                                    "bar.sync 0;  ret;  other: ", other);
    return TestLaunch(ptxModule(body), {}, {64}).withInts(1).failure();
  };
  for (const int low : {32, 40}) {
    EXPECT_THAT(failure(low, ""), AllOf(HasSubstr("divergent barrier"),
                                        HasSubstr(concat("thread (", low, ", 0, 0) has exited"))));
    EXPECT_THAT(failure(low, "bar.sync 0;"), HasSubstr("waits at another"));
  }
}

TEST(Launches, PastALimitAreIllegal) {
  const std::string text = kernelText("", "");
  auto reason = [](TestLaunch launch) { return launch.failure(FailureKind::Illegal); };
  EXPECT_THAT(reason({text, {1, 70001}, {}}), HasSubstr("grid y is 70001"));
  EXPECT_THAT(reason({text, {0}, {}}), HasSubstr("grid x is 0"));
  EXPECT_THAT(reason({text, {}, {64, 32}}), HasSubstr("threads is 2048"));
  EXPECT_THAT(reason({replaced(text, "@k()", R"(@k() "nvvm.reqntid"="32,2")"), {}, {32}}),
              HasSubstr("block y is 1"));
  EXPECT_THAT(reason({kernelText("ptr %a", ""), {}, {}}), HasSubstr("parameters"));
  TestLaunch launch(text, {}, {1024});
  launch.artifact.kernels[0].resources = {.registers = 65};
  EXPECT_THAT(reason(launch), HasSubstr("65 registers"));
  launch.artifact.kernels[0].dynamicSharedBytes = 228 << 10;
  EXPECT_THAT(reason(launch), HasSubstr("dynamic shared memory"));
}

TEST(Launches, UnknownInstructionsAndTrapsAreNamed) {
  auto reason = [](const std::string &body) {
    return TestLaunch(kernelText("", body, "declare void @mystery()"), {}, {})
        .failure(FailureKind::CompileError);
  };
  EXPECT_THAT(reason(R"(%t = call i32 asm sideeffect "mov.u32 $0, %pm0;", "=r"())"),
              HasSubstr("`%pm0`"));
  EXPECT_THAT(reason(R"(%t = call i32 asm sideeffect "add.odd.s32 $0, 1, 2;", "=r"())"),
              HasSubstr("the instruction `add.odd.s32` (line "));
  EXPECT_THAT(reason("call void @mystery()"), HasSubstr("mystery"));
  EXPECT_THAT(reason(R"(call void asm sideeffect "brkpt;", ""())"), HasSubstr("`brkpt`"));
  EXPECT_THAT(TestLaunch(kernelText("", "call void @llvm.trap()"), {}, {}).failure(),
              HasSubstr("trap"));
}

} // namespace
} // namespace lowtune
