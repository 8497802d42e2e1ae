// A launch plan as an MLIR function, for tuned code that stays in MLIR.
#include "core/Arena.h"
#include "core/Error.h"
#include "core/lower/Emitter.h"
#include "core/lower/Pipeline.h"
#include "core/lower/Scratch.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/GPU/IR/GPUDialect.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "llvm/ADT/StringExtras.h"

namespace lowtune {
namespace {

using mlir::Value;
namespace memref = mlir::memref;
namespace gpu = mlir::gpu;

class HostFunction {
public:
  HostFunction(mlir::ModuleOp module, const Signature &signature, const Plan &plan,
               llvm::ArrayRef<Kernel> kernels, TargetKind target)
      : module(module), builder(mlir::OpBuilder::atBlockEnd(module.getBody())),
        signature(signature), plan(plan), kernels(kernels), onGpu(target == TargetKind::Cuda) {}

  void emit();

private:
  template <typename Op, typename... Args>
  Op make(Args &&...args) {
    return Op::create(builder, builder.getUnknownLoc(), std::forward<Args>(args)...);
  }
  Value index(int64_t value) { return make<mlir::arith::ConstantIndexOp>(value); }
  mlir::MemRefType flatType(const Buffer &buffer) {
    return typeOf(builder.getContext(), ir::Array{buffer, {}, {}});
  }
  mlir::Type parameterType(const Parameter &parameter);
  Value view(Value source, mlir::MemRefType type);
  mlir::Attribute contentsOf(const Buffer &buffer);
  Value global(const Buffer &buffer, std::size_t position);
  Value hostBuffer(std::size_t position, mlir::func::FuncOp function);
  void copy(Value from, Value to) {
    make<gpu::MemcpyOp>(mlir::Type(), mlir::ValueRange(), to, from);
  }
  void assertFixed(Value argument, const Parameter &parameter);
  Value convert(Value scalar, mlir::Type type) {
    return scalar.getType() == type ? scalar : make<mlir::arith::IndexCastOp>(type, scalar);
  }
  Value fetch(int buffer);
  void emitSteps(std::span<const Step> steps);
  void emitOnce(std::span<const Step> steps);
  void emitLaunch(const Launch &launch);
  void emitRepeat(const Repeat &repeat, const std::function<void()> &emitBody);

