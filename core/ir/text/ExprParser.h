// Expressions, by recursive descent. Each node is checked as it is written, and then simplified.
#pragma once

#include "core/ir/text/Lexer.h"
#include "core/ir/text/Syntax.h"

namespace lowtune::ir {

class ExprParser {
public:
  ExprParser(Lexer &lexer, const Symbols &symbols) : lexer(lexer), symbols(symbols) {}

  Expr expression();
  /// An expression that has to be an index; `what` is its role.
  Expr index(std::string_view what);
  ArrayId array();

  struct Place {
    Address address;
    int lanes = 1;
    Expr mask = {};
  };
  /// "a[i +: 8 if mask]", and the shorter forms.
  Place place();
  /// The parenthesis that follows the name of an intrinsic.
  Call call(Intrinsic intrinsic);

  /// Refuses a name that is reserved or taken.
  void requireFree(const Token &name) const;

  std::map<std::string_view, ArrayId> arrays;
  std::map<std::string_view, Expr> values; ///< The variables and the lets in scope.

private:
  Expr binaries(Precedence level);
  Expr infix(const Token &symbol, const Expr &a, const Expr &b);
  Expr sumFrom(const Expr &first);
  Expr indexProduct(const Token &symbol, const Expr &a, const Expr &b);
  Expr comparison();
  Expr unary();
  Expr literal();
  Expr primary();
  Expr builtIn();
  Expr operation(const Token &name, Opcode opcode);
  Expr ofIndices(const Token &name);
  Expr splatOf(const Token &name);
  Expr shuffle(const Token &name);
  Operands arguments(const Token &name, std::optional<std::size_t> count = std::nullopt);

  /// The node, unsimplified, if it has no defect.
  Expr checked(const Token &at, Node::Form form, Type type = {}) const;
  void requireIndex(const Token &at, const Expr &expr, std::string_view what) const;

  Lexer &lexer;
  const Symbols &symbols;
};

} // namespace lowtune::ir
