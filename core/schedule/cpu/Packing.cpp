#include "core/schedule/cpu/Packing.h"

#include "core/schedule/Jam.h"

namespace lowtune::ir {

Expr Operand::at(const Expr &position, const Expr &k) const {
  return substitute(value, {{across->id(), position}, {depth->id(), k}});
}

bool Operand::isContiguous(const Expr &var) const {
  bool contiguous = true;
  walk(value, [&](const Expr &expr) {
    if (expr->kind == Kind::Load && expr->vars.contains(var->id()))
      contiguous &= strideOf(expr->args[0], var) == 1;
    return contiguous;
  });
  return contiguous;
}

Block Operand::prefetch(const Expr &position, const Expr &k) const {
  Block hints;
  walk(value, [&](const Expr &expr) {
    if (expr->kind != Kind::Load)
      return true;
    const Expr &index = expr->args[0];
    if (index->vars.contains(depth->id()) && index->reads.empty() && !mayTrap(index))
      hints.emplace_back(ir::prefetch(expr->id(), Operand{index, across, depth}.at(position, k)));
    return false;
  });
  return hints;
}

bool Operand::canPrepare(const Expr &batch, const Symbols &symbols) const {
  int64_t size = 0;
  for (ArrayId array : value->reads) {
    if (!symbols[array].isFixed)
      return false;
    size += symbols[array].size;
  }
  return extentOf({across, depth}) * (value->vars.contains(batch->id()) ? extentOf(batch) : 1) <=
         size;
}

PreparedOperand::PreparedOperand(const Operand &operand, const Expr &batch, const Axis &axis,
                                 Symbols &symbols)
    : operand(operand), batch(operand.value->vars.contains(batch->id()) ? batch : 0), axis(axis),
      symbols(symbols),
      array(symbols.addTemporary(operand.value->type.element,
                                 offset(extentOf(this->batch), 0, 0)->range.hi, Memory::Global)) {
  symbols[array].isPrepared = true;
}

Expr PreparedOperand::offset(const Expr &batchNumber, const Expr &block, const Expr &k) const {
  return ((batchNumber * axis.blocks() + block) * extentOf(operand.depth) + k) * axis.block;
}

Expr PreparedOperand::load(const Expr &block, const Expr &k, int64_t position,
                           int64_t lanes) const {
  return symbols.load(array, offset(batch, block, k) + position, lanes);
}

ScheduledKernel PreparedOperand::kernel() const {
  auto panel = [&](const Expr &number, const Expr &block) {
    return repeat(symbols, 0, extentOf(operand.depth), [&](const Expr &k) {
      return repeat(symbols, 0, axis.block, [&](const Expr &position) {
        // Places past the end repeat the last position; their sums are never stored.
        Expr value = operand.at(minimum(block * axis.block + position, axis.extent - 1), k);
        if (!asConstant(batch))
          value = substitute(value, {{batch->id(), number}});
        return Block{Store{array, offset(number, block, k) + position, value}};
      });
    });
  };
  Block body = repeat(symbols, 0, extentOf(batch), [&](const Expr &number) {
    return repeat(symbols, 0, axis.blocks(),
                  [&](const Expr &block) { return panel(number, block); });
  });
  return {.body = std::move(body), .once = true};
}

/// `lanes` values along the depth from `k`; those past its end are zero.
static Expr alongDepth(const Operand &operand, const Expr &position, const Expr &k, int64_t lanes,
                       Symbols &symbols) {
  const Expr any = symbols.addVariable({0, k->range.hi + lanes - 1});
  const Expr value = cond(less(any, extentOf(operand.depth)), operand.at(position, any),
                          zero(operand.value->type));
  return Jam(symbols, TargetKind::Cpu, lanes, {})(value, consecutive(any, k, lanes));
}

static Expr acrossLanes(const Operand &operand, const Expr &first, int64_t count, const Expr &k,
                        int64_t lanes, Symbols &symbols) {
  return Jam(symbols, TargetKind::Cpu, lanes, {})(
      operand.value, consecutive(operand.across, first, count, {{operand.depth->id(), k}}));
}

Block packPanels(const Operand &operand, const Axis &axis, const Expr &tile, const DepthTile &depth,
                 int64_t lanes, const Scratch &to, Symbols &symbols) {
  auto place = [&](const Expr &block, const Expr &k, const Expr &position) {
    return to.base + ((block - axis.firstBlock(tile)) * depth.capacity + k) * axis.block + position;
  };
  if (operand.isContiguous(operand.across) || !operand.isContiguous(operand.depth))
    return repeat(symbols, 0, depth.length, [&](const Expr &k) {
      return forEachBlock(symbols, axis, tile, [&](const Expr &block, int64_t size) {
        Block stores;
        for (int64_t at = 0; at < size; at += lanes)
          stores.emplace_back(
              Store{to.array, place(block, k, at),
                    acrossLanes(operand, block * axis.block + at, std::min(lanes, size - at),
                                depth.first + k, lanes, symbols)});
        return stores;
      });
    });

  return repeat(symbols, axis.firstBlock(tile), axis.firstBlock(tile + 1), [&](const Expr &block) {
    const Expr vectors =
        minimum(axis.block / lanes, ceilDiv(axis.extent - block * axis.block, lanes));
    return repeat(symbols, 0, vectors, [&](const Expr &vector) {
      return repeat(symbols, 0, ceilDiv(depth.length, lanes), [&](const Expr &square) {
        std::vector<Expr> rows;
        for (int64_t lane = 0; lane < lanes; ++lane) {
          // Lanes past the end repeat the last position; their sums are never stored.
          const Expr position = block * axis.block + vector * lanes + lane;
          rows.push_back(alongDepth(
              operand, axis.extent % lanes == 0 ? position : minimum(position, axis.extent - 1),
              depth.first + square * lanes, lanes, symbols));
        }
        Block stores;
        for (const Expr &row : transposed(std::move(rows)))
          stores.emplace_back(Store{
              to.array, place(block, square * lanes + std::ssize(stores), vector * lanes), row});
        return stores;
      });
    });
  });
}

PackedRows::PackedRows(const Operand &operand, int64_t rows, const DepthTile &depth, int64_t lanes)
    : operand(operand), depth(depth), rows(rows), lanes(lanes),
      alongDepth(operand.isContiguous(operand.depth)) {
  // An odd number of vectors in a row keeps the rows out of each other's cache sets.
  pitch = alongDepth ? (depth.capacity / lanes | 1) * lanes
                     : static_cast<int64_t>(llvm::PowerOf2Ceil(rows));
}

Block PackedRows::pack(const Expr &first, int64_t count, const Scratch &to,
                       Symbols &symbols) const {
  if (!alongDepth)
    return repeat(symbols, 0, depth.length, [&](const Expr &k) {
      return Block{Store{to.array, to.base + offset(0, k),
                         acrossLanes(operand, first, count, depth.first + k, pitch, symbols)}};
    });
  return repeat(symbols, 0, ceilDiv(depth.length, lanes), [&](const Expr &vector) {
    Block stores;
    for (int64_t row = 0; row < count; ++row)
      stores.emplace_back(Store{
          to.array, to.base + offset(row, vector * lanes),
          ir::alongDepth(operand, first + row, depth.first + vector * lanes, lanes, symbols)});
    return stores;
  });
}

} // namespace lowtune::ir
