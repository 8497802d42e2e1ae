// The GPU schedule for reductions and passes over rows: a team of threads shares the loops of each
// point, and combines its sums with warp shuffles and, past a warp, shared memory.
#include "core/analysis/Access.h"
#include "core/schedule/Loops.h"
#include "core/schedule/Traits.h"
#include "core/schedule/gpu/TeamPerPoint.h"

namespace lowtune {
namespace {

using namespace ir;

class GpuRows : public Family {
public:
  explicit GpuRows(const Problem &problem) : problem(problem) {}

  std::string name() const override { return "rows"; }
  int merit() const override;
  void declare(Knobs &knobs) override;
  std::optional<std::string> whyIllegal(const Config &config) const override;
  std::vector<ScheduledKernel> apply(const Config &config, Symbols &symbols) const override;

private:
  /// Past this many instructions, compiling takes longer than the variant can be worth.
  static constexpr int64_t codeLimit = 1500;
  /// The elements of a private row that one thread may hold, and still keep in registers.
  static constexpr int64_t shareLimit = 32;
  /// The largest team by default, and the number of those that fill a large card.
  static constexpr int64_t largeTeam = 256, manyTeams = largeCardThreads / largeTeam;

  const Problem &problem;
  Number threads, teams, lanes, unroll, split;
  int64_t length = 0, row = 0, size = 0;
};

int GpuRows::merit() const {
  double across = HUGE_VAL;
  for (const Expr &var : problem.nest.loops)
    across = std::min(across, scatterCost(problem, var));
  return scatterCost(problem, {}) < across ? 1 : -1;
}

void GpuRows::declare(Knobs &knobs) {
  const Block body = peelGuard(problem.nest.body).second;
  for (const Access &access : accessesOf(body))
    length = std::clamp<int64_t>(extentOf(access.loops), length, int64_t{1} << 40);
  for (ArrayId array : rowArrays(body, problem.symbols))
    row = std::max(row, problem.symbols[array].size);
  size = std::max<int64_t>(codeSize(problem), 1);
  const int64_t points = extentOf(problem.nest.loops);

  const int64_t widest = widestVector(problem.target, typicalElementBytes(problem));
  const int64_t width =
      length % widest == 0 && length >= warpSize * widest && size * widest <= codeLimit ? widest
                                                                                        : 1;
  lanes = knobs.number("row_vector", powersOfTwo(1, length, widest), width);
  // A piece has 128 iterations at least, and by default eight vectors for each thread of a team.
  const bool splits = points < manyTeams && splittableLoop(problem.nest, problem.symbols);
  const int64_t pieces = splits ? std::min(length / 128, 4 * manyTeams / points) : 1;
  split = knobs.number("row_split", powersOfTwo(1, pieces, std::max<int64_t>(pieces, 1)),
                       std::min(length / (largeTeam * 8 * width), manyTeams / points));

  const int64_t least = llvm::PowerOf2Ceil(ceilDiv(row, shareLimit));
  const std::vector<int64_t> sizes = powersOfTwo(std::clamp<int64_t>(least, 4, 1024), length, 1024);
  // By default four vectors for each thread, and blocks of four warps.
  const int64_t wanted = std::max(
      std::clamp<int64_t>(length / width / 4, std::min(warpSize, length), largeTeam), least);
  threads = knobs.number("row_threads", sizes, wanted);
  const int64_t chosen = threads(knobs.defaults);
  teams = knobs.number("rows", powersOfTwo(1, std::max<int64_t>(points, 8), 32),
                       std::max(warpSize / chosen, std::min(128 / chosen, points)));
  unroll = knobs.number("row_unroll", upTo({1, 2, 4, 8}, row > 0 ? 1 : length / 4),
                        std::min<int64_t>(4, codeLimit / size / width));
}

std::optional<std::string> GpuRows::whyIllegal(const Config &config) const {
  const int64_t block = threads(config) * teams(config);
  const int64_t points = extentOf(problem.nest.loops);
  if (block < warpSize)
    return "a block is less than a warp";
  return firstExceeded(
      {{"threads in a block", block, GpuLimits::threadsPerBlock},
       {"teams in a block", teams(config), std::max(warpSize / threads(config), 2 * points)},
       {"blocks", ceilDiv(points * split(config), teams(config)), GpuLimits::gridX},
       {"iterations in one step of a team", threads(config) * lanes(config),
        std::max<int64_t>(2 * length / split(config), 4)},
       {"instructions in a trip", size * lanes(config) * unroll(config),
        std::max(size, codeLimit)}});
}

std::vector<ScheduledKernel> GpuRows::apply(const Config &config, Symbols &symbols) const {
  const TeamShape shape{threads(config), teams(config), lanes(config), unroll(config)};
  if (split(config) == 1)
    return {teamPerPoint(problem.nest, shape, symbols)};
  Nest nest = problem.nest;
  For &loop = *nest.body[*splittableLoop(nest, symbols)].as<For>();
  loop = collapsed(loop, symbols);
  const auto [pieces, total] =
      splitReduction(nest, split(config), shape.threads * shape.lanes, symbols);
  return {teamPerPoint(pieces, shape, symbols), finishReduction(total, symbols)};
}

} // namespace

std::unique_ptr<Family> makeGpuRows(const Problem &problem) {
  return suitsTeams(problem.nest, problem.symbols) ? std::make_unique<GpuRows>(problem) : nullptr;
}

} // namespace lowtune
