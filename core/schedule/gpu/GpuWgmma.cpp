// The schedule for contractions on Hopper's tensor cores: the knobs, limits and defaults of
// WgmmaKernel.
#include "core/Error.h"
#include "core/GpuLimits.h"
#include "core/schedule/gpu/BlockProduct.h"
#include "core/schedule/gpu/Quantized.h"
#include "core/schedule/gpu/TensorCores.h"
#include "core/schedule/gpu/WgmmaEpilogue.h"
#include "core/schedule/gpu/WgmmaKernel.h"

namespace lowtune {
namespace {

using namespace ir;

/// A target names no card, so a persistent grid is sized by a knob: to the multiprocessors of an
/// H20, an H100 PCIe or an H100 SXM, or to two blocks on each of the last.
constexpr int64_t defaultSms = 132;
constexpr std::array<int64_t, 5> gridSizes{0, 78, 114, defaultSms, 2 * defaultSms};
/// An index into a packed operand has to fit 32 bits.
constexpr int64_t mostPackedElements = 1 << 29;

/// Quantised weights that enter more products are widened by a kernel of their own, in each call.
constexpr int64_t mostUsesOfQuantized = 512;

class GpuWgmma : public Family {
public:
  GpuWgmma(const Problem &problem, const Contraction &found, TensorCoreTypes types);

  std::string name() const override { return "wgmma"; }
  /// Above `mma`, where the product is large enough to pay for setting up the pipeline.
  int merit() const override {
    return std::min({m, n, k}) >= 64 && batch * m * n >= (1 << 26) / k ? 4 : -4;
  }
  void declare(Knobs &knobs) override;
  std::optional<std::string> whyIllegal(const Config &config) const override;
  std::vector<ScheduledKernel> apply(const Config &config, Symbols &symbols) const override;

private:
  struct Tile {
    int64_t m, n;
  };
  int64_t tilesOfC(Tile tile) const { return batch * ceilDiv(m, tile.m) * ceilDiv(n, tile.n); }
  Tile fastestTile() const;
  Setting<Feed> declareFeed(Knobs &knobs, const std::string &name, const OperandSource &operand,
                            int64_t uses) const;
  /// The element that TMA would store, of C or of the partial sums; nothing where it cannot.
  std::optional<Scalar> tmaOutput(int64_t slices) const;
  WgmmaShape shapeOf(const Config &config) const;

  const Problem &problem;
  const Contraction product;
  Symbols scratch = problem.symbols;
  const Contraction flat = product.flattened(scratch);
  const int64_t batch, m, n, k;
  const OperandSource a, b;
  const std::optional<Scalar> wholeOutput = tmaOutput(1), partialOutput = tmaOutput(2);

