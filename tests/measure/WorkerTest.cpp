// The CPU runner, the bench and the builders, with real worker processes.
#include "measure/Bench.h"
#include "measure/Builders.h"
#include "runtime/Cores.h"
#include "tests/ScratchFolder.h"

#include "llvm/Support/Compiler.h"

#include <csignal>
#include <fcntl.h>
#include <filesystem>
#include <fstream>
#include <gtest/gtest.h>
#include <thread>

namespace lowtune {
namespace {

constexpr Seconds patient{60};

Artifact artifactOf(const std::string &kernel) {
  Bytes object(std::filesystem::file_size(KERNELS_OBJECT));
  std::ifstream(KERNELS_OBJECT).read(reinterpret_cast<char *>(object.data()), std::ssize(object));
  return {.modules = {{.binary = object}},
          .kernels = {{.name = kernel, .grid = {kernel == "threaded" || kernel == "meet" ? 2 : 1}}},
          .plan = {{{.size = 1000, .role = BufferRole::Argument, .read = true},
                    {.size = 1000, .role = BufferRole::Argument, .written = true}},
                   {Launch{.buffers = {0, 1}}}}};
}

class BenchTest : public testing::Test {
protected:
  BenchTest() {
    const Artifact reference = artifactOf("twice");
    bench.prepare({.buffers = reference.plan.buffers}, reference, 1, patient);
  }

  void expectFailure(const char *kernel, FailureKind kind, const char *words,
                     Seconds limit = patient) {
    try {
      bench.check(artifactOf(kernel), limit);
      ADD_FAILURE() << kernel << " passed";
    } catch (const VariantFailure &failure) {
      EXPECT_EQ(failure.kind, kind) << kernel;
      EXPECT_TRUE(std::strstr(failure.what(), words)) << failure.what();
    }
    EXPECT_NO_THROW(bench.check(artifactOf("threaded"), patient)) << "after " << kernel;
  }

