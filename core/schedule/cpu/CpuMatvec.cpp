// The CPU schedule for matrices times a vector, y[n] = f(sum_k W[n, k] * x[k], ...), where W lies
// along K. Each element of W is used once, so all that counts is to keep memory busy.
//
//   matvec_threads    each thread takes one run of rows,
//   matvec_runs         and cuts it into shorter runs, which it reads side by side
//                       for each vector of rows in those
//                         for each row
//   matvec_vectors          for k, in vectors: sums += W[n, k] * x[k]
//   matvec_ahead              prefetch a later row
//                           totals[n] = the lanes of the sums, added up
//                         f, on the vector of totals
//
// Neighbouring rows side by side would share x as well, but processors prefetch them badly.
// Where two weights share a byte, one vector takes the even steps of K and the next the odd ones.
#include "core/analysis/Access.h"
#include "core/ir/Floats.h"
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

  bool operator==(const Stream &) const = default;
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
    if (stream && !llvm::is_contained(sum.streams, *stream))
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
  int64_t lanes = 1, runs = 1, vectors = 1, bytesAhead = 0;
};

/// The code for one thread's rows.
class RowsBuilder {
public:
  RowsBuilder(const Matvec &matvec, const Shape &shape, const Axis &axis, const Expr &tile,
              Symbols &symbols)
      : matvec(matvec), shape(shape), axis(axis), firstBlock(axis.firstBlock(tile)),
        endBlock(axis.firstBlock(tile + 1)),
        blocksInRun(
            std::max<int64_t>(axis.blocks() / axis.tiles() - (axis.extent % axis.block != 0), 0) /
            shape.runs),
        symbols(symbols) {}

  Block build();

private:
  /// `count` rows, at most a vector of them, in each of `runs` runs.
  Block finishRows(const Expr &block, int64_t count, int64_t runs);
  /// One row of each run. The totals of each accumulator go to its array, a vector apart.
  Block sumRows(const RowSum &sum, const Expr &first, int64_t runs, llvm::ArrayRef<ArrayId> totals,
                const Expr &place);
  Block prefetchLaterRows(const RowSum &sum, const Expr &first, int64_t runs, const Expr &k,
                          int64_t steps) const;
  Expr rowOfRun(const Expr &first, const Expr &run) const {
    return first + run * (blocksInRun * shape.lanes);
  }

  const Matvec &matvec;
  const Shape &shape;
  const Axis &axis;
  Expr firstBlock, endBlock;
  int64_t blocksInRun;
  Symbols &symbols;
};

Block RowsBuilder::build() {
  const int64_t whole = axis.extent / shape.lanes, rest = axis.extent % shape.lanes;
  Block code = repeat(symbols, 0, blocksInRun, [&](const Expr &block) {
    return finishRows(firstBlock + block, shape.lanes, shape.runs);
  });
  if (blocksInRun * shape.runs * axis.tiles() < whole)
    append(code, repeat(symbols, firstBlock + blocksInRun * shape.runs, minimum(endBlock, whole),
                        [&](const Expr &block) { return finishRows(block, shape.lanes, 1); }));
  if (rest > 0)
    append(code, when(less(whole, endBlock), finishRows(whole, rest, 1)));
  return code;
}

Block RowsBuilder::finishRows(const Expr &block, int64_t count, int64_t runs) {
  const Expr first = block * shape.lanes, lane = symbols.addVariable({0, count - 1}),
             run = symbols.addVariable({0, runs - 1});
  Block code, rest;
  for (auto [position, stmt] : llvm::enumerate(matvec.body)) {
    if (!matvec.sums.contains(position)) {
      append(rest, substitute({stmt}, {{matvec.row->id(), rowOfRun(first, run) + lane}}));
      continue;
    }
    const RowSum &sum = matvec.sums.at(position);
    std::vector<ArrayId> totals;
    for (const Accumulator &accumulator : sum.accumulators) {
      const ArrayId own = accumulator.array;
      totals.push_back(
          symbols.addTemporary(symbols[own].element, runs * shape.lanes, Memory::Private));
      const Expr total = symbols.load(totals.back(), run * shape.lanes + lane);
      rest.emplace_back(Store{own, 0, accumulator.combine(symbols.load(own), total)});
    }
    append(code, repeat(symbols, 0, count, [&](const Expr &row) {
             return sumRows(sum, first + row, runs, totals, row);
           }));
  }
  Jam jam(symbols, TargetKind::Cpu, shape.lanes, privatesOf(matvec.body, symbols));
  append(code, repeat(symbols, 0, runs, [&](const Expr &number) {
           return jam(rest, {consecutive(lane, 0, count, {{run->id(), number}})});
         }));
  return code;
}

