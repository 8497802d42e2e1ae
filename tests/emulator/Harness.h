// Builds artifacts from LLVM IR or PTX for the emulator's tests.
#pragma once

#include "core/Error.h"
#include "measure/emulator/Emulator.h"

#include <cstring>

namespace lowtune {

/// The kernel @k. Its body may use %tid, %bid and %gid, the i32 indices along x, and BARRIER.
std::string kernelText(const std::string &parameters, const std::string &body,
                       const std::string &globals = "");

std::string readInput(const std::string &name);
std::string replaced(std::string text, const std::string &from, const std::string &to);

/// The IR with libdevice, optimised as for a GPU.
Module compileModule(const std::string &text);
/// The kernel k, in PTX. Its body may use `tid`, `bid`, `data` (its one buffer), `own` (word `tid`
/// of that), and the registers %p, %h, %r and %d from 0 to 8.
Module ptxModule(const std::string &body, const std::string &globals = "");

/// One launch of one kernel, with each buffer an argument.
struct TestLaunch {
  TestLaunch(Module module, Dim3 grid, Dim3 block, const std::string &name = "k");
  TestLaunch(const std::string &text, Dim3 grid, Dim3 block)
      : TestLaunch(compileModule(text), grid, block) {}

  template <typename T>
  TestLaunch &with(const std::vector<T> &values) {
    const auto bytes = std::as_bytes(std::span(values));
    return withBytes({bytes.begin(), bytes.end()}, sizeof(T));
  }
  TestLaunch &withInts(std::size_t count) { return withBytes(Bytes(4 * count), 4); }
  TestLaunch &withBytes(Bytes bytes, int elementSize);

  template <typename T = int>
  std::vector<T> buffer(int index) const {
    std::vector<T> values(buffers[index].size() / sizeof(T));
    std::memcpy(values.data(), buffers[index].data(), buffers[index].size());
    return values;
  }

  TestLaunch &run();
  /// The reason that `run` fails with, or nothing if it succeeds.
  std::string failure(FailureKind expected = FailureKind::WrongResult);
  Counts counts() const { return profileKernels(artifact, buffers).at(0).counts; }
  double micros() const;

  Artifact artifact;
  HostBuffers buffers;
};

/// f(0), f(1) and so on.
template <typename T = int, typename F>
std::vector<T> tabulate(int count, F f) {
  std::vector<T> values(count);
  for (int i = 0; i < count; ++i)
    values[i] = static_cast<T>(f(i));
  return values;
}

} // namespace lowtune
