#include "core/partition/Fusion.h"

#include "core/analysis/Dependence.h"
#include "core/analysis/Reduction.h"
#include "core/ir/Size.h"
#include "core/partition/Nests.h"
#include "core/partition/Scalars.h"

#include "llvm/ADT/STLExtras.h"

namespace lowtune::ir {

bool reusesData(const Nest &nest, const Symbols &symbols) {
  int64_t work = 0, largest = 0;
  for (const Access &access : accessesOf(Stmt(nest))) {
    work = std::max(work, extentOf(access.loops));
    largest = std::max(largest, symbols[access.array].size);
  }
  return work > largest;
}

/// Values for some loops of `guest` that pair its points one to one with those of `host`, so that
/// the two accesses meet. The other loops of `guest` run within a point of `host`.
static std::optional<Substitution> pairPoints(const Nest &host, const Access &hostAccess,
                                              const Nest &guest, const Access &guestAccess) {
  const std::optional<Layout> mine = Layout::of(hostAccess.index, host.loops);
  std::optional<Layout> theirs = Layout::of(guestAccess.index, guest.loops);
  if (!mine || !theirs || mine->digits.size() != host.loops.size())
    return std::nullopt;
  llvm::erase_if(theirs->digits, [&](const Layout::Digit &digit) {
    return llvm::none_of(mine->digits, [&](const Layout::Digit &own) {
      return own.stride <= digit.stride && digit.stride < own.stride * extentOf(own.var);
    });
  });
  if (!mine->sameElementsAs(*theirs))
    return std::nullopt;
  theirs->offset = mine->offset;
  return theirs->invert(mine->index());
}

/// Few rows longer than this would leave the machine idle, where a kernel of its own fills it.
constexpr int64_t longRow = 1 << 17, fewRows = 32;

/// Whether loops of `length` points in all may join a host whose own loops are that long.
static bool fitsRow(const Nest &host, int64_t length, const Symbols &symbols) {
  if (reusesData(host, symbols) || (length > longRow && extentOf(host.loops) < fewRows))
    return false;
  return llvm::any_of(accessesOf(host.body),
                      [&](const Access &access) { return extentOf(access.loops) == length; });
}

/// Whether a kernel of one point is a pass over a single short row, which a team of threads can
/// share.
static bool isLoneRow(Nest nest, const Symbols &symbols) {
  bool shared = hasLoops(nest.body);
  for (Stmt &stmt : nest.body) {
    if (stmt.as<For>())
      classify(stmt, symbols, Precision::Default);
    const For *loop = stmt.as<For>();
    shared &= !hasLoops(stmt) || (loop && loop->kind != LoopKind::Sequential &&
                                  loop->staticExtent().value_or(unbounded) <= longRow);
  }
  return shared;
}

/// The guest's body as part of one point of the host.
static std::optional<Block> embed(const Nest &host, const Nest &guest, const Substitution &pairing,
                                  Symbols &symbols) {
  Block body = substitute(guest.body, pairing);
  int64_t length = 1;
  for (auto [var, location] : llvm::reverse(llvm::zip_equal(guest.loops, guest.locations))) {
    if (pairing.contains(var->id()))
      continue;
    length *= extentOf(var);
    const Expr inner = symbols.addVariable(var->range);
    body = {For{.var = inner,
                .begin = 0,
                .end = extentOf(var),
                .body = substitute(std::move(body), {{var->id(), inner}}),
                .location = location}};
  }
  if (length > 1 && (hasLoops(guest.body) || !fitsRow(host, length, symbols)))
    return std::nullopt;
  return body;
}

/// Joins each loop of a row with the one before it, unless it needs that one's final values.
static Block joinPasses(Block body) {
  Block result;
  for (Stmt &stmt : body) {
    const For *loop = stmt.as<For>();
    const auto last =
        loop ? llvm::find_if(llvm::reverse(result), [](const Stmt &s) { return hasLoops(s); })
             : result.rend();
    const For *earlier = last == result.rend() ? nullptr : last->as<For>();
    const llvm::ArrayRef<Stmt> between = llvm::ArrayRef(result).take_back(last - result.rbegin());
    if (earlier && !hasLoops(loop->body) && !hasLoops(earlier->body) &&
        loop->begin == earlier->begin && loop->end == earlier->end &&
        !effectsOf(between).conflictsWith(effectsOf(*last))) {
      For joined = *earlier;
      append(joined.body, substitute(loop->body, {{loop->var->id(), earlier->var}}));
      joined.locals |= loop->locals;
      if (canSplit(joined, earlier->body.size())) {
        result.erase(std::prev(last.base()));
        stmt = std::move(joined);
      }
    }
    result.push_back(std::move(stmt));
  }
  return result;
}

static bool isGuarded(const Nest &nest) { return only<If>(nest.body) != nullptr; }

static std::optional<Nest> fuse(const Nest &first, const Nest &second, Symbols &symbols) {
  // The kernel with loops keeps its shape. Two such kernels join only as passes over the same rows.
  const bool firstHosts = hasLoops(first.body) || !hasLoops(second.body);
  const Nest &host = firstHosts ? first : second, &guest = firstHosts ? second : first;
  if (host.loops.empty() &&
      !(isLoneRow(host, symbols) && (!hasLoops(guest.body) || isLoneRow(guest, symbols))))
    return std::nullopt;
  if (isGuarded(first) || isGuarded(second) ||
      (hasLoops(guest.body) && (reusesData(host, symbols) || reusesData(guest, symbols))))
    return std::nullopt;

  const std::vector<Access> guestAccesses = accessesOf(guest.body);
  for (const Access &mine : accessesOf(host.body)) {
    for (const Access &theirs : guestAccesses) {
      if (mine.array != theirs.array || !(mine.isWrite || theirs.isWrite))
        continue;
      const std::optional<Substitution> pairing = pairPoints(host, mine, guest, theirs);
      std::optional<Block> body = pairing ? embed(host, guest, *pairing, symbols) : std::nullopt;
      if (!body)
        continue;
      Nest fused = host;
      fused.body.insert(firstHosts ? fused.body.end() : fused.body.begin(), body->begin(),
                        body->end());
      // Any pairing is right as long as no dependence comes to cross the points.
      if (hasSprawlingIndex(*body) ||
          !isParallel(fused, symbols, firstHosts ? host.body.size() : 0))
        return std::nullopt;
      fused.body = joinPasses(std::move(fused.body));
      forwardStores(fused.body);
      return fused;
    }
  }
  return std::nullopt;
}

namespace {

class Fuser {
public:
  /// All of `program` is then to be added, in order.
  Fuser(const Block &program, Symbols &symbols, const IdSet &liveAfter)
      : symbols(symbols), liveAfter(liveAfter) {
    for (const Stmt &step : program)
      count(effectsOf(step), 1);
  }

