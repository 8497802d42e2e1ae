// The CPU schedule for contractions. A block of rows x vectors accumulators stays in registers
// while the depth runs; one operand comes as vectors from packed panels, the other is broadcast.
#include "core/analysis/Access.h"
#include "core/analysis/Contraction.h"
#include "core/schedule/Family.h"
#include "core/schedule/Loops.h"
#include "core/schedule/cpu/Packing.h"

namespace lowtune {
namespace {

using namespace ir;

struct Shape {
  int64_t lanes = 1, unroll = 1, threads = 1;
  Axis rows, columns;
  int64_t depthTile = 1;
  bool packRows = false, packColumns = true;
  bool prefetch = false;   ///< Of columns that are not prepared.
  bool rowsOutside = true; ///< A block of rows stays in L1 while the panels stream by.
  bool shareRows = true;   ///< Threads divide the rows rather than the columns.
};

bool hasGaps(const Block &block, const Expr &var) {
  return llvm::any_of(accessesOf(block), [&](const Access &access) {
    const std::optional<int64_t> stride = strideOf(access.index, var);
    return stride != 0 && stride != 1;
  });
}

/// Builds the kernel of one flattened contraction.
class Builder {
public:
  Builder(const Contraction &product, const Shape &shape, Symbols &symbols)
      : product(product), shape(shape), symbols(symbols), m(product.rows[0]), n(product.columns[0]),
        left{product.left, m, product.depth[0]}, right{product.right, n, product.depth[0]} {}

  std::vector<ScheduledKernel> build();

private:
  struct RegisterBlock {
    Expr row, column; ///< Numbers of the blocks.
    int64_t rows, columns;
  };

  Block depthStep(const Expr &step);
  Block registerBlock(const RegisterBlock &block, const Expr &step);
  Expr rowValue(const RegisterBlock &block, int64_t row, const Expr &k) const;
  Expr columnVector(const RegisterBlock &block, int64_t vector, const Group &group, Jam &jam,
                    const Expr &k) const;
  Block prefetchColumns(const RegisterBlock &block, const Expr &step, const Expr &k) const;
  Block throughStack(const RegisterBlock &block, Jam &jam, bool atEnd);
  Scratch scratch(Scalar element, int64_t size);
  Scratch rowsOf(const Expr &block) const;
  int64_t vectorsOf(const RegisterBlock &block) const {
    return ceilDiv(block.columns, shape.lanes);
  }

