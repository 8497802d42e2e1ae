// The real runner against the fake driver and CUPTI.
#include "measure/cuda/CudaRunner.h"
#include "core/Error.h"
#include "core/codegen/Toolkit.h"
#include "tests/codegen/Expectations.h"
#include "tests/cuda/fake/FakeGpu.h"

#include <cmath>
#include <thread>

namespace lowtune {
namespace {

using fake::gpu;
using Parameters = std::vector<std::uint64_t>;
using Floats = std::vector<float>;

Buffer floats(BufferRole role, bool read, bool written) {
  return {.size = 3, .role = role, .read = read, .written = written};
}

class CudaRunnerTest : public testing::Test {
protected:
  CudaRunnerTest() {
    // CUPTI starts once in a process, so the tests of its start each run in a new one.
    GTEST_FLAG_SET(death_test_style, "threadsafe");
    fake::reset();
    addKernel("add", 2, [](const Parameters &p) {
      for (int i = 0; i < 3; ++i)
        gpu().at<float>(p[1], i) += gpu().at<float>(p[0], i);
    });
    artifact.plan.buffers = {floats(BufferRole::Argument, true, false),
                             floats(BufferRole::Argument, true, true)};
    artifact.plan.steps = {Launch{.buffers = {0, 1}}};
  }
  ~CudaRunnerTest() override { fake::reset(); }

  int addKernel(const std::string &name, int parameters, decltype(fake::HostKernel::body) body) {
    gpu().kernels[name] = {parameters, std::move(body)};
    artifact.kernels.push_back({.name = name});
    return std::ssize(artifact.kernels) - 1;
  }
  std::string runFailure() {
    return failureOf([&] { makeCudaRunner()->run(artifact, buffers); });
  }
  std::vector<double> samples(GpuTimer timer = GpuTimer::Cupti) {
    return makeCudaRunner(timer)->time(artifact, buffers, policy).samples;
  }

