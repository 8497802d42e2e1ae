// The CPU schedule for matrices times a vector, y[n] = f(sum_k W[n, k] * x[k], ...), where W lies
// along K. Each element of W is used once, so all that counts is to keep memory busy.
//
//   matvec_threads    each thread takes one run of rows
//                       for each vector of rows
//   matvec_rows           for a few of them at a time
//   matvec_ahead            for k, in vectors: prefetch later rows; sums += W[n, k] * x[k]
//                           totals[n] = the lanes of the sums, added up
//                         f, on the vector of totals
//
// Where two weights share a byte, one vector takes the even steps of K and the next the odd ones.
#include "core/analysis/Access.h"
#include "core/schedule/Loops.h"
#include "core/schedule/Traits.h"
#include "core/schedule/cpu/Tiling.h"

namespace lowtune {
namespace {

using namespace ir;

/// A load of a matrix, whose elements follow each other along K.
struct Stream {
  ArrayId array = 0;
  Expr index;
  int64_t period = 1; ///< The steps of K that share an element.
};

/// Perfectly nested reduction loops, as one loop.
struct RowSum {
  Expr k;
  Block updates;
  std::vector<Accumulator> accumulators;
  std::vector<Stream> streams;

  int64_t period() const { return std::ranges::max(streams, {}, &Stream::period).period; }
};

/// A nest whose loops are joined into `row`.
struct Matvec {
  Expr row;
  Block body;
  std::map<std::size_t, RowSum> sums; ///< By their position in the body.
};

std::optional<Stream> streamOf(const Access &access, const Expr &row, const Expr &k) {
  if (!access.index->vars.contains(row->id()) || !access.index->reads.empty() ||
      mayTrap(access.index))
    return std::nullopt;
  for (const int64_t period : {1, 2})
    if (strideOf(substitute(access.index, {{k->id(), k * period}}), k) == 1 &&
        strideOf(access.index, row) >= ceilDiv(extentOf(k), period))
      return Stream{access.array, access.index, period};
  return std::nullopt;
}

std::optional<RowSum> rowSumOf(const For &outer, const Expr &row, const IdSet &written,
                               Symbols &symbols) {
  std::vector<Expr> depth;
  const Block *body = nullptr;
  for (const For *loop = &outer; loop; loop = only<For>(*body)) {
    if (loop->kind != LoopKind::Reduction || loop->begin != 0 || loop->end != extentOf(loop->var))
      return std::nullopt;
    depth.push_back(loop->var);
    body = &loop->body;
  }
  RowSum sum{.k = symbols.addVariable({0, extentOf(depth) - 1}),
             .accumulators = accumulatorsOf(outer, symbols)};
  sum.updates = substitute(*body, unflatten(depth, sum.k));
  IdSet own;
  for (const Accumulator &accumulator : sum.accumulators)
    own.insert(accumulator.array);
  if (hasLoops(*body) || (effectsOf(*body).touched() - own).intersects(written))
    return std::nullopt;
  bool hasVector = false;
  for (const Access &access : accessesOf(sum.updates)) {
    const std::optional<Stream> stream = streamOf(access, row, sum.k);
    if (stream &&
        std::ranges::find(sum.streams, stream->index, &Stream::index) == sum.streams.end())
      sum.streams.push_back(*stream);
    hasVector |= !access.index->vars.contains(row->id()) && strideOf(access.index, sum.k) == 1;
  }
  return hasVector && !sum.streams.empty() ? std::optional(sum) : std::nullopt;
}

std::optional<Matvec> matvecOf(const Nest &nest, Symbols &symbols) {
  if (extentOf(nest.loops) < 2 || !hasLoops(nest.body))
    return std::nullopt;
  Matvec found{.row = symbols.addVariable({0, extentOf(nest.loops) - 1})};
  found.body = substitute(nest.body, unflatten(nest.loops, found.row));
  const IdSet written = effectsOf(found.body).writes;
  for (auto [position, stmt] : llvm::enumerate(found.body)) {
    if (!hasLoops(stmt))
      continue;
    const For *loop = stmt.as<For>();
    std::optional<RowSum> sum = loop ? rowSumOf(*loop, found.row, written, symbols) : std::nullopt;
    if (!sum)
      return std::nullopt;
    found.sums[position] = std::move(*sum);
  }
  return found;
}

/// The choices of one config.
struct Shape {
  int64_t lanes = 1, rows = 1, vectors = 1, bytesAhead = 0;
};

/// The code for one thread's run of rows.
class RowsBuilder {
public:
  RowsBuilder(const Matvec &matvec, const Shape &shape, Expr lastRow, Symbols &symbols)
      : matvec(matvec), shape(shape), lastRow(std::move(lastRow)), symbols(symbols) {}

