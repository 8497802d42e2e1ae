#include "core/recipe/RecipeCompiler.h"

#include "core/Error.h"
#include "core/codegen/CpuCode.h"
#include "core/import/Context.h"
#include "core/import/ModuleText.h"
#include "core/lower/Pipeline.h"
#include "core/recipe/Application.h"
#include "core/recipe/Finish.h"
#include "core/reference/Plain.h"

#include "llvm/IR/Module.h"
#include "llvm/Support/ScopedPrinter.h"

namespace lowtune {
namespace {

using OwnedModule = mlir::OwningOpRef<mlir::ModuleOp>;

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

/// A program that does not lift may hold any op, also one that upstream cannot lower.
Artifact compileOriginal(const RecipeTask &task) try {
  return compilePlain(task.original, task.signature);
} catch (const InternalError &error) {
  throw VariantFailure(FailureKind::CompileError, error.what());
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
  dumper.after("import", [&] { return application.payloadText(*context); });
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
    return scheduled ? std::move(*scheduled) : compileOriginal(own);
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
