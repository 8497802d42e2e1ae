// The CPU schedule for updates through data. There are three ways to keep the threads apart:
//
//   copies    thread t: for its i { copy[t, b[i]] += x[i] }      then h[e] += copy[0.., e]
//   owners    thread t: for all i { if b[i] is t's { h[b[i]] += x[i] } }
//   atomics   thread t: for its i { atomically h[b[i]] += x[i] }
//
// Neighbouring iterations of a thread may take different copies too, so that an update need not
// wait for the store of the one before it.
#include "core/analysis/Access.h"
#include "core/analysis/Dependence.h"
#include "core/analysis/Scatter.h"
#include "core/analysis/SparseRows.h"
#include "core/ir/Atomics.h"
#include "core/schedule/Loops.h"
#include "core/schedule/Traits.h"
#include "core/schedule/cpu/Shares.h"
#include "core/schedule/cpu/StagedUpdates.h"
#include "core/schedule/cpu/Tiling.h"

#include <numeric>

namespace lowtune {
namespace {

using namespace ir;

enum class Method : std::uint8_t { Copies, Owners, Atomics };

struct Shape {
  Method method = Method::Copies;
  int64_t threads = 1, copies = 1;
  int64_t jam = 1;   ///< Iterations that run their inner loops together.
  int64_t lanes = 1; ///< Of the loops in the body, or with none of the staged subscripts.
  Balance balance = Balance::Even;
  bool isStaged = false;
  std::size_t shared = 0; ///< The position of the loop that the threads share.
};

/// Several copies for one thread pay only while they all stay in its L1 cache.
constexpr int64_t smallArrayBytes = 16 << 10;

For loopOver(const Expr &var, Block body = {}) {
  return {.var = var, .begin = var->range.lo, .end = var->range.hi + 1, .body = std::move(body)};
}

/// The points, and then the loops.
std::vector<For> loopsOf(const Scatter &scatter) {
  std::vector<For> loops;
  loops.reserve(scatter.points.size() + scatter.loops.size());
  for (const Expr &var : scatter.points)
    loops.push_back(loopOver(var));
  llvm::append_range(loops, scatter.loops);
  return loops;
}

SharedLoop sharedLoop(const Scatter &scatter, std::size_t position) {
  const std::vector<For> loops = loopsOf(scatter);
  SharedLoop shared{loops[position].var, loops[position].begin, loops[position].end};
  if (position + 1 < loops.size() && asBoolean(scatter.guard) == true)
    shared.weighBy(loops[position + 1]);
  return shared;
}

/// for j { if c { ... } }  =>  if c { for j { ... } }, where c is the same for all j.
Block unswitched(Block block) {
  for (Stmt &stmt : block) {
    for (Block *inner : stmt.blocks())
      *inner = unswitched(std::move(*inner));
    auto *loop = stmt.as<For>();
    If *test = loop && loop->staticExtent() > 0 ? only<If>(loop->body) : nullptr;
    if (!test || !test->otherwise.empty() || test->condition->vars.contains(loop->var->id()))
      continue;
    const Expr condition = test->condition;
    loop->body = Block(std::move(test->then));
    stmt = If{condition, {stmt}, {}};
  }
  return block;
}

/// The copies of one target, for all threads.
struct Copies {
  ArrayId array = 0;
  int64_t ofThread = 1;
  int64_t stride = 0, threadStride = 0;
  int64_t firstThread = 0; ///< With 1, thread 0 updates the target itself.

  Expr start(const Expr &thread, const Expr &copy) const {
    return (thread - firstThread) * threadStride + copy * stride;
  }
};

class Builder {
public:
  Builder(const Problem &problem, const Scatter &scatter, const Shape &shape, Symbols &symbols);
  std::vector<ScheduledKernel> kernels();

private:
  void addCopies(const UpdatedArray &target);
  Block share(const Expr &who);
  Block loopsFrom(std::size_t position);
  Block innermost(For loop);
  Block unrolled(const For &loop, int64_t factor);
  Block update(const UpdatedArray &target, const Expr &index, const Expr &term, int64_t turn);
  int64_t ownedRun(const UpdatedArray &target) const;
  Nest merge(const UpdatedArray &target);
  const Copies *copiesInUse(ArrayId target) const;
  bool runsAllIterations() const {
    return shape.method == Method::Owners && shape.shared >= scatter.points.size();
  }
  int64_t ownedColumns() const;

