#include "core/analysis/Recognition.h"

#include "core/analysis/Access.h"
#include "core/analysis/Attention.h"
#include "core/analysis/Contraction.h"
#include "core/analysis/Dependence.h"
#include "core/analysis/Separable.h"
#include "core/analysis/Subscripts.h"

#include <bitset>

namespace lowtune::ir {
namespace {

/// A store, with the loops inside the nest that it runs in.
struct Write {
  const Store *store = nullptr;
  std::vector<Expr> loops;
  IdSet reduced; ///< Those of `loops` over which it accumulates into one element.
};

bool contains(const Expr &root, llvm::function_ref<bool(const Expr &)> holds) {
  bool found = false;
  walk(root, [&](const Expr &expr) {
    found |= holds(expr);
    return !found;
  });
  return found;
}

std::vector<Load> loadsIn(const Expr &root) {
  std::vector<Load> loads;
  walk(root, [&](const Expr &expr) {
    if (const auto *load = expr.as<Load>())
      loads.push_back(*load);
    return !expr->reads.empty();
  });
  return loads;
}

void collectWrites(const Block &block, std::vector<const For *> &loops, std::vector<Write> &found) {
  for (const Stmt &stmt : block) {
    if (const auto *store = stmt.as<Store>()) {
      Write &write = found.emplace_back(Write{.store = store});
      const bool updates = llvm::any_of(loadsIn(store->value), [&](const Load &load) {
        return load.array == store->array && load.index == store->index;
      });
      for (const For *loop : loops) {
        write.loops.push_back(loop->var);
        // A selection may replace a scalar without reading it.
        const bool selects =
            loop->kind == LoopKind::Reduction && !localsOf(loop->body).contains(store->array);
        if ((updates || selects) && loop->kind != LoopKind::Parallel &&
            !loop->locals.contains(store->array) && !store->index->vars.contains(loop->var->id()))
          write.reduced.insert(loop->var->id());
      }
    }
    if (const auto *loop = stmt.as<For>())
      loops.push_back(loop);
    for (const Block *inner : stmt.blocks())
      collectWrites(*inner, loops, found);
    if (stmt.as<For>())
      loops.pop_back();
  }
}

bool isSquare(const Expr &expr) {
  const auto *op = expr.as<Op>();
  if (expr.is(Opcode::PowF) || expr.is(Opcode::FPowI))
    return op->args[1]->reads.empty();
  return (expr.is(Opcode::MulF) || expr.is(Opcode::Fma)) && op->args[0] == op->args[1];
}

/// What has gone into a value.
enum Step : std::uint8_t { Exponential, SumOfExponentials, Centring, Square, SumOfSquares, Root };
using Steps = std::bitset<Root + 1>;

Steps stepsOf(const Expr &expr, std::map<ArrayId, Steps> &ofArrays, std::map<Expr, Steps> &known) {
  if (const auto *load = expr.as<Load>())
    return ofArrays[load->array];
  if (const auto found = known.find(expr); found != known.end())
    return found->second;
  auto is = [&](std::initializer_list<Opcode> opcodes) {
    return llvm::any_of(opcodes, [&](Opcode opcode) { return expr.is(opcode); });
  };
  Steps steps;
  for (const Expr &operand : expr.operands())
    steps |= stepsOf(operand, ofArrays, known);
  auto add = [&](Step step, bool holds) { steps[step] = steps[step] || holds; };
  add(Exponential, is({Opcode::Exp, Opcode::Exp2}));
  // A sigmoid or a softplus is no exponential, though it has one within.
  if (is({Opcode::DivF, Opcode::Log, Opcode::Log1p}))
    steps.reset(Exponential);
  add(Centring, expr.is(Opcode::SubF) && !steps[Root]);
  add(Square, isSquare(expr));
  add(Root, steps[SumOfSquares] && is({Opcode::Sqrt, Opcode::Rsqrt, Opcode::PowF}));
  return known[expr] = steps;
}

Steps stepsOf(const Write &write, std::map<ArrayId, Steps> &ofArrays) {
  const Expr &value = write.store->value;
  std::map<Expr, Steps> known;
  Steps steps = stepsOf(value, ofArrays, known);
  auto adds = [](const Expr &expr) { return expr.is(Opcode::AddF) || expr.is(Opcode::Fma); };
  if (write.reduced.empty() || !contains(value, adds))
    return steps;
  if (steps[Square])
    steps.set(SumOfSquares);
  else if (steps[Exponential])
    steps.set(SumOfExponentials);
  return steps;
}

class Recognizer {
public:
  Recognizer(const Nest &nest, const Symbols &symbols) : nest(nest), symbols(symbols) {
    std::vector<const For *> loops;
    collectWrites(nest.body, loops, writes);
    for (const Access &access : accessesOf(nest.body))
      if (!symbols.isPrivate(access.array))
        (access.isWrite ? results : operands).push_back(access);
  }

