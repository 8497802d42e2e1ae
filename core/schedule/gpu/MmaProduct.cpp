#include "core/schedule/gpu/MmaProduct.h"

#include "core/schedule/gpu/Grid.h"

namespace lowtune::ir {
namespace {

/// One ldmatrix fills four registers, each with a matrix of eight positions by one chunk of K. That
/// is a fragment of A, or two of B.
constexpr int64_t matrixRows = 8, matrices = 4;
/// The threads that share a row of a fragment.
constexpr int64_t quad = 4;
constexpr int64_t sumsPerFragment = 4, pairN = 2 * MmaProduct::fragmentN;

/// ldmatrix transposes 16-bit units, so of bytes a thread gets two positions at two lines from each
/// matrix. It needs four k of one position, which two matrices give if their lines hold
///
///   k = 0 1 4 5 8 9 12 13  |  2 3 6 7 10 11 14 15
///
/// The low bytes then stand for the first eight positions of a fragment, and the high bytes for the
/// others: these are really the even positions and the odd ones.
bool transposesBytes(const OperandTraits &traits) {
  return !traits.isKMajor && byteSize(traits.element) == 1;
}

/// What line `line` holds so that each thread of a quad gets `run` neighbours, two from a matrix.
Expr dealtToQuad(const Expr &line, int64_t run) {
  return line / (quad * run) * (quad * run) + line / 2 % quad * run +
         line / matrixRows % (run / 2) * 2 + line % 2;
}

StagedOperand::Source withLinesForBytes(StagedOperand::Source source) {
  return [source = std::move(source)](const Expr &position, const Expr &line) {
    return source(position, dealtToQuad(line, 4));
  };
}

Expr loadTransposedBytes(ArrayId array, const Expr &line, MatrixOrder order) {
  const Expr pairs = loadMatrix(array, {Scalar::I8, chunkBytes}, line, true);
  return order == MatrixOrder::KFastest
             ? permute(pairs, pairs, {0, 2, 4, 6, 8, 10, 12, 14, 1, 3, 5, 7, 9, 11, 13, 15})
             : permute(pairs, pairs, {0, 2, 4, 6, 1, 3, 5, 7, 8, 10, 12, 14, 9, 11, 13, 15});
}

/// Doubles the runs in `sums`. Of each two runs, a thread keeps one and trades the other with the
/// thread whose lane differs by `bit`:
///
///   lower thread   a0 a1 | b0 b1   =>   a0 a1 a2 a3
///   upper thread   a2 a3 | b2 b3   =>   b0 b1 b2 b3
void doubleRuns(std::vector<Expr> &sums, int64_t run, const Expr &thread, int64_t bit) {
  const Expr isLower = less(thread / bit % 2, 1);
  for (int64_t first = 0; first < std::ssize(sums); first += 2 * run) {
    for (int64_t at = first; at < first + run; ++at) {
      Expr &left = sums[at], &right = sums[at + run];
      const Expr received = shuffleXor(select(isLower, right, left), bit);
      left = select(isLower, left, received);
      right = select(isLower, received, right);
    }
  }
}

} // namespace

Expr loadFragments(const StagedOperand &staged, const Expr &stage, const Expr &thread,
                   const Expr &first, int64_t k, MatrixOrder order, const Symbols &symbols) {
  if (transposesBytes(staged.traits))
    return loadTransposedBytes(staged.array, staged.offset(stage, first, k + thread % warpSize),
                               order);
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
    // ldmatrix cannot transpose these.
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

MmaProduct::MmaProduct(const WarpTiling &tiling, const OperandTraits &a, const OperandTraits &b)
    : warp(tiling), a(a), b(b) {
  warp.lanes = std::clamp<int64_t>(warp.lanes, transposesBytes(b) ? 4 : 2, warp.n / quad);
}

Expr MmaProduct::firstRow(const Expr &thread) const {
  return thread / warpSize / warp.warpsAlongN * warp.m;
}

Expr MmaProduct::firstColumn(const Expr &thread) const {
  return thread / warpSize % warp.warpsAlongN * warp.n;
}

int64_t MmaProduct::ownRun() const {
  if (b.isKMajor)
    return warp.lanes;
  return transposesBytes(b) ? 4 : 2;
}

StagedOperand::Source MmaProduct::arrangeA(StagedOperand::Source source) const {
  return transposesBytes(a) ? withLinesForBytes(std::move(source)) : source;
}

StagedOperand::Source MmaProduct::arrangeB(StagedOperand::Source source) const {
  if (!b.isKMajor)
    return transposesBytes(b) ? withLinesForBytes(std::move(source)) : source;
  return [source = std::move(source), run = ownRun()](const Expr &line, const Expr &k) {
    return source(dealtToQuad(line, run), k);
  };
}

Fragments MmaProduct::read(const StagedProduct &staged, const Expr &stage, int64_t part,
                           PartRead) const {
  const Expr &thread = staged.thread;
  const int64_t k = part * fragmentK(a.element);
  Fragments fragments;
  for (int64_t row = 0; row < warp.m; row += fragmentM)
    fragments.push_back(loadFragments(staged.a, stage, thread, firstRow(thread) + row, k,
                                      MatrixOrder::MnFastest, staged.symbols));
  for (int64_t column = 0; column < warp.n; column += pairN)
    fragments.push_back(loadFragments(staged.b, stage, thread, firstColumn(thread) + column, k,
                                      MatrixOrder::KFastest, staged.symbols));
  return fragments;
}

/// The products are bare, so padding adds only zeros.
Block MmaProduct::multiply(const StagedProduct &staged, const Expr &, int64_t,
                           llvm::ArrayRef<Fragments> parts) const {
  Block block;
  for (const Fragments &fragments : parts) {
    int64_t at = 0;
    for (int64_t row = 0; row < warp.m; row += fragmentM) {
      for (int64_t column = 0; column < warp.n; column += fragmentN, at += sumsPerFragment) {
        const Expr &pair = fragments[warp.m / fragmentM + column / pairN];
        const int half = pair->type.lanes / 2;
        const Expr right = slice(pair, column % pairN == 0 ? 0 : half, half),
                   sums = staged.symbols.load(staged.accumulators, at, sumsPerFragment);
        block.emplace_back(
            Store{staged.accumulators, at, mma(fragments[row / fragmentM], right, sums)});
      }
    }
  }
  return block;
}

std::vector<Expr> MmaProduct::sumsOfRow(const StagedProduct &staged, int64_t row) const {
  const int64_t fragments = warp.n / fragmentN;
  std::vector<Expr> sums;
  for (int64_t at = row / 2 * fragments; at < (row / 2 + 1) * fragments; ++at) {
    const Expr fragment =
        staged.symbols.load(staged.accumulators, at * sumsPerFragment, sumsPerFragment);
    for (int column : {0, 1})
      sums.push_back(slice(fragment, row % 2 * 2 + column));
  }
  // One fragment of a pair has the even columns, and the other the odd ones.
  for (std::size_t at = 0; transposesBytes(b) && at < sums.size(); at += 4)
    std::swap(sums[at + 1], sums[at + 2]);
  return sums;
}

ArrayId MmaProduct::regroup(const StagedProduct &staged, Block &code) const {
  const ArrayId target = staged.symbols.add(staged.symbols[staged.accumulators]);
  for (int64_t row = 0, next = 0; row < warp.m / matrixRows; ++row) {
    std::vector<Expr> sums = sumsOfRow(staged, row);
    for (int64_t run = ownRun(); run < warp.lanes; run *= 2)
      doubleRuns(sums, run, staged.thread, run / ownRun());
    for (int64_t at = 0; at < std::ssize(sums); at += warp.lanes, next += warp.lanes)
      code.emplace_back(Store{target, next, pack(llvm::ArrayRef(sums).slice(at, warp.lanes))});
  }
  return target;
}

AccumulatorLayout MmaProduct::layout(const Expr &thread) const {
  const int64_t traders = warp.lanes / ownRun();
  const Expr group = thread % warpSize / quad, left = firstColumn(thread) +
                                                      thread % traders * (quad * ownRun()) +
                                                      thread % quad / traders * warp.lanes;
  AccumulatorLayout result{
      .type = {isFloat(a.element) ? Scalar::F32 : Scalar::I32, static_cast<int>(warp.lanes)}};
  for (int64_t row = 0; row < warp.m; row += fragmentM) {
    for (int64_t half : {0, 1}) {
      const Expr within = transposesBytes(a) ? group * 2 + half : group + half * matrixRows;
      for (int64_t column = 0; column < warp.n; column += quad * warp.lanes)
        result.positions.emplace_back(firstRow(thread) + row + within, left + column);
    }
  }
  return result;
}

} // namespace lowtune::ir
