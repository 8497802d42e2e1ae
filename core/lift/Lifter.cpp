// Functions, blocks and values. A value is kept as an expression, loads included, and is put into a
// scalar only when something is about to overwrite what it read, or when it has grown unwieldy.
#include "core/lift/Lifter.h"

#include "core/Error.h"
#include "core/ScalarNames.h"
#include "core/analysis/FlatSubscripts.h"
#include "core/import/Context.h"
#include "core/import/Layers.h"
#include "core/lift/Lift.h"
#include "core/source/TaskSource.h"

#include "mlir/Dialect/Utils/StaticValueUtils.h"
#include "llvm/Support/SaveAndRestore.h"

namespace lowtune {

using namespace ir;

void Lifter::refuse(mlir::Operation *op, const std::string &why) {
  throw InputError(
      concat(describe(op->getLoc()), ": ", op->getName().getStringRef().str(), ": ", why));
}

Scalar Lifter::scalarOf(mlir::Type type, mlir::Operation *op) {
  if (type.isIndex())
    return Scalar::I64;
  std::string name;
  llvm::raw_string_ostream(name) << type;
  if (const std::optional<Scalar> scalar = scalarNamed(name))
    return *scalar;
  refuse(op, concat("the type ", name, " is not supported here; use index, ", scalarNames()));
}

void Lifter::define(mlir::Value value, const Expr &expr) {
  Expr kept = bulk.isUnwieldy(expr) ? snapshot(expr) : expr;
  if (const auto *load = expr.as<Load>(); load && scope->knownScalars.contains(load->array))
    kept = scope->knownScalars.at(load->array);
  values[value] = kept;
  if (!kept->reads.empty())
    scope->loaded.push_back(value);
}

Lifter::Exprs Lifter::valuesOf(mlir::ValueRange range) const {
  return llvm::map_to_vector<4>(range, [&](mlir::Value value) { return valueOf(value); });
}

Expr Lifter::indexOf(mlir::OpFoldResult value) const {
  if (const std::optional<int64_t> known = mlir::getConstantIntValue(value))
    return *known;
  return toIndex(valueOf(llvm::cast<mlir::Value>(value)));
}

ArrayId Lifter::addLocal(Scalar element, int64_t size, const std::string &name) {
  // What a task allocates was private in its program, as the long rows of attention are.
  const bool isLocal = scope->locals && (isTask || size == 1 ||
                                         (size <= privateBytesLimit / byteSize(element) &&
                                          fitPrivateMemory(*scope->locals, symbols)));
  const ArrayId array =
      symbols.addTemporary(element, size, isLocal ? Memory::Private : Memory::Global, name);
  if (isLocal)
    scope->locals->insert(array);
  return array;
}

void Lifter::store(ArrayId array, const Expr &index, const Expr &value) {
  Store made{array, index, value};
  if (!isTask)
    made.origin = std::make_shared<Origin>(Origin{describe(current->getLoc()), layerOf(current)});
  scope->block.emplace_back(std::move(made));
  scope->stores |= array < scope->firstScratch && !scope->scratch.contains(array);
}

Expr Lifter::snapshot(const Expr &expr) {
  const ArrayId array = addLocal(expr->type.element, 1, "a value read earlier");
  scope->block.emplace_back(Store{array, 0, expr});
  return symbols.load(array);
}

/// A subscript of 32 bits, with the arithmetic that may wrap taken as it would be in 64. The two
/// are equal modulo 2^32, and the first is in bounds; so they are equal if they cannot be that far
/// apart.
Expr Lifter::widened(const Expr &subscript, const Expr &size) const {
  constexpr int64_t half = int64_t{1} << 31;
  if (isTask || !subscript.is<ToIndex>() || subscript->vars.empty() || size->range.hi > half ||
      llvm::any_of(subscript->reads, [&](ArrayId array) { return symbols[array].size != 1; }))
    return subscript;
  const Polynomial exact =
      Polynomial::expand(subscript, 32, [](const Expr &atom) { return !atom->vars.empty(); });
  const Expr wide = exact.index();
  const bool isNear = exact.degree() == 1 && (hasWhile || !isStridedFromOffset(wide)) &&
                      implies(scope->facts, wide + half) &&
                      implies(scope->facts, 2 * half - 1 - wide);
  return isNear ? wide : subscript;
}

void Lifter::forgetScalars(const IdSet &written) {
  std::erase_if(scope->knownScalars, [&](const auto &entry) {
    return written.contains(entry.first) || entry.second->reads.intersects(written);
  });
}

/// After an op without regions that has written these.
void Lifter::rememberScalar(const IdSet &written) {
  const auto *last = scope->block.empty() ? nullptr : scope->block.back().as<Store>();
  if (last && written.contains(last->array) && isIntegerScalar(symbols[last->array]) &&
      !last->value->reads.intersects(written))
    scope->knownScalars[last->array] = last->value;
}

void Lifter::protectFromWrites(mlir::Operation &op, const IdSet &written) {
  if (written.empty())
    return;
  // A store reads its operands before it writes. An op with regions may need its own meanwhile.
  auto isStillUsed = [&](mlir::Value value) {
    return llvm::any_of(value.getUsers(), [&](mlir::Operation *user) {
      mlir::Operation *here = op.getBlock()->findAncestorOpInBlock(*user);
      return !here || op.isBeforeInBlock(here) || (here == &op && op.getNumRegions() > 0);
    });
  };
  llvm::erase_if(scope->loaded, [&](mlir::Value value) { return !isStillUsed(value); });
  for (mlir::Value value : scope->loaded)
    if (valueOf(value)->reads.intersects(written))
      values[value] = snapshot(valueOf(value));
}

void Lifter::liftOp(mlir::Operation &op) {
  const llvm::SaveAndRestore within(current, &op);
  const IdSet written = arraysWrittenBy(op);
  protectFromWrites(op, written);
  scalarsBeforeOp = scope->knownScalars;
  forgetScalars(written);
  if (!liftOnChoice(op) && !liftArithmetic(op) && !liftMemory(op) && !liftView(op) &&
      !liftControlFlow(op))
    refuse(&op, "lowtune cannot tune this operation; express it with affine, scf, memref, arith, "
                "math, linalg or tosa operations on scalars");
  if (hasWhile && op.getNumRegions() == 0)
    rememberScalar(written);
}

void Lifter::liftBlock(mlir::Block &block) {
  for (mlir::Operation &op : block.without_terminator())
    liftOp(op);
}

void Lifter::liftResults(mlir::func::ReturnOp op) {
  current = op;
  const ArrayId first = static_cast<ArrayId>(op->getBlock()->getNumArguments());
  std::map<ArrayId, ArrayId> adopted;
  for (auto [position, value] : llvm::enumerate(op.getOperands())) {
    const ArrayId result = first + static_cast<ArrayId>(position);
    if (!llvm::isa<mlir::MemRefType>(value.getType())) {
      store(result, 0, valueOf(value));
      continue;
    }
    if (choices.contains(value)) {
      for (const auto &choice : choicesOf(value, op)) {
        const View &view = choice.second;
        Scope branch =
            inScope(nullptr, false, [&] { copy(view, contiguous(result, view.sizes), op); });
        append(scope->block, when(choice.first, std::move(branch.block)));
      }
      continue;
    }
    const View &view = viewOf(value, op);
    const View whole = contiguous(result, view.sizes);
    bool isWhole = view.offset == Expr(0) && symbols[view.array].size == symbols[result].size;
    for (auto [size, stride, expected] : llvm::zip_equal(view.sizes, view.strides, whole.strides))
      isWhole &= size == Expr(1) || stride == expected;
    // A temporary that is returned whole is the result; anything else is copied out.
    if (!isWhole || symbols[view.array].role != BufferRole::Temporary ||
        !adopted.emplace(view.array, result).second)
      copy(view, whole, op);
  }
  scope->block = redirect(std::move(scope->block), [&](ArrayId array, const Expr &index) {
    return adopted.contains(array) ? std::optional(std::pair(adopted.at(array), index))
                                   : std::nullopt;
  });
}

Function Lifter::liftProgram(mlir::func::FuncOp op, llvm::ArrayRef<std::string> names) {
  Scope top;
  scope = &top;
  hasWhile =
      op.walk([](mlir::scf::WhileOp) { return mlir::WalkResult::interrupt(); }).wasInterrupted();
  for (mlir::BlockArgument argument : op.getArguments()) {
    const Scalar element = scalarOf(mlir::getElementTypeOrSelf(argument), op);
    const ArrayId array =
        symbols.add({{.element = element, .size = 1, .role = BufferRole::Argument},
                     Memory::Global,
                     "%" + names[argument.getArgNumber()]});
    const auto type = llvm::dyn_cast<mlir::MemRefType>(argument.getType());
    if (!type) {
      define(argument, symbols.load(array));
      continue;
    }
    const View &view = views[argument] = viewOfType(array, type, op);
    Expr last = view.offset;
    for (auto [size, stride] : llvm::zip_equal(view.sizes, view.strides))
      last = last + product(size - 1, stride);
    symbols[array].size = type.getNumElements() == 0 ? 0 : *asConstant(last) + 1;
  }
  auto exit = llvm::cast<mlir::func::ReturnOp>(op.front().getTerminator());
  for (auto [position, type] : llvm::enumerate(op.getResultTypes())) {
    const auto memref = llvm::dyn_cast<mlir::MemRefType>(type);
    if (memref && !memref.hasStaticShape())
      refuse(exit, "the shape of a result must be static");
    symbols.add({{.element = scalarOf(mlir::getElementTypeOrSelf(type), op),
                  .size = memref ? memref.getNumElements() : 1,
                  .role = BufferRole::Result},
                 Memory::Global,
                 concat("result ", position)});
  }
  liftBlock(op.front());
  liftResults(exit);
  function.body = std::move(top.block);
  return std::move(function);
}

Function Lifter::liftTask(mlir::func::FuncOp op) {
  isTask = true;
  IdSet locals;
  Scope top{.locals = &locals, .alwaysRuns = false};
  scope = &top;
  for (mlir::BlockArgument argument : op.getArguments()) {
    if (const auto type = llvm::dyn_cast<mlir::MemRefType>(argument.getType())) {
      const ArrayId array = symbols.add({{.element = scalarOf(type.getElementType(), op),
                                          .size = type.getNumElements(),
                                          .role = BufferRole::Argument},
                                         Memory::Global,
                                         ""});
      symbols[array].isFixed = op.getArgAttr(argument.getArgNumber(), fixedAttribute) != nullptr;
      views[argument] = viewOfType(array, type, op);
      continue;
    }
    const auto range =
        op.getArgAttrOfType<mlir::DenseI64ArrayAttr>(argument.getArgNumber(), counterAttribute);
    // The text, which the task's key hashes, has a value past the range where the loop is empty at
    // the typical values of the loops around it.
    function.counters.push_back(
        {symbols.addVariable({range[0], range[2]}), std::clamp(range[1], range[0], range[2])});
    define(argument, fromIndex(function.counters.back().var));
  }
  Nest nest;
  mlir::Block *body = &op.front();
  if (auto parallel = llvm::dyn_cast<mlir::affine::AffineParallelOp>(body->front())) {
    body = parallel.getBody();
    const auto extents = *parallel.getConstantRanges();
    for (auto [inductionVar, extent] : llvm::zip_equal(parallel.getIVs(), extents)) {
      nest.loops.push_back(symbols.addVariable({0, extent - 1}));
      nest.locations.emplace_back();
      define(inductionVar, fromIndex(nest.loops.back()));
    }
  }
  liftBlock(*body);
  nest.body = std::move(top.block);
  function.body.emplace_back(std::move(nest));
  return std::move(function);
}

Function liftProgram(mlir::Operation *function, llvm::ArrayRef<std::string> names) {
  return Lifter().liftProgram(llvm::cast<mlir::func::FuncOp>(function), names);
}

Function liftTask(mlir::Operation *function) {
  return Lifter().liftTask(llvm::cast<mlir::func::FuncOp>(function));
}

} // namespace lowtune
