// lowtune-worker LIBRARY: the process in which the library compiles and runs code.
#include <cstdio>
#include <dlfcn.h>

int main(int argc, char **argv) {
  if (argc != 2) {
    std::fputs("lowtune-worker is started by lowtune's library, not by hand\n", stderr);
    return 2;
  }
  // Global, since kernels take libm from the libraries that the process has loaded.
  void *library = dlopen(argv[1], RTLD_LAZY | RTLD_GLOBAL);
  void *serve = library ? dlsym(library, "lowtuneServeWorker") : nullptr;
  if (!serve) {
    std::fprintf(stderr, "%s\n", dlerror());
    return 1;
  }
  return reinterpret_cast<int (*)()>(serve)();
}
