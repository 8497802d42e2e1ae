// The CPU schedule for any nest: cache tiles shared among threads, and a register block of vectors
// that runs along one of the parallel loops or along the loops inside.
#include "core/schedule/Loops.h"
#include "core/schedule/Traits.h"
#include "core/schedule/cpu/OuterVectors.h"
#include "core/schedule/cpu/Tiling.h"

namespace lowtune {
namespace {

using namespace ir;

/// The value of `vector_loop` for the loops inside the body.
constexpr int inner = -1;

/// The choices of one config.
struct Shape {
  int vectorLoop = inner;
  int64_t lanes = 1, vectors = 1, threads = 1, unroll = 1;
  std::vector<Axis> axes;
  std::vector<int> order;
};

/// False where one of the guard's conditions fails at every point, as beside a triangle.
Expr mayHoldForAny(const Expr &guard, const std::vector<Group> &groups) {
  llvm::SmallVector<Expr> tests;
  for (const Expr &condition : conjuncts(guard)) {
    const auto *test = condition.as<NonNeg>();
    if (!test)
      continue;
    const Expr first = substitute(test->index, groups.front().front());
    std::optional<int64_t> most = 0;
    for (const Group &group : groups)
      for (const Substitution &point : group) {
        const std::optional<int64_t> above = asConstant(substitute(test->index, point) - first);
        most = most && above ? std::max(most, above) : std::nullopt;
      }
    if (most)
      tests.push_back(nonNegative(first + *most));
  }
  return allOf(tests);
}

/// The code of one register block, whose corner is `first` and whose sides are `sizes`.
Block registerBlock(const Nest &nest, const Shape &shape, llvm::ArrayRef<Expr> first,
                    llvm::ArrayRef<int64_t> sizes, Symbols &symbols) {
  std::vector<Substitution> points(1);
  for (int d = 0; d < std::ssize(first); ++d) {
    if (d == shape.vectorLoop)
      continue;
    std::vector<Substitution> more;
    for (const Substitution &point : points)
      llvm::append_range(more, consecutive(nest.loops[d], first[d], sizes[d], point));
    points = std::move(more);
  }
  std::vector<Group> groups;
  const int along = shape.vectorLoop;
  for (const Substitution &point : points) {
    if (along == inner)
      groups.push_back({point});
    else
      for (int64_t at = 0; at < sizes[along]; at += shape.lanes)
        groups.push_back(consecutive(nest.loops[along], first[along] + at,
                                     std::min(shape.lanes, sizes[along] - at), point));
  }

  // A condition around the whole body would split the block up, so it is tested for all at once.
  const auto [guard, core] = peelGuard(nest.body);
  llvm::SmallVector<Expr> guards;
  for (const Group &group : groups)
    for (const Substitution &point : group)
      guards.push_back(substitute(guard, point));
  Jam jam(symbols, TargetKind::Cpu, along == inner ? 1 : shape.lanes,
          privatesOf(nest.body, symbols));
  Block code = when(allOf(guards), jam(core, groups),
                    when(mayHoldForAny(guard, groups), jam(nest.body, groups)));
  if (along == inner)
    code = vectorizeInside(std::move(code), shape.lanes, shape.vectors, symbols);
  return unrollInnermost(std::move(code), shape.unroll, symbols);
}

ScheduledKernel schedule(const Nest &nest, const Shape &shape, Symbols &symbols) {
  return forEachRegisterBlock(symbols, shape.axes, shape.order, shape.threads,
                              [&](llvm::ArrayRef<Expr> first, llvm::ArrayRef<int64_t> sizes) {
                                return registerBlock(nest, shape, first, sizes, symbols);
                              });
}

class CpuLoops : public Family {
public:
  explicit CpuLoops(const Problem &problem)
      : problem(problem), loops(problem.nest.loops),
        outerInside(outerVectorLoop(problem.nest.body)) {}

