// The GPU schedule for affine nests with dependences or triangular bounds: the phases of
// polyhedral/Tiler.h, with a block for each tile and a launch for each wavefront of tiles. Or one
// block runs all tiles in a single launch, and has barriers in place of the others.
#include "core/polyhedral/Launches.h"
#include "core/schedule/Family.h"
#include "core/schedule/Loops.h"
#include "core/schedule/gpu/BlockBoxes.h"
#include "core/schedule/gpu/TeamPerPoint.h"

namespace lowtune {
namespace {

using namespace ir;
using namespace polyhedral;

/// The grid is as large as the widest wavefront, and blocks with no tile leave at once.
ScheduledKernel kernelOf(const Phase &phase, const Expr &thread, Symbols &symbols) {
  if (!phase.isParallel())
    return {.threads = {thread}, .body = inLoops(phase.tiles, phase.body)};
  std::vector<Expr> places;
  for (const auto [loop, width] : llvm::zip_equal(phase.tiles, phase.widths)) {
    if (!isParallel(loop) || extentOf(places) * width > GpuLimits::gridX)
      break;
    places.push_back(symbols.addVariable({0, width - 1}));
  }
  const llvm::ArrayRef<For> loops = phase.tiles;
  Block body = inLoops(loops.drop_front(places.size()), phase.body);
  for (std::size_t at = places.size(); at-- > 0;)
    body = atIteration(loops[at], loops[at].begin + places[at], std::move(body), symbols);
  return blockPerTile(places, thread, std::move(body), symbols);
}

class GpuPolyhedral : public Family {
public:
  GpuPolyhedral(const Problem &problem, std::unique_ptr<const Tiler> tiler)
      : problem(problem), tiler(std::move(tiler)), main(this->tiler->mainBand()) {}

  std::string name() const override { return "polyhedral"; }
  int merit() const override;
  void declare(Knobs &knobs) override;
  std::optional<std::string> whyIllegal(const Config &) const override { return std::nullopt; }
  std::vector<ScheduledKernel> apply(const Config &config, Symbols &symbols) const override;

private:
  using Kind = MainBand::Kind;
  struct Defaults {
    TileSizes sizes;
    int64_t threads;
  };
  bool suitsOneBlock() const;
  Defaults defaultsFor(bool isOneBlock) const;

