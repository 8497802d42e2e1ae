// Emits libraries from kernels written in C or run by the fake driver, loads them and calls them.
#pragma once

#include "core/codegen/Subprocess.h"
#include "core/emit/SharedLibrary.h"
#include "tests/codegen/Expectations.h"
#include "tests/codegen/TestFolder.h"
#include "tests/cuda/fake/FakeGpu.h"

#include <dlfcn.h>

namespace lowtune {

namespace fs = std::filesystem;
using fake::gpu;
using Floats = std::vector<float>;
using Values = std::vector<std::uint64_t>;

struct Memref {
  float *allocated = nullptr, *aligned = nullptr;
  std::int64_t offset = 0, size = 3, stride = 1;
};

inline constexpr const char *cpuKernels = R"(
  typedef long long i64;
  void copy(float **b) { for (int i = 0; i < 3; ++i) b[1][i] = b[0][i]; }
  void add(float **b, i64 *counters, i64 share) { b[1][share] += b[0][share]; }
  void addCounter(float **b, i64 *counters) { b[0][0] += counters[0]; }
  void copy16(short **b) { b[1][0] = b[0][0]; }
  void copy64(i64 **b) { b[1][0] = b[0][0]; }
  void negateOdd(float **b) { for (int i = 1; i < 6; i += 2) b[0][i] = -b[0][i]; })";
enum KernelIndex : std::uint8_t { Copy, Add, AddCounter, Copy16, Copy64, NegateOdd };

inline void registerGpuKernels() {
  const auto at = [](std::uint64_t buffer, int i) -> float & { return gpu().at<float>(buffer, i); };
  gpu().kernels = {
      {"copy",
       {2,
        [=](const Values &b) {
          for (int i : {0, 1, 2})
            at(b[1], i) = at(b[0], i);
        }}},
      {"add",
       {2,
        [=](const Values &b) {
          for (int i : {0, 1, 2})
            at(b[1], i) += at(b[0], i);
        }}},
      {"addCounter", {2, [=](const Values &b) { at(b[0], 0) += std::int64_t(b[1]); }}},
      {"copy16", {2, [](const Values &b) { gpu().at<short>(b[1]) = gpu().at<short>(b[0]); }}},
      {"copy64", {2, [](const Values &b) { gpu().at<long>(b[1]) = gpu().at<long>(b[0]); }}},
      {"negateOdd", {1, [=](const Values &b) {
                       for (int i : {1, 3, 5})
                         at(b[0], i) *= -1;
                     }}}};
}

inline std::string compile(const std::vector<std::string> &command) {
  const Finished run = runProgram(command, 120);
  return run.how == Finished::How::Succeeded ? "" : "failed: " + run.output;
}

inline Bytes objectOf(const char *source) {
  const TestFolder folder;
  const fs::path output = folder.path / "kernels.o";
  EXPECT_EQ(compile({toolkit().cCompiler, "-c", "-fPIC", "-o", output,
                     folder.write("kernels.c", source)}),
            "");
  std::ifstream file(output, std::ios::binary);
  return bytesOf(std::vector<char>(std::istreambuf_iterator<char>(file), {}));
}

inline const Bytes &cpuObject() {
  static const Bytes object = objectOf(cpuKernels);
  return object;
}

inline Parameter vectorOf3(const std::string &name = "v") {
  return {.name = name, .shape = {3}, .strides = {1}};
}
inline Parameter scalar(Scalar type) {
  return {.name = "s", .kind = ParameterKind::Scalar, .element = type};
}

class Library : public testing::TestWithParam<TargetKind> {
protected:
  Library() {
    GTEST_FLAG_SET(death_test_style, "threadsafe");
    fake::reset();
    registerGpuKernels();
    artifact.target = {.kind = GetParam(), .sm = 90};
    artifact.modules = {{.binary = artifact.target.isCuda()
                                       ? bytesOf<char>({'H', 'O', 'S', 'T', 'C'})
                                       : cpuObject()}};
    for (const char *name : {"copy", "add", "addCounter", "copy16", "copy64", "negateOdd"})
      artifact.kernels.push_back({.name = name, .dynamicSharedBytes = 100 << 10});
    artifact.kernels[Add].grid.x = artifact.target.isCuda() ? 1 : 3;
  }

  void declare(const std::vector<Parameter> &arguments, const std::vector<Parameter> &results) {
    signature.arguments = arguments;
    signature.results = results;
    for (const Parameter &p : arguments)
      artifact.plan.buffers.push_back({p.element, p.span(), BufferRole::Argument, true, false});
    for (const Parameter &p : results)
      artifact.plan.buffers.push_back({p.element, p.span(), BufferRole::Result, false, true});
  }
  int addBuffer(BufferRole role, const Floats &data = {0, 0, 0}) {
    artifact.plan.buffers.push_back(
        {.size = std::ssize(data), .role = role, .data = Blob::of(bytesOf(data))});
    return std::ssize(artifact.plan.buffers) - 1;
  }
  void declareCopy() {
    declare({vectorOf3()}, {vectorOf3()});
    artifact.plan.steps = {Launch{Copy, {0, 1}}};
  }

  void load(const Toolkit &tools = toolkit()) {
    const fs::path path = folder.path / concat("lib '", ++libraries, "'.so");
    writeSharedLibrary({{{artifact, signature}}}, path, false, tools);
    header = fs::path(path).replace_extension(".h");
    library = path;
    handle = dlopen(path.c_str(), RTLD_NOW);
    if (!handle)
      throw std::runtime_error(dlerror());
  }
  template <typename Result = void, typename... Arguments>
  Result call(const std::string &symbol, Arguments... arguments) {
    void *function = dlsym(handle, symbol.c_str());
    if (!function)
      throw std::runtime_error(dlerror());
    return reinterpret_cast<Result (*)(Arguments...)>(function)(arguments...);
  }
  /// What a call of `lowtune_f` prints, which it does exactly when it fails.
  template <typename... Arguments>
  std::string complaint(Arguments... arguments) {
    testing::internal::CaptureStderr();
    const int status = call<int>("lowtune_f", arguments...);
    std::string text = testing::internal::GetCapturedStderr();
    EXPECT_EQ(status, text.empty() ? 0 : 1);
    return text;
  }

  TestFolder folder;
  Artifact artifact;
  Signature signature{.name = "f"};
  fs::path library, header;
  void *handle = nullptr;
  int libraries = 0;
  Floats in{1, 2, 3}, out{0, 0, 0};
};

} // namespace lowtune
