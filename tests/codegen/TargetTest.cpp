#include "core/Target.h"

#include "core/Error.h"
#include "core/GpuLimits.h"
#include "core/codegen/CpuCode.h"
#include "runtime/Processor.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/AsmParser/Parser.h"
#include "llvm/IR/Module.h"
#include "llvm/MC/MCSubtargetInfo.h"
#include "llvm/MC/TargetRegistry.h"
#include "llvm/Support/SourceMgr.h"
#include "llvm/Support/TargetSelect.h"
#include "llvm/TargetParser/Host.h"
#include "llvm/TargetParser/X86TargetParser.h"

#include <gmock/gmock.h>

namespace lowtune {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;
using testing::ThrowsMessage;

#define LOWTUNE_NAME(name, ...) name,
constexpr const char *checkedFeatures[] = {LOWTUNE_PROCESSOR_FEATURES(LOWTUNE_NAME)};
#undef LOWTUNE_NAME

std::vector<Cpu> allCpus() {
  llvm::SmallVector<llvm::StringRef> names;
  llvm::X86::fillValidCPUArchList(names, /*Only64Bit=*/true);
  std::vector<Cpu> cpus;
  for (const llvm::StringRef name : names)
    cpus.push_back(parseTarget("cpu:" + name.str()).cpu);
  return cpus;
}

bool hasWord(llvm::StringRef words, llvm::StringRef word) {
  return llvm::is_contained(llvm::split(words, ' '), word);
}

TEST(Target, RoundTripsThroughItsName) {
  std::vector<Target> targets{hostTarget(3), {.threads = 3}};
  for (const Cpu &cpu : allCpus())
    targets.push_back({.threads = 3, .cpu = cpu});
  for (const GpuLimits &limits : knownGpus())
    targets.push_back({.kind = TargetKind::Cuda, .sm = limits.sm});
  for (const Target &target : targets) {
    EXPECT_EQ(parseTarget(target.name(), 3), target) << target.name();
    EXPECT_EQ(kindOfTarget(target.name()), target.kind);
  }
  EXPECT_EQ(hostTarget().name(), "cpu");
  EXPECT_EQ(Target().name(), "cpu:x86-64");
}

TEST(Target, RefusesOtherNamesAndSaysWhatThereIs) {
  const auto expectRefusal = [](const char *name, const char *advice) {
    EXPECT_THAT([&] { parseTarget(name); }, ThrowsMessage<InputError>(HasSubstr(advice))) << name;
  };
  for (const char *name : {"cpu:", "cpu:zen4", "cpu:ZNVER4", "cpu:i386", "cpu:native", "cpu:m1"})
    expectRefusal(name, "x86-64-v3, x86-64-v4, znver1");
  for (const char *name : {"", "tpu", "cpux", "cuda:", "cuda:90", "cuda:sm_90a"})
    expectRefusal(name, "cpu:x86-64-v3");
  expectRefusal("cuda:sm_12", "sm_90");
}

TEST(Target, DescribesANamedProcessor) {
  const auto sizesOf = [](const char *name) {
    const Cpu cpu = parseTarget(name).cpu;
    return concat(cpu.vectorRegisters, "x", cpu.vectorBits, " ", cpu.l1Bytes >> 10, " ",
                  cpu.l2Bytes >> 10);
  };
  EXPECT_EQ(sizesOf("cpu:x86-64-v2"), "16x128 32 256");
  EXPECT_EQ(sizesOf("cpu:x86-64-v3"), "16x256 32 256");
  EXPECT_EQ(sizesOf("cpu:znver4"), "32x512 32 1024");
  EXPECT_EQ(requiredFeatures(Cpu()), "");
  EXPECT_EQ(requiredFeatures(parseTarget("cpu:x86-64-v3").cpu),
            "sse3 ssse3 sse4.1 sse4.2 popcnt avx avx2 fma f16c bmi bmi2 lzcnt movbe");
}

TEST(Target, RequiresWhatTheBackEndSwitchesOn) {
  LLVMInitializeX86TargetInfo();
  LLVMInitializeX86TargetMC();
  for (const Cpu &cpu : allCpus()) {
    const llvm::Triple triple(cpu.triple);
    std::string error;
    const std::unique_ptr<llvm::MCSubtargetInfo> backEnd(
        llvm::TargetRegistry::lookupTarget(triple, error)
            ->createMCSubtargetInfo(triple, cpu.name, cpu.features));
    const std::string required = requiredFeatures(cpu);
    for (const std::string feature : checkedFeatures)
      EXPECT_EQ(hasWord(required, feature), backEnd->checkFeatures("+" + feature))
          << cpu.name << " " << feature;
  }
}

// A new LLVM brings new features. Each goes into runtime/Processor.h, or into one of these lists.
TEST(Target, LeavesUncheckedOnlyWhatKernelsCannotNeed) {
  constexpr const char *inEveryProcessor = "64bit cmov cx8 fxsr mmx sse sse2 x87";
  constexpr const char *partOfACheckedFeature =
      "avx10.1 ccmp cf crc32 evex512 ndd nf ppx push2pop2 zu";
  constexpr const char *onlyForIntrinsicsAtomicsOrTheSystem =
      "adx aes avx512vp2intersect cldemote clflushopt clwb clzero cmpccxadd cx16 enqcmd fsgsbase "
      "hreset invpcid kl lwp movdir64b movdiri movrs mwaitx pclmul pconfig pku prefetchi prfchw "
      "ptwrite rdpid rdpru rdrnd rdseed sahf serialize sgx sha sha512 shstk sm3 sm4 tsxldtrk uintr "
      "usermsr vaes vpclmulqdq waitpkg wbnoinvd widekl xsave xsavec xsaveopt xsaves";
  for (const Cpu &cpu : allCpus())
    for (llvm::StringRef feature : llvm::split(cpu.features, ','))
      if (feature.consume_front("+") && !feature.starts_with("amx-"))
        EXPECT_TRUE(llvm::is_contained(checkedFeatures, feature) ||
                    hasWord(inEveryProcessor, feature) || hasWord(partOfACheckedFeature, feature) ||
                    hasWord(onlyForIntrinsicsAtomicsOrTheSystem, feature))
            << cpu.name << " " << feature.str();
}

TEST(Processor, FindsTheFeaturesThatLlvmFinds) {
  const llvm::StringMap<bool> found = llvm::sys::getHostCPUFeatures();
  for (const std::string feature : checkedFeatures)
    EXPECT_STREQ(lowtuneMissingFeature(("sse2 " + feature).c_str()),
                 found.lookup(feature) ? nullptr : feature.c_str());
  EXPECT_STREQ(lowtuneMissingFeature(requiredFeatures(hostTarget().cpu).c_str()), nullptr);
  EXPECT_STREQ(lowtuneMissingFeature(""), nullptr);
}

std::string assemblyFor(const char *target) {
  llvm::LLVMContext context;
  llvm::SMDiagnostic error;
  const std::unique_ptr<llvm::Module> module = llvm::parseAssemblyString(R"(
    define void @square(ptr %p) {
      %x = load <16 x float>, ptr %p
      %y = fmul <16 x float> %x, %x
      store <16 x float> %y, ptr %p
      ret void
    })",
                                                                         error, context);
  IrDumper dumper("asm");
  compileForCpu(*module, parseTarget(target).cpu, &dumper);
  return dumper.take().at(0).text;
}

TEST(CpuCode, UsesTheTargetsInstructionsWhateverTheHost) {
  EXPECT_THAT(assemblyFor("cpu:x86-64"), AllOf(HasSubstr("\tmulps"), Not(HasSubstr("ymm"))));
  EXPECT_THAT(assemblyFor("cpu:x86-64-v3"), AllOf(HasSubstr("%ymm"), Not(HasSubstr("zmm"))));
  EXPECT_THAT(assemblyFor("cpu:x86-64-v4"), HasSubstr("%zmm"));
}

} // namespace
} // namespace lowtune
