// `lowtune doctor`: what was found, what is missing, and how to get it.
#include "cli/Destination.h"
#include "cli/Output.h"
#include "core/codegen/Toolkit.h"
#include "measure/CpuRunner.h"
#include "measure/LoadedCode.h"

#include "llvm/Config/llvm-config.h"

namespace lowtune {
namespace {

struct Finding {
  std::string name;
  std::string found; ///< Empty where it is missing.
  std::string advice;
};

std::vector<Finding> examine() {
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
      {"llvm", LLVM_VERSION_STRING, ""},
      {"cpu",
       concat(makeCpuRunner()->device().name, ", ", availableCores(), " threads, ",
              hostTarget().cpu.vectorBits, "-bit vectors"),
       ""},
      {"openmp", hasOpenMp() ? "libgomp.so.1" : "", "no code can run; install libgomp1"},
      {"cc", tools.cCompiler, "`emit --format so` cannot link; install gcc or clang"},
      {"gpu", cards.empty() ? "" : concat(cards, "driver ", gpu.driver),
       gpu.problem + "; GPU code can still be emitted, and checked and estimated with --emulate"},
      {"ptxas", version.empty() ? "" : concat(version, ", ", tools.ptxas.string()),
       "no cubins and no register counts" + install},
      {"libdevice", tools.libdevice, "GPU code cannot call exp, tanh and the like" + install},
      {"cupti", cards.empty() ? cupti : gpu.cupti,
       "GPU times come from the coarser CUDA events" + install},
  };
}

} // namespace

int doctorCommand(const Options &options) {
  llvm::json::Array checks;
  std::vector<std::vector<std::string>> rows;
  for (const Finding &finding : examine()) {
    const bool found = !finding.found.empty();
    const std::string &detail = found ? finding.found : finding.advice;
    rows.push_back({finding.name, found ? "found" : "missing", detail});
    checks.push_back(
        llvm::json::Object{{"name", finding.name}, {"found", found}, {"detail", jsonText(detail)}});
  }
  if (options.json)
    printJson(llvm::json::Object{{"checks", std::move(checks)}});
  else
    printTable(rows);
  // All else is optional: the CPU target works without it.
  return hasOpenMp() ? 0 : 1;
}

} // namespace lowtune
