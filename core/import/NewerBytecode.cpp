#include "core/import/NewerBytecode.h"

#include "mlir/Bytecode/BytecodeImplementation.h"
#include "mlir/Bytecode/BytecodeOpInterface.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/IR/AsmState.h"
#include "mlir/IR/IntegerSet.h"

namespace lowtune {
namespace {

using namespace mlir;

/// After a failure every number is 0, which ends each list.
class Decoder {
public:
  explicit Decoder(DialectBytecodeReader &reader) : reader(reader), b(reader.getContext()) {}

  /// These give null for a code that is left to MLIR.
  Attribute attribute() {
    constexpr unsigned affineMap = 23, integerSet = 24, stridedLayout = 25;
    switch (number()) {
    case affineMap:
      return AffineMapAttr::get(map());
    case integerSet:
      return set();
    case stridedLayout:
      return strided();
    default:
      return {};
    }
  }

  Type type() {
    constexpr unsigned f8E5M2 = 22, f8E4M3FN = 24;
    const unsigned code = number();
    if (code == f8E5M2)
      return b.getType<Float8E5M2Type>();
    return code == f8E4M3FN ? b.getType<Float8E4M3FNType>() : Type();
  }

  LogicalResult status() {
    return isDamaged ? reader.emitError("a builtin attribute is damaged") : success();
  }

private:
  unsigned number(std::uint64_t limit = 1 << 16) {
    std::uint64_t value = 0;
    isDamaged = isDamaged || failed(reader.readVarInt(value)) || value >= limit;
    return isDamaged ? 0 : value;
  }

  int64_t signedNumber() {
    int64_t value = 0;
    isDamaged = isDamaged || failed(reader.readSignedVarInt(value));
    return value;
  }

  /// In prefix order.
  AffineExpr expression(int depth = 0) {
    constexpr int mostDepth = 1000;
    constexpr std::array operators{AffineExprKind::Add, AffineExprKind::Mul, AffineExprKind::Mod,
                                   AffineExprKind::FloorDiv, AffineExprKind::CeilDiv};
    const unsigned kind = number(depth < mostDepth ? 3 + operators.size() : 3);
    if (kind == 0)
      return b.getAffineDimExpr(number(dimensions));
    if (kind == 1)
      return b.getAffineSymbolExpr(number(symbols));
    if (kind == 2)
      return b.getAffineConstantExpr(signedNumber());
    const AffineExpr left = expression(depth + 1);
    return getAffineBinaryOpExpr(operators[kind - 3], left, expression(depth + 1));
  }

  SmallVector<AffineExpr> expressions() {
    SmallVector<AffineExpr> all(number());
    for (AffineExpr &each : all)
      each = expression();
    return all;
  }

  AffineMap map() {
    enum Form : std::uint8_t { Identity, Permutation, Projection, General };
    const unsigned header = number(), form = header % 4;
    dimensions = header / 4;
    if (form == Identity)
      return b.getMultiDimIdentityMap(dimensions);
    if (form == General) {
      symbols = number();
      return AffineMap::get(dimensions, symbols, expressions(), b.getContext());
    }
    SmallVector<AffineExpr> results(form == Permutation ? dimensions : number());
    for (AffineExpr &result : results)
      result = b.getAffineDimExpr(number(dimensions));
    return AffineMap::get(dimensions, 0, results, b.getContext());
  }

  Attribute set() {
    dimensions = number();
    symbols = number();
    const SmallVector<AffineExpr> constraints = expressions();
    SmallVector<bool> areEqualities(constraints.size());
    for (bool &isEquality : areEqualities)
      isDamaged = isDamaged || failed(reader.readBool(isEquality));
    isDamaged |= constraints.empty();
    return isDamaged ? Attribute()
                     : IntegerSetAttr::get(
                           IntegerSet::get(dimensions, symbols, constraints, areEqualities));
  }

  Attribute strided() {
    const int64_t offset = signedNumber();
    SmallVector<int64_t> strides(number());
    for (int64_t &stride : strides)
      stride = signedNumber();
    return StridedLayoutAttr::get(b.getContext(), offset, strides);
  }

  DialectBytecodeReader &reader;
  Builder b;
  unsigned dimensions = 0, symbols = 0;
  bool isDamaged = false;
};

template <typename Entry>
auto callbackFor(Entry (Decoder::*read)()) {
  return [read](DialectBytecodeReader &reader, StringRef dialect, Entry &entry) {
    Decoder decoder(reader);
    if (dialect == "builtin")
      entry = (decoder.*read)();
    return decoder.status();
  };
}

/// For an op whose one property is new, and only a hint.
template <typename Op>
struct SkipsHint : BytecodeOpInterface::ExternalModel<SkipsHint<Op>, Op> {
  static LogicalResult readProperties(DialectBytecodeReader &, OperationState &) {
    return success();
  }
  void writeProperties(Operation *, DialectBytecodeWriter &) const {}
};

template <typename... Ops>
void skipHints(MLIRContext &context) {
  context.loadDialect<arith::ArithDialect>();
  (Ops::template attachInterface<SkipsHint<Ops>>(context), ...);
}

} // namespace

void readNewerBytecode(const ParserConfig &parser) {
  skipHints<arith::ExtUIOp, arith::IndexCastUIOp, arith::UIToFPOp>(*parser.getContext());
  BytecodeReaderConfig &config = parser.getBytecodeReaderConfig();
  config.attachAttributeCallback(callbackFor(&Decoder::attribute));
  config.attachTypeCallback(callbackFor(&Decoder::type));
}

} // namespace lowtune
