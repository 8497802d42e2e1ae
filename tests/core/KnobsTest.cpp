// What a family declares, and the knobs that come of it.
#include "core/schedule/Knobs.h"
#include "core/Error.h"

#include <gmock/gmock.h>

namespace lowtune {
namespace {

TEST(Knobs, BelongToTheFamilyThatDeclaresThem) {
  Knobs knobs;
  const Setting<int> schedule = knobs.choice<int>("schedule", {{"plain", 0}, {"tiled", 1}});
  knobs.beginFamily("tiled", knobs.is(schedule, 1));
  const Number tile = knobs.number("tile", {1, 4, 8}, 4);
  knobs.flag("peel", false, knobs.isNot(tile, 1));

  ASSERT_EQ(knobs.all.size(), 3U);
  EXPECT_EQ(knobs.all[0].family, "");
  EXPECT_EQ(knobs.all[2].family, "tiled");
  EXPECT_EQ(toString(knobs.all[0].condition), "always");
  EXPECT_EQ(toString(knobs.all[2].condition), "schedule=tiled and tile=4|8");
}

TEST(Knobs, DecideAConditionOnASettingWithOneValue) {
  Knobs knobs;
  const Number threads = knobs.number("threads", {1, 1}, 1);
  EXPECT_THAT(knobs.all, testing::IsEmpty());
  EXPECT_EQ(toString(knobs.is(threads, 1)), "always");
  EXPECT_EQ(toString(knobs.isNot(threads, 1)), "never");
}

TEST(Knobs, RefuseANameThatAnotherFamilyHasTaken) {
  Knobs knobs;
  knobs.beginFamily("plain", {});
  knobs.number("unroll", {1, 2}, 1);
  knobs.beginFamily("tiled", {});
  EXPECT_THAT([&] { knobs.number("unroll", {1, 4}, 1); },
              testing::ThrowsMessage<InternalError>(testing::HasSubstr("call it tiled_unroll")));
}

} // namespace
} // namespace lowtune
