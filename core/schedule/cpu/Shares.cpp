#include "core/schedule/cpu/Shares.h"

#include "core/analysis/SparseRows.h"

namespace lowtune::ir {

void SharedLoop::weighBy(const For &inner) {
  if (SparseRow::of(inner) && (inner.begin->vars - var->vars).empty() && asConstant(begin) &&
      asConstant(end)) {
    firstNonzero = minimum(inner.begin, inner.var->range.hi + 1);
    lastNonzero = maximum(inner.end, inner.var->range.lo);
  }
}

Setting<Balance> declareBalance(Knobs &knobs, const std::string &name, const SharedLoop &loop,
                                bool isUneven, const Condition &condition) {
  std::vector<std::pair<std::string, Balance>> options{{"even", Balance::Even}};
  if (isUneven)
    options.emplace_back("interleaved", Balance::Interleaved);
  if (loop.firstNonzero)
    options.emplace_back("nonzeros", Balance::Nonzeros);
  return knobs.choice(name, options, options.size() - 1, condition);
}

/// Leaves in `found` the first iteration of `thread`. A later thread never finds an earlier one,
/// even if the offsets do not ascend: both searches take the same steps, until the later turns up.
static Block bisect(const SharedLoop &loop, const Expr &thread, int64_t threads, ArrayId found,
                    Symbols &symbols) {
  // A row costs as much as a few nonzeros.
  constexpr int64_t rowCost = 4;
  const int64_t first = *asConstant(loop.begin), count = *asConstant(loop.end - loop.begin);
  auto costUpTo = [&](const Expr &nonzero, const Expr &row) {
    return substitute(nonzero, {{loop.var->id(), row + first}}) + row * rowCost;
  };
  const Expr least = costUpTo(loop.firstNonzero, 0),
             total = maximum(costUpTo(loop.lastNonzero, count - 1) - least, 0);
  const Expr goal = least + product(total, thread) / threads;

  const ArrayId step = symbols.addTemporary(Scalar::I64, 1, Memory::Private);
  const Expr next = binary(Opcode::AddI, symbols.load(found), symbols.load(step));
  const Expr last = minimum(maximum(toIndex(next) - 1, 0), count - 1);
  const int steps = static_cast<int>(llvm::Log2_64(count)) + 1;
  Block block{Store{found, 0, fromIndex(0)}, Store{step, 0, fromIndex(int64_t{1} << (steps - 1))}};
  append(block, repeat(symbols, 0, steps, [&](const Expr &) -> Block {
           return {Store{found, 0,
                         select(less(costUpTo(loop.firstNonzero, last), goal), next,
                                symbols.load(found))},
                   Store{step, 0, binary(Opcode::ShRUI, symbols.load(step), fromIndex(1))}};
         }));
  append(block, when(less(thread, 1), {Store{found, 0, fromIndex(0)}}));
  append(block, when(less(threads - 1, thread), {Store{found, 0, fromIndex(count)}}));
  return block;
}

static Block byNonzeros(const SharedLoop &loop, const Expr &thread, int64_t threads,
                        Symbols &symbols, RunBody body) {
  Block block;
  auto startOf = [&](const Expr &who) {
    const ArrayId found = symbols.addTemporary(Scalar::I64, 1, Memory::Private);
    append(block, bisect(loop, who, threads, found, symbols));
    return loop.begin + minimum(maximum(toIndex(symbols.load(found)), 0), loop.end - loop.begin);
  };
  const Expr begin = startOf(thread), end = startOf(thread + 1);
  append(block, body(begin, end));
  return block;
}

Block forEachRun(const SharedLoop &loop, Balance balance, const Expr &thread, int64_t threads,
                 Symbols &symbols, RunBody body) {
  if (threads == 1)
    return body(loop.begin, loop.end);
  if (balance == Balance::Nonzeros)
    return byNonzeros(loop, thread, threads, symbols, body);
  const Expr length = maximum(loop.end - loop.begin, 0);
  if (balance == Balance::Even) {
    auto startOf = [&](const Expr &who) {
      return loop.begin +
             (asConstant(length) ? who * *asConstant(length) : product(length, who)) / threads;
    };
    return body(startOf(thread), startOf(thread + 1));
  }
  // Many runs for each thread, but long ones, which share few cache lines.
  constexpr int64_t runsOfThread = 32, longestRun = 1024;
  const auto run = static_cast<int64_t>(llvm::bit_floor<std::uint64_t>(
      std::clamp<int64_t>(extentOf(loop.var) / threads / runsOfThread, 1, longestRun)));
  return repeat(symbols, 0, ceilDiv(length, run * threads), [&](const Expr &round) {
    const Expr begin = loop.begin + (round * threads + thread) * run;
    return body(begin, minimum(begin + run, loop.end));
  });
}

} // namespace lowtune::ir
