// How the real runner runs a plan and reports failures.
#include "core/codegen/Toolkit.h"
#include "tests/codegen/TestFolder.h"
#include "tests/cuda/RunnerFixture.h"

#include <cmath>
#include <thread>

namespace lowtune {
namespace {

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
  constant.data = state.data = Blob::of(bytesOf<float>({100, 200, 300}));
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
  EXPECT_EQ(logged("upload 12"), 4);
}

TEST_F(CudaRunnerTest, LoadsPtxOnlyWithoutACubin) {
  EXPECT_EQ(runFailure(), "none");
  EXPECT_EQ(gpu().lastImage, "HOSTC");
  artifact.modules[0].binary.clear();
  EXPECT_EQ(runFailure(), "none");
  EXPECT_EQ(gpu().lastImage, "HOSTP");
}

TEST_F(CudaRunnerTest, FallsBackToThePtxOfARefusedCubin) {
  artifact.modules[0].binary = bytesOf<char>({0x7f, 'E', 'L', 'F'});
  EXPECT_EQ(runFailure(), "none");
  EXPECT_EQ(gpu().lastImage, "HOSTP");
  artifact.modules[0].ptx.clear();
  EXPECT_CONTAINS(runFailure(), "machine: CUDA_ERROR_NO_BINARY_FOR_GPU (209)");
}

TEST_F(CudaRunnerTest, ReusesMemoryOnAnyThreadAndFreesEverything) {
  const std::size_t before = fake::liveAllocations();
  auto runner = makeCudaRunner();
  cuda::Handle keepsTheMemory = nullptr;
  cuda::cuDevicePrimaryCtxRetain(&keepsTheMemory, 0);
  runner->time(artifact, buffers, policy);
  const int allocations = gpu().calls["cuMemAlloc_v2"];
  std::thread([&] { runner->run(artifact, buffers); }).join();
  runner->time(artifact, buffers, policy);
  EXPECT_EQ(gpu().calls["cuMemAlloc_v2"], allocations);
  std::thread([&] { runner.reset(); }).join();
  EXPECT_EQ(fake::liveAllocations(), before);
  cuda::cuDevicePrimaryCtxRelease_v2(0);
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
      {"cuModuleLoadData", 209, "(209) while loading code for cuda:sm_90"},
      {"cuModuleGetFunction", 500, "compile: the module has no kernel add"},
      {"cuModuleGetFunction", 218, "compile: the driver cannot compile add"},
      {"cuMemAlloc_v2", 2, "machine: CUDA_ERROR_OUT_OF_MEMORY (2) while allocating"},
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

TEST_F(CudaRunnerTest, RunsAndCountsOnTheCardThatItIsGiven) {
  const TestFolder cards;
  for (const char *card : {"0", "1"})
    std::filesystem::create_directory(cards.path / card);
  setenv("FAKE_CUDA_CARDS", cards.path.c_str(), 1);
  EXPECT_EQ(failureOf([&] { makeCudaRunner(GpuTimer::Events, 1)->count(artifact, buffers); }),
            "none");
  unsetenv("FAKE_CUDA_CARDS");
  EXPECT_EQ(gpu().lastOrdinal, 1);
  EXPECT_FALSE(std::filesystem::exists(cards.path / "0/launches"));
}

TEST_F(CudaRunnerTest, RefusesCodeForAnotherArchitecture) {
  artifact.target.sm = 80;
  EXPECT_EQ(runFailure(), "machine: the code is for cuda:sm_80, but the GPU is sm_90");
}

} // namespace
} // namespace lowtune
