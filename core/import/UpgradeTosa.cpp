// Upgrades of TOSA ops from before version 1.0. Ops are handled by name, as bags of operands and
// attributes, because the old ones do not fit today's classes.
#include "core/import/Upgrade.h"

#include "mlir/AsmParser/AsmParser.h"
#include "mlir/IR/Builders.h"
#include "mlir/IR/TypeUtilities.h"

namespace lowtune {
namespace {

using namespace mlir;
using Integers = SmallVector<int64_t>;

std::optional<Integers> integersOf(Attribute attribute) {
  if (auto array = dyn_cast_or_null<DenseI64ArrayAttr>(attribute))
    return Integers(array.asArrayRef());
  if (auto array = dyn_cast_or_null<DenseI32ArrayAttr>(attribute))
    return llvm::to_vector_of<int64_t>(array.asArrayRef());
  if (auto array = dyn_cast_or_null<DenseI8ArrayAttr>(attribute))
    return llvm::to_vector_of<int64_t>(array.asArrayRef());
  if (auto one = dyn_cast_or_null<IntegerAttr>(attribute))
    return Integers{one.getValue().getSExtValue()};
  if (auto dense = dyn_cast_or_null<DenseIntElementsAttr>(attribute))
    return llvm::to_vector(llvm::map_range(dense, [](const APInt &x) { return x.getSExtValue(); }));
  return std::nullopt;
}

/// A TOSA op with one result, whose operands and result are tensors of numbers or shapes.
struct Old {
  explicit Old(Operation *op) : op(op), b(op) {}
  Operation *op;
  OpBuilder b;

  bool is(std::initializer_list<StringRef> names) const {
    return llvm::is_contained(names, op->getName().stripDialect());
  }
  bool is(std::initializer_list<StringRef> names, unsigned operands) const {
    return op->getNumOperands() == operands && is(names);
  }
  Type element(unsigned operand) const { return getElementTypeOrSelf(op->getOperand(operand)); }
  Type resultElement() const { return getElementTypeOrSelf(op->getResult(0)); }
  void append(Value operand) const { op->insertOperands(op->getNumOperands(), operand); }

  Integers take(StringRef attribute) const {
    const std::optional<Integers> values = integersOf(op->removeAttr(attribute));
    if (!values)
      reject(op->getLoc(), "'", spell(op->getName()),
             "' has too few operands for TOSA 1.0, and "
             "lacks the '",
             attribute.str(), "' of earlier versions; export the model again");
    return *values;
  }
  Integers constantOperand(unsigned operand) const {
    Operation *source = op->getOperand(operand).getDefiningOp();
    const char *key = source && isNamed(source, "arith.constant") ? "value" : "values";
    const auto values = source ? integersOf(source->getAttr(key)) : std::nullopt;
    if (!values)
      reject(op->getLoc(), "operand ", operand, " of '", spell(op->getName()),
             "' is not a constant, which TOSA 1.0 requires; make it one");
    return *values;
  }
  /// From `quantization_info`, where a missing entry means 0.
  int64_t zeroPoint(StringRef key) const {
    auto info = op->getAttrOfType<DictionaryAttr>("quantization_info");
    auto value = info ? info.getAs<IntegerAttr>(key) : nullptr;
    return value ? value.getValue().getSExtValue() : 0;
  }

