#include "core/codegen/CpuCode.h"

#include "core/Error.h"

// The C interface spares this file the pass builder's headers, the slowest of LLVM to compile.
#include "llvm-c/Analysis.h"
#include "llvm-c/Core.h"
#include "llvm-c/Target.h"
#include "llvm-c/TargetMachine.h"
#include "llvm-c/Transforms/PassBuilder.h"
#include "llvm/AsmParser/Parser.h"
#include "llvm/IR/DiagnosticInfo.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/SourceMgr.h"

namespace lowtune {
namespace {

constexpr const char *scalarPipeline =
    "always-inline,cgscc(inline),globaldce,"
    "function(sroa,early-cse<memssa>,instcombine<no-verify-fixpoint>,simplifycfg,"
    "loop-mssa(loop-rotate,licm),loop(indvars,loop-deletion),sroa,gvn,dse,"
    "instcombine<no-verify-fixpoint>,loop-mssa(licm),adce,simplifycfg)";

// The back end calls these to round to bf16, and libgcc has them only from version 13. A double is
// first rounded to odd, so that rounding twice gives what rounding once would.
constexpr const char *bfloatHelpers = R"(
define internal bfloat @__truncsfbf2(float %x) nounwind {
  %bits = bitcast float %x to i32
  %high = lshr i32 %bits, 16
  %odd = and i32 %high, 1
  %bias = add i32 %odd, 32767
  %sum = add i32 %bits, %bias
  %rounded = lshr i32 %sum, 16
  %quiet = or i32 %high, 64
  %nan = fcmp uno float %x, 0.0
  %wide = select i1 %nan, i32 %quiet, i32 %rounded
  %narrow = trunc i32 %wide to i16
  %result = bitcast i16 %narrow to bfloat
  ret bfloat %result
}
define internal bfloat @__truncdfbf2(double %x) nounwind {
  %near = fptrunc double %x to float
  %back = fpext float %near to double
  %size = call double @llvm.fabs.f64(double %x)
  %nearSize = call double @llvm.fabs.f64(double %back)
  %grew = fcmp ogt double %nearSize, %size
  %inexact = fcmp one double %back, %x
  %down = zext i1 %grew to i32
  %sticky = zext i1 %inexact to i32
  %bits = bitcast float %near to i32
  %truncated = sub i32 %bits, %down
  %odd = or i32 %truncated, %sticky
  %single = bitcast i32 %odd to float
  %result = call bfloat @__truncsfbf2(float %single)
  ret bfloat %result
})";

template <auto Dispose>
struct Disposer {
  void operator()(auto *object) const { Dispose(object); }
};
using Message = std::unique_ptr<char, Disposer<LLVMDisposeMessage>>;
using Machine = std::unique_ptr<LLVMOpaqueTargetMachine, Disposer<LLVMDisposeTargetMachine>>;

[[noreturn]] void fail(const char *step, const char *reason) {
  throw VariantFailure(FailureKind::CompileError, concat(step, ": ", reason));
}

std::string featuresOf(const Cpu &cpu) {
  // Both round to bf16 with an instruction that flushes subnormal numbers.
  return cpu.features + ",-avx512bf16,-avxneconvert";
}

Machine makeMachine(const Cpu &cpu, Optimization optimization) {
  [[maybe_unused]] static const bool initialized = [] {
    LLVMInitializeX86TargetInfo();
    LLVMInitializeX86Target();
    LLVMInitializeX86TargetMC();
    LLVMInitializeX86AsmPrinter();
    LLVMInitializeX86AsmParser();
    return true;
  }();
  LLVMTargetRef target = nullptr;
  char *error = nullptr;
  if (LLVMGetTargetFromTriple(cpu.triple.c_str(), &target, &error))
    throw std::runtime_error(
        concat("LLVM cannot compile for ", cpu.triple, ": ", Message(error).get()));
  const std::string features = featuresOf(cpu);
  const LLVMCodeGenOptLevel level =
      optimization == Optimization::O3 ? LLVMCodeGenLevelAggressive : LLVMCodeGenLevelDefault;
  return Machine(LLVMCreateTargetMachine(target, cpu.triple.c_str(), cpu.name.c_str(),
                                         features.c_str(), level, LLVMRelocPIC,
                                         LLVMCodeModelSmall));
}

void retarget(llvm::Module &module, LLVMTargetMachineRef machine) {
  LLVMSetTarget(wrap(&module), Message(LLVMGetTargetMachineTriple(machine)).get());
  LLVMTargetDataRef layout = LLVMCreateTargetDataLayout(machine);
  LLVMSetModuleDataLayout(wrap(&module), layout);
  LLVMDisposeTargetData(layout);
  module.setPICLevel(llvm::PICLevel::BigPIC);
}

void verify(llvm::Module &module) {
  char *text = nullptr;
  const bool broken = LLVMVerifyModule(wrap(&module), LLVMReturnStatusAction, &text);
  const Message message(text);
  if (broken)
    fail("invalid LLVM IR", text);
}

void optimize(llvm::Module &module, LLVMTargetMachineRef machine, Optimization optimization) {
  const bool isO3 = optimization != Optimization::Scalar;
  LLVMPassBuilderOptionsRef options = LLVMCreatePassBuilderOptions();
  LLVMPassBuilderOptionsSetSLPVectorization(options, isO3);
  LLVMErrorRef error =
      LLVMRunPasses(wrap(&module), isO3 ? "default<O3>" : scalarPipeline, machine, options);
  LLVMDisposePassBuilderOptions(options);
  if (error) {
    const std::unique_ptr<char, Disposer<LLVMDisposeErrorMessage>> text(LLVMGetErrorMessage(error));
    throw InternalError(concat("bad LLVM pipeline: ", text.get()));
  }
}

/// With AVX-512, LLVM 22 folds a truncation into a masked store. Where the mask has just one lane
/// it then stores that lane untruncated, and so overwrites what follows the element.
void unmaskLoneLanes(llvm::Function &function) {
  for (llvm::Instruction &instruction : llvm::make_early_inc_range(llvm::instructions(function))) {
    auto *store = llvm::dyn_cast<llvm::IntrinsicInst>(&instruction);
    if (!store || store->getIntrinsicID() != llvm::Intrinsic::masked_store)
      continue;
    llvm::Value *value = store->getArgOperand(0);
    auto *type = llvm::cast<llvm::FixedVectorType>(value->getType());
    auto *mask = llvm::dyn_cast<llvm::Constant>(store->getArgOperand(2));
    if (!mask || !type->isIntOrIntVectorTy())
      continue;
    llvm::SmallVector<unsigned> lanes;
    for (unsigned lane = 0; lane < type->getNumElements(); ++lane)
      if (!mask->getAggregateElement(lane)->isNullValue())
        lanes.push_back(lane);
    if (lanes.size() != 1)
      continue;
    llvm::IRBuilder<> b(store);
    llvm::Value *element = b.CreateExtractElement(value, lanes.front());
    b.CreateStore(element,
                  b.CreateConstGEP1_32(element->getType(), store->getArgOperand(1), lanes.front()));
    store->eraseFromParent();
  }
}

bool usesBFloat(const llvm::Module &module) {
  for (const llvm::Function &function : module)
    for (const llvm::Instruction &instruction : llvm::instructions(function))
      if (instruction.getType()->getScalarType()->isBFloatTy())
        return true;
  return false;
}

void addBFloatHelpers(llvm::Module &module) {
  // The parser needs names, and a caller may have told the context to drop them.
  llvm::LLVMContext &context = module.getContext();
  const bool discards = context.shouldDiscardValueNames();
  context.setDiscardValueNames(false);
  llvm::SMDiagnostic error;
  if (llvm::parseAssemblyInto({bfloatHelpers, "bf16"}, &module, nullptr, error))
    throw InternalError(concat("bad bf16 helpers: ", error.getMessage().str()));
  context.setDiscardValueNames(discards);
}

/// Changes the module.
Bytes emit(LLVMModuleRef module, LLVMTargetMachineRef machine, LLVMCodeGenFileType form) {
  char *error = nullptr;
  LLVMMemoryBufferRef object = nullptr;
  if (LLVMTargetMachineEmitToMemoryBuffer(machine, module, form, &error, &object))
    fail("code generation failed", Message(error).get());
  const auto *start = reinterpret_cast<const std::byte *>(LLVMGetBufferStart(object));
  Bytes bytes(start, start + LLVMGetBufferSize(object));
  LLVMDisposeMemoryBuffer(object);
  return bytes;
}

std::string assemblyOf(const llvm::Module &module, LLVMTargetMachineRef machine) {
  const std::unique_ptr<LLVMOpaqueModule, Disposer<LLVMDisposeModule>> copy(
      LLVMCloneModule(wrap(&module)));
  const Bytes text = emit(copy.get(), machine, LLVMAssemblyFile);
  return {reinterpret_cast<const char *>(text.data()), text.size()};
}

/// Only the back end knows a frame's size, spills included. It tells by warning of a large one.
struct FrameCounter final : llvm::DiagnosticHandler {
  bool handleDiagnostics(const llvm::DiagnosticInfo &info) override {
    const auto *frame = llvm::dyn_cast<llvm::DiagnosticInfoStackSize>(&info);
    bytes += frame ? frame->getStackSize() : 0;
    return frame != nullptr;
  }
  std::int64_t bytes = 0;
};

Module objectOf(llvm::Module &module, LLVMTargetMachineRef machine) {
  for (llvm::Function &function : module)
    function.addFnAttr("warn-stack-size", "0");
  llvm::LLVMContext &context = module.getContext();
  auto counter = std::make_unique<FrameCounter>();
  const FrameCounter &frames = *counter;
  context.setDiagnosticHandler(std::move(counter));
  Bytes binary = emit(wrap(&module), machine, LLVMObjectFile);
  return {.binary = std::move(binary), .stackBytes = frames.bytes};
}

} // namespace

