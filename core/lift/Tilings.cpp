#include "core/lift/Tilings.h"

#include "core/import/Report.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Utils/StaticValueUtils.h"

#include <map>
#include <set>

namespace lowtune {
namespace {

using namespace mlir;

/// A constant plus multiples of variables. A loop's variable counts from its lower bound. The
/// numbers wrap, and are only ever compared.
struct Linear {
  std::map<int, uint64_t> terms = {};
  uint64_t constant = 0;

  Linear plus(const Linear &other, uint64_t factor = 1) const {
    Linear sum = *this;
    sum.constant += factor * other.constant;
    for (const auto [variable, coefficient] : other.terms)
      sum.terms[variable] += factor * coefficient;
    std::erase_if(sum.terms, [](const auto &term) { return term.second == 0; });
    return sum;
  }
};
using Linears = SmallVector<Linear, 2>;

struct Subscript {
  Linear index;
  Operation *access = nullptr;
  Value buffer = {};
  bool isSliced = false; ///< A slice's offset has added a variable.
};

/// One dimension of a loop; without `op`, a value of which nothing is known.
struct Variable {
  Operation *op = nullptr;
  uint64_t step = 0, span = 0; ///< 0 where it is not constant.
  bool hasTileBounds = false;  ///< It starts at a variable, or ends at a minimum.
  std::vector<int> subscripts = {};
};

/// A loop that was made from one op shares its location with the work in it.
bool isMadeByImport(Operation *loop) {
  return llvm::any_of(opsIn(loop), [&](Operation *op) {
    return op->getLoc() == loop->getLoc() && op->getNumRegions() == 0 &&
           !op->hasTrait<OpTrait::IsTerminator>();
  });
}

class Finder {
public:
  explicit Finder(Operation *module) {
    for (Operation *op : opsIn(module)) {
      addLoop(op);
      addArithmetic(op);
      addAccess(op);
    }
  }

  /// Each tile loop with one of its point loops.
  std::vector<std::pair<Operation *, Operation *>> tilings() const {
    std::vector<std::pair<Operation *, Operation *>> found;
    for (int tile = 0; tile < std::ssize(variables); ++tile) {
      for (const int use : variables[tile].subscripts) {
        const std::optional<int> point = pointLoopIn(subscripts[use], tile);
        if (point && isTiling(tile, *point, subscripts[use])) {
          found.emplace_back(variables[tile].op, variables[*point].op);
          break;
        }
      }
    }
    return found;
  }

private:
  Linear addVariable(Variable variable = {}) {
    variables.push_back(std::move(variable));
    return {.terms = {{static_cast<int>(variables.size()) - 1, 1}}};
  }

  Linear linear(OpFoldResult given) {
    if (const std::optional<int64_t> constant = getConstantIntValue(given))
      return {.constant = static_cast<uint64_t>(*constant)};
    const auto [entry, isNew] = values.try_emplace(cast<Value>(given));
    if (isNew)
      entry->second = addVariable();
    return entry->second;
  }

  Linear product(const Linear &left, const Linear &right) {
    if (!left.terms.empty() && !right.terms.empty())
      return opaque({left, right});
    return left.terms.empty() ? Linear().plus(right, left.constant)
                              : Linear().plus(left, right.constant);
  }

  /// What is divided, say, has been put to a use of its own.
  Linear opaque(const Linears &operands) {
    for (const Linear &operand : operands)
      addSubscript({operand});
    return addVariable();
  }

  Linear linear(AffineExpr expr, AffineMap map, ValueRange operands) {
    if (const auto constant = dyn_cast<AffineConstantExpr>(expr))
      return {.constant = static_cast<uint64_t>(constant.getValue())};
    if (const auto dimension = dyn_cast<AffineDimExpr>(expr))
      return linear(operands[dimension.getPosition()]);
    if (const auto symbol = dyn_cast<AffineSymbolExpr>(expr))
      return linear(operands[map.getNumDims() + symbol.getPosition()]);
    const auto binary = cast<AffineBinaryOpExpr>(expr);
    const Linear left = linear(binary.getLHS(), map, operands),
                 right = linear(binary.getRHS(), map, operands);
    if (expr.getKind() == AffineExprKind::Add)
      return left.plus(right);
    return expr.getKind() == AffineExprKind::Mul ? product(left, right) : opaque({left, right});
  }

  Linears linears(AffineMap map, ValueRange operands) {
    Linears results;
    for (const AffineExpr expr : map.getResults())
      results.push_back(linear(expr, map, operands));
    return results;
  }

  /// The values of which a bound is the least.
  Linears limitsOf(Value bound) {
    const auto found = minima.find(bound);
    return found != minima.end() ? found->second : Linears{linear(bound)};
  }

  Linears limitsOf(AffineMap map, ValueRange operands) {
    const bool isOneValue = map.getNumResults() == 1 && operands.size() == 1 &&
                            isa<AffineDimExpr, AffineSymbolExpr>(map.getResult(0));
    return isOneValue ? limitsOf(operands.front()) : linears(map, operands);
  }

