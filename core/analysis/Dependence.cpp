#include "core/analysis/Dependence.h"

#include "mlir/Analysis/Presburger/IntegerRelation.h"

#include <set>

namespace lowtune::ir {
namespace {

/// Linear constraints over the atoms of two executions.
class System {
public:
  System(const IdSet &inner, const IdSet &written) : inner(inner), written(written) {}

  /// Coefficients by column; the constant has the column -1.
  using Row = std::map<int, int64_t>;

  Row row(const Expr &index, int side) {
    const Linear form = linear(index);
    Row result{{-1, form.constant}};
    for (const auto &[atom, coefficient] : form.terms)
      result[column(atom, side)] += coefficient;
    return result;
  }

  static Row combine(Row a, const Row &b, int64_t scale) {
    for (const auto &[column, coefficient] : b)
      a[column] += coefficient * scale;
    return a;
  }

  bool hasSolution() const {
    using namespace mlir::presburger;
    IntegerPolyhedron set(PresburgerSpace::getSetSpace(width));
    auto dense = [&](const Row &sparse) {
      llvm::SmallVector<int64_t> coefficients(width + 1);
      for (const auto &[column, coefficient] : sparse)
        coefficients[column < 0 ? width : column] = coefficient;
      return coefficients;
    };
    for (const Row &sparse : nonNegative)
      set.addInequality(dense(sparse));
    for (const Row &sparse : zero)
      set.addEquality(dense(sparse));
    return !set.isEmptyByGCDTest() && !set.isIntegerEmpty();
  }

  std::vector<Row> nonNegative, zero;

private:
  int column(const Expr &atom, int side) {
    // An atom that reads changing memory may differ wherever it occurs, even in one execution.
    const bool changes = atom->reads.intersects(written);
    const std::pair key(atom, atom->vars.intersects(inner) ? side : 0);
    if (const auto known = columns.find(key); known != columns.end())
      return known->second;
    const int self = width++;
    if (!changes)
      columns[key] = self;
    if (atom->range.lo > -unbounded)
      nonNegative.push_back({{self, 1}, {-1, -atom->range.lo}});
    if (atom->range.hi < unbounded)
      nonNegative.push_back({{self, -1}, {-1, atom->range.hi}});
    define(atom, self, side);
    return self;
  }

  void define(const Expr &atom, int self, int side) {
    if (const auto *div = atom.as<Div>()) {
      const Row remainder = combine(row(div->dividend, side), {{self, div->divisor}}, -1);
      nonNegative.push_back(remainder);
      nonNegative.push_back(combine({{-1, div->divisor - 1}}, remainder, -1));
    } else if (const auto *mod = atom.as<Mod>()) {
      const Row multiple = combine(row(mod->dividend, side), {{self, 1}}, -1);
      zero.push_back(combine(multiple, row(mod->dividend / mod->divisor, side), -mod->divisor));
    } else if (atom.is<Min>() || atom.is<Max>()) {
      // That it equals one of its operands is left out, which can only add solutions.
      for (const Expr &operand : atom.operands()) {
        const Row excess = combine(row(operand, side), {{self, 1}}, -1);
        nonNegative.push_back(combine({}, excess, atom.is<Min>() ? 1 : -1));
      }
    }
  }

  const IdSet &inner, &written;
  std::map<std::pair<Expr, int>, int> columns;
  int width = 0;
};

} // namespace

Dependences::Dependences(const Stmt &scope)
    : all(accessesOf(scope)), written(effectsOf(scope).writes) {
  for (const Access &access : all)
    inner |= idsOf(access.loops);
}

bool Dependences::meet(const Access &earlier, const Access &later, const Expr &var) const {
  if (earlier.array != later.array || !(earlier.isWrite || later.isWrite) ||
      earlier.index->range.hi < later.index->range.lo ||
      later.index->range.hi < earlier.index->range.lo)
    return false;
  // The common case needs no solver: the same index on both sides, with a digit for `var`.
  if (earlier.index == later.index && earlier.index->reads.empty()) {
    std::vector<Expr> loops;
    llvm::copy_if(earlier.loops, std::back_inserter(loops),
                  [&](const Expr &loop) { return earlier.index->vars.contains(loop->id()); });
    if (llvm::is_contained(loops, var) && Layout::of(earlier.index, loops))
      return false;
  }

  System system(inner, written);
  for (const auto &[access, side] : {std::pair(&earlier, 0), std::pair(&later, 1)}) {
    for (const Expr &fact : access->facts) {
      System::Row row = system.row(fact, side);
      system.nonNegative.push_back(std::move(row));
    }
  }
  const System::Row first = system.row(earlier.index, 0), second = system.row(later.index, 1);
  const System::Row before = system.row(var + 1, 0), after = system.row(var, 1);
  system.zero.push_back(System::combine(first, second, -1));
  system.nonNegative.push_back(System::combine(after, before, -1));
  return system.hasSolution();
}

IdSet Dependences::carriedBy(const Expr &var, const IdSet &ignored) const {
  IdSet carried;
  for (ArrayId array : written - ignored) {
    std::vector<const Access *> distinct;
    std::set<std::tuple<Expr, bool, std::vector<Expr>>> seen;
    for (const Access &access : all)
      if (access.array == array && seen.emplace(access.index, access.isWrite, access.facts).second)
        distinct.push_back(&access);
    const bool meets = llvm::any_of(distinct, [&](const Access *a) {
      return llvm::any_of(distinct, [&](const Access *b) { return meet(*a, *b, var); });
    });
    if (meets)
      carried.insert(array);
  }
  return carried;
}

IdSet localsOf(llvm::ArrayRef<Stmt> block) {
  IdSet locals;
  walk(block, [&](const Stmt &stmt) {
    if (const auto *loop = stmt.as<For>())
      locals |= loop->locals;
  });
  return locals;
}

IdSet carriedArrays(const Stmt &loop) {
  return Dependences(loop).carriedBy(loop.as<For>()->var, localsOf(loop));
}

bool isParallel(const Nest &nest, const Symbols &symbols) {
  IdSet privates;
  for (ArrayId array : effectsOf(nest.body).writes)
    if (symbols.isPrivate(array))
      privates.insert(array);
  const Dependences dependences(nest);
  return llvm::all_of(
      nest.loops, [&](const Expr &var) { return dependences.carriedBy(var, privates).empty(); });
}

} // namespace lowtune::ir
