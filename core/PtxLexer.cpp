#include "core/PtxLexer.h"

#include "core/Error.h"

#include <algorithm>

namespace lowtune::ptx {
namespace {

bool isDigit(char c) { return c >= '0' && c <= '9'; }
bool isInName(char c) {
  return isDigit(c) || (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '_' || c == '$';
}

Token::Kind kindStartedBy(char c) {
  if (isDigit(c))
    return Token::Kind::Number;
  if (isInName(c) || c == '%')
    return Token::Kind::Name;
  if (c == '.')
    return Token::Kind::Directive;
  return c == '"' ? Token::Kind::String : Token::Kind::Punctuation;
}

/// The length up to and with `end`, or all of the text.
std::size_t lengthThrough(std::string_view text, std::string_view end, std::size_t from) {
  const std::size_t at = text.find(end, from);
  return at == std::string_view::npos ? text.size() : at + end.size();
}

} // namespace

void Lexer::skipBlanks() {
  while (!rest.empty()) {
    std::size_t length = 1;
    if (rest.starts_with("//"))
      length = lengthThrough(rest, "\n", 2);
    else if (rest.starts_with("/*"))
      length = lengthThrough(rest, "*/", 2);
    else if (rest[0] != ' ' && (rest[0] < '\t' || rest[0] > '\r'))
      return;
    current.line += std::count(rest.begin(), rest.begin() + length, '\n');
    rest.remove_prefix(length);
  }
}

std::size_t Lexer::lengthOf(Token::Kind kind) const {
  if (kind == Token::Kind::Punctuation)
    return 1;
  if (kind == Token::Kind::String)
    return lengthThrough(rest, "\"", 1);
  std::size_t length = 1;
  for (bool isDecimal = false; length < rest.size(); ++length) {
    const char c = rest[length];
    const bool isExponentSign =
        isDecimal && (c == '-' || c == '+') && (rest[length - 1] | 32) == 'e';
    if (kind == Token::Kind::Number && c == '.')
      isDecimal = true;
    else if (kind == Token::Kind::Directive && rest.substr(length).starts_with("::"))
      ++length;
    else if (!isInName(c) && !isExponentSign)
      break;
  }
  return length;
}

Token Lexer::next() {
  const Token taken = current;
  skipBlanks();
  current.kind = rest.empty() ? Token::Kind::End : kindStartedBy(rest[0]);
  current.text = rest.substr(0, rest.empty() ? 0 : lengthOf(current.kind));
  rest.remove_prefix(current.text.size());
  return taken;
}

bool Lexer::accept(std::string_view text) {
  if (current.text != text)
    return false;
  next();
  return true;
}

void Lexer::expect(std::string_view text) {
  if (!accept(text))
    failExpecting(concat("`", text, "`"));
}

std::string_view Lexer::expect(Token::Kind kind, const char *what) {
  if (!sees(kind))
    failExpecting(what);
  return next().text;
}

void Lexer::skipLine(int line) {
  while (!sees(Token::Kind::End) && current.line == line)
    next();
}

void Lexer::skipPast(std::string_view text) {
  while (!sees(Token::Kind::End) && current.text != text)
    next();
  expect(text);
}

void Lexer::fail(const std::string &reason) const {
  throw VariantFailure(FailureKind::CompileError,
                       concat("cannot read line ", current.line, " of the PTX: ", reason));
}

void Lexer::failExpecting(const std::string &what) const {
  fail(concat("expected ", what, ", but found ",
              sees(Token::Kind::End) ? "the end" : concat("`", current.text.substr(0, 40), "`")));
}

} // namespace lowtune::ptx
