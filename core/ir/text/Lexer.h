// The tokens of the loop IR's text, and a cursor over them. Line breaks mean nothing.
#pragma once

#include "core/ir/Expr.h"

#include <string>
#include <vector>

namespace lowtune::ir {

struct Token {
  enum class Kind : std::uint8_t { Word, Number, Symbol, End } kind = Kind::End;
  std::string_view text;
  int line = 1, column = 1;
};

/// Whatever does not find what it expects throws InputError.
class Lexer {
public:
  Lexer(std::string_view text, std::string file);

  const std::vector<Token> &all() const { return tokens; }
  const Token &peek(std::size_t ahead = 0) const;
  const Token &next();
  /// Takes the next token if it is that word or symbol.
  bool accept(std::string_view text);
  void expect(std::string_view text);

  /// `what` says what the word is for: "a variable".
  const Token &word(std::string_view what);
  /// A whole number within `allowed`, with its sign.
  int64_t integer(std::string_view what, IntRange allowed);
  /// "f32" or "f32x8".
  Type type();
  Scalar scalar();

  /// Calls `item` for each of the items up to `closer`, with commas between them.
  void list(std::string_view closer, llvm::function_ref<void()> item);

  [[noreturn]] void fail(const Token &at, const std::string &cause) const;
  [[noreturn]] void failExpecting(std::string_view what) const;

  /// Held for each level of nesting, so that no text overflows the stack.
  class Level {
  public:
    explicit Level(Lexer &lexer);
    Level(const Level &) = delete;
    ~Level() { --lexer.depth; }

  private:
    Lexer &lexer;
  };

private:
  std::string file;
  std::vector<Token> tokens;
  std::size_t position = 0;
  int depth = 0;
};

/// Far more than any register has.
inline constexpr int mostLanes = 1024;

} // namespace lowtune::ir
