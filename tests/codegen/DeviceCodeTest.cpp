// LLVM IR to PTX and cubins, and how the toolkit is found.
#include "core/codegen/DeviceCode.h"
#include "core/Error.h"
#include "core/GpuLimits.h"
#include "core/codegen/Ptxas.h"
#include "tests/codegen/CompileIr.h"
#include "tests/codegen/Expectations.h"
#include "tests/codegen/TestFolder.h"

#include <algorithm>

namespace lowtune {
namespace {

namespace fs = std::filesystem;

struct Compiled {
  Module code;
  Kernel kernel;
  bool has(const std::string &text) const { return code.ptx.find(text) != std::string::npos; }
};

Compiled compile(const std::string &ir, const Toolkit &tools, int sm = 90, int threads = 128) {
  Compiled result{.kernel = {.name = "k", .block = {.x = threads}}};
  result.code = compileIr(ir, sm, {&result.kernel, 1}, tools);
  return result;
}

/// A kernel that computes %r from the floats %a, %b and %c.
std::string scalarKernel(const std::string &body, const std::string &declarations = "") {
  return declarations + "\ndefine ptx_kernel void @k(ptr %p, float %a, float %b, float %c) {\n" +
         body + "\nstore float %r, ptr %p\nret void\n}";
}

std::string mathCalls() {
  return scalarKernel(
      "%s = call float @__nv_sqrtf(float %a)\n%t = call float @__nv_sinf(float %s)\n"
      "%r = fdiv float %t, %b",
      "declare float @__nv_sqrtf(float)\ndeclare float @__nv_sinf(float)");
}

TEST(DeviceCode, GivesPtxWithoutAToolkit) {
  const Compiled result = compile(scalarKernel("%r = fadd float %a, %b"), {});
  EXPECT_TRUE(result.has(".target sm_90") && result.has(".maxntid 128")) << result.code.ptx;
  EXPECT_TRUE(result.has("st.global"));
  EXPECT_TRUE(result.code.binary.empty());
  EXPECT_FALSE(result.kernel.resources);
}

TEST(DeviceCode, FusesOnlyWhereAllowed) {
  const Compiled strict =
      compile(scalarKernel("%m = fmul float %a, %b\n%r = fadd float %m, %c"), {});
  EXPECT_TRUE(strict.has("mul.rn.f32") && strict.has("add.rn.f32")) << strict.code.ptx;
  EXPECT_TRUE(
      compile(scalarKernel("%m = fmul contract float %a, %b\n%r = fadd contract float %m, %c"), {})
          .has("fma.rn.f32"));
}

TEST(DeviceCode, LeavesLoopsRolled) {
  const Compiled result = compile(R"(
    define ptx_kernel void @k(ptr %p) {
    entry: br label %loop
    loop:
      %i = phi i32 [0, %entry], [%next, %loop]
      %at = getelementptr i32, ptr %p, i32 %i
      store i32 %i, ptr %at
      %next = add i32 %i, 1
      %done = icmp eq i32 %next, 4
      br i1 %done, label %exit, label %loop
    exit: ret void
    })",
                                  {});
  EXPECT_TRUE(result.has("bra") && result.has("st.global"));
  EXPECT_EQ(result.code.ptx.find("st.global"), result.code.ptx.rfind("st.global"));
}

TEST(DeviceCode, LinksLibdeviceWithIeeeArithmetic) {
  if (toolkit().libdevice.empty())
    GTEST_SKIP() << "libdevice is not installed";
  const Compiled result = compile(mathCalls(), toolkit());
  EXPECT_TRUE(result.has("sqrt.rn.f32") && result.has("div.rn.f32")) << result.code.ptx;
  EXPECT_FALSE(result.has(".ftz") || result.has("call") || result.has(".func")) << result.code.ptx;
}

TEST(DeviceCode, BlamesTheMachineForLibdevice) {
  EXPECT_CONTAINS(failureOf([] { compile(mathCalls(), {}); }),
                  "machine: the kernel calls __nv_sqrtf");
  const TestFolder folder;
  const Toolkit damaged{.libdevice = folder.write("libdevice.10.bc", "damaged")};
  EXPECT_CONTAINS(failureOf([&] { compile(mathCalls(), damaged); }), "machine: cannot read");
}

TEST(DeviceCode, BlamesTheVariantForABadModule) {
  EXPECT_CONTAINS(failureOf([] { compile("define void @k() { ret void }", {}); }),
                  "compile: the module has no kernel k");
  const std::string badAssembly = scalarKernel(R"ir(%r = call float asm "", "=Q"())ir");
  EXPECT_CONTAINS(failureOf([&] { compile(badAssembly, {}); }), "compile: ");
  const std::string rejected = scalarKernel("%r = call float @f()", "declare float @f()");
  if (!toolkit().ptxas.empty())
    EXPECT_CONTAINS(failureOf([&] { compile(rejected, toolkit()); }), "compile: ptxas");
}

TEST(DeviceCode, AssemblesTensorInstructionsForEveryArchitecture) {
  if (ptxasVersion() < "13")
    GTEST_SKIP() << "ptxas 13 is not installed";
  for (const GpuLimits &limits : knownGpus()) {
    const std::string fromAmpere = R"(
      call void @llvm.nvvm.cp.async.cg.shared.global.16(ptr addrspace(3) @tile, ptr addrspace(1) %g)
      call void @llvm.nvvm.cp.async.wait.all()
      %e = call {float, float, float, float} @llvm.nvvm.mma.m16n8k8.row.col.bf16(
          i32 %m, i32 %m, i32 %m, float 0.0, float 0.0, float 0.0, float 0.0)
      %e0 = extractvalue {float, float, float, float} %e, 0
      store volatile float %e0, ptr %p)";
    const Compiled result = compile(concat(R"(
      @tile = internal addrspace(3) global [256 x float] undef, align 16
      define ptx_kernel void @k(ptr %p, ptr addrspace(1) %g) {
      %x = load bfloat, ptr %p
      %y = fadd bfloat %x, %x
      store volatile bfloat %y, ptr addrspace(3) @tile
      %m = call i32 @llvm.nvvm.ldmatrix.sync.aligned.m8n8.x1.b16.p3(ptr addrspace(3) @tile)
      %h = bitcast i32 %m to <2 x half>
      %d = call {float, float, float, float} @llvm.nvvm.mma.m16n8k8.row.col.f32.f32(
          <2 x half> %h, <2 x half> %h, <2 x half> %h, float 0.0, float 0.0, float 0.0, float 0.0)
      %d0 = extractvalue {float, float, float, float} %d, 0
      store volatile float %d0, ptr %p)",
                                           limits.sm >= 80 ? fromAmpere : "", "\nret void\n}"),
                                    toolkit(), limits.sm);
    SCOPED_TRACE(limits.sm);
    ASSERT_GT(result.code.binary.size(), 4U);
    EXPECT_EQ(result.code.binary[1], std::byte('E'));
    ASSERT_TRUE(result.kernel.resources);
    EXPECT_GT(result.kernel.resources->registers, 0);
    EXPECT_EQ(result.kernel.resources->staticSharedBytes, 1024);
  }
}

