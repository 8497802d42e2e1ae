// The expressions of a task's source.
#include "core/Error.h"
#include "core/source/FloatLiteral.h"
#include "core/source/Writer.h"

#include <array>

namespace lowtune::source {

using ir::Expr;
using ir::Opcode;

constexpr std::array intPredicates{"eq",  "ne",  "slt", "sle", "sgt",
                                   "sge", "ult", "ule", "ugt", "uge"};
constexpr std::array floatPredicates{"false", "oeq", "ogt", "oge", "olt", "ole", "one", "ord",
                                     "ueq",   "ugt", "uge", "ult", "ule", "une", "uno", "true"};

std::optional<Affine> Writer::affine(const Expr &index, AffineForm &form,
                                     KnownAffines &done) const {
  if (!done.contains(index))
    done.emplace(index, affineAnew(index, form, done));
  return done.at(index);
}

std::optional<Affine> Writer::affineAnew(const Expr &index, AffineForm &form,
                                         KnownAffines &done) const {
  if (const auto *var = index.as<ir::Var>()) {
    const auto [operand, isAffine] = variables.at(var->id);
    if (!llvm::is_contained(form.operands, operand))
      form.operands.push_back(operand);
    const std::int64_t position = llvm::find(form.operands, operand) - form.operands.begin();
    return isAffine ? std::optional(Affine::dimension(position)) : std::nullopt;
  }
  if (const auto *div = index.as<ir::Div>())
    if (const std::optional<Affine> dividend = affine(div->dividend, form, done))
      return dividend->floorDiv(div->divisor);
  if (const auto *mod = index.as<ir::Mod>())
    if (const std::optional<Affine> dividend = affine(mod->dividend, form, done))
      return dividend->mod(mod->divisor);
  const auto *sum = index.as<ir::Sum>();
  if (!sum)
    return std::nullopt;
  Affine total = Affine::constant(0);
  for (const auto &[atom, coefficient] : sum->terms) {
    const std::optional<Affine> term = affine(atom, form, done);
    if (!term)
      return std::nullopt;
    total = total.plus(term->times(coefficient));
  }
  return total.plus(Affine::constant(sum->constant));
}

std::optional<AffineForm> Writer::affineForm(llvm::ArrayRef<Expr> indices) const {
  AffineForm form;
  KnownAffines done;
  for (const Expr &index : indices) {
    std::optional<Affine> result = affine(index, form, done);
    if (!result)
      return std::nullopt;
    form.results.push_back(std::move(*result));
  }
  return form;
}

std::pair<std::string, Text> Writer::element(ir::ArrayId array, const Expr &index) {
  const std::optional<AffineForm> form = affineForm(index);
  const Text subscript = form ? form->inlined() : text(value(index));
  return {form ? "affine" : "memref",
          text(arrays.at(array), "[", subscript, "] : ", typeOf(array))};
}

Value Writer::value(const Expr &expr) {
  if (const auto found = known.find(expr); found != known.end())
    if (llvm::all_of(expr->reads,
                     [&](ir::ArrayId array) { return lastWrite[array] <= found->second.time; }))
      return found->second.value;
  const Value result = compute(expr);
  known[expr] = {.value = result, .time = clock};
  learned.push_back(expr);
  return result;
}

Value Writer::compute(const Expr &expr) {
  if (expr->isIndex() && !expr.is<ir::Var>() && !asConstant(expr))
    if (const std::optional<AffineForm> form = affineForm(expr))
      return define(text("affine.apply ", form->asMap()));
  const Scalar type = expr->type.element;
  if (expr->type.lanes != 1)
    throw InternalError("a task computes on vectors");
  const auto refuse = []() -> Value { throw InternalError("a task has a scheduled expression"); };
  return expr.match(
      [&](const ir::Var &var) { return variables.at(var.id).value; },
      [&](const ir::Sum &form) { return sum(expr, form); },
      [&](const ir::Div &div) { return division(div.dividend, div.divisor, false); },
      [&](const ir::Mod &mod) { return division(mod.dividend, mod.divisor, true); },
      [&](const ir::Min &min) { return onIndices("minsi", min.a, min.b); },
      [&](const ir::Max &max) { return onIndices("maxsi", max.a, max.b); },
      [&](const ir::ToIndex &cast) {
        return define(text("arith.index_cast ", value(cast.value), " : ",
                           nameOf(cast.value->type.element), " to index"));
      },
      [&](const ir::FromIndex &cast) {
        return define(text("arith.index_cast ", value(cast.index), " : index to ", nameOf(type)));
      },
      [&](const ir::Const &literal) { return constant(type, literal.bits); },
      [&](const ir::NonNeg &test) { return onIndices("cmpi sge,", test.index, 0); },
      [&](const ir::Load &load) {
        const auto [dialect, place] = element(load.array, load.index);
        return define(text(dialect, ".load ", place));
      },
      [&](const ir::Op &op) { return operation(op, type); },
      [&](const ir::Cond &cond) { return choice(cond, type); },
      [&](const ir::Splat &) { return refuse(); }, [&](const ir::Pack &) { return refuse(); },
      [&](const ir::Shuffle &) { return refuse(); }, [&](const ir::Call &) { return refuse(); });
}

Value Writer::onIndices(std::string_view name, Value a, Value b, std::string_view flags) {
  return define(text("arith.", name, " ", a, ", ", b, flags, " : index"));
}

Value Writer::onIndices(std::string_view name, const Expr &a, const Expr &b,
                        std::string_view flags) {
  const Value first = value(a);
  return onIndices(name, first, value(b), flags);
}

Value Writer::sum(const Expr &index, const ir::Sum &form) {
  if (form.terms.empty())
    return define(text("arith.constant ", form.constant, " : index"),
                  "c" + std::to_string(form.constant));
  // Peeling off the last term lets sums share their leading ones.
  const char *flags = ir::isBounded(index->range) ? " overflow<nsw>" : "";
  const auto &[atom, coefficient] = form.terms.back();
  const Expr last = form.constant != 0 ? Expr(form.constant) : atom * coefficient;
  return last == index ? onIndices("muli", atom, coefficient, flags)
                       : onIndices("addi", index - last, last, flags);
}

Value Writer::division(const Expr &dividend, std::int64_t divisor, bool wantsRemainder) {
  const Value a = value(dividend), b = value(divisor);
  if (dividend->range.lo >= 0)
    return onIndices(wantsRemainder ? "remui" : "divui", a, b);
  const Value quotient = onIndices("floordivsi", a, b);
  return wantsRemainder ? onIndices("subi", a, onIndices("muli", quotient, b)) : quotient;
}

Value Writer::constant(Scalar type, std::int64_t bits) {
  const std::string name(nameOf(type));
  if (isFloat(type))
    return define(text("arith.constant ", floatLiteral(type, bits), " : ", name), "cst");
  if (type != Scalar::I1)
    return define(text("arith.constant ", bits, " : ", name),
                  "c" + std::to_string(bits) + "_" + name);
  const char *truth = bits != 0 ? "true" : "false";
  return define(text("arith.constant ", truth), truth);
}

static bool isCast(Opcode opcode) {
  using enum Opcode;
  return llvm::is_contained(
      {ExtF, TruncF, Bitcast, ExtSI, ExtUI, TruncI, SIToFP, UIToFP, FPToSI, FPToUI}, opcode);
}

Value Writer::operation(const ir::Op &op, Scalar type) {
  std::vector<Value> args;
  args.reserve(op.args.size());
  for (const Expr &arg : op.args)
    args.push_back(value(arg));
  const auto typeAt = [&](std::size_t position) { return nameOf(op.args[position]->type.element); };

  Text whole = text(nameOf(op.opcode), " ");
  if (op.opcode == Opcode::CmpI)
    whole.add(intPredicates.at(op.predicate), ", ");
  if (op.opcode == Opcode::CmpF)
    whole.add(floatPredicates.at(op.predicate), ", ");
  whole.add(op.opcode == Opcode::ClampF ? text(args[0], " to [", args[1], ", ", args[2], "]")
                                        : commaList(args));
  whole.add(" : ", typeAt(op.opcode == Opcode::Select ? 1 : 0));
  if (op.opcode == Opcode::FPowI)
    whole.add(", ", typeAt(1));
  if (isCast(op.opcode))
    whole.add(" to ", nameOf(type));
  return define(std::move(whole));
}

Value Writer::choice(const ir::Cond &cond, Scalar type) {
  auto [whole, dialect] = openIf(cond.condition);
  const auto yielding = [&](const Expr &side) {
    return region([&] { line(text(dialect, ".yield ", value(side), " : ", nameOf(type))); });
  };
  whole.add("-> ", dialect == "scf" ? text("(", nameOf(type), ")") : text(nameOf(type)), " ");
  whole.add(yielding(cond.then), " else ");
  whole.add(yielding(cond.otherwise));
  return define(std::move(whole));
}

} // namespace lowtune::source
