// The CPU schedule for the rows of a sparse matrix, which threads share by their nonzeros.
//
// With a dense operand of several columns, vectors run along those. Otherwise they may run along a
// row, which is padded to whole vectors, since rows are short and a second loop for their
// remainders would mispredict as often as the first:
//
//   for k in begin..end { s += a[k] * x[c[k]] }
//   =>  for k in begin..end step 4 { s:4 += k:4 < end ? a[k:4] * x[min(c[k:4], last)] : 0 }
//
// The lanes past the end read the next row's nonzeros, with their subscripts kept in bounds.
#include "core/analysis/Dependence.h"
#include "core/analysis/SparseRows.h"
#include "core/analysis/Updates.h"
#include "core/schedule/Loops.h"
#include "core/schedule/Traits.h"
#include "core/schedule/cpu/Shares.h"
#include "core/schedule/cpu/Tiling.h"

namespace lowtune {
namespace {

using namespace ir;

Expr lowWord(const Expr &index) { return apply(Opcode::TruncI, {Scalar::I32}, {fromIndex(index)}); }

/// A sparse row with its updates normalised, if lanes may take its iterations in any order.
std::optional<For> paddableRow(const Stmt &stmt, int64_t lanes) {
  const For *loop = stmt.as<For>();
  if (!loop || loop->kind == LoopKind::Sequential || hasLoops(loop->body) ||
      extentOf(loop->var) < lanes || !llvm::isInt<32>(loop->var->range.hi))
    return std::nullopt;
  For row = *loop;
  for (const ArrayId array : carriedArrays(stmt))
    if (!normalizeUpdates(row, array))
      return std::nullopt;
  return row;
}

/// Clamps the subscripts that `var` looks up, so that any lane may load without a branch.
Block withLoadsInBounds(Block body, const Expr &var, const Symbols &symbols) {
  const IdSet written = effectsOf(body).writes;
  return redirect(std::move(body),
                  [&](ArrayId array, const Expr &index) -> std::optional<std::pair<ArrayId, Expr>> {
                    const int64_t size = symbols[array].size;
                    if (written.contains(array) || index->reads.empty() ||
                        !index->vars.contains(var->id()) || !llvm::isInt<32>(size))
                      return std::nullopt;
                    const Expr natural =
                        toIndex(apply(Opcode::ExtUI, {Scalar::I64}, {lowWord(index)}));
                    return std::pair(array, minimum(natural, size - 1));
                  });
}

Block padded(const For &row, int64_t lanes, Symbols &symbols) {
  const Expr lane = symbols.addVariable({0, lanes - 1});
  const Block body = withLoadsInBounds(row.body, row.var, symbols);
  const Expr length = maximum(row.end - row.begin, 0);
  Block trips = repeat(symbols, 0, ceilDiv(length, lanes), [&](const Expr &trip) {
    // The last vector of the matrix moves back to end with it.
    const Expr next = row.begin + trip * lanes,
               first = minimum(next, row.var->range.hi + 1 - lanes);
    const Expr inside =
        apply(Opcode::CmpI, {Scalar::I1},
              {binary(Opcode::SubI, lowWord(lane), lowWord(next - first)), lowWord(row.end - next)},
              static_cast<int64_t>(IntPredicate::Ult));
    return when(inside, substitute(body, {{row.var->id(), first + lane}}));
  });
  const For across{.var = lane,
                   .begin = 0,
                   .end = lanes,
                   .body = std::move(trips),
                   .locals = row.locals,
                   .kind = row.kind};
  return distributeLoop(across, {lanes}, symbols, TargetKind::Cpu);
}

/// Pads the sparse rows, and vectorises the other innermost loops as usual.
Block vectorizeRows(Block block, int64_t lanes, Symbols &symbols) {
  Block result;
  for (Stmt &stmt : block) {
    const For *loop = stmt.as<For>();
    if (loop && !hasLoops(loop->body) && !SparseRow::of(*loop)) {
      append(result, vectorizeInnermost({stmt}, lanes, 1, symbols));
    } else if (const std::optional<For> row = paddableRow(stmt, lanes)) {
      append(result, padded(*row, lanes, symbols));
    } else {
      for (Block *inner : stmt.blocks())
        *inner = vectorizeRows(std::move(*inner), lanes, symbols);
      result.push_back(std::move(stmt));
    }
  }
  return result;
}

class CpuSparse : public Family {
public:
  CpuSparse(const Problem &problem, const For &row, const Expr &rowVar);

  std::string name() const override { return "sparse"; }
  int merit() const override { return 1; }
  void declare(Knobs &knobs) override;
  std::optional<std::string> whyIllegal(const Config &config) const override;
  std::vector<ScheduledKernel> apply(const Config &config, Symbols &symbols) const override;

private:
  Block oneRow(int64_t width, int64_t count, Symbols &symbols) const;

  static constexpr int64_t codeLimit = 800, stackLimit = 512 << 10;

