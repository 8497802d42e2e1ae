#include "core/analysis/Dependence.h"

#include "core/analysis/FlatSubscripts.h"

#include "mlir/Analysis/Presburger/IntegerRelation.h"

#include <array>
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

  void addFacts(llvm::ArrayRef<Expr> facts, int side);
  /// The indices are equal, and the later access has the greater value of `var`.
  void addMeeting(const Access &earlier, const Access &later, const Expr &var);

  bool hasSolution() const {
    const mlir::presburger::IntegerPolyhedron set = solutions();
    return !set.isEmptyByGCDTest() && !set.isIntegerEmpty();
  }

  /// The value of a row, if all solutions agree on it.
  std::optional<int64_t> onlyValueOf(const Row &form) const {
    const auto sample = solutions().findIntegerSample();
    if (!sample)
      return std::nullopt;
    llvm::DynamicAPInt total(0);
    for (const auto &[column, coefficient] : form)
      total += column < 0 ? llvm::DynamicAPInt(coefficient) : (*sample)[column] * coefficient;
    if (abs(total) >= unbounded)
      return std::nullopt;
    const auto value = static_cast<int64_t>(total);
    for (const int64_t side : {1, -1}) {
      System other = *this;
      other.nonNegative.push_back(combine({{-1, -side * value - 1}}, form, side));
      if (other.hasSolution())
        return std::nullopt;
    }
    return value;
  }

  std::vector<Row> nonNegative, zero;

private:
  mlir::presburger::IntegerPolyhedron solutions() const {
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
    return set;
  }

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

/// Whether ranges and remainders alone show that `earlier` at one value of `var` never equals
/// `later` at a greater one. With j below 8, the indices 64i + j and 64i + j + 8 differ by a
/// multiple of 64 and something in [1, 15], which cannot be 0.
bool plainlyDiffer(const Expr &earlier, const Expr &later, const Expr &var) {
  constexpr IntRange modest{-(int64_t{1} << 30), int64_t{1} << 30};
  struct Multiple {
    int64_t coefficient;
    IntRange range;
  };
  llvm::SmallVector<Multiple, 8> parts;
  std::array<int64_t, 2> steps{};
  for (const int side : {0, 1}) {
    const Linear form = linear(side == 0 ? earlier : later);
    const int64_t sign = side == 0 ? -1 : 1;
    parts.push_back({sign, {form.constant, form.constant}});
    for (const auto &[atom, coefficient] : form.terms) {
      if (!modest.contains({coefficient, coefficient}))
        return false;
      if (atom == var)
        steps[side] = coefficient;
      else
        parts.push_back({sign * coefficient, atom->range});
    }
  }
  // Counted from the earlier value of `var`, the later one is at least 1 further.
  parts.push_back({steps[1] - steps[0], var->range});
  parts.push_back({steps[1], {1, std::max<int64_t>(extentOf(var) - 1, 1)}});
  if (!llvm::all_of(parts, [&](const Multiple &part) { return modest.contains(part.range); }))
    return false;

  // A modulus of 0 leaves the whole difference.
  auto missesMultiples = [&](int64_t modulus) {
    __int128 lo = 0, hi = 0;
    for (const auto &[coefficient, range] : parts) {
      if (modulus != 0 && coefficient % modulus == 0)
        continue;
      lo += coefficient * (coefficient < 0 ? range.hi : range.lo);
      hi += coefficient * (coefficient < 0 ? range.lo : range.hi);
    }
    if (modulus == 0)
      return lo > 0 || hi < 0;
    const __int128 first = (lo % modulus + modulus) % modulus;
    return first > 0 && first + (hi - lo) < modulus;
  };
  return missesMultiples(0) || llvm::any_of(parts, [&](const Multiple &part) {
           return std::abs(part.coefficient) > 1 && missesMultiples(std::abs(part.coefficient));
         });
}

/// Whether it takes numbers apart into digits more than `most` times in a row, as composed reshapes
/// do. The solver's time is exponential in that. x / 8 % 4 is one digit.
bool nestsDivisions(const Expr &index, int most) {
  if (index.is<ToIndex>())
    return false;
  auto divides = [](const Expr &expr) { return expr.is<Div>() || expr.is<Mod>(); };
  return llvm::any_of(index.operands(), [&](const Expr &part) {
    const int rest = divides(index) && !divides(part) ? most - 1 : most;
    return rest < 0 || nestsDivisions(part, rest);
  });
}

