// The threads of CPU libraries: where they run, what they share, and what fork() leaves of them.
#include "runtime/Cores.h"
#include "tests/emit/LibraryFixture.h"

#include <algorithm>
#include <cfenv>
#include <sys/wait.h>
#include <thread>
#include <utility>

namespace lowtune {
namespace {

constexpr const char *threadKernels = R"(
  #define _GNU_SOURCE
  #include <sched.h>
  #include <string.h>
  #include <unistd.h>
  typedef long long i64;
  // Each of two shares waits for the other, and describes its thread.
  void meet(volatile i64 **b, i64 *counters, i64 share) {
    volatile i64 *mine = b[0] + 4 * share, *other = b[0] + 4 * (1 - share);
    cpu_set_t cores;
    sched_getaffinity(0, sizeof cores, &cores);
    mine[1] = CPU_COUNT(&cores);
    mine[2] = __builtin_ia32_stmxcsr() >> 13 & 3;
    mine[0] = gettid();
    while (!other[0]) sched_yield();
  }
  void meetDeep(volatile i64 **b, i64 *counters, i64 share) {
    volatile char frame[20 << 20];
    for (int i = sizeof frame - 1; i >= 0; i -= 4096) frame[i] = 1;
    meet(b, counters, share);
  }
  void count(i64 **b, i64 *counters, i64 share) { b[0][share] += 1; }
  void copy(i64 **b) { memcpy(b[1], b[0], 64); })";
enum ThreadKernel : std::uint8_t { Meet, MeetDeep, Count, CopyCounts };

struct Member {
  std::int64_t thread, cores, rounding, unused;
};
using Pair = std::array<Member, 2>;
using Counts = std::array<std::int64_t, 8>;

cpu_set_t setOf(std::initializer_list<int> cores) {
  cpu_set_t set;
  CPU_ZERO(&set);
  for (const int core : cores)
    CPU_SET(core, &set);
  return set;
}

int coreCount() {
  const cpu_set_t cores = lowtuneUsableCores(1);
  return CPU_COUNT(&cores);
}

/// Whether `work` gives true in a child of fork(). An alarm ends one that hangs.
bool holdsInChild(const std::function<bool()> &work) {
  const pid_t child = fork();
  if (child == 0) {
    alarm(60);
    _exit(work() ? 0 : 1);
  }
  int status = -1;
  return waitpid(child, &status, 0) == child && status == 0;
}

void onSmallStack(std::function<void()> work) {
  pthread_attr_t attributes;
  pthread_attr_init(&attributes);
  pthread_attr_setstacksize(&attributes, 128 << 10);
  const auto run = [](void *function) -> void * {
    (*static_cast<std::function<void()> *>(function))();
    return nullptr;
  };
  pthread_t thread;
  ASSERT_EQ(pthread_create(&thread, &attributes, run, &work), 0);
  pthread_join(thread, nullptr);
  pthread_attr_destroy(&attributes);
}

class Threads : public Library {
protected:
  Threads() {
    static const Bytes object = objectOf(threadKernels);
    artifact.modules = {{.binary = object}};
    artifact.kernels = {{.name = "meet", .grid = {2}},
                        {.name = "meetDeep", .grid = {2}},
                        {.name = "count", .grid = {8}},
                        {.name = "copy"}};
    declare({{.element = Scalar::I64, .shape = {8}, .strides = {1}}}, {});
    artifact.plan.buffers[0].written = true;
  }
  void loadOne(ThreadKernel kernel) {
    artifact.plan.steps = {Launch{kernel, {0}}};
    load();
  }
  Pair meet() {
    Pair pair{};
    EXPECT_EQ(call<int>("lowtune_f", pair.data()), 0);
    return pair;
  }
  bool countsOnce() {
    Counts counts{};
    return call<int>("lowtune_f", counts.data()) == 0 && std::ranges::count(counts, 1) == 8;
  }
};
INSTANTIATE_TEST_SUITE_P(Targets, Threads, testing::Values(TargetKind::Cpu));

/// Shares that wait for each other need two threads.
class TwoThreads : public Threads {
  void SetUp() override {
    if (coreCount() < 2)
      GTEST_SKIP() << "there is only one core";
  }
};
INSTANTIATE_TEST_SUITE_P(Targets, TwoThreads, testing::Values(TargetKind::Cpu));

TEST(Cores, AreDealtOutSoThatNoTwoMembersShareOne) {
  const cpu_set_t usable = setOf({2, 3, 4, 5, 8, 9, 1000});
  const auto handIs = [&](int caller, int helper, const cpu_set_t &expected) {
    const cpu_set_t hand = lowtuneCoresOfHelper(&usable, 3, caller, helper);
    return CPU_EQUAL(&hand, &expected);
  };
  const cpu_set_t first = setOf({2, 5, 1000}), second = setOf({3, 8}), third = setOf({4, 9});
  EXPECT_TRUE(handIs(5, 1, second) && handIs(5, 2, third));
  EXPECT_TRUE(handIs(8, 1, first) && handIs(8, 2, third));
  EXPECT_TRUE(handIs(4, 1, second) && handIs(4, 2, first));
}

TEST_P(Threads, RunEachShareOnceForCallersThatRunAtOnce) {
  loadOne(Count);
  const auto caller = [&] {
    for (int i = 0; i < 20000; ++i) {
      ASSERT_TRUE(countsOnce());
      if (i % 2000 == 0) // The helpers fall asleep.
        std::this_thread::sleep_for(std::chrono::microseconds(1900 + i / 50));
    }
  };
  const std::jthread callers[] = {std::jthread(caller), std::jthread(caller), std::jthread(caller)};
}

TEST_P(Threads, StayOnTheOneCoreThatTheCallerHas) {
  loadOne(Count);
  EXPECT_TRUE(holdsInChild([&] {
    const cpu_set_t one = setOf({sched_getcpu()});
    return sched_setaffinity(0, sizeof one, &one) == 0 && countsOnce() &&
           std::distance(fs::directory_iterator("/proc/self/task"), {}) == 1;
  }));
}

TEST_P(TwoThreads, LeaveTheCallersCoresAloneAndTakeItsRounding) {
  loadOne(Meet);
  const int cores = coreCount();
  const Pair first = meet();
  EXPECT_EQ(first[0].thread, gettid());
  EXPECT_EQ(first[0].cores, cores);
  EXPECT_LT(first[1].cores, cores);
  EXPECT_EQ(coreCount(), cores);
  std::fesetround(FE_UPWARD);
  const Pair upward = meet();
  std::fesetround(FE_TONEAREST);
  EXPECT_NE(upward[0].rounding, first[0].rounding);
  EXPECT_EQ(upward[1].rounding, upward[0].rounding);
  EXPECT_EQ(meet()[1].rounding, first[0].rounding);
}

TEST_P(TwoThreads, AreNotHeldToTheCoreThatOpenMpBindsTheCallerTo) {
  loadOne(Meet);
  EXPECT_TRUE(holdsInChild([&] {
    setenv("OMP_PROC_BIND", "true", 1);
    return dlopen(GCC_LIBGOMP, RTLD_NOW) && coreCount() == 1 && meet()[1].thread != gettid();
  }));
}

TEST_P(TwoThreads, ServeEveryLibraryAndOutliveDlclose) {
  loadOne(Meet);
  void *const first = handle;
  loadOne(Meet);
  // A child has no teams left from other tests.
  EXPECT_TRUE(holdsInChild([&] {
    const std::int64_t helper = meet()[1].thread;
    return dlclose(std::exchange(handle, first)) == 0 && meet()[1].thread == helper;
  }));
}

TEST_P(TwoThreads, HaveRoomForAnyFrame) {
  loadOne(Meet);
  meet();
  artifact.modules[0].stackBytes = 20 << 20;
  loadOne(MeetDeep);
  onSmallStack([&] { EXPECT_NE(meet()[1].thread, gettid()); });
}

TEST_P(TwoThreads, EndWithTheLastThreadThatHasCalled) {
  loadOne(Meet);
  meet();
  EXPECT_TRUE(holdsInChild([&] {
    std::int64_t helper = 0;
    onSmallStack([&] { helper = meet()[1].thread; });
    while (fs::exists(concat("/proc/self/task/", helper))) // It is listed a little past its join.
      std::this_thread::yield();
    helper = meet()[1].thread;
    onSmallStack([&] { meet(); });
    return meet()[1].thread == helper;
  }));
}

TEST_P(TwoThreads, StartAgainAfterFork) {
  loadOne(Meet);
  const auto meets = [&] { return meet()[1].thread != gettid(); };
  EXPECT_TRUE(holdsInChild(meets)) << "before the parent's first call";
  meet();
  EXPECT_TRUE(holdsInChild([&] { return meets() && holdsInChild(meets) && meets(); }));
  EXPECT_TRUE(meets());
}

TEST_P(Threads, LeaveAChildWholeGlobalsWhileAnotherThreadCalls) {
  artifact.plan.buffers.push_back(
      {.element = Scalar::I64, .size = 8, .role = BufferRole::State, .data = Blob::of(Bytes(64))});
  artifact.plan.steps = {Repeat{.end = {100}, .body = {Launch{Count, {1}}}},
                         Launch{CopyCounts, {1, 0}}};
  load();
  const auto entry = reinterpret_cast<int (*)(std::int64_t *)>(dlsym(handle, "lowtune_f"));
  const auto isWhole = [&] {
    Counts counts{};
    return entry(counts.data()) == 0 && counts[0] % 100 == 0 &&
           std::ranges::count(counts, counts[0]) == 8;
  };
  ASSERT_TRUE(isWhole());
  const std::jthread caller([&](const std::stop_token &stop) {
    while (!stop.stop_requested())
      ASSERT_TRUE(isWhole());
  });
  for (int i = 0; i < 20; ++i)
    ASSERT_TRUE(holdsInChild(isWhole));
}

class GpuFork : public Library {};
INSTANTIATE_TEST_SUITE_P(Targets, GpuFork, testing::Values(TargetKind::Cuda));

TEST_P(GpuFork, WorksUnlessTheParentUsedCudaAndThenSaysWhy) {
  declareCopy();
  load();
  EXPECT_TRUE(holdsInChild([&] { return complaint(in.data(), out.data()).empty() && out == in; }));
  onSmallStack([&] { EXPECT_EQ(complaint(in.data(), out.data()), ""); });
  EXPECT_TRUE(holdsInChild(
      [&] { return complaint(in.data(), out.data()).find("'spawn'") != std::string::npos; }));
}

} // namespace
} // namespace lowtune
