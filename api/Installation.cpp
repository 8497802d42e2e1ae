#include "api/Installation.h"

#include "api/Frontend.h"
#include "measure/Station.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Object/BuildID.h"
#include "llvm/Object/ObjectFile.h"

#include <dlfcn.h>
#include <fcntl.h>
#include <filesystem>

namespace lowtune {
namespace {

namespace fs = std::filesystem;

/// Settled as the library is loaded, before its host can change folders or an upgrade can replace
/// the file. Workers load the very file that is open here, so they always match their parent.
struct ThisLibrary {
  ThisLibrary() noexcept {
    Dl_info self{};
    dladdr(reinterpret_cast<void *>(&installedFile), &self);
    std::error_code missing;
    prefix = fs::canonical(self.dli_fname, missing).parent_path().parent_path();
    file = open(self.dli_fname, O_RDONLY | O_CLOEXEC);
    useWorkerProgram({.path = prefix / "libexec/lowtune-worker", .library = file});
  }
  fs::path prefix;
  int file = -1;
};
const ThisLibrary thisLibrary;

} // namespace

std::string installedFile(const char *relativePath) { return thisLibrary.prefix / relativePath; }

const std::string &buildIdentity() {
  static const std::string identity = [] {
    auto library =
        llvm::object::ObjectFile::createObjectFile(concat("/proc/self/fd/", thisLibrary.file));
    if (!library)
      throw std::runtime_error("cannot read lowtune's library: " +
                               llvm::toString(library.takeError()));
    return llvm::toHex(llvm::object::getBuildID(library->getBinary()));
  }();
  return identity;
}

} // namespace lowtune

/// What api/worker/Main.cpp calls.
extern "C" [[gnu::visibility("default")]] int lowtuneServeWorker() {
  using namespace lowtune;
  Server server;
  serveBench(server);
  serveBuilders(server, [](const Variant &v) { return compileTask(v.task, v.target, v.config); });
  serveFrontend(server);
  return server.serve();
}