  mlir::ModuleOp module;
  mlir::OpBuilder builder;
  const Signature &signature;
  const Plan &plan;
  llvm::ArrayRef<Kernel> kernels;
  bool onGpu;
  std::vector<Value> host, device; ///< The same on the CPU.
  std::map<int, Value> counters;
};

mlir::Type HostFunction::parameterType(const Parameter &parameter) {
  const mlir::Type element = typeOf(builder.getContext(), ir::Type{parameter.element});
  if (parameter.kind == ParameterKind::Scalar)
    return parameter.isIndex ? builder.getIndexType() : element;
  const auto layout =
      mlir::StridedLayoutAttr::get(builder.getContext(), parameter.offset, parameter.strides);
  const auto plain = mlir::MemRefType::get(parameter.shape, element);
  const auto [strides, offset] = plain.getStridesAndOffset();
  const bool isPlain =
      parameter.span() == 0 || (parameter.offset == 0 && llvm::equal(strides, parameter.strides));
  return isPlain ? plain : mlir::MemRefType::get(parameter.shape, element, layout);
}

Value HostFunction::view(Value source, mlir::MemRefType type) {
  const auto [strides, offset] = type.getStridesAndOffset();
  if (source.getType() == type)
    return source;
  return make<memref::ReinterpretCastOp>(type, source, offset, type.getShape(), strides);
}

mlir::Attribute HostFunction::contentsOf(const Buffer &buffer) {
  if (!buffer.data)
    return builder.getUnitAttr();
  const auto tensor = mlir::RankedTensorType::get({buffer.size}, flatType(buffer).getElementType());
  const llvm::ArrayRef raw(reinterpret_cast<const char *>(buffer.data->bytes().data()),
                           buffer.bytes());
  return buffer.element == Scalar::I1
             ? mlir::DenseElementsAttr::get(tensor,
                                            llvm::ArrayRef<bool>(llvm::to_vector_of<bool>(raw)))
             : mlir::DenseElementsAttr::getFromRawBuffer(tensor, raw);
}

Value HostFunction::global(const Buffer &buffer, std::size_t position) {
  const mlir::MemRefType type = flatType(buffer);
  const std::string name = concat(signature.name, "_data", position);
  auto top = mlir::OpBuilder::atBlockBegin(module.getBody());
  memref::GlobalOp::create(top, builder.getUnknownLoc(), name, builder.getStringAttr("private"),
                           type, contentsOf(buffer), buffer.role == BufferRole::Constant,
                           builder.getI64IntegerAttr(64));
  return make<memref::GetGlobalOp>(type, name);
}

Value HostFunction::hostBuffer(std::size_t position, mlir::func::FuncOp function) {
  const Buffer &buffer = plan.buffers[position];
  if (buffer.data || (buffer.isPrepared && !onGpu))
    return global(buffer, position);
  if (buffer.role != BufferRole::Argument)
    return onGpu && !buffer.isExternal()
               ? Value()
               : make<memref::AllocOp>(flatType(buffer), builder.getI64IntegerAttr(64));
  const Value argument = function.getArgument(position);
  if (signature.arguments[position].kind != ParameterKind::Scalar)
    return view(argument, flatType(buffer));
  const Value cell = make<memref::AllocaOp>(flatType(buffer));
  const Value stored = convert(argument, flatType(buffer).getElementType());
  if (signature.arguments[position].fixedBits)
    assertFixed(stored, signature.arguments[position]);
  make<memref::StoreOp>(stored, cell, index(0));
  return cell;
}

void HostFunction::assertFixed(Value argument, const Parameter &parameter) {
  const unsigned width = argument.getType().getIntOrFloatBitWidth();
  const mlir::Type type = builder.getIntegerType(width);
  const llvm::APInt bits = llvm::APInt(64, *parameter.fixedBits).zextOrTrunc(width);
  std::string value = llvm::toString(bits, 10, !parameter.isUnsigned && width > 1);
  if (isFloat(parameter.element)) {
    argument = make<mlir::arith::BitcastOp>(type, argument);
    value = concat(floatFromBits(parameter.element, *parameter.fixedBits));
  }
  const Value fixed = make<mlir::arith::ConstantOp>(builder.getIntegerAttr(type, bits));
  make<mlir::cf::AssertOp>(
      make<mlir::arith::CmpIOp>(mlir::arith::CmpIPredicate::eq, argument, fixed),
      concat(signature.name, " was specialised to ", parameter.name, " = ", value));
}

Value HostFunction::fetch(int buffer) {
  if (onGpu)
    copy(device[buffer], host[buffer]);
  return make<mlir::arith::IndexCastOp>(builder.getIndexType(),
                                        make<memref::LoadOp>(host[buffer], index(0)));
}

void HostFunction::emitRepeat(const Repeat &repeat, const std::function<void()> &emitBody) {
  for (const int buffer : repeat.controlBuffers()) {
    if (!host[buffer]) {
      auto top = mlir::OpBuilder::atBlockBegin(device[buffer].getParentBlock());
      host[buffer] =
          memref::AllocaOp::create(top, builder.getUnknownLoc(), flatType(plan.buffers[buffer]));
    }
  }
  mlir::Operation *loop = nullptr;
  if (repeat.whileBuffer) {
    auto op = make<mlir::scf::WhileOp>(mlir::TypeRange(), mlir::ValueRange());
    builder.createBlock(&op.getBefore());
    const Value flag = fetch(*repeat.whileBuffer);
    make<mlir::scf::ConditionOp>(
        make<mlir::arith::CmpIOp>(mlir::arith::CmpIPredicate::ne, flag, index(0)),
        mlir::ValueRange());
    builder.createBlock(&op.getAfter());
    builder.setInsertionPoint(make<mlir::scf::YieldOp>());
    loop = op;
  } else {
    auto bound = [&](const Bound &b) { return b.buffer ? fetch(*b.buffer) : index(b.constant); };
    const Value begin = bound(repeat.begin), end = bound(repeat.end);
    auto op = make<mlir::scf::ForOp>(begin, end, index(1));
    counters[repeat.counter] = op.getInductionVar();
    builder.setInsertionPointToStart(op.getBody());
    loop = op;
  }
  emitBody();
  builder.setInsertionPointAfter(loop);
}

/// Device memory lasts for one call, so a GPU repeats these steps in each.
void HostFunction::emitOnce(std::span<const Step> steps) {
  if (onGpu || steps.empty()) {
    emitSteps(steps);
    return;
  }
  const Buffer flag{Scalar::I1, 1, BufferRole::State, true, true, {}, Blob::of({std::byte{1}})};
  const Value isFirst = global(flag, plan.buffers.size());
  auto first = make<mlir::scf::IfOp>(make<memref::LoadOp>(isFirst, index(0)).getResult(), false);
  builder.setInsertionPointToStart(first.thenBlock());
  emitSteps(steps);
  make<memref::StoreOp>(make<mlir::arith::ConstantOp>(builder.getBoolAttr(false)), isFirst,
                        index(0));
  builder.setInsertionPointAfter(first);
}

void HostFunction::emitLaunch(const Launch &launch) {
  llvm::SmallVector<Value> operands;
  for (int buffer : launch.buffers)
    operands.push_back(device[buffer]);
  for (int counter : launch.counters)
    operands.push_back(counters.at(counter));
  make<mlir::func::CallOp>(kernels[launch.kernel].name, mlir::TypeRange(), operands);
}

void HostFunction::emitSteps(std::span<const Step> steps) {
  traverse(steps, {std::bind_front(&HostFunction::emitLaunch, this),
                   std::bind_front(&HostFunction::emitRepeat, this)});
}

void HostFunction::emit() {
  for (const char *dialect : {"arith", "cf", "func", "gpu", "memref", "scf"})
    builder.getContext()->getOrLoadDialect(dialect);
  auto typesOf = [&](const std::vector<Parameter> &parameters) {
    return llvm::map_to_vector(parameters, [&](const Parameter &p) { return parameterType(p); });
  };
  auto function =
      make<mlir::func::FuncOp>(signature.name, builder.getFunctionType(typesOf(signature.arguments),
                                                                       typesOf(signature.results)));
  function->setAttr("llvm.emit_c_interface", builder.getUnitAttr());
  builder.setInsertionPointToStart(function.addEntryBlock());

  const Arena arena = layOutArena(plan, Scratch::alignment, [&](const Buffer &buffer) {
    return !onGpu && buffer.role == BufferRole::Temporary && !buffer.isPrepared;
  });
  std::optional<Scratch> scratch;
  for (auto [position, buffer, offset] : llvm::enumerate(plan.buffers, arena.offsets)) {
    if (offset && !scratch)
      scratch.emplace(builder, module, signature.name + "_scratch", arena.bytes);
    host.push_back(offset ? scratch->view(flatType(buffer), *offset)
                          : hostBuffer(position, function));
    device.push_back(onGpu ? make<gpu::AllocOp>(flatType(buffer), mlir::Type(), mlir::ValueRange(),
                                                mlir::ValueRange(), mlir::ValueRange())
                                 .getMemref()
                           : host.back());
    if (onGpu && (buffer.data || buffer.role == BufferRole::Argument))
      copy(host.back(), device.back());
  }
  emitOnce(plan.onceSteps());
  emitSteps(plan.callSteps());

  llvm::SmallVector<Value> results;
  for (auto [buffer, here, there] : llvm::zip_equal(plan.buffers, host, device)) {
    if (onGpu && buffer.written && buffer.role != BufferRole::Temporary)
      copy(there, here);
    if (onGpu)
      make<gpu::DeallocOp>(mlir::Type(), mlir::ValueRange(), there);
    const auto type = buffer.role == BufferRole::Result ? function.getResultTypes()[results.size()]
                                                        : mlir::Type();
    if (const auto shaped = llvm::dyn_cast_or_null<mlir::MemRefType>(type)) {
      results.push_back(view(here, shaped));
      continue;
    }
    if (type) {
      results.push_back(convert(make<memref::LoadOp>(here, index(0)), type));
      make<memref::DeallocOp>(here);
    }
  }
  if (scratch)
    scratch->giveBack();
  make<mlir::func::ReturnOp>(results);
}

} // namespace

void emitHostFunction(mlir::ModuleOp module, const Signature &signature, const Plan &plan,
                      llvm::ArrayRef<Kernel> kernels, TargetKind target) {
  HostFunction(module, signature, plan, kernels, target).emit();
}

} // namespace lowtune
