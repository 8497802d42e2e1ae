#include "core/partition/Verdicts.h"

#include "core/analysis/Facts.h"
#include "core/analysis/Scatter.h"
#include "core/partition/Nests.h"

namespace lowtune::ir {

using Kind = LoopVerdict::Kind;

static LoopVerdict verdictOn(const While &loop) {
  return {loop.location, 0, Kind::Sequential,
          "it is not a counted loop" + (loop.reason.empty() ? "" : ", since " + loop.reason)};
}

/// Of a loop whose iterations are independent, and which did not become a loop of its nest. Inside
/// a nest with points, that is only news where the bounds are at fault.
static std::string whyNotInNest(const For &loop, const Nest &nest) {
  if (hasUsefulBox(loop))
    return nest.loops.empty() ? "it lies inside a task of one point" : "";
  if (llvm::is_contained(nest.locations, loop.location))
    return ""; // Its rows were dealt to the points.
  if (!isOpen(loop) || !(loop.begin->vars | loop.end->vars).empty())
    return "its bounds vary with data, so threads do not share it";
  return "no array bounds its trip count, so threads do not share it; --arg can fix its bounds";
}

static LoopVerdict verdictOn(const For &loop, const Nest &nest) {
  const int64_t extent = loop.staticExtent().value_or(0);
  if (loop.kind == LoopKind::Parallel)
    return {loop.location, extent, Kind::Parallel, whyNotInNest(loop, nest)};
  return {loop.location, extent,
          loop.kind == LoopKind::Reduction ? Kind::Reduction : Kind::Sequential, loop.reason};
}

std::vector<LoopVerdict> verdictsOn(const Nest &nest, const Nest &inProgram, const Symbols &symbols,
                                    Precision precision) {
  std::vector<LoopVerdict> verdicts;
  for (auto [var, location] : llvm::zip_equal(nest.loops, nest.locations))
    verdicts.push_back({location, extentOf(var), Kind::Parallel, ""});
  walk(nest.body, [&](const Stmt &stmt) {
    if (stmt.as<For>())
      verdicts.push_back(verdictOn(asReported(stmt, symbols, precision), nest));
    else if (const auto *repeated = stmt.as<While>())
      verdicts.push_back(verdictOn(*repeated));
  });
  walk(inProgram.body, [&](const Stmt &stmt) {
    const auto *loop = stmt.as<For>();
    if (!loop || !loop->reason.starts_with(joinedNote))
      return;
    for (LoopVerdict &verdict : verdicts)
      if (verdict.kind == Kind::Sequential && verdict.location == loop->location &&
          verdict.extent == loop->staticExtent() && !verdict.reason.ends_with(loop->reason))
        verdict.reason += "; " + loop->reason;
  });
  return verdicts;
}

std::optional<LoopVerdict> verdictOnHostLoop(const Stmt &loop) {
  if (const auto *repeated = loop.as<While>())
    return verdictOn(*repeated);
  const For &counted = *loop.as<For>();
  if (counted.reason.empty())
    return std::nullopt;
  return LoopVerdict{counted.location, counted.staticExtent().value_or(0), Kind::Sequential,
                     counted.reason};
}

} // namespace lowtune::ir
