// From a user's file to one function of loops over static buffers.
#pragma once

#include "core/ImportRequest.h"
#include "core/Signature.h"

#include "mlir/IR/BuiltinOps.h"
#include "mlir/IR/OwningOpRef.h"

namespace lowtune {

struct Imported {
  /// Verifies, and holds the function `signature.name` and the memref.global ops that it uses.
  ///
  /// The function has one block, no tensors and no calls. Its ops are from affine, scf, memref,
  /// arith and math and carry the file's locations; linalg ops have become loops. Arguments have
  /// static shapes, strides and offsets, and signless elements; those that were tensors are never
  /// written. A fixed scalar is still an argument, but constants have replaced its uses.
  mlir::OwningOpRef<mlir::ModuleOp> module;
  Signature signature;
  std::vector<std::string> notes;
  bool isSpecialized = false; ///< Sizes or values were fixed that the file leaves open.
};

/// Throws InputError.
Imported importFile(mlir::MLIRContext &context, const ImportRequest &request);

/// Only the first steps of that. The module has the file's own ops, in today's syntax and with its
/// sizes fixed, and the signature has no results. Throws InputError.
Imported importAsWritten(mlir::MLIRContext &context, const ImportRequest &request);

} // namespace lowtune
