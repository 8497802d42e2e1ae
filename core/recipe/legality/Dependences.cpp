#include "core/recipe/legality/Dependences.h"

#include "core/import/Arrays.h"
#include "core/import/Report.h"

#include "mlir/Analysis/FlatLinearValueConstraints.h"
#include "mlir/IR/IntegerSet.h"

namespace lowtune::legality {
namespace {

using namespace mlir;
using affine::AffineForOp;

/// Linear constraints on two executions, side 0 and side 1, within one run of `scope`. A value that
/// is not affine is an unknown of its own, which can only add solutions.
class System {
public:
  explicit System(Operation *scope) : scope(scope), context(scope->getContext()) {}

  AffineExpr expr(Value value, int side, int depth = 0) {
    const bool varies = scope->isAncestor(value.getParentRegion()->getParentOp());
    const std::pair key(value, varies ? side : 0);
    if (const AffineExpr found = exprs.lookup(key))
      return found;
    const AffineExpr result = affineOrUnknown(definition(value, side, depth));
    return exprs[key] = result;
  }

  SmallVector<AffineExpr> results(AffineMap map, ValueRange operands, int side, int depth = 0) {
    const auto values =
        llvm::map_to_vector(operands, [&](Value operand) { return expr(operand, side, depth); });
    const ArrayRef all(values);
    return llvm::map_to_vector(map.getResults(), [&](AffineExpr result) {
      return affineOrUnknown(result.replaceDimsAndSymbols(all.take_front(map.getNumDims()),
                                                          all.drop_front(map.getNumDims())));
    });
  }

  /// Nothing for an op that does not name one element.
  std::optional<SmallVector<AffineExpr>> subscripts(Operation *op, int side) {
    auto plain = [&](ValueRange indices) {
      return results(AffineMap::getMultiDimIdentityMap(indices.size(), context), indices, side);
    };
    if (auto load = dyn_cast<affine::AffineLoadOp>(op))
      return results(load.getMap(), load.getMapOperands(), side);
    if (auto store = dyn_cast<affine::AffineStoreOp>(op))
      return results(store.getMap(), store.getMapOperands(), side);
    if (auto load = dyn_cast<memref::LoadOp>(op))
      return plain(load.getIndices());
    if (auto store = dyn_cast<memref::StoreOp>(op))
      return plain(store.getIndices());
    return std::nullopt;
  }

  /// Adds the bounds and conditions under which the op runs.
  void addDomain(Operation *op, int side) {
    for (Region *region = op->getParentRegion(); region; region = region->getParentRegion()) {
      Operation *parent = region->getParentOp();
      if (auto loop = dyn_cast<AffineForOp>(parent)) {
        const AffineExpr variable = expr(loop.getInductionVar(), side);
        for (const AffineExpr bound : lowerBounds(loop, side))
          add(variable - bound);
        for (const AffineExpr bound : upperBounds(loop, side))
          add(bound - variable - 1);
      } else if (auto branch = dyn_cast<affine::AffineIfOp>(parent);
                 branch && region == &branch.getThenRegion()) {
        const IntegerSet set = branch.getIntegerSet();
        const auto map =
            AffineMap::get(set.getNumDims(), set.getNumSymbols(), set.getConstraints(), context);
        for (const auto [i, condition] : llvm::enumerate(results(map, branch.getOperands(), side)))
          add(condition, set.isEq(i));
      }
    }
  }

  SmallVector<AffineExpr> lowerBounds(AffineForOp loop, int side) {
    return results(loop.getLowerBoundMap(), loop.getLowerBoundOperands(), side);
  }
  SmallVector<AffineExpr> upperBounds(AffineForOp loop, int side) {
    return results(loop.getUpperBoundMap(), loop.getUpperBoundOperands(), side);
  }

  /// `value` is at least 0, or exactly 0.
  void add(AffineExpr value, bool isEquality = false) {
    constraints.push_back(value);
    equalities.push_back(isEquality);
  }

  AffineExpr simplified(AffineExpr value) const { return simplifyAffineExpr(value, unknowns, 0); }

  bool maySolve() const {
    return !FlatLinearValueConstraints(IntegerSet::get(unknowns, 0, constraints, equalities))
                .isEmpty();
  }

private:
  AffineExpr definition(Value value, int side, int depth) {
    // An expression can double in size with each level.
    constexpr int deepest = 8;
    if (const std::optional<int64_t> constant = getConstantIntValue(value))
      return getAffineConstantExpr(*constant, context);
    Operation *op = value.getDefiningOp();
    if (!op || depth == deepest)
      return nullptr;
    if (auto apply = dyn_cast<affine::AffineApplyOp>(op))
      return results(apply.getMap(), apply.getMapOperands(), side, depth + 1).front();
    if (!isa<arith::AddIOp, arith::SubIOp, arith::MulIOp>(op))
      return nullptr;
    const AffineExpr left = expr(op->getOperand(0), side, depth + 1);
    const AffineExpr right = expr(op->getOperand(1), side, depth + 1);
    return isa<arith::AddIOp>(op)   ? left + right
           : isa<arith::SubIOp>(op) ? left - right
                                    : left * right;
  }

