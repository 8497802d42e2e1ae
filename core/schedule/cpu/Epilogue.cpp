#include "core/schedule/cpu/Epilogue.h"

#include "core/schedule/Traits.h"

namespace lowtune::ir {

Block loadPartialSums(MicroTile &tile, const Scratch &from, const Symbols &symbols) {
  Block loads;
  for (int sum = 0; sum < tile.accumulators(); ++sum)
    loads.emplace_back(
        tile.write(sum, symbols.load(from.array, from.base + sum * tile.lanes, tile.lanes)));
  return loads;
}

Block storePartialSums(MicroTile &tile, const Scratch &to) {
  Block stores;
  for (int sum = 0; sum < tile.accumulators(); ++sum)
    stores.emplace_back(Store{to.array, to.base + sum * tile.lanes, tile.read(sum)});
  return stores;
}

// Where C is not contiguous along N, the tile's vectors would be gathered and scattered. So the
// accumulators pass through the stack, and the code runs on vectors along M instead.

static Scratch stackFor(const MicroTile &tile, Symbols &symbols) {
  return {symbols.addTemporary(symbols[tile.product.accumulator].element,
                               tile.accumulators() * tile.lanes, Memory::Private),
          0};
}

/// Runs `code` one column at a time. `link` joins it to the accumulator's place on the stack.
static Block byColumns(const MicroTile &tile, const Block &code, Symbols &symbols,
                       llvm::function_ref<void(Block &code, const Expr &place)> link) {
  const Contraction &product = tile.product;
  return repeat(symbols, 0, tile.columns.size, [&](const Expr &column) {
    const Expr row = symbols.addVariable({0, tile.rows.size - 1});
    Block own = substitute(code, {{product.rows[0]->id(), tile.rows.first + row},
                                  {product.columns[0]->id(), tile.columns.first + column}});
    const IdSet privates = privatesOf(own, symbols) | IdSet{product.accumulator};
    link(own, row * (tile.vectorsInRow() * tile.lanes) + column);
    return Jam(symbols, TargetKind::Cpu, llvm::PowerOf2Ceil(tile.rows.size),
               privates)(own, {consecutive(row, 0, tile.rows.size)});
  });
}

Block prologue(MicroTile &tile, Symbols &symbols) {
  const Contraction &product = tile.product;
  if (!hasGaps(product.before, product.columns[0]))
    return tile.vectorize(product.before);
  const Scratch stack = stackFor(tile, symbols);
  Block block = byColumns(tile, product.before, symbols, [&](Block &code, const Expr &place) {
    code.emplace_back(Store{stack.array, place, symbols.load(product.accumulator)});
  });
  append(block, loadPartialSums(tile, stack, symbols));
  return block;
}

Block epilogue(MicroTile &tile, Symbols &symbols) {
  const Contraction &product = tile.product;
  if (!hasGaps(product.after, product.columns[0]))
    return tile.vectorize(product.after);
  const Scratch stack = stackFor(tile, symbols);
  Block block = storePartialSums(tile, stack);
  append(block, byColumns(tile, product.after, symbols, [&](Block &code, const Expr &place) {
           code.insert(code.begin(),
                       Store{product.accumulator, 0, symbols.load(stack.array, place)});
         }));
  return block;
}

} // namespace lowtune::ir
