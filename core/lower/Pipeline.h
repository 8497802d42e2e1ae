// The steps behind core/Compiler.h, on MLIR modules, for lowtune-opt to run one at a time.
#pragma once

#include "core/Compiler.h"

#include "mlir/IR/BuiltinOps.h"

namespace lowtune {

/// Lifts and partitions the function `signature.name` of an imported module. `alternatives` is a
/// line of core/AlternativeSpace.h.
Program partitionModule(mlir::ModuleOp module, Signature signature, Precision precision,
                        IrDumper &dumper, const std::string &alternatives = "");

/// Throws InputError unless `stage` names a stage, or all.
void requireStage(const std::string &stage);

/// The analysed loop IR of a task.
namespace ir {
struct Function;
} // namespace ir
ir::Function readTask(mlir::MLIRContext &context, const Task &task);
/// The loop IR of Program::original.
ir::Function liftOriginal(const std::string &original, const Signature &signature);

/// Adds the kernels of every task, and a function with the program's signature that runs them.
void emitTuned(mlir::ModuleOp module, const Program &program, const Target &target,
               const std::vector<std::string> &configs);

/// The plan of `program` with each launch of a task replaced by the steps of that task's own plan,
/// whose kernels are numbered from `firstKernels`.
Plan inlineTasks(const Program &program, llvm::ArrayRef<Plan> tasks,
                 llvm::ArrayRef<int> firstKernels);

/// Adds a function with the given signature that carries out `plan` by calling `kernels`.
void emitHostFunction(mlir::ModuleOp module, const Signature &signature, const Plan &plan,
                      llvm::ArrayRef<Kernel> kernels, TargetKind target);

} // namespace lowtune