  TaskKind kind() const {
    if (isSeparable(nest, symbols))
      return TaskKind::SeparableConvolution;
    if (llvm::any_of(results, [&](const Access &access) { return isIndirect(access); }))
      return TaskKind::Scatter;
    const Write *longest = nullptr;
    for (const Write &write : writes)
      if (!write.reduced.empty() && (!longest || extentOf(write.loops) > extentOf(longest->loops)))
        longest = &write;
    if (!longest || relaxesInPlace(*longest))
      return kindOfMap();
    return sumsOwnResults(*longest) ? TaskKind::Loops : kindOfAccumulation(*longest);
  }

private:
  /// A scalar argument, such as an offset, is the same for every point.
  bool isIndirect(const Access &access) const {
    return llvm::any_of(access.index->reads, [&](ArrayId array) {
      return symbols[array].size > 1 || symbols.isPrivate(array);
    });
  }

  bool isResult(const Write &write) const { return !symbols.isPrivate(write.store->array); }

  /// As in Gauss-Seidel, where the loop over time seems to accumulate into each point.
  static bool relaxesInPlace(const Write &write) {
    return llvm::any_of(loadsIn(write.store->value), [&](const Load &load) {
      return load.array == write.store->array && areNeighbours(load.index, write.store->index);
    });
  }

  /// As a factorisation or a substitution does, whose terms are results of earlier iterations.
  bool sumsOwnResults(const Write &sum) const {
    return nest.loops.empty() && sum.loops.size() > 1 &&
           llvm::any_of(loadsIn(sum.store->value), [&](const Load &load) {
             return load.index->vars.intersects(sum.reduced) &&
                    llvm::is_contained(llvm::map_range(results, std::mem_fn(&Access::array)),
                                       load.array);
           });
  }

  static IdSet windowOf(const Expr &value, const IdSet &reduced) {
    IdSet window;
    for (const Load &load : loadsIn(value))
      window |= windowLoops(load.index, reduced);
    return window;
  }

  TaskKind kindOfAccumulation(const Write &sum) const {
    if (const std::optional<TaskKind> kind = kindOfProduct(sum))
      return *kind;
    if (const std::optional<TaskKind> kind = kindOfNormalization())
      return *kind;
    if (llvm::any_of(writes, [&](const Write &write) {
          return isResult(write) && write.store->value->reads.contains(sum.store->array) &&
                 write.store->index->vars.intersects(sum.reduced);
        }))
      return TaskKind::Scan;
    return windowOf(sum.store->value, sum.reduced).empty() ? TaskKind::Reduction
                                                           : TaskKind::Pooling;
  }

  /// Nothing for a dot product either, whose factors have all their loops in common.
  static std::optional<TaskKind> kindOfProduct(const Write &sum) {
    auto isFactor = [&](const Expr &expr) {
      return expr->vars.intersects(sum.reduced) && !expr->reads.empty();
    };
    const Op *product = nullptr;
    contains(sum.store->value, [&](const Expr &expr) {
      if (expr.is(Opcode::MulF) || expr.is(Opcode::MulI) || expr.is(Opcode::Fma))
        if (const Op *op = expr.as<Op>();
            !product && isFactor(op->args[0]) && isFactor(op->args[1]))
          product = op;
      return product != nullptr;
    });
    if (!product)
      return std::nullopt;
    const IdSet left = product->args[0]->vars - sum.reduced,
                right = product->args[1]->vars - sum.reduced;
    const bool isBatched = left.intersects(right);
    if (const IdSet window = windowOf(sum.store->value, sum.reduced); !window.empty()) {
      if (!isBatched)
        return TaskKind::Convolution;
      return (sum.reduced - window).empty() ? TaskKind::DepthwiseConvolution
                                            : TaskKind::GroupedConvolution;
    }
    const bool hasRows = !(left - right).empty(), hasColumns = !(right - left).empty();
    if (hasRows && hasColumns)
      return isBatched ? TaskKind::BatchedMatmul : TaskKind::Matmul;
    return hasRows || hasColumns ? std::optional(TaskKind::MatrixVector) : std::nullopt;
  }

