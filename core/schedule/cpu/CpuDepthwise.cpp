// The CPU schedule for a depthwise convolution that has its channels last. The knobs are on the
// left.
//
//   depthwise_divide     for each share of the lines or of the channels, among threads
//   depthwise_channels     for each tile of channels, for each line
//   depthwise_pixels         for each block of pixels, for each vector of channels DepthwiseLine
#include "core/analysis/Convolution.h"
#include "core/schedule/Traits.h"
#include "core/schedule/cpu/DepthwiseLine.h"

namespace lowtune {
namespace {

using namespace ir;

class CpuDepthwise : public Family {
public:
  CpuDepthwise(const Problem &problem, int64_t taps)
      : problem(problem), channel(problem.nest.loops.back()), x(problem.nest.loops.end()[-2]),
        lines(llvm::ArrayRef(problem.nest.loops).drop_back(2)), taps(taps),
        lanes(std::min<int64_t>(widestVector(problem.target, 4),
                                llvm::PowerOf2Ceil(extentOf(channel)))) {}

  std::string name() const override { return "depthwise"; }
  int merit() const override { return extentOf(channel) >= 8 ? 1 : -1; }

  void declare(Knobs &knobs) override {
    // Each pixel takes a register for its sum, and one for its part of the image.
    const int64_t fitting = evenBlock(extentOf(x), problem.target.cpu.vectorRegisters / 4);
    pixels =
        knobs.number("depthwise_pixels",
                     {fitting, evenBlock(extentOf(x), 4), evenBlock(extentOf(x), 14)}, fitting);
    const int64_t all = roundUp(extentOf(channel), lanes);
    channels = knobs.number("depthwise_channels",
                            {lanes, std::min(4 * lanes, all), std::min(16 * lanes, all), all}, all);
    const int64_t most = problem.target.threads;
    threads = declareThreads(knobs, "depthwise_threads", most,
                             static_cast<double>(extentOf(problem.nest.loops) * taps) / 2);
    dividesChannels = knobs.choice<bool>("depthwise_divide", {{"lines", false}, {"channels", true}},
                                         extentOf(lines) < 4 * most ? 1 : 0);
  }

  std::optional<std::string> whyIllegal(const Config &) const override { return std::nullopt; }
  std::vector<ScheduledKernel> apply(const Config &config, Symbols &symbols) const override;

private:
  const Problem &problem;
  Expr channel, x;
  std::vector<Expr> lines;
  int64_t taps, lanes;
  Number pixels, channels, threads;
  Setting<bool> dividesChannels;
};

std::vector<ScheduledKernel> CpuDepthwise::apply(const Config &config, Symbols &symbols) const {
  const Expr line = symbols.addVariable({0, extentOf(lines) - 1});
  const DepthwiseLine code(substitute(problem.nest.body, unflatten(lines, line)), x, channel, lanes,
                           symbols);
  const Axis alongX{extentOf(x), pixels(config), extentOf(x)};
  const std::size_t l = dividesChannels(config) ? 1 : 0, c = 1 - l;
  std::array<Axis, 2> axes;
  axes[l] = {extentOf(lines), 1, extentOf(lines)};
  axes[c] = {extentOf(channel), lanes, channels(config)};
  balance(axes, threads(config));
  auto forLine = [&](const Expr &tile) {
    return forEachBlock(symbols, alongX, 0, [&](const Expr &block, int64_t size) {
      return code.compute(alongX, {block, block * alongX.block, size}, axes[c], tile);
    });
  };
  return {
      forEachTile(symbols, axes, threads(config), [&](const Expr &, llvm::ArrayRef<Expr> tiles) {
        return forEachBlock(symbols, axes[l], tiles[l], [&](const Expr &number, int64_t) {
          return substitute(forLine(tiles[c]), {{line->id(), number}});
        });
      })};
}

} // namespace

std::unique_ptr<Family> makeCpuDepthwise(const Problem &problem) {
  const std::vector<Expr> &loops = problem.nest.loops;
  const std::optional<Convolution> convolution = Convolution::of(problem.nest, problem.symbols);
  if (!convolution || !convolution->isDepthwise() || loops.size() < 2 ||
      !DepthwiseLine::takes(problem.nest.body, loops.back()) ||
      !convolution->channels().contains(loops.back()->id()))
    return nullptr;
  return std::make_unique<CpuDepthwise>(problem, extentOf(convolution->depth));
}

} // namespace lowtune
