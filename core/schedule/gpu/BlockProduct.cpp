#include "core/schedule/gpu/BlockProduct.h"

#include "core/GpuLimits.h"
#include "core/schedule/gpu/Threads.h"

namespace lowtune::ir {

/// Multiprocessors of a large card.
constexpr int64_t manyBlocks = 128;
/// A shorter piece of a split depth costs more in partial sums than it gains.
constexpr int64_t leastPiece = 64;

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
      rows(extentOf(product.rows)), columns(extentOf(product.columns)),
      depth(extentOf(product.depth)) {
  Symbols symbols = problem.symbols;
  const Contraction flat = product.flattened(symbols);
  left = OperandTraits::of(flat.left, flat.rows[0], flat.depth[0], symbols);
  right = OperandTraits::of(flat.right, flat.columns[0], flat.depth[0], symbols);
}

void BlockProduct::declare(Knobs &knobs) {
  // The largest tile that still gives every multiprocessor a block.
  int64_t tileRows = std::clamp<int64_t>(llvm::PowerOf2Ceil(rows), 16, 128);
  int64_t tileColumns = std::clamp<int64_t>(llvm::PowerOf2Ceil(columns), 16, 128);
  auto blocks = [&] { return batch * ceilDiv(rows, tileRows) * ceilDiv(columns, tileColumns); };
  while (blocks() < manyBlocks && tileRows * tileColumns > 64 * 64)
    (tileRows > tileColumns ? tileRows : tileColumns) /= 2;
  declareTile(knobs, tileRows, tileColumns);

  const std::string prefix = name() + "_";
  const bool hasAsync = problem.target.sm >= 80;
  const int64_t steps = ceilDiv(depth, tileOf(knobs.defaults).depth);
  split =
      knobs.number(prefix + "split", powersOfTwo(1, blocks() < 4 * manyBlocks ? depth / 32 : 1, 64),
                   std::min(wantedBlocksPerSm() * manyBlocks / blocks(), depth / leastPiece));
  layout = knobs.choice<SharedLayout>(
      prefix + "layout", {{"swizzled", SharedLayout::Swizzled}, {"padded", SharedLayout::Padded}});
  async = hasAsync ? knobs.flag(prefix + "async", true) : Setting<bool>{.values = {false}};
  stages = knobs.number(prefix + "stages",
                        hasAsync ? std::vector<int64_t>{1, 2, 3, 4} : std::vector<int64_t>{1, 2},
                        std::min<int64_t>(3, steps));
  while (stages(knobs.defaults) > 1 &&
         sharedBytes(knobs.defaults) > gpuLimits(problem.target.sm).sharedBytesPerBlock / 2)
    --knobs.defaults.choices[stages.knob];
}

StagingShape BlockProduct::stagingOf(const Config &config) const {
  const Tile tile = tileOf(config);
  return {tile.threads, tile.depth, stages(config), layout(config), async(config)};
}

int64_t BlockProduct::sharedBytes(const Config &config) const {
  const Tile tile = tileOf(config);
  return stagingOf(config).bytes(left, tile.rows) + stagingOf(config).bytes(right, tile.columns);
}

std::optional<std::string> BlockProduct::whyIllegal(const Config &config) const {
  if (auto why = whyIllegalTile(config))
    return why;
  const Tile tile = tileOf(config);
  if (tile.threads < GpuLimits::warpSize)
    return "a block is less than a warp";
  if (!async(config) && stages(config) > 2)
    return "more than two stages need asynchronous copies";
  // Addresses, counters and values on their way to shared memory take the rest.
  constexpr int64_t otherRegisters = 24;
  const int64_t copies = ceilDiv(tile.rows * tile.depth / left.lanes, tile.threads) +
                         ceilDiv(tile.columns * tile.depth / right.lanes, tile.threads);
  const std::tuple<const char *, int64_t, int64_t> limits[] = {
      {"threads in a block", tile.threads, GpuLimits::threadsPerBlock},
      {"bytes of shared memory", sharedBytes(config),
       gpuLimits(problem.target.sm).sharedBytesPerBlock},
      {"registers in a thread", tile.registers + otherRegisters,
       std::min<int64_t>(GpuLimits::registersPerThread, GpuLimits::registersPerSm / tile.threads)},
      {"copies by a thread in one step", copies, 64},
      {"rows in a tile", tile.rows, std::max<int64_t>(2 * rows, 16)},
      {"columns in a tile", tile.columns, std::max<int64_t>(2 * columns, 16)},
      {"pieces of the depth", split(config), ceilDiv(depth, tile.depth)},
      {"blocks", batch * split(config) * ceilDiv(rows, tile.rows) * ceilDiv(columns, tile.columns),
       GpuLimits::gridX}};
  for (const auto &[what, value, limit] : limits)
    if (value > limit)
      return exceeds(what, value, limit);
  return std::nullopt;
}

/// `before`, the given terms added to the accumulator, and `after`.
static Block around(const Contraction &flat, Block additions) {
  Block block = flat.before;
  append(block, std::move(additions));
  append(block, flat.after);
  return block;
}

std::vector<ScheduledKernel> BlockProduct::apply(const Config &config, Symbols &symbols) const {
  const Contraction flat = product.flattened(symbols);
  const Expr b = flat.batch[0], m = flat.rows[0], n = flat.columns[0], k = flat.depth[0];
  const Tile tile = tileOf(config);
  const StagingShape staging = stagingOf(config);
  const int64_t steps = ceilDiv(ceilDiv(depth, tile.depth), split(config)),
                parts = ceilDiv(depth, steps * tile.depth);

  const Expr part = symbols.addVariable({0, parts - 1});
  const Expr rowTile = symbols.addVariable({0, ceilDiv(rows, tile.rows) - 1});
  const Expr columnTile = symbols.addVariable({0, ceilDiv(columns, tile.columns) - 1});
  const Expr thread = symbols.addVariable({0, tile.threads - 1});
  auto stage = [&](const OperandTraits &traits, const Expr &operand, const Expr &var,
                   const Expr &first, int64_t size) {
    auto value = [=, this](const Expr &position, const Expr &offset) {
      const Expr across = first + position, along = part * (steps * tile.depth) + offset;
      // The step itself is tested by the pipeline, so an even depth needs no condition.
      const Expr inDepth = parts * steps * tile.depth == depth ? boolean(true) : less(along, depth);
      const Expr inExtent = extentOf(var) % size == 0 ? boolean(true) : less(across, extentOf(var));
      return cond(both(inExtent, inDepth),
                  substitute(narrowed(operand), {{var->id(), across}, {k->id(), along}}),
                  zero({traits.element}));
    };
    return StagedOperand(traits, size, staging, readsByColumn(traits), value, symbols);
  };
  const StagedOperand operands[] = {
      stage(left, flat.left, m, rowTile * tile.rows, tile.rows),
      stage(right, flat.right, n, columnTile * tile.columns, tile.columns)};

  const std::unique_ptr<ThreadProduct> own = threadProduct(config);
  const auto [type, positions] = own->sums(thread);
  const ArrayId totals =
      symbols.addTemporary(type.element, std::ssize(positions) * type.lanes, Memory::Private);
  Block body;
  for (int64_t sum = 0; sum < std::ssize(positions); ++sum)
    body.emplace_back(Store{totals, sum * type.lanes, zero(type)});
  append(body, pipeline(
                   operands, staging, steps, thread,
                   [&](const Expr &current) {
                     return own->multiply(flat, operands[0], operands[1], current, thread, totals,
                                          symbols);
                   },
                   symbols));

  // Tensor cores sum in f32 whatever the accumulator is; it is rounded once, at the end.
  const ArrayId sum = flat.accumulator,
                total = symbols.addTemporary(type.element, 1, Memory::Private);
  const Scalar sumType = symbols[sum].element;
  const Opcode add = isFloat(sumType) ? Opcode::AddF : Opcode::AddI;
  const Expr rounded = sumType == type.element
                           ? symbols.load(total)
                           : ir::apply(Opcode::TruncF, {sumType}, {symbols.load(total)});
  const Store addTotal{sum, 0, binary(add, symbols.load(sum), rounded)};
  const Expr slot = ((part * batch + b) * rows + m) * columns + n;
  const ArrayId partials =
      symbols.addTemporary(type.element, parts * batch * rows * columns, Memory::Global);
  const Block finish =
      parts > 1 ? Block{Store{partials, slot, symbols.load(total)}} : around(flat, {addTotal});

  Jam jam(symbols, TargetKind::Cuda, type.lanes, privatesOf(finish, symbols) | IdSet{total});
  const Expr row = symbols.addVariable({0, roundUp(rows, tile.rows) - 1}),
             column = symbols.addVariable({0, roundUp(columns, tile.columns) - 1});
  std::vector<Group> groups;
  for (const auto &[r, c] : positions) {
    body.emplace_back(jam.write(total, static_cast<int>(groups.size()),
                                symbols.load(totals, std::ssize(groups) * type.lanes, type.lanes)));
    groups.push_back(consecutive(column, columnTile * tile.columns + c, type.lanes,
                                 {{row->id(), rowTile * tile.rows + r}}));
  }
  append(body, jam(when(both(less(row, rows), less(column, columns)),
                        substitute(finish, {{m->id(), row}, {n->id(), column}})),
                   groups));

  const std::vector<Expr> grid{part, b, rowTile, columnTile};
  const Expr block = symbols.addVariable({0, extentOf(grid) - 1});
  std::vector<ScheduledKernel> kernels{
      {{block}, {thread}, substitute(std::move(body), unflatten(grid, block))}};
  if (parts > 1) {
    const Store next{total, 0, binary(add, symbols.load(total), symbols.load(partials, slot))};
    const For gather{
        .var = part, .begin = 0, .end = parts, .body = {next}, .kind = LoopKind::Reduction};
    const Nest second{.loops = {b, m, n},
                      .body =
                          around(flat, {Store{total, 0, zero({type.element})}, gather, addTotal})};
    kernels.push_back(threadPerPoint(
        second, {.threads = {128, 1, 1}, .lanes = columns % 4 == 0 ? 4 : 1, .unroll = 4}, symbols));
  }
  return kernels;
}

} // namespace lowtune::ir
