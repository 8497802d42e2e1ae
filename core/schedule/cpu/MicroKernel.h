// The innermost loop of a matrix product on the CPU, and the accumulators that it updates.
#pragma once

#include "core/schedule/Jam.h"
#include "core/schedule/cpu/Packing.h"

namespace lowtune::ir {

/// The MR x NR part of C that stays in registers, each row as vectors along N.
class MicroTile {
public:
  /// `product` is flattened, and outlives the tile.
  MicroTile(const Contraction &product, const Panel &rows, const Panel &columns, int64_t lanes,
            Symbols &symbols);

  int64_t vectorsInRow() const { return ceilDiv(columns.size, lanes); }
  /// The accumulators are numbered row by row.
  int accumulators() const { return static_cast<int>(groups.size()); }
  Expr read(int accumulator) { return jam.read(product.accumulator, accumulator); }
  Store write(int accumulator, const Expr &value) {
    return jam.write(product.accumulator, accumulator, value);
  }
  using Update = llvm::function_ref<Expr(const Expr &sums, const Expr &left, const Expr &right)>;
  /// One step of K: every element of A is broadcast, and meets every vector of B in `update`.
  Block step(const PanelSource &a, const PanelSource &b, const Expr &k, Update update);
  /// Code for one element of C, run on all the tile's vectors.
  Block vectorize(const Block &code) { return jam(code, groups); }

  const Contraction &product;
  const Panel rows, columns;
  const int64_t lanes;

private:
  Jam jam;
  std::vector<Group> groups;
};

/// One way to multiply a panel of A by a panel of B.
class MicroKernel {
public:
  virtual ~MicroKernel() = default;

  /// Gives the prefetches that belong to a step of K.
  using Prefetcher = llvm::function_ref<Block(const Expr &k)>;

  /// The loop that adds `steps` steps of K to the tile. The caller unrolls it.
  virtual Block multiply(MicroTile &tile, const PanelSource &a, const PanelSource &b,
                         const Expr &steps, Prefetcher prefetch, Symbols &symbols) const = 0;
};

/// An outer product in each step: every element of A is broadcast, and meets every vector of B in
/// the contraction's own update, which need not be a multiply-add.
class BroadcastMicroKernel : public MicroKernel {
public:
  /// The accumulators, one step of B, and one broadcast.
  static int64_t registers(int64_t rows, int64_t vectors) { return rows * vectors + vectors + 1; }

  Block multiply(MicroTile &tile, const PanelSource &a, const PanelSource &b, const Expr &steps,
                 Prefetcher prefetch, Symbols &symbols) const override;
};

} // namespace lowtune::ir