  const Problem &problem;
  const Scatter &scatter;
  const Shape &shape;
  Symbols &symbols;
  const std::vector<For> loops = loopsOf(scatter);
  std::map<ArrayId, Copies> copies;
  Expr thread; ///< Of the code that is being built.
};

Builder::Builder(const Problem &problem, const Scatter &scatter, const Shape &shape,
                 Symbols &symbols)
    : problem(problem), scatter(scatter), shape(shape), symbols(symbols) {
  for (const ArrayId array : scatter.passed)
    symbols[array].memory = Memory::Global;
  for (const UpdatedArray &target : scatter.targets)
    if (shape.method == Method::Copies ||
        (shape.method == Method::Atomics && symbols[target.array].size == 1))
      addCopies(target);
}

void Builder::addCopies(const UpdatedArray &target) {
  const Array array = symbols[target.array];
  const bool needsSpare = shape.isStaged && hasConditionalUpdates(scatter.body, scatter.targets);
  Copies made{.ofThread = array.bytes() <= smallArrayBytes ? shape.copies : 1};
  made.firstThread = made.ofThread == 1 && !needsSpare && array.bytes() > smallArrayBytes ? 1 : 0;
  if (shape.threads == 1 && made.ofThread == 1 && !needsSpare)
    return;
  // The spare line also keeps equal elements of two copies out of one set of the cache.
  const int64_t line = cacheLineBytes / byteSize(array.element);
  made.stride = roundUp(array.size, line) + line;
  made.threadStride = made.ofThread * made.stride + pageBytes / byteSize(array.element);
  made.array = symbols.addTemporary(
      array.element, made.threadStride * (shape.threads - made.firstThread), Memory::Global);
  copies[target.array] = made;
}

const Copies *Builder::copiesInUse(ArrayId target) const {
  const auto found = copies.find(target);
  return found == copies.end() || asConstant(thread + 1) == found->second.firstThread
             ? nullptr
             : &found->second;
}

/// Owners of long rows each take a slice of all rows, which needs no test. Gives its width, or 0.
int64_t Builder::ownedColumns() const {
  constexpr int64_t narrowest = 64, granule = 16;
  if (!runsAllIterations() || !scatter.column ||
      !llvm::is_contained(problem.nest.loops, scatter.column) ||
      extentOf(scatter.column) < narrowest * shape.threads)
    return 0;
  return roundUp(ceilDiv(extentOf(scatter.column), shape.threads), granule);
}

/// How many neighbouring elements have one owner: whole rows, and a cache line at least.
int64_t Builder::ownedRun(const UpdatedArray &target) const {
  int64_t row = 0;
  for (const Access &access : accessesOf(scatter.body))
    for (const auto &[atom, coefficient] : linear(access.index).terms)
      if (access.array == target.array && !atom->reads.empty())
        row = std::gcd(row, coefficient);
  return roundUp(cacheLineBytes / byteSize(symbols[target.array].element),
                 std::max<int64_t>(row, 1));
}

Block Builder::update(const UpdatedArray &target, const Expr &index, const Expr &term,
                      int64_t turn) {
  auto plain = [&](ArrayId array, const Expr &at) -> Block {
    return {Store{array, at, target.combine(symbols.load(array, at), term)}};
  };
  if (const Copies *own = copiesInUse(target.array))
    return plain(own->array, own->start(thread, turn % own->ofThread) + index);
  if (runsAllIterations() && ownedColumns() == 0)
    return when(less((index / ownedRun(target) - thread) % shape.threads, 1),
                plain(target.array, index));
  if (shape.method != Method::Atomics)
    return plain(target.array, index);
  const auto [condition, counted] = target.guardOf(term);
  const bool bySwap = isFloat(term->type.element) || !hasAtomicInstruction(target.op);
  return when(condition, {atomicUpdate(target.array, index, target.op, counted, bySwap)});
}

/// Neighbouring iterations take the copies in turn, or are jammed. Their updates may then
/// interleave, but each is one statement.
Block Builder::unrolled(const For &loop, int64_t factor) {
  auto iteration = [&](const Expr &value, int64_t turn) {
    const Block body = substitute(loop.body, {{loop.var->id(), value}});
    return rewriteUpdates(body, scatter.targets,
                          [&](const UpdatedArray &target, const Expr &index, const Expr &term) {
                            return update(target, index, term, turn);
                          });
  };
  For rest = loop;
  rest.kind = LoopKind::Sequential;
  rest.body = iteration(loop.var, 0);
  if (factor == 1)
    return {std::move(rest)};
  const Expr trips = maximum(loop.end - loop.begin, 0) / factor;
  Block block = repeat(symbols, 0, trips, [&](const Expr &trip) {
    if (shape.jam > 1) {
      std::vector<Group> groups;
      for (const Substitution &point : consecutive(loop.var, loop.begin + trip * factor, factor))
        groups.push_back({point});
      return Jam(symbols, TargetKind::Cpu, 1, privatesOf(rest.body, symbols))(rest.body, groups);
    }
    Block body;
    for (int64_t turn = 0; turn < factor; ++turn)
      append(body, iteration(loop.begin + trip * factor + turn, turn));
    return body;
  });
  rest.begin = loop.begin + trips * factor;
  append(block, when(less(rest.begin, rest.end), {rest}));
  return block;
}

Block Builder::innermost(For loop) {
  constexpr int64_t usualUnroll = 4;
  loop.body = scatter.body;
  loop.locals = scatter.locals;
  const int64_t factor = std::max(shape.copies, usualUnroll);
  if (shape.isStaged)
    return stageUpdates(loop, scatter.targets, shape.lanes, symbols,
                        [&](const For &updates) { return unrolled(updates, factor); });
  if (scatter.column) {
    For across = loopOver(scatter.column, std::move(loop.body));
    across.locals = std::exchange(loop.locals, {});
    across.kind = LoopKind::Parallel;
    if (const int64_t width = ownedColumns(); width > 0) {
      across.begin = thread * width;
      across.end = minimum(across.begin + width, across.end);
    }
    loop.body = {std::move(across)};
  }
  const bool isTight = !hasLoops(loop.body) && !SparseRow::of(loops.back()) &&
                       codeSize(problem) <= 64 && shape.method == Method::Copies;
  Block block = unswitched(unrolled(loop, isTight ? factor : shape.copies * shape.jam));
  if (shape.lanes == 1)
    return block;
  return unrollInnermost(vectorizeInnermost(std::move(block), shape.lanes, 2, symbols),
                         codeSize(problem) <= 64 ? usualUnroll : 1, symbols);
}

Block Builder::loopsFrom(std::size_t position) {
  auto run = [&](const Expr &begin, const Expr &end) -> Block {
    For loop{.var = loops[position].var, .begin = begin, .end = end};
    if (position + 1 == loops.size())
      return innermost(std::move(loop));
    loop.body = loopsFrom(position + 1);
    return {std::move(loop)};
  };
  const int64_t sharing = position == shape.shared && !runsAllIterations() ? shape.threads : 1;
  return when(
      position == scatter.points.size() ? scatter.guard : boolean(true),
      forEachRun(sharedLoop(scatter, position), shape.balance, thread, sharing, symbols, run));
}

Block Builder::share(const Expr &who) {
  thread = who;
  Block block;
  for (const UpdatedArray &target : scatter.targets) {
    const Copies *own = copiesInUse(target.array);
    if (!own)
      continue;
    const Expr element = symbols.addVariable({0, own->ofThread * own->stride - 1});
    For fill =
        loopOver(element, {Store{own->array, own->start(who, 0) + element, target.identity}});
    fill.kind = LoopKind::Parallel;
    const int64_t lanes = widestVector(problem.target, byteSize(symbols[own->array].element));
    append(block, vectorizeInnermost({std::move(fill)}, lanes, 1, symbols));
  }
  append(block, loopsFrom(0));
  return block;
}

Nest Builder::merge(const UpdatedArray &target) {
  const Copies &all = copies.at(target.array);
  const Expr element = symbols.addVariable({0, symbols[target.array].size - 1});
  const ArrayId total = symbols.addTemporary(symbols[target.array].element, 1, Memory::Private);
  const Expr sum = symbols.load(total), old = symbols.load(target.array, element);
  Nest nest{.loops = {element}, .body = {Store{total, 0, target.identity}}, .locations = {""}};
  append(nest.body, repeat(symbols, all.firstThread, shape.threads, [&](const Expr &who) {
           return repeat(symbols, 0, all.ofThread, [&](const Expr &copy) -> Block {
             const Expr part = symbols.load(all.array, all.start(who, copy) + element);
             return {Store{total, 0, binary(target.op, sum, part)}};
           });
         }));
  const Expr term = isFloat(sum->type.element)
                        ? select(target.differsFromIdentity(sum), sum, target.identity)
                        : sum;
  nest.body.emplace_back(Store{target.array, element, target.combine(old, term)});
  return nest;
}

std::vector<ScheduledKernel> Builder::kernels() {
  ScheduledKernel work;
  Expr who = 0;
  if (shape.threads > 1)
    who = work.blocks.emplace_back(symbols.addVariable({0, shape.threads - 1}));
  work.body = share(who);
  if (llvm::any_of(copies, [](const auto &entry) { return entry.second.firstThread == 1; }))
    work.body = when(less(who, 1), share(0), std::move(work.body));

  std::vector<ScheduledKernel> all;
  if (!scatter.before.empty())
    all.push_back({.body = scatter.before});
  all.push_back(std::move(work));
  for (const UpdatedArray &target : scatter.targets)
    if (copies.contains(target.array))
      llvm::append_range(all, defaultKernels(merge(target), problem, symbols));
  if (!scatter.after.empty())
    all.push_back({.body = scatter.after});
  return all;
}

class CpuScatter : public Family {
public:
  CpuScatter(const Problem &problem, Scatter found);