  Contraction product;
  Shape shape;
  Symbols &symbols;
  Expr m, n;
  Operand left, right;
  Expr thread, rowTile, columnTile;
  int64_t steps = 1;
  DepthTile depth;
  std::optional<PackedRows> packedRows;
  std::optional<PreparedOperand> preparedRows, preparedColumns;
  Scratch rowCopy, panels, partials;
};

Scratch Builder::scratch(Scalar element, int64_t size) {
  // A page between the threads' shares keeps their prefetchers apart.
  const int64_t share = roundUp(size, 64) + 4096 / byteSize(element);
  return {symbols.addTemporary(element, share * (thread->range.hi + 1), Memory::Global),
          thread * share};
}

Scratch Builder::rowsOf(const Expr &block) const {
  const Expr position = shape.rowsOutside ? Expr(0) : block - shape.rows.firstBlock(rowTile);
  return {rowCopy.array, rowCopy.base + position * packedRows->size()};
}

/// `before` or `after` for a block whose columns are not contiguous in memory: the accumulators
/// pass through the stack, and the code runs on vectors of rows, one column at a time.
Block Builder::throughStack(const RegisterBlock &block, Jam &jam, bool atEnd) {
  const ArrayId sum = product.accumulator;
  const int64_t width = vectorsOf(block) * shape.lanes;
  const ArrayId stack =
      symbols.addTemporary(symbols[sum].element, block.rows * width, Memory::Private);
  Block transfer;
  for (int group = 0; group < block.rows * vectorsOf(block); ++group)
    transfer.emplace_back(
        atEnd ? Store{stack, group * shape.lanes, jam.read(sum, group)}
              : jam.write(sum, group, symbols.load(stack, group * shape.lanes, shape.lanes)));
  Block columns = repeat(symbols, 0, block.columns, [&](const Expr &column) {
    const Expr first = block.row * shape.rows.block,
               slot = symbols.addVariable({0, block.rows - 1});
    Block code = substitute(
        atEnd ? product.after : product.before,
        {{m->id(), first + slot}, {n->id(), block.column * shape.columns.block + column}});
    const IdSet privates = privatesOf(code, symbols) | IdSet{sum};
    const Expr place = slot * width + column;
    code.insert(atEnd ? code.begin() : code.end(), atEnd ? Store{sum, 0, symbols.load(stack, place)}
                                                         : Store{stack, place, symbols.load(sum)});
    return Jam(symbols, TargetKind::Cpu, llvm::PowerOf2Ceil(block.rows),
               privates)(code, {consecutive(slot, 0, block.rows)});
  });
  append(atEnd ? transfer : columns, std::move(atEnd ? columns : transfer));
  return atEnd ? transfer : columns;
}

Expr Builder::rowValue(const RegisterBlock &block, int64_t row, const Expr &k) const {
  if (preparedRows)
    return preparedRows->load(block.row, depth.first + k, row, 1);
  if (packedRows)
    return symbols.load(rowCopy.array, rowsOf(block.row).base + packedRows->offset(row, k));
  return left.at(block.row * shape.rows.block + row, depth.first + k);
}

Expr Builder::columnVector(const RegisterBlock &block, int64_t vector, const Group &group, Jam &jam,
                           const Expr &k) const {
  if (preparedColumns)
    return preparedColumns->load(block.column, depth.first + k, vector * shape.lanes, shape.lanes);
  if (!shape.packColumns)
    return jam(right.at(n, depth.first + k), group);
  const Expr panel = block.column - shape.columns.firstBlock(columnTile);
  return symbols.load(panels.array,
                      panels.base + (panel * depth.capacity + k) * shape.columns.block +
                          vector * shape.lanes,
                      shape.lanes);
}

/// The blocks of rows share the work of fetching a panel that comes later: the next one where
/// panels are first read one after the other, else this one's counterpart in the next tile.
Block Builder::prefetchColumns(const RegisterBlock &block, const Expr &step, const Expr &k) const {
  const int64_t sharers = shape.rows.blocksPerTile();
  const Expr sharer = block.row - shape.rows.firstBlock(rowTile);
  const bool isNext =
      (preparedColumns || !shape.packColumns) && (!shape.rowsOutside || sharers == 1);
  const Expr panel =
                 block.column + (isNext ? 1 : (step + 1) / steps * shape.columns.blocksPerTile()),
             first = (isNext ? step : (step + 1) % steps) * shape.depthTile;
  Block hints;
  // A model's weights come from memory, though a task that is timed alone finds them in the cache.
  if (preparedColumns && sharers <= shape.columns.block) {
    const int64_t share = ceilDiv(shape.columns.block, sharers),
                  line = 64 / byteSize(right.value->type.element);
    for (int64_t at = 0; at < share; at += line)
      hints.emplace_back(
          preparedColumns->prefetch(panel, first, (sharer * shape.depthTile + k) * share + at));
  } else if (!preparedColumns && shape.prefetch) {
    const int64_t vectors = shape.columns.block / shape.lanes, share = ceilDiv(vectors, sharers);
    for (int64_t i = 0; i < share; ++i)
      append(hints, right.prefetch(panel * shape.columns.block +
                                       (sharer * share + i) % vectors * shape.lanes,
                                   first + k));
  }
  return hints;
}

Block Builder::registerBlock(const RegisterBlock &block, const Expr &step) {
  const ArrayId sum = product.accumulator;
  const int64_t vectors = vectorsOf(block), lanes = shape.lanes;
  const Expr firstRow = block.row * shape.rows.block,
             firstColumn = block.column * shape.columns.block;
  std::vector<Group> groups;
  for (int64_t row = 0; row < block.rows; ++row)
    for (int64_t at = 0; at < block.columns; at += lanes)
      groups.push_back(consecutive(n, firstColumn + at, std::min(lanes, block.columns - at),
                                   {{m->id(), firstRow + row}}));
  Jam jam(symbols, TargetKind::Cpu, lanes,
          privatesOf(product.before, symbols) | privatesOf(product.after, symbols) | IdSet{sum});

  const Expr panel = block.column - shape.columns.firstBlock(columnTile);
  Block main = repeat(symbols, 0, depth.length, [&](const Expr &k) {
    Block updates = prefetchColumns(block, step, k);
    for (int group = 0; group < std::ssize(groups); ++group) {
      const int64_t row = group / vectors, vector = group % vectors;
      const Expr a = rowValue(block, row, k),
                 b = columnVector(block, vector, groups[vector], jam, k);
      updates.emplace_back(
          jam.write(sum, group, product.updated(jam.read(sum, group), splat(a, lanes), b)));
    }
    return updates;
  });

  // Between the tiles of the depth, the sums wait in the order that they are needed.
  Block resume, suspend;
  const Expr position =
      (block.row - shape.rows.firstBlock(rowTile)) * shape.columns.blocksPerTile() + panel;
  for (int group = 0; steps > 1 && group < std::ssize(groups); ++group) {
    const Expr place =
        partials.base + position * (shape.rows.block * shape.columns.block) + group * lanes;
    resume.emplace_back(jam.write(sum, group, symbols.load(partials.array, place, lanes)));
    suspend.emplace_back(Store{partials.array, place, jam.read(sum, group)});
  }
  auto edge = [&](const Block &code, bool atEnd) {
    return hasGaps(code, n) ? throughStack(block, jam, atEnd) : jam(code, groups);
  };
  Block result = when(less(step, 1), edge(product.before, false), std::move(resume));
  append(result, unrollInnermost(std::move(main), shape.unroll, symbols));
  append(result, when(less(step, steps - 1), std::move(suspend), edge(product.after, true)));
  return result;
}

Block Builder::depthStep(const Expr &step) {
  const int64_t total = extentOf(product.depth[0]);
  depth = {step * shape.depthTile, minimum(shape.depthTile, total - step * shape.depthTile),
           roundUp(shape.depthTile, shape.lanes)};
  Block block;
  if (shape.packColumns && !preparedColumns) {
    panels = scratch(right.value->type.element,
                     shape.columns.blocksPerTile() * shape.columns.block * depth.capacity);
    block = packPanels(right, shape.columns, columnTile, depth, shape.lanes, panels, symbols);
  }
  if (shape.packRows && !preparedRows) {
    packedRows.emplace(left, shape.rows.block, depth, shape.lanes);
    rowCopy = scratch(left.value->type.element,
                      packedRows->size() * (shape.rowsOutside ? 1 : shape.rows.blocksPerTile()));
  }
  auto packRows = [&](const Expr &row, int64_t rows) {
    return packedRows ? packedRows->pack(row * shape.rows.block, rows, rowsOf(row), symbols)
                      : Block();
  };
  if (shape.rowsOutside) {
    append(block, forEachBlock(symbols, shape.rows, rowTile, [&](const Expr &row, int64_t rows) {
             Block code = packRows(row, rows);
             append(code, forEachBlock(symbols, shape.columns, columnTile,
                                       [&](const Expr &column, int64_t columns) {
                                         return registerBlock({row, column, rows, columns}, step);
                                       }));
             return code;
           }));
    return block;
  }
  append(block, forEachBlock(symbols, shape.rows, rowTile, packRows));
  append(block,
         forEachBlock(symbols, shape.columns, columnTile, [&](const Expr &column, int64_t columns) {
           return forEachBlock(symbols, shape.rows, rowTile, [&](const Expr &row, int64_t rows) {
             return registerBlock({row, column, rows, columns}, step);
           });
         }));
  return block;
}

std::vector<ScheduledKernel> Builder::build() {
  const Expr batch = product.batch[0];
  const std::size_t rowAxis = shape.shareRows ? 1 : 2, columnAxis = 3 - rowAxis;
  std::vector<Axis> axes(3, {extentOf(batch)});
  axes[rowAxis] = shape.rows;
  axes[columnAxis] = shape.columns;
  balance(axes, shape.threads);
  shape.rows = axes[rowAxis];
  shape.columns = axes[columnAxis];
  steps = ceilDiv(extentOf(product.depth[0]), shape.depthTile);
  std::vector<ScheduledKernel> kernels;
  if (shape.packRows && left.canPrepare(batch, symbols))
    kernels.push_back(preparedRows.emplace(left, batch, shape.rows, symbols).kernel());
  if (shape.packColumns && right.canPrepare(batch, symbols))
    kernels.push_back(preparedColumns.emplace(right, batch, shape.columns, symbols).kernel());
  kernels.push_back(forEachTile(
      symbols, axes, shape.threads, [&](const Expr &number, llvm::ArrayRef<Expr> tiles) {
        thread = number;
        rowTile = tiles[rowAxis];
        columnTile = tiles[columnAxis];
        if (steps > 1)
          partials = scratch(symbols[product.accumulator].element,
                             shape.rows.blocksPerTile() * shape.rows.block *
                                 shape.columns.blocksPerTile() * shape.columns.block);
        return substitute(
            repeat(symbols, 0, steps, [&](const Expr &step) { return depthStep(step); }),
            {{batch->id(), tiles[0]}});
      }));
  return kernels;
}

/// Where the columns are long runs with gaps between them, as the lines of an image are, each run
/// becomes a product of its own, so that its vectors are contiguous.
Contraction byRuns(Contraction product) {
  constexpr int64_t longRun = 48;
  const Expr run = product.columns.back();
  if (extentOf(run) >= longRun && Operand{product.right, run, {}}.isContiguous(run)) {
    product.batch.insert(product.batch.end(), product.columns.begin(), product.columns.end() - 1);
    product.columns = {run};
  }
  return product;
}

/// One of the two ways round to take the contraction, and what its costs depend on.
struct Side {
  Side(const Contraction &original, Symbols symbols) : product(byRuns(original)) {
    const Contraction flat = product.flattened(symbols);
    const Operand left{flat.left, flat.rows[0], flat.depth[0]},
        right{flat.right, flat.columns[0], flat.depth[0]};
    rows = extentOf(product.rows), columns = extentOf(product.columns),
    depth = extentOf(product.depth);
    contiguous = right.isContiguous(right.across);
    transposable = right.isContiguous(right.depth);
    scattersOutput = hasGaps(flat.after, flat.columns[0]);
    plainRows = flat.left->kind == Kind::Load;
    rowsAlongDepth = left.isContiguous(left.depth);
    rowsAcross = left.isContiguous(left.across);
    fixedRows = left.canPrepare(flat.batch[0], symbols);
    fixedColumns = right.canPrepare(flat.batch[0], symbols);
  }

