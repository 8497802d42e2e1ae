#include "lowtune/Doctor.h"

#include "api/Requests.h"
#include "core/codegen/Toolkit.h"
#include "measure/CpuRunner.h"
#include "measure/Station.h"

#include "llvm/Config/llvm-config.h"

namespace lowtune {

/// `found` is empty where the thing is missing.
static Finding finding(const char *name, const std::string &found, const std::string &advice,
                       bool isRequired = false) {
  return {name, !found.empty(), found.empty() ? advice : found, isRequired};
}

std::vector<Finding> doctor(const Control &control) {
  const ApiCall call(control);
  const Toolkit &tools = toolkit();
  const GpuProbe gpu = findGpu();
  std::string cards;
  for (const Card &card : gpu.cards)
    cards += concat(gpu.cards.size() > 1 ? concat(card.ordinal, ": ") : "", card.name, ", sm_",
                    card.sm, ", ");
  const std::string version = ptxasVersion();
  const std::string cupti = tools.cupti.empty() ? "" : tools.cupti.front().string();
  const std::string install =
      "; install the CUDA toolkit (12 or 13), or set CUDA_HOME to its folder";
  return {
      finding("llvm", LLVM_VERSION_STRING, "", /*isRequired=*/true),
      finding("cpu",
              concat(makeCpuRunner()->device().name, ", ", availableCores(), " threads, ",
                     hostTarget().cpu.vectorBits, "-bit vectors"),
              ""),
      // Scripts may look this one up by name.
      finding("openmp", "not needed by lowtune's schedules; a recipe's threads take libomp", ""),
      finding("cc", tools.cCompiler, "`emit --format so` cannot link; install gcc or clang"),
      finding("gpu", cards.empty() ? "" : concat(cards, "driver ", gpu.driver),
              gpu.problem +
                  "; GPU code can still be emitted, and checked and estimated with --emulate"),
      finding("ptxas", version.empty() ? "" : concat(version, ", ", tools.ptxas.string()),
              "no cubins and no register counts" + install),
      finding("libdevice", tools.libdevice,
              "GPU code cannot call exp, tanh and the like" + install),
      finding("cupti", cards.empty() ? cupti : gpu.cupti,
              "GPU times come from the coarser CUDA events" + install),
  };
}

} // namespace lowtune
