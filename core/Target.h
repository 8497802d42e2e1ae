// What code is compiled for. Task, config and target together fix the code.
#pragma once

#include "lowtune/values/Precision.h"

#include <cstdint>
#include <string>
#include <string_view>

namespace lowtune {

enum class TargetKind : std::uint8_t { Cpu, Cuda };

/// All that schedules and the back end know of a processor. The default is cpu:x86-64, which every
/// x86-64 processor runs.
struct Cpu {
  std::string triple = "x86_64-pc-linux-gnu";
  std::string name = "x86-64"; ///< As LLVM calls it: "znver4".
  /// What is switched on and off, in LLVM's notation: "+avx,+avx2,-avx512f".
  std::string features = "+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87";
  int vectorBits = 128;
  int vectorRegisters = 16;
  /// The data caches of one core. The defaults are the least that any recent core has.
  std::int64_t l1Bytes = 32 << 10, l2Bytes = 256 << 10;
  /// It describes this computer, and so the target is called plain "cpu".
  bool isHost = false;

  bool operator==(const Cpu &) const = default;
};

struct Target {
  TargetKind kind = TargetKind::Cpu;
  int sm = 0;      ///< CUDA: 90 for sm_90.
  int threads = 1; ///< CPU: the threads that kernels may use.
  Cpu cpu = {};    ///< CPU: the processor.

  bool isCuda() const { return kind == TargetKind::Cuda; }
  /// "cpu", "cpu:x86-64-v3" or "cuda:sm_90". It leaves out the threads.
  std::string name() const;

  bool operator==(const Target &) const = default;
};

/// The processor that lowtune runs on. In core/ only the reference, which runs here, asks for it.
Target hostTarget(int threads = 1);

/// The inverse of Target::name. After "cpu:" comes any name that LLVM has for an x86-64 processor,
/// and gives the same target on every computer. CUDA targets ignore `threads`. Throws InputError.
Target parseTarget(std::string_view name, int threads = 1);

/// Of a name that Target::name gave.
inline TargetKind kindOfTarget(std::string_view name) {
  return name.starts_with("cuda") ? TargetKind::Cuda : TargetKind::Cpu;
}

/// The extensions of x86-64 that code for a processor may contain, oldest first and separated by
/// spaces: "sse3 ssse3 sse4.1 sse4.2 popcnt". runtime/Processor.h checks such a list.
std::string requiredFeatures(const Cpu &cpu);

} // namespace lowtune
