// Constants whose values stay in a file. In the imported module each is a global without a value:
//
//   memref.global constant @weight_0 : memref<4x30xf32>
//       {lowtune.name = "fc.weight", lowtune.file = "/proc/12/fd/5#1", lowtune.offset = 128}
#pragma once

#include "core/Plan.h"

#include "mlir/IR/Operation.h"

namespace lowtune {

/// Of a global or a constant: the name that the input gave its values.
inline constexpr llvm::StringLiteral weightNameAttribute = "lowtune.name";

/// `isApart`: the file is one of weights, not the input itself.
void setStoredValues(mlir::Operation *global, const Blob &values, bool isApart);

/// For an op of the input, in which they would mean nothing. Throws InputError.
void rejectStoredValues(mlir::Operation *op);

/// The element type of a weight in a file; nothing for one that no file can hold.
std::optional<Scalar> storedScalar(mlir::Type element);

ConstantName constantNameOf(mlir::Operation *global);
/// Nothing where the global is an ordinary one.
std::optional<Buffer> storedBuffer(mlir::Operation *global);

} // namespace lowtune