  Number tileM, tileN, tileK, stages, blocks, band, split;
  Setting<Consumers> consumers;
  Setting<Feed> feedA, feedB;
  Setting<bool> storesByTma;
};

GpuWgmma::GpuWgmma(const Problem &problem, const Contraction &found, TensorCoreTypes types)
    : problem(problem), product(found), batch(extentOf(found.batch)), m(extentOf(found.rows)),
      n(extentOf(found.columns)), k(extentOf(found.depth)),
      a(flat.left, flat.batch[0], flat.rows[0], flat.depth[0], types.a, scratch),
      b(flat.right, flat.batch[0], flat.columns[0], flat.depth[0], types.b, scratch) {}

std::optional<Scalar> GpuWgmma::tmaOutput(int64_t slices) const {
  Symbols symbols = scratch;
  const BlockEpilogue epilogue(flat, sumElementFor(a.element), symbols.addVariable({0, slices - 1}),
                               symbols);
  return TmaEpilogue::viewOf(epilogue, flat, symbols)
             ? std::optional(symbols[epilogue.output()->array].element)
             : std::nullopt;
}

/// The tile whose waves of blocks end first. A tile takes as long as its multiplies, or as its
/// loads from L2; the two are equal at 128 x 256.
GpuWgmma::Tile GpuWgmma::fastestTile() const {
  // The producer's threads widen such weights once for each tile of rows.
  if (isDequantized(b.value) && m > 128 && m <= mostUsesOfQuantized && n >= 1024)
    return {256, 128};
  const auto cost = [&](Tile tile) {
    return ceilDiv(tilesOfC(tile), defaultSms) *
           std::max(3 * tile.m * tile.n, 256 * (tile.m + tile.n));
  };
  std::vector<Tile> tiles;
  for (const int64_t columns : {256, 192, 128, 64, 32, 16})
    for (const int64_t rows : {128, 64})
      // Narrower tiles than 64 are for narrow products, and promotion doubles the sums.
      if (columns >= std::min<int64_t>(n, 64) && (columns <= 128 || !isFp8(a.element)))
        tiles.push_back({rows, columns});
  return std::ranges::min(tiles, {}, cost);
}

/// `uses` is the other operand's extent: how many products each element enters.
Setting<Feed> GpuWgmma::declareFeed(Knobs &knobs, const std::string &name,
                                    const OperandSource &operand, int64_t uses) const {
  std::vector<std::pair<std::string, Feed>> feeds{{"threads", Feed::Threads}};
  if (operand.view(scratch)) {
    feeds.insert(feeds.begin(), {"tma", Feed::Tma});
    return knobs.choice(name, feeds);
  }
  if (operand.packedSize() > mostPackedElements)
    return knobs.choice(name, feeds);
  feeds.emplace_back("packed", Feed::Packed);
  if (isDequantized(operand.value))
    return knobs.choice(name, feeds, uses > mostUsesOfQuantized ? 1 : 0);
  // Threads keep up with the tensor cores only by wide asynchronous copies.
  const bool keepsUp =
      operand.isPlainCopy() && operand.traits.lanes * byteSize(operand.element) > 8;
  return knobs.choice(name, feeds, operand.isConstant(scratch) || (!keepsUp && uses > 256) ? 1 : 0);
}

void GpuWgmma::declare(Knobs &knobs) {
  const Tile wanted = fastestTile();
  const int64_t leastK = 32 / byteSize(a.element);
  tileM = knobs.number("wgmma_rows", upTo({64, 128, 192, 256}, m), wanted.m);
  tileN = knobs.number("wgmma_columns", upTo({16, 32, 48, 64, 96, 128, 160, 192, 224, 256}, n),
                       wanted.n);
  tileK = knobs.number("wgmma_depth", powersOfTwo(leastK, k, 8 * leastK), 4 * leastK);
  const Tile tile{tileM(knobs.defaults), tileN(knobs.defaults)};
  consumers = knobs.choice<Consumers>("wgmma_consumers",
                                      {{"one", Consumers::One},
                                       {"cooperative", Consumers::Cooperative},
                                       {"pingpong", Consumers::PingPong}},
                                      tile.m > wgmmaRows ? 1 : 0);
  feedA = declareFeed(knobs, "wgmma_feed_a", a, n);
  feedB = declareFeed(knobs, "wgmma_feed_b", b, m);
  storesByTma = wholeOutput ? knobs.choice<bool>("wgmma_store", {{"tma", true}, {"threads", false}})
                            : Setting<bool>{.values = {false}};

  // A slice of fewer than eight steps costs more in partial sums than it gains; a search may try
  // two.
  const int64_t steps = ceilDiv(k, tileK(knobs.defaults)), tiles = tilesOfC(tile);
  split = knobs.number("wgmma_split", powersOfTwo(1, tiles < 2 * defaultSms ? steps / 2 : 1, 32),
                       std::min(defaultSms / tiles, steps / 8));
  std::vector<int64_t> grids(gridSizes.begin(), gridSizes.end());
  std::erase_if(grids, [&](int64_t size) {
    return size >= tilesOfC({tileM.values[0], tileN.values[0]}) * split.values.back();
  });
  blocks = knobs.number("wgmma_blocks", grids, tiles > defaultSms ? defaultSms : 0);
  // The blocks that run together then cover about a square of C.
  band = knobs.number("wgmma_band", powersOfTwo(1, m / wgmmaRows, 16), 8 * tile.n / tile.m);

  stages = knobs.number("wgmma_stages", {2, 3, 4, 5, 6, 7, 8},
                        std::min<int64_t>(6, ceilDiv(tiles, defaultSms) * steps));
  while (stages(knobs.defaults) > 2 && whyIllegal(knobs.defaults))
    --knobs.defaults.choices[stages.knob];
}

WgmmaShape GpuWgmma::shapeOf(const Config &config) const {
  const int64_t steps = ceilDiv(k, tileK(config)),
                slices = ceilDiv(steps, ceilDiv(steps, split(config))),
                tiles = slices * tilesOfC({tileM(config), tileN(config)});
  return {.m = tileM(config),
          .n = tileN(config),
          .k = tileK(config),
          .stages = stages(config),
          .consumers = consumers(config),
          .blocks = blocks(config) > 0 ? std::min(blocks(config), tiles) : tiles,
          .band = band(config),
          .slices = slices,
          .tmaA = feedA(config) != Feed::Threads,
          .tmaB = feedB(config) != Feed::Threads,
          .tmaC = storesByTma(config) && (slices > 1 ? partialOutput : wholeOutput),
          .promotes = isFp8(a.element)};
}

std::optional<std::string> GpuWgmma::whyIllegal(const Config &config) const {
  const WgmmaShape shape = shapeOf(config);
  if (shape.rowsOfConsumer() % wgmmaRows != 0)
    return concat("two consumers that cooperate need a multiple of ", 2 * wgmmaRows,
                  " rows, and the tile has ", shape.m);
  const int64_t tiles = shape.slices * tilesOfC({shape.m, shape.n});
  if (shape.consumers == Consumers::PingPong && shape.blocks == tiles)
    return concat("ping-pong needs fewer blocks than tiles, and there are ", tiles, " of each");
  const Scalar output = (shape.slices > 1 ? partialOutput : wholeOutput).value_or(Scalar::F32);
  return firstExceeded(
      {{"sums in a thread", shape.sumRegisters(), shape.mostSumRegisters()},
       {"bytes of shared memory", shape.sharedBytes(a, b, output),
        gpuLimits(problem.target.sm).sharedBytesPerBlock},
       {"pieces of the depth", split(config), ceilDiv(k, shape.k)},
       {"steps of a block", ceilDiv(tiles, shape.blocks) * ceilDiv(k, shape.k), INT32_MAX / 2},
       {"blocks", shape.blocks, GpuLimits::gridX}});
}

std::vector<ScheduledKernel> GpuWgmma::apply(const Config &config, Symbols &symbols) const {
  const Contraction own = product.flattened(symbols);
  std::vector<ScheduledKernel> kernels;
  const auto sourceOf = [&](const Expr &operand, const Expr &mn, Scalar element, Feed feed) {
    const OperandSource source(operand, own.batch[0], mn, own.depth[0], element, symbols);
    return feed == Feed::Packed ? source.packed(problem, symbols, kernels) : source;
  };
  const OperandSource left = sourceOf(own.left, own.rows[0], a.element, feedA(config)),
                      right = sourceOf(own.right, own.columns[0], b.element, feedB(config));
  llvm::append_range(kernels, wgmmaKernels(own, left, right, shapeOf(config), symbols));
  return kernels;
}

} // namespace

std::unique_ptr<Family> makeGpuWgmma(const Problem &problem) {
  const std::optional<Contraction> product = BlockProduct::of(problem);
  std::optional<TensorCoreTypes> types =
      product && problem.target.sm == 90 ? TensorCoreTypes::of(*product, problem) : std::nullopt;
  if (!types)
    return nullptr;
  // wgmma keeps 14 bits of a sum of fp8 products, which only the precision of TF32 allows. Each fp8
  // number is also an f16.
  if (isFp8(types->a) && problem.precision < Precision::Tf32)
    types = {Scalar::F16, Scalar::F16};
  return std::make_unique<GpuWgmma>(problem, *product, *types);
}

} // namespace lowtune
