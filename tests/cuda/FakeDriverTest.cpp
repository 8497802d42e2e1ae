// The fake driver as any other program sees it.
#include "core/codegen/Subprocess.h"
#include "core/codegen/Toolkit.h"
#include "tests/codegen/Expectations.h"
#include "tests/codegen/TestFolder.h"
#include "tests/cuda/fake/Api.h"
#include "tests/cuda/fake/Errors.h"
#include "tests/cuda/fake/FakeGpu.h"

#include <utility>

namespace lowtune::cuda {
namespace {

namespace error = fake::error;
using Integers = std::array<unsigned, 4>;

#define OK(call) EXPECT_EQ(call, CudaSuccess)

/// out[thread] = small + pair.first * thread + pair.second + bias
constexpr const char *ptx = R"(
.version 8.0
.target sm_90
.address_size 64
.visible .global .align 4 .u32 bias = 1000;
.visible .entry affine(.param .u8 small, .param .align 4 .b8 pair[8], .param .u64 out)
.maxntid 8, 1, 1
{
  .reg .b32 %r<8>;
  .reg .b64 %rd<5>;
  ld.param.u8 %r1, [small];
  ld.param.u32 %r2, [pair];
  ld.param.u32 %r3, [pair+4];
  ld.param.u64 %rd1, [out];
  ld.global.u32 %r4, [bias];
  mov.u32 %r5, %tid.x;
  mad.lo.s32 %r6, %r2, %r5, %r1;
  add.s32 %r6, %r6, %r3;
  add.s32 %r6, %r6, %r4;
  cvta.to.global.u64 %rd2, %rd1;
  mul.wide.u32 %rd3, %r5, 4;
  add.s64 %rd4, %rd2, %rd3;
  st.global.u32 [%rd4], %r6;
  ret;
}
.visible .entry lacking()
{
  frobnicate.b32;
  ret;
}
)";
constexpr Integers expected{1103, 1113, 1123, 1133};

class FakeDriver : public testing::Test {
protected:
  FakeDriver() {
    fake::reset();
    OK(cuInit(0));
    OK(cuCtxCreate_v4(&context, nullptr, 0, 0));
    OK(cuModuleLoadData(&module, ptx));
    OK(cuModuleGetFunction(&function, module, "affine"));
    OK(cuMemAlloc_v2(&arguments.out, sizeof(Integers)));
    OK(cuStreamCreate(&stream, 0));
    OK(cuEventCreate(&event, 0));
  }
  ~FakeDriver() override {
    OK(cuStreamDestroy_v2(stream));
    OK(cuModuleUnload(module));
    OK(cuCtxDestroy_v2(context));
  }

  Result launch(unsigned threads = 4, Handle into = nullptr) {
    void *parameters[] = {&arguments.small, &arguments.pair, &arguments.out};
    return cuLaunchKernel(function, 1, 1, 1, threads, 1, 1, 0, into, parameters, nullptr);
  }
  Integers output() const {
    Integers values{};
    OK(cuMemcpyDtoH_v2(values.data(), arguments.out, sizeof values));
    return values;
  }
  /// What a call gives during a capture in the global mode, and what ending that capture gives.
  std::pair<Result, Result> duringCapture(const std::function<Result()> &call) {
    Handle graph = nullptr;
    OK(cuStreamBeginCapture_v2(stream, 0));
    const Result result = call();
    return {result, cuStreamEndCapture(stream, &graph)};
  }

