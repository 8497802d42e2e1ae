// The GPU schedule for updates through data. The threads of the grid take the iterations in turn,
// and update atomically: the target itself, or a block's copies of it in shared memory.
//
//   for e in the copies { copy[e] = 0 };  barrier
//   for my i { atomically copy[b[i], thread % copies] += x[i] };  barrier
//   for e in h { s = the sum of copy[e, ..];  if s != 0 { atomically h[e] += s } }
//
// The copies of an element are neighbours, and so lie in different banks. A scalar that the loop
// sums stays in a register, and each warp adds its total once.
#include "core/analysis/Scatter.h"
#include "core/analysis/SparseRows.h"
#include "core/ir/Atomics.h"
#include "core/ir/Floats.h"
#include "core/schedule/Family.h"
#include "core/schedule/gpu/Grid.h"
#include "core/schedule/gpu/TeamReduction.h"

namespace lowtune {
namespace {

using namespace ir;

struct Shape {
  int64_t threads = warpSize, steps = 1;
  int64_t team = 1;   ///< The threads that share the last loop, where it is not flattened.
  int64_t copies = 1; ///< Of each of `inShared`.
  IdSet inShared;
};

/// How many of the scatter's loops are counted as one with its points. The count has to fit an
/// index, which has 32 bits unless one of the task's own needs more.
std::size_t flattenedLoops(const Scatter &scatter, const Nest &nest) {
  int64_t limit = (1 << 29) / warpSize;
  walkExprs(nest.body, [&](const Expr &expr) {
    if (expr->isIndex() && expr->range.hi > (1 << 29))
      limit = int64_t{1} << 34;
  });
  std::vector<Expr> vars = scatter.points;
  if (scatter.column)
    vars.push_back(scatter.column);
  std::size_t count = 0;
  for (const For &loop : scatter.loops) {
    vars.push_back(loop.var);
    if ((count > 0 && !loop.staticExtent()) || extentOf(vars) > limit * (count == 0 ? warpSize : 1))
      break;
    ++count;
  }
  return count;
}

class Builder {
public:
  Builder(const Problem &problem, const Scatter &scatter, const Shape &shape, Symbols &symbols)
      : problem(problem), scatter(scatter), shape(shape), symbols(symbols) {}

  ScheduledKernel kernel();

private:
  Block iteration(const Expr &lane);
  Block update(const UpdatedArray &target, const Expr &index, const Expr &term);
  Block atomically(const UpdatedArray &target, ArrayId array, const Expr &index, const Expr &term);
  Block start(const UpdatedArray &target);
  Block finish(const UpdatedArray &target);
  /// The threads of a block take [0, count) in turn.
  Block forEachElement(int64_t count, llvm::function_ref<Block(const Expr &)> body);

