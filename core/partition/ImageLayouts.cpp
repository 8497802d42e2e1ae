#include "core/partition/ImageLayouts.h"

#include "core/analysis/Access.h"
#include "core/analysis/Contraction.h"
#include "core/analysis/Convolution.h"
#include "core/partition/Constants.h"
#include "core/partition/Images.h"
#include "core/partition/Weights.h"

namespace lowtune::ir {
namespace {

constexpr int64_t channelsInBlock = 64;

/// The loop of a channel `loop + constant`, where both are whole blocks.
Expr loopOverBlocks(const Expr &channel) {
  const Linear form = linear(channel);
  if (form.terms.size() != 1 || form.constant % channelsInBlock != 0)
    return {};
  const auto &[var, step] = form.terms[0];
  const bool fits =
      var.is<Var>() && step == 1 && var->range.lo == 0 && extentOf(var) % channelsInBlock == 0;
  return fits ? var : Expr();
}

bool comesInBlocks(const Image &image) {
  return image.channels > channelsInBlock && image.channels % channelsInBlock == 0 &&
         llvm::all_of(llvm::make_second_range(image.elements),
                      [](const ImageElement &at) { return bool(loopOverBlocks(at.channel)); });
}

class Relayer {
public:
  Relayer(Function &program, ImageLayout layout, Precision precision)
      : symbols(program.symbols), precision(precision), images(findImages(program)) {
    for (const auto &[array, image] : images)
      if (layout == ImageLayout::Blocked && comesInBlocks(image))
        blocked.insert(array);
  }

  Block run(Block steps) {
    Block result;
    for (Stmt &step : steps) {
      if (auto *nest = step.as<Nest>())
        append(result, layOut(*nest));
      else
        *step.blocks().front() = run(std::move(*step.blocks().front()));
      result.push_back(std::move(step));
    }
    return result;
  }

private:
  /// Gives the kernels that must run first.
  Block layOut(Nest &nest) {
    std::optional<Convolution> convolution = Convolution::of(nest, symbols);
    const ArrayId weights = convolution ? convolution->weights.array : -1;
    const IdSet touched = effectsOf(nest.body).touched();
    if (llvm::none_of(touched, [&](ArrayId array) { return images.contains(array); }))
      return {};
    moveElements(nest);
    convolution = convolution ? Convolution::of(nest, symbols) : std::nullopt;
    if (!convolution || convolution->weights.array != weights)
      return {};
    orderSum(nest, *convolution);
    // A schedule packs the constant operand of a matrix product itself.
    if (isFixed(symbols[weights]) && Contraction::of(nest, symbols) && !touched.intersects(blocked))
      return {};
    convolution = Convolution::of(nest, symbols);
    return transposeWeights(nest, convolution->weights, orderOfWeights(nest, *convolution),
                            symbols);
  }

  void moveElements(Nest &nest) {
    IdSet overBlocks;
    nest.body = redirect(
        std::move(nest.body),
        [&](ArrayId array, const Expr &index) -> std::optional<std::pair<ArrayId, Expr>> {
          const auto found = images.find(array);
          if (found == images.end())
            return std::nullopt;
          const Image &image = found->second;
          const auto &[batch, channel, pixel] = image.elements.at(index);
          const Expr first = batch * (image.channels * image.pixels);
          if (!blocked.contains(array))
            return std::pair(array, first + pixel * image.channels + channel);
          overBlocks |= channel->vars;
          return std::pair(
              array, first + (channel / channelsInBlock * image.pixels + pixel) * channelsInBlock +
                         channel % channelsInBlock);
        });
    splitLoops(nest, overBlocks);
    splitLoops(nest.body, overBlocks);
  }

  /// Variables for the blocks and within one, where `var` is among `loops` and has several blocks.
  std::optional<std::pair<Expr, Expr>> split(const Expr &var, const IdSet &loops, Block &body) {
    if (!loops.contains(var->id()) || extentOf(var) == channelsInBlock)
      return std::nullopt;
    const Expr outer = symbols.addVariable({0, extentOf(var) / channelsInBlock - 1}),
               inner = symbols.addVariable({0, channelsInBlock - 1});
    body = substitute(std::move(body), {{var->id(), outer * channelsInBlock + inner}});
    return std::pair(outer, inner);
  }

  void splitLoops(Nest &nest, const IdSet &loops) {
    for (std::size_t d = 0, count = nest.loops.size(); d < count; ++d) {
      if (const auto parts = split(nest.loops[d], loops, nest.body)) {
        nest.loops[d] = parts->first;
        nest.loops.push_back(parts->second);
        nest.locations.push_back(nest.locations[d]);
      }
    }
  }

  void splitLoops(Block &block, const IdSet &loops) {
    for (Stmt &stmt : block) {
      for (Block *inner : stmt.blocks())
        splitLoops(*inner, loops);
      auto *loop = stmt.as<For>();
      if (!loop || loop->staticExtent() != extentOf(loop->var))
        continue;
      if (const auto parts = split(loop->var, loops, loop->body)) {
        For inner = *loop;
        std::tie(loop->var, inner.var) = *parts;
        loop->end = extentOf(loop->var);
        inner.end = channelsInBlock;
        loop->locals = {};
        loop->body = {std::move(inner)};
      }
    }
  }

  /// Makes the sum walk through the image in the order of memory, where the precision allows that.
  void orderSum(Nest &nest, const Convolution &convolution) const {
    Stmt outermost = nest.body[convolution.position];
    classify(outermost, symbols, precision);
    if (!images.contains(convolution.image.array) ||
        outermost.as<For>()->kind != LoopKind::Reduction)
      return;
    std::vector<For> loops;
    Block body{std::move(outermost)};
    while (const For *loop = only<For>(body))
      body = std::exchange(loops.emplace_back(*loop).body, {});
    std::ranges::sort(loops, {}, [&](const For &loop) {
      return std::pair(-strideOf(convolution.image.index, loop.var).value_or(0), loop.var->id());
    });
    for (For &loop : llvm::reverse(loops)) {
      loop.body = std::move(body);
      loop.locals = {};
      body = {std::move(loop)};
    }
    nest.body[convolution.position] = std::move(body.front());
  }

  /// The loops of the weights, with the result's channels last. None unless that is an image.
  std::vector<Expr> orderOfWeights(const Nest &nest, const Convolution &convolution) const {
    auto isUsed = [&](const Expr &var) {
      return convolution.weights.index->vars.contains(var->id());
    };
    for (const Access &access : accessesOf(nest.body)) {
      const auto last = llvm::find_if(nest.loops, [&](const Expr &var) {
        return isUsed(var) && strideOf(access.index, var) == 1;
      });
      if (!access.isWrite || !images.contains(access.array) || last == nest.loops.end())
        continue;
      std::vector<Expr> order;
      for (const Expr &var : llvm::concat<const Expr>(nest.loops, convolution.depth))
        if (isUsed(var) && var != *last)
          order.push_back(var);
      order.push_back(*last);
      return order;
    }
    return {};
  }

  Symbols &symbols;
  Precision precision;
  const std::map<ArrayId, Image> images;
  IdSet blocked;
};

} // namespace

void layOutImages(Function &program, ImageLayout layout, Precision precision) {
  if (layout == ImageLayout::Given)
    return;
  Relayer relayer(program, layout, precision);
  program.body = relayer.run(std::move(program.body));
}

} // namespace lowtune::ir
