// One long loop over several threads or blocks: each takes a piece, and kernels join the pieces.
#include "core/analysis/Dependence.h"
#include "core/analysis/Liveness.h"
#include "core/schedule/Loops.h"
#include "core/schedule/Search.h"

namespace lowtune::ir {
namespace {

/// What the first pass over a scan's loop runs: the combining of the terms alone.
For totalsOf(For loop, const Recurrences &recurrences, const Symbols &symbols) {
  loop.body = recurrences.head;
  for (const Scan &scan : recurrences.scans)
    loop.body.emplace_back(Store{scan.array, 0, scan.combine(symbols.load(scan.array), scan.term)});
  return loop;
}

bool canSplitScans(const For &loop, const Recurrences &recurrences, llvm::ArrayRef<Stmt> before,
                   llvm::ArrayRef<Stmt> after, const Symbols &symbols) {
  const IdSet scans = recurrences.arrays(), own = scans | loop.locals | localsOf(loop.body);
  const Effects first = effectsOf(Stmt(totalsOf(loop, recurrences, symbols)));
  return recurrences.selections.empty() && (privatesOf(Stmt(loop), symbols) - own).empty() &&
         (first.writes - own).empty() && !effectsOf(before).writes.intersects(first.reads - own) &&
         !(flowOf(after, symbols).exposed - scans).intersects(privatesOf(after, symbols));
}

class Splitter {
public:
  Splitter(const Nest &nest, int64_t parts, int64_t granule, Symbols &symbols)
      : nest(nest), symbols(symbols), at(*splittableLoop(nest, symbols)),
        loop(*nest.body[at].as<For>()), recurrences(recurrencesOf(loop, symbols)),
        length(roundUp(ceilDiv(extentOf(loop.var), parts), granule)),
        part(symbols.addVariable({0, ceilDiv(extentOf(loop.var), length) - 1})) {
    pieces.loops = {part};
    llvm::append_range(pieces.loops, nest.loops);
    for (const Expr &var : nest.loops)
      point = point * extentOf(var) + var;
  }

  std::vector<Nest> run() { return recurrences.scans.empty() ? splitReductions() : splitScans(); }

private:
  std::vector<Nest> splitReductions();
  std::vector<Nest> splitScans();

  /// The iterations of one piece.
  For cut(For whole) {
    const Expr base = part * length + whole.var->range.lo;
    whole.begin = maximum(whole.begin - base, 0);
    whole.end = minimum(whole.end - base, length);
    const Expr old = std::exchange(whole.var, symbols.addLoopVariable(whole.begin, whole.end));
    whole.body = substitute(std::move(whole.body), {{old->id(), base + whole.var}});
    return whole;
  }

  Expr slot() const { return part * extentOf(nest.loops) + point; }

  /// Adds a store of the scalar to a new array with an element for each piece, and gives its load.
  Expr handOver(ArrayId scalar, Block &block) {
    const ArrayId array =
        symbols.addTemporary(symbols[scalar].element, extentOf(pieces.loops), Memory::Global);
    block.emplace_back(Store{array, slot(), symbols.load(scalar)});
    return symbols.load(array, slot());
  }

  For overPieces() const {
    return {.var = part, .begin = 0, .end = extentOf(part), .kind = LoopKind::Reduction};
  }