constexpr int deepestDivision = 2;

bool isTooHard(const Access &access) { return nestsDivisions(access.index, deepestDivision); }

void System::addFacts(llvm::ArrayRef<Expr> facts, int side) {
  for (const Expr &fact : facts) {
    if (nestsDivisions(fact, deepestDivision))
      continue;
    Row made = row(fact, side);
    nonNegative.push_back(std::move(made));
  }
}

void System::addMeeting(const Access &earlier, const Access &later, const Expr &var) {
  addFacts(earlier.facts, 0);
  addFacts(later.facts, 1);
  const Row first = row(earlier.index, 0), second = row(later.index, 1);
  const Row before = row(var + 1, 0), after = row(var, 1);
  zero.push_back(combine(first, second, -1));
  nonNegative.push_back(combine(after, before, -1));
}

} // namespace

bool mayAllHold(llvm::ArrayRef<Expr> facts) {
  const IdSet none;
  System system(none, none);
  system.addFacts(facts, 0);
  return system.hasSolution();
}

Dependences::Dependences(const Stmt &scope)
    : all(accessesOf(scope)), written(effectsOf(scope).writes) {
  for (const Access &access : all)
    inner |= idsOf(access.loops);
}

bool Dependences::meet(const Access &earlier, const Access &later, const Expr &var) const {
  if (earlier.array != later.array || !(earlier.isWrite || later.isWrite) ||
      earlier.index->range.hi < later.index->range.lo ||
      later.index->range.hi < earlier.index->range.lo ||
      plainlyDiffer(earlier.index, later.index, var))
    return false;
  // The common case needs no solver: the same index on both sides, with a digit for `var`.
  if (earlier.index == later.index && earlier.index->reads.empty()) {
    std::vector<Expr> loops;
    llvm::copy_if(earlier.loops, std::back_inserter(loops),
                  [&](const Expr &loop) { return earlier.index->vars.contains(loop->id()); });
    if (llvm::is_contained(loops, var) && Layout::of(earlier.index, loops))
      return false;
  }

  if (isTooHard(earlier) || isTooHard(later))
    return true;
  System system(inner, written);
  system.addMeeting(earlier, later, var);
  return system.hasSolution() && !areRowsApart(earlier, later, var, written);
}

std::optional<int64_t> Dependences::distance(const Access &earlier, const Access &later,
                                             const Expr &var) const {
  if (isTooHard(earlier) || isTooHard(later))
    return std::nullopt;
  System system(inner, written);
  system.addMeeting(earlier, later, var);
  const System::Row before = system.row(var, 0), after = system.row(var, 1);
  return system.onlyValueOf(System::combine(after, before, -1));
}

IdSet Dependences::carriedBy(const Expr &var, const IdSet &ignored, std::size_t proven) const {
  IdSet carried;
  std::map<ArrayId, std::vector<const Access *>> distinct;
  std::set<std::tuple<ArrayId, Expr, bool, std::vector<Expr>>> seen;
  for (const auto [position, access] : llvm::enumerate(all)) {
    if (!written.contains(access.array) || ignored.contains(access.array) ||
        carried.contains(access.array) ||
        !seen.emplace(access.array, access.index, access.isWrite, access.facts).second)
      continue;
    std::vector<const Access *> &others = distinct[access.array];
    others.push_back(&access);
    if (position >= proven && llvm::any_of(others, [&](const Access *other) {
          return meet(*other, access, var) || (other != &access && meet(access, *other, var));
        }))
      carried.insert(access.array);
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

bool isParallel(const Nest &nest, const Symbols &symbols, std::size_t proven) {
  IdSet privates;
  for (ArrayId array : effectsOf(nest.body).writes)
    if (symbols.isPrivate(array))
      privates.insert(array);
  const Dependences dependences(nest);
  const std::size_t known =
      proven == 0 ? 0
                  : dependences.accesses().size() -
                        accessesOf(llvm::ArrayRef(nest.body).drop_front(proven)).size();
  return llvm::all_of(nest.loops, [&](const Expr &var) {
    return dependences.carriedBy(var, privates, known).empty();
  });
}

} // namespace lowtune::ir
