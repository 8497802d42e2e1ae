// The CPU schedule for element-wise work whose input and output run different ways. Squares of the
// input are read along their own rows and transposed in registers.
#include "core/schedule/Jam.h"
#include "core/schedule/Traits.h"
#include "core/schedule/cpu/RegisterTranspose.h"
#include "core/schedule/cpu/Tiling.h"

namespace lowtune {
namespace {

using namespace ir;

class CpuTranspose : public Family {
public:
  CpuTranspose(const Problem &problem, TransposedLoads found)
      : problem(problem), loops(problem.nest.loops), found(std::move(found)),
        across(loops[this->found.loop]), along(loops.back()) {}

  std::string name() const override { return "transpose"; }
  /// Small squares save few accesses, and a long body hides what they cost.
  int merit() const override {
    return std::min(extentOf(across), extentOf(along)) >= 8 && codeSize(problem) <= 64 ? 1 : -1;
  }

  void declare(Knobs &knobs) override {
    // A square of more than 16 vectors would not leave the registers to shuffle it.
    const int64_t widest =
        std::min<int64_t>(16, widestVector(problem.target, typicalElementBytes(problem)));
    side = knobs.number(
        "square", powersOfTwo(2, std::min(extentOf(across), extentOf(along)), widest), widest);
    // By default a tile reads one cache line of f32 from each of 256 rows, which L1 holds.
    tileAcross = knobs.number("tile_across", powersOfTwo(16, extentOf(across), 4096), 16);
    tileAlong = knobs.number("tile_along", powersOfTwo(16, extentOf(along), 4096), 256);
    order = knobs.choice("transpose_order", loopOrders(loops.size()));
    threads = declareThreads(knobs, "transpose_threads", problem.target.threads,
                             static_cast<double>(extentOf(loops)));
  }

  std::optional<std::string> whyIllegal(const Config &) const override { return std::nullopt; }

  std::vector<ScheduledKernel> apply(const Config &config, Symbols &symbols) const override {
    std::vector<Axis> axes;
    axes.reserve(loops.size());
    for (const Expr &var : loops)
      axes.push_back({extentOf(var)});
    axes[found.loop] = {extentOf(across), side(config), tileAcross(config)};
    axes.back() = {extentOf(along), side(config), tileAlong(config)};
    return {forEachRegisterBlock(symbols, axes, order(config), threads(config),
                                 [&](llvm::ArrayRef<Expr> first, llvm::ArrayRef<int64_t> sizes) {
                                   return square(first, sizes[found.loop], sizes.back(),
                                                 side(config), symbols);
                                 })};
  }

private:
  Block square(llvm::ArrayRef<Expr> first, int64_t height, int64_t width, int64_t lanes,
               Symbols &symbols) const;

  const Problem &problem;
  const std::vector<Expr> &loops;
  TransposedLoads found;
  Expr across, along;
  Number side, tileAcross, tileAlong, threads;
  Setting<std::vector<int>> order;
};

Block CpuTranspose::square(llvm::ArrayRef<Expr> first, int64_t height, int64_t width, int64_t lanes,
                           Symbols &symbols) const {
  Substitution corner;
  for (auto [var, start] : llvm::zip_equal(loops, first))
    corner[var->id()] = start;
  auto lines = [&](const Expr &slow, int64_t count, const Expr &fast, int64_t length) {
    std::vector<Group> groups;
    for (const Substitution &start : consecutive(slow, corner.at(slow->id()), count, corner))
      groups.push_back(consecutive(fast, corner.at(fast->id()), length, start));
    return groups;
  };

  Block body = problem.nest.body, block;
  std::vector<ArrayId> held;
  IdSet replicated = privatesOf(body, symbols);
  for (const Expr &load : found.loads) {
    replicated.insert(
        held.emplace_back(symbols.addTemporary(load->type.element, 1, Memory::Private)));
    body = replace(std::move(body), load, symbols.load(held.back()));
  }
  Jam jam(symbols, TargetKind::Cpu, lanes, replicated);
  for (auto [load, array] : llvm::zip_equal(found.loads, held)) {
    std::vector<Expr> rows;
    for (const Group &group : lines(along, width, across, height))
      rows.push_back(jam(load, group));
    rows.resize(lanes, zero(rows[0]->type));
    rows = transposed(std::move(rows));
    for (int row = 0; row < height; ++row)
      block.emplace_back(jam.write(array, row, rows[row]));
  }
  append(block, jam(body, lines(across, height, along, width)));
  return block;
}

} // namespace

std::unique_ptr<Family> makeCpuTranspose(const Problem &problem) {
  std::optional<TransposedLoads> found = TransposedLoads::of(problem);
  return found ? std::make_unique<CpuTranspose>(problem, std::move(*found)) : nullptr;
}

} // namespace lowtune
