// The half of the real range profiler that needs no GPU.
#include "core/codegen/Toolkit.h"
#include "measure/cuda/Driver.h"
#include "measure/cuda/Profiler.h"

#include "llvm/Support/Compiler.h"

#include <dlfcn.h>
#include <gtest/gtest.h>

namespace lowtune::cuda {
namespace {

namespace fs = std::filesystem;

TEST(Profiler, TakesTheHostLibraryFromCuptisFolder) {
  const std::vector<fs::path> &found = toolkit().cupti;
  const fs::path beside =
      found.empty() ? "" : fs::canonical(found.front()).replace_filename("libnvperf_host.so");
  if (!fs::exists(beside))
    GTEST_SKIP() << "no CUPTI with its libnvperf_host.so is installed";
  if (LLVM_ADDRESS_SANITIZER_BUILD)
    GTEST_SKIP() << "CUPTI loads libnvperf_host.so with RTLD_DEEPBIND, which ASan refuses";
  Profiler profiler(dlopen(found.front().c_str(), RTLD_NOW));
  void *host = dlopen("libnvperf_host.so", RTLD_NOW | RTLD_NOLOAD);
  ASSERT_NE(host, nullptr);
  EXPECT_EQ(libraryOf(dlsym(host, "NVPW_InitializeHost")), fs::canonical(beside));
  EXPECT_NO_THROW(profiler.configure("GH100", nullptr));
}

} // namespace
} // namespace lowtune::cuda
