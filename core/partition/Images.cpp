#include "core/partition/Images.h"

#include "core/analysis/Access.h"
#include "core/analysis/Convolution.h"

namespace lowtune::ir {
namespace {

/// A lower bound of `index` where all `facts` are at least 0. Taking away a multiple of a fact can
/// only lower the index, and may cancel the terms that make its range wide.
int64_t leastValue(Expr index, llvm::ArrayRef<Expr> facts) {
  for (const Expr &fact : facts) {
    for (const Term &known : linear(fact).terms) {
      for (const Term &own : linear(index).terms) {
        const int64_t multiple = own.atom == known.atom ? own.coefficient / known.coefficient : 0;
        if (multiple > 0 && (index - fact * multiple)->range.lo > index->range.lo)
          index = index - fact * multiple;
      }
    }
  }
  return index->range.lo;
}

/// Quotient and remainder, if they need no division where the facts hold.
std::optional<std::pair<Expr, Expr>> divideUnder(const Expr &index, int64_t divisor,
                                                 llvm::ArrayRef<Expr> facts) {
  Linear low = linear(index);
  llvm::erase_if(low.terms, [&](const Term &term) { return term.coefficient % divisor == 0; });
  const Expr rest = sum(low);
  if (!isBounded(rest->range))
    return std::nullopt;
  const Expr remainder = rest - llvm::divideFloorSigned(leastValue(rest, facts), divisor) * divisor;
  if (-leastValue(remainder * -1, facts) >= divisor)
    return std::nullopt;
  return std::pair((index - remainder) / divisor, remainder);
}

std::optional<ImageElement> elementOf(const Access &access, const Image &image,
                                      const Symbols &symbols) {
  if (!access.index->reads.empty())
    return std::nullopt;
  const auto plane = divideUnder(access.index, image.pixels, access.facts);
  if (!plane)
    return std::nullopt;
  if (symbols[access.array].size == image.channels * image.pixels)
    return ImageElement{0, plane->first, plane->second};
  const auto batch = divideUnder(plane->first, image.channels, access.facts);
  return batch ? std::optional(ImageElement{batch->first, batch->second, plane->second})
               : std::nullopt;
}

/// The shape of the array, given the loops over its channels. Loops with longer strides count the
/// images of a batch.
std::optional<Image> shapeOf(const Access &access, const IdSet &channelLoops,
                             const Symbols &symbols) {
  const Array &array = symbols[access.array];
  if (array.role != BufferRole::Temporary || array.memory != Memory::Global)
    return std::nullopt;
  const Linear form = linear(access.index);
  int64_t pixels = array.size, whole = array.size;
  for (const auto &[atom, stride] : form.terms)
    if (atom->vars.intersects(channelLoops))
      pixels = std::min(pixels, stride);
  for (const auto &[atom, stride] : form.terms)
    if (!atom->vars.intersects(channelLoops) && stride > pixels)
      whole = std::min(whole, stride);
  if (pixels <= 1 || pixels == whole || whole % pixels != 0 || array.size % whole != 0)
    return std::nullopt;
  return Image{whole / pixels, pixels};
}

class ImageFinder {
public:
  explicit ImageFinder(const Function &program) : symbols(program.symbols) {
    walk(program.body, [&](const Stmt &stmt) {
      if (const auto *nest = stmt.as<Nest>())
        addKernel(*nest);
    });
    while (spread())
      ;
    for (const Access &access : accessesOf(program.body))
      addSubscript(access);
  }

  std::map<ArrayId, Image> images;

private:
  void addKernel(const Nest &nest) {
    std::vector<Access> accesses = accessesOf(nest.body);
    const std::optional<Convolution> convolution = Convolution::of(nest, symbols);
    // Without a window, only the layout tells a convolution from any batch of matrix products.
    if (!convolution || (convolution->window.empty() && !hasPlanes(*convolution, nest))) {
      others.push_back(std::move(accesses));
      return;
    }
    llvm::erase_if(accesses,
                   [&](const Access &a) { return a.array == convolution->weights.array; });
    addShapes(accesses, convolution->channels());
  }

  /// Whether two loops of the nest run within one channel of the image.
  static bool hasPlanes(const Convolution &pointwise, const Nest &nest) {
    const Expr &index = pointwise.image.index;
    const int64_t plane = strideOf(index, pointwise.depth.back()).value_or(0);
    return llvm::count_if(nest.loops, [&](const Expr &var) {
             const int64_t stride = strideOf(index, var).value_or(0);
             return stride > 0 && stride < plane;
           }) >= 2;
  }

  bool addShapes(llvm::ArrayRef<Access> accesses, const IdSet &channelLoops) {
    bool added = false;
    for (const Access &access : accesses)
      if (const std::optional<Image> image = shapeOf(access, channelLoops, symbols))
        added |= images.try_emplace(access.array, *image).second;
    return added;
  }

  /// Only through kernels whose points keep the channels apart.
  bool spread() {
    bool added = false;
    for (const std::vector<Access> &accesses : others) {
      for (const Access &access : accesses) {
        const auto known = images.find(access.array);
        const std::optional<ImageElement> element =
            known == images.end() ? std::nullopt : elementOf(access, known->second, symbols);
        if (element && !element->channel->vars.intersects(idsOf(access.loops)))
          added |= addShapes(accesses, element->channel->vars);
      }
    }
    return added;
  }

  void addSubscript(const Access &access) {
    const auto known = images.find(access.array);
    if (known == images.end())
      return;
    Image &image = known->second;
    const std::optional<ImageElement> element = elementOf(access, image, symbols);
    if (!element || image.elements.try_emplace(access.index, *element).first->second != *element)
      images.erase(known);
  }

  const Symbols &symbols;
  std::vector<std::vector<Access>> others; ///< Of each kernel that is no convolution.
};

} // namespace

std::map<ArrayId, Image> findImages(const Function &program) { return ImageFinder(program).images; }

} // namespace lowtune::ir
