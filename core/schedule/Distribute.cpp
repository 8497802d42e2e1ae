// One loop over the lanes of vectors, and on a GPU over the threads of a team.
//
// Accumulators and searches have a copy in each lane, and are combined after the loop. A scan is
// combined in each step, before the body runs. With four lanes, and c carried from earlier steps:
//
//   terms           a       b       d         e
//   shift by 1      a       a+b     b+d       d+e
//   shift by 2      a       a+b     a+b+d     a+b+d+e        the last lane goes on to c
//   s in the body   c       c+a     c+a+b     c+a+b+d
#include "core/Error.h"
#include "core/analysis/Dependence.h"
#include "core/ir/Floats.h"
#include "core/schedule/Loops.h"
#include "core/schedule/Search.h"
#include "core/schedule/gpu/Grid.h"
#include "core/schedule/gpu/TeamReduction.h"

#include "llvm/ADT/Sequence.h"

namespace lowtune::ir {
namespace {

/// Moves the lanes up, and fills the first `by` with the identity.
Expr shifted(const Expr &vector, int by, const Scan &scan) {
  const int lanes = vector->type.lanes;
  if (by == lanes)
    return splat(scan.identity, lanes);
  return permute(splat(scan.identity, lanes), vector,
                 llvm::to_vector(llvm::seq<int64_t>(lanes - by, 2 * lanes - by)));
}

class Distributor {
public:
  Distributor(const For &loop, const Recurrences &recurrences, const Distribution &distribution,
              Symbols &symbols, TargetKind target);

  Block run();

private:
  IdSet replicated() const;
  /// `statements` in `count` steps from step `first` on.
  Block steps(const Block &statements, const Expr &first, int64_t count);
  /// The same for the iterations that exist.
  Block guardedSteps(const Block &statements, const Expr &first, int64_t count);
  Block trip(const Expr &first, int64_t count, bool isGuarded);
  Block scanGroup(const Scan &scan, ArrayId term, int group);
  Block trips();
  llvm::SmallVector<Expr> copiesOf(ArrayId array);
  /// Combines the groups, the lanes and the threads, with code that it adds to `block`.
  Expr total(const Accumulator &accumulator, llvm::SmallVector<Expr> parts, Block &block);
  Block finish();

  Expr iterationOf(const Expr &number) const {
    return loop.begin + number * step + distribution.thread * distribution.lanes;
  }

