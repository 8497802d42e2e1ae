// Finds the index arithmetic in ordinary integer operations.
#include "core/ir/Index.h"
#include "core/ir/Size.h"

#include "llvm/Support/MathExtras.h"

namespace lowtune::ir {
namespace {

/// Whether a sum may pass 64 bits while its range claims a bound. A loop that is open at one end
/// never gets that far in small steps.
bool mayWrap(const Expr &index) {
  if (!index.is<Sum>() || isBounded(index->range))
    return false;
  const bool claimsBound = index->range != IntRange{-unbounded, unbounded};
  return llvm::any_of(linear(index).terms, [&](const Term &term) {
    return !llvm::isInt<32>(term.coefficient) ||
           (claimsBound && !term.atom->reads.empty() && !isBounded(term.atom->range));
  });
}

class Recovery {
public:
  Expr operator()(const Expr &value) {
    if (const auto known = done.find(value); known != done.end())
      return known->second;
    Expr index = recover(value);
    if (!index || !rangeOf(value->type.element).contains(index->range) || mayWrap(index))
      index = opaque(value, rangeOfOpaque(value));
    else if (isSprawling(index))
      index = opaque(value, index->range);
    return done[value] = index;
  }

private:
  Expr recover(const Expr &value);
  Expr byConstant(Opcode op, const Expr &a, int64_t b);
  static Expr opaque(const Expr &value, IntRange range);
  IntRange rangeOfOpaque(const Expr &value);

  std::map<Expr, Expr> done;
};

bool isNatural(const Expr &index) { return index->range.lo >= 0 && isBounded(index->range); }

Expr Recovery::byConstant(Opcode op, const Expr &a, int64_t b) {
  const bool isShift = b >= 0 && b < 32;
  if (op == Opcode::MulI)
    return a * b;
  if (op == Opcode::ShLI && isShift)
    return a * (int64_t{1} << b);
  if (!isBounded(a->range) || b < 0 || b >= unbounded)
    return {};
  if (isShift && (op == Opcode::ShRSI || (op == Opcode::ShRUI && isNatural(a))))
    return a / (int64_t{1} << b);
  if (op == Opcode::AndI && llvm::isMask_64(b) && a->reads.empty())
    return a % (b + 1);
  if (b == 0)
    return {};
  if (op == Opcode::FloorDivSI || (isNatural(a) && (op == Opcode::DivSI || op == Opcode::DivUI)))
    return a / b;
  if (op == Opcode::CeilDivSI || (isNatural(a) && op == Opcode::CeilDivUI))
    return ceilDiv(a, b);
  if (isNatural(a) && (op == Opcode::RemSI || op == Opcode::RemUI))
    return a % b;
  return {};
}

Expr Recovery::recover(const Expr &value) {
  if (value->type.element == Scalar::I1)
    return {};
  if (const auto *known = value.as<Const>())
    return known->bits;
  if (const auto *cast = value.as<FromIndex>())
    return cast->index;
  const auto *op = value.as<Op>();
  if (!op || isFloat(op->args[0]->type.element) || op->args[0]->type.element == Scalar::I1)
    return {};
  Expr a = (*this)(op->args[0]);
  if (value.is(Opcode::ExtSI) || value.is(Opcode::TruncI))
    return a;
  if (value.is(Opcode::ExtUI))
    return isNatural(a) ? a : Expr();
  if (op->args.size() != 2)
    return {};
  const Expr b = (*this)(op->args[1]);
  const bool natural = isNatural(a) && isNatural(b);
  if (value.is(Opcode::AddI))
    return a + b;
  if (value.is(Opcode::SubI))
    return a - b;
  if (value.is(Opcode::MinSI) || (natural && value.is(Opcode::MinUI)))
    return minimum(a, b);
  if (value.is(Opcode::MaxSI) || (natural && value.is(Opcode::MaxUI)))
    return maximum(a, b);
  if (const std::optional<int64_t> known = asConstant(b))
    return byConstant(op->opcode, a, *known);
  if (const std::optional<int64_t> known = asConstant(a); known && value.is(Opcode::MulI))
    return b * *known;
  return {};
}

IntRange Recovery::rangeOfOpaque(const Expr &value) {
  if (value->type.element == Scalar::I1)
    return {-1, 0};
  const IntRange type = rangeOf(value->type.element);
  const IntRange any{std::max(type.lo, -unbounded), std::min(type.hi, unbounded)};
  const auto *op = value.as<Op>();
  if (!op)
    return any;
  if (value.is(Opcode::ExtUI)) {
    const IntRange narrow = rangeOf(op->args[0]->type.element);
    return {0, narrow.hi - narrow.lo};
  }
  if (value.is(Opcode::Select)) {
    const IntRange a = (*this)(op->args[1])->range, b = (*this)(op->args[2])->range;
    return {std::min(a.lo, b.lo), std::max(a.hi, b.hi)};
  }
  if (value.is(Opcode::AndI) || value.is(Opcode::RemUI))
    if (const Expr b = (*this)(op->args[1]); isNatural(b))
      return {0, b->range.hi};
  if (value.is(Opcode::MulI)) {
    const Expr a = (*this)(op->args[0]), b = (*this)(op->args[1]);
    int64_t most = 0;
    if (isNatural(a) && isNatural(b) && !llvm::MulOverflow(a->range.hi, b->range.hi, most) &&
        most < any.hi)
      return {0, most};
  }
  return any;
}

Expr Recovery::opaque(const Expr &value, IntRange range) {
  const Expr wide =
      value->type.element == Scalar::I64 ? value : apply(Opcode::ExtSI, {Scalar::I64}, {value});
  return Expr(Node{.form = ToIndex{wide}, .range = range});
}

} // namespace

Expr fromIndex(const Expr &index) {
  if (const std::optional<int64_t> known = asConstant(index))
    return constant(Scalar::I64, *known);
  if (const auto *cast = index.as<ToIndex>())
    return cast->value;
  return Expr(Node{.form = FromIndex{index}});
}

Expr toIndex(const Expr &value) { return Recovery()(value); }

Expr compareAsIndices(IntPredicate predicate, const Expr &a, const Expr &b) {
  // Comparisons of data stay as they are, where they can be vectorised.
  auto isData = [](const Expr &value) {
    return (!value->reads.empty() && !value->vars.empty()) || value->type.element == Scalar::I1;
  };
  if (isData(a) || isData(b) ||
      (a->vars.empty() && b->vars.empty() && !(a->reads | b->reads).empty()))
    return {};
  const Expr x = toIndex(a), y = toIndex(b);
  if (!isBounded(x->range) || !isBounded(y->range) ||
      (predicate >= IntPredicate::Ult && !(isNatural(x) && isNatural(y))))
    return {};
  switch (predicate) {
  case IntPredicate::Eq:
    return equal(x, y);
  case IntPredicate::Ne:
    return either(less(x, y), less(y, x));
  case IntPredicate::Slt:
  case IntPredicate::Ult:
    return less(x, y);
  case IntPredicate::Sle:
  case IntPredicate::Ule:
    return nonNegative(y - x);
  case IntPredicate::Sgt:
  case IntPredicate::Ugt:
    return less(y, x);
  case IntPredicate::Sge:
  case IntPredicate::Uge:
    return nonNegative(x - y);
  }
  return {};
}

} // namespace lowtune::ir
