// Makes subscripts, bounds and conditions of affine ops valid without changing their values.
#include "core/import/RepairAffine.h"

#include "mlir/Conversion/AffineToStandard/AffineToStandard.h"
#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/IR/Dominance.h"
#include "mlir/IR/IntegerSet.h"
#include "mlir/IR/Matchers.h"
#include "mlir/Rewrite/FrozenRewritePatternSet.h"
#include "mlir/Rewrite/PatternApplicator.h"

namespace lowtune {
namespace {

using namespace mlir;
using namespace mlir::affine;

/// A map with its operands: neither means anything alone.
struct Applied {
  AffineMap map;
  SmallVector<Value> operands;
};

/// The maps of an op; none if it has no rules for its operands. A condition counts as the map of
/// its constraints.
SmallVector<Applied> mapsOf(Operation *op) {
  if (auto load = dyn_cast<AffineLoadOp>(op))
    return {{load.getMap(), load.getMapOperands()}};
  if (auto store = dyn_cast<AffineStoreOp>(op))
    return {{store.getMap(), store.getMapOperands()}};
  if (auto apply = dyn_cast<AffineApplyOp>(op))
    return {{apply.getMap(), apply.getMapOperands()}};
  if (auto loop = dyn_cast<AffineForOp>(op))
    return {{loop.getLowerBoundMap(), loop.getLowerBoundOperands()},
            {loop.getUpperBoundMap(), loop.getUpperBoundOperands()}};
  if (auto loop = dyn_cast<AffineParallelOp>(op))
    return {{loop.getLowerBoundsMap(), loop.getLowerBoundsOperands()},
            {loop.getUpperBoundsMap(), loop.getUpperBoundsOperands()}};
  if (auto branch = dyn_cast<AffineIfOp>(op)) {
    const IntegerSet set = branch.getIntegerSet();
    return {{AffineMap::get(set.getNumDims(), set.getNumSymbols(), set.getConstraints(),
                            op->getContext()),
             branch.getOperands()}};
  }
  return {};
}

void setMaps(Operation *op, ArrayRef<Applied> maps) {
  const auto &[map, operands] = maps.front();
  if (auto load = dyn_cast<AffineLoadOp>(op)) {
    load.setMap(map);
    load.getIndicesMutable().assign(operands);
  } else if (auto store = dyn_cast<AffineStoreOp>(op)) {
    store.setMap(map);
    store.getIndicesMutable().assign(operands);
  } else if (auto apply = dyn_cast<AffineApplyOp>(op)) {
    apply.setMap(map);
    apply->setOperands(operands);
  } else if (auto loop = dyn_cast<AffineForOp>(op)) {
    loop.setLowerBound(operands, map);
    loop.setUpperBound(maps[1].operands, maps[1].map);
  } else if (auto parallel = dyn_cast<AffineParallelOp>(op)) {
    parallel.setLowerBounds(operands, map);
    parallel.setUpperBounds(maps[1].operands, maps[1].map);
  } else {
    auto branch = cast<AffineIfOp>(op);
    branch.setConditional(IntegerSet::get(map.getNumDims(), map.getNumSymbols(), map.getResults(),
                                          branch.getIntegerSet().getEqFlags()),
                          operands);
  }
}

/// Whether the accessors of an op that has not been verified are safe to call.
bool isWellFormed(Operation *op) {
  auto check = [op]<typename Op>(unsigned operands, unsigned results, unsigned regions) {
    return !isa<Op>(op) ||
           (op->getNumOperands() >= operands && op->getNumResults() >= results &&
            op->getNumRegions() == regions && succeeded(cast<Op>(op).verifyInvariantsImpl()));
  };
  if (auto parallel = dyn_cast<AffineParallelOp>(op);
      parallel && parallel.getProperties().lowerBoundsMap &&
      parallel.getLowerBoundsMap().getNumInputs() > op->getNumOperands())
    return false;
  if (auto loop = dyn_cast<AffineForOp>(op)) {
    const auto &segments = loop.getProperties().operandSegmentSizes;
    if (*llvm::min_element(segments) < 0 ||
        llvm::sum_of(segments, int64_t{0}) != int64_t{op->getNumOperands()})
      return false;
  }
  if (isa<arith::AddIOp, arith::SubIOp, arith::MulIOp>(op))
    return op->getNumOperands() == 2;
  if (isa<arith::ConstantOp>(op))
    return op->getAttr("value") && op->getNumOperands() == 0 && op->getNumResults() == 1;
  return check.operator()<AffineLoadOp>(1, 1, 0) && check.operator()<AffineStoreOp>(2, 0, 0) &&
         check.operator()<AffineApplyOp>(0, 1, 0) && check.operator()<AffineForOp>(0, 0, 1) &&
         check.operator()<AffineParallelOp>(0, 0, 1) && check.operator()<AffineIfOp>(0, 0, 2) &&
         llvm::all_of(mapsOf(op),
                      [](const Applied &a) { return a.map.getNumInputs() == a.operands.size(); });
}

/// MLIR's own tests for dimensions and symbols never return from a value that depends on itself.
void checkDefinedBeforeUse(ArrayRef<Operation *> ops) {
  const DominanceInfo dominance;
  for (Operation *op : ops)
    for (auto [i, operand] : llvm::enumerate(op->getOperands()))
      if (!dominance.properlyDominates(operand, op) || operand.getDefiningOp() == op)
        reject(op->getLoc(), "operand ", i, " of '", spell(op->getName()),
               "' is used before it is defined; move its definition up");
}

bool isValid(Operation *op, const Applied &applied) {
  const ArrayRef<Value> operands = applied.operands;
  const ArrayRef<Value> symbols = operands.drop_front(applied.map.getNumDims());
  // affine.apply takes any value, except a loop index as a symbol.
  if (isa<AffineApplyOp>(op))
    return llvm::none_of(symbols, [](Value v) { return isValidDim(v) && !isValidSymbol(v); });
  return llvm::all_of(operands.drop_back(symbols.size()), [](Value v) { return isValidDim(v); }) &&
         llvm::all_of(symbols, [](Value v) { return isValidSymbol(v); });
}

/// Rewrites a map in terms of the valid dimensions and symbols that its operands are computed from.
class Folder {
public:
  std::optional<Applied> fold(const Applied &applied) {
    const auto results = substitute(applied.map, applied.operands, 0);
    if (!results)
      return std::nullopt;
    Applied folded{AffineMap::get(dims.size(), symbols.size(), *results, applied.map.getContext()),
                   dims};
    llvm::append_range(folded.operands, symbols);
    return folded;
  }

private:
  static constexpr int maxDepth = 64;
  SmallVector<Value> dims, symbols;
  DenseMap<Value, AffineExpr> known;

