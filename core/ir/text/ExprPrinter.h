// Expressions as text. They are DAGs, so a part that is long, or is used again, gets a name:
//
//   let v0 = splat(a[400*b0 + k2], 16)
//   priv4[0 +: 16] = priv4[0 +: 16] + v0 * b[400*k2 +: 16]
//   priv5[0 +: 16] = priv5[0 +: 16] + v0 * b[400*k2 + 16 +: 16]
#pragma once

#include "core/ir/text/Names.h"
#include "core/ir/text/Syntax.h"

#include <set>

namespace lowtune::ir {

class ExprPrinter {
public:
  ExprPrinter(const Symbols &symbols, const Names &names) : symbols(symbols), names(names) {}

  std::string print(const Expr &expr);
  /// "a[i]", "a[i +: 8 if mask]", or "s" for the only element of an array.
  std::string access(const Address &address, int lanes = 1, const Expr &mask = {});
  std::string call(const Call &call, std::optional<Type> result = std::nullopt);

  /// The `let` lines that the text since the last call relies on.
  std::vector<std::string> takeLets() { return std::exchange(lets, {}); }
  /// Runs `printBlock`. The names that it gives end with it.
  void within(llvm::ArrayRef<Stmt> block, llvm::function_ref<void()> printBlock);
  /// Stops using the names whose values the statement changes, so that a `let` reads the same
  /// whether one takes it for a value or for an abbreviation.
  void forgetChangedBy(const Stmt &stmt);

private:
  struct Text {
    std::string chars;
    Precedence precedence = Precedence::Primary;
    /// In parentheses, if it binds less tightly than `level`.
    std::string at(Precedence level) const;
  };

  Text textOf(const Expr &expr, bool isRoot = false);
  Text spell(const Expr &expr);
  Text linearForm(Linear form);
  Text comparison(const Expr &index);
  Text division(const Expr &dividend, char symbol, int64_t divisor);
  Text operation(const Op &op, Type type);
  Text conditional(const Cond &cond);
  Text shuffle(const Shuffle &shuffle);
  Text function(std::string_view name, llvm::ArrayRef<Expr> args, const std::string &last = "");

  const Symbols &symbols;
  const Names &names;
  std::set<Expr> shared; ///< Used more than once in the current block.
  std::map<Expr, std::string> named;
  std::vector<std::string> lets;
  int nextName = 0;
};

} // namespace lowtune::ir
