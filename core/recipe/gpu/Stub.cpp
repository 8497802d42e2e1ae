#include "core/Error.h"
#include "core/recipe/Finish.h"

namespace lowtune {
void finishForGpu(Finisher &, const Target &) { throw InternalError("not yet"); }
Artifact compileOutputForGpu(mlir::ModuleOp, const Task &, const Target &, IrDumper &) {
  throw InternalError("not yet");
}
} // namespace lowtune