std::vector<std::pair<std::string, std::string>> functionAttributes(const Cpu &cpu) {
  return {{"target-cpu", cpu.name},
          {"target-features", featuresOf(cpu)},
          {"prefer-vector-width", std::to_string(cpu.vectorBits)}};
}

std::string assemblyForCpu(const llvm::Module &module, const Cpu &cpu) {
  return assemblyOf(module, makeMachine(cpu, Optimization::Scalar).get());
}

void optimizeForCpu(llvm::Module &module, const Cpu &cpu, Optimization optimization) {
  const Machine machine = makeMachine(cpu, optimization);
  retarget(module, machine.get());
  for (llvm::Function &function : module)
    if (!function.isDeclaration() && optimization != Optimization::O3)
      function.addFnAttr("prefer-vector-width", std::to_string(cpu.vectorBits));
  verify(module);
  optimize(module, machine.get(), optimization);
  llvm::for_each(module, unmaskLoneLanes);
  // Nothing calls the helpers before the back end, so the optimiser would delete them.
  if (usesBFloat(module) && !module.getFunction("__truncsfbf2"))
    addBFloatHelpers(module);
}

Module compileForCpu(llvm::Module &module, const Cpu &cpu, IrDumper *dumper,
                     Optimization optimization) {
  optimizeForCpu(module, cpu, optimization);
  const Machine machine = makeMachine(cpu, optimization);
  if (dumper) {
    dumper->after("llvm-opt", [&] {
      return std::string(Message(LLVMPrintModuleToString(wrap(&module))).get());
    });
    dumper->after("asm", [&] { return assemblyOf(module, machine.get()); });
  }
  return objectOf(module, machine.get());
}

} // namespace lowtune
