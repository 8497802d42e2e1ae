// The GPU schedule for reductions and passes over rows: a team of threads shares the loops of each
// point, and combines its sums with warp shuffles and, past a warp, shared memory.
#include "core/GpuLimits.h"
#include "core/analysis/Dependence.h"
#include "core/schedule/Loops.h"
#include "core/schedule/Traits.h"
#include "core/schedule/gpu/Threads.h"

namespace lowtune {

using namespace ir;

constexpr int64_t warp = GpuLimits::warpSize;

static const For *sharedLoop(const Stmt &stmt) {
  const For *loop = stmt.as<For>();
  return loop && loop->kind != LoopKind::Sequential ? loop : nullptr;
}

/// The private arrays that shared loops fill, of which each thread holds only its own elements.
static IdSet rowArrays(const Block &body, const Symbols &symbols) {
  IdSet rows;
  for (const Stmt &stmt : body) {
    if (const For *loop = sharedLoop(stmt)) {
      IdSet own = (effectsOf(stmt).writes & privatesOf(stmt, symbols)) - localsOf(stmt);
      for (const Accumulator &accumulator : accumulatorsOf(*loop, symbols))
        own -= {accumulator.array};
      rows |= own;
    }
  }
  return rows;
}

bool ir::suitsTeams(const Nest &nest, const Symbols &symbols) {
  const Block body = peelGuard(nest.body).second;
  const IdSet rows = rowArrays(body, symbols), privates = privatesOf(body, symbols);
  for (const Stmt &stmt : body) {
    const For *loop = sharedLoop(stmt);
    for (const Access &access : accessesOf(stmt))
      if (rows.contains(access.array) &&
          !(loop && loop->begin == Expr(0) && access.index == loop->var))
        return false;
    // Every thread keeps the privates up to date, and one alone writes to memory.
    const IdSet written = effectsOf(stmt).writes - localsOf(stmt);
    if (!loop && written.intersects(privates) && !(written - privates).empty())
      return false;
  }
  return llvm::any_of(body, sharedLoop);
}

/// The value of the thread whose lane differs by `bits`. The hardware moves 32 bits at a time.
static Expr fromNeighbour(const Expr &value, int64_t bits) {
  const Scalar type = value->type.element;
  auto as = [](Opcode op, Scalar to, const Expr &from) { return apply(op, {to}, {from}); };
  if (type == Scalar::I32 || type == Scalar::F32)
    return shuffleXor(value, bits);
  if (isFloat(type)) {
    const Expr raw = as(Opcode::Bitcast, type == Scalar::F64 ? Scalar::I64 : Scalar::I16, value);
    return as(Opcode::Bitcast, type, fromNeighbour(raw, bits));
  }
  if (type != Scalar::I64)
    return as(Opcode::TruncI, type, fromNeighbour(as(Opcode::ExtUI, Scalar::I32, value), bits));
  auto half = [&](int shift) {
    const Expr by = constant(type, shift);
    const Expr part = as(Opcode::TruncI, Scalar::I32, binary(Opcode::ShRUI, value, by));
    return binary(Opcode::ShLI, as(Opcode::ExtUI, type, fromNeighbour(part, bits)), by);
  };
  return binary(Opcode::OrI, half(0), half(32));
}

/// Leaves the sum of the team's `partial` values in every thread's `total`.
static Block reduceTeam(const Accumulator &accumulator, Expr partial, ArrayId total,
                        const TeamShape &shape, const Expr &team, const Expr &thread,
                        Symbols &symbols) {
  auto butterfly = [&](Expr value, int64_t width) {
    for (int64_t bits = width / 2; bits > 0; bits /= 2)
      value = accumulator.combine(value, fromNeighbour(value, bits));
    return Store{total, 0, value};
  };
  Block block{butterfly(std::move(partial), std::min(shape.threads, warp))};
  if (const int64_t warps = shape.threads / warp; warps > 1) {
    const ArrayId sums =
        symbols.addTemporary(symbols[total].element, shape.teams * warps, Memory::Shared);
    append(block, when(less(thread % warp, 1),
                       {Store{sums, team * warps + thread / warp, symbols.load(total)}}));
    block.emplace_back(barrier());
    block.emplace_back(butterfly(symbols.load(sums, team * warps + thread % warps), warps));
  }
  return block;
}

/// Counts a perfect nest of open loops as one, so that neighbouring threads take neighbouring
/// points.
static For flattened(For loop, Symbols &symbols) {
  const For *inner = only<For>(loop.body);
  // A thread holds the elements of a private row that the loop as written would give it.
  const bool usesRow = llvm::any_of(privatesOf(loop.body, symbols) - localsOf(loop.body),
                                    [&](ArrayId array) { return symbols[array].size > 1; });
  if (!inner || usesRow || inner->kind != loop.kind || !loop.locals.empty() ||
      loop.staticExtent() != extentOf(loop.var) || inner->staticExtent() != extentOf(inner->var))
    return loop;
  const int64_t extent = extentOf({loop.var, inner->var});
  const Expr joint = symbols.addVariable({0, extent - 1});
  return flattened({.var = joint,
                    .begin = 0,
                    .end = extent,
                    .body = substitute(inner->body, unflatten({loop.var, inner->var}, joint)),
                    .locals = inner->locals,
                    .kind = loop.kind},
                   symbols);
}

ScheduledKernel ir::teamPerPoint(const Nest &nest, const TeamShape &shape, Symbols &symbols) {
  const int64_t points = extentOf(nest.loops), step = shape.threads * shape.lanes;
  const Expr block = symbols.addVariable({0, ceilDiv(points, shape.teams) - 1});
  const Expr team = symbols.addVariable({0, shape.teams - 1}),
             thread = symbols.addVariable({0, shape.threads - 1});
  const Substitution point = unflatten(nest.loops, block * shape.teams + team);
  auto [guard, body] = peelGuard(nest.body);
  // Barriers and shuffles need every thread, so each statement tests this for itself.
  const Expr valid = both(less(block * shape.teams + team, points), substitute(guard, point));

  for (Stmt &stmt : body)
    if (const For *loop = sharedLoop(stmt))
      stmt = flattened(*loop, symbols);

  std::map<ArrayId, ArrayId> shares;
  int64_t unroll = shape.unroll;
  for (ArrayId row : rowArrays(body, symbols)) {
    const int64_t steps = ceilDiv(symbols[row].size, step);
    shares[row] = symbols.addTemporary(symbols[row].element, steps * shape.lanes, Memory::Private);
    unroll = std::max(unroll, steps); // Constant subscripts keep the share in registers.
  }
  body = redirect(substitute(std::move(body), point), [&](ArrayId array, const Expr &index) {
    return shares.contains(array)
               ? std::optional(
                     std::pair(shares[array], index / step * shape.lanes + index % shape.lanes))
               : std::nullopt;
  });

  ScheduledKernel kernel{.blocks = {block}, .threads = {thread, team}};
  const IdSet privates = privatesOf(body, symbols);
  Effects unordered;
  for (const Stmt &stmt : body) {
    const Effects own{effectsOf(stmt).reads - privates, effectsOf(stmt).writes - privates};
    if (own.conflictsWith(unordered)) {
      kernel.body.emplace_back(barrier());
      unordered = {};
    }
    unordered = {unordered.reads | own.reads, unordered.writes | own.writes};
    const For *loop = sharedLoop(stmt);
    if (!loop) {
      append(kernel.body, when(own.writes.empty() ? valid : both(valid, less(thread, 1)), {stmt}));
      continue;
    }
    SpreadLoop spread =
        spreadLoop(*loop, {shape.lanes, unroll, shape.threads, thread}, symbols, TargetKind::Cuda);
    append(kernel.body, std::move(spread.setUp));
    append(kernel.body, when(valid, std::move(spread.loop)));
    for (const auto &[accumulator, partial] : spread.partials) {
      const ArrayId sum = accumulator.array,
                    total = symbols.addTemporary(symbols[sum].element, 1, Memory::Private);
      append(kernel.body, reduceTeam(accumulator, partial, total, shape, team, thread, symbols));
      append(kernel.body,
             when(valid,
                  {Store{sum, 0, accumulator.combine(symbols.load(sum), symbols.load(total))}}));
    }
  }
  return kernel;
}

ScheduledKernel ir::finishReduction(const Nest &nest, Symbols &symbols) {
  const int64_t points = extentOf(nest.loops), parts = longestOpenLoop(nest.body, false);
  if (points < warp && parts >= warp / 2 && suitsTeams(nest, symbols))
    return teamPerPoint(nest, {.threads = parts > 4 * warp ? 8 * warp : warp}, symbols);
  return threadPerPoint(nest, {.threads = {std::min<int64_t>(points, 128), 1, 1}, .unroll = 4},
                        symbols);
}

namespace {

class GpuRows : public Family {
public:
  explicit GpuRows(const Problem &problem) : problem(problem) {}

