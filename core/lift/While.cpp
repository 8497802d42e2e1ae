// scf.while, which is also what the loops of cf become. One that counts is lifted as a For:
//
//   i = 0; while (test; i < n) { rest; i += 1 }    =>    for i in 0..n { test; rest }; test
//
// Its iteration is first lifted on trial, to find the counter and the bound. Where the test is most
// of the work, as in a do-while loop, the last test is one more iteration instead.
#include "core/Error.h"
#include "core/import/Context.h"
#include "core/lift/Lifter.h"

#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/IR/Matchers.h"
#include "llvm/Support/SaveAndRestore.h"

namespace lowtune {

using namespace ir;
namespace arith = mlir::arith;
namespace scf = mlir::scf;

/// The comparison in the loop's test that decides it, and its result while the loop goes on.
static std::pair<arith::CmpIOp, bool> comparisonOf(scf::WhileOp op) {
  mlir::Value condition = op.getConditionOp().getCondition();
  auto flip = condition.getDefiningOp<arith::XOrIOp>();
  const bool isNegated = flip && mlir::matchPattern(flip.getRhs(), mlir::m_One());
  auto compare = (isNegated ? flip.getLhs() : condition).getDefiningOp<arith::CmpIOp>();
  return {compare && compare->getBlock() == op.getBeforeBody() ? compare : nullptr, !isNegated};
}

/// The value of a condition that is the loop's own or its opposite.
static std::optional<bool> outcomeOf(mlir::Value condition, scf::WhileOp op, bool goesOn) {
  auto [own, whileTrue] = comparisonOf(op);
  if (condition == op.getConditionOp().getCondition())
    return goesOn;
  auto other = condition.getDefiningOp<arith::CmpIOp>();
  if (!other || !llvm::equal(other->getOperands(), own->getOperands()))
    return std::nullopt;
  if (other.getPredicate() == own.getPredicate())
    return goesOn == whileTrue;
  if (other.getPredicate() == arith::invertPredicate(own.getPredicate()))
    return goesOn != whileTrue;
  return std::nullopt;
}

/// Of an scf.if on the loop's condition, the region that runs. That is how cf leaves a loop's body.
static mlir::Region *regionTaken(mlir::Operation &inner, scf::WhileOp op, bool goesOn) {
  auto branch = llvm::dyn_cast<scf::IfOp>(inner);
  const auto outcome = branch ? outcomeOf(branch.getCondition(), op, goesOn) : std::nullopt;
  if (!outcome)
    return nullptr;
  return *outcome ? &branch.getThenRegion() : &branch.getElseRegion();
}

/// Whether the test does other work when it fails than when it holds.
static bool branchesOnItself(scf::WhileOp op) {
  auto isCondition = [&](mlir::Operation *inner) {
    return inner->getNumResults() == 1 && outcomeOf(inner->getResult(0), op, true);
  };
  return llvm::any_of(*op.getBeforeBody(), [&](mlir::Operation &inner) {
    return isCondition(&inner) && !llvm::all_of(inner.getUsers(), [&](mlir::Operation *user) {
             return user == op.getConditionOp() || isCondition(user);
           });
  });
}

static bool onlyHandsOn(scf::WhileOp op) { return op.getAfterBody()->without_terminator().empty(); }

/// Whether the last test has more work than the rest of an iteration. Accesses count, and then ops.
static bool isMostlyTest(scf::WhileOp op) {
  using Work = std::pair<int, int>;
  Work test, rest;
  auto add = [](Work &work, auto &part) {
    part.walk([&](mlir::Operation *inner) {
      work.first += llvm::any_of(inner->getOperandTypes(), [](mlir::Type type) {
        const auto memref = llvm::dyn_cast<mlir::MemRefType>(type);
        return memref && !(memref.hasStaticShape() && memref.getNumElements() == 1);
      });
      ++work.second;
    });
  };
  add(rest, op.getAfter());
  for (mlir::Operation &inner : *op.getBeforeBody()) {
    if (mlir::Region *last = regionTaken(inner, op, false)) {
      add(test, *last);
      add(rest, *regionTaken(inner, op, true));
    } else {
      add(test, inner);
    }
  }
  // A plain test may have a few loads and casts.
  constexpr int plainTest = 8;
  return (onlyHandsOn(op) || test.second > plainTest) && test > rest;
}

/// Whether every load of a scalar in memory follows a store with no part of `loop` in between.
static bool isDeadAround(mlir::Value cell, mlir::Operation *loop) {
  auto isStore = [&](mlir::Operation *op) {
    return llvm::isa<mlir::memref::StoreOp, mlir::affine::AffineStoreOp>(op) &&
           op->getOperand(1) == cell;
  };
  auto followsStore = [&](mlir::Operation *user) {
    for (mlir::Operation *op = user; op && !op->isAncestor(loop);
         op = op->getPrevNode() ? op->getPrevNode() : op->getParentOp())
      if (isStore(op))
        return true;
    return false;
  };
  return cell.getDefiningOp<mlir::memref::AllocaOp>() &&
         llvm::all_of(cell.getUsers(), [&](mlir::Operation *user) {
           return isStore(user) ||
                  (llvm::isa<mlir::memref::LoadOp, mlir::affine::AffineLoadOp>(user) &&
                   followsStore(user));
         });
}

/// The integer scalars in memory whose values no iteration passes on, such as inner counters.
IdSet Lifter::scratchScalarsOf(scf::WhileOp op) const {
  llvm::DenseSet<mlir::Value> seen;
  IdSet scalars;
  op.walk([&](mlir::Operation *inner) {
    for (mlir::Value cell : inner->getOperands())
      if (const auto view = views.find(cell);
          view != views.end() && !op->isAncestor(cell.getParentBlock()->getParentOp()) &&
          isIntegerScalar(symbols[view->second.array]) && seen.insert(cell).second &&
          isDeadAround(cell, op))
        scalars.insert(view->second.array);
  });
  return scalars;
}

void Lifter::liftTest(scf::WhileOp op, bool goesOn, LoopTest *found) {
  auto [compare, whileTrue] = comparisonOf(op);
  for (mlir::Operation &inner : op.getBeforeBody()->without_terminator()) {
    if (found && &inner == compare.getOperation()) {
      const auto predicate = static_cast<IntPredicate>(compare.getPredicate());
      found->predicate = whileTrue ? predicate : inverted(predicate);
      found->left = *snapshot(valueOf(compare.getLhs()))->reads.begin();
      found->right = *snapshot(valueOf(compare.getRhs()))->reads.begin();
    }
    mlir::Region *taken = regionTaken(inner, op, goesOn);
    if (taken && llvm::none_of(inner.getResultTypes(), llvm::IsaPred<mlir::MemRefType>)) {
      if (taken->empty())
        continue;
      liftBlock(taken->front());
      forward(inner.getResults(), taken->front().getTerminator()->getOperands());
    } else if (const auto outcome = inner.getNumResults() == 1
                                        ? outcomeOf(inner.getResult(0), op, goesOn)
                                        : std::nullopt) {
      define(inner.getResult(0), boolean(*outcome));
    } else {
      liftOp(inner);
    }
  }
}

bool Lifter::isOnlyUsedBy(mlir::Value value, mlir::Operation *op) {
  if (value.hasOneUse() && value.getParentBlock() == op->getBlock())
    return true;
  // In a loop's test, the branch that goes on may also ignore what only the loop's results use.
  auto loop = llvm::dyn_cast<scf::WhileOp>(value.getParentBlock()->getParentOp());
  mlir::Operation *branch = op->getParentOp();
  if (!loop || value.getParentBlock() != loop.getBeforeBody() || !comparisonOf(loop).first ||
      branch->getBlock() != loop.getBeforeBody() ||
      regionTaken(*branch, loop, true) != op->getParentRegion())
    return false;
  return llvm::count(op->getOperands(), value) == 1 &&
         llvm::all_of(value.getUses(), [&](mlir::OpOperand &use) {
           return use.getOwner() == op ||
                  (use.getOwner() == loop.getConditionOp() && use.getOperandNumber() > 0 &&
                   loop.getAfterArguments()[use.getOperandNumber() - 1].use_empty());
         });
}

/// A carried value that is only handed on may still lend its scalar to an inner loop.
void Lifter::forward(mlir::ValueRange names, mlir::ValueRange sources) {
  for (auto [name, source] : llvm::zip_equal(names, sources)) {
    define(name, valueOf(source));
    carriedIn.erase(name);
    if (const auto array = carriedIn.find(source); array != carriedIn.end() && source.hasOneUse() &&
                                                   isOnlyUsedBy(source, *source.user_begin()))
      carriedIn[name] = ArrayId(array->second);
  }
}

void Lifter::liftRest(scf::WhileOp op) {
  forward(op.getAfterArguments(), op.getConditionOp().getArgs());
  liftBlock(*op.getAfterBody());
}

std::variant<Lifter::CountedWhile, std::string> Lifter::findCounter(scf::WhileOp op) {
  if (!comparisonOf(op).first)
    return "its condition is not one comparison of integers";
  op.walk([&](mlir::memref::GetGlobalOp global) { liftGlobal(*global); });
  const int arrays = symbols.arrayCount();
  const KnownScalars starts = scalarsBeforeOp;
  const llvm::SaveAndRestore keptSymbols(symbols);
  const llvm::SaveAndRestore keptChoices(choices);
  const llvm::SaveAndRestore keptCarried(carriedIn);
  const llvm::SaveAndRestore trial(isTrial, true);

  IdSet locals;
  LoopTest test;
  llvm::SmallVector<ArrayId> carried;
  inScope(&locals, false, [&] { carried = carry(op, op.getInits()); });
  const Scope iteration = inScope(&locals, false, [&] {
    bindCarried(op.getBeforeArguments(), carried);
    liftTest(op, true, &test);
    liftRest(op);
    assign(carried, valuesOf(op.getYieldOp().getOperands()));
  });
  auto positionOf = [&](ArrayId array) -> std::optional<unsigned> {
    const auto *found = llvm::find(carried, array);
    return found == carried.end() ? std::nullopt : std::optional(found - carried.begin());
  };
  // The start of a counter in memory must outlast the loop's stores, or be copied before them.
  const Evolution evolution(iteration.block, symbols);
  auto startOf = [&](ArrayId array) -> Expr {
    if (const std::optional<unsigned> position = positionOf(array))
      return valueOf(op.getInits()[*position]);
    const auto known = starts.find(array);
    if (known != starts.end() && evolution.isInvariant(known->second))
      return known->second;
    return array < arrays ? symbols.load(array) : Expr();
  };
  const auto count = countTrips(evolution, test, startOf, scope->facts, symbols);
  const auto *trips = std::get_if<TripCount>(&count);
  if (!trips)
    return std::get<std::string>(count);
  if (llvm::any_of(trips->end->reads, [&](ArrayId array) { return array >= arrays; }))
    return "its bound is never set";
  return CountedWhile{*trips, positionOf(trips->counter), symbols[trips->counter].element};
}

void Lifter::setCounter(scf::WhileOp op, const CountedWhile &loop, const Expr &index) {
  const Expr value = truncated(loop.origin + index * loop.direction, loop.type);
  if (loop.position)
    return define(op.getBeforeArguments()[*loop.position], value);
  forgetScalars({loop.counter});
  store(loop.counter, 0, value);
  scope->knownScalars[loop.counter] = value;
}

/// The values that the loop carries besides its counter.
template <typename Values>
static llvm::SmallVector<mlir::Value> others(const Values &all, std::optional<unsigned> counter) {
  llvm::SmallVector<mlir::Value> rest(all.begin(), all.end());
  if (counter)
    rest.erase(rest.begin() + *counter);
  return rest;
}

void Lifter::emitIterations(scf::WhileOp op, const CountedWhile &loop, const Expr &end,
                            llvm::ArrayRef<ArrayId> carried,
                            llvm::function_ref<void(const Expr &)> body) {
  IdSet scratch = scratchScalarsOf(op);
  if (!loop.position)
    scratch.insert(loop.counter);
  const Scope *outer = scope;
  emitLoop({op, loop.begin, end, loop.step}, [&](const Expr &index) {
    if (scope != outer) {
      scope->scratch = scratch;
      scope->firstScratch = symbols.arrayCount();
    }
    setCounter(op, loop, index);
    bindCarried(others(op.getBeforeArguments(), loop.position), carried);
    body(index);
  });
}

/// The index at which the test fails.
Expr Lifter::lastIndexOf(scf::WhileOp op, const CountedWhile &loop) const {
  const Expr end = maximumUnder(scope->facts, loop.end, loop.begin);
  return loop.begin + tripsOf({op, loop.begin, end, loop.step}) * loop.step;
}

void Lifter::liftWithLastTestApart(scf::WhileOp op, const CountedWhile &loop) {
  const llvm::SmallVector<ArrayId> carried = carry(op, others(op.getInits(), loop.position));
  emitIterations(op, loop, loop.end, carried, [&](const Expr &) {
    liftTest(op, true);
    liftRest(op);
    assign(carried, valuesOf(others(op.getYieldOp().getOperands(), loop.position)));
  });
  setCounter(op, loop, lastIndexOf(op, loop));
  bindCarried(others(op.getBeforeArguments(), loop.position), carried);
  liftTest(op, false);
  forward(op.getResults(), op.getConditionOp().getArgs());
}

/// The position among the carried values that gets this result.
static std::optional<unsigned> positionHandedTo(scf::WhileOp op, unsigned result) {
  const mlir::OperandRange results = op.getConditionOp().getArgs();
  for (auto [position, yielded] : llvm::enumerate(op.getYieldOp().getOperands()))
    if (const auto argument = llvm::dyn_cast<mlir::BlockArgument>(yielded);
        argument && argument.getOwner() == op.getAfterBody() &&
        results[argument.getArgNumber()] == results[result])
      return position;
  return std::nullopt;
}

void Lifter::liftWithLastTestInside(scf::WhileOp op, const CountedWhile &loop) {
  const llvm::SmallVector<ArrayId> carried = carry(op, others(op.getInits(), loop.position));
  // Where the last iteration is like any other, results are what it would hand to the next.
  const bool isRegular = onlyHandsOn(op) && !branchesOnItself(op);
  llvm::SmallVector<mlir::Value> kept, keptSources;
  llvm::SmallVector<ArrayId> keptIn;
  for (auto [number, result] : llvm::enumerate(op.getResults())) {
    if (result.use_empty() || (isRegular && positionHandedTo(op, number)))
      continue;
    kept.push_back(result);
    keptSources.push_back(op.getConditionOp().getArgs()[number]);
    keptIn.push_back(addLocal(scalarOf(result.getType(), op), 1,
                              "the value carried at " + describe(op.getLoc())));
  }
  auto finish = [&] {
    liftRest(op);
    assign(carried, valuesOf(others(op.getYieldOp().getOperands(), loop.position)));
  };
  const Expr end = maximumUnder(scope->facts, loop.end, loop.begin);
  emitIterations(op, loop, end + loop.step, carried, [&](const Expr &index) {
    liftBlock(*op.getBeforeBody());
    assign(keptIn, valuesOf(keptSources));
    if (isRegular)
      return finish();
    append(scope->block, when(less(index, end), inScope(scope->locals, false, finish).block));
    scope->stores = true;
  });
  bindCarried(kept, keptIn);
  if (!isRegular)
    return;
  setCounter(op, loop, lastIndexOf(op, loop) + loop.step);
  bindCarried(others(op.getBeforeArguments(), loop.position), carried);
  for (auto [number, result] : llvm::enumerate(op.getResults()))
    if (const std::optional<unsigned> position = positionHandedTo(op, number))
      define(result, valueOf(op.getBeforeArguments()[*position]));
}

void Lifter::liftUncounted(scf::WhileOp op, const std::string &reason) {
  const std::string name = "the value carried at " + describe(op.getLoc());
  const llvm::SmallVector<ArrayId> before = carry(op, op.getInits());
  llvm::SmallVector<ArrayId> after{addLocal(Scalar::I1, 1, name)};
  for (mlir::Type type : op.getResultTypes())
    after.push_back(addLocal(scalarOf(type, op), 1, name));
  const Expr again = symbols.load(after.front());
  store(after.front(), 0, boolean(true));
  Scope body = inScope(scope->locals, false, [&] {
    bindCarried(op.getBeforeArguments(), before);
    liftBlock(*op.getBeforeBody());
    assign(after, valuesOf(op.getConditionOp().getOperands()));
    Scope rest = inScope(scope->locals, false, [&] {
      for (auto [argument, array] :
           llvm::zip_equal(op.getAfterArguments(), llvm::drop_begin(after)))
        define(argument, symbols.load(array));
      liftBlock(*op.getAfterBody());
      assign(before, valuesOf(op.getYieldOp().getOperands()));
    });
    append(scope->block, when(again, std::move(rest.block)));
  });
  scope->block.emplace_back(While{again, std::move(body.block), reason, describe(op.getLoc())});
  bindCarried(op.getResults(), llvm::ArrayRef(after).drop_front());
}

void Lifter::liftWhile(scf::WhileOp op) {
  if (isTask || isTrial)
    return liftUncounted(op, "");
  for (const mlir::Type type : op.getResultTypes())
    if (llvm::isa<mlir::MemRefType>(type))
      return liftUncounted(op, ""); // It refuses them.
  auto found = findCounter(op);
  auto *loop = std::get_if<CountedWhile>(&found);
  if (!loop)
    return liftUncounted(op, std::get<std::string>(found));
  if (!loop->position &&
      (loop->begin->reads | loop->end->reads | loop->origin->reads).contains(loop->counter)) {
    const Expr now = symbols.load(loop->counter), start = snapshot(now);
    Rewriter fromCopy([&](const Expr &expr, Rewriter &) { return expr == now ? start : Expr(); });
    for (Expr *expr : {&loop->begin, &loop->end, &loop->origin})
      *expr = fromCopy(*expr);
  }
  if (isMostlyTest(op))
    liftWithLastTestInside(op, *loop);
  else
    liftWithLastTestApart(op, *loop);
}

} // namespace lowtune
