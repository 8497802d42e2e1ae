// The CPU schedule for affine nests with dependences or triangular bounds: the phases of
// polyhedral/Tiler.h, with their tiles dealt out to the threads and their boxes in vectors.
#include "core/polyhedral/Launches.h"
#include "core/schedule/cpu/BoxKernels.h"
#include "core/schedule/cpu/Tiling.h"

namespace lowtune {
namespace {

using namespace ir;
using namespace polyhedral;

/// Threads take the tiles in turn. Outside a wavefront every other round runs backwards, which
/// evens out a triangle: 0 1 1 0 0 1 1 0.
Expr ownerOf(const Phase &phase, int64_t threads) {
  const Expr &var = phase.tiles.front().var;
  const Expr tile = var - var->range.lo, turn = tile % (2 * threads);
  return phase.isWavefront ? tile % threads : minimum(turn, 2 * threads - 1 - turn);
}

ScheduledKernel kernelOf(const Phase &phase, int64_t most, Symbols &symbols) {
  if (!phase.isParallel())
    return {.body = inLoops(phase.tiles, phase.body)};
  const llvm::ArrayRef<For> tiles = phase.tiles;
  const int64_t threads = std::min(most, extentOf(tiles.front().var));
  const Expr thread = symbols.addVariable({0, threads - 1});
  return {.blocks = {thread},
          .body = inLoops(tiles.front(), when(equal(ownerOf(phase, threads), thread),
                                              inLoops(tiles.drop_front(), phase.body)))};
}

class CpuPolyhedral : public Family {
public:
  CpuPolyhedral(const Problem &problem, std::unique_ptr<const Tiler> tiler)
      : problem(problem), tiler(std::move(tiler)), main(this->tiler->mainBand()) {}

  std::string name() const override { return "polyhedral"; }
  int merit() const override;
  void declare(Knobs &knobs) override;
  std::optional<std::string> whyIllegal(const Config &config) const override;
  std::vector<ScheduledKernel> apply(const Config &config, Symbols &symbols) const override;

private:
  using Kind = MainBand::Kind;
  TileSizes preferredSizes() const;
  void declareTiles(Knobs &knobs);

