#include "core/ir/Expr.h"

#include "core/ir/Index.h"

#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/Sequence.h"

#include <array>

namespace lowtune::ir {

IdSet::IdSet(std::initializer_list<int> initial) {
  for (int id : initial)
    insert(id);
}

bool IdSet::contains(int id) const { return std::binary_search(ids.begin(), ids.end(), id); }

bool IdSet::intersects(const IdSet &other) const {
  if (size() > other.size())
    return other.intersects(*this);
  return llvm::any_of(ids, [&](int id) { return other.contains(id); });
}

void IdSet::insert(int id) {
  auto *at = llvm::lower_bound(ids, id);
  if (at == ids.end() || *at != id)
    ids.insert(at, id);
}

IdSet &IdSet::operator|=(const IdSet &other) {
  if (other.size() <= 4) {
    for (int id : other)
      insert(id);
  } else {
    decltype(ids) all;
    all.reserve(size() + other.size());
    std::ranges::set_union(ids, other.ids, std::back_inserter(all));
    ids = std::move(all);
  }
  return *this;
}

IdSet &IdSet::operator-=(const IdSet &other) {
  // What is live in a model is as large as the model, and each step takes only a few arrays from
  // it.
  if (other.size() * 16 < size()) {
    for (int id : other)
      if (contains(id))
        ids.erase(llvm::lower_bound(ids, id));
  } else {
    llvm::erase_if(ids, [&](int id) { return other.contains(id); });
  }
  return *this;
}

constexpr std::array opcodeNames{
#define OPCODE(name, op, typing) std::string_view(op),
#include "core/ir/Opcode.def"
};

std::string_view nameOf(Opcode op) { return opcodeNames[static_cast<int>(op)]; }

std::optional<Opcode> opcodeNamed(std::string_view name) {
  const auto *found = llvm::find(opcodeNames, name);
  if (found == opcodeNames.end())
    return std::nullopt;
  return static_cast<Opcode>(found - opcodeNames.begin());
}

bool isIntegerDivision(Opcode op) { return op >= Opcode::DivSI && op <= Opcode::CeilDivUI; }

Expr constant(Scalar type, std::uint64_t bits) {
  // Integers are kept sign-extended, so that equal values have equal digests.
  auto value = static_cast<int64_t>(bits);
  if (!isFloat(type))
    value = type == Scalar::I1 ? value & 1 : llvm::SignExtend64(bits, 8 * byteSize(type));
  return Expr(Node{.form = Const{value}, .type = {type}});
}

Expr floatConstant(Scalar type, double value) { return constant(type, floatToBits(type, value)); }
Expr boolean(bool value) { return constant(Scalar::I1, value); }
Expr zero(Type type) { return splat(constant(type.element, 0), type.lanes); }

std::optional<bool> asBoolean(const Expr &condition) {
  if (const auto *same = condition.as<Splat>())
    return asBoolean(same->scalar);
  if (const auto *known = condition.as<Const>())
    return known->bits != 0;
  return std::nullopt;
}

Expr load(ArrayId array, Type type, const Expr &index, const Expr &mask) {
  if (mask && asBoolean(mask) == false)
    return zero(type);
  return Expr(
      Node{.form = Load{array, index, mask && !asBoolean(mask) ? mask : Expr()}, .type = type});
}

/// And, Or and Xor of conditions, where one is constant or both are the same.
static Expr foldLogic(Opcode op, const Expr &a, const Expr &b) {
  const std::optional<bool> known = asBoolean(b);
  if (!known)
    return asBoolean(a) ? foldLogic(op, b, a) : (a == b && op != Opcode::XOrI ? a : Expr());
  if (op != Opcode::XOrI)
    return *known == (op == Opcode::AndI) ? a : b;
  if (!*known)
    return a;
  if (const std::optional<bool> other = asBoolean(a))
    return splat(boolean(!*other), a->type.lanes);
  const auto *test = a.as<NonNeg>();
  return test ? less(test->index, 0) : Expr();
}

Expr apply(Opcode op, Type type, llvm::ArrayRef<Expr> args, int64_t predicate) {
  if (type.element == Scalar::I1 && op >= Opcode::AndI && op <= Opcode::XOrI)
    if (Expr folded = foldLogic(op, args[0], args[1]))
      return folded;
  if (op == Opcode::Select)
    if (const std::optional<bool> known = asBoolean(args[0]))
      return args[*known ? 1 : 2];
  if (op == Opcode::CmpI && type.lanes == 1)
    if (Expr affine = compareAsIndices(static_cast<IntPredicate>(predicate), args[0], args[1]))
      return affine;
  if (type.lanes > 1 && llvm::all_of(args, [](const Expr &e) { return e.is<Splat>(); })) {
    llvm::SmallVector<Expr, 3> scalars;
    for (const Expr &arg : args)
      scalars.push_back(arg.as<Splat>()->scalar);
    return splat(apply(op, {type.element}, scalars, predicate), type.lanes);
  }
  return Expr(Node{.form = Op{op, Operands(args), predicate}, .type = type});
}

Expr binary(Opcode op, const Expr &a, const Expr &b) { return apply(op, a->type, {a, b}); }

Expr select(const Expr &condition, const Expr &a, const Expr &b) {
  return apply(Opcode::Select, a->type, {condition, a, b});
}

Expr cond(const Expr &condition, const Expr &a, const Expr &b) {
  if (const std::optional<bool> known = asBoolean(condition))
    return *known ? a : b;
  if (a == b)
    return a;
  if (const auto *inner = a.as<Cond>(); inner && inner->otherwise == b &&
                                        inner->condition->reads.empty() &&
                                        !mayTrap(inner->condition))
    return cond(both(condition, inner->condition), inner->then, b);
  return Expr(Node{.form = Cond{condition, a, b}, .type = a->type});
}

Expr both(const Expr &a, const Expr &b) { return binary(Opcode::AndI, a, b); }
Expr either(const Expr &a, const Expr &b) { return binary(Opcode::OrI, a, b); }

Expr negation(const Expr &condition) {
  return binary(Opcode::XOrI, condition, splat(boolean(true), condition->type.lanes));
}

Expr splat(const Expr &scalar, int lanes) {
  if (lanes == 1)
    return scalar;
  return Expr(Node{.form = Splat{scalar}, .type = {scalar->type.element, lanes}});
}

Expr pack(llvm::ArrayRef<Expr> scalars) {
  const int lanes = static_cast<int>(scalars.size());
  if (llvm::all_equal(scalars))
    return splat(scalars[0], lanes);
  return Expr(Node{.form = Pack{Operands(scalars)}, .type = {scalars[0]->type.element, lanes}});
}

Expr permute(const Expr &a, const Expr &b, llvm::ArrayRef<int64_t> lanes) {
  const int count = static_cast<int>(lanes.size());
  if (llvm::equal(lanes, llvm::seq<int64_t>(a->type.lanes)))
    return a;
  if (const auto *same = a.as<Splat>(); same && a == b)
    return splat(same->scalar, count);
  if (const auto *packed = a.as<Pack>(); packed && count == 1 && lanes[0] < a->type.lanes)
    return packed->scalars[lanes[0]];
  return Expr(
      Node{.form = Shuffle{a, b, {lanes.begin(), lanes.end()}}, .type = {a->type.element, count}});
}

Expr slice(const Expr &vector, int first, int count) {
  return permute(vector, vector, llvm::to_vector(llvm::seq<int64_t>(first, first + count)));
}

Expr rebuild(const Expr &expr, llvm::ArrayRef<Expr> operands) {
  if (llvm::equal(operands, expr.operands()))
    return expr;
  const Expr &first = operands.front();
  return expr.match(
      [&](const Var &) { return expr; },
      [&](Sum form) {
        for (auto [term, atom] : llvm::zip_equal(form.terms, operands))
          term.atom = atom;
        return sum(form);
      },
      [&](const Div &div) { return first / div.divisor; },
      [&](const Mod &mod) { return first % mod.divisor; },
      [&](const Min &) { return minimum(first, operands[1]); },
      [&](const Max &) { return maximum(first, operands[1]); },
      [&](const ToIndex &) { return toIndex(first); }, [&](const Const &) { return expr; },
      [&](const FromIndex &) { return fromIndex(first); },
      [&](const NonNeg &) { return nonNegative(first); },
      [&](const Load &old) {
        return load(old.array, expr->type, first, old.mask ? operands[1] : Expr());
      },
      [&](const Op &op) { return apply(op.opcode, expr->type, operands, op.predicate); },
      [&](const Cond &) { return cond(first, operands[1], operands[2]); },
      [&](const Splat &) { return splat(first, expr->type.lanes); },
      [&](const Pack &) { return pack(operands); },
      [&](const Shuffle &shuffle) { return permute(first, operands[1], shuffle.lanes); },
      [&](Call call) {
        for (auto [address, index] : llvm::zip(call.addresses, operands))
          address.index = index;
        call.args = Operands(operands.drop_front(call.addresses.size()));
        return Expr(Node{.form = std::move(call), .type = expr->type});
      });
}

void walk(const Expr &expr, llvm::function_ref<bool(const Expr &)> enter) {
  llvm::SmallDenseSet<Digest, 32> seen;
  llvm::SmallVector<Expr> pending{expr};
  while (!pending.empty()) {
    const Expr next = pending.pop_back_val();
    if (!seen.insert(next->digest).second || !enter(next))
      continue;
    Operands operands = next.operands();
    pending.append(std::make_move_iterator(operands.rbegin()),
                   std::make_move_iterator(operands.rend()));
  }
}

bool mayTrap(const Expr &expr) {
  bool divides = false;
  walk(expr, [&](const Expr &part) {
    const auto *op = part.as<Op>();
    divides |= op && isIntegerDivision(op->opcode);
    return !divides;
  });
  return divides;
}

Expr Rewriter::operator()(const Expr &expr) {
  if (const auto known = done.find(expr); known != done.end())
    return known->second;
  Expr result = rule(expr, *this);
  if (!result) {
    Operands operands = expr.operands();
    for (Expr &operand : operands)
      operand = (*this)(operand);
    result = rebuild(expr, operands);
  }
  return done[expr] = result;
}

Rewriter substituting(Substitution values) {
  return Rewriter([values = std::move(values)](const Expr &expr, Rewriter &) {
    if (llvm::none_of(expr->vars, [&](VarId var) { return values.contains(var); }))
      return expr;
    return expr.is<Var>() ? values.at(expr->id()) : Expr();
  });
}

Expr substitute(const Expr &expr, const Substitution &values) { return substituting(values)(expr); }

} // namespace lowtune::ir
