// From statements and expressions of the loop IR to the lines of a task's source.
#pragma once

#include "core/ir/Stmt.h"
#include "core/source/Affine.h"

namespace lowtune::source {

/// Affine operations are used wherever their operands allow. An expression is written once for as
/// long as it dominates and what it read is unchanged.
class Writer {
public:
  explicit Writer(const ir::Symbols &symbols) : symbols(symbols) {}

  Text function(const ir::Function &task);

private:
  // TaskSource.cpp: statements.
  void allocatePrivateArrays(const ir::Block &body);
  void write(const ir::Block &block);
  void write(const ir::Nest &nest);
  void write(const ir::Store &store);
  void write(const ir::For &loop);
  void write(const ir::While &loop);
  void write(const ir::If &branch);
  /// The start of an if, and the dialect that it is in.
  std::pair<Text, std::string> openIf(const ir::Expr &condition);
  /// What `body` writes. Its values are forgotten afterwards, since they dominate nothing else.
  RegionPtr region(llvm::function_ref<void()> body);
  Value argument();
  Value bind(const ir::Expr &var, bool isAffine);
  void invalidate(const ir::IdSet &written);

  // Values.cpp: expressions.
  Value value(const ir::Expr &expr);
  Value compute(const ir::Expr &expr);
  Value sum(const ir::Expr &index, const ir::Sum &form);
  Value division(const ir::Expr &dividend, std::int64_t divisor, bool wantsRemainder);
  Value constant(Scalar type, std::int64_t bits);
  Value operation(const ir::Op &op, Scalar type);
  Value choice(const ir::Cond &cond, Scalar type);
  Value onIndices(std::string_view name, Value a, Value b, std::string_view flags = "");
  Value onIndices(std::string_view name, const ir::Expr &a, const ir::Expr &b,
                  std::string_view flags = "");
  /// The dialect of an access, and its "%arg0[%arg1] : memref<8xf32>".
  std::pair<std::string, Text> element(ir::ArrayId array, const ir::Expr &index);
  using KnownAffines = std::map<ir::Expr, std::optional<Affine>>;
  std::optional<Affine> affine(const ir::Expr &index, AffineForm &form, KnownAffines &done) const;
  std::optional<Affine> affineAnew(const ir::Expr &index, AffineForm &form,
                                   KnownAffines &done) const;
  /// Nothing unless all of `indices` are affine.
  std::optional<AffineForm> affineForm(llvm::ArrayRef<ir::Expr> indices) const;

  std::string typeOf(ir::ArrayId array) const;
  void line(Text text) { current->lines.push_back({.text = std::move(text)}); }
  Value define(Text text, std::string hint = "");

  struct Variable {
    Value value;
    bool isAffine = true;
  };
  struct Known {
    Value value;
    int time = 0;
  };

  const ir::Symbols &symbols;
  RegionPtr current;
  int values = 0;
  std::map<ir::ArrayId, Value> arrays;
  std::map<ir::VarId, Variable> variables;
  std::map<ir::Expr, Known> known;
  std::vector<ir::Expr> learned; ///< The keys of `known`, oldest first.
  std::map<ir::ArrayId, int> lastWrite;
  int clock = 0;
};

} // namespace lowtune::source