  /// At most one vector of rows.
  Block build(const Expr &first, int64_t count);

private:
  /// Each accumulator's totals go to its array in `totals`, from `place` on.
  Block sumRows(const RowSum &sum, const Expr &first, int64_t rows, llvm::ArrayRef<ArrayId> totals,
                const Expr &place);
  Block prefetchLaterRows(const RowSum &sum, const Expr &first, int64_t rows, const Expr &k,
                          int64_t steps) const;

  const Matvec &matvec;
  const Shape &shape;
  Expr lastRow;
  Symbols &symbols;
};

Block RowsBuilder::build(const Expr &first, int64_t count) {
  const Expr lane = symbols.addVariable({0, count - 1});
  Block code, rest;
  for (auto [position, stmt] : llvm::enumerate(matvec.body)) {
    if (!matvec.sums.contains(position)) {
      append(rest, substitute({stmt}, {{matvec.row->id(), first + lane}}));
      continue;
    }
    const RowSum &sum = matvec.sums.at(position);
    std::vector<ArrayId> totals;
    for (const Accumulator &accumulator : sum.accumulators) {
      const ArrayId own = accumulator.array;
      totals.push_back(symbols.addTemporary(symbols[own].element, count, Memory::Private));
      rest.emplace_back(
          Store{own, 0, accumulator.combine(symbols.load(own), symbols.load(totals.back(), lane))});
    }
    append(code, forEachBlock(symbols, {count, shape.rows, count}, 0,
                              [&](const Expr &block, int64_t rows) {
                                const Expr place = block * shape.rows;
                                return sumRows(sum, first + place, rows, totals, place);
                              }));
  }
  Jam jam(symbols, TargetKind::Cpu, shape.lanes, privatesOf(matvec.body, symbols));
  append(code, jam(rest, {consecutive(lane, 0, count)}));
  return code;
}

Block RowsBuilder::sumRows(const RowSum &sum, const Expr &first, int64_t rows,
                           llvm::ArrayRef<ArrayId> totals, const Expr &place) {
  const int64_t period = sum.period(), vectors = roundUp(shape.vectors, period),
                steps = vectors * shape.lanes, length = extentOf(sum.k);
  // The loop's own variable promises a range that the lanes past the end would break.
  const Expr any = symbols.addVariable({0, roundUp(length, steps) - 1});
  const Block updates = substitute(sum.updates, {{sum.k->id(), any}});
  Jam jam(symbols, TargetKind::Cpu, shape.lanes, privatesOf(updates, symbols));
  auto trip = [&](const Block &code, const Expr &k) {
    std::vector<Group> groups;
    for (int64_t vector = 0; vector < vectors; ++vector)
      for (int64_t row = 0; row < rows; ++row) {
        Group &group = groups.emplace_back();
        for (int64_t lane = 0; lane < shape.lanes; ++lane)
          group.push_back({{matvec.row->id(), first + row},
                           {any->id(), k + ((vector / period * shape.lanes + lane) * period +
                                            vector % period)}});
      }
    return jam(code, groups);
  };

  Block code;
  for (const Accumulator &accumulator : sum.accumulators)
    append(code, trip({Store{accumulator.array, 0, accumulator.identity}}, 0));
  append(code, repeat(symbols, 0, length / steps, [&](const Expr &number) {
           Block body = prefetchLaterRows(sum, first, rows, number * steps, steps);
           append(body, trip(updates, number * steps));
           return body;
         }));
  if (const int64_t left = length % steps; left > 0) {
    append(code, prefetchLaterRows(sum, first, rows, length - left, left));
    append(code, trip(when(less(any, length), updates), length - left));
  }
  for (auto [accumulator, array] : llvm::zip_equal(sum.accumulators, totals))
    for (int row = 0; row < rows; ++row) {
      Expr total = jam.read(accumulator.array, row);
      for (int64_t vector = 1; vector < vectors; ++vector)
        total = accumulator.combine(total, jam.read(accumulator.array, vector * rows + row));
      for (int half = total->type.lanes / 2; half > 0; half /= 2)
        total = accumulator.combine(slice(total, 0, half), slice(total, half, half));
      code.emplace_back(Store{array, place + row, total});
    }
  return code;
}

Block RowsBuilder::prefetchLaterRows(const RowSum &sum, const Expr &first, int64_t rows,
                                     const Expr &k, int64_t steps) const {
  Block hints;
  if (shape.bytesAhead == 0)
    return hints;
  for (const Stream &stream : sum.streams) {
    const int64_t perLine =
                      cacheLineBytes / byteSize(symbols[stream.array].element) * stream.period,
                  rowBytes = ceilDiv(extentOf(sum.k), perLine) * cacheLineBytes;
    // Another thread's rows would only take bandwidth.
    const Expr later =
        minimum(first + roundUp(ceilDiv(shape.bytesAhead, rowBytes), rows), lastRow - (rows - 1));
    for (int64_t row = 0; row < rows; ++row)
      for (int64_t at = 0; at < steps; at += perLine)
        hints.emplace_back(prefetch(
            stream.array,
            substitute(stream.index, {{matvec.row->id(), later + row}, {sum.k->id(), k + at}})));
  }
  return hints;
}

class CpuMatvec : public Family {
public:
  CpuMatvec(const Problem &problem, const Matvec &matvec) : problem(problem) {
    const RowSum &sum = matvec.sums.begin()->second;
    const Stream &stream = sum.streams.front();
    height = extentOf(matvec.row);
    length = extentOf(sum.k);
    bits = bitWidth(problem.symbols[stream.array].element) / stream.period;
    lanes = widestVector(problem.target,
                         std::max(4, byteSize(sum.accumulators.front().identity->type.element)));
  }

