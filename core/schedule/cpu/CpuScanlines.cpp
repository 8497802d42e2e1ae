// The CPU schedule for recurrences along the rows of arrays, such as a recursive filter or a
// tridiagonal solve for each row. A vector takes one element from each of several rows. Those rows
// are first transposed into private arrays, square by square, and afterwards back.
//
//   nest i { for k { y[i, k] = x[i, k] + c * y[i, k - 1] } }
//   =>  for i by 8 {
//         xt[k, 0:8] = x[i:8, k];  yt[k, 0:8] = y[i:8, k]             for all k
//         for k { yt[k, 0:8] = xt[k, 0:8] + <c> * yt[k - 1, 0:8] }
//         y[i:8, k] = yt[k, 0:8]                                      for all k
//       }
#include "core/analysis/Access.h"
#include "core/analysis/Scratch.h"
#include "core/schedule/Jam.h"
#include "core/schedule/Traits.h"
#include "core/schedule/cpu/RegisterTranspose.h"
#include "core/schedule/cpu/Tiling.h"

namespace lowtune {
namespace {

using namespace ir;

/// Fewer elements than this fill no square worth its shuffles.
constexpr int64_t shortestLine = 16;

/// The elements `base + span` of an array, which one point works on.
struct Line {
  ArrayId array = 0;
  Expr base; ///< In the nest's loops.
  IntRange span;
  bool isWritten = false;

  int64_t length() const { return span.hi - span.lo + 1; }
};

/// The part of an index that is linear in the nest's loops; empty if the rest has them too.
Expr baseOf(const Expr &index, llvm::ArrayRef<Expr> loops) {
  Expr base = 0;
  for (const Expr &var : loops)
    base = base + var * strideOf(index, var).value_or(0);
  const Expr rest = index - base;
  return rest->vars.intersects(idsOf(loops)) || !rest->reads.empty() || !isBounded(rest->range)
             ? Expr()
             : base;
}

/// No other point touches the span, so all of it can be written back.
bool isOwned(const Line &line, std::vector<Expr> loops, Symbols symbols) {
  loops.push_back(symbols.addVariable({0, line.length() - 1}));
  const std::optional<Layout> layout = Layout::of(line.base + loops.back(), loops);
  return layout && layout->digits.size() == loops.size();
}

/// Those of one array. One that is written has a single line, which holds all its accesses.
std::vector<Line> linesOf(ArrayId array, llvm::ArrayRef<Access> accesses, const Problem &problem) {
  const std::vector<Expr> &loops = problem.nest.loops;
  const bool isWritten = effectsOf(problem.nest.body).writes.contains(array);
  std::vector<Line> lines;
  bool isWalked = false;
  for (const Access &access : accesses) {
    if (access.array != array)
      continue;
    const Expr base = baseOf(access.index, loops);
    if (!base || (access.index - base)->vars.size() > 1)
      return {};
    isWalked |= !access.loops.empty() &&
                std::abs(strideOf(access.index, access.loops.back()).value_or(0)) == 1;
    Line line{array, base, (access.index - base)->range, isWritten};
    llvm::erase_if(lines, [&](const Line &other) {
      if (other.base != base ||
          (!isWritten && (other.span.hi < line.span.lo || line.span.hi < other.span.lo)))
        return false;
      line.span = {std::min(line.span.lo, other.span.lo), std::max(line.span.hi, other.span.hi)};
      return true;
    });
    lines.push_back(line);
  }
  if (!isWalked || (isWritten && (lines.size() > 1 || !isOwned(lines[0], loops, problem.symbols))))
    return {};
  const IntRange bounds{0, problem.symbols[array].size - 1};
  llvm::erase_if(lines, [&](const Line &line) {
    return line.length() < shortestLine || strideOf(line.base, loops.back()) <= 1 ||
           !bounds.contains(
               {line.base->range.lo + line.span.lo, line.base->range.hi + line.span.hi});
  });
  return lines;
}

/// The code for a block of neighbouring points.
class BlockBuilder {
public:
  BlockBuilder(const Nest &nest, llvm::ArrayRef<Line> lines, int64_t lanes, Symbols &symbols)
      : nest(nest), lines(lines), lanes(lanes), symbols(symbols) {
    for (const Line &line : lines)
      copies.push_back(
          symbols.addTemporary(symbols[line.array].element, line.length(), Memory::Private));
    body = redirect(nest.body, std::bind_front(&BlockBuilder::inCopy, this));
    jam.emplace(symbols, TargetKind::Cpu, lanes, privatesOf(body, symbols));
  }

