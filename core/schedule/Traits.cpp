#include "core/schedule/Traits.h"

#include "core/analysis/Access.h"
#include "core/schedule/Jam.h"

#include <numeric>

namespace lowtune::ir {

static bool hasGaps(const Expr &index, const Expr &var) {
  const std::optional<int64_t> stride = strideOf(index, var);
  return stride != 0 && stride != 1;
}

bool hasGaps(const Block &block, const Expr &var) {
  return llvm::any_of(accessesOf(block),
                      [&](const Access &access) { return hasGaps(access.index, var); });
}

double scatterCost(const Problem &problem, const Expr &var) {
  // One access for each lane of a typical vector. A loop shorter than that leaves lanes idle.
  constexpr double gapPenalty = 8;
  double cost = 0;
  for (const Access &access : accessesOf(problem.nest.body)) {
    if (problem.symbols.isPrivate(access.array))
      continue;
    const Expr along = var || access.loops.empty() ? var : access.loops.back();
    const double idle =
        along ? std::max(1.0, gapPenalty / static_cast<double>(extentOf(along))) : gapPenalty;
    const double gaps =
        along && hasGaps(access.index, along) ? gapPenalty + (access.isWrite ? 1 : 0) : 1;
    cost += static_cast<double>(std::min<int64_t>(extentOf(access.loops), 1 << 20)) *
            std::max(idle, gaps);
  }
  return cost;
}

/// The arithmetic of subscripts that each lane works out for itself. A little of it is part of what
/// an access with gaps costs.
static int64_t longSubscripts(const Block &body, const Expr &var) {
  constexpr int64_t little = 64;
  int64_t longest = 0;
  for (const Access &access : accessesOf(body)) {
    const Expr along = var || access.loops.empty() ? var : access.loops.back();
    int64_t nodes = 0;
    if (along && hasGaps(access.index, along))
      walk(access.index, [&](const Expr &part) {
        nodes += part.is<Op>() || part.is<Div>() || part.is<Mod>();
        return true;
      });
    longest = std::max(longest, nodes);
  }
  return longest > little ? longest : 0;
}

int64_t codeSize(const Problem &problem, const Expr &var, int64_t lanes) {
  // The instructions of a polynomial with its range reduction, roughly.
  constexpr int64_t libraryFunction = 25;
  int64_t size = longSubscripts(problem.nest.body, var) * lanes;
  walkExprs(problem.nest.body, [&](const Expr &expr) {
    if (const auto *op = expr.as<Op>())
      size += op->opcode >= Opcode::Cbrt ? libraryFunction : 1;
  });
  for (const Access &access : accessesOf(problem.nest.body)) {
    const Expr along = var || access.loops.empty() ? var : access.loops.back();
    size += along && hasGaps(access.index, along) ? 2 * lanes : 1;
  }
  // Lanes that disagree on a loop's bounds each get a copy of it.
  bool diverges = false;
  walk(problem.nest.body, [&](const Stmt &stmt) {
    const For *loop = stmt.as<For>();
    diverges |= stmt.as<While>() ||
                (var && loop && (loop->begin->vars | loop->end->vars).contains(var->id()));
  });
  return diverges ? size * lanes : size;
}

int typicalElementBytes(const Problem &problem) {
  std::map<int, double> weights{{4, 0}};
  for (const Access &access : accessesOf(problem.nest.body))
    if (!problem.symbols.isPrivate(access.array) && !access.index->vars.empty())
      weights[byteSize(problem.symbols[access.array].element)] +=
          static_cast<double>(extentOf(access.loops));
  return llvm::max_element(weights, llvm::less_second())->first;
}

int64_t widestVector(const Target &target, int64_t elementBytes) {
  // A GPU's widest access is 16 bytes. The caps bound the code where each lane needs its own.
  return target.isCuda() ? std::min<int64_t>(8, 16 / elementBytes)
                         : std::min<int64_t>(32, target.cpu.vectorBits / 8 / elementBytes);
}

int64_t privateBytes(const Problem &problem) {
  int64_t bytes = 0;
  for (ArrayId array : privatesOf(problem.nest.body, problem.symbols))
    bytes += problem.symbols[array].bytes();
  return bytes;
}

int64_t longestDistributableLoop(const Block &block, bool innermostOnly) {
  int64_t longest = 0;
  walk(block, [&](const Stmt &stmt) {
    const For *loop = stmt.as<For>();
    if (loop && loop->kind != LoopKind::Sequential && !(innermostOnly && hasLoops(loop->body)))
      longest = std::max(longest, std::min<int64_t>(extentOf(loop->var), int64_t{1} << 40));
  });
  return longest;
}

int64_t longestUnrollableLoop(const Block &block) {
  int64_t longest = 0;
  walk(block, [&](const Stmt &stmt) {
    if (const For *loop = stmt.as<For>(); loop && !hasLoops(loop->body))
      longest = std::max(longest, loop->staticExtent().value_or(0));
  });
  return longest;
}

std::optional<TransposedLoads> TransposedLoads::of(const Problem &problem) {
  // Each takes a square of registers or of shared memory.
  constexpr std::size_t mostLoads = 4;
  const Nest &nest = problem.nest;
  const IdSet written = effectsOf(nest.body).writes;
  for (int across = 0; !hasLoops(nest.body) && across + 1 < std::ssize(nest.loops); ++across) {
    TransposedLoads found{.loop = across};
    for (const Access &access : accessesOf(nest.body)) {
      const Expr load = problem.symbols.load(access.array, access.index);
      if (access.unconditional && load->type.element != Scalar::I1 &&
          !load->reads.intersects(written) && strideOf(access.index, nest.loops[across]) == 1 &&
          strideOf(access.index, nest.loops.back()) > 1 && found.loads.size() < mostLoads &&
          !llvm::is_contained(found.loads, load))
        found.loads.push_back(load);
    }
    if (!found.loads.empty())
      return found;
  }
  return std::nullopt;
}

std::vector<std::pair<std::string, std::vector<int>>> loopOrders(std::size_t loops) {
  std::vector<int> order(loops);
  std::iota(order.begin(), order.end(), 0);
  std::vector<std::pair<std::string, std::vector<int>>> orders;
  do {
    std::string name;
    for (int loop : order)
      name += (name.empty() ? "" : ".") + std::to_string(loop);
    orders.emplace_back(name, order);
  } while (std::next_permutation(order.end() - std::min<std::ptrdiff_t>(loops, 3), order.end()));
  return orders;
}

} // namespace lowtune::ir
