#include "core/schedule/gpu/StagedSums.h"

#include "llvm/ADT/Sequence.h"

namespace lowtune::ir {

using polyhedral::Span;

static constexpr int64_t panelDepth = 16, longestSide = 64;
/// An odd length puts the steps of one row or column in different banks.
static constexpr int64_t lineLength = longestSide + 1;
static constexpr std::size_t mostOperands = 4;

static bool mentions(const Expr &expr, const Expr &var) { return expr->vars.contains(var->id()); }

static Expr clamped(const Span &span, const Expr &offset) {
  return minimum(span.first + offset, span.last);
}

ArrayId StagedSums::panel(Scalar element, std::size_t number) {
  const auto [entry, isNew] = panels.try_emplace({element, number});
  if (isNew)
    entry->second = symbols.addTemporary(element, panelDepth * lineLength, Memory::Shared);
  return entry->second;
}

Block StagedSums::fill(ArrayId panel, const Expr &operand, const ProductSide &side,
                       const Span &steps) {
  const bool isAlongDepth =
      std::abs(strideOf(operand.as<Load>()->index, steps.var).value_or(0)) == 1;
  const int64_t elements = panelDepth * side.length(), threads = extentOf(thread);
  Block code;
  for (const int64_t trip : llvm::seq(ceilDiv(elements, threads))) {
    const Expr number = thread + trip * threads;
    const Expr step = isAlongDepth ? number % panelDepth : number / side.length(),
               offset = isAlongDepth ? number / panelDepth : number % side.length();
    const Expr value = substitute(operand, {{side.span.var->id(), clamped(side.span, offset)},
                                            {steps.var->id(), clamped(steps, step)}});
    append(code, when(less(number, elements), {Store{panel, step * lineLength + offset, value}}));
  }
  return code;
}

std::optional<Block> StagedSums::write(const Store &store, const ProductSide &rows,
                                       const ProductSide &columns, const For &depth) {
  std::vector<Expr> operands;
  walk(store.value, [&](const Expr &part) {
    if (part.is<Load>() && part->type.element != Scalar::I1 && mentions(part, depth.var) &&
        mentions(part, rows.span.var) != mentions(part, columns.span.var))
      operands.push_back(part);
    return !part.is<Load>();
  });
  if (operands.empty() || operands.size() > mostOperands ||
      std::max(rows.length(), columns.length()) > longestSide)
    return std::nullopt;

  const Expr chunks = ceilDiv(depth.end - depth.begin, panelDepth);
  const Expr chunk = symbols.addVariable({0, ceilDiv(extentOf(depth.var), panelDepth) - 1}),
             step = symbols.addVariable({0, panelDepth - 1});
  const Span steps{depth.var, depth.begin + chunk * panelDepth, depth.end - 1};
  const Expr element = symbols.load(store.array, store.index);
  Block code, products, results;
  for (const int64_t r : llvm::seq(rows.sums)) {
    for (const int64_t c : llvm::seq(columns.sums)) {
      const Expr down = rows.offsetOf(r), across = columns.offsetOf(c);
      const Substitution point{{rows.span.var->id(), rows.span.first + down},
                               {columns.span.var->id(), columns.span.first + across}};
      const Expr exists = both(nonNegative(rows.span.last - rows.span.first - down),
                               nonNegative(columns.span.last - columns.span.first - across));
      const ArrayId sum = symbols.addTemporary(element->type.element, 1, Memory::Private);
      std::map<Expr, Expr> parts{{element, symbols.load(sum)},
                                 {rows.span.var, clamped(rows.span, down)},
                                 {columns.span.var, clamped(columns.span, across)},
                                 {depth.var, steps.first + step}};
      for (const auto [number, operand] : llvm::enumerate(operands))
        parts[operand] =
            symbols.load(panel(operand->type.element, number),
                         step * lineLength + (mentions(operand, rows.span.var) ? down : across));
      Rewriter staged([&](const Expr &part, Rewriter &) {
        return parts.contains(part) ? parts.at(part) : Expr();
      });
      code.emplace_back(
          Store{sum, 0, cond(exists, substitute(element, point), zero(element->type))});
      products.emplace_back(Store{sum, 0, staged(store.value)});
      append(results,
             when(exists, {Store{store.array, substitute(store.index, point), symbols.load(sum)}}));
    }
  }

  Block body;
  for (const auto [number, operand] : llvm::enumerate(operands))
    append(body, fill(panel(operand->type.element, number), operand,
                      mentions(operand, rows.span.var) ? rows : columns, steps));
  body.emplace_back(barrier());
  body.emplace_back(For{.var = step,
                        .begin = 0,
                        .end = minimum(depth.end - steps.first, panelDepth),
                        .body = std::move(products)});
  body.emplace_back(barrier());
  code.emplace_back(For{.var = chunk, .begin = 0, .end = chunks, .body = std::move(body)});
  append(code, std::move(results));
  return code;
}

} // namespace lowtune::ir
