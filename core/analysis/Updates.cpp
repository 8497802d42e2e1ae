#include "core/analysis/Updates.h"

#include "core/analysis/Access.h"
#include "core/analysis/Dependence.h"
#include "core/analysis/Reduction.h"

#include "llvm/ADT/STLExtras.h"

namespace lowtune::ir {

static bool chooses(const Expr &value) { return value.is(Opcode::Select) || value.is<Cond>(); }

std::pair<Expr, Expr> UpdatedArray::guardOf(const Expr &term) const {
  const Operands args = term.operands();
  if (chooses(term) && args[2] == identity)
    return {args[0], args[1]};
  if (chooses(term) && args[1] == identity)
    return {negation(args[0]), args[2]};
  return {boolean(true), term};
}

Expr UpdatedArray::combine(const Expr &old, const Expr &term) const {
  // Only a NaN can be changed by the identity.
  if (!isFloat(old->type.element))
    return binary(op, old, term);
  const auto [condition, counted] = guardOf(term);
  const Expr combined = binary(op, old, counted);
  return term.is<Cond>() ? cond(condition, combined, old) : select(condition, combined, old);
}

Expr UpdatedArray::differsFromIdentity(const Expr &value) const {
  const Scalar type = value->type.element;
  const int bytes = byteSize(type);
  const Scalar word =
      !isFloat(type) ? type : (bytes == 8 ? Scalar::I64 : (bytes == 4 ? Scalar::I32 : Scalar::I16));
  return apply(Opcode::CmpI, {Scalar::I1},
               {isFloat(type) ? apply(Opcode::Bitcast, {word}, {value}) : value,
                constant(word, identity.as<Const>()->bits)},
               static_cast<int64_t>(IntPredicate::Ne));
}

/// select(a < b, a, b) of integers as their minimum, and the like; anything else as it is.
static Expr asExtreme(const Expr &value) {
  const Operands args = value.operands();
  const Op *test = chooses(value) ? args[0].as(Opcode::CmpI) : nullptr;
  if (!test)
    return value;
  using enum IntPredicate;
  const auto predicate = static_cast<IntPredicate>(test->predicate);
  const bool takesLeft = test->args[0] == args[1] && test->args[1] == args[2];
  if (predicate <= Ne || !(takesLeft || (test->args[0] == args[2] && test->args[1] == args[1])))
    return value;
  const bool isMinimum = llvm::is_contained({Slt, Sle, Ult, Ule}, predicate) == takesLeft;
  const Opcode op = predicate >= Ult ? (isMinimum ? Opcode::MinUI : Opcode::MaxUI)
                                     : (isMinimum ? Opcode::MinSI : Opcode::MaxSI);
  return binary(op, args[1], args[2]);
}

/// C computes small integers in int: trunci(extsi(a) + b) as a + trunci(b).
static Expr inOwnType(const Expr &value) {
  using enum Opcode;
  const Op *wide = value.is(TruncI) ? value.as<Op>()->args[0].as<Op>() : nullptr;
  if (!wide || !llvm::is_contained({AddI, SubI, MulI, AndI, OrI, XOrI}, wide->opcode))
    return value;
  auto narrowed = [&](const Expr &arg) {
    const bool wasNarrow =
        (arg.is(ExtSI) || arg.is(ExtUI)) && arg.as<Op>()->args[0]->type == value->type;
    return wasNarrow ? arg.as<Op>()->args[0] : apply(TruncI, value->type, {arg});
  };
  return binary(wide->opcode, narrowed(wide->args[0]), narrowed(wide->args[1]));
}

namespace {

/// Finds the terms of the updates of one array.
class Terms {
public:
  explicit Terms(ArrayId array) : array(array) {}

  /// What `store` combines into its element; empty where it is no update.
  Expr of(const Store &store) {
    old = load(array, store.value->type, store.index);
    const std::optional<Expr> term = reads(store.index) ? std::nullopt : find(store.value);
    return term.value_or(Expr());
  }

  std::optional<UpdatedArray> target;

private:
  bool reads(const Expr &expr) const { return expr->reads.contains(array); }

  /// An empty Expr stands for the old value alone.
  std::optional<Expr> find(const Expr &written) {
    const Expr value = inOwnType(asExtreme(written));
    if (value == old)
      return Expr();
    if (chooses(value))
      return ofChoice(value);
    const Op *op = value.as<Op>();
    return op && llvm::count_if(op->args, std::bind_front(&Terms::reads, this)) == 1 ? ofOp(*op)
                                                                                     : std::nullopt;
  }

  std::optional<Expr> ofChoice(const Expr &value) {
    const Operands args = value.operands();
    const std::optional<Expr> then = find(args[1]), otherwise = find(args[2]);
    if (reads(args[0]) || !then || !otherwise || !target)
      return std::nullopt;
    return rebuild(value, {args[0], *then ? *then : target->identity,
                           *otherwise ? *otherwise : target->identity});
  }

  std::optional<Expr> ofOp(const Op &op) {
    using enum Opcode;
    const auto position =
        llvm::find_if(op.args, std::bind_front(&Terms::reads, this)) - op.args.begin();
    Opcode kind = op.opcode;
    Expr term = op.args[position == 0 ? op.args.size() - 1 : 0];
    if (kind == SubF && position == 0)
      std::tie(kind, term) = std::pair(AddF, apply(NegF, term->type, {term}));
    else if (kind == SubI && position == 0)
      std::tie(kind, term) = std::pair(AddI, binary(SubI, zero(term->type), term));
    else if (kind == Fma && position == 2)
      std::tie(kind, term) = std::pair(AddF, binary(MulF, term, op.args[1]));
    const Expr identity = identityOf(kind, old->type.element);
    if (!identity || (target && target->op != kind))
      return std::nullopt;
    target = {array, kind, identity};
    const std::optional<Expr> inner = find(op.args[position]);
    if (!inner)
      return std::nullopt;
    return *inner ? binary(kind, *inner, term) : term;
  }