  void addDimension(Operation *op, Value counter, const Linears &begins, const Linears &ends,
                    uint64_t step) {
    const auto *moving = llvm::find_if(begins, [](const Linear &b) { return !b.terms.empty(); });
    const Linear &begin = moving != begins.end() ? *moving : begins.front();
    Variable variable{
        .op = op, .step = step, .hasTileBounds = !begin.terms.empty() || ends.size() > 1};
    for (const Linear &end : ends)
      if (const Linear span = end.plus(begin, -1);
          span.terms.empty() && (variable.span == 0 || span.constant < variable.span))
        variable.span = span.constant;
    values[counter] = begin.plus(addVariable(std::move(variable)));
  }

  void addLoop(Operation *op) {
    auto addFromValues = [&](Value counter, Value begin, Value end, Value step) {
      const Linear stride = linear(step);
      addDimension(op, counter, {linear(begin)}, limitsOf(end),
                   stride.terms.empty() ? stride.constant : 0);
    };
    if (auto loop = dyn_cast<affine::AffineForOp>(op)) {
      addDimension(op, loop.getInductionVar(),
                   linears(loop.getLowerBoundMap(), loop.getLowerBoundOperands()),
                   limitsOf(loop.getUpperBoundMap(), loop.getUpperBoundOperands()),
                   loop.getStepAsInt());
    } else if (auto loop = dyn_cast<affine::AffineParallelOp>(op)) {
      for (unsigned d = 0; d < loop.getNumDims(); ++d)
        addDimension(
            op, loop.getIVs()[d], linears(loop.getLowerBoundMap(d), loop.getLowerBoundsOperands()),
            limitsOf(loop.getUpperBoundMap(d), loop.getUpperBoundsOperands()), loop.getSteps()[d]);
    } else if (auto loop = dyn_cast<scf::ForOp>(op)) {
      addFromValues(loop.getInductionVar(), loop.getLowerBound(), loop.getUpperBound(),
                    loop.getStep());
    } else if (auto loop = dyn_cast<scf::ParallelOp>(op)) {
      for (unsigned d = 0; d < loop.getNumLoops(); ++d)
        addFromValues(loop.getInductionVars()[d], loop.getLowerBound()[d], loop.getUpperBound()[d],
                      loop.getStep()[d]);
    }
  }

  void addArithmetic(Operation *op) {
    constexpr std::size_t mostTerms = 16;
    auto operand = [&](int i) { return linear(op->getOperand(i)); };
    std::optional<Linear> result;
    if (auto least = dyn_cast<affine::AffineMinOp>(op))
      minima[least] = linears(least.getMap(), least.getOperands());
    else if (isa<arith::MinSIOp, arith::MinUIOp>(op))
      minima[op->getResult(0)] = {operand(0), operand(1)};
    else if (auto apply = dyn_cast<affine::AffineApplyOp>(op))
      result = linears(apply.getMap(), apply.getOperands()).front();
    else if (isa<arith::AddIOp, arith::SubIOp>(op))
      result = operand(0).plus(operand(1), isa<arith::AddIOp>(op) ? 1 : -1);
    else if (isa<arith::MulIOp>(op))
      result = product(operand(0), operand(1));
    else if (isa<arith::IndexCastOp, arith::IndexCastUIOp, arith::ExtSIOp, arith::ExtUIOp>(op))
      result = operand(0);
    else if (isa<arith::DivSIOp, arith::DivUIOp, arith::FloorDivSIOp, arith::ShRSIOp,
                 arith::ShRUIOp, arith::RemSIOp, arith::RemUIOp>(op))
      result = opaque({operand(0)});
    if (result && result->terms.size() <= mostTerms)
      values[op->getResult(0)] = std::move(*result);
  }

  void addSubscript(Subscript subscript) {
    for (const int variable : llvm::make_first_range(subscript.index.terms))
      variables[variable].subscripts.push_back(static_cast<int>(subscripts.size()));
    subscripts.push_back(std::move(subscript));
  }

  void addAccess(Operation *op) {
    auto ofValues = [&](ValueRange indices) {
      return llvm::map_to_vector<2>(indices, [&](Value index) { return linear(index); });
    };
    if (auto load = dyn_cast<affine::AffineLoadOp>(op))
      addAccess(op, load.getMemRef(), linears(load.getMap(), load.getMapOperands()));
    else if (auto store = dyn_cast<affine::AffineStoreOp>(op))
      addAccess(op, store.getMemRef(), linears(store.getMap(), store.getMapOperands()));
    else if (auto load = dyn_cast<memref::LoadOp>(op))
      addAccess(op, load.getMemRef(), ofValues(load.getIndices()));
    else if (auto store = dyn_cast<memref::StoreOp>(op))
      addAccess(op, store.getMemRef(), ofValues(store.getIndices()));
  }

