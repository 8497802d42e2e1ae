#include "core/schedule/cpu/MicroKernel.h"

namespace lowtune::ir {

MicroTile::MicroTile(const Contraction &product, const Panel &rows, const Panel &columns,
                     int64_t lanes, Symbols &symbols)
    : product(product), rows(rows), columns(columns), lanes(lanes),
      jam(symbols, TargetKind::Cpu, lanes,
          privatesOf(product.before, symbols) | privatesOf(product.after, symbols) |
              IdSet{product.accumulator}) {
  for (int64_t row = 0; row < rows.size; ++row)
    for (int64_t at = 0; at < columns.size; at += lanes)
      groups.push_back(consecutive(product.columns[0], columns.first + at,
                                   std::min(lanes, columns.size - at),
                                   {{product.rows[0]->id(), rows.first + row}}));
}

Block MicroTile::step(const PanelSource &a, const PanelSource &b, const Expr &k, Update update) {
  Block updates;
  for (int sum = 0; sum < accumulators(); ++sum) {
    const int64_t row = sum / vectorsInRow(), vector = sum % vectorsInRow();
    const Expr left = splat(a.load(rows, k, row, 1), lanes),
               right = b.load(columns, k, vector * lanes, lanes);
    updates.emplace_back(write(sum, update(read(sum), left, right)));
  }
  return updates;
}

Block BroadcastMicroKernel::multiply(MicroTile &tile, const PanelSource &a, const PanelSource &b,
                                     const Expr &steps, Prefetcher prefetch,
                                     Symbols &symbols) const {
  return repeat(symbols, 0, steps, [&](const Expr &k) {
    Block updates = prefetch(k);
    append(updates, tile.step(a, b, k, [&](const Expr &sums, const Expr &left, const Expr &right) {
      return tile.product.updated(sums, left, right);
    }));
    return updates;
  });
}

} // namespace lowtune::ir
