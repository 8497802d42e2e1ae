#include "core/lower/Scratch.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"

namespace lowtune {

using mlir::Value;
namespace arith = mlir::arith;
namespace memref = mlir::memref;
namespace scf = mlir::scf;

Scratch::Scratch(mlir::OpBuilder &builder, mlir::ModuleOp module, const std::string &name,
                 std::int64_t bytes)
    : builder(builder) {
  auto global = [&](const std::string &symbol, mlir::Type element, mlir::Attribute contents) {
    const auto type = mlir::MemRefType::get({}, element);
    auto top = mlir::OpBuilder::atBlockBegin(module.getBody());
    memref::GlobalOp::create(top, at, symbol, top.getStringAttr("private"), type, contents, false,
                             nullptr);
    return memref::GetGlobalOp::create(builder, at, type, symbol);
  };
  const mlir::Type word = builder.getI32Type();
  const auto type = mlir::MemRefType::get({bytes}, builder.getI8Type());
  state = global(name + "_state", word, builder.getZeroAttr(mlir::RankedTensorType::get({}, word)));
  kept = global(name, type, builder.getUnitAttr());
  found = exchange(State::InUse);

  auto choice = scf::IfOp::create(builder, at, type, wasFound(State::Kept), true);
  mlir::OpBuilder then = choice.getThenBodyBuilder(), otherwise = choice.getElseBodyBuilder();
  scf::YieldOp::create(then, at, memref::LoadOp::create(then, at, kept).getResult());
  const Value fresh =
      memref::AllocOp::create(otherwise, at, type, builder.getI64IntegerAttr(alignment));
  scf::YieldOp::create(otherwise, at, fresh);
  block = choice.getResult(0);
}

Value Scratch::constant(State value) {
  return arith::ConstantIntOp::create(builder, at, static_cast<int>(value), 32);
}

Value Scratch::exchange(State value) {
  return memref::AtomicRMWOp::create(builder, at, arith::AtomicRMWKind::assign, constant(value),
                                     state, mlir::ValueRange());
}

Value Scratch::wasFound(State value) {
  return arith::CmpIOp::create(builder, at, arith::CmpIPredicate::eq, found, constant(value));
}

Value Scratch::view(mlir::MemRefType type, std::int64_t offset) {
  const Value start = arith::ConstantIndexOp::create(builder, at, offset);
  return memref::ViewOp::create(builder, at, type, block, start, mlir::ValueRange());
}

void Scratch::giveBack() {
  auto choice = scf::IfOp::create(builder, at, wasFound(State::InUse), true);
  const mlir::OpBuilder::InsertionGuard guard(builder);
  builder.setInsertionPointToStart(choice.thenBlock());
  memref::DeallocOp::create(builder, at, block);
  builder.setInsertionPointToStart(choice.elseBlock());
  memref::StoreOp::create(builder, at, block, kept);
  exchange(State::Kept);
}

} // namespace lowtune
