// The schedule for attention on a GPU: the knobs, limits and defaults of StagedAttention and
// WgmmaAttention.
#include "core/Error.h"
#include "core/analysis/Softmax.h"
#include "core/ir/Floats.h"
#include "core/schedule/gpu/Grid.h"
#include "core/schedule/gpu/StagedAttention.h"
#include "core/schedule/gpu/WgmmaAttention.h"
#include "core/schedule/gpu/WgmmaEpilogue.h"

namespace lowtune {
namespace {

using namespace ir;

enum class Unit : std::uint8_t { Threads, Mma, Wgmma };

/// Of a tile. Tensor cores take both in steps of 16, and a box of TMA has no longer side.
constexpr int64_t mostDepth = 256, mostChannels = 256, tensorStep = 16;
constexpr int64_t hopperSms = 132;

/// Takes the constant factors of at most 1 off an operand, and gives their product.
double unscale(Expr &operand) {
  const Operands args = operand.operands();
  for (int side = 0; operand.is(Opcode::MulF) && side < 2; ++side) {
    if (const std::optional<double> factor = numberOf(args[side]);
        factor && *factor > 1e-6 && *factor <= 1) {
      operand = args[1 - side];
      return *factor * unscale(operand);
    }
  }
  return 1;
}

/// The attention as tensor cores take it, with the scales of q and k moved into the score. Nothing
/// unless q, k and v are of one 16-bit type.
std::optional<Attention> forTensorCores(Attention attention, const Symbols &symbols) {
  const double scale = unscale(attention.q) * unscale(attention.k);
  if (scale != 1)
    attention.score = attention.scoreOf(mulF(symbols.load(attention.product), f32(scale)));
  const Scalar element = narrowed(attention.v)->type.element;
  if (byteSize(element) != 2 || narrowed(attention.q)->type.element != element ||
      narrowed(attention.k)->type.element != element)
    return std::nullopt;
  return attention;
}

/// The least multiple of `step` that cuts `extent` into as few pieces as `most` does.
int64_t evenPiece(int64_t extent, int64_t most, int64_t step) {
  return roundUp(ceilDiv(extent, ceilDiv(extent, most)), step);
}

class GpuAttention : public Family {
public:
  GpuAttention(const Problem &problem, Attention found)
      : problem(problem), attention(std::move(found)) {}

  std::string name() const override { return "attention"; }
  int merit() const override { return 10; }
  void declare(Knobs &knobs) override;
  std::optional<std::string> whyIllegal(const Config &config) const override {
    return whyIllegalOn(unit(config), config);
  }
  std::vector<ScheduledKernel> apply(const Config &config, Symbols &symbols) const override;

private:
  void declareUnit(Knobs &knobs);
  void declareSkipping(Knobs &knobs);
  void declareThreads(Knobs &knobs);
  void declareMma(Knobs &knobs);
  int64_t fastestConsumers(bool skipsTiles) const;
  void declareWgmma(Knobs &knobs);
  void declareSplit(Knobs &knobs);
  /// Lowers the defaults of these knobs, one after the other, until the unit's config is legal.
  void shrink(Unit which, std::initializer_list<const Number *> numbers, Knobs &knobs) const;

  AttentionTiling tilingOf(Unit which, const Config &config) const;
  StagedAttentionShape stagedShape(Unit which, const Config &config) const;
  WgmmaAttentionShape wgmmaShape(const Config &config) const;
  int64_t itemsOf(const AttentionTiling &tile) const;
  std::optional<std::string> whyIllegalOn(Unit which, const Config &config) const;

  const Problem &problem;
  const Attention attention;
  Symbols scratch = problem.symbols;
  const Attention flat = attention.flattened(scratch);
  const int64_t batch = extentOf(flat.batch), queries = extentOf(flat.queries),
                keys = extentOf(flat.key), depth = extentOf(flat.depth),
                channels = extentOf(flat.channel);
  const Scalar element = narrowed(flat.v)->type.element;

