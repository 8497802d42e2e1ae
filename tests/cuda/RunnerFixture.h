// A plan of one kernel, for the real runner on the fake driver and CUPTI.
#pragma once

#include "measure/cuda/CudaRunner.h"
#include "tests/codegen/Expectations.h"
#include "tests/cuda/fake/Api.h"
#include "tests/cuda/fake/FakeGpu.h"

#include <algorithm>

namespace lowtune {

using fake::gpu;
using Parameters = std::vector<std::uint64_t>;
using Floats = std::vector<float>;

inline Buffer floats(BufferRole role, bool read, bool written) {
  return {.size = 3, .role = role, .read = read, .written = written};
}

class CudaRunnerTest : public testing::Test {
protected:
  CudaRunnerTest() {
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
    return failureOf([&] { makeCudaRunner(GpuTimer::Cupti)->run(artifact, buffers); });
  }
  std::vector<double> samples(GpuTimer timer = GpuTimer::Cupti) {
    return makeCudaRunner(timer)->time(artifact, buffers, policy).samples;
  }
  static std::ptrdiff_t logged(const std::string &work) {
    return std::ranges::count(gpu().log, work);
  }

  Artifact artifact{
      .target = {.kind = TargetKind::Cuda, .sm = 90},
      .modules = {{.binary = bytesOf<char>({'H', 'O', 'S', 'T', 'C'}), .ptx = "HOSTP"}}};
  HostBuffers buffers{bytesOf<float>({1, 2, 3}), bytesOf<float>({10, 20, 30})};
  TimingPolicy policy{.minSamples = 3, .maxSamples = 10, .seconds = 0};
};

} // namespace lowtune
