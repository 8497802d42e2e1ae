// Hopper's intrinsics, as inline PTX. The nvvm dialect makes inline PTX of most of them too, but
// cannot tie accumulators to a wait, or take the address of a parameter.
#include "core/Error.h"
#include "core/lower/Emitter.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/GPU/IR/GPUDialect.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"
#include "llvm/ADT/StringExtras.h"

namespace lowtune {

using namespace ir;
using mlir::Value;
namespace arith = mlir::arith;
namespace LLVM = mlir::LLVM;

namespace {

/// The letter of a PTX register of that type.
std::string constraintFor(mlir::Type type) {
  if (type.isF32())
    return "f";
  return type.isInteger(1) ? "b" : (type.isInteger(64) ? "l" : "r");
}

/// "$2, $3, $4".
std::string placeholders(int64_t first, int64_t count) {
  auto text = [](int64_t position) { return concat("$", position); };
  return llvm::join(llvm::map_range(llvm::seq(first, first + count), text), ", ");
}

/// In `text` the results come first, and then the inputs. With `isTied`, the first inputs are in
/// the registers of the results.
struct Ptx {
  std::string text;
  llvm::SmallVector<Value> inputs = {};
  llvm::SmallVector<mlir::Type> results = {};
  bool isTied = false;
  bool isPure = false;
};

llvm::SmallVector<Value> emitPtx(mlir::OpBuilder &builder, const Ptx &ptx) {
  std::vector<std::string> constraints;
  for (const mlir::Type type : ptx.results)
    constraints.push_back("=" + constraintFor(type));
  for (auto [position, input] : llvm::enumerate(ptx.inputs))
    constraints.push_back(ptx.isTied && position < ptx.results.size()
                              ? std::to_string(position)
                              : constraintFor(input.getType()));
  if (!ptx.isPure)
    constraints.emplace_back("~{memory}");
  llvm::SmallVector<mlir::Type> type = ptx.results;
  if (ptx.results.size() > 1)
    type = {LLVM::LLVMStructType::getLiteral(builder.getContext(), ptx.results)};
  const mlir::Location at = builder.getUnknownLoc();
  auto op = LLVM::InlineAsmOp::create(builder, at, type, ptx.inputs, ptx.text,
                                      llvm::join(constraints, ","), !ptx.isPure, false,
                                      LLVM::tailcallkind::TailCallKind::None, nullptr, nullptr);
  if (ptx.results.size() <= 1)
    return op->getResults();
  return llvm::map_to_vector(llvm::seq(std::ssize(ptx.results)), [&](int64_t field) -> Value {
    return LLVM::ExtractValueOp::create(builder, at, op.getRes(), field);
  });
}

/// PTX takes a vector of 32 bits as an i32.
Value inRegister(mlir::OpBuilder &builder, Value value) {
  if (!llvm::isa<mlir::VectorType>(value.getType()))
    return value;
  return LLVM::BitcastOp::create(builder, value.getLoc(), builder.getI32Type(), value);
}

const char *operandTypeOf(Scalar element) {
  switch (element) {
  case Scalar::F16:
    return "f16";
  case Scalar::BF16:
    return "bf16";
  case Scalar::F32:
    return "tf32";
  case Scalar::I8:
    return "s8";
  case Scalar::F8E4M3FN:
    return "e4m3";
  case Scalar::F8E5M2:
    return "e5m2";
  default:
    throw InternalError(concat("wgmma does not multiply ", nameOf(element)));
  }
}

/// A matrix descriptor counts in units of 16 bytes:
///
///   bits   63 62   45 .. 32                 29 .. 16                13 .. 0
///          swizzle from 8 lines to the next from panel to panel     start
constexpr int64_t descriptorUnit = 16, descriptorField = (1 << 14) - 1;

std::uint32_t upperHalfOfDescriptor(int64_t lineBytes) {
  const std::uint32_t swizzle = lineBytes == 128 ? 1 : (lineBytes == 64 ? 2 : 3);
  return swizzle << 30 | 8 * lineBytes / descriptorUnit;
}

} // namespace

Value Emitter::word(int64_t constant) { return value(ir::constant(Scalar::I32, constant)); }

Value Emitter::wordOf(const Expr &index) {
  return make<arith::IndexCastOp>(builder.getI32Type(), value(index));
}

Value Emitter::startOf(ArrayId shared) {
  return make<arith::IndexCastOp>(
      builder.getI32Type(), make<mlir::memref::ExtractAlignedPointerAsIndexOp>(arrays.at(shared)));
}

Value Emitter::sharedAddress(const Address &address) {
  const Value start = startOf(address.array);
  return make<arith::AddIOp>(start,
                             wordOf(address.index * byteSize(symbols[address.array].element)));
}

/// What depends on the stage is added last, so that each wgmma costs one addition for each operand.
Value Emitter::lowerHalfOfDescriptor(const Address &start, int64_t panelBytes) {
  const Value units =
      make<arith::ShRUIOp>(startOf(start.array), word(llvm::Log2_64(descriptorUnit)));
  const Value array = make<arith::AndIOp>(units, word(descriptorField));
  const Expr offset = start.index * byteSize(symbols[start.array].element) / descriptorUnit;
  return make<arith::AddIOp>(array, wordOf(offset + (panelBytes / descriptorUnit << 16)));
}

/// LLVM would copy a parameter to take its address, and TMA cannot read the copy. So this names the
/// parameter as NVPTX does. Maps come first, since MLIR may expand a memref to five parameters.
Value Emitter::addressOfTensorMap(int64_t map) {
  return emitPtx(builder, {.text = concat("cvta.param.u64 $0, ", kernelName, "_param_", map, ";"),
                           .results = {builder.getI64Type()},
                           .isPure = true})[0];
}

void Emitter::updateSums(const Address &first, int64_t count, const std::string &text,
                         llvm::ArrayRef<Value> others) {
  const Scalar element = symbols[first.array].element;
  const int lanes = 4 / byteSize(element);
  Ptx ptx{.text = text, .isTied = true};
  for (int64_t i = 0; i < count; i += lanes) {
    ptx.inputs.push_back(
        inRegister(builder, value(symbols.load(first.array, first.index + i, lanes))));
    ptx.results.push_back(ptx.inputs.back().getType());
  }
  llvm::append_range(ptx.inputs, others);
  for (auto [i, held] : llvm::enumerate(emitPtx(builder, ptx))) {
    const Value place = value(first.index + static_cast<int64_t>(i) * lanes);
    if (lanes == 1)
      make<mlir::memref::StoreOp>(held, arrays.at(first.array), place);
    else
      make<mlir::vector::StoreOp>(
          make<LLVM::BitcastOp>(typeOf(builder.getContext(), Type{element, lanes}), held),
          arrays.at(first.array), place);
  }
}

void Emitter::emitWgmma(const Call &call) {
  const int64_t columns = call.immediates[0], sums = columns / 2;
  const int64_t lineOfA = call.immediates[2], panelOfA = call.immediates[3],
                lineOfB = call.immediates[4], panelOfB = call.immediates[5];
  const Scalar a = symbols[call.addresses[1].array].element,
               b = symbols[call.addresses[2].array].element;
  const Address &left = call.addresses[1];
  const bool isInRegisters = lineOfA == 0;
  if (isInRegisters ? !symbols.isPrivate(left.array) || byteSize(a) != 2
                    : symbols[left.array].memory != Memory::Shared)
    throw InternalError("wgmma takes A from shared memory, or 16-bit elements from registers");

  llvm::SmallVector<Value> operands;
  std::string text = "{ .reg .b64 a, b; ";
  const auto describe = [&](const char *name, const Address &start, int64_t line, int64_t panel) {
    text += concat("mov.b64 ", name, ", {$", 2 * sums + std::ssize(operands), ", ",
                   upperHalfOfDescriptor(line), "}; ");
    operands.push_back(lowerHalfOfDescriptor(start, panel));
  };
  for (int64_t i = 0; isInRegisters && i < 8; i += 2)
    operands.push_back(inRegister(builder, value(symbols.load(left.array, left.index + i, 2))));
  if (!isInRegisters)
    describe("a", left, lineOfA, panelOfA);
  describe("b", call.addresses[2], lineOfB, panelOfB);

  // Floats may be negated, and those of 16 bits in shared memory transposed.
  std::string options = isFloat(a) ? ", 1, 1" : "";
  if (byteSize(a) == 2 && !isInRegisters)
    options += concat(", ", panelOfA > 0 ? 1 : 0);
  if (byteSize(b) == 2)
    options += concat(", ", panelOfB > 0 ? 1 : 0);
  text += concat("wgmma.mma_async.sync.aligned.m64n", columns, "k", 32 / byteSize(a),
                 isFloat(a) ? ".f32." : ".s32.", operandTypeOf(a), ".", operandTypeOf(b), " {",
                 placeholders(0, sums), "}, ",
                 isInRegisters ? concat("{", placeholders(2 * sums, 4), "}") : "a", ", b, ",
                 call.immediates[1], options, "; }");
  updateSums(call.addresses[0], sums, text, operands);
}

void Emitter::emitBoxCopy(const Call &call) {
  const int64_t rank = std::ssize(call.args);
  Ptx ptx{.text = concat("cp.async.bulk.tensor.", rank, "d."),
          .inputs = {sharedAddress(call.addresses[0]), addressOfTensorMap(call.immediates[0])}};
  for (const Expr &coordinate : call.args)
    ptx.inputs.push_back(value(coordinate));
  const std::string box = concat("[$1, {", placeholders(2, rank), "}]");
  if (call.intrinsic == Intrinsic::StoreBox) {
    ptx.text += concat("global.shared::cta.bulk_group ", box, ", [$0];");
  } else {
    ptx.inputs.push_back(sharedAddress(call.addresses[2]));
    ptx.text += concat("shared::cluster.global.mbarrier::complete_tx::bytes [$0], ", box, ", [$",
                       rank + 2, "];");
  }
  emitPtx(builder, ptx);
}

void Emitter::emitStoreMatrix(const Call &call) {
  Ptx ptx{.text = "stmatrix.sync.aligned.m8n8.x4.shared.b16 [$0], {$1, $2, $3, $4};",
          .inputs = {sharedAddress(call.addresses[0])}};
  for (int lane = 0; lane < call.args[0]->type.lanes; lane += 2)
    ptx.inputs.push_back(inRegister(builder, value(slice(call.args[0], lane, 2))));
  emitPtx(builder, ptx);
}

Value Emitter::emitHopperCall(const Call &call) {
  const auto statement = [&](std::string text, llvm::SmallVector<Value> inputs = {}) {
    emitPtx(builder, {std::move(text), std::move(inputs)});
    return Value();
  };
  const auto holdingSums = [&](const std::string &text) {
    updateSums(call.addresses[0], symbols[call.addresses[0].array].size, text, {});
    return Value();
  };
  const auto mbarrier = [&] { return sharedAddress(call.addresses[0]); };
  const int64_t immediate = call.immediates.empty() ? 0 : call.immediates[0];
  switch (call.intrinsic) {
  case Intrinsic::Elect:
    return emitPtx(builder, {.text = "elect.sync _|$0, -1;", .results = {builder.getI1Type()}})[0];
  case Intrinsic::Uniform:
    return make<mlir::gpu::ShuffleOp>(value(call.args[0]), 0, 32, mlir::gpu::ShuffleMode::IDX)
        .getShuffleResult();
  case Intrinsic::WarpBarrier:
    return statement("bar.warp.sync -1;");
  case Intrinsic::SetRegisters:
    return statement(concat("setmaxnreg.", call.immediates[1] != 0 ? "inc" : "dec",
                            ".sync.aligned.u32 ", immediate, ";"));
  case Intrinsic::InitMbarrier:
    return statement(concat("mbarrier.init.shared.b64 [$0], ", immediate, ";"), {mbarrier()});
  case Intrinsic::Arrive:
    return statement("mbarrier.arrive.shared.b64 _, [$0];", {mbarrier()});
  case Intrinsic::ArriveExpecting:
    return statement(concat("mbarrier.arrive.expect_tx.shared.b64 _, [$0], ", immediate, ";"),
                     {mbarrier()});
  case Intrinsic::WaitForPhase:
    return statement("{ .reg .pred ended; again: mbarrier.try_wait.parity.shared.b64 ended, [$0], "
                     "$1; @!ended bra again; }",
                     {mbarrier(), value(call.args[0])});
  case Intrinsic::FenceAsyncProxy:
    return statement("fence.proxy.async.shared::cta;");
  case Intrinsic::PrefetchTensorMap:
    return statement("prefetch.tensormap [$0];", {addressOfTensorMap(immediate)});
  case Intrinsic::LoadBox:
  case Intrinsic::StoreBox:
    return emitBoxCopy(call), Value();
  case Intrinsic::CommitBoxStores:
    return statement("cp.async.bulk.commit_group;");
  case Intrinsic::WaitForBoxStores:
    return statement(concat("cp.async.bulk.wait_group.read ", immediate, ";"));
  case Intrinsic::StoreMatrix:
    return emitStoreMatrix(call), Value();
  case Intrinsic::BeginWgmmas:
    return holdingSums("wgmma.fence.sync.aligned;");
  case Intrinsic::Wgmma:
    return emitWgmma(call), Value();
  case Intrinsic::CommitWgmmas:
    return statement("wgmma.commit_group.sync.aligned;");
  case Intrinsic::WaitForWgmmas:
    return holdingSums(concat("wgmma.wait_group.sync.aligned ", immediate, ";"));
  default:
    throw InternalError(concat("the intrinsic ", infoOf(call.intrinsic).name, " has no lowering"));
  }
}

} // namespace lowtune
