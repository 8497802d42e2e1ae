// CMakeLists.txt has this file optimised, and never instrumented.
#include "measure/GuardedBuffer.h"
#include "measure/Probes.h"
#include "runtime/Cpu.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Alignment.h"

#include <algorithm>
#include <array>

namespace lowtune {
namespace {

enum class Job : std::uint8_t { F32, F64, Read, Update };

/// What every share does `rounds` times: a step of each chain, or a pass over its own bytes.
struct Work {
  Job job = Job::F32;
  std::int64_t rounds = 1, bytes = 0;
  std::byte *memory = nullptr;
};

/// Enough to fill the pipelines, and few enough for 16 registers.
constexpr int chains = 12;
/// Prefetchers follow several streams faster than one.
constexpr int streams = 4, vectorsInAStep = 4;

template <typename Element, int bytes>
[[gnu::always_inline]] inline void multiplyAndAdd(std::int64_t rounds) {
  using Vector [[gnu::vector_size(bytes)]] = Element;
  volatile Element opaque = 0.5;
  const Vector half = Vector{} + opaque;
  std::array<Vector, chains> values;
  for (Vector &value : values)
    value = Vector{} + opaque;
  for (std::int64_t round = 0; round < rounds; ++round)
#pragma unroll
    for (Vector &value : values)
      value = value * half + half;
  for (const Vector &value : values) [[maybe_unused]]
    const volatile Vector kept = value;
}

template <bool writes, int bytes>
[[gnu::always_inline]] inline void sweep(const Work &work, std::int64_t share) {
  using Vector [[gnu::vector_size(bytes)]] = float;
  auto *const start = reinterpret_cast<volatile Vector *>(work.memory + share * work.bytes);
  const std::int64_t length = work.bytes / bytes / streams;
  for (std::int64_t round = work.rounds; round > 0; --round)
    for (std::int64_t at = 0; at < length; at += vectorsInAStep)
#pragma unroll
      for (int i = 0; i < streams * vectorsInAStep; ++i) {
        volatile Vector &vector = start[i / vectorsInAStep * length + at + i % vectorsInAStep];
        [[maybe_unused]] const Vector value = vector;
        if constexpr (writes)
          vector = value;
      }
}

template <int bytes>
[[gnu::always_inline]] inline void perform(void *const *operands, std::int64_t share) {
  const Work &work = *static_cast<const Work *>(operands[0]);
  switch (work.job) {
  case Job::F32:
    return multiplyAndAdd<float, bytes>(work.rounds);
  case Job::F64:
    return multiplyAndAdd<double, bytes>(work.rounds);
  case Job::Read:
    return sweep<false, bytes>(work, share);
  case Job::Update:
    return sweep<true, bytes>(work, share);
  }
}

void withSse(void *const *work, const std::int64_t *, std::int64_t share) {
  perform<16>(work, share);
}
[[gnu::target("avx")]] void withAvx(void *const *work, const std::int64_t *, std::int64_t share) {
  perform<32>(work, share);
}
[[gnu::target("avx,fma")]] void withFma(void *const *work, const std::int64_t *,
                                        std::int64_t share) {
  perform<32>(work, share);
}
[[gnu::target("avx512f"), clang::min_vector_width(512)]] void
withAvx512(void *const *work, const std::int64_t *, std::int64_t share) {
  perform<64>(work, share);
}

LowtuneShareFunction functionFor(const Cpu &cpu) {
  if (cpu.vectorBits == 512)
    return withAvx512;
  if (cpu.vectorBits == 256)
    return llvm::is_contained(llvm::split(cpu.features, ','), "+fma") ? withFma : withAvx;
  return withSse;
}

class CpuProbes final : public Probes {
public:
  explicit CpuProbes(const Target &target)
      : kernel{functionFor(target.cpu), target.threads}, vectorBytes(target.cpu.vectorBits / 8) {
    lowtuneFitTeam(&team, target.threads, LowtuneCallerStackBytes);
  }
  CpuProbes(const CpuProbes &) = delete;
  CpuProbes &operator=(const CpuProbes &) = delete;
  ~CpuProbes() override { lowtuneEndTeam(&team); }

  double flops(Scalar type) override {
    constexpr std::int64_t rounds = 1 << 16;
    const int lanes = vectorBytes / byteSize(type);
    return 2.0 * chains * lanes *
           roundsPerSecond({type == Scalar::F64 ? Job::F64 : Job::F32, rounds});
  }

  double bandwidth(std::int64_t workingSet) override {
    constexpr std::int64_t stepBytes = 1024, bytesInASample = 16 << 20;
    const std::int64_t own =
        std::max(stepBytes, workingSet / kernel.shares / stepBytes * stepBytes);
    // Laid out as the temporaries of a call are.
    const LowtuneArenaMemory wanted = lowtuneArenaMemory(own * kernel.shares);
    const GuardedBuffer buffer(wanted.bytes + wanted.alignment, 0, 0);
    std::byte *memory = buffer.bytes().data();
    memory += llvm::offsetToAlignedAddr(memory, llvm::Align(wanted.alignment));
    lowtuneAdviseArena(memory, wanted);
    const std::int64_t rounds = std::max<std::int64_t>(1, bytesInASample / own);
    // Pages that were never written are all the same page, so the update goes first.
    const double updated = 2 * roundsPerSecond({Job::Update, rounds, own, memory});
    const double read = roundsPerSecond({Job::Read, rounds, own, memory});
    return static_cast<double>(own) * std::max(updated, read);
  }

private:
  /// Of all shares together.
  double roundsPerSecond(Work work) {
    using Clock = std::chrono::steady_clock;
    constexpr int fewestSamples = 3;
    constexpr Seconds spell{2e-3};
    void *const operand = &work;
    Seconds fastest = Seconds::max();
    const auto begun = Clock::now();
    for (int taken = 0; taken < fewestSamples || Clock::now() - begun < spell; ++taken) {
      const auto start = Clock::now();
      lowtuneRunShares(&team, kernel, &operand, nullptr);
      fastest = std::min<Seconds>(fastest, Clock::now() - start);
    }
    return static_cast<double>(work.rounds * kernel.shares) / fastest.count();
  }

  LowtuneCpuKernel kernel;
  int vectorBytes;
  LowtuneTeam team{};
};

} // namespace

std::unique_ptr<Probes> makeCpuProbes(const Target &target) {
  return std::make_unique<CpuProbes>(target);
}

} // namespace lowtune
