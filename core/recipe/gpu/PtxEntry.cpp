#include "core/recipe/gpu/PtxEntry.h"

#include "core/Error.h"
#include "core/PtxLexer.h"

#include <algorithm>
#include <span>
#include <utility>

namespace lowtune::offload {
namespace {

using ptx::Lexer;
using ptx::Token;
using Statement = std::vector<Token>;

constexpr const char *addressRegister = "%stored";

bool isOneOf(const Token &token, std::initializer_list<std::string_view> texts) {
  return std::ranges::count(texts, token.text) > 0;
}

std::string_view spanning(std::string_view first, std::string_view last) {
  return {first.begin(), last.end()};
}

std::vector<PtxParameter> readParameters(Lexer &lexer) {
  std::vector<PtxParameter> parameters;
  if (!lexer.accept("("))
    return parameters;
  while (!lexer.accept(")")) {
    PtxParameter parameter{.declaration = lexer.expect(Token::Kind::Directive, "a parameter")};
    while (!lexer.sees(Token::Kind::End) && !isOneOf(lexer.peek(), {",", ")"})) {
      const Token token = lexer.next();
      parameter.declaration = spanning(parameter.declaration, token.text);
      if (token.kind == Token::Kind::Name)
        parameter.name = token.text;
    }
    parameters.push_back(parameter);
    lexer.accept(",");
  }
  return parameters;
}

/// Empty for a declaration.
std::string_view readBody(Lexer &lexer) {
  while (!lexer.sees(Token::Kind::End) && !isOneOf(lexer.peek(), {"{", ";"}))
    lexer.next();
  if (lexer.accept(";"))
    return {};
  std::string_view body = lexer.peek().text;
  lexer.expect("{");
  for (int depth = 1; depth > 0;) {
    if (lexer.sees(Token::Kind::End))
      lexer.failExpecting("`}`");
    const Token token = lexer.next();
    depth += (token.text == "{") - (token.text == "}");
    body = spanning(body, token.text);
  }
  return body;
}

/// Each instruction from its opcode to its last operand.
std::vector<Statement> instructionsIn(std::string_view body) {
  std::vector<Statement> instructions;
  for (Lexer lexer(body); !lexer.sees(Token::Kind::End);) {
    const Token first = lexer.next();
    if (first.text == "@") {
      lexer.accept("!");
      lexer.next();
    } else if (first.text == ".loc") {
      lexer.skipLine(first.line);
    } else if (first.kind == Token::Kind::Directive) {
      lexer.skipPast(";");
    } else if (first.kind == Token::Kind::Name && !lexer.accept(":")) {
      instructions.push_back({first});
      while (!lexer.sees(Token::Kind::End) && !lexer.accept(";"))
        instructions.back().push_back(lexer.next());
    }
  }
  return instructions;
}

bool startsWith(const Statement &statement, std::string_view opcode, std::string_view modifier) {
  return statement[0].text == opcode && statement.size() > 1 &&
         statement[1].text.starts_with(modifier);
}

bool onlyReads(const Statement &statement) {
  return isOneOf(statement[0], {"ld", "ldu", "setp", "prefetch"}) ||
         startsWith(statement, "wmma", ".load") ||
         (startsWith(statement, "cp", ".async") && isOneOf(statement.at(2), {".ca", ".cg"}));
}

/// Text with some of its parts replaced, from left to right.
class Editor {
public:
  explicit Editor(std::string_view text) : rest(text) {}

