#include "core/schedule/cpu/WinogradKernel.h"

#include "core/partition/Nests.h"
#include "core/partition/Scalars.h"
#include "core/schedule/Traits.h"
#include "core/schedule/cpu/Epilogue.h"

namespace lowtune::ir {
namespace {

constexpr int64_t floatsInLine = cacheLineBytes / 4;

/// For each point, a matrix with a row for each patch of a chunk.
struct Matrices {
  Matrices() = default;
  Matrices(int64_t points, int64_t rows, int64_t pitch, const Expr &thread, Symbols &symbols)
      // An odd number of cache lines keeps the points of a square out of each other's sets.
      : pitch(pitch), size((ceilDiv(rows * pitch, floatsInLine) | 1) * floatsInLine),
        place(Scratch::perThread(Scalar::F32, points * size, thread, symbols)) {}

  Expr offset(const Expr &point, const Expr &row, const Expr &column) const {
    return place.base + point * size + row * pitch + column;
  }

  int64_t pitch = 1, size = 1;
  Scratch place;
};

/// The transformed weights, laid out as [panel][point][in][position].
struct Filters {
  Filters(const SmallFilter &filter, const WinogradBlocking &blocking, Symbols &symbols)
      : points(blocking.patch.points()), channels(extentOf(filter.in)), nr(blocking.nr),
        panels(ceilDiv(extentOf(filter.out), nr)),
        array(symbols.addTemporary(Scalar::F32, panels * points * channels * nr, Memory::Global)) {}

  Expr offset(const Expr &panel, const Expr &point, const Expr &in, const Expr &position) const {
    return ((panel * points + point) * channels + in) * nr + position;
  }

  int64_t points, channels, nr, panels;
  ArrayId array;
};

/// One thread's work.
class Share {
public:
  Share(const SmallFilter &filter, const WinogradBlocking &blocking, const Filters &filters,
        const Axis &patches, const Axis &channels, Symbols &symbols)
      : filter(filter), blocking(blocking), filters(filters), patches(patches), channels(channels),
        symbols(symbols),
        chunks(ceilDiv(patches.blocksPerTile(), ceilDiv(blocking.chunk, blocking.mr))),
        blocksInChunk(ceilDiv(patches.blocksPerTile(), chunks)) {}

  Block build(const Expr &thread, const Expr &patchTile, const Expr &channelTile);

private:
  /// Gets the patch's number in the chunk, and its first pixel as values for batch, y and x.
  using PatchBody = llvm::function_ref<Block(const Expr &patch, const Substitution &corner)>;
  Block forEachPatch(PatchBody body);
  Block alongVectors(const Block &code, const Expr &var, const Expr &first, int64_t count);

  Block transformImage();
  Block multiply(const Panel &columns);
  Block multiplyBlock(const Expr &point, const Panel &rows, const Panel &columns);
  Block transformProducts(const Panel &columns);

  const SmallFilter &filter;
  const WinogradBlocking &blocking;
  const Filters &filters;
  Axis patches, channels;
  Symbols &symbols;
  int64_t chunks, blocksInChunk;

