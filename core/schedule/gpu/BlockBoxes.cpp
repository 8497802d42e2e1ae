#include "core/schedule/gpu/BlockBoxes.h"

#include "core/schedule/gpu/Grid.h"
#include "core/schedule/gpu/TeamReduction.h"
#include "core/schedule/gpu/ThreadSums.h"

#include "llvm/ADT/Sequence.h"

namespace lowtune::ir {
namespace {

using namespace polyhedral;

/// The most sums of a thread along one loop.
constexpr int64_t mostSums = 4;

struct Loop : For {
  int64_t width; ///< As Box::widths.

  int64_t threadsToCover() const { return static_cast<int64_t>(llvm::PowerOf2Ceil(width)); }
};

/// Variables for the indices that have minima or maxima. Each is that of a loop of one iteration.
struct Names {
  Symbols &symbols;
  std::vector<For> loops = {};

  Expr of(const Expr &value) {
    bool isPlain = true;
    walk(value, [&](const Expr &part) { return isPlain &= !part.is<Min>() && !part.is<Max>(); });
    if (isPlain)
      return value;
    const auto known = std::ranges::find(loops, value, &For::begin);
    if (known != loops.end())
      return known->var;
    loops.push_back({.var = symbols.addVariable(value->range), .begin = value, .end = value + 1});
    return loops.back().var;
  }
};

Block named(const Expr &value, Symbols &symbols, llvm::function_ref<Block(const Expr &)> body) {
  Names names{symbols};
  const Expr name = names.of(value);
  return inLoops(names.loops, body(name));
}

/// `body` for the first of each `step` iterations.
Block inSteps(const Loop &loop, int64_t step, Symbols &symbols,
              llvm::function_ref<Block(const Expr &)> body) {
  const Expr trips = loop.width <= step ? 1 : ceilDiv(loop.end - loop.begin, step);
  return repeat(symbols, 0, trips,
                [&](const Expr &trip) { return named(loop.begin + trip * step, symbols, body); });
}

/// The iterations of a loop that one of the threads which `place` counts takes.
Block strided(const Loop &loop, const Expr &place, Block body, Symbols &symbols) {
  const int64_t step = extentOf(place);
  if (step == 1)
    return inLoops(loop, std::move(body));
  if (loop.width <= step)
    return atIteration(loop, loop.begin + place, std::move(body), symbols);
  return repeat(symbols, 0, ceilDiv(loop.end - loop.begin - place, step), [&](const Expr &trip) {
    return named(loop.begin + place + trip * step, symbols,
                 [&](const Expr &own) { return substitute(body, {{loop.var->id(), own}}); });
  });
}

/// The last of some loops, with the iterations that it has in any of the others'.
Loop hullOf(llvm::ArrayRef<Loop> loops) {
  const Loop &last = loops.consume_back();
  Loop hull = last;
  for (const For &outer : llvm::reverse(loops)) {
    const Span span{outer.var, outer.begin, outer.end - 1};
    hull.begin = extremeOf(hull.begin, span, false);
    hull.end = extremeOf(hull.end, span, true);
  }
  if (hull.begin != last.begin || hull.end != last.end)
    hull.width = std::max<int64_t>(difference(hull.end, hull.begin)->range.hi, 1);
  return hull;
}

Expr isIterationOf(const For &loop, const Substitution &point) {
  const Expr &index = point.at(loop.var->id());
  return both(nonNegative(index - substitute(loop.begin, point)),
              less(index, substitute(loop.end, point)));
}

/// A thread's place along each of some loops. The last loops get threads first.
struct Places {
  Places(llvm::ArrayRef<Loop> loops, Expr thread) : along(loops.size()) {
    for (const auto [loop, place] : llvm::zip_equal(llvm::reverse(loops), llvm::reverse(along))) {
      const int64_t count = std::min(loop.threadsToCover(), extentOf(thread));
      place = thread % count;
      thread = thread / count;
    }
    isNeeded = less(thread, 1);
  }

