#include "core/schedule/gpu/TensorCores.h"

namespace lowtune::ir {

static bool isBareProduct(const Contraction &product) {
  if (product.update.is(Opcode::Fma))
    return true;
  if (!product.update.is(Opcode::AddF) && !product.update.is(Opcode::AddI))
    return false;
  const Operands sides = product.update.operands();
  const bool sumIsFirst = sides[0]->reads.contains(product.accumulator);
  return llvm::is_contained(narrowed(sides[sumIsFirst ? 1 : 0]).operands(), product.left);
}

std::optional<TensorCoreTypes> TensorCoreTypes::of(const Contraction &product,
                                                   const Problem &problem) {
  const Scalar a = narrowed(product.left)->type.element, b = narrowed(product.right)->type.element,
               sum = problem.symbols[product.accumulator].element;
  // A product that the program rounds or wraps to 8 bits is far from the exact one.
  const bool isWidened = byteSize(product.left->type.element) > 1;
  bool fits = false;
  if (a == Scalar::I8)
    fits = b == a && isWidened && sum == Scalar::I32;
  else if (isFp8(a))
    fits = isFp8(b) && isWidened && sum != Scalar::F64;
  else
    fits = b == a && sum != Scalar::F64 &&
           (a == Scalar::F16 || a == Scalar::BF16 ||
            (a == Scalar::F32 && problem.precision >= Precision::Tf32));
  return fits && isBareProduct(product) ? std::optional(TensorCoreTypes{a, b}) : std::nullopt;
}

} // namespace lowtune::ir
