// The packed copy of a constant operand: an array for each of its stored parts.
#include "core/schedule/cpu/Packing.h"
#include "core/schedule/cpu/StoredParts.h"

namespace lowtune::ir {
namespace {

/// Laid out as [batch][panel][step / period][position], over all of K.
struct PackedPart {
  Operand part;
  int64_t period = 1;
  ArrayId array = 0;

  int64_t length() const { return ceilDiv(part.steps(), period); }
};

class PackedOnce : public PanelSource {
public:
  PackedOnce(const Operand &operand, const Expr &batch, int64_t panelSize, Symbols &symbols)
      : operand(operand), batch(operand.value->vars.contains(batch->id()) ? batch : 0),
        panelSize(panelSize), symbols(symbols) {
    if (operand.group > 1)
      addCopy(operand, 1);
    else
      for (const auto &[value, period] : storedPartsOf(operand))
        addCopy({value, operand.mn, operand.k}, period);
  }

  std::optional<ScheduledKernel> prepack() const override {
    Block body = repeat(symbols, 0, extentOf(batch), [&](const Expr &number) {
      return repeat(symbols, 0, panels(), [&](const Expr &panel) {
        Block loops;
        for (const PackedPart &copy : copies)
          append(loops, packPanel(copy, number, panel));
        return loops;
      });
    });
    return ScheduledKernel{.body = std::move(body), .once = true};
  }

  Block enterTile(const CacheTile &next) override {
    tile = next;
    return {};
  }

  Expr load(const Panel &panel, const Expr &k, int64_t position, int64_t lanes) const override {
    const Expr step = tile.firstK + k;
    const int width = static_cast<int>(lanes);
    return Rewriter([&](const Expr &expr, Rewriter &self) {
      for (const PackedPart &copy : copies)
        if (copy.part.value == expr)
          return symbols.load(
              copy.array, offset(copy, batch, panel.number, step / copy.period) + position, width);
      if (!expr->vars.contains(operand.mn->id()))
        return splat(substitute(expr, {{operand.k->id(), step}}), width);
      Op op = *expr.as<Op>();
      for (Expr &arg : op.args)
        arg = self(arg);
      return apply(op.opcode, {expr->type.element, width}, op.args, op.predicate);
    })(operand.value);
  }

  /// Always on: a model's weights come from memory, though a task that is timed alone may find them
  /// in the cache. The panel is one run of memory, of which each call takes a stretch.
  Block prefetch(const PrefetchShare &share) const override {
    Block hints;
    // With so many calls, the panel's misses are a small part of the time.
    if (share.calls > panelSize)
      return hints;
    const PackedPart &copy = copies.front();
    const int64_t each = ceilDiv(panelSize, share.calls * copy.period);
    for (int64_t at = 0; at < each; at += cacheLineBytes / byteSize(copy.part.element()))
      hints.emplace_back(
          ir::prefetch(copy.array, offset(copy, batch, share.panel, share.firstK / copy.period) +
                                       ((share.call * tile.kc + share.k) * each + at)));
    return hints;
  }

private:
  void addCopy(const Operand &part, int64_t period) {
    PackedPart &copy = copies.emplace_back(part, period);
    copy.array = symbols.addTemporary(part.element(), offset(copy, extentOf(batch), 0, 0)->range.hi,
                                      Memory::Global);
    symbols[copy.array].isPrepared = true;
  }

  int64_t panels() const { return ceilDiv(extentOf(operand.mn), panelSize); }
  Expr offset(const PackedPart &copy, const Expr &batchNumber, const Expr &panel,
              const Expr &row) const {
    return ((batchNumber * panels() + panel) * copy.length() + row) * panelSize;
  }

  Block packPanel(const PackedPart &copy, const Expr &batchNumber, const Expr &panel) const {
    return repeat(symbols, 0, copy.length(), [&](const Expr &row) {
      return repeat(symbols, 0, panelSize, [&](const Expr &position) {
        // Places past the end repeat the last position; their sums are never stored.
        Expr value = copy.part.at(minimum(panel * panelSize + position, extentOf(operand.mn) - 1),
                                  row * copy.period);
        if (!asConstant(batch))
          value = substitute(value, {{batch->id(), batchNumber}});
        return Block{Store{copy.array, offset(copy, batchNumber, panel, row) + position, value}};
      });
    });
  }

  Operand operand;
  Expr batch; ///< 0 where all batches share the operand.
  int64_t panelSize;
  Symbols &symbols;
  std::vector<PackedPart> copies; ///< The largest first.
  CacheTile tile;
};

} // namespace

std::unique_ptr<PanelSource> packOnce(const Operand &operand, const Expr &batch, int64_t panelSize,
                                      Symbols &symbols) {
  return std::make_unique<PackedOnce>(operand, batch, panelSize, symbols);
}

} // namespace lowtune::ir
