// What only PTX from other compilers has: its syntax, calls, named barriers and hand-made locks.
#include "tests/emulator/Harness.h"

#include <gmock/gmock.h>

#include <bit>
#include <cmath>

namespace lowtune {
namespace {

using testing::Each;
using testing::ElementsAre;
using testing::HasSubstr;

TestLaunch launchOf(const std::string &body, int blocks, int threads, int words,
                    const std::string &globals = "") {
  return TestLaunch(ptxModule(body, globals), {blocks}, {threads}).withInts(words);
}

TEST(Ptx, BadTextIsRefusedWithItsLine) {
  auto reason = [](const std::string &body) {
    return launchOf(body, 1, 1, 1).failure(FailureKind::CompileError);
  };
  EXPECT_THAT(reason("add.s32 %r0, 1 2;"),
              HasSubstr("line 9 of the PTX: expected `;`, but found `2`"));
  EXPECT_THAT(reason("bra nowhere;"), HasSubstr("line 9 of the PTX jumps to no label"));
  EXPECT_THAT(reason("add.s32 %r9, 1, 2;"), HasSubstr("`%r9`"));
  EXPECT_THAT(reason("add.s32 %r0, 1;"), HasSubstr("2 operands"));
  EXPECT_THAT(reason(std::string(100, '{')), HasSubstr("nest at most"));
}

TEST(Ptx, EveryPrefixOfAModuleIsRunOrRefused) {
  const std::string whole =
      ptxModule("@!%p0 st.global.v2.u32 [own+-8], {%r0, 0x1U};",
                ".global .u64 table[2] = {generic(table)+8, 0d3FF0000000000000};")
          .ptx;
  for (std::size_t length = 0; length < whole.size(); ++length)
    EXPECT_NE(TestLaunch({.ptx = whole.substr(0, length)}, {}, {})
                  .withInts(1)
                  .failure(FailureKind::CompileError),
              "");
}

TEST(Ptx, BracesScopeRegistersAndLabels) {
  const std::string addThree =
      "{ .reg .b32 n;  mov.u32 n, 3;  again: add.s32 %r0, %r0, 1;  sub.s32 n, n, 1;"
      "  setp.gt.s32 %p0, n, 0;  @%p0 bra again; }";
  EXPECT_THAT(launchOf("mov.u32 %r0, 0;" + addThree + addThree + "st.u32 [own], %r0;", 1, 2, 2)
                  .run()
                  .buffer(0),
              Each(6));
}

TEST(Ptx, LanesMeetAgainAfterABlockThatIsOutOfLine) {
  const std::string body = R"(
    mov.u32 %r0, 0;
  head:
    setp.eq.u32 %p0, %r0, tid;  @%p0 bra rare;
  latch:
    activemask.b32 %r1;  add.s32 %r0, %r0, 1;  setp.lt.u32 %p1, %r0, 4;  @%p1 bra head;
    st.u32 [own], %r1;  ret;
  rare:
    bra latch;)";
  EXPECT_THAT(launchOf(body, 1, 4, 4).run().buffer(0), Each(15));
}

TEST(Ptx, FunctionsRecurse) {
  const std::string sum = R"(
  .func (.param .b32 total) sum(.param .b32 last) {
    .reg .b32 n, m;  .reg .pred done;  .param .b32 in;  .param .b32 out;
    ld.param.b32 n, [last];  st.param.b32 [total], 0;  setp.eq.s32 done, n, 0;  @done ret;
    sub.s32 m, n, 1;  st.param.b32 [in], m;  call (out), sum, (in);  ld.param.b32 m, [out];
    add.s32 m, m, n;  st.param.b32 [total], m;
  })";
  const std::string body = R"(.param .b32 in;  .param .b32 out;
    st.param.b32 [in], START;  call (out), sum, (in);  ld.param.b32 %r0, [out];  st.u32 [own], %r0;)";
  EXPECT_THAT(launchOf(replaced(body, "START", "tid"), 1, 5, 5, sum).run().buffer(0),
              ElementsAre(0, 1, 3, 6, 10));
  EXPECT_THAT(launchOf(replaced(body, "START", "-1"), 1, 1, 1, sum).failure(),
              HasSubstr("stack overflow"));
}

