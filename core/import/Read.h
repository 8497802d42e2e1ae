// From a path to ops.
#pragma once

#include "core/ImportRequest.h"
#include "core/import/Report.h"

#include "mlir/IR/BuiltinOps.h"
#include "mlir/IR/OwningOpRef.h"

namespace lowtune {

/// Parses text, after upgradeText, or bytecode. The module is not verified, and may hold ops and
/// types of unknown dialects if the context allows them.
///
/// Ops from text are located at their line of the file, whatever `loc(...)` follows them, and each
/// argument of a function has a NameLoc with its name. Bytecode keeps the locations stored in it.
/// Both keep the names of layers: see Layers.h.
mlir::OwningOpRef<mlir::ModuleOp> readModule(mlir::MLIRContext &context,
                                             const ImportRequest &request, Notes &notes);

/// As readModule, but only for text, with nothing upgraded or dropped. The result holds the file's
/// top-level ops. `remedy` says what to do about an unknown op or type.
mlir::OwningOpRef<mlir::ModuleOp> readAsWritten(mlir::MLIRContext &context, const std::string &path,
                                                llvm::StringRef text, const std::string &remedy);

/// What to do about an op or type that lowtune does not take.
inline constexpr const char *lowerItFirst =
    "have the tool that wrote the file lower it to the affine, scf, memref, arith, math, linalg, "
    "tensor or tosa dialect of MLIR 14 or later";

} // namespace lowtune
