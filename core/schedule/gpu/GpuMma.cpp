// The GPU schedule for contractions on tensor cores: a BlockProduct around MmaProduct.
#include "core/schedule/gpu/BlockProduct.h"
#include "core/schedule/gpu/Grid.h"
#include "core/schedule/gpu/MmaProduct.h"
#include "core/schedule/gpu/Quantized.h"
#include "core/schedule/gpu/TensorCores.h"

namespace lowtune {
namespace {

using namespace ir;

class GpuMma : public BlockProduct {
public:
  using BlockProduct::BlockProduct;

  std::string name() const override { return "mma"; }
  /// Above `staged`, unless a fragment would be mostly padding. That costs nothing where a large
  /// operand streams through in whole chunks, which takes longer than the padded products.
  int merit() const override {
    const OperandTraits &large = m > n ? a : b;
    const bool streams =
        std::max(m, n) * k >= (1 << 20) && large.lanes * byteSize(large.element) == chunkBytes;
    return k >= 16 && (std::min(m, n) >= 8 || streams) ? 3 : -3;
  }

private:
  /// By default 2 x 2 warps, and lines of 128 bytes along K. An operand that is copied element by
  /// element needs many more copies, so it gets more warps to share them, and a short K.
  void declareTile(Knobs &knobs, int64_t wantedM, int64_t wantedN) override {
    const int64_t leastK = MmaProduct::fragmentK(a.element);
    const bool wide = a.lanes > 1 && b.lanes > 1, streams = streamsQuantized();
    if (streams)
      wantedN = std::min<int64_t>(wantedN, 64);
    warpM = knobs.number("warp_rows", powersOfTwo(leastSide, m, 128), wantedM / 2);
    warpN = knobs.number("warp_columns", powersOfTwo(leastSide, n, 128),
                         streams ? leastSide
                                 : (wide ? wantedN / 2 : std::min<int64_t>(wantedN / 2, 32)));
    tileM = knobs.number("mma_rows", powersOfTwo(leastSide, m, 256), wantedM);
    tileN = knobs.number("mma_columns", powersOfTwo(leastSide, n, 256), wantedN);
    tileK = knobs.number("mma_depth", powersOfTwo(leastK, k, 8 * leastK),
                         wide ? (streams ? 8 : 4) * leastK : leastK);
    // A narrow tile of bytes has too few warps for its copies.
    const Number &longer = warpM(knobs.defaults) > warpN(knobs.defaults) ? warpM : warpN;
    while (copiesOfThread(tileOf(knobs.defaults)) > mostCopies &&
           longer(knobs.defaults) > leastSide)
      --knobs.defaults.choices[longer.knob];
  }

  Tile tileOf(const Config &config) const override {
    const int64_t rows = warpM(config), columns = warpN(config);
    // 16 rows or columns of an operand's fragments take four registers.
    return {.m = tileM(config),
            .n = tileN(config),
            .k = tileK(config),
            .threads = tileM(config) / rows * (tileN(config) / columns) * warpSize,
            .registers = rows * columns / warpSize + (rows + columns) / 4};
  }

  std::optional<std::string> whyIllegalTile(const Config &config) const override {
    return firstExceeded({{"rows of a warp", warpM(config), tileM(config)},
                          {"columns of a warp", warpN(config), tileN(config)}});
  }

  std::unique_ptr<ThreadProduct> threadProduct(const Config &config) const override {
    return std::make_unique<MmaProduct>(WarpTiling{warpM(config), warpN(config),
                                                   tileN(config) / warpN(config), tileK(config),
                                                   lanes(config)},
                                        a, b);
  }

  std::vector<int64_t> storeWidths() const override { return {2, 4, 8}; }

  /// Tensor cores finish a tile so soon that a second kernel seldom pays.
  int64_t wantedBlocksPerSm() const override { return streamsQuantized() ? 2 : 1; }
  int64_t wantedStages() const override { return streamsQuantized() ? 2 : 3; }
  /// Such weights pass through registers, so only many warps keep enough of them in flight.
  bool streamsQuantized() const { return m <= 32 && isDequantized(product.right); }

  bool readsByColumn(const OperandTraits &) const override { return true; }

  Number tileM, tileN, warpM, warpN;
};

} // namespace

std::unique_ptr<Family> makeGpuMma(const Problem &problem) {
  std::optional<Contraction> product = BlockProduct::of(problem);
  const std::optional<TensorCoreTypes> types =
      product && problem.target.sm >= 80 ? TensorCoreTypes::of(*product, problem) : std::nullopt;
  return types && !isFp8(types->a) ? std::make_unique<GpuMma>(problem, std::move(*product))
                                   : nullptr;
}

} // namespace lowtune
