// The GPU schedule for element-wise work whose input and output run different ways. Squares of the
// input pass through shared memory, so that both are accessed along their own rows.
#include "core/schedule/Jam.h"
#include "core/schedule/Traits.h"
#include "core/schedule/gpu/Grid.h"

namespace lowtune {
namespace {

using namespace ir;

/// The side of a square. With rows one element longer, neither direction has bank conflicts.
constexpr int64_t side = 32, pitch = side + 1;

class GpuTranspose : public Family {
public:
  GpuTranspose(const Problem &problem, TransposedLoads found)
      : problem(problem), across(problem.nest.loops[found.loop]), along(problem.nest.loops.back()),
        loads(std::move(found.loads)) {}

  std::string name() const override { return "transpose"; }
  int merit() const override {
    return std::min(extentOf(across), extentOf(along)) >= side / 2 ? 1 : -1;
  }

  void declare(Knobs &knobs) override {
    size = codeSize(problem);
    // With four lanes, the largest block moves a square in one sweep.
    const int64_t widest =
        std::min<int64_t>(4, widestVector(problem.target, typicalElementBytes(problem)));
    const bool aligned = extentOf(across) % widest == 0 && extentOf(along) % widest == 0;
    lanes = knobs.number("transpose_vector", powersOfTwo(1, widest, widest), aligned ? widest : 1);
    threads = knobs.number("transpose_threads", {64, 128, 256}, 256);
    // Two squares keep more loads in flight, where that leaves blocks enough.
    const bool large = extentOf(problem.nest.loops) >= (1 << 20) && extentOf(across) > side &&
                       size * 8 <= codeLimit;
    squaresAcross =
        knobs.number("squares_across", powersOfTwo(1, extentOf(across) / side, 4), large ? 2 : 1);
    squaresAlong = knobs.number("squares_along", powersOfTwo(1, extentOf(along) / side, 4), 1);
  }

  std::optional<std::string> whyIllegal(const Config &config) const override {
    const int64_t squares = squaresAcross(config) * squaresAlong(config);
    int64_t bytes = 0;
    for (const Expr &load : loads)
      bytes += roundUp(squares * side * pitch * byteSize(load->type.element), bankRowBytes);
    return firstExceeded(
        {{"bytes of shared memory", bytes, gpuLimits(problem.target.sm).sharedBytesPerBlock},
         {"blocks", extentOf(problem.nest.loops) / side, GpuLimits::gridX},
         {"instructions in a thread", size * squares * side * side / threads(config),
          std::max(4 * size, codeLimit)}});
  }

  std::vector<ScheduledKernel> apply(const Config &config, Symbols &symbols) const override;

private:
  /// Past this many instructions, compiling takes longer than the variant can be worth.
  static constexpr int64_t codeLimit = 1000;

  const Problem &problem;
  Expr across, along;      ///< The loops that the input and the output are contiguous in.
  std::vector<Expr> loads; ///< The loads that are contiguous in `across`.
  Number lanes, threads, squaresAcross, squaresAlong;
  int64_t size = 0;
};

std::vector<ScheduledKernel> GpuTranspose::apply(const Config &config, Symbols &symbols) const {
  const int64_t height = squaresAcross(config) * side, width = squaresAlong(config) * side,
                vector = lanes(config);
  std::vector<Expr> grid;
  llvm::copy_if(problem.nest.loops, std::back_inserter(grid),
                [&](const Expr &var) { return var != across && var != along; });
  const Expr tileY =
      grid.emplace_back(symbols.addVariable({0, ceilDiv(extentOf(across), height) - 1}));
  const Expr tileX =
      grid.emplace_back(symbols.addVariable({0, ceilDiv(extentOf(along), width) - 1}));
  const Expr y = symbols.addVariable({0, height - 1}), x = symbols.addVariable({0, width - 1});
  const Expr thread = symbols.addVariable({0, threads(config) - 1});

  Block fill, use = problem.nest.body;
  const Substitution point{{across->id(), tileY * height + y}, {along->id(), tileX * width + x}};
  const Expr slot =
      ((y / side * squaresAlong(config) + x / side) * side + x % side) * pitch + y % side;
  for (const Expr &load : loads) {
    const ArrayId shared =
        symbols.addTemporary(load->type.element, height * width / side * pitch, Memory::Shared);
    fill.emplace_back(Store{shared, slot, load});
    use = replace(std::move(use), load, symbols.load(shared, slot));
  }

  // Threads count along `fast` within a square, then along `slow`, then through the squares.
  auto sweep = [&](const Block &code, const Expr &fast, const Expr &slow) {
    std::vector<Group> groups;
    for (int64_t first = 0; first < height * width / vector; first += threads(config)) {
      const Expr element = (thread + first) * vector, square = element / (side * side);
      const int64_t squares = extentOf(fast) / side;
      groups.push_back(
          consecutive(fast, square % squares * side + element % side, vector,
                      {{slow->id(), square / squares * side + element / side % side}}));
    }
    const Expr inside = both(less(point.at(across->id()), extentOf(across)),
                             less(point.at(along->id()), extentOf(along)));
    return Jam(symbols, TargetKind::Cuda, vector,
               privatesOf(code, symbols))(when(inside, substitute(code, point)), groups);
  };
  Block body = sweep(fill, y, x);
  body.emplace_back(barrier());
  append(body, sweep(use, x, y));
  return {blockPerTile(grid, thread, std::move(body), symbols)};
}

} // namespace

std::unique_ptr<Family> makeGpuTranspose(const Problem &problem) {
  std::optional<TransposedLoads> found = TransposedLoads::of(problem);
  return found ? std::make_unique<GpuTranspose>(problem, std::move(*found)) : nullptr;
}

} // namespace lowtune
