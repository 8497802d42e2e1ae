#include "core/Target.h"

#include "core/Error.h"
#include "core/GpuLimits.h"
#include "runtime/Processor.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/TargetParser/Host.h"
#include "llvm/TargetParser/X86TargetParser.h"

#include <unistd.h>

namespace lowtune {
namespace {

using llvm::StringRef;
using FeatureMap = llvm::StringMap<bool>;

constexpr StringRef cpuPrefix = "cpu:", cudaPrefix = "cuda:sm_";

struct Caches {
  StringRef cpus;
  std::int64_t l1KiB, l2KiB;
};

/// The processors whose cores have more than Cpu's defaults; LLVM knows no sizes. A hybrid
/// processor counts by its large cores, and x86-64-v4 by the smallest core that has AVX-512.
constexpr Caches largerCaches[] = {
    {"znver1 znver2 znver3 x86-64-v4", 32, 512},
    {"znver4 skylake-avx512 skx cascadelake cooperlake", 32, 1024},
    {"znver5", 48, 1024},
    {"icelake-client rocketlake", 48, 512},
    {"icelake-server tigerlake alderlake raptorlake", 48, 1280},
    {"sapphirerapids emeraldrapids graniterapids graniterapids-d meteorlake arrowlake arrowlake-s "
     "lunarlake pantherlake",
     48, 2048},
};

Cpu cpuWith(StringRef name, const FeatureMap &features) {
  std::vector<std::string> switches;
  for (const auto &feature : features)
    switches.push_back((feature.second ? "+" : "-") + feature.first().str());
  llvm::sort(switches);
  const bool avx512 = features.lookup("avx512f");
  return {.name = name.str(),
          .features = llvm::join(switches, ","),
          .vectorBits = avx512 ? 512 : (features.lookup("avx") ? 256 : 128),
          .vectorRegisters = avx512 ? 32 : 16};
}

[[noreturn]] void refuseCpu(StringRef name) {
  llvm::SmallVector<StringRef> known;
  llvm::X86::fillValidCPUArchList(known, /*Only64Bit=*/true);
  llvm::sort(known);
  throw InputError(concat("LLVM knows no x86-64 processor '", name.str(),
                          "'; use cpu for this computer, or cpu: and one of ",
                          llvm::join(known, ", ")));
}

Cpu namedCpu(StringRef name) {
  if (llvm::X86::parseArchX86(name, /*Only64Bit=*/true) == llvm::X86::CK_None)
    refuseCpu(name);
  llvm::SmallVector<StringRef> own;
  llvm::X86::getFeaturesForCPU(name, own);
  // Debian's LLVM leaves SSE2 out of some lists, for the sake of 32-bit processors.
  own.push_back("sse2");
  FeatureMap features;
  for (StringRef feature : own) {
    features[feature] = true;
    llvm::X86::updateImpliedFeatures(feature, /*Enabled=*/true, features);
  }
  Cpu cpu = cpuWith(name, features);
  for (const Caches &caches : largerCaches)
    if (llvm::is_contained(llvm::split(caches.cpus, ' '), name)) {
      cpu.l1Bytes = caches.l1KiB << 10;
      cpu.l2Bytes = caches.l2KiB << 10;
    }
  return cpu;
}

} // namespace

std::string Target::name() const {
  if (isCuda())
    return cudaPrefix.str() + std::to_string(sm);
  return cpu.isHost ? "cpu" : cpuPrefix.str() + cpu.name;
}

Target hostTarget(int threads) {
  static const Cpu host = [] {
    Cpu cpu = cpuWith(llvm::sys::getHostCPUName(), llvm::sys::getHostCPUFeatures());
    // Virtual machines may report no cache sizes.
    cpu.l1Bytes = std::max(sysconf(_SC_LEVEL1_DCACHE_SIZE), cpu.l1Bytes);
    cpu.l2Bytes = std::max(sysconf(_SC_LEVEL2_CACHE_SIZE), cpu.l2Bytes);
    cpu.isHost = true;
    return cpu;
  }();
  return {.threads = threads, .cpu = host};
}

Target parseTarget(std::string_view name, int threads) {
  if (name == "cpu")
    return hostTarget(threads);
  StringRef rest = name;
  if (rest.consume_front(cpuPrefix))
    return {.threads = threads, .cpu = namedCpu(rest)};
  int sm = 0;
  if (!rest.consume_front(cudaPrefix) || rest.getAsInteger(10, sm))
    throw InputError(concat("there is no target '", name,
                            "'; --target takes auto, cpu, cuda, a processor like cpu:x86-64-v3 or "
                            "an architecture like cuda:sm_90"));
  return {.kind = TargetKind::Cuda, .sm = gpuLimits(sm).sm};
}

std::string requiredFeatures(const Cpu &cpu) {
#define LOWTUNE_NAME(name, ...) name,
  static constexpr StringRef checked[] = {LOWTUNE_PROCESSOR_FEATURES(LOWTUNE_NAME)};
#undef LOWTUNE_NAME
  std::vector<StringRef> required;
  for (StringRef feature : checked)
    if (llvm::is_contained(llvm::split(cpu.features, ','), "+" + feature.str()))
      required.push_back(feature);
  return llvm::join(required, " ");
}

} // namespace lowtune
