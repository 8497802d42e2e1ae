#include "core/schedule/cpu/Packing.h"

#include "core/schedule/cpu/RegisterTranspose.h"

namespace lowtune::ir {
namespace {

/// The calls take turns at the vectors of one step of the panel.
Block prefetchInPlace(const Operand &operand, const PrefetchShare &share, int64_t panelSize,
                      const PackingOptions &options) {
  Block hints;
  const int64_t vectors = panelSize / options.lanes, each = ceilDiv(vectors, share.calls);
  for (int64_t i = 0; options.prefetch && i < each; ++i) {
    // A vector of words is as many bytes as `group` vectors' worth of one of its lines.
    const Expr vector = (share.call * each + i) % vectors;
    append(hints,
           operand.prefetch(share.panel * panelSize +
                                vector / operand.group * (operand.group * options.lanes),
                            (share.firstK + share.k) * operand.group + vector % operand.group));
  }
  return hints;
}

class InPlace : public PanelSource {
public:
  InPlace(Operand operand, const PackingOptions &options, Symbols &symbols)
      : operand(std::move(operand)), options(options), symbols(symbols) {}

  Block enterTile(const CacheTile &next) override {
    tile = next;
    return {};
  }

  Expr load(const Panel &panel, const Expr &k, int64_t position, int64_t lanes) const override {
    if (lanes == 1 && operand.group > 1)
      return operand.alongK(panel.first + position, tile.firstK + k, 1, symbols);
    return operand.alongMn(panel.first + position, std::min(lanes, panel.size - position),
                           tile.firstK + k, lanes, symbols);
  }

  Block prefetch(const PrefetchShare &share) const override {
    return prefetchInPlace(operand, share, tile.axis.block, options);
  }

private:
  Operand operand;
  PackingOptions options;
  Symbols &symbols;
  CacheTile tile;
};

/// Laid out as [panel][k][position].
class PackedByTile : public PanelSource {
public:
  PackedByTile(Operand operand, const PackingOptions &options, Symbols &symbols)
      : operand(std::move(operand)), options(options), symbols(symbols) {}

  Block enterTile(const CacheTile &next) override {
    tile = next;
    copy = Scratch::perThread(operand.element(),
                              tile.axis.blocksPerTile() * tile.axis.block * paddedKc(), tile.thread,
                              symbols);
    return operand.isContiguous(operand.mn) || !operand.isKMajor() ? packDirectly()
                                                                   : packTransposing();
  }

  Expr load(const Panel &panel, const Expr &k, int64_t position, int64_t lanes) const override {
    return symbols.load(copy.array, offset(panel.number, k, position), lanes);
  }

  bool copiesTile() const override { return true; }
  Block prefetch(const PrefetchShare &share) const override {
    return prefetchInPlace(operand, share, tile.axis.block, options);
  }

private:
  /// A transposition writes whole squares.
  int64_t paddedKc() const { return roundUp(tile.kc, options.lanes); }
  Expr offset(const Expr &panel, const Expr &k, const Expr &position) const {
    return copy.base + ((panel - tile.firstPanel()) * paddedKc() + k) * tile.axis.block + position;
  }
  Block packDirectly() const;
  Block packTransposing() const;
  Block packSquare(const Expr &panel, const Expr &vector, const Expr &square) const;