  Block build(const std::vector<Group> &groups);

private:
  std::optional<std::pair<ArrayId, Expr>> inCopy(ArrayId array, const Expr &index) const;
  /// Gets the offset of each square in the line. The last may overlap the one before it.
  Block forEachSquare(const Line &line, llvm::function_ref<Block(const Expr &)> square);
  Block transposeIn(const Line &line, ArrayId copy, const Group &points);
  Block transposeOut(const Line &line, ArrayId copy, const Group &points);

  const Nest &nest;
  llvm::ArrayRef<Line> lines;
  int64_t lanes;
  Symbols &symbols;
  std::vector<ArrayId> copies; ///< Of each line.
  Block body;
  /// One for all blocks, since a short last one would otherwise double the stack.
  std::optional<Jam> jam;
};

std::optional<std::pair<ArrayId, Expr>> BlockBuilder::inCopy(ArrayId array,
                                                             const Expr &index) const {
  for (const auto [line, copy] : llvm::zip_equal(lines, copies))
    if (line.array == array && line.base == baseOf(index, nest.loops) &&
        line.span.contains((index - line.base)->range))
      return std::pair(copy, index - line.base - line.span.lo);
  return std::nullopt;
}

Block BlockBuilder::forEachSquare(const Line &line,
                                  llvm::function_ref<Block(const Expr &)> square) {
  return repeat(symbols, 0, ceilDiv(line.length(), lanes), [&](const Expr &number) {
    return square(minimum(number * lanes, line.length() - lanes));
  });
}

Block BlockBuilder::transposeIn(const Line &line, ArrayId copy, const Group &points) {
  return forEachSquare(line, [&](const Expr &offset) {
    std::vector<Expr> rows;
    for (const Substitution &point : points)
      rows.push_back(symbols.load(line.array, substitute(line.base, point) + line.span.lo + offset,
                                  static_cast<int>(lanes)));
    // Lanes without a point repeat a row, and so compute on values that are as mild.
    rows.resize(lanes, Expr(rows[0]));
    Block stores;
    for (const auto [column, vector] : llvm::enumerate(transposed(std::move(rows))))
      stores.emplace_back(Store{copy, (offset + static_cast<int64_t>(column)) * lanes, vector});
    return stores;
  });
}

Block BlockBuilder::transposeOut(const Line &line, ArrayId copy, const Group &points) {
  return forEachSquare(line, [&](const Expr &offset) {
    std::vector<Expr> columns;
    columns.reserve(lanes);
    for (int64_t column = 0; column < lanes; ++column)
      columns.push_back(symbols.load(copy, (offset + column) * lanes, static_cast<int>(lanes)));
    Block stores;
    for (const auto [point, row] : llvm::zip(points, transposed(std::move(columns))))
      stores.emplace_back(
          Store{line.array, substitute(line.base, point) + line.span.lo + offset, row});
    return stores;
  });
}

Block BlockBuilder::build(const std::vector<Group> &groups) {
  Block code, after;
  for (const auto [line, copy] : llvm::zip_equal(lines, copies)) {
    const bool isFilled = isScratch(copy, body, symbols);
    for (const auto [group, points] : llvm::enumerate(groups)) {
      const ArrayId interleaved = jam->write(copy, static_cast<int>(group), {}).array;
      if (!isFilled)
        append(code, transposeIn(line, interleaved, points));
      if (line.isWritten)
        append(after, transposeOut(line, interleaved, points));
    }
  }
  append(code, (*jam)(body, groups));
  append(code, std::move(after));
  return code;
}

class CpuScanlines : public Family {
public:
  CpuScanlines(const Problem &problem, std::vector<Line> lines, int64_t bytesOfPoint)
      : problem(problem), lines(std::move(lines)), bytesOfPoint(bytesOfPoint),
        height(extentOf(problem.nest.loops.back())) {}

  static constexpr int64_t fewestLanes = 4, stackLimit = 512 << 10;

  std::string name() const override { return "scanlines"; }
  /// A scatter is what costs `loops` most.
  int merit() const override {
    return height >= 2 * fewestLanes && llvm::any_of(lines, std::mem_fn(&Line::isWritten)) ? 1 : -1;
  }