  std::string name() const override { return "rows"; }
  int merit() const override;
  void declare(Knobs &knobs) override;
  std::optional<std::string> whyIllegal(const Config &config) const override;
  std::vector<ScheduledKernel> apply(const Config &config, Symbols &symbols) const override;

private:
  static constexpr int64_t codeLimit = 1500;
  static constexpr int64_t shareLimit = 32;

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

  const int64_t widest = std::min(8, 16 / typicalElementBytes(problem));
  const int64_t width =
      length % widest == 0 && length >= warp * widest && size * widest <= codeLimit ? widest : 1;
  lanes = knobs.number("row_vector", powersOfTwo(1, length, widest), width);
  const bool splits = points < fullCard / 256 && splittableLoop(problem.nest, problem.symbols);
  const int64_t pieces = splits ? std::min(length / 128, 4 * fullCard / 256 / points) : 1;
  split = knobs.number("row_split", powersOfTwo(1, pieces, std::max<int64_t>(pieces, 1)),
                       std::min(length / (256 * 8 * width), fullCard / 256 / points));

  const int64_t least = llvm::PowerOf2Ceil(ceilDiv(row, shareLimit));
  const std::vector<int64_t> sizes = powersOfTwo(std::clamp<int64_t>(least, 4, 1024), length, 1024);
  const int64_t wanted =
      std::max(std::clamp<int64_t>(length / width / 4, std::min(warp, length), 256), least);
  threads = knobs.number("row_threads", sizes, wanted);
  const int64_t chosen = threads(knobs.defaults);
  teams = knobs.number("rows", powersOfTwo(1, std::max<int64_t>(points, 8), 32),
                       std::max(warp / chosen, std::min(128 / chosen, points)));
  unroll = knobs.number("row_unroll", upTo({1, 2, 4, 8}, row > 0 ? 1 : length / 4),
                        std::min<int64_t>(4, codeLimit / size / width));
}

std::optional<std::string> GpuRows::whyIllegal(const Config &config) const {
  const int64_t block = threads(config) * teams(config);
  if (auto why = exceeds("threads in a block", block, GpuLimits::threadsPerBlock))
    return why;
  if (block < warp)
    return "a block is less than a warp";
  if (auto why = exceeds("teams in a block", teams(config),
                         std::max(warp / threads(config), 2 * extentOf(problem.nest.loops))))
    return why;
  if (auto why =
          exceeds("blocks", ceilDiv(extentOf(problem.nest.loops) * split(config), teams(config)),
                  GpuLimits::gridX))
    return why;
  if (auto why = exceeds("iterations in one step of a team", threads(config) * lanes(config),
                         std::max<int64_t>(2 * length / split(config), 4)))
    return why;
  return exceeds("instructions in a trip", size * lanes(config) * unroll(config),
                 std::max(size, codeLimit));
}

std::vector<ScheduledKernel> GpuRows::apply(const Config &config, Symbols &symbols) const {
  const TeamShape shape{threads(config), teams(config), lanes(config), unroll(config)};
  if (split(config) == 1)
    return {teamPerPoint(problem.nest, shape, symbols)};
  Nest nest = problem.nest;
  For &loop = *nest.body[*splittableLoop(nest, symbols)].as<For>();
  loop = flattened(loop, symbols);
  const auto [pieces, total] =
      splitReduction(nest, split(config), shape.threads * shape.lanes, symbols);
  return {teamPerPoint(pieces, shape, symbols), finishReduction(total, symbols)};
}

} // namespace

std::unique_ptr<Family> makeGpuRows(const Problem &problem) {
  return suitsTeams(problem.nest, problem.symbols) ? std::make_unique<GpuRows>(problem) : nullptr;
}

} // namespace lowtune
