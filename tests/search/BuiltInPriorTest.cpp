// The built-in prior, on made-up spaces and on real ones.
#include "search/BuiltInPrior.h"

#include "core/Compiler.h"
#include "tests/search/DriverFixture.h"

namespace lowtune {
namespace {

Computation matmul() { return {.kind = TaskKind::Matmul, .extents = {64, 64}}; }

TEST(BuiltInPrior, AddsTheWeightsOfItsKindWhoseTermsAllHold) {
  const Space space = smallSpace();
  const BuiltInPrior prior("# note\n[*]\n1 unroll>\n2 unroll<\n4 route!\n"
                           "[matmul]\n8 tile=3 unroll=0\n[matmul/2]\n16 tile=2\n"
                           "[matmul/3]\n32 route=tiled\n[softmax]\n64 route=tiled\n",
                           matmul(), space);
  EXPECT_EQ(prior(space.defaultConfig()), 0);
  EXPECT_EQ(prior(space.parse("unroll=2")), 1) << "tile=2 does not apply";
  EXPECT_EQ(prior(space.parse("route=tiled,tile=3,unroll=0")), 2 + 4 + 8);
  EXPECT_EQ(prior(space.parse("route=tiled,tile=2")), 4 + 16);
}

TEST(BuiltInPrior, IgnoresKnobsAndValuesThatTheSpaceLacks) {
  const Space space = smallSpace();
  EXPECT_TRUE(
      BuiltInPrior("[*]\n1 gone=1\n1 unroll=7\n1 unroll=0 gone<\n", matmul(), space).empty());
  EXPECT_THROW(BuiltInPrior("[*]\nunroll=1\n", matmul(), space), InputError);
  EXPECT_THROW(BuiltInPrior("[*]\n1 unroll\n", matmul(), space), InputError);
}

TEST(BuiltInPrior, NamesTheFamiliesThatItHasNeverSeen) {
  const Space space({{"schedule", {"usual", "known", "new"}}, numbers("tile", 3)}, {{0, 1}},
                    [](const Config &) { return std::nullopt; });
  EXPECT_THAT(
      BuiltInPrior("[*]\n-1 schedule=known\n-1 schedule!\n", matmul(), space).unknownFamilies(),
      testing::ElementsAre(space.parse("schedule=new")));
}

TEST(BuiltInPrior, AGuessLeadsTheFirstTrialsAndAWrongOneIsOverruled) {
  const Space space = largeSpace();
  auto bestOf = [&](float sign, int trials) {
    auto sum = [](const Config &c) { return static_cast<float>(c.choices[0] + c.choices[1]); };
    const auto search = makeStrategy(
        "model", space, {.guess = [&](const Config &c) { return sign * sum(c) / 100; }});
    float best = 0;
    for (int trial = 0; trial < trials; ++trial) {
      const Config config = search->ask().value();
      search->tell(config, 200 - sum(config));
      best = std::max(best, sum(config));
    }
    return best;
  };
  EXPECT_GE(bestOf(1, 2), 60) << "a random config has 39";
  EXPECT_GE(bestOf(-1, 40), 70);
}

TEST(BuiltInPrior, ThoseThatShipKnowTodaysKnobsAndRateMostConfigsBelowTheDefault) {
  const Program program =
      loadProgram({.path = LOWTUNE_SOURCE_DIR "/configs/kernels/matmul_256.mlir"}, Precision::Tf32);
  const Task &task = program.tasks.at(0);
  for (const Target &target : {parseTarget("cpu:x86-64-v4", 2), parseTarget("cuda:sm_90")}) {
    const Space space = spaceOf(task, target);
    const BuiltInPrior prior(BuiltInPrior::modelFor(target.kind), task.computation, space);
    std::mt19937_64 random(target.threads);
    int below = 0;
    for (int i = 0; i < 100; ++i)
      below += prior(space.sample(random)) < 0;
    EXPECT_GT(below, 50) << target.name();
  }
}

} // namespace
} // namespace lowtune
