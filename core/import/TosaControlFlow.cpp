#include "core/import/TosaControlFlow.h"

#include "core/import/Report.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"

namespace lowtune {
namespace {

using namespace mlir;

/// The one element of the op's first operand.
Value conditionOf(IRRewriter &b, Operation *op) {
  const auto type = cast<TensorType>(op->getOperand(0).getType());
  if (!type.hasRank())
    reject(op->getLoc(), "the shape of this condition, ", spell(type),
           ", does not follow from the arguments; write it out in the file");
  SmallVector<Value> origin;
  for (int64_t d = 0; d < type.getRank(); ++d)
    origin.push_back(arith::ConstantIndexOp::create(b, op->getLoc(), 0));
  return tensor::ExtractOp::create(b, op->getLoc(), op->getOperand(0), origin);
}

void replaceYield(IRRewriter &b, Block &block) {
  Operation *yield = block.getTerminator();
  b.setInsertionPoint(yield);
  b.replaceOpWithNewOp<scf::YieldOp>(yield, yield->getOperands());
}

void lowerBranch(Operation *op) {
  IRRewriter b(op);
  auto branch = scf::IfOp::create(b, op->getLoc(), op->getResultTypes(), conditionOf(b, op),
                                  /*addThenBlock=*/true, /*addElseBlock=*/true);
  for (auto [from, to] : llvm::zip_equal(op->getRegions(), branch->getRegions())) {
    b.mergeBlocks(&from.front(), &to.front(), op->getOperands().drop_front());
    replaceYield(b, to.front());
  }
  b.replaceOp(op, branch);
}

void lowerLoop(Operation *op) {
  IRRewriter b(op);
  auto loop = scf::WhileOp::create(b, op->getLoc(), op->getResultTypes(), op->getOperands());
  loop.getBefore().takeBody(op->getRegion(0));
  loop.getAfter().takeBody(op->getRegion(1));
  Operation *test = loop.getBeforeBody()->getTerminator();
  b.setInsertionPoint(test);
  b.replaceOpWithNewOp<scf::ConditionOp>(test, conditionOf(b, test), loop.getBeforeArguments());
  replaceYield(b, *loop.getAfterBody());
  b.replaceOp(op, loop);
}

} // namespace

void lowerTosaControlFlow(Operation *function) {
  std::vector<Operation *> ops = opsIn(function);
  llvm::erase_if(ops, [](Operation *op) {
    return !isNamed(op, "tosa.cond_if") && !isNamed(op, "tosa.while_loop");
  });
  for (Operation *op : ops) {
    if (!llvm::all_of(op->getRegions(), [](Region &region) { return region.hasOneBlock(); }))
      reject(op->getLoc(), "'", spell(op->getName()), "' needs one block in each region");
    (isNamed(op, "tosa.cond_if") ? lowerBranch : lowerLoop)(op);
  }
}

} // namespace lowtune
