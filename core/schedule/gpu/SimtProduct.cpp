#include "core/schedule/gpu/SimtProduct.h"

#include "core/schedule/gpu/Grid.h"

namespace lowtune::ir {

Expr ThreadAxis::read(const StagedOperand &staged, const Expr &operand, const Expr &stage,
                      const Expr &thread, int64_t i, int64_t k, int64_t lanes,
                      const Symbols &symbols) const {
  const int64_t width = traits.isKMajor ? widest() : run(),
                within = (traits.isKMajor ? k : i) % width;
  const Expr first = traits.isKMajor ? staged.offset(stage, position(thread, i), k - within)
                                     : staged.offset(stage, position(thread, i - within), k);
  const Expr value = slice(symbols.load(staged.array, first, width), within, lanes);
  return narrowed(operand) == operand
             ? value
             : apply(operand.as<Op>()->opcode, {operand->type.element, value->type.lanes}, {value});
}

std::pair<Expr, Expr> SimtProduct::coordinates(const Expr &thread) const {
  // The squarest warp needs the fewest distinct reads: 4 + 8, where a single row needs 1 + 32.
  constexpr int64_t warpM = 4, warpN = 8;
  if (n.threads < warpN || m.threads < warpM)
    return {thread / n.threads, thread % n.threads};
  const Expr warp = thread / warpSize;
  const int64_t warpsAlongN = n.threads / warpN;
  return {warp / warpsAlongN * warpM + thread / warpN % warpM,
          warp % warpsAlongN * warpN + thread % warpN};
}

AccumulatorLayout SimtProduct::layout(const Expr &thread) const {
  const auto [y, x] = coordinates(thread);
  AccumulatorLayout result{.type = {element, static_cast<int>(n.run())}};
  for (int64_t i = 0; i < m.count; ++i)
    for (int64_t j = 0; j < n.count; j += n.run())
      result.positions.emplace_back(m.position(y, i), n.position(x, j));
  return result;
}

/// Padding is skipped, not multiplied: 0 * 0 * scale is a NaN for an infinite scale, and adding +0
/// turns a sum of -0 into +0. Where K is 37 and a step has 16, it ends after 0, 5 or 16 of those.
Block SimtProduct::multiply(const Contraction &product, const StagedOperand &a,
                            const StagedOperand &b, const StagedStep &step, const Expr &thread,
                            ArrayId accumulators, Symbols &symbols) const {
  const auto [y, x] = coordinates(thread);
  const int64_t lanes = n.run();
  auto outerProducts = [&](int64_t firstK, int64_t endK) {
    Block block;
    for (int64_t k = firstK; k < endK; ++k) {
      for (int64_t at = 0; at < m.count * n.count; at += lanes) {
        const Expr left = m.read(a, product.left, step.stage, y, at / n.count, k, 1, symbols),
                   right = n.read(b, product.right, step.stage, x, at % n.count, k, lanes, symbols),
                   sum = symbols.load(accumulators, at, lanes);
        block.emplace_back(
            Store{accumulators, at, product.updated(sum, splat(left, lanes), right)});
      }
    }
    return when(less(firstK, step.remaining), std::move(block));
  };
  const int64_t tail = extentOf(product.depth) % tileK;
  Block block = outerProducts(0, tail);
  append(block, outerProducts(tail, tileK));
  return block;
}

} // namespace lowtune::ir
