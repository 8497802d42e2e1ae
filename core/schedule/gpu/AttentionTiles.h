// How attention is cut up on a GPU. An item of work is a tile of queries, for a slice of the keys
// and a tile of the channels. It goes through its keys a tile at a time, and may skip those at
// either end that a mask hides from all its queries. Under a causal mask:
//
//                 key tiles
//   query     0   e . . .        w  wholly visible
//   tiles     1   w e . .        e  at the edge: each score is tested
//             2   w w e .        .  skipped
//             3   w w w e
#pragma once

#include "core/schedule/gpu/MaskExtents.h"
#include "core/schedule/gpu/SoftmaxFormula.h"

namespace lowtune::ir {

struct AttentionTiling {
  int64_t queries = 1, keys = 1, channels = 1; ///< Of a tile.
  int64_t slices = 1;                          ///< Of the keys, at most.
  bool skips = false;
};

/// The order of a batch's tiles of queries, for four of them.
enum class QueryOrder : std::uint8_t {
  Descending, ///< 3 2 1 0: under a causal mask the longest items start first.
  Paired,     ///< 3 0 2 1: each two take equally long.
};

class AttentionTiles {
public:
  /// `attention` is flattened, and outlives this.
  AttentionTiles(const Attention &attention, const AttentionTiling &tiling, Symbols &symbols);

  int64_t count() const { return extentOf(attention.batch) * itemsOfBatch(); }
  int64_t itemsOfBatch() const { return extentOf({slice, channelTile, queryTile}); }
  /// The item's number within its batch.
  Expr itemInBatch() const;
  /// `body`, with the variables that name an item replaced for the item `number`.
  Block atItem(const Expr &number, QueryOrder order, Block body) const;

  Expr firstQuery() const { return queryTile * size.queries; }
  Expr firstChannel() const { return channelTile * size.channels; }
  /// The item's tiles of keys. There is always one.
  Expr firstKeyTile() const { return first; }
  Expr keyTileCount() const { return steps; }

  /// Whether the key exists, and the bounds show it to the query.
  Expr shows(const Expr &query, const Expr &key) const;
  /// Whether that holds for all of the item's queries, throughout a tile of keys.
  Expr showsAll(const Expr &keyTile) const;

  const Attention &attention;
  const AttentionTiling size;
  const BoundedScore score;
  const int64_t keyTiles;
  /// With the batch, they name an item.
  const Expr slice, channelTile, queryTile;
  std::optional<MaskExtents> extents;

private:
  void findKeyTiles();
  Expr inTile(const Expr &bound, const Expr &key) const;

  const Expr anyRow, anyKey; ///< Within a tile.
  Expr first, steps;
};

} // namespace lowtune::ir
