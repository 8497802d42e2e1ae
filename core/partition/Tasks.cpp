// Cuts the nests of a program out as tasks in canonical form.
#include "core/AlternativeSpace.h"
#include "core/Error.h"
#include "core/Identity.h"
#include "core/PlainFamily.h"
#include "core/analysis/Access.h"
#include "core/analysis/Contraction.h"
#include "core/analysis/Liveness.h"
#include "core/analysis/Profile.h"
#include "core/ir/Renumber.h"
#include "core/ir/Size.h"
#include "core/partition/ColdBuffers.h"
#include "core/partition/Constants.h"
#include "core/partition/Partition.h"
#include "core/partition/Verdicts.h"
#include "core/source/TaskSource.h"

#include <set>

namespace lowtune::ir {
namespace {

/// Of its main operation: the store that runs most often, and of those the largest.
Origin originOf(const Nest &nest) {
  Origin origin{.location = nest.locations.empty() ? "" : nest.locations.front()};
  std::pair<double, int64_t> most;
  auto visit = [&](auto &self, const Block &block, double runs) -> void {
    for (const Stmt &stmt : block) {
      const auto *loop = stmt.as<For>();
      for (const Block *inner : stmt.blocks())
        self(self, *inner, loop ? runs * static_cast<double>(extentOf(loop->var)) : runs);
      const auto *store = stmt.as<Store>();
      if (!store || !store->origin)
        continue;
      if (const std::pair weight(runs, sizeOf(stmt)); weight > most) {
        most = weight;
        origin = *store->origin;
      }
    }
  };
  visit(visit, nest.body, 1);
  return origin;
}

class Extractor {
public:
  Extractor(const Function &program, Precision precision, Program &result)
      : program(program), precision(precision), result(result) {}

  void run();

private:
  std::vector<Step> stepsOf(const Block &block, int64_t count);
  Repeat repeatOf(const For &loop, int64_t count);
  Launch launchOf(const Nest &nest, int64_t count);
  Function cutOut(Nest nest, Launch &launch);
  std::vector<std::optional<IntRange>> givenRanges(const Function &task, const Launch &launch,
                                                   const Nest &nest);
  void listHostLoops(std::vector<LoopVerdict> &verdicts, bool isFirstLaunch);
  int bufferOf(ArrayId array);
  Bound boundOf(const Expr &bound);

