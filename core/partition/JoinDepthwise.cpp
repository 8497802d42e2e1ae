#include "core/partition/JoinDepthwise.h"

#include "core/analysis/Access.h"
#include "core/analysis/Contraction.h"
#include "core/analysis/Convolution.h"
#include "core/partition/Weights.h"

namespace lowtune::ir {
namespace {

/// A depthwise convolution with its channels last, which fills one temporary and writes no other.
struct Producer {
  const Nest &nest;
  const Store &store;
  Layout layout;

  const Expr &channel() const { return layout.digits.front().var; }

  static std::optional<Producer> of(const Stmt &step, const Symbols &symbols) {
    const auto *nest = step.as<Nest>();
    const std::optional<Convolution> sum = nest ? Convolution::of(*nest, symbols) : std::nullopt;
    const Store *store = sum && sum->isDepthwise() ? nest->body.back().as<Store>() : nullptr;
    if (!store)
      return std::nullopt;
    const Array &array = symbols[store->array];
    const std::optional<Layout> layout = Layout::of(store->index, nest->loops);
    if (array.role != BufferRole::Temporary || !layout || layout->digits.size() < 2 ||
        layout->index() != store->index || !layout->covers(array.size))
      return std::nullopt;
    const Expr &channel = layout->digits.front().var;
    const IdSet written = effectsOf(llvm::ArrayRef(nest->body).drop_back()).writes;
    if (!sum->channels().contains(channel->id()) || strideOf(sum->image.index, channel) != 1 ||
        extentOf(channel) * byteSize(array.element) > privateBytesLimit ||
        effectsOf(step).reads.contains(store->array) ||
        !llvm::all_of(written, [&](ArrayId id) { return symbols.isPrivate(id); }))
      return std::nullopt;
    return Producer{*nest, *store, *layout};
  }
};

/// The consumer as a product that has the producer's pixels as rows, and its channels as depth.
std::optional<Contraction> pointwiseOf(const Producer &producer, const Nest &consumer,
                                       const Symbols &symbols) {
  const ArrayId image = producer.store.array;
  std::optional<Contraction> product = Contraction::of(consumer, symbols);
  if (product && !isLoadOf(narrowed(product->left), image))
    product = product->transposed();
  if (!product || !isLoadOf(narrowed(product->left), image) || !product->right.is<Load>() ||
      !product->batch.empty() || product->depth.size() != 1 || product->columns.size() != 1)
    return std::nullopt;
  const Expr element = narrowed(product->left);
  const Substitution point = producer.layout.invert(element.as<Load>()->index);
  const Expr &k = product->depth[0];
  const bool matches =
      extentOf(k) == extentOf(producer.channel()) && llvm::all_of(point, [&](const auto &entry) {
        return entry.first == producer.channel()->id() ? entry.second == k
                                                       : !entry.second->vars.contains(k->id());
      });
  const bool suits = llvm::all_of(accessesOf(consumer.body), [&](const Access &access) {
    if (access.array == image)
      return !access.isWrite && access.index == element.as<Load>()->index;
    return !access.isWrite || symbols.isPrivate(access.array) ||
           strideOf(access.index, product->columns[0]) == 1;
  });
  return matches && suits ? product : std::nullopt;
}

For loopOver(const Expr &var, const Block &body, const Nest &from, Symbols &symbols) {
  const Expr own = symbols.addVariable(var->range);
  return {.var = own,
          .begin = 0,
          .end = extentOf(var),
          .body = substitute(body, {{var->id(), own}}),
          .location = from.locations[llvm::find(from.loops, var) - from.loops.begin()]};
}

/// The joined kernel, after the one that transposes the weights if they need it.
Block join(const Producer &producer, Nest consumer, const Contraction &product, Symbols &symbols) {
  const Expr &k = product.depth[0], &out = product.columns[0], element = narrowed(product.left);
  const ArrayId buffer = symbols.addTemporary(element->type.element, extentOf(k), Memory::Private);
  Block steps = transposeWeights(consumer, *product.right.as<Load>(), {k, out}, symbols);

  Block depthwise = producer.nest.body;
  Store &store = *depthwise.back().as<Store>();
  store.array = buffer;
  store.index = producer.channel();
  Substitution pixel = producer.layout.invert(element.as<Load>()->index);
  pixel.erase(producer.channel()->id());

  Nest joined;
  for (auto [var, location] : llvm::zip_equal(consumer.loops, consumer.locations)) {
    if (var != out) {
      joined.loops.push_back(var);
      joined.locations.push_back(location);
    }
  }
  joined.body = {
      loopOver(producer.channel(), substitute(depthwise, pixel), producer.nest, symbols),
      loopOver(out, replace(consumer.body, element, symbols.load(buffer, k)), consumer, symbols)};
  steps.emplace_back(std::move(joined));
  return steps;
}

/// The one later step that touches the producer's result, if the producer can wait until then.
std::optional<std::size_t> onlyConsumer(llvm::ArrayRef<Effects> effects, std::size_t at,
                                        ArrayId image, const Symbols &symbols) {
  auto touches = [&](const Effects &step) { return step.touched().contains(image); };
  const auto *next = std::find_if(effects.begin() + at + 1, effects.end(), touches);
  if (next == effects.end() || llvm::count_if(effects, touches) != 2)
    return std::nullopt;
  for (const Effects &step : llvm::make_range(effects.begin() + at + 1, next + 1))
    for (ArrayId array : step.writes &effects[at].reads)
      if (!symbols.isPrivate(array))
        return std::nullopt;
  return next - effects.begin();
}

} // namespace

void joinDepthwise(Function &program) {
  Symbols &symbols = program.symbols;
  std::vector<Effects> effects;
  std::vector<Block> steps;
  for (const Stmt &step : program.body) {
    effects.push_back(effectsOf(step));
    steps.push_back({step});
  }
  for (std::size_t at = 0; at < steps.size(); ++at) {
    const std::optional<Producer> producer = Producer::of(program.body[at], symbols);
    const std::optional<std::size_t> next =
        producer ? onlyConsumer(effects, at, producer->store.array, symbols) : std::nullopt;
    const Nest *consumer = next ? only<Nest>(steps[*next]) : nullptr;
    if (const auto product = consumer ? pointwiseOf(*producer, *consumer, symbols) : std::nullopt) {
      steps[*next] = join(*producer, *consumer, *product, symbols);
      steps[at].clear();
    }
  }
  program.body.clear();
  for (Block &step : steps)
    append(program.body, std::move(step));
}

} // namespace lowtune::ir
