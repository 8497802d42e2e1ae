#include "core/import/GlobalValues.h"

#include "core/import/Arguments.h"
#include "core/import/Report.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/IR/Matchers.h"

namespace lowtune {
namespace {

using namespace mlir;

/// A larger array, or one of floats, is a table or a weight.
constexpr int64_t mostElements = 16;

struct Global {
  /// The loads of an element that is known, with its position.
  SmallVector<std::pair<Operation *, int64_t>> loads;
  bool mayBeWritten = false;
  std::optional<SmallVector<Attribute>> values;
};

std::optional<int64_t> positionOf(Operation *load, MemRefType type) {
  if (type.getNumElements() == 1)
    return 0;
  SmallVector<Attribute> indices;
  for (const Value index : load->getOperands().drop_front())
    matchPattern(index, m_Constant(&indices.emplace_back()));
  if (auto affineLoad = dyn_cast<affine::AffineLoadOp>(load)) {
    const SmallVector<Attribute> operands = std::exchange(indices, {});
    if (failed(affineLoad.getAffineMap().constantFold(operands, indices)))
      return std::nullopt;
  }
  if (std::ssize(indices) != type.getRank())
    return std::nullopt;
  int64_t position = 0;
  for (auto [index, size] : llvm::zip_equal(indices, type.getShape())) {
    const auto known = dyn_cast_or_null<IntegerAttr>(index);
    if (!known || known.getInt() < 0 || known.getInt() >= size)
      return std::nullopt;
    position = position * size + known.getInt();
  }
  return position;
}

void addUses(Value buffer, MemRefType type, Global &global) {
  for (Operation *user : buffer.getUsers()) {
    if (isa<memref::CastOp>(user) || isNamed(user, "bufferization.to_tensor")) {
      addUses(user->getResult(0), type, global);
    } else if (isa<memref::LoadOp, affine::AffineLoadOp>(user) || isNamed(user, "tensor.extract")) {
      if (const std::optional<int64_t> position = positionOf(user, type))
        global.loads.emplace_back(user, *position);
    } else if (isa<BaseMemRefType>(buffer.getType())) {
      global.mayBeWritten |= isa<ViewLikeOpInterface>(user) ||
                             !isa<MemoryEffectOpInterface>(user) ||
                             hasEffect<MemoryEffects::Write>(user, buffer);
    }
  }
}

bool isLoopIndex(Value value) {
  while (isa_and_nonnull<CastOpInterface>(value.getDefiningOp()))
    value = value.getDefiningOp()->getOperand(0);
  auto loop = dyn_cast<LoopLikeOpInterface>(value.getParentBlock()->getParentOp());
  return loop &&
         llvm::is_contained(loop.getLoopInductionVars().value_or(SmallVector<Value>()), value);
}

/// Whether a use ends a while loop, limits a loop's index or is a subscript. Loop bounds and shapes
/// are left to isSize.
bool steers(OpOperand &use) {
  Operation *user = use.getOwner();
  if (isa<arith::CmpIOp, affine::AffineIfOp>(user) || isNamed(user, "index.cmp"))
    return llvm::any_of(user->getOperands(), isLoopIndex);
  if (isa<scf::ConditionOp>(user))
    return use.getOperandNumber() == 0;
  if (isa<memref::StoreOp, affine::AffineStoreOp>(user))
    return use.getOperandNumber() > 0;
  return isa<memref::LoadOp, affine::AffineLoadOp>(user);
}

/// Whether the integer is a size, also after a stay in a local variable, as in unoptimised C.
bool actsAsSize(Value loaded) {
  SetVector<Value> copies;
  copies.insert(loaded);
  auto steersOrIsKept = [&](OpOperand &use) {
    Operation *user = use.getOwner();
    if (isa<memref::StoreOp, affine::AffineStoreOp>(user) && use.getOperandNumber() == 0)
      if (auto variable = user->getOperand(1).getDefiningOp<memref::AllocaOp>();
          variable && variable.getType().hasStaticShape() &&
          variable.getType().getNumElements() == 1)
        for (Operation *reader : variable->getUsers())
          if (isa<memref::LoadOp, affine::AffineLoadOp>(reader))
            copies.insert(reader->getResult(0));
    return steers(use);
  };
  for (std::size_t i = 0; i < copies.size(); ++i)
    if (isSize(copies[i]) || reaches(copies[i], steersOrIsKept))
      return true;
  return false;
}

bool isWanted(memref::GlobalOp op, const Global &global) {
  return op.isExternal() && !global.values && !global.mayBeWritten &&
         llvm::any_of(llvm::make_first_range(global.loads), [](Operation *load) {
           return load->getResult(0).getType().isIntOrIndex() && actsAsSize(load->getResult(0));
         });
}

/// Null for text that is no value of the type.
Attribute parseNumber(StringRef text, Type type) {
  text.consume_front("+");
  if (double real = 0; isa<FloatType>(type))
    return text.getAsDouble(real) ? Attribute() : FloatAttr::get(type, real);
  const unsigned width = type.isIndex() ? 64 : type.getIntOrFloatBitWidth();
  int64_t number = 0;
  if (text.getAsInteger(10, number) ||
      !(width == 1 || type.isUnsignedInteger() ? llvm::isUIntN(width, number)
                                               : llvm::isIntN(width, number)))
    return {};
  return IntegerAttr::get(type, APInt(64, number).sextOrTrunc(width));
}

std::string formOf(MemRefType type) {
  return llvm::join(SmallVector<StringRef>(type.getNumElements(), "N"), "x");
}

void take(memref::GlobalOp op, Global &global, const std::string &option, StringRef text) {
  const MemRefType type = op.getType();
  SmallVector<Attribute> values;
  for (const StringRef number : llvm::split(text, 'x'))
    values.push_back(parseNumber(number.trim(), type.getElementType()));
  auto refuse = [&](const auto &...why) {
    reject(op.getLoc(), "--arg ", option, " does not fit @", op.getName().str(), ": ", spell(type),
           "; ", why...);
  };
  if (op.getConstantInitValue())
    refuse("the file fixes its value");
  if (std::ssize(values) != type.getNumElements() || llvm::is_contained(values, nullptr))
    refuse("give ", formOf(type), ", with a number of its type for each N");
  if (global.values.value_or(values) != values)
    refuse("it was already given another value");
  global.values = values;
}

void apply(memref::GlobalOp op, const Global &global) {
  op.setInitialValueAttr(DenseElementsAttr::get(
      RankedTensorType::get(op.getType().getShape(), op.getType().getElementType()),
      *global.values));
  if (global.mayBeWritten)
    return;
  op.setConstant(true);
  for (const auto &[load, position] : global.loads) {
    const auto value = cast<TypedAttr>((*global.values)[position]);
    if (!arith::ConstantOp::isBuildableWith(value, value.getType()))
      continue;
    OpBuilder b(load);
    load->replaceAllUsesWith(arith::ConstantOp::create(b, load->getLoc(), value));
    load->erase();
  }
}

bool namesArgument(func::FuncOp function, StringRef name) {
  return llvm::any_of(function.getArguments(), [&](BlockArgument argument) {
    auto named = dyn_cast<NameLoc>(argument.getLoc());
    return (named && named.getName() == name) || name == concat("arg", argument.getArgNumber()) ||
           name == concat(argument.getArgNumber());
  });
}

} // namespace

GlobalValues giveGlobalsValues(func::FuncOp function, ArrayRef<std::string> arguments) {
  const SymbolTable symbols(function->getParentOp());
  llvm::MapVector<memref::GlobalOp, Global> globals;
  function.walk([&](memref::GetGlobalOp read) {
    const MemRefType type = read.getType();
    const Type element = type.getElementType();
    if (element.isIntOrIndexOrFloat() &&
        type.getNumElements() <= (isa<FloatType>(element) ? 1 : mostElements))
      addUses(read, type, globals[symbols.lookup<memref::GlobalOp>(read.getName())]);
  });

  GlobalValues result;
  for (const std::string &option : arguments) {
    const auto [given, text] = StringRef(option).split('=');
    StringRef name = given.trim();
    const bool isMarked = name.consume_front("@");
    auto *found = globals.find(symbols.lookup<memref::GlobalOp>(name));
    if (found != globals.end() && (isMarked || !namesArgument(function, name)))
      take(found->first, found->second, option, text);
    else if (isMarked)
      reject(function.getLoc(), "--arg ", option, " names no global of @", function.getName().str(),
             " that holds one float or up to ", mostElements, " integers");
    else
      result.otherArguments.push_back(option);
  }
  for (auto &[op, global] : globals) {
    if (isWanted(op, global))
      result.missingFlags += concat(" --arg ", namesArgument(function, op.getName()) ? "@" : "",
                                    op.getName().str(), "=", formOf(op.getType()));
    if (global.values)
      apply(op, global);
  }
  return result;
}

} // namespace lowtune
