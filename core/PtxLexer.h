// Splits PTX into tokens, for the linker and the emulator. Free of LLVM.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace lowtune::ptx {

/// `ld.shared::cta.f32` is a name and two directives. A directive's text keeps its dot.
struct Token {
  enum class Kind : std::uint8_t { Name, Directive, Number, String, Punctuation, End };
  Kind kind = Kind::End;
  std::string_view text;
  int line = 1;
};

class Lexer {
public:
  explicit Lexer(std::string_view text) : rest(text) { next(); }

  const Token &peek() const { return current; }
  bool sees(Token::Kind kind) const { return current.kind == kind; }
  Token next();
  /// Steps over the next token if this is its text.
  bool accept(std::string_view text);
  void expect(std::string_view text);
  std::string_view expect(Token::Kind kind, const char *what);

  void skipLine(int line);
  void skipPast(std::string_view text);

  /// Throws a VariantFailure that gives the line.
  [[noreturn]] void fail(const std::string &reason) const;
  [[noreturn]] void failExpecting(const std::string &what) const;

private:
  void skipBlanks();
  std::size_t lengthOf(Token::Kind kind) const;

  std::string_view rest;
  Token current;
};

} // namespace lowtune::ptx
