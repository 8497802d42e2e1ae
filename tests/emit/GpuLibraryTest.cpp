// The `_device` entry, graphs and contexts, with the test as the application.
#include "core/PlanGraph.h"
#include "tests/cuda/fake/Api.h"
#include "tests/emit/LibraryFixture.h"

#include <thread>
#include <utility>

namespace lowtune {
namespace {

using namespace cuda;
using Words = std::vector<std::string>;

#define OK(call) EXPECT_EQ(call, CudaSuccess)

constexpr unsigned blocking = 0, nonBlocking = 1;
constexpr int globalMode = 0;

/// The thread has a context on the first of two cards.
class GpuLibrary : public Library {
protected:
  GpuLibrary() {
    for (const char *card : {"cards/0", "cards/1"})
      fs::create_directories(folder.path / card);
    setenv("FAKE_CUDA_CARDS", (folder.path / "cards").c_str(), 1);
    OK(cuInit(0));
    OK(cuCtxCreate_v2(&context, 0, 0));
  }
  ~GpuLibrary() override {
    OK(cuCtxDestroy_v2(context));
    unsetenv("FAKE_CUDA_CARDS");
  }

  static Address onDevice(const Floats &values = {0, 0, 0}) {
    Address address = 0;
    OK(cuMemAlloc_v2(&address, 4 * values.size()));
    OK(cuMemcpyHtoD_v2(address, values.data(), 4 * values.size()));
    return address;
  }
  static Floats contentsOf(Address vector) {
    return {gpu().at<float>(vector), gpu().at<float>(vector, 1), gpu().at<float>(vector, 2)};
  }
  static Handle newStream(unsigned flags = nonBlocking) {
    Handle stream = nullptr;
    OK(cuStreamCreate(&stream, flags));
    return stream;
  }
  /// An executable graph of what `work` queues.
  static Handle capture(Handle stream, const std::function<void()> &work) {
    Handle graph = nullptr, executable = nullptr;
    OK(cuStreamBeginCapture_v2(stream, globalMode));
    work();
    OK(cuStreamEndCapture(stream, &graph));
    OK(cuGraphInstantiateWithFlags(&executable, graph, 0));
    return executable;
  }

  /// The result is the sum of the arguments so far, after (10, 20, 30), which a launch prepares.
  void loadRunningSum() {
    declare({vectorOf3()}, {vectorOf3()});
    const int start = addBuffer(BufferRole::Constant, {10, 20, 30});
    const int state = addBuffer(BufferRole::State), sum = addBuffer(BufferRole::Temporary);
    artifact.plan.steps = {Launch{Add, {start, state}, {}, true}, Launch{Add, {0, state}},
                           Launch{Copy, {state, sum}}, Launch{Copy, {sum, 1}}};
    load();
  }
  template <typename... Arguments>
  void callOnDevice(Arguments... arguments) {
    EXPECT_EQ(call<int>("lowtune_f_device", arguments...), 0);
  }

