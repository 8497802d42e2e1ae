// The GPU schedule for contractions on the ordinary cores: each thread keeps a small tile of sums
// in registers, and reads its operands from shared memory 16 bytes at a time.
#include "core/schedule/gpu/BlockProduct.h"

namespace lowtune {
namespace {

using namespace ir;

/// How the threads share one side of the tile.
struct Share {
  int64_t threads = 1, count = 1; ///< Threads along this side, and positions for each.
  OperandTraits traits;

  int64_t widest() const { return std::min(4, 16 / byteSize(traits.element)); }
  /// A thread's positions come in runs of this length, which it reads as one vector.
  int64_t run() const { return traits.alongDepth ? 1 : std::min(count, widest()); }
  Expr position(const Expr &thread, int64_t i) const {
    return (thread + i / run() * threads) * run() + i % run();
  }

  /// `lanes` of the thread's values from its i-th on, widened as the program widens them.
  Expr read(const StagedOperand &staged, const Expr &operand, const Expr &stage, const Expr &thread,
            int64_t i, int64_t k, int64_t lanes, const Symbols &symbols) const {
    const int64_t width = traits.alongDepth ? widest() : run(),
                  within = (traits.alongDepth ? k : i) % width;
    const Expr first = traits.alongDepth ? staged.offset(stage, position(thread, i), k - within)
                                         : staged.offset(stage, position(thread, i - within), k);
    const Expr value = slice(symbols.load(staged.array, first, width), within, lanes);
    return narrowed(operand) == operand
               ? value
               : apply(operand->op, {operand->type.element, value->type.lanes}, {value});
  }
};

class RegisterTile : public ThreadProduct {
public:
  RegisterTile(Share rows, Share columns, int64_t depth, Scalar element)
      : rows(rows), columns(columns), depth(depth), element(element) {}

  Sums sums(const Expr &thread) const override {
    const auto [y, x] = coordinates(thread);
    Sums result{{element, static_cast<int>(columns.run())}, {}};
    for (int64_t i = 0; i < rows.count; ++i)
      for (int64_t j = 0; j < columns.count; j += columns.run())
        result.positions.emplace_back(rows.position(y, i), columns.position(x, j));
    return result;
  }

  Block multiply(const Contraction &product, const StagedOperand &left, const StagedOperand &right,
                 const Expr &stage, const Expr &thread, ArrayId totals,
                 Symbols &symbols) const override {
    const auto [y, x] = coordinates(thread);
    const int64_t lanes = columns.run();
    Block block;
    for (int64_t k = 0; k < depth; ++k) {
      for (int64_t at = 0; at < rows.count * columns.count; at += lanes) {
        const Expr a = rows.read(left, product.left, stage, y, at / columns.count, k, 1, symbols);
        const Expr b =
            columns.read(right, product.right, stage, x, at % columns.count, k, lanes, symbols);
        block.emplace_back(Store{
            totals, at, product.updated(symbols.load(totals, at, lanes), splat(a, lanes), b)});
      }
    }
    return block;
  }

private:
  /// A warp takes four rows of eight threads where it can, which needs the fewest distinct reads.
  std::pair<Expr, Expr> coordinates(const Expr &thread) const {
    if (columns.threads < 8 || rows.threads < 4)
      return {thread / columns.threads, thread % columns.threads};
    const Expr warp = thread / 32;
    return {warp / (columns.threads / 8) * 4 + thread / 8 % 4,
            warp % (columns.threads / 8) * 8 + thread % 8};
  }

  Share rows, columns;
  int64_t depth;
  Scalar element;
};

class GpuStaged : public BlockProduct {
public:
  using BlockProduct::BlockProduct;

  std::string name() const override { return "staged"; }
  int merit() const override { return depth >= 8 && std::min(rows, columns) >= 8 ? 2 : -2; }

private:
  void declareTile(Knobs &knobs, int64_t wantedRows, int64_t wantedColumns) override {
    const int64_t most = words() > 1 ? 4 : 8;
    auto perThread = [&](int64_t wanted) { return std::clamp<int64_t>(wanted / 16, 2, most); };
    threadRows = knobs.number("thread_rows", powersOfTwo(1, rows, 16), perThread(wantedRows));
    threadColumns =
        knobs.number("thread_columns", powersOfTwo(1, columns, 16), perThread(wantedColumns));
    tileRows =
        knobs.number("staged_rows", powersOfTwo(16, rows, 256), std::min(wantedRows, 16 * most));
    tileColumns = knobs.number("staged_columns", powersOfTwo(16, columns, 256),
                               std::min(wantedColumns, 16 * most));
    // Longer steps need fewer barriers, but pad a short depth more.
    tileDepth = knobs.number("staged_depth", powersOfTwo(8, depth, 64),
                             depth % 32 == 0 || depth >= 256 ? 32 : 16);
  }

  Tile tileOf(const Config &config) const override {
    const int64_t r = threadRows(config), c = threadColumns(config);
    const int64_t fragments = r * (left.alongDepth ? 4 : 1) + c * (right.alongDepth ? 4 : 1);
    return {tileRows(config), tileColumns(config), tileDepth(config),
            tileRows(config) / r * (tileColumns(config) / c), r * c * words() + fragments};
  }

  std::optional<std::string> whyIllegalTile(const Config &config) const override {
    return exceeds("multiplies in one step",
                   threadRows(config) * threadColumns(config) * tileDepth(config), 2048);
  }

  std::unique_ptr<ThreadProduct> threadProduct(const Config &config) const override {
    return std::make_unique<RegisterTile>(
        Share{tileRows(config) / threadRows(config), threadRows(config), left},
        Share{tileColumns(config) / threadColumns(config), threadColumns(config), right},
        tileDepth(config), problem.symbols[product.accumulator].element);
  }

  int64_t wantedBlocksPerSm() const override { return 4; }
  bool readsByColumn(const OperandTraits &traits) const override { return traits.alongDepth; }
  int64_t words() const {
    return ceilDiv(int64_t{byteSize(problem.symbols[product.accumulator].element)}, 4);
  }

  Number tileRows, tileColumns, tileDepth, threadRows, threadColumns;
};

} // namespace

std::unique_ptr<Family> makeGpuStaged(const Problem &problem) {
  std::optional<Contraction> product = BlockProduct::of(problem);
  return product ? std::make_unique<GpuStaged>(problem, std::move(*product)) : nullptr;
}

} // namespace lowtune
