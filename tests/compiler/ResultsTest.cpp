// Whatever the config, a compiled program computes what the original does.
#include "core/Error.h"
#include "measure/Processor.h"
#include "tests/compiler/Harness.h"
#include "tests/compiler/RandomPrograms.h"

#include <gmock/gmock.h>

#include <algorithm>
#include <set>

namespace lowtune {
namespace {

/// --gtest_random_seed=N, or GTEST_RANDOM_SEED, draws other shapes and configs.
std::mt19937_64 seeded(const std::string &name) {
  const std::string text = name + std::to_string(GTEST_FLAG_GET(random_seed));
  std::seed_seq sequence(text.begin(), text.end());
  return std::mt19937_64(sequence);
}

void expectLegalDefaults(const Program &program, const Target &target) {
  for (const Task &task : program.tasks) {
    const Space space = spaceOf(task, target);
    EXPECT_EQ(space.whyIllegal(space.defaultConfig()), std::nullopt)
        << task.summary << " on " << target.name();
    // Long attention rules the other families out.
    if (space.find("schedule") && task.computation.kind != TaskKind::Attention)
      for (const std::string &family : familiesOf(space))
        EXPECT_EQ(space.whyIllegal(space.parse("schedule=" + family)), std::nullopt)
            << "schedule=" << family << " for " << task.summary << " on " << target.name();
  }
}

void expectLegalDefaultsOnGpus(const Program &program) {
  for (const int sm : {75, 90, 120})
    expectLegalDefaults(program, gpu(sm));
}

std::string stemOf(const std::string &path) { return std::filesystem::path(path).stem(); }
std::string nameOfFile(const testing::TestParamInfo<std::string> &info) {
  return stemOf(info.param);
}

/// Goes through SSE2, AVX2 and AVX-512, as far as this processor has them.
Target cpuLevel(std::size_t turn) {
  std::vector<Target> levels;
  for (const char *name : {"cpu:x86-64", "cpu:x86-64-v3", "cpu:x86-64-v4"})
    if (const Target level = parseTarget(name, cpu.threads); !missingFeature(level))
      levels.push_back(level);
  return levels[turn % levels.size()];
}

void checkFile(const std::string &path, const Target &target, int randomConfigs = 2) {
  const Program program = loadFile(path);
  if (target.isCuda())
    expectLegalDefaultsOnGpus(program);
  if (lacksLibdevice(program, target))
    GTEST_SKIP() << "needs the CUDA toolkit's libdevice";
  const Oracle oracle(program);
  EXPECT_EQ(oracle.faultOf(program, target, std::vector<std::string>(program.tasks.size())), "");
  std::mt19937_64 random = seeded(stemOf(path));
  for (int round = 0; round < randomConfigs; ++round) {
    const Target chosen = target.isCuda() || round == 0 ? target : cpuLevel(random());
    std::vector<std::string> configs;
    for (const Task &task : program.tasks) {
      const Space space = spaceOf(task, chosen);
      configs.push_back(space.print(space.sample(random)));
    }
    EXPECT_EQ(oracle.faultOf(program, chosen, configs), "");
  }
}

using Input = testing::TestWithParam<std::string>;
TEST_P(Input, AgreesOnTheCpu) { checkFile(GetParam(), cpu); }
TEST_P(Input, AgreesOnAGpu) { checkFile(GetParam(), gpu(90)); }
// NVPTX has more instructions for it, which the emulator must know.
TEST_P(Input, AgreesOnBlackwell) { checkFile(GetParam(), gpu(100), 0); }
INSTANTIATE_TEST_SUITE_P(Traps, Input, testing::ValuesIn(filesIn("tests/inputs/traps")),
                         nameOfFile);
INSTANTIATE_TEST_SUITE_P(Kinds, Input, testing::ValuesIn(filesIn("tests/inputs/kinds")),
                         nameOfFile);

TEST(Benchmarks, HaveLegalDefaults) {
  const std::vector<std::string> files = filesIn("configs/kernels");
  ASSERT_FALSE(files.empty());
  for (const std::string &path : files) {
    SCOPED_TRACE(path);
    const Program program = loadFile(path);
    for (const char *name : {"cpu", "cpu:x86-64", "cpu:x86-64-v3", "cpu:x86-64-v4"})
      expectLegalDefaults(program, parseTarget(name, cpu.threads));
    expectLegalDefaultsOnGpus(program);
  }
}

/// For each family that some task has, configs in which every task takes it that can.
std::map<std::string, std::vector<std::string>>
configsByFamily(const Program &program, const Target &target, std::mt19937_64 &random) {
  std::map<std::string, std::vector<std::string>> result;
  for (std::size_t t = 0; t < program.tasks.size(); ++t) {
    const Space space = spaceOf(program.tasks[t], target);
    for (const std::string &family : familiesOf(space))
      if (const std::optional<std::string> config = sampleFamily(space, family, random))
        result.try_emplace(family, program.tasks.size()).first->second[t] = *config;
  }
  return result;
}

using Generator = RandomProgram (*)(int, std::mt19937_64 &);

/// `families` are those that the rounds must reach between them.
void checkRandom(Generator generate, TargetKind kind, int rounds,
                 const std::set<std::string> &families) {
  std::mt19937_64 random = seeded(testing::UnitTest::GetInstance()->current_test_info()->name());
  std::set<std::string> reached;
  for (int round = 0; round < rounds; ++round) {
    const auto [text, precision] = generate(round, random);
    SCOPED_TRACE(text);
    const Target target = kind == TargetKind::Cpu ? cpuLevel(round) : gpu(round % 5 == 4 ? 75 : 90);
    const Program program = loadText(text, precision);
    if (target.isCuda())
      expectLegalDefaultsOnGpus(program);
    else
      expectLegalDefaults(program, target);
    if (lacksLibdevice(program, target))
      GTEST_SKIP() << "needs the CUDA toolkit's libdevice";
    const Oracle oracle(program);
    for (const auto &[family, configs] : configsByFamily(program, target, random)) {
      EXPECT_EQ(oracle.faultOf(program, target, configs), "");
      reached.insert(family);
    }
  }
  for (const std::string &family : families)
    EXPECT_TRUE(reached.contains(family)) << "no round tried schedule=" << family;
}

using enum TargetKind;
TEST(Random, MatmulsOnTheCpu) { checkRandom(randomMatmul, Cpu, 8, {"loops", "packed"}); }
TEST(Random, MatmulsOnAGpu) {
  checkRandom(randomMatmul, Cuda, 8, {"loops", "rows", "staged", "mma"});
}
TEST(Random, ConvolutionsOnTheCpu) { checkRandom(randomConvolution, Cpu, 5, {"loops", "packed"}); }
TEST(Random, ConvolutionsOnAGpu) {
  checkRandom(randomConvolution, Cuda, 5, {"loops", "staged", "mma"});
}
TEST(Random, SoftmaxesOnTheCpu) { checkRandom(randomSoftmax, Cpu, 4, {"loops"}); }
TEST(Random, SoftmaxesOnAGpu) { checkRandom(randomSoftmax, Cuda, 4, {"loops", "rows"}); }
TEST(Random, ReductionsOnTheCpu) { checkRandom(randomReduction, Cpu, 8, {"loops"}); }
TEST(Random, ReductionsOnAGpu) { checkRandom(randomReduction, Cuda, 8, {"loops", "rows"}); }
TEST(Random, TransposesOnTheCpu) { checkRandom(randomTranspose, Cpu, 5, {"loops", "transpose"}); }
TEST(Random, TransposesOnAGpu) { checkRandom(randomTranspose, Cuda, 5, {"loops", "transpose"}); }

TEST(CpuLevels, AgreeInEveryFamily) {
  std::mt19937_64 random = seeded("levels");
  for (const auto &[program, family] :
       {std::pair(loadText(plainMatmul(37, 70, 29)), "packed"),
        std::pair(loadFile(LOWTUNE_SOURCE_DIR "/tests/inputs/kinds/batched_transpose.mlir"),
                  "transpose")}) {
    const Oracle oracle(program);
    for (const Target &level : {cpuLevel(0), cpuLevel(1), cpuLevel(2)}) {
      const auto byFamily = configsByFamily(program, level, random);
      EXPECT_TRUE(byFamily.contains(family)) << family << " on " << level.name();
      for (const auto &[name, configs] : byFamily)
        EXPECT_EQ(oracle.faultOf(program, level, configs), "");
    }
  }
}

TEST(CpuLevels, RunOnlyWhereTheProcessorHasThem) {
  for (const Target &target : {cpu, Target(), gpu(90)})
    EXPECT_NO_THROW(requireProcessorFor(target)) << target.name();
  // No processor has both AMD's old XOP and AVX-512.
  const Target lacked =
      parseTarget(cpu.cpu.vectorBits == 512 ? "cpu:bdver4" : "cpu:skylake-avx512");
  const std::string feature = missingFeature(lacked).value();
  EXPECT_THAT(
      [&] { requireProcessorFor(lacked); },
      testing::ThrowsMessage<InputError>(testing::HasSubstr(lacked.name() + " needs " + feature)));
  const Task task = loadText(plainMatmul(8, 8, 8)).tasks.at(0);
  EXPECT_EQ(compileTask(task, lacked, "").target, lacked);
  EXPECT_EQ(compileReference(task).artifact.target, hostTarget());
}

TEST(LongShifts, ShiftEveryBitOut) {
  const Program program = loadFile(LOWTUNE_SOURCE_DIR "/tests/inputs/kinds/long_shifts.mlir");
  const HostBuffers inputs = drawTestData(subjectOf(program).buffers, {.seed = 1});
  const HostBuffers outputs = run(compileReference(program), inputs);
  for (int i = 0; i < 41; ++i) {
    const std::uint64_t e = bitsAt(inputs[0], 4, i), amount = std::min<std::uint64_t>(3 * e, 32);
    const std::uint64_t value = e * 2654435761 % (1ULL << 32);
    const std::int64_t withSign = static_cast<std::int32_t>(value);
    EXPECT_EQ(bitsAt(outputs[1], 4, i), static_cast<std::uint32_t>(value << amount));
    EXPECT_EQ(bitsAt(outputs[1], 4, 41 + i), value >> amount);
    EXPECT_EQ(bitsAt(outputs[1], 4, 82 + i), static_cast<std::uint32_t>(withSign >> amount));
  }
}

TEST(StrictPrecision, GivesTheBitsOfTheOriginal) {
  std::mt19937_64 random = seeded("strict");
  for (const std::string &text : {plainMatmul(37, 40, 131), randomConvolution(0, random).text,
                                  randomReduction(0, random).text, randomMatmul(1, random).text}) {
    SCOPED_TRACE(text);
    for (const Target &target : {cpu, gpu(90)}) {
      const Program program = loadText(text, Precision::Strict);
      const HostBuffers inputs = drawTestData(subjectOf(program).buffers, {.seed = 1});
      const HostBuffers expected = run(compileReference(program), inputs);
      for (const auto &[family, configs] : configsByFamily(program, target, random))
        EXPECT_TRUE(run(build(program, target, configs), inputs) == expected)
            << target.name() << " " << testing::PrintToString(configs);
    }
  }
}

TEST(SampledReference, PassesTheDefaultAndChecksTheCorners) {
  constexpr int rows = 811, columns = 809, depth = 821;
  const Task task = loadText(plainMatmul(rows, columns, depth)).tasks.at(0);
  const Reference reference = compileReference(task);
  ASSERT_TRUE(reference.sampled);
  const Oracle oracle(subjectOf(task, true), reference.artifact);
  const HostBuffers right = run(compileTask(task, cpu, ""), oracle.inputs);
  EXPECT_EQ(findMismatch(oracle.expectation, oracle.inputs, right), std::nullopt);

  const auto output =
      std::ranges::find(task.buffers, true, &Buffer::written) - task.buffers.begin();
  for (const int corner : {0, columns - 1, (rows - 1) * columns, rows * columns - 1}) {
    HostBuffers wrong = right;
    setBitsAt(wrong.at(output), 4, corner, floatToBits(Scalar::F32, 1000));
    EXPECT_NE(findMismatch(oracle.expectation, oracle.inputs, wrong), std::nullopt) << corner;
  }
}

} // namespace
} // namespace lowtune
