#include "core/schedule/cpu/RegisterTranspose.h"

namespace lowtune::ir {

std::vector<Expr> transposed(std::vector<Expr> rows) {
  const int64_t width = std::ssize(rows), half = width / 2;
  llvm::SmallVector<int64_t> low, high;
  for (int64_t lane = 0; lane < half; ++lane) {
    low.append({lane, width + lane});
    high.append({half + lane, width + half + lane});
  }
  for (int64_t round = 1; round < width; round *= 2) {
    std::vector<Expr> next;
    for (int64_t i = 0; i < half; ++i) {
      next.push_back(permute(rows[i], rows[i + half], low));
      next.push_back(permute(rows[i], rows[i + half], high));
    }
    rows = std::move(next);
  }
  return rows;
}

} // namespace lowtune::ir
