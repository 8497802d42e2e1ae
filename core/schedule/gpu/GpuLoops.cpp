// The GPU schedule for any nest: each thread takes a small tile of points.
#include "core/GpuLimits.h"
#include "core/analysis/Access.h"
#include "core/schedule/Loops.h"
#include "core/schedule/Traits.h"
#include "core/schedule/gpu/Threads.h"

#include "llvm/ADT/SmallVectorExtras.h"

namespace lowtune {

using namespace ir;

/// The number of tiles along each loop, innermost first.
static std::vector<int64_t> tileCounts(const ThreadShape &shape, llvm::ArrayRef<int64_t> extents) {
  if (shape.mapping == Mapping::Flat || extents.empty())
    return {ceilDiv(llvm::product_of(extents, int64_t{1}), shape.span(0))};
  std::vector<int64_t> counts;
  for (int64_t extent : llvm::reverse(extents))
    counts.push_back(ceilDiv(extent, shape.span(counts.size())));
  return counts;
}

std::array<int64_t, 3> ThreadShape::grid(llvm::ArrayRef<int64_t> extents) const {
  std::array<int64_t, 3> blocks{1, 1, 1};
  for (auto [d, count] : llvm::enumerate(tileCounts(*this, extents)))
    blocks[mapping == Mapping::Direct ? std::min<std::size_t>(d, 2) : 0] *= count;
  blocks[0] = ceilDiv(blocks[0], strides);
  return blocks;
}

/// How far past a multiple of `lanes` the output starts along `var`, if all its rows start alike.
static std::optional<int64_t> misalignment(const Nest &nest, const Expr &var, int64_t lanes,
                                           const Symbols &symbols) {
  for (const Access &access : accessesOf(nest.body))
    if (access.isWrite && !symbols.isPrivate(access.array) && strideOf(access.index, var) == 1)
      return asConstant((access.index - var) % lanes);
  return std::nullopt;
}

/// Widens the last loop to whole aligned vectors of the output, as the interior of a stencil needs.
static Nest aligned(Nest nest, int64_t lanes, Symbols &symbols) {
  const std::optional<int64_t> shift =
      nest.loops.empty() ? std::nullopt : misalignment(nest, nest.loops.back(), lanes, symbols);
  if (!shift)
    return nest;
  const Expr old = nest.loops.back();
  nest.loops.back() = symbols.addVariable({0, roundUp(extentOf(old) + *shift, lanes) - 1});
  const Expr position = nest.loops.back() - *shift;
  nest.body = when(both(nonNegative(position), less(position, extentOf(old))),
                   substitute(std::move(nest.body), {{old->id(), position}}));
  return nest;
}

/// One thread's share of the tile whose number along each loop, innermost first, is `tiles`.
static Block threadTile(const Nest &nest, const ThreadShape &shape, llvm::ArrayRef<Expr> tiles,
                        llvm::ArrayRef<Expr> threads, Symbols &symbols) {
  const std::vector<Expr> loops(nest.loops.rbegin(), nest.loops.rend());
  auto start = [&](std::size_t d, const Expr &element) {
    if (d > 2)
      return tiles[d];
    const Expr within = shape.cyclic ? element * shape.threads[d] + threads[d]
                                     : threads[d] * shape.tile[d] + element;
    return tiles[d] * shape.span(d) + within * (d == 0 ? shape.lanes : 1);
  };
  const auto [guard, core] = peelGuard(nest.body);
  auto inside = [&](const Substitution &point) {
    llvm::SmallVector<Expr> parts{substitute(guard, point)};
    for (const Expr &var : loops)
      parts.push_back(less(point.at(var->id()), extentOf(var)));
    return allOf(parts);
  };
  auto pointAt = [&](const Expr &element) {
    Substitution point;
    Expr rest = element;
    for (std::size_t d = 0; d < loops.size(); ++d) {
      const int64_t size = d > 2 ? 1 : shape.tile[d];
      point[loops[d]->id()] = start(d, rest % size);
      rest = rest / size;
    }
    return point;
  };

  const int64_t elements = llvm::product_of(shape.tile);
  std::vector<Group> groups;
  llvm::SmallVector<Expr> conditions;
  for (int64_t element = 0; element < elements; ++element) {
    const Substitution point = pointAt(element);
    groups.push_back(consecutive(loops[0], point.at(loops[0]->id()), shape.lanes, point));
    llvm::append_range(conditions, llvm::map_range(groups.back(), inside));
  }
  Jam jam(symbols, TargetKind::Cuda, shape.lanes, privatesOf(nest.body, symbols));
  jam.readOnly = effectsOf(nest.body).reads - effectsOf(nest.body).writes;
  // Unrolled first, a window's columns are constant shifts, and so parts of aligned vectors.
  Block whole = jam(unrollInnermost(core, shape.unroll, symbols), groups);
  if (conditions.size() == 1)
    return when(conditions[0], std::move(whole));
  // A thread at an edge takes its points one by one.
  return when(allOf(conditions), std::move(whole),
              repeat(symbols, 0, elements * shape.lanes, [&](const Expr &next) {
                Substitution point = pointAt(next / shape.lanes);
                point[loops[0]->id()] = point[loops[0]->id()] + next % shape.lanes;
                return when(inside(point), substitute(core, point));
              }));
}

ScheduledKernel ir::threadPerPoint(const Nest &original, const ThreadShape &shape,
                                   Symbols &symbols) {
  Nest nest = aligned(original, shape.lanes, symbols);
  if (shape.mapping == Mapping::Flat || nest.loops.empty()) {
    const Expr flat = symbols.addVariable({0, extentOf(nest.loops) - 1});
    nest.body = substitute(std::move(nest.body), unflatten(nest.loops, flat));
    nest.loops = {flat};
  }
  const auto extents =
      llvm::map_to_vector(nest.loops, [](const Expr &var) { return extentOf(var); });
  const std::vector<int64_t> counts = tileCounts(shape, extents);
  const std::array<int64_t, 3> grid = shape.grid(extents);

  ScheduledKernel kernel;
  const std::size_t dimensions = std::min<std::size_t>(counts.size(), 3);
  for (std::size_t d = 0; d < (shape.mapping == Mapping::Direct ? dimensions : 1); ++d)
    kernel.blocks.push_back(symbols.addVariable({0, grid[d] - 1}));
  for (std::size_t d = 0; d < dimensions; ++d)
    kernel.threads.push_back(symbols.addVariable({0, shape.threads[d] - 1}));
  kernel.body = repeat(symbols, 0, shape.strides, [&](const Expr &stride) {
    // The last dimension in use counts all the loops that are left; past the end, no point is
    // inside.
    std::vector<Expr> tiles = kernel.blocks;
    tiles[0] = tiles[0] + stride * grid[0];
    while (tiles.size() < counts.size()) {
      const Expr rest = tiles.back();
      tiles.back() = rest % counts[tiles.size() - 1];
      tiles.push_back(rest / counts[tiles.size() - 1]);
    }
    return threadTile(nest, shape, tiles, kernel.threads, symbols);
  });
  return kernel;
}

namespace {

class GpuLoops : public Family {
public:
  explicit GpuLoops(const Problem &problem) : problem(problem), loops(problem.nest.loops) {}

