// How the real runner times a plan. On the fake, a kernel takes 5 us and the gap after it 1 us.
#include "core/PlanGraph.h"
#include "tests/cuda/RunnerFixture.h"

namespace lowtune {
namespace {

using CudaTiming = CudaRunnerTest;

TEST_F(CudaTiming, TimesTheSpanOfTheKernelsAlone) {
  artifact.plan.steps = {Repeat{.end = {7}, .body = artifact.plan.steps}};
  EXPECT_EQ(samples(), std::vector(3, 7 * 5 + 6 * 1.0));
  artifact.plan.steps.clear();
  EXPECT_EQ(samples(), std::vector(3, 0.0));
}

TEST_F(CudaTiming, RestoresAndFlushesOutsideTheTimedRegion) {
  Floats seen;
  gpu().kernels["add"].body = [&](const Parameters &p) { seen.push_back(gpu().at<float>(p[1])++); };
  EXPECT_NEAR(samples(GpuTimer::Events).back(), 6, 1e-3);
  EXPECT_EQ(seen, Floats(4, 10)) << "one warm-up and three samples";
  const std::vector<std::string> sample{
      "host", "copy 12", concat("fill ", 2 * fake::FakeGpu::l2Bytes), "event", "add", "event"};
  EXPECT_EQ(std::vector(gpu().log.end() - 6, gpu().log.end()), sample);
  seen.clear();
  samples(GpuTimer::Cupti);
  EXPECT_EQ(seen, Floats(4, 10));
  EXPECT_EQ(gpu().log.end()[-2], sample[2]);
}

TEST_F(CudaTiming, ReadsClocksAndTheThrottleReasonsThatSlow) {
  constexpr unsigned idle = 0x1, powerCap = 0x4;
  gpu().throttleReasons = idle | powerCap;
  const GpuClocks clocks = makeCudaRunner()->time(artifact, buffers, policy).clocks.value();
  EXPECT_EQ(clocks.smMhz, fake::FakeGpu::smMhz);
  EXPECT_EQ(clocks.memoryMhz, fake::FakeGpu::memoryMhz);
  EXPECT_EQ(clocks.throttle, powerCap);

  gpu().failing["nvmlInit_v2"] = 9;
  const Timing without = makeCudaRunner()->time(artifact, buffers, policy);
  EXPECT_FALSE(without.clocks);
  EXPECT_EQ(without.samples.size(), 3U);
}

TEST_F(CudaTiming, FollowsThePolicy) {
  policy.seconds = 1e6;
  policy.hopelessMicros = 5.1;
  EXPECT_EQ(samples().size(), 10U);
  policy.hopelessMicros = 4.9;
  EXPECT_EQ(samples().size(), 1U);
}

TEST_F(CudaTiming, NeverTakesASampleFromABadTrace) {
  artifact.plan.steps.push_back(artifact.plan.steps[0]);
  for (const auto &[fault, cause] : {std::pair(&gpu().recordsToDrop, "dropped 2 records"),
                                     {&gpu().recordsToLose, "0 records for 2 launches"},
                                     {&gpu().recordsWithoutTimes, "no time for add"}}) {
    *fault = 5;
    EXPECT_EQ(samples(), std::vector(3, 11.0));
    *fault = 1000;
    const std::string failure = failureOf([&] { samples(); });
    EXPECT_CONTAINS(failure, "machine: CUPTI cannot time");
    EXPECT_CONTAINS(failure, cause);
    *fault = 0;
  }
}

TEST_F(CudaTiming, TakesRecordsThatBearTheNameOfAnUnloadedKernel) {
  const std::vector<double> right = samples();
  gpu().staleName = std::exchange(artifact.kernels[0].name, "later");
  gpu().kernels["later"] = gpu().kernels.at(gpu().staleName);
  EXPECT_EQ(samples(), right);
}

TEST_F(CudaTiming, WaitsForLateRecords) {
  gpu().flushesToWithhold = 60;
  EXPECT_EQ(samples(), std::vector(3, 5.0));
  EXPECT_EQ(logged("add"), 4);
}

TEST_F(CudaTiming, TakesTheKindOfRecordThatItsNameSays) {
  const std::tuple<GpuTimer, const char *, int> cases[] = {
      {GpuTimer::Automatic, "cupti-serial", cuda::activitySerialKernel},
      {GpuTimer::CuptiConcurrent, "cupti-concurrent", cuda::activityConcurrentKernel},
      {GpuTimer::Cupti, "cupti-serial", cuda::activitySerialKernel},
      {GpuTimer::Events, "events", 0}};
  for (const auto &[timer, name, kind] : cases) {
    const auto runner = makeCudaRunner(timer);
    EXPECT_EQ(runner->device().timer, name);
    EXPECT_NEAR(runner->time(artifact, buffers, policy).samples[0], kind ? 5 : 6, 1e-3);
    EXPECT_EQ(fake::tracedKind(), kind);
  }
}

TEST_F(CudaTiming, FallsBackToEventsAndSaysSo) {
  const auto noticeOfFallback = [&] {
    testing::internal::CaptureStderr();
    EXPECT_EQ(makeCudaRunner()->device().timer, "events");
    EXPECT_EQ(fake::tracedKind(), 0) << "events are not taken under tracing";
    EXPECT_GT(samples(GpuTimer::Automatic)[0], 5);
    EXPECT_CONTAINS(failureOf([&] { samples(GpuTimer::Cupti); }), "machine: ");
    return testing::internal::GetCapturedStderr();
  };
  cuda::stopTracing();
  gpu().failing = {{"cuptiSubscribe", 39}};
  EXPECT_CONTAINS(noticeOfFallback(), "already using CUPTI");
  gpu().failing = {{"cuptiActivityEnable", 15}};
  EXPECT_CONTAINS(noticeOfFallback(), "CUPTI error 15");
  gpu().failing.clear();
  gpu().isCuptiSilent = true;
  EXPECT_CONTAINS(noticeOfFallback(), "0 records for 1 launches");
}

TEST_F(CudaTiming, BlamesTheMachineWhereTheProbeCrashes) {
  gpu().failing = {{"cuLaunchKernel", 719}};
  EXPECT_CONTAINS(failureOf([] { makeCudaRunner(); }), "machine: the GPU cannot run an empty");
}

TEST_F(CudaTiming, GivesCuptiTheSameBufferAgain) {
  policy.minSamples = 10;
  samples();
  EXPECT_EQ(gpu().cuptiBuffers.size(), 1U);
}

TEST_F(CudaTiming, KeepsASlowHostOutOfTheSamples) {
  gpu().hostLaunchNanos = 100'000;
  artifact.plan.steps.push_back(artifact.plan.steps[0]);
  EXPECT_EQ(samples(), std::vector(3, 11.0));
  EXPECT_NEAR(samples(GpuTimer::Events)[2], 12, 1e-3);
}

TEST_F(CudaTiming, GivesUpHoldingWhereLaunchesWaitForTheGpu) {
  artifact.plan.steps = {Repeat{.end = {7}, .body = artifact.plan.steps}};
  policy.minSamples = 6;
  for (const std::size_t queueLength : {1, 5}) {
    gpu().queueLength = queueLength;
    gpu().log.clear();
    EXPECT_EQ(samples(), std::vector(6, 41.0));
    EXPECT_EQ(logged("host"), 2);
  }
}

TEST_F(CudaTiming, NeitherHoldsNorGraphsAPlanThatReadsBack) {
  const int setBound =
      addKernel("setBound", 1, [](const Parameters &p) { gpu().at<std::int64_t>(p[0]) = 2; });
  artifact.plan.buffers.push_back({.element = Scalar::I64, .size = 1});
  artifact.plan.steps = {Launch{setBound, {2}},
                         Repeat{.end = {.buffer = 2}, .body = artifact.plan.steps}};
  EXPECT_EQ(samples(), std::vector(3, 17.0));
  policy.asLibrary = true;
  EXPECT_NEAR(samples(GpuTimer::Events)[0], 18, 1e-3);
  EXPECT_EQ(logged("host") + logged("graph"), 0);
}

TEST_F(CudaTiming, WarmsUpUntilTheClocksAreSteady) {
  const auto warmUps = [&](std::deque<unsigned> readings) {
    gpu().nextSmMhz = std::move(readings);
    gpu().log.clear();
    const auto taken = std::ssize(samples());
    return logged("add") - taken;
  };
  EXPECT_EQ(warmUps({}), 1);
  EXPECT_EQ(warmUps({345, 900, 1500, 1975, 1980}), 4);
  EXPECT_EQ(warmUps({1, 2, 1, 2, 1, 2, 1, 2, 1, 2, 1, 2, 1, 2}), 10);
}

TEST_F(CudaTiming, RunsALibrarysPlanAsOneGraphInOrder) {
  std::vector<std::int64_t> seen;
  const int note = addKernel("note", 1, [&](const Parameters &p) { seen.push_back(p[0]); });
  artifact.plan.steps = {Launch{0, {0, 1}, {}, true},
                         Repeat{.begin = {4}, .end = {7}, .body = {Launch{note, {}, {0}}}}};
  policy = {.minSamples = 1, .seconds = 0, .asLibrary = true};
  EXPECT_NEAR(samples(GpuTimer::Events).at(0), 18, 1e-3);
  EXPECT_EQ(seen, (std::vector<std::int64_t>{4, 5, 6, 4, 5, 6}));
  EXPECT_EQ(logged("graph"), 2);
  EXPECT_EQ(logged("add"), 1);
  EXPECT_EQ(gpu().calls["cuLaunchKernel"], 1);
  EXPECT_EQ(gpu().calls["cuGraphExecDestroy"], 1);
  EXPECT_THROW(samples(GpuTimer::Cupti), InternalError);
}

TEST(PlanGraph, HasFromTwoLaunchesToALimit) {
  const auto loop = [](std::int64_t begin, std::int64_t end, Step body) {
    return Repeat{.begin = {begin}, .end = {end}, .body = {std::move(body)}};
  };
  const auto launches = [](std::vector<Step> steps) {
    return graphLaunches({.steps = std::move(steps)});
  };
  EXPECT_EQ(launches({Launch{.once = true}, Launch{}}), 0);
  EXPECT_EQ(launches({Launch{}, loop(3, 1, Launch{}), Launch{}}), 2);
  EXPECT_EQ(launches({loop(-32, 32, loop(0, 64, Launch{}))}), mostGraphLaunches);
  EXPECT_EQ(launches({loop(0, mostGraphLaunches, Launch{}), Launch{}}), 0);
  EXPECT_EQ(launches({loop(INT64_MIN, INT64_MAX, loop(0, INT64_MAX, Launch{}))}), 0);
  EXPECT_EQ(launches({Launch{}, Launch{}, loop(0, 2, Repeat{.whileBuffer = 0})}), 0);
}

TEST_F(CudaTiming, NeverPicksACuptiNewerThanTheDriver) {
  gpu().driverVersion = 12040;
  EXPECT_EQ(probeGpu().cupti.find("fake-cuda"), std::string::npos);
}

} // namespace
} // namespace lowtune
