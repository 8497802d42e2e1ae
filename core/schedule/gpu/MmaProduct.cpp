#include "core/schedule/gpu/MmaProduct.h"

#include "core/schedule/gpu/Grid.h"

namespace lowtune::ir {
namespace {

/// One ldmatrix fills four registers, each with a matrix of eight positions by one chunk of K. That
/// is a fragment of A, or two of B.
constexpr int64_t matrixRows = 8, matrices = 4;
enum class MatrixOrder : std::uint8_t { MnFastest, KFastest };

Expr loadFragments(const StagedOperand &staged, const Expr &stage, const Expr &thread,
                   const Expr &first, int64_t k, MatrixOrder order, const Symbols &symbols) {
  const Scalar element = staged.traits.element;
  const int chunk = static_cast<int>(chunkBytes / byteSize(element));
  const bool kFastest = order == MatrixOrder::KFastest;
  auto within = [&](const Expr &matrix, const Expr &position, const Expr &step) {
    const Expr fast = matrix % 2, slow = matrix / 2;
    return staged.offset(stage, first + (kFastest ? slow : fast) * matrixRows + position,
                         (kFastest ? fast : slow) * chunk + k + step);
  };
  const bool transposes = !staged.traits.isKMajor;
  if (transposes && element == Scalar::F32) {
    // ldmatrix transposes 16-bit elements only.
    llvm::SmallVector<Expr> values;
    for (int matrix = 0; matrix < matrices; ++matrix)
      values.push_back(
          symbols.load(staged.array, within(matrix, thread % warpSize / chunk, thread % chunk)));
    return pack(values);
  }
  const Expr matrix = thread % warpSize / matrixRows, line = thread % matrixRows;
  return loadMatrix(staged.array, {element, chunk},
                    transposes ? within(matrix, 0, line) : within(matrix, line, 0), transposes);
}

} // namespace

Expr MmaProduct::firstRow(const Expr &thread) const {
  return thread / warpSize / warpsAlongN * warpM;
}

Expr MmaProduct::firstColumn(const Expr &thread) const {
  return thread / warpSize % warpsAlongN * warpN;
}

AccumulatorLayout MmaProduct::layout(const Expr &thread) const {
  AccumulatorLayout result{.type = {Scalar::F32, 2}};
  for (int64_t row = 0; row < warpM; row += fragmentM)
    for (int64_t column = 0; column < warpN; column += fragmentN)
      for (int64_t half : {int64_t{0}, fragmentM / 2})
        result.positions.emplace_back(firstRow(thread) + row + half + thread % warpSize / 4,
                                      firstColumn(thread) + column + thread % 4 * 2);
  return result;
}

/// The products are bare, so padding adds only zeros.
Block MmaProduct::multiply(const Contraction &, const StagedOperand &a, const StagedOperand &b,
                           const StagedStep &step, const Expr &thread, ArrayId accumulators,
                           Symbols &symbols) const {
  constexpr int64_t perThread = fragmentM * fragmentN / warpSize, pairN = 2 * fragmentN;
  Block block;
  for (int64_t k = 0; k < tileK; k += fragmentK(a.traits.element)) {
    int64_t at = 0;
    for (int64_t row = 0; row < warpM; row += fragmentM) {
      const Expr left = loadFragments(a, step.stage, thread, firstRow(thread) + row, k,
                                      MatrixOrder::MnFastest, symbols);
      for (int64_t column = 0; column < warpN; column += fragmentN, at += perThread) {
        const Expr pair =
            loadFragments(b, step.stage, thread, firstColumn(thread) + column / pairN * pairN, k,
                          MatrixOrder::KFastest, symbols);
        const int half = pair->type.lanes / 2;
        const Expr right = slice(pair, column % pairN == 0 ? 0 : half, half);
        block.emplace_back(
            Store{accumulators, at, mma(left, right, symbols.load(accumulators, at, perThread))});
      }
    }
  }
  return block;
}

} // namespace lowtune::ir