  Operand operand;
  PackingOptions options;
  Symbols &symbols;
  CacheTile tile;
  Scratch copy;
};

Block PackedByTile::packDirectly() const {
  const int64_t lanes = options.lanes;
  return repeat(symbols, 0, tile.lengthK, [&](const Expr &k) {
    return forEachBlock(symbols, tile.axis, tile.number, [&](const Expr &panel, int64_t size) {
      Block stores;
      for (int64_t at = 0; at < size; at += lanes)
        stores.emplace_back(
            Store{copy.array, offset(panel, k, at),
                  operand.alongMn(panel * tile.axis.block + at, std::min(lanes, size - at),
                                  tile.firstK + k, lanes, symbols)});
      return stores;
    });
  });
}

/// For an operand that is contiguous along K: squares of lanes x lanes are transposed in registers.
Block PackedByTile::packTransposing() const {
  const Axis &axis = tile.axis;
  const int64_t lanes = options.lanes;
  return repeat(
      symbols, tile.firstPanel(), axis.firstBlock(tile.number + 1), [&](const Expr &panel) {
        const Expr vectors =
            minimum(axis.block / lanes, ceilDiv(axis.extent - panel * axis.block, lanes));
        return repeat(symbols, 0, vectors, [&](const Expr &vector) {
          return repeat(symbols, 0, ceilDiv(tile.lengthK, lanes),
                        [&](const Expr &square) { return packSquare(panel, vector, square); });
        });
      });
}

Block PackedByTile::packSquare(const Expr &panel, const Expr &vector, const Expr &square) const {
  const int64_t lanes = options.lanes, extent = tile.axis.extent;
  std::vector<Expr> rows;
  for (int64_t lane = 0; lane < lanes; ++lane) {
    // Lanes past the end repeat the last position; their sums are never stored.
    const Expr position = panel * tile.axis.block + vector * lanes + lane;
    rows.push_back(operand.alongK(extent % lanes == 0 ? position : minimum(position, extent - 1),
                                  tile.firstK + square * lanes, lanes, symbols));
  }
  Block stores;
  for (const Expr &row : transposed(std::move(rows)))
    stores.emplace_back(
        Store{copy.array, offset(panel, square * lanes + std::ssize(stores), vector * lanes), row});
  return stores;
}

/// Laid out as [row][k] where the operand is K-major, else as [k][row].
class PackedByPanel : public PanelSource {
public:
  PackedByPanel(const Operand &operand, int64_t lanes, Symbols &symbols)
      : operand(operand), lanes(lanes), isKMajor(operand.isKMajor()), symbols(symbols) {}

  Block enterTile(const CacheTile &next) override {
    tile = next;
    const int64_t paddedKc = roundUp(tile.kc, lanes), rows = tile.axis.block;
    // An odd number of vectors in a row keeps the rows out of each other's cache sets.
    pitch =
        isKMajor ? (paddedKc / lanes | 1) * lanes : static_cast<int64_t>(llvm::PowerOf2Ceil(rows));
    panelElements = (isKMajor ? rows : paddedKc) * pitch;
    copy = Scratch::perThread(operand.element(),
                              panelElements * (tile.isInner ? tile.axis.blocksPerTile() : 1),
                              tile.thread, symbols);
    return {};
  }

  Block enterPanel(const Panel &panel) const override {
    if (!isKMajor)
      return repeat(symbols, 0, tile.lengthK, [&](const Expr &k) {
        return Block{
            Store{copy.array, offset(panel, k, 0),
                  operand.alongMn(panel.first, panel.size, tile.firstK + k, pitch, symbols)}};
      });
    return repeat(symbols, 0, ceilDiv(tile.lengthK, lanes), [&](const Expr &vector) {
      Block stores;
      for (int64_t row = 0; row < panel.size; ++row)
        stores.emplace_back(
            Store{copy.array, offset(panel, vector * lanes, row),
                  operand.alongK(panel.first + row, tile.firstK + vector * lanes, lanes, symbols)});
      return stores;
    });
  }

  Expr load(const Panel &panel, const Expr &k, int64_t position, int64_t count) const override {
    llvm::SmallVector<Expr> values;
    for (int64_t row = position; row < position + count; ++row)
      values.push_back(symbols.load(copy.array, offset(panel, k, std::min(row, panel.size - 1))));
    return pack(values);
  }

private:
  /// A panel of the outer loop is done with before the next is packed, so they share one place.
  Expr offset(const Panel &panel, const Expr &k, const Expr &row) const {
    const Expr place = tile.isInner ? panel.number - tile.firstPanel() : Expr(0);
    return copy.base + place * panelElements + (isKMajor ? row * pitch + k : k * pitch + row);
  }

  Operand operand;
  int64_t lanes;
  bool isKMajor;
  Symbols &symbols;
  CacheTile tile;
  int64_t pitch = 1, panelElements = 1;
  Scratch copy;
};

} // namespace

std::unique_ptr<PanelSource> readInPlace(const Operand &operand, const PackingOptions &options,
                                         Symbols &symbols) {
  return std::make_unique<InPlace>(operand, options, symbols);
}

std::unique_ptr<PanelSource> packByTile(const Operand &operand, const PackingOptions &options,
                                        Symbols &symbols) {
  return std::make_unique<PackedByTile>(operand, options, symbols);
}

std::unique_ptr<PanelSource> packByPanel(const Operand &operand, int64_t lanes, Symbols &symbols) {
  return std::make_unique<PackedByPanel>(operand, lanes, symbols);
}

} // namespace lowtune::ir
