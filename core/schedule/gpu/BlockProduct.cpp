#include "core/schedule/gpu/BlockProduct.h"

#include "core/schedule/gpu/Epilogue.h"
#include "core/schedule/gpu/Grid.h"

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
                       std::min(wantedBlocksPerSm() * largeCardSms / blocks, k / leastSlice));
  declarePipeline(knobs);
}

void BlockProduct::declarePipeline(Knobs &knobs) {
  const bool hasAsync = problem.target.sm >= 80;
  layout = knobs.choice<SharedLayout>(
      name() + "_layout", {{"swizzled", SharedLayout::Swizzled}, {"padded", SharedLayout::Padded}});
  async = hasAsync ? knobs.flag(name() + "_async", true) : Setting<bool>{.values = {false}};
  // Two steps in flight behind the one in use, as long as two blocks fit a multiprocessor.
  stages = knobs.number(name() + "_stages",
                        hasAsync ? std::vector<int64_t>{1, 2, 3, 4} : std::vector<int64_t>{1, 2},
                        std::min<int64_t>(3, ceilDiv(k, tileOf(knobs.defaults).k)));
  while (stages(knobs.defaults) > 1 &&
         sharedBytes(knobs.defaults) > gpuLimits(problem.target.sm).sharedBytesPerBlock / 2)
    --knobs.defaults.choices[stages.knob];
}

StagingShape BlockProduct::stagingOf(const Config &config) const {
  const Tile tile = tileOf(config);
  return {tile.threads, tile.k, stages(config), layout(config), async(config)};
}

int64_t BlockProduct::sharedBytes(const Config &config) const {
  const Tile tile = tileOf(config);
  return stagingOf(config).bytes(a, tile.m) + stagingOf(config).bytes(b, tile.n);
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
  // The copies are unrolled, once for each stage.
  constexpr int64_t mostCopies = 64;
  const int64_t copies = ceilDiv(tile.m * tile.k / a.lanes, tile.threads) +
                         ceilDiv(tile.n * tile.k / b.lanes, tile.threads);
  return firstExceeded(
      {{"threads in a block", tile.threads, GpuLimits::threadsPerBlock},
       {"bytes of shared memory", sharedBytes(config),
        gpuLimits(problem.target.sm).sharedBytesPerBlock},
       {"registers in a thread", tile.registers + otherRegisters,
        std::min<int64_t>(GpuLimits::registersPerThread, GpuLimits::registersPerSm / tile.threads)},
       {"copies by a thread in one step", copies, mostCopies},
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
  const StagedOperand stagedA(a, tile.m, staging, readsByColumn(a),
                              zeroPadded(flat.left, rows, slice), symbols);
  const StagedOperand stagedB(b, tile.n, staging, readsByColumn(b),
                              zeroPadded(flat.right, columns, slice), symbols);

  const std::unique_ptr<ThreadProduct> microKernel = threadProduct(config);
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
  auto compute = [&](const Expr &step, const Expr &stage) {
    return microKernel->multiply(flat, stagedA, stagedB, {stage, k - slice.at(step * tile.k)},
                                 thread, accumulators, symbols);
  };
  append(body, mainLoop({steps, staging.stages, staging.async, fill, compute}, symbols));

  const BlockEpilogue epilogue(flat, own.type.element, slice.number, symbols);
  append(body, epilogue.store(accumulators, own, {rows.at(0), columns.at(0), tile.m, tile.n}));
  std::vector<ScheduledKernel> kernels{
      blockPerTile({slice.number, flat.batch[0], rows.number, columns.number}, thread,
                   std::move(body), symbols)};
  if (std::optional<ScheduledKernel> second = epilogue.reduceSlices())
    kernels.push_back(std::move(*second));
  return kernels;
}

} // namespace lowtune::ir
