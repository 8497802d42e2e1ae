// The words of the loop IR's text, which the printer and the parser share. Print.h shows the text.
#pragma once

#include "core/ir/Stmt.h"

#include <span>

namespace lowtune::ir {

/// An operation goes by its MLIR name without the dialect: "maximumf", "exp".
std::string_view mnemonicOf(Opcode opcode);
std::optional<Opcode> opcodeOfMnemonic(std::string_view word);

/// How tightly an operator binds, loosest first.
enum class Precedence : std::uint8_t { Conditional, Or, And, Comparison, Sum, Product, Primary };
constexpr Precedence tighter(Precedence level) {
  return static_cast<Precedence>(static_cast<int>(level) + 1);
}

/// An operator on values, and what it stands for.
struct Infix {
  std::string_view symbol;
  Precedence precedence;
  std::optional<Opcode> onFloats, onIntegers;
};
std::span<const Infix> infixOperators();

/// The names of a comparison's predicates, by number; none for other operations.
std::span<const std::string_view> predicatesOf(Opcode opcode);

/// The word that declares an array, and what it says about it.
struct Storage {
  std::string_view keyword;
  BufferRole role = BufferRole::Temporary;
  Memory memory = Memory::Global;
};
std::span<const Storage> storageClasses();

std::string_view keywordOf(LoopKind kind);

/// Whether the grammar has a use for the word, so that it cannot name anything.
bool isReserved(std::string_view word);

// Names carry ids, since ids order the terms of a sum and so shape the generated code.

/// The id in the name of a variable: k7 of a For, x7 of a Nest, b7 of a block, t7 of a thread, c7
/// of a counter.
std::optional<VarId> variableIdIn(std::string_view name);
/// What an array with no name of its own is called, before its id: "tmp", "smem" or "priv".
std::string_view stemOf(Memory memory);
/// The id in "tmp7" or "sum.7". An array with any other name follows the one before it.
std::optional<ArrayId> arrayIdIn(std::string_view name);
/// The number that follows `prefix` and ends the name.
std::optional<int> numberAfter(std::string_view prefix, std::string_view name);

/// The bits of a float that is written as a decimal number, as inf or as nan, with any sign.
std::optional<std::uint64_t> floatBitsOf(std::string_view text, Scalar type);

} // namespace lowtune::ir
