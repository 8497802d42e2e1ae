#include "core/codegen/DeviceCode.h"

#include "core/Error.h"
#include "core/GpuLimits.h"
#include "core/codegen/Ptxas.h"

#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/DiagnosticInfo.h"
#include "llvm/IR/DiagnosticPrinter.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/LegacyPassManager.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/OptBisect.h"
#include "llvm/IR/Verifier.h"
#include "llvm/IRReader/IRReader.h"
#include "llvm/Linker/Linker.h"
#include "llvm/MC/TargetRegistry.h"
#include "llvm/Passes/PassBuilder.h"
#include "llvm/Support/ScopedPrinter.h"
#include "llvm/Support/SourceMgr.h"
#include "llvm/Support/TargetSelect.h"
#include "llvm/Target/TargetMachine.h"

#include <mutex>

namespace lowtune {
namespace {

/// The schedule has chosen unrolling and vector widths, so only scalar clean-up is left. The back
/// end adds address arithmetic and strength reduction of its own.
constexpr const char *pipeline =
    "function(simplifycfg),always-inline,globaldce,"
    "function(nvvm-intr-range,sroa,early-cse<memssa>,instcombine<no-verify-fixpoint>,simplifycfg,"
    "infer-address-spaces,correlated-propagation,reassociate,loop-mssa(licm,loop-rotate,licm),"
    "loop(indvars,loop-deletion),sroa,gvn,sccp,instcombine<no-verify-fixpoint>,dse,adce,"
    "simplifycfg),globaldce";

/// Collects the errors of a context for as long as it lives. LLVM's own handler exits on them.
class ErrorTrap {
public:
  explicit ErrorTrap(llvm::LLVMContext &context)
      : context(context), previous(context.getDiagnosticHandler()) {
    context.setDiagnosticHandler(std::make_unique<llvm::DiagnosticHandler>());
    context.setDiagnosticHandlerCallBack(record, &errors);
  }
  ~ErrorTrap() { context.setDiagnosticHandler(std::move(previous)); }

  void check() const {
    if (!errors.empty())
      throw VariantFailure(FailureKind::CompileError, errors);
  }

private:
  static void record(const llvm::DiagnosticInfo *diagnostic, void *errors) {
    if (diagnostic->getSeverity() != llvm::DS_Error)
      return;
    llvm::raw_string_ostream stream(*static_cast<std::string *>(errors));
    llvm::DiagnosticPrinterRawOStream printer(stream);
    diagnostic->print(printer);
  }

