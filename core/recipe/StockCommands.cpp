// A recipe's variant as commands for the shell, which need no lowtune.
#include "core/Error.h"
#include "core/Shell.h"
#include "core/codegen/RuntimeLibraries.h"
#include "core/import/Context.h"
#include "core/import/ModuleText.h"
#include "core/recipe/Application.h"
#include "core/recipe/Finish.h"
#include "core/recipe/RecipeCompiler.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/ScopedPrinter.h"

namespace lowtune {
namespace {

std::string words(const std::vector<std::string> &texts) {
  return llvm::join(llvm::map_range(texts, shellWord), " ");
}

/// `input` and `pipeline` are quoted already.
std::string optLine(const std::vector<std::string> &opt, const std::string &input,
                    const std::string &pipeline) {
  return concat(opt.empty() ? "mlir-opt" : words(opt), " ", input, " --pass-pipeline=", pipeline);
}

/// MLIR prints no line that is not an op, a brace or an alias, so none can end the text early.
std::string writeScript(const std::string &file, llvm::StringRef script) {
  return concat("cat > ", file, " <<'END OF SCRIPT'\n", script.trim().str(), "\nEND OF SCRIPT\n");
}

/// For a recipe whose own passes link libdevice, as they did when it was applied.
std::string exportToolkit() {
  const char *root = std::getenv("CUDA_ROOT");
  return root ? concat("found=", shellWord(root),
                       "\nexport CUDA_ROOT=\"${CUDA_ROOT:-${CUDA_HOME:-$found}}\"\n")
              : "";
}

/// OpenMP's ops become calls only in LLVM IR.
std::vector<RuntimeLibrary> librariesFor(mlir::ModuleOp finished, const Target &target) {
  if (target.isCuda())
    return runtimeLibrariesFor(textOf(finished));
  llvm::LLVMContext context;
  return runtimeLibrariesFor(llvm::to_string(*translateFinished(finished, context)));
}

/// The files in between are kept, to be looked at.
std::string buildScript(const Application &application, const Finisher &finisher,
                        const Target &target, const std::string &name, bool needsToolkit) {
  const std::string recipe = shellWord("./" + name), lowered = recipe + ".lowered.mlir",
                    finished = recipe + ".llvm.mlir", script = recipe + ".finish.mlir";
  const bool hasScript = !finisher.script().empty();
  std::ostringstream out = textStream();
  out << "#!/bin/sh\n# Builds the library with stock tools, for " << target.name() << ".\n";
  if (target.isCuda())
    out << "# Load it after MLIR's libmlir_cuda_runtime.so, and give it memory that the GPU can "
           "reach.\n";
  out << "set -e\ncd \"$(dirname \"$0\")\"\nPATH=\"${LLVM_BIN:-" << llvmToolsFolder()
      << "}:$PATH\"\n"
      << (needsToolkit ? exportToolkit() : "") << "\n";
  out << optLine(application.opt, recipe + ".input.mlir",
                 application.selected.kind == RecipeKind::Script
                     ? shellWord(interpreterPipeline("/dev/fd/3")) + " 3<" + recipe
                     : "\"$(cat " + recipe + ")\"")
      << " -o " << lowered << "\n";
  out << (hasScript ? writeScript(script, finisher.script()) : "")
      << optLine({}, lowered, shellWord(finisher.pipeline())) << (hasScript ? " 4<" + script : "")
      << " -o " << finished << "\n";
  out << "mlir-translate --mlir-to-llvmir " << finished << " -o " << recipe << ".ll\n";
  std::vector<std::string> libraries = linkFlagsFor(librariesFor(finisher.module, target));
  libraries.emplace_back("-lm");
  out << "clang -O3 " << (target.isCuda() ? "" : "-march=" + target.cpu.name + " ")
      << "-Wno-override-module -fPIC -shared " << recipe << ".ll -o " << recipe << ".so "
      << words(libraries) << "\n";
  return std::move(out).str();
}

} // namespace

std::string stockCommands(const Task &task, const Target &target, const std::string &config) {
  const Application application(task, target, config);
  const Selected &selected = application.selected;
  const bool isAsItIs = task.recipe->isFileAsItIs;
  const std::string input = isAsItIs ? shellWord(task.recipe->path) : "input.mlir";
  const std::string remark =
      isAsItIs ? "" : "# input.mlir: what `lowtune emit --recipe --print-ir-after import` prints\n";
  if (selected.kind == RecipeKind::Pipeline)
    return remark + optLine(application.opt, input, shellWord(selected.text));
  return remark + writeScript("selected.mlir", selected.text) +
         optLine(application.opt, input, shellWord(interpreterPipeline("selected.mlir")));
}

HandedBack handBack(const Task &task, const Target &target, const std::string &config,
                    const std::string &name) {
  const std::unique_ptr<mlir::MLIRContext> context = makeContext();
  const Application application(task, target, config);
  HandedBack back{.recipe = llvm::StringRef(application.selected.text).rtrim().str() + "\n",
                  .input = application.payloadText(*context)};
  if (name.empty())
    return back;
  const mlir::OwningOpRef<mlir::ModuleOp> module = application.output(*context);
  Finisher finisher(*module);
  const bool needsToolkit = finisher.has({"gpu.binary"});
  finish(finisher, target);
  back.script = buildScript(application, finisher, target, name, needsToolkit);
  return back;
}

} // namespace lowtune
