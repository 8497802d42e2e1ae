// Settles what a function leaves open about its arguments, from --arg and from input files.
#include "core/import/Arguments.h"

#include "core/import/Arrays.h"
#include "core/import/GlobalValues.h"
#include "core/import/Report.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/IR/TypeUtilities.h"
#include "mlir/Interfaces/ViewLikeInterface.h"
#include "llvm/Support/CheckedArithmetic.h"

#include <cmath>

namespace lowtune {
namespace {

using namespace mlir;
using Shape = std::vector<int64_t>;

/// Far above any memory, and far enough below 2^63 that sizes in bytes cannot overflow.
constexpr int64_t maxElements = int64_t{1} << 44;

std::optional<Scalar> scalarOf(Type type) {
  if (type.isIndex())
    return Scalar::I64;
  for (const Scalar scalar : {Scalar::I8, Scalar::I16, Scalar::I32, Scalar::I64})
    if (type.isInteger(8 * byteSize(scalar)))
      return scalar;
  for (auto [matches, scalar] : {std::pair{type.isInteger(1), Scalar::I1},
                                 {isa<Float8E4M3FNType>(type), Scalar::F8E4M3FN},
                                 {isa<Float8E5M2Type>(type), Scalar::F8E5M2},
                                 {type.isF16(), Scalar::F16},
                                 {type.isBF16(), Scalar::BF16},
                                 {type.isF32(), Scalar::F32},
                                 {type.isF64(), Scalar::F64}})
    if (matches)
      return scalar;
  return std::nullopt;
}

std::string spellShape(ArrayRef<int64_t> shape) {
  auto size = [](int64_t n) { return ShapedType::isDynamic(n) ? "N" : std::to_string(n); };
  return shape.empty() ? "()" : llvm::join(llvm::map_range(shape, size), "x");
}

bool boundsLoop(OpOperand &use) {
  auto loop = dyn_cast<LoopLikeOpInterface>(use.getOwner());
  return loop && !isa<scf::WhileOp>(use.getOwner()) &&
         llvm::none_of(loop.getInitsMutable(), [&](OpOperand &init) { return &init == &use; });
}

/// Whether the value goes into the list of sizes of a reshape.
bool listsSize(OpOperand &use) {
  auto isListOfSizes = [](Value list) {
    return llvm::any_of(list.getUses(), [](OpOperand &listUse) {
      Operation *user = listUse.getOwner();
      return (isNamed(user, "tensor.reshape") || isNamed(user, "memref.reshape")) &&
             listUse.getOperandNumber() == 1 && hasOpenShape(user->getResult(0).getType());
    });
  };
  Operation *user = use.getOwner();
  if (isNamed(user, "memref.store") || isNamed(user, "affine.store"))
    return use.getOperandNumber() == 0 && isListOfSizes(user->getOperand(1));
  return llvm::any_of(user->getResults(), isListOfSizes);
}

bool setsShape(OpOperand &use) {
  if (listsSize(use))
    return true;
  return !isa<LoopLikeOpInterface>(use.getOwner()) && use.get().getType().isIndex() &&
         llvm::any_of(use.getOwner()->getResultTypes(), hasOpenShape);
}

/// A view needs no memory of its own, so its shape may stay open unless it can be returned.
bool sizesBuffer(OpOperand &use) {
  Operation *user = use.getOwner();
  return setsShape(use) &&
         (!isa<OffsetSizeAndStrideOpInterface>(user) ||
          llvm::any_of(user->getParentOfType<func::FuncOp>().getResultTypes(), hasOpenShape));
}

/// One argument while it is being settled. `origin` says who claims something: "--arg n=4".
struct Argument {
  BlockArgument value;
  Location location;
  Parameter parameter;
  std::optional<Shape> shape;

  bool isScalar() const { return parameter.kind == ParameterKind::Scalar; }

  template <typename... Parts>
  [[noreturn]] void refuse(const std::string &origin, const Parts &...parts) const {
    reject(location, origin, " does not fit %", parameter.name, ": ", spell(value.getType()), "; ",
           parts...);
  }