  void declare(Knobs &knobs) override {
    constexpr int64_t cachedBytes = 256 << 10;
    const int64_t widest =
        std::clamp(std::min(widestVector(problem.target, typicalElementBytes(problem)),
                            stackLimit / bytesOfPoint),
                   fewestLanes, shortestLine);
    lanes = knobs.number("line_vector",
                         powersOfTwo(fewestLanes, height, llvm::bit_floor<std::uint64_t>(widest)),
                         widest);
    // Several vectors hide the latency of a step.
    vectors =
        knobs.number("line_vectors", upTo({1, 2, 3, 4}, ceilDiv(height, fewestLanes)),
                     std::min<int64_t>(3, cachedBytes / (bytesOfPoint * lanes(knobs.defaults))));
    threads = declareThreads(knobs, "line_threads", problem.target.threads,
                             static_cast<double>(extentOf(problem.nest.loops)) *
                                 static_cast<double>(bytesOfPoint) / 2);
  }

  std::optional<std::string> whyIllegal(const Config &config) const override {
    return firstExceeded(
        {{"bytes of stack", bytesOfPoint * lanes(config) * vectors(config), stackLimit}});
  }

  std::vector<ScheduledKernel> apply(const Config &config, Symbols &symbols) const override;

private:
  const Problem &problem;
  std::vector<Line> lines;
  int64_t bytesOfPoint, height;
  Number lanes, vectors, threads;
};

std::vector<ScheduledKernel> CpuScanlines::apply(const Config &config, Symbols &symbols) const {
  const std::vector<Expr> &loops = problem.nest.loops;
  const int64_t width = lanes(config);
  std::vector<Axis> axes;
  axes.reserve(loops.size());
  for (const Expr &var : loops)
    axes.push_back({extentOf(var), 1, extentOf(var)});
  axes.back().block = width * vectors(config);
  BlockBuilder builder(problem.nest, lines, width, symbols);
  return {forEachRegisterBlock(
      symbols, axes, loopOrders(loops.size()).front().second, threads(config),
      [&](llvm::ArrayRef<Expr> first, llvm::ArrayRef<int64_t> sizes) {
        Substitution corner;
        for (const auto [var, start] : llvm::zip_equal(loops, first))
          corner[var->id()] = start;
        std::vector<Group> groups;
        for (int64_t at = 0; at < sizes.back(); at += width)
          groups.push_back(consecutive(loops.back(), first.back() + at,
                                       std::min(width, sizes.back() - at), corner));
        return builder.build(groups);
      })};
}

/// Whether there is a loop that `loops` could not vectorise, and all points run the same loops.
bool hasCommonRecurrence(const Nest &nest) {
  bool isInOrder = false, diverges = false;
  walk(nest.body, [&](const Stmt &stmt) {
    const For *loop = stmt.as<For>();
    diverges |= stmt.as<While>() || stmt.as<Call>() || (loop && !loop->staticExtent());
    isInOrder |= loop && loop->kind == LoopKind::Sequential && !hasLoops(loop->body);
  });
  return isInOrder && !diverges;
}

} // namespace

std::unique_ptr<Family> makeCpuScanlines(const Problem &problem) {
  constexpr int64_t codeLimit = 600, mostLines = 8;
  const Nest &nest = problem.nest;
  if (nest.loops.empty() || extentOf(nest.loops.back()) < 2 || !hasCommonRecurrence(nest) ||
      codeSize(problem) > codeLimit)
    return nullptr;
  const std::vector<Access> accesses = accessesOf(nest.body);
  std::vector<Line> lines;
  for (const ArrayId array : effectsOf(nest.body).touched())
    if (!problem.symbols.isPrivate(array) && problem.symbols[array].element != Scalar::I1)
      llvm::append_range(lines, linesOf(array, accesses, problem));
  int64_t bytes = privateBytes(problem);
  for (const Line &line : lines)
    bytes += line.length() * byteSize(problem.symbols[line.array].element);
  if (lines.empty() || std::ssize(lines) > mostLines ||
      bytes * CpuScanlines::fewestLanes > CpuScanlines::stackLimit)
    return nullptr;
  return std::make_unique<CpuScanlines>(problem, std::move(lines), bytes);
}

} // namespace lowtune