  const For &loop;
  const Recurrences &recurrences;
  const Distribution &distribution;
  Symbols &symbols;
  const bool onGpu;
  /// The threads of a block then meet in each step, so none may skip one.
  const bool isInLockstep;
  const int64_t step, groups;
  /// The loop's own variable promises a range that the lanes past the end would break.
  const Expr any;
  const std::vector<Accumulator> accumulators;
  const std::vector<Search> searches;
  std::vector<ArrayId> terms; ///< For each scan.
  Block ofTerms, body;
  std::optional<Jam> jam;
};

Distributor::Distributor(const For &loop, const Recurrences &recurrences,
                         const Distribution &distribution, Symbols &symbols, TargetKind target)
    : loop(loop), recurrences(recurrences), distribution(distribution), symbols(symbols),
      onGpu(target == TargetKind::Cuda), isInLockstep(onGpu && !recurrences.scans.empty()),
      step(distribution.lanes * distribution.threads),
      groups(std::clamp<int64_t>(ceilDiv((loop.end - loop.begin)->range.hi, step), 1,
                                 distribution.groups)),
      any(symbols.addVariable(
          {loop.var->range.lo, std::min(unbounded, loop.var->range.hi + step * groups)})),
      accumulators(accumulatorsOf(loop, symbols)),
      searches(searchesOf(loop, recurrences, symbols)) {
  body = loop.body;
  if (!recurrences.scans.empty()) {
    ofTerms = recurrences.head;
    for (const Scan &scan : recurrences.scans) {
      terms.push_back(symbols.addTemporary(symbols[scan.array].element, 1, Memory::Private));
      ofTerms.emplace_back(Store{terms.back(), 0, scan.term});
    }
    body = restWith(searches, recurrences);
  } else if (!searches.empty()) {
    body = searchingLoop(loop, recurrences, searches).body;
  }
  for (Block *block : {&ofTerms, &body})
    *block = substitute(std::move(*block), {{loop.var->id(), any}});
  jam.emplace(symbols, target, distribution.lanes, replicated());
}

IdSet Distributor::replicated() const {
  IdSet arrays = loop.locals | localsOf(loop.body);
  for (const Accumulator &accumulator : accumulators)
    arrays.insert(accumulator.array);
  for (const Search &search : searches)
    arrays |= search.arrays();
  for (auto [scan, term] : llvm::zip_equal(recurrences.scans, terms))
    arrays |= {scan.array, term};
  return arrays;
}

Block Distributor::steps(const Block &statements, const Expr &first, int64_t count) {
  std::vector<Group> points;
  points.reserve(count);
  for (int64_t i = 0; i < count; ++i)
    points.push_back(consecutive(any, iterationOf(first + i), distribution.lanes));
  return points.empty() ? Block() : (*jam)(statements, points);
}

Block Distributor::guardedSteps(const Block &statements, const Expr &first, int64_t count) {
  Block guarded = steps(when(less(any, loop.end), statements), first, count);
  if (!isInLockstep || count * distribution.lanes == 1)
    return guarded;
  // All steps may be guarded then, and a GPU has no masks for its vectors.
  return when(less(iterationOf(first + (count - 1)) + (distribution.lanes - 1), loop.end),
              steps(statements, first, count), std::move(guarded));
}

Block Distributor::scanGroup(const Scan &scan, ArrayId term, int group) {
  const int lanes = static_cast<int>(distribution.lanes);
  Expr running = jam->read(term, group);
  for (int by = 1; by < lanes; by *= 2)
    running = scan.combine(shifted(running, by, scan), running);
  Block block;
  Expr earlier = symbols.load(scan.array), all = slice(running, lanes - 1);
  if (distribution.threads > 1) {
    const TeamScan team = scanTeam(scan, all, distribution.team, distribution.thread, symbols);
    block = team.code;
    earlier = scan.combine(earlier, team.before);
    all = team.total;
  }
  block.emplace_back(jam->write(scan.array, group,
                                scan.combine(splat(earlier, lanes), shifted(running, 1, scan))));
  block.emplace_back(Store{scan.array, 0, scan.combine(symbols.load(scan.array), all)});
  return block;
}

Block Distributor::trip(const Expr &first, int64_t count, bool isGuarded) {
  auto run = [&](const Block &statements) {
    return when(isInLockstep ? distribution.valid : boolean(true),
                isGuarded ? guardedSteps(statements, first, count)
                          : steps(statements, first, count));
  };
  if (recurrences.scans.empty() || count == 0)
    return count == 0 ? Block() : run(body);
  Block block;
  for (auto [scan, term] : llvm::zip_equal(recurrences.scans, terms))
    append(block, steps({Store{term, 0, scan.identity}}, first, count));
  append(block, run(ofTerms));
  for (auto [scan, term] : llvm::zip_equal(recurrences.scans, terms))
    for (int group = 0; group < count; ++group)
      append(block, scanGroup(scan, term, group));
  append(block, run(body));
  // The next trip writes the shared memory that this one reads.
  if (distribution.threads > warpSize)
    block.emplace_back(barrier());
  return block;
}

Block Distributor::trips() {
  const Expr length = loop.end - loop.begin;
  if (isInLockstep && length->vars.intersects(distribution.team->vars))
    return repeat(symbols, 0, ceilDiv(length->range.hi, step * groups),
                  [&](const Expr &number) { return trip(number * groups, groups, true); });
  const Expr whole = maximum(length / (step * groups), 0);
  Block block = repeat(symbols, 0, whole,
                       [&](const Expr &number) { return trip(number * groups, groups, false); });
  if (const std::optional<int64_t> left = asConstant(ceilDiv(length, step) - whole * groups))
    append(block, trip(whole * groups, std::max<int64_t>(*left, 0), true));
  else
    append(block, repeat(symbols, whole * groups, ceilDiv(length, step), [&](const Expr &next) {
             return trip(next, 1, onGpu || !isMultipleOf(length, step));
           }));
  return block;
}

llvm::SmallVector<Expr> Distributor::copiesOf(ArrayId array) {
  llvm::SmallVector<Expr> copies;
  for (int group = 0; group < groups; ++group)
    copies.push_back(jam->read(array, group));
  return copies;
}

Expr Distributor::total(const Accumulator &accumulator, llvm::SmallVector<Expr> parts,
                        Block &block) {
  for (std::size_t next = 0; next + 1 < parts.size(); next += 2)
    parts.push_back(accumulator.combine(parts[next], parts[next + 1]));
  Expr own = acrossLanes(parts.back(), std::bind_front(&Accumulator::combine, accumulator));
  if (!onGpu)
    return own;
  const ArrayId ofTeam = symbols.addTemporary(own->type.element, 1, Memory::Private);
  append(block,
         reduceTeam(accumulator, own, ofTeam, distribution.team, distribution.thread, symbols));
  return symbols.load(ofTeam);
}

Block Distributor::finish() {
  Block block;
  for (const Accumulator &accumulator : accumulators) {
    const Expr all = total(accumulator, copiesOf(accumulator.array), block);
    const Store sum{accumulator.array, 0,
                    accumulator.combine(symbols.load(accumulator.array), all)};
    append(block, when(distribution.valid, {sum}));
  }
  auto reduce = [&](const Accumulator &accumulator, llvm::SmallVector<Expr> parts) {
    Block code;
    const Expr all = total(accumulator, std::move(parts), code);
    code.emplace_back(Store{accumulator.array, 0, all});
    return code;
  };
  for (const Search &search : searches) {
    append(block, search.join([&](ArrayId array) { return copiesOf(array); }, reduce));
    append(block, when(distribution.valid, search.decide()));
  }
  return block;
}

Block Distributor::run() {
  Block code = trips(), block;
  for (const Accumulator &accumulator : accumulators)
    append(block, steps({Store{accumulator.array, 0, accumulator.identity}}, 0, groups));
  for (const Search &search : searches)
    append(block, steps(search.setUp(), 0, groups));
  append(block, when(isInLockstep ? boolean(true) : distribution.valid, std::move(code)));
  append(block, finish());
  return block;
}

} // namespace

Block distributeLoop(const For &loop, const Distribution &distribution, Symbols &symbols,
                     TargetKind target) {
  const Recurrences recurrences = recurrencesOf(loop, symbols);
  if (!recurrences.obstacle)
    return Distributor(loop, recurrences, distribution, symbols, target).run();
  // Rows that were jammed into one loop may seem to read what the others have just written.
  if (distribution.threads > 1)
    throw InternalError(
        concat("a team cannot share the loop that carries ", symbols[*recurrences.obstacle].name));
  return when(distribution.valid, {loop});
}

} // namespace lowtune::ir
