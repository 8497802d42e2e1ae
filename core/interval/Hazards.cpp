#include "core/interval/Hazards.h"

namespace lowtune::ir {
namespace {

class Hazards {
public:
  explicit Hazards(const Function &function)
      : symbols(function.symbols), written(effectsOf(function.body).writes) {
    for (std::size_t known = ~std::size_t{0}; known != arrays.size();) {
      known = arrays.size();
      visit(function.body);
    }
  }

  IdSet arrays;

private:
  // Each of these adds what it finds, and says whether running it needs a guard.

  bool visit(const Block &block) {
    bool needsGuard = false;
    for (const Stmt &stmt : block)
      needsGuard |= visit(stmt);
    return needsGuard;
  }

  bool visit(const Stmt &stmt) {
    bool inside = false, own = false;
    for (const Block *inner : stmt.blocks())
      inside |= visit(*inner);
    for (const Expr &expr : stmt.exprs()) {
      own |= visit(expr);
      if (stmt.as<For>() || stmt.as<While>() || (stmt.as<If>() && inside)) {
        arrays |= expr->reads;
        own |= !expr->reads.empty();
      }
    }
    if (const auto *store = stmt.as<Store>()) {
      own |= access(store->array, store->index) || arrays.contains(store->array);
      if (arrays.contains(store->array))
        arrays |= store->value->reads;
    }
    return own || inside;
  }

  bool visit(const Expr &expr) {
    if (const auto found = visited.find(expr); found != visited.end())
      return found->second;
    bool needsGuard = false;
    for (const Expr &operand : expr.operands())
      needsGuard |= visit(operand);
    if (const auto *load = expr.as<Load>())
      needsGuard |= access(load->array, load->index);
    if (const auto *op = expr.as<Op>();
        op && (isIntegerDivision(op->opcode) || op->opcode == Opcode::IPowI)) {
      const bool isSafe = isPositive(op->args[1]);
      arrays |= isSafe ? op->args[1]->reads : expr->reads;
      needsGuard |= !isSafe;
    }
    if (const auto *cond = expr.as<Cond>(); cond && needsGuard)
      arrays |= cond->condition->reads;
    return visited[expr] = needsGuard;
  }

  bool access(ArrayId array, const Expr &index) {
    arrays |= index->reads;
    return !IntRange{0, symbols[array].size - 1}.contains(index->range);
  }

  /// On mild data.
  bool isPositive(const Expr &value) const {
    if (const auto *load = value.as<Load>()) {
      const Array &array = symbols[load->array];
      return array.role == BufferRole::Argument && array.element != Scalar::I1 &&
             !written.contains(load->array) &&
             (!array.range || std::min(array.range->lo, array.range->hi) > 0);
    }
    return value.is<Const>() && value.as<Const>()->bits > 0;
  }

  const Symbols &symbols;
  const IdSet written;
  std::map<Expr, bool> visited;
};

} // namespace

IdSet hazardousArrays(const Function &function) { return Hazards(function).arrays; }

} // namespace lowtune::ir