TEST(DeviceCode, SpillsRatherThanOutgrowTheBlock) {
  if (toolkit().ptxas.empty())
    GTEST_SKIP() << "ptxas is not installed";
  std::string loads, stores;
  for (int i = 0; i < 100; ++i) {
    loads += concat("%v", i, " = load volatile float, ptr %p\n");
    stores += concat("store volatile float %v", i, ", ptr %p\n");
  }
  const std::string ir = "define ptx_kernel void @k(ptr %p) {\n" + loads + stores + "ret void\n}";
  const Compiled large = compile(ir, toolkit(), 80, 1024);
  EXPECT_GT(residentBlocks(gpuLimits(80), 1024, large.kernel.resources->registers, 0), 0);
  EXPECT_GT(large.kernel.resources->spillBytes, 0);
  EXPECT_GT(large.kernel.resources->stackBytes, 0);
  EXPECT_EQ(compile(ir, toolkit(), 80, 128).kernel.resources->spillBytes, 0);
  EXPECT_EQ(compile(ir, toolkit(), 80, 1024).code.binary, large.code.binary);
}

TEST(Ptxas, ReadsEachKernelsOwnFigures) {
  const char *log = R"(ptxas info    : 0 bytes gmem
ptxas info    : Compiling entry function 'k2' for 'sm_90'
ptxas info    : Function properties for k2
    8 bytes stack frame, 12 bytes spill stores, 20 bytes spill loads
ptxas info    : Used 64 registers, used 1 barriers, 48 bytes cumulative stack size, 512 bytes smem
ptxas info    : Compiling entry function 'k' for 'sm_90'
ptxas info    : Function properties for k
    0 bytes stack frame, 0 bytes spill stores, 0 bytes spill loads
ptxas info    : Used 8 registers, used 0 barriers)";
  const auto figures = [&](const char *kernel) {
    const KernelResources found = parsePtxasLog(log, kernel).value();
    return std::vector{found.registers, found.spillBytes, found.stackBytes,
                       found.staticSharedBytes};
  };
  EXPECT_EQ(figures("k2"), (std::vector{64, 32, 48, 512}));
  EXPECT_EQ(figures("k"), (std::vector{8, 0, 0, 0}));
  EXPECT_FALSE(parsePtxasLog(log, "k3"));
}

