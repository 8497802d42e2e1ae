#include "core/analysis/Contraction.h"

#include "llvm/ADT/STLExtras.h"

namespace lowtune::ir {

/// Descends to the operation that joins two values which both vary with the depth.
static Expr findJoin(const Expr &value, const IdSet &depth, const IdSet &points, ArrayId sum) {
  // Tiles are padded with zeros, which nothing may divide by.
  const auto *op = value.as<Op>();
  if (!op || isIntegerDivision(op->opcode))
    return {};
  llvm::SmallVector<Expr, 2> varying;
  for (const Expr &arg : op->args) {
    if (arg->vars.intersects(depth))
      varying.push_back(arg);
    else if (arg->vars.intersects(points))
      return {};
  }
  if (varying.size() == 2 && varying[0] != varying[1])
    return varying[0]->reads.contains(sum) || varying[1]->reads.contains(sum) ? Expr() : value;
  return varying.empty() || varying.size() > 2 ? Expr() : findJoin(varying[0], depth, points, sum);
}

/// Whether only arithmetic lies between the old sum and the new: no condition and no subscript.
static bool isPlainUpdate(const Expr &update, ArrayId sum) {
  bool plain = true;
  walk(update, [&](const Expr &expr) {
    if (!expr->reads.contains(sum) || isLoadOf(expr, sum))
      return false;
    return plain &= expr.is<Op>();
  });
  return plain;
}

std::optional<Contraction> Contraction::of(const Nest &nest, const Symbols &symbols) {
  const auto main = llvm::find_if(nest.body, [](const Stmt &stmt) { return stmt.as<For>(); });
  if (main == nest.body.end())
    return std::nullopt;
  Contraction found{.before = {nest.body.begin(), main}, .after = {main + 1, nest.body.end()}};
  const Block *body = nullptr;
  for (const For *loop = main->as<For>(); loop; loop = only<For>(*body)) {
    if (loop->staticExtent() != extentOf(loop->var))
      return std::nullopt;
    found.depth.push_back(loop->var);
    body = &loop->body;
  }
  const Store *store = only<Store>(*body);
  if (!store || !accumulatorIn(*body, store->array, symbols) || hasLoops(found.before) ||
      hasLoops(found.after))
    return std::nullopt;
  found.accumulator = store->array;
  found.update = store->value;
  if (!isPlainUpdate(found.update, found.accumulator))
    return std::nullopt;

  // The three parts run at different times, so only the accumulator may pass between them.
  const Effects before = effectsOf(found.before), after = effectsOf(found.after);
  const IdSet operands = store->value->reads - IdSet{store->array};
  if (operands.intersects(before.writes | after.writes) ||
      llvm::any_of(before.writes - IdSet{store->array}, [&](ArrayId array) {
        return symbols.isPrivate(array) && after.reads.contains(array);
      }))
    return std::nullopt;

  const IdSet depth = idsOf(found.depth);
  const Expr join = findJoin(store->value, depth, idsOf(nest.loops), store->array);
  if (!join)
    return std::nullopt;
  for (const Expr &arg : join.operands())
    if (arg->vars.intersects(depth))
      (found.left ? found.right : found.left) = arg;
  for (const Expr &var : nest.loops) {
    const bool inLeft = found.left->vars.contains(var->id());
    const bool inRight = found.right->vars.contains(var->id());
    (inLeft == inRight ? found.batch : (inLeft ? found.rows : found.columns)).push_back(var);
  }
  if (found.rows.empty() || found.columns.empty())
    return std::nullopt;
  const bool rowsInside =
      llvm::find(nest.loops, found.rows.back()) > llvm::find(nest.loops, found.columns.back());
  return rowsInside ? found.transposed() : found;
}

Contraction Contraction::transposed() const {
  Contraction other = *this;
  std::swap(other.rows, other.columns);
  std::swap(other.left, other.right);
  return other;
}

Contraction Contraction::flattened(Symbols &symbols) const {
  Contraction flat = *this;
  Substitution values;
  for (std::vector<Expr> *group : {&flat.batch, &flat.rows, &flat.columns, &flat.depth}) {
    const Expr joint = symbols.addVariable({0, extentOf(*group) - 1});
    values.merge(unflatten(*group, joint));
    *group = {joint};
  }
  Rewriter rewriter = substituting(values);
  flat.before = rewrite(before, rewriter);
  flat.after = rewrite(after, rewriter);
  for (Expr *expr : {&flat.left, &flat.right, &flat.update})
    *expr = rewriter(*expr);
  return flat;
}

Expr Contraction::updated(const Expr &sum, const Expr &leftValue, const Expr &rightValue) const {
  const int lanes = sum->type.lanes;
  return Rewriter([&](const Expr &expr, Rewriter &self) -> Expr {
    if (expr == left || expr == right)
      return expr == left ? leftValue : rightValue;
    if (isLoadOf(expr, accumulator))
      return sum;
    if (!expr->reads.contains(accumulator) && !expr->vars.intersects(idsOf(depth)))
      return splat(expr, lanes);
    Op op = *expr.as<Op>();
    for (Expr &arg : op.args)
      arg = self(arg);
    return apply(op.opcode, {expr->type.element, lanes}, op.args, op.predicate);
  })(update);
}

bool Contraction::isSumOfProducts() const {
  auto isFactor = [&](const Expr &e) { return e == left || e == right; };
  if (const Op *fma = update.as(Opcode::Fma))
    return isFactor(fma->args[0]) && isFactor(fma->args[1]) && fma->args[2].is<Load>();
  if (!update.is(Opcode::AddF) && !update.is(Opcode::SubF) && !update.is(Opcode::AddI))
    return false;
  const Operands &sides = update.as<Op>()->args;
  const bool sumFirst = sides[0]->reads.contains(accumulator);
  if (!sides[sumFirst ? 0 : 1].is<Load>())
    return false;
  for (Expr term = sides[sumFirst ? 1 : 0];;) {
    const Operands args = term.operands();
    const bool multiplies = term.is(Opcode::MulF) || term.is(Opcode::MulI);
    if (multiplies && llvm::all_of(args, isFactor))
      return true;
    if (!multiplies && !term.is(Opcode::ExtF) && !term.is(Opcode::ExtSI))
      return false;
    term = args.front()->vars.intersects(idsOf(depth)) ? args.front() : args.back();
  }
}

bool Contraction::addsPlainProducts() const {
  auto areFactors = [&](llvm::ArrayRef<Expr> args) {
    return llvm::is_contained(args, left) && llvm::is_contained(args, right);
  };
  const Operands args = update.operands();
  if (update.is(Opcode::Fma))
    return areFactors(llvm::ArrayRef(args).take_front(2)) && isLoadOf(args[2], accumulator);
  return (update.is(Opcode::AddF) || update.is(Opcode::AddI)) &&
         llvm::any_of(args, [&](const Expr &arg) { return isLoadOf(arg, accumulator); }) &&
         llvm::any_of(args, [&](const Expr &arg) {
           return (arg.is(Opcode::MulF) || arg.is(Opcode::MulI)) && areFactors(arg.operands());
         });
}

Expr narrowed(const Expr &operand) {
  return operand.is(Opcode::ExtF) || operand.is(Opcode::ExtSI) ? operand.as<Op>()->args[0]
                                                               : operand;
}

} // namespace lowtune::ir
