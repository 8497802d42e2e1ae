// The loop programs on a GPU: right in the emulator, which finds races, and not in one thread.
#include "core/Error.h"
#include "measure/emulator/Emulator.h"
#include "tests/compiler/Harness.h"

#include <gmock/gmock.h>

#include <algorithm>
#include <regex>

namespace lowtune {
namespace {

using testing::HasSubstr;

Program loadMini(const std::string &name, const std::string &partition = "",
                 Precision precision = Precision::Default) {
  return loadProgram({.path = concat(LOWTUNE_BINARY_DIR "/tests/loops/mini/", name, ".mlir"),
                      .partition = partition},
                     precision);
}

Program loadMedium(const std::string &name) {
  return loadFile(concat(LOWTUNE_SOURCE_DIR "/configs/", name, ".mlir"));
}

/// `config` for the tasks that have its family, and their defaults for the others.
std::vector<std::string> configsOf(const Program &program, const std::string &config = "") {
  std::vector<std::string> configs;
  for (const Task &task : program.tasks) {
    const Space space = spaceOf(task, gpu(90));
    const bool fits = std::ranges::count(familiesOf(space), "polyhedral") > 0;
    configs.push_back(space.print(space.parse(fits ? config : "")));
  }
  return configs;
}

struct Profiled {
  Kernel kernel;
  KernelProfile profile;
};

/// The kernels that move a fifth of the program's bytes or more.
std::vector<Profiled> mainKernels(const Artifact &artifact, const HostBuffers &inputs) {
  const std::vector<KernelProfile> profiles = profileKernels(artifact, inputs);
  double bytes = 0;
  for (const KernelProfile &profile : profiles)
    bytes += profile.counts.usedBytes;
  std::vector<Profiled> kernels;
  for (std::size_t at = 0; at < profiles.size(); ++at)
    if (profiles[at].counts.usedBytes >= bytes / 5)
      kernels.push_back({artifact.kernels[at], profiles[at]});
  return kernels;
}

HostBuffers zerosFor(const Artifact &artifact) {
  HostBuffers buffers;
  for (const Buffer &buffer : artifact.plan.buffers)
    if (buffer.isExternal())
      buffers.emplace_back(buffer.bytes());
  return buffers;
}

/// A block might have many threads and leave the work to one, whose requests would be narrow.
void expectManyThreads(const Artifact &artifact, const HostBuffers &inputs) {
  const std::vector<Profiled> kernels = mainKernels(artifact, inputs);
  EXPECT_FALSE(kernels.empty());
  for (const auto &[kernel, profile] : kernels) {
    EXPECT_GE(kernel.grid.count() * kernel.block.count(), 16);
    EXPECT_GT(profile.counts.usedBytes / profile.counts.globalRequests, 2 * sizeof(double));
  }
}

void expectRightTasks(const Program &program) {
  for (const Task &task : program.tasks) {
    const Reference reference = compileReference(task);
    const Space space = spaceOf(task, gpu(90));
    EXPECT_EQ(Oracle(subjectOf(task, reference.sampled), reference.artifact)
                  .faultOf(compileTask(task, gpu(90), space.print(space.defaultConfig()))),
              "");
  }
}

TEST(GpuLoops, EachProgramIsRightAndHasManyThreadsByDefault) {
  for (const std::string suite : {"polybench", "loops"}) {
    const std::vector<std::string> files = filesIn("configs/" + suite);
    EXPECT_GE(files.size(), suite == "loops" ? 15 : 30);
    for (const std::filesystem::path file : files) {
      SCOPED_TRACE(file.stem());
      const Program program = loadMini(concat(suite, "/", file.stem().string()));
      if (lacksLibdevice(program, gpu(90)))
        continue;
      const Artifact artifact = build(program, gpu(90), configsOf(program));
      const Oracle oracle(program);
      // On test data these two amplify each rounding, so `tune` too compares only their tasks.
      if (file.stem() == "durbin" || file.stem() == "gramschmidt") {
        EXPECT_NO_THROW(run(artifact, oracle.inputs));
        expectRightTasks(program);
      } else {
        EXPECT_EQ(oracle.faultOf(artifact), "");
      }
      // A negative weight would make each element wait for any other.
      if (file.stem() != "knapsack")
        expectManyThreads(artifact, oracle.inputs);
    }
  }
}

TEST(GpuLoops, LargerWavefrontsGetManyBlocks) {
  for (const char *name : {"polybench/lu", "polybench/floyd_warshall", "polybench/seidel_2d",
                           "polybench/trmm", "loops/edit_distance"}) {
    SCOPED_TRACE(name);
    const Program program = loadMedium(name);
    const Artifact artifact = build(program, gpu(90), configsOf(program));
    expectManyThreads(artifact, zerosFor(artifact));
    for (const auto &[kernel, profile] : mainKernels(artifact, zerosFor(artifact))) {
      EXPECT_GE(kernel.grid.count(), 8);
      EXPECT_GE(profile.launches, 8);
    }
  }
}

TEST(GpuLoops, NestsThatFillTheCardKeepTheirFamily) {
  for (const char *name : {"polybench/syrk", "polybench/adi", "loops/elimination"})
    for (const std::string &config : configsOf(loadMedium(name)))
      EXPECT_THAT(config, testing::Not(HasSubstr("polyhedral"))) << name;
}

TEST(GpuLoops, RandomTilingsAreRight) {
  std::mt19937_64 random(GTEST_FLAG_GET(random_seed));
  for (const char *name :
       {"polybench/lu", "polybench/nussinov", "polybench/floyd_warshall", "polybench/seidel_2d",
        "polybench/symm", "polybench/jacobi_2d", "loops/alignment", "loops/back_substitution"}) {
    SCOPED_TRACE(name);
    const Program program = loadMini(name, "own_loops=all");
    const Oracle oracle(program);
    for (int trial = 0; trial < 2; ++trial) {
      std::vector<std::string> configs = configsOf(program);
      const std::size_t main =
          std::ranges::max_element(program.tasks, {}, &Task::operations) - program.tasks.begin();
      configs[main] =
          sampleFamily(spaceOf(program.tasks[main], gpu(90)), "polyhedral", random).value_or("?");
      EXPECT_EQ(oracle.faultOf(program, gpu(90), configs), "");
    }
  }
}

TEST(GpuLoops, RaggedAndTriangularProductsAreRightStagedOrNot) {
  for (const char *name : {"polybench/syr2k", "polybench/trmm"}) {
    const Program program = loadMini(name);
    const Oracle oracle(program);
    for (const char *staged : {"yes", "no"})
      EXPECT_EQ(oracle.faultOf(program, gpu(90),
                               configsOf(program, concat("one_block=no,tile_rows=16,tile_columns=8,"
                                                         "tile_threads=32,stage_operands=",
                                                         staged))),
                "");
  }
}

TEST(GpuLoops, StrictSumsKeepTheirBits) {
  for (const char *name : {"polybench/trisolv", "polybench/lu"}) {
    const Program program = loadMini(name, "", Precision::Strict);
    const Oracle oracle(program);
    const Artifact artifact =
        build(program, gpu(90), configsOf(program, "one_block=no,tile_steps=16,tile_columns=16"));
    EXPECT_TRUE(run(artifact, oracle.inputs) == run(compileReference(program), oracle.inputs))
        << name;
  }
}

TEST(GpuLoops, ASequentialLoopAroundASumGetsThreads) {
  const Program program = loadText(R"(
    func.func @f(%a: memref<40x64xf64>, %last: memref<f64>) {
      %zero = arith.constant 0.0 : f64
      %end = affine.for %i = 0 to 40 iter_args(%x = %zero) -> f64 {
        %sum = affine.for %j = 0 to 64 iter_args(%s = %zero) -> f64 {
          %term = affine.load %a[%i, %j] : memref<40x64xf64>
          %apart = arith.subf %term, %x : f64
          %more = arith.addf %s, %apart : f64
          affine.yield %more : f64
        }
        %scale = arith.constant 0.01 : f64
        %next = arith.mulf %sum, %scale : f64
        affine.yield %next : f64
      }
      affine.store %end, %last[] : memref<f64>
      return
    })");
  const Artifact artifact = build(program, gpu(90), configsOf(program));
  const Oracle oracle(program);
  EXPECT_EQ(oracle.faultOf(artifact), "");
  expectManyThreads(artifact, oracle.inputs);
}

TEST(GpuLoops, TheEmulatorSeesAMissingBarrier) {
  const Program program = loadMini("polybench/seidel_2d");
  Artifact artifact = build(program, gpu(90), configsOf(program));
  for (Module &module : artifact.modules)
    module.ptx = std::regex_replace(module.ptx, std::regex(R"(bar(rier)?\.sync[^;]*;)"), "");
  EXPECT_THAT(Oracle(program).faultOf(artifact), HasSubstr("race"));
}

TEST(GpuLoops, TheEstimateOfAWavefrontIsThatOfItsSlowestTile) {
  // Under both configs the same diagonal tiles run one after another, and little else takes time.
  const Program program = loadMini("polybench/lu");
  auto estimate = [&](const char *oneBlock) {
    const Artifact artifact =
        build(program, gpu(90),
              configsOf(program,
                        concat("tile_steps=16,tile_rows=16,tile_columns=16,one_block=", oneBlock)));
    return profileKernels(artifact, zerosFor(artifact)).at(0).micros;
  };
  EXPECT_GT(estimate("no"), estimate("yes") / 2);
}

} // namespace
} // namespace lowtune
