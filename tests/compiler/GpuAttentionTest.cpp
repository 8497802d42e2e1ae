// The attention family of the GPU, in the emulator.
#include "measure/HarshCheck.h"
#include "tests/compiler/AttentionProgram.h"

#include <gmock/gmock.h>

#include <cmath>
#include <cstring>

namespace lowtune {
namespace {

using Mask = AttentionProgram::Mask;
using testing::HasSubstr;

constexpr std::array units{"threads", "mma", "wgmma"};

class GpuAttention : public testing::Test {
  void SetUp() override {
    if (lacksLibdevice(loadText(AttentionProgram{.keys = 2, .depth = 2}.text()), gpu(90)))
      GTEST_SKIP() << "needs libdevice";
  }
};

AttentionProgram draw(std::mt19937_64 &random) {
  const auto upTo = [&](int most) { return static_cast<int>(random() % most) + 1; };
  const auto oneIn = [&](int count) { return upTo(count) == 1; };
  const auto size = [&] { return oneIn(4) ? upTo(40) + 1 : 8 * upTo(oneIn(8) ? 36 : 6); };
  const auto length = [&](int most) { return oneIn(3) ? 32 * upTo(most / 32) : upTo(most) + 1; };
  return {.batch = upTo(2),
          .group = upTo(2),
          .queries = oneIn(5) ? 1 : length(140),
          .keys = length(200),
          .depth = size(),
          .channels = size(),
          .element = oneIn(6) ? "f32" : (oneIn(2) ? "f16" : "bf16"),
          .mask = static_cast<Mask>(upTo(AttentionProgram::masks) - 1),
          .guardsEmptyRows = !oneIn(4),
          .roundsWeights = !oneIn(4),
          .transposesKeys = oneIn(4),
          .transposesValues = oneIn(4),
          .scalesOperands = oneIn(4),
          .accumulates = oneIn(5)};
}

/// LOWTUNE_ATTENTION_SEEDS asks for more.
TEST_F(GpuAttention, RandomShapesMasksAndConfigsAreRight) {
  const char *asked = std::getenv("LOWTUNE_ATTENTION_SEEDS");
  const int first = asked ? std::stoi(std::getenv("FIRST")) : 0;
  for (int seed = first; seed < first + (asked ? std::stoi(asked) : 9); ++seed) {
    std::mt19937_64 random(seed);
    const AttentionProgram drawn = draw(random);
    const std::string text = drawn.text();
    SCOPED_TRACE(concat("seed ", seed, ": ", drawn.summary()));
    const Program program = loadText(text);
    if (program.tasks.size() != 1) { ADD_FAILURE() << "unfused"; continue; }
    const std::string unit = units.at(drawn.element == "f32" ? 0 : seed % units.size());
    const Target target = gpu(unit == "wgmma" ? 90 : (unit == "threads" && seed % 2 ? 75 : 86));
    const Space space = spaceOf(program.tasks[0], target);
    const bool hasUnits = drawn.element != "f32" && target.sm >= 80 && drawn.depth <= 256;
    std::optional<std::string> config;
    do
      config = sampleFamily(space, "attention", random);
    while (config && hasUnits && config->find("attention_unit=" + unit) == std::string::npos);
    ASSERT_TRUE(config);
    const Oracle oracle(program);
    EXPECT_EQ(oracle.faultOf(program, target, {*config}), "");
    if (asked) {
      const Artifact artifact = build(program, target, {*config});
      HarshCheck check(program, seed, 12);
      if (std::getenv("HARSH"))
      EXPECT_EQ(check.findFault(oracle.inputs,
                                [&](HostBuffers &data) { data = run(artifact, std::move(data)); }),
                std::nullopt) << *config;
    }
  }
}

TEST_F(GpuAttention, IsTheLegalDefaultOfEveryShapeOnEveryArchitecture) {
  for (const auto &[queries, keys, size] :
       {std::tuple(1, 30000, 128), std::tuple(2048, 2048, 256), std::tuple(77, 5, 1000),
        std::tuple(4, 100, 3), std::tuple(5000, 5000, 80)}) {
    for (const char *element : {"f32", "bf16"}) {
      const Program program = loadText(AttentionProgram{.batch = 6,
                                                        .queries = queries,
                                                        .keys = keys,
                                                        .depth = size,
                                                        .channels = size,
                                                        .element = element,
                                                        .mask = Mask::Causal}
                                           .text());
      for (const int sm : {75, 80, 86, 90, 120}) {
        const Space space = spaceOf(program.tasks.at(0), gpu(sm));
        const std::string config = space.print(space.defaultConfig());
        EXPECT_THAT(config, HasSubstr("schedule=attention")) << queries << element;
        EXPECT_EQ(space.whyIllegal(space.defaultConfig()), std::nullopt) << config;
      }
    }
  }
}

TEST_F(GpuAttention, MemoryGrowsLinearlyWithTheSequence) {
  const auto temporaries = [](int tokens) {
    const Program program = loadText(AttentionProgram{
        .batch = 64, .queries = tokens, .keys = tokens, .depth = 16, .channels = 16,
        .mask = Mask::Causal}.text());
    std::int64_t elements = 0;
    for (const Buffer &buffer : build(program, gpu(90), {""}).plan.buffers)
      elements += buffer.role == BufferRole::Temporary ? buffer.size : 0;
    return elements;
  };
  EXPECT_LE(temporaries(16384), 8 * temporaries(2048));
}

/// The first queries skip the last keys, but the program multiplies those values by 0 for them.
TEST_F(GpuAttention, SkippedKeysStillSpreadTheirInfinities) {
  constexpr int tokens = 96, size = 16;
  for (const Mask mask : {Mask::Causal, Mask::Lengths}) {
    const Program program = loadText(AttentionProgram{
        .batch = 2, .queries = tokens, .keys = tokens, .depth = size, .channels = size,
        .mask = mask}.text());
    const HostBuffers mild = drawTestData(subjectOf(program).buffers, {});
    for (const char *tiles :
         {"mma,attention_mma_warps=1,attention_mma_keys=32",
          "wgmma,attention_consumers=1,attention_wgmma_keys=32"}) {
      const Artifact artifact = build(
          program, gpu(90), {concat("attention_skip=yes,attention_split=1,attention_unit=", tiles)});
      // In the last key or value of the first batch.
      for (const int operand : {1, 2}) {
        HostBuffers data = mild;
        const std::uint16_t infinity = 0x7f80;
        std::memcpy(&data[operand][sizeof(infinity) * (tokens * size - 1)], &infinity,
                    sizeof(infinity));
        const Bytes actual = run(artifact, data)[5], expected = run(compileReference(program), data)[5];
        const auto isNan = [](const Bytes &bytes, int i) {
          return std::isnan(floatFromBits(Scalar::BF16, bitsAt(bytes, 2, i)));
        };
        int early = 0;
        for (int i = 0; i < 2 * tokens * size; ++i) {
          ASSERT_EQ(isNan(actual, i), isNan(expected, i)) << tiles << ": element " << i;
          early += i < 16 * size && isNan(expected, i);
        }
        EXPECT_GT(early, 0);
      }
    }
  }
}

TEST_F(GpuAttention, EachUnitPassesOnHarshData) {
  const Program program = loadText(AttentionProgram{
      .queries = 20, .keys = 40, .depth = 8, .channels = 8, .mask = Mask::Causal}.text());
  const HostBuffers mild = drawTestData(subjectOf(program).buffers, {});
  HarshCheck check(program, /*seed=*/1);
  for (const char *unit : units) {
    const Artifact artifact = build(program, gpu(90), {concat("attention_unit=", unit)});
    EXPECT_EQ(
        check.findFault(mild, [&](HostBuffers &data) { data = run(artifact, std::move(data)); }),
        std::nullopt)
        << unit;
  }
  EXPECT_GT(check.resultsCompared(), 0U);
}

} // namespace
} // namespace lowtune
