#include "core/partition/Nests.h"

#include "core/Error.h"
#include "core/analysis/Dependence.h"
#include "core/analysis/Facts.h"
#include "core/analysis/Reduction.h"
#include "core/analysis/Scatter.h"
#include "core/partition/OwnLoops.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/SmallVectorExtras.h"

namespace lowtune::ir {

bool hasUsefulBox(const For &loop) {
  if (loop.staticExtent())
    return true;
  bool lookedUp = false;
  for (const Expr &bound : {loop.begin, loop.end})
    walk(bound, [&](const Expr &expr) {
      lookedUp |= expr.is<Load>() && !expr->vars.empty();
      return true;
    });
  return !lookedUp && !isOpen(loop) && IntRange{-(1 << 30), 1 << 30}.contains(loop.var->range);
}

static bool hasParallelLoop(llvm::ArrayRef<Stmt> block) {
  bool found = false;
  walk(block, [&](const Stmt &stmt) {
    const auto *loop = stmt.as<For>();
    found |= loop && loop->kind == LoopKind::Parallel && hasUsefulBox(*loop);
  });
  return found;
}

namespace {

/// The places where the body of a For may be cut. Each pair of statements is compared at most once.
class Cuts {
public:
  explicit Cuts(const Stmt &stmt) : loop(*stmt.as<For>()), dependences(stmt) {
    // The accesses of the bounds come first.
    llvm::ArrayRef<Access> rest = dependences.accesses();
    accesses.resize(loop.body.size());
    for (std::size_t at = loop.body.size(); at-- > 0;) {
      accesses[at] = rest.take_back(accessesOf(loop.body[at]).size());
      rest = rest.drop_back(accesses[at].size());
    }
  }

  /// Whether a cut may stand before statement `at`, which must not fall from call to call.
  bool allows(std::size_t at) {
    for (; examined < at && reach < at; ++examined)
      for (std::size_t late = accesses.size() - 1; late >= at && late > reach; --late)
        if (areTied(examined, late))
          reach = late;
    return reach < at;
  }

private:
  bool areTied(std::size_t early, std::size_t late) const {
    return llvm::any_of(accesses[late], [&](const Access &b) {
      return llvm::any_of(accesses[early], [&](const Access &a) {
        return a.array == b.array &&
               (loop.locals.contains(a.array) || dependences.meet(b, a, loop.var));
      });
    });
  }

  const For &loop;
  const Dependences dependences;
  std::vector<llvm::ArrayRef<Access>> accesses; ///< Of each statement.
  /// None of the first `examined` statements is tied to one after `reach` across a cut to come.
  std::size_t examined = 0, reach = 0;
};

} // namespace

bool canSplit(const Stmt &stmt, std::size_t at) { return Cuts(stmt).allows(at); }

static Block splitLoop(const Stmt &stmt, const Symbols &symbols, Precision precision) {
  const For &loop = *stmt.as<For>();
  const llvm::ArrayRef<Stmt> body = loop.body;
  For head = loop;
  head.body.clear();
  auto pieceOf = [&](llvm::ArrayRef<Stmt> statements) {
    For piece = head;
    piece.body = statements;
    piece.locals = loop.locals & effectsOf(statements).touched();
    Stmt result = std::move(piece);
    classify(result, symbols, precision);
    return result;
  };
  // A cut pays beside a parallel loop, and where one statement alone would make this loop parallel.
  constexpr std::size_t shortBody = 16;
  const bool mayFree = body.size() > 1 && body.size() <= shortBody &&
                       pieceOf(body).as<For>()->kind == LoopKind::Sequential;
  const auto pays = llvm::map_to_vector(body, [&](const Stmt &inner) {
    return hasParallelLoop(inner) ||
           (mayFree && !effectsOf(inner).touched().intersects(loop.locals) &&
            hasParallelLoop(pieceOf(inner)));
  });
  Cuts cuts(stmt);
  Block pieces;
  std::size_t start = 0;
  for (std::size_t at = 1; at <= body.size(); ++at) {
    if (at < body.size() && !((pays[at - 1] || pays[at]) && cuts.allows(at)))
      continue;
    pieces.push_back(pieceOf(body.slice(start, at - start)));
    start = at;
  }
  return pieces;
}

Block distribute(Block block, const Symbols &symbols, Precision precision) {
  Block result;
  for (Stmt &stmt : block) {
    for (Block *inner : stmt.blocks())
      *inner = distribute(std::move(*inner), symbols, precision);
    if (stmt.as<For>()) {
      append(result, splitLoop(stmt, symbols, precision));
    } else if (auto *branch = stmt.as<If>(); branch && hasParallelLoop(stmt)) {
      for (Stmt &inner : branch->then)
        append(result, when(branch->condition, {std::move(inner)}));
      for (Stmt &inner : branch->otherwise)
        append(result, when(negation(branch->condition), {std::move(inner)}));
    } else {
      result.push_back(std::move(stmt));
    }
  }
  return result;
}

/// Moves the independent loops of the perfect nest at `stmt` into `nest`; gives what remains.
static Block hoistLoops(Stmt stmt, const Dependences &dependences, Nest &nest, Symbols &symbols) {
  auto descend = [&](Block body) {
    return body.size() == 1 ? hoistLoops(std::move(body[0]), dependences, nest, symbols) : body;
  };
  if (auto *branch = stmt.as<If>(); branch && branch->otherwise.empty())
    return when(branch->condition, descend(std::move(branch->then)));
  auto *loop = stmt.as<For>();
  if (!loop)
    return {std::move(stmt)};
  if (loop->kind != LoopKind::Parallel || !hasUsefulBox(*loop) ||
      !dependences.carriedBy(loop->var, localsOf(stmt)).empty()) {
    loop->body = descend(std::move(loop->body));
    return {std::move(stmt)};
  }
  const Expr fromZero = symbols.addVariable({0, extentOf(loop->var) - 1});
  nest.loops.push_back(fromZero);
  nest.locations.push_back(loop->location);
  const Expr inBounds = both(nonNegative(loop->var - loop->begin), less(loop->var, loop->end));
  return substitute(when(inBounds, descend(std::move(loop->body))),
                    {{loop->var->id(), fromZero + loop->var->range.lo}});
}

namespace {

class Former {
public:
  Former(Symbols &symbols, OwnedLoops owned) : symbols(symbols), owned(owned) {}