  ArrayId array;
  Expr old;
};

} // namespace

/// p = test; if p { a[i] = x }  =>  a[i] = select(test, x, a[i]), where the test reads the array.
/// Gives the scalars such as p.
static IdSet foldTests(Block &block, ArrayId array) {
  IdSet flags;
  for (std::size_t at = 0; at < block.size(); ++at) {
    for (Block *inner : block[at].blocks())
      flags |= foldTests(*inner, array);
    const auto *test = block[at].as<Store>();
    const auto *branch = at + 1 < block.size() ? block[at + 1].as<If>() : nullptr;
    const Store *store = branch && branch->otherwise.empty() ? only<Store>(branch->then) : nullptr;
    if (!test || !store || store->array != array || !test->value->reads.contains(array) ||
        branch->condition != load(test->array, test->value->type, test->index))
      continue;
    const Expr old = load(array, store->value->type, store->index);
    const Expr extreme = asExtreme(select(test->value, store->value, old));
    if (chooses(extreme))
      continue;
    flags.insert(test->array);
    block[at] = Store{array, store->index, extreme};
    block.erase(block.begin() + static_cast<std::ptrdiff_t>(at) + 1);
  }
  return flags;
}

static int64_t readersOf(ArrayId array, llvm::ArrayRef<Stmt> block) {
  int64_t count = 0;
  walk(block, [&](const Stmt &stmt) {
    count += llvm::any_of(stmt.exprs(), [&](const Expr &e) { return e->reads.contains(array); });
  });
  return count;
}

/// s = a[i]; ... s += x ...; a[i] = s  =>  s = 0; ... s += x ...; a[i] += s, where s is a local
/// that nothing else in `loop` reads.
static void foldRunningValues(Block &block, ArrayId array, const For &loop) {
  for (auto at = block.begin(); at != block.end(); ++at) {
    for (Block *inner : at->blocks())
      foldRunningValues(*inner, array, loop);
    auto *first = at->as<Store>();
    if (!first || !isLoadOf(first->value, array) || first->index != Expr(0) ||
        !(loop.locals | localsOf(loop.body)).contains(first->array))
      continue;
    const auto end = std::find_if(at + 1, block.end(), [&](const Stmt &stmt) {
      return effectsOf(stmt).touched().contains(array);
    });
    const Expr old = first->value, running = load(first->array, old->type, 0);
    Store *last = end == block.end() ? nullptr : end->as<Store>();
    For between{.body = Block(at + 1, end)};
    if (!last || load(last->array, old->type, last->index) != old || last->value != running ||
        effectsOf(between.body).writes.intersects(old->reads) ||
        readersOf(first->array, loop.body) != readersOf(first->array, between.body) + 1)
      continue;
    // All its stores go to element 0, so it may be taken for a scalar.
    const bool isScalar = llvm::all_of(accessesOf(between.body), [&](const Access &access) {
      return access.array != first->array || access.index == Expr(0);
    });
    if (const auto sum = isScalar ? normalizeUpdates(between, first->array) : std::nullopt) {
      first->value = sum->identity;
      last->value = binary(sum->op, old, running);
    }
  }
}

static bool normalize(Block &block, ArrayId array, Terms &terms) {
  return llvm::all_of(block, [&](Stmt &stmt) {
    if (auto *store = stmt.as<Store>(); store && store->array == array) {
      const Expr term = terms.of(*store);
      if (term)
        store->value = binary(terms.target->op, load(array, term->type, store->index), term);
      return static_cast<bool>(term);
    }
    return llvm::none_of(stmt.exprs(),
                         [&](const Expr *e) { return (*e)->reads.contains(array); }) &&
           llvm::all_of(stmt.blocks(),
                        [&](Block *inner) { return normalize(*inner, array, terms); });
  });
}

std::optional<UpdatedArray> normalizeUpdates(For &loop, ArrayId array) {
  Block body = loop.body;
  const IdSet flags = foldTests(body, array);
  foldRunningValues(body, array, loop);
  Terms terms(array);
  if (!(flags - loop.locals - localsOf(body)).empty() || flags.intersects(effectsOf(body).reads) ||
      !normalize(body, array, terms) || !terms.target)
    return std::nullopt;
  // No processor has atomics on these.
  if (const Scalar type = terms.target->identity->type.element; type == Scalar::I1 || isFp8(type))
    return std::nullopt;
  loop.body = std::move(body);
  return terms.target;
}

Block rewriteUpdates(Block block, llvm::ArrayRef<UpdatedArray> targets, UpdateRewriter rewriter) {
  Block result;
  for (Stmt &stmt : block) {
    const auto *store = stmt.as<Store>();
    const auto *target =
        store ? std::ranges::find(targets, store->array, &UpdatedArray::array) : targets.end();
    if (target != targets.end()) {
      append(result, rewriter(*target, store->index, store->value.as<Op>()->args[1]));
      continue;
    }
    for (Block *inner : stmt.blocks())
      *inner = rewriteUpdates(std::move(*inner), targets, rewriter);
    result.push_back(std::move(stmt));
  }
  return result;
}

} // namespace lowtune::ir
