#include "tests/emulator/Harness.h"

#include "core/codegen/DeviceCode.h"

#include "llvm/AsmParser/Parser.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InlineAsm.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/LLVMContext.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/SourceMgr.h"

#include <fstream>

namespace lowtune {
namespace {

constexpr int sm = 90;

/// One emulator serves all tests, which shows that a fault leaves it usable.
Runner &sharedEmulator() {
  static const std::unique_ptr<Runner> emulator = makeEmulator(sm);
  return *emulator;
}

std::unique_ptr<llvm::Module> parse(const std::string &text, llvm::LLVMContext &context) {
  llvm::SMDiagnostic error;
  auto module = llvm::parseAssemblyString(
      replaced(text, "BARRIER", "call void @llvm.nvvm.barrier.cta.sync.aligned.all(i32 0)"), error,
      context);
  if (!module)
    throw InternalError(concat(error.getMessage().str(), " in: ", error.getLineContents().str()));
  const llvm::Triple triple("nvptx64-nvidia-cuda");
  module->setTargetTriple(triple);
  module->setDataLayout(triple.computeDataLayout());
  return module;
}

/// Many tests load a value only to see the load checked or counted.
void keepLoads(llvm::Module &module) {
  for (llvm::Function &function : module)
    for (llvm::Instruction &load : llvm::instructions(function)) {
      if (!llvm::isa<llvm::LoadInst>(load) || !load.use_empty())
        continue;
      llvm::IRBuilder<> builder(load.getNextNode());
      llvm::Value *word = load.getType()->isVectorTy() ? builder.CreateAddReduce(&load) : &load;
      builder.CreateCall(
          llvm::InlineAsm::get(llvm::FunctionType::get(builder.getVoidTy(), word->getType(), false),
                               "// $0", "r", /*hasSideEffects=*/true),
          word);
    }
}

} // namespace

std::string kernelText(const std::string &parameters, const std::string &body,
                       const std::string &globals) {
  return concat(globals, "\ndefine ptx_kernel void @k(", parameters, R"() {
  entry:
    %tid = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
    %bid = call i32 @llvm.nvvm.read.ptx.sreg.ctaid.x()
    %ntid = call i32 @llvm.nvvm.read.ptx.sreg.ntid.x()
    %blockStart = mul i32 %bid, %ntid
    %gid = add i32 %blockStart, %tid
  )",
                body, "\nret void\n}");
}

std::string readInput(const std::string &name) {
  return concat(std::ifstream(LOWTUNE_SOURCE_DIR "/tests/emulator/inputs/" + name).rdbuf());
}

std::string replaced(std::string text, const std::string &from, const std::string &to) {
  for (auto at = text.find(from); at != std::string::npos; at = text.find(from, at + to.size()))
    text.replace(at, from.size(), to);
  return text;
}

Module compileModule(const std::string &text) {
  llvm::LLVMContext context;
  const std::unique_ptr<llvm::Module> module = parse(text, context);
  keepLoads(*module);
  return compileForDevice(*module, sm, {}, {.libdevice = toolkit().libdevice});
}

Module ptxModule(const std::string &body, const std::string &globals) {
  return {.ptx = concat(".version 8.0\n.target sm_90\n.address_size 64\n", globals, R"(
.visible .entry k(.param .u64 buffer) {
  .reg .pred %p<9>;  .reg .b16 %h<9>;  .reg .b32 %r<9>, tid, bid;  .reg .b64 %d<9>, data, own;
  mov.u32 tid, %tid.x;  mov.u32 bid, %ctaid.x;
  ld.param.u64 data, [buffer];  mad.wide.u32 own, tid, 4, data;
)",
                        body, "\n}")};
}

TestLaunch::TestLaunch(Module module, Dim3 grid, Dim3 block, const std::string &name) {
  artifact.target = {.kind = TargetKind::Cuda, .sm = sm};
  artifact.modules.push_back(std::move(module));
  artifact.kernels.push_back({.name = name, .grid = grid, .block = block});
  artifact.plan.steps.emplace_back(Launch{});
}

TestLaunch &TestLaunch::withBytes(Bytes bytes, int elementSize) {
  Scalar element = Scalar::I8;
  for (const Scalar wider : {Scalar::I16, Scalar::I32, Scalar::I64})
    if (byteSize(wider) == elementSize)
      element = wider;
  std::get<Launch>(artifact.plan.steps[0]).buffers.push_back(buffers.size());
  artifact.plan.buffers.push_back(
      {.element = element, .size = std::ssize(bytes) / elementSize, .role = BufferRole::Argument});
  buffers.push_back(std::move(bytes));
  return *this;
}

TestLaunch &TestLaunch::run() {
  sharedEmulator().run(artifact, buffers);
  return *this;
}

std::string TestLaunch::failure(FailureKind expected) {
  try {
    run();
  } catch (const VariantFailure &failure) {
    if (failure.kind != expected)
      throw;
    return failure.what();
  }
  return "";
}

double TestLaunch::micros() const {
  return sharedEmulator().time(artifact, buffers, {}).samples.at(0);
}

} // namespace lowtune
