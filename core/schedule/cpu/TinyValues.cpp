#include "core/schedule/cpu/TinyValues.h"

#include "core/ir/Floats.h"

namespace lowtune::ir {
namespace {

Expr half(int64_t bits, int lanes = 1) { return splat(constant(Scalar::I16, bits), lanes); }

/// Ranks each bf16 by its size, as an unsigned number. Zero wraps round to the top.
Expr ranksOf(const Expr &words) {
  const int lanes = 2 * words->type.lanes;
  const Expr bits = reinterpret(words, {Scalar::I16, lanes});
  return binary(Opcode::SubI, binary(Opcode::AddI, bits, bits), half(1, lanes));
}

/// The rank of 2^-56.
constexpr int64_t leastSafeRank = ((127 - 56) << 8) - 1;

class Watcher : public PanelSource {
public:
  Watcher(std::unique_ptr<PanelSource> source, Symbols &symbols)
      : source(std::move(source)), symbols(symbols), packing(this->source->prepack()),
        least(symbols.addTemporary(Scalar::I16, 1, packing ? Memory::Global : Memory::Private)) {
    if (!packing)
      return;
    symbols[least].isPrepared = true;
    packing->body = watched(std::move(packing->body));
    packing->body.insert(packing->body.begin(), reset());
  }

  Expr hasTinyValue() const {
    return apply(Opcode::CmpI, {Scalar::I1}, {symbols.load(least), half(leastSafeRank)},
                 static_cast<int64_t>(IntPredicate::Ult));
  }

  std::optional<ScheduledKernel> prepack() const override { return packing; }
  Block enterTile(const CacheTile &tile) override {
    Block block = packing ? Block() : when(less(tile.firstK, 1), {reset()});
    append(block, watched(source->enterTile(tile)));
    return block;
  }
  Block enterPanel(const Panel &panel) const override { return watched(source->enterPanel(panel)); }
  Expr load(const Panel &panel, const Expr &k, int64_t position, int64_t lanes) const override {
    return source->load(panel, k, position, lanes);
  }
  bool copiesTile() const override { return source->copiesTile(); }
  Block prefetch(const PrefetchShare &share) const override { return source->prefetch(share); }

private:
  /// The least ranks so far, for each width of vector.
  using Minima = std::map<int, ArrayId>;

  Store reset() const { return {least, 0, half(-1)}; }

  Block trackStores(Block code, Minima &minima) const {
    Block result;
    for (Stmt &stmt : code) {
      for (Block *inner : stmt.blocks())
        *inner = trackStores(std::move(*inner), minima);
      const Expr ranks = stmt.as<Store>() ? ranksOf(stmt.as<Store>()->value) : Expr();
      result.push_back(std::move(stmt));
      if (!ranks)
        continue;
      const int lanes = ranks->type.lanes;
      if (!minima.contains(lanes))
        minima[lanes] = symbols.addTemporary(Scalar::I16, lanes, Memory::Private);
      result.emplace_back(Store{
          minima[lanes], 0, binary(Opcode::MinUI, symbols.load(minima[lanes], 0, lanes), ranks)});
    }
    return result;
  }

  /// The code, which then lowers `least` to the least rank of all that it stores.
  Block watched(Block code) const {
    Minima minima;
    code = trackStores(std::move(code), minima);
    for (const auto &[lanes, array] : minima) {
      code.insert(code.begin(), Store{array, 0, half(-1, lanes)});
      const Expr ranks =
          acrossLanes(symbols.load(array, 0, lanes), std::bind_front(binary, Opcode::MinUI));
      code.emplace_back(Store{least, 0, binary(Opcode::MinUI, symbols.load(least), ranks)});
    }
    return code;
  }

  std::unique_ptr<PanelSource> source;
  Symbols &symbols;
  std::optional<ScheduledKernel> packing;
  ArrayId least;
};

} // namespace

WatchedPanels watchForTinyValues(std::unique_ptr<PanelSource> source, Symbols &symbols) {
  auto watcher = std::make_unique<Watcher>(std::move(source), symbols);
  Expr hasTinyValue = watcher->hasTinyValue();
  return {std::move(watcher), std::move(hasTinyValue)};
}

} // namespace lowtune::ir
