#include "core/schedule/gpu/AttentionProducts.h"

#include "core/ir/Floats.h"
#include "core/schedule/gpu/Grid.h"
#include "core/schedule/gpu/MmaProduct.h"
#include "core/schedule/gpu/WgmmaEpilogue.h"

#include <numeric>

namespace lowtune::ir {
namespace {

/// Each warp has whole rows, in fragments of 16. Two neighbouring fragments of the scores lie in a
/// thread's registers just as one fragment of A does.
class MmaProducts : public AttentionProducts {
public:
  MmaProducts(const StagedAttentionShape &shape, const Expr &thread, Symbols &symbols)
      : shape(shape), thread(thread), symbols(symbols), rows(shape.tile.queries / shape.warps) {}

  SoftmaxLayout layout() const override {
    return {layoutOf(shape.tile.keys), layoutOf(shape.tile.channels)};
  }

  Block multiplyKeys(const ThreadSoftmax &softmax, const StagedOperand &q,
                     const StagedOperand &k) const override {
    return multiply(softmax.scores, shape.tile.keys, shape.depth, k, [&](int64_t row, int64_t at) {
      return Fragments{
          loadFragments(q, 0, thread, firstRow() + row, at, MatrixOrder::MnFastest, symbols)};
    });
  }

  Block multiplyValues(const ThreadSoftmax &softmax, const StagedOperand &v) const override {
    return multiply(
        softmax.sums, shape.tile.channels, shape.tile.keys, v, [&](int64_t row, int64_t key) {
          const int64_t first = elementAt(row, key, shape.tile.keys);
          Fragments terms;
          for (int64_t term = 0; term < softmax.weightTerms(); ++term) {
            llvm::SmallVector<Expr> weights;
            for (int i = 0; i < 8; ++i)
              weights.push_back(slice(softmax.weightPair(first + i - i % 2, term), i % 2));
            terms.push_back(pack(weights));
          }
          return terms;
        });
  }

private:
  static constexpr int64_t side = MmaProduct::fragmentM, half = MmaProduct::fragmentN;

  Expr firstRow() const { return thread / warpSize * rows; }
  /// Where a fragment starts in a thread's array.
  static int64_t elementAt(int64_t row, int64_t column, int64_t columns) {
    return (row * columns + column * side) / warpSize;
  }

  AccumulatorLayout layoutOf(int64_t columns) const {
    AccumulatorLayout all{.type = {Scalar::F32, 2}};
    for (int64_t row = 0; row < rows; row += side)
      llvm::append_range(
          all.positions,
          wgmmaLayout(Scalar::F32, columns, firstRow() + row, thread % warpSize).positions);
    return all;
  }

  /// A is the sum of the fragments that `a` gives.
  Block multiply(ArrayId sums, int64_t columns, int64_t depth, const StagedOperand &b,
                 llvm::function_ref<Fragments(int64_t row, int64_t k)> a) const {
    Block block;
    for (int64_t k = 0; k < depth; k += side) {
      for (int64_t column = 0; column < columns; column += half) {
        const Expr pair =
            loadFragments(b, 0, thread, column / side * side, k, MatrixOrder::KFastest, symbols);
        const Expr right = slice(pair, column % side == 0 ? 0 : 4, 4);
        for (int64_t row = 0; row < rows; row += side) {
          const int64_t at = elementAt(row, column, columns);
          for (const Expr &left : a(row, k))
            block.emplace_back(Store{sums, at, mma(left, right, symbols.load(sums, at, 4))});
        }
      }
    }
    return block;
  }

  const StagedAttentionShape &shape;
  Expr thread;
  Symbols &symbols;
  int64_t rows; ///< Of a warp.
};

/// The teams of a warp take rows in turn, and the lanes of a team take keys in turn, and vectors of
/// channels. So the lanes read neighbouring lines of K, and the same line of V.
class SimtProducts : public AttentionProducts {
public:
  SimtProducts(const StagedAttentionShape &shape, const Expr &thread, Symbols &symbols)
      : shape(shape), symbols(symbols), member(thread % shape.team),
        lanes(std::gcd(shape.tile.channels / shape.team, run)),
        weights(symbols.addTemporary(Scalar::F32, shape.tile.queries * pitch(), Memory::Shared)) {
    const int64_t ofWarp = shape.tile.queries / shape.warps;
    for (int64_t row = 0; row < ofWarp; row += warpSize / shape.team)
      rows.push_back(thread / warpSize * ofWarp + thread % warpSize / shape.team + row);
  }

