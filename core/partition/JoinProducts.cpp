#include "core/partition/JoinProducts.h"

#include "core/analysis/Contraction.h"
#include "core/ir/Size.h"

#include <numeric>

namespace lowtune::ir {
namespace {

/// How many steps past a product its siblings are looked for.
constexpr std::size_t longestSearch = 8;

/// A contraction with one loop in each group, and the input that it may share on the left.
struct Product {
  Contraction flat;
  std::size_t step = 0;

  int64_t columns() const { return extentOf(flat.columns); }
};

std::optional<Contraction> productOf(const Stmt &step, const Symbols &symbols) {
  const Nest *nest = step.as<Nest>();
  std::optional<Contraction> product = nest ? Contraction::of(*nest, symbols) : std::nullopt;
  if (!product || !product->batch.empty() || product->depth.size() != 1 ||
      !only<Store>(product->before))
    return std::nullopt;
  return product;
}

/// `other` on the rows, the depth and the accumulator of `first`, if it then has the same input and
/// the same update.
std::optional<Contraction> asSibling(const Contraction &first, Contraction other,
                                     const Symbols &symbols) {
  if (extentOf(other.rows) != extentOf(first.rows) ||
      other.depth[0]->range != first.depth[0]->range ||
      symbols[other.accumulator].element != symbols[first.accumulator].element)
    return std::nullopt;
  Rewriter same =
      substituting({{other.rows[0]->id(), first.rows[0]}, {other.depth[0]->id(), first.depth[0]}});
  if (same(other.left) != first.left || other.right->type != first.right->type ||
      other.updated(symbols.load(first.accumulator), first.left, first.right) != first.update)
    return std::nullopt;
  other.right = same(other.right);
  for (Block *part : {&other.before, &other.after})
    *part = redirect(rewrite(std::move(*part), same), [&](ArrayId array, const Expr &index) {
      return std::optional(
          std::pair(array == other.accumulator ? first.accumulator : array, index));
    });
  return other;
}

Nest joined(llvm::ArrayRef<Product> siblings, const Nest &original, Symbols &symbols) {
  int64_t total = 0, granule = 16;
  for (const Product &sibling : siblings) {
    total += sibling.columns();
    granule = std::gcd(granule, sibling.columns());
  }
  const Expr column = symbols.addVariable({0, total - 1});
  Expr start, weight;
  Block after;
  int64_t end = total;
  for (const Product &sibling : llvm::reverse(siblings)) {
    const int64_t begin = end - sibling.columns();
    // In this form, the lanes of a vector are seen to agree.
    const Expr isOwn = less(column / granule, end / granule);
    Rewriter shifted = substituting({{sibling.flat.columns[0]->id(), column - begin}});
    start = cond(isOwn, shifted(only<Store>(sibling.flat.before)->value), start);
    weight = cond(isOwn, shifted(sibling.flat.right), weight);
    after = when(isOwn, rewrite(sibling.flat.after, shifted), std::move(after));
    end = begin;
  }

  const Contraction &first = siblings.front().flat;
  const ArrayId sum = first.accumulator;
  For loop = *original.body[1].as<For>();
  Store update = *only<Store>(loop.body);
  update.value = first.updated(symbols.load(sum), first.left, weight);
  loop.var = first.depth[0];
  loop.begin = 0;
  loop.end = extentOf(loop.var);
  loop.body = {std::move(update)};
  Nest nest{.loops = {first.rows[0], column},
            .body = {Store{sum, 0, start}, std::move(loop)},
            .locations = {original.locations.front(), original.locations.back()}};
  append(nest.body, std::move(after));
  return nest;
}

/// The first, and the later products that can move up to it.
std::vector<Product> siblingsOf(const Product &first, const Block &steps, Symbols &symbols) {
  std::vector<Product> siblings{first};
  Effects passed = effectsOf(steps[first.step]);
  int64_t size = sizeOf(steps[first.step]);
  for (std::size_t at = first.step + 1; at < std::min(steps.size(), first.step + longestSearch);
       ++at) {
    const Effects own = effectsOf(steps[at]);
    const std::optional<Contraction> other =
        own.conflictsWith(passed) || !own.reads.intersects(first.flat.left->reads)
            ? std::nullopt
            : productOf(steps[at], symbols);
    passed = {passed.reads | own.reads, passed.writes | own.writes};
    if (!other || size + sizeOf(steps[at]) > kernelSizeLimit)
      continue;
    if (auto sibling = asSibling(first.flat, other->flattened(symbols), symbols)) {
      siblings.push_back({std::move(*sibling), at});
      size += sizeOf(steps[at]);
    }
  }
  return siblings;
}

} // namespace

void joinProducts(Function &program) {
  Block &steps = program.body;
  for (std::size_t at = 0; at < steps.size(); ++at) {
    const std::optional<Contraction> first = productOf(steps[at], program.symbols);
    if (!first)
      continue;
    const std::vector<Product> siblings =
        siblingsOf({first->flattened(program.symbols), at}, steps, program.symbols);
    if (siblings.size() < 2)
      continue;
    steps[at] = joined(siblings, *steps[at].as<Nest>(), program.symbols);
    for (const Product &sibling : llvm::reverse(llvm::drop_begin(siblings)))
      steps.erase(steps.begin() + static_cast<std::ptrdiff_t>(sibling.step));
  }
}

} // namespace lowtune::ir