  AffineExpr affineOrUnknown(AffineExpr value) {
    bool isLinear = value && value.isPureAffine();
    if (isLinear)
      value.walk([&](AffineExpr part) {
        // Larger numbers may have wrapped around.
        constexpr int64_t largest = int64_t{1} << 40;
        if (auto constant = dyn_cast<AffineConstantExpr>(part))
          isLinear &= constant.getValue() > -largest && constant.getValue() < largest;
        else if (auto binary = dyn_cast<AffineBinaryOpExpr>(part);
                 binary && part.getKind() != AffineExprKind::Add &&
                 part.getKind() != AffineExprKind::Mul)
          isLinear &= cast<AffineConstantExpr>(binary.getRHS()).getValue() > 0;
      });
    return isLinear ? value : getAffineDimExpr(unknowns++, context);
  }

  Operation *scope;
  MLIRContext *context;
  DenseMap<std::pair<Value, int>, AffineExpr> exprs;
  SmallVector<AffineExpr> constraints;
  SmallVector<bool> equalities;
  unsigned unknowns = 0;
};

bool isAllocation(Operation *op) { return isa_and_nonnull<memref::AllocOp, memref::AllocaOp>(op); }

/// "line 12" where the op is in the file of `named`.
std::string placeOf(Operation *op, Operation *named) {
  const std::string place = describe(op->getLoc());
  const auto [file, line] = StringRef(place).rsplit(':');
  return StringRef(describe(named->getLoc())).starts_with(file) ? "line " + line.str() : place;
}

/// Whether `earlier` can touch what `later` touches in a later iteration of the loop.
bool meet(const Access &earlier, const Access &later, AffineForOp loop, AffineForOp reverser) {
  System system(loop);
  auto distance = [&](AffineForOp along) {
    return system.expr(along.getInductionVar(), 1) - system.expr(along.getInductionVar(), 0);
  };
  system.add(distance(loop) - 1);
  if (reverser)
    system.add(-distance(reverser) - 1);
  if (earlier.memref == later.memref && Dependences::hasFixedElements(earlier.memref, loop)) {
    const auto first = system.subscripts(earlier.op, 0), second = system.subscripts(later.op, 1);
    if (first && second)
      for (const auto [a, b] : llvm::zip_equal(*first, *second)) {
        if (b - a == distance(loop))
          return false;
        system.add(b - a, true);
      }
  }
  system.addDomain(earlier.op, 0);
  system.addDomain(later.op, 1);
  return system.maySolve();
}

} // namespace

bool Access::isAffine() const { return isa<affine::AffineLoadOp, affine::AffineStoreOp>(op); }

std::vector<Access> accessesIn(Operation *scope) {
  std::vector<Access> accesses;
  scope->walk<WalkOrder::PreOrder>([&](Operation *op) {
    auto described = dyn_cast<MemoryEffectOpInterface>(op);
    if (!described) {
      if (!op->hasTrait<OpTrait::HasRecursiveMemoryEffects>())
        accesses.push_back({op, nullptr, true});
      return;
    }
    SmallVector<MemoryEffects::EffectInstance> effects;
    described.getEffects(effects);
    for (const MemoryEffects::EffectInstance &effect : effects)
      if (!isa<MemoryEffects::Allocate>(effect.getEffect()))
        accesses.push_back({op, effect.getValue(), !isa<MemoryEffects::Read>(effect.getEffect())});
  });
  return accesses;
}

Motion motionOf(const Access &access, AffineForOp loop) {
  System system(loop);
  const AffineExpr variable = system.expr(loop.getInductionVar(), 0);
  const auto subscripts = system.subscripts(access.op, 0);
  if (!subscripts)
    return Motion::Across;
  auto moves = [&](AffineExpr subscript) {
    return system.simplified(subscript).isFunctionOfDim(
        cast<AffineDimExpr>(variable).getPosition());
  };
  if (llvm::none_of(*subscripts, moves)) {
    // The variable may have gone into a subscript that is not affine.
    const auto indices = access.op->getOperands().drop_front(access.isWrite ? 2 : 1);
    return llvm::any_of(indices, [&](Value index) { return dependsOn(index, loop); })
               ? Motion::Strided
               : Motion::None;
  }
  if (llvm::any_of(llvm::drop_end(*subscripts), moves))
    return Motion::Across;
  return moves(subscripts->back() - variable) ? Motion::Strided : Motion::Contiguous;
}

bool endsWithBuffer(const Access &access, AffineForOp loop) {
  System system(loop);
  const AffineExpr last = system.subscripts(access.op, 0)->back();
  const auto offset = dyn_cast<AffineConstantExpr>(
      system.simplified(last - system.expr(loop.getInductionVar(), 0)));
  return offset && loop.hasConstantUpperBound() &&
         loop.getConstantUpperBound() + offset.getValue() ==
             cast<MemRefType>(access.memref.getType()).getShape().back();
}

bool dependsOn(Value value, AffineForOp loop) {
  llvm::SmallSetVector<Value, 8> sources;
  sources.insert(value);
  for (std::size_t i = 0; i < sources.size(); ++i) {
    if (sources[i] == loop.getInductionVar())
      return true;
    if (Operation *op = sources[i].getDefiningOp(); op && loop->isAncestor(op))
      sources.insert_range(op->getOperands());
  }
  return false;
}

bool boundsDependOn(AffineForOp inner, AffineForOp outer) {
  return llvm::any_of(inner.getControlOperands(),
                      [&](Value operand) { return dependsOn(operand, outer); });
}

bool mayBeShorterThan(AffineForOp loop, int64_t length) {
  if (loop.hasConstantBounds())
    return loop.getConstantUpperBound() < loop.getConstantLowerBound() + length;
  System domain(loop);
  domain.addDomain(loop, 0);
  for (const AffineExpr lower : domain.lowerBounds(loop, 0))
    for (const AffineExpr upper : domain.upperBounds(loop, 0)) {
      System system = domain;
      system.add(lower + (length - 1) - upper);
      if (system.maySolve())
        return true;
    }
  return false;
}

Dependences::Dependences(ModuleOp module) {
  SymbolTableCollection symbols;
  module.walk([&](func::CallOp call) {
    calledFunctions.insert(symbols.lookupNearestSymbolFrom(call, call.getCalleeAttr()));
  });
}

bool Dependences::isDistinct(Value buffer) const {
  if (Operation *op = buffer.getDefiningOp())
    return isAllocation(op) || isa<memref::GetGlobalOp>(op);
  Block *block = buffer.getParentBlock();
  return isa<func::FuncOp>(block->getParentOp()) && block->isEntryBlock() &&
         !calledFunctions.contains(block->getParentOp());
}

bool Dependences::mayOverlap(Value a, Value b) const {
  if (!a || !b)
    return true;
  a = beforeViews(a);
  b = beforeViews(b);
  auto first = a.getDefiningOp<memref::GetGlobalOp>();
  auto second = b.getDefiningOp<memref::GetGlobalOp>();
  return a == b || !isDistinct(a) || !isDistinct(b) ||
         (first && second && first.getName() == second.getName());
}

bool Dependences::hasFixedElements(Value memref, Operation *scope) {
  if (scope->isAncestor(memref.getParentRegion()->getParentOp()))
    return isAllocation(memref.getDefiningOp());
  auto type = dyn_cast<MemRefType>(memref.getType());
  if (type && type.getLayout().isIdentity())
    return true;
  SmallVector<int64_t> strides;
  int64_t offset = 0;
  if (!type || !type.hasStaticShape() || failed(type.getStridesAndOffset(strides, offset)))
    return false;
  SmallVector<std::pair<int64_t, int64_t>> dimensions;
  for (const auto [stride, size] : llvm::zip_equal(strides, type.getShape()))
    if (size > 1)
      dimensions.emplace_back(stride, size);
  llvm::sort(dimensions);
  int64_t reach = 0;
  for (const auto [stride, size] : dimensions) {
    if (stride <= reach)
      return false;
    reach += stride * (size - 1);
  }
  return true;
}

std::optional<std::string> Dependences::carriedBy(AffineForOp loop, AffineForOp reverser) {
  if (reverser && !carriedBy(loop))
    return std::nullopt;
  const auto [place, isNew] = known.try_emplace({loop, reverser});
  if (isNew)
    place->second = findCarried(loop, reverser);
  return place->second;
}

std::optional<std::string> Dependences::findCarried(AffineForOp loop, AffineForOp reverser) {
  if (loop.getNumResults() > 0)
    return "carries a value in iter_args";
  std::vector<Access> accesses = accessesIn(loop);
  if (accesses.size() > mostAccesses)
    return concat("has more than ", mostAccesses, " accesses, which is too many to analyse");
  for (const Access &access : accesses)
    if (!access.memref)
      return concat("holds ", spell(access.op->getName()), ", which may touch any memory");
  // Each iteration has its own copy of what it allocates.
  std::erase_if(accesses, [&](const Access &access) {
    Operation *source = beforeViews(access.memref).getDefiningOp();
    return isAllocation(source) && loop->isAncestor(source);
  });
  for (const Access &earlier : accesses)
    for (const Access &later : accesses)
      if ((earlier.isWrite || later.isWrite) && mayOverlap(earlier.memref, later.memref) &&
          meet(earlier, later, loop, reverser)) {
        const Access &write = earlier.isWrite ? earlier : later;
        return concat("carries a dependence through the write at ", placeOf(write.op, loop),
                      earlier.memref == later.memref ? "" : " and another view of its buffer");
      }
  return std::nullopt;
}

} // namespace lowtune::legality