  /// Rough cycles: a vector's multiply-add takes one.
  double cost(int64_t lanes) const {
    const double packing = fixedColumns ? 0 : (contiguous ? 0.1 : (transposable ? 0.4 : 2.0)),
                 storing = scattersOutput ? 1.5 : 0.1;
    const auto area = [](int64_t a, int64_t b) {
      return static_cast<double>(a) * static_cast<double>(b);
    };
    const double each = area(rows * ceilDiv(columns, lanes), depth) +
                        packing * area(columns, depth) + storing * area(rows, columns);
    return each * static_cast<double>(extentOf(product.batch));
  }

  Contraction product;
  int64_t rows, columns, depth;
  bool contiguous, transposable, scattersOutput, plainRows, rowsAlongDepth, rowsAcross;
  bool fixedRows, fixedColumns;
};

class CpuPacked : public Family {
public:
  CpuPacked(const Problem &problem, const Contraction &product)
      : problem(problem),
        sides{Side(product, problem.symbols), Side(product.transposed(), problem.symbols)},
        bytes(byteSize(problem.symbols[product.accumulator].element)) {}

  std::string name() const override { return "packed"; }
  /// Over a short depth, or with next to no reuse, there is nothing to win back the packing.
  int merit() const override {
    return sides[0].depth >= 8 && std::min(sides[0].rows, sides[0].columns) >= 2 ? 1 : -1;
  }
  void declare(Knobs &knobs) override;
  std::optional<std::string> whyIllegal(const Config &config) const override;
  std::vector<ScheduledKernel> apply(const Config &config, Symbols &symbols) const override;

private:
  std::vector<int64_t> depthTiles() const;