  std::string name() const override { return "loops"; }
  int merit() const override { return 0; }
  void declare(Knobs &knobs) override;
  std::optional<std::string> whyIllegal(const Config &config) const override;
  std::vector<ScheduledKernel> apply(const Config &config, Symbols &symbols) const override;

private:
  void declareBlock(Knobs &knobs);
  Expr loopAt(int position) const { return position == inner ? outerInside : loops[position]; }
  int64_t lengthOf(int position) const {
    if (position != inner)
      return extentOf(loops[position]);
    return std::max(longestDistributableLoop(problem.nest.body, true),
                    outerInside ? std::min<int64_t>(extentOf(outerInside), 1 << 30) : 0);
  }

  /// Past this many instructions, compiling takes longer than the variant can be worth.
  static constexpr int64_t codeLimit = 800;
  /// Threads have stacks of a few MiB.
  static constexpr int64_t stackLimit = 512 << 10;

  const Problem &problem;
  const std::vector<Expr> &loops;
  Expr outerInside; ///< Empty where `inner` takes only the innermost loops.
  Setting<int> vectorLoop, rowLoop;
  Number lanes, vectors, rows, unroll, threads;
  Setting<std::vector<int>> order;
  std::vector<Number> tiles;
  Setting<bool> split{.values = {false}};
  std::map<std::pair<int, int64_t>, int64_t> sizes; ///< codeSize by vector loop and lanes.
  std::map<int, int64_t> lengths;
  int64_t stack = 0;
};

void CpuLoops::declareBlock(Knobs &knobs) {
  std::vector<std::pair<std::string, int>> candidates, others;
  for (int d = std::ssize(loops) - 1; d >= 0; --d)
    others.emplace_back(std::to_string(d), d);
  candidates = others;
  if (lengthOf(inner) > 1 || loops.empty())
    candidates.emplace_back("inner", inner);
  // A short inner loop, such as a pool's window, spends its time combining lanes.
  auto cost = [&](int position) {
    return scatterCost(problem, loopAt(position)) *
           (position == inner && lengthOf(inner) < 8 ? 4 : 1);
  };
  const auto best = llvm::min_element(
      candidates, [&](const auto &a, const auto &b) { return cost(a.second) < cost(b.second); });
  vectorLoop = knobs.choice("vector_loop", candidates, best - candidates.begin());

  int64_t longest = 1;
  const int64_t widest = widestVector(problem.target, std::max(2, typicalElementBytes(problem)));
  for (const auto &[label, position] : candidates) {
    longest = std::max(longest, lengths[position] = lengthOf(position));
    for (int64_t width = 1; width <= widest; width *= 2)
      sizes[{position, width}] = codeSize(problem, loopAt(position), width);
  }
  stack = std::max<int64_t>(privateBytes(problem), 1);
  const int64_t length = std::max<int64_t>(lengths[best->second], 1);
  int64_t width = std::min<int64_t>(widest, llvm::PowerOf2Ceil(length));
  while (width > 1 && (sizes[{best->second, width}] > codeLimit ||
                       (best->second != inner && stack * width > stackLimit)))
    width /= 2;
  std::vector<int64_t> widths{1, width};
  if (longest > 1)
    llvm::append_range(widths, powersOfTwo(std::max<int64_t>(widest / 4, 2), longest, widest));
  lanes = knobs.number("vector", widths, width);

  // Independent chains hide the latency of an accumulation; a plain map needs only a little.
  const int64_t room = std::min(codeLimit / 2 / std::max<int64_t>(sizes[{best->second, width}], 1),
                                stackLimit / stack / width);
  const bool accumulates = hasLoops(problem.nest.body);
  const int64_t chains =
      std::clamp<int64_t>(std::min(length / width, room), 1, accumulates ? 4 : 2);
  vectors = knobs.number("vectors", upTo({1, 2, 3, 4, 6, 8}, longest), chains);

  if (others.empty())
    others.emplace_back("0", inner);
  const std::size_t beside = others.size() > 1 && others[0].second == best->second ? 1 : 0;
  const bool hasOther = !loops.empty() && candidates.size() > 1;
  const int64_t wanted =
      accumulates && (best->second != inner || outerInside) && hasOther &&
              others[beside].second != best->second
          ? std::min({room / chains, problem.target.cpu.vectorRegisters / 8 + int64_t{0},
                      lengths[others[beside].second]})
          : 1;
  rows = knobs.number(
      "rows", hasOther ? std::vector<int64_t>{1, 2, 3, 4, 6, 8} : std::vector<int64_t>{1}, wanted);
  rowLoop = knobs.choice("row_loop", others, beside, knobs.isNot(rows, 1));
}

void CpuLoops::declare(Knobs &knobs) {
  declareBlock(knobs);
  order = knobs.choice("order", loopOrders(loops.size()));
  for (auto [d, var] : llvm::enumerate(loops)) {
    std::vector<int64_t> values{extentOf(var)};
    for (int64_t size = 4; loops.size() > 1 && size < extentOf(var) && size <= 1024; size *= 2)
      values.push_back(size);
    tiles.push_back(knobs.number("tile" + std::to_string(d), values, extentOf(var)));
  }
  unroll = knobs.number("unroll", upTo({1, 2, 4, 8}, longestUnrollableLoop(problem.nest.body)), 1);

  // Fewer than four points for each thread cannot be shared evenly.
  const bool splits =
      extentOf(loops) < 4 * problem.target.threads && splittableLoop(problem.nest, problem.symbols);
  const int64_t most = loops.empty() && !splits ? 1 : problem.target.threads;
  const double work =
      static_cast<double>(extentOf(loops)) *
      static_cast<double>(std::max<int64_t>(longestUnrollableLoop(problem.nest.body), 1));
  threads = declareThreads(knobs, "threads", most, work);
  if (splits && loops.empty())
    split.values = {true};
  else if (splits && most > 1)
    split = knobs.flag("split", extentOf(loops) < most, knobs.isNot(threads, 1));
}

std::optional<std::string> CpuLoops::whyIllegal(const Config &config) const {
  const int along = vectorLoop(config);
  const int64_t count = vectors(config) * rows(config);
  if (rows(config) > 1 && rowLoop(config) == along)
    return "row_loop is the vector loop";
  return firstExceeded(
      {{"rows in a block", rows(config), rows(config) > 1 ? lengths.at(rowLoop(config)) : 1},
       {"vectors in a row", vectors(config),
        std::max<int64_t>(ceilDiv(lengths.at(along), lanes(config)), 1)},
       {"vectors in a block", count, problem.target.cpu.vectorRegisters},
       {"bytes of stack", stack * (along == inner ? rows(config) : count * lanes(config)),
        std::max(stack, stackLimit)},
       {"instructions in a block", sizes.at({along, lanes(config)}) * count * unroll(config),
        std::max(codeLimit, sizes.at({along, 1}))}});
}

std::vector<ScheduledKernel> CpuLoops::apply(const Config &config, Symbols &symbols) const {
  Shape shape{vectorLoop(config), lanes(config),  vectors(config),
              threads(config),    unroll(config), {},
              order(config)};
  for (auto [var, tile] : llvm::zip_equal(loops, tiles))
    shape.axes.push_back({extentOf(var), 1, tile(config)});
  if (shape.vectorLoop != inner)
    shape.axes[shape.vectorLoop].block = shape.lanes * shape.vectors;
  if (rows(config) > 1)
    shape.axes[rowLoop(config)].block = rows(config);
  if (!split(config) || shape.threads == 1)
    return {schedule(problem.nest, shape, symbols)};

  const std::vector<Nest> parts = splitReduction(
      problem.nest, shape.threads, shape.vectorLoop == inner ? shape.lanes : 1, symbols);
  Shape plain{.axes = shape.axes, .order = shape.order};
  for (Axis &axis : plain.axes)
    axis.block = 1;
  shape.axes.insert(shape.axes.begin(), {extentOf(parts[0].loops[0]), 1, 1});
  for (int &d : shape.order)
    ++d;
  shape.order.insert(shape.order.begin(), 0);
  shape.vectorLoop += shape.vectorLoop == inner ? 0 : 1;
  std::vector<ScheduledKernel> kernels;
  kernels.reserve(parts.size());
  for (const Nest &part : parts)
    kernels.push_back(schedule(part, runsPieces(part, problem.nest) ? shape : plain, symbols));
  return kernels;
}

} // namespace

std::unique_ptr<Family> makeCpuLoops(const Problem &problem) {
  return std::make_unique<CpuLoops>(problem);
}

} // namespace lowtune
