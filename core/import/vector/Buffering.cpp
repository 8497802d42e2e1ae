// Goes through the ops backwards, and hands each the requests that its users make for its lanes.
#include "core/import/vector/Buffering.h"

#include "core/import/Arrays.h"
#include "core/import/vector/Lanes.h"

#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"

namespace lowtune {
namespace {

using namespace mlir;
using namespace mlir::vector;

/// These bound the recursion, the copies of a load, and the search for writes after it.
constexpr int maxDepth = 64;
constexpr std::size_t maxRequests = 32;
constexpr int maxDistance = 1000;

struct Request {
  Operation *consumer;  ///< The op whose code will hold the lane.
  int lane = 0;         ///< Equal numbers are the same lane, and 0 is the consumer's own.
  bool repeats = false; ///< Some lanes are asked for more than once.
  int depth = 0;
};

/// Whether lane l of the result, or of what is stored, needs lane l of this operand and no other.
bool keepsLane(Operation *op, OpOperand &operand) {
  if (auto contraction = dyn_cast<ContractionOp>(op))
    return &operand == &contraction.getAccMutable();
  if (isa<MultiDimReductionOp, OuterProductOp>(op))
    return operand.getOwner() == op &&
           operand.getOperandNumber() == (isa<OuterProductOp>(op) ? 2 : 1);
  if (auto write = dyn_cast<TransferWriteOp>(op))
    return &operand == &write.getValueToStoreMutable();
  return op->hasTrait<OpTrait::Scalarizable>() ||
         isa<StoreOp, MaskedLoadOp, MaskedStoreOp, GatherOp, ScatterOp>(op);
}

bool repeatsLanes(Operation *op) {
  return isa<BroadcastOp, ContractionOp, OuterProductOp, ScanOp, ShuffleOp, BitCastOp, ExpandLoadOp,
             CompressStoreOp>(op);
}

bool readsMemory(Operation *op) {
  return isa<LoadOp, TransferReadOp, MaskedLoadOp, GatherOp, ExpandLoadOp>(op);
}

/// As cheap to compute again as to load from a buffer.
bool isCheap(Operation *op) {
  return isa<LoadOp, TransferReadOp, MaskedLoadOp, BroadcastOp, TransposeOp, ShapeCastOp, ExtractOp,
             ExtractStridedSliceOp, arith::ExtFOp, arith::ExtSIOp, arith::ExtUIOp>(op);
}

/// Tells allocations apart; null where the memref may be any.
const void *allocationOf(Value memref) {
  memref = beforeViews(memref);
  if (!memref)
    return nullptr;
  Operation *maker = memref.getDefiningOp();
  if (auto global = dyn_cast_or_null<memref::GetGlobalOp>(maker))
    return global.getNameAttr().getAsOpaquePointer();
  const bool isOwn = maker ? isa<memref::AllocOp, memref::AllocaOp>(maker)
                           : isa<FunctionOpInterface>(memref.getParentBlock()->getParentOp());
  return isOwn ? memref.getAsOpaquePointer() : nullptr;
}

bool haveSameLayout(Operation *read, Operation *write) {
  const std::optional<LaneLayout> x = laneLayoutOf(read), y = laneLayoutOf(write);
  return x && y && x->buffer == y->buffer && x->map == y->map &&
         isEqualConstantIntOrValueArray(getAsOpFoldResult(x->start), getAsOpFoldResult(y->start));
}

class Chooser {
public:
  DenseSet<Operation *> run(ArrayRef<Operation *> ops) {
    DenseSet<Operation *> buffered;
    for (Operation *op : llvm::reverse(ops)) {
      SmallVector<Request> own = requests.lookup(op);
      const bool givesVector = llvm::any_of(op->getResultTypes(), llvm::IsaPred<VectorType>);
      if (givesVector && !own.empty() && !canWait(op, own))
        buffered.insert(op);
      if (!givesVector || buffered.contains(op))
        own = {{.consumer = op}};
      for (const Request &request : own)
        op->walk([&](Operation *part) {
          for (OpOperand &operand : part->getOpOperands())
            passOn(request, unmasked(op), operand);
        });
    }
    return buffered;
  }

private:
  void passOn(Request request, Operation *op, OpOperand &operand) {
    Operation *maker = operand.get().getDefiningOp();
    if (!isa<VectorType>(operand.get().getType()) || maker == op)
      return;
    ++request.depth;
    if (!keepsLane(op, operand)) {
      request.lane = ++lanes;
      request.repeats |= repeatsLanes(op);
    }
    SmallVector<Request> &all = requests[maker];
    for (Request &other : all)
      if (other.consumer == request.consumer && other.lane == request.lane) {
        other.depth = std::max(other.depth, request.depth);
        return;
      }
    if (all.size() <= maxRequests)
      all.push_back(request);
  }

  bool canWait(Operation *op, ArrayRef<Request> own) {
    Operation *inner = unmasked(op);
    if (isa<ShuffleOp, FromElementsOp>(inner) || op->getNumResults() > 1)
      return false;
    if (!readsMemory(inner) && llvm::none_of(op->getOperandTypes(), llvm::IsaPred<VectorType>))
      return true;
    if (own.size() > (isCheap(inner) ? maxRequests : 1))
      return false;
    return llvm::all_of(own, [&](const Request &request) {
      return request.depth <= maxDepth &&
             (isCheap(inner) ||
              (!request.repeats && request.consumer->getBlock() == op->getBlock())) &&
             (!readsMemory(inner) || staysUnwritten(op, request));
    });
  }

  /// Whether memory holds what `read` reads until the consumer has used it.
  bool staysUnwritten(Operation *read, const Request &request) {
    const void *source = allocationOf(unmasked(read)->getOperand(0));
    Operation *last = read->getBlock()->findAncestorOpInBlock(*request.consumer);
    Operation *op = read;
    for (int distance = 0; op != last; ++distance) {
      op = op->getNextNode();
      if (op == request.consumer && request.lane == 0 &&
          haveSameLayout(unmasked(read), unmasked(op)))
        return true;
      if (distance > maxDistance || mayWrite(op, source))
        return false;
    }
    return true;
  }

  bool mayWrite(Operation *op, const void *allocation) {
    const auto [entry, isNew] = written.try_emplace(op);
    SmallPtrSet<const void *, 2> &targets = entry->second;
    if (isNew) {
      const auto effects = getEffectsRecursively(op);
      if (!effects)
        targets.insert(nullptr);
      for (const auto &effect : effects.value_or(SmallVector<MemoryEffects::EffectInstance>()))
        if (isa<MemoryEffects::Write, MemoryEffects::Free>(effect.getEffect()))
          targets.insert(allocationOf(effect.getValue()));
    }
    return allocation ? targets.contains(allocation) || targets.contains(nullptr)
                      : !targets.empty();
  }

  DenseMap<Operation *, SmallVector<Request>> requests;
  DenseMap<Operation *, SmallPtrSet<const void *, 2>> written;
  int lanes = 0;
};

} // namespace

DenseSet<Operation *> chooseBuffered(ArrayRef<Operation *> ops) { return Chooser().run(ops); }

} // namespace lowtune
