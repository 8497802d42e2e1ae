// Intrinsics, and asynchronous copies.
#include "core/lower/Emitter.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/GPU/IR/GPUDialect.h"
#include "mlir/Dialect/LLVMIR/NVVMDialect.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/NVGPU/IR/NVGPUDialect.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"

namespace lowtune {

using namespace ir;
using mlir::Value;
namespace nvgpu = mlir::nvgpu;

/// Tensor cores would cut the last 13 bits off. So does cvt.rna for a NaN, which makes an infinity
/// of one that has no other bits set, unless it is made quiet first.
static Value emitRounding(mlir::OpBuilder &builder, Value number) {
  auto quiet =
      mlir::LLVM::CallIntrinsicOp::create(builder, number.getLoc(), number.getType(),
                                          builder.getStringAttr("llvm.canonicalize.f32"), number);
  return mlir::NVVM::ConvertFloatToTF32Op::create(builder, number.getLoc(), builder.getI32Type(),
                                                  quiet.getResult(0),
                                                  mlir::NVVM::FPRoundingMode::RNA);
}

static Value emitBitcast(mlir::OpBuilder &builder, Value source, mlir::Type type) {
  return mlir::LLVM::BitcastOp::create(builder, source.getLoc(), type, source);
}

/// `operands` are the two vectors of words and the sums.
static Value emitDot(mlir::OpBuilder &builder, Intrinsic instruction, mlir::ValueRange operands) {
  const Value sums = operands[2];
  const int64_t lanes = llvm::cast<mlir::VectorType>(sums.getType()).getNumElements();
  const std::string bits = std::to_string(lanes * 32);
  auto call = [&](const std::string &name, mlir::Type element, bool takesSums) {
    const auto type = mlir::VectorType::get(lanes * 32 / element.getIntOrFloatBitWidth(), element);
    const llvm::SmallVector<Value> arguments{sums, emitBitcast(builder, operands[0], type),
                                             emitBitcast(builder, operands[1], type)};
    return mlir::LLVM::CallIntrinsicOp::create(
               builder, sums.getLoc(), sums.getType(), builder.getStringAttr("llvm.x86." + name),
               mlir::ValueRange(arguments).drop_front(takesSums ? 0 : 1))
        .getResult(0);
  };
  // LLVM is not told of AVX512-BF16, since it would round with it, and flush subnormal numbers.
  if (instruction == Intrinsic::DotBf16)
    return mlir::LLVM::InlineAsmOp::create(
               builder, sums.getLoc(), sums.getType(), operands, "vdpbf16ps $2, $1, $0", "=v,v,v,0",
               /*has_side_effects=*/false, /*is_align_stack=*/false,
               mlir::LLVM::tailcallkind::TailCallKind::None, nullptr, nullptr)
        .getRes();
  if (instruction == Intrinsic::DotU8S8)
    return call("avx512.vpdpbusd." + bits, builder.getI8Type(), true);
  const char *name = lanes == 4   ? "sse2.pmadd.wd"
                     : lanes == 8 ? "avx2.pmadd.wd"
                                  : "avx512.pmaddw.d.512";
  return mlir::arith::AddIOp::create(builder, sums.getLoc(), sums,
                                     call(name, builder.getI16Type(), false));
}

Value Emitter::emitCall(const Call &call, Type type) {
  builder.getContext()->getOrLoadDialect<mlir::LLVM::LLVMDialect>();
  switch (call.intrinsic) {
  case Intrinsic::ShuffleXor:
    return make<mlir::gpu::ShuffleOp>(value(call.args[0]),
                                      static_cast<std::int32_t>(call.immediates[0]), 32,
                                      mlir::gpu::ShuffleMode::XOR)
        .getShuffleResult();
  case Intrinsic::LoadMatrix:
    return emitLoadMatrix(call, type);
  case Intrinsic::Mma:
    return emitMma(call, type);
  case Intrinsic::Barrier:
    make<mlir::gpu::BarrierOp>();
    break;
  // The nvgpu ops for groups pass tokens, which a pipeline has no use for: the hardware counts.
  case Intrinsic::CommitCopies:
    make<mlir::NVVM::CpAsyncCommitGroupOp>();
    break;
  case Intrinsic::WaitForCopies:
    make<mlir::NVVM::CpAsyncWaitGroupOp>(static_cast<int>(call.immediates[0]));
    break;
  case Intrinsic::Prefetch: {
    constexpr unsigned intoL2 = 2;
    const auto &[array, index] = call.addresses[0];
    make<mlir::memref::PrefetchOp>(arrays.at(array), mlir::ValueRange(value(index)),
                                   /*isWrite=*/false, intoL2, /*isDataCache=*/true);
    break;
  }
  case Intrinsic::RoundToTf32:
    return make<mlir::LLVM::BitcastOp>(builder.getF32Type(),
                                       emitRounding(builder, value(call.args[0])));
  case Intrinsic::FastExp2:
    return make<mlir::LLVM::CallIntrinsicOp>(builder.getF32Type(),
                                             builder.getStringAttr("llvm.nvvm.ex2.approx.ftz.f32"),
                                             value(call.args[0]))
        .getResult(0);
  case Intrinsic::Reinterpret:
    return emitBitcast(builder, value(call.args[0]), typeOf(builder.getContext(), type));
  case Intrinsic::DotBf16:
  case Intrinsic::DotU8S8:
  case Intrinsic::DotS16:
    return emitDot(builder, call.intrinsic,
                   llvm::map_to_vector(call.args, [&](const Expr &arg) { return value(arg); }));
  case Intrinsic::AtomicUpdate:
    emitAtomicUpdate(call);
    break;
  default:
    return emitHopperCall(call);
  }
  return {};
}

void Emitter::emitAsyncCopy(const Store &store) {
  const auto *guard = store.value.as<Cond>();
  const Expr &source = guard ? guard->then : store.value;
  const Load &load = *source.as<Load>();
  const int lanes = source->type.lanes;
  const Value to = value(store.index);
  Value from = value(load.index), count;
  if (guard) {
    // A copy of no elements fills with zeros. Its address stays inside the buffer all the same.
    const Value inside = value(guard->condition), all = value(lanes), none = value(0);
    count = make<mlir::arith::SelectOp>(inside, all, none);
    from = make<mlir::arith::SelectOp>(inside, from, none);
  }
  const bool bypassL1 = lanes * byteSize(source->type.element) == 16;
  make<nvgpu::DeviceAsyncCopyOp>(builder.getType<nvgpu::DeviceAsyncTokenType>(),
                                 arrays.at(store.array), to, arrays.at(load.array), from,
                                 builder.getIndexAttr(lanes), count,
                                 bypassL1 ? builder.getUnitAttr() : nullptr);
}

Value Emitter::emitLoadMatrix(const Call &call, Type type) {
  const auto &[array, row] = call.addresses[0];
  const bool transposes = call.immediates[0] != 0;
  Value source = arrays.at(array);
  // The op transposes 16-bit elements only, so bytes go as pairs.
  const int64_t perUnit = transposes && type.element == Scalar::I8 ? 2 : 1;
  Array units = symbols[array];
  if (perUnit > 1) {
    units.element = Scalar::I16;
    units.size /= perUnit;
    source = make<mlir::memref::ViewOp>(typeOf(builder.getContext(), units), source, value(0),
                                        mlir::ValueRange());
  }
  const mlir::Type unit = typeOf(builder.getContext(), Type{units.element});
  const int64_t perRegister = 4 / byteSize(units.element), count = type.lanes / perUnit;
  const Value matrices = make<nvgpu::LdMatrixOp>(
      mlir::VectorType::get({count / perRegister, perRegister}, unit), source, value(row / perUnit),
      transposes, static_cast<std::uint32_t>(count / perRegister));
  const Value flat =
      make<mlir::vector::ShapeCastOp>(mlir::VectorType::get({count}, unit), matrices);
  return perUnit > 1 ? make<mlir::vector::BitCastOp>(typeOf(builder.getContext(), type), flat)
                     : flat;
}

/// In the nvvm dialect, because nvgpu.mma.sync has no lowering for bf16.
Value Emitter::emitMma(const Call &call, Type type) {
  namespace nvvm = mlir::NVVM;
  const Scalar element = call.args[0]->type.element;
  auto registersOf = [&](const Expr &fragment, bool isSum) {
    const int width = 4 / byteSize(fragment->type.element);
    llvm::SmallVector<Value> registers;
    for (int lane = 0; lane < fragment->type.lanes; lane += width) {
      registers.push_back(value(slice(fragment, lane, width)));
      if (!isSum && element == Scalar::F32)
        registers.back() = emitRounding(builder, registers.back());
      else if (!isSum && element != Scalar::F16)
        registers.back() = make<mlir::LLVM::BitcastOp>(builder.getI32Type(), registers.back());
    }
    return registers;
  };
  const auto a = registersOf(call.args[0], false), b = registersOf(call.args[1], false),
             c = registersOf(call.args[2], true);
  static const std::map<Scalar, nvvm::MMATypes> kinds{{Scalar::I8, nvvm::MMATypes::s8},
                                                      {Scalar::F16, nvvm::MMATypes::f16},
                                                      {Scalar::BF16, nvvm::MMATypes::bf16},
                                                      {Scalar::F32, nvvm::MMATypes::tf32}};
  const nvvm::MMATypes kind = kinds.at(element);
  const auto overflow =
      isFloat(element) ? std::nullopt : std::optional(nvvm::MMAIntOverflow::wrapped);
  const llvm::SmallVector<mlir::Type> fields(c.size(), c.front().getType());
  const Value result = make<nvvm::MmaOp>(
      mlir::LLVM::LLVMStructType::getLiteral(builder.getContext(), fields), a, b, c,
      llvm::ArrayRef<int64_t>{16, 8, 32 / byteSize(element)}, std::nullopt, overflow,
      std::array{kind, kind}, std::array{nvvm::MMALayout::row, nvvm::MMALayout::col});
  llvm::SmallVector<Value> sums;
  for (int64_t field = 0; field < std::ssize(c); ++field)
    sums.push_back(make<mlir::LLVM::ExtractValueOp>(result, field));
  return make<mlir::vector::FromElementsOp>(typeOf(builder.getContext(), type), sums);
}

} // namespace lowtune