  std::string name() const override { return "scatter"; }
  int merit() const override { return 2; }
  void declare(Knobs &knobs) override;
  std::optional<std::string> whyIllegal(const Config &config) const override;
  std::vector<ScheduledKernel> apply(const Config &config, Symbols &symbols) const override;

private:
  void declareThreadsAndMethod(Knobs &knobs);
  Shape shapeOf(const Config &config) const;
  bool isFlat() const { return !scatter.column && !hasLoops(scatter.body); }
  bool canStage() const;

  /// More memory than this for copies is more than a library should take.
  static constexpr int64_t copyBytesLimit = 256 << 20;
  static constexpr int64_t codeLimit = 800;

  const Problem &problem;
  const Scatter scatter;
  const int64_t size = std::max<int64_t>(codeSize(problem), 1);
  std::size_t shared = 0;
  int64_t elements = 0, bytes = 0; ///< Of all targets.
  double updates = 0;
  Number threads, copies, lanes, jam;
  Setting<Method> method;
  Setting<Balance> balance;
};

CpuScatter::CpuScatter(const Problem &problem, Scatter found)
    : problem(problem), scatter(std::move(found)) {
  for (const UpdatedArray &target : scatter.targets) {
    elements += problem.symbols[target.array].size;
    bytes += problem.symbols[target.array].bytes();
    updates += scatter.updatesOf(target);
  }
  // The outermost loop that divides about evenly, or else the longest.
  const std::vector<For> loops = loopsOf(scatter);
  auto suitability = [&](const For &loop) {
    const double plenty = 8.0 * problem.target.threads;
    return loop.staticExtent().value_or(1) % problem.target.threads == 0
               ? plenty
               : std::min(typicalTrips(loop), plenty);
  };
  shared = std::ranges::max_element(loops, {}, suitability) - loops.begin();
}

bool CpuScatter::canStage() const {
  constexpr double mostUpdates = 8, shortestLoop = 32;
  return updates <= mostUpdates * scatter.iterations() && elements < (1 << 30) &&
         typicalTrips(scatter.loops.back()) >= shortestLoop;
}

void CpuScatter::declareThreadsAndMethod(Knobs &knobs) {
  // All owners run all iterations, so they may write nothing but their own elements.
  IdSet others = effectsOf(scatter.body).writes - scatter.locals - localsOf(scatter.body);
  for (const UpdatedArray &target : scatter.targets)
    others -= {target.array};
  const bool sharesPoints = shared < scatter.points.size();
  std::vector<std::pair<std::string, Method>> methods{{"copies", Method::Copies},
                                                      {"atomics", Method::Atomics}};
  if (sharesPoints || others.empty())
    methods.emplace_back("owners", Method::Owners);

  // A copy is filled and merged in vectors, which rows of updates are too.
  const int64_t most = problem.target.threads;
  const double work = std::max(updates, scatter.iterations() * static_cast<double>(size) / 4);
  const bool copiesPay = static_cast<double>(elements * most * (isFlat() ? 1 : 8)) <= work &&
                         bytes * most <= copyBytesLimit;
  const bool ownersPay = sharesPoints || (!copiesPay && others.empty() && scatter.column &&
                                          extentOf(scatter.column) >= 32);
  threads = declareThreads(knobs, "scatter_threads", most, copiesPay || ownersPay ? work : 0);
  method = knobs.choice("scatter_by", methods, ownersPay ? 2 : 0, knobs.isNot(threads, 1));
}

void CpuScatter::declare(Knobs &knobs) {
  declareThreadsAndMethod(knobs);
  const Condition takesCopies = knobs.is(threads, 1) || knobs.is(method, Method::Copies);
  const bool isUneven = scatter.loops.size() > 1 && !scatter.loops.back().staticExtent();
  balance =
      declareBalance(knobs, "scatter_balance", sharedLoop(scatter, shared),
                     isUneven || !sparseRowsIn(scatter.body).empty(), knobs.isNot(threads, 1));

  const bool hasSmall = llvm::any_of(scatter.targets, [&](const UpdatedArray &target) {
    return problem.symbols[target.array].bytes() <= smallArrayBytes;
  });
  const bool collides =
      isFlat() && bytes <= smallArrayBytes / 4 && updates >= 64.0 * static_cast<double>(elements);
  copies =
      knobs.number("scatter_copies", powersOfTwo(1, hasSmall && !hasLoops(scatter.body) ? 8 : 1, 8),
                   collides && size * 4 <= codeLimit ? 4 : 1, takesCopies);

  // One iteration's search or sum is a chain, whose latency those of the others hide.
  bool hasChains = false;
  walk(scatter.body, [&](const Stmt &stmt) {
    const auto *loop = stmt.as<For>();
    hasChains |= loop && loop->kind != LoopKind::Parallel && loop->staticExtent();
  });
  const bool mayJam =
      hasChains && 4 * size <= codeLimit / 4 && privateBytes(problem) <= privateBytesLimit;
  jam = knobs.number("scatter_jam", powersOfTwo(1, mayJam ? 4 : 1, 4), 4);

  const int64_t widest = widestVector(problem.target, std::max(4, typicalElementBytes(problem)));
  const int64_t longest = isFlat() ? (canStage() ? widest : 1)
                                   : std::max(longestDistributableLoop(scatter.body, true),
                                              scatter.column ? extentOf(scatter.column) : 1);
  std::vector<int64_t> widths{1};
  if (longest > 1)
    llvm::append_range(widths, powersOfTwo(2, longest, widest));
  // Staging pays where it saves a branch, or more arithmetic than its own store and load.
  constexpr int64_t worthStaging = 8;
  const bool wantsLanes =
      !isFlat() || hasConditionalUpdates(scatter.body, scatter.targets) ||
      static_cast<double>(size) * scatter.iterations() >= worthStaging * updates;
  const bool hasRoom = bytes * threads(knobs.defaults) <= copyBytesLimit &&
                       (!isFlat() || updates >= static_cast<double>(elements));
  lanes = knobs.number("scatter_vector", widths, wantsLanes && (hasRoom || !isFlat()) ? widest : 1,
                       isFlat() ? takesCopies : Condition());
}

Shape CpuScatter::shapeOf(const Config &config) const {
  Shape shape{.method = threads(config) == 1 ? Method::Copies : method(config),
              .threads = threads(config),
              .jam = jam(config),
              .balance = balance(config),
              .shared = shared};
  if (shape.method == Method::Copies)
    shape.copies = copies(config);
  if (shape.method == Method::Copies || (shape.method == Method::Owners && !isFlat()))
    shape.lanes = lanes(config);
  shape.isStaged = isFlat() && shape.lanes > 1;
  return shape;
}

std::optional<std::string> CpuScatter::whyIllegal(const Config &config) const {
  const Shape shape = shapeOf(config);
  const int64_t whole =
      shape.method == Method::Copies ? shape.threads - (shape.isStaged ? 0 : 1) : 0;
  return firstExceeded(
      {{"bytes of copies", bytes * whole, copyBytesLimit},
       {"instructions in a trip", size * shape.copies, std::max(size, codeLimit)}});
}

std::vector<ScheduledKernel> CpuScatter::apply(const Config &config, Symbols &symbols) const {
  const Shape shape = shapeOf(config);
  return Builder(problem, scatter, shape, symbols).kernels();
}

} // namespace

std::unique_ptr<Family> makeCpuScatter(const Problem &problem) {
  std::optional<Scatter> scatter = Scatter::of(problem.nest, problem.symbols, problem.precision);
  return scatter ? std::make_unique<CpuScatter>(problem, std::move(*scatter)) : nullptr;
}

} // namespace lowtune
