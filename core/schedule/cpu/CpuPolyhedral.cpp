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
      : problem(problem), tiler(std::move(tiler)) {}

  std::string name() const override { return "polyhedral"; }
  int merit() const override;
  void declare(Knobs &knobs) override;
  std::optional<std::string> whyIllegal(const Config &config) const override;
  std::vector<ScheduledKernel> apply(const Config &config, Symbols &symbols) const override;

private:
  using Kind = MainBand::Kind;
  TileSizes preferredSizes() const;

  const Problem &problem;
  std::unique_ptr<const Tiler> tiler;
  Number steps, rows, columns, threads, blockRows, blockVectors, depth;
  Setting<bool> skews{.values = {false}}, gathers = skews, aligns;
};

int CpuPolyhedral::merit() const {
  constexpr double worthTiles = 1 << 16;
  const Kind kind = tiler->mainBand().kind;
  const bool gains =
      kind == Kind::Product || (problem.nest.loops.empty() && kind != Kind::Reduction);
  return gains && tiler->operations() >= worthTiles ? 1 : -1;
}

TileSizes CpuPolyhedral::preferredSizes() const {
  const TileSizes &extents = tiler->extents();
  const MainBand &main = tiler->mainBand();
  // Each thread should find a few tiles.
  auto shared = [&](int64_t size, int64_t extent) {
    return std::min(size, std::max<int64_t>(extent / (4 * problem.target.threads), 16));
  };
  const int64_t panel = 4 * problem.target.cpu.vectorBits / 8 / main.elementBytes;
  switch (main.kind) {
  case Kind::Product:
    if (main.hasParallelLoop)
      return {extents.steps, main.hasParallelRows ? 256 : 24, panel};
    return {extents.steps, shared(96, extents.rows), extents.columns > 1000 ? 64 : 32};
  case Kind::Reduction:
    return {extents.steps, 32, 32};
  case Kind::Stencil:
    return {8, shared(16, extents.rows), extents.columns < 1024 ? 1024 : 512};
  case Kind::Recurrence:
    return {8, shared(128, extents.rows), shared(128, extents.columns)};
  case Kind::Map:
    break;
  }
  return {8, shared(64, extents.rows), 1024};
}

void CpuPolyhedral::declare(Knobs &knobs) {
  auto size = [&](const char *name, std::vector<int64_t> values, int64_t extent, int64_t wanted) {
    std::erase_if(values, [&](int64_t value) { return value >= extent; });
    values.push_back(extent);
    return knobs.number(name, std::move(values), wanted);
  };
  const TileSizes &extents = tiler->extents(), preferred = preferredSizes();
  const Kind kind = tiler->mainBand().kind;
  const bool accumulates = kind == Kind::Product || kind == Kind::Reduction;
  steps =
      size("tile_steps", accumulates ? std::vector<int64_t>{16, 64, 256} : powersOfTwo(2, 64, 64),
           extents.steps, preferred.steps);
  rows = size("tile_rows", {4, 8, 16, 24, 32, 48, 64, 96, 128, 256}, extents.rows, preferred.rows);
  columns = size("tile_columns", powersOfTwo(8, 1024, 1024), extents.columns, preferred.columns);
  if (!tiler->mainBand().hasParallelLoop && kind != Kind::Map)
    skews = knobs.flag("skew_points", !accumulates);
  if (!accumulates)
    gathers = knobs.flag("box_gathers", tiler->mainBand().hasParallelLoop);
  aligns = knobs.flag("box_aligned", extents.columns >= 128 || kind == Kind::Map);
  // A wavefront launches many times.
  const double launches = tiler->mainBand().hasParallelLoop ? 1 : 64;
  threads =
      declareThreads(knobs, "tile_threads", problem.target.threads, tiler->operations() / launches);

  const bool isWide = problem.target.cpu.vectorRegisters >= 32;
  blockRows = knobs.number("box_rows", {1, 2, 4, 6, 8}, accumulates ? 6 : 1);
  blockVectors = knobs.number("box_vectors", {1, 2, 4}, kind == Kind::Product && isWide ? 4 : 2);
  depth = knobs.number(
      "box_depth", kind == Kind::Product ? powersOfTwo(32, 256, 256) : std::vector<int64_t>{128},
      128);
}

std::optional<std::string> CpuPolyhedral::whyIllegal(const Config &config) const {
  const int64_t block = blockRows(config) * blockVectors(config);
  const Kind kind = tiler->mainBand().kind;
  const bool accumulates = kind == Kind::Product || kind == Kind::Reduction;
  return firstExceeded({{"vectors in a block", block,
                         accumulates ? problem.target.cpu.vectorRegisters * 3 / 4 : 4}});
}

std::vector<ScheduledKernel> CpuPolyhedral::apply(const Config &config, Symbols &symbols) const {
  const Kind kind = tiler->mainBand().kind;
  const BoxBlocking main{problem.target.cpu.vectorBits / 8,
                         blockRows(config),
                         blockVectors(config),
                         depth(config),
                         aligns(config),
                         gathers(config)};
  const BoxBlocking plain{main.vectorBytes};
  const BoxKernels boxes(main, kind == Kind::Product || kind == Kind::Reduction ? plain : main,
                         symbols);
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