  Setting<Unit> unit;
  Setting<bool> skips{.values = {false}};
  Number split{.values = {1}};
  struct {
    Number warps, team, rows, keys, depth;
  } simt;
  struct {
    Number warps, rows, keys, depth;
  } mma;
  struct {
    Number consumers, keys, stages, queryStages, blocks;
    Setting<bool> takesTurns;
  } wgmma;
};

void GpuAttention::declareUnit(Knobs &knobs) {
  std::vector<std::pair<std::string, Unit>> units{{"threads", Unit::Threads}};
  if (problem.target.sm >= 80 && forTensorCores(flat, scratch))
    units.emplace_back("mma", Unit::Mma);
  std::size_t preferred = units.size() - 1;
  // An index into a packed operand has to fit 32 bits.
  const int64_t largest = batch * (std::max(queries, keys) + 8) * (std::max(depth, channels) + 8);
  if (units.size() > 1 && problem.target.sm == 90 && depth <= mostDepth && largest <= 1 << 29) {
    units.emplace_back("wgmma", Unit::Wgmma);
    if (std::min(queries, keys) >= wgmmaRows && batch * queries >= (1 << 26) / depth / keys)
      ++preferred;
  }
  unit = knobs.choice("attention_unit", units, preferred);
}

/// Skipping costs one more reading of the operands, and of a mask that is data. That pays where
/// several tiles of queries share them.
void GpuAttention::declareSkipping(Knobs &knobs) {
  const BoundedScore score = BoundedScore::of(flat);
  const bool hasBounds = llvm::any_of(
      score.bounds, [&](const Expr &bound) { return strideOf(bound, flat.key).value_or(0) != 0; });
  if (hasBounds || score.mask)
    skips = knobs.flag("attention_skip", std::min(queries, keys) >= (score.mask ? 1024 : 512));
}

void GpuAttention::declareThreads(Knobs &knobs) {
  const Condition chosen = knobs.is(unit, Unit::Threads);
  // A thread has eight channels of four or eight rows, unless there are too few rows.
  const int64_t wantedTeam = queries < 16 ? warpSize : llvm::PowerOf2Ceil(ceilDiv(channels, 8));
  simt.team =
      knobs.number("attention_team", {4, 8, 16, 32}, std::max<int64_t>(wantedTeam, 8), chosen);
  const int64_t team = simt.team(knobs.defaults);
  simt.warps =
      knobs.number("attention_warps", {1, 2, 4, 8}, team > 8 && queries >= 64 ? 8 : 4, chosen);
  const int64_t teams = simt.warps(knobs.defaults) * warpSize / team;
  // Small tiles, where large ones would leave multiprocessors idle.
  const int64_t rows = std::min<int64_t>(
      llvm::PowerOf2Ceil(ceilDiv(queries, teams)),
      std::clamp<int64_t>(batch * queries / teams / (2 * largeCardSms), 2, channels <= 64 ? 8 : 4));
  simt.rows = knobs.number("attention_rows", powersOfTwo(1, queries, 8), rows, chosen);
  simt.keys = knobs.number("attention_keys", powersOfTwo(32, keys, 128), 64, chosen);
  simt.depth =
      knobs.number("attention_depth", powersOfTwo(32, depth, mostDepth), mostDepth, chosen);
  shrink(Unit::Threads, {&simt.keys, &simt.depth, &simt.rows}, knobs);
}

void GpuAttention::declareMma(Knobs &knobs) {
  const Condition chosen = knobs.is(unit, Unit::Mma);
  const int64_t fragments = ceilDiv(queries, tensorStep);
  mma.warps = knobs.number("attention_mma_warps", {1, 2, 4, 8},
                           std::clamp<int64_t>(llvm::PowerOf2Ceil(fragments), 2, 4), chosen);
  const bool isLarge = batch * (queries / 128) >= 2 * largeCardSms;
  mma.rows = knobs.number("attention_mma_rows", upTo({16, 32}, queries),
                          isLarge && channels <= 128 ? 32 : 16, chosen);
  mma.keys = knobs.number("attention_mma_keys", powersOfTwo(16, keys, 128), 64, chosen);
  mma.depth =
      knobs.number("attention_mma_depth", powersOfTwo(64, depth, mostDepth), mostDepth, chosen);
  shrink(Unit::Mma, {&mma.keys, &mma.depth}, knobs);
}

/// Those whose waves of blocks end first. More consumers hide more of each other's softmax, but
/// three have the registers only for small heads, and skip less of a causal mask.
int64_t GpuAttention::fastestConsumers(bool skipsTiles) const {
  const auto cost = [&](int64_t consumers) {
    constexpr std::array timeOfItem{14, 20, 26};
    return ceilDiv(batch * ceilDiv(queries, consumers * wgmmaRows), hopperSms) *
           timeOfItem.at(consumers - 1);
  };
  std::vector<int64_t> counts{1, 2};
  if (channels <= 64 && !skipsTiles && weightTermsFor(flat, element) == 1)
    counts.push_back(3);
  return std::ranges::min(counts, {}, cost);
}

void GpuAttention::declareWgmma(Knobs &knobs) {
  const Condition chosen = knobs.is(unit, Unit::Wgmma);
  const int64_t groups = ceilDiv(queries, wgmmaRows);
  wgmma.consumers = knobs.number("attention_consumers", upTo({1, 2, 3}, groups),
                                 fastestConsumers(skips(knobs.defaults)), chosen);
  wgmma.keys = knobs.number("attention_wgmma_keys",
                            upTo({32, 64, 96, 128, 160, 176, 192, 256}, keys), 128, chosen);
  wgmma.stages = knobs.number("attention_stages", {2, 3, 4}, 2, chosen);
  wgmma.queryStages = knobs.number("attention_query_stages", {1, 2}, 2, chosen);
  wgmma.blocks = knobs.number("attention_blocks", {0, 78, 114, hopperSms}, hopperSms, chosen);
  // Over several items, the consumers fall out of step by themselves.
  wgmma.takesTurns =
      knobs.flag("attention_turns", itemsOf(tilingOf(Unit::Wgmma, knobs.defaults)) <= hopperSms,
                 chosen && knobs.isNot(wgmma.consumers, 1));
  shrink(Unit::Wgmma, {&wgmma.queryStages, &wgmma.keys}, knobs);
}

/// The slices' sums go through memory, so their number is bounded by the size of the card and not
/// by the length.
void GpuAttention::declareSplit(Knobs &knobs) {
  const AttentionTiling tile = tilingOf(unit(knobs.defaults), knobs.defaults);
  const int64_t items = itemsOf(tile), steps = ceilDiv(keys, tile.keys),
                resident = unit(knobs.defaults) == Unit::Wgmma ? hopperSms : 4 * largeCardSms;
  split = knobs.number(
      "attention_split", powersOfTwo(1, std::min(steps, ceilDiv(16 * largeCardSms, items)), 128),
      items < largeCardSms || queries < 16 ? std::min(resident / items, steps / 2) : 1);
}

void GpuAttention::shrink(Unit which, std::initializer_list<const Number *> numbers,
                          Knobs &knobs) const {
  for (const Number *number : numbers)
    while (number->knob >= 0 && knobs.defaults.choices[number->knob] > 0 &&
           whyIllegalOn(which, knobs.defaults))
      --knobs.defaults.choices[number->knob];
}

void GpuAttention::declare(Knobs &knobs) {
  declareUnit(knobs);
  declareSkipping(knobs);
  declareThreads(knobs);
  if (llvm::is_contained(unit.values, Unit::Mma))
    declareMma(knobs);
  if (llvm::is_contained(unit.values, Unit::Wgmma))
    declareWgmma(knobs);
  declareSplit(knobs);
}

AttentionTiling GpuAttention::tilingOf(Unit which, const Config &config) const {
  AttentionTiling tile{.channels = evenPiece(channels, mostChannels, tensorStep),
                       .slices = split(config),
                       .skips = skips(config)};
  if (which == Unit::Threads) {
    const int64_t team = simt.team(config);
    tile.queries = simt.warps(config) * warpSize / team * simt.rows(config);
    tile.keys = simt.keys(config);
    // A lane has a vector of up to four channels, or several.
    const int64_t lanes = std::min<int64_t>(llvm::PowerOf2Ceil(ceilDiv(channels, team)), 4);
    tile.channels = evenPiece(channels, mostChannels, team * lanes);
  } else if (which == Unit::Mma) {
    tile.queries = mma.warps(config) * mma.rows(config);
    tile.keys = mma.keys(config);
  } else {
    tile.queries = wgmma.consumers(config) * wgmmaRows;
    tile.keys = wgmma.keys(config);
  }
  return tile;
}

StagedAttentionShape GpuAttention::stagedShape(Unit which, const Config &config) const {
  const bool isMma = which == Unit::Mma;
  return {.tile = tilingOf(which, config),
          .depth = isMma ? evenPiece(depth, mma.depth(config), tensorStep)
                         : evenPiece(depth, simt.depth(config), 8),
          .element = isMma ? element : Scalar::F32,
          .warps = isMma ? mma.warps(config) : simt.warps(config),
          .team = isMma ? 4 : simt.team(config),
          .async = problem.target.sm >= 80};
}

WgmmaAttentionShape GpuAttention::wgmmaShape(const Config &config) const {
  return {.tile = tilingOf(Unit::Wgmma, config),
          .depth = roundUp(depth, tensorStep),
          .element = element,
          .weightTerms = weightTermsFor(flat, element),
          .stages = wgmma.stages(config),
          .queryStages = wgmma.queryStages(config),
          .blocks = wgmma.blocks(config),
          .takesTurns = wgmma.takesTurns(config)};
}

int64_t GpuAttention::itemsOf(const AttentionTiling &tile) const {
  return batch * ceilDiv(queries, tile.queries) * ceilDiv(channels, tile.channels) * tile.slices;
}

std::optional<std::string> GpuAttention::whyIllegalOn(Unit which, const Config &config) const {
  const auto check = [&](const auto &shape, int64_t mostRegisters) {
    return firstExceeded({{"scores and sums in a thread", shape.registers(), mostRegisters},
                          {"bytes of shared memory", shape.sharedBytes(),
                           gpuLimits(problem.target.sm).sharedBytesPerBlock},
                          {"slices of the keys", shape.tile.slices, ceilDiv(keys, shape.tile.keys)},
                          {"blocks", itemsOf(shape.tile), GpuLimits::gridX}});
  };
  if (which != Unit::Wgmma)
    return check(stagedShape(which, config), which == Unit::Mma ? 192 : 128);
  const WgmmaAttentionShape shape = wgmmaShape(config);
  return check(shape, shape.mostRegisters());
}

std::vector<ScheduledKernel> GpuAttention::apply(const Config &config, Symbols &symbols) const {
  const Attention written = attention.flattened(symbols);
  const Unit which = unit(config);
  const Attention computed = which == Unit::Threads ? written : *forTensorCores(written, symbols);
  return which == Unit::Wgmma
             ? wgmmaAttention(written, computed, wgmmaShape(config), problem, symbols)
             : stagedAttention(written, computed, stagedShape(which, config), symbols);
}

} // namespace

std::unique_ptr<Family> makeGpuAttention(const Problem &problem) {
  std::optional<Attention> attention = problem.precision == Precision::Strict
                                           ? std::nullopt
                                           : Attention::of(problem.nest, problem.symbols);
  return attention ? std::make_unique<GpuAttention>(problem, std::move(*attention)) : nullptr;
}

} // namespace lowtune