  Value create(StringRef name, ValueRange operands, Type type, Attribute values = {}) {
    OperationState state(op->getLoc(), name, operands, type);
    if (values)
      state.addAttribute("values", values);
    return b.create(state)->getResult(0);
  }
  Attribute number(Type type, int64_t value) {
    if (isa<FloatType>(type))
      return b.getFloatAttr(type, static_cast<double>(value));
    return b.getIntegerAttr(type, APInt(64, value).sextOrTrunc(type.getIntOrFloatBitWidth()));
  }
  Value tensor(Type type, ArrayRef<int64_t> values) {
    auto shaped = RankedTensorType::get({static_cast<int64_t>(values.size())}, type);
    const auto numbers = llvm::map_to_vector(values, [&](int64_t x) { return number(type, x); });
    return create("tosa.const", {}, shaped, DenseElementsAttr::get(shaped, numbers));
  }
  Value shape(ArrayRef<int64_t> values) {
    const Type type = parseType(concat("!tosa.shape<", values.size(), ">"), b.getContext());
    return create("tosa.const_shape", {}, type, b.getIndexTensorAttr(values));
  }
  /// The same elements with leading dimensions of 1.
  Value withRank(Value value, int64_t rank) {
    auto type = dyn_cast<RankedTensorType>(value.getType());
    if (!type || type.getRank() >= rank)
      return value;
    Integers sizes(rank - type.getRank(), 1);
    llvm::append_range(sizes, type.getShape());
    const Type raised = type.clone(sizes);
    llvm::replace(sizes, ShapedType::kDynamic, int64_t{-1});
    return create("tosa.reshape", {value, shape(sizes)}, raised);
  }
};

bool constantValues(Old &old) {
  if (!old.is({"const", "const_shape"}) || !old.op->hasAttr("value"))
    return false;
  old.op->setAttr("values", old.op->removeAttr("value"));
  return true;
}

bool shapeAttributes(Old &old) {
  if (old.is({"reshape"}, 1)) {
    Integers sizes = old.take("new_shape");
    llvm::replace(sizes, ShapedType::kDynamic, int64_t{-1});
    old.append(old.shape(sizes));
  } else if (old.is({"tile"}, 1)) {
    old.append(old.shape(old.take("multiples")));
  } else if (old.is({"slice"}, 1)) {
    for (const char *name : {"start", "size"})
      old.append(old.shape(old.take(name)));
  } else if (old.is({"resize"}, 1)) {
    for (const char *name : {"scale", "offset", "border"})
      old.append(old.shape(old.take(name)));
  } else {
    return false;
  }
  return true;
}

bool permutationOperand(Old &old) {
  if (!old.is({"transpose"}, 2))
    return false;
  const auto permutation = llvm::to_vector_of<int32_t>(old.constantOperand(1));
  old.op->setAttr("perms", old.b.getDenseI32ArrayAttr(permutation));
  old.op->eraseOperand(1);
  return true;
}

bool padOperands(Old &old) {
  if (!old.is({"pad"}, 2) && !old.is({"pad"}, 3))
    return false;
  const SmallVector<Value> before(old.op->getOperands());
  if (isa<TensorType>(before[1].getType()))
    old.op->setOperand(1, old.shape(old.constantOperand(1)));
  if (before.size() == 2)
    old.append(old.tensor(old.element(0), old.zeroPoint("input_zp")));
  else
    old.op->setOperand(2, old.withRank(before[2], 1));
  return !llvm::equal(before, old.op->getOperands());
}

bool shiftAttribute(Old &old) {
  if (!old.is({"mul"}, 2))
    return false;
  old.append(
      old.tensor(old.b.getI8Type(), old.op->hasAttr("shift") ? old.take("shift") : Integers{0}));
  return true;
}

bool zeroPoints(Old &old) {
  auto append = [&](Type type, StringRef key) { old.append(old.tensor(type, old.zeroPoint(key))); };
  if (old.is({"conv2d", "conv3d", "depthwise_conv2d", "transpose_conv2d"}, 3)) {
    append(old.element(0), "input_zp");
    append(old.element(1), "weight_zp");
  } else if (old.is({"matmul"}, 2)) {
    append(old.element(0), "a_zp");
    append(old.element(1), "b_zp");
  } else if (old.is({"avg_pool2d", "negate"}, 1)) {
    append(old.element(0), "input_zp");
    append(old.resultElement(), "output_zp");
  } else {
    return false;
  }
  return true;
}

bool accumulatorType(Old &old) {
  if (!old.is({"conv2d", "conv3d", "depthwise_conv2d", "transpose_conv2d", "avg_pool2d"}) ||
      old.op->getAttr("acc_type"))
    return false;
  Type type = old.resultElement();
  if (type.isBF16())
    type = old.b.getF32Type();
  else if (type.isInteger() && old.is({"avg_pool2d"}))
    type = old.b.getI32Type();
  old.op->setAttr("acc_type", TypeAttr::get(type));
  return true;
}

bool clampBounds(Old &old) {
  if (!old.is({"clamp"}, 1) || !old.op->hasAttr("min_fp"))
    return false;
  const Type type = old.element(0);
  for (const std::string end : {"min", "max"}) {
    auto real = dyn_cast_or_null<FloatAttr>(old.op->removeAttr(end + "_fp"));
    auto whole = dyn_cast_or_null<IntegerAttr>(old.op->removeAttr(end + "_int"));
    if (real && isa<FloatType>(type))
      old.op->setAttr(end + "_val", old.b.getFloatAttr(type, real.getValueAsDouble()));
    if (!whole || !type.isInteger())
      continue;
    // The old bounds were i64 whatever the type.
    const unsigned bits = std::clamp(type.getIntOrFloatBitWidth(), 1U, 64U);
    const bool isUnsigned = type.isUnsignedInteger();
    const int64_t lo = isUnsigned ? 0 : llvm::minIntN(bits);
    const int64_t hi = llvm::maxIntN(std::min(bits + isUnsigned, 64U));
    old.op->setAttr(end + "_val",
                    old.number(type, std::clamp(whole.getValue().getSExtValue(), lo, hi)));
  }
  return true;
}

bool rescaleAttributes(Old &old) {
  if (!old.is({"rescale"}, 1))
    return false;
  auto isSet = [](Attribute flag) {
    return isa_and_nonnull<BoolAttr>(flag) && cast<BoolAttr>(flag).getValue();
  };
  const Type multiplier = old.b.getIntegerType(isSet(old.op->getAttr("scale32")) ? 32 : 16);
  old.append(old.tensor(multiplier, old.take("multiplier")));
  old.append(old.tensor(old.b.getI8Type(), old.take("shift")));
  old.append(old.tensor(old.element(0), old.take("input_zp")));
  old.append(old.tensor(old.resultElement(), old.take("output_zp")));
  if (!old.op->getAttr("rounding_mode")) {
    const char *mode = isSet(old.op->removeAttr("double_round")) ? "DOUBLE_ROUND" : "SINGLE_ROUND";
    old.op->setAttr("rounding_mode",
                    parseAttribute(concat("#tosa.rounding_mode<", mode, ">"), old.b.getContext()));
  }
  for (auto [flag, type] : {std::pair{"input_unsigned", old.element(0)},
                            std::pair{"output_unsigned", old.resultElement()}})
    if (!old.op->getAttr(flag))
      old.op->setAttr(flag, old.b.getBoolAttr(type.isUnsignedInteger()));
  return true;
}

bool unequalRanks(Old &old) {
  auto result = dyn_cast<RankedTensorType>(old.op->getResult(0).getType());
  if (!result || !old.is({"add",
                          "sub",
                          "mul",
                          "intdiv",
                          "pow",
                          "maximum",
                          "minimum",
                          "select",
                          "equal",
                          "greater",
                          "greater_equal",
                          "logical_and",
                          "logical_or",
                          "logical_xor",
                          "bitwise_and",
                          "bitwise_or",
                          "bitwise_xor",
                          "logical_left_shift",
                          "logical_right_shift",
                          "arithmetic_right_shift"}))
    return false;
  const SmallVector<Value> before(old.op->getOperands());
  for (OpOperand &operand : old.op->getOpOperands().take_front(old.is({"select"}) ? 3 : 2))
    operand.set(old.withRank(operand.get(), result.getRank()));
  return !llvm::equal(before, old.op->getOperands());
}

/// [N, IC] by [OC, IC] is a 1x1 convolution of N images of one pixel.
bool fullyConnected(Old &old) {
  if (!old.is({"fully_connected"}, 3))
    return false;
  auto isMatrix = [](Value value) {
    auto type = dyn_cast<RankedTensorType>(value.getType());
    return type && type.getRank() == 2 && !type.isDynamicDim(1);
  };
  const Value result = old.op->getResult(0);
  if (!isMatrix(old.op->getOperand(0)) || !isMatrix(old.op->getOperand(1)) || !isMatrix(result))
    return false;
  auto typeOf = [](Value matrix) { return cast<RankedTensorType>(matrix.getType()); };
  auto imageType = [&](Value matrix) {
    return typeOf(matrix).clone({typeOf(matrix).getDimSize(0), 1, 1, typeOf(matrix).getDimSize(1)});
  };
  auto reshape = [&](Value value, RankedTensorType type) {
    Integers sizes(type.getShape());
    llvm::replace(sizes, ShapedType::kDynamic, int64_t{-1});
    return old.create("tosa.reshape", {value, old.shape(sizes)}, type);
  };
  SmallVector<Value> operands(old.op->getOperands());
  for (Value &matrix : MutableArrayRef(operands).take_front(2))
    matrix = reshape(matrix, imageType(matrix));
  const Value images = old.create("tosa.conv2d", operands, imageType(result));
  Operation *convolution = images.getDefiningOp();
  convolution->setDiscardableAttrs(old.op->getAttrDictionary());
  convolution->setAttr("pad", old.b.getDenseI64ArrayAttr({0, 0, 0, 0}));
  convolution->setAttr("stride", old.b.getDenseI64ArrayAttr({1, 1}));
  convolution->setAttr("dilation", old.b.getDenseI64ArrayAttr({1, 1}));
  old.op->getResult(0).replaceAllUsesWith(reshape(images, typeOf(result)));
  old.op->erase();
  return true;
}

/// The sizes of a convolution's or a pool's window; nothing for another op, or where they are open.
std::optional<Integers> windowOf(const Old &old) {
  if (old.is({"avg_pool2d", "max_pool2d"}))
    return integersOf(old.op->getAttr("kernel"));
  if (!old.is({"conv2d", "conv3d", "depthwise_conv2d"}, 5))
    return std::nullopt;
  const auto weights = dyn_cast<RankedTensorType>(old.op->getOperand(1).getType());
  if (!weights || weights.getRank() < 2)
    return std::nullopt;
  return Integers(
      weights.getShape().slice(old.is({"depthwise_conv2d"}) ? 0 : 1, weights.getRank() - 2));
}

/// The last window must now end where the padded input does. With 8 rows, 1 of padding on each
/// side, a window of 3 and a stride of 2, no window reaches the last row. Such rows are taken from
/// the padding, and then from the input.
bool unreachedEdge(Old &old) {
  const std::optional<Integers> window = windowOf(old);
  if (!window || old.op->getNumOperands() == 0)
    return false;
  const std::size_t dims = window->size();
  const auto input = dyn_cast<RankedTensorType>(old.op->getOperand(0).getType());
  Integers pad = integersOf(old.op->getAttr("pad")).value_or(Integers());
  const Integers stride = integersOf(old.op->getAttr("stride")).value_or(Integers());
  const Integers dilation = integersOf(old.op->getAttr("dilation")).value_or(Integers(dims, 1));
  if (!input || input.getShape().size() != dims + 2 || pad.size() != 2 * dims ||
      stride.size() != dims || dilation.size() != dims)
    return false;

  Integers sizes(input.getShape());
  bool changed = false;
  for (std::size_t d = 0; d < dims; ++d) {
    int64_t &size = sizes[d + 1], &after = pad[2 * d + 1];
    if (!llvm::all_of(Integers{size, pad[2 * d], after, (*window)[d], stride[d], dilation[d]},
                      llvm::isUInt<31>) ||
        stride[d] == 0)
      continue;
    const int64_t span = ((*window)[d] - 1) * dilation[d] + 1;
    const int64_t unreached = std::max<int64_t>(pad[2 * d] + size + after - span, 0) % stride[d];
    // TOSA has no empty tensors, so an input that no window reaches is left to the verifier.
    if (unreached >= size + after && unreached > 0)
      continue;
    size -= std::max<int64_t>(unreached - after, 0);
    after = std::max<int64_t>(after - unreached, 0);
    changed |= unreached > 0;
  }
  old.op->setAttr("pad", old.b.getDenseI64ArrayAttr(pad));
  if (ArrayRef(sizes) != input.getShape()) {
    const Type type = input.clone(sizes);
    llvm::replace(sizes, ShapedType::kDynamic, int64_t{-1});
    const Value start = old.shape(Integers(sizes.size(), 0)), extents = old.shape(sizes);
    old.op->setOperand(0, old.create("tosa.slice", {old.op->getOperand(0), start, extents}, type));
  }
  return changed;
}

/// A size of -1 reaches to the end. Upstream lowers it only while that dimension is open.
bool sliceToEnd(Old &old) {
  if (!old.is({"slice"}, 3))
    return false;
  auto shapeOperand = [&](unsigned operand) {
    Operation *source = old.op->getOperand(operand).getDefiningOp();
    return integersOf(source ? source->getAttr("values") : nullptr).value_or(Integers());
  };
  const auto input = dyn_cast<RankedTensorType>(old.op->getOperand(0).getType());
  const Integers starts = shapeOperand(1), given = shapeOperand(2);
  if (!input || !input.hasStaticShape())
    return false;
  Integers sizes = given;
  for (auto [size, start, whole] : llvm::zip(sizes, starts, input.getShape()))
    if (size == -1 && start >= 0 && start < whole)
      size = whole - start;
  if (sizes != given)
    old.op->setOperand(2, old.shape(sizes));
  return sizes != given;
}

constexpr std::pair<bool (*)(Old &), const char *> rules[] = {
    {constantValues, "read 'value' as 'values'"},
    {fullyConnected, "read 'fully_connected' as a 1x1 'conv2d'"},
    {shapeAttributes, "turned shape attributes into operands"},
    {permutationOperand, "turned the permutation of 'transpose' into an attribute"},
    {padOperands, "gave 'pad' a shape and a padding value"},
    {shiftAttribute, "turned the shift of 'mul' into an operand"},
    {zeroPoints, "added zero points as operands"},
    {accumulatorType, "added 'acc_type'"},
    {unreachedEdge, "cut off the edge that no window reaches with its stride"},
    {sliceToEnd, "read a size of -1 in 'slice' as the rest of the dimension"},
    {clampBounds, "read the bounds of 'clamp' as 'min_val' and 'max_val'"},
    {rescaleAttributes, "turned the attributes of 'rescale' into operands"},
    {unequalRanks, "reshaped operands of lower rank for broadcasting"}};

bool fitsRules(Operation *op) {
  auto isPlain = [](Type type) {
    return isa<TensorType>(type) && getElementTypeOrSelf(type).isIntOrFloat();
  };
  auto isPlainOrShape = [&](Type type) {
    return isPlain(type) || type.getDialect().getNamespace() == "tosa";
  };
  return op->getName().getDialectNamespace() == "tosa" && op->getNumResults() == 1 &&
         op->getNumRegions() == 0 && llvm::all_of(op->getOperandTypes(), isPlainOrShape) &&
         (op->getNumOperands() == 0 ||
          (isPlain(op->getOperand(0).getType()) && isPlain(op->getResult(0).getType())));
}

} // namespace

void upgradeTosa(Operation *module, Notes &notes) {
  if (!module->getContext()->getLoadedDialect("tosa"))
    return;
  for (const auto &[rule, change] : rules)
    for (Operation *op : opsIn(module)) {
      if (!fitsRules(op))
        continue;
      const Location location = op->getLoc();
      if (Old old(op); rule(old))
        notes.add(describe(location), concat("TOSA before 1.0: ", change));
    }
}

} // namespace lowtune