  const Problem &problem;
  std::unique_ptr<const Tiler> tiler;
  const MainBand &main;
  Number steps, rows, columns, threads;
  Setting<bool> oneBlock;
  Setting<bool> skews{.values = {false}}, addsWavefront{.values = {false}},
      stages{.values = {false}};
};

/// Whether `rows` can give a team all the loops of a point.
bool isWorkForTeams(const Problem &problem) {
  return suitsTeams(problem.nest, problem.symbols) &&
         llvm::none_of(peelGuard(problem.nest.body).second, [](const Stmt &stmt) {
           const For *loop = stmt.as<For>();
           return loop && loop->kind == LoopKind::Sequential;
         });
}

int GpuPolyhedral::merit() const {
  constexpr double worthBlock = 1024;
  const int64_t points = extentOf(problem.nest.loops);
  const bool findsThreads = main.parallelDimensions > std::ssize(problem.nest.loops) ||
                            (points == 1 && main.accumulates());
  const bool hasFew = points < (isWorkForTeams(problem) ? largeCardSms / 8 : largeCardThreads / 8);
  return findsThreads && hasFew && tiler->operations() >= worthBlock * static_cast<double>(points)
             ? 2
             : -2;
}

/// Whether one multiprocessor would be done sooner than the launches for all.
bool GpuPolyhedral::suitsOneBlock() const {
  constexpr double smallWork = 1 << 20, workOfLaunch = 1 << 15;
  const int64_t timeSteps = main.kind == Kind::Stencil ? tiler->extents().steps : 1;
  return main.parallelDimensions == 0 ||
         tiler->operations() <=
             std::max(smallWork, workOfLaunch * static_cast<double>(main.repeats * timeSteps));
}

GpuPolyhedral::Defaults GpuPolyhedral::defaultsFor(bool isOneBlock) const {
  const TileSizes &extents = tiler->extents();
  if (isOneBlock && main.kind != Kind::Product)
    return {extents, main.kind == Kind::Recurrence ? 256 : 512};
  switch (main.kind) {
  case Kind::Product: {
    const int64_t points = extents.rows * extents.columns;
    if (main.hasParallelLoop && main.hasParallelRows) {
      const int64_t side = points >= 2 * largeCardSms * 64 * 64 ? 64 : 32;
      return {{extents.steps, side, side}, 256};
    }
    // Each wavefront waits for the steps of a diagonal tile, until the other tiles fill the card.
    const int64_t side = main.hasParallelLoop || isOneBlock || points > 1000 * 1000 ? 32 : 16;
    return {{side, side, side}, 256};
  }
  case Kind::Reduction:
    return {{64, 64, 64}, 256};
  case Kind::Stencil:
    if (extents.rows == 1)
      return main.needsSkew ? Defaults{{128, 1, 128}, 128} : Defaults{{64, 1, 1024}, 512};
    return main.needsSkew ? Defaults{{8, 16, 32}, 128} : Defaults{{8, 32, 32}, 256};
  case Kind::Recurrence:
    return {{8, 128, 128}, 128};
  case Kind::Map:
    break;
  }
  return {{8, extents.rows / (8 * largeCardSms), 256}, 256};
}

void GpuPolyhedral::declare(Knobs &knobs) {
  const bool isSmall = suitsOneBlock();
  oneBlock = knobs.flag("one_block", isSmall);
  const auto [sizes, wantedThreads] = defaultsFor(isSmall);
  auto size = [&](const char *name, int64_t least, int64_t most, int64_t extent, int64_t wanted) {
    std::vector<int64_t> values = powersOfTwo(least, most, most);
    std::erase_if(values, [&](int64_t value) { return value >= extent; });
    values.push_back(extent);
    return knobs.number(name, std::move(values), wanted);
  };
  const TileSizes &extents = tiler->extents();
  steps = size("tile_steps", main.accumulates() ? 16 : 2, 256, extents.steps, sizes.steps);
  rows = size("tile_rows", main.kind == Kind::Map ? 1 : 4, 256, extents.rows, sizes.rows);
  columns = size("tile_columns", 8, 1024, extents.columns, sizes.columns);
  threads = knobs.number("tile_threads", powersOfTwo(warpSize, 512, 512), wantedThreads);
  if (main.kind == Kind::Map)
    return;
  skews = knobs.flag("skew_points", true);
  if (main.kind == Kind::Product)
    stages = knobs.flag("stage_operands", true);
  if (main.hasParallelLoop)
    addsWavefront = knobs.flag("add_wavefront", true, knobs.is(oneBlock, false));
}

std::vector<ScheduledKernel> GpuPolyhedral::apply(const Config &config, Symbols &symbols) const {
  const Expr thread = symbols.addVariable({0, threads(config) - 1});
  const TilingOptions options{.sizes = {steps(config), rows(config), columns(config)},
                              .isParallel = !oneBlock(config),
                              .skews = skews(config),
                              .mostSkewed = 4,
                              .fewestTiles = addsWavefront(config) ? 4 * largeCardSms : 1};
  StagedSums staged(thread, symbols);
  const BlockBoxes boxes(thread, stages(config) ? &staged : nullptr, symbols);
  std::vector<ScheduledKernel> kernels =
      kernelsOf(tiler->tile(options, boxes, symbols),
                [&](const Phase &phase) { return kernelOf(phase, thread, symbols); });
  for (ScheduledKernel &kernel : kernels)
    if (kernel.blocks.empty())
      kernel.blocks = {symbols.addVariable({0, 0})};
  return kernels;
}

} // namespace

std::unique_ptr<Family> makeGpuPolyhedral(const Problem &problem) {
  const bool hasOneThread = problem.nest.loops.empty() && !isWorkForTeams(problem);
  std::unique_ptr<const Tiler> tiler =
      Tiler::of(problem.nest, problem.symbols, problem.precision, hasOneThread);
  return tiler ? std::make_unique<GpuPolyhedral>(problem, std::move(tiler)) : nullptr;
}

} // namespace lowtune