  const Problem &problem;
  const Scatter &scatter;
  const Shape &shape;
  Symbols &symbols;
  const std::size_t flattened = flattenedLoops(scatter, problem.nest);
  const Expr thread = symbols.addVariable({0, shape.threads - 1});
  std::map<ArrayId, ArrayId> standIns; ///< In shared memory, or private.
};

Block Builder::atomically(const UpdatedArray &target, ArrayId array, const Expr &index,
                          const Expr &term) {
  const auto [condition, counted] = target.guardOf(term);
  auto by = [&](bool swap) { return Block{atomicUpdate(array, index, target.op, counted, swap)}; };
  if (target.op != Opcode::AddF || term->type.element != Scalar::F32 ||
      symbols[array].memory == Memory::Shared || problem.precision == Precision::Relaxed)
    return when(condition, by(!hasAtomicInstruction(target.op)));
  // In global memory, atom.add.f32 takes subnormal operands and results for zero. Beside a term of
  // this size a subnormal number is rounded away in any case, and no sum is subnormal.
  constexpr double leastSafe = 0x1p-101;
  const Expr size = ir::apply(Opcode::AbsF, counted->type, {counted});
  return when(condition,
              when(compareF(FloatPredicate::Olt, size, f32(leastSafe)), by(true), by(false)));
}

Block Builder::update(const UpdatedArray &target, const Expr &index, const Expr &term) {
  if (!standIns.contains(target.array))
    return atomically(target, target.array, index, term);
  const ArrayId array = standIns.at(target.array);
  if (symbols.isPrivate(array))
    return {Store{array, 0, target.combine(symbols.load(array), term)}};
  return atomically(target, array, index * shape.copies + thread % shape.copies, term);
}

Block Builder::forEachElement(int64_t count, llvm::function_ref<Block(const Expr &)> body) {
  return repeat(symbols, 0, ceilDiv(count, shape.threads), [&](const Expr &round) {
    const Expr element = round * shape.threads + thread;
    return when(less(element, count), body(element));
  });
}

Block Builder::start(const UpdatedArray &target) {
  const Array array = symbols[target.array];
  if (array.size == 1) {
    standIns[target.array] = symbols.addTemporary(array.element, 1, Memory::Private);
    return {Store{standIns[target.array], 0, target.identity}};
  }
  if (!shape.inShared.contains(target.array))
    return {};
  const int64_t size = array.size * shape.copies;
  const ArrayId copies = standIns[target.array] =
      symbols.addTemporary(array.element, size, Memory::Shared);
  return forEachElement(
      size, [&](const Expr &element) { return Block{Store{copies, element, target.identity}}; });
}

Block Builder::finish(const UpdatedArray &target) {
  if (!standIns.contains(target.array))
    return {};
  const ArrayId own = standIns.at(target.array),
                total = symbols.addTemporary(symbols[own].element, 1, Memory::Private);
  auto add = [&](const Expr &element) {
    return when(target.differsFromIdentity(symbols.load(total)),
                atomically(target, target.array, element, symbols.load(total)));
  };
  if (symbols.isPrivate(own)) {
    const Accumulator sum{own, target.op, target.identity};
    Block block{Store{total, 0, reduceLanes(sum, symbols.load(own), warpSize)}};
    append(block, when(less(thread % warpSize, 1), add(0)));
    return block;
  }
  return forEachElement(symbols[target.array].size, [&](const Expr &element) {
    Block block{Store{total, 0, target.identity}};
    // Neighbouring threads start at different copies, against bank conflicts.
    append(block, repeat(symbols, 0, shape.copies, [&](const Expr &copy) -> Block {
             const Expr part =
                 symbols.load(own, element * shape.copies + (copy + thread) % shape.copies);
             return {Store{total, 0, binary(target.op, symbols.load(total), part)}};
           }));
    append(block, add(element));
    return block;
  });
}

/// One value of the flattened loops, for one `lane` of the team that shares the next loop.
Block Builder::iteration(const Expr &lane) {
  Block body =
      rewriteUpdates(scatter.body, scatter.targets, std::bind_front(&Builder::update, this));
  for (std::size_t at = scatter.loops.size(); at-- > flattened;) {
    const For &loop = scatter.loops[at];
    const int64_t team = at == flattened ? shape.team : 1;
    const Expr first = loop.begin + (at == flattened ? lane : 0);
    body = repeat(symbols, 0, ceilDiv(maximum(loop.end - first, 0), team), [&](const Expr &step) {
      return substitute(body, {{loop.var->id(), first + step * team}});
    });
  }
  const For &outer = scatter.loops.front();
  const Expr inBounds = both(nonNegative(outer.var - outer.begin), less(outer.var, outer.end));
  return when(scatter.guard, when(inBounds, std::move(body)));
}

ScheduledKernel Builder::kernel() {
  Block body;
  for (const UpdatedArray &target : scatter.targets)
    append(body, start(target));
  auto synchronize = [&] {
    if (!shape.inShared.empty())
      body.emplace_back(barrier());
  };
  synchronize();

  std::vector<Expr> vars = scatter.points;
  for (const For &loop : llvm::ArrayRef(scatter.loops).take_front(flattened))
    vars.push_back(loop.var);
  const Expr lane =
      shape.team > 1 ? vars.emplace_back(symbols.addVariable({0, shape.team - 1})) : 0;
  if (scatter.column)
    vars.push_back(scatter.column);
  const int64_t count = extentOf(vars), blocks = ceilDiv(count, shape.threads * shape.steps);
  const Expr block = symbols.addVariable({0, blocks - 1});
  const Block one = iteration(lane);
  append(body, repeat(symbols, 0, ceilDiv(count, blocks * shape.threads), [&](const Expr &step) {
           const Expr flat = (step * blocks + block) * shape.threads + thread;
           return when(less(flat, count), substitute(one, unflatten(vars, flat)));
         }));

  synchronize();
  for (const UpdatedArray &target : scatter.targets)
    append(body, finish(target));
  return {.blocks = {block}, .threads = {thread}, .body = std::move(body)};
}

class GpuScatter : public Family {
public:
  GpuScatter(const Problem &problem, Scatter scatter);

