// Shuffles, warp barriers, asynchronous copies and the tensor-core instructions.
#include "core/codegen/Subprocess.h"
#include "tests/emulator/Matmuls.h"

#include <gmock/gmock.h>

namespace lowtune {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

constexpr const char *tile = "@tile = internal addrspace(3) global [256 x i32] undef, align 16";

/// The lane that each of two warps' lanes receives its value from, or -1 where it is out of range.
std::vector<int> sources(const std::string &mode, int operand, int clamp) {
  TestLaunch launch(
      kernelText("ptr %out", concat("%pair = call {i32, i1} @llvm.nvvm.shfl.sync.", mode,
                                    ".i32p(i32 -1, i32 %tid, i32 ", operand, ", i32 ", clamp, R"()
    %value = extractvalue {i32, i1} %pair, 0
    %valid = extractvalue {i32, i1} %pair, 1
    %own = sub i32 %value, %tid
    %invalid = sub i32 %own, 1
    %result = select i1 %valid, i32 %value, i32 %invalid
    %p = getelementptr i32, ptr %out, i32 %tid
    store i32 %result, ptr %p)")),
      {}, {64});
  return launch.withInts(64).run().buffer(0);
}

TEST(Shuffle, ModesAndSegments) {
  constexpr int eights = 24 << 8;
  EXPECT_EQ(sources("bfly", 5, 31), tabulate(64, [](int i) { return i ^ 5; }));
  EXPECT_EQ(sources("down", 3, 31), tabulate(64, [](int i) { return i % 32 < 29 ? i + 3 : -1; }));
  EXPECT_EQ(sources("up", 2, eights), tabulate(64, [](int i) { return i % 8 >= 2 ? i - 2 : -1; }));
  EXPECT_EQ(sources("idx", 3, eights | 31), tabulate(64, [](int i) { return i / 8 * 8 + 3; }));
}

TEST(Shuffle, LanesThatAreAbsentGiveNaN) {
  TestLaunch launch(kernelText("ptr %out", R"(
    %own = sitofp i32 %tid to float
    %v = call float @llvm.nvvm.shfl.sync.down.f32(i32 -1, float %own, i32 1, i32 31)
    %p = getelementptr float, ptr %out, i32 %tid
    store float %v, ptr %p)"),
                    {}, {3});
  EXPECT_THAT(launch.withInts(3).run().buffer<float>(0), ElementsAre(1, 2, testing::IsNan()));
}

TEST(Shuffle, DivergenceIsCaught) {
  const std::string text = kernelText("", R"(
    %low = icmp ult i32 %tid, 16
    br i1 %low, label %shuffle, label %join
  shuffle:
    %v = call i32 @llvm.nvvm.shfl.sync.bfly.i32(i32 MASK, i32 1, i32 1, i32 31)
    br label %join
  join:
    BARRIER)");
  EXPECT_EQ(TestLaunch(replaced(text, "MASK", "65535"), {}, {32}).failure(), "");
  EXPECT_THAT(TestLaunch(replaced(text, "MASK", "-1"), {}, {32}).failure(),
              HasSubstr("not all lanes of the mask 0xffffffff"));
  EXPECT_THAT(TestLaunch(replaced(text, "MASK", "255"), {}, {32}).failure(), HasSubstr("own lane"));
}

TEST(WarpBarrier, OrdersItsOwnLanesOnly) {
  auto exchange = [](const std::string &between, int distance) {
    const std::string text =
        kernelText("ptr %data", concat(R"(
      %p = getelementptr i32, ptr %data, i32 %tid
      store i32 %tid, ptr %p
      )",
                                       between, "\n%other = xor i32 %tid, ", distance, R"(
      %q = getelementptr i32, ptr %data, i32 %other
      %v = load i32, ptr %q)"));
    return TestLaunch(text, {}, {64}).withInts(64).failure();
  };
  const std::string whole = "call void @llvm.nvvm.bar.warp.sync(i32 -1)";
  const std::string halves = R"(%half = and i32 %tid, 16
    %mask = shl i32 65535, %half
    call void @llvm.nvvm.bar.warp.sync(i32 %mask))";
  EXPECT_EQ(exchange(whole, 16), "");
  EXPECT_THAT(exchange(whole, 32), HasSubstr("race"));
  EXPECT_EQ(exchange(halves, 8), "");
  EXPECT_THAT(exchange(halves, 16), HasSubstr("race"));
  EXPECT_THAT(
      exchange("%s = call i32 @llvm.nvvm.shfl.sync.bfly.i32(i32 -1, i32 1, i32 1, i32 31)", 1),
      HasSubstr("race"));
}

TEST(WarpBarrier, TheFirstOfSeveralReadersMayNotWrite) {
  const std::string text = kernelText("ptr %data", R"(
    %v = load i32, ptr %data
    %s = call i32 @llvm.nvvm.shfl.sync.bfly.i32(i32 -1, i32 %v, i32 1, i32 31)
    %first = icmp eq i32 %tid, 0
    br i1 %first, label %write, label %done
  write:
    store i32 %s, ptr %data
    br label %done
  done:)");
  EXPECT_THAT(TestLaunch(text, {}, {32}).withInts(1).failure(),
              HasSubstr("another thread of the warp read"));
}

/// Each thread copies 16 bytes, of which the last thread has only 4 to read, in one group, then 4
/// more in a second. After `wait` it passes on its neighbour's 16.
TestLaunch asyncCopy(const std::string &wait) {
  TestLaunch launch(kernelText("ptr addrspace(1) %in, ptr %out",
                               R"(
    %from = getelementptr <4 x i32>, ptr addrspace(1) %in, i32 %tid
    %to = getelementptr <4 x i32>, ptr addrspace(3) @tile, i32 %tid
    %last = icmp eq i32 %tid, 1
    %size = select i1 %last, i32 4, i32 16
    call void @llvm.nvvm.cp.async.cg.shared.global.16.s(ptr addrspace(3) %to, ptr addrspace(1) %from, i32 %size)
    call void @llvm.nvvm.cp.async.commit.group()
    %later = getelementptr i32, ptr addrspace(3) %to, i32 128
    call void @llvm.nvvm.cp.async.ca.shared.global.4(ptr addrspace(3) %later, ptr addrspace(1) %from)
    call void @llvm.nvvm.cp.async.commit.group()
    )" + replaced(wait, "WAIT", "call void @llvm.nvvm.cp.async.wait") +
                                   R"(
    %other = xor i32 %tid, 1
    %p = getelementptr <4 x i32>, ptr addrspace(3) @tile, i32 %other
    %q = getelementptr <4 x i32>, ptr %out, i32 %tid
    %v = load <4 x i32>, ptr addrspace(3) %p
    store <4 x i32> %v, ptr %q)",
                               tile),
                    {}, {2});
  return launch.with<int>({1, 2, 3, 4, 5}).withInts(8);
}