  const Problem &problem;
  std::array<Side, 2> sides;
  int64_t bytes;
  Setting<std::size_t> side;
  Number lanes, vectors, rows, rowTile, columnTile, depthTile, unroll, threads;
  Setting<bool> packRows, packColumns, prefetch, rowsOutside, shareRows;
};

/// Even shares of the depth, in whole windows of a convolution, and dividing it where they can.
std::vector<int64_t> CpuPacked::depthTiles() const {
  const int64_t depth = sides[0].depth,
                window = extentOf(llvm::ArrayRef(sides[0].product.depth).drop_front());
  const int64_t granule = window > 1 && window <= 64 ? window : 16;
  std::vector<int64_t> tiles{std::min<int64_t>(depth, 4096)};
  for (int64_t wanted : {32, 64, 128, 192, 256, 384, 512, 768, 1024, 2048}) {
    const int64_t steps = ceilDiv(depth, wanted);
    int64_t even = steps;
    while (even <= steps * 4 / 3 && depth % (even * granule) != 0)
      ++even;
    tiles.push_back(even <= steps * 4 / 3
                        ? depth / even
                        : std::min(depth, roundUp(ceilDiv(depth, steps), granule)));
  }
  return tiles;
}

void CpuPacked::declare(Knobs &knobs) {
  const Cpu &cpu = problem.target.cpu;
  const int64_t widest = std::min<int64_t>(cpu.vectorBits / 8 / bytes, 32);
  const std::size_t cheaper = sides[1].cost(widest) < sides[0].cost(widest) ? 1 : 0;
  const Side &own = sides[cheaper];
  side = knobs.choice<std::size_t>("vector_side", {{"columns", 0}, {"rows", 1}}, cheaper);
  lanes = knobs.number("panel_vector", {std::max<int64_t>(widest / 2, 2), widest},
                       own.columns > widest / 2 ? widest : 1);
  const int64_t width = lanes(knobs.defaults),
                longest =
                    std::max({sides[0].rows, sides[0].columns, sides[1].rows, sides[1].columns});

  const int64_t across = std::min<int64_t>(cpu.vectorRegisters / 8, ceilDiv(own.columns, width));
  vectors =
      knobs.number("panel_vectors", upTo({1, 2, 3, 4, 5, 6}, ceilDiv(longest, widest / 2)), across);
  rows = knobs.number("block_rows", upTo({1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 12, 14}, longest),
                      std::min({(cpu.vectorRegisters - 2) / across - 1, own.rows, int64_t{12}}));
  depthTile = knobs.number("depth_tile", depthTiles(), cpu.l1Bytes / 16 / bytes * 9 / 8);
  auto tiles = [&](int64_t least) {
    std::vector<int64_t> values{longest};
    for (int64_t size = least; size < longest && size <= 4096; size *= 2)
      values.insert(values.end(), {size, std::min(size * 3 / 2, longest)});
    return values;
  };
  rowTile = knobs.number("row_tile", tiles(32), 4096);
  columnTile =
      knobs.number("column_tile", tiles(32), cpu.l2Bytes / 2 / bytes / depthTile(knobs.defaults));

  // Rows that are a multiple of a page apart fight over the same cache sets.
  const bool awkward = own.rowsAlongDepth ? own.depth * bytes % 4096 == 0
                                          : own.rowsAcross && own.rows * bytes % 1024 == 0;
  packRows = knobs.flag("pack_rows", own.fixedRows || ((!own.plainRows || awkward) &&
                                                       own.columns > 2 * across * width));
  packColumns = knobs.flag("pack_columns", true);
  const bool isFar = own.columns * own.depth * bytes > 4 * cpu.l2Bytes && own.rows <= 256;
  Condition canPrefetch = Condition::never();
  for (auto [position, each] : llvm::enumerate(sides))
    if (each.contiguous)
      canPrefetch =
          canPrefetch || (knobs.is(side, position) &&
                          (each.fixedColumns ? knobs.is(packColumns, false) : Condition()));
  prefetch = knobs.flag("prefetch", isFar, canPrefetch);
  rowsOutside = knobs.choice<bool>("outer_block", {{"rows", true}, {"columns", false}});
  const int64_t window = extentOf(own.product.depth.back());
  unroll =
      knobs.number("depth_unroll", {1, 2, 4, window <= 8 ? window : 1}, window <= 3 ? window : 1);
  const int64_t most = problem.target.threads;
  threads = declareThreads(knobs, "packed_threads", most, 4 * own.cost(widest));
  shareRows = knobs.choice<bool>(
      "outer_tile", {{"rows", true}, {"columns", false}},
      own.columns >= most * across * width && own.columns * 4 >= own.rows ? 1 : 0);
}

std::optional<std::string> CpuPacked::whyIllegal(const Config &config) const {
  const Side &own = sides[side(config)];
  const int64_t sums = rows(config) * vectors(config),
                registers = problem.target.cpu.vectorRegisters;
  if (auto why = exceeds("vector registers", sums + vectors(config) + 1, registers))
    return why;
  if (auto why =
          exceeds("vectors in a panel", vectors(config), ceilDiv(own.columns, lanes(config))))
    return why;
  if (auto why = exceeds("rows in a block", rows(config), std::max<int64_t>(own.rows, 1)))
    return why;
  // A multiply-add takes some eight independent sums to keep its units busy.
  if (sums < std::min<int64_t>({6, own.rows, ceilDiv(own.columns, lanes(config))}))
    return "the block has too few sums to hide the latency of an addition";
  if (!packColumns(config) && !own.contiguous)
    return "the vectors are not contiguous, so they must be packed";
  return exceeds("updates in a trip", sums * unroll(config), 4 * registers);
}

std::vector<ScheduledKernel> CpuPacked::apply(const Config &config, Symbols &symbols) const {
  const Side &own = sides[side(config)];
  const Shape shape{lanes(config),
                    unroll(config),
                    threads(config),
                    {own.rows, rows(config), rowTile(config)},
                    {own.columns, lanes(config) * vectors(config), columnTile(config)},
                    depthTile(config),
                    packRows(config),
                    packColumns(config),
                    prefetch(config) && own.contiguous,
                    rowsOutside(config),
                    shareRows(config)};
  return Builder(own.product.flattened(symbols), shape, symbols).build();
}

} // namespace

std::unique_ptr<Family> makeCpuPacked(const Problem &problem) {
  const std::optional<Contraction> product = Contraction::of(problem.nest, problem.symbols);
  // In memory an i1 is a byte, but a vector of them is bits.
  auto isBit = [](const Expr &value) { return value->type.element == Scalar::I1; };
  if (!product || isBit(product->update) || isBit(product->left) || isBit(product->right))
    return nullptr;
  return std::make_unique<CpuPacked>(problem, *product);
}

} // namespace lowtune
