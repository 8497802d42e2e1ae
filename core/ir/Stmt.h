// Statements of the loop IR, and the arrays that they work on.
#pragma once

#include "core/Plan.h"
#include "core/TensorMap.h"
#include "core/ir/Intrinsic.h"

#include <string>
#include <variant>

namespace lowtune::ir {

/// Arrays past this size are not made private: a GPU reserves private memory for every resident
/// thread.
inline constexpr int64_t privateBytesLimit = 16 << 10;

struct Array : Buffer {
  Memory memory = Memory::Global;
  std::string name;     ///< For messages.
  bool isFixed = false; ///< An argument of a task that holds the same values in every call.
};

/// Hands out the arrays and variables of one function.
class Symbols {
public:
  ArrayId add(Array array);
  ArrayId addTemporary(Scalar element, int64_t size, Memory memory, std::string name = "");
  const Array &operator[](ArrayId id) const { return arrays[id]; }
  Array &operator[](ArrayId id) { return arrays[id]; }
  int arrayCount() const { return static_cast<int>(arrays.size()); }
  bool isPrivate(ArrayId id) const { return arrays[id].memory == Memory::Private; }
  Expr load(ArrayId id, const Expr &index = 0, int lanes = 1) const;

  Expr addVariable(IntRange range) { return variable(variables++, range); }
  /// A variable for the loop [begin, end).
  Expr addLoopVariable(const Expr &begin, const Expr &end);
  int variableCount() const { return variables; }
  /// Keeps the ids below `count` from being handed out.
  void reserveVariables(int count) { variables = std::max(variables, count); }

private:
  std::vector<Array> arrays;
  int variables = 0;
};

struct Stmt;
using Block = std::vector<Stmt>;

/// As Launch::location and Launch::layer.
struct Origin {
  std::string location, layer;
};

/// Writes the lanes of `value` to consecutive elements.
struct Store {
  ArrayId array = 0;
  Expr index, value;
  Expr mask = {}; ///< Optional.
  /// cp.async: `value` is a load from global memory, or a Cond between one and zero.
  bool async = false;
  std::shared_ptr<const Origin> origin = {}; ///< In a program, of one that stands for an op.
};

enum class LoopKind : std::uint8_t { Sequential, Parallel, Reduction };

/// `var` counts through [begin, end). The body never writes what the bounds read.
struct For {
  Expr var, begin, end;
  Block body;
  IdSet locals; ///< Arrays that carry nothing into or out of an iteration.
  LoopKind kind = LoopKind::Sequential;
  std::string reason; ///< Why it is not Parallel.
  std::string location;
  /// Of a host loop: the expressions that a kernel computes `begin` and `end` from.
  std::pair<Expr, Expr> sourceBounds;

  /// The trip count, where both bounds are constant.
  std::optional<int64_t> staticExtent() const;
};

/// Neither branch writes what the condition reads.
struct If {
  Expr condition;
  Block then, otherwise;
};

struct While {
  Expr condition;
  Block body;
  std::string reason = {}; ///< Why it is not a counted loop.
  std::string location = {};
};

/// One kernel: `body` for every point of a box of loops, in any order. The loops count from 0, and
/// no point touches what another writes.
struct Nest {
  std::vector<Expr> loops;
  Block body;
  std::vector<std::string> locations; ///< Of the source loops that became `loops`.
};

// NOLINTNEXTLINE(bugprone-exception-escape): no alternative throws when it is moved.
struct Stmt {
  using Form = std::variant<Store, For, If, While, Nest, Call>;

  template <typename T>
    requires(!std::is_same_v<std::remove_cvref_t<T>, Stmt> && std::is_constructible_v<Form, T>)
  Stmt(T &&held) : held(std::forward<T>(held)) {} // NOLINT(bugprone-forwarding-reference-overload)

  template <typename T>
  T *as() {
    return std::get_if<T>(&held);
  }
  template <typename T>
  const T *as() const {
    return std::get_if<T>(&held);
  }

