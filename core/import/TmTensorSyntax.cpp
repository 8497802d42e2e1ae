// Reads the ops of tm_tensor. They differ only in their attributes, so one template serves all:
//
//   tm_tensor.scan dimension(1) inclusive(true) ins(%x : A) outs(%y, %z : B, C) { ... } -> B, C
//
// They must be registered: of an unknown op in bytecode, MLIR keeps only the first attribute.
#include "core/import/TmTensor.h"

#include "mlir/Bytecode/BytecodeImplementation.h"
#include "mlir/Bytecode/BytecodeOpInterface.h"
#include "mlir/Bytecode/Encoding.h"
#include "mlir/IR/OpImplementation.h"
#include "mlir/Interfaces/DestinationStyleOpInterface.h"
#include "mlir/Interfaces/SideEffectInterfaces.h"

namespace lowtune {
namespace {

using namespace mlir;

struct Syntax {
  StringLiteral name;
  /// The attributes that bytecode stores, in its order: the required ones, then the optional one.
  std::array<StringRef, 2> required;
  StringRef optional = "";
};

constexpr Syntax scan{"tm_tensor.scan", {"dimension", "inclusive"}};
constexpr Syntax scatter{"tm_tensor.scatter", {"dimension_map"}, "unique_indices"};
constexpr Syntax sort{"tm_tensor.sort", {"dimension"}};
constexpr Syntax topk{"tm_tensor.topk", {"dimension"}};
/// Releases without `scale` store an even number in its place, which reads as an absent attribute.
constexpr Syntax attention{"tm_tensor.attention", {}, "scale"};

/// Any of `{a = 1}` and `name(1)`, in any order.
ParseResult parseAttributes(OpAsmParser &parser, OperationState &state) {
  for (StringRef name;;) {
    if (parser.parseOptionalAttrDict(state.attributes))
      return failure();
    if (parser.parseOptionalKeyword(&name, {"dimension", "inclusive", "unique_indices"}))
      return success();
    Attribute value;
    if (parser.parseLParen() || parser.parseAttribute(value) || parser.parseRParen())
      return failure();
    state.attributes.set(name, value);
  }
}

/// %a, %b : A, B
ParseResult parseOperands(OpAsmParser &parser, OperationState &state) {
  SmallVector<OpAsmParser::UnresolvedOperand> operands;
  SmallVector<Type> types;
  const SMLoc start = parser.getCurrentLocation();
  return failure(parser.parseOperandList(operands) || parser.parseOptionalColonTypeList(types) ||
                 parser.resolveOperands(operands, types, start, state.operands));
}

ParseResult parseOp(OpAsmParser &parser, OperationState &state) {
  auto parseGroup = [&] {
    return parser.parseLParen() || parseOperands(parser, state) || parser.parseRParen();
  };
  if (parseAttributes(parser, state) || (!parser.parseOptionalKeyword("ins") && parseGroup()))
    return failure();
  const std::size_t inputs = state.operands.size();
  if (parser.parseKeyword("outs") || parseGroup())
    return failure();
  std::unique_ptr<Region> region;
  if (const OptionalParseResult found = parser.parseOptionalRegion(region); found.has_value()) {
    if (failed(*found))
      return failure();
    state.addRegion(std::move(region));
  }
  if (!parser.parseOptionalArrow() && parser.parseTypeList(state.types))
    return failure();
  if (!state.types.empty() && inputs + state.types.size() != state.operands.size())
    return parser.emitError(parser.getNameLoc(), "needs one result for each operand in 'outs'");
  return success();
}

/// What the generic form has in `<{...}>`. Operation::getAttr looks here too.
struct Dictionary {
  NamedAttrList entries;
  bool operator==(const Dictionary &other) const { return entries == other.entries; }
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(Dictionary)
};

/// As an op in destination-passing style, it takes part in upstream's propagation of shapes.
template <const Syntax &syntax>
class TmOp : public Op<TmOp<syntax>, OpTrait::VariadicRegions, OpTrait::VariadicResults,
                       OpTrait::VariadicOperands, OpTrait::HasRecursiveMemoryEffects,
                       BytecodeOpInterface::Trait, DestinationStyleOpInterface::Trait> {
public:
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(TmOp)
  using TmOp::Op::Op;
  using Properties = Dictionary;
  using ErrorEmitter = function_ref<InFlightDiagnostic()>;

  static constexpr StringLiteral getOperationName() { return syntax.name; }
  static ArrayRef<StringRef> getAttributeNames() { return {}; }
  static ParseResult parse(OpAsmParser &parser, OperationState &state) {
    return parseOp(parser, state);
  }

  LogicalResult verify() {
    const TypeRange results = (*this)->getResultTypes();
    if (results.empty() || !llvm::all_of(results, llvm::IsaPred<TensorType>))
      return this->emitOpError("is taken on tensors only");
    return success();
  }
  MutableOperandRange getDpsInitsMutable() {
    Operation *op = *this;
    const unsigned outputs = std::min(op->getNumResults(), op->getNumOperands());
    return {op, op->getNumOperands() - outputs, outputs};
  }

  static LogicalResult readProperties(DialectBytecodeReader &reader, OperationState &state) {
    if (reader.getBytecodeVersion() < bytecode::kNativePropertiesODSSegmentSize)
      return reader.emitError("tm_tensor in bytecode of version 5 is not supported");
    Attribute value;
    for (const StringRef name : syntax.required) {
      if (name.empty())
        break;
      if (failed(reader.readAttribute(value)))
        return failure();
      state.addAttribute(name, std::exchange(value, {}));
    }
    if (!syntax.optional.empty() && failed(reader.readOptionalAttribute(value)))
      return failure();
    if (value)
      state.addAttribute(syntax.optional, value);
    // The numbers of inputs and outputs come next, and follow from the number of results.
    return success();
  }
  void writeProperties(DialectBytecodeWriter &) {
    llvm::reportFatalInternalError("tm_tensor ops are lowered before anything is written");
  }

  static LogicalResult setPropertiesFromAttr(Dictionary &to, Attribute from, ErrorEmitter error) {
    if (!isa<DictionaryAttr>(from))
      return error() << "expected a dictionary";
    to.entries = cast<DictionaryAttr>(from);
    return success();
  }
  static Attribute getPropertiesAsAttr(MLIRContext *context, const Dictionary &from) {
    return from.entries.getDictionary(context);
  }
  static llvm::hash_code computePropertiesHash(const Dictionary &of) {
    return llvm::hash_combine_range(of.entries);
  }
  static std::optional<Attribute> getInherentAttr(MLIRContext *, const Dictionary &from,
                                                  StringRef name) {
    const Attribute value = from.entries.get(name);
    return value ? std::optional(value) : std::nullopt;
  }
  static void setInherentAttr(Dictionary &to, StringRef name, Attribute value) {
    to.entries.set(name, value);
  }
  static void populateInherentAttrs(MLIRContext *, const Dictionary &from, NamedAttrList &to) {
    to.append(from.entries);
  }
  static LogicalResult verifyInherentAttrs(OperationName, NamedAttrList &, ErrorEmitter) {
    return success();
  }
};

class YieldOp : public Op<YieldOp, OpTrait::ZeroRegions, OpTrait::ZeroResults,
                          OpTrait::ZeroSuccessors, OpTrait::VariadicOperands, OpTrait::IsTerminator,
                          OpTrait::HasRecursiveMemoryEffects> {
public:
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(YieldOp)
  using Op::Op;
  static constexpr StringLiteral getOperationName() { return "tm_tensor.yield"; }
  static ArrayRef<StringRef> getAttributeNames() { return {}; }
  static ParseResult parse(OpAsmParser &parser, OperationState &state) {
    return failure(parser.parseOptionalAttrDict(state.attributes) || parseOperands(parser, state));
  }
};

class TmTensorDialect : public Dialect {
public:
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(TmTensorDialect)
  static constexpr StringLiteral getDialectNamespace() { return "tm_tensor"; }
  explicit TmTensorDialect(MLIRContext *context)
      : Dialect(getDialectNamespace(), context, TypeID::get<TmTensorDialect>()) {
    addOperations<TmOp<scan>, TmOp<scatter>, TmOp<sort>, TmOp<topk>, TmOp<attention>, YieldOp>();
    allowUnknownOperations();
  }
};

} // namespace

void loadTmTensor(MLIRContext &context) { context.loadDialect<TmTensorDialect>(); }

} // namespace lowtune
