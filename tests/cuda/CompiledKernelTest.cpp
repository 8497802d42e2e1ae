// A compiled kernel, through the real runner and through an emitted library, on the fake driver.
#include "core/codegen/Subprocess.h"
#include "core/emit/SharedLibrary.h"
#include "measure/cuda/CudaRunner.h"
#include "tests/codegen/CompileIr.h"
#include "tests/codegen/Expectations.h"
#include "tests/codegen/TestFolder.h"
#include "tests/cuda/fake/FakeGpu.h"

namespace lowtune {
namespace {

/// y[i] += step * x[i], with one block for each pair of elements.
constexpr const char *axpy = R"(
  define ptx_kernel void @axpy(ptr %y, ptr %x, i64 %step) {
    %block = call i32 @llvm.nvvm.read.ptx.sreg.ctaid.x()
    %thread = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
    %first = mul i32 %block, 2
    %i = add i32 %first, %thread
    %xi = getelementptr float, ptr %x, i32 %i
    %yi = getelementptr float, ptr %y, i32 %i
    %xv = load float, ptr %xi
    %yv = load float, ptr %yi
    %factor = sitofp i64 %step to float
    %product = fmul float %factor, %xv
    %sum = fadd float %yv, %product
    store float %sum, ptr %yi
    ret void
  })";

class CompiledKernel : public testing::Test {
protected:
  CompiledKernel() {
    fake::reset();
    artifact.kernels = {{.name = "axpy", .grid = {.x = 2}, .block = {.x = 2}}};
    artifact.modules = {compileIr(axpy, 90, artifact.kernels, toolkit())};
    artifact.plan = {.buffers = {{Scalar::F32, 4, BufferRole::Argument, true, false},
                                 {Scalar::F32, 4, BufferRole::Argument, true, true}},
                     .steps = {Repeat{.begin = {2}, .end = {4}, .body = {Launch{0, {1, 0}, {0}}}}}};
  }

  TestFolder folder;
  Artifact artifact{.target = {.kind = TargetKind::Cuda, .sm = 90}};
};

TEST_F(CompiledKernel, GivesRightValuesThroughTheRunner) {
  HostBuffers buffers{bytesOf<float>({1, 2, 3, 4}), bytesOf<float>({10, 20, 30, 40})};
  makeCudaRunner()->run(artifact, buffers);
  EXPECT_EQ(buffers[1], bytesOf<float>({15, 30, 45, 60}));

  artifact.kernels[0].grid.x = 3;
  EXPECT_CONTAINS(failureOf([&] { makeCudaRunner()->run(artifact, buffers); }), "wrong: ");
  artifact.kernels[0].grid.x = 10000; // Past the guard zone.
  EXPECT_CONTAINS(failureOf([&] { makeCudaRunner()->run(artifact, buffers); }),
                  "crash: a kernel failed with CUDA_ERROR_LAUNCH_FAILED");
}

TEST_F(CompiledKernel, GivesRightValuesInAProgramThatLinksTheLibrary) {
  const Parameter vector{.name = "v", .shape = {4}, .strides = {1}};
  const std::string library = folder.path / "axpy.so", program = folder.path / "main";
  writeSharedLibrary({{{artifact, {.name = "axpy", .arguments = {vector, vector}}}}}, library);
  const std::string source = folder.write("main.c", R"(
    #include "axpy.h"
    #include <stdio.h>
    int main(void) {
      float x[] = {1, 2, 3, 4}, y[] = {10, 20, 30, 40};
      int failed = lowtune_axpy(x, y);
      printf("%g %g %g %g", y[0], y[1], y[2], y[3]);
      return failed;
    })");
  ASSERT_EQ(runProgram({toolkit().cCompiler, source, library, "-o", program}, 120).output, "");
  EXPECT_EQ(runProgram({"/usr/bin/env", "LD_LIBRARY_PATH=" FAKE_CUDA_DIR, program}, 120).output,
            "15 30 45 60");

  const Finished noGpu =
      runProgram({"/usr/bin/env", "LD_LIBRARY_PATH=", "CUDA_VISIBLE_DEVICES=", program}, 120);
  EXPECT_EQ(noGpu.how, Finished::How::Failed);
  EXPECT_CONTAINS(noGpu.output, "needs an NVIDIA GPU");
}

} // namespace
} // namespace lowtune