  std::string name() const override { return "scatter"; }
  int merit() const override { return 2; }
  void declare(Knobs &knobs) override;
  std::optional<std::string> whyIllegal(const Config &config) const override;
  std::vector<ScheduledKernel> apply(const Config &config, Symbols &symbols) const override;

private:
  const Problem &problem;
  const Scatter scatter;
  const std::size_t flattened = flattenedLoops(scatter, problem.nest);
  const int64_t sharedLimit = gpuLimits(problem.target.sm).sharedBytesPerBlock;
  int64_t count = 1; ///< The iterations of the flattened loops.
  IdSet fitting;     ///< The targets for which shared memory has room.
  int64_t fittingBytes = 0, fittingElements = 0;
  double fittingUpdates = 0;
  Setting<bool> takesCopies;
  Number threads, steps, team, copies;
};

GpuScatter::GpuScatter(const Problem &problem, Scatter found)
    : problem(problem), scatter(std::move(found)) {
  count = extentOf(scatter.points) * (scatter.column ? extentOf(scatter.column) : 1);
  for (const For &loop : llvm::ArrayRef(scatter.loops).take_front(flattened))
    count *= extentOf(loop.var);
  std::vector<UpdatedArray> targets = scatter.targets;
  std::ranges::sort(targets, {}, [&](const UpdatedArray &target) {
    return std::pair(problem.symbols[target.array].bytes(), target.array);
  });
  for (const UpdatedArray &target : targets) {
    const Array &array = problem.symbols[target.array];
    const int64_t bytes = roundUp(array.bytes(), bankRowBytes);
    if (array.size == 1 || fittingBytes + bytes > sharedLimit)
      continue;
    fitting.insert(target.array);
    fittingBytes += bytes;
    fittingElements += array.size;
    fittingUpdates += scatter.updatesOf(target);
  }
}

void GpuScatter::declare(Knobs &knobs) {
  const int64_t row = flattened < scatter.loops.size() && count <= (1 << 29) / warpSize
                          ? static_cast<int64_t>(typicalTrips(scatter.loops[flattened]))
                          : 1;
  team = knobs.number("scatter_team", powersOfTwo(1, row, warpSize), scatter.column ? 1 : row);
  const int64_t total = count * team(knobs.defaults);
  threads = knobs.number("scatter_threads", powersOfTwo(warpSize, total, 1024), 256);
  const int64_t block = threads(knobs.defaults);

  // A block's copies pay where it makes several updates for each element that it has to merge.
  // Its threads take as many iterations as that needs, while blocks for the whole card remain.
  constexpr double updatesOfElement = 4;
  const double ofStep = fittingUpdates / static_cast<double>(total) * static_cast<double>(block);
  const double needed = updatesOfElement * static_cast<double>(fittingElements);
  const int64_t mostSteps = std::max<int64_t>(total / block / largeCardSms, 1);
  const bool copiesPay = !fitting.empty() && ofStep * static_cast<double>(mostSteps) >= needed;
  std::vector<std::pair<std::string, bool>> methods{{"atomics", false}};
  if (!fitting.empty())
    methods.emplace_back("copies", true);
  takesCopies = knobs.choice("scatter_by", methods, copiesPay ? 1 : 0);
  const int64_t filling = total / largeCardThreads;
  steps = knobs.number(
      "scatter_steps", powersOfTwo(1, total / warpSize, 1024),
      copiesPay ? std::max(filling, std::min(static_cast<int64_t>(2 * needed / ofStep), mostSteps))
                : std::min<int64_t>(filling, 4));
  // The lanes of a warp collide unless the copies have some hundred elements between them.
  constexpr int64_t fewCollisions = 256;
  copies = knobs.number(
      "scatter_copies",
      powersOfTwo(1, warpSize,
                  std::min(warpSize, sharedLimit / std::max<int64_t>(fittingBytes, 1))),
      scatter.column ? 1 : fewCollisions / std::max<int64_t>(fittingElements, 1),
      knobs.is(takesCopies, true));
}

std::optional<std::string> GpuScatter::whyIllegal(const Config &config) const {
  const int64_t total = count * team(config);
  return firstExceeded(
      {{"iterations of a block", threads(config) * steps(config), std::max(2 * total, warpSize)},
       {"blocks", ceilDiv(total, threads(config) * steps(config)), GpuLimits::gridX}});
}

std::vector<ScheduledKernel> GpuScatter::apply(const Config &config, Symbols &symbols) const {
  for (const ArrayId array : scatter.passed)
    symbols[array].memory = Memory::Global;
  const Shape shape{threads(config), steps(config), team(config), copies(config),
                    takesCopies(config) ? fitting : IdSet()};
  std::vector<ScheduledKernel> kernels;
  auto addAlone = [&](const Block &body) {
    if (!body.empty())
      kernels.push_back(blockPerTile({}, symbols.addVariable({0, 0}), body, symbols));
  };
  addAlone(scatter.before);
  kernels.push_back(Builder(problem, scatter, shape, symbols).kernel());
  addAlone(scatter.after);
  return kernels;
}

} // namespace

std::unique_ptr<Family> makeGpuScatter(const Problem &problem) {
  std::optional<Scatter> scatter = Scatter::of(problem.nest, problem.symbols, problem.precision);
  // An atomic update of a narrow element takes the whole word, which must lie inside the array.
  auto endsInsideWord = [&](const UpdatedArray &target) {
    return problem.symbols[target.array].bytes() % 4 != 0;
  };
  if (!scatter || flattenedLoops(*scatter, problem.nest) == 0 ||
      llvm::any_of(scatter->targets, endsInsideWord))
    return nullptr;
  return std::make_unique<GpuScatter>(problem, std::move(*scatter));
}

} // namespace lowtune
