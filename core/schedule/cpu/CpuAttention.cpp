// The CPU schedule for attention, in the manner of FlashAttention. The knobs are on the left.
//
//   query_tile, key_split    for each tile of queries and part of the keys, shared among threads
//   key_tile                   for each tile of keys
//   pack_values                  pack its keys, transposed, and its values
//   query_rows                   for each block of queries
//   skip_hidden                    leave out the hidden panels at both ends     HiddenKeys
//   key_vectors                    for each panel of keys: s = score(q * k)
//                                  s = exp(s - the new peak)                    OnlineSoftmax
//                                  o = o * exp(old peak - new peak) + s * v
//                              divide o by the sum of the powers
//
// The only scores in memory are those of one block of queries and one tile of keys.
#include "core/schedule/Traits.h"
#include "core/schedule/cpu/AttentionKernel.h"
#include "core/schedule/cpu/Operand.h"

#include <numeric>

namespace lowtune {
namespace {

using namespace ir;

class CpuAttention : public Family {
public:
  CpuAttention(const Problem &problem, const Attention &attention)
      : problem(problem), cpu(problem.target.cpu), attention(attention),
        batches(extentOf(attention.batch)), queries(extentOf(attention.queries)),
        keys(extentOf(attention.key)), lanes(widestVector(problem.target, sizeof(float))),
        valuesAreContiguous(Operand{attention.v, attention.channel, attention.key}.isContiguous(
            attention.channel)) {}

  std::string name() const override { return "attention"; }
  int merit() const override { return 2; }
  void declare(Knobs &knobs) override;
  std::optional<std::string> whyIllegal(const Config &config) const override;
  std::vector<ScheduledKernel> apply(const Config &config, Symbols &symbols) const override;

private:
  const Problem &problem;
  const Cpu &cpu;
  Attention attention;
  int64_t batches, queries, keys, lanes;
  bool valuesAreContiguous;
  Number rows, vectors, queryTile, keyTile, parts, unroll, threads;
  Setting<bool> packQueries, prefetch, packValues{.values = {true}}, skipHidden{.values = {false}};
};

void CpuAttention::declare(Knobs &knobs) {
  const int64_t width = extentOf(attention.depth) + extentOf(attention.channel);
  vectors = knobs.number("key_vectors", upTo({2, 3, 4, 5, 6}, ceilDiv(keys, lanes)),
                         cpu.vectorRegisters / 8);
  rows = knobs.number("query_rows", upTo({1, 2, 3, 4, 5, 6, 8, 9, 12}, queries), 6);
  // A tile of keys and values takes an eighth of L2, and the queries with their sums half.
  const int64_t fitting = cpu.l2Bytes / (width * int64_t{sizeof(float)});
  const bool isDecoding = queries <= 2 * rows(knobs.defaults);
  keyTile = knobs.number("key_tile", upTo({32, 64, 128, 192, 256, 384, 512, 1024}, keys),
                         isDecoding ? 64 : fitting / 4);
  queryTile = knobs.number("query_tile", powersOfTwo(64, queries, 4096), fitting / 2);

  packQueries = knobs.flag("pack_queries", !attention.q.is<Load>());
  if (valuesAreContiguous)
    packValues = knobs.flag("pack_values", !isDecoding);
  // To see that the keys are tame takes as long as to attend to them for a few queries.
  if (attention.mask)
    skipHidden = knobs.flag("skip_hidden", !isDecoding && keys > vectors(knobs.defaults) * lanes);
  prefetch = knobs.flag("prefetch_keys", !isDecoding && width <= 512);
  unroll = knobs.number("head_unroll", {1, 2, 4}, 1);

  const int64_t most = problem.target.threads;
  // A key costs its packing, which is about what four queries cost.
  const double work = static_cast<double>(batches * (queries + 4)) *
                      static_cast<double>(keys * width) * 4 / static_cast<double>(lanes);
  threads = declareThreads(knobs, "attention_threads", most, work);
  const int64_t even = threads(knobs.defaults) / std::gcd(batches, threads(knobs.defaults));
  parts = knobs.number("key_split", upTo({1, 2, 3, 4, 8, 16, 32}, std::min(most, keys / 64)),
                       isDecoding && keys >= 256 ? even : 1);
}

std::optional<std::string> CpuAttention::whyIllegal(const Config &config) const {
  const int64_t sums = rows(config) * vectors(config);
  if (rows(config) < std::min<int64_t>(queries, 3))
    return "the block has too few rows to reuse the keys that it loads";
  // The states of all parts stay in memory, so they are for few queries.
  return firstExceeded({{"vector registers", sums + vectors(config) + 1, cpu.vectorRegisters},
                        {"queries whose keys are split", parts(config) > 1 ? queries : 0, 256}});
}

std::vector<ScheduledKernel> CpuAttention::apply(const Config &config, Symbols &symbols) const {
  return attentionKernels(attention.flattened(symbols),
                          {.queries = {queries, rows(config), queryTile(config)},
                           .keys = {keys, lanes * vectors(config), keyTile(config)},
                           .lanes = lanes,
                           .unroll = unroll(config),
                           .threads = threads(config),
                           .parts = parts(config),
                           .packQueries = packQueries(config),
                           .packValues = packValues(config),
                           .skipHidden = skipHidden(config),
                           .prefetch = prefetch(config)},
                          symbols);
}

} // namespace

std::unique_ptr<Family> makeCpuAttention(const Problem &problem) {
  const std::optional<Attention> attention = Attention::of(problem.nest, problem.symbols);
  if (!attention || problem.precision == Precision::Strict)
    return nullptr;
  return std::make_unique<CpuAttention>(problem, *attention);
}

} // namespace lowtune
