#include "core/import/AliasSets.h"

#include "mlir/Dialect/Bufferization/IR/Bufferization.h"

#include <deque>

namespace lowtune {
namespace {

using namespace mlir;
using namespace mlir::bufferization;

/// Tensors that may share a buffer.
struct AliasSet {
  int64_t tensors = 1, uses = 0;
  int64_t usesToCome = 0;
  /// The block whose ops make them all; null if there is none. Others may outlive a run of it.
  Block *home = nullptr;
  AliasSet *mergedInto = nullptr;
};

/// The sets as they stand after the ops visited so far.
class AliasSets {
public:
  /// Ops come in order, each after those inside it.
  void visit(Operation *op) {
    for (OpOperand &operand : op->getOpOperands()) {
      if (!isa<TensorType>(operand.get().getType()))
        continue;
      --of(operand.get()).usesToCome;
      for (const AliasingValue &alias : analysis.getAliasingValues(operand)) {
        merge(of(operand.get()), of(alias.value));
        depths[alias.value] = std::max(depthOf(alias.value), depthOf(operand.get()) + 1);
      }
    }
  }

  AliasSet &of(Value tensor) {
    AliasSet *&set = setOf[tensor];
    if (!set) {
      const int64_t uses = tensor.getNumUses();
      Block *home = isa<OpResult>(tensor) || isArgument(tensor) ? tensor.getParentBlock() : nullptr;
      set = &sets.emplace_back(AliasSet{.uses = uses, .usesToCome = uses, .home = home});
    }
    while (set->mergedInto)
      set = set->mergedInto;
    return *set;
  }

  /// The ops between it and the first tensor of its set.
  int depthOf(Value tensor) const { return depths.lookup(tensor); }

  static bool isArgument(Value tensor) {
    return isa<BlockArgument>(tensor) && isa<func::FuncOp>(tensor.getParentBlock()->getParentOp());
  }

private:
  static void merge(AliasSet &a, AliasSet &b) {
    if (&a == &b)
      return;
    if (a.tensors < b.tensors)
      return merge(b, a);
    a.tensors += b.tensors;
    a.uses += b.uses;
    a.usesToCome += b.usesToCome;
    a.home = a.home == b.home ? a.home : nullptr;
    b.mergedInto = &a;
  }

  BufferizationOptions options;
  AnalysisState analysis{options};
  std::deque<AliasSet> sets;
  DenseMap<Value, AliasSet *> setOf;
  DenseMap<Value, int> depths;
};

/// Cuts a tensor off from its set, if that or its number of uses calls for it.
void split(Value tensor, AliasSets &sets) {
  constexpr int64_t fewTensors = 12, fewUses = 16, shallow = 4;
  AliasSet &set = sets.of(tensor);
  const auto type = dyn_cast<RankedTensorType>(tensor.getType());
  if (!type || type.getEncoding())
    return;
  const SmallVector<OpOperand *> uses(llvm::make_pointer_range(tensor.getUses()));
  const bool isShared = std::ssize(uses) > 2 * fewUses;
  const bool isLast = set.home && set.usesToCome == std::ssize(uses);
  // Waiting a little longer often saves the copy.
  const bool endsChain =
      sets.depthOf(tensor) > shallow && set.tensors > (isLast ? fewTensors : 3 * fewTensors);
  if (uses.empty() || !(isShared || endsChain))
    return;
  set.usesToCome -= std::ssize(uses);

  ImplicitLocOpBuilder b(tensor.getLoc(), tensor.getContext());
  b.setInsertionPointAfterValue(tensor);
  Value own = tensor;
  if (!isLast && !AliasSets::isArgument(tensor))
    own = AllocTensorOp::create(b, type, ValueRange(), tensor);
  Value buffer;
  if (isLast || isShared)
    buffer = ToBufferOp::create(b, MemRefType::get(type.getShape(), type.getElementType()), own,
                                /*read_only=*/isShared);
  for (auto [position, use] : llvm::enumerate(uses)) {
    if (buffer && (isShared ? position % fewUses == 0 : position == 0))
      own = ToTensorOp::create(b, type, buffer, /*restrict=*/true, /*writable=*/!isShared);
    use->set(own);
  }
}

} // namespace

void splitAliasSets(func::FuncOp function) {
  constexpr int64_t mostTensors = 48, mostUses = 256;
  std::vector<Operation *> ops;
  function.getBody().walk([&](Operation *op) { ops.push_back(op); });
  AliasSets whole, parts;
  for (Operation *op : ops)
    whole.visit(op);

  auto splitAll = [&](ValueRange values) {
    for (const Value value : values)
      if (isa<TensorType>(value.getType()) &&
          (whole.of(value).tensors > mostTensors || whole.of(value).uses > mostUses))
        split(value, parts);
  };
  splitAll(function.getArguments());
  for (Operation *op : ops) {
    parts.visit(op);
    splitAll(op->getResults());
  }
}

} // namespace lowtune