Block RowsBuilder::sumRows(const RowSum &sum, const Expr &first, int64_t runs,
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
      for (int64_t run = 0; run < runs; ++run) {
        Group &group = groups.emplace_back();
        for (int64_t lane = 0; lane < shape.lanes; ++lane)
          group.push_back({{matvec.row->id(), rowOfRun(first, run)},
                           {any->id(), k + ((vector / period * shape.lanes + lane) * period +
                                            vector % period)}});
      }
    return jam(code, groups);
  };

  Block code;
  for (const Accumulator &accumulator : sum.accumulators)
    append(code, trip({Store{accumulator.array, 0, accumulator.identity}}, 0));
  append(code, repeat(symbols, 0, length / steps, [&](const Expr &number) {
           Block body = prefetchLaterRows(sum, first, runs, number * steps, steps);
           append(body, trip(updates, number * steps));
           return body;
         }));
  if (const int64_t left = length % steps; left > 0) {
    append(code, prefetchLaterRows(sum, first, runs, length - left, left));
    append(code, trip(when(less(any, length), updates), length - left));
  }
  for (auto [accumulator, array] : llvm::zip_equal(sum.accumulators, totals))
    for (int run = 0; run < runs; ++run) {
      Expr total = jam.read(accumulator.array, run);
      for (int64_t vector = 1; vector < vectors; ++vector)
        total = accumulator.combine(total, jam.read(accumulator.array, vector * runs + run));
      total = acrossLanes(total, std::bind_front(&Accumulator::combine, accumulator));
      code.emplace_back(Store{array, place + run * shape.lanes, total});
    }
  return code;
}

Block RowsBuilder::prefetchLaterRows(const RowSum &sum, const Expr &first, int64_t runs,
                                     const Expr &k, int64_t steps) const {
  Block hints;
  if (shape.bytesAhead == 0)
    return hints;
  for (const Stream &stream : sum.streams) {
    const int64_t perLine =
                      cacheLineBytes / byteSize(symbols[stream.array].element) * stream.period,
                  rowBytes = ceilDiv(extentOf(sum.k), perLine) * cacheLineBytes;
    for (int64_t run = 0; run < runs; ++run) {
      // Another thread's rows would only take bandwidth.
      const Expr later = minimum(rowOfRun(first, run) + ceilDiv(shape.bytesAhead, rowBytes),
                                 endBlock * shape.lanes - 1);
      for (int64_t at = 0; at < steps; at += perLine)
        hints.emplace_back(
            prefetch(stream.array,
                     substitute(stream.index, {{matvec.row->id(), later}, {sum.k->id(), k + at}})));
    }
  }
  return hints;
}

class CpuMatvec : public Family {
public:
  CpuMatvec(const Problem &problem, const Matvec &matvec) : problem(problem) {
    const RowSum &sum = matvec.sums.begin()->second;
    const Stream &stream = sum.streams.front();
    for (const RowSum &each : llvm::make_second_range(matvec.sums))
      elementsOfRow += extentOf(each.k) * std::ssize(each.streams);
    height = extentOf(matvec.row);
    length = extentOf(sum.k);
    bits = bitWidth(problem.symbols[stream.array].element) / stream.period;
    lanes = widestVector(problem.target,
                         std::max(4, byteSize(sum.accumulators.front().identity->type.element)));
  }

  std::string name() const override { return "matvec"; }
  int merit() const override { return height >= 2 * lanes && length >= 4 * lanes ? 1 : -1; }

  void declare(Knobs &knobs) override {
    // Several runs share the loads of x, which counts for narrow weights.
    runs = knobs.number("matvec_runs", upTo({1, 2, 4}, height / lanes), bits < 32 ? 2 : 1);
    vectors = knobs.number("matvec_vectors", {2, 4}, 4);
    // Prefetches only take the place of loads where the matrices stay in the caches.
    constexpr int64_t cachedBytes = 2 << 20;
    const bool isCached = bits >= 32 && height * elementsOfRow * bits / 8 <= cachedBytes;
    bytesAhead = knobs.number("matvec_ahead", {0, 1024, 2048, 4096, 8192, 16384},
                              isCached ? 0 : 4096 / runs(knobs.defaults));
    threads = declareThreads(knobs, "matvec_threads", problem.target.threads,
                             static_cast<double>(height) * static_cast<double>(elementsOfRow));
  }

  std::optional<std::string> whyIllegal(const Config &config) const override {
    return firstExceeded({{"sums in a block", runs(config) * vectors(config),
                           problem.target.cpu.vectorRegisters / 2}});
  }

  std::vector<ScheduledKernel> apply(const Config &config, Symbols &symbols) const override {
    const Matvec matvec = *matvecOf(problem.nest, symbols);
    const Shape shape{lanes, runs(config), vectors(config), bytesAhead(config)};
    Axis axis{height, lanes, height};
    balance(axis, threads(config));
    return {
        forEachTile(symbols, axis, threads(config), [&](const Expr &, llvm::ArrayRef<Expr> tiles) {
          return RowsBuilder(matvec, shape, axis, tiles[0], symbols).build();
        })};
  }

private:
  const Problem &problem;
  int64_t height, length, bits, lanes; ///< The first three are of the first matrix.
  int64_t elementsOfRow = 0;           ///< In all matrices.
  Number runs, vectors, bytesAhead, threads;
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
