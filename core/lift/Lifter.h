// The state that the files of the lifter share: control flow, memory and scalar operations.
#pragma once

#include "core/ir/Size.h"
#include "core/ir/Stmt.h"
#include "core/lift/TripCount.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/SCF/IR/SCF.h"

namespace lowtune {

class Lifter {
public:
  ir::Function liftProgram(mlir::func::FuncOp function, llvm::ArrayRef<std::string> names);
  ir::Function liftTask(mlir::func::FuncOp function);

private:
  using Expr = ir::Expr;
  using Exprs = llvm::SmallVector<Expr, 4>;

  /// A memref, resolved to the array that it looks into.
  struct View {
    ir::ArrayId array = 0;
    Expr offset;
    Exprs sizes, strides;
  };

  /// The views that a memref may be, each with the condition under which it is.
  using Choices = std::vector<std::pair<Expr, View>>;

  /// For each loop variable, the values outside which the code does nothing or is out of bounds.
  using Limits = std::map<ir::VarId, IntRange>;

  /// What was last stored to integer scalars in memory, where a C front end keeps its counters.
  using KnownScalars = std::map<ir::ArrayId, Expr>;

  /// A block under construction.
  struct Scope {
    ir::Block block;
    std::vector<mlir::Value> loaded; ///< Values of this block whose expressions read memory.
    ir::IdSet *locals = nullptr;     ///< Of the innermost loop; null outside loops.
    bool alwaysRuns = true;
    Limits own;                 ///< From the accesses of this block itself.
    std::vector<Limits> nested; ///< From the statements with blocks inside it.
    bool stores = false;
    /// Stores to these, and to the arrays from `firstScratch` on, have no effect past an iteration.
    ir::IdSet scratch;
    ir::ArrayId firstScratch = std::numeric_limits<ir::ArrayId>::max();
    ir::Facts facts;
    KnownScalars knownScalars;
  };

  struct Loop {
    mlir::Operation *op;
    Expr begin, end, step;
  };
  struct CountedWhile : ir::TripCount {
    std::optional<unsigned> position; ///< Of a counter that is carried, and not in memory.
    Scalar type = Scalar::I64;
  };
  using Body = llvm::function_ref<void()>;

  // Lifter.cpp: functions, blocks and values.
  void liftBlock(mlir::Block &block);
  void liftOp(mlir::Operation &op);
  void liftResults(mlir::func::ReturnOp op);
  void define(mlir::Value value, const Expr &expr);
  Expr valueOf(mlir::Value value) const { return values.at(value); }
  Exprs valuesOf(mlir::ValueRange range) const;
  Expr indexOf(mlir::OpFoldResult value) const;
  ir::ArrayId addLocal(Scalar element, int64_t size, const std::string &name);
  void store(ir::ArrayId array, const Expr &index, const Expr &value);
  Expr snapshot(const Expr &expr);
  void protectFromWrites(mlir::Operation &op, const ir::IdSet &written);
  void forgetScalars(const ir::IdSet &written);
  void rememberScalar(const ir::IdSet &written);
  Expr widened(const Expr &subscript, const Expr &size) const;
  [[noreturn]] static void refuse(mlir::Operation *op, const std::string &why);
  static Scalar scalarOf(mlir::Type type, mlir::Operation *op);

  // ControlFlow.cpp
  bool liftControlFlow(mlir::Operation &op);
  Scope inScope(ir::IdSet *locals, bool alwaysRuns, Body body);
  void emitLoop(const Loop &loop, llvm::function_ref<void(const Expr &)> body);
  void emitLoops(llvm::ArrayRef<Loop> loops, mlir::ValueRange inductionVars, Body body);
  void liftLoop(const Loop &loop, mlir::Block &body, mlir::ValueRange inits);
  static Expr tripsOf(const Loop &loop);
  void liftAffineParallel(mlir::affine::AffineParallelOp op);
  void liftScfParallel(mlir::Operation &op);
  void liftBranches(mlir::Operation &op, Exprs conditions, llvm::ArrayRef<mlir::Region *> regions);
  llvm::SmallVector<ir::ArrayId> carry(mlir::Operation *op, mlir::ValueRange inits);
  void assign(llvm::ArrayRef<ir::ArrayId> targets, Exprs sources);
  void bindCarried(mlir::ValueRange names, llvm::ArrayRef<ir::ArrayId> arrays);
  static Limits limitsOf(const Scope &scope);

