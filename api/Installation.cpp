#include "api/Installation.h"

#include "api/Frontend.h"
#include "measure/Station.h"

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
    useWorkerProgram({.path = prefix / "libexec/lowtune-worker",
                      .library = open(self.dli_fname, O_RDONLY | O_CLOEXEC)});
  }
  fs::path prefix;
};
const ThisLibrary thisLibrary;

} // namespace

std::string installedFile(const char *relativePath) { return thisLibrary.prefix / relativePath; }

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