  void replace(std::string_view part, std::string_view replacement) {
    done.append(rest.begin(), part.begin()).append(replacement);
    rest = {part.end(), rest.end()};
  }
  std::string finish() && { return std::move(done.append(rest)); }

private:
  std::string done;
  std::string_view rest;
};

} // namespace

std::vector<PtxEntry> entriesIn(std::string_view ptx) {
  std::vector<PtxEntry> entries;
  Token previous;
  for (Lexer lexer(ptx); !lexer.sees(Token::Kind::End);) {
    const Token token = lexer.next();
    if (token.text == ".entry") {
      PtxEntry entry{.name = lexer.expect(Token::Kind::Name, "the name of a kernel")};
      entry.parameters = readParameters(lexer);
      entry.body = readBody(lexer);
      if (!entry.body.empty()) {
        entry.text = spanning((isOneOf(previous, {".visible", ".weak"}) ? previous : token).text,
                              entry.body);
        entries.push_back(std::move(entry));
      }
    }
    previous = token;
  }
  return entries;
}

std::string rewrite(const PtxEntry &entry, const std::string &name, const std::set<int> &stored) {
  Editor editor(entry.text);
  editor.replace(entry.name, name);
  if (stored.empty())
    return std::move(editor).finish();
  std::set<std::string_view> names;
  for (const int index : stored) {
    const PtxParameter &parameter = entry.parameters.at(index);
    editor.replace(parameter.declaration, concat(".param .u64 ", parameter.name));
    names.insert(parameter.name);
  }
  editor.replace(entry.body.substr(0, 1), concat("{\n\t.reg .b64 \t", addressRegister, ";"));
  for (const Statement &statement : instructionsIn(entry.body)) {
    const auto use = std::ranges::find_if(
        statement, [&](const Token &token) { return names.contains(token.text); });
    if (use == statement.end())
      continue;
    if (!startsWith(statement, "ld", ".param"))
      throw VariantFailure(FailureKind::CompileError,
                           concat("kernel ", entry.name, " takes the address of ", use->text,
                                  ", whose value lies on the GPU; pass it in a memref"));
    editor.replace(spanning(statement[0].text, statement[1].text),
                   concat("ld.param.u64 \t", addressRegister, ", [", use->text, "];\n\tld.global"));
    editor.replace(use->text, addressRegister);
  }
  return std::move(editor).finish();
}

std::string declareDynamicSharedMemory(std::string_view ptx) {
  std::vector<std::string_view> declarations;
  std::set<std::string_view> names;
  std::string_view headerEnd;
  Token previous;
  for (Lexer lexer(ptx); !lexer.sees(Token::Kind::End);) {
    const Token token = lexer.next();
    if (token.text == ".address_size")
      headerEnd = lexer.peek().text.substr(lexer.peek().text.size());
    if (token.text == ".shared" && lexer.accept(".align") && previous.text != ".ptr") {
      while (lexer.sees(Token::Kind::Number) || lexer.sees(Token::Kind::Directive))
        lexer.next();
      const Token name = lexer.next();
      if (!name.text.starts_with("__dynamic_shmem__") || lexer.peek().text != ";" ||
          previous.kind == Token::Kind::Directive || !headerEnd.data())
        return std::string(ptx);
      names.insert(name.text);
      declarations.push_back(spanning(token.text, lexer.peek().text));
    }
    previous = token;
  }
  Editor editor(ptx);
  for (const std::string_view name : names)
    editor.replace(headerEnd, concat("\n.extern .shared .align 16 .b8 ", name, "[];"));
  for (const std::string_view declaration : declarations)
    editor.replace(declaration, "");
  return std::move(editor).finish();
}

bool mayWriteThrough(const PtxEntry &entry, int parameter) {
  const std::vector<Statement> instructions = instructionsIn(entry.body);
  std::set<std::string_view> derived{entry.parameters.at(parameter).name};
  for (std::size_t known = 0; std::exchange(known, derived.size()) != derived.size();)
    for (const Statement &statement : instructions) {
      if (std::ranges::none_of(statement,
                               [&](const Token &token) { return derived.contains(token.text); }))
        continue;
      const auto result =
          std::ranges::find_if(std::span(statement).subspan(1), [](const Token &token) {
            return token.kind != Token::Kind::Directive;
          });
      const bool passesOn = startsWith(statement, "ld", ".param") ||
                            isOneOf(statement[0], {"mov", "cvta", "add", "sub", "mad", "selp"});
      if (passesOn && result->kind == Token::Kind::Name)
        derived.insert(result->text);
      else if (passesOn || !onlyReads(statement))
        return true;
    }
  return false;
}

} // namespace lowtune::offload