  // While.cpp
  void liftWhile(mlir::scf::WhileOp op);
  void liftUncounted(mlir::scf::WhileOp op, const std::string &reason);
  /// Or why the loop is not counted.
  std::variant<CountedWhile, std::string> findCounter(mlir::scf::WhileOp op);
  /// The first region, given its outcome. `found` gets its comparison.
  void liftTest(mlir::scf::WhileOp op, bool goesOn, ir::LoopTest *found = nullptr);
  /// Whether the op is all that uses the value, and runs at most once for each time that it is set.
  static bool isOnlyUsedBy(mlir::Value value, mlir::Operation *op);
  void liftRest(mlir::scf::WhileOp op);
  void forward(mlir::ValueRange names, mlir::ValueRange sources);
  void liftWithLastTestApart(mlir::scf::WhileOp op, const CountedWhile &loop);
  void liftWithLastTestInside(mlir::scf::WhileOp op, const CountedWhile &loop);
  void emitIterations(mlir::scf::WhileOp op, const CountedWhile &loop, const Expr &end,
                      llvm::ArrayRef<ir::ArrayId> carried,
                      llvm::function_ref<void(const Expr &)> body);
  void setCounter(mlir::scf::WhileOp op, const CountedWhile &loop, const Expr &index);
  Expr lastIndexOf(mlir::scf::WhileOp op, const CountedWhile &loop) const;
  ir::IdSet scratchScalarsOf(mlir::scf::WhileOp op) const;

  // Memory.cpp
  bool liftMemory(mlir::Operation &op);
  bool liftView(mlir::Operation &op);
  View viewOfType(ir::ArrayId array, mlir::MemRefType type, mlir::Operation *op) const;
  static View contiguous(ir::ArrayId array, llvm::ArrayRef<Expr> sizes);
  const View &viewOf(mlir::Value memref, mlir::Operation *user) const;
  void limitVariables(const Expr &subscript, const Expr &size);
  Expr elementOf(const View &view, llvm::ArrayRef<Expr> subscripts, mlir::Operation *op);
  Exprs subscriptsOf(mlir::ValueRange indices) const;
  Expr lastingIndex(mlir::OpFoldResult value);
  void copy(const View &from, const View &to, mlir::Operation *op);
  void liftAllocation(mlir::Operation &op);
  ir::ArrayId liftGlobal(mlir::Operation &op);
  ir::IdSet arraysWrittenBy(mlir::Operation &op) const;

  // Choices.cpp
  bool liftOnChoice(mlir::Operation &op);
  Choices choicesOf(mlir::Value memref, mlir::Operation *user) const;
  /// The result is memref i if condition i is the first that holds, and the last if none does.
  void choose(mlir::Value result, llvm::ArrayRef<Expr> conditions,
              llvm::ArrayRef<mlir::Value> memrefs);
  Expr lastingCondition(const Expr &condition);
  static std::vector<std::vector<unsigned>> rotationsOf(mlir::Operation *loop, mlir::Block &body);

  // Arithmetic.cpp
  bool liftArithmetic(mlir::Operation &op);
  Exprs applyMap(mlir::AffineMap map, mlir::ValueRange operands) const;
  Expr conditionOf(mlir::IntegerSet set, mlir::ValueRange operands) const;
  static Expr leastOf(llvm::ArrayRef<Expr> indices);
  static Expr greatestOf(llvm::ArrayRef<Expr> indices);
  static Expr combine(mlir::arith::AtomicRMWKind kind, const Expr &old, const Expr &value);
  static Expr constantOf(mlir::Attribute value, mlir::Operation *op);

  ir::Function function;
  ir::Symbols &symbols = function.symbols;
  Scope *scope = nullptr;
  mlir::Operation *current = nullptr; ///< The innermost op that is being lifted.
  bool isTask = false;                ///< What a task allocates is private, however much that is.
  bool isTrial = false;               ///< What is lifted now is only looked at.
  bool hasWhile = false;              ///< Only then are scalars in memory followed.
  KnownScalars scalarsBeforeOp;
  ir::Bulk bulk;
  llvm::DenseMap<mlir::Value, Expr> values; ///< An `index` is an I64 here, like any other data.
  llvm::DenseMap<mlir::Value, View> views;
  llvm::DenseMap<mlir::Value, Choices> choices;
  llvm::DenseMap<mlir::Value, ir::ArrayId> carriedIn; ///< The scalars behind iter_args.
  llvm::DenseMap<mlir::Operation *, ir::ArrayId> globals;
  mutable mlir::SymbolTableCollection symbolTables;
};

} // namespace lowtune
