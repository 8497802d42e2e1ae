// The runtime's walk over a plan, and the structural traversal.
#include "core/PlanTable.h"
#include "core/Error.h"

#include <deque>
#include <gtest/gtest.h>

namespace lowtune {
namespace {

/// "k0 k1(2) r3": each launch with its counters, and each read, which takes the next of `bounds`.
std::string trace(std::vector<Step> steps, std::deque<std::int64_t> bounds = {}) {
  std::string text;
  const auto launch = [&](const Launch &launch, std::span<const std::int64_t> counters) {
    text += concat(" k", launch.kernel);
    for (const std::int64_t counter : counters)
      text += concat("(", counter, ")");
  };
  execute({std::vector<Buffer>(4), std::move(steps)}, launch, [&](int buffer) {
    text += concat(" r", buffer);
    const std::int64_t bound = bounds.at(0);
    bounds.pop_front();
    return bound;
  });
  return text.empty() ? text : text.substr(1);
}

TEST(PlanWalk, PreparesAndThenGivesEachLaunchItsCounters) {
  const Repeat inner{.counter = 2, .begin = {-1}, .end = {1}, .body = {Launch{2, {0}, {2, 9}}}};
  const Repeat outer{.counter = 9, .begin = {5}, .end = {7}, .body = {inner, Launch{3, {}, {9}}}};
  EXPECT_EQ(trace({Launch{.kernel = 0, .once = true}, Launch{1}, outer, Launch{4}}),
            "k0 k1 k2(-1)(5) k2(0)(5) k3(5) k2(-1)(6) k2(0)(6) k3(6) k4");
  EXPECT_EQ(trace({}), "");
}

TEST(PlanWalk, SkipsTheWholeBodyOfAnEmptyLoop) {
  const Repeat inner{.end = {2}, .body = {Launch{0}, Launch{1}}};
  EXPECT_EQ(
      trace({Repeat{.begin = {3}, .end = {1}, .body = {inner}}, Repeat{.end = {2}}, Launch{2}}),
      "k2");
}

TEST(PlanWalk, CountsUpToTheLargestBound) {
  EXPECT_EQ(trace({Repeat{0, {INT64_MAX - 1}, {INT64_MAX}, {Launch{0, {}, {0}}}}}),
            concat("k0(", INT64_MAX - 1, ")"));
}

TEST(PlanWalk, ReadsBoundsOnceAndAConditionEveryTime) {
  const Repeat counted{0, {.buffer = 1}, {.buffer = 2}, {Launch{0, {}, {0}}}};
  EXPECT_EQ(trace({Repeat{.body = {counted}, .whileBuffer = 3}, Launch{1}}, {-4, 6, 8, 1, 0, 0, 0}),
            "r3 r1 r2 k0(6) k0(7) r3 r1 r2 r3 k1");
}

TEST(PlanWalk, EndsWithTheExceptionOfItsExecutor) {
  const Plan plan{.steps = {Repeat{.end = {5}, .body = {Launch{}}}}};
  int launches = 0;
  const auto launch = [&](const Launch &, auto) {
    if (++launches == 2)
      throw InputError("the second");
  };
  EXPECT_THROW(execute(plan, launch, {}), InputError);
  EXPECT_EQ(launches, 2);
  EXPECT_THROW(trace({Repeat{.whileBuffer = 0}}), std::out_of_range);
}

TEST(PlanTable, RefusesWhatThePlanLacks) {
  EXPECT_THROW(trace({Launch{0, {4}}}), InternalError);
  EXPECT_THROW(trace({Repeat{.counter = 1}, Launch{0, {}, {1}}}), InternalError);
}

TEST(Plan, IsTraversedAsItIsWritten) {
  const std::vector<Step> steps{
      Launch{0}, Repeat{.counter = 1, .body = {Repeat{.counter = 2, .body = {Launch{1}}}}},
      Launch{2}};
  std::string text;
  const auto repeat = [&](const Repeat &repeat, const auto &visitBody) {
    text += concat(repeat.counter, "[");
    visitBody();
    text += "]";
  };
  traverse(steps, {[&](const Launch &launch) { text += concat("k", launch.kernel, " "); }, repeat});
  EXPECT_EQ(text, "k0 1[2[k1 ]]k2 ");
}

TEST(Plan, GivesInitialContentsOfTheRightSizeOnly) {
  const Blob data = Blob::of(Bytes(8));
  const Plan plan{.buffers = {{.size = 2, .role = BufferRole::Argument},
                              {.size = 2, .role = BufferRole::Constant, .data = data},
                              {.size = 3, .role = BufferRole::State, .data = data},
                              {.size = 2, .role = BufferRole::Temporary}}};
  const std::vector<Bytes> external{Bytes(8)}, tooShort{Bytes(7)};
  EXPECT_EQ(plan.initialContents(0, external)->data(), external[0].data());
  EXPECT_EQ(plan.initialContents(1)->data(), data.bytes().data());
  EXPECT_FALSE(plan.initialContents(3));
  EXPECT_THROW(plan.initialContents(0), InternalError);
  EXPECT_THROW(plan.initialContents(0, tooShort), InternalError);
  EXPECT_THROW(plan.initialContents(2), InternalError);
}

} // namespace
} // namespace lowtune
