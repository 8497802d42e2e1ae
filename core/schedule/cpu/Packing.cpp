#include "core/schedule/cpu/Packing.h"

#include "core/schedule/Jam.h"
#include "core/schedule/cpu/RegisterTranspose.h"

namespace lowtune::ir {
namespace {

/// `lanes` values along K from `k`; those past its end are zero.
Expr vectorAlongK(const Operand &operand, const Expr &position, const Expr &k, int64_t lanes,
                  Symbols &symbols) {
  const Expr any = symbols.addVariable({0, k->range.hi + lanes - 1});
  const Expr value =
      cond(less(any, extentOf(operand.k)), operand.at(position, any), zero(operand.value->type));
  return Jam(symbols, TargetKind::Cpu, lanes, {})(value, consecutive(any, k, lanes));
}

/// `count` values along M or N from `first`, in a vector of `lanes`.
Expr vectorAlongMn(const Operand &operand, const Expr &first, int64_t count, const Expr &k,
                   int64_t lanes, Symbols &symbols) {
  return Jam(symbols, TargetKind::Cpu, lanes,
             {})(operand.value, consecutive(operand.mn, first, count, {{operand.k->id(), k}}));
}

/// The calls take turns at the vectors of one step of the panel.
Block prefetchInPlace(const Operand &operand, const PrefetchShare &share, int64_t panelSize,
                      const PackingOptions &options) {
  Block hints;
  const int64_t vectors = panelSize / options.lanes, each = ceilDiv(vectors, share.calls);
  for (int64_t i = 0; options.prefetch && i < each; ++i)
    append(hints, operand.prefetch(share.panel * panelSize +
                                       (share.call * each + i) % vectors * options.lanes,
                                   share.firstK + share.k));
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
    if (lanes == 1)
      return operand.at(panel.first + position, tile.firstK + k);
    return Jam(symbols, TargetKind::Cpu, lanes, {})(
        operand.at(operand.mn, tile.firstK + k),
        consecutive(operand.mn, panel.first + position, std::min(lanes, panel.size - position)));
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
    return operand.isContiguous(operand.mn) || !operand.isContiguous(operand.k) ? packDirectly()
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
                  vectorAlongMn(operand, panel * tile.axis.block + at, std::min(lanes, size - at),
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
    rows.push_back(vectorAlongK(operand,
                                extent % lanes == 0 ? position : minimum(position, extent - 1),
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
      : operand(operand), lanes(lanes), isKMajor(operand.isContiguous(operand.k)),
        symbols(symbols) {}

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
        return Block{Store{
            copy.array, offset(panel, k, 0),
            vectorAlongMn(operand, panel.first, panel.size, tile.firstK + k, pitch, symbols)}};
      });
    return repeat(symbols, 0, ceilDiv(tile.lengthK, lanes), [&](const Expr &vector) {
      Block stores;
      for (int64_t row = 0; row < panel.size; ++row)
        stores.emplace_back(Store{copy.array, offset(panel, vector * lanes, row),
                                  vectorAlongK(operand, panel.first + row,
                                               tile.firstK + vector * lanes, lanes, symbols)});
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

/// Laid out as [batch][panel][k][position], over all of K.
class PackedOnce : public PanelSource {
public:
  PackedOnce(const Operand &operand, const Expr &batch, int64_t panelSize, Symbols &symbols)
      : operand(operand), batch(operand.value->vars.contains(batch->id()) ? batch : 0),
        panelSize(panelSize), symbols(symbols),
        array(symbols.addTemporary(operand.element(), offset(extentOf(this->batch), 0, 0)->range.hi,
                                   Memory::Global)) {
    symbols[array].isPrepared = true;
  }

  std::optional<ScheduledKernel> prepack() const override {
    Block body = repeat(symbols, 0, extentOf(batch), [&](const Expr &number) {
      return repeat(symbols, 0, panels(),
                    [&](const Expr &panel) { return packPanel(number, panel); });
    });
    return ScheduledKernel{.body = std::move(body), .once = true};
  }

  Block enterTile(const CacheTile &next) override {
    tile = next;
    return {};
  }

  Expr load(const Panel &panel, const Expr &k, int64_t position, int64_t lanes) const override {
    return symbols.load(array, offset(batch, panel.number, tile.firstK + k) + position, lanes);
  }

  /// Always on: a model's weights come from memory, though a task that is timed alone finds them in
  /// the cache. The panel is one run of memory, of which each call takes a stretch.
  Block prefetch(const PrefetchShare &share) const override {
    Block hints;
    // With so many calls, the panel's misses are a small part of the time.
    if (share.calls > panelSize)
      return hints;
    const int64_t each = ceilDiv(panelSize, share.calls);
    for (int64_t at = 0; at < each; at += cacheLineBytes / byteSize(operand.element()))
      hints.emplace_back(ir::prefetch(array, offset(batch, share.panel, share.firstK) +
                                                 ((share.call * tile.kc + share.k) * each + at)));
    return hints;
  }

private:
  int64_t panels() const { return ceilDiv(extentOf(operand.mn), panelSize); }
  Expr offset(const Expr &batchNumber, const Expr &panel, const Expr &k) const {
    return ((batchNumber * panels() + panel) * extentOf(operand.k) + k) * panelSize;
  }

  Block packPanel(const Expr &batchNumber, const Expr &panel) const {
    return repeat(symbols, 0, extentOf(operand.k), [&](const Expr &k) {
      return repeat(symbols, 0, panelSize, [&](const Expr &position) {
        // Places past the end repeat the last position; their sums are never stored.
        Expr value = operand.at(minimum(panel * panelSize + position, extentOf(operand.mn) - 1), k);
        if (!asConstant(batch))
          value = substitute(value, {{batch->id(), batchNumber}});
        return Block{Store{array, offset(batchNumber, panel, k) + position, value}};
      });
    });
  }

  Operand operand;
  Expr batch; ///< 0 where all batches share the operand.
  int64_t panelSize;
  Symbols &symbols;
  ArrayId array;
  CacheTile tile;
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

std::unique_ptr<PanelSource> packOnce(const Operand &operand, const Expr &batch, int64_t panelSize,
                                      Symbols &symbols) {
  return std::make_unique<PackedOnce>(operand, batch, panelSize, symbols);
}

} // namespace lowtune::ir