  Bench bench{Machine()};
};

TEST_F(BenchTest, WrongKernelsAreTold) {
  expectFailure("stopsShort", FailureKind::WrongResult, "element 999 was not written");
  expectFailure("overruns", FailureKind::WrongResult, "outside buffer 1");
  expectFailure("underruns", FailureKind::WrongResult, "outside buffer 1");
  expectFailure("spoilsInput", FailureKind::WrongResult, "buffer 0 is only to be read");
  expectFailure("absent", FailureKind::CompileError, "absent");
}

TEST_F(BenchTest, ACrashOrAHangCostsOneRequest) {
  expectFailure("aborts", FailureKind::Crash, "last words");
  expectFailure("readsPastEnd", FailureKind::Crash, "signal 11");
  expectFailure("hangs", FailureKind::Timeout, "did not finish", Seconds(0.2));
}

TEST_F(BenchTest, AHopelessVariantGetsOneSample) {
  const Artifact artifact = artifactOf("threaded");
  EXPECT_EQ(bench.time(artifact, {.hopelessMicros = 0}, patient).samples.size(), 1);
  const Timing timing = bench.time(artifact, {.minSamples = 7, .maxSamples = 7}, patient);
  EXPECT_EQ(timing.samples.size(), 7);
  EXPECT_GT(timing.samples.front(), 0);
}

TEST_F(BenchTest, VariantsTakeTurnsUntilTheFirstIsOutclassed) {
  const Artifact reference = artifactOf("twice");
  bench.prepare({.buffers = reference.plan.buffers}, reference, 1, patient, /*coldBuffers=*/{0});
  auto samples = [&](const TurnsPolicy &policy) {
    std::vector<std::size_t> counts;
    for (const Timing &timing :
         bench.timeInTurns({artifactOf("threaded"), reference}, policy, patient))
      counts.push_back(timing.samples.size());
    return counts;
  };
  using Counts = std::vector<std::size_t>;
  const TimingPolicy timing{.minSamples = 3, .maxSamples = 9, .seconds = 60};
  EXPECT_EQ(samples({timing}), (Counts{9, 9}));
  EXPECT_EQ(samples({timing, 0.0}), (Counts{3, 3}));
  EXPECT_EQ(samples({{.hopelessMicros = 0}}), (Counts{1, 0}));
}

TEST_F(BenchTest, InPlaceBuffersAreRestoredForEveryExecution) {
  Artifact artifact = artifactOf("needsFreshData");
  artifact.plan.buffers[1].read = true;
  EXPECT_NO_THROW(bench.time(artifact, {}, patient));
}

TEST_F(BenchTest, HostLoopsPassTheirCounters) {
  Artifact artifact = artifactOf("addCounter");
  artifact.plan.buffers.push_back(
      {.element = Scalar::I64, .size = 1, .role = BufferRole::Constant});
  artifact.plan.buffers[2].data = Blob::of(Bytes{std::byte{5}, {}, {}, {}, {}, {}, {}, {}});
  artifact.plan.steps = {Repeat{3, {.constant = 2}, {.buffer = 2}, {Launch{0, {0, 1}, {3}}}}};
  const HostBuffers outputs = bench.run(artifact, {Bytes(4000), Bytes(4000)});
  EXPECT_EQ(floatFromBits(Scalar::F32, bitsAt(outputs[1], 4, 0)), 2 + 3 + 4);
}

TEST_F(BenchTest, AHelperThreadHasACoreOfItsOwn) {
  if (const cpu_set_t cores = lowtuneUsableCores(2); CPU_COUNT(&cores) < 2)
    GTEST_SKIP() << "there is only one core";
  // On a busy machine the caller may move during the kernel.
  bool wereApart = false;
  for (int attempt = 0; attempt < 100 && !wereApart; ++attempt) {
    const HostBuffers outputs = bench.run(artifactOf("meet"), {Bytes(4000), Bytes(4000)});
    wereApart = bitsAt(outputs[1], 4, 0) != bitsAt(outputs[1], 4, 1);
  }
  EXPECT_TRUE(wereApart);
}

Artifact pretendToCompile(const Variant &variant) {
  if (variant.config == "aborts")
    std::abort();
  // As the kernel does for lack of memory: always, or only until the file is there.
  if (variant.config == "killed" ||
      (variant.config.starts_with("/") && std::filesystem::create_directory(variant.config)))
    raise(SIGKILL);
  if (variant.config == "illegal")
    throw VariantFailure(FailureKind::Illegal, "too many threads");
  if (variant.config == "confused")
    throw InternalError("lost track");
  if (variant.config == "greedy")
    return {.modules = {{.binary = Bytes(1 << 30)}}};
  return {.modules = {{.ptx = variant.config}}};
}

TEST(Builders, KeepOrderAndSurviveTheCompiler) {
  Builders builders(2);
  builders.start({{.config = "abandoned"}});
  std::vector<Variant> variants;
  for (const char *config : {"a", "aborts", "illegal", "confused", "b"})
    variants.push_back({.config = config});
  builders.start(variants);
  const std::vector<Build> builds = builders.finish();
  ASSERT_EQ(builds.size(), 5);
  EXPECT_EQ(builds[0].artifact.value().modules[0].ptx, "a");
  EXPECT_EQ(builds[1].failure.value().kind, FailureKind::Crash);
  EXPECT_EQ(builds[2].failure.value().kind, FailureKind::Illegal);
  EXPECT_EQ(builds[3].failure.value().kind, FailureKind::CompileError);
  EXPECT_EQ(builds[4].artifact.value().modules[0].ptx, "b");
}

TEST(Builders, LimitTheHeap) {
  if (LLVM_ADDRESS_SANITIZER_BUILD)
    GTEST_SKIP() << "there is no limit under ASan";
  Builders builders(1);
  builders.start({{.config = "greedy"}});
  EXPECT_TRUE(std::strstr(builders.finish().at(0).failure.value().what(), "out of memory"));
}

TEST(Builders, BlameAConfigOnlyForTheSecondKill) {
  const ScratchFolder folder;
  Builders builders(1);
  builders.start({{.config = "killed"}, {.config = folder / "once"}});
  const std::vector<Build> builds = builders.finish();
  EXPECT_TRUE(std::strstr(builds[0].failure.value().what(), "memory runs out"));
  EXPECT_TRUE(builds[1].artifact);
}

struct Leak {
  using Reply = int; ///< The worker's process id.
  std::size_t bytes = 0;
  std::string ballast = {};
};

TEST(Worker, IsKeptUntilItGrowsOrDies) {
  Worker worker;
  const int first = worker.call(Leak{0});
  EXPECT_FALSE(worker.refresh());
  EXPECT_EQ(worker.call(Leak{300 << 20}), first);
  EXPECT_TRUE(worker.refresh());
  kill(worker.call(Leak{0}), SIGKILL);
  while (!worker.refresh())
    std::this_thread::yield();
  EXPECT_NE(worker.call(Leak{0}), first);
}

TEST(Worker, TimesOutInTheMiddleOfAMessage) {
  Worker worker;
  kill(worker.call(Leak{0}), SIGSTOP);
  try {
    worker.call(Leak{0, std::string(8 << 20, 'x')}, Seconds(0.2));
    ADD_FAILURE() << "it answered";
  } catch (const VariantFailure &failure) {
    EXPECT_EQ(failure.kind, FailureKind::Timeout);
  }
}

} // namespace
} // namespace lowtune

int main(int argc, char **argv) {
  using namespace lowtune;
  if (argc == 2 && std::string_view(argv[1]).starts_with("/proc/self/fd/")) {
    Server server;
    serveBench(server);
    serveBuilders(server, pretendToCompile);
    std::string leaked;
    server.on<Leak>([&](const Leak &request) {
      leaked.append(request.bytes, 'x');
      return getpid();
    });
    return server.serve();
  }
  useWorkerProgram({.path = "/proc/self/exe", .library = open("/dev/null", O_RDONLY | O_CLOEXEC)});
  testing::InitGoogleTest(&argc, argv);
  return RUN_ALL_TESTS();
}