  Matrices squares, products;
  Expr firstBlock, blocks; ///< Of the current chunk.
};

Block Share::build(const Expr &thread, const Expr &patchTile, const Expr &channelTile) {
  const int64_t rows = blocksInChunk * blocking.mr;
  squares =
      Matrices(filters.points, rows, roundUp(filters.channels, blocking.lanes), thread, symbols);
  products = Matrices(filters.points, rows, blocking.nr, thread, symbols);
  return repeat(symbols, 0, chunks, [&](const Expr &chunk) {
    firstBlock = patches.firstBlock(patchTile) + chunk * blocksInChunk;
    blocks = minimum(blocksInChunk, patches.firstBlock(patchTile + 1) - firstBlock);
    Block code = transformImage();
    append(code, forEachBlock(symbols, channels, channelTile, [&](const Expr &panel, int64_t size) {
             const Panel columns{panel, panel * blocking.nr, size};
             Block block = multiply(columns);
             append(block, transformProducts(columns));
             return block;
           }));
    return code;
  });
}

Block Share::forEachPatch(PatchBody body) {
  const int64_t across = ceilDiv(extentOf(filter.x), blocking.patch.side),
                down = ceilDiv(extentOf(filter.y), blocking.patch.side);
  const Expr first = firstBlock * blocking.mr;
  return repeat(
      symbols, 0, minimum(blocks * blocking.mr, patches.extent - first), [&](const Expr &patch) {
        const Expr number = first + patch;
        return body(patch, {{filter.batch->id(), number / (across * down) % extentOf(filter.batch)},
                            {filter.y->id(), number / across % down * blocking.patch.side},
                            {filter.x->id(), number % across * blocking.patch.side}});
      });
}

Block Share::alongVectors(const Block &code, const Expr &var, const Expr &first, int64_t count) {
  return forEachBlock(
      symbols, {count, blocking.lanes, count}, 0, [&](const Expr &vector, int64_t size) {
        Jam jam(symbols, TargetKind::Cpu, blocking.lanes, privatesOf(code, symbols));
        return jam(code, {consecutive(var, first + vector * blocking.lanes, size)});
      });
}

Block Share::transformImage() {
  return forEachPatch([&](const Expr &patch, const Substitution &corner) {
    // A patch that juts out repeats the last row or column, which only unused results see.
    auto pixel = [&](int64_t row, int64_t column) {
      Substitution at = corner;
      at[filter.row->id()] =
          minimum(corner.at(filter.y->id()) * filter.stride + row, filter.row->range.hi);
      at[filter.column->id()] =
          minimum(corner.at(filter.x->id()) * filter.stride + column, filter.column->range.hi);
      return substitute(filter.image, at);
    };
    const Block code = transformSquare(
        WinogradTransform::Image, blocking.patch, symbols, pixel,
        [&](int64_t row, int64_t column, const Expr &value) {
          return Block{Store{squares.place.array,
                             squares.offset(row * blocking.patch.span() + column, patch, filter.in),
                             value}};
        });
    return alongVectors(code, filter.in, 0, filters.channels);
  });
}

Block Share::multiply(const Panel &columns) {
  const int64_t whole = patches.extent / blocking.mr, rest = patches.extent % blocking.mr;
  return repeat(symbols, 0, filters.points, [&](const Expr &point) {
    return repeat(symbols, 0, blocks, [&](const Expr &block) {
      auto withRows = [&](int64_t size) {
        return multiplyBlock(point, {block, block * blocking.mr, size}, columns);
      };
      return rest == 0
                 ? withRows(blocking.mr)
                 : when(less(firstBlock + block, whole), withRows(blocking.mr), withRows(rest));
    });
  });
}

Block Share::multiplyBlock(const Expr &point, const Panel &rows, const Panel &columns) {
  const Expr m = symbols.addVariable({0, blocksInChunk * blocking.mr - 1}),
             n = symbols.addVariable({0, blocking.nr - 1}), &k = filter.in;
  const ArrayId sum = filter.accumulator;
  const Expr left = symbols.load(squares.place.array, squares.offset(point, m, k)),
             right = symbols.load(filters.array, filters.offset(columns.number, point, k, n));
  const Contraction product{
      .rows = {m},
      .columns = {n},
      .depth = {k},
      .before = {Store{sum, 0, zero({Scalar::F32})}},
      .after = {Store{products.place.array, products.offset(point, m, n), symbols.load(sum)}},
      .accumulator = sum,
      .left = left,
      .right = right,
      .update = binary(Opcode::AddF, symbols.load(sum), binary(Opcode::MulF, left, right))};
  const std::unique_ptr<PanelSource> a = readInPlace(Operand::a(product), {}, symbols),
                                     b = readInPlace(Operand::b(product), {}, symbols);
  const CacheTile allOfK{.firstK = 0};
  Block code = a->enterTile(allOfK);
  append(code, b->enterTile(allOfK));

  // The weights come from memory, in one run. The blocks prefetch the next point's between them.
  auto prefetchNext = [&](const Expr &step) {
    const int64_t each = ceilDiv(blocking.nr, blocksInChunk);
    Block hints;
    for (int64_t at = 0; at < each; at += floatsInLine)
      hints.emplace_back(prefetch(
          filters.array, filters.offset(columns.number, point + 1, 0,
                                        (rows.number * filters.channels + step) * each + at)));
    return hints;
  };
  MicroTile tile(product, rows, {0, 0, roundUp(columns.size, blocking.lanes)}, blocking.lanes,
                 symbols);
  append(code, prologue(tile, symbols));
  append(code,
         BroadcastMicroKernel().multiply(tile, *a, *b, filters.channels, prefetchNext, symbols));
  append(code, epilogue(tile, symbols));
  return code;
}

/// The code for one result, given its sum.
Block finish(const SmallFilter &filter, const Expr &sum, const Symbols &symbols) {
  Block code = filter.before;
  code.emplace_back(
      Store{filter.accumulator, 0, binary(Opcode::AddF, symbols.load(filter.accumulator), sum)});
  append(code, filter.after);
  return code;
}

Block Share::transformProducts(const Panel &columns) {
  return forEachPatch([&](const Expr &patch, const Substitution &corner) {
    auto productAt = [&](int64_t row, int64_t column) {
      return symbols.load(
          products.place.array,
          products.offset(row * blocking.patch.span() + column, patch, filter.out - columns.first));
    };
    const Block code = transformSquare(
        WinogradTransform::Products, blocking.patch, symbols, productAt,
        [&](int64_t row, int64_t column, const Expr &sum) {
          Substitution at = corner;
          Expr &y = at[filter.y->id()], &x = at[filter.x->id()];
          y = y + row;
          x = x + column;
          return when(both(less(y, extentOf(filter.y)), less(x, extentOf(filter.x))),
                      substitute(finish(filter, sum, symbols), at));
        });
    return alongVectors(code, filter.out, columns.first, columns.size);
  });
}

/// A nest over those of `loops` that have several iterations.
Nest nestOver(llvm::ArrayRef<Expr> loops, Block body, Symbols &symbols) {
  Nest nest{.body = std::move(body)};
  for (const Expr &var : loops) {
    if (extentOf(var) > 1)
      nest.loops.push_back(var);
    else
      nest.body = substitute(std::move(nest.body), {{var->id(), 0}});
  }
  nest.locations.resize(nest.loops.size());
  canonicalizeLoops(nest, symbols);
  return nest;
}

Nest transformFilters(const SmallFilter &filter, const Patch &patch, const Filters &filters,
                      Symbols &symbols) {
  const Expr panel = symbols.addVariable({0, filters.panels - 1}),
             position = symbols.addVariable({0, filters.nr - 1});
  // Places past the end repeat the last channel; their sums are never stored.
  const Expr out = minimum(panel * filters.nr + position, filter.out->range.hi);
  Block code = transformSquare(
      WinogradTransform::Filter, patch, symbols,
      [&](int64_t ky, int64_t kx) {
        return substitute(filter.weights,
                          {{filter.out->id(), out}, {filter.ky->id(), ky}, {filter.kx->id(), kx}});
      },
      [&](int64_t row, int64_t column, const Expr &value) {
        return Block{Store{filters.array,
                           filters.offset(panel, row * patch.span() + column, filter.in, position),
                           value}};
      });
  return nestOver({panel, filter.in, position}, std::move(code), symbols);
}

/// The element of a new array that has one for each value of `loops`.
Load newArrayOver(llvm::ArrayRef<Expr> loops, Symbols &symbols) {
  Expr index = 0;
  for (const Expr &var : loops)
    index = index * extentOf(var) + var;
  return {symbols.addTemporary(Scalar::F32, extentOf(loops), Memory::Global), index};
}

/// Makes the filter read a copy of the image that has its channels last.
Nest transposeImage(SmallFilter &filter, Symbols &symbols) {
  const std::array loops{filter.batch, filter.row, filter.column, filter.in};
  const Load copy = newArrayOver(loops, symbols);
  const Expr value = std::exchange(filter.image, symbols.load(copy.array, copy.index));
  return nestOver(loops, {Store{copy.array, copy.index, value}}, symbols);
}

/// Makes the filter store bare sums with their channels last, and gives the nest that finishes
/// them.
Nest transposeResult(SmallFilter &filter, Symbols &symbols) {
  const std::array loops{filter.batch, filter.y, filter.x, filter.out};
  const Load sums = newArrayOver(loops, symbols);
  Block rest = finish(filter, symbols.load(sums.array, sums.index), symbols);
  forwardStores(rest);
  filter.before = {Store{filter.accumulator, 0, zero({Scalar::F32})}};
  filter.after = {Store{sums.array, sums.index, symbols.load(filter.accumulator)}};
  return nestOver(loops, std::move(rest), symbols);
}

ScheduledKernel convolve(const SmallFilter &filter, const WinogradBlocking &blocking,
                         const Filters &filters, Symbols &symbols) {
  const std::size_t m = blocking.dividesChannels ? 1 : 0, n = 1 - m;
  const int64_t patches = countPatches(filter, blocking.patch.side),
                channels = extentOf(filter.out);
  std::array<Axis, 2> axes;
  axes[m] = {patches, blocking.mr, patches};
  axes[n] = {channels, blocking.nr, channels};
  balance(axes, blocking.threads);
  return forEachTile(symbols, axes, blocking.threads,
                     [&](const Expr &thread, llvm::ArrayRef<Expr> tiles) {
                       return Share(filter, blocking, filters, axes[m], axes[n], symbols)
                           .build(thread, tiles[m], tiles[n]);
                     });
}

} // namespace

std::vector<ScheduledKernel> winogradKernels(SmallFilter filter, const WinogradBlocking &blocking,
                                             const Problem &problem, Symbols &symbols) {
  const Filters filters(filter, blocking, symbols);
  const bool areFixed =
      llvm::all_of(filter.weights->reads, [&](ArrayId array) { return symbols[array].isFixed; });
  symbols[filters.array].isPrepared = areFixed;
  std::vector<ScheduledKernel> kernels =
      defaultKernels(transformFilters(filter, blocking.patch, filters, symbols), problem, symbols);
  for (ScheduledKernel &kernel : kernels)
    kernel.once = areFixed;

  if (!Operand{filter.image, filter.in, {}}.isContiguous(filter.in))
    llvm::append_range(kernels, defaultKernels(transposeImage(filter, symbols), problem, symbols));
  std::vector<ScheduledKernel> last;
  if (hasGaps(filter.before, filter.out) || hasGaps(filter.after, filter.out))
    last = defaultKernels(transposeResult(filter, symbols), problem, symbols);
  kernels.push_back(convolve(filter, blocking, filters, symbols));
  llvm::append_range(kernels, last);
  return kernels;
}

} // namespace lowtune::ir
