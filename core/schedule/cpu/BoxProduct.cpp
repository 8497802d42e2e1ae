#include "core/schedule/cpu/BoxProduct.h"

#include "core/analysis/Speculation.h"
#include "core/ir/Floats.h"
#include "core/schedule/Jam.h"
#include "core/schedule/cpu/RegisterTranspose.h"

namespace lowtune::ir {
namespace {

using polyhedral::Span;

bool mentions(const Expr &expr, const For &loop) { return expr->vars.contains(loop.var->id()); }

/// Whether a vector of it along the loop has a load whose lanes lie apart.
bool isGathered(const Expr &value, const For &loop) {
  bool hasGaps = false;
  walk(value, [&](const Expr &part) {
    if (const auto *load = part.as<Load>())
      hasGaps |= std::abs(strideOf(load->index, loop.var).value_or(2)) > 1;
    return true;
  });
  return hasGaps;
}

/// The largest parts of the stored value that differ between columns, and not between rows.
std::vector<Expr> columnOperands(const Store &store, const For &column, const For &row) {
  std::vector<Expr> operands;
  walk(store.value, [&](const Expr &part) {
    if (part->isIndex() || !mentions(part, column))
      return false;
    if (!mentions(part, row) && !part->reads.empty() && part->type.element != Scalar::I1)
      operands.push_back(part);
    return operands.empty() || operands.back() != part;
  });
  return operands;
}

/// s + (x + y) as (s + x) + y, so that each product can fuse with its addition.
Expr termByTerm(const Expr &value, const Expr &element) {
  const Op *outer = value.as(Opcode::AddF);
  const Op *inner = outer && outer->args[0] == element ? outer->args[1].as(Opcode::AddF) : nullptr;
  return inner ? addF(termByTerm(addF(element, inner->args[0]), element), inner->args[1]) : value;
}

struct Interval {
  Expr begin, end;

  /// The iterations that some value of the span has, and those that all have.
  Interval forAny(const Span &span) const {
    return {extremeOf(begin, span, false), extremeOf(end, span, true)};
  }
  Interval forAll(const Span &span) const {
    return {extremeOf(begin, span, true), extremeOf(end, span, false)};
  }
  Interval within(const Interval &other) const {
    return {maximum(begin, other.begin), minimum(end, other.end)};
  }
  Expr contains(const Expr &index) const {
    return both(nonNegative(index - begin), less(index, end));
  }
  int64_t mostIterations() const { return difference(end, begin)->range.hi; }
};

Interval intervalOf(const For &loop) { return {loop.begin, loop.end}; }

class ProductWriter {
public:
  ProductWriter(const Store &store, const For &column, const For &row, const For *depth,
                const BoxBlocking &blocking, Symbols &symbols);

  Block write();

private:
  Block writePanel(const Expr &firstColumn);
  Block pack(const Expr &operand, ArrayId panel) const;
  Block packTransposed(const Expr &operand, ArrayId panel) const;
  Block multiply(const Expr &firstRow) const;
  /// The lanes of the panel's vectors, for each of `count` rows.
  std::vector<Group> groups(int64_t count) const;

  const Store &store;
  const For &column, &row;
  const For depth;
  Symbols &symbols;
  int64_t lanes, vectors, width, rows, piece;
  std::map<Expr, ArrayId> panels;
  Expr lane, line; ///< Count the columns and the rows of a register block.

