// The GPU schedule for contractions on the ordinary cores: a BlockProduct around SimtProduct.
#include "core/schedule/gpu/BlockProduct.h"
#include "core/schedule/gpu/SimtProduct.h"

namespace lowtune {
namespace {

using namespace ir;

class GpuStaged : public BlockProduct {
public:
  using BlockProduct::BlockProduct;

  std::string name() const override { return "staged"; }
  /// Above `loops` and `rows`, unless the smallest tile would be mostly padding.
  int merit() const override { return k >= 8 && std::min(m, n) >= 8 ? 2 : -2; }

private:
  /// By default 16 x 16 threads, each with up to 8 x 8 accumulators, or 4 x 4 of 64 bits.
  void declareTile(Knobs &knobs, int64_t wantedM, int64_t wantedN) override {
    constexpr int64_t side = 16;
    const int64_t most = registersPerSum() > 1 ? 4 : 8;
    auto perThread = [&](int64_t wanted) { return std::clamp<int64_t>(wanted / side, 2, most); };
    threadM = knobs.number("thread_rows", powersOfTwo(1, m, 16), perThread(wantedM));
    threadN = knobs.number("thread_columns", powersOfTwo(1, n, 16), perThread(wantedN));
    tileM = knobs.number("staged_rows", powersOfTwo(leastSide, m, 256),
                         prefersSmallBlocks() ? 64 : std::min(wantedM, side * most));
    tileN = knobs.number("staged_columns", powersOfTwo(leastSide, n, 256),
                         std::min(wantedN, side * most));
    // Longer steps need fewer barriers, but pad a short K more.
    tileK = knobs.number("staged_depth", powersOfTwo(8, k, 64), k % 32 == 0 || k >= 256 ? 32 : 16);
  }

  Tile tileOf(const Config &config) const override {
    const int64_t rows = threadM(config), columns = threadN(config);
    // A K-major operand is read four steps at a time.
    const int64_t fragments = rows * (a.isKMajor ? 4 : 1) + columns * (b.isKMajor ? 4 : 1);
    return {.m = tileM(config),
            .n = tileN(config),
            .k = tileK(config),
            .threads = tileM(config) / rows * (tileN(config) / columns),
            .registers = rows * columns * registersPerSum() + fragments};
  }

  /// A step is unrolled whole, so this bounds the time to compile: 8 x 8 x 32 just passes.
  std::optional<std::string> whyIllegalTile(const Config &config) const override {
    return firstExceeded(
        {{"multiplies in one step", threadM(config) * threadN(config) * tileK(config), 2048}});
  }

  std::unique_ptr<ThreadProduct> threadProduct(const Config &config) const override {
    const int64_t rows = threadM(config), columns = threadN(config),
                  runM = a.isKMajor ? 1 : ThreadAxis::widestRead(a.element);
    return std::make_unique<SimtProduct>(
        ThreadAxis{tileM(config) / rows, rows, std::min(rows, runM), a},
        ThreadAxis{tileN(config) / columns, columns, std::min(columns, lanes(config)), b},
        tileK(config), sumElement());
  }

  /// Unless B is K-major, a run is also one read from shared memory.
  std::vector<int64_t> storeWidths() const override {
    return b.isKMajor ? powersOfTwo(1, n, 8)
                      : powersOfTwo(ThreadAxis::widestRead(b.element),
                                    chunkBytes / byteSize(b.element), 8);
  }

  /// 64 sums and the reads of one K-major operand nearly fill the 128 registers of two blocks.
  bool isShortOfRegisters(const Config &config) const override {
    return threadM(config) * threadN(config) >= 64 && a.isKMajor != b.isKMajor &&
           !prefersSmallBlocks();
  }

  /// On an H100 a large row-major product of f32 is fastest with four blocks of 128 threads on a
  /// multiprocessor, each with two stages.
  bool prefersSmallBlocks() const {
    return problem.target.sm == 90 && a.element == Scalar::F32 && b.element == Scalar::F32 &&
           a.isKMajor && !b.isKMajor && std::min({m, n, k}) >= 2048;
  }
  int64_t wantedStages() const override { return prefersSmallBlocks() ? 2 : 3; }

  /// Four blocks of 256 threads fill a multiprocessor.
  int64_t wantedBlocksPerSm() const override { return 4; }
  bool readsByColumn(const OperandTraits &traits) const override { return traits.isKMajor; }
  Scalar sumElement() const { return problem.symbols[product.accumulator].element; }
  int64_t registersPerSum() const { return ceilDiv(int64_t{byteSize(sumElement())}, 4); }

  Number tileM, tileN, threadM, threadN;
};

} // namespace

std::unique_ptr<Family> makeGpuStaged(const Problem &problem) {
  std::optional<Contraction> product = BlockProduct::of(problem);
  return product ? std::make_unique<GpuStaged>(problem, std::move(*product)) : nullptr;
}

} // namespace lowtune
