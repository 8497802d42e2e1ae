// Attention is fused in the forms that front ends write, and stays right at the edges.
#include "measure/HarshCheck.h"
#include "tests/compiler/AttentionPrograms.h"
#include "tests/compiler/Harness.h"

#include <gmock/gmock.h>

#include <cmath>

namespace lowtune {
namespace {

using Mask = AttentionProgram::Mask;
using Guard = AttentionProgram::Guard;

bool isFused(const Program &program) {
  return program.tasks.size() == 1 && program.tasks[0].computation.kind == TaskKind::Attention;
}

std::span<float> floats(Bytes &bytes) {
  return {reinterpret_cast<float *>(bytes.data()), bytes.size() / sizeof(float)};
}

std::string replaced(std::string text, const std::string &from, const std::string &to) {
  return text.replace(text.find(from), from.size(), to);
}

TEST(Attention, RandomShapesMasksAndConfigsAgreeWithTheOriginal) {
  std::mt19937_64 random(GTEST_FLAG_GET(random_seed));
  for (int round = 0; round < 14; ++round) {
    const std::string text = AttentionProgram::random(random).text();
    SCOPED_TRACE(text);
    const Program program = loadText(text);
    ASSERT_TRUE(isFused(program));
    const Target target = round % 3 == 0 ? parseTarget("cpu:x86-64", 3) : cpu;
    const std::string config =
        sampleFamily(spaceOf(program.tasks[0], target), "attention", random).value_or("none");
    const Artifact artifact = compileTask(program.tasks[0], target, config);
    EXPECT_EQ(Oracle(program).faultOf(assemble(program, target, {artifact})), "") << config;
    const Task &task = program.tasks[0];
    EXPECT_EQ(HarshCheck(task, round)
                  .findFault(drawTestData(task.buffers, {}),
                             [&](HostBuffers &data) { data = run(artifact, std::move(data)); }),
              std::nullopt)
        << config;
  }
}

/// Runs 8 queries on 200 keys, of which a mask of floats shows the first 10.
class HiddenKeys : public testing::Test {
protected:
  static constexpr std::size_t keys = 200, width = 8;
  enum Argument : std::uint8_t { Q, K, V, Added, Flags, Out };

  static void compare(Guard guard, float hidden, const std::function<void(HostBuffers &)> &edit) {
    const Program program = loadText(AttentionProgram{
        .heads = 1, .queries = 8, .keys = keys, .mask = Mask::Added, .guard = guard}
                                         .text());
    HostBuffers data = drawTestData(subjectOf(program).buffers, {});
    for (std::size_t at = 0; at < 8 * keys; ++at)
      floats(data[Added])[at] = at % keys < 10 ? 0 : hidden;
    edit(data);
    HostBuffers expected = run(compileReference(program), data);
    HostBuffers found = run(build(program, cpu, {"skip_hidden=yes,key_tile=64"}), data);
    const std::vector<float> wanted(floats(expected[Out]).begin(), floats(expected[Out]).end());
    EXPECT_THAT(floats(found[Out]),
                testing::Pointwise(testing::NanSensitiveFloatNear(1e-5), wanted));
  }
};

TEST_F(HiddenKeys, StillPassOnInfinitiesAndNans) {
  compare(Guard::None, -INFINITY,
          [](HostBuffers &data) { floats(data[V])[150 * width] = INFINITY; });
  compare(Guard::None, -INFINITY, [](HostBuffers &data) { floats(data[K])[150 * width] = NAN; });
}

TEST_F(HiddenKeys, CountWhereAFiniteMaskHidesAWholeRow) {
  compare(Guard::None, -3.4028235e38F,
          [](HostBuffers &data) { std::fill_n(floats(data[Added]).begin(), 10, -3.4028235e38F); });
}

TEST_F(HiddenKeys, GiveZerosOrNansInAnEmptyRow) {
  for (const Guard guard : {Guard::None, Guard::Clamps, Guard::AllHidden, Guard::IsNan})
    compare(guard, -INFINITY,
            [](HostBuffers &data) { std::fill_n(floats(data[Added]).begin(), 10, -INFINITY); });
}

TEST(Attention, AMaskOfIntegersGetsOnesAsTestData) {
  const Oracle oracle(loadText(R"(
    func.func @f(%mask: memref<16xi8>, %bias: memref<16xf32>) {
      %one = arith.constant 1.0 : f32
      %lowest = arith.constant -3.40282347e+38 : f32
      affine.for %i = 0 to 16 {
        %flag = affine.load %mask[%i] : memref<16xi8>
        %shown = arith.sitofp %flag : i8 to f32
        %hidden = arith.subf %one, %shown : f32
        %added = arith.mulf %hidden, %lowest : f32
        affine.store %added, %bias[%i] : memref<16xf32>
      }
      return
    })"));
  EXPECT_THAT(oracle.inputs[0], testing::Each(std::byte{1}));
}

TEST(Attention, MemoryGrowsWithTheSequenceAndNotItsSquare) {
  constexpr std::int64_t tokens = 16384;
  const Program program =
      loadText(AttentionProgram{.queries = tokens, .keys = tokens, .mask = Mask::Causal}.text());
  ASSERT_TRUE(isFused(program));
  for (const Buffer &buffer : build(program, cpu, {"schedule=attention"}).plan.buffers)
    EXPECT_TRUE(buffer.isExternal() || buffer.size < 64 * tokens) << buffer.size;
}

TEST(Attention, WhatOnlyLooksLikeItIsLeftApart) {
  const std::string text = AttentionProgram{.guard = Guard::Clamps}.text();
  EXPECT_TRUE(isFused(loadText(text)));
  EXPECT_FALSE(isFused(loadText(text, Precision::Strict)));
  for (const auto &[from, to] : std::vector<std::pair<std::string, std::string>>{
           {"%one = arith.constant 1.0", "%one = arith.constant 2.0"},
           {"ins(%lowest : f32) outs(%peaks", "ins(%zero : f32) outs(%peaks"},
           {"ins(%zero : f32) outs(%totals", "ins(%one : f32) outs(%totals"},
           {"arith.addf %total, %power", "arith.addf %total, %below"},
           {"arith.maximumf %x, %peak", "arith.minimumf %x, %peak"},
           {"  return", "%kept = memref.load %totals[%reach0, %reach0, %reach0] : !rows\n"
                        "memref.store %kept, %added[%reach0, %reach0] : memref<7x9xf32>\n return"}})
    EXPECT_THAT(loadText(replaced(replaced(text, from, to),
                                  "%true =", "%reach0 = arith.constant 0 : index\n %true ="))
                    .tasks,
                testing::Each(testing::Field(
                    &Task::computation,
                    testing::Field(&Computation::kind, testing::Ne(TaskKind::Attention)))))
        << to;
}

} // namespace
} // namespace lowtune
