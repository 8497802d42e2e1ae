#include "core/schedule/cpu/WinogradTransforms.h"

namespace lowtune::ir {
namespace {

/// A value of type f32, for writing formulas.
struct Real {
  Expr value;

  Real operator+(const Real &other) const { return {binary(Opcode::AddF, value, other.value)}; }
  Real operator-(const Real &other) const { return {binary(Opcode::SubF, value, other.value)}; }
  Real operator*(double factor) const {
    return {binary(Opcode::MulF, value, floatConstant(Scalar::F32, factor))};
  }
};
using Line = std::vector<Real>;

Line ofImage(const Line &d, const Patch &patch) {
  if (patch.stride == 2)
    return {d[0] - d[2], d[1], d[2], d[3], d[4] - d[2]};
  if (patch.side == 2)
    return {d[0] - d[2], d[1] + d[2], d[2] - d[1], d[1] - d[3]};
  const Real evenAt1 = d[4] - d[2] * 4, oddAt1 = d[3] - d[1] * 4;
  const Real evenAt2 = d[4] - d[2], oddAt2 = d[3] - d[1];
  return {(d[0] - d[2]) * 4 + evenAt2, evenAt1 + oddAt1,     evenAt1 - oddAt1,
          evenAt2 + oddAt2 * 2,        evenAt2 - oddAt2 * 2, (d[5] - d[3]) - oddAt2 * 4};
}

Line ofFilter(const Line &g, const Patch &patch) {
  const Real evenAt1 = g[0] + g[2];
  if (patch.stride == 2)
    return {g[0], g[1], evenAt1, g[1], g[2]};
  if (patch.side == 2)
    return {g[0], (evenAt1 + g[1]) * 0.5, (evenAt1 - g[1]) * 0.5, g[2]};
  const Real evenAt2 = g[0] + g[2] * 4, oddAt2 = g[1] * 2;
  return {g[0] * 0.25,
          (evenAt1 + g[1]) * (-1.0 / 6),
          (evenAt1 - g[1]) * (-1.0 / 6),
          (evenAt2 + oddAt2) * (1.0 / 24),
          (evenAt2 - oddAt2) * (1.0 / 24),
          g[2]};
}

Line ofProducts(const Line &p, const Patch &patch) {
  if (patch.stride == 2)
    return {p[0] + p[1] + p[2], p[2] + p[3] + p[4]};
  const Real evenAt1 = p[1] + p[2], oddAt1 = p[1] - p[2];
  if (patch.side == 2)
    return {p[0] + evenAt1, oddAt1 - p[3]};
  const Real evenAt2 = p[3] + p[4], oddAt2 = p[3] - p[4];
  return {p[0] + evenAt1 + evenAt2, oddAt1 + oddAt2 * 2, evenAt1 + evenAt2 * 4,
          oddAt1 + oddAt2 * 8 + p[5]};
}

Line transformLine(WinogradTransform transform, const Line &line, const Patch &patch) {
  if (transform == WinogradTransform::Image)
    return ofImage(line, patch);
  return transform == WinogradTransform::Filter ? ofFilter(line, patch) : ofProducts(line, patch);
}

} // namespace

Block transformSquare(WinogradTransform transform, const Patch &patch, Symbols &symbols,
                      llvm::function_ref<Expr(int64_t, int64_t)> source,
                      llvm::function_ref<Block(int64_t, int64_t, const Expr &)> use) {
  const int64_t side = transform == WinogradTransform::Filter ? 3 : patch.span();
  Block code;
  std::vector<Line> rows;
  for (int64_t column = 0; column < side; ++column) {
    Line line;
    for (int64_t row = 0; row < side; ++row)
      line.push_back({source(row, column)});
    line = transformLine(transform, line, patch);
    rows.resize(line.size());
    for (auto [row, each] : llvm::zip_equal(rows, line)) {
      const ArrayId held = symbols.addTemporary(Scalar::F32, 1, Memory::Private);
      code.emplace_back(Store{held, 0, each.value});
      row.push_back({symbols.load(held)});
    }
  }
  for (int64_t row = 0; row < std::ssize(rows); ++row) {
    const Line line = transformLine(transform, rows[row], patch);
    for (int64_t column = 0; column < std::ssize(line); ++column)
      append(code, use(row, column, line[column].value));
  }
  return code;
}

} // namespace lowtune::ir
