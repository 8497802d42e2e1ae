// The GPU benchmark on the fake driver, whose times are constants: a kernel takes 5 us.
#include "experiments/gpu/GpuContest.h"

#include "core/Error.h"
#include "tests/ScratchFolder.h"
#include "tests/cuda/fake/FakeGpu.h"

#include <gtest/gtest.h>

namespace lowtune::suite {
namespace {

using fake::gpu;
using Parameters = std::vector<std::uint64_t>;

/// A copy that takes 4 us.
cuda::Result recordedCopy(cuda::Address, cuda::Address, std::size_t bytes) {
  fake::finishWork();
  gpu().log.push_back(concat("copy ", bytes));
  const std::uint64_t now = gpu().activity.empty() ? 1 : gpu().activity.back().end;
  gpu().activity.push_back({"copy", now, now + 4000});
  return CudaSuccess;
}

class GpuBenchmark : public testing::Test {
protected:
  GpuBenchmark() {
    fake::reset();
    driver.memcpyDtoD = recordedCopy;
  }

  /// Writes a kernel's file and a plan with one launch of `kernel` on all its operands.
  Workload prepare(const std::string &firstLine, const std::string &types) {
    folder.write("k.mlir", concat("// benchmark: ", firstLine, "\nfunc.func @k ", types, " {}"));
    Workload workload = readWorkload(folder / "k.mlir");
    std::string buffers;
    for (const Shape &input : workload.inputs)
      buffers += concat(R"({"role": "argument", "element": ")", nameOf(workload.inputType),
                        R"(", "size": )", elementsOf(input), "}, ");
    folder.write("k.cubin", "HOST kernels");
    folder.write("k.cubin.plan.json",
                 concat(R"({"target": "cuda:sm_90", "buffers": [)", buffers,
                        R"({"role": "result", "element": "f32", "size": )",
                        elementsOf(workload.output), R"(}], "steps": [{"kernel": "kernel",
                        "grid": [1, 1, 1], "block": [1, 1, 1], "dynamic_shared_bytes": 0,
                        "buffers": )",
                        workload.inputs.size() == 1 ? "[0, 1]" : "[0, 1, 2]", "}]}"));
    return workload;
  }

  static void plantMatmul(Matmul op, Scalar type = Scalar::F32) {
    const auto load = [=](cuda::Address matrix, std::int64_t index) -> float {
      return type == Scalar::F32 ? gpu().at<float>(matrix, index)
                                 : floatFromBits(type, gpu().at<std::uint16_t>(matrix, index));
    };
    const auto body = [=](const Parameters &p) {
      for (std::int64_t row = 0; row < op.batch * op.m; ++row)
        for (std::int64_t j = 0; j < op.n; ++j) {
          float &sum = gpu().at<float>(p[2], row * op.n + j) = 0;
          for (std::int64_t k = 0; k < op.k; ++k)
            sum += load(p[0], row * op.k + k) *
                   load(p[1],
                        row / op.m * op.k * op.n + (op.transposedB ? j * op.k + k : k * op.n + j));
        }
    };
    gpu().kernels["kernel"] = {3, body};
  }

  void expectRow(const Workload &workload, const std::string &part, bool passes = true) {
    GpuContest contest(driver, folder / "", 3);
    std::ostringstream tables;
    EXPECT_EQ(runSuite({workload}, std::bind_front(&GpuContest::run, &contest), tables), passes);
    EXPECT_NE(tables.str().find(part), std::string::npos) << tables.str();
  }

  ScratchFolder folder;
  cuda::Driver driver = cuda::Driver::load();
};

constexpr const char *besideCublas = "| cuBLAS | 15.0 | 3.00 |";

TEST_F(GpuBenchmark, AgreesWithCublasOnEveryFormOfProduct) {
  plantMatmul({.m = 2, .n = 3, .k = 5});
  expectRow(prepare("matmul m=2 n=3 k=5", "<2x5xf32><5x3xf32><2x3xf32>"), besideCublas);
  plantMatmul({.m = 2, .n = 3, .k = 5}, Scalar::F16);
  expectRow(prepare("matmul m=2 n=3 k=5 type=f16", "<2x5xf16><5x3xf16><2x3xf32>"), besideCublas);
  plantMatmul({.batch = 4, .m = 2, .n = 3, .k = 5, .transposedB = true}, Scalar::BF16);
  expectRow(prepare("matmul batch=4 m=2 n=3 k=5 b=transposed type=bf16",
                    "<4x2x5xbf16><4x3x5xbf16><4x2x3xf32>"),
            besideCublas);
  plantMatmul({.m = 2, .k = 5});
  expectRow(prepare("gemv m=2 k=5", "<2x5xf32><5xf32><2xf32>"), "| 15.0 | 3.00 | copy 0.80 |");
}

TEST_F(GpuBenchmark, GivesNoRatioForAWrongKernel) {
  plantMatmul({.m = 2, .n = 3, .k = 5, .transposedB = true});
  expectRow(prepare("matmul m=2 n=3 k=5", "<2x5xf32><5x3xf32><2x3xf32>"),
            "| FAILED | | | | | lowtune differs from cuBLAS", false);
}

TEST_F(GpuBenchmark, CopiesEqualBytesAndRepeatsIncompleteSamples) {
  const auto transpose = [](const Parameters &p) {
    for (int i = 0; i < 16 * 24; ++i)
      gpu().at<float>(p[1], i % 24 * 16 + i / 24) = gpu().at<float>(p[0], i);
    // Now and then, CUPTI loses this launch or its times.
    static int launches = 0;
    if (++launches % 3 == 0)
      ++(launches % 2 ? gpu().recordsToLose : gpu().recordsWithoutTimes);
  };
  gpu().kernels["kernel"] = {2, transpose};
  expectRow(prepare("transpose rows=16 columns=24", "<16x24xf32><24x16xf32>"),
            "| k | 5.0 | 0.6 GB/s | copy | 4.0 | 0.80 |");
  const std::vector<std::string> &log = gpu().log;
  const auto lastCopy = std::find(log.rbegin(), log.rend(), concat("copy ", 16 * 24 * 4));
  ASSERT_NE(lastCopy, log.rend());
  EXPECT_EQ(lastCopy[1], concat("fill ", 2 * fake::FakeGpu::l2Bytes));
}

} // namespace
} // namespace lowtune::suite
