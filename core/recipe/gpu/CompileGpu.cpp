// From what a recipe has left to kernels and their plan.
#include "core/import/ModuleText.h"
#include "core/recipe/Finish.h"
#include "core/recipe/RecipeTask.h"
#include "core/recipe/gpu/Host.h"

#include "llvm/Support/ScopedPrinter.h"

namespace lowtune {

using namespace offload;

Artifact compileOutputForGpu(mlir::ModuleOp module, const Task &task, const Target &target,
                             IrDumper &dumper) {
  Finisher finisher(module);
  finishForGpu(finisher, target);
  dumper.after("llvm-dialect", [&] { return textOf(module); });

  llvm::LLVMContext context;
  Host host = translateHost(module, context);
  dumper.after("llvm", [&] { return llvm::to_string(*host.module); });
  flattenHost(host, task);
  splitHost(host);
  dumper.after("llvm-opt", [&] { return llvm::to_string(*host.module); });

  Trace trace = traceHost(host);
  removeStaging(trace, host.images, task.recipe->signature.arguments.size());
  reuseTemporaries(trace);
  std::vector<Module> images = host.images;
  images.push_back(compileHostKernels(host, trace, target.sm));

  Artifact artifact = artifactOf(trace, images, target);
  dumper.after("ptx", [&] {
    std::string text;
    for (const Module &code : artifact.modules)
      text += code.ptx;
    return text;
  });
  return artifact;
}

} // namespace lowtune