  const Problem &problem;
  std::unique_ptr<const Tiler> tiler;
  const MainBand &main;
  Number steps, rows, columns, threads, blockVectors;
  Number blockRows{.values = {1}}, depth{.values = {128}};
  Setting<bool> skews{.values = {false}}, gathers = skews, aligns = skews;
};

int CpuPolyhedral::merit() const {
  constexpr double worthTiles = 1 << 16;
  const bool gains = main.accumulates() ? main.kind == Kind::Product : problem.nest.loops.empty();
  return gains && tiler->operations() >= worthTiles ? 1 : -1;
}

TileSizes CpuPolyhedral::preferredSizes() const {
  const TileSizes &extents = tiler->extents();
  // Each thread should find a few tiles.
  auto shared = [&](int64_t size, int64_t extent) {
    return std::min(size, std::max<int64_t>(extent / (4 * problem.target.threads), 16));
  };
  const int64_t panel = 4 * problem.target.cpu.vectorBits / 8 / main.elementBytes;
  // What is left beside a factorisation's product grows with the tile, and is least in a square.
  const int64_t side = extents.columns > 1000 ? 64 : 32;
  switch (main.kind) {
  case Kind::Product:
    if (main.hasParallelLoop)
      return {extents.steps, main.hasParallelRows ? 256 : 24, panel};
    return main.needsSkew ? TileSizes{extents.steps, 16, 2 * side}
                          : TileSizes{extents.steps, side, side};
  case Kind::Reduction:
    return {extents.steps, 32, 32};
  case Kind::Stencil:
    return {8, main.needsSkew ? 16 : shared(32, extents.rows), extents.columns < 1024 ? 1024 : 512};
  case Kind::Recurrence:
    return {8, shared(main.needsSkew ? 16 : 128, extents.rows), shared(256, extents.columns)};
  case Kind::Map:
    break;
  }
  return {8, shared(64, extents.rows), 1024};
}

void CpuPolyhedral::declareTiles(Knobs &knobs) {
  auto size = [&](const char *name, std::vector<int64_t> values, int64_t extent, int64_t wanted) {
    std::erase_if(values, [&](int64_t value) { return value >= extent; });
    values.push_back(extent);
    return knobs.number(name, std::move(values), wanted);
  };
  const TileSizes &extents = tiler->extents(), preferred = preferredSizes();
  steps = size("tile_steps",
               main.accumulates() ? std::vector<int64_t>{16, 256} : powersOfTwo(2, 64, 64),
               extents.steps, preferred.steps);
  rows = size("tile_rows", {4, 8, 16, 24, 32, 48, 64, 96, 128, 256}, extents.rows, preferred.rows);
  columns = size("tile_columns", powersOfTwo(8, 1024, 1024), extents.columns, preferred.columns);
  // A wavefront launches many times.
  const double launches = main.hasParallelLoop ? 1 : 64;
  threads =
      declareThreads(knobs, "tile_threads", problem.target.threads, tiler->operations() / launches);
}

void CpuPolyhedral::declare(Knobs &knobs) {
  declareTiles(knobs);
  gathers.values = {main.hasParallelLoop};
  if (main.needsSkew) {
    skews = knobs.flag("skew_points", !main.accumulates());
    gathers = knobs.flag("box_gathers", false, knobs.is(skews, true));
  }
  // A stencil's rows share loads.
  const bool isProduct = main.kind == Kind::Product, isStencil = main.kind == Kind::Stencil;
  const bool isWide = problem.target.cpu.vectorRegisters >= 32;
  if (main.accumulates() || !main.needsSkew) {
    blockRows = knobs.number("box_rows", upTo({1, 2, 4, 6, 8}, isProduct ? 8 : 4),
                             main.accumulates() || isStencil ? 4 : 1);
    aligns = knobs.flag("box_aligned", main.kind == Kind::Map);
  }
  blockVectors = knobs.number("box_vectors", {1, 2, 4},
                              isProduct && isWide ? 4
                              : isStencil         ? 1
                                                  : 2);
  if (isProduct)
    depth = knobs.number("box_depth", {64, 128, 256}, 128);
}

std::optional<std::string> CpuPolyhedral::whyIllegal(const Config &config) const {
  return firstExceeded({{"vectors in a block", blockRows(config) * blockVectors(config),
                         main.accumulates() ? problem.target.cpu.vectorRegisters * 3 / 4 : 4}});
}

std::vector<ScheduledKernel> CpuPolyhedral::apply(const Config &config, Symbols &symbols) const {
  const BoxBlocking tuned{.vectorBytes = problem.target.cpu.vectorBits / 8,
                          .rows = blockRows(config),
                          .vectors = blockVectors(config),
                          .depth = depth(config),
                          .isAligned = aligns(config),
                          .gathers = gathers(config)};
  // Beside a product, maps are the lesser work.
  const BoxBlocking lesser{
      .vectorBytes = tuned.vectorBytes, .isAligned = tuned.isAligned, .gathers = true};
  const BoxKernels boxes(tuned, main.accumulates() ? lesser : tuned, symbols);
  const TilingOptions options{
      {steps(config), rows(config), columns(config)}, threads(config) > 1, skews(config)};
  return kernelsOf(tiler->tile(options, boxes, symbols),
                   [&](const Phase &phase) { return kernelOf(phase, threads(config), symbols); });
}

} // namespace

std::unique_ptr<Family> makeCpuPolyhedral(const Problem &problem) {
  std::unique_ptr<const Tiler> tiler = Tiler::of(problem.nest, problem.symbols, problem.precision);
  return tiler ? std::make_unique<CpuPolyhedral>(problem, std::move(tiler)) : nullptr;
}

} // namespace lowtune