  std::string name() const override { return "loops"; }
  int merit() const override { return 0; }
  void declare(Knobs &knobs) override;
  std::optional<std::string> whyIllegal(const Config &config) const override;
  std::vector<ScheduledKernel> apply(const Config &config, Symbols &symbols) const override;

private:
  ThreadShape shapeOf(const Config &config) const;

  /// Past this many instructions, compiling takes longer than the variant can be worth.
  static constexpr int64_t codeLimit = 1000;

  const Problem &problem;
  const std::vector<Expr> &loops;
  Setting<Mapping> mapping;
  Setting<std::vector<int>> order;
  std::array<Number, 3> threads;
  std::array<Number, 2> tile;
  Number lanes, strides, unroll, split;
  Setting<bool> cyclic;
  int64_t size = 0, stack = 0;
};

void GpuLoops::declare(Knobs &knobs) {
  size = std::max<int64_t>(codeSize(problem), 1);
  stack = std::max<int64_t>(privateBytes(problem), 1);
  const int64_t points = extentOf(loops);
  const auto orders = loopOrders(loops.size());
  const auto best = llvm::min_element(orders, [&](const auto &a, const auto &b) {
    return scatterCost(problem, loops[a.second.back()]) <
           scatterCost(problem, loops[b.second.back()]);
  });
  order = knobs.choice("order", orders, best - orders.begin());
  std::vector<std::pair<std::string, Mapping>> mappings{{"flat", Mapping::Flat}};
  if (loops.size() > 1)
    mappings.insert(mappings.end(),
                    {{"direct", Mapping::Direct}, {"collapsed", Mapping::Collapsed}});

  // A thread tile pays where points share their operands; otherwise whole warps and wide accesses
  // do.
  const int64_t alongX = loops.empty() ? 1 : extentOf(loops[best->second.back()]);
  const int64_t alongY = loops.size() < 2 ? 1 : extentOf(loops[*(best->second.end() - 2)]);
  const int64_t room = std::min({points / fullCard, codeLimit / size, privateBytesLimit / stack});
  const bool tiled = hasLoops(problem.nest.body) && alongX >= 64 && alongY >= 32 && room >= 4;
  mapping = knobs.choice("mapping", mappings, tiled ? 2 : 0);
  const Condition planar = knobs.isNot(mapping, Mapping::Flat);
  const int64_t longest =
      loops.empty() ? 1 : extentOf(*llvm::max_element(loops, [](const Expr &a, const Expr &b) {
        return extentOf(a) < extentOf(b);
      }));
  auto reach = [&](std::size_t d) { return loops.size() > d ? longest : 1; };
  threads = {
      knobs.number(
          "block_x",
          powersOfTwo(loops.size() > 1 ? 1 : std::min<int64_t>(32, llvm::PowerOf2Ceil(points)),
                      points, 1024),
          tiled ? 32 : 128),
      knobs.number("block_y", powersOfTwo(1, reach(1), 64), tiled ? 4 : 1, planar),
      knobs.number("block_z", powersOfTwo(1, reach(2), 8), 1, planar)};
  tile = {knobs.number("tile_x", upTo({1, 2, 3, 4, 8}, points), 1),
          knobs.number("tile_y", upTo({1, 2, 3, 4, 8}, reach(1)), tiled ? 4 : 1, planar)};
  const int64_t widest = std::min(8, 16 / typicalElementBytes(problem));
  const bool alignable = !loops.empty() && misalignment(problem.nest, loops[best->second.back()],
                                                        widest, problem.symbols);
  lanes = knobs.number(
      "vector", powersOfTwo(1, points, widest),
      alignable && room >= widest * (tiled ? 4 : 1) && (!tiled || alongX >= 32 * widest) ? widest
                                                                                         : 1);
  cyclic = knobs.choice<bool>("layout", {{"blocked", false}, {"cyclic", true}}, 1,
                              knobs.isNot(tile[0], 1) || (planar && knobs.isNot(tile[1], 1)));
  strides = knobs.number("grid_stride", upTo({1, 2, 4, 16}, points / 32), 1);
  const int64_t depth = longestUnrollableLoop(problem.nest.body);
  unroll = knobs.number("unroll", upTo({1, 2, 4, 8, 16}, depth),
                        std::min<int64_t>(4, codeLimit / size / (4 * widest)));

  const std::optional<std::size_t> at =
      points < fullCard ? splittableLoop(problem.nest, problem.symbols) : std::nullopt;
  const int64_t pieces =
      at && !loops.empty() ? extentOf(problem.nest.body[*at].as<For>()->var) / 16 : 1;
  split =
      knobs.number("split", powersOfTwo(1, pieces, std::min<int64_t>(256, 4 * fullCard / points)),
                   tiled ? 1 : std::min(pieces / 8, fullCard / points / 2));
}

ThreadShape GpuLoops::shapeOf(const Config &config) const {
  ThreadShape shape{mapping(config),         {threads[0](config), 1, 1},
                    {tile[0](config), 1, 1}, lanes(config),
                    cyclic(config),          strides(config),
                    unroll(config)};
  if (shape.mapping != Mapping::Flat) {
    shape.threads = {threads[0](config), threads[1](config), threads[2](config)};
    shape.tile[1] = tile[1](config);
  }
  return shape;
}

std::optional<std::string> GpuLoops::whyIllegal(const Config &config) const {
  const ThreadShape shape = shapeOf(config);
  std::vector<int64_t> extents;
  if (split(config) > 1)
    extents.push_back(split(config));
  for (int d : order(config))
    extents.push_back(extentOf(loops[d]));
  const int64_t block = llvm::product_of(shape.threads),
                elements = llvm::product_of(shape.tile) * shape.lanes;
  const std::array<int64_t, 3> grid = shape.grid(extents);
  if (auto why = exceeds("threads in a block", block, GpuLimits::threadsPerBlock))
    return why;
  if (auto why = exceeds("blocks along x", grid[0], GpuLimits::gridX))
    return why;
  if (auto why = exceeds("blocks along y or z", std::max(grid[1], grid[2]), GpuLimits::gridYZ))
    return why;
  if (block < std::min<int64_t>(GpuLimits::warpSize, extentOf(loops) / 8))
    return "a block is less than a warp";
  const std::vector<int64_t> sides = shape.mapping == Mapping::Flat
                                         ? std::vector{llvm::product_of(extents, int64_t{1})}
                                         : std::vector(extents.rbegin(), extents.rend());
  for (std::size_t d = 0; d < sides.size(); ++d)
    if (auto why = exceeds("the side of a block's tile", shape.span(d), 2 * sides[d]))
      return why;
  if (auto why =
          exceeds("bytes of private memory", stack * elements, std::max(stack, privateBytesLimit)))
    return why;
  if (auto why = exceeds("points in a thread's tile", elements,
                         std::min<int64_t>(64, GpuLimits::registersPerSm / block / 2)))
    return why;
  return exceeds("instructions in a thread's tile", size * elements * shape.unroll,
                 std::max(size, codeLimit));
}

std::vector<ScheduledKernel> GpuLoops::apply(const Config &config, Symbols &symbols) const {
  Nest nest = problem.nest;
  for (auto [position, d] : llvm::enumerate(order(config)))
    nest.loops[position] = loops[d];
  if (split(config) == 1)
    return {threadPerPoint(nest, shapeOf(config), symbols)};
  const auto [pieces, total] = splitReduction(nest, split(config), 1, symbols);
  return {threadPerPoint(pieces, shapeOf(config), symbols), finishReduction(total, symbols)};
}

} // namespace

std::unique_ptr<Family> makeGpuLoops(const Problem &problem) {
  return std::make_unique<GpuLoops>(problem);
}

} // namespace lowtune