  /// In terms of the buffer that slices were taken from.
  void addAccess(Operation *op, Value buffer, const Linears &indices) {
    std::vector<Subscript> point;
    for (const Linear &index : indices)
      point.push_back({index, op});
    while (isa_and_present<memref::SubViewOp, memref::CastOp>(buffer.getDefiningOp())) {
      if (auto slice = buffer.getDefiningOp<memref::SubViewOp>()) {
        const llvm::SmallBitVector dropped = slice.getDroppedDims();
        for (unsigned d = 0; d < dropped.size(); ++d) {
          if (dropped[d])
            point.insert(point.begin() + d, {{}, op});
          const Linear offset = linear(slice.getMixedOffsets()[d]);
          point[d].index = offset.plus(product(point[d].index, linear(slice.getMixedStrides()[d])));
          point[d].isSliced |= !offset.terms.empty();
        }
      }
      buffer = buffer.getDefiningOp()->getOperand(0);
    }
    for (Subscript &subscript : point) {
      subscript.buffer = buffer;
      addSubscript(std::move(subscript));
    }
  }

  bool encloses(int outer, int inner) const {
    Operation *a = variables[outer].op, *b = variables[inner].op;
    return a && b && a->isProperAncestor(b);
  }

  std::optional<int> pointLoopIn(const Subscript &subscript, int tile) const {
    const uint64_t stride = subscript.index.terms.at(tile) * variables[tile].step;
    for (const auto [point, coefficient] : subscript.index.terms)
      if (const Variable &loop = variables[point];
          encloses(tile, point) && loop.span > loop.step && coefficient * loop.span == stride)
        return point;
    return std::nullopt;
  }

  bool allSubscripts(int variable, function_ref<bool(const Subscript &)> holds) const {
    return llvm::all_of(variables[variable].subscripts,
                        [&](int use) { return holds(subscripts[use]); });
  }

  /// A buffer that belongs to one tile is indexed by the point loop alone.
  bool areInseparable(int tile, int point) const {
    auto hasTile = [&](const Subscript &subscript) {
      Operation *owner = subscript.buffer ? subscript.buffer.getDefiningOp() : nullptr;
      return subscript.index.terms.contains(tile) ||
             (isa_and_present<memref::AllocOp, memref::AllocaOp>(owner) &&
              variables[tile].op->isAncestor(owner));
    };
    return allSubscripts(point, hasTile) && allSubscripts(tile, [&](const Subscript &subscript) {
             const std::optional<int> other = pointLoopIn(subscript, tile);
             return other && !encloses(*other, point) && !encloses(point, *other);
           });
  }

  /// Whether another loop runs between the two, or they split one of several dimensions and do
  /// nothing else.
  bool isMoreThanRows(int tile, int point, const Subscript &subscript) const {
    for (int between = tile + 1; between < point; ++between)
      if (encloses(tile, between) && encloses(between, point) &&
          !subscript.index.terms.contains(between))
        return true;
    Operation *inner = variables[point].op;
    return cast<ShapedType>(subscript.buffer.getType()).getRank() > 1 &&
           inner->getParentOp() == variables[tile].op &&
           llvm::all_of(*inner->getBlock(),
                        [&](Operation &op) { return &op == inner || isMemoryEffectFree(&op); });
  }

  bool isTiling(int tile, int point, const Subscript &subscript) const {
    const Variable &outer = variables[tile], &inner = variables[point];
    if (!subscript.access)
      return false;
    if (outer.step > 1 && inner.hasTileBounds)
      return true;
    // Such a loop runs over the lanes of a vector op, unless it is that of a linalg op on a slice.
    if (isMadeByImport(inner.op) && !subscript.isSliced)
      return false;
    if (outer.step == 1 && !inner.hasTileBounds && !subscript.isSliced)
      return areInseparable(tile, point) && isMoreThanRows(tile, point, subscript);
    return allSubscripts(tile, [&](const Subscript &other) {
      return llvm::any_of(llvm::make_first_range(other.index.terms),
                          [&](int variable) { return encloses(tile, variable); });
    });
  }

  std::vector<Variable> variables; ///< A loop comes before those inside it.
  std::vector<Subscript> subscripts;
  DenseMap<Value, Linear> values;
  DenseMap<Value, Linears> minima;
};

} // namespace

std::vector<std::string> notesOnUndoneTilings(Operation *module, const Program &program) {
  std::set<std::string> inOrder, free;
  for (const std::vector<LoopVerdict> &verdicts : program.loops)
    for (const LoopVerdict &loop : verdicts)
      (loop.kind == LoopVerdict::Kind::Sequential ? inOrder : free).insert(loop.location);
  auto isKept = [&](Operation *loop) {
    const std::string place = describe(loop->getLoc());
    return inOrder.contains(place) && !free.contains(place);
  };
  Notes notes;
  for (const auto &[tile, point] : Finder(module).tilings())
    if (!isKept(tile) || !isKept(point))
      notes.add(tile,
                "undid the tiling of this loop, since lowtune picks its own tiles; `as written` "
                "times the "
                "file's own on the CPU, and --recipe tunes a pipeline on the loops as they are");
  return notes.lines();
}

} // namespace lowtune
