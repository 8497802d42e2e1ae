// Which buffers are cold, and how times with and without them are kept apart.
#include "core/partition/ColdBuffers.h"
#include "measure/Eviction.h"
#include "tests/search/DriverFixture.h"

namespace lowtune {
namespace {

using testing::ElementsAre, testing::IsEmpty;

Buffer floats(std::int64_t mebibytes, BufferRole role) {
  return {.size = mebibytes << 18, .role = role, .read = true};
}

/// Each layer is a launch of one task, on an activation and the weight with that number.
Program layers(const std::vector<int> &weights, std::int64_t mebibytes) {
  Program program{.tasks = {{.buffers = {floats(1, BufferRole::Argument),
                                         floats(mebibytes, BufferRole::Argument)},
                             .demand = Demand{.bytes = static_cast<double>(mebibytes << 20)}}}};
  program.plan.buffers.assign(std::ranges::max(weights) + 2,
                              floats(mebibytes, BufferRole::Constant));
  program.plan.buffers[0] = floats(1, BufferRole::Temporary);
  for (const int weight : weights)
    program.plan.steps.emplace_back(Launch{.buffers = {0, weight + 1}});
  return program;
}

std::vector<int> coldIn(Program program) {
  markColdBuffers(program);
  return program.tasks[0].coldBuffers;
}

TEST(ColdBuffers, AreTheWeightsThatOthersPushOutOfTheCache) {
  EXPECT_THAT(coldIn(layers({0, 1, 2}, 20)), ElementsAre(1));
  EXPECT_THAT(coldIn(layers({0, 1, 2}, 10)), IsEmpty());
  EXPECT_THAT(coldIn(layers({0}, 100)), IsEmpty()) << "a lone kernel is timed as it runs";
  EXPECT_THAT(coldIn(layers({0, 0, 0, 0}, 20)), IsEmpty()) << "the layers share their weight";
  EXPECT_THAT(coldIn(layers({0, 0, 0, 1, 1, 1, 2, 2, 2}, 20)), IsEmpty()) << "most find it warm";
}

TEST(ColdBuffers, LeaveOutTablesAndWhatALoopReadsAgain) {
  Program lookups = layers({0, 1, 2}, 20);
  lookups.tasks[0].demand = Demand{.bytes = 4096};
  EXPECT_THAT(coldIn(lookups), IsEmpty());
  Program loops = layers({0, 1, 2}, 20);
  for (Step &step : loops.plan.steps)
    step = Repeat{.end = {.constant = 100}, .body = {step}};
  EXPECT_THAT(coldIn(loops), IsEmpty());
}

TEST(Eviction, TakesThePackedCopyOfAColdWeightInItsPlace) {
  Plan plan{.buffers = std::vector<Buffer>(6),
            .steps = {Launch{.buffers = {1, 4}, .once = true},
                      Launch{.buffers = {2, 5}, .once = true}, Launch{.buffers = {0, 3, 4, 5}}}};
  plan.buffers[4].isPrepared = plan.buffers[5].isPrepared = true;
  EXPECT_THAT(buffersToEvict(plan, std::vector{1, 3}), ElementsAre(3, 4));
}

/// One task in two programs. Its default is faster with cold weights, and one other with warm.
class TwoPrograms : public DriverTest {
protected:
  TwoPrograms() {
    evaluator.timeOf = [this](const std::string &code, int) {
      if (program.tasks[0].coldBuffers.empty())
        return code == DummyEvaluator::fastest ? 5 : 10;
      return code == defaultLine ? 20 : 30;
    };
  }
};

TEST_F(TwoPrograms, EachGetsAWinnerThatWasConfirmedInItsOwnState) {
  const SearchSettings tiled{.knobs = {{"route", {"tiled"}}}};
  tune(tiled);
  program.tasks[0].coldBuffers = {1};
  const std::vector<Trial> cold = tune({});
  ASSERT_EQ(cold.size(), 14);
  EXPECT_EQ(cold[0].config, defaultLine);
  EXPECT_EQ(cold[1].config, DummyEvaluator::fastest);
  for (const Trial &trial : cold)
    EXPECT_THAT(trial.reason, testing::HasSubstr("evicted"));
  EXPECT_EQ(winner().config, defaultLine);
  EXPECT_EQ(winner().micros, 20);
  EXPECT_TRUE(winner().confirmed);

  program.tasks[0].coldBuffers = {};
  EXPECT_THAT(tune(tiled), IsEmpty());
  EXPECT_EQ(winner().config, DummyEvaluator::fastest);
  EXPECT_EQ(winner().micros, 5);
}

TEST_F(TwoPrograms, ColdTrialsAreResumedLikeAnyOthers) {
  program.tasks[0].coldBuffers = {1};
  tune({.trials = 4});
  evaluator.timings.clear();
  EXPECT_THAT(tune({.trials = 4}), IsEmpty());
  EXPECT_THAT(evaluator.timings, IsEmpty());
}

} // namespace
} // namespace lowtune
