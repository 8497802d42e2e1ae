#include "measure/LoadedCode.h"

#include "core/Error.h"
#include "core/codegen/RuntimeLibraries.h"
#include "measure/OpenMpThreads.h"

#include "llvm/ExecutionEngine/Orc/AbsoluteSymbols.h"
#include "llvm/ExecutionEngine/Orc/LLJIT.h"
#include "llvm/Support/BuryPointer.h"
#include "llvm/Support/DynamicLibrary.h"
#include "llvm/Support/TargetSelect.h"

namespace lowtune {

using llvm::sys::DynamicLibrary;

static void prepareProcess() {
  llvm::InitializeNativeTarget();
  llvm::InitializeNativeTargetAsmPrinter();
  for (const char *library : {"libm.so.6", "libgcc_s.so.1"})
    if (std::string why; DynamicLibrary::LoadLibraryPermanently(library, &why))
      throw std::runtime_error(concat("CPU kernels need ", library, ": ", why));
}

static void load(const RuntimeLibrary &library) {
  if (std::string why;
      DynamicLibrary::LoadLibraryPermanently(std::string(library.path).c_str(), &why))
    throw std::runtime_error(concat("the recipe's code needs ", library.path, ", from the package ",
                                    library.package, ": ", why));
}

template <typename Index>
constexpr const char *shareFunction =
    sizeof(Index) == 4 ? "__kmpc_for_static_init_4u" : "__kmpc_for_static_init_8u";

/// Stands in for libomp's function, which narrows a loop's inclusive bounds to a thread's share.
template <typename Index>
static void takeMirroredShare(void *place, int thread, int schedule, int *isLast, Index *lower,
                              Index *upper, void *stride, Index step, Index chunk) {
  constexpr int oneShareEach = 34;
  static const auto takeShare = reinterpret_cast<decltype(&takeMirroredShare<Index>)>(
      DynamicLibrary::SearchForAddressOfSymbol(shareFunction<Index>));
  const Index ends = *lower + *upper;
  takeShare(place, thread, schedule, isLast, lower, upper, stride, step, chunk);
  if (schedule == oneShareEach)
    *lower = ends - std::exchange(*upper, ends - *lower);
}

template <typename Index>
static llvm::Error mirrorShares(llvm::orc::LLJIT &jit, llvm::orc::JITDylib &library) {
  return library.define(llvm::orc::absoluteSymbols(
      {{jit.mangleAndIntern(shareFunction<Index>),
        llvm::orc::ExecutorSymbolDef::fromPtr(&takeMirroredShare<Index>)}}));
}

LoadedCode::LoadedCode(const Artifact &artifact, Shares shares) {
  [[maybe_unused]] static const bool prepared = (prepareProcess(), true);
  bool usesOpenMp = false;
  for (const RuntimeLibrary &library : runtimeLibrariesFor(artifact)) {
    load(library);
    outlivesCalls |= library.symbol == "mlirAsyncRuntime";
    usesOpenMp |= library.symbol == "__kmpc_";
  }
  auto check = [&](llvm::Error error) {
    if (error)
      throw VariantFailure(FailureKind::CompileError, concat("the code does not link: ", linkErrors,
                                                             llvm::toString(std::move(error))));
  };
  auto created =
      llvm::orc::LLJITBuilder().setPlatformSetUp(llvm::orc::setUpInactivePlatform).create();
  if (!created)
    throw std::runtime_error("cannot load code: " + llvm::toString(created.takeError()));
  jit = std::move(*created);
  jit->getExecutionSession().setErrorReporter(
      [this](llvm::Error error) { linkErrors += llvm::toString(std::move(error)) + "; "; });

  std::vector<llvm::orc::JITDylib *> libraries;
  for (const Module &module : artifact.modules) {
    auto library = jit->createJITDylib(concat("module", libraries.size()));
    check(library.takeError());
    libraries.push_back(&*library);
    if (shares == Shares::Reversed) {
      check(mirrorShares<std::uint32_t>(*jit, *library));
      check(mirrorShares<std::uint64_t>(*jit, *library));
    }
    const llvm::StringRef object(reinterpret_cast<const char *>(module.binary.data()),
                                 module.binary.size());
    check(jit->addObjectFile(*library, llvm::MemoryBuffer::getMemBufferCopy(object)));
  }
  for (const Kernel &kernel : artifact.kernels) {
    auto address = jit->lookup(*libraries.at(kernel.module), kernel.name);
    check(address.takeError());
    functions.push_back({address->toPtr<LowtuneShareFunction>(), static_cast<int>(kernel.grid.x)});
  }
  if (usesOpenMp)
    settleOpenMpThreads(artifact.target.threads);
}

LoadedCode::~LoadedCode() {
  // A task of MLIR's async runtime signals its end before it has left the code, and there is no way
  // to wait for that. So such code stays until the worker exits.
  if (outlivesCalls)
    llvm::BuryPointer(std::move(jit));
}

} // namespace lowtune