TEST(AsyncCopy, LandsAtItsWaitAndFillsWithZeros) {
  for (const char *wait : {"WAIT.group(i32 1)\nBARRIER", "WAIT.all()\nBARRIER"})
    EXPECT_THAT(asyncCopy(wait).run().buffer(1), ElementsAre(5, 0, 0, 0, 1, 2, 3, 4));
}

TEST(AsyncCopy, MissingWaitsAreCaught) {
  EXPECT_THAT(asyncCopy("BARRIER").failure(), HasSubstr("missing wait"));
  EXPECT_THAT(asyncCopy("WAIT.group(i32 2)\nBARRIER").failure(), HasSubstr("missing wait"));
  EXPECT_THAT(asyncCopy("BARRIER\nWAIT.all()").failure(), HasSubstr("with no barrier in between"));
  EXPECT_THAT(
      asyncCopy("WAIT.group(i32 1)\nBARRIER\n%w = load i32, ptr addrspace(3) %later").failure(),
      HasSubstr("missing wait: reads offset 512"));
}

std::string runTool(const std::string &tool, const std::string &option, const std::string &input) {
  const MemoryFile file(input);
  const Finished finished = runProgram({LOWTUNE_LLVM_TOOLS "/" + tool, option, file.path()}, 60);
  if (finished.how != Finished::How::Succeeded)
    throw InternalError(finished.output);
  return finished.output;
}

std::string runPasses(const std::string &passes, const std::string &input) {
  return runTool("mlir-opt", "--pass-pipeline=builtin.module(" + passes + ")", input);
}

std::string lowerToLlvm(const std::string &input) {
  const std::string text = runPasses(
      "gpu.module(convert-linalg-to-loops,convert-nvgpu-to-nvvm,lower-affine,convert-scf-to-cf,"
      "convert-gpu-to-nvvm{use-bare-ptr-memref-call-conv},convert-ub-to-llvm,canonicalize,"
      "reconcile-unrealized-casts)",
      input);
  // mlir-translate does not look into a gpu.module, so that becomes the module.
  const std::string head = "gpu.module @kernels", tail = "\n  }\n";
  const std::size_t begin = text.find(head) + head.size(), end = text.find(tail, begin);
  return runTool("mlir-translate", "--mlir-to-llvmir",
                 "module" + text.substr(begin, end - begin) + tail);
}