TEST(Stack, AllocasLieApartUntilTheStackIsRestored) {
  const std::string body = R"(
    mov.u32 %r0, 0;  mov.b64 %d0, 64;
    alloca.u64 %d1, %d0, 16;  st.local.u32 [%d1], tid;
  again:
    stacksave.u64 %d2;
    alloca.u64 %d3, %d0;  st.local.u32 [%d3+60], 100;  ld.local.u32 %r1, [%d3+60];
    RESTORE
    add.u32 %r0, %r0, 1;  setp.lt.u32 %p0, %r0, 1000;  @%p0 bra again;
    ld.local.u32 %r2, [%d1];  add.u32 %r2, %r2, %r1;  st.u32 [own], %r2;)";
  EXPECT_THAT(launchOf(replaced(body, "RESTORE", "stackrestore.u64 %d2;"), 1, 3, 3).run().buffer(0),
              ElementsAre(100, 101, 102));
  EXPECT_THAT(launchOf(replaced(body, "RESTORE", ""), 1, 1, 1).failure(),
              HasSubstr("stack overflow"));
}

TEST(Heap, ServesEachThreadUntilItIsFull) {
  const std::string declarations = R"(
    .extern .func (.param .b64 got) malloc(.param .b64 bytes);
    .extern .func free(.param .b64 address);)";
  const std::string body = R"(
    { .param .b64 bytes;  .param .b64 got;  st.param.b64 [bytes], 1000000;
      call.uni (got), malloc, (bytes);  ld.param.b64 %d0, [got]; }
    st.u32 [%d0+8], tid;  bar.sync 0;  ld.u32 %r0, [%d0+8];
    setp.eq.u32 %p0, bid, 0;  @%p0 st.u32 [own], %r0;)";
  const std::string release =
      "{ .param .b64 address;  st.param.b64 [address], %d0;  call.uni free, (address); }";
  EXPECT_THAT(launchOf(body + release + body + release, 2, 8, 8, declarations).run().buffer(0),
              ElementsAre(0, 1, 2, 3, 4, 5, 6, 7));
  EXPECT_THAT(launchOf(body + body, 1, 8, 8, declarations).failure(), HasSubstr("out of memory"));
  EXPECT_THAT(launchOf(body + release + release, 1, 1, 1, declarations).failure(),
              HasSubstr("frees it twice"));
}

TEST(NamedBarriers, OrderOnlyTheirOwnWarps) {
  // Warp 0 writes, warp 1 waits for it, and warp 2 takes no part.
  const std::string body = R"(
    shr.u32 %r0, tid, 5;  setp.eq.u32 %p0, %r0, 0;  setp.eq.u32 %p1, %r0, 1;  setp.eq.u32 %p2, %r0, READER;
    @%p0 st.u32 [own], 7;  @%p0 bar.arrive 1, 64;  @%p1 bar.sync 1, COUNT;
    @%p2 ld.u32 %r1, [data];)";
  auto failure = [&](const char *reader, const std::string &count) {
    return launchOf(
               replaced(replaced(replaced(body, "READER", reader), "COUNT", count), "64", count), 1,
               96, 32)
        .failure();
  };
  EXPECT_EQ(failure("1", "64"), "");
  EXPECT_THAT(failure("2", "64"), HasSubstr("race"));
  EXPECT_THAT(failure("1", "96"), HasSubstr("for 96 threads, but only 64 come"));
}

TEST(Handovers, TheLastBlockMayReadWhatTheOthersFenced) {
  const std::string body = R"(
    mad.wide.u32 %d0, bid, 4, data;  st.u32 [%d0+4], bid;
    FENCE  atom.add.u32 %r0, [data], 1;  setp.ne.u32 %p0, %r0, 2;  @%p0 ret;
    ld.u32 %r1, [data+8];  st.u32 [data+16], %r1;)";
  EXPECT_THAT(launchOf(replaced(body, "FENCE", "membar.gl;"), 3, 1, 5).run().buffer(0),
              ElementsAre(3, 0, 1, 2, 1));
  EXPECT_THAT(launchOf(replaced(body, "FENCE", ""), 3, 1, 5).failure(), HasSubstr("race"));
}