  struct {
    std::uint8_t small = 3;
    unsigned pair[2] = {10, 100};
    Address out = 0;
  } arguments;
  Handle context = nullptr, module = nullptr, function = nullptr, stream = nullptr, event = nullptr;
};

TEST_F(FakeDriver, RunsPtxWithParametersInEitherForm) {
  OK(launch());
  EXPECT_EQ(output(), expected);

  Address bias = 0;
  std::size_t bytes = 0;
  OK(cuModuleGetGlobal_v2(&bias, &bytes, module, "bias"));
  EXPECT_EQ(bytes, 4U);
  OK(cuMemsetD32_v2(bias, 2000, 1));
  bytes = sizeof arguments;
  void *extra[] = {reinterpret_cast<void *>(1), &arguments, reinterpret_cast<void *>(2), &bytes,
                   nullptr};
  OK(cuLaunchKernel(function, 1, 1, 1, 2, 1, 1, 0, stream, nullptr, extra));
  EXPECT_EQ(output(), (Integers{2103, 2113, 1123, 1133}));
}

TEST_F(FakeDriver, LetsKernelsAndCopiesReachPinnedMemory) {
  void *pinned = nullptr;
  OK(cuMemAllocHost_v2(&pinned, sizeof(Integers)));
  const Address onDevice = std::exchange(arguments.out, reinterpret_cast<Address>(pinned));
  OK(launch(4, stream));
  OK(cuMemcpyHtoDAsync_v2(onDevice, pinned, sizeof(Integers), stream));
  OK(cuMemsetD8Async(onDevice, 0, 4, stream));
  OK(cuEventRecord(event, stream));
  OK(cuEventSynchronize(event));
  EXPECT_EQ(*static_cast<Integers *>(pinned), expected);
  arguments.out = onDevice;
  EXPECT_EQ(output(), (Integers{0, 1113, 1123, 1133}));
  OK(cuMemFreeHost(pinned));
}

TEST_F(FakeDriver, ReportsAFaultAtTheNextWaitAndEverAfter) {
  EXPECT_EQ(launch(9), error::INVALID_VALUE);
  OK(launch(5));
  testing::internal::CaptureStderr();
  EXPECT_EQ(cuCtxSynchronize(), error::LAUNCH_FAILED);
  const std::string said = testing::internal::GetCapturedStderr();
  EXPECT_CONTAINS(said, "the launch of affine failed: ");
  EXPECT_CONTAINS(said, "allocation");
  EXPECT_EQ(launch(), error::LAUNCH_FAILED);
  EXPECT_EQ(cuMemAlloc_v2(&arguments.out, 4), error::LAUNCH_FAILED);
}

TEST_F(FakeDriver, SaysWhatItCannotLoad) {
  Handle other = nullptr;
  testing::internal::CaptureStderr();
  EXPECT_EQ(cuModuleGetFunction(&other, module, "lacking"), error::INVALID_PTX);
  EXPECT_EQ(cuModuleGetFunction(&other, module, "absent"), error::NOT_FOUND);
  EXPECT_EQ(cuModuleLoadData(&other, "\177ELF"), error::NO_BINARY_FOR_GPU);
  EXPECT_EQ(cuModuleLoadData(&other, "this is no PTX"), error::INVALID_PTX);
  EXPECT_EQ(cuModuleLoad(&other, "/nonexistent.ptx"), error::FILE_NOT_FOUND);
  std::array<char, 100> log{};
  int keys[] = {5, 6};
  void *values[] = {log.data(), reinterpret_cast<void *>(100)};
  EXPECT_EQ(cuModuleLoadDataEx(&other, ".version 8.6\n.target sm_100\n", 2, keys, values),
            error::INVALID_PTX);
  EXPECT_CONTAINS(log.data(), "sm_100");
  EXPECT_CONTAINS(testing::internal::GetCapturedStderr(), "frobnicate");
}

TEST_F(FakeDriver, KeepsCardsAndContextsApart) {
  const TestFolder cards;
  for (const char *card : {"0", "1"})
    std::filesystem::create_directory(cards.path / card);
  setenv("FAKE_CUDA_CARDS", cards.path.c_str(), 1);
  Handle second = nullptr;
  OK(cuCtxCreate_v2(&second, 0, 1));
  unsetenv("FAKE_CUDA_CARDS");
  EXPECT_EQ(launch(), error::INVALID_HANDLE);
  EXPECT_EQ(cuEventRecord(event, nullptr), error::INVALID_HANDLE);
  OK(cuMemAlloc_v2(&arguments.out, sizeof(Integers)));
  OK(launch(4, stream));
  testing::internal::CaptureStderr();
  EXPECT_EQ(cuStreamSynchronize(stream), error::ILLEGAL_ADDRESS);
  EXPECT_CONTAINS(testing::internal::GetCapturedStderr(), "another GPU");
  OK(cuCtxSynchronize());
  OK(cuCtxDestroy_v2(second));
}

TEST_F(FakeDriver, RefusesWhatIsIllegalDuringACapture) {
  Address address = 0;
  unsigned word = 0;
  const auto ruinedBy = [](Result result) {
    return std::pair(result, error::STREAM_CAPTURE_INVALIDATED);
  };
  const auto allocate = [&] { return cuMemAlloc_v2(&address, 4); };
  const auto unsupported = ruinedBy(error::STREAM_CAPTURE_UNSUPPORTED);
  EXPECT_EQ(duringCapture(allocate), unsupported);
  EXPECT_EQ(duringCapture([&] { return cuStreamSynchronize(stream); }), unsupported);
  EXPECT_EQ(duringCapture(cuCtxSynchronize), unsupported);
  const auto implicit = ruinedBy(error::STREAM_CAPTURE_IMPLICIT);
  EXPECT_EQ(duringCapture([&] { return launch(); }), implicit);
  EXPECT_EQ(duringCapture([&] { return cuMemcpyHtoD_v2(arguments.out, &word, 4); }), implicit);
  OK(cuEventRecord(event, stream));
  EXPECT_EQ(duringCapture([&] { return cuStreamWaitEvent(stream, event, 0); }),
            ruinedBy(error::STREAM_CAPTURE_ISOLATION));

  const auto allocateRelaxed = [&] {
    int mode = 2;
    OK(cuThreadExchangeStreamCaptureMode(&mode));
    const Result result = allocate();
    OK(cuThreadExchangeStreamCaptureMode(&mode));
    return result;
  };
  EXPECT_EQ(duringCapture(allocateRelaxed), std::pair(CudaSuccess, CudaSuccess));

  Handle branch = nullptr;
  OK(cuStreamCreate(&branch, 1));
  const auto fork = [&] {
    OK(cuEventRecord(event, stream));
    OK(cuStreamWaitEvent(branch, event, 0));
    return launch(4, branch);
  };
  EXPECT_EQ(duringCapture(fork), std::pair(CudaSuccess, error::STREAM_CAPTURE_UNJOINED));
  EXPECT_EQ(cuStreamWaitEvent(stream, event, 0), error::CAPTURED_EVENT);
  EXPECT_EQ(cuStreamBeginCapture_v2(nullptr, 0), error::STREAM_CAPTURE_UNSUPPORTED);
}

TEST_F(FakeDriver, AGraphReadsHostMemoryAtEveryLaunch) {
  Integers source{};
  Handle graph = nullptr, executable = nullptr;
  OK(cuStreamBeginCapture_v2(stream, 0));
  OK(cuMemcpyHtoDAsync_v2(arguments.out, source.data(), sizeof source, stream));
  OK(launch(1, stream));
  OK(cuStreamEndCapture(stream, &graph));
  OK(cuGraphInstantiateWithFlags(&executable, graph, 0));
  source = {1, 2, 3, 4};
  arguments.small = 0;
  OK(cuGraphLaunch(executable, stream));
  EXPECT_EQ(output(), (Integers{1103, 2, 3, 4}));
}

TEST_F(FakeDriver, GivesFunctionsByNameAndVersion) {
  const auto find = [](const char *name, int version) {
    void *found = nullptr;
    OK(cuGetProcAddress_v2(name, &found, version, 0, nullptr));
    return found;
  };
  EXPECT_EQ(find("cuMemAlloc", 3020), reinterpret_cast<void *>(cuMemAlloc_v2));
  EXPECT_EQ(find("cuCtxCreate", 3020), reinterpret_cast<void *>(cuCtxCreate_v2));
  EXPECT_EQ(find("cuCtxCreate", 13000), reinterpret_cast<void *>(cuCtxCreate_v4));
  EXPECT_EQ(find("cuCtxSynchronize", 12000), reinterpret_cast<void *>(cuCtxSynchronize));
  testing::internal::CaptureStderr();
  EXPECT_EQ(reinterpret_cast<Result (*)()>(find("cuTexObjectCreate", 13000))(),
            error::NOT_SUPPORTED);
  EXPECT_CONTAINS(testing::internal::GetCapturedStderr(), "the fake lacks");
}

TEST(FakeDriverLibrary, ServesAProgramThatIsLinkedWithIt) {
  const TestFolder folder;
  const std::string program = folder.path / "main", source = folder.write("main.c", R"(
    #include <stdio.h>
    int cuInit(unsigned), cuDeviceGetName(char *, int, int), cuGetErrorName(int, const char **);
    int main(void) {
      char name[9];
      const char *early;
      cuGetErrorName(cuDeviceGetName(name, sizeof name, 0), &early);
      return cuInit(0) || cuDeviceGetName(name, sizeof name, 0) || printf("%s, %s", early, name) < 0;
    })");
  ASSERT_EQ(
      runProgram({toolkit().cCompiler, source, "-L", FAKE_CUDA_DIR, "-lcuda", "-o", program}, 120)
          .output,
      "");
  EXPECT_EQ(runProgram({"/usr/bin/env", "LD_LIBRARY_PATH=" FAKE_CUDA_DIR, program}, 120).output,
            "CUDA_ERROR_NOT_INITIALIZED, FAKE GPU");
}

} // namespace
} // namespace lowtune::cuda
