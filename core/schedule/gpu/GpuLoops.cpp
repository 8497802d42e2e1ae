// The GPU schedule for any nest: each thread takes a small tile of points.
#include "core/schedule/Loops.h"
#include "core/schedule/Traits.h"
#include "core/schedule/gpu/Quantized.h"
#include "core/schedule/gpu/RegisterLimit.h"
#include "core/schedule/gpu/Reuse.h"
#include "core/schedule/gpu/TeamPerPoint.h"
#include "core/schedule/gpu/ThreadPerPoint.h"

namespace lowtune {
namespace {

using namespace ir;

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
  /// Where few points stream through a long reduction, as in a skinny product, the tile that lets a
  /// thread load each 16 bytes once. `order` is that of the loops.
  std::optional<ThreadShape> streamingShape(llvm::ArrayRef<int> order) const;

  /// Past this many instructions, compiling takes longer than the variant can be worth.
  static constexpr int64_t codeLimit = 1000;

  /// Of a reduction, which is split across the groups of quantised weights as well as between them.
  int64_t lengthOf(const For &reduction) const {
    Symbols scratch = problem.symbols;
    return extentOf(isQuantized ? collapsed(reduction, scratch).var : reduction.var);
  }

  const Problem &problem;
  const bool isQuantized = readsQuantized(problem.nest.body);
  const std::vector<Expr> &loops;
  Setting<Mapping> mapping;
  Setting<std::vector<int>> order;
  std::array<Number, 3> threads;
  std::array<Number, 2> tile;
  Number lanes, strides, unroll, split;
  Setting<bool> cyclic;
  RegisterLimit registers;
  int64_t size = 0, stack = 0;
};

std::optional<ThreadShape> GpuLoops::streamingShape(llvm::ArrayRef<int> order) const {
  const std::optional<std::size_t> at = splittableLoop(problem.nest, problem.symbols);
  if (!at || loops.empty() || extentOf(loops) >= largeCardThreads)
    return std::nullopt;
  const For &reduction = *problem.nest.body[*at].as<For>();
  const Expr &x = loops[order.back()];
  ThreadShape shape{.lanes = widestVector(problem.target, typicalElementBytes(problem))};
  // Four-bit weights, of which a thread should load a whole word.
  if (isQuantized && hasGaps(reduction.body, x))
    shape.lanes = 8;
  if (loops.size() > 1)
    if (const Expr &y = loops[*(order.end() - 2)];
        extentOf(y) <= mostJammed && sharesLoads(problem.nest, y, problem.symbols))
      shape.tile[1] = extentOf(y);
  const int64_t elements = shape.lanes * shape.tile[1];
  // Pieces of 32 iterations must leave a few warps for each multiprocessor.
  const bool isLong =
      extentOf(loops) / elements * (reduction.staticExtent() ? lengthOf(reduction) / 32 : 0) >=
      largeCardThreads / 16;
  const bool hasVectors = extentOf(x) % shape.lanes == 0 && extentOf(x) >= warpSize * shape.lanes &&
                          (isQuantized || !hasGaps(reduction.body, x));
  const bool fits = size * elements <= codeLimit && stack * elements <= privateBytesLimit;
  return isLong && hasVectors && fits ? std::optional(shape) : std::nullopt;
}

/// Whether vectors are sized for 32 bits, while the largest array has 16.
bool widensHalves(const Problem &problem) {
  const ArrayId largest =
      std::ranges::max(effectsOf(problem.nest.body).reads, {},
                       [&](ArrayId array) { return problem.symbols[array].size; });
  return byteSize(problem.symbols[largest].element) == 2 && typicalElementBytes(problem) == 4;
}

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
  const int64_t room =
      std::min({points / largeCardThreads, codeLimit / size, privateBytesLimit / stack});
  const bool tiled = hasLoops(problem.nest.body) && alongX >= 64 && alongY >= 32 && room >= 4;
  const std::optional<ThreadShape> streaming = streamingShape(best->second);
  const int64_t tileY = tiled ? 4 : streaming.value_or(ThreadShape()).tile[1];
  mapping = knobs.choice("mapping", mappings, tileY > 1 ? 2 : 0);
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
          tiled ? 32 : std::min<int64_t>(128, streaming ? alongX / streaming->lanes : 128)),
      knobs.number("block_y", powersOfTwo(1, reach(1), 64), tiled ? 4 : 1, planar),
      knobs.number("block_z", powersOfTwo(1, reach(2), 8), 1, planar)};
  std::vector<int64_t> heights = upTo({1, 2, 3, 4, 8}, reach(1));
  heights.push_back(streaming ? tileY : 1);
  tile = {knobs.number("tile_x", upTo({1, 2, 3, 4, 8}, points), 1),
          knobs.number("tile_y", heights, tileY, planar)};
  const int64_t widest = widestVector(problem.target, typicalElementBytes(problem));
  const bool alignable = !loops.empty() && misalignment(problem.nest, loops[best->second.back()],
                                                        widest, problem.symbols);
  const bool hasRoom = room >= widest * (tiled ? 4 : 1) && (!tiled || alongX >= 32 * widest);
  lanes = knobs.number("vector", powersOfTwo(1, points, isQuantized ? 16 : widest),
                       streaming ? streaming->lanes : (alignable && hasRoom ? widest : 1));
  cyclic = knobs.choice<bool>("layout", {{"blocked", false}, {"cyclic", true}}, 1,
                              knobs.isNot(tile[0], 1) || (planar && knobs.isNot(tile[1], 1)));
  strides = knobs.number("grid_stride", upTo({1, 2, 4, 16}, points / 32), 1);
  const int64_t depth = longestUnrollableLoop(problem.nest.body);
  unroll =
      knobs.number("unroll", upTo({1, 2, 4, 8, 16}, depth),
                   streaming ? std::min<int64_t>(8, codeLimit / size / (tileY * streaming->lanes))
                             : std::min<int64_t>(4, codeLimit / size / (4 * widest)));

  // Where the points do not fill the card, a reduction is cut into pieces of 16 iterations at
  // least, and by default of 128, or of 64 vectors.
  const std::optional<std::size_t> at =
      points < largeCardThreads ? splittableLoop(problem.nest, problem.symbols) : std::nullopt;
  const int64_t pieces =
      at && !loops.empty() ? lengthOf(*problem.nest.body[*at].as<For>()) / 16 : 1;
  const int64_t tiles = streaming ? points / (tileY * streaming->lanes) : points;
  // Threads that load less than 16 bytes at a time must be more, to keep as much in flight.
  const int64_t crowd = !streaming ? 1 : (isQuantized ? 8 : (widensHalves(problem) ? 4 : 1));
  split = knobs.number("split",
                       powersOfTwo(1, pieces, std::min<int64_t>(256, 4 * largeCardThreads / tiles)),
                       tiled ? 1
                             : std::min(pieces / (streaming ? 4 : 8),
                                        crowd * largeCardThreads / tiles / (streaming ? 4 : 2)));
  // A few operations without a loop need few registers in any case.
  const bool isLarge = hasLoops(problem.nest.body) || size >= 32;
  registers.declare(knobs, "registers",
                    isLarge ? std::vector<int64_t>{32, 64, 128} : std::vector<int64_t>{});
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
  if (auto why =
          firstExceeded({{"threads in a block", block, GpuLimits::threadsPerBlock},
                         {"blocks along x", grid[0], GpuLimits::gridX},
                         {"blocks along y or z", std::max(grid[1], grid[2]), GpuLimits::gridYZ}}))
    return why;
  if (block < std::min<int64_t>(warpSize, extentOf(loops) / 8))
    return "a block is less than a warp";
  const std::vector<int64_t> sides = shape.mapping == Mapping::Flat
                                         ? std::vector{llvm::product_of(extents, int64_t{1})}
                                         : std::vector(extents.rbegin(), extents.rend());
  for (std::size_t d = 0; d < sides.size(); ++d)
    if (auto why = firstExceeded({{"the side of a block's tile", shape.span(d), 2 * sides[d]}}))
      return why;
  // A point takes two registers at the least.
  return firstExceeded(
      {{"bytes of private memory", stack * elements, std::max(stack, privateBytesLimit)},
       {"points in a thread's tile", elements,
        std::min<int64_t>(64, GpuLimits::registersPerSm / block / 2)},
       {"instructions in a thread's tile", size * elements * shape.unroll,
        std::max(size, codeLimit)}});
}

std::vector<ScheduledKernel> GpuLoops::apply(const Config &config, Symbols &symbols) const {
  Nest nest = problem.nest;
  for (auto [position, d] : llvm::enumerate(order(config)))
    nest.loops[position] = loops[d];
  if (split(config) == 1)
    return {registers.applied(config, threadPerPoint(nest, shapeOf(config), symbols))};
  if (isQuantized) {
    For &loop = *nest.body[*splittableLoop(nest, symbols)].as<For>();
    loop = collapsed(loop, symbols);
  }
  std::vector<ScheduledKernel> kernels;
  for (const Nest &part : splitReduction(nest, split(config), 1, symbols))
    kernels.push_back(
        runsPieces(part, nest)
            ? registers.applied(config, threadPerPoint(part, shapeOf(config), symbols))
            : finishReduction(part, symbols));
  return kernels;
}

} // namespace

std::unique_ptr<Family> makeGpuLoops(const Problem &problem) {
  return std::make_unique<GpuLoops>(problem);
}

} // namespace lowtune