  static bool isAffine(AffineExpr expression) {
    auto binary = dyn_cast<AffineBinaryOpExpr>(expression);
    if (!binary)
      return true;
    const AffineExpr left = binary.getLHS(), right = binary.getRHS();
    return isAffine(left) && isAffine(right) &&
           (binary.getKind() == AffineExprKind::Add || right.isSymbolicOrConstant() ||
            (binary.getKind() == AffineExprKind::Mul && left.isSymbolicOrConstant()));
  }

  std::optional<SmallVector<AffineExpr>> substitute(AffineMap map, ValueRange operands, int depth) {
    SmallVector<AffineExpr> inputs, results;
    for (const Value operand : operands) {
      if (!known.contains(operand)) {
        const AffineExpr expression = depth < maxDepth ? expand(operand, depth + 1) : nullptr;
        known[operand] = expression;
      }
      if (!inputs.emplace_back(known[operand]))
        return std::nullopt;
    }
    const ArrayRef<AffineExpr> all = inputs;
    for (const AffineExpr result : map.getResults())
      results.push_back(result.replaceDimsAndSymbols(all.take_front(map.getNumDims()),
                                                     all.drop_front(map.getNumDims())));
    return llvm::all_of(results, isAffine) ? std::optional(results) : std::nullopt;
  }

