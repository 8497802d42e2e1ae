// The body of a kernel becomes a function of its own, since `noalias` belongs to a function's
// arguments, and OpenMP would move the body of a parallel loop out of theirs:
//
//   func @k(%a) {                      func @k_body(%a {llvm.noalias}, %t) { BODY }
//     parallel %t { BODY }      =>     func @k(%a) {
//   }                                    parallel %t { call @k_body(%a, %t) }
//                                      }
#include "core/codegen/CpuCode.h"
#include "core/lower/Export.h"
#include "core/lower/Kernels.h"
#include "core/lower/Steps.h"
#include "core/math/Math.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"
#include "mlir/IR/Matchers.h"

namespace lowtune {
namespace {

using mlir::Value;
using mlir::func::FuncOp;
namespace arith = mlir::arith;

/// A kernel whose function has become its body, and what its caller needs of how it was.
struct Split {
  const Kernel &kernel;
  FuncOp body;
  mlir::FunctionType type;
  bool isAffine = false;
};

void addAttributes(FuncOp body, const Cpu &cpu) {
  mlir::Builder b(body);
  body->setAttr("llvm.bareptr", b.getUnitAttr());
  body->setAttr("alignment", b.getI64IntegerAttr(bodyAlignment));
  llvm::SmallVector<mlir::Attribute> passed{b.getStringAttr("noinline")};
  for (const auto &[name, value] : functionAttributes(cpu))
    passed.push_back(b.getStrArrayAttr({name, value}));
  body->setAttr("passthrough", b.getArrayAttr(passed));
  body->setAttr("llvm.linkage", b.getAttr<mlir::LLVM::LinkageAttr>(mlir::LLVM::Linkage::Internal));
  bool hasAtomics = false;
  body.walk([&](mlir::Operation *op) {
    hasAtomics |= llvm::isa<mlir::LLVM::AtomicRMWOp, mlir::LLVM::AtomicCmpXchgOp>(op);
  });
  for (const mlir::BlockArgument argument : body.getArguments())
    if (llvm::isa<mlir::MemRefType>(argument.getType()) && !hasAtomics)
      body.setArgAttr(argument.getArgNumber(), "llvm.noalias", b.getUnitAttr());
}

/// Goes on inside the loop, if there is one, and gives the thread's number.
Value openThreads(mlir::ImplicitLocOpBuilder &builder, const Split &split) {
  const std::int64_t threads = split.kernel.grid.x;
  auto index = [&](std::int64_t value) -> Value {
    return arith::ConstantIndexOp::create(builder, value);
  };
  if (threads == 1)
    return index(0);
  mlir::Block *loop = nullptr;
  if (split.isAffine) {
    loop = mlir::affine::AffineParallelOp::create(builder, mlir::TypeRange(),
                                                  llvm::ArrayRef<arith::AtomicRMWKind>(), threads)
               .getBody();
  } else {
    const Value begin = index(0), end = index(threads), step = index(1);
    loop = mlir::scf::ParallelOp::create(builder, begin, end, step).getBody();
  }
  builder.setInsertionPointToStart(loop);
  return loop->getArgument(0);
}

void addCaller(Split split) {
  mlir::ImplicitLocOpBuilder builder(split.body.getLoc(), split.body.getContext());
  builder.setInsertionPointAfter(split.body);
  auto caller = FuncOp::create(builder, split.kernel.name, split.type);
  caller.setPrivate();
  builder.setInsertionPointToStart(caller.addEntryBlock());
  builder.setInsertionPoint(mlir::func::ReturnOp::create(builder));
  llvm::SmallVector<Value> operands(caller.getArguments());
  // The body takes buffers of bf16 as i16. Both have the same descriptor, so the cast is
  // reconciled.
  for (auto [operand, type] : llvm::zip_first(operands, split.body.getArgumentTypes()))
    if (operand.getType() != type)
      operand = mlir::UnrealizedConversionCastOp::create(builder, type, operand).getResult(0);
  operands.push_back(openThreads(builder, split));
  mlir::func::CallOp::create(builder, split.body, operands);
}

/// LLVM 22 miscompiles a masked store of integers once it sees that the mask has one lane; see
/// unmaskLoneLanes. The user's passes may find that of any mask which is not yet a constant, so
/// such masks pass through an empty asm statement.
void hideLoneLanes(mlir::vector::MaskedStoreOp store) {
  namespace ll = mlir::LLVM;
  mlir::DenseIntElementsAttr known;
  if (!store.getVectorType().getElementType().isInteger() ||
      (mlir::matchPattern(store.getMask(), mlir::m_Constant(&known)) &&
       llvm::count(known.getValues<bool>(), true) != 1))
    return;
  mlir::ImplicitLocOpBuilder b(store.getLoc(), store);
  const mlir::VectorType type = store.getMaskVectorType();
  const mlir::Type bits = b.getIntegerType(type.getNumElements()),
                   word = b.getIntegerType(std::max<std::int64_t>(32, type.getNumElements()));
  Value mask = ll::BitcastOp::create(b, bits, store.getMask());
  if (bits != word)
    mask = arith::ExtUIOp::create(b, word, mask);
  mask = ll::InlineAsmOp::create(b, word, mask, "", "=r,0", /*has_side_effects=*/false,
                                 /*is_align_stack=*/false, ll::TailCallKind::None, nullptr, nullptr)
             .getRes();
  if (bits != word)
    mask = arith::TruncIOp::create(b, bits, mask);
  store.getMaskMutable().assign(ll::BitcastOp::create(b, type, mask));
}

} // namespace

void exportForCpu(mlir::ModuleOp module, std::span<const Kernel> kernels, const Cpu &cpu,
                  Precision precision) {
  module.getContext()->getOrLoadDialect("llvm");
  std::vector<Split> splits;
  for (const Kernel &kernel : kernels) {
    auto function = module.lookupSymbol<FuncOp>(kernel.name);
    splits.push_back({kernel, function, function.getFunctionType(),
                      !function.getOps<mlir::affine::AffineParallelOp>().empty()});
    takeThreadAsArgument(function);
    function.setName(bodyOf(kernel.name));
  }
  expandCommonMath(module);
  expandMathForCpu(module, precision);
  callLibmWhereLlvmCannot(module);
  runLowering(module, "arith-expand");
  if (llvm::StringRef(cpu.features).contains("+avx512f"))
    module.walk(hideLoneLanes);
  for (const Split &split : splits) {
    addAttributes(split.body, cpu);
    addCaller(split);
  }
}

} // namespace lowtune
