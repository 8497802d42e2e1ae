// Atomic updates, in the llvm dialect: those of the memref dialect would also order other accesses.
//
// One without an instruction is a loop. It writes nothing where the element keeps its bits, as it
// mostly does under a maximum:
//
//   do { old = load; new = op(old, term) } while (new != old && compare_and_swap(old, new) != old)
#include "core/lower/Emitter.h"
#include "core/lower/Steps.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"

namespace lowtune {

using namespace ir;
using mlir::Value;
namespace arith = mlir::arith;
namespace ll = mlir::LLVM;
namespace scf = mlir::scf;

constexpr ll::AtomicOrdering relaxed = ll::AtomicOrdering::monotonic;

static ll::AtomicBinOp instructionFor(Opcode op) {
  using enum ll::AtomicBinOp;
  static const std::map<Opcode, ll::AtomicBinOp> instructions{
      {Opcode::AddF, fadd}, {Opcode::AddI, add},   {Opcode::AndI, _and},
      {Opcode::OrI, _or},   {Opcode::XOrI, _xor},  {Opcode::MaxSI, max},
      {Opcode::MinSI, min}, {Opcode::MaxUI, umax}, {Opcode::MinUI, umin}};
  return instructions.at(op);
}

Value Emitter::pointerToElement(const Address &address) {
  const mlir::Type pointer = builder.getType<ll::LLVMPointerType>();
  const Value memref = arrays.at(address.array);
  Value start;
  if (style.isForGpu) {
    builder.getContext()->getOrLoadDialect("ptr");
    mlir::ImplicitLocOpBuilder here(builder.getUnknownLoc(), builder);
    start = pointerTo(here, memref);
  } else {
    const Value index = make<mlir::memref::ExtractAlignedPointerAsIndexOp>(memref);
    const Value number = make<arith::IndexCastOp>(builder.getI64Type(), index);
    start = make<ll::IntToPtrOp>(pointer, mlir::ValueRange(number));
  }
  const mlir::Type element = builder.getIntegerType(bitWidth(symbols[address.array].element));
  return make<ll::GEPOp>(pointer, element, start, value(fromIndex(address.index)));
}

void Emitter::emitAtomicUpdate(const Call &call) {
  const Op &update = *call.args[0].as<Op>();
  const Value term = value(update.args[1]), pointer = pointerToElement(call.addresses[0]);
  const bool isShared = symbols[call.addresses[0].array].memory == Memory::Shared;
  const char *scope = !style.isForGpu ? "" : (isShared ? "block" : "device");
  const int bytes = byteSize(update.args[1]->type.element);
  if (call.immediates[0] == 0) {
    make<ll::AtomicRMWOp>(instructionFor(update.opcode), pointer, term, relaxed, scope, bytes);
    return;
  }

  const mlir::Type word = builder.getIntegerType(8 * bytes);
  auto loop = make<scf::WhileOp>(mlir::TypeRange(), mlir::ValueRange());
  within(&loop.getBefore().emplaceBlock(), [&] {
    const Value old =
        make<ll::LoadOp>(word, pointer, bytes, /*isVolatile=*/false, /*isNonTemporal=*/false,
                         /*isInvariant=*/false, /*isInvariantGroup=*/false, relaxed, scope);
    mlir::OperationState state(builder.getUnknownLoc(), nameOf(update.opcode));
    state.addOperands({make<arith::BitcastOp>(term.getType(), old), term});
    state.addTypes(term.getType());
    const Value next = make<arith::BitcastOp>(word, builder.create(state)->getResult(0));
    auto differs = [&](Value bits) {
      return make<arith::CmpIOp>(arith::CmpIPredicate::ne, bits, old);
    };
    auto swap = make<scf::IfOp>(word, differs(next), /*withElseRegion=*/true);
    within(swap.thenBlock(), [&] {
      const Value pair =
          make<ll::AtomicCmpXchgOp>(pointer, old, next, relaxed, relaxed, scope, bytes);
      make<scf::YieldOp>(make<ll::ExtractValueOp>(pair, 0).getResult());
    });
    within(swap.elseBlock(), [&] { make<scf::YieldOp>(old); });
    make<scf::ConditionOp>(differs(swap.getResult(0)), mlir::ValueRange());
  });
  within(&loop.getAfter().emplaceBlock(), [&] { make<scf::YieldOp>(); });
}

} // namespace lowtune