  /// Null where the value is no affine function of dimensions and symbols.
  AffineExpr expand(Value value, int depth) {
    MLIRContext *context = value.getContext();
    if (!value.getType().isIndex())
      return nullptr;
    if (APInt constant; matchPattern(value, m_ConstantInt(&constant)))
      return getAffineConstantExpr(constant.getSExtValue(), context);
    if (isValidSymbol(value)) {
      symbols.push_back(value);
      return getAffineSymbolExpr(symbols.size() - 1, context);
    }
    if (isValidDim(value)) {
      dims.push_back(value);
      return getAffineDimExpr(dims.size() - 1, context);
    }
    Operation *op = value.getDefiningOp();
    const AffineMap map = op ? mapComputedBy(op) : AffineMap();
    const auto results = map ? substitute(map, op->getOperands(), depth) : std::nullopt;
    return results && results->size() == 1 ? results->front() : nullptr;
  }

  static AffineMap mapComputedBy(Operation *op) {
    AffineExpr a, b;
    bindDims(op->getContext(), a, b);
    if (isa<arith::AddIOp>(op))
      return AffineMap::get(2, 0, a + b);
    if (isa<arith::SubIOp>(op))
      return AffineMap::get(2, 0, a - b);
    if (isa<arith::MulIOp>(op))
      return AffineMap::get(2, 0, a * b);
    auto apply = dyn_cast<AffineApplyOp>(op);
    return apply ? apply.getMap() : AffineMap();
  }
};

void repair(Operation *op, Notes &notes) {
  SmallVector<Applied> maps = mapsOf(op);
  if (llvm::all_of(maps, [&](const Applied &applied) { return isValid(op, applied); }))
    return;
  const std::string name = spell(op->getName());
  for (Applied &applied : maps) {
    const std::optional<Applied> folded = Folder().fold(applied);
    if (!folded) {
      const char *plain = isa<AffineApplyOp>(op)                 ? "arith"
                          : isa<AffineLoadOp, AffineStoreOp>(op) ? "memref"
                                                                 : "scf";
      notes.add(op, concat("repaired '", name, "', whose indices are not affine, by using the ",
                           plain, " dialect on the same indices"));
      return lowerAffineOp(op);
    }
    applied = *folded;
  }
  notes.add(op, concat("repaired '", name,
                       "', whose operands were no valid dimensions or symbols, "
                       "by folding their computation into its map"));
  setMaps(op, maps);
}

} // namespace

void lowerAffineOp(Operation *op) {
  RewritePatternSet patterns(op->getContext());
  populateAffineToStdConversionPatterns(patterns);
  if (isa<AffineVectorLoadOp, AffineVectorStoreOp>(op))
    populateAffineToVectorConversionPatterns(patterns);
  const FrozenRewritePatternSet frozen(std::move(patterns));
  PatternApplicator applicator(frozen);
  applicator.applyDefaultCostModel();
  PatternRewriter rewriter(op->getContext());

  // The pattern for affine.parallel replaces the terminator itself.
  SmallVector<Operation *> ops{op};
  for (Region &region : op->getRegions())
    if (!region.empty() && !region.front().empty() && !isa<AffineParallelOp>(op))
      ops.push_back(&region.front().back());
  for (Operation *next : ops) {
    rewriter.setInsertionPoint(next);
    if (failed(applicator.matchAndRewrite(next, rewriter)))
      reject(next->getLoc(), "'", spell(next->getName()),
             "' cannot be lowered; every divisor in its map has to be positive");
  }
}

void repairAffine(Operation *module, Notes &notes) {
  // What is wrong with an op is for the verifier to say, later.
  const ScopedDiagnosticHandler silence(module->getContext(), [](Diagnostic &) {});
  std::vector<Operation *> ops = opsIn(module);
  checkDefinedBeforeUse(ops);
  if (!llvm::all_of(ops, isWellFormed))
    return;
  // Parents come first: once a loop is scf.for, its index is no dimension for the ops inside.
  llvm::erase_if(ops, [](Operation *op) { return mapsOf(op).empty() || !getAffineScope(op); });
  for (Operation *op : ops)
    repair(op, notes);
}

} // namespace lowtune
