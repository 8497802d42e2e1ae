#include "core/partition/Formulas.h"

#include "core/analysis/Access.h"
#include "core/analysis/Softmax.h"
#include "core/ir/Floats.h"
#include "core/ir/Size.h"

#include <cstring>

namespace lowtune::ir {
namespace {

/// The most operations that are worth repeating in place of a load.
constexpr int64_t longestFormula = 12;

/// Weights from a file of their own are left alone, since another file may replace them.
Expr onlyValueOf(const Array &array) {
  if (!array.data || array.size == 0 || (array.named && array.named->isApart))
    return {};
  const std::span<const std::byte> bytes = array.data->bytes();
  const std::size_t size = byteSize(array.element);
  if (!std::ranges::equal(bytes.subspan(size), bytes.first(bytes.size() - size)))
    return {};
  std::uint64_t bits = 0;
  std::memcpy(&bits, bytes.data(), size);
  return constant(array.element, bits);
}

/// `select(c, 1.0, 0.0) == 0.0` is `!c`, as where a mask is made by tril(ones).
Expr asCondition(const Expr &expr) {
  const Op *compare = expr.as(Opcode::CmpF);
  const Op *choice = compare ? compare->args[0].as(Opcode::Select) : nullptr;
  if (!choice || FloatPredicate(compare->predicate) != FloatPredicate::Oeq)
    return expr;
  const std::optional<double> a = numberOf(choice->args[1]), b = numberOf(choice->args[2]),
                              other = numberOf(compare->args[1]);
  if (!a || !b || !other || (*a == *other) == (*b == *other))
    return expr;
  return *a == *other ? choice->args[0] : negation(choice->args[0]);
}

class Formulas {
public:
  Formulas(llvm::ArrayRef<Stmt> steps, const Symbols &symbols) : steps(steps), symbols(symbols) {}

  /// For code that runs before step `at`.
  Rewriter before(std::size_t at) {
    return Rewriter([this, at](const Expr &expr, Rewriter &) -> Expr {
      const auto *load = expr.as<Load>();
      if (!load || !load->index->reads.empty())
        return {};
      const Array &array = symbols[load->array];
      if (array.role == BufferRole::Constant)
        return onlyValueOf(array);
      return array.role == BufferRole::Temporary && !symbols.isPrivate(load->array)
                 ? formulaOf(*load, at)
                 : Expr();
    });
  }

private:
  Expr formulaOf(const Load &load, std::size_t at) {
    while (at > 0 && !effectsOf(steps[at - 1]).writes.contains(load.array))
      --at;
    const Nest *writer = at > 0 ? steps[at - 1].as<Nest>() : nullptr;
    if (!writer || depth == longestFormula ||
        !llvm::all_of(writer->body, [](const Stmt &stmt) { return stmt.as<Store>(); }))
      return {};
    const Store &store = *llvm::find_if(llvm::reverse(writer->body), [&](const Stmt &stmt) {
                            return stmt.as<Store>()->array == load.array;
                          })->as<Store>();
    const std::optional<Layout> layout = Layout::of(store.index, writer->loops);
    if (!layout || layout->digits.size() != writer->loops.size() ||
        !layout->covers(symbols[load.array].size) || layout->index() != store.index ||
        store.value->reads.intersects(effectsOf(writer->body).writes))
      return {};
    ++depth;
    const Expr value = asCondition(before(at - 1)(store.value));
    --depth;
    if (!value->reads.empty() || mayTrap(value) || sizeOf({Store{0, 0, value}}) > longestFormula)
      return {};
    return substitute(value, layout->invert(load.index));
  }

  llvm::ArrayRef<Stmt> steps;
  const Symbols &symbols;
  int64_t depth = 0;
};

} // namespace

Block inlineFormulas(Block block, llvm::ArrayRef<Stmt> earlier, const Symbols &symbols) {
  Formulas formulas(earlier, symbols);
  Rewriter rewriter = formulas.before(earlier.size());
  return rewrite(std::move(block), rewriter);
}

} // namespace lowtune::ir
