#include "core/analysis/Reduction.h"

#include "core/Error.h"
#include "core/analysis/Dependence.h"
#include "core/analysis/Reasons.h"
#include "core/analysis/Recurrence.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

#include <limits>

namespace lowtune::ir {

Expr identityOf(Opcode op, Scalar type) {
  using Limits = std::numeric_limits<double>;
  // In 8 bits, another order of a sum gives another result altogether, which no check could tell
  // from a wrong one.
  if (isFp8(type) && (op == Opcode::AddF || op == Opcode::MulF))
    return {};
  const double greatest = type == Scalar::F8E4M3FN ? 448 : Limits::infinity();
  switch (op) {
  case Opcode::AddF:
    return floatConstant(type, -0.0);
  case Opcode::MulF:
    return floatConstant(type, 1);
  case Opcode::MaximumF:
    return floatConstant(type, -greatest);
  case Opcode::MinimumF:
    return floatConstant(type, greatest);
  case Opcode::MaxNumF:
  case Opcode::MinNumF:
    return floatConstant(type, Limits::quiet_NaN());
  case Opcode::AddI:
  case Opcode::OrI:
  case Opcode::XOrI:
  case Opcode::MaxUI:
    return constant(type, 0);
  case Opcode::MulI:
    return constant(type, 1);
  case Opcode::AndI:
  case Opcode::MinUI:
    return constant(type, ~std::uint64_t{0});
  case Opcode::MaxSI:
    return constant(type, type == Scalar::I1 ? 1 : rangeOf(type).lo);
  case Opcode::MinSI:
    return constant(type, type == Scalar::I1 ? 0 : rangeOf(type).hi);
  default:
    return {};
  }
}

/// Whether `value` is the array's old value with terms combined into it, all by the same `op`.
static bool accumulates(const Expr &value, ArrayId array, std::optional<Opcode> &op) {
  if (value.is<Load>())
    return isLoadOf(value, array);
  auto reads = [&](const Expr &arg) { return arg->reads.contains(array); };
  const Operands args = value.operands();
  if (value.is(Opcode::Select) || value.is<Cond>())
    return !reads(args.front()) && llvm::all_of(llvm::drop_begin(args), [&](const Expr &side) {
      return accumulates(side, array, op);
    });
  if (!value.is<Op>() || llvm::count_if(args, reads) != 1)
    return false;
  const auto position = llvm::find_if(args, reads) - args.begin();
  Opcode here = value.as<Op>()->opcode;
  if ((here == Opcode::SubF && position == 0) || (here == Opcode::Fma && position == 2))
    here = Opcode::AddF;
  if (here == Opcode::SubI && position == 0)
    here = Opcode::AddI;
  if (op.value_or(here) != here)
    return false;
  op = here;
  return accumulates(args[position], array, op);
}

std::optional<Accumulator> accumulatorIn(const Block &body, ArrayId array, const Symbols &symbols) {
  if (!isScalar(array, symbols))
    return std::nullopt;
  std::optional<Opcode> op;
  bool valid = true;
  walk(body, [&](const Stmt &stmt) {
    if (const auto *store = stmt.as<Store>(); store && store->array == array)
      valid &= accumulates(store->value, array, op);
    else
      valid &= llvm::none_of(stmt.exprs(), [&](const Expr &e) { return e->reads.contains(array); });
  });
  const Expr identity = valid && op ? identityOf(*op, symbols[array].element) : Expr();
  if (!identity)
    return std::nullopt;
  return Accumulator{array, *op, identity};
}

std::vector<Accumulator> accumulatorsOf(const For &loop, const Symbols &symbols) {
  std::vector<Accumulator> found;
  if (loop.kind != LoopKind::Reduction)
    return found;
  for (ArrayId array : effectsOf(loop.body).writes - loop.locals - localsOf(loop.body))
    if (const std::optional<Accumulator> accumulator = accumulatorIn(loop.body, array, symbols))
      found.push_back(*accumulator);
  return found;
}

static std::string describe(const Selection &selection, const Symbols &symbols) {
  const std::string extreme = selection.isMaximum() ? "max" : "min";
  const auto rider = llvm::find_if(selection.choices, [&](const Selection::Choice &choice) {
    return choice.array != selection.key;
  });
  if (rider == selection.choices.end())
    return concat("it keeps a ", extreme, "imum in ", symbols[selection.key].name,
                  ", by a comparison");
  return concat("it keeps an arg", extreme, " in ", symbols[rider->array].name, ", the ",
                rider->end == Selection::End::Last ? "last" : "first", " on ties");
}

using Verdict = std::pair<LoopKind, std::string>;

static Verdict verdictOn(const Stmt &stmt, const Symbols &symbols, Precision precision,
                         const Recurrences &recurrences) {
  const Block &body = stmt.as<For>()->body;
  std::vector<std::string> reasons; // The last accumulator stands for all.
  std::string inOrder;
  auto add = [&](std::string reason, bool rounds) {
    if (rounds && precision == Precision::Strict && inOrder.empty())
      inOrder = reason + ", and strict precision keeps the order";
    reasons.push_back(std::move(reason));
  };
  for (ArrayId array : carriedArrays(stmt)) {
    if (const std::optional<Accumulator> sum = accumulatorIn(body, array, symbols)) {
      reasons.clear();
      add(concat("it accumulates into ", symbols[array].name, " with ", nameOf(sum->op)),
          sum->rounds());
    } else if (!recurrences.how.empty()) {
      inOrder = concat(whyCarried(stmt, *recurrences.obstacle, symbols), ": ", recurrences.how);
    } else if (recurrences.obstacle || !recurrences.arrays().contains(array)) {
      inOrder = whyCarried(stmt, array, symbols);
    }
    if (!inOrder.empty())
      return {LoopKind::Sequential, inOrder};
  }
  for (const Scan &scan : recurrences.scans)
    add(concat("it is a prefix scan of ", symbols[scan.array].name, " with ",
               scan.comparison ? "a comparison" : nameOf(scan.op)),
        scan.rounds());
  for (const Selection &selection : recurrences.selections)
    add(describe(selection, symbols), false);
  if (!inOrder.empty())
    return {LoopKind::Sequential, inOrder};
  return {reasons.empty() ? LoopKind::Parallel : LoopKind::Reduction, llvm::join(reasons, "; ")};
}

void classify(Stmt &loop, const Symbols &symbols, Precision precision) {
  std::tie(loop.as<For>()->kind, loop.as<For>()->reason) = verdictOn(loop, symbols, precision, {});
}

void classifyLoops(Block &block, const Symbols &symbols, Precision precision) {
  for (Stmt &stmt : block) {
    if (auto *loop = stmt.as<For>()) {
      loop->kind = LoopKind::Sequential;
      std::tie(loop->kind, loop->reason) =
          verdictOn(stmt, symbols, precision, recurrencesOf(*loop, symbols));
    }
    for (Block *inner : stmt.blocks())
      classifyLoops(*inner, symbols, precision);
  }
}

} // namespace lowtune::ir
