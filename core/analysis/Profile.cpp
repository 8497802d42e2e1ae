#include "core/analysis/Profile.h"

#include "core/analysis/Access.h"
#include "core/analysis/Demand.h"
#include "core/analysis/Liveness.h"
#include "core/analysis/Recognition.h"
#include "core/analysis/Recurrence.h"
#include "core/analysis/SparseRows.h"
#include "core/analysis/TestSizes.h"

#include <cmath>
#include <numeric>

namespace lowtune::ir {

double operationsIn(llvm::ArrayRef<Stmt> block) {
  double total = 0;
  for (const Stmt &stmt : block) {
    if (stmt.as<Store>()) {
      ++total;
      walkExprs(stmt, [&](const Expr &e) { total += e.is<Op>() || e.is<Load>(); });
    }
    double trips = 1;
    if (const auto *loop = stmt.as<For>())
      trips = typicalTrips(*loop);
    if (const auto *nest = stmt.as<Nest>())
      trips = static_cast<double>(extentOf(nest->loops));
    for (const Block *inner : stmt.blocks())
      total += trips * operationsIn(*inner);
  }
  return total;
}

/// Whether the subscripts stay in bounds while `array` holds `values`. Other tables in them share
/// the room, so they are taken to hold the same.
static bool staysInBounds(const std::vector<Access> &accesses, ArrayId array, IntRange values,
                          const Symbols &symbols) {
  VarId unused = 1 << 30;
  Rewriter assume([&](const Expr &expr, Rewriter &) -> Expr {
    const auto *load = expr.as<Load>();
    if (!load)
      return {};
    const Array &table = symbols[load->array];
    if (load->array != array &&
        (symbols.isPrivate(load->array) || table.size == 1 || isFloat(table.element) ||
         table.element == Scalar::I1 || expr->reads.contains(array)))
      return {};
    const Expr any = fromIndex(variable(unused++, values));
    return expr->type == any->type ? any : apply(Opcode::TruncI, expr->type, {any});
  });
  return llvm::all_of(accesses, [&](const Access &access) {
    const Expr index = assume(access.index);
    // One that also reads a scalar is judged by the rest alone.
    Linear own = linear(index);
    llvm::erase_if(own.terms, [](const Term &term) { return !term.atom->reads.empty(); });
    return IntRange{0, symbols[access.array].size - 1}.contains(sum(own)->range);
  });
}

static std::optional<IntRange> subscriptRange(ArrayId array, const Function &task) {
  std::vector<Access> accesses = accessesOf(task.body);
  llvm::erase_if(accesses, [&](const Access &a) { return !a.index->reads.contains(array); });
  const int64_t most = std::min<int64_t>(rangeOf(task.symbols[array].element).hi, 1 << 30);
  auto fits = [&](int64_t lo, int64_t hi) {
    return staysInBounds(accesses, array, {lo, hi}, task.symbols);
  };
  if (fits(0, most))
    return std::nullopt;
  const int64_t lo = !fits(0, 0) && fits(1, 1) ? 1 : 0;
  int64_t hi = lo;
  for (int64_t step = 1 << 30; step > 0; step /= 2)
    if (hi + step <= most && fits(lo, hi + step))
      hi += step;
  return IntRange{lo, hi};
}

static std::optional<IntRange> offsetsIn(ArrayId array, const Function &task) {
  for (const For *loop : sparseRowsIn(task.body))
    if (const SparseRow row = *SparseRow::of(*loop); row.offsets == array)
      return IntRange{row.values.lo,
                      std::min(row.values.hi, rangeOf(task.symbols[array].element).hi)};
  return std::nullopt;
}

/// For values that choose the element of a store. Floats are positive, as the samples of a
/// histogram without a lower limit have to be. Integers that are safe anyway reach all its bins.
static std::optional<IntRange> binsFrom(ArrayId array, const Function &task) {
  const Scalar type = task.symbols[array].element;
  int64_t bins = 0;
  bool mayBeNegative = false;
  for (const Access &access : accessesOf(task.body)) {
    if (!access.isWrite || !access.index->reads.contains(array))
      continue;
    bins = std::max(bins, task.symbols[access.array].size);
    mayBeNegative |= access.index->range.lo < 0;
  }
  if (isFloat(type))
    return mayBeNegative ? std::optional(IntRange{0, 1}) : std::nullopt;
  bool isShift = false;
  walkExprs(task.body, [&](const Expr &expr) {
    if (expr.is(Opcode::ShLI) || expr.is(Opcode::ShRSI) || expr.is(Opcode::ShRUI))
      isShift |= expr.as<Op>()->args[1]->reads.contains(array);
  });
  // Without a range they go up to 31, and like those these are no zero for a divisor.
  if (bins <= 32 || isShift || steeringArrays(task).contains(array))
    return std::nullopt;
  return IntRange{1, std::min(bins - 1, rangeOf(type).hi)};
}

std::optional<IntRange> testRangeOf(ArrayId array, const Function &task) {
  const Array &buffer = task.symbols[array];
  if (buffer.element == Scalar::I1 || (isFloat(buffer.element) && buffer.size == 1))
    return std::nullopt;
  if (isFloat(buffer.element))
    return binsFrom(array, task);
  if (const std::optional<IntRange> offsets = offsetsIn(array, task))
    return offsets;
  if (const auto size = testSizeOf(array, task))
    return IntRange{*size, *size};
  if (const std::optional<IntRange> range = subscriptRange(array, task))
    return range;
  if (buffer.size != 1)
    return binsFrom(array, task);
  // A scalar that is the end of a loop, or of the box that stands for one.
  int64_t full = 0;
  auto consider = [&](const Expr &slack) {
    Linear rest = linear(slack);
    const auto *own =
        llvm::find_if(rest.terms, [&](const Term &t) { return t.atom->reads.contains(array); });
    if (own == rest.terms.end() || own->coefficient != 1)
      return;
    rest.terms.erase(own);
    if (const int64_t needed = -sum(rest)->range.lo;
        needed <= std::min<int64_t>(rangeOf(buffer.element).hi, 1 << 30))
      full = std::max(full, needed);
  };
  for (const Access &access : accessesOf(task.body))
    llvm::for_each(access.facts, consider);
  return full > 0 ? std::optional(IntRange{full, full}) : std::nullopt;
}

/// Beyond any table, and small enough that subscripts do not overflow.
static constexpr int64_t farOut = int64_t{1} << 32;

static bool leavesBoundsAt(ArrayId array, int64_t value, const Function &task) {
  const Scalar type = task.symbols[array].element;
  Rewriter assume([&](const Expr &expr, Rewriter &) {
    return isLoadOf(expr, array) ? constant(type, value & llvm::maxUIntN(8 * byteSize(type)))
                                 : Expr();
  });
  return llvm::any_of(accessesOf(task.body), [&](const Access &access) {
    if (!access.unconditional || !access.index->reads.contains(array))
      return false;
    // Only a sum of loop variables is sure to reach both ends of its range.
    const Expr index = assume(access.index);
    return llvm::all_of(linear(index).terms,
                        [](const Term &term) { return term.atom.is<Var>(); }) &&
           !IntRange{0, task.symbols[access.array].size - 1}.contains(index->range);
  });
}

static IntRange nearerEnds(IntRange values) {
  return {std::clamp(-farOut, values.lo, values.hi), std::clamp(farOut, values.lo, values.hi)};
}

bool leavesBounds(ArrayId array, IntRange values, const Function &task) {
  const auto [lo, hi] = nearerEnds(values);
  return leavesBoundsAt(array, lo, task) || leavesBoundsAt(array, hi, task);
}

std::optional<IntRange> widestSafeRange(ArrayId array, IntRange values, const Function &task) {
  const IntRange type = rangeOf(task.symbols[array].element), given = nearerEnds(values);
  const IntRange limits{std::max(std::min(type.lo, given.lo), -farOut),
                        std::min(std::max(type.hi, given.hi), farOut)};
  auto isSafe = [&](int64_t value) {
    return limits.contains({value, value}) && !leavesBoundsAt(array, value, task);
  };
  auto lastSafe = [&](int64_t value, int64_t step) {
    for (; isSafe(value + step); step *= 2)
      value += step;
    for (; step != 0; step /= 2)
      value += isSafe(value + step) ? step : 0;
    return value;
  };
  for (const int64_t start :
       {given.lo, given.hi, std::midpoint(given.lo, given.hi), int64_t{0}, int64_t{1}})
    if (isSafe(start))
      return IntRange{lastSafe(start, -1), lastSafe(start, 1)};
  return std::nullopt;
}

IdSet steeringArrays(const Function &task) {
  IdSet steering;
  auto add = [&](const Expr &root) {
    walk(root, [&](const Expr &expr) {
      if (const auto *load = expr.as<Load>())
        steering.insert(load->array);
      return !expr.is<Load>();
    });
  };
  walkExprs(task.body, [&](const Expr &expr) {
    if (const auto *cond = expr.as<Cond>())
      add(cond->condition);
  });
  // What is stored to a steering array steers too.
  std::size_t known = 0;
  do {
    known = steering.size();
    walk(task.body, [&](const Stmt &stmt) {
      if (const auto *store = stmt.as<Store>(); !store)
        llvm::for_each(stmt.exprs(), add);
      else if (steering.contains(store->array))
        add(store->value);
    });
  } while (steering.size() > known);
  return steering;
}

/// Over how many elements test data spreads the stores at a subscript, at the least.
static double spreadOf(const Expr &index, std::span<const Buffer> buffers) {
  double spread = 1;
  for (const auto &[atom, coefficient] : linear(index).terms) {
    Expr value = atom.is<ToIndex>() ? atom.as<ToIndex>()->value : atom;
    while (value.is(Opcode::ExtSI) || value.is(Opcode::ExtUI))
      value = Expr(value.as<Op>()->args[0]);
    const auto *load = value.as<Load>();
    if (!load || load->array >= std::ssize(buffers) || !load->index->reads.empty())
      continue;
    if (const std::optional<IntRange> range = buffers[load->array].range)
      spread = std::max(
          spread, static_cast<double>(std::min(range->hi - range->lo + 1, extentOf(load->index))));
  }
  return spread;
}

static double longestAccumulation(const Block &block, double trips, const Symbols &symbols,
                                  std::span<const Buffer> buffers) {
  // Where chance deals out the terms, to rows or to bins, the fullest has several times its share.
  constexpr double unevenness = 8;
  double longest = 1;
  for (const Stmt &stmt : block) {
    if (const auto *store = stmt.as<Store>())
      if (isFloat(store->value->type.element) && store->value->reads.contains(store->array)) {
        const double share = std::ceil(trips / spreadOf(store->index, buffers));
        longest = std::max(longest, std::min(trips, unevenness * share));
      }
    const auto *loop = stmt.as<For>();
    double factor = loop && loop->kind != LoopKind::Parallel ? typicalTrips(*loop) : 1;
    if (loop && loop->kind == LoopKind::Reduction && SparseRow::of(*loop))
      factor = std::min(factor * unevenness, static_cast<double>(extentOf(loop->var)));
    // A scan may reach its scalar through another.
    if (loop && loop->kind == LoopKind::Reduction &&
        llvm::any_of(recurrencesOf(*loop, symbols).scans, std::mem_fn(&Scan::rounds)))
      longest = std::max(longest, trips * factor);
    for (const Block *inner : stmt.blocks())
      longest = std::max(longest, longestAccumulation(*inner, trips * factor, symbols, buffers));
  }
  return longest;
}

void profile(const Function &task, Task &description) {
  const Flow flow = flowOf(task.body, task.symbols);
  const Effects effects = effectsOf(task.body);
  for (ArrayId id = 0; id < task.symbols.arrayCount() && task.symbols[id].isExternal(); ++id) {
    Buffer &buffer = description.buffers.emplace_back(task.symbols[id]);
    buffer.read = flow.exposed.contains(id);
    buffer.written = effects.writes.contains(id);
    buffer.range = testRangeOf(id, task);
    buffer.ascends = offsetsIn(id, task).has_value();
  }
  for (const Counter &counter : task.counters)
    description.counters.push_back(counter.var->range);

  auto precisionOf = [](Scalar type) { return type == Scalar::BF16 ? 1 : byteSize(type); };
  walkExprs(task.body, [&](const Expr &expr) {
    const Scalar type = expr->type.element;
    // Every variant rounds 8-bit floats as the reference does, and keeps the order of their sums.
    if (expr.is<Op>() && isFloat(type) && !isFp8(type) &&
        precisionOf(type) < precisionOf(description.narrowestFloat))
      description.narrowestFloat = type;
  });
  description.reductionLength = static_cast<int64_t>(
      std::min(longestAccumulation(task.body, 1, task.symbols, description.buffers), 1e18));
  description.operations = operationsIn(task.body);
  description.demand = demandOf(task);
  description.computation = recognize(task);
  description.summary = summaryOf(description.computation);
}

} // namespace lowtune::ir
