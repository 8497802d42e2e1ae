// Settles what a function leaves open about its arguments, from --arg and from input files.
#pragma once

#include "core/ImportRequest.h"
#include "core/Signature.h"
#include "core/import/Example.h"

#include "mlir/Dialect/Func/IR/FuncOps.h"

namespace lowtune {

/// The name, kind and element type of an argument or result. Throws InputError for other types.
Parameter parameterOf(std::string name, mlir::Type type, mlir::Location location);

/// Gives `parameter` a shape, and the strides of a row-major array.
void setShape(Parameter &parameter, llvm::ArrayRef<std::int64_t> shape, mlir::Location location);

/// Counts the real and imaginary parts of a complex parameter, as its last dimension.
void addComplexParts(Parameter &parameter);

/// Whether an integer, or one computed from it, has such a use.
bool reaches(mlir::Value value, llvm::function_ref<bool(mlir::OpOperand &)> matches);
/// Whether it bounds a loop or sets a shape.
bool isSize(mlir::Value value);

/// Describes the arguments with static shapes and layouts, from the request and else from the
/// example's call. Changes nothing but the globals that --arg names.
std::vector<Parameter> settleArguments(mlir::func::FuncOp function, const ImportRequest &request,
                                       const ExampleCall &call, Notes &notes);

/// Gives the arguments their static types, with casts to the declared ones, and replaces the uses
/// of fixed scalars by constants. Returns whether anything changed.
bool specialize(mlir::func::FuncOp function, const std::vector<Parameter> &arguments);

} // namespace lowtune
