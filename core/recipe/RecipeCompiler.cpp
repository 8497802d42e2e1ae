#include "core/recipe/RecipeCompiler.h"

#include "core/Error.h"
#include "core/Shell.h"
#include "core/codegen/CpuCode.h"
#include "core/codegen/RuntimeLibraries.h"
#include "core/import/Context.h"
#include "core/import/ModuleText.h"
#include "core/lower/Pipeline.h"
#include "core/recipe/Finish.h"
#include "core/recipe/Opt.h"
#include "core/reference/Plain.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/ScopedPrinter.h"

namespace lowtune {
namespace {

using OwnedModule = mlir::OwningOpRef<mlir::ModuleOp>;

/// A recipe's task with one config.
class Application {
public:
  Application(const Task &task, const Target &target, const std::string &config)
      : task(*task.recipe) {
    const std::unique_ptr<Recipe> recipe = parseRecipe(this->task.recipe);
    const Recipe::Situation situation{target, this->task.facts};
    const Space space = recipe->space(situation);
    const Config choices = space.parse(config);
    if (const std::optional<std::string> why = space.whyIllegal(choices))
      throw VariantFailure(FailureKind::Illegal, *why);
    selected = {recipe->kind(), recipe->select(situation, choices)};
    opt = optCommand(this->task.recipe, recipe->tools);
  }

  OwnedModule output(mlir::MLIRContext &context) const {
    return applyRecipe(context, task.payload, selected, opt, task.compileSeconds);
  }

  /// Without locations, unless only the user's tools can read it.
  std::string input(mlir::MLIRContext &context) const {
    const OwnedModule module = parseModule(context, task.payload);
    return module ? textOf(*module, {}) : task.payload;
  }

  /// `input` and `pipeline` are words of the shell.
  std::string command(const std::string &input, const std::string &pipeline) const {
    return concat(opt.empty() ? "mlir-opt" : llvm::join(llvm::map_range(opt, shellWord), " "), " ",
                  input, " --pass-pipeline=", pipeline);
  }

