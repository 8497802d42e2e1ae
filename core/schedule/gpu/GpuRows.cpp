// The GPU schedule for reductions and passes over rows: a team of threads shares the loops of each
// point, and combines its sums with warp shuffles and, past a warp, shared memory.
#include "core/analysis/Access.h"
#include "core/analysis/SparseRows.h"
#include "core/schedule/Loops.h"
#include "core/schedule/Traits.h"
#include "core/schedule/gpu/Quantized.h"
#include "core/schedule/gpu/RegisterLimit.h"
#include "core/schedule/gpu/Reuse.h"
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
  void declareTile(Knobs &knobs);
  int64_t pointsOfTeam(const Config &config) const { return tile[0](config) * tile[1](config); }
  /// The loop that `tile[d]` cuts.
  const Expr &loopOf(std::size_t d) const { return *(problem.nest.loops.end() - 1 - d); }

  /// Past this many instructions, compiling takes longer than the variant can be worth.
  static constexpr int64_t codeLimit = 1500;
  /// The elements of a private row that one thread may hold, and still keep in registers.
  static constexpr int64_t shareLimit = 32;
  /// The largest team by default, and the number of those that fill a large card.
  static constexpr int64_t largeTeam = 256, manyTeams = largeCardThreads / largeTeam;

  const Problem &problem;
  Number threads, teams, lanes, unroll, split;
  std::array<Number, 2> tile; ///< Along the last loop, and the one before it.
  RegisterLimit registers;
  bool sharesInputs = false;
  int64_t length = 0, row = 0, size = 0;
};

int GpuRows::merit() const {
  // Neighbouring rows of a sparse matrix lie apart, but the columns of a dense operand do not.
  if (const std::vector<const For *> rows = sparseRowsIn(problem.nest.body); !rows.empty()) {
    const bool hasColumns = !problem.nest.loops.empty() &&
                            !rows[0]->begin->vars.contains(problem.nest.loops.back()->id()) &&
                            !hasGaps(problem.nest.body, problem.nest.loops.back());
    return !hasColumns && typicalTrips(*rows[0]) >= 4 ? 1 : -1;
  }
  double across = HUGE_VAL;
  for (const Expr &var : problem.nest.loops)
    across = std::min(across, scatterCost(problem, var));
  return scatterCost(problem, {}) < across ? 1 : -1;
}

/// By default a team takes the whole of a short loop that shares its loads, if teams enough remain.
/// Four such points and more load so much of their own that they also take two of the other loop.
void GpuRows::declareTile(Knobs &knobs) {
  const Nest &nest = problem.nest;
  const bool isSmall = row == 0 && size * 2 * mostJammed <= codeLimit;
  std::array<std::vector<int64_t>, 2> factors{{{1}, {1}}};
  std::array<int64_t, 2> wanted{1, 1};
  for (std::size_t d = 0; d < std::min(tile.size(), nest.loops.size()); ++d) {
    if (!isSmall || !sharesLoads(nest, loopOf(d), problem.symbols))
      continue;
    const int64_t extent = extentOf(loopOf(d));
    for (int64_t factor = 2; factor <= mostJammed; ++factor)
      if (extent % factor == 0)
        factors[d].push_back(factor);
    if (extent <= mostJammed && extentOf(nest.loops) / extent >= 2 * manyTeams) {
      wanted[d] = extent;
      wanted[1 - d] = extent >= 4 ? 2 : 1;
    }
  }
  if (sharesInputs && wanted[0] * wanted[1] == 1)
    wanted[0] = 4;
  tile = {knobs.number("row_tile_x", factors[0], wanted[0]),
          knobs.number("row_tile_y", factors[1], wanted[1])};
}