  std::string name() const override { return "matvec"; }
  int merit() const override { return height >= 2 * lanes && length >= 4 * lanes ? 1 : -1; }

  void declare(Knobs &knobs) override {
    // One row is one run of memory. Several share the loads of x, which counts for narrow weights.
    rows = knobs.number("matvec_rows", upTo({1, 2, 4}, std::min(height, lanes)), bits < 32 ? 2 : 1);
    vectors = knobs.number("matvec_vectors", {2, 4}, 4);
    bytesAhead = knobs.number("matvec_ahead", {0, 1024, 2048, 4096, 8192, 16384}, 4096);
    threads = declareThreads(knobs, "matvec_threads", problem.target.threads,
                             static_cast<double>(height) * static_cast<double>(length));
  }

  std::optional<std::string> whyIllegal(const Config &config) const override {
    return firstExceeded({{"sums in a block", rows(config) * vectors(config),
                           problem.target.cpu.vectorRegisters / 2}});
  }

  std::vector<ScheduledKernel> apply(const Config &config, Symbols &symbols) const override {
    const Matvec matvec = *matvecOf(problem.nest, symbols);
    const Shape shape{lanes, rows(config), vectors(config), bytesAhead(config)};
    Axis axis{height, lanes, height};
    balance(axis, threads(config));
    return {
        forEachTile(symbols, axis, threads(config), [&](const Expr &, llvm::ArrayRef<Expr> tiles) {
          RowsBuilder builder(matvec, shape, axis.firstBlock(tiles[0] + 1) * lanes - 1, symbols);
          return forEachBlock(symbols, axis, tiles[0], [&](const Expr &block, int64_t size) {
            return builder.build(block * lanes, size);
          });
        })};
  }

private:
  const Problem &problem;
  int64_t height, length, bits, lanes; ///< The first three are of the first matrix.
  Number rows, vectors, bytesAhead, threads;
};

} // namespace

std::unique_ptr<Family> makeCpuMatvec(const Problem &problem) {
  // Past this size, the body in several rows and vectors compiles for too long.
  constexpr int64_t codeLimit = 400;
  Symbols symbols = problem.symbols;
  const std::optional<Matvec> matvec = matvecOf(problem.nest, symbols);
  if (!matvec || codeSize(problem) > codeLimit || privateBytes(problem) > cacheLineBytes)
    return nullptr;
  return std::make_unique<CpuMatvec>(problem, *matvec);
}

} // namespace lowtune