  const RecipeTask &task;
  Selected selected;
  std::vector<std::string> opt;
};

void finish(Finisher &finisher, const Target &target) {
  (target.isCuda() ? finishForGpu : finishForCpu)(finisher, target);
}

Artifact compileOutput(mlir::ModuleOp module, const Task &task, const Target &target,
                       IrDumper &dumper) {
  return (target.isCuda() ? compileOutputForGpu : compileOutputForCpu)(module, task, target,
                                                                       dumper);
}

/// lowtune's own default schedules, for a program whose plain loops would take many minutes.
std::optional<Artifact> compileDefaultSchedules(const Task &task) try {
  const std::unique_ptr<mlir::MLIRContext> context = makeContext();
  const OwnedModule module = parseModule(*context, task.recipe->original);
  IrDumper none;
  const Program program = partitionModule(*module, task.recipe->signature, task.precision, none);
  std::vector<Artifact> artifacts;
  artifacts.reserve(program.tasks.size());
  for (const Task &part : program.tasks)
    artifacts.push_back(compileTask(part, hostTarget(), ""));
  return assemble(program, hostTarget(), artifacts);
} catch (const InputError &) {
  return std::nullopt;
}

std::string linkFlags(mlir::ModuleOp finished) {
  std::string flags = " -lm";
  for (const std::string &flag : linkFlagsFor(runtimeLibrariesFor(textOf(finished))))
    flags += " " + shellWord(flag);
  return flags;
}

} // namespace

Space recipeSpace(const Task &task, const Target &target) {
  return parseRecipe(task.recipe->recipe)->space({target, task.recipe->facts});
}

std::vector<Exclusion> recipeExclusions(const Task &task, const Target &target) {
  return parseRecipe(task.recipe->recipe)->exclusions({target, task.recipe->facts});
}

Artifact compileWithRecipe(const Task &task, const Target &target, const std::string &config,
                           IrDumper &dumper) {
  const std::unique_ptr<mlir::MLIRContext> context = makeContext();
  const Application application(task, target, config);
  dumper.after("import", [&] { return application.input(*context); });
  const OwnedModule module = application.output(*context);
  dumper.after("mlir", [&] { return textOf(*module, {}); });
  return compileOutput(*module, task, target, dumper);
}

Artifact compileRecipeReference(const Task &task, const Target &target) {
  constexpr double affordable = 2e10;
  const RecipeTask &own = *task.recipe;
  if (!own.original.empty()) {
    std::optional<Artifact> scheduled =
        task.operations > affordable ? compileDefaultSchedules(task) : std::nullopt;
    return scheduled ? std::move(*scheduled) : compilePlain(own.original, own.signature);
  }
  const std::unique_ptr<mlir::MLIRContext> context = makeContext();
  std::string errors;
  const OwnedModule module = parseModule(*context, own.plain, &errors);
  if (!module)
    throw VariantFailure(FailureKind::CompileError, errors);
  IrDumper none;
  const bool isGpuCode = Finisher(*module).has({"gpu.launch", "gpu.launch_func"});
  if (isGpuCode && !target.isCuda())
    throw VariantFailure(FailureKind::CompileError, "the file is GPU code; use --target cuda");
  return compileOutput(*module, task, isGpuCode ? target : hostTarget(), none);
}

std::string stockCommands(const Task &task, const Target &target, const std::string &config) {
  const Application application(task, target, config);
  const Selected &selected = application.selected;
  const std::string input = task.recipe->isFileAsItIs ? shellWord(task.recipe->path) : "input.mlir";
  const std::string remark = task.recipe->isFileAsItIs
                                 ? ""
                                 : "# input.mlir is the file as `lowtune emit --recipe ... "
                                   "--print-ir-after import` prints it\n";
  if (selected.kind == RecipeKind::Pipeline)
    return remark + application.command(input, shellWord(selected.text));
  return concat(remark, "cat > selected.mlir <<'END OF SCRIPT'\n",
                llvm::StringRef(selected.text).rtrim().str(), "\nEND OF SCRIPT\n",
                application.command(input, shellWord(interpreterPipeline("selected.mlir"))));
}

HandedBack handBack(const Task &task, const Target &target, const std::string &config,
                    const std::string &name) {
  const std::unique_ptr<mlir::MLIRContext> context = makeContext();
  const Application application(task, target, config);
  HandedBack back{.recipe = llvm::StringRef(application.selected.text).rtrim().str() + "\n",
                  .input = application.input(*context)};
  if (name.empty())
    return back;
  try {
    const OwnedModule module = application.output(*context);
    Finisher finisher(*module);
    finish(finisher, target);
    const bool isScript = application.selected.kind == RecipeKind::Script;
    const std::string file = shellWord("./" + name);
    back.script = concat(
        "#!/bin/sh\n# Builds the library with stock tools, for ", target.name(), ".\n",
        target.isCuda() ? "# Load it after MLIR's libmlir_cuda_runtime.so, and pass it memory that "
                          "the GPU can reach.\n"
                        : "",
        "set -e\ncd \"$(dirname \"$0\")\"\nPATH=\"${LLVM_BIN:-", llvmToolsFolder(), "}:$PATH\"\n\n",
        application.command(file + ".input.mlir",
                            isScript ? shellWord(interpreterPipeline("/dev/fd/3")) + " 3<" + file
                                     : "\"$(cat " + file + ")\""),
        " -o ", file, ".lowered.mlir\nmlir-opt ", file,
        ".lowered.mlir --pass-pipeline=", shellWord(finisher.pipeline()), " -o ", file,
        ".llvm.mlir\nmlir-translate --mlir-to-llvmir ", file, ".llvm.mlir -o ", file,
        ".ll\nclang -O3 ", target.isCuda() ? "" : "-march=" + target.cpu.name + " ",
        "-Wno-override-module -fPIC -shared ", file, ".ll -o ", file, ".so", linkFlags(*module),
        "\n");
  } catch (const VariantFailure &failure) {
    back.failure = failure.what();
  }
  return back;
}

std::string printOutput(const Task &task, const Target &target, const std::string &config) {
  const std::unique_ptr<mlir::MLIRContext> context = makeContext();
  return textOf(*Application(task, target, config).output(*context), {});
}

std::string printFinished(const Task &task, const Target &target, const std::string &config,
                          CodeForm form) {
  const std::unique_ptr<mlir::MLIRContext> context = makeContext();
  const OwnedModule module = Application(task, target, config).output(*context);
  Finisher finisher(*module);
  finish(finisher, target);
  llvm::LLVMContext llvmContext;
  const std::unique_ptr<llvm::Module> code = translateFinished(*module, llvmContext);
  if (target.isCuda())
    return llvm::to_string(*code);
  IrDumper dumper(form == CodeForm::LlvmIr ? "llvm-opt" : "asm");
  compileForCpu(*code, target.cpu, &dumper, Optimization::O3);
  return dumper.take().at(0).text;
}

} // namespace lowtune
