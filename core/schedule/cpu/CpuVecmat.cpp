// The CPU schedule for a vector times a matrix, y[n] = f(sum_k x[k] * W[k, n], ...), where W lies
// along N. The sum's loop goes outermost, so W is read in order. A thread has the rows that
// `matvec` and `loops` would give it, and so keeps them in its cache from one kernel to the next.
//
//   vecmat_threads    each thread takes one run of rows
//   vecmat_rows         for a few rows at a time
//   vecmat_vectors        for n, in vectors: sums[n] += x[k] * W[k, n], for each of those rows
//                     a second kernel adds up the threads' sums, and applies f
#include "core/analysis/Access.h"
#include "core/schedule/Loops.h"
#include "core/schedule/Traits.h"
#include "core/schedule/cpu/Tiling.h"

namespace lowtune {
namespace {

using namespace ir;

/// The body of the first nest of splitReduction: `start`, `loop`, and a store of each sum.
struct Piece {
  Expr thread, column;
  Block start;
  For loop;
  std::vector<Store> results;

  static std::optional<Piece> of(const Nest &pieces) {
    Piece piece{.thread = pieces.loops[0], .column = pieces.loops[1]};
    for (const Stmt &stmt : pieces.body) {
      const auto *store = stmt.as<Store>();
      if (stmt.as<For>() && !piece.loop.var)
        piece.loop = *stmt.as<For>();
      else if (!piece.loop.var)
        piece.start.push_back(stmt);
      else if (store && store->value.is<Load>())
        piece.results.push_back(*store);
      else
        return std::nullopt;
    }
    return piece.loop.var && !hasLoops(piece.loop.body) ? std::optional(piece) : std::nullopt;
  }
};

class CpuVecmat : public Family {
public:
  CpuVecmat(const Problem &problem, int64_t height)
      : problem(problem), height(height), width(extentOf(problem.nest.loops[0])),
        bytes(typicalElementBytes(problem)),
        lanes(widestVector(problem.target, std::max<int64_t>(bytes, 4))) {}

  std::string name() const override { return "vecmat"; }
  /// The sums have to stay in L1, and with narrow weights they would be most of the traffic.
  int merit() const override {
    constexpr int64_t manyElements = 1 << 16, mostBytesOfSums = 16 << 10;
    return height * width >= manyElements && width >= 8 * lanes && height >= 32 && bytes >= 4 &&
                   width * bytes <= mostBytesOfSums
               ? 1
               : -1;
  }

  void declare(Knobs &knobs) override {
    rows = knobs.number("vecmat_rows", upTo({2, 4, 8}, height), 4);
    vectors = knobs.number("vecmat_vectors", {1, 2, 4}, 2);
    threads = declareThreads(knobs, "vecmat_threads", problem.target.threads,
                             static_cast<double>(height * width));
  }

  std::optional<std::string> whyIllegal(const Config &) const override { return std::nullopt; }

  std::vector<ScheduledKernel> apply(const Config &config, Symbols &symbols) const override {
    const std::vector<Nest> nests =
        splitReduction(problem.nest, threads(config), rows(config), symbols);
    const Piece piece = *Piece::of(nests[0]);
    ScheduledKernel sums{.body = sumRows(piece, rows(config), vectors(config), symbols)};
    if (extentOf(piece.thread) > 1)
      sums.blocks = {piece.thread};
    else
      sums.body = substitute(std::move(sums.body), {{piece.thread->id(), 0}});
    return {sums, {.body = alongRow(piece.column, nests[1].body, 1, symbols)}};
  }

private:
  Block sumRows(const Piece &piece, int64_t together, int64_t groups, Symbols &symbols) const;

  /// The body for every column. Only its scalars belong to a column.
  Block alongRow(const Expr &column, const Block &body, int64_t groups, Symbols &symbols) const {
    For loop{.var = column, .begin = 0, .end = width, .body = body, .kind = LoopKind::Parallel};
    for (const ArrayId array : privatesOf(body, symbols))
      if (symbols[array].size == 1)
        loop.locals.insert(array);
    return distributeLoop(loop, {lanes, groups}, symbols, TargetKind::Cpu);
  }

  const Problem &problem;
  int64_t height, width, bytes, lanes;
  Number rows, vectors, threads;
};

Block CpuVecmat::sumRows(const Piece &piece, int64_t together, int64_t groups,
                         Symbols &symbols) const {
  // The threads' results may share a cache line, so the running sums are private.
  Block fetch, putBack, handOver;
  for (const Store &result : piece.results) {
    const ArrayId row = symbols.addTemporary(result.value->type.element, width, Memory::Private);
    fetch.emplace_back(Store{result.value.as<Load>()->array, 0, symbols.load(row, piece.column)});
    putBack.emplace_back(Store{row, piece.column, result.value});
    handOver.emplace_back(Store{result.array, result.index, symbols.load(row, piece.column)});
  }
  const For &loop = piece.loop;
  auto pass = [&](const Expr &first, int64_t count) {
    Block body = fetch;
    for (int64_t row = 0; row < count; ++row)
      append(body, substitute(loop.body, {{loop.var->id(), first + row}}));
    append(body, putBack);
    return alongRow(piece.column, body, count > 1 ? groups : 1, symbols);
  };
  Block start = piece.start;
  append(start, putBack);
  Block code = alongRow(piece.column, start, 1, symbols);
  const Expr passes = maximum((loop.end - loop.begin) / together, 0);
  append(code, repeat(symbols, 0, passes, [&](const Expr &number) {
           return pass(loop.begin + number * together, together);
         }));
  append(code, repeat(symbols, loop.begin + passes * together, loop.end,
                      [&](const Expr &row) { return pass(row, 1); }));
  append(code, alongRow(piece.column, handOver, 1, symbols));
  return code;
}

/// Whether every access runs along the columns or not at all, and one is that of a matrix.
bool readsAlongRows(const For &loop, const Expr &column) {
  bool hasMatrix = false;
  for (const Access &access : accessesOf(loop.body)) {
    const std::optional<int64_t> step = strideOf(access.index, column);
    if (step != 0 && step != 1)
      return false;
    hasMatrix |= step == 1 && strideOf(access.index, loop.var) >= extentOf(column);
  }
  return hasMatrix;
}

} // namespace

std::unique_ptr<Family> makeCpuVecmat(const Problem &problem) {
  constexpr int64_t codeLimit = 40, fewestColumns = 16, mostColumns = 1 << 14, mostScalars = 4;
  const Nest &nest = problem.nest;
  const std::optional<std::size_t> at =
      nest.loops.size() == 1 ? splittableLoop(nest, problem.symbols) : std::nullopt;
  if (!at || extentOf(nest.loops) < fewestColumns || extentOf(nest.loops) > mostColumns ||
      codeSize(problem, nest.loops[0]) > codeLimit)
    return nullptr;
  const For &loop = *nest.body[*at].as<For>();
  const IdSet privates = privatesOf(nest.body, problem.symbols);
  if (!loop.staticExtent() || !readsAlongRows(loop, nest.loops[0]) ||
      std::ssize(privates) > mostScalars ||
      !llvm::all_of(privates, [&](ArrayId array) { return isScalar(array, problem.symbols); }))
    return nullptr;
  Symbols symbols = problem.symbols;
  const std::vector<Nest> nests = splitReduction(nest, 1, 1, symbols);
  if (nests.size() != 2 || !Piece::of(nests[0]))
    return nullptr;
  return std::make_unique<CpuVecmat>(problem, *loop.staticExtent());
}

} // namespace lowtune
