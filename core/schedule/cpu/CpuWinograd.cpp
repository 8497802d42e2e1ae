// The CPU schedule for 3 x 3 convolutions by Winograd's algorithm, under `--precision relaxed`. The
// result is cut into patches of m x m pixels. Each needs (m + 2) x (m + 2) products for a pair of
// channels, where the sums take 9 m m; at stride 2 it needs 25 for 36. Knobs are on the left.
//
//                      U = transform of the weights; once, if they are constant
//   winograd_divide    for each share of the patches or of the output channels, among threads
//   winograd_chunk       for each chunk of patches
//   winograd_tile          V[point, patch, in] = transform of the image
//   winograd_vectors       for each panel of output channels
//                            for each point of a transformed square
//   winograd_rows              M[point, patch, out] = V[point, patch, in] * U[point, in, out]
//                            result = epilogue of the transform of M
//
// Vectors run along the channels. Where those are not last, the image and the result are transposed
// by kernels of their own.
#include "core/schedule/Traits.h"
#include "core/schedule/cpu/MicroKernel.h"
#include "core/schedule/cpu/WinogradKernel.h"

namespace lowtune {
namespace {

using namespace ir;

constexpr int64_t floatBytes = 4;

class CpuWinograd : public Family {
public:
  CpuWinograd(const Problem &problem, const SmallFilter &filter)
      : problem(problem), cpu(problem.target.cpu), in(extentOf(filter.in)),
        out(extentOf(filter.out)), pixels(extentOf({filter.batch, filter.y, filter.x})),
        stride(filter.stride), patches{{2, countPatches(filter, 2)}, {4, countPatches(filter, 4)}},
        lanes(widestVector(problem.target, floatBytes)),
        areFixed(llvm::all_of(filter.weights->reads,
                              [&](ArrayId array) { return problem.symbols[array].isFixed; })) {}

  std::string name() const override { return "winograd"; }
  int merit() const override {
    const double direct = 9.0 * static_cast<double>(pixels * in * ceilDiv(out, lanes));
    return cost(cheaperSide()) < 0.95 * direct ? 2 : -1;
  }
  void declare(Knobs &knobs) override;
  std::optional<std::string> whyIllegal(const Config &config) const override;
  std::vector<ScheduledKernel> apply(const Config &config, Symbols &symbols) const override;

private:
  /// Rough time, where a vector's multiply-add takes one.
  double cost(int64_t side) const {
    // For each vector: to come from memory, to be made of the weights, or of the image or products.
    constexpr int64_t fetched = 24, gathered = 40, transformed = 8;
    const int64_t count = patches.at(side), weights = in * ceilDiv(out, lanes),
                  squares = count * (ceilDiv(in, lanes) + ceilDiv(out, lanes));
    const int64_t uses = areFixed ? std::max(count, fetched) : count + gathered;
    return static_cast<double>(Patch{side, stride}.points() *
                               (weights * uses + squares * transformed));
  }
  int64_t cheaperSide() const { return stride == 1 && cost(4) < cost(2) ? 4 : 2; }
  void declareMicroTile(Knobs &knobs, int64_t count, int64_t shares);
  void declareChunk(Knobs &knobs);

  const Problem &problem;
  const Cpu &cpu;
  int64_t in, out, pixels, stride;
  std::map<int64_t, int64_t> patches; ///< By their side.
  int64_t lanes;
  bool areFixed;
  Number side, vectors, rows, chunk, threads;
  Setting<bool> dividesChannels;
};

void CpuWinograd::declare(Knobs &knobs) {
  side = knobs.number("winograd_tile", {2, stride == 1 ? 4 : 2}, cheaperSide());
  const int64_t count = patches.at(side(knobs.defaults)), most = problem.target.threads;
  threads = declareThreads(knobs, "winograd_threads", most, 4 * cost(side(knobs.defaults)));
  // Threads that divide the patches each read all the weights, which few patches do not pay for.
  dividesChannels = knobs.choice<bool>("winograd_divide", {{"patches", false}, {"channels", true}},
                                       count < 16 * most ? 1 : 0);
  declareMicroTile(knobs, count, dividesChannels(knobs.defaults) ? 1 : threads(knobs.defaults));
  declareChunk(knobs);
}

void CpuWinograd::declareMicroTile(Knobs &knobs, int64_t count, int64_t shares) {
  vectors = knobs.number("winograd_vectors", upTo({1, 2, 3, 4}, ceilDiv(out, lanes)),
                         cpu.vectorRegisters / 8);
  // Patches are few, so a short last block counts. The rows are nearly as many as fit.
  const int64_t fitting =
      std::min({(cpu.vectorRegisters - 2) / vectors(knobs.defaults) - 1, count, int64_t{8}});
  int64_t even = fitting;
  for (int64_t size = fitting; 3 * size >= 2 * fitting; --size)
    if (roundUp(count, size * shares) < roundUp(count, even * shares))
      even = size;
  rows = knobs.number("winograd_rows", upTo({1, 2, 3, 4, 5, 6, 7, 8, 12}, patches.at(2)), even);
}

void CpuWinograd::declareChunk(Knobs &knobs) {
  const Config &chosen = knobs.defaults;
  const int64_t square = Patch{side(chosen), stride}.points() * floatBytes,
                weights = square * in * out, each = square * (in + vectors(chosen) * lanes);
  // Weights that fit stay in L2 beside a chunk. Others stream by, so the chunks are long.
  const bool stay = weights + 12 * each <= cpu.l2Bytes;
  chunk = knobs.number("winograd_chunk", upTo({6, 12, 18, 30, 48, 96, 192}, patches.at(2)),
                       stay ? (cpu.l2Bytes - weights) / each
                            : std::max<int64_t>(cpu.l2Bytes * 3 / 4 / each, 30));
}

std::optional<std::string> CpuWinograd::whyIllegal(const Config &config) const {
  return firstExceeded(
      {{"vector registers", BroadcastMicroKernel::registers(rows(config), vectors(config)),
        cpu.vectorRegisters},
       {"patches in a block", rows(config), patches.at(side(config))}});
}

std::vector<ScheduledKernel> CpuWinograd::apply(const Config &config, Symbols &symbols) const {
  return winogradKernels(*SmallFilter::of(problem.nest, symbols),
                         {.patch = {side(config), stride},
                          .lanes = lanes,
                          .mr = rows(config),
                          .nr = vectors(config) * lanes,
                          .chunk = chunk(config),
                          .threads = threads(config),
                          .dividesChannels = dividesChannels(config)},
                         problem, symbols);
}

} // namespace

std::unique_ptr<Family> makeCpuWinograd(const Problem &problem) {
  if (problem.precision != Precision::Relaxed)
    return nullptr;
  Symbols symbols = problem.symbols;
  const std::optional<SmallFilter> filter = SmallFilter::of(problem.nest, symbols);
  return filter ? std::make_unique<CpuWinograd>(problem, *filter) : nullptr;
}

} // namespace lowtune
