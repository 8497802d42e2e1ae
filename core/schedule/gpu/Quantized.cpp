#include "core/schedule/gpu/Quantized.h"

namespace lowtune::ir {

static bool contains(const Expr &expr, llvm::function_ref<bool(const Expr &)> test) {
  bool found = false;
  walk(expr, [&](const Expr &part) { return !(found |= test(part)); });
  return found;
}

static bool convertsBytes(const Expr &expr) {
  return (expr.is(Opcode::SIToFP) || expr.is(Opcode::UIToFP)) &&
         contains(expr, [](const Expr &part) {
           return part.is<Load>() && part->type.element == Scalar::I8;
         });
}

bool isDequantized(const Expr &operand) {
  return contains(operand, [](const Expr &part) {
    const Op *product = part.as(Opcode::MulF);
    return product && !product->args[0]->reads.empty() && !product->args[1]->reads.empty() &&
           contains(part, convertsBytes);
  });
}

bool readsQuantized(const Block &block) {
  bool found = false;
  walkExprs(block, [&](const Expr &expr) {
    found = found || (expr.is(Opcode::MulF) && llvm::any_of(expr.operands(), isDequantized));
  });
  return found;
}

/// The aligned load of which `bytes` has each element twice; or nothing.
static Expr loadBehind(const Expr &bytes) {
  const int count = bytes->type.lanes / 2;
  const Expr first = slice(bytes, 0);
  const auto *start = first.as<Load>();
  if (!start || !isMultipleOf(start->index, count))
    return {};
  for (int lane = 0; lane < 2 * count; ++lane)
    if (slice(bytes, lane) != load(start->array, {Scalar::I8}, start->index + lane / 2))
      return {};
  return load(start->array, {Scalar::I8, count}, start->index);
}

static Expr joinNibbles(const Expr &expr, Rewriter & /*rewriter*/) {
  const int lanes = expr->type.lanes;
  const Op *choice = expr.as(Opcode::Select);
  if (!choice || expr->type.element != Scalar::I8 || lanes < 4)
    return {};
  const Expr &bytes = choice->args[1];
  if (choice->args[2] != binary(Opcode::ShRUI, bytes, splat(constant(Scalar::I8, 4), lanes)))
    return {};
  for (int lane = 0; lane < lanes; ++lane)
    if (asBoolean(slice(choice->args[0], lane)) != (lane % 2 == 0))
      return {};
  const Expr loaded = loadBehind(bytes);
  if (!loaded)
    return {};
  const int inWord = std::min(lanes, 8);
  const Scalar word = inWord == 8 ? Scalar::I32 : Scalar::I16;
  llvm::SmallVector<Expr> values;
  for (int lane = 0; lane < lanes; ++lane) {
    const Expr own = slice(reinterpret(loaded, {word, lanes / inWord}), lane / inWord),
               shifted =
                   binary(Opcode::ShRUI, own, constant(word, std::uint64_t{4} * (lane % inWord)));
    const Expr kept = lane % 2 == 0 ? shifted : binary(Opcode::AndI, shifted, constant(word, 15));
    values.push_back(apply(Opcode::TruncI, {Scalar::I8}, {kept}));
  }
  return pack(values);
}

/// LLVM would pack the bytes into words again, and then pick them out.
static Expr laneByLane(const Expr &vector, int lane) {
  const auto *op = vector.as<Op>();
  if (!op)
    return slice(vector, lane);
  Operands args;
  for (const Expr &arg : op->args)
    args.push_back(laneByLane(arg, lane));
  return apply(op->opcode, {vector->type.element}, args, op->predicate);
}

static Rewriter joining() {
  return Rewriter([](const Expr &expr, Rewriter &) -> Expr {
    if (expr->type.lanes == 1 || !convertsBytes(expr))
      return {};
    const Expr integers = expr.operands().front(), joined = Rewriter(joinNibbles)(integers);
    if (joined == integers)
      return expr;
    llvm::SmallVector<Expr> values;
    for (int lane = 0; lane < expr->type.lanes; ++lane)
      values.push_back(laneByLane(rebuild(expr, {joined}), lane));
    return pack(values);
  });
}

Expr withNibblesJoined(const Expr &vector) { return joining()(vector); }

bool joinsNibbles(const Expr &vector) {
  return convertsBytes(vector) && withNibblesJoined(vector) != vector;
}

Block withNibblesJoined(Block block) {
  Rewriter rewriter = joining();
  return rewrite(std::move(block), rewriter);
}

} // namespace lowtune::ir