Bytes encode(const std::vector<float> &values, Scalar type) {
  Bytes bytes(values.size() * byteSize(type));
  for (std::size_t i = 0; i < values.size(); ++i) {
    const std::uint64_t bits = floatToBits(type, values[i]);
    std::memcpy(&bytes[i * byteSize(type)], &bits, byteSize(type));
  }
  return bytes;
}

void expectProduct(const std::string &llvm, const std::string &kernel, Scalar in, Scalar out,
                   int depth) {
  EXPECT_THAT(llvm, HasSubstr(concat("mma.m16n8k", depth)));
  const auto a = smallValues(16 * depth, 1), b = smallValues(depth * 8, 300),
             c = smallValues(16 * 8, 600);
  TestLaunch launch(compileModule(llvm), {}, {32}, kernel);
  launch.withBytes(encode(a, in), byteSize(in)).withBytes(encode(b, in), byteSize(in));
  launch.withBytes(encode(c, out), byteSize(out)).run();
  EXPECT_TRUE(launch.buffers[2] == encode(productPlus(a, b, c, depth), out))
      << nameOf(in) << " to " << nameOf(out) << ", k = " << depth;
}

/// MLIR 22 lowers no bf16 product from nvgpu, but its fragments are laid out like those of f16. The
/// kernel only moves its inputs, so the instruction is all that needs changing.
std::string withBFloats(const std::string &llvm, int depth) {
  const std::string sums = "{ float, float, float, float } ";
  const std::string mma = concat("@llvm.nvvm.mma.m16n8k", depth, ".row.col.");
  const std::string rest = "float %c0, float %c1, float %c2, float %c3)";
  std::string parameters, casts, operands;
  for (int i = 0; i < 3 * depth / 8; ++i) {
    parameters += concat("<2 x half> %pair", i, ", ");
    casts += concat("%word", i, " = bitcast <2 x half> %pair", i, " to i32\n");
    operands += concat("i32 %word", i, ", ");
  }
  return concat(replaced(llvm, "call " + sums + mma + "f32.f32", "call " + sums + "@bf16"),
                "define ", sums, "@bf16(", parameters, rest, " {\n", casts, "%d = call ", sums, mma,
                "bf16(", operands, rest, "\nret ", sums, "%d\n}");
}

TEST(Mma, AgreesWithMlirsRewriteOfMatmul) {
  const std::string llvm =
      lowerToLlvm(runPasses("transform-interpreter", readInput("matmul_as_mma.mlir")));
  expectProduct(llvm, "f16", Scalar::F16, Scalar::F16, 16);
  expectProduct(llvm, "tf32", Scalar::F32, Scalar::F32, 4);
}

TEST(Mma, AndLdmatrixAgreeWithMlirsConversionOfVectors) {
  using enum Scalar;
  for (const auto &[in, out, depth] : {std::tuple{F16, F16, 16},
                                       {F16, F32, 16},
                                       {F16, F16, 8},
                                       {F16, F32, 8},
                                       {BF16, F32, 16},
                                       {BF16, F32, 8},
                                       {F32, F32, 8},
                                       {F32, F32, 4}}) {
    std::string text = replaced(readInput("contract_as_mma.mlir"), "IN", in == F32 ? "f32" : "f16");
    text = replaced(replaced(text, "OUT", std::string(nameOf(out))), "DEPTH", concat(depth));
    text = runPasses("convert-vector-to-gpu{use-nvgpu}", text);
    if (in == F32)
      text = replaced(text, "{mmaShape", "{tf32Enabled, mmaShape");
    const std::string llvm = lowerToLlvm(text);
    EXPECT_THAT(llvm, HasSubstr("ldmatrix"));
    expectProduct(in == BF16 ? withBFloats(llvm, depth) : llvm, "k", in, out, depth);
  }
}

TEST(Mma, NeedsTheWholeWarp) {
  const Module module = ptxModule("mma.sync.aligned.m16n8k4.row.col.f32.tf32.tf32.f32"
                                  "{%r0, %r1, %r2, %r3}, {0, 0}, {0}, {0, 0, 0, 0};");
  EXPECT_THAT(TestLaunch(module, {}, {48}).withInts(1).failure(),
              HasSubstr("thread (32, 0, 0): divergent warp operation"));
}

} // namespace
} // namespace lowtune