  // Of the panel at hand.
  Span columns;
  Interval rowsMet, depths;
};

ProductWriter::ProductWriter(const Store &store, const For &column, const For &row,
                             const For *chain, const BoxBlocking &blocking, Symbols &symbols)
    : store(store), column(column), row(row),
      depth(chain ? *chain : For{.var = symbols.addVariable({0, 0}), .begin = 0, .end = 1}),
      symbols(symbols), lanes(blocking.lanesOf(store.value->type.element)) {
  const int64_t mostColumns = std::min(intervalOf(column).mostIterations(), extentOf(column.var));
  vectors = chain ? std::clamp<int64_t>(ceilDiv(mostColumns, lanes), 1, blocking.vectors) : 1;
  width = lanes * vectors;
  rows = chain ? std::min(blocking.rows, extentOf(row.var)) : 1;
  piece = std::min(blocking.depth, extentOf(depth.var));
  lane = symbols.addVariable({0, width - 1});
  line = symbols.addVariable({0, rows - 1});
  for (const Expr &operand : columnOperands(store, column, row))
    panels[operand] =
        symbols.addTemporary(operand->type.element, roundUp(piece, lanes) * width, Memory::Private);
}

std::vector<Group> ProductWriter::groups(int64_t count) const {
  std::vector<Group> all;
  for (int64_t at = 0; at < count; ++at)
    for (int64_t first = 0; first < width; first += lanes)
      all.push_back(consecutive(lane, first, lanes, {{line->id(), at}}));
  return all;
}

Block ProductWriter::pack(const Expr &operand, ArrayId panel) const {
  const Expr own = columns.first + lane;
  return repeat(symbols, depths.begin, depths.end, [&](const Expr &k) {
    const Expr value = substitute(operand, {{column.var->id(), own}, {depth.var->id(), k}});
    const Store copy{panel, (k - depths.begin) * width + lane,
                     cond(less(own, column.end), value, zero(value->type))};
    return Jam(symbols, TargetKind::Cpu, lanes, {})({copy}, groups(1));
  });
}

Block ProductWriter::packTransposed(const Expr &operand, ArrayId panel) const {
  const Expr step = symbols.addVariable({0, lanes - 1});
  auto square = [&](const Expr &vector, const Expr &offset) {
    const Expr k = depths.begin + offset + step;
    std::vector<Expr> lines;
    for (int64_t at = 0; at < lanes; ++at) {
      const Expr own = minimum(columns.first + vector * lanes + at, columns.last);
      const Expr value = substitute(operand, {{column.var->id(), own}, {depth.var->id(), k}});
      lines.push_back(Jam(symbols, TargetKind::Cpu, lanes, {})(
          cond(less(k, depths.end), value, zero(value->type)), consecutive(step, 0, lanes)));
    }
    Block stores;
    for (const auto [at, value] : llvm::enumerate(transposed(std::move(lines))))
      stores.emplace_back(
          Store{panel, (offset + static_cast<int64_t>(at)) * width + vector * lanes, value});
    return stores;
  };
  return repeat(symbols, 0, vectors, [&](const Expr &vector) {
    return repeat(symbols, 0, ceilDiv(depths.end - depths.begin, lanes),
                  [&](const Expr &block) { return square(vector, block * lanes); });
  });
}

Block ProductWriter::multiply(const Expr &firstRow) const {
  const Span lines{row.var, firstRow, minimum(firstRow + rows, rowsMet.end) - 1};
  const Substitution point{{column.var->id(), columns.first + lane},
                           {row.var->id(), firstRow + line}};
  const Expr element = symbols.load(store.array, store.index);
  const ArrayId sum = symbols.addTemporary(element->type.element, 1, Memory::Private);
  const Expr hasDepth = less(depth.begin, depth.end);
  const Expr inside = substitute(
      both(both(less(columns.first + lane, column.end), less(firstRow + line, rowsMet.end)),
           both(intervalOf(row).contains(firstRow + line), hasDepth)),
      point);

  // Rows past the last repeat it, so that their loads stay in bounds.
  auto updated = [&](const Expr &k) {
    return Rewriter([&](const Expr &expr, Rewriter &) -> Expr {
      if (const auto panel = panels.find(expr); panel != panels.end())
        return symbols.load(panel->second, (k - depths.begin) * width + lane);
      if (expr == row.var)
        return minimum(firstRow + line, lines.last);
      if (expr == column.var)
        return point.at(expr->id());
      return expr == element ? symbols.load(sum) : expr == depth.var ? k : Expr();
    })(depth.kind == LoopKind::Reduction ? termByTerm(store.value, element) : store.value);
  };
  auto steps = [&](const Expr &begin, const Expr &end, bool isMasked) {
    return repeat(symbols, begin, end, [&](const Expr &k) {
      const Expr has = isMasked ? substitute(intervalOf(depth).contains(k), point) : boolean(true);
      return Block{Store{sum, 0, select(has, updated(k), symbols.load(sum))}};
    });
  };
  const Interval any = intervalOf(depth).forAny(lines).forAny(columns).within(depths);
  const Interval all = intervalOf(depth).forAll(lines).forAll(columns).within(depths);
  const Expr middle = any.begin == all.begin ? any.begin : minimum(all.begin, any.end);
  const Expr rest = any.end == all.end ? any.end : maximum(all.end, middle);
  Block body{Store{sum, 0, cond(inside, substitute(element, point), zero(element->type))}};
  append(body, steps(any.begin, middle, true));
  append(body, steps(middle, rest, false));
  append(body, steps(rest, any.end, true));
  append(body,
         when(inside, {Store{store.array, substitute(store.index, point), symbols.load(sum)}}));
  return when(less(any.begin, any.end),
              Jam(symbols, TargetKind::Cpu, lanes, {sum})(body, groups(rows)));
}

Block ProductWriter::writePanel(const Expr &firstColumn) {
  columns = {column.var, firstColumn, minimum(firstColumn + width, column.end) - 1};
  rowsMet = intervalOf(row).forAny(columns);
  const Interval whole =
      intervalOf(depth).forAny({row.var, rowsMet.begin, rowsMet.end - 1}).forAny(columns);
  const Expr pieces = piece < extentOf(depth.var) ? ceilDiv(whole.end - whole.begin, piece) : 1;
  return when(less(rowsMet.begin, rowsMet.end), repeat(symbols, 0, pieces, [&](const Expr &number) {
                const Expr first = whole.begin + number * piece;
                depths = {first, minimum(first + piece, whole.end)};
                Block code;
                for (const auto &[operand, panel] : panels)
                  append(code, piece > 1 && lanes > 1 && isGathered(operand, column) &&
                                       !isGathered(operand, depth)
                                   ? packTransposed(operand, panel)
                                   : pack(operand, panel));
                append(code, repeat(symbols, 0, ceilDiv(rowsMet.end - rowsMet.begin, rows),
                                    [&](const Expr &block) {
                                      return multiply(rowsMet.begin + block * rows);
                                    }));
                return code;
              }));
}

Block ProductWriter::write() {
  return repeat(symbols, 0, ceilDiv(column.end - column.begin, width),
                [&](const Expr &panel) { return writePanel(column.begin + panel * width); });
}

} // namespace

bool isProduct(const polyhedral::Box &box, const For &column, const For &row, const For *depth,
               const Symbols &symbols) {
  const Store *store = only<Store>(box.body);
  if (!store || std::abs(strideOf(store->index, column.var).value_or(0)) != 1 ||
      !mentions(store->index, row) || store->value->type.element == Scalar::I1)
    return false;
  const Expr element = symbols.load(store->array, store->index);
  const std::vector<Expr> operands = columnOperands(*store, column, row);
  bool fits = isHarmless(store->value, symbols);
  walk(store->value, [&](const Expr &part) {
    if (part == element || llvm::is_contained(operands, part))
      return false;
    fits &= !part.is<Load>() || !mentions(part, column);
    return true;
  });
  return fits && llvm::any_of(operands, [&](const Expr &operand) {
           return depth || isGathered(operand, column);
         });
}

Block writeProduct(const Store &store, const For &column, const For &row, const For *depth,
                   const BoxBlocking &blocking, Symbols &symbols) {
  return ProductWriter(store, column, row, depth, blocking, symbols).write();
}

} // namespace lowtune::ir
