#include "core/schedule/cpu/DotProduct.h"

#include "llvm/ADT/StringExtras.h"

namespace lowtune::ir {
namespace {

using enum Opcode;

bool has(const Cpu &cpu, llvm::StringRef feature) {
  return llvm::is_contained(llvm::split(cpu.features, ','), ("+" + feature).str());
}

Scalar elementOf(const Expr &value) { return value->type.element; }
Expr word(int64_t value) { return constant(Scalar::I32, value); }
Expr plus(const Expr &offset, const Expr &more) {
  return offset ? binary(AddI, offset, more) : more;
}

/// Of an i32 that is made of a byte or of a signed i16.
std::optional<Factor> integerFactor(const Expr &value, const IdSet &depth) {
  const Operands args = value.operands();
  if ((value.is(SubI) || value.is(AddI)) && !args[1]->vars.intersects(depth)) {
    std::optional<Factor> factor = integerFactor(args[0], depth);
    if (factor && args[1] != word(0))
      factor->offset =
          plus(factor->offset, value.is(AddI) ? args[1] : binary(SubI, word(0), args[1]));
    return factor;
  }
  if (!value.is(ExtSI) && !value.is(ExtUI))
    return std::nullopt;
  Factor factor{args[0], value.is(ExtUI)};
  if (factor.narrow.is(ExtUI) || (factor.narrow.is(ExtSI) && !factor.isUnsigned))
    factor = {factor.narrow.operands()[0], factor.narrow.is(ExtUI)};
  const Scalar element = elementOf(factor.narrow);
  if (element == Scalar::I8 || (element == Scalar::I16 && !factor.isUnsigned))
    return factor;
  return std::nullopt;
}

/// The same values, from bytes of the other signedness.
Factor flipped(const Factor &bytes) {
  return {binary(XOrI, bytes.narrow, constant(Scalar::I8, 0x80)), !bytes.isUnsigned,
          plus(bytes.offset, word(bytes.isUnsigned ? 128 : -128))};
}

/// `value` is the factor's narrow value, or a vector of such.
Expr extended(const Expr &value, const Factor &factor, Scalar type) {
  if (elementOf(value) == type)
    return value;
  return apply(factor.isUnsigned ? ExtUI : ExtSI, {type, value->type.lanes}, {value});
}

std::optional<DotProduct> ofIntegers(const Contraction &product, const Cpu &cpu) {
  const IdSet depth = idsOf(product.depth);
  const std::optional<Factor> left = integerFactor(product.left, depth),
                              right = integerFactor(product.right, depth);
  const bool isWide = cpu.vectorBits == 512;
  if (!left || !right || (cpu.vectorBits > 128 && !has(cpu, isWide ? "avx512bw" : "avx2")))
    return std::nullopt;
  if (elementOf(left->narrow) == Scalar::I8 && elementOf(right->narrow) == Scalar::I8 &&
      has(cpu, isWide ? "avx512vnni" : "avxvnni"))
    return DotProduct{Intrinsic::DotU8S8, *left,
                      left->isUnsigned == right->isUnsigned ? flipped(*right) : *right};
  // A is widened as it is packed, and B in registers.
  return DotProduct{
      Intrinsic::DotS16, {extended(left->narrow, *left, Scalar::I16), false, left->offset}, *right};
}

/// The sum of `term` over the depth, as a load of what a new kernel leaves.
Expr sumAlongK(const Expr &term, const Contraction &product, const Problem &problem,
               std::vector<ScheduledKernel> &kernels, Symbols &symbols) {
  Nest nest;
  Expr index = 0;
  for (const Expr &var : llvm::concat<const Expr>(product.batch, product.rows, product.columns))
    if (term->vars.contains(var->id())) {
      nest.loops.push_back(var);
      index = index * extentOf(var) + var;
    }
  const ArrayId sum = symbols.addTemporary(Scalar::I32, 1, Memory::Private),
                sums = symbols.addTemporary(Scalar::I32, extentOf(nest.loops), Memory::Global);
  Block loops{Store{sum, 0, binary(AddI, symbols.load(sum), term)}};
  for (const Expr &var : llvm::reverse(product.depth))
    loops = {For{.var = var,
                 .begin = var->range.lo,
                 .end = var->range.hi + 1,
                 .body = std::move(loops),
                 .kind = LoopKind::Reduction}};
  nest.body = {Store{sum, 0, word(0)}, loops[0], Store{sums, index, symbols.load(sum)}};

  const bool isFixed = llvm::all_of(term->reads, [&](ArrayId id) { return symbols[id].isFixed; });
  symbols[sums].isPrepared = isFixed;
  for (ScheduledKernel &kernel : defaultKernels(nest, problem, symbols)) {
    kernel.once = isFixed;
    kernels.push_back(std::move(kernel));
  }
  return symbols.load(sums, index);
}

/// The products are summed in f32 from -0, since vdpbf16ps would flush a subnormal starting value.
/// That value joins them in the epilogue.
void sumApart(Contraction &product, Symbols &symbols) {
  const ArrayId own = product.accumulator,
                sum = symbols.addTemporary(Scalar::F32, 1, Memory::Private);
  const Expr start = symbols.load(own);
  const Expr total =
      elementOf(start) == Scalar::F32
          ? binary(AddF, start, symbols.load(sum))
          : apply(TruncF, start->type,
                  {binary(AddF, apply(ExtF, {Scalar::F32}, {start}), symbols.load(sum))});
  Block after = std::exchange(product.before, {Store{sum, 0, floatConstant(Scalar::F32, -0.0)}});
  after.emplace_back(Store{own, 0, total});
  append(after, std::move(product.after));
  product.after = std::move(after);
  product.accumulator = sum;
}

/// The lower (0) or upper (1) bf16 of each word, as an f32.
Expr widenedHalf(const Expr &words, const Expr &half) {
  const int lanes = words->type.lanes;
  const Expr distance = cond(less(half, 1), word(16), word(0));
  const Expr raised = binary(ShLI, words, splat(distance, lanes));
  return apply(Bitcast, {Scalar::F32, lanes}, {binary(AndI, raised, splat(word(-65536), lanes))});
}

} // namespace

std::optional<DotProduct> DotProduct::of(const Contraction &product, const Problem &problem) {
  if (!product.addsPlainProducts())
    return std::nullopt;
  const Scalar sum = elementOf(product.update);
  if (sum == Scalar::I32)
    return ofIntegers(product, problem.target.cpu);
  const Expr left = narrowed(product.left), right = narrowed(product.right);
  if ((sum == Scalar::F32 || sum == Scalar::BF16) && elementOf(left) == Scalar::BF16 &&
      elementOf(right) == Scalar::BF16 && problem.precision != Precision::Strict &&
      has(problem.target.cpu, "avx512bf16"))
    return DotProduct{Intrinsic::DotBf16, {left}, {right}};
  return std::nullopt;
}

Contraction DotProduct::onNarrowValues(Contraction product, const Problem &problem,
                                       std::vector<ScheduledKernel> &kernels,
                                       Symbols &symbols) const {
  if (instruction == Intrinsic::DotBf16)
    sumApart(product, symbols);
  const ArrayId sum = product.accumulator;
  auto makeUpFor = [&](const Expr &offset, const Expr &other) {
    const Expr missing = binary(MulI, offset, sumAlongK(other, product, problem, kernels, symbols));
    product.after.insert(product.after.begin(),
                         Store{sum, 0, binary(AddI, symbols.load(sum), missing)});
  };
  if (right.offset)
    makeUpFor(right.offset, extended(left.narrow, left, Scalar::I32));
  if (left.offset)
    makeUpFor(left.offset, product.right);
  product.left = left.narrow;
  product.right = right.narrow;
  return product;
}

Operand DotProduct::a(const Contraction &flat) const {
  // Times the zero that pads B, this changes no sum, not even -0.
  return {flat.left, flat.rows[0], flat.depth[0], group(),
          instruction == Intrinsic::DotBf16 ? floatConstant(Scalar::BF16, -0.0) : Expr()};
}

Operand DotProduct::b(const Contraction &flat) const {
  return {flat.right, flat.columns[0], flat.depth[0], group()};
}

Expr DotMicroKernel::update(const Expr &sums, const Expr &left, const Expr &right) const {
  if (elementOf(right) == Scalar::I16) {
    const Expr bytes = reinterpret(right, {Scalar::I8, 2 * right->type.lanes});
    return update(sums, left, reinterpret(extended(bytes, product.right, Scalar::I16), left->type));
  }
  return product.right.isUnsigned ? dot(product.instruction, right, left, sums)
                                  : dot(product.instruction, left, right, sums);
}

Block DotMicroKernel::multiply(MicroTile &tile, const PanelSource &a, const PanelSource &b,
                               const Expr &steps, Prefetcher prefetch, Symbols &symbols) const {
  Block dots = repeat(symbols, 0, steps, [&](const Expr &k) {
    Block step = prefetch(k);
    append(step, tile.step(a, b, k, [&](const Expr &sums, const Expr &x, const Expr &y) {
      return update(sums, x, y);
    }));
    return step;
  });
  if (asBoolean(needsWidening) == false)
    return dots;
  Block widening = repeat(symbols, 0, steps * 2, [&](const Expr &k) {
    return tile.step(a, b, k / 2, [&](const Expr &sums, const Expr &x, const Expr &y) {
      return apply(Fma, sums->type, {widenedHalf(x, k % 2), widenedHalf(y, k % 2), sums});
    });
  });
  return when(needsWidening, std::move(widening), std::move(dots));
}

} // namespace lowtune::ir
