// What the GPU schedules for contractions share: a block's tile, its staging, split-K and the
// epilogue. They differ in how a thread multiplies what is staged.
#pragma once

#include "core/schedule/Jam.h"
#include "core/schedule/gpu/Staging.h"

namespace lowtune::ir {

/// A thread's share of the block's tile.
class ThreadProduct {
public:
  virtual ~ThreadProduct() = default;

  /// Each of the thread's sums is `lanes` neighbouring columns, from a row and column of the tile.
  struct Sums {
    Type type;
    std::vector<std::pair<Expr, Expr>> positions;
  };
  virtual Sums sums(const Expr &thread) const = 0;

  /// Adds one stage of the operands to `totals`, which holds the sums one after another.
  virtual Block multiply(const Contraction &product, const StagedOperand &left,
                         const StagedOperand &right, const Expr &stage, const Expr &thread,
                         ArrayId totals, Symbols &symbols) const = 0;
};

class BlockProduct : public Family {
public:
  BlockProduct(const Problem &problem, Contraction product);

  void declare(Knobs &knobs) final;
  std::optional<std::string> whyIllegal(const Config &config) const final;
  std::vector<ScheduledKernel> apply(const Config &config, Symbols &symbols) const final;

  /// The contraction of a problem, if it can be staged: zeros must not change it, nor its order.
  static std::optional<Contraction> of(const Problem &problem);

protected:
  struct Tile {
    int64_t rows = 1, columns = 1, depth = 1, threads = 1;
    int64_t registers = 0; ///< For sums and fragments, in each thread.
  };

  /// Declares the knobs that fix the tile. The default covers about `rows` x `columns`.
  virtual void declareTile(Knobs &knobs, int64_t rows, int64_t columns) = 0;
  /// By default the depth is split until there are this many.
  virtual int64_t wantedBlocksPerSm() const = 0;
  virtual Tile tileOf(const Config &config) const = 0;
  virtual std::optional<std::string> whyIllegalTile(const Config &config) const = 0;
  virtual std::unique_ptr<ThreadProduct> threadProduct(const Config &config) const = 0;
  /// Whether a thread's reads cross the lines of this operand's tile.
  virtual bool readsByColumn(const OperandTraits &traits) const = 0;

  const Problem &problem;
  Contraction product;
  int64_t batch, rows, columns, depth;
  OperandTraits left, right;

private:
  StagingShape stagingOf(const Config &config) const;
  int64_t sharedBytes(const Config &config) const;

  Number stages, split;
  Setting<SharedLayout> layout;
  Setting<bool> async;
};

} // namespace lowtune::ir
