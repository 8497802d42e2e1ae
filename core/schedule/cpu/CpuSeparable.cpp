// The CPU schedule for a depthwise convolution joined to a pointwise one. It is the matrix product
// of CpuPacked.cpp, in which a panel of A is computed where it would be packed. So the depthwise
// results never leave L1. The knobs are on the left.
//
//   separable_threads   for each line of pixels, among threads                      MacroKernel
//   separable_pixels      for each panel of MR pixels
//                           A[MR, channels] = the depthwise convolution             DepthwiseLine
//   separable_vectors       for each panel of NR output channels
//                             result = epilogue of A * weights                      MicroKernel
#include "core/analysis/Separable.h"
#include "core/schedule/Traits.h"
#include "core/schedule/cpu/DepthwiseLine.h"
#include "core/schedule/cpu/MacroKernel.h"

namespace lowtune {

namespace {

using namespace ir;

/// Laid out as [pixel][channel], over all of K.
class DepthwisePanels : public PanelSource {
public:
  DepthwisePanels(const Separable &separable, int64_t lanes, Symbols &symbols)
      : separable(separable), lanes(lanes), symbols(symbols),
        // An odd number of vectors keeps the pixels out of each other's cache sets.
        pitch((ceilDiv(extentOf(separable.channel), lanes) | 1) * lanes) {}

  Block enterTile(const CacheTile &tile) override {
    line = tile.axis;
    panel = Scratch::perThread(symbols[separable.buffer].element, line.block * pitch, tile.thread,
                               symbols);
    return {};
  }

  Block enterPanel(const Panel &pixels) const override {
    const Expr &x = separable.pointwise.rows[0];
    const Block point = redirect(separable.depthwise, [&](ArrayId array, const Expr &channel) {
      return array == separable.buffer
                 ? std::optional(std::pair(panel.array, offset(x % line.block, channel)))
                 : std::nullopt;
    });
    const int64_t channels = extentOf(separable.channel);
    return DepthwiseLine(point, x, separable.channel, lanes, symbols)
        .compute(line, pixels, {channels, lanes, channels}, 0);
  }

  Expr load(const Panel &, const Expr &k, int64_t position, int64_t) const override {
    const Contraction &product = separable.pointwise;
    return Rewriter([&](const Expr &expr, Rewriter &) {
      if (isLoadOf(expr, separable.buffer))
        return symbols.load(panel.array, offset(position, k));
      return expr == product.depth[0] ? k : Expr();
    })(product.left);
  }

private:
  Expr offset(const Expr &pixel, const Expr &channel) const {
    return panel.base + pixel * pitch + channel;
  }

  const Separable &separable;
  int64_t lanes;
  Symbols &symbols;
  int64_t pitch;
  Axis line;
  Scratch panel;
};

class CpuSeparable : public Family {
public:
  CpuSeparable(const Problem &problem, const Contraction &pointwise)
      : problem(problem), lines(extentOf(pointwise.batch)), m(extentOf(pointwise.rows)),
        n(extentOf(pointwise.columns)), k(extentOf(pointwise.depth)),
        lanes(widestVector(problem.target,
                           std::max(4, byteSize(problem.symbols[pointwise.accumulator].element)))) {
  }

  std::string name() const override { return "separable"; }
  int merit() const override { return 1; }

  void declare(Knobs &knobs) override {
    const int64_t registers = problem.target.cpu.vectorRegisters, inRow = ceilDiv(n, lanes),
                  fitting = evenBlock(m, registers >= 32 ? 8 : 5);
    pixels = knobs.number("separable_pixels",
                          {fitting, evenBlock(m, 4), evenBlock(m, 6), evenBlock(m, 14)}, fitting);
    vectors = knobs.number("separable_vectors", upTo({1, 2, 3, 4, 5, 6}, inRow),
                           evenBlock(inRow, (registers - 1) / (fitting + 1)));
    threads = declareThreads(knobs, "separable_threads", problem.target.threads,
                             static_cast<double>(4 * lines * m * k * (inRow + 1)));
  }

  std::optional<std::string> whyIllegal(const Config &config) const override {
    return firstExceeded(
        {{"vector registers", BroadcastMicroKernel::registers(pixels(config), vectors(config)),
          problem.target.cpu.vectorRegisters}});
  }

  std::vector<ScheduledKernel> apply(const Config &config, Symbols &symbols) const override {
    const Separable separable = *Separable::of(problem.nest, symbols);
    const Blocking blocking{.m = {m, pixels(config), m},
                            .n = {n, vectors(config) * lanes, n},
                            .kc = k,
                            .lanes = lanes,
                            .threads =
                                std::min(threads(config), lines * ceilDiv(m, pixels(config)))};
    DepthwisePanels a(separable, lanes, symbols);
    const std::unique_ptr<PanelSource> b =
        readInPlace(Operand::b(separable.pointwise), {lanes}, symbols);
    return macroKernel(separable.pointwise, blocking, a, *b, BroadcastMicroKernel(), symbols);
  }

private:
  const Problem &problem;
  int64_t lines, m, n, k, lanes;
  Number pixels, vectors, threads;
};

} // namespace

std::unique_ptr<Family> makeCpuSeparable(const Problem &problem) {
  Symbols symbols = problem.symbols;
  const std::optional<Separable> separable = Separable::of(problem.nest, symbols);
  if (!separable || !DepthwiseLine::takes(separable->depthwise, separable->channel))
    return nullptr;
  return std::make_unique<CpuSeparable>(problem, separable->pointwise);
}

} // namespace lowtune