  std::vector<Expr> along;
  Expr isNeeded;
};

Block byThreads(llvm::ArrayRef<Loop> loops, const Expr &thread, Block body, Symbols &symbols) {
  const Places places(loops, thread);
  for (const auto [loop, place] : llvm::reverse(llvm::zip_equal(loops, places.along)))
    body = strided(loop, place, std::move(body), symbols);
  return when(places.isNeeded, std::move(body));
}

Block inOrder(llvm::ArrayRef<Loop> loops, Block body) {
  return inLoops(std::vector<For>(loops.begin(), loops.end()), std::move(body));
}

/// The innermost loops of a box that is one store with a chain.
struct Sums {
  llvm::ArrayRef<Loop> points;
  const Loop &depth;
  const Store &store;
};

Block inRegisters(const Sums &sums, const ProductSide &rows, const ProductSide &columns,
                  Symbols &symbols) {
  const Loop &row = sums.points.end()[-2], &column = sums.points.back();
  std::vector<SumPoint> points;
  for (const int64_t r : llvm::seq(rows.sums)) {
    for (const int64_t c : llvm::seq(columns.sums)) {
      const Expr i = rows.span.first + rows.offsetOf(r);
      const Substitution at{{row.var->id(), i},
                            {column.var->id(), columns.span.first + columns.offsetOf(c)}};
      points.push_back({at, both(less(i, row.end), isIterationOf(column, at))});
    }
  }
  return writeSums(sums.store, sums.depth, points, symbols);
}

/// One block of a product. It is staged where all its points exist and have the same terms.
Block writeRectangle(const Sums &sums, ProductSide rows, ProductSide columns, StagedSums *staged,
                     Symbols &symbols) {
  Block plain = inRegisters(sums, rows, columns, symbols);
  if (!staged)
    return plain;
  Names names{symbols};
  rows.span.last = names.of(rows.span.last);
  columns.span.last = names.of(columns.span.last);
  auto extreme = [&](const Expr &bound, bool greatest) {
    return names.of(extremeOf(extremeOf(bound, columns.span, greatest), rows.span, greatest));
  };
  const For &column = sums.points.back();
  const For depth{.var = sums.depth.var,
                  .begin = extreme(sums.depth.begin, true),
                  .end = extreme(sums.depth.end, false)};
  const Expr isWhole =
      allOf({nonNegative(columns.span.first - extreme(column.begin, true)),
             less(columns.span.last, extreme(column.end, false)),
             nonNegative(rows.span.last - rows.span.first),
             nonNegative(columns.span.last - columns.span.first),
             nonNegative(extreme(sums.depth.begin, false) - depth.begin),
             nonNegative(depth.end - extreme(sums.depth.end, true)), less(depth.begin, depth.end)});
  std::optional<Block> code = staged->write(sums.store, rows, columns, depth);
  return code ? inLoops(names.loops, when(isWhole, std::move(*code), std::move(plain))) : plain;
}

/// Nothing where it would gain nothing on a thread for each point.
std::optional<Block> byProducts(const Sums &sums, const Expr &thread, StagedSums *staged,
                                Symbols &symbols) {
  if (sums.points.size() < 2)
    return std::nullopt;
  const Loop &row = sums.points.end()[-2], &column = sums.points.back();
  const int64_t threads = extentOf(thread), side = int64_t{1} << (llvm::Log2_64(threads) + 1) / 2;
  if (row.width * column.width < threads || !sharesOperands(sums.store, row, column))
    return std::nullopt;
  const int64_t across =
      std::min(column.threadsToCover(), std::max(side, threads / row.threadsToCover()));
  auto sideOf = [](const Loop &loop, const Expr &place) {
    return ProductSide{{}, place, std::min(ceilDiv(loop.width, extentOf(place)), mostSums)};
  };
  ProductSide rows = sideOf(row, thread / across), columns = sideOf(column, thread % across);
  auto inPieces = [&](const Loop &loop, ProductSide &piece, llvm::function_ref<Block()> body) {
    return inSteps(loop, piece.length(), symbols, [&](const Expr &first) {
      piece.span = {loop.var, first, minimum(first + piece.length(), loop.end) - 1};
      return body();
    });
  };
  auto rectangle = [&] { return writeRectangle(sums, rows, columns, staged, symbols); };
  auto panel = [&] { return inPieces(hullOf(sums.points.take_back(2)), columns, rectangle); };
  return inOrder(sums.points.drop_back(2), inPieces(row, rows, panel));
}

/// The threads for each point: those that are to spare, and where the terms lie along a row enough
/// to load whole sectors.
int64_t teamSize(const Sums &sums, const Box &box, int64_t threads) {
  constexpr int64_t alongRow = 8, shortest = 8;
  if (sums.depth.kind != LoopKind::Reduction || sums.depth.width < shortest)
    return 1;
  int64_t size = threads;
  for (const Loop &loop : sums.points)
    size /= loop.threadsToCover();
  if (sums.points.empty() ||
      gapsAlong(sums.depth, box, true) < gapsAlong(sums.points.back(), box, true))
    size = std::max(size, alongRow);
  return std::clamp<int64_t>(size, 1, sums.depth.threadsToCover() / 2);
}

/// Shuffles need whole warps, so all threads make the same trips, with a point or without.
std::optional<Block> byTeams(const Sums &sums, const Expr &thread, int64_t size, Symbols &symbols) {
  const Expr element = symbols.load(sums.store.array, sums.store.index);
  const ArrayId part = symbols.addTemporary(element->type.element, 1, Memory::Private),
                total = symbols.addTemporary(element->type.element, 1, Memory::Private);
  const Block step = replace({Store{part, 0, sums.store.value}}, element, symbols.load(part));
  const std::optional<Accumulator> accumulator = accumulatorIn(step, part, symbols);
  if (!accumulator)
    return std::nullopt;

  const Expr team = thread / size, member = thread % size;
  const Places places(sums.points, team);
  const Store update{sums.store.array, sums.store.index,
                     accumulator->combine(element, symbols.load(total))};
  Substitution point;
  auto sumUp = [&] {
    Expr exists = both(places.isNeeded, substitute(less(sums.depth.begin, sums.depth.end), point));
    for (const For &loop : sums.points)
      exists = both(exists, isIterationOf(loop, point));
    Block code{Store{part, 0, accumulator->identity}};
    append(code, when(exists, substitute(strided(sums.depth, member, step, symbols), point)));
    append(code, reduceTeam(*accumulator, symbols.load(part), total, team, member, symbols));
    append(code, when(both(exists, less(member, 1)), substitute({update}, point)));
    return code;
  };
  auto from = [&](auto &self, std::size_t at) -> Block {
    if (at == sums.points.size())
      return sumUp();
    const Loop hull = hullOf(sums.points.take_front(at + 1));
    return inSteps(hull, extentOf(places.along[at]), symbols, [&](const Expr &first) {
      point[hull.var->id()] = first + places.along[at];
      return self(self, at + 1);
    });
  };
  return from(from, 0);
}

Block writeChains(const Sums &sums, const Box &box, const Expr &thread, StagedSums *staged,
                  Symbols &symbols) {
  std::optional<Block> code = byProducts(sums, thread, staged, symbols);
  if (const int64_t size = teamSize(sums, box, extentOf(thread)); !code && size > 1)
    code = byTeams(sums, thread, size, symbols);
  return code ? *code
              : byThreads(sums.points, thread, promoted(sums.depth, sums.store, symbols), symbols);
}

} // namespace

Block atIteration(const For &loop, const Expr &index, Block body, Symbols &symbols) {
  return named(index, symbols, [&](const Expr &own) {
    return when(less(own, loop.end), substitute(std::move(body), {{loop.var->id(), own}}));
  });
}

/// The last loop of the chain goes innermost, and its others outermost.
std::vector<int> BlockBoxes::order(const Box &box) const {
  std::vector<int> parallel, chain;
  for (const int at : llvm::seq<int>(static_cast<int>(box.loops.size())))
    (isParallel(box.loops[at]) ? parallel : chain).push_back(at);
  std::ranges::sort(parallel, {},
                    [&](int at) { return std::pair(-gapsAlong(box.loops[at], box, false), at); });
  chain.insert(chain.end() - (chain.empty() ? 0 : 1), parallel.begin(), parallel.end());
  return chain;
}

Block BlockBoxes::write(Box box) const {
  if (box.body.empty())
    return {};
  std::vector<Loop> loops;
  for (const auto [loop, width] : llvm::zip_equal(box.loops, box.widths))
    loops.push_back({loop, width});
  llvm::ArrayRef<Loop> outer = loops;
  const Loop *depth = outer.empty() || isParallel(outer.back()) ? nullptr : &outer.consume_back();
  const llvm::ArrayRef<Loop> points =
      outer.take_back(llvm::find_if_not(llvm::reverse(outer), isParallel) - outer.rbegin());
  const Store *store = only<Store>(box.body);
  Block code = depth && store ? writeChains({points, *depth, *store}, box, thread, staged, symbols)
                              : byThreads(points, thread,
                                          depth ? inLoops(*depth, box.body) : box.body, symbols);
  code.emplace_back(barrier());
  return when(box.guard, inOrder(outer.drop_back(points.size()), std::move(code)));
}

} // namespace lowtune::ir