  const Nest &nest;
  Symbols &symbols;
  const std::size_t at;
  const For &loop;
  const Recurrences recurrences;
  const int64_t length;
  const Expr part;
  Expr point = 0;
  Nest pieces; ///< Without a body.
};

std::vector<Nest> Splitter::splitReductions() {
  const std::vector<Search> searches = searchesOf(loop, recurrences, symbols);
  For piece = cut(searches.empty() ? loop : searchingLoop(loop, recurrences, searches));
  Nest first = pieces, second{.loops = nest.loops, .locations = nest.locations};
  second.body.assign(nest.body.begin(), nest.body.begin() + static_cast<std::ptrdiff_t>(at));
  For gather = overPieces();
  Block results, decisions;
  for (const Accumulator &accumulator : accumulatorsOf(loop, symbols)) {
    const ArrayId sum = accumulator.array;
    first.body.emplace_back(Store{sum, 0, accumulator.identity});
    gather.body.emplace_back(
        Store{sum, 0, accumulator.combine(symbols.load(sum), handOver(sum, results))});
  }
  for (const Search &search : searches) {
    std::map<ArrayId, Expr> ofPiece;
    for (ArrayId array : search.arrays())
      ofPiece[array] = handOver(array, results);
    append(first.body, search.setUp());
    append(second.body, search.setUp());
    append(gather.body, search.merge([&](ArrayId array) { return ofPiece.at(array); }));
    append(decisions, search.decide());
  }
  first.body.emplace_back(std::move(piece));
  append(first.body, std::move(results));
  second.body.emplace_back(std::move(gather));
  append(second.body, std::move(decisions));
  llvm::append_range(second.body, llvm::drop_begin(nest.body, at + 1));
  return {std::move(first), std::move(second)};
}

std::vector<Nest> Splitter::splitScans() {
  const llvm::ArrayRef<Stmt> body = nest.body, after = body.drop_front(at + 1);
  Nest totals = pieces, starts{.loops = nest.loops, .body = body.take_front(at)}, scans = pieces,
       last{.loops = nest.loops};
  For across = overPieces();
  Block ofPiece, ofAll;
  for (const Scan &scan : recurrences.scans) {
    const Expr running = symbols.load(scan.array), total = handOver(scan.array, ofPiece);
    totals.body.emplace_back(Store{scan.array, 0, scan.identity});
    scans.body.emplace_back(Store{scan.array, 0, handOver(scan.array, across.body)});
    across.body.emplace_back(Store{scan.array, 0, scan.combine(running, total)});
    if (after.empty())
      continue;
    const ArrayId end =
        symbols.addTemporary(running->type.element, extentOf(nest.loops), Memory::Global);
    ofAll.emplace_back(Store{end, point, running});
    last.body.emplace_back(Store{scan.array, 0, symbols.load(end, point)});
  }
  totals.body.emplace_back(cut(totalsOf(loop, recurrences, symbols)));
  append(totals.body, std::move(ofPiece));
  starts.body.emplace_back(std::move(across));
  append(starts.body, std::move(ofAll));
  scans.body.emplace_back(cut(loop));
  std::vector<Nest> nests{std::move(totals), std::move(starts), std::move(scans)};
  if (!after.empty()) {
    llvm::append_range(last.body, after);
    nests.push_back(std::move(last));
  }
  return nests;
}

} // namespace

std::optional<std::size_t> splittableLoop(const Nest &nest, const Symbols &symbols) {
  const llvm::ArrayRef<Stmt> body = nest.body;
  const std::size_t at =
      llvm::find_if(body, [](const Stmt &stmt) { return hasLoops(stmt); }) - body.begin();
  const For *loop = at < body.size() ? body[at].as<For>() : nullptr;
  if (!loop || loop->kind != LoopKind::Reduction || hasLoops(body.drop_front(at + 1)) ||
      !IntRange{0, int64_t{1} << 40}.contains(loop->var->range))
    return std::nullopt;
  const Recurrences recurrences = recurrencesOf(*loop, symbols);
  if (!recurrences.scans.empty())
    return canSplitScans(*loop, recurrences, body.take_front(at), body.drop_front(at + 1), symbols)
               ? std::optional(at)
               : std::nullopt;
  // The loop moves ahead of what stands before it, into a kernel with privates of its own.
  IdSet own = localsOf(body[at]) | recurrences.arrays();
  for (const Accumulator &accumulator : accumulatorsOf(*loop, symbols))
    own.insert(accumulator.array);
  const Effects effects = effectsOf(body[at]);
  if (recurrences.obstacle || !(privatesOf(body[at], symbols) - own).empty() ||
      effectsOf(body.take_front(at)).conflictsWith({effects.reads - own, effects.writes - own}))
    return std::nullopt;
  return at;
}

std::vector<Nest> splitReduction(const Nest &nest, int64_t parts, int64_t granule,
                                 Symbols &symbols) {
  return Splitter(nest, parts, granule, symbols).run();
}

} // namespace lowtune::ir