TEST(Ptxas, TellsTheVariantsFailuresFromTheMachines) {
  const TestFolder folder;
  const auto outcome = [&](const std::string &script) {
    const fs::path ptxas = folder.write("ptxas", "#!/bin/sh\n" + script);
    fs::permissions(ptxas, fs::perms::owner_all);
    return failureOf([&] { assemblePtx(ptxas, "", 90, {}, 1); });
  };
  EXPECT_EQ(outcome("echo too much shared data >&2; exit 255"), "compile: too much shared data");
  EXPECT_CONTAINS(outcome("exec sleep 600"), "timeout: ");
  EXPECT_CONTAINS(outcome("echo Unsupported .version 8.0; exit 255"), "too old for sm_90");
  EXPECT_CONTAINS(failureOf([&] { assemblePtx(folder.path / "none", "", 90, {}); }), "machine: ");
}

TEST(Toolkit, TakesEachPartFromTheFirstRootThatHasIt) {
  const TestFolder folder;
  const fs::path ptxas = folder.write("conda/bin/ptxas", "");
  const fs::path cupti = folder.write("conda/targets/x86_64-linux/lib/libcupti.so.13", "");
  folder.write("usr/bin/ptxas", "");
  const fs::path libdevice =
      folder.write("usr/lib/nvidia-cuda-toolkit/libdevice/libdevice.10.bc", "");
  const fs::path older = folder.write("usr/lib/x86_64-linux-gnu/libcupti.so.12", "");
  const Toolkit found = findToolkit(
      {folder.path / "none", folder.path / "conda", folder.path / "usr", folder.path / "conda"});
  EXPECT_EQ(found.ptxas, ptxas);
  EXPECT_EQ(found.libdevice, libdevice);
  EXPECT_EQ(found.cupti, (std::vector{cupti, older}));
  EXPECT_EQ(ptxasVersion(found), "");
  EXPECT_TRUE(findToolkit({folder.path / "none"}).ptxas.empty());
}

TEST(Toolkit, LooksInPipsPackagesLast) {
  const TestFolder folder;
  const fs::path cupti13 = folder.write("new/nvidia/cu13/lib/libcupti.so.13", "");
  const fs::path cupti12 = folder.write("old/nvidia/cuda_cupti/lib/libcupti.so.12", "");
  const fs::path ptxas = folder.write("old/nvidia/cuda_nvcc/bin/ptxas", "");
  const fs::path libdevice = folder.write("new/nvidia/cu13/nvvm/libdevice/libdevice.10.bc", "");
  folder.write("old/nvidia/cublas/lib/libcublas.so.12", "");
  setenv("PYTHONPATH",
         concat((folder.path / "new").string(), ":", (folder.path / "old").string()).c_str(), 1);
  std::vector<fs::path> roots = toolkitRoots();
  unsetenv("PYTHONPATH");

  roots.erase(roots.begin(), std::ranges::find(roots, folder.path / "new/nvidia/cu13"));
  ASSERT_GE(roots.size(), 4U);
  EXPECT_EQ(std::ranges::count(roots, "/usr/local/cuda"), 0);
  roots.resize(4);
  EXPECT_EQ(roots.back(), folder.path / "old/nvidia/cublas");
  const Toolkit found = findToolkit(roots);
  EXPECT_EQ(found.ptxas, ptxas);
  EXPECT_EQ(found.libdevice, libdevice);
  EXPECT_EQ(found.cupti, (std::vector{cupti13, cupti12}));
}

TEST(Toolkit, AdoptsTheSearchOfAnotherProcess) {
  // The child starts afresh, with no search settled.
  GTEST_FLAG_SET(death_test_style, "threadsafe");
  const auto adopts = [] {
    const TestFolder folder;
    const fs::path ptxas = folder.write("given/bin/ptxas", "");
    adoptToolkitSearch({.roots = {folder.path / "given"}});
    adoptToolkitSearch({});
    return toolkit().ptxas == ptxas && toolkit().libdevice.empty();
  };
  EXPECT_EXIT(std::exit(adopts() ? 0 : 1), testing::ExitedWithCode(0), "");
}

TEST(Toolkit, LooksInTheCheckout) {
  const fs::path expected = fs::canonical(LOWTUNE_BINARY_DIR).parent_path() / ".deps/cuda";
  const std::vector<fs::path> roots = toolkitRoots();
  EXPECT_GT(std::count(roots.begin(), roots.end(), expected), 0);
}

} // namespace
} // namespace lowtune
