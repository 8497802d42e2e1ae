#include "core/schedule/gpu/Epilogue.h"

#include "core/schedule/Jam.h"
#include "core/schedule/gpu/ThreadPerPoint.h"

namespace lowtune::ir {

static Expr add(const Expr &a, const Expr &b) {
  return binary(isFloat(a->type.element) ? Opcode::AddF : Opcode::AddI, a, b);
}

Expr emptySum(Type type) {
  return isFloat(type.element) ? splat(floatConstant(type.element, -0.0), type.lanes) : zero(type);
}

BlockEpilogue::BlockEpilogue(const Contraction &product, Scalar sumElement, const Expr &slice,
                             Symbols &symbols)
    : product(product), slice(slice), symbols(symbols),
      sum(symbols.addTemporary(sumElement, 1, Memory::Private)),
      partials(symbols.addTemporary(
          sumElement, extentOf({slice, product.batch[0], product.rows[0], product.columns[0]}),
          Memory::Global)) {}

Expr BlockEpilogue::partialIndex() const {
  Expr index = slice;
  for (const Expr &var : {product.batch[0], product.rows[0], product.columns[0]})
    index = index * extentOf(var) + var;
  return index;
}

Block BlockEpilogue::finish(Block summation) const {
  // Tensor cores sum in f32 whatever the accumulator is; it is rounded once, at the end.
  const Scalar element = symbols[product.accumulator].element;
  const Expr rounded = element == symbols[sum].element
                           ? symbols.load(sum)
                           : apply(Opcode::TruncF, {element}, {symbols.load(sum)});
  Block block = product.before;
  append(block, std::move(summation));
  block.emplace_back(
      Store{product.accumulator, 0, add(symbols.load(product.accumulator), rounded)});
  append(block, product.after);
  return block;
}

Block BlockEpilogue::store(ArrayId accumulators, const AccumulatorLayout &layout,
                           const BlockTile &tile) const {
  const Expr &m = product.rows[0], &n = product.columns[0];
  const int lanes = layout.type.lanes;
  const Block code =
      extentOf(slice) > 1 ? Block{Store{partials, partialIndex(), symbols.load(sum)}} : finish({});
  Jam jam(symbols, TargetKind::Cuda, lanes, privatesOf(code, symbols) | IdSet{sum});
  // The ranges of m and n promise what the last tiles would break.
  const Expr row = symbols.addVariable({0, roundUp(extentOf(m), tile.m) - 1}),
             column = symbols.addVariable({0, roundUp(extentOf(n), tile.n) - 1});
  Block block;
  std::vector<Group> groups;
  for (const auto &[r, c] : layout.positions) {
    const int group = static_cast<int>(groups.size());
    block.emplace_back(jam.write(sum, group, symbols.load(accumulators, group * lanes, lanes)));
    groups.push_back(
        consecutive(column, tile.firstColumn + c, lanes, {{row->id(), tile.firstRow + r}}));
  }
  append(block, jam(when(both(less(row, extentOf(m)), less(column, extentOf(n))),
                         substitute(code, {{m->id(), row}, {n->id(), column}})),
                    groups));
  return block;
}

std::optional<ScheduledKernel> BlockEpilogue::reduceSlices() const {
  if (extentOf(slice) == 1)
    return std::nullopt;
  const Store next{sum, 0, add(symbols.load(sum), symbols.load(partials, partialIndex()))};
  const For loop{.var = slice,
                 .begin = 0,
                 .end = extentOf(slice),
                 .body = {next},
                 .kind = LoopKind::Reduction};
  const Nest nest{.loops = {product.batch[0], product.rows[0], product.columns[0]},
                  .body = finish({Store{sum, 0, emptySum({symbols[sum].element})}, loop})};
  // It is bound by memory and too short to be worth knobs: four warps, with 16-byte loads of f32.
  const int64_t lanes = extentOf(product.columns[0]) % 4 == 0 ? 4 : 1;
  return threadPerPoint(nest, {.threads = {128, 1, 1}, .lanes = lanes, .unroll = 4}, symbols);
}

} // namespace lowtune::ir
