// Printing, parsing and sampling configs.
#include "core/Space.h"
#include "core/Error.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <set>

namespace lowtune {
namespace {

/// Eight legal configs: 3 plain ones, and 5 of the 6 tiled ones.
Space smallSpace() {
  return {{{"mode", {"plain", "tiled"}},
           {"tile", {8, 16}, Condition::is("mode", {"tiled"})},
           {"unroll", {1, 2, 4}}},
          {{0, 1, 0}},
          [](const Config &config) -> std::optional<std::string> {
            if (config == Config{{1, 1, 2}})
              return "too much code";
            return std::nullopt;
          }};
}

std::string complaintAbout(const std::string &line) {
  try {
    smallSpace().parse(line);
  } catch (const InputError &error) {
    return error.what();
  }
  return "accepted";
}

TEST(Space, SamplesEveryLegalConfigAndReadsItBack) {
  const Space space = smallSpace();
  std::set<std::string> lines;
  for (int seed = 0; seed < 300; ++seed) {
    std::mt19937_64 random(seed), again(seed);
    const Config config = space.sample(random);
    ASSERT_EQ(config, space.sample(again));
    ASSERT_EQ(space.whyIllegal(config), std::nullopt);
    ASSERT_EQ(space.canonical(config), config);
    ASSERT_EQ(space.parse(space.print(config)), config);
    lines.insert(space.print(config));
  }
  EXPECT_EQ(lines.size(), 8U);
  EXPECT_NEAR(space.estimateSize(), 8, 0.5);
}

TEST(Space, LeavesOutKnobsThatDoNotApply) {
  const Space space = smallSpace();
  EXPECT_EQ(space.print(space.parse("tile=8")), "mode=plain,unroll=1");
  EXPECT_EQ(space.parse("tile=8"), space.defaultConfig());
  EXPECT_EQ(space.parse(""), space.defaultConfig());
  EXPECT_EQ(space.print(space.parse(" unroll = 2 , mode=tiled,\n")), "mode=tiled,tile=16,unroll=2");
}

TEST(Space, NamesWhatItWouldHaveAccepted) {
  EXPECT_EQ(complaintAbout("tiles=8"),
            "the config names the unknown knob 'tiles'; the knobs are mode, tile, unroll");
  EXPECT_EQ(complaintAbout("unroll=3"), "the config sets unroll to '3'; its values are 1, 2, 4");
  EXPECT_EQ(complaintAbout("unroll"), "the config sets unroll to ''; its values are 1, 2, 4");
}

Space unconstrained(std::vector<Knob> knobs) {
  Config firsts{std::vector<int>(knobs.size())};
  return {std::move(knobs), std::move(firsts), [](const Config &) { return std::nullopt; }};
}

TEST(Condition, IsPrintedAsAlternatives) {
  const Condition a = Condition::is("a", {1, 2}), b = Condition::is("b", {"yes"}),
                  c = Condition::is("c", {3});
  EXPECT_EQ(toString(a && (b || c)), "a=1|2 and b=yes or a=1|2 and c=3");
  EXPECT_EQ(toString(a && Condition()), "a=1|2");
  EXPECT_EQ(toString(a || Condition()), "always");
  EXPECT_EQ(toString(a || Condition::never()), "a=1|2");
  EXPECT_EQ(toString(a && Condition::is("b", {})), "never");
}

TEST(Space, SaysWhyAKnobIsIdle) {
  const Condition tiled = Condition::is("mode", {"tiled"});
  const Space space = unconstrained(
      {{"mode", {"plain", "tiled"}},
       {"x", {1, 2, 4}, tiled},
       {"y", {1, 2}, tiled},
       {"layout", {"a", "b"}, tiled && (Condition::is("x", {2, 4}) || Condition::is("y", {2}))},
       {"spare", {1, 2}, Condition::never()}});
  auto why = [&](const char *knob, const char *line) {
    return space.whyIdle(space.find(knob).value(), space.parse(line)).value_or("applies");
  };
  EXPECT_EQ(why("layout", ""), "applies only with mode=tiled, and the config has mode=plain");
  EXPECT_EQ(why("layout", "mode=tiled"),
            "applies only with x=2 or 4, or with y=2, and the config has x=1 and y=1");
  EXPECT_EQ(why("layout", "mode=tiled,y=2"), "applies");
  EXPECT_EQ(why("spare", ""), "has no effect on this task");
}

TEST(Space, FailsATermOnAnIdleKnob) {
  const Space space = unconstrained({{"mode", {"plain", "tiled"}},
                                     {"x", {1, 2}, Condition::is("mode", {"tiled"})},
                                     {"peel", {"no", "yes"}, Condition::is("x", {1})}});
  EXPECT_EQ(space.print(space.defaultConfig()), "mode=plain");
  EXPECT_EQ(space.whyIdle(2, space.defaultConfig()),
            "applies only with mode=tiled, and the config has mode=plain");
  EXPECT_EQ(space.print(space.parse("mode=tiled")), "mode=tiled,x=1,peel=no");
}

TEST(Space, RefusesAConditionOnAnythingButAnEarlierKnob) {
  for (const char *name : {"first", "second", "missing"})
    EXPECT_THROW(unconstrained({{"first", {1, 2}, Condition::is(name, {1})}, {"second", {1, 2}}}),
                 InputError);
}

TEST(Space, FindsLegalConfigsThatAreTooRareToDraw) {
  const Config zeros{std::vector<int>(12)};
  const Space space(std::vector<Knob>(12, {"knob", {0, 1, 2, 3, 4, 5, 6, 7}}), zeros,
                    [](const Config &config) -> std::optional<std::string> {
                      if (std::ranges::count(config.choices, 0) < 10)
                        return "too far from the default";
                      return std::nullopt;
                    });
  for (int seed = 0; seed < 5; ++seed) {
    std::mt19937_64 random(seed);
    const Config config = space.sample(random);
    EXPECT_EQ(space.whyIllegal(config), std::nullopt);
    EXPECT_NE(config, zeros);
  }
}

} // namespace
} // namespace lowtune
