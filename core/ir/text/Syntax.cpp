#include "core/ir/text/Syntax.h"

#include "llvm/ADT/StringRef.h"

#include <array>
#include <charconv>

namespace lowtune::ir {

std::string_view mnemonicOf(Opcode opcode) {
  return nameOf(opcode).substr(nameOf(opcode).find('.') + 1);
}

std::optional<Opcode> opcodeOfMnemonic(std::string_view word) {
  const std::optional<Opcode> arith = opcodeNamed("arith." + std::string(word));
  return arith ? arith : opcodeNamed("math." + std::string(word));
}

std::span<const Infix> infixOperators() {
  using enum Opcode;
  static constexpr auto all = std::to_array<Infix>({
      {"|", Precedence::Or, std::nullopt, OrI},
      {"&", Precedence::And, std::nullopt, AndI},
      {"+", Precedence::Sum, AddF, AddI},
      {"-", Precedence::Sum, SubF, SubI},
      {"*", Precedence::Product, MulF, MulI},
      {"/", Precedence::Product, DivF, std::nullopt},
  });
  return all;
}

std::span<const std::string_view> predicatesOf(Opcode opcode) {
  static constexpr auto ofIntegers = std::to_array<std::string_view>(
      {"eq", "ne", "slt", "sle", "sgt", "sge", "ult", "ule", "ugt", "uge"});
  static constexpr auto ofFloats =
      std::to_array<std::string_view>({"false", "oeq", "ogt", "oge", "olt", "ole", "one", "ord",
                                       "ueq", "ugt", "uge", "ult", "ule", "une", "uno", "true"});
  if (opcode == Opcode::CmpI)
    return ofIntegers;
  if (opcode == Opcode::CmpF)
    return ofFloats;
  return {};
}

std::span<const Storage> storageClasses() {
  static constexpr auto all = std::to_array<Storage>({
      {.keyword = "argument", .role = BufferRole::Argument},
      {.keyword = "result", .role = BufferRole::Result},
      {.keyword = "constant", .role = BufferRole::Constant},
      {.keyword = "state", .role = BufferRole::State},
      {.keyword = "temporary"},
      {.keyword = "shared", .memory = Memory::Shared},
      {.keyword = "private", .memory = Memory::Private},
  });
  return all;
}

std::string_view keywordOf(LoopKind kind) {
  switch (kind) {
  case LoopKind::Parallel:
    return "parallel";
  case LoopKind::Reduction:
    return "reduction";
  case LoopKind::Sequential:
    break;
  }
  return "";
}

bool isReserved(std::string_view word) {
  static constexpr auto keywords = std::to_array<std::string_view>(
      {"async", "blocks",  "counter", "else",    "false",    "fixed",    "for",       "if",
       "in",    "index",   "inf",     "kernel",  "let",      "local",    "max",       "min",
       "nan",   "nest",    "once",    "pack",    "parallel", "prepared", "reduction", "shuffle",
       "splat", "threads", "true",    "typical", "value",    "while",    "within"});
  return llvm::is_contained(keywords, word) || opcodeOfMnemonic(word) || intrinsicNamed(word) ||
         std::ranges::count(storageClasses(), word, &Storage::keyword) > 0;
}

std::optional<int> numberAfter(std::string_view prefix, std::string_view name) {
  llvm::StringRef digits = name;
  int number = 0;
  if (!digits.consume_front(prefix) || digits.getAsInteger(10, number) ||
      (digits.size() > 1 && digits.front() == '0'))
    return std::nullopt;
  return number;
}

std::optional<VarId> variableIdIn(std::string_view name) {
  for (const char *letter : {"k", "x", "b", "t", "c"})
    if (const std::optional<int> id = numberAfter(letter, name))
      return id;
  return std::nullopt;
}

constexpr auto stems = std::to_array<std::string_view>({"tmp", "smem", "priv"});

std::string_view stemOf(Memory memory) { return stems[static_cast<int>(memory)]; }

std::optional<ArrayId> arrayIdIn(std::string_view name) {
  if (const std::size_t dot = name.find('.'); dot != name.npos)
    return numberAfter(".", name.substr(dot));
  for (const std::string_view stem : stems)
    if (const std::optional<int> id = numberAfter(stem, name))
      return id;
  return std::nullopt;
}

std::optional<std::uint64_t> floatBitsOf(std::string_view text, Scalar type) {
  double value = 0;
  const auto [end, error] = std::from_chars(text.begin(), text.end(), value);
  if (error != std::errc() || end != text.end())
    return std::nullopt;
  return floatToBits(type, value);
}

} // namespace lowtune::ir
