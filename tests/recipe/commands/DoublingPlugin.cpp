// Stands for a user's pass plugin: --lower-doubling turns "my.double"(x) into x + x.
#include "mlir/IR/Builders.h"
#include "mlir/Pass/Pass.h"
#include "mlir/Tools/Plugins/PassPlugin.h"

namespace {

struct LowerDoubling : mlir::PassWrapper<LowerDoubling, mlir::OperationPass<>> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(LowerDoubling)

  llvm::StringRef getArgument() const override { return "lower-doubling"; }

  void runOnOperation() override {
    getOperation()->walk([](mlir::Operation *op) {
      if (op->getName().getStringRef() != "my.double")
        return;
      mlir::OpBuilder builder(op);
      op->replaceAllUsesWith(builder.create(op->getLoc(), builder.getStringAttr("arith.addf"),
                                            {op->getOperand(0), op->getOperand(0)},
                                            op->getResultTypes()));
      op->erase();
    });
  }
};

} // namespace

extern "C" mlir::PassPluginLibraryInfo mlirGetPassPluginInfo() {
  return {MLIR_PLUGIN_API_VERSION, "doubling", "1",
          [] { mlir::PassRegistration<LowerDoubling>(); }};
}