  Handle context = nullptr;
};

INSTANTIATE_TEST_SUITE_P(Targets, GpuLibrary, testing::Values(TargetKind::Cuda));

TEST_P(GpuLibrary, TakesDevicePointersAndAStream) {
  declare({vectorOf3(), scalar(Scalar::I64)}, {vectorOf3(), scalar(Scalar::I64)});
  artifact.plan.steps = {Launch{Copy, {0, 2}}, Launch{Copy64, {1, 3}}};
  load();
  const Address x = onDevice(in), y = onDevice(), count = onDevice();
  const Handle stream = newStream();
  constexpr std::int64_t large = -7'000'000'000;
  gpu().log.clear();
  callOnDevice(x, large, y, count, stream);
  EXPECT_EQ(std::exchange(gpu().log, {}), Words{"event"}) << "only the set-up is waited for";
  EXPECT_EQ(contentsOf(y), in);
  EXPECT_EQ(gpu().at<std::int64_t>(count), large);
  EXPECT_EQ(gpu().lastStream, stream);
  EXPECT_EQ(gpu().log, (Words{"wait", "fill 4", "fill 4", "graph", "copy", "copy64", "event"}));

  testing::internal::CaptureStderr();
  EXPECT_EQ(call<int>("lowtune_f_device", x + 4, large, y, count, stream), 1);
  EXPECT_CONTAINS(testing::internal::GetCapturedStderr(),
                  "argument 0 (v) is not aligned to 16 bytes");
}

TEST_P(GpuLibrary, RefusesDeviceResultsThatOverlap) {
  const Parameter eight{.name = "v", .shape = {8}, .strides = {1}};
  declare({}, {eight, eight});
  artifact.plan.steps = {Launch{Copy, {0, 1}}};
  load();
  const Address all = onDevice(Floats(16));
  callOnDevice(all, all + 32, nullptr);
  testing::internal::CaptureStderr();
  EXPECT_EQ(call<int>("lowtune_f_device", all, all + 16, nullptr), 1);
  EXPECT_CONTAINS(testing::internal::GetCapturedStderr(),
                  "result 0 is written, and overlaps result 1");
}

TEST_P(GpuLibrary, CopiesADeviceInputThatAResultOverwrites) {
  declare({vectorOf3()}, {vectorOf3()});
  artifact.plan.steps = {Launch{Copy, {0, 1}}, Launch{Add, {0, 1}}, Launch{Add, {0, 1}}};
  load();
  const Address x = onDevice(in), y = onDevice();
  callOnDevice(x, x, nullptr);
  EXPECT_EQ(contentsOf(x), (Floats{3, 6, 9}));
  callOnDevice(x, y, nullptr);
  EXPECT_EQ(contentsOf(y), (Floats{9, 18, 27}));
  EXPECT_EQ(gpu().calls["cuMemcpyDtoDAsync_v2"], 1);
}

TEST_P(GpuLibrary, PassesNarrowScalars) {
  declare({scalar(Scalar::I8), scalar(Scalar::F16), scalar(Scalar::F32)}, {});
  Values seen;
  gpu().kernels["copy"] = {3, [&](const Values &p) {
                             seen = {gpu().at<std::uint8_t>(p[0]), gpu().at<std::uint16_t>(p[1]),
                                     gpu().at<std::uint32_t>(p[2])};
                           }};
  artifact.plan.steps = {Launch{Copy, {0, 1, 2}}};
  load();
  callOnDevice(std::int8_t{-2}, std::uint16_t{0xbc01}, 1.0F, nullptr);
  OK(cuCtxSynchronize());
  EXPECT_EQ(seen, (Values{0xfe, 0xbc01, 0x3f800000}));
}

TEST_P(GpuLibrary, KeepsOneGraphAndUpdatesItForOtherPointers) {
  loadRunningSum();
  const Address x = onDevice(in), other = onDevice({100, 100, 100}), y = onDevice(), z = onDevice();
  callOnDevice(x, y, nullptr);
  callOnDevice(x, y, nullptr);
  EXPECT_EQ(gpu().calls["cuGraphExecKernelNodeSetParams_v2"], 0);
  callOnDevice(other, z, nullptr);
  EXPECT_EQ(gpu().calls["cuGraphExecKernelNodeSetParams_v2"], 2) << "of three nodes";
  EXPECT_EQ(contentsOf(y), (Floats{12, 24, 36}));
  EXPECT_EQ(contentsOf(z), (Floats{112, 124, 136}));
  EXPECT_EQ(gpu().calls["cuGraphInstantiateWithFlags"], 1);
  EXPECT_EQ(gpu().calls["cuLaunchKernel"], 1) << "that which prepares";
}

TEST_P(GpuLibrary, MakesNoGraphOfOneLaunchOrOfTooMany) {
  for (const std::int64_t launches : {std::int64_t{1}, mostGraphLaunches + 1}) {
    artifact.plan = {.steps = {Repeat{.end = {launches}, .body = {Launch{Add, {0, 1}}}}}};
    declare({vectorOf3(), vectorOf3()}, {});
    load();
    const Address sum = onDevice();
    callOnDevice(onDevice(in), sum, nullptr);
    EXPECT_EQ(contentsOf(sum)[0], launches);
  }
  EXPECT_EQ(gpu().calls["cuGraphCreate"], 0);
}

TEST_P(GpuLibrary, CanBeCapturedInItsFirstCallAndMixedWithOtherCalls) {
  for (const unsigned flags : {blocking, nonBlocking}) {
    artifact.plan = {};
    loadRunningSum();
    const Address x = onDevice(in), y = onDevice();
    const Handle stream = newStream(flags);
    const Handle first = capture(stream, [&] { callOnDevice(x, y, stream); });
    EXPECT_EQ(contentsOf(y), (Floats{0, 0, 0}));
    gpu().log.clear();
    OK(cuGraphLaunch(first, stream));
    EXPECT_EQ(contentsOf(y), (Floats{11, 22, 33}));
    EXPECT_EQ(gpu().log, (Words{"graph", "wait", "add", "copy", "copy", "event"}));

    callOnDevice(x, y, newStream());
    OK(cuGraphLaunch(capture(stream, [&] { callOnDevice(x, y, stream); }), stream));
    OK(cuGraphLaunch(first, stream));
    EXPECT_EQ(contentsOf(y), (Floats{14, 28, 42}));
  }
}

TEST_P(GpuLibrary, ACaptureKeepsTheValuesOfScalars) {
  declare({scalar(Scalar::I64)}, {scalar(Scalar::I64)});
  artifact.plan.steps = {Launch{Copy64, {0, 1}}};
  load();
  const Address first = onDevice(), second = onDevice();
  const Handle stream = newStream();
  const Handle graph = capture(stream, [&] {
    callOnDevice(std::int64_t{5}, first, stream);
    callOnDevice(std::int64_t{6}, second, stream);
  });
  callOnDevice(std::int64_t{7}, first, stream);
  OK(cuGraphLaunch(graph, stream));
  EXPECT_EQ(gpu().at<std::int64_t>(first), 5);
  EXPECT_EQ(gpu().at<std::int64_t>(second), 6);
}

TEST_P(GpuLibrary, OrdersCallsInTwoBranchesOfACapture) {
  loadRunningSum();
  const Address x = onDevice(in), first = onDevice(), second = onDevice();
  const Handle stream = newStream(), branch = newStream();
  Handle event = nullptr;
  OK(cuEventCreate(&event, 0));
  const auto order = [&](Handle before, Handle after) {
    OK(cuEventRecord(event, before));
    OK(cuStreamWaitEvent(after, event, 0));
  };
  const Handle graph = capture(stream, [&] {
    order(stream, branch);
    callOnDevice(x, first, stream);
    callOnDevice(x, second, branch);
    order(branch, stream);
  });
  OK(cuGraphLaunch(graph, stream));
  EXPECT_EQ(contentsOf(first), (Floats{11, 22, 33}));
  EXPECT_EQ(contentsOf(second), (Floats{12, 24, 36}));
}

TEST_P(GpuLibrary, RefusesToBeCapturedIfItReadsBackAndSparesTheCapture) {
  declare({vectorOf3(), scalar(Scalar::I64), vectorOf3()}, {});
  artifact.plan.steps = {Repeat{.end = {.buffer = 1}, .body = {Launch{Add, {0, 2}}}}};
  load();
  const Address x = onDevice(in), y = onDevice();
  const Handle stream = newStream(), other = newStream();
  capture(stream, [&] {
    testing::internal::CaptureStderr();
    EXPECT_EQ(call<int>("lowtune_f_device", x, std::int64_t{2}, y, stream), 1);
    EXPECT_CONTAINS(testing::internal::GetCapturedStderr(),
                    "f: cannot be captured in a CUDA graph");
    callOnDevice(x, std::int64_t{3}, y, other);
  });
  EXPECT_EQ(contentsOf(y), (Floats{3, 6, 9}));
}

TEST_P(GpuLibrary, FollowsTheStreamOrTheThreadOrTheDataToAnotherCard) {
  loadRunningSum();
  const Address x = onDevice(in), y = onDevice();
  Handle second = nullptr, current = nullptr;
  OK(cuDevicePrimaryCtxRetain(&second, 1));
  OK(cuCtxPushCurrent_v2(second));
  const Address farX = onDevice(in), farY = onDevice();
  const Handle farStream = newStream();
  callOnDevice(farX, farY, nullptr);
  OK(cuCtxPopCurrent_v2(&current));
  callOnDevice(farX, farY, farStream);
  std::thread([&] { callOnDevice(farX, farY, nullptr); }).join();
  EXPECT_EQ(contentsOf(farY), (Floats{13, 26, 39}));
  EXPECT_EQ(gpu().lastOrdinal, 1);

  callOnDevice(x, y, nullptr);
  EXPECT_EQ(contentsOf(y), (Floats{11, 22, 33})) << "each context has its own globals";
  EXPECT_EQ(gpu().lastOrdinal, 0);
  OK(cuCtxGetCurrent(&current));
  EXPECT_EQ(current, context);
}

TEST_P(GpuLibrary, SetsItselfUpAgainAfterAReset) {
  loadRunningSum();
  for (int round = 0; round < 2; ++round) {
    Handle primary = nullptr;
    OK(cuDevicePrimaryCtxRetain(&primary, 1));
    OK(cuCtxPushCurrent_v2(primary));
    const Address y = onDevice();
    callOnDevice(onDevice(in), y, nullptr);
    EXPECT_EQ(contentsOf(y), (Floats{11, 22, 33}));
    OK(cuCtxPopCurrent_v2(&primary));
    OK(cuDevicePrimaryCtxReset_v2(1));
  }
}

TEST_P(GpuLibrary, ReportsFailuresAndRecovers) {
  declareCopy();
  artifact.plan.steps.push_back(Launch{Add, {0, 1}});
  artifact.modules = {{.binary = bytesOf<char>({0x7f, 'E', 'L', 'F'}), .ptx = "HOSTP"}};
  load();
  const std::tuple<const char *, int, const char *> cases[] = {
      {"cuInit", 100, "needs an NVIDIA GPU"},
      {"cuModuleLoadData", 209, "built for cuda:sm_90"},
      {"cuMemAlloc_v2", 2, "cuMemAlloc_v2 failed"},
      {"cuStreamSynchronize", 700, "CUDA_ERROR_ILLEGAL_ADDRESS (700)"},
      {"cuGraphAddKernelNode_v2", 2, "cuGraphAddKernelNode_v2 failed"},
      {"cuGraphInstantiateWithFlags", 2, "cuGraphInstantiate failed"},
      {"cuGraphLaunch", 2, "cuGraphLaunch failed"}};
  for (const auto &[symbol, result, message] : cases) {
    gpu().failing = {{symbol, result}};
    EXPECT_CONTAINS(complaint(in.data(), out.data()), message);
  }
  gpu().failing.clear();
  EXPECT_EQ(complaint(in.data(), out.data()), "");
  EXPECT_EQ(out, (Floats{2, 4, 6}));
  EXPECT_EQ(concat(gpu().loadedModules, gpu().lastImage), "1HOSTP");

  Handle current = nullptr;
  int mode = globalMode;
  OK(cuCtxGetCurrent(&current));
  OK(cuThreadExchangeStreamCaptureMode(&mode));
  EXPECT_EQ(std::pair(current, mode), std::pair(context, globalMode)) << "as the thread came";
}

} // namespace
} // namespace lowtune
