#include "measure/OpenMpThreads.h"

#include "llvm/Support/DynamicLibrary.h"

#include <gtest/gtest.h>

#include <array>
#include <sched.h>

namespace lowtune {
namespace {

using llvm::sys::DynamicLibrary;

int coresOfThisThread() {
  cpu_set_t cores;
  return sched_getaffinity(0, sizeof cores, &cores) == 0 ? CPU_COUNT(&cores) : 0;
}

void countCores(void *counts) {
  const auto member =
      reinterpret_cast<int (*)()>(DynamicLibrary::SearchForAddressOfSymbol("omp_get_thread_num"));
  static_cast<int *>(counts)[member()] = coresOfThisThread();
}

TEST(OpenMpThreads, LeavesTheCallerFreeAndGivesTheHelperHalfTheCores) {
  const int usable = coresOfThisThread();
  if (usable < 2)
    GTEST_SKIP() << "this takes two cores";
  ASSERT_FALSE(DynamicLibrary::LoadLibraryPermanently("libomp.so.5"));
  settleOpenMpThreads(2);

  std::array<int, 2> counts{};
  reinterpret_cast<void (*)(void (*)(void *), void *, unsigned, unsigned)>(
      DynamicLibrary::SearchForAddressOfSymbol("GOMP_parallel"))(countCores, counts.data(), 2, 0);
  EXPECT_EQ(counts[0], usable);
  EXPECT_GE(counts[1], usable / 2);
  EXPECT_LE(counts[1], (usable + 1) / 2);
}

} // namespace
} // namespace lowtune
