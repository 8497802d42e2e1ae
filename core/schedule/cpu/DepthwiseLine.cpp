#include "core/schedule/cpu/DepthwiseLine.h"

#include "core/ir/Size.h"
#include "core/schedule/Loops.h"
#include "core/schedule/Traits.h"

namespace lowtune::ir {

constexpr int64_t widestWindow = 11;

bool DepthwiseLine::takes(const Block &point, const Expr &channel) {
  constexpr int64_t longestCode = 96;
  return !hasGaps(point, channel) && longestUnrollableLoop(point) <= widestWindow &&
         sizeOf(point) <= longestCode;
}

/// Tests once for each row of the window whether it lies in the padding, not at every load.
static Block hoistRowTests(Block block, const IdSet &alongLine) {
  Block result;
  for (Stmt &stmt : block) {
    auto *loop = stmt.as<For>();
    if (loop && hasLoops(loop->body))
      loop->body = hoistRowTests(std::move(loop->body), alongLine);
    if (!loop || hasLoops(loop->body)) {
      result.push_back(std::move(stmt));
      continue;
    }
    llvm::SmallVector<Expr> tests;
    walkExprs(stmt, [&](const Expr &expr) {
      const auto *choice = expr.as<Cond>();
      if (!choice || !tests.empty())
        return;
      for (const Expr &part : conjuncts(choice->condition))
        if (part.is<NonNeg>() && part->reads.empty() && !mayTrap(part) &&
            !part->vars.intersects(alongLine | loop->var->vars))
          tests.push_back(part);
    });
    auto assuming = [&](bool inside) {
      Rewriter known([&](const Expr &expr, Rewriter &) {
        auto isPart = [&](const Expr &test) {
          return llvm::is_contained(conjuncts(expr.as<Cond>()->condition), test);
        };
        if (inside)
          return llvm::is_contained(tests, expr) ? boolean(true) : Expr();
        return expr.is<Cond>() && llvm::all_of(tests, isPart) ? expr.as<Cond>()->otherwise : Expr();
      });
      return rewrite({stmt}, known);
    };
    append(result, when(allOf(tests), assuming(true), assuming(false)));
  }
  return result;
}

DepthwiseLine::DepthwiseLine(const Block &point, Expr x, Expr channel, int64_t lanes,
                             Symbols &symbols)
    : code(unrollInnermost(hoistRowTests(point, x->vars | channel->vars), widestWindow, symbols)),
      x(std::move(x)), channel(std::move(channel)), lanes(lanes), symbols(symbols) {}

Block DepthwiseLine::compute(const Axis &line, const Panel &pixels, const Axis &channels,
                             const Expr &tile) const {
  auto forBlock = [&](const Expr &number) {
    return forEachBlock(symbols, channels, tile, [&](const Expr &vector, int64_t size) {
      std::vector<Group> groups;
      for (const Substitution &pixel : consecutive(x, number * line.block, pixels.size))
        groups.push_back(consecutive(channel, vector * lanes, size, pixel));
      return Jam(symbols, TargetKind::Cpu, lanes, privatesOf(code, symbols))(code, groups);
    });
  };
  const int64_t last = line.extent / line.block - 1;
  if (pixels.size < line.block)
    return forBlock(last + 1);
  if (last == 0)
    return forBlock(0);
  // The clamp changes nothing, but its range shows that no padding is near.
  Block inner = last > 1 ? forBlock(minimum(maximum(pixels.number, 1), last - 1)) : Block();
  return when(less(pixels.number, 1), forBlock(0),
              when(less(pixels.number, last), std::move(inner), forBlock(last)));
}

} // namespace lowtune::ir
