// MLIR's set-up, and running its passes by name.
#include "core/import/Context.h"

#include "core/Error.h"

#include "mlir/IR/Diagnostics.h"
#include "mlir/InitAllDialects.h"
#include "mlir/InitAllExtensions.h"
#include "mlir/InitAllPasses.h"
#include "mlir/Pass/PassManager.h"
#include "mlir/Pass/PassRegistry.h"
#include "mlir/Target/LLVMIR/Dialect/All.h"

#include <mutex>

namespace mlir {
void registerTestLoopPermutationPass(); // No header declares it.
} // namespace mlir

namespace lowtune {

static void registerPasses() {
  mlir::registerAllPasses();
  // The only pass that permutes loops. Inside mlir-opt it is there already.
  if (!mlir::PassInfo::lookup("test-loop-permutation"))
    mlir::registerTestLoopPermutationPass();
}

void registerUpstream(mlir::DialectRegistry &registry) {
  static std::once_flag passes;
  std::call_once(passes, registerPasses);
  mlir::registerAllDialects(registry);
  mlir::registerAllExtensions(registry);
  mlir::registerAllToLLVMIRTranslations(registry);
}

std::unique_ptr<mlir::MLIRContext> makeContext() {
  mlir::DialectRegistry registry;
  registerUpstream(registry);
  auto context =
      std::make_unique<mlir::MLIRContext>(registry, mlir::MLIRContext::Threading::DISABLED);
  // An op may hold megabytes of weights.
  context->printOpOnDiagnostic(false);
  return context;
}

std::optional<std::string> runPipeline(mlir::Operation *module, const std::string &pipeline) {
  std::string errors;
  llvm::raw_string_ostream stream(errors);
  mlir::PassManager passes(module->getName());
  if (mlir::failed(mlir::parsePassPipeline(pipeline, passes, stream)))
    throw InternalError(concat("bad pass pipeline '", pipeline, "': ", errors));

  const mlir::ScopedDiagnosticHandler handler(module->getContext(), [&](mlir::Diagnostic &found) {
    if (found.getSeverity() != mlir::DiagnosticSeverity::Error)
      return;
    const std::string place = describe(found.getLocation());
    stream << (errors.empty() ? "" : "\n") << place << (place.empty() ? "" : ": ") << found;
  });
  if (mlir::succeeded(passes.run(module)))
    return std::nullopt;
  return errors.empty() ? concat("the passes '", pipeline, "' failed") : errors;
}

std::string describe(mlir::Location location) {
  auto file = location->findInstanceOf<mlir::FileLineColLoc>();
  if (!file)
    return "";
  const std::string name = file.getFilename().str();
  return file.getLine() == 0 ? name : concat(name, ':', file.getLine());
}

} // namespace lowtune
