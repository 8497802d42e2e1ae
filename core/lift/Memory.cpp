// Allocations, views and accesses. Every view is resolved here, so that two names for one buffer
// are one array to the analysis.
#include "core/Error.h"
#include "core/import/Context.h"
#include "core/import/StoredWeights.h"
#include "core/lift/Lifter.h"

#include "mlir/Dialect/MemRef/IR/MemRef.h"

namespace lowtune {

using namespace ir;
namespace memref = mlir::memref;
namespace affine = mlir::affine;

Lifter::View Lifter::viewOfType(ArrayId array, mlir::MemRefType type, mlir::Operation *op) const {
  llvm::SmallVector<int64_t> strides;
  int64_t offset = 0;
  if (type.getNumElements() == 0)
    return contiguous(array, llvm::to_vector_of<Expr>(type.getShape()));
  if (mlir::failed(type.getStridesAndOffset(strides, offset)) ||
      llvm::any_of(strides, [](int64_t stride) { return stride < 0; }) || offset < 0)
    refuse(op, "a memref's layout must be static strides and an offset, none of them negative");
  return {array, offset, llvm::to_vector_of<Expr, 4>(type.getShape()),
          llvm::to_vector_of<Expr, 4>(strides)};
}

Lifter::View Lifter::contiguous(ArrayId array, llvm::ArrayRef<Expr> sizes) {
  View view{array, 0, Exprs(sizes), Exprs(sizes.size())};
  Expr stride = 1;
  for (std::size_t d = sizes.size(); d-- > 0;) {
    view.strides[d] = stride;
    stride = product(stride, sizes[d]);
  }
  return view;
}

const Lifter::View &Lifter::viewOf(mlir::Value memref, mlir::Operation *user) const {
  const auto found = views.find(memref);
  if (found == views.end())
    refuse(user, "a loop cannot start from a memref that a condition chose, or that an earlier "
                 "loop swapped; use each buffer by name");
  return found->second;
}

Lifter::Exprs Lifter::subscriptsOf(mlir::ValueRange indices) const {
  return llvm::map_to_vector<4>(indices,
                                [&](mlir::Value index) { return toIndex(valueOf(index)); });
}

/// Notes the values of each variable past which the subscript is out of bounds, whatever the rest
/// is.
void Lifter::limitVariables(const Expr &subscript, const Expr &size) {
  for (const auto &[var, step] : linear(subscript).terms) {
    if (!var.is<Var>() || !isBounded(size->range) || !llvm::isInt<32>(step))
      continue;
    const IntRange rest = (subscript - var * step)->range;
    // The term must lie in [least, most].
    int64_t least = rest.hi < unbounded ? -rest.hi : -unbounded;
    int64_t most = rest.lo > -unbounded ? size->range.hi - 1 - rest.lo : unbounded;
    if (step < 0)
      least = -std::exchange(most, -least);
    IntRange &limit =
        scope->own.try_emplace(var->id(), IntRange{-unbounded, unbounded}).first->second;
    if (least > -unbounded)
      limit.lo = std::max(limit.lo, llvm::divideCeilSigned(least, std::abs(step)));
    if (most < unbounded)
      limit.hi = std::min(limit.hi, llvm::divideFloorSigned(most, std::abs(step)));
  }
}

Expr Lifter::elementOf(const View &view, llvm::ArrayRef<Expr> subscripts, mlir::Operation *op) {
  Expr element = view.offset;
  for (auto [given, size, stride] : llvm::zip_equal(subscripts, view.sizes, view.strides)) {
    const Expr subscript = widened(given, size);
    element = element + product(subscript, stride);
    limitVariables(subscript, size);
  }
  // The range of a sum of variables is exact, so every value in it is reached.
  const Array &array = symbols[view.array];
  const bool exact =
      llvm::all_of(linear(element).terms, [](const Term &t) { return t.atom.is<Var>(); });
  if (scope->alwaysRuns && exact && !IntRange{0, array.size - 1}.contains(element->range))
    refuse(op, concat("this reaches element ",
                      element->range.lo < 0 ? element->range.lo : element->range.hi, " of ",
                      array.name, ", which has ", array.size,
                      " elements; correct the loop bounds or the subscript"));
  return element;
}

/// A view outlives the values that it was made from, so memory that they read is read now.
Expr Lifter::lastingIndex(mlir::OpFoldResult value) {
  const Expr index = indexOf(value);
  return index->reads.empty() ? index : toIndex(snapshot(fromIndex(index)));
}

void Lifter::copy(const View &from, const View &to, mlir::Operation *op) {
  Exprs point;
  auto descend = [&](auto &self) -> void {
    if (point.size() == from.sizes.size()) {
      const Expr value = symbols.load(from.array, elementOf(from, point, op));
      return store(to.array, elementOf(to, point, op), value);
    }
    emitLoop({op, 0, from.sizes[point.size()], 1}, [&](const Expr &index) {
      point.push_back(index);
      self(self);
      point.pop_back();
    });
  };
  descend(descend);
}

void Lifter::liftAllocation(mlir::Operation &op) {
  const auto type = llvm::cast<mlir::MemRefType>(op.getResult(0).getType());
  View view;
  if (type.hasStaticShape()) {
    view = viewOfType(0, type, &op);
  } else {
    Exprs sizes;
    unsigned operand = 0;
    for (int64_t size : type.getShape())
      sizes.push_back(mlir::ShapedType::isDynamic(size) ? lastingIndex(op.getOperand(operand++))
                                                        : size);
    view = contiguous(0, sizes);
  }
  Expr last = view.offset;
  for (auto [size, stride] : llvm::zip_equal(view.sizes, view.strides))
    last = last + product(size->range.hi - 1, stride->range.hi);
  if (!isBounded(last->range) || (!type.hasStaticShape() && last->range.hi >= (1 << 30)))
    refuse(&op,
           "the size of this buffer depends on data; fix the argument that sets it with --arg");
  const bool isEmpty = llvm::is_contained(view.sizes, Expr(0));
  view.array = addLocal(scalarOf(type.getElementType(), &op), isEmpty ? 0 : last->range.hi + 1,
                        "the buffer allocated at " + describe(op.getLoc()));
  views[op.getResult(0)] = view;
}

ArrayId Lifter::liftGlobal(mlir::Operation &op) {
  auto global = symbolTables.lookupNearestSymbolFrom<memref::GlobalOp>(
      &op, llvm::cast<memref::GetGlobalOp>(op).getNameAttr());
  if (const auto known = globals.find(global); known != globals.end())
    return known->second;
  const std::string name = "@" + global.getSymName().str();
  if (const std::optional<Buffer> stored = storedBuffer(global))
    return globals[global] = symbols.add({*stored, Memory::Global, name});
  if (global.isExternal() || !global.getType().getLayout().isIdentity())
    refuse(global, "a global needs its values in this file, and no layout");
  const Scalar element = scalarOf(global.getType().getElementType(), global);
  const int64_t size = global.getType().getNumElements();
  const std::size_t width = byteSize(element);
  Bytes data(size * width);
  if (const auto initial = llvm::dyn_cast<mlir::DenseElementsAttr>(*global.getInitialValue())) {
    const llvm::ArrayRef<char> raw = initial.getRawData();
    if (element == Scalar::I1)
      llvm::transform(initial.getValues<bool>(), data.begin(),
                      [](bool bit) { return std::byte{bit}; });
    else
      for (std::size_t at = 0; at < data.size(); at += raw.size())
        std::memcpy(&data[at], raw.data(), raw.size());
  }
  return globals[global] =
             symbols.add({{.element = element,
                           .size = size,
                           .role = global.getConstant() ? BufferRole::Constant : BufferRole::State,
                           .data = Blob::of(std::move(data)),
                           .named = constantNameOf(global)},
                          Memory::Global,
                          name});
}

bool Lifter::liftMemory(mlir::Operation &op) {
  auto read = [&](mlir::Value from, llvm::ArrayRef<Expr> subscripts) {
    const View &view = viewOf(from, &op);
    return symbols.load(view.array, elementOf(view, subscripts, &op));
  };
  auto writable = [&](mlir::Value to) -> const View & {
    const View &view = viewOf(to, &op);
    if (symbols[view.array].role == BufferRole::Constant)
      refuse(&op, concat("this writes to the constant ", symbols[view.array].name));
    return view;
  };
  auto write = [&](mlir::Value to, llvm::ArrayRef<Expr> subscripts, const Expr &value) {
    store(writable(to).array, elementOf(writable(to), subscripts, &op), value);
  };

  if (auto load = llvm::dyn_cast<affine::AffineLoadOp>(op)) {
    define(load, read(load.getMemRef(), applyMap(load.getAffineMap(), load.getMapOperands())));
  } else if (auto load = llvm::dyn_cast<memref::LoadOp>(op)) {
    define(load, read(load.getMemRef(), subscriptsOf(load.getIndices())));
  } else if (auto put = llvm::dyn_cast<affine::AffineStoreOp>(op)) {
    write(put.getMemRef(), applyMap(put.getAffineMap(), put.getMapOperands()),
          valueOf(put.getValue()));
  } else if (auto put = llvm::dyn_cast<memref::StoreOp>(op)) {
    write(put.getMemRef(), subscriptsOf(put.getIndices()), valueOf(put.getValue()));
  } else if (auto update = llvm::dyn_cast<memref::AtomicRMWOp>(op)) {
    // Iterations that collide run in order, unless a schedule makes their updates atomic again.
    const Exprs subscripts = subscriptsOf(update.getIndices());
    const Expr old = read(update.getMemref(), subscripts);
    define(update, update->use_empty() ? old : snapshot(old));
    write(update.getMemref(), subscripts,
          combine(update.getKind(), old, valueOf(update.getValue())));
  } else if (auto update = llvm::dyn_cast<memref::GenericAtomicRMWOp>(op)) {
    const Exprs subscripts = subscriptsOf(update.getIndices());
    const Expr old = read(update.getMemref(), subscripts);
    define(update, update->use_empty() ? old : snapshot(old));
    define(update.getCurrentValue(), old);
    mlir::Block &body = update.getAtomicBody().front();
    liftBlock(body);
    write(update.getMemref(), subscripts, valueOf(body.getTerminator()->getOperand(0)));
  } else if (auto move = llvm::dyn_cast<memref::CopyOp>(op)) {
    copy(viewOf(move.getSource(), &op), writable(move.getTarget()), &op);
  } else if (llvm::isa<memref::AllocOp, memref::AllocaOp>(op)) {
    liftAllocation(op);
  } else if (auto global = llvm::dyn_cast<memref::GetGlobalOp>(op)) {
    views[global] = viewOfType(liftGlobal(op), global.getType(), &op);
  } else if (auto dim = llvm::dyn_cast<memref::DimOp>(op); dim && dim.getConstantIndex()) {
    define(dim, fromIndex(viewOf(dim.getSource(), &op).sizes[*dim.getConstantIndex()]));
  } else {
    return llvm::isa<memref::DeallocOp, memref::PrefetchOp, affine::AffinePrefetchOp>(op);
  }
  return true;
}

bool Lifter::liftView(mlir::Operation &op) {
  if (!llvm::isa<memref::SubViewOp, memref::CastOp, memref::ReinterpretCastOp, memref::ReshapeOp,
                 memref::ExpandShapeOp, memref::CollapseShapeOp, memref::TransposeOp,
                 memref::MemorySpaceCastOp, memref::AssumeAlignmentOp>(op))
    return false;
  const View source = viewOf(op.getOperand(0), &op);
  auto lasting = [&](llvm::ArrayRef<mlir::OpFoldResult> mixed) {
    return llvm::map_to_vector<4>(mixed,
                                  [&](mlir::OpFoldResult value) { return lastingIndex(value); });
  };
  View view{source.array, source.offset, {}, {}};
  auto addDim = [&](const Expr &size, const Expr &stride) {
    view.sizes.push_back(size);
    view.strides.push_back(stride);
  };

  if (auto sub = llvm::dyn_cast<memref::SubViewOp>(op)) {
    const Exprs offsets = lasting(sub.getMixedOffsets()), sizes = lasting(sub.getMixedSizes());
    const Exprs steps = lasting(sub.getMixedStrides());
    const llvm::SmallBitVector dropped = sub.getDroppedDims();
    for (auto [d, stride] : llvm::enumerate(source.strides)) {
      view.offset = view.offset + product(offsets[d], stride);
      if (!dropped[d])
        addDim(sizes[d], product(steps[d], stride));
    }
  } else if (auto cast = llvm::dyn_cast<memref::ReinterpretCastOp>(op)) {
    view = {source.array, lasting(cast.getMixedOffsets())[0], lasting(cast.getMixedSizes()),
            lasting(cast.getMixedStrides())};
  } else if (auto reshape = llvm::dyn_cast<memref::ReshapeOp>(op)) {
    const auto type = llvm::dyn_cast<mlir::MemRefType>(reshape.getType());
    if (!type || !type.hasStaticShape())
      refuse(&op, "the new shape must be static");
    view = viewOfType(source.array, type, &op);
    view.offset = source.offset;
  } else if (auto expand = llvm::dyn_cast<memref::ExpandShapeOp>(op)) {
    view = contiguous(source.array, lasting(expand.getMixedOutputShape()));
    view.offset = source.offset;
    for (auto [group, outer] : llvm::zip_equal(expand.getReassociationIndices(), source.strides)) {
      Expr stride = outer;
      for (int64_t d : llvm::reverse(group))
        stride = product(view.strides[d] = stride, view.sizes[d]);
    }
  } else if (auto collapse = llvm::dyn_cast<memref::CollapseShapeOp>(op)) {
    for (const mlir::ReassociationIndices &group : collapse.getReassociationIndices()) {
      Expr size = 1, stride = 1;
      for (int64_t d : group) {
        size = product(size, source.sizes[d]);
        stride = source.sizes[d] == Expr(1) ? stride : source.strides[d];
      }
      addDim(size, stride);
    }
  } else if (auto transpose = llvm::dyn_cast<memref::TransposeOp>(op)) {
    for (unsigned d = 0; d < source.sizes.size(); ++d) {
      const unsigned from = transpose.getPermutation().getDimPosition(d);
      addDim(source.sizes[from], source.strides[from]);
    }
  } else {
    view = source;
  }
  views[op.getResult(0)] = view;
  return true;
}

IdSet Lifter::arraysWrittenBy(mlir::Operation &op) const {
  IdSet written;
  op.walk([&](mlir::MemoryEffectOpInterface user) {
    llvm::SmallVector<mlir::MemoryEffects::EffectInstance> effects;
    user.getEffects(effects);
    for (const auto &effect : effects) {
      if (!llvm::isa<mlir::MemoryEffects::Write>(effect.getEffect()))
        continue;
      // A memref made inside the op leads back to ones that are known, or to a buffer of its own.
      llvm::SetVector<mlir::Value> sources;
      if (effect.getValue())
        sources.insert(effect.getValue());
      for (std::size_t next = 0; next < sources.size(); ++next) {
        mlir::Value memref = sources[next];
        mlir::Operation *maker = llvm::isa<mlir::BlockArgument>(memref)
                                     ? memref.getParentBlock()->getParentOp()
                                     : memref.getDefiningOp();
        if (!op.isAncestor(maker)) {
          for (const auto &choice : choicesOf(memref, &op))
            written.insert(choice.second.array);
          continue;
        }
        if (auto global = llvm::dyn_cast<memref::GetGlobalOp>(maker))
          if (const auto known =
                  globals.find(symbolTables.lookupNearestSymbolFrom(maker, global.getNameAttr()));
              known != globals.end())
            written.insert(known->second);
        maker->walk([&](mlir::Operation *inner) {
          if (inner == maker || inner->hasTrait<mlir::OpTrait::IsTerminator>())
            sources.insert_range(
                llvm::make_filter_range(inner->getOperands(), [](mlir::Value operand) {
                  return llvm::isa<mlir::MemRefType>(operand.getType());
                }));
        });
      }
    }
  });
  return written;
}

} // namespace lowtune