  SoftmaxLayout layout() const override {
    return {layoutOf(shape.tile.keys, 1), layoutOf(shape.tile.channels, lanes), shape.team};
  }

  Block multiplyKeys(const ThreadSoftmax &softmax, const StagedOperand &q,
                     const StagedOperand &k) const override {
    return multiply(softmax.scores, softmax.layout.scores, shape.depth, k,
                    [&](const Expr &row, const Expr &at) { return element(q, row, at, 1); });
  }

  Block shareWeights(const ThreadSoftmax &softmax) const override {
    Block block;
    for (auto [i, position] : llvm::enumerate(softmax.layout.scores.positions))
      block.emplace_back(Store{weights, position.first * pitch() + position.second,
                               symbols.load(softmax.scores, static_cast<int64_t>(i))});
    return block;
  }

  Block multiplyValues(const ThreadSoftmax &softmax, const StagedOperand &v) const override {
    return multiply(softmax.sums, softmax.layout.sums, shape.tile.keys, v,
                    [&](const Expr &row, const Expr &key) {
                      return fromVector(weights, row * pitch() + key, run);
                    });
  }

private:
  /// The f32 of one load from shared memory.
  static constexpr int64_t run = 4;

  int64_t pitch() const { return shape.tile.keys + run; }

  AccumulatorLayout layoutOf(int64_t columns, int64_t width) const {
    AccumulatorLayout all{.type = {Scalar::F32, static_cast<int>(width)}};
    for (const Expr &row : rows)
      for (int64_t column = 0; column < columns; column += shape.team * width)
        all.positions.emplace_back(row, member * width + column);
    return all;
  }

  /// Out of the aligned vector that holds it, which its neighbours then share.
  Expr fromVector(ArrayId array, const Expr &index, int64_t width) const {
    const int64_t lane = *asConstant(index % width);
    return slice(symbols.load(array, index - lane, static_cast<int>(width)),
                 static_cast<int>(lane));
  }

  /// The thread needs `together` neighbouring positions.
  Expr element(const StagedOperand &staged, const Expr &position, const Expr &k,
               int64_t together) const {
    return fromVector(staged.array, staged.offset(0, position, k),
                      staged.traits.isKMajor ? run : together);
  }

  Block multiply(ArrayId sums, const AccumulatorLayout &layout, int64_t depth,
                 const StagedOperand &b,
                 llvm::function_ref<Expr(const Expr &row, const Expr &k)> a) const {
    const int64_t width = layout.type.lanes;
    return repeat(symbols, 0, depth / run, [&](const Expr &step) {
      Block block;
      for (int64_t within = 0; within < run; ++within) {
        const Expr k = step * run + within;
        for (int64_t i = 0; i < symbols[sums].size; ++i) {
          const auto &[row, column] = layout.positions[i / width];
          const Expr term = mulF(a(row, k), element(b, column + i % width, k, width));
          block.emplace_back(Store{sums, i, addF(symbols.load(sums, i), term)});
        }
      }
      return block;
    });
  }

  const StagedAttentionShape &shape;
  Symbols &symbols;
  Expr member;
  int64_t lanes;
  ArrayId weights;
  std::vector<Expr> rows;
};

} // namespace

std::unique_ptr<AttentionProducts> AttentionProducts::of(const StagedAttentionShape &shape,
                                                         const Expr &thread, Symbols &symbols) {
  if (shape.element == Scalar::F32)
    return std::make_unique<SimtProducts>(shape, thread, symbols);
  return std::make_unique<MmaProducts>(shape, thread, symbols);
}

} // namespace lowtune::ir