void GpuRows::declare(Knobs &knobs) {
  const Block body = peelGuard(problem.nest.body).second;
  for (const Access &access : accessesOf(body))
    length = std::clamp<int64_t>(extentOf(access.loops), length, int64_t{1} << 40);
  const std::vector<const For *> sparse = sparseRowsIn(body);
  if (!sparse.empty())
    length = static_cast<int64_t>(typicalTrips(*sparse[0]));
  for (ArrayId array : rowArrays(body, problem.symbols))
    row = std::max(row, problem.symbols[array].size);
  size = std::max<int64_t>(codeSize(problem), 1);
  const int64_t points = extentOf(problem.nest.loops);

  // Sparse rows start anywhere, so their vectors would not be aligned.
  const int64_t widest =
      sparse.empty() ? widestVector(problem.target, typicalElementBytes(problem)) : 1;
  const int64_t width =
      length % widest == 0 && length >= warpSize * widest && size * widest <= codeLimit ? widest
                                                                                        : 1;
  const bool isQuantized = readsQuantized(body);
  // Four bytes of weights meet 16 or 32 of f32, which several rows should share.
  sharesInputs =
      isQuantized && widest == 4 && width == 4 && length % 8 == 0 && points >= 8 * manyTeams;
  lanes = knobs.number("row_vector", powersOfTwo(1, length, isQuantized ? 16 : widest),
                       sharesInputs ? 8 : width);
  // A piece has 128 iterations at least, and by default eight vectors for each thread of a team.
  const bool splits =
      points < manyTeams && sparse.empty() && splittableLoop(problem.nest, problem.symbols);
  const int64_t pieces = splits ? std::min(length / 128, 4 * manyTeams / points) : 1;
  split = knobs.number("row_split", powersOfTwo(1, pieces, std::max<int64_t>(pieces, 1)),
                       std::min(length / (largeTeam * 8 * width), manyTeams / points));

  declareTile(knobs);
  const int64_t least = llvm::PowerOf2Ceil(ceilDiv(row, shareLimit));
  const std::vector<int64_t> sizes = powersOfTwo(std::clamp<int64_t>(least, 4, 1024), length, 1024);
  // By default four vectors for each thread, and blocks of four warps. Each point of a tile ends in
  // a reduction of its own, so a team with a tile is as small as fills the card.
  const int64_t jammed = pointsOfTeam(knobs.defaults),
                most = jammed == 1 ? largeTeam
                                   : std::clamp(largeCardThreads / 2 * jammed / points, warpSize,
                                                largeTeam);
  const int64_t wanted =
      std::max(std::clamp<int64_t>(length / width / 4, std::min(warpSize, length), most), least);
  threads = knobs.number("row_threads", sizes, sharesInputs ? std::max(warpSize, least) : wanted);
  const int64_t chosen = threads(knobs.defaults);
  teams = knobs.number("rows", powersOfTwo(1, std::max<int64_t>(points, 8), 32),
                       std::max(warpSize / chosen, std::min(128 / chosen, points)));
  unroll = knobs.number("row_unroll", upTo({1, 2, 4, 8}, row > 0 ? 1 : length / 4),
                        std::min<int64_t>(!sparse.empty() ? 1 : (sharesInputs ? 2 : 4),
                                          codeLimit / size / lanes(knobs.defaults)));
  registers.declare(knobs, "row_registers", {32, 64, 128});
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
       {"instructions in a trip", size * lanes(config) * unroll(config), std::max(size, codeLimit)},
       {"points of a team", pointsOfTeam(config), 2 * mostJammed}});
}

std::vector<ScheduledKernel> GpuRows::apply(const Config &config, Symbols &symbols) const {
  // The points of a tile keep loads in flight as unrolling does, and take as much code.
  const int64_t room = codeLimit / (size * lanes(config) * pointsOfTeam(config));
  const TeamShape shape{
      threads(config), teams(config), lanes(config),
      std::clamp<int64_t>(llvm::bit_floor<std::uint64_t>(room), 1, unroll(config))};
  auto byTeams = [&](Nest nest) {
    for (std::size_t d = 0; d < tile.size(); ++d)
      if (tile[d](config) > 1)
        nest = jamLoop(std::move(nest), loopOf(d), tile[d](config), symbols);
    return registers.applied(config, teamPerPoint(nest, shape, symbols));
  };
  if (split(config) == 1)
    return {byTeams(problem.nest)};
  Nest nest = problem.nest;
  For &loop = *nest.body[*splittableLoop(nest, symbols)].as<For>();
  loop = collapsed(loop, symbols);
  std::vector<ScheduledKernel> kernels;
  for (const Nest &part : splitReduction(nest, split(config), shape.threads * shape.lanes, symbols))
    kernels.push_back(runsPieces(part, nest) ? byTeams(part) : finishReduction(part, symbols));
  return kernels;
}

} // namespace

std::unique_ptr<Family> makeGpuRows(const Problem &problem) {
  return suitsTeams(problem.nest, problem.symbols) ? std::make_unique<GpuRows>(problem) : nullptr;
}

} // namespace lowtune
