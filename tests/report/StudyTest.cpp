// Which variants pair up, and what their effects and intervals come to.
#include "report/Study.h"

#include <cmath>
#include <gtest/gtest.h>
#include <random>

namespace lowtune::report {
namespace {

using Trials = std::vector<Survey::Trial>;
using Verdict = Effect::Verdict;

Survey::Trial timed(const std::string &config, double micros, const std::string &code = "") {
  return {.config = config,
          .micros = micros,
          .code = std::hash<std::string>()(code.empty() ? config : code)};
}

std::vector<KnobStudy> studyOf(const std::vector<Trials> &tasks) {
  Study study;
  for (std::size_t t = 0; t < tasks.size(); ++t)
    study.add({.key = concat("t", t),
               .computation = {.form = t == 0 ? LoopForm::Map : LoopForm::Reduction}},
              tasks[t]);
  return study.results();
}

TEST(Study, OnlyVariantsThatDifferInOneKnobPair) {
  const auto knobs = studyOf({{timed("a=1,b=x", 10), timed("a=2,b=x", 20), timed("a=3,b=y", 7)}});
  ASSERT_EQ(knobs.size(), 2U);
  ASSERT_EQ(knobs[0].contrasts.size(), 1U);
  const Contrast &contrast = knobs[0].contrasts[0];
  EXPECT_EQ(contrast.value + "/" + contrast.against, "2/1");
  EXPECT_DOUBLE_EQ(contrast.effect.ratio, 2);
  EXPECT_FALSE(contrast.effect.interval);
  EXPECT_EQ(contrast.effect.verdict(), Verdict::Unclear);
  EXPECT_TRUE(knobs[1].contrasts.empty());
  EXPECT_EQ(knobs[1].values.at(1).fastestIn, 1);
  EXPECT_DOUBLE_EQ(knobs[1].values.at(0).bestRatio, 10.0 / 7);
}

TEST(Study, EachTaskCountsOnceHoweverManyPairsItHas) {
  const auto knobs = studyOf(
      {{timed("a=1,b=1", 10), timed("a=2,b=1", 20), timed("a=1,b=2", 5), timed("a=2,b=2", 10)},
       {timed("a=2,b=1", 4), timed("a=1,b=1", 1)},
       {timed("a=1,b=1", 1), timed("a=2,b=1", 8)}});
  const Contrast &contrast = knobs.at(0).contrasts.at(0);
  EXPECT_EQ(contrast.effect.pairs, 4);
  EXPECT_EQ(contrast.effect.tasks, 3);
  // The binary logarithms are 1, 2 and 3, and Student's t for 2 degrees of freedom is 4.302653.
  EXPECT_NEAR(contrast.effect.ratio, 4, 1e-12);
  EXPECT_NEAR(std::log2(contrast.effect.interval.value().high), 2 + 4.302653 / std::sqrt(3), 1e-6);
  EXPECT_EQ(contrast.effect.verdict(), Verdict::Unclear);
  EXPECT_EQ(contrast.least.key + contrast.most.key, "t0t2");
  EXPECT_EQ(contrast.byKind.at("map f32").verdict(), Verdict::Slower);
}

TEST(Study, SharedCodeIsCountedAndItsTimingIsNotCountedTwice) {
  const auto knobs = studyOf({{timed("c=p,i=1", 10, "A"), timed("c=q,i=1", 10, "A"),
                               timed("c=p,i=2", 40, "B"), timed("c=q,i=2", 40, "B")}});
  const Effect &same = knobs.at(0).contrasts.at(0).effect,
               &other = knobs.at(1).contrasts.at(0).effect;
  EXPECT_EQ(same.sameCode, 2);
  EXPECT_EQ(same.verdict(), Verdict::SameCode);
  EXPECT_FALSE(same.ratioWhereCodeDiffers);
  EXPECT_EQ(other.pairs, 2);
  EXPECT_DOUBLE_EQ(other.ratioWhereCodeDiffers.value(), 4);
  EXPECT_FALSE(other.interval);
}

TEST(Study, AValueThatSwitchesOtherKnobsOffPairsWithEachOfTheirValues) {
  const auto knobs =
      studyOf({{timed("m=direct,x=1,y=1", 20), timed("m=direct,x=1,y=2", 80),
                timed("m=flat,x=1", 10), timed("m=flat,x=2", 1), timed("m=other,x=1,z=1", 3)}});
  std::map<std::string, Effect> effects;
  for (const Contrast &contrast : knobs.at(0).contrasts)
    effects[contrast.value + "/" + contrast.against] = contrast.effect;
  EXPECT_EQ(effects.size(), 2U);
  EXPECT_EQ(effects["direct/flat"].pairs, 2);
  EXPECT_NEAR(effects["direct/flat"].ratio, 4, 1e-12);
  EXPECT_NEAR(effects["other/flat"].ratio, 0.3, 1e-12);
  EXPECT_EQ(knobs.at(1).contrasts.at(0).effect.pairs, 1);
}

TEST(Study, FailuresAndRepeatsGiveNoRatio) {
  const auto knobs = studyOf({{{.config = "a=16", .failure = FailureKind::Crash},
                               timed("a=2", 10),
                               timed("a=4", 5),
                               timed("a=4", 500)}});
  const std::vector<Contrast> &contrasts = knobs.at(0).contrasts;
  EXPECT_EQ(contrasts.at(0).effect.pairs, 1);
  EXPECT_DOUBLE_EQ(contrasts.at(0).effect.ratio, 0.5);
  EXPECT_EQ(contrasts.at(1).value, "16");
  EXPECT_EQ(contrasts.at(1).effect.pairs, 0);
  EXPECT_EQ(contrasts.at(1).onlyValueFailed, 1);
  EXPECT_EQ(contrasts.at(1).onlyAgainstFailed, 0);
}

TEST(Study, TheIntervalHoldsAPlantedEffectNineteenTimesInTwenty) {
  std::mt19937_64 random(1); // NOLINT(bugprone-random-generator-seed)
  std::lognormal_distribution<double> noise(0, 0.2);
  constexpr int studies = 600;
  int held = 0;
  for (int s = 0; s < studies; ++s) {
    std::vector<Trials> tasks(4);
    for (Trials &trials : tasks) {
      const double ownEffect = 1.3 * noise(random);
      for (int b = 0; b < 5; ++b) {
        trials.push_back(timed(concat("a=1,b=", b), (b + 1) * noise(random)));
        trials.push_back(timed(concat("a=2,b=", b), (b + 1) * noise(random) * ownEffect));
      }
    }
    const Interval interval = studyOf(tasks).at(0).contrasts.at(0).effect.interval.value();
    held += interval.low <= 1.3 && 1.3 <= interval.high;
  }
  EXPECT_NEAR(1.0 * held / studies, 0.95, 0.03);
}

} // namespace
} // namespace lowtune::report
