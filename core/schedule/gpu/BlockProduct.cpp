#include "core/schedule/gpu/BlockProduct.h"

#include "core/analysis/Access.h"
#include "core/schedule/gpu/Epilogue.h"
#include "core/schedule/gpu/Grid.h"
#include "core/schedule/gpu/TileOrder.h"

#include <numeric>

namespace lowtune::ir {

std::optional<Contraction> BlockProduct::of(const Problem &problem) {
  std::optional<Contraction> product = Contraction::of(problem.nest, problem.symbols);
  if (!product || !product->isSumOfProducts())
    return std::nullopt;
  const Scalar type = problem.symbols[product->accumulator].element;
  const bool hasBits = llvm::is_contained(
      {narrowed(product->left)->type.element, narrowed(product->right)->type.element}, Scalar::I1);
  return hasBits || (isFloat(type) && problem.precision == Precision::Strict) ? std::nullopt
                                                                              : product;
}

BlockProduct::BlockProduct(const Problem &problem, Contraction found)
    : problem(problem), product(std::move(found)), batch(extentOf(product.batch)),
      m(extentOf(product.rows)), n(extentOf(product.columns)), k(extentOf(product.depth)) {
  Symbols symbols = problem.symbols;
  const Contraction flat = product.flattened(symbols);
  a = OperandTraits::of(flat.left, flat.rows[0], flat.depth[0], symbols);
  b = OperandTraits::of(flat.right, flat.columns[0], flat.depth[0], symbols);
}

void BlockProduct::declare(Knobs &knobs) {
  // The largest tile that still gives every multiprocessor a block. Past 128 x 128 its accumulators
  // leave no registers for a second block, and below 64 x 64 it reuses too little of what it loads.
  int64_t tileM = std::clamp<int64_t>(llvm::PowerOf2Ceil(m), leastSide, 128);
  int64_t tileN = std::clamp<int64_t>(llvm::PowerOf2Ceil(n), leastSide, 128);
  while (tilesOfC(tileM, tileN) < largeCardSms && tileM * tileN > 64 * 64)
    (tileM > tileN ? tileM : tileN) /= 2;
  declareTile(knobs, tileM, tileN);

  // A shorter slice of K costs more in partial sums than it gains; a search may try half of it.
  constexpr int64_t leastSlice = 64, mostSlices = 64;
  const int64_t blocks = tilesOfC(tileM, tileN);
  const bool fillsCard = blocks >= 4 * largeCardSms;
  split = knobs.number(name() + "_split",
                       powersOfTwo(1, fillsCard ? 1 : k / (leastSlice / 2), mostSlices),
                       std::min(wantedBlocksPerSm() * largeCardSms / blocks,
                                k / std::max(leastSlice, tileK(knobs.defaults))));
  declarePipeline(knobs);

  // The order matters once a product's blocks no longer run all at once.
  band = knobs.number(name() + "_band", powersOfTwo(1, n > 128 ? ceilDiv(m, 128) : 1, 16),
                      blocks / batch > largeCardSms ? 8 : 1);
  // The slices of a split K store sums of 32 bits.
  lanes = knobs.number(name() + "_vector", storeWidths(),
                       split(knobs.defaults) > 1 ? std::gcd(n, 4) : widestStore());
  registers.declare(knobs, name() + "_registers", {64, 128, 168});
}

int64_t BlockProduct::widestStore() const {
  Symbols symbols = problem.symbols;
  const Contraction flat = product.flattened(symbols);
  int64_t widest = 1;
  for (const Access &access : accessesOf(flat.after)) {
    if (!access.isWrite || symbols.isPrivate(access.array))
      continue;
    // Whatever can be loaded as a vector can be stored as one.
    widest = std::max(
        widest, widestLoad(symbols.load(access.array, access.index), flat.columns[0], symbols));
  }
  return widest;
}

void BlockProduct::declarePipeline(Knobs &knobs) {
  const bool hasAsync = problem.target.sm >= 80;
  Config &defaults = knobs.defaults;
  // By default two blocks share a multiprocessor, and each has two stages at least.
  const int64_t room = gpuLimits(problem.target.sm).sharedBytesPerBlock / 2;
  auto hasRoomFor = [&](SharedLayout candidate) {
    const Tile tile = tileOf(defaults);
    const StagingShape shape{.tileK = tile.k, .stages = 2, .layout = candidate};
    return shape.bytes(a, tile.m) + shape.bytes(b, tile.n) <= room;
  };
  if (!hasRoomFor(SharedLayout::Swizzled) && tileK(defaults) > tileK.values.front())
    --defaults.choices[tileK.knob];

  // A swizzle takes a register for each chunk of a line, and prefetching some for its fragments.
  // Padding takes none, but leaves bank conflicts in the copies of short lines.
  const bool isTight = isShortOfRegisters(defaults);
  const int64_t lineBytes = tileK(defaults) * byteSize((a.isKMajor ? a : b).element);
  const bool pads = isTight && lineBytes >= bankRowBytes && hasRoomFor(SharedLayout::Padded);
  layout = knobs.choice<SharedLayout>(
      name() + "_layout", {{"swizzled", SharedLayout::Swizzled}, {"padded", SharedLayout::Padded}},
      pads ? 1 : 0);
  async = hasAsync ? knobs.flag(name() + "_async", true) : Setting<bool>{.values = {false}};
  stages = knobs.number(name() + "_stages",
                        hasAsync ? upTo({1, 2, 3, 4, 5, 6}, std::max<int64_t>(4, k / 32))
                                 : std::vector<int64_t>{1, 2},
                        std::min(wantedStages(), ceilDiv(k, tileK(defaults))));
  while (stages(defaults) > 1 && sharedBytes(defaults) > room)
    --defaults.choices[stages.knob];
  prefetch = knobs.flag(name() + "_prefetch", pads || !isTight, knobs.isNot(stages, 1));
}

StagingShape BlockProduct::stagingOf(const Config &config) const {
  const Tile tile = tileOf(config);
  return {tile.threads, tile.k, stages(config), layout(config), async(config)};
}

int64_t BlockProduct::sharedBytes(const Config &config) const {
  const Tile tile = tileOf(config);
  return stagingOf(config).bytes(a, tile.m) + stagingOf(config).bytes(b, tile.n);
}

int64_t BlockProduct::copiesOfThread(const Tile &tile) const {
  return ceilDiv(tile.m * tile.k / a.lanes, tile.threads) +
         ceilDiv(tile.n * tile.k / b.lanes, tile.threads);
}

std::optional<std::string> BlockProduct::whyIllegal(const Config &config) const {
  if (auto why = whyIllegalTile(config))
    return why;
  const Tile tile = tileOf(config);
  if (tile.threads < warpSize)
    return "a block is less than a warp";
  if (!async(config) && stages(config) > 2)
    return "more than two stages need asynchronous copies";
  // Addresses, counters and values on their way to shared memory take the rest.
  constexpr int64_t otherRegisters = 24;
  return firstExceeded(
      {{"threads in a block", tile.threads, GpuLimits::threadsPerBlock},
       {"bytes of shared memory", sharedBytes(config),
        gpuLimits(problem.target.sm).sharedBytesPerBlock},
       {"registers in a thread", tile.registers + otherRegisters,
        std::min(registers.value(config), GpuLimits::registersPerSm / tile.threads)},
       {"copies by a thread in one step", copiesOfThread(tile), mostCopies},
       {"rows in a tile", tile.m, std::max(2 * m, leastSide)},
       {"columns in a tile", tile.n, std::max(2 * n, leastSide)},
       {"pieces of the depth", split(config), ceilDiv(k, tile.k)},
       {"blocks", split(config) * tilesOfC(tile.m, tile.n), GpuLimits::gridX}});
}

namespace {
/// The part of a loop that one block takes: the `number`-th stretch of `size` iterations.
struct Stretch {
  Expr var, number;
  int64_t size = 1;

