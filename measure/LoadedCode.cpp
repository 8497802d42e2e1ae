#include "measure/LoadedCode.h"

#include "core/Error.h"

#include "llvm/ExecutionEngine/Orc/LLJIT.h"
#include "llvm/Support/DynamicLibrary.h"
#include "llvm/Support/TargetSelect.h"

#include <dlfcn.h>
#include <sched.h>

namespace lowtune {

using llvm::sys::DynamicLibrary;

bool hasOpenMp() { return dlopen("libgomp.so.1", RTLD_NOW) != nullptr; }

static void prepareProcess() {
  llvm::InitializeNativeTarget();
  llvm::InitializeNativeTargetAsmPrinter();
  for (const char *library : {"libm.so.6", "libgcc_s.so.1", "libgomp.so.1"})
    if (std::string why; DynamicLibrary::LoadLibraryPermanently(library, &why))
      throw std::runtime_error(concat("CPU kernels need ", library, ": ", why));
  // LLVM closes its handles at exit, when OpenMP's threads may still run.
  dlopen("libgomp.so.1", RTLD_NOW | RTLD_NODELETE);
}

LoadedCode::LoadedCode(const Artifact &artifact) {
  [[maybe_unused]] static const bool prepared = (prepareProcess(), true);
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
    const llvm::StringRef object(reinterpret_cast<const char *>(module.binary.data()),
                                 module.binary.size());
    check(jit->addObjectFile(*library, llvm::MemoryBuffer::getMemBufferCopy(object)));
  }
  for (const Kernel &kernel : artifact.kernels) {
    auto address = jit->lookup(*libraries.at(kernel.module), kernel.name);
    check(address.takeError());
    functions.push_back(address->toPtr<LowtuneCpuKernel>());
  }
}

template <typename Signature>
static Signature *openMp(const char *name) {
  return reinterpret_cast<Signature *>(DynamicLibrary::SearchForAddressOfSymbol(name));
}

LoadedCode::~LoadedCode() {
  constexpr int pauseSoft = 1;
  openMp<int(int)>("omp_pause_resource_all")(pauseSoft);
}

void spreadThreads(int threads) {
  cpu_set_t allowed;
  if (threads < 2 || sched_getaffinity(0, sizeof allowed, &allowed) != 0)
    return;
  // Counting from this thread's core keeps several tuners on one machine apart.
  std::vector<int> cores;
  for (int i = 0, first = sched_getcpu(); i < CPU_SETSIZE; ++i)
    if (const int core = (first + i) % CPU_SETSIZE; CPU_ISSET(core, &allowed))
      cores.push_back(core);
  auto pin = [](void *data) {
    const auto &cores = *static_cast<const std::vector<int> *>(data);
    cpu_set_t own;
    CPU_ZERO(&own);
    CPU_SET(cores[openMp<int()>("omp_get_thread_num")() % cores.size()], &own);
    sched_setaffinity(0, sizeof own, &own);
  };
  openMp<void(void (*)(void *), void *, unsigned, unsigned)>("GOMP_parallel")(pin, &cores, threads,
                                                                              0);
  // Threads that this one starts later would inherit its single core.
  sched_setaffinity(0, sizeof allowed, &allowed);
}

} // namespace lowtune
