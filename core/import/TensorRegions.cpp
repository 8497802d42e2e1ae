// scf.while and tensor.pad, from tensors to buffers.
#include "core/import/TensorRegions.h"

#include "core/import/LoopBuilder.h"
#include "core/import/Report.h"

#include "mlir/Dialect/Arith/Utils/Utils.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"

namespace lowtune {
namespace {

using namespace mlir;
using Values = LoopBuilder::Values;

void requireStatic(Operation *op, Type type) {
  if (!cast<ShapedType>(type).hasStaticShape())
    reject(op->getLoc(), "the shape of ", spell(type), " in '", spell(op->getName()),
           "' does not follow from the arguments; fix the sizes that it depends on with --arg");
}

/// Passes the tensors among the arguments of a region through buffers. Each list of `sources` gives
/// those arguments their values, and loses the tensors. Gives the buffers, and null for the others.
Values passThroughBuffers(scf::WhileOp loop, Block &region,
                          MutableArrayRef<MutableOperandRange> sources) {
  Values buffers(region.getNumArguments());
  for (unsigned i = buffers.size(); i-- > 0;) {
    BlockArgument argument = region.getArgument(i);
    if (!isa<TensorType>(argument.getType()))
      continue;
    requireStatic(loop, argument.getType());
    LoopBuilder b(loop);
    buffers[i] = b.bufferLike(argument);
    for (MutableOperandRange &source : sources) {
      LoopBuilder(source.getOwner()).copy(source[i].get(), buffers[i]);
      source.erase(i);
    }
    b.setInsertionPointToStart(&region);
    argument.replaceAllUsesWith(b.tensorOf(buffers[i]));
    region.eraseArgument(i);
  }
  return buffers;
}

/// Each region reads one set of buffers and writes the other, so tensors may also change places.
void bufferizeWhile(scf::WhileOp loop) {
  MutableOperandRange toTest[] = {loop.getInitsMutable(), loop.getYieldOp().getResultsMutable()};
  passThroughBuffers(loop, *loop.getBeforeBody(), toTest);
  MutableOperandRange toBody = loop.getConditionOp().getArgsMutable();
  const Values buffers = passThroughBuffers(loop, *loop.getAfterBody(), toBody);

  LoopBuilder b(loop);
  auto scalar = scf::WhileOp::create(b, loop.getAfterBody()->getArgumentTypes(), loop.getInits());
  scalar.getBefore().takeBody(loop.getBefore());
  scalar.getAfter().takeBody(loop.getAfter());
  unsigned next = 0;
  for (auto [result, buffer] : llvm::zip_equal(loop.getResults(), buffers))
    result.replaceAllUsesWith(buffer ? b.tensorOf(buffer) : scalar.getResult(next++));
  loop.erase();
}

void lowerPad(tensor::PadOp pad) {
  requireStatic(pad, pad.getSourceType());
  requireStatic(pad, pad.getType());
  LoopBuilder b(pad);
  const SmallVector<OpFoldResult> low = pad.getMixedLowPad();
  auto element = [&](const Values &point) -> Value {
    Values source;
    Value inside = arith::ConstantIntOp::create(b, 1, 1);
    for (auto [i, before, size] : llvm::zip_equal(point, low, shapeOf(pad.getSource()))) {
      const Value shift = getValueOrCreateConstantIndexOp(b, b.getLoc(), before);
      const Value at = source.emplace_back(arith::SubIOp::create(b, i, shift));
      for (auto [predicate, limit] : {std::pair{arith::CmpIPredicate::sge, int64_t{0}},
                                      std::pair{arith::CmpIPredicate::slt, size}})
        inside = arith::AndIOp::create(b, inside,
                                       arith::CmpIOp::create(b, predicate, at, b.index(limit)));
    }
    auto choice =
        scf::IfOp::create(b, pad.getType().getElementType(), inside, /*withElseRegion=*/true);
    const OpBuilder::InsertionGuard guard(b);
    b.setInsertionPointToStart(choice.thenBlock());
    scf::YieldOp::create(b, b.read(pad.getSource(), source));
    b.setInsertionPointToStart(choice.elseBlock());
    scf::YieldOp::create(b, b.apply(pad.getRegion(), point));
    return choice.getResult(0);
  };
  pad.replaceAllUsesWith(
      b.tensorOf(b.tabulate(shapeOf(pad), pad.getType().getElementType(), element)));
  pad.erase();
}

} // namespace

void bufferizeWhileLoops(Operation *function) {
  SmallVector<scf::WhileOp> loops;
  function->walk([&](scf::WhileOp loop) {
    if (llvm::any_of(loop->getOperandTypes(), llvm::IsaPred<TensorType>) ||
        llvm::any_of(loop->getResultTypes(), llvm::IsaPred<TensorType>))
      loops.push_back(loop);
  });
  llvm::for_each(loops, bufferizeWhile);
}

void lowerReadingPads(Operation *function) {
  auto takesArray = [](Operation *op) {
    return llvm::any_of(op->getOperandTypes(), llvm::IsaPred<ShapedType>);
  };
  SmallVector<tensor::PadOp> pads;
  function->walk([&](tensor::PadOp pad) {
    if (llvm::any_of(llvm::drop_begin(opsIn(pad)), takesArray))
      pads.push_back(pad);
  });
  llvm::for_each(pads, lowerPad);
}

} // namespace lowtune