  Block form(Block block) {
    for (Stmt &stmt : block)
      add(std::move(stmt));
    flush();
    return std::move(steps);
  }

private:
  void add(Stmt stmt);
  bool owns(const Stmt &loop) const;
  void addHostLoop(For loop);
  void addHostWhile(While loop);

  /// The host reads bounds from memory, so the pending kernel computes them.
  Expr hostBound(const Expr &bound, const std::string &location) {
    if (asConstant(bound))
      return bound;
    const ArrayId slot = symbols.addTemporary(Scalar::I64, 1, Memory::Global, "a loop bound");
    pending.emplace_back(Store{.array = slot,
                               .index = 0,
                               .value = fromIndex(bound),
                               .origin = std::make_shared<Origin>(Origin{.location = location})});
    return toIndex(symbols.load(slot));
  }

  void flush() {
    if (!pending.empty())
      steps.emplace_back(Nest{.body = std::exchange(pending, {})});
  }

  Symbols &symbols;
  OwnedLoops owned;
  Block steps;
  Block pending; ///< Sequential statements that will share one kernel.
};

void Former::addHostLoop(For loop) {
  for (ArrayId local : std::exchange(loop.locals, {}))
    symbols[local].memory = Memory::Global;
  loop.sourceBounds = {loop.begin, loop.end};
  loop.begin = hostBound(loop.begin, loop.location);
  loop.end = hostBound(loop.end, loop.location);
  if (loop.kind == LoopKind::Parallel)
    loop.reason = "its bounds depend on data";
  loop.kind = LoopKind::Sequential;
  loop.body = Former(symbols, owned).form(std::move(loop.body));
  flush();
  steps.emplace_back(std::move(loop));
}

void Former::addHostWhile(While loop) {
  const ArrayId slot = symbols.addTemporary(Scalar::I64, 1, Memory::Global, "a loop condition");
  const Store update{slot, 0, apply(Opcode::ExtUI, {Scalar::I64}, {loop.condition})};
  pending.emplace_back(update);
  flush();
  loop.body.emplace_back(update);
  steps.emplace_back(While{apply(Opcode::TruncI, {Scalar::I1}, {symbols.load(slot)}),
                           Former(symbols, owned).form(std::move(loop.body)), loop.reason,
                           loop.location});
}

bool Former::owns(const Stmt &loop) const {
  if (owned == OwnedLoops::None || !loop.as<For>() || !isSmallAndAffine(loop))
    return false;
  Symbols trial = symbols;
  return owned == OwnedLoops::All || leavesSerialWork(Former(trial, OwnedLoops::None).form({loop}));
}

/// Its own iterations are then what threads share, and the host need not launch each of them.
static bool isLongScatter(const Stmt &stmt) {
  constexpr int64_t many = 32;
  return stmt.as<For>() && extentOf(stmt.as<For>()->var) >= many && !scatterTargetsOf(stmt).empty();
}

void Former::add(Stmt stmt) {
  if (!hasParallelLoop(stmt)) {
    // One loop to a kernel, so that each reduction can be split on its own.
    if (hasLoops(stmt) && hasLoops(pending))
      flush();
    pending.push_back(std::move(stmt));
    return;
  }
  Nest nest;
  nest.body = hoistLoops(stmt, Dependences(stmt), nest, symbols);
  if (!nest.loops.empty()) {
    flush();
    steps.emplace_back(std::move(nest));
  } else if (isLongScatter(stmt) || owns(stmt)) {
    flush();
    steps.emplace_back(Nest{.body = {std::move(stmt)}});
  } else if (auto *loop = stmt.as<For>()) {
    addHostLoop(std::move(*loop));
  } else if (auto *repeated = stmt.as<While>()) {
    addHostWhile(std::move(*repeated));
  } else {
    // Distribution has left no else branch here. The host runs the other one once or never.
    If &branch = *stmt.as<If>();
    if (!branch.otherwise.empty())
      throw InternalError("an if with a parallel loop still has an else; distribute runs first");
    addHostLoop({.var = symbols.addVariable({0, 0}),
                 .begin = 0,
                 .end = toIndex(apply(Opcode::ExtUI, {Scalar::I64}, {branch.condition})),
                 .body = std::move(branch.then)});
  }
}

} // namespace

Block formNests(Block block, Symbols &symbols, OwnedLoops owned) {
  return Former(symbols, owned).form(std::move(block));
}

/// The body with `outer` and `inner` counted by `joint`; nothing if that would need a division.
static std::optional<Block> joinLoops(const Block &body, const Expr &outer, const Expr &inner,
                                      const Expr &joint) {
  Block joined = substitute(body, unflatten({outer, inner}, joint));
  return divisionsIn(joined) <= divisionsIn(body) ? std::optional(std::move(joined)) : std::nullopt;
}

static std::string noteOnJoining(const For &outer, const For &inner) {
  std::string deeper = inner.reason.starts_with(joinedNote) ? inner.reason : "";
  if (inner.location == outer.location)
    return deeper;
  return concat(joinedNote, inner.location, deeper.empty() ? "" : "; ", deeper);
}

static void joinInnerLoops(Block &block, Symbols &symbols) {
  for (Stmt &stmt : block) {
    for (Block *inner : stmt.blocks())
      joinInnerLoops(*inner, symbols);
    auto *outer = stmt.as<For>();
    const For *inner = outer ? only<For>(outer->body) : nullptr;
    if (!inner || outer->staticExtent() != extentOf(outer->var) ||
        inner->staticExtent() != extentOf(inner->var))
      continue;
    const int64_t extent = extentOf({outer->var, inner->var});
    const Expr joint = symbols.addVariable({0, extent - 1});
    if (std::optional<Block> body = joinLoops(inner->body, outer->var, inner->var, joint))
      stmt = For{.var = joint,
                 .begin = 0,
                 .end = extent,
                 .body = std::move(*body),
                 .locals = inner->locals,
                 .kind = outer->kind == inner->kind ? outer->kind : LoopKind::Sequential,
                 .reason = noteOnJoining(*outer, *inner),
                 .location = outer->location};
  }
}

void canonicalizeLoops(Nest &nest, Symbols &symbols) {
  Expr output = 0;
  for (const Access &access : accessesOf(nest.body))
    if (access.isWrite && !symbols.isPrivate(access.array))
      output = access.index;
  std::vector<std::pair<Expr, std::string>> loops;
  for (auto [var, location] : llvm::zip_equal(nest.loops, nest.locations))
    loops.emplace_back(var, location);
  if (llvm::all_of(nest.loops, [&](const Expr &var) { return strideOf(output, var).has_value(); }))
    llvm::sort(loops, [&](const auto &a, const auto &b) {
      auto rank = [&](const Expr &var) {
        return std::pair(-std::abs(*strideOf(output, var)), var->id());
      };
      return rank(a.first) < rank(b.first);
    });

  nest.loops.clear();
  nest.locations.clear();
  for (auto &[var, location] : loops) {
    if (!nest.loops.empty()) {
      const Expr joint = symbols.addVariable({0, extentOf({nest.loops.back(), var}) - 1});
      if (std::optional<Block> body = joinLoops(nest.body, nest.loops.back(), var, joint)) {
        nest.body = std::move(*body);
        nest.loops.back() = joint;
        continue;
      }
    }
    nest.loops.push_back(var);
    nest.locations.push_back(std::move(location));
  }
  // A nest that owns a loop around parallel ones keeps the rows and columns that tiles will cut.
  if (!nest.loops.empty() || !hasParallelLoop(nest.body))
    joinInnerLoops(nest.body, symbols);
}

} // namespace lowtune::ir