  void add(Stmt step) {
    effects.push_back(effectsOf(step));
    steps.push_back(std::move(step));
    // A kernel that has joined its last producer may then join the one before.
    for (std::optional at = steps.size() - 1; at;)
      at = joinProducer(*at);
  }

  Block finish() { return std::move(steps); }

private:
  /// Where the joined kernel stands; nothing where step `at` stays as it is.
  std::optional<std::size_t> joinProducer(std::size_t at) {
    std::size_t before = at;
    while (before > 0 && !effects[before - 1].conflictsWith(effects[at]))
      --before;
    if (before == 0 || !steps[at].as<Nest>())
      return std::nullopt;
    const std::size_t last = before - 1;
    if (join(last, at, last))
      return last;

    // A side branch, such as the scale of a batch norm, may stand between a kernel and its
    // epilogue.
    constexpr std::size_t longestBranch = 8;
    for (std::size_t first = last; first-- > last - std::min(last, longestBranch);) {
      const auto conflicts = [&](const Effects &other) {
        return effects[first].conflictsWith(other);
      };
      if (hasInnerLoops(steps[first]) && !hasInnerLoops(steps[at]) && conflicts(effects[at]) &&
          llvm::none_of(llvm::ArrayRef(effects).slice(first + 1, at - first - 1), conflicts) &&
          join(first, at, at))
        return at - 1;
    }
    return std::nullopt;
  }

  static bool hasInnerLoops(const Stmt &step) {
    return step.as<Nest>() && hasLoops(step.as<Nest>()->body);
  }

  /// The joined kernel takes the place of `kept`, which is one of the two.
  bool join(std::size_t first, std::size_t second, std::size_t kept) {
    const Nest *producer = steps[first].as<Nest>();
    const Nest &consumer = *steps[second].as<Nest>();
    if (!producer || sizeOf(producer->body) + sizeOf(consumer.body) > kernelSizeLimit)
      return false;
    std::optional<Nest> fused = fuse(*producer, consumer, symbols);
    if (!fused)
      return false;
    // Each link of a chain leaves a store of all the links so far, which every later join would
    // have to look through.
    constexpr int64_t smallKernel = 64;
    if (sizeOf(fused->body, smallKernel) > smallKernel)
      dropInnerValues(*fused, effects[first], effects[second]);
    count(effects[first], -1);
    count(effects[second], -1);
    steps[kept] = std::move(*fused);
    effects[kept] = effectsOf(steps[kept]);
    count(effects[kept], 1);
    const std::size_t dropped = kept == first ? second : first;
    steps.erase(steps.begin() + dropped);
    effects.erase(effects.begin() + dropped);
    return true;
  }

  /// Removes the stores that only the two kernels which became `fused` had a use for.
  void dropInnerValues(Nest &fused, const Effects &first, const Effects &second) const {
    const IdSet inFirst = first.touched(), inSecond = second.touched();
    IdSet needed;
    for (ArrayId array : first.writes | second.writes)
      if (!symbols.isPrivate(array) &&
          (liveAfter.contains(array) ||
           users.lookup(array) > int{inFirst.contains(array)} + int{inSecond.contains(array)}))
        needed.insert(array);
    // No point reads what another writes, so the body can be taken alone.
    removeDeadStores(fused.body, symbols, needed);
  }

  void count(const Effects &step, int change) {
    for (ArrayId array : step.touched())
      users[array] += change;
  }

  Symbols &symbols;
  const IdSet &liveAfter;
  llvm::DenseMap<ArrayId, int> users; ///< The steps that touch each array, with those to come.
  Block steps;
  std::vector<Effects> effects;
};

} // namespace

void fuseNests(Block &steps, Symbols &symbols, const IdSet &liveAfter) {
  Fuser fuser(steps, symbols, liveAfter);
  for (Stmt &step : steps)
    fuser.add(std::move(step));
  steps = fuser.finish();
}

} // namespace lowtune::ir