  IntRange limits() const {
    const IntRange range = rangeOf(parameter.element);
    if (!parameter.isUnsigned || parameter.element == Scalar::I1)
      return range;
    return {0, parameter.element == Scalar::I64 ? range.hi : 2 * range.hi + 1};
  }

  int64_t parseInteger(const std::string &origin, StringRef text) const {
    int64_t number = text == "true";
    const bool isWord = parameter.element == Scalar::I1 && (text == "true" || text == "false");
    text.consume_front("+");
    if ((!isWord && text.getAsInteger(10, number)) || !limits().contains({number, number}))
      refuse(origin, "give integers from ", limits().lo, " to ", limits().hi);
    return number;
  }

  void fixBits(const std::string &origin, uint64_t bits) {
    bits &= llvm::maskTrailingOnes<uint64_t>(8 * byteSize(parameter.element));
    if (parameter.fixedBits.value_or(bits) != bits)
      refuse(origin, "it was already given another value");
    parameter.fixedBits = bits;
  }

  void fixShape(const std::string &origin, const Shape &sizes) {
    auto type = dyn_cast<ShapedType>(value.getType());
    if (!type && !sizes.empty())
      refuse(origin, "give a scalar, as an array with no dimensions");
    if (type && type.hasRank() && failed(verifyCompatibleShape(type.getShape(), sizes)))
      refuse(origin, "its shape is ", spellShape(type.getShape()));
    if (shape.value_or(sizes) != sizes)
      refuse(origin, "it was already given the shape ", spellShape(*shape));
    shape = sizes;
  }

  void parseRange(const std::string &origin, StringRef text) {
    if (isFloat(parameter.element))
      refuse(origin, "only integers take a range");
    const auto [lo, hi] = text.split("..");
    const IntRange range{parseInteger(origin, lo.trim()), parseInteger(origin, hi.trim())};
    if (range.lo > range.hi)
      refuse(origin, "the range is empty; put its lower end first");
    if (parameter.range.value_or(range) != range)
      refuse(origin, "it was already given another range");
    parameter.range = range;
  }

  void parseShape(const std::string &origin, StringRef text) {
    Shape sizes;
    for (const StringRef size : llvm::split(text, 'x'))
      if (size.trim().getAsInteger(10, sizes.emplace_back()) || sizes.back() < 0)
        refuse(origin, "give a shape such as 4x30",
               isFloat(parameter.element) ? "" : ", or a range such as 0..49");
    fixShape(origin, sizes);
  }

  void parseFloat(const std::string &origin, StringRef text) {
    double number = 0;
    if (text.getAsDouble(number))
      refuse(origin, "give a number such as 0.5");
    const uint64_t bits = floatToBits(parameter.element, number);
    const double kept = floatFromBits(parameter.element, bits);
    // f8E4M3FN overflows to a NaN.
    if (std::isinf(kept) ? !text.contains_insensitive("inf")
                         : std::isnan(kept) != std::isnan(number))
      refuse(origin, "the number is too large for the type");
    fixBits(origin, bits);
  }

