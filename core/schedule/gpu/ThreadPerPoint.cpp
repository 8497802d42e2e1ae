#include "core/schedule/gpu/ThreadPerPoint.h"

#include "core/analysis/Access.h"
#include "core/schedule/Loops.h"
#include "core/schedule/gpu/Quantized.h"

#include "llvm/ADT/SmallVectorExtras.h"

namespace lowtune::ir {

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

std::optional<int64_t> misalignment(const Nest &nest, const Expr &var, int64_t lanes,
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

ScheduledKernel threadPerPoint(const Nest &original, const ThreadShape &shape, Symbols &symbols) {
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
    return withNibblesJoined(threadTile(nest, shape, tiles, kernel.threads, symbols));
  });
  return kernel;
}

} // namespace lowtune::ir
