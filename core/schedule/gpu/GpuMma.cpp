// The GPU schedule for contractions on tensor cores: a BlockProduct around MmaProduct.
#include "core/schedule/gpu/BlockProduct.h"
#include "core/schedule/gpu/Grid.h"
#include "core/schedule/gpu/MmaProduct.h"

namespace lowtune {
namespace {

using namespace ir;

class GpuMma : public BlockProduct {
public:
  using BlockProduct::BlockProduct;

  std::string name() const override { return "mma"; }
  /// Above `staged`, unless a fragment would be mostly padding.
  int merit() const override { return k >= 16 && std::min(m, n) >= 8 ? 3 : -3; }

private:
  /// By default 2 x 2 warps, and lines of 128 bytes along K. An operand that is copied element by
  /// element needs many more copies, so it gets more warps to share them, and a short K.
  void declareTile(Knobs &knobs, int64_t wantedM, int64_t wantedN) override {
    const int64_t leastK = MmaProduct::fragmentK(a.element);
    const bool wide = a.lanes > 1 && b.lanes > 1;
    warpM = knobs.number("warp_rows", powersOfTwo(leastSide, m, 128), wantedM / 2);
    warpN = knobs.number("warp_columns", powersOfTwo(leastSide, n, 128),
                         wide ? wantedN / 2 : std::min<int64_t>(wantedN / 2, 32));
    tileM = knobs.number("mma_rows", powersOfTwo(leastSide, m, 256), wantedM);
    tileN = knobs.number("mma_columns", powersOfTwo(leastSide, n, 256), wantedN);
    tileK =
        knobs.number("mma_depth", powersOfTwo(leastK, k, 8 * leastK), wide ? 4 * leastK : leastK);
  }

  Tile tileOf(const Config &config) const override {
    const int64_t rows = warpM(config), columns = warpN(config);
    // 16 rows or columns of an operand's fragments take four registers.
    return {.m = tileM(config),
            .n = tileN(config),
            .k = tileK(config),
            .threads = tileM(config) / rows * (tileN(config) / columns) * warpSize,
            .registers = rows * columns / warpSize + (rows + columns) / 4};
  }

  std::optional<std::string> whyIllegalTile(const Config &config) const override {
    return firstExceeded({{"rows of a warp", warpM(config), tileM(config)},
                          {"columns of a warp", warpN(config), tileN(config)}});
  }

  std::unique_ptr<ThreadProduct> threadProduct(const Config &config) const override {
    return std::make_unique<MmaProduct>(warpM(config), warpN(config), tileN(config) / warpN(config),
                                        tileK(config));
  }

  /// Tensor cores finish a tile so soon that a second kernel seldom pays.
  int64_t wantedBlocksPerSm() const override { return 1; }
  bool readsByColumn(const OperandTraits &) const override { return true; }

  Number tileM, tileN, tileK, warpM, warpN;
};

/// Whether the update is a bare sum + left * right, in types that the tensor cores have.
bool suitsTensorCores(const Contraction &product, const Problem &problem) {
  const Scalar element = narrowed(product.left)->type.element,
               sum = problem.symbols[product.accumulator].element;
  const bool known = element == Scalar::F16 || element == Scalar::BF16 ||
                     (element == Scalar::F32 && problem.precision == Precision::Tf32);
  if (problem.target.sm < 80 || !known || narrowed(product.right)->type.element != element ||
      sum == Scalar::F64)
    return false;
  const Op *addition = product.update.as(Opcode::AddF);
  if (!addition)
    return product.update.is(Opcode::Fma);
  const bool sumIsFirst = addition->args[0]->reads.contains(product.accumulator);
  return llvm::is_contained(narrowed(addition->args[sumIsFirst ? 1 : 0]).operands(), product.left);
}

} // namespace

std::unique_ptr<Family> makeGpuMma(const Problem &problem) {
  std::optional<Contraction> product = BlockProduct::of(problem);
  return product && suitsTensorCores(*product, problem)
             ? std::make_unique<GpuMma>(problem, std::move(*product))
             : nullptr;
}

} // namespace lowtune
