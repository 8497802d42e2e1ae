// What the GPU schedules for contractions, C[M, N] += A[M, K] * B[K, N], share. They differ in the
// ThreadProduct, and in the knobs that fix the tile.
//
//   for each slice of K and each tile of C, a block             TileOrder
//     accumulators = -0
//     for each step of K, with later steps on their way         Pipeline
//       copy a tile of A and one of B to shared memory          Staging
//       accumulators += this thread's share of their product    ThreadProduct
//     finish and store the accumulators                         Epilogue
#pragma once

#include "core/schedule/Family.h"
#include "core/schedule/gpu/RegisterLimit.h"
#include "core/schedule/gpu/ThreadProduct.h"

namespace lowtune::ir {

class BlockProduct : public Family {
public:
  BlockProduct(const Problem &problem, Contraction product);

  void declare(Knobs &knobs) final;
  std::optional<std::string> whyIllegal(const Config &config) const final;
  std::vector<ScheduledKernel> apply(const Config &config, Symbols &symbols) const final;

  /// The contraction of a problem, if it can be staged: a sum whose order is free.
  static std::optional<Contraction> of(const Problem &problem);

protected:
  struct Tile {
    int64_t m = 1, n = 1, k = 1, threads = 1;
    int64_t registers = 0; ///< For accumulators and fragments, in each thread.
  };

  /// In one step. They are unrolled, once for each stage, and so have a limit.
  int64_t copiesOfThread(const Tile &tile) const;
  static constexpr int64_t mostCopies = 64;

  /// Declares the knobs that fix the tile, `tileK` among them. The default covers about `wantedM` x
  /// `wantedN`.
  virtual void declareTile(Knobs &knobs, int64_t wantedM, int64_t wantedN) = 0;
  /// The neighbouring columns of C that a thread can be given: the values of `lanes`.
  virtual std::vector<int64_t> storeWidths() const = 0;
  /// By default K is split until there are this many.
  virtual int64_t wantedBlocksPerSm() const = 0;
  /// Two steps in flight behind the one in use, where they fit.
  virtual int64_t wantedStages() const { return 3; }
  virtual Tile tileOf(const Config &config) const = 0;
  virtual std::optional<std::string> whyIllegalTile(const Config &config) const = 0;
  virtual std::unique_ptr<ThreadProduct> threadProduct(const Config &config) const = 0;
  /// Whether a few more registers would cost a multiprocessor one of its blocks.
  virtual bool isShortOfRegisters(const Config &) const { return false; }
  /// Whether a thread's reads cross the lines of this operand's tile.
  virtual bool readsByColumn(const OperandTraits &traits) const = 0;

  /// The least side of a tile: one fragment of a tensor core.
  static constexpr int64_t leastSide = 16;

  const Problem &problem;
  Contraction product;
  int64_t batch, m, n, k;
  OperandTraits a, b;
  Number tileK, lanes;

private:
  void declarePipeline(Knobs &knobs);
  /// The most lanes, within 16 bytes, in which the results can be stored.
  int64_t widestStore() const;
  int64_t tilesOfC(int64_t tileM, int64_t tileN) const {
    return batch * ceilDiv(m, tileM) * ceilDiv(n, tileN);
  }
  StagingShape stagingOf(const Config &config) const;
  int64_t sharedBytes(const Config &config) const;

  Number stages, split, band;
  RegisterLimit registers;
  Setting<SharedLayout> layout;
  Setting<bool> async, prefetch;
};

} // namespace lowtune::ir