  const Problem &problem;
  const Nest &nest = problem.nest;
  const double length;
  SharedLoop rows;
  Expr column; ///< If not empty, the loop that vectors run along.
  const int64_t stack = std::max<int64_t>(privateBytes(problem), 1);
  std::map<int64_t, int64_t> sizes; ///< codeSize by lanes.
  Number threads, lanes, vectors;
  Setting<Balance> balance;
};

CpuSparse::CpuSparse(const Problem &problem, const For &row, const Expr &rowVar)
    : problem(problem), length(typicalTrips(row)), rows{rowVar, 0, extentOf(rowVar)} {
  const bool alwaysRuns =
      llvm::any_of(nest.body, [&](const Stmt &stmt) { return stmt.as<For>() == &row; });
  if (alwaysRuns && !(row.begin->reads | row.end->reads).intersects(effectsOf(nest.body).writes))
    rows.weighBy(row);
  if (nest.loops.back() != rowVar && !hasGaps(nest.body, nest.loops.back()))
    column = nest.loops.back();
}

void CpuSparse::declare(Knobs &knobs) {
  // A row's mispredicted end costs as much as several nonzeros.
  threads = declareThreads(knobs, "sparse_threads", problem.target.threads,
                           static_cast<double>(extentOf(nest.loops)) * (length + 8) * 2);
  balance = declareBalance(knobs, "sparse_balance", rows, true, knobs.isNot(threads, 1));

  const int64_t widest = widestVector(problem.target, std::max(4, typicalElementBytes(problem)));
  const int64_t longest = column ? extentOf(column) : longestDistributableLoop(nest.body, true);
  const std::vector<int64_t> widths = powersOfTwo(1, longest, widest);
  int64_t width = 1;
  for (const int64_t candidate : widths) {
    sizes[candidate] = codeSize(problem, column, candidate);
    if (sizes[candidate] <= codeLimit && stack * candidate <= stackLimit)
      width = candidate;
  }
  // Lanes that gather are no faster than scalar code. Padding pays by the branches that it saves,
  // where rows are short, and too many for the predictor to learn.
  const bool paddingPays = length >= 3 && length < 16 && extentOf(rows.var) >= (1 << 16);
  const bool isDense = column || hasLoops(sparseRowsIn(nest.body).front()->body);
  lanes = knobs.number("sparse_vector", widths,
                       isDense ? width : std::min<int64_t>(width, paddingPays ? 8 : 1));
  vectors = knobs.number(
      "sparse_vectors", column ? upTo({1, 2, 4, 8}, longest) : std::vector<int64_t>{1},
      std::min({ceilDiv(longest, width), codeLimit / sizes[width], stackLimit / stack / width}));
}

std::optional<std::string> CpuSparse::whyIllegal(const Config &config) const {
  const int64_t points = column ? lanes(config) * vectors(config) : 1;
  return firstExceeded(
      {{"vectors in a row", vectors(config), column ? ceilDiv(extentOf(column), lanes(config)) : 1},
       {"bytes of stack", stack * points, std::max(stack, stackLimit)},
       {"instructions in a block", sizes.at(lanes(config)) * vectors(config),
        std::max(codeLimit, sizes.at(1))}});
}

Block CpuSparse::oneRow(int64_t width, int64_t count, Symbols &symbols) const {
  if (!column)
    return width == 1 ? nest.body : vectorizeRows(nest.body, width, symbols);
  const Axis axis{extentOf(column), width * count, extentOf(column)};
  return forEachBlock(symbols, axis, 0, [&](const Expr &block, int64_t size) {
    std::vector<Group> groups;
    for (int64_t at = 0; at < size; at += width)
      groups.push_back(consecutive(column, block * axis.block + at, std::min(width, size - at)));
    return Jam(symbols, TargetKind::Cpu, width, privatesOf(nest.body, symbols))(nest.body, groups);
  });
}

std::vector<ScheduledKernel> CpuSparse::apply(const Config &config, Symbols &symbols) const {
  ScheduledKernel kernel;
  Expr thread = 0;
  if (threads(config) > 1)
    thread = kernel.blocks.emplace_back(symbols.addVariable({0, threads(config) - 1}));
  kernel.body = oneRow(lanes(config), vectors(config), symbols);
  for (const Expr &var : llvm::reverse(nest.loops)) {
    auto run = [&](const Expr &begin, const Expr &end) -> Block {
      return {For{.var = var, .begin = begin, .end = end, .body = kernel.body}};
    };
    if (var == rows.var)
      kernel.body = forEachRun(rows, balance(config), thread, threads(config), symbols, run);
    else if (var != column)
      kernel.body = run(0, extentOf(var));
  }
  return {std::move(kernel)};
}

} // namespace

std::unique_ptr<Family> makeCpuSparse(const Problem &problem) {
  const std::vector<const For *> rows = sparseRowsIn(problem.nest.body);
  if (rows.empty())
    return nullptr;
  std::vector<Expr> choosing;
  llvm::copy_if(problem.nest.loops, std::back_inserter(choosing),
                [&](const Expr &var) { return rows[0]->begin->vars.contains(var->id()); });
  if (choosing.empty())
    return nullptr;
  return std::make_unique<CpuSparse>(
      problem, *rows[0], std::ranges::max(choosing, {}, [](const Expr &v) { return extentOf(v); }));
}

} // namespace lowtune
