// Takes what a recipe has left, at any upstream level, on to machine code. Only stock passes do so,
// and only those that have work, so that the same pipeline can be handed to the user.
#pragma once

#include "core/Artifact.h"
#include "core/IrDump.h"
#include "core/Program.h"

#include "mlir/IR/BuiltinOps.h"

namespace llvm {
class LLVMContext;
class Module;
} // namespace llvm

namespace lowtune {

/// Runs passes on a module, and keeps a list of them. Throws VariantFailure.
class Finisher {
public:
  explicit Finisher(mlir::ModuleOp module) : module(module) {}

  /// Whether some op has one of these names, or is from one of these dialects.
  bool has(std::initializer_list<llvm::StringRef> opsOrDialects) const;
  void run(const std::string &pipeline);
  void runFor(std::initializer_list<llvm::StringRef> opsOrDialects, const std::string &pipeline);

  /// Leaves the module as it was where the passes fail.
  void runIfPossible(const std::string &pipeline);
  /// Runs the sequence `entry` of a transform script. There is one script at most.
  void runScript(const std::string &text, const std::string &entry);

  /// "builtin.module(...)". It reads the script, if there is one, from the file descriptor 4.
  std::string pipeline() const;
  const std::string &script() const { return scriptText; }

  mlir::ModuleOp module;

private:
  std::vector<std::string> passes;
  std::string scriptText;
};

/// Leaves no TOSA, tensor or linalg op. Memref results of func.func become its last arguments.
void finishToLoops(Finisher &finisher);

// Each leaves a module that mlir-translate takes.
void finishForCpu(Finisher &finisher, const Target &target);
void finishForGpu(Finisher &finisher, const Target &target);
inline void finish(Finisher &finisher, const Target &target) {
  (target.isCuda() ? finishForGpu : finishForCpu)(finisher, target);
}

// These take what the recipe has left, and finish it. The plan starts with the task's buffers.
// They report the stages from "llvm-dialect" on, and throw VariantFailure.
Artifact compileOutputForCpu(mlir::ModuleOp module, const Task &task, const Target &target,
                             IrDumper &dumper);
Artifact compileOutputForGpu(mlir::ModuleOp module, const Task &task, const Target &target,
                             IrDumper &dumper);

/// Throws VariantFailure, which names any op that is left.
std::unique_ptr<llvm::Module> translateFinished(mlir::ModuleOp module, llvm::LLVMContext &context);

} // namespace lowtune
