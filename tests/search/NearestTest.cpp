// Configs carried over from other spaces.
#include "search/Nearest.h"

#include <gtest/gtest.h>

namespace lowtune {
namespace {

/// With schedule=tiled, rows x columns may not exceed `limit`.
Space tiledSpace(std::int64_t limit) {
  const std::vector<KnobValue> sizes{1, 2, 4, 16, 32};
  const Condition tiled = Condition::is("schedule", {"tiled"});
  return Space({{"schedule", {"plain", "tiled"}, {}},
                {"rows", sizes, tiled},
                {"columns", sizes, tiled},
                {"order", {"ij", "ji"}, tiled}},
               {{0, 0, 0, 0}}, [=](const Config &config) -> std::optional<std::string> {
                 if (std::get<0>(sizes[config.choices[1]]) * std::get<0>(sizes[config.choices[2]]) >
                     limit)
                   return "too big";
                 return std::nullopt;
               });
}

std::string nearest(std::int64_t limit, const std::string &line) {
  const Space space = tiledSpace(limit);
  const std::optional<Config> config = nearestConfig(space, line);
  return config ? space.print(*config) : "none";
}

TEST(Nearest, KeepsALineOfTheSameSpace) {
  const std::string line = "schedule=tiled,rows=4,columns=16,order=ji";
  EXPECT_EQ(nearest(64, line), line);
  EXPECT_TRUE(LineMatcher(tiledSpace(64))(line)->exact);
}

TEST(Nearest, MatchesNumbersByRatioAndDropsWhatIsUnknown) {
  const std::string line = "schedule=tiled,rows=9,columns=4096,order=kji,depth=3";
  EXPECT_EQ(nearest(1024, line), "schedule=tiled,rows=16,columns=32,order=ij");
  EXPECT_FALSE(LineMatcher(tiledSpace(1024))(line)->exact);
}

TEST(Nearest, ShrinksAnIllegalConfigWithinItsFamily) {
  EXPECT_EQ(nearest(64, "schedule=tiled,rows=4,columns=32,order=ji"),
            "schedule=tiled,rows=2,columns=32,order=ji");
  EXPECT_EQ(nearest(1, "schedule=tiled,rows=32,columns=32,order=ji"),
            "schedule=tiled,rows=1,columns=1,order=ji");
}

TEST(Nearest, OffersNothingForAnotherFamilyOrWhereNothingIsLegal) {
  EXPECT_EQ(nearest(64, "schedule=mma,rows=4,warps=2"), "none");
  EXPECT_EQ(nearest(0, "schedule=tiled,rows=4"), "none");
}

} // namespace
} // namespace lowtune