TEST(Handovers, ASpinLockIsTakenInTurn) {
  const std::string body = R"(
  spin:
    atom.cas.b32 %r0, [data], 0, 1;  setp.ne.u32 %p0, %r0, 0;  @%p0 bra spin;
    ld.u32 %r1, [data+4];  add.s32 %r1, %r1, 1;  st.u32 [data+4], %r1;
    FENCE  atom.exch.b32 %r0, [data], 0;)";
  EXPECT_THAT(launchOf(replaced(body, "FENCE", "fence.acq_rel.gpu;"), 2, 40, 2).run().buffer(0),
              ElementsAre(0, 80));
  EXPECT_THAT(launchOf(replaced(body, "FENCE", ""), 2, 40, 2).failure(), HasSubstr("race"));
}

TEST(Ptx, PackedTypesComputeEachElementAlone) {
  const std::string body = R"(
    add.s16x2 %r0, 0x0001ffff, 0x00020001;  min.s16x2 %r1, 0x0005ffff, 0x80000001;
    mov.b64 %d0, {0f3F800000, 0f40000000};  fma.rn.f32x2 %d0, %d0, %d0, %d0;  mov.b64 {%r2, %r3}, %d0;
    st.v4.u32 [data], {%r0, %r1, %r2, %r3};)";
  EXPECT_THAT(launchOf(body, 1, 1, 4).run().buffer<std::uint32_t>(0),
              ElementsAre(0x00030000, 0x8000ffff, 0x40000000, 0x40c00000));
}

TEST(Ptx, MixedFormsWidenAllButTheLastOperand) {
  const std::string body = R"(
    mov.b16 %h0, 0x3e00;  add.rn.f32.f16 %r0, %h0, 0f40000000;
    mov.b16 %h1, 0x3fc0;  fma.rn.f32.bf16 %r1, %h1, %h1, 0f40000000;  st.v2.u32 [data], {%r0, %r1};)";
  EXPECT_THAT(launchOf(body, 1, 1, 2).run().buffer<float>(0), ElementsAre(3.5, 4.25));
}

TEST(Ptx, HalvesConvertAsTheHostDoes) {
  const std::string body = R"(
    mad.lo.s32 %r0, bid, 256, tid;  mad.wide.u32 %d0, %r0, 4, data;  ld.u32 %r1, [%d0];
    cvt.rn.TYPE.f32 %h0, %r1;  cvt.f32.TYPE %r1, %h0;  st.u32 [%d0], %r1;)";
  // Every sign and exponent, with significands at and around the ties of both types.
  constexpr std::array<std::uint32_t, 8> tails{0, 1, 0xfff, 0x1000, 0x1001, 0x3000, 0x8000, 0xffff};
  const auto values = tabulate<float>(1 << 16, [&](std::uint32_t i) {
    return std::bit_cast<float>((i >> 7) << 23 | (i >> 3) % 16 * 0x55 % 128 << 16 | tails[i % 8]);
  });
  for (const Scalar type : {Scalar::F16, Scalar::BF16}) {
    TestLaunch launch(ptxModule(replaced(body, "TYPE", std::string(nameOf(type)))), {256}, {256});
    const std::vector<float> results = launch.with(values).run().buffer<float>(0);
    for (std::size_t i = 0; i < values.size(); ++i) {
      const auto expected = static_cast<float>(floatFromBits(type, floatToBits(type, values[i])));
      ASSERT_TRUE(std::isnan(expected)
                      ? std::isnan(results[i])
                      : std::bit_cast<int>(expected) == std::bit_cast<int>(results[i]))
          << nameOf(type) << " of " << values[i] << " is " << expected << ", not " << results[i];
    }
  }
}

} // namespace
} // namespace lowtune
