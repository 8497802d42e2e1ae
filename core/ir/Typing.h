// The rules that one expression or one statement has to meet, whatever surrounds it.
#pragma once

#include "core/ir/Stmt.h"

namespace lowtune::ir {

/// "f32", or "f32x8" for a vector.
std::string toString(Type type);

/// The type that an operation gives; nothing for a cast, which has to be told.
std::optional<Type> resultOf(Opcode opcode, llvm::ArrayRef<Expr> args);

/// What is wrong with the top node of `expr`, given that its operands are right.
std::optional<std::string> defectOf(const Expr &expr, const Symbols &symbols);
/// What is wrong with a statement, given that its expressions and blocks are right.
std::optional<std::string> defectOf(const Stmt &stmt, const Symbols &symbols);

} // namespace lowtune::ir