  const Function &program;
  Precision precision;
  Program &result;
  std::vector<const For *> hostLoops;
  std::vector<const Stmt *> hostSteps; ///< Those, and the Whiles among them.
  std::set<const Stmt *> listed;
  Substitution typical;
  std::map<ArrayId, int> buffers;
  std::map<std::string, int> taskWithKey;
  IdSet overwritten; ///< The buffers that the launches so far write.
};

int Extractor::bufferOf(ArrayId array) {
  const auto [entry, isNew] = buffers.emplace(array, result.plan.buffers.size());
  if (isNew)
    result.plan.buffers.push_back(program.symbols[array]);
  return entry->second;
}

Bound Extractor::boundOf(const Expr &bound) {
  if (const std::optional<int64_t> known = asConstant(bound))
    return {.constant = *known};
  return {.buffer = bufferOf(*bound->reads.begin())};
}

Function Extractor::cutOut(Nest nest, Launch &launch) {
  Function task;
  std::map<ArrayId, ArrayId> arrays;
  const std::vector<Access> accesses = accessesOf(nest.body);
  const IdSet writes = effectsOf(nest.body).writes;
  for (const bool isPrivate : {false, true}) {
    for (const Access &access : accesses) {
      const Array &array = program.symbols[access.array];
      if (program.symbols.isPrivate(access.array) != isPrivate || arrays.contains(access.array))
        continue;
      const ArrayId id =
          task.symbols.addTemporary(array.element, array.size, array.memory, array.name);
      arrays[access.array] = id;
      launch.once |= array.isPrepared && writes.contains(access.array);
      if (!isPrivate) {
        task.symbols[id].role = BufferRole::Argument;
        task.symbols[id].isFixed = isFixed(array);
        launch.buffers.push_back(bufferOf(access.array));
      }
    }
  }
  nest.body = redirect(std::move(nest.body), [&](ArrayId id, const Expr &index) {
    return arrays.contains(id) ? std::optional(std::pair(arrays.at(id), index)) : std::nullopt;
  });

  shiftLoops(nest.body);
  Substitution values;
  const IdSet used = varsOf(nest.body);
  for (const For *loop : hostLoops) {
    const VarId id = loop->var->id();
    if (!used.contains(id))
      continue;
    values[id] = task.symbols.addVariable(loop->var->range);
    task.counters.push_back({values[id], *asConstant(typical.at(id))});
    launch.counters.push_back(id);
  }
  for (Expr &var : nest.loops) {
    const VarId id = var->id();
    values[id] = var = task.symbols.addVariable(var->range);
  }
  nest.body = substitute(std::move(nest.body), values);
  renumberLoops(nest.body, task.symbols);
  // The mark is part of the key, so it stays only where a schedule has a use for it.
  const std::optional<Contraction> product = Contraction::of(nest, task.symbols);
  const IdSet operands =
      product && task.counters.empty() && !launch.once ? product->update->reads : IdSet();
  for (ArrayId id = 0; id < task.symbols.arrayCount(); ++id)
    task.symbols[id].isFixed &= operands.contains(id);
  task.body.emplace_back(std::move(nest));
  return task;
}

/// For each buffer of the task, its range from --arg. Refuses one that leaves an array's bounds.
std::vector<std::optional<IntRange>>
Extractor::givenRanges(const Function &task, const Launch &launch, const Nest &nest) {
  const std::vector<Parameter> &arguments = result.signature.arguments;
  const IdSet writes = effectsOf(task.body).writes;
  std::vector<std::optional<IntRange>> ranges(launch.buffers.size());
  for (ArrayId id = 0; id < std::ssize(ranges); ++id) {
    const int position = launch.buffers[id];
    if (writes.contains(id))
      overwritten.insert(position);
    if (position >= std::ssize(arguments) || !arguments[position].range)
      continue;
    const IntRange given = *arguments[position].range;
    if (!leavesBounds(id, given, task)) {
      ranges[id] = given;
      continue;
    }
    // The subscripts may never see the caller's values; the task then keeps its own range.
    if (overwritten.contains(position) ||
        llvm::any_of(hostLoops, [](const For *loop) { return !loop->staticExtent(); }))
      continue;
    const std::optional<IntRange> safe = widestSafeRange(id, given, task);
    throw UnsafeRange(
        concat(nest.locations.empty() ? "@" + result.signature.name : nest.locations.front(),
               ": --arg ", arguments[position].name, "=", given.lo, "..", given.hi,
               " takes a subscript out of bounds; ",
               safe ? concat("the widest range that is safe here is ", safe->lo, "..", safe->hi)
                    : "give a range that keeps it inside its array"));
  }
  return ranges;
}

/// A task lists the host loops of its first launch, and those that no task has listed yet.
void Extractor::listHostLoops(std::vector<LoopVerdict> &verdicts, bool isFirstLaunch) {
  for (const Stmt *loop : llvm::reverse(hostSteps))
    if (const std::optional<LoopVerdict> verdict = verdictOnHostLoop(*loop))
      if (listed.insert(loop).second || isFirstLaunch)
        verdicts.insert(verdicts.begin(), *verdict);
}

Launch Extractor::launchOf(const Nest &nest, int64_t count) {
  Origin origin = originOf(nest);
  Launch launch{.location = std::move(origin.location), .layer = std::move(origin.layer)};
  Function code = cutOut(nest, launch);
  Task task{.source = sourceOf(code), .precision = precision};
  if (parseAlternatives(result.partition).asWritten)
    task.source.insert(0, asWrittenMark);
  // A range that sets how much work is done makes times incomparable with those of another.
  const std::vector<std::optional<IntRange>> given = givenRanges(code, launch, nest);
  std::map<int, IntRange> steering;
  for (const ArrayId id : steeringArrays(code))
    if (id < std::ssize(given) && given[id])
      steering[id] = *given[id];
  task.key = taskKey(task.source, precision, steering);

  const auto [entry, isNew] = taskWithKey.emplace(task.key, result.tasks.size());
  launch.kernel = entry->second;
  if (isNew) {
    analyzeTask(code, precision);
    profile(code, task);
    result.tasks.push_back(std::move(task));
    result.loops.push_back(verdictsOn(*only<Nest>(code.body), nest, code.symbols, precision));
  }
  listHostLoops(result.loops[launch.kernel], isNew);
  Task &stored = result.tasks[launch.kernel];
  stored.count += count;
  for (auto [own, position, wanted] : llvm::zip_equal(stored.buffers, launch.buffers, given)) {
    // A range that the user gave stands; otherwise the program's data must suit every task.
    const std::vector<Parameter> &arguments = result.signature.arguments;
    Buffer &buffer = result.plan.buffers[position];
    if (wanted)
      own.range = wanted;
    if (position < std::ssize(arguments) && arguments[position].range)
      buffer.range = arguments[position].range;
    else if (own.range && (!buffer.range || own.range->hi < buffer.range->hi))
      buffer.range = own.range;
    buffer.ascends |= own.ascends;
  }
  return launch;
}

Repeat Extractor::repeatOf(const For &loop, int64_t count) {
  // The middle of the bounds as the outer counters leave them; see Counter::typical.
  const IntRange box = loop.var->range;
  const int64_t lo = std::max(box.lo, substitute(loop.sourceBounds.first, typical)->range.lo);
  const int64_t hi = std::min(box.hi, substitute(loop.sourceBounds.second, typical)->range.hi - 1);
  const bool isKnown = IntRange{-(1 << 30), 1 << 30}.contains({lo, hi});
  typical[loop.var->id()] =
      isKnown ? lo + std::max<int64_t>(hi - lo, 0) / 2 : std::clamp<int64_t>(0, box.lo, box.hi);
  const int64_t trips =
      loop.staticExtent().value_or(isKnown ? std::max<int64_t>(hi - lo + 1, 1) : 1);

  hostLoops.push_back(&loop);
  Repeat repeat{
      loop.var->id(), boundOf(loop.begin), boundOf(loop.end),
      stepsOf(loop.body, llvm::SaturatingMultiply<std::uint64_t>(count, trips) & INT64_MAX)};
  hostLoops.pop_back();
  return repeat;
}

std::vector<Step> Extractor::stepsOf(const Block &block, int64_t count) {
  std::vector<Step> steps;
  for (const Stmt &stmt : block) {
    if (const auto *nest = stmt.as<Nest>()) {
      steps.emplace_back(launchOf(*nest, count));
      continue;
    }
    hostSteps.push_back(&stmt);
    if (const auto *loop = stmt.as<For>())
      steps.emplace_back(repeatOf(*loop, count));
    else
      steps.emplace_back(
          Repeat{.body = stepsOf(stmt.as<While>()->body, count),
                 .whileBuffer = bufferOf(*stmt.as<While>()->condition->reads.begin())});
    hostSteps.pop_back();
  }
  return steps;
}

void Extractor::run() {
  const Symbols &symbols = program.symbols;
  for (ArrayId array = 0; array < symbols.arrayCount() && symbols[array].isExternal(); ++array)
    bufferOf(array);
  result.plan.steps = stepsOf(program.body, 1);
  const IdSet read = flowOf(program.body, symbols).exposed,
              written = effectsOf(program.body).writes;
  for (const auto &[array, position] : buffers) {
    result.plan.buffers[position].read = read.contains(array);
    result.plan.buffers[position].written = written.contains(array);
  }
}

} // namespace

void extractTasks(const Function &program, Precision precision, Program &result) {
  Extractor(program, precision, result).run();
  markColdBuffers(result);
}

} // namespace lowtune::ir