  void parse(const std::string &origin, StringRef text) {
    if (text.contains(".."))
      parseRange(origin, text);
    else if (!isScalar())
      parseShape(origin, text);
    else if (isFloat(parameter.element))
      parseFloat(origin, text);
    else
      fixBits(origin, parseInteger(origin, text));
  }
};

Argument &findArgument(std::vector<Argument> &arguments, StringRef name, const std::string &origin,
                       func::FuncOp function) {
  name.consume_front("%");
  for (Argument &argument : arguments)
    if (argument.parameter.name == name)
      return argument;
  name.consume_front("arg");
  if (std::size_t position = 0; !name.getAsInteger(10, position) && position < arguments.size())
    return arguments[position];
  const auto names = llvm::map_range(arguments, [](Argument &a) { return a.parameter.name; });
  reject(function.getLoc(), origin, " names no argument of @", function.getName().str(),
         ", which has: ", arguments.empty() ? "none" : llvm::join(names, ", "));
}

/// Open strides become those of a contiguous array, row-major unless a given stride rules that out.
void settleLayout(Parameter &parameter, MemRefType type, Location location) {
  SmallVector<int64_t> strides;
  int64_t offset = 0;
  auto isNegative = [](int64_t n) { return n < 0 && ShapedType::isStatic(n); };
  if (failed(type.getStridesAndOffset(strides, offset)) || isNegative(offset) ||
      llvm::any_of(strides, isNegative))
    reject(location, "%", parameter.name, " has the layout of ", spell(type),
           "; give it strides and an offset that are not negative");
  parameter.offset = ShapedType::isDynamic(offset) ? 0 : offset;

  const Shape &shape = parameter.shape;
  auto extent = [&](std::size_t d) {
    const auto product = llvm::checkedMul(strides[d], std::max<int64_t>(shape[d], 1));
    if (product.value_or(maxElements) >= maxElements || parameter.offset >= maxElements)
      reject(location, "%", parameter.name, " spans more than 2^44 elements; check its strides");
    return *product;
  };
  for (std::size_t d = shape.size(); d-- > 0;) {
    if (ShapedType::isDynamic(strides[d])) {
      int64_t stride = d + 1 < shape.size() ? extent(d + 1) : 1, beyond = 1;
      bool taken = false;
      for (std::size_t other = 0; other < shape.size(); ++other)
        if (ShapedType::isStatic(strides[other]) && shape[other] > 1) {
          taken |= strides[other] < stride * shape[d] && stride < extent(other);
          beyond = std::max(beyond, extent(other));
        }
      strides[d] = taken ? beyond : stride;
    }
    extent(d);
  }
  parameter.strides.assign(strides.begin(), strides.end());
}

void applyHints(std::vector<Argument> &arguments, const std::vector<InputHint> &hints, bool open,
                func::FuncOp function) {
  if (hints.size() != arguments.size())
    reject(function.getLoc(), "@", function.getName().str(), " takes ", arguments.size(),
           " arguments, but there are ", hints.size(), " inputs; give one --input for each");
  for (auto [i, argument, hint] : llvm::enumerate(arguments, hints)) {
    const std::string origin = concat("input ", i, " of shape ", spellShape(hint.shape));
    argument.fixShape(origin, hint.shape);
    const Parameter &parameter = argument.parameter;
    const bool isNeeded = open ? isSize(argument.value) : reaches(argument.value, sizesBuffer);
    if (hint.integer && argument.isScalar() && !isFloat(parameter.element) &&
        (parameter.fixedBits || (isNeeded && !parameter.range)))
      argument.fixBits(concat("input ", i, " of value ", *hint.integer), *hint.integer);
  }
}

/// The sizes of a call go together, so none is taken where the user has given a different one.
void takeSizes(std::vector<Argument> &arguments, const ExampleCall &call, bool fixesSizes,
               Notes &notes) {
  for (auto [argument, passed] : llvm::zip(arguments, call.arguments))
    if ((argument.shape && passed.shape && argument.shape != passed.shape) ||
        (argument.parameter.fixedBits && passed.integer && isSize(argument.value) &&
         llvm::SignExtend64(*argument.parameter.fixedBits,
                            8 * byteSize(argument.parameter.element)) != *passed.integer))
      return;
  std::string flags;
  for (auto [argument, passed] : llvm::zip(arguments, call.arguments)) {
    const Parameter &parameter = argument.parameter;
    if (passed.shape && !argument.shape && hasOpenShape(argument.value.getType())) {
      argument.fixShape("the call at " + call.place, *passed.shape);
      flags += concat(" --arg ", parameter.name, '=', spellShape(*passed.shape));
    }
    if (passed.integer && !parameter.fixedBits && !parameter.range &&
        (fixesSizes ? isSize(argument.value) : reaches(argument.value, sizesBuffer))) {
      argument.fixBits("the call at " + call.place, *passed.integer);
      flags += concat(" --arg ", parameter.name, '=', *passed.integer);
    }
  }
  if (!flags.empty())
    notes.add(call.place, concat("took the sizes that @", call.caller, " passes:", flags));
}

std::string missingFlags(const std::vector<Argument> &arguments) {
  std::string flags;
  for (const auto &[value, location, parameter, shape] : arguments) {
    auto type = dyn_cast<ShapedType>(value.getType());
    if (hasOpenShape(value.getType()) && !shape)
      flags += concat(" --arg ", parameter.name, '=',
                      type.hasRank() ? spellShape(type.getShape()) : "NxN...");
    // Drawn at random, a size would run past the buffers whose shapes it goes with.
    if (value.getType().isIntOrIndex() && !parameter.fixedBits && !parameter.range && isSize(value))
      flags += concat(" --arg ", parameter.name, "=N");
  }
  return flags;
}

Type staticTypeOf(const Parameter &parameter, ShapedType declared) {
  if (parameter.kind == ParameterKind::Tensor)
    return RankedTensorType::get(parameter.shape, declared.getElementType());
  MemRefLayoutAttrInterface layout;
  if (auto ranked = dyn_cast<MemRefType>(declared); ranked && !ranked.getLayout().isIdentity()) {
    auto [strides, offset] = ranked.getStridesAndOffset();
    if (ranked.hasStaticShape() && offset == parameter.offset &&
        llvm::equal(strides, parameter.strides))
      return declared;
    layout = StridedLayoutAttr::get(declared.getContext(), parameter.offset, parameter.strides);
  }
  return MemRefType::get(parameter.shape, declared.getElementType(), layout,
                         cast<BaseMemRefType>(declared).getMemorySpace());
}

Value constantOf(OpBuilder &b, const Parameter &parameter, Type type, Location location) {
  const APInt bits = APInt(64, *parameter.fixedBits)
                         .zextOrTrunc(type.isIndex() ? 64 : type.getIntOrFloatBitWidth());
  if (auto real = dyn_cast<FloatType>(type))
    return arith::ConstantOp::create(b, location,
                                     b.getFloatAttr(real, APFloat(real.getFloatSemantics(), bits)));
  if (type.isSignlessIntOrIndex())
    return arith::ConstantOp::create(b, location, b.getIntegerAttr(type, bits));
  const Value signless = arith::ConstantOp::create(
      b, location, b.getIntegerAttr(b.getIntegerType(bits.getBitWidth()), bits));
  return UnrealizedConversionCastOp::create(b, location, type, signless).getResult(0);
}

} // namespace

bool reaches(Value value, function_ref<bool(OpOperand &)> matches) {
  SetVector<Value> derived;
  derived.insert(value);
  for (std::size_t i = 0; i < derived.size(); ++i)
    for (OpOperand &use : derived[i].getUses()) {
      Operation *user = use.getOwner();
      if (matches(use))
        return true;
      if (isPure(user) && (!isa<LoopLikeOpInterface>(user) || isa<scf::WhileOp>(user))) {
        for (const Value result : user->getResults())
          if (result.getType().isIntOrIndex())
            derived.insert(result);
      }
    }
  return false;
}

bool isSize(Value value) { return reaches(value, boundsLoop) || reaches(value, setsShape); }

Parameter parameterOf(std::string name, Type type, Location location) {
  auto ranked = dyn_cast<RankedTensorType>(type);
  const ParameterKind kind = isa<TensorType>(type)       ? ParameterKind::Tensor
                             : isa<BaseMemRefType>(type) ? ParameterKind::Memref
                                                         : ParameterKind::Scalar;
  const Type element = kind == ParameterKind::Scalar ? type : getElementTypeOrSelf(type);
  const auto pair = dyn_cast<ComplexType>(element);
  const bool isComplex = pair && (pair.getElementType().isF32() || pair.getElementType().isF64());
  const std::optional<Scalar> scalar = scalarOf(isComplex ? pair.getElementType() : element);
  if (!scalar || (ranked && ranked.getEncoding()))
    reject(location, "'", name, "' has the type ", spell(type),
           "; use scalars, dense tensors or memrefs of i1, i8, i16, i32, i64, index, "
           "f8E4M3FN, f8E5M2, f16, bf16, f32, f64, complex<f32> or complex<f64>",
           element.isInteger(4)
               ? "; without a recipe, an argument may also be a static tensor of signless i4"
               : "");
  return {.name = std::move(name),
          .kind = kind,
          .element = *scalar,
          .isUnsigned = element.isUnsignedInteger(),
          .isIndex = element.isIndex(),
          .isComplex = isComplex};
}

void addComplexParts(Parameter &parameter) {
  if (!parameter.isComplex)
    return;
  for (int64_t &stride : parameter.strides)
    stride *= 2;
  parameter.offset *= 2;
  parameter.shape.push_back(2);
  parameter.strides.push_back(1);
}

void setShape(Parameter &parameter, ArrayRef<int64_t> shape, Location location) {
  parameter.shape = shape;
  parameter.strides.resize(shape.size());
  int64_t elements = 1;
  for (std::size_t d = shape.size(); d-- > 0;) {
    parameter.strides[d] = elements;
    elements = llvm::checkedMul(elements, std::max<int64_t>(shape[d], 1)).value_or(maxElements);
    if (elements >= maxElements)
      reject(location, "'", parameter.name, "' of shape ", spellShape(shape),
             " has more than 2^44 elements; use a smaller shape");
  }
}

std::vector<Parameter> settleArguments(func::FuncOp function, const ImportRequest &request,
                                       const ExampleCall &call, Notes &notes) {
  const Location location = function.getLoc();
  std::vector<Argument> arguments;
  for (const BlockArgument value : function.getArguments()) {
    auto named = dyn_cast<NameLoc>(value.getLoc());
    std::string name = named ? named.getName().str() : concat("arg", value.getArgNumber());
    arguments.push_back(
        {value, location, parameterOf(std::move(name), value.getType(), location), {}});
  }
  const GlobalValues globals = giveGlobalsValues(function, request.arguments);
  for (const std::string &option : globals.otherArguments) {
    const auto [name, text] = StringRef(option).split('=');
    const std::string origin = "--arg " + option;
    if (name.trim().empty() || text.trim().empty())
      throw InputError(origin + ": expected NAME=4x30, NAME=200, NAME=0.5 or NAME=0..49");
    findArgument(arguments, name.trim(), origin, function).parse(origin, text.trim());
  }
  const bool open = llvm::any_of(function.getArgumentTypes(), hasOpenShape);
  if (!request.inputs.empty())
    applyHints(arguments, request.inputs, open || call.wasChosen, function);
  takeSizes(arguments, call, open || call.wasChosen, notes);
  if (const std::string flags = (open ? missingFlags(arguments) : "") + globals.missingFlags;
      !flags.empty())
    reject(location, "@", function.getName().str(),
           " leaves sizes open; give them, with a number for each N:", flags);

  std::vector<Parameter> parameters;
  for (Argument &argument : arguments) {
    Parameter &parameter = parameters.emplace_back(argument.parameter);
    if (auto type = dyn_cast<ShapedType>(argument.value.getType()))
      setShape(parameter, argument.shape ? *argument.shape : type.getShape().vec(), location);
    if (auto type = dyn_cast<MemRefType>(argument.value.getType());
        type && !type.getLayout().isIdentity())
      settleLayout(parameter, type, location);
  }
  return parameters;
}

bool specialize(func::FuncOp function, const std::vector<Parameter> &arguments) {
  OpBuilder b = OpBuilder::atBlockBegin(&function.front());
  bool changed = false;
  for (auto [value, parameter] : llvm::zip(function.getArguments(), arguments)) {
    if (parameter.fixedBits) {
      value.replaceAllUsesWith(constantOf(b, parameter, value.getType(), function.getLoc()));
      changed = true;
    }
    auto declared = dyn_cast<ShapedType>(value.getType());
    if (!declared || staticTypeOf(parameter, declared) == declared)
      continue;
    value.setType(staticTypeOf(parameter, declared));
    OperationState state(function.getLoc(),
                         isa<TensorType>(declared) ? "tensor.cast" : "memref.cast", value,
                         Type(declared));
    Operation *cast = b.create(state);
    // TOSA's shape inference does not look through casts.
    value.replaceUsesWithIf(cast->getResult(0), [&](OpOperand &use) {
      Operation *user = use.getOwner();
      return user != cast && user->getName().getDialectNamespace() != "tosa";
    });
    changed = true;
  }
  function.setType(
      b.getFunctionType(function.front().getArgumentTypes(), function.getResultTypes()));
  return changed;
}

} // namespace lowtune