  Expr at(const Expr &offset) const { return number * size + offset; }
  /// Offsets past `size` are never used, so stretches that divide the loop need no condition.
  Expr contains(const Expr &offset) const {
    return extentOf(var) % size == 0 ? boolean(true) : less(at(offset), extentOf(var));
  }
};
} // namespace

/// An operand within a block's stretches, padded with zeros.
static StagedOperand::Source zeroPadded(const Expr &operand, const Stretch &mn, const Stretch &k) {
  return [value = narrowed(operand), mn, k](const Expr &position, const Expr &step) {
    return cond(both(mn.contains(position), k.contains(step)),
                substitute(value, {{mn.var->id(), mn.at(position)}, {k.var->id(), k.at(step)}}),
                zero({value->type.element}));
  };
}

/// Replaces the row and the column of a tile by its number, a new variable.
static Expr inBands(Block &body, const Expr &row, const Expr &column, int64_t band,
                    Symbols &symbols) {
  const Expr number = symbols.addVariable({0, extentOf({row, column}) - 1});
  const TilePlace place = tileInBands(number, extentOf(row), extentOf(column), band);
  body = substitute(std::move(body), {{row->id(), place.row}, {column->id(), place.column}});
  return number;
}

std::vector<ScheduledKernel> BlockProduct::apply(const Config &config, Symbols &symbols) const {
  const Contraction flat = product.flattened(symbols);
  const Tile tile = tileOf(config);
  const StagingShape staging = stagingOf(config);
  const int64_t steps = ceilDiv(ceilDiv(k, tile.k), split(config));
  auto cut = [&](const Expr &var, int64_t size) {
    return Stretch{var, symbols.addVariable({0, ceilDiv(extentOf(var), size) - 1}), size};
  };
  const Stretch slice = cut(flat.depth[0], steps * tile.k), rows = cut(flat.rows[0], tile.m),
                columns = cut(flat.columns[0], tile.n);
  const Expr thread = symbols.addVariable({0, tile.threads - 1});
  const std::unique_ptr<ThreadProduct> microKernel = threadProduct(config);
  const StagedOperand stagedA(a, tile.m, staging, readsByColumn(a),
                              microKernel->arrangeA(zeroPadded(flat.left, rows, slice)), symbols);
  const StagedOperand stagedB(b, tile.n, staging, readsByColumn(b),
                              microKernel->arrangeB(zeroPadded(flat.right, columns, slice)),
                              symbols);

  const AccumulatorLayout own = microKernel->layout(thread);
  const int64_t sums = std::ssize(own.positions) * own.type.lanes;
  const ArrayId accumulators = symbols.addTemporary(own.type.element, sums, Memory::Private);
  Block body;
  for (int64_t at = 0; at < sums; at += own.type.lanes)
    body.emplace_back(Store{accumulators, at, emptySum(own.type)});

  auto fill = [&](const Expr &step, const Expr &stage) {
    StageFill code;
    stagedA.fill(code, step, stage, thread, symbols);
    stagedB.fill(code, step, stage, thread, symbols);
    return code;
  };
  const StagedProduct staged{flat, stagedA, stagedB, thread, accumulators, symbols};
  auto read = [&](const Expr &stage, int64_t part, PartRead how) {
    return microKernel->read(staged, stage, part, how);
  };
  auto multiply = [&](const Expr &step, int64_t first, llvm::ArrayRef<Fragments> parts) {
    return microKernel->multiply(staged, k - slice.at(step * tile.k), first, parts);
  };
  append(body, mainLoop({steps, staging.stages, microKernel->parts(), staging.async,
                         prefetch(config), fill, read, multiply},
                        symbols));

  const ArrayId results = microKernel->regroup(staged, body);
  const BlockEpilogue epilogue(flat, own.type.element, slice.number, symbols);
  append(body, epilogue.store(results, own, {rows.at(0), columns.at(0), tile.m, tile.n}));
  const Expr number = inBands(body, rows.number, columns.number, band(config), symbols);
  std::vector<ScheduledKernel> kernels{
      registers.applied(config, blockPerTile({slice.number, flat.batch[0], number}, thread,
                                             std::move(body), symbols))};
  if (std::optional<ScheduledKernel> second = epilogue.reduceSlices())
    kernels.push_back(std::move(*second));
  return kernels;
}

} // namespace lowtune::ir