  /// Calls the case that takes this form. It does not compile unless every form has one.
  template <typename... Cases>
  decltype(auto) match(Cases &&...cases) {
    return std::visit(llvm::makeVisitor(std::forward<Cases>(cases)...), held);
  }
  template <typename... Cases>
  decltype(auto) match(Cases &&...cases) const {
    return std::visit(llvm::makeVisitor(std::forward<Cases>(cases)...), held);
  }

  /// The statement's own expressions and blocks, not those nested deeper.
  llvm::SmallVector<Expr *, 3> exprs();
  llvm::SmallVector<Expr, 3> exprs() const;
  llvm::SmallVector<Block *, 2> blocks();
  llvm::SmallVector<const Block *, 2> blocks() const;

private:
  Form held;
};

/// A host loop around a task.
struct Counter {
  Expr var;
  int64_t typical = 0; ///< A value that it really takes, for checking and timing the task alone.
};

/// `body` once for each value of `blocks` and `threads`, both listed from the x dimension on.
/// On the CPU `blocks` is the thread's number, or nothing, and `threads` is empty.
/// Vectors, shared arrays and intrinsics occur only here.
struct ScheduledKernel {
  std::vector<Expr> blocks, threads;
  Block body;
  bool once = false; ///< As Launch::once.
  std::vector<TensorMap> tensorMaps = {};
  int registerLimit = 0; ///< As Kernel::registerLimit.
  /// The variables of the task's own host loops around its launch, outermost first. Neighbouring
  /// kernels that begin with the same variables share those loops.
  std::vector<Expr> hostLoops = {};
  bool isLeftToLlvm = false; ///< On the CPU: plain loops, for LLVM to optimise as at -O3.
};

/// A program, or a task.
struct Function {
  Symbols symbols;
  Block body;
  std::vector<Counter> counters;
  std::vector<ScheduledKernel> kernels; ///< Of a scheduled task, in place of `body`.
};

/// The statement of a block that is just one T.
template <typename T, typename B>
auto *only(B &block) {
  return block.size() == 1 ? block[0].template as<T>() : nullptr;
}

void append(Block &block, Block more);
/// `then` under a condition, folded where that is constant.
Block when(const Expr &condition, Block then, Block otherwise = {});
/// A loop over [begin, end), folded where it has no iteration or one.
Block repeat(Symbols &symbols, const Expr &begin, const Expr &end,
             llvm::function_ref<Block(const Expr &)> body);

/// Visits every statement, parents first.
void walk(llvm::ArrayRef<Stmt> block, llvm::function_ref<void(const Stmt &)> visit);
/// Visits every distinct node of every expression.
void walkExprs(llvm::ArrayRef<Stmt> block, llvm::function_ref<void(const Expr &)> visit);

/// Rewrites every expression, and folds the conditions that become constant.
Block rewrite(Block block, Rewriter &rewriter);
Block substitute(Block block, const Substitution &values);

Block replace(Block block, const Expr &from, const Expr &to);

/// Where an access goes instead; nothing leaves it alone.
using Redirection = std::function<std::optional<std::pair<ArrayId, Expr>>(ArrayId, const Expr &)>;
Block redirect(Block block, const Redirection &to);

struct Effects {
  IdSet reads, writes;
  bool hasFence = false; ///< See IntrinsicInfo::isFence.
  IdSet touched() const { return reads | writes; }
  /// Whether one writes an array that the other touches. Fences are left to the caller.
  bool conflictsWith(const Effects &other) const;
};
Effects effectsOf(llvm::ArrayRef<Stmt> block);
IdSet varsOf(llvm::ArrayRef<Stmt> block);
bool hasLoops(llvm::ArrayRef<Stmt> block);
/// The distinct quotients and remainders among its indices.
int divisionsIn(llvm::ArrayRef<Stmt> block);

} // namespace lowtune::ir
