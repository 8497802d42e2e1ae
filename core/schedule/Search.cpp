#include "core/schedule/Search.h"

#include "core/ir/Floats.h"

namespace lowtune::ir {

static Expr isNan(const Expr &value) { return compareF(FloatPredicate::Uno, value, value); }

/// The loop with `body` in place of that of the innermost of `recurrences.loops`.
static For withBody(For loop, const Recurrences &recurrences, Block body) {
  For *innermost = &loop;
  for (std::size_t depth = 1; depth < recurrences.loops.size(); ++depth)
    innermost = only<For>(innermost->body);
  innermost->body = std::move(body);
  return loop;
}

Search::Search(const For &loop, const Recurrences &recurrences, const Selection &selection,
               Symbols &symbols)
    : loop(loop), recurrences(recurrences), selection(selection), symbols(symbols),
      positionType(extentOf(recurrences.loops) < (1 << 30) ? Scalar::I32 : Scalar::I64),
      best(symbols.addTemporary(symbols[selection.key].element, 1, Memory::Private)) {
  for (const End end : {End::First, End::Last, End::Least})
    if (const Selection::Choice *choice = selection.choiceAt(end))
      positions[end] = symbols.addTemporary(
          end == End::Least ? choice->value->type.element : positionType, 1, Memory::Private);
}

Accumulator Search::tieBreak(End end) const {
  const ArrayId array = positions.at(end);
  if (end == End::Least)
    return {array, Opcode::MinSI, identityOf(Opcode::MinSI, symbols[array].element)};
  // -1 is the greatest number without a sign, and less than all positions with one.
  return {array, end == End::First ? Opcode::MinUI : Opcode::MaxSI,
          constant(positionType, ~std::uint64_t{0})};
}

Expr Search::isNone(End end, const Expr &position) const {
  return areEqual(position, tieBreak(end).identity);
}

IdSet Search::arrays() const {
  IdSet all{best};
  for (const auto &[end, array] : positions)
    all.insert(array);
  return all;
}

Block Search::setUp() const {
  Block block{Store{best, 0, identityOf(selection.op, symbols[best].element)}};
  for (const auto &[end, array] : positions)
    block.emplace_back(Store{array, 0, tieBreak(end).identity});
  return block;
}

Expr Search::takes(End end, const Expr &term, const Expr &position) const {
  const Expr old = symbols.load(best);
  if (end == End::Least) {
    const Expr isLess =
        apply(Opcode::CmpI, {Scalar::I1}, {position, symbols.load(positions.at(end))},
              static_cast<int64_t>(IntPredicate::Slt));
    return either(selection.isBetter(term, old), both(areEqual(term, old), isLess));
  }
  // A piece that has met a NaN must have a last position, by which `merge` knows it from an empty
  // one.
  if (end == End::Last && selection.takesNan)
    return negation(selection.isBetter(old, term));
  return selection.isBetter(term, old, end == End::Last);
}

/// A NaN that counts stays to the end, and any other is passed over.
Expr Search::bestOf(const Expr &term, const Expr &old) const {
  const Selection::Choice *choice = selection.choiceOfKey();
  if (!choice && isFloat(term->type.element) && !selection.takesNan)
    return binary(selection.isMaximum() ? Opcode::MaxNumF : Opcode::MinNumF, term, old);
  if (!choice)
    return binary(selection.op, term, old);
  if (choice->end == End::Last && selection.takesNan)
    return select(isNan(old), old, select(selection.isBetter(old, term), old, term));
  const Expr next = select(selection.isBetter(term, old, choice->end == End::Last), term, old);
  return selection.takesNan ? select(isNan(term), term, next) : next;
}

Block Search::meet(const Expr &term, llvm::function_ref<Expr(End)> position) const {
  Block block;
  for (const auto &[end, array] : positions)
    block.emplace_back(Store{
        array, 0, select(takes(end, term, position(end)), position(end), symbols.load(array))});
  block.emplace_back(Store{best, 0, bestOf(term, symbols.load(best))});
  return block;
}

Block Search::step() const {
  Expr flat = loop.var - loop.begin;
  for (const Expr &var : llvm::drop_begin(recurrences.loops))
    flat = flat * extentOf(var) + var - var->range.lo;
  const Expr position = positionType == Scalar::I64
                            ? fromIndex(flat)
                            : apply(Opcode::TruncI, {positionType}, {fromIndex(flat)});
  return when(selection.guard, meet(selection.term, [&](End end) {
                return end == End::Least ? selection.choiceAt(end)->value : position;
              }));
}

Block Search::merge(llvm::function_ref<Expr(ArrayId)> result) const {
  const Expr hasTerms = positions.contains(End::Last)
                            ? negation(isNone(End::Last, result(positions.at(End::Last))))
                            : boolean(true);
  return when(hasTerms, meet(result(best), [&](End end) { return result(positions.at(end)); }));
}

Block Search::join(Copies copies, Reduce reduce) const {
  const llvm::SmallVector<Expr> bests = copies(best);
  const int lanes = bests[0]->type.lanes;
  auto isJoint = [&](const Expr &copy, ArrayId array) {
    return areEqual(copy, splat(symbols.load(array), lanes));
  };
  const Accumulator ofBest{best, selection.op, identityOf(selection.op, symbols[best].element)};
  Block block = reduce(ofBest, bests);
  for (const auto &[end, array] : positions) {
    llvm::SmallVector<Expr> candidates = copies(array);
    for (auto [candidate, own] : llvm::zip_equal(candidates, bests))
      candidate = select(isJoint(own, best), candidate, splat(tieBreak(end).identity, lanes));
    append(block, reduce(tieBreak(end), candidates));
  }
  // Zeros of both signs tie, and the key gets that of the term that decides.
  if (const Selection::Choice *choice = selection.choiceOfKey()) {
    const ArrayId at = positions.at(choice->end);
    llvm::SmallVector<Expr> candidates = bests;
    for (auto [candidate, own] : llvm::zip_equal(candidates, copies(at)))
      candidate = select(both(isJoint(candidate, best), negation(isJoint(own, at))),
                         splat(ofBest.identity, lanes), candidate);
    append(block, reduce(ofBest, candidates));
  }
  return block;
}

/// Scalars that take their values at once: each is copied, changed in the copy, and copied back.
static Block atOnce(const IdSet &scalars, Symbols &symbols,
                    llvm::function_ref<Block(const std::map<ArrayId, ArrayId> &)> change) {
  std::map<ArrayId, ArrayId> copies;
  Block block, back;
  for (ArrayId scalar : scalars) {
    copies[scalar] = symbols.addTemporary(symbols[scalar].element, 1, Memory::Private);
    block.emplace_back(Store{copies[scalar], 0, symbols.load(scalar)});
    back.emplace_back(Store{scalar, 0, symbols.load(copies[scalar])});
  }
  append(block, change(copies));
  append(block, std::move(back));
  return block;
}

Block Search::replayAt(End end, const std::map<ArrayId, ArrayId> &next) const {
  const Expr found = symbols.load(best), start = symbols.load(selection.key),
             position = symbols.load(positions.at(end));
  const Expr wins = selection.isBetter(found, start), ties = areEqual(found, start);
  if (end == End::Least) {
    const ArrayId holder = selection.choiceAt(end)->array;
    const Expr held = symbols.load(holder), least = tieBreak(end).combine(held, position);
    return {Store{next.at(holder), 0, select(wins, position, select(ties, least, held))}};
  }
  Block iteration = recurrences.headFor(selection);
  for (const Selection::Choice &choice : selection.choices)
    if (choice.end == end)
      append(iteration, when(either(wins, both(ties, choice.onTie)),
                             {Store{next.at(choice.array), 0,
                                    choice.array == selection.key ? found : choice.value}}));
  Substitution point;
  Expr rest = toIndex(position);
  for (const Expr &var : llvm::reverse(llvm::drop_begin(recurrences.loops))) {
    point[var->id()] = rest % extentOf(var) + var->range.lo;
    rest = rest / extentOf(var);
  }
  point[loop.var->id()] = loop.begin + rest;
  return when(negation(isNone(end, position)), substitute(std::move(iteration), point));
}

Block Search::replay() const {
  return atOnce(selection.arrays(), symbols, [&](const std::map<ArrayId, ArrayId> &next) {
    Block block;
    for (const auto &[end, array] : positions)
      append(block, replayAt(end, next));
    if (!selection.choiceOfKey())
      block.emplace_back(
          Store{next.at(selection.key), 0,
                binary(selection.op, symbols.load(best), symbols.load(selection.key))});
    return block;
  });
}

Block Search::inOrder() const {
  Block body = recurrences.headFor(selection);
  append(body, atOnce(selection.arrays(), symbols, [&](const std::map<ArrayId, ArrayId> &next) {
           Block block;
           for (const auto &[array, update] : selection.updates)
             block.emplace_back(Store{next.at(array), 0, update});
           return block;
         }));
  For again = withBody(loop, recurrences, std::move(body));
  For *level = &again;
  for (std::size_t depth = 0; depth < recurrences.loops.size(); ++depth) {
    level->kind = LoopKind::Sequential;
    level = only<For>(level->body);
  }
  return {std::move(again)};
}

Block Search::decide() const {
  if (!selection.mayRunInOrder())
    return replay();
  Expr isUnusual = selection.takesNan ? isNan(symbols.load(best)) : boolean(false);
  if (selection.leavesNan)
    isUnusual = either(isUnusual, isNan(symbols.load(selection.key)));
  if (selection.needsWorstTerms())
    isUnusual = either(isUnusual, isNone(End::First, symbols.load(positions.at(End::First))));
  // The branches write the key, so the condition cannot stay an expression of it.
  const ArrayId flag = symbols.addTemporary(Scalar::I1, 1, Memory::Private);
  Block again = inOrder();
  return {Store{flag, 0, isUnusual}, If{symbols.load(flag), std::move(again), replay()}};
}

std::vector<Search> searchesOf(const For &loop, const Recurrences &recurrences, Symbols &symbols) {
  std::vector<Search> searches;
  searches.reserve(recurrences.selections.size());
  for (const Selection &selection : recurrences.selections)
    searches.emplace_back(loop, recurrences, selection, symbols);
  return searches;
}

Block restWith(llvm::ArrayRef<Search> searches, const Recurrences &recurrences) {
  Block block;
  for (const Search &search : searches)
    append(block, search.step());
  append(block, recurrences.rest);
  return block;
}

For searchingLoop(const For &loop, const Recurrences &recurrences,
                  llvm::ArrayRef<Search> searches) {
  Block body = recurrences.head;
  append(body, restWith(searches, recurrences));
  return withBody(loop, recurrences, std::move(body));
}

} // namespace lowtune::ir
