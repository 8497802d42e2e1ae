// The values that a transform.tune.knob offers.
#pragma once

#include "lowtune/values/KnobValue.h"

#include "mlir/IR/Operation.h"

#include <optional>
#include <vector>

namespace lowtune {

/// Distinct, in the script's order, and at least one. Throws InputError.
std::vector<mlir::Attribute> optionsOf(mlir::Operation *knob);

/// What a config line calls each option. No two are spelt the same.
std::vector<KnobValue> namesOf(llvm::ArrayRef<mlir::Attribute> options);

/// The value of an integer that fits 64 bits, or 0 and 1 for a boolean.
std::optional<std::int64_t> numberIn(mlir::Attribute attribute);

/// The T of !transform.param<T>; `otherwise` for !transform.any_param.
mlir::Type typeHeldBy(mlir::Value param, mlir::Type otherwise);

/// The least and the greatest number of an integer type that 64 signed bits hold.
std::pair<std::int64_t, std::int64_t> rangeOf(mlir::Type type);

} // namespace lowtune
