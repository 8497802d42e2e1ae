// What code is compiled for. Task, config and target together fix the code.
#pragma once

#include <cstdint>
#include <string>

namespace lowtune {

enum class TargetKind : std::uint8_t { Cpu, Cuda };

enum class Precision : std::uint8_t {
  Strict,  ///< No float sum is reordered and no multiply-add is fused.
  Default, ///< Both are allowed.
  Tf32,    ///< In addition, f32 contractions may round their operands to TF32.
};

/// Of a name that Target::name gave.
inline TargetKind kindOfTarget(const std::string &name) {
  return name.starts_with("cuda") ? TargetKind::Cuda : TargetKind::Cpu;
}

struct Target {
  TargetKind kind = TargetKind::Cpu;
  int sm = 0;      ///< CUDA: 90 for sm_90.
  int threads = 1; ///< CPU: the threads that kernels may use.

  bool isCuda() const { return kind == TargetKind::Cuda; }
  /// "cpu" or "cuda:sm_90".
  std::string name() const { return isCuda() ? "cuda:sm_" + std::to_string(sm) : "cpu"; }
};

/// The CPU target is the processor that lowtune runs on.
struct HostCpu {
  std::string name; ///< As LLVM calls it: "znver4".
  int vectorBits = 128;
  int vectorRegisters = 16;
  std::int64_t l1Bytes = 0, l2Bytes = 0;
};
const HostCpu &hostCpu();

} // namespace lowtune