  std::optional<TaskKind> kindOfNormalization() const {
    std::map<ArrayId, Steps> ofArrays;
    std::optional<TaskKind> kind;
    for (const Write &write : writes) {
      const Steps steps = stepsOf(write, ofArrays);
      ofArrays[write.store->array] |= steps;
      if (!isResult(write) || !write.store->index->vars.intersects(idsOf(write.loops)))
        continue;
      if (steps[Root])
        kind = steps[Centring] ? TaskKind::LayerNorm : TaskKind::RmsNorm;
      else if (steps[SumOfExponentials])
        kind = TaskKind::Softmax;
    }
    return kind;
  }

  bool isStencil() const {
    for (const auto [i, a] : llvm::enumerate(operands))
      for (const Access &b : llvm::ArrayRef(operands).take_front(i))
        if (a.array == b.array && areNeighbours(a.index, b.index))
          return true;
    return false;
  }

  bool runsInOrder() const {
    bool found = false;
    walk(nest.body, [&](const Stmt &stmt) {
      found |= stmt.as<While>() || (stmt.as<For>() && stmt.as<For>()->kind != LoopKind::Parallel);
    });
    return found;
  }

  /// Every operand that is as large as the result is read in another order than it is written.
  bool isTranspose() const {
    if (results.empty())
      return false;
    const Expr &written = results.back().index;
    auto isWhole = [&](const Access &access) {
      return (written->vars - access.index->vars).empty();
    };
    return llvm::any_of(operands, isWhole) && llvm::all_of(operands, [&](const Access &access) {
             return !isWhole(access) || arePermuted(access.index, written);
           });
  }

  bool anyValue(llvm::function_ref<bool(const Expr &)> holds) const {
    return llvm::any_of(writes, [&](const Write &write) { return holds(write.store->value); });
  }

  /// Whether it is only loads and constants, among which conditions on the loops choose.
  static bool isMove(const Expr &value) {
    if (const auto *choice = value.as<Cond>())
      return choice->condition->reads.empty() && isMove(choice->then) && isMove(choice->otherwise);
    return value.is<Load>() || value.is<Const>();
  }

  TaskKind kindOfMap() const {
    if (llvm::any_of(operands, [&](const Access &access) { return isIndirect(access); }))
      return TaskKind::Gather;
    if (isStencil())
      return TaskKind::Stencil;
    if (runsInOrder())
      return TaskKind::Loops;
    if (isTranspose())
      return TaskKind::Transpose;
    if (!anyValue([](const Expr &value) { return !value->vars.empty(); }) &&
        (operands.empty() || !nest.loops.empty()))
      return TaskKind::Fill;
    if (anyValue([](const Expr &value) { return !isMove(value); }))
      return TaskKind::Elementwise;
    const bool hasConstants = anyValue([](const Expr &value) {
      return contains(value, [](const Expr &expr) { return expr.is<Const>(); });
    });
    return hasConstants ? TaskKind::Pad : TaskKind::Copy;
  }

  const Nest &nest;
  const Symbols &symbols;
  std::vector<Write> writes;
  std::vector<Access> operands, results; ///< Of the task's buffers.
};

std::vector<int64_t> extentsOf(llvm::ArrayRef<Expr> loops) {
  std::vector<int64_t> extents;
  for (const Expr &var : loops)
    extents.push_back(extentOf(var) > (1 << 30) ? 0 : extentOf(var));
  return extents;
}

LoopForm formOf(const Nest &nest, const Symbols &symbols, bool hasInnerLoops) {
  if (Contraction::of(nest, symbols))
    return LoopForm::Contraction;
  bool reduces = false;
  walk(nest.body, [&](const Stmt &stmt) {
    reduces |= stmt.as<For>() && stmt.as<For>()->kind == LoopKind::Reduction;
  });
  if (reduces)
    return LoopForm::Reduction;
  return hasInnerLoops ? LoopForm::Loops : LoopForm::Map;
}

} // namespace

Computation recognize(const Function &task) {
  const Nest &nest = *only<Nest>(task.body);
  std::vector<Expr> inner;
  std::optional<Scalar> element;
  for (const Access &access : accessesOf(nest.body)) {
    if (extentOf(access.loops) > extentOf(inner))
      inner = access.loops;
    // A mask that is written beside the results does not name the task.
    if (const Scalar type = task.symbols[access.array].element;
        access.isWrite && (!element || type != Scalar::I1))
      element = type;
  }
  const std::optional<Attention> attention = Attention::of(nest, task.symbols);
  if (attention)
    inner = {attention->key, attention->depth};
  return {.kind = attention ? TaskKind::Attention : Recognizer(nest, task.symbols).kind(),
          .form = formOf(nest, task.symbols, !inner.empty()),
          .element = element.value_or(Scalar::F32),
          .extents = extentsOf(nest.loops),
          .innerExtents = extentsOf(inner)};
}

} // namespace lowtune::ir
