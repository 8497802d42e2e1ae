// The index dialect as arith. The two differ only in what they may fold while the width of an index
// is unknown.
#include "core/import/Dialects.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Index/IR/IndexOps.h"

namespace lowtune {
namespace {

using namespace mlir;

constexpr std::pair<StringRef, StringRef> counterparts[] = {{"add", "addi"},
                                                            {"sub", "subi"},
                                                            {"mul", "muli"},
                                                            {"divs", "divsi"},
                                                            {"divu", "divui"},
                                                            {"ceildivs", "ceildivsi"},
                                                            {"ceildivu", "ceildivui"},
                                                            {"floordivs", "floordivsi"},
                                                            {"rems", "remsi"},
                                                            {"remu", "remui"},
                                                            {"maxs", "maxsi"},
                                                            {"maxu", "maxui"},
                                                            {"mins", "minsi"},
                                                            {"minu", "minui"},
                                                            {"shl", "shli"},
                                                            {"shrs", "shrsi"},
                                                            {"shru", "shrui"},
                                                            {"and", "andi"},
                                                            {"or", "ori"},
                                                            {"xor", "xori"},
                                                            {"casts", "index_cast"},
                                                            {"castu", "index_castui"}};

/// Null for an op that has no counterpart.
Operation *asArith(Operation *op) {
  ImplicitLocOpBuilder b(op->getLoc(), op);
  if (isa<index::ConstantOp, index::BoolConstantOp>(op))
    return arith::ConstantOp::create(b, op->getAttrOfType<TypedAttr>("value"));
  if (isa<index::SizeOfOp>(op))
    return arith::ConstantIndexOp::create(b, 64);
  if (auto compare = dyn_cast<index::CmpOp>(op))
    return arith::CmpIOp::create(b,
                                 *arith::symbolizeCmpIPredicate(stringifyEnum(compare.getPred())),
                                 compare.getLhs(), compare.getRhs());
  for (const auto &[name, counterpart] : counterparts)
    if (op->getName().stripDialect() == name)
      return b.OpBuilder::create(OperationState(op->getLoc(), "arith." + counterpart.str(),
                                                op->getOperands(), op->getResultTypes()));
  return nullptr;
}

} // namespace

void lowerIndexOps(Operation *module) {
  module->walk([](Operation *op) {
    if (op->getName().getDialectNamespace() != "index")
      return;
    if (Operation *replacement = asArith(op)) {
      op->replaceAllUsesWith(replacement);
      op->erase();
    }
  });
}

} // namespace lowtune
