#include "core/ir/Stmt.h"

#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/STLExtras.h"

namespace lowtune::ir {

ArrayId Symbols::add(Array array) {
  arrays.push_back(std::move(array));
  return arrayCount() - 1;
}

ArrayId Symbols::addTemporary(Scalar element, int64_t size, Memory memory, std::string name) {
  return add({{.element = element, .size = size}, memory, std::move(name)});
}

Expr Symbols::load(ArrayId id, const Expr &index, int lanes) const {
  return ir::load(id, {arrays[id].element, lanes}, index);
}

Expr Symbols::addLoopVariable(const Expr &begin, const Expr &end) {
  return addVariable(rangeOfLoop(begin, end));
}

std::optional<int64_t> For::staticExtent() const {
  return asConstant(begin) ? asConstant(end - begin) : std::nullopt;
}

llvm::SmallVector<Expr *, 3> Stmt::exprs() {
  llvm::SmallVector<Expr *, 3> own;
  match(
      [&](Store &store) {
        own = {&store.index, &store.value};
        if (store.mask)
          own.push_back(&store.mask);
      },
      [&](For &loop) { own = {&loop.begin, &loop.end}; },
      [&](If &branch) { own = {&branch.condition}; }, [&](While &loop) { own = {&loop.condition}; },
      [](Nest &) {},
      [&](Call &call) {
        for (Address &address : call.addresses)
          own.push_back(&address.index);
        llvm::append_range(own, llvm::make_pointer_range(call.args));
      });
  return own;
}

llvm::SmallVector<Expr, 3> Stmt::exprs() const {
  return llvm::to_vector<3>(llvm::make_pointee_range(const_cast<Stmt *>(this)->exprs()));
}

llvm::SmallVector<Block *, 2> Stmt::blocks() {
  using Blocks = llvm::SmallVector<Block *, 2>;
  return match([](Store &) { return Blocks(); }, [](For &loop) { return Blocks{&loop.body}; },
               [](If &branch) { return Blocks{&branch.then, &branch.otherwise}; },
               [](While &loop) { return Blocks{&loop.body}; },
               [](Nest &nest) { return Blocks{&nest.body}; }, [](Call &) { return Blocks(); });
}

llvm::SmallVector<const Block *, 2> Stmt::blocks() const {
  return llvm::to_vector_of<const Block *, 2>(const_cast<Stmt *>(this)->blocks());
}

void append(Block &block, Block more) {
  std::move(more.begin(), more.end(), std::back_inserter(block));
}

Block when(const Expr &condition, Block then, Block otherwise) {
  if (const std::optional<bool> known = asBoolean(condition))
    return *known ? std::move(then) : std::move(otherwise);
  Block block;
  if (!then.empty() || !otherwise.empty())
    block.emplace_back(If{condition, std::move(then), std::move(otherwise)});
  return block;
}

Block repeat(Symbols &symbols, const Expr &begin, const Expr &end,
             llvm::function_ref<Block(const Expr &)> body) {
  const IntRange trips = (end - begin)->range;
  if (trips.hi <= 0)
    return {};
  if (trips.hi == 1)
    return when(less(begin, end), body(begin));
  const Expr var = symbols.addLoopVariable(begin, end);
  Block block;
  if (Block inner = body(var); !inner.empty())
    block.emplace_back(For{.var = var, .begin = begin, .end = end, .body = std::move(inner)});
  return block;
}

void walk(llvm::ArrayRef<Stmt> block, llvm::function_ref<void(const Stmt &)> visit) {
  for (const Stmt &stmt : block) {
    visit(stmt);
    for (const Block *inner : stmt.blocks())
      walk(*inner, visit);
  }
}

void walkExprs(llvm::ArrayRef<Stmt> block, llvm::function_ref<void(const Expr &)> visit) {
  llvm::DenseSet<Digest> seen;
  walk(block, [&](const Stmt &stmt) {
    for (const Expr &root : stmt.exprs())
      walk(root, [&](const Expr &expr) {
        const bool isNew = seen.insert(expr->digest).second;
        if (isNew)
          visit(expr);
        return isNew;
      });
  });
}

Block rewrite(Block block, Rewriter &rewriter) {
  Block result;
  for (Stmt &stmt : block) {
    for (Expr *expr : stmt.exprs())
      *expr = rewriter(*expr);
    for (Block *inner : stmt.blocks())
      *inner = rewrite(std::move(*inner), rewriter);
    if (auto *branch = stmt.as<If>())
      append(result,
             when(branch->condition, std::move(branch->then), std::move(branch->otherwise)));
    else
      result.push_back(std::move(stmt));
  }
  return result;
}

Block substitute(Block block, const Substitution &values) {
  Rewriter rewriter = substituting(values);
  return rewrite(std::move(block), rewriter);
}

Block replace(Block block, const Expr &from, const Expr &to) {
  Rewriter rewriter([&](const Expr &expr, Rewriter &) { return expr == from ? to : Expr(); });
  return rewrite(std::move(block), rewriter);
}

static void redirectAddresses(Call &call, const Redirection &to) {
  for (Address &address : call.addresses)
    if (const auto target = to(address.array, address.index))
      std::tie(address.array, address.index) = *target;
}

static void redirectStatements(Block &block, const Redirection &to) {
  for (Stmt &stmt : block) {
    if (auto *store = stmt.as<Store>())
      if (const auto target = to(store->array, store->index))
        std::tie(store->array, store->index) = *target;
    if (auto *call = stmt.as<Call>())
      redirectAddresses(*call, to);
    if (auto *loop = stmt.as<For>()) {
      IdSet locals;
      for (ArrayId local : loop->locals)
        locals.insert(to(local, 0).value_or(std::pair(local, Expr())).first);
      loop->locals = locals;
    }
    for (Block *inner : stmt.blocks())
      redirectStatements(*inner, to);
  }
}

Block redirect(Block block, const Redirection &to) {
  Rewriter loads([&](const Expr &expr, Rewriter &self) -> Expr {
    if (expr->reads.empty())
      return expr;
    if (const auto *old = expr.as<Call>()) {
      Call call = *old;
      for (Address &address : call.addresses)
        address.index = self(address.index);
      for (Expr &arg : call.args)
        arg = self(arg);
      redirectAddresses(call, to);
      return Expr(Node{.form = std::move(call), .type = expr->type});
    }
    const auto *old = expr.as<Load>();
    const auto target = old ? to(old->array, self(old->index)) : std::nullopt;
    if (!target)
      return {};
    return load(target->first, expr->type, target->second, old->mask ? self(old->mask) : Expr());
  });
  block = rewrite(std::move(block), loads);
  redirectStatements(block, to);
  return block;
}

bool Effects::conflictsWith(const Effects &other) const {
  return writes.intersects(other.reads) || writes.intersects(other.writes) ||
         reads.intersects(other.writes);
}

Effects effectsOf(llvm::ArrayRef<Stmt> block) {
  Effects effects;
  walk(block, [&](const Stmt &stmt) {
    for (const Expr &expr : stmt.exprs())
      effects.reads |= expr->reads;
    if (const auto *store = stmt.as<Store>())
      effects.writes.insert(store->array);
    if (const auto *call = stmt.as<Call>()) {
      effects.reads |= arraysOf(*call, AddressUse::Effect::Read);
      effects.writes |= arraysOf(*call, AddressUse::Effect::Write);
      effects.hasFence |= infoOf(call->intrinsic).isFence;
    }
  });
  return effects;
}

IdSet varsOf(llvm::ArrayRef<Stmt> block) {
  IdSet vars;
  walk(block, [&](const Stmt &stmt) {
    for (const Expr &expr : stmt.exprs())
      vars |= expr->vars;
  });
  return vars;
}

bool hasLoops(llvm::ArrayRef<Stmt> block) {
  bool found = false;
  walk(block, [&](const Stmt &stmt) { found |= stmt.as<For>() || stmt.as<While>(); });
  return found;
}

int divisionsIn(llvm::ArrayRef<Stmt> block) {
  int count = 0;
  walkExprs(block, [&](const Expr &expr) { count += expr.is<Div>() || expr.is<Mod>(); });
  return count;
}

} // namespace lowtune::ir
