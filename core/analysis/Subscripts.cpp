#include "core/analysis/Subscripts.h"

#include <cmath>

namespace lowtune::ir {
namespace {

/// A term of a subscript, as one dimension of the array.
struct Axis {
  IdSet vars;
  double stride = 1, extent = 1;

  double span() const { return stride * extent; }
};

/// By rising stride.
std::vector<Axis> axesOf(const Expr &index) {
  std::vector<Axis> axes;
  for (const auto &[atom, coefficient] : linear(index).terms)
    if (!atom->vars.empty() && atom->reads.empty())
      axes.push_back({atom->vars, std::abs(static_cast<double>(coefficient)),
                      static_cast<double>(extentOf(atom))});
  std::ranges::sort(axes, {}, [](const Axis &axis) { return std::pair(axis.stride, axis.extent); });
  return axes;
}

Expr unclamped(const Expr &index) {
  return Rewriter([](const Expr &expr, Rewriter &self) -> Expr {
    if (expr.is<Min>() || expr.is<Max>())
      if (const Operands sides = expr.operands(); asConstant(sides[0]) || asConstant(sides[1]))
        return self(sides[asConstant(sides[0]) ? 1 : 0]);
    return {};
  })(index);
}

} // namespace

IdSet windowLoops(const Expr &index, const IdSet &reduced) {
  const std::vector<Axis> axes = axesOf(unclamped(index));
  IdSet window;
  std::vector<const Axis *> tiles;
  for (const Axis &inner : axes) {
    for (const Axis &outer : axes) {
      if (!inner.vars.intersects(reduced) || outer.vars.intersects(reduced))
        continue;
      if (outer.stride < inner.span() && inner.stride < outer.span())
        window |= inner.vars;
      else if (outer.stride == inner.span())
        tiles.push_back(&inner);
    }
  }
  // Windows that only touch are, in one dimension, the rows of a matrix. In two they are patches.
  for (const Axis *a : tiles)
    for (const Axis *b : tiles)
      if (a != b && a->extent == b->extent)
        window |= a->vars;
  return window;
}

bool areNeighbours(const Expr &a, const Expr &b) {
  constexpr double widestRadius = 8;
  const std::optional<int64_t> apart = asConstant(unclamped(b) - unclamped(a));
  if (apart.value_or(0) == 0)
    return false;
  auto rest = static_cast<double>(*apart);
  const std::vector<Axis> axes = axesOf(unclamped(a));
  for (const Axis &axis : llvm::reverse(axes)) {
    const double steps = std::round(rest / axis.stride);
    if (std::abs(steps) > widestRadius || std::abs(steps) >= axis.extent)
      return false;
    rest -= steps * axis.stride;
  }
  return rest == 0;
}

bool arePermuted(const Expr &a, const Expr &b) {
  auto orderOf = [](const Expr &index) {
    std::vector<VarId> order;
    for (const Axis &axis : axesOf(index))
      llvm::append_range(order, axis.vars);
    order.erase(llvm::unique(order), order.end());
    return order;
  };
  const std::vector<VarId> first = orderOf(a), second = orderOf(b);
  return first != second && std::ranges::is_permutation(first, second);
}

} // namespace lowtune::ir