  Artifact artifact{.target = {.kind = TargetKind::Cuda, .sm = 90},
                    .modules = {{.binary = bytesOf<char>({'C', 'U', 'B', 'N'}), .ptx = "//PTX"}}};
  HostBuffers buffers{bytesOf<float>({1, 2, 3}), bytesOf<float>({10, 20, 30})};
  TimingPolicy policy{.minSamples = 3, .maxSamples = 10, .seconds = 0};
};

TEST_F(CudaRunnerTest, DescribesTheDevice) {
  const GpuProbe probe = probeGpu();
  ASSERT_EQ(probe.cards.size(), 1);
  EXPECT_EQ(probe.cards[0].sm, 90);
  EXPECT_CONTAINS(probe.cards[0].name, "FAKE");
  EXPECT_EQ(probe.driver, "CUDA 13.0 (libcuda.so.1)");
  EXPECT_CONTAINS(probe.cupti, "fake-cuda/libcupti.so.13");
  const Device device = makeCudaRunner()->device();
  EXPECT_EQ(concat(device.name, device.driver), probe.cards[0].name + probe.driver);
  EXPECT_EQ(concat(device.timer, " ", device.cache), "cupti-serial flushed");
}

TEST_F(CudaRunnerTest, SaysWhyThereIsNoGpu) {
  for (const auto &[result, cause] :
       {std::pair(34, "stub"), {100, "sees no GPU"}, {803, "(803)"}}) {
    gpu().failing["cuInit"] = result;
    EXPECT_TRUE(probeGpu().cards.empty());
    EXPECT_CONTAINS(probeGpu().problem, cause);
    EXPECT_EQ(runFailure(), "machine: " + probeGpu().problem);
  }
  fake::reset();
  gpu().driverVersion = 11080;
  EXPECT_CONTAINS(probeGpu().problem, "older than CUDA 12");
  EXPECT_CONTAINS(failureOf([] { cuda::Driver::load("/nonexistent/libcuda.so.1"); }),
                  "no NVIDIA driver");
}

TEST_F(CudaRunnerTest, FindsEverySymbolInTheToolkitsStub) {
  const auto stub = toolkit().ptxas.parent_path() / "../lib64/stubs/libcuda.so";
  if (!std::filesystem::exists(stub))
    GTEST_SKIP() << "the toolkit's stub library is not installed";
  EXPECT_CONTAINS(failureOf([&] { cuda::Driver::load(stub.c_str()); }), "is the toolkit's stub");
}

TEST_F(CudaRunnerTest, KeepsDataOnTheDeviceThroughAPlan) {
  const int setBound = addKernel("setBound", 1, [](const Parameters &p) {
    EXPECT_EQ(p[0] % 256, 0U);
    EXPECT_TRUE(std::isnan(gpu().at<double>(p[0]))) << "a temporary starts poisoned";
    gpu().at<std::int64_t>(p[0]) = 3;
  });
  const int addCounter = addKernel("addCounter", 2, [](const Parameters &p) {
    gpu().at<float>(p[0]) += static_cast<std::int64_t>(p[1]);
  });
  Buffer constant = floats(BufferRole::Constant, true, false);
  Buffer state = floats(BufferRole::State, true, true);
  constant.data = state.data = std::make_shared<Bytes>(bytesOf<float>({100, 200, 300}));
  artifact.plan.buffers.insert(artifact.plan.buffers.end(),
                               {constant, state, {.element = Scalar::I64, .size = 1}, {.size = 0}});
  artifact.plan.steps = {Launch{setBound, {4}},
                         Repeat{.counter = 7,
                                .begin = {-1},
                                .end = {.buffer = 4},
                                .body = {Launch{0, {2, 3}}, Launch{addCounter, {3}, {7}}}},
                         Launch{0, {3, 1}}};
  makeCudaRunner()->run(artifact, buffers);
  EXPECT_EQ(buffers[1], bytesOf<float>({512, 1020, 1530}));
  EXPECT_EQ(std::count(gpu().log.begin(), gpu().log.end(), "upload 12"), 4);
}

TEST_F(CudaRunnerTest, LoadsPtxOnlyWithoutACubin) {
  EXPECT_EQ(runFailure(), "none");
  EXPECT_EQ(gpu().lastImage, "CUBN");
  artifact.modules[0].binary.clear();
  EXPECT_EQ(runFailure(), "none");
  EXPECT_EQ(gpu().lastImage, "//PT");
}

TEST_F(CudaRunnerTest, ReusesMemoryOnAnyThreadAndFreesEverything) {
  const std::size_t before = gpu().memory.size();
  auto runner = makeCudaRunner();
  runner->time(artifact, buffers, policy);
  const int allocations = gpu().allocations;
  std::thread([&] { runner->run(artifact, buffers); }).join();
  runner->time(artifact, buffers, policy);
  EXPECT_EQ(gpu().allocations, allocations);
  std::thread([&] { runner.reset(); }).join();
  EXPECT_EQ(gpu().memory.size(), before);
  EXPECT_EQ(gpu().loadedModules, 0);
}

TEST_F(CudaRunnerTest, CatchesWritesJustOutsideABuffer) {
  for (const int index : {-1, 3}) {
    gpu().kernels["add"].body = [&](const Parameters &p) {
      gpu().at<float>(p[1], index) = gpu().at<float>(p[0], index);
    };
    EXPECT_EQ(runFailure(),
              concat("wrong: a kernel wrote outside buffer 1, at byte ", 4 * index, " of 12"));
  }
}

TEST_F(CudaRunnerTest, GuardsABufferOfOddLength) {
  artifact.plan.buffers[1].element = Scalar::I8;
  buffers[1].resize(3);
  for (const int index : {2, 3}) {
    gpu().kernels["add"].body = [&](const Parameters &p) { gpu().at<char>(p[1], index) = 0; };
    EXPECT_CONTAINS(runFailure(), index == 2 ? "none" : "at byte 3 of 3");
  }
}

TEST_F(CudaRunnerTest, BlamesAStickyErrorOnItsOwnVariantOnly) {
  gpu().kernels["add"].body = [](const Parameters &p) { gpu().at<float>(p[1], 1 << 20) = 0; };
  const auto runner = makeCudaRunner();
  EXPECT_EQ(failureOf([&] { runner->time(artifact, buffers, policy); }),
            "crash: a kernel failed with CUDA_ERROR_ILLEGAL_ADDRESS (700)");
  EXPECT_CONTAINS(failureOf([&] { runner->run(artifact, buffers); }), "machine: this process");
}

TEST_F(CudaRunnerTest, TellsTheVariantsFailuresFromTheMachines) {
  const std::tuple<const char *, int, const char *> cases[] = {
      {"cuLaunchKernel", 701, "illegal: cannot launch add"},
      {"cuLaunchKernel", 716, "crash: "},
      {"cuLaunchKernel", 214, "machine: "},
      {"cuMemcpyDtoH_v2", 702, "crash: "},
      {"cuModuleLoadData", 218, "compile: "},
      {"cuModuleLoadData", 209, "machine: CUDA error (209) while loading code for cuda:sm_90"},
      {"cuModuleGetFunction", 500, "compile: the module has no kernel add"},
      {"cuMemAlloc_v2", 2, "machine: CUDA error (2) while allocating"},
      {"cuDevicePrimaryCtxRetain", 46, "machine: "}};
  for (const auto &[symbol, result, failure] : cases) {
    gpu().failing = {{symbol, result}};
    EXPECT_CONTAINS(runFailure(), failure);
    EXPECT_EQ(gpu().loadedModules, 0);
  }
}

TEST_F(CudaRunnerTest, RecoversFromRunningOutOfMemory) {
  const auto runner = makeCudaRunner();
  artifact.plan.buffers.push_back({.size = 1LL << 40});
  EXPECT_CONTAINS(failureOf([&] { runner->run(artifact, buffers); }), "too little free memory");
  artifact.plan.buffers.back().size = 1;
  runner->run(artifact, buffers);
  EXPECT_EQ(buffers[1], bytesOf<float>({11, 22, 33}));
}

TEST_F(CudaRunnerTest, OptsInToSharedMemoryAndRefusesImpossibleLaunches) {
  Kernel &kernel = artifact.kernels[0];
  kernel.dynamicSharedBytes = 200 << 10;
  EXPECT_EQ(runFailure(), "none");
  kernel.dynamicSharedBytes = 300 << 10;
  EXPECT_CONTAINS(runFailure(), "illegal: ");
  kernel = {.name = "add", .grid = {.x = (1LL << 32) + 1}};
  EXPECT_CONTAINS(runFailure(), "illegal: ");
}

TEST_F(CudaRunnerTest, TimesTheSpanOfTheKernelsAlone) {
  artifact.plan.steps = {Repeat{.end = {7}, .body = artifact.plan.steps}};
  EXPECT_EQ(samples(), std::vector(3, 7 * 5 + 6 * 1.0));
  artifact.plan.steps.clear();
  EXPECT_EQ(samples(), std::vector(3, 0.0));
}

TEST_F(CudaRunnerTest, RestoresAndFlushesOutsideTheTimedRegion) {
  Floats seen;
  gpu().kernels["add"].body = [&](const Parameters &p) { seen.push_back(gpu().at<float>(p[1])++); };
  EXPECT_NEAR(samples(GpuTimer::Events).back(), 6, 1e-3);
  EXPECT_EQ(seen, Floats(4, 10)) << "one warm-up and three samples";
  const std::vector<std::string> sample{"copy 12", concat("fill ", 2 * fake::FakeGpu::l2Bytes),
                                        "event", "add", "event"};
  EXPECT_EQ(std::vector(gpu().log.end() - 5, gpu().log.end()), sample);
  seen.clear();
  samples(GpuTimer::Cupti);
  EXPECT_EQ(seen, Floats(4, 10));
  EXPECT_EQ(gpu().log.end()[-2], sample[1]);
}

TEST_F(CudaRunnerTest, ReadsClocksAndTheThrottleReasonsThatSlow) {
  constexpr unsigned idle = 0x1, powerCap = 0x4;
  gpu().throttleReasons = idle | powerCap;
  const GpuClocks clocks = makeCudaRunner()->time(artifact, buffers, policy).clocks.value();
  EXPECT_EQ(clocks.smMhz, fake::FakeGpu::smMhz);
  EXPECT_EQ(clocks.memoryMhz, fake::FakeGpu::memoryMhz);
  EXPECT_EQ(clocks.throttle, powerCap);

  gpu().failing["nvmlInit_v2"] = 9;
  const Timing without = makeCudaRunner()->time(artifact, buffers, policy);
  EXPECT_FALSE(without.clocks);
  EXPECT_EQ(without.samples.size(), 3U);
}

TEST_F(CudaRunnerTest, CountsTheKernelsAloneOnFreshDataInEveryPass) {
  Floats seen;
  gpu().kernels["add"].body = [&](const Parameters &p) { seen.push_back(gpu().at<float>(p[1])++); };
  const GpuCounters counters = makeCudaRunner(GpuTimer::Events)->count(artifact, buffers);
  EXPECT_EQ(seen, Floats(1 + fake::FakeGpu::counterPasses, 10));
  EXPECT_EQ(counters.occupancy, 0.5);
  EXPECT_EQ(counters.tensorUse, 0.25);
  EXPECT_EQ(counters.dramBytes, 1000) << "the fake counts 1000 for each launch, copy and fill";
  EXPECT_EQ(counters.l2Bytes, 2000);
}

TEST_F(CudaRunnerTest, FollowsThePolicy) {
  policy.seconds = 1e6;
  policy.hopelessMicros = 5.1;
  EXPECT_EQ(samples().size(), 10U);
  policy.hopelessMicros = 4.9;
  EXPECT_EQ(samples().size(), 1U);
}

TEST_F(CudaRunnerTest, NeverTakesASampleFromABadTrace) {
  artifact.plan.steps.push_back(artifact.plan.steps[0]);
  for (const auto &[fault, cause] : {std::pair(&gpu().recordsToDrop, "dropped 2 records"),
                                     {&gpu().recordsToLose, "0 records for 2 launches"},
                                     {&gpu().recordsWithoutTimes, "no time for add"}}) {
    *fault = 5;
    EXPECT_EQ(samples(), std::vector(3, 11.0));
    *fault = 1000;
    const std::string failure = failureOf([&] { samples(); });
    EXPECT_CONTAINS(failure, "machine: CUPTI cannot time");
    EXPECT_CONTAINS(failure, cause);
    *fault = 0;
  }
}

TEST_F(CudaRunnerTest, WaitsForLateRecords) {
  gpu().flushesToWithhold = 60;
  EXPECT_EQ(samples(), std::vector(3, 5.0));
  EXPECT_EQ(std::count(gpu().log.begin(), gpu().log.end(), "add"), 4);
}

TEST_F(CudaRunnerTest, FallsBackToEventsAndSaysSo) {
  const auto fallsBack = [&](const char *symbol, int result) {
    gpu().failing = {{symbol, result}};
    const bool refused = failureOf([] { makeCudaRunner(GpuTimer::Cupti); }).starts_with("machine");
    const bool labelled = makeCudaRunner()->device().timer == "events";
    std::exit(refused && labelled && samples(GpuTimer::Automatic)[0] > 5 ? 0 : 1);
  };
  EXPECT_EXIT(fallsBack("cuptiSubscribe", 39), testing::ExitedWithCode(0), "already using CUPTI");
  EXPECT_EXIT(fallsBack("cuptiActivityEnable", 15), testing::ExitedWithCode(0), "CUPTI error 15");
}

TEST_F(CudaRunnerTest, NeverPicksACuptiNewerThanTheDriver) {
  gpu().driverVersion = 12040;
  EXPECT_EQ(probeGpu().cupti.find("fake-cuda"), std::string::npos);
}

} // namespace
} // namespace lowtune