  llvm::LLVMContext &context;
  std::unique_ptr<llvm::DiagnosticHandler> previous;
  std::string errors;
};

std::unique_ptr<llvm::TargetMachine> makeMachine(const GpuLimits &limits, bool needsHopper) {
  static std::once_flag registered;
  std::call_once(registered, [] {
    LLVMInitializeNVPTXTargetInfo();
    LLVMInitializeNVPTXTarget();
    LLVMInitializeNVPTXTargetMC();
    LLVMInitializeNVPTXAsmPrinter();
  });
  const llvm::Triple triple("nvptx64-nvidia-cuda");
  std::string problem;
  const llvm::Target *target = llvm::TargetRegistry::lookupTarget(triple, problem);
  if (!target)
    throw InternalError(problem);
  // By default NVPTX writes unfused operations with `.rn`, which ptxas may not fuse either.
  return std::unique_ptr<llvm::TargetMachine>(target->createTargetMachine(
      triple, concat("sm_", limits.sm, needsHopper ? "a" : ""), concat("+ptx", limits.ptxVersion),
      llvm::TargetOptions(), std::nullopt));
}

void verify(const llvm::Module &module, std::span<const Kernel> kernels) {
  std::string problems;
  llvm::raw_string_ostream stream(problems);
  llvm::verifyModule(module, &stream);
  for (const Kernel &kernel : kernels) {
    const llvm::Function *function = module.getFunction(kernel.name);
    if (!function || function->getCallingConv() != llvm::CallingConv::PTX_Kernel)
      stream << "the module has no kernel " << kernel.name << "\n";
  }
  if (!problems.empty())
    throw VariantFailure(FailureKind::CompileError, llvm::StringRef(problems).trim().str());
}

const llvm::Function *firstLibdeviceCall(const llvm::Module &module) {
  for (const llvm::Function &function : module)
    if (function.isDeclaration() && !function.use_empty() &&
        function.getName().starts_with("__nv_"))
      return &function;
  return nullptr;
}

/// Answers libdevice's questions about its build. LLVM's own pass says 0 to __CUDA_PREC_SQRT,
/// which would select the approximate square root.
void answerReflection(llvm::Module &module, int sm) {
  llvm::Function *reflect = module.getFunction("__nvvm_reflect");
  if (!reflect)
    return;
  for (llvm::User *user : llvm::make_early_inc_range(reflect->users())) {
    auto *call = llvm::cast<llvm::CallInst>(user);
    llvm::StringRef question;
    llvm::getConstantStringInfo(call->getArgOperand(0), question);
    const int answer = question == "__CUDA_ARCH" ? sm * 10 : question.starts_with("__CUDA_PREC_");
    call->replaceAllUsesWith(llvm::ConstantInt::get(call->getType(), answer));
    call->eraseFromParent();
  }
}

void linkLibdevice(llvm::Module &module, int sm, const std::filesystem::path &path) {
  const llvm::Function *needed = firstLibdeviceCall(module);
  if (!needed)
    return;
  requireLibdevice(path, needed->getName().str());
  llvm::SMDiagnostic problem;
  std::unique_ptr<llvm::Module> library =
      llvm::getLazyIRFileModule(path.string(), problem, module.getContext());
  if (!library)
    throw std::runtime_error(concat("cannot read ", path.string(), ": ", problem.getMessage().str(),
                                    "; install the CUDA toolkit again"));
  library->setTargetTriple(module.getTargetTriple());
  library->setDataLayout(module.getDataLayout());
  if (llvm::Linker::linkModules(module, std::move(library), llvm::Linker::LinkOnlyNeeded))
    throw std::runtime_error(concat("cannot link ", path.string()));
  answerReflection(module, sm);
}

void inlineHelpers(llvm::Module &module) {
  for (llvm::Function &function : module) {
    if (function.isDeclaration() || function.getCallingConv() == llvm::CallingConv::PTX_Kernel)
      continue;
    function.setLinkage(llvm::GlobalValue::InternalLinkage);
    if (!function.hasFnAttribute(llvm::Attribute::NoInline))
      function.addFnAttr(llvm::Attribute::AlwaysInline);
  }
}

void optimize(llvm::Module &module, llvm::TargetMachine &machine) {
  llvm::LoopAnalysisManager loops;
  llvm::FunctionAnalysisManager functions;
  llvm::CGSCCAnalysisManager callGraph;
  llvm::ModuleAnalysisManager modules;
  llvm::PassBuilder builder(&machine);
  builder.registerModuleAnalyses(modules);
  builder.registerCGSCCAnalyses(callGraph);
  builder.registerFunctionAnalyses(functions);
  builder.registerLoopAnalyses(loops);
  builder.crossRegisterProxies(loops, functions, callGraph, modules);
  llvm::ModulePassManager passes;
  if (llvm::Error error = builder.parsePassPipeline(passes, pipeline))
    throw InternalError(llvm::toString(std::move(error)));
  passes.run(module, modules);
}

/// Without a bound, ptxas may use so many registers that the block cannot be launched.
void boundBlocks(llvm::Module &module, std::span<const Kernel> kernels) {
  for (const Kernel &kernel : kernels) {
    llvm::Function *function = module.getFunction(kernel.name);
    if (!function->hasFnAttribute("nvvm.maxntid") && !function->hasFnAttribute("nvvm.reqntid"))
      function->addFnAttr("nvvm.maxntid",
                          concat(kernel.block.x, ",", kernel.block.y, ",", kernel.block.z));
  }
}

/// A minimum of a minimum, or a maximum of a maximum, as in the bounds of skewed tiles.
bool hasChainedExtremes(const llvm::Module &module) {
  for (const llvm::Function &function : module)
    for (const llvm::Instruction &instruction : llvm::instructions(function))
      if (const auto *outer = llvm::dyn_cast<llvm::MinMaxIntrinsic>(&instruction))
        for (const llvm::Value *operand : outer->args())
          if (const auto *inner = llvm::dyn_cast<llvm::MinMaxIntrinsic>(operand);
              inner && inner->getIntrinsicID() == outer->getIntrinsicID())
            return true;
  return false;
}

/// That pass of LLVM 22's back end can regroup such a chain for ever.
struct WithoutNaryReassociation : llvm::OptPassGate {
  bool isEnabled() const override { return true; }
  bool shouldRunPass(llvm::StringRef pass, llvm::StringRef) const override {
    return pass != "nary-reassociate";
  }
};

std::string ptxOf(llvm::Module &module, llvm::TargetMachine &machine) {
  static WithoutNaryReassociation gate;
  if (hasChainedExtremes(module))
    module.getContext().setOptPassGate(gate);
  llvm::SmallString<0> buffer;
  llvm::raw_svector_ostream stream(buffer);
  llvm::legacy::PassManager passes;
  if (machine.addPassesToEmitFile(passes, stream, nullptr, llvm::CodeGenFileType::AssemblyFile))
    throw InternalError("this LLVM cannot write PTX");
  passes.run(module);
  return std::string(buffer);
}

} // namespace

void requireLibdevice(const std::filesystem::path &path, const std::string &function) {
  if (path.empty())
    throw std::runtime_error(concat("the kernel calls ", function,
                                    ", but libdevice.10.bc was not found; install the CUDA "
                                    "toolkit, or set CUDA_HOME to it"));
}

Module compileForDevice(llvm::Module &module, int sm, std::span<Kernel> kernels,
                        const Toolkit &tools, IrDumper *dumper) {
  const std::unique_ptr<llvm::TargetMachine> machine =
      makeMachine(gpuLimits(sm), std::ranges::any_of(kernels, &Kernel::needsHopper));
  const ErrorTrap errors(module.getContext());
  module.setTargetTriple(machine->getTargetTriple());
  module.setDataLayout(machine->createDataLayout());
  verify(module, kernels);
  linkLibdevice(module, sm, tools.libdevice);
  inlineHelpers(module);
  optimize(module, *machine);
  boundBlocks(module, kernels);
  if (dumper)
    dumper->after("llvm-opt", [&] { return llvm::to_string(module); });

  Module code;
  code.ptx = ptxOf(module, *machine);
  errors.check();
  if (dumper)
    dumper->after("ptx", [&] { return code.ptx; });
  if (!tools.ptxas.empty())
    code.binary = assemblePtx(tools.ptxas, code.ptx, sm, kernels);
  return code;
}

} // namespace lowtune
