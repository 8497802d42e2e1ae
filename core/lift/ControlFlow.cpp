// Loops and branches. Loops come out with a step of one, and what they carry in private scalars.
// A loop that the file calls parallel is lifted like any other, and proved so later or not at all.
#include "core/Error.h"
#include "core/import/Context.h"
#include "core/lift/Lifter.h"

#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/IR/IntegerSet.h"

namespace lowtune {

using namespace ir;
namespace affine = mlir::affine;
namespace scf = mlir::scf;

Lifter::Scope Lifter::inScope(IdSet *locals, bool alwaysRuns, Body body) {
  Scope inner{.locals = locals,
              .alwaysRuns = scope->alwaysRuns && alwaysRuns,
              .facts = scope->facts,
              .knownScalars = scope->knownScalars};
  Scope *outer = std::exchange(scope, &inner);
  body();
  scope = outer;
  return inner;
}

Lifter::Limits Lifter::limitsOf(const Scope &scope) {
  Limits limits = scope.own;
  if (scope.stores || scope.nested.empty())
    return limits;
  // A block with no store of its own does nothing where all that it contains does nothing.
  for (auto [var, range] : scope.nested.front()) {
    const bool everywhere = llvm::all_of(scope.nested, [&](const Limits &other) {
      const auto found = other.find(var);
      if (found != other.end())
        range = {std::min(range.lo, found->second.lo), std::max(range.hi, found->second.hi)};
      return found != other.end();
    });
    if (everywhere)
      limits.emplace(var, range);
  }
  return limits;
}

Expr Lifter::tripsOf(const Loop &loop) {
  const std::optional<int64_t> step = asConstant(loop.step);
  if (step && *step <= 0)
    refuse(loop.op, concat("the step is ", *step, "; it must be positive"));
  const Expr span = difference(loop.end, loop.begin);
  if (span->range.hi <= 0)
    return 0;
  return step ? ceilDiv(span, *step)
              : toIndex(binary(Opcode::CeilDivSI, fromIndex(span), fromIndex(loop.step)));
}

void Lifter::emitLoop(const Loop &loop, llvm::function_ref<void(const Expr &)> body) {
  const Expr trips = tripsOf(loop);
  if (trips->range.hi <= 0)
    return;
  if (asConstant(trips) == 1)
    return body(loop.begin);

  // Counting from the lower bound is worth it where that tightens the bounding box.
  const bool fromZero = loop.step != Expr(1) || asConstant(loop.begin) ||
                        (!loop.begin.is<Max>() && loop.begin->reads.empty() &&
                         trips->range.hi < (loop.end - loop.begin->range.lo)->range.hi);
  For result{.begin = fromZero ? 0 : loop.begin,
             .end = fromZero ? trips : loop.end,
             .location = describe(loop.op->getLoc())};
  result.var = symbols.addLoopVariable(result.begin, result.end);
  Scope inner = inScope(&result.locals, result.staticExtent().has_value(), [&] {
    if (!isTask)
      scope->facts = within(std::move(scope->facts), result);
    body(fromZero ? loop.begin + product(result.var, loop.step) : result.var);
  });
  result.body = std::move(inner.block);

  // Subscripts are in bounds, which bounds a loop that runs up to a value read at run time.
  const Limits limits = limitsOf(inner);
  const auto limit = limits.find(result.var->id());
  const bool isOpen =
      !(result.begin->reads | result.end->reads).empty() || extentOf(result.var) > (1 << 29);
  if (limit != limits.end() && isOpen && limit->second.lo <= limit->second.hi) {
    if (limit->second.lo > -unbounded)
      result.begin = maximum(result.begin, limit->second.lo);
    if (limit->second.hi < unbounded)
      result.end = minimum(result.end, limit->second.hi + 1);
    const Expr wide = std::exchange(result.var, symbols.addLoopVariable(result.begin, result.end));
    result.body = substitute(std::move(result.body), {{wide->id(), result.var}});
  }
  scope->nested.push_back(limits);
  scope->block.emplace_back(std::move(result));
}

void Lifter::emitLoops(llvm::ArrayRef<Loop> loops, mlir::ValueRange inductionVars, Body body) {
  if (loops.empty())
    return body();
  emitLoop(loops.front(), [&](const Expr &index) {
    define(inductionVars.front(), fromIndex(index));
    emitLoops(loops.drop_front(), inductionVars.drop_front(), body);
  });
}

llvm::SmallVector<ArrayId> Lifter::carry(mlir::Operation *op, mlir::ValueRange inits) {
  llvm::SmallVector<ArrayId> arrays;
  for (mlir::Value init : inits) {
    if (llvm::isa<mlir::MemRefType>(init.getType()))
      refuse(op, "only scf.for and affine.for can carry a memref; use each buffer by name");
    // An inner loop goes on with the accumulator of the outer one, if nothing else needs it.
    if (carriedIn.contains(init) && isOnlyUsedBy(init, op) &&
        valueOf(init) == symbols.load(carriedIn.at(init))) {
      arrays.push_back(carriedIn.at(init));
      continue;
    }
    arrays.push_back(addLocal(scalarOf(init.getType(), op), 1,
                              "the value carried at " + describe(op->getLoc())));
    scope->block.emplace_back(Store{arrays.back(), 0, valueOf(init)});
  }
  return arrays;
}

void Lifter::bindCarried(mlir::ValueRange names, llvm::ArrayRef<ArrayId> arrays) {
  for (auto [name, array] : llvm::zip_equal(names, arrays)) {
    define(name, symbols.load(array));
    carriedIn[name] = array;
  }
}

/// All targets take their values at once.
void Lifter::assign(llvm::ArrayRef<ArrayId> targets, Exprs sources) {
  IdSet changed;
  for (auto [target, source] : llvm::zip_equal(targets, sources)) {
    const bool same = source == symbols.load(target);
    if (source->reads.intersects(changed))
      source = snapshot(source);
    if (!same)
      changed.insert(target);
  }
  for (auto [target, source] : llvm::zip_equal(targets, sources))
    if (source != symbols.load(target))
      store(target, 0, source);
}

void Lifter::liftLoop(const Loop &loop, mlir::Block &body, mlir::ValueRange inits) {
  auto isMemref = [](mlir::Value value) { return llvm::isa<mlir::MemRefType>(value.getType()); };
  auto scalars = [&](mlir::ValueRange all) {
    return llvm::filter_to_vector(all, std::not_fn(isMemref));
  };
  const llvm::SmallVector<ArrayId> carried = carry(loop.op, scalars(inits));
  const auto orders = rotationsOf(loop.op, body);
  auto iteration = [&](const Expr &index, const std::vector<unsigned> &order) {
    const Scalar type = scalarOf(body.getArgument(0).getType(), loop.op);
    define(body.getArgument(0), type == Scalar::I64
                                    ? fromIndex(index)
                                    : apply(Opcode::TruncI, {type}, {fromIndex(index)}));
    for (auto [argument, source] : llvm::zip_equal(body.getArguments().drop_front(), order))
      if (isMemref(argument))
        views[argument] = View(viewOf(inits[source], loop.op));
    bindCarried(scalars(body.getArguments().drop_front()), carried);
    liftBlock(body);
    assign(carried, valuesOf(scalars(body.getTerminator()->getOperands())));
  };

  // A loop that swaps its memrefs is unrolled until they are back in place.
  const int64_t period = std::ssize(orders);
  emitLoop({loop.op, loop.begin, loop.end, loop.step * period}, [&](const Expr &first) {
    iteration(first, orders[0]);
    for (int64_t turn = 1; turn < period; ++turn) {
      const Expr index = first + loop.step * turn;
      Scope next = inScope(scope->locals, false, [&] { iteration(index, orders[turn]); });
      append(scope->block, when(less(index, loop.end), std::move(next.block)));
      scope->stores = true;
    }
  });
  bindCarried(scalars(loop.op->getResults()), carried);
  for (mlir::OpResult result : llvm::make_filter_range(loop.op->getResults(), isMemref)) {
    Choices &ends = choices[result] = {};
    for (int64_t turn = 0; turn < period; ++turn)
      if (const Expr ended = equal(maximum(tripsOf(loop), 0) % period, turn);
          asBoolean(ended) != false)
        ends.emplace_back(lastingCondition(ended),
                          viewOf(inits[orders[turn][result.getResultNumber()]], loop.op));
    if (ends.size() == 1) {
      views[result] = ends[0].second;
      choices.erase(result);
    }
  }
}

void Lifter::liftAffineParallel(affine::AffineParallelOp op) {
  llvm::SmallVector<Loop> loops;
  for (unsigned d = 0; d < op.getNumDims(); ++d)
    loops.push_back({op, greatestOf(applyMap(op.getLowerBoundMap(d), op.getLowerBoundsOperands())),
                     leastOf(applyMap(op.getUpperBoundMap(d), op.getUpperBoundsOperands())),
                     op.getSteps()[d]});
  llvm::SmallVector<ArrayId> totals;
  llvm::SmallVector<mlir::arith::AtomicRMWKind> kinds;
  mlir::OpBuilder builder(op.getContext());
  for (auto [type, kind] : llvm::zip_equal(op.getResultTypes(), op.getReductions())) {
    kinds.push_back(llvm::cast<mlir::arith::AtomicRMWKindAttr>(kind).getValue());
    totals.push_back(addLocal(scalarOf(type, op), 1, "the reduction at " + describe(op.getLoc())));
    const mlir::Attribute identity =
        mlir::arith::getIdentityValueAttr(kinds.back(), type, builder, op.getLoc());
    if (!identity)
      refuse(op, "this kind of reduction has no identity");
    if (llvm::isa<mlir::Float8E4M3FNType>(type) &&
        (kinds.back() == mlir::arith::AtomicRMWKind::maximumf ||
         kinds.back() == mlir::arith::AtomicRMWKind::minimumf))
      refuse(op, "this reduction starts from an infinity, which f8E4M3FN lacks; use affine.for");
    store(totals.back(), 0, constantOf(identity, op));
  }
  emitLoops(loops, op.getIVs(), [&] {
    liftBlock(*op.getBody());
    for (auto [total, kind, term] :
         llvm::zip_equal(totals, kinds, op.getBody()->getTerminator()->getOperands()))
      store(total, 0, combine(kind, symbols.load(total), valueOf(term)));
  });
  bindCarried(op.getResults(), totals);
}

void Lifter::liftScfParallel(mlir::Operation &operation) {
  auto op = llvm::cast<scf::ParallelOp>(operation);
  llvm::SmallVector<Loop> loops;
  for (auto [begin, end, step] :
       llvm::zip_equal(op.getLowerBound(), op.getUpperBound(), op.getStep()))
    loops.push_back({op, indexOf(begin), indexOf(end), indexOf(step)});
  const llvm::SmallVector<ArrayId> totals = carry(op, op.getInitVals());
  emitLoops(loops, op.getBody()->getArguments(), [&] {
    liftBlock(*op.getBody());
    auto reduce = llvm::cast<scf::ReduceOp>(op.getBody()->getTerminator());
    for (auto [total, term, region] :
         llvm::zip_equal(totals, reduce.getOperands(), reduce.getReductions())) {
      define(region.getArgument(0), symbols.load(total));
      define(region.getArgument(1), valueOf(term));
      liftBlock(region.front());
      store(total, 0, valueOf(region.front().getTerminator()->getOperand(0)));
    }
  });
  bindCarried(op.getResults(), totals);
}

/// Region i runs if condition i is the first that holds; the last region runs if none does.
void Lifter::liftBranches(mlir::Operation &op, Exprs conditions,
                          llvm::ArrayRef<mlir::Region *> regions) {
  if (llvm::any_of(op.getResultTypes(), llvm::IsaPred<mlir::MemRefType>))
    for (Expr &condition : conditions)
      condition = lastingCondition(condition);
  std::vector<Block> blocks;
  std::vector<Exprs> yields;
  for (mlir::Region *region : regions) {
    Exprs &yielded = yields.emplace_back();
    Scope branch = inScope(scope->locals, false, [&] {
      if (region->empty())
        return;
      if (!isTask && conditions.size() == 1)
        scope->facts = under(std::move(scope->facts),
                             blocks.empty() ? conditions[0] : negation(conditions[0]));
      liftBlock(region->front());
      for (mlir::Value value : region->front().getTerminator()->getOperands())
        yielded.push_back(values.lookup(value));
    });
    if (!branch.block.empty())
      scope->nested.push_back(limitsOf(branch));
    blocks.push_back(std::move(branch.block));
  }

  const bool isPure = llvm::all_of(blocks, [](const Block &block) { return block.empty(); });
  for (auto [position, result] : llvm::enumerate(op.getResults())) {
    if (llvm::isa<mlir::MemRefType>(result.getType())) {
      choose(result, conditions, llvm::map_to_vector(regions, [&](mlir::Region *region) {
               return region->front().getTerminator()->getOperand(position);
             }));
      continue;
    }
    if (isPure) {
      Expr value = yields.back()[position];
      for (std::size_t i = conditions.size(); i-- > 0;)
        value = cond(conditions[i], yields[i][position], value);
      define(result, value);
      continue;
    }
    const ArrayId array = addLocal(scalarOf(result.getType(), &op), 1,
                                   "the value chosen at " + describe(op.getLoc()));
    for (auto [block, yielded] : llvm::zip_equal(blocks, yields))
      block.emplace_back(Store{array, 0, yielded[position]});
    define(result, symbols.load(array));
  }
  Block chain = std::move(blocks.back());
  for (std::size_t i = conditions.size(); i-- > 0;)
    chain = when(conditions[i], std::move(blocks[i]), std::move(chain));
  append(scope->block, std::move(chain));
}

bool Lifter::liftControlFlow(mlir::Operation &op) {
  if (auto loop = llvm::dyn_cast<affine::AffineForOp>(op)) {
    liftLoop({&op, greatestOf(applyMap(loop.getLowerBoundMap(), loop.getLowerBoundOperands())),
              leastOf(applyMap(loop.getUpperBoundMap(), loop.getUpperBoundOperands())),
              loop.getStepAsInt()},
             *loop.getBody(), loop.getInits());
  } else if (auto loop = llvm::dyn_cast<scf::ForOp>(op)) {
    const Loop bounds{&op, indexOf(loop.getLowerBound()), indexOf(loop.getUpperBound()),
                      indexOf(loop.getStep())};
    if (loop.getUnsignedCmp() && (bounds.begin->range.lo < 0 || bounds.end->range.lo < 0))
      refuse(&op, "unsigned bounds that may exceed the signed range are not supported");
    liftLoop(bounds, *loop.getBody(), loop.getInitArgs());
  } else if (auto parallel = llvm::dyn_cast<affine::AffineParallelOp>(op)) {
    liftAffineParallel(parallel);
  } else if (llvm::isa<scf::ParallelOp>(op)) {
    liftScfParallel(op);
  } else if (auto repeated = llvm::dyn_cast<scf::WhileOp>(op)) {
    liftWhile(repeated);
  } else if (auto branch = llvm::dyn_cast<affine::AffineIfOp>(op)) {
    liftBranches(op, {conditionOf(branch.getIntegerSet(), op.getOperands())},
                 {&branch.getThenRegion(), &branch.getElseRegion()});
  } else if (auto branch = llvm::dyn_cast<scf::IfOp>(op)) {
    liftBranches(op, {valueOf(branch.getCondition())},
                 {&branch.getThenRegion(), &branch.getElseRegion()});
  } else if (auto choice = llvm::dyn_cast<scf::IndexSwitchOp>(op)) {
    Exprs conditions;
    llvm::SmallVector<mlir::Region *> regions;
    for (auto [label, region] : llvm::zip_equal(choice.getCases(), choice.getCaseRegions())) {
      conditions.push_back(apply(Opcode::CmpI, {Scalar::I1},
                                 {valueOf(choice.getArg()), constant(Scalar::I64, label)},
                                 static_cast<int64_t>(IntPredicate::Eq)));
      regions.push_back(&region);
    }
    regions.push_back(&choice.getDefaultRegion());
    liftBranches(op, conditions, regions);
  } else if (llvm::isa<scf::ExecuteRegionOp, mlir::memref::AllocaScopeOp>(op) &&
             op.getRegion(0).hasOneBlock()) {
    liftBranches(op, {}, {&op.getRegion(0)});
  } else {
    return false;
  }
  return true;
}

} // namespace lowtune
