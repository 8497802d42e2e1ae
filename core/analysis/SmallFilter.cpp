#include "core/analysis/SmallFilter.h"

#include "core/analysis/Access.h"
#include "core/analysis/Contraction.h"

namespace lowtune::ir {
namespace {

constexpr int64_t taps = 3;

/// One direction of the window: a loop over pixels, and the taps that go with it.
struct Slide {
  Expr pixel, tap;
};

/// Takes the innermost slide out of the product's rows and depth. In NHWC the taps may be joined
/// with the channels to one loop, which is then split.
std::optional<Slide> takeSlide(Contraction &product, int64_t stride, Symbols &symbols) {
  const std::vector<Access> loads = accessesOf(Stmt(Store{product.accumulator, 0, product.left}));
  for (const Access &load : loads) {
    for (const Expr &pixel : llvm::reverse(product.rows)) {
      const int64_t move = strideOf(load.index, pixel).value_or(0);
      for (Expr &loop : product.depth) {
        const int64_t step = strideOf(load.index, loop).value_or(0);
        if (step <= 0 || extentOf(loop) % taps != 0 ||
            move != extentOf(loop) / taps * step * stride)
          continue;
        const Expr tap = symbols.addVariable({0, taps - 1}),
                   rest = symbols.addVariable({0, extentOf(loop) / taps - 1});
        const Expr within = extentOf(rest) == 1 ? Expr(0) : rest;
        const Substitution split{{loop->id(), tap * extentOf(rest) + within + loop->range.lo}};
        product.left = substitute(product.left, split);
        product.right = substitute(product.right, split);
        loop = rest;
        Slide slide{pixel, tap};
        llvm::erase(product.rows, slide.pixel);
        return slide;
      }
    }
  }
  return std::nullopt;
}

/// The product's left factor is the image.
std::optional<SmallFilter> withImageOnLeft(Contraction product, int64_t stride, Symbols &symbols) {
  const std::optional<Slide> across = takeSlide(product, stride, symbols),
                             down = across ? takeSlide(product, stride, symbols) : std::nullopt;
  if (!down)
    return std::nullopt;
  const Contraction flat = product.flattened(symbols);
  SmallFilter found{.batch = flat.rows[0],
                    .y = down->pixel,
                    .x = across->pixel,
                    .out = flat.columns[0],
                    .in = flat.depth[0],
                    .ky = down->tap,
                    .kx = across->tap,
                    .row = symbols.addVariable((down->pixel * stride + down->tap)->range),
                    .column = symbols.addVariable((across->pixel * stride + across->tap)->range),
                    .weights = flat.right,
                    .before = flat.before,
                    .after = flat.after,
                    .accumulator = flat.accumulator,
                    .stride = stride};
  found.image = substitute(flat.left, {{found.ky->id(), found.row - found.y * stride},
                                       {found.kx->id(), found.column - found.x * stride}});
  if (found.image->vars.intersects(idsOf({found.y, found.x})))
    return std::nullopt;
  return found;
}

} // namespace

std::optional<SmallFilter> SmallFilter::of(const Nest &nest, Symbols &symbols) {
  const std::optional<Contraction> product = Contraction::of(nest, symbols);
  if (!product || !product->batch.empty() || !product->addsPlainProducts() ||
      symbols[product->accumulator].element != Scalar::F32)
    return std::nullopt;
  for (const int64_t stride : {1, 2})
    for (const Contraction &oriented : {*product, product->transposed()})
      if (std::optional<SmallFilter> found = withImageOnLeft(oriented, stride, symbols))
        return found;
  return std::nullopt;
}

} // namespace lowtune::ir
