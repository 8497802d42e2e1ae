// Keeps the values of weights away from MLIR's folders, so that they shape no task, and finds or
// draws those that the file lacks.
#pragma once

#include "core/Blob.h"
#include "core/ImportRequest.h"
#include "core/import/Report.h"

#include "mlir/IR/BuiltinOps.h"
#include "llvm/ADT/StringMap.h"

namespace lowtune {

class WeightsFile;

/// `%w = arith.constant dense<0.5> : tensor<8x8xf32>` becomes a view of a memref.global without a
/// value, and `restore` gives the value back.
class Weights {
public:
  /// What `restore` does with values that lie in a file. See StoredWeights.h.
  enum class Stored : std::uint8_t { Stay, AreCopied };

  /// Makes the other constants dense.
  Weights(mlir::ModuleOp module, const ImportRequest &request, Stored stored);

  /// Leaves integers that may be shapes, or that the lowering of TOSA has to see.
  void withholdData();
  /// For when TOSA is lowered and shapes are known.
  void withholdRest();
  /// Call it while there are linalg ops, which tell how a weight is used. A weight that is
  /// missing from the file of weights is an InputError, as is any without that or a seed.
  void supplyMissing(Notes &notes);
  void restore();

private:
  void withholdConstants(llvm::function_ref<bool(mlir::OpOperand &)> isWeight);
  bool staysInInput(mlir::Operation *op);
  void takeFrom(const WeightsFile &file, mlir::Operation *global);

  mlir::ModuleOp module;
  const ImportRequest &request;
  Stored stored;
  llvm::StringMap<Blob> inInput;                   ///< By the name of the resource.
  llvm::StringMap<std::string> names;              ///< Of resources, by the name of the global.
  llvm::StringMap<mlir::DenseElementsAttr> values; ///< By the name of the global.
  int made = 0;
  /// Of the first parameter of tosa.rescale that was missing.
  std::optional<mlir::Location> inventedScale;
};

} // namespace lowtune
