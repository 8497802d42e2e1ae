#include "core/schedule/cpu/BoxKernels.h"

#include "core/schedule/Loops.h"
#include "core/schedule/cpu/BoxProduct.h"

#include "llvm/ADT/Sequence.h"

namespace lowtune::ir {
namespace {

using namespace polyhedral;

bool boundsDependOn(const For &loop, const For &outer) {
  return (loop.begin->vars | loop.end->vars).contains(outer.var->id());
}

Scalar elementOf(const Block &body) {
  Scalar widest = Scalar::I8;
  walk(body, [&](const Stmt &stmt) {
    if (const auto *store = stmt.as<Store>();
        store && byteSize(store->value->type.element) > byteSize(widest))
      widest = store->value->type.element;
  });
  return widest;
}

/// A Parallel loop in vectors. With `isAligned`, a first masked one reaches up to where the stores
/// of the others fill whole cache lines.
Block vectorized(For loop, const Store &store, const BoxBlocking &blocking, Symbols &symbols) {
  const int64_t lanes = blocking.lanesOf(elementOf(loop.body));
  Block code;
  if (blocking.isAligned && strideOf(store.index, loop.var) == 1 && store.index->reads.empty()) {
    const Expr skipped = substitute(store.index, {{loop.var->id(), loop.begin}}) % lanes;
    const Expr lane = symbols.addVariable({0, lanes - 1}), own = loop.begin - skipped + lane;
    const Block head = when(both(nonNegative(lane - skipped), less(own, loop.end)),
                            substitute(loop.body, {{loop.var->id(), own}}));
    code = Jam(symbols, TargetKind::Cpu, lanes, loop.locals)(head, {consecutive(lane, 0, lanes)});
    loop.begin = loop.begin - skipped + lanes;
  }
  append(code, distributeLoop(loop, {lanes, blocking.vectors}, symbols, TargetKind::Cpu));
  return code;
}

/// Unroll-and-jam of a Parallel loop.
Block jamRows(const For &row, int64_t rows, const Block &body, Symbols &symbols) {
  const Expr blocks = maximum((row.end - row.begin) / rows, 0);
  Block code = repeat(symbols, 0, blocks, [&](const Expr &block) {
    std::vector<Group> groups;
    for (const Substitution &point : consecutive(row.var, row.begin + block * rows, rows))
      groups.push_back({point});
    return Jam(symbols, TargetKind::Cpu, 1, privatesOf(body, symbols))(body, groups);
  });
  if (rows > 1)
    append(code, repeat(symbols, row.begin + blocks * rows, row.end, [&](const Expr &left) {
             return substitute(body, {{row.var->id(), left}});
           }));
  return code;
}

} // namespace

std::vector<int> BoxKernels::order(const Box &box) const {
  std::vector<int> parallel, chain;
  for (const int at : llvm::seq<int>(static_cast<int>(box.loops.size())))
    (isParallel(box.loops[at]) ? parallel : chain).push_back(at);
  auto gaps = [&](int at) { return gapsAlong(box.loops[at], box, !chain.empty()); };
  auto inOrder = [](std::initializer_list<llvm::ArrayRef<int>> parts) {
    std::vector<int> all;
    for (const llvm::ArrayRef<int> part : parts)
      llvm::append_range(all, part);
    return all;
  };
  if (parallel.empty())
    return chain;

  const llvm::ArrayRef<int> outerChain = llvm::ArrayRef(chain).drop_back(chain.empty() ? 0 : 1);
  const llvm::ArrayRef<int> depth = llvm::ArrayRef(chain).drop_front(outerChain.size());
  for (const int column : llvm::reverse(parallel)) {
    for (const int row : llvm::reverse(parallel)) {
      if (row == column || !isProduct(box, box.loops[column], box.loops[row],
                                      depth.empty() ? nullptr : &box.loops[depth[0]], symbols))
        continue;
      std::erase_if(parallel, [&](int at) { return at == row || at == column; });
      return inOrder({parallel, outerChain, {column, row}, depth});
    }
  }
  const int column =
      *llvm::min_element(llvm::reverse(parallel), [&](int a, int b) { return gaps(a) < gaps(b); });
  if (!depth.empty() && box.loops[depth[0]].kind == LoopKind::Reduction &&
      gaps(depth[0]) < gaps(column))
    return inOrder({outerChain, parallel, depth});
  std::erase(parallel, column);
  if (depth.empty() || boundsDependOn(box.loops[depth[0]], box.loops[column]) ||
      boundsDependOn(box.loops[column], box.loops[depth[0]]))
    return inOrder({parallel, chain, column});
  return inOrder({parallel, outerChain, column, depth});
}

Block BoxKernels::write(Box box) const {
  llvm::ArrayRef<For> loops = box.loops;
  auto finish = [&](Block inner) { return when(box.guard, inLoops(loops, std::move(inner))); };
  auto take = [&](bool parallel) -> const For * {
    if (loops.empty() || isParallel(loops.back()) != parallel)
      return nullptr;
    return &std::exchange(loops, loops.drop_back()).back();
  };
  const Store *store = only<Store>(box.body);
  const For *depth = store ? take(false) : nullptr, *inner = take(true);
  if (!depth && !inner)
    return finish(std::move(box.body));
  if (inner && !loops.empty() && isParallel(loops.back()) &&
      isProduct(box, loops.back(), *inner, depth, symbols)) {
    const For &column = *take(true);
    return finish(writeProduct(*store, column, *inner, depth, main, symbols));
  }

  const Block body = depth ? promoted(*depth, *store, symbols) : box.body;
  const BoxBlocking &blocking = depth ? main : maps;
  const int64_t lanes = blocking.lanesOf(elementOf(body));
  constexpr int64_t mostRows = 4;
  if (depth && (!inner || boundsDependOn(*depth, *inner) ||
                (depth->kind == LoopKind::Reduction &&
                 gapsAlong(*depth, box, true) < gapsAlong(*inner, box, true)))) {
    const int64_t rows =
        inner && !boundsDependOn(*depth, *inner) ? std::min(blocking.rows, mostRows) : 1;
    // Rows are chains enough, and each further vector has its lanes to combine.
    return finish(vectorizeInnermost(inner ? jamRows(*inner, rows, body, symbols) : body, lanes,
                                     rows > 1 ? 1 : 2, symbols));
  }

  For column = *inner;
  column.body = body;
  column.locals = privatesOf(body, symbols);
  if (!depth && !blocking.gathers && gapsAlong(column, box, false) >= scatterWeight)
    return finish({column});
  if (depth || blocking.rows == 1 || loops.empty() || !isParallel(loops.back()) ||
      boundsDependOn(column, loops.back()))
    return finish(store ? vectorized(column, *store, blocking, symbols)
                        : vectorizeInnermost({column}, lanes, blocking.vectors, symbols));
  const For &row = *take(true);
  return finish(
      vectorizeInnermost(jamRows(row, std::min(blocking.rows, mostRows), {column}, symbols), lanes,
                         blocking.vectors, symbols));
}

} // namespace lowtune::ir
