// A recipe's task with one config.
#pragma once

#include "core/Program.h"
#include "core/recipe/Opt.h"

namespace lowtune {

struct Application {
  /// The task must outlive it. Throws InputError, and VariantFailure for an illegal config.
  Application(const Task &whole, const Target &target, const std::string &config);

  /// For a GPU it sets CUDA_ROOT, so call it in a worker. Throws VariantFailure.
  mlir::OwningOpRef<mlir::ModuleOp> output(mlir::MLIRContext &context) const;
  /// Without locations, unless only the user's tools can read it.
  std::string payloadText(mlir::MLIRContext &context) const;

  const RecipeTask &task;
  bool isForGpu;
  Selected selected;
  std::vector<std::string> opt; ///< From optCommand.
};

} // namespace lowtune
