// Copies of a contraction's operands, laid out in the order that the register block reads them.
#pragma once

#include "core/schedule/cpu/Tiling.h"

namespace lowtune::ir {

/// An operand as a function of two loops: `across` (rows or columns) and `depth`.
struct Operand {
  Expr value, across, depth;

  Expr at(const Expr &position, const Expr &k) const;
  /// Whether neighbouring values of `var` lie side by side in memory.
  bool isContiguous(const Expr &var) const;
  /// For what `at` would load, wherever that is known without loading.
  Block prefetch(const Expr &position, const Expr &k) const;
  /// Whether it comes from constants alone, and a copy for each batch would be no larger than they.
  bool canPrepare(const Expr &batch, const Symbols &symbols) const;
};

/// All of a constant operand, packed once: batch, block, depth, then position in the block.
class PreparedOperand {
public:
  PreparedOperand(const Operand &operand, const Expr &batch, const Axis &axis, Symbols &symbols);

  Expr load(const Expr &block, const Expr &k, int64_t position, int64_t lanes) const;
  /// `position` may run past its block, into the steps of the depth that follow.
  Call prefetch(const Expr &block, const Expr &k, const Expr &position) const {
    return ir::prefetch(array, offset(batch, block, k) + position);
  }
  ScheduledKernel kernel() const;

private:
  Expr offset(const Expr &batchNumber, const Expr &block, const Expr &k) const;

  Operand operand;
  Expr batch; ///< 0 where all batches share the operand.
  Axis axis;
  Symbols &symbols;
  ArrayId array;
};

/// The stretch of the depth that is packed at a time.
struct DepthTile {
  Expr first, length;
  int64_t capacity = 0; ///< The greatest length, rounded up to whole vectors.
};

/// Where a packed copy starts.
struct Scratch {
  ArrayId array = 0;
  Expr base;
};

/// Packs the blocks of one tile as panels: block, then depth, then position in the block. An
/// operand that is contiguous along the depth is transposed in registers on the way.
Block packPanels(const Operand &operand, const Axis &axis, const Expr &tile, const DepthTile &depth,
                 int64_t lanes, const Scratch &to, Symbols &symbols);

/// One block of the operand whose elements are broadcast. It keeps the direction that is
/// contiguous.
class PackedRows {
public:
  PackedRows(const Operand &operand, int64_t rows, const DepthTile &depth, int64_t lanes);

  int64_t size() const { return alongDepth ? rows * pitch : depth.capacity * pitch; }
  Expr offset(const Expr &row, const Expr &k) const {
    return alongDepth ? row * pitch + k : k * pitch + row;
  }
  Block pack(const Expr &first, int64_t count, const Scratch &to, Symbols &symbols) const;

private:
  Operand operand;
  DepthTile depth;
  int64_t rows, lanes, pitch;
  bool alongDepth;
};

} // namespace lowtune::ir
