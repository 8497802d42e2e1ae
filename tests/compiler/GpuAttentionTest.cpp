// The attention family of the GPU, in the emulator.
#include "core/Error.h"
#include "measure/HarshCheck.h"
#include "tests/compiler/AttentionPrograms.h"
#include "tests/compiler/Harness.h"

#include <gmock/gmock.h>

#include <cmath>
#include <cstring>
#include <regex>

namespace lowtune {
namespace {

using Mask = AttentionProgram::Mask;
using Guard = AttentionProgram::Guard;
using testing::HasSubstr;

enum Argument : std::uint8_t { Q, K, V, Added, Flags, Out };
constexpr std::array units{"threads", "mma", "wgmma"};

class GpuAttention : public testing::Test {
protected:
  void SetUp() override {
    if (lacksLibdevice(loadText(AttentionProgram().text()), gpu(90)))
      GTEST_SKIP() << "needs libdevice";
  }
};

std::string replaced(const std::string &text, const std::string &from, const std::string &to) {
  const std::string result = std::regex_replace(text, std::regex(from), to);
  EXPECT_NE(result, text) << from;
  return result;
}

std::string withWeightsInF32(std::string text) {
  text = replaced(text, R"((%w(?: = memref.alloc\(\)|, %v)? : memref<[0-9x]+)b?f16)", "$1f32");
  text = replaced(text, "%old: b?f16", "%old: f32");
  return replaced(text, R"(%t = arith.truncf.*\n.*)", "linalg.yield %r : f32");
}

std::string withValuesTransposed(std::string text) {
  text = replaced(text, R"((%v(?:: | : memref<\w+>, )memref<\d+)x(\d+)x(\d+))", "$1x$3x$2");
  return replaced(text, R"(#right(, #sum\]\s+ins\(%w))", "#turned$1");
}

/// As PyTorch's decomposition does.
std::string withOperandsScaled(const std::string &text, const std::string &type) {
  return replaced(text, R"(linalg.contract (indexing_maps.*\]\s)(\s+ins\(%q.*))",
                  fillIn(R"(
  linalg.generic {$1, iterator_types = [$P, $P, $P, $P, "reduction"]} $2 {
  ^bb0(%a: $T, %b: $T, %sum: f32):
    %root = arith.constant 0.9 : f32
    %x = arith.extf %a : $T to f32
    %y = arith.extf %b : $T to f32
    %left = arith.mulf %x, %root : f32
    %right = arith.mulf %y, %root : f32
    %term = arith.mulf %left, %right : f32
    %next = arith.addf %sum, %term : f32
    linalg.yield %next : f32
  })",
                         {{'T', type}, {'P', "\"parallel\""}, {'1', "$1"}, {'2', "$2"}}));
}

std::string withResultsAdded(const std::string &text, const std::string &type) {
  const bool isNarrow = type != "f32";
  return replaced(text, "linalg.copy (.*)",
                  fillIn(R"(
  linalg.generic {indexing_maps = [#each, #each], iterator_types = [$P, $P, $P, $P]} $1 {
  ^bb0(%sum: f32, %before: $T):
    %new = arith.$C %sum : f32 to $T
    %both = arith.addf %before, %new : $T
    linalg.yield %both : $T
  })",
                         {{'T', type},
                          {'P', "\"parallel\""},
                          {'1', "$1"},
                          {'C', isNarrow ? "truncf" : "bitcast"}}));
}

struct Case {
  AttentionProgram shape;
  std::string text;
};

/// Most are in f16, whose results show small errors, and many have lines that TMA can take.
Case drawCase(std::mt19937_64 &random) {
  const auto oneIn = [&](int count) { return random() % count == 0; };
  AttentionProgram shape = AttentionProgram::random(random);
  shape.type = oneIn(6) ? "f32" : (oneIn(4) ? "bf16" : "f16");
  shape.queries *= oneIn(3) ? 3 : 1;
  shape.keys += oneIn(2) ? 100 : 0;
  for (std::int64_t *extent : {&shape.queries, &shape.keys})
    *extent += oneIn(3) ? -*extent & 31 : 0;
  for (std::int64_t *extent : {&shape.depth, &shape.channels})
    *extent += (oneIn(4) ? 0 : -*extent & 7) + (oneIn(12) ? 256 : 0);
  std::string text = shape.text();
  if (shape.type != "f32" && oneIn(4))
    text = withWeightsInF32(text);
  if (oneIn(4))
    text = withValuesTransposed(text);
  if (shape.type != "f32" && oneIn(4))
    text = withOperandsScaled(text, shape.type);
  return {shape, oneIn(5) ? withResultsAdded(text, shape.type) : text};
}

void setElement(Bytes &bytes, Scalar type, std::int64_t index, double value) {
  const std::uint64_t bits = floatToBits(type, value);
  std::memcpy(&bytes[index * byteSize(type)], &bits, byteSize(type));
}

/// Hides all but the first keys of each row, in both masks, and all the keys of a few.
void hideLateKeys(HostBuffers &data, const AttentionProgram &shape, double hidden,
                  std::mt19937_64 &random) {
  for (std::int64_t query = 0; query < shape.queries; ++query) {
    const std::int64_t end = random() % 50 == 0 ? 0 : 1 + query + random() % 20;
    for (std::int64_t key = 0; key < shape.keys; ++key) {
      const std::int64_t at = query * shape.keys + key;
      data[Flags][at] = static_cast<Bytes::value_type>(key >= end);
      if (key >= end)
        setElement(data[Added], Scalar::F32, at, hidden);
    }
  }
}

/// The output check allows a bf16 sum of 200 terms a quarter of its size. Here the sums are f32, of
/// values up to 1, and only the weights and the results are rounded.
void expectClose(const Program &program, const Artifact &artifact, const HostBuffers &data) {
  const Buffer &out = program.plan.buffers[Out];
  const double epsilon =
      out.element == Scalar::F32 ? 1e-5 : (out.element == Scalar::F16 ? 0x1p-10 : 0x1p-7);
  const Bytes found = run(artifact, data)[Out],
              expected = run(compileReference(program), data)[Out];
  for (std::int64_t i = 0; i < out.size; ++i) {
    const auto at = [&](const Bytes &bytes) {
      return floatFromBits(out.element, bitsAt(bytes, byteSize(out.element), i));
    };
    const double slack = std::isfinite(at(expected)) ? epsilon * (std::abs(at(expected)) + 1) : 0;
    ASSERT_THAT(at(found), testing::NanSensitiveDoubleNear(at(expected), slack)) << "element " << i;
  }
}

/// With that unit, where the task has it.
std::string drawConfig(const Space &space, const std::string &unit, std::mt19937_64 &random) {
  std::string config;
  for (int tries = 0; tries < 200 && config.find("unit=" + unit) == std::string::npos; ++tries)
    config = sampleFamily(space, "attention", random).value_or("none");
  return config;
}

TEST_F(GpuAttention, RandomShapesMasksAndConfigsAgreeWithTheOriginal) {
  std::mt19937_64 random(GTEST_FLAG_GET(random_seed));
  for (int round = 0; round < 6; ++round) {
    const auto [shape, text] = drawCase(random);
    SCOPED_TRACE(text);
    const Program program = loadText(text);
    ASSERT_EQ(program.tasks.size(), 1U);
    const std::string unit = units.at(round % units.size());
    const Target target = gpu(unit == "wgmma" ? 90 : (round == 0 ? 75 : 86));
    const std::string config = drawConfig(spaceOf(program.tasks[0], target), unit, random);
    SCOPED_TRACE(config);
    HostBuffers data = drawTestData(subjectOf(program).buffers, {});
    if (random() % 4 != 0)
      hideLateKeys(data, shape, random() % 2 == 0 ? -HUGE_VAL : -3.4028234e38, random);
    expectClose(program, build(program, target, {config}), data);
  }
}

TEST_F(GpuAttention, BlocksOfWgmmaTakeItemsOfUnequalLength) {
  const Program program = loadText(AttentionProgram{
      .heads = 41, .queries = 130, .keys = 130, .type = "f16", .mask = Mask::Causal}
                                       .text());
  expectClose(
      program,
      build(program, gpu(90),
            {"attention_unit=wgmma,attention_skip=yes,attention_consumers=2,attention_turns=yes,"
             "attention_wgmma_keys=32,attention_stages=3,attention_blocks=78"}),
      drawTestData(subjectOf(program).buffers, {}));
}

TEST_F(GpuAttention, IsTheLegalDefaultOfEveryShapeOnEveryArchitecture) {
  for (const auto &[queries, keys, size] :
       {std::tuple(1, 30000, 128), std::tuple(2048, 2048, 256), std::tuple(77, 5, 1000),
        std::tuple(4, 100, 3), std::tuple(5000, 5000, 80)}) {
    for (const char *type : {"f32", "bf16"}) {
      const Program program =
          loadText(AttentionProgram{6, 1, queries, keys, size, size, type, Mask::Added}.text());
      for (const int sm : {75, 80, 86, 90, 120}) {
        const Space space = spaceOf(program.tasks.at(0), gpu(sm));
        const std::string config = space.print(space.defaultConfig());
        ASSERT_THAT(config, HasSubstr("schedule=attention")) << queries << " of " << type;
        EXPECT_EQ(space.whyIllegal(space.defaultConfig()), std::nullopt) << config;
      }
    }
  }
}

TEST_F(GpuAttention, MemoryGrowsWithTheSequenceAndNotItsSquare) {
  constexpr std::int64_t tokens = 16384;
  const Program program = loadText(
      AttentionProgram{.queries = tokens, .keys = tokens, .type = "bf16", .mask = Mask::Causal}
          .text());
  for (const Buffer &buffer : build(program, gpu(80), {"schedule=attention"}).plan.buffers)
    EXPECT_TRUE(buffer.isExternal() || buffer.size < 64 * tokens) << buffer.size;
}

/// The first queries skip the last key. The program multiplies its value by 0 for them, and adds
/// -inf to its product.
TEST_F(GpuAttention, SkippedKeysStillPassOnInfinities) {
  const AttentionProgram shape{.queries = 72, .keys = 128, .type = "bf16", .mask = Mask::Added};
  const Program program = loadText(shape.text());
  HostBuffers mild = drawTestData(subjectOf(program).buffers, {});
  for (std::int64_t at = 0; at < shape.queries * shape.keys; ++at)
    setElement(mild[Added], Scalar::F32, at, at % shape.keys < 10 ? 0 : -HUGE_VAL);
  for (const char *unit : {"mma,attention_mma_keys=32", "wgmma,attention_wgmma_keys=32"}) {
    const Artifact artifact = build(
        program, gpu(90), {concat("attention_skip=yes,attention_split=1,attention_unit=", unit)});
    for (const auto &[operand, value] : {std::pair(V, HUGE_VAL), std::pair(K, HUGE_VAL)}) {
      SCOPED_TRACE(concat(unit, ", operand ", static_cast<int>(operand)));
      HostBuffers data = mild;
      setElement(data[operand], Scalar::BF16, shape.keys * shape.depth - 1, value);
      expectClose(program, artifact, data);
    }
  }
}

TEST_F(GpuAttention, EachUnitPassesOnHarshData) {
  std::mt19937_64 random(GTEST_FLAG_GET(random_seed));
  const AttentionProgram shape{.heads = 1,
                               .queries = 12,
                               .keys = 40,
                               .type = random() % 2 == 0 ? "bf16" : "f16",
                               .mask = static_cast<Mask>(random() % 5),
                               .guard = static_cast<Guard>(random() % 4)};
  const std::string text = random() % 2 == 0 ? shape.text() : withWeightsInF32(shape.text());
  SCOPED_TRACE(text);
  const Task task = loadText(text).tasks.at(0);
  HarshCheck check(task, random());
  for (const char *unit : units) {
    const std::string config = drawConfig(spaceOf(task, gpu(90)), unit, random);
    const Artifact artifact = compileTask(task, gpu(90), config);
    EXPECT_EQ(check.findFault(drawTestData(task.buffers, {}),
                              [&](HostBuffers &data) { data = run(artifact, std::move(data)); }),
              std::nullopt)
        << config;
  }
  EXPECT_GT(check.resultsCompared(), 0U);
}

} // namespace
} // namespace lowtune
