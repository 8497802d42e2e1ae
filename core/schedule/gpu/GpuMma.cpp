// The GPU schedule for contractions on tensor cores: each warp keeps a tile of 16 x 8 fragments,
// which ldmatrix feeds from shared memory.
#include "core/schedule/gpu/BlockProduct.h"

namespace lowtune {
namespace {

using namespace ir;

/// The depth of one mma.sync: two chunks of 16 bytes.
int64_t fragmentDepth(Scalar element) { return 32 / byteSize(element); }

class WarpTile : public ThreadProduct {
public:
  WarpTile(int64_t rows, int64_t columns, int64_t warpsAcross, int64_t depth)
      : rows(rows), columns(columns), warpsAcross(warpsAcross), depth(depth) {}

  /// Of a 16 x 8 fragment, a thread holds two columns in each of two rows that are eight apart.
  Sums sums(const Expr &thread) const override {
    Sums result{{Scalar::F32, 2}, {}};
    for (int64_t row = 0; row < rows; row += 16)
      for (int64_t column = 0; column < columns; column += 8)
        for (int64_t half : {0, 8})
          result.positions.emplace_back(firstRow(thread) + row + half + thread % 32 / 4,
                                        firstColumn(thread) + column + thread % 4 * 2);
    return result;
  }

  Block multiply(const Contraction &, const StagedOperand &left, const StagedOperand &right,
                 const Expr &stage, const Expr &thread, ArrayId totals,
                 Symbols &symbols) const override {
    Block block;
    for (int64_t k = 0; k < depth; k += fragmentDepth(left.traits.element)) {
      int64_t at = 0;
      for (int64_t row = 0; row < rows; row += 16) {
        const Expr a = fragments(left, stage, thread, firstRow(thread) + row, k, false, symbols);
        for (int64_t column = 0; column < columns; column += 8, at += 4) {
          const Expr pair = fragments(right, stage, thread, firstColumn(thread) + column / 16 * 16,
                                      k, true, symbols);
          const int half = pair->type.lanes / 2;
          const Expr b = slice(pair, column % 16 == 0 ? 0 : half, half),
                     c = symbols.load(totals, at, 4);
          block.emplace_back(Store{totals, at, mma(a, b, c)});
        }
      }
    }
    return block;
  }

private:
  Expr firstRow(const Expr &thread) const { return thread / 32 / warpsAcross * rows; }
  Expr firstColumn(const Expr &thread) const { return thread / 32 % warpsAcross * columns; }

  /// Four registers, each a matrix of eight positions by one chunk of the depth. The left operand
  /// wants them with the position changing fastest, the right one with the depth.
  static Expr fragments(const StagedOperand &staged, const Expr &stage, const Expr &thread,
                        const Expr &first, int64_t k, bool depthFastest, const Symbols &symbols) {
    const Scalar element = staged.traits.element;
    const int64_t chunk = fragmentDepth(element) / 2;
    auto within = [&](const Expr &matrix, const Expr &position, const Expr &along) {
      const Expr fast = matrix % 2, slow = matrix / 2;
      return staged.offset(stage, first + (depthFastest ? slow : fast) * 8 + position,
                           (depthFastest ? fast : slow) * chunk + k + along);
    };
    const bool transposes = !staged.traits.alongDepth;
    if (transposes && element == Scalar::F32) {
      // ldmatrix transposes 16-bit elements only.
      llvm::SmallVector<Expr> values;
      for (int matrix = 0; matrix < 4; ++matrix)
        values.push_back(symbols.load(staged.array, within(matrix, thread % 32 / 4, thread % 4)));
      return pack(values);
    }
    const Expr matrix = thread % 32 / 8, line = thread % 8;
    return loadMatrix(staged.array, {element, 16 / byteSize(element)},
                      transposes ? within(matrix, 0, line) : within(matrix, line, 0), transposes);
  }

  int64_t rows, columns, warpsAcross, depth;
};

class GpuMma : public BlockProduct {
public:
  using BlockProduct::BlockProduct;

  std::string name() const override { return "mma"; }
  int merit() const override { return depth >= 16 && std::min(rows, columns) >= 8 ? 3 : -3; }

private:
  void declareTile(Knobs &knobs, int64_t wantedRows, int64_t wantedColumns) override {
    const int64_t least = fragmentDepth(left.element);
    const bool wide = left.lanes > 1 && right.lanes > 1;
    warpRows = knobs.number("warp_rows", powersOfTwo(16, rows, 128), wantedRows / 2);
    warpColumns = knobs.number("warp_columns", powersOfTwo(16, columns, 128),
                               wide ? wantedColumns / 2 : std::min<int64_t>(wantedColumns / 2, 32));
    tileRows = knobs.number("mma_rows", powersOfTwo(16, rows, 256), wantedRows);
    tileColumns = knobs.number("mma_columns", powersOfTwo(16, columns, 256), wantedColumns);
    tileDepth =
        knobs.number("mma_depth", powersOfTwo(least, depth, 8 * least), wide ? 4 * least : least);
  }

  Tile tileOf(const Config &config) const override {
    const int64_t r = warpRows(config), c = warpColumns(config);
    return {tileRows(config), tileColumns(config), tileDepth(config),
            tileRows(config) / r * (tileColumns(config) / c) * 32, r * c / 32 + (r + c) / 4};
  }

  std::optional<std::string> whyIllegalTile(const Config &config) const override {
    if (auto why = exceeds("rows of a warp", warpRows(config), tileRows(config)))
      return why;
    return exceeds("columns of a warp", warpColumns(config), tileColumns(config));
  }

  std::unique_ptr<ThreadProduct> threadProduct(const Config &config) const override {
    return std::make_unique<WarpTile>(warpRows(config), warpColumns(config),
                                      tileColumns(config) / warpColumns(config), tileDepth(config));
  }

  /// Tensor cores finish a tile so soon that a second kernel seldom pays.
  int64_t wantedBlocksPerSm() const override { return 1; }
  bool readsByColumn(const OperandTraits &) const override { return true; }

  Number tileRows, tileColumns, tileDepth, warpRows, warpColumns;
};

/// Whether the update is a bare sum + left * right, in types that the tensor cores have.
bool suitsTensorCores(const Contraction &product, const Problem &problem) {
  const Scalar element = narrowed(product.left)->type.element,
               sum = problem.symbols[product.accumulator].element;
  const bool known = element == Scalar::F16 || element == Scalar::BF16 ||
                     (element == Scalar::F32 && problem.precision == Precision::Tf32);
  if (problem.target.sm < 80 || !known || narrowed(product.right)->type.element != element ||
      sum == Scalar::F64)
    return false;
  const Expr &update = product.update;
  if (!update->is(Opcode::AddF))
    return update->is(Opcode::Fma);
  const Expr term =
      narrowed(update->args[update->args[0]->reads.contains(product.accumulator) ? 1 : 0]);
  return llvm::is_contained(term->args, product.left);
}

} // namespace

std::unique_ptr<Family> makeGpuMma(const Problem &problem) {
  std::optional<Contraction> product = BlockProduct::of(problem);
  return product && suitsTensorCores(*product, problem)
             ? std::make_unique<GpuMma>(problem, std::move(*product))
             : nullptr;
}

} // namespace lowtune
