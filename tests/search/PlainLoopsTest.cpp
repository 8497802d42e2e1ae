// When a search tries the family `plain`.
#include "tests/search/DriverFixture.h"

namespace lowtune {
namespace {

class PlainLoopsTest : public DriverTest {
protected:
  PlainLoopsTest() {
    space = Space({{"schedule", {"loops", "plain"}},
                   {"tile", {1, 2, 4, 8, 16, 32}, Condition::is("schedule", {"loops"})}},
                  {{0, 0}}, [](const Config &) { return std::nullopt; });
    strategy = "random";
  }

  /// Its place among the trials of a search that uses the space up; nothing if it is left out.
  std::optional<std::ptrdiff_t> placeOfPlain(double operations, double defaultMicros) {
    program.tasks[0].operations = operations;
    evaluators[0].timeOf = [=](const std::string &, int) { return defaultMicros; };
    const std::vector<Trial> trials = tune({.trials = 20});
    const auto found = std::ranges::find(trials, "schedule=plain", &Trial::config);
    return found == trials.end() ? std::nullopt : std::optional(found - trials.begin());
  }

  void storeTimeAsWritten(double micros) {
    tune({.trials = 1});
    database.addPlainTiming(run, "k", {micros, 1});
  }
};

TEST_F(PlainLoopsTest, FollowTheDefaultAndGiveTheTimeAsWritten) {
  EXPECT_EQ(placeOfPlain(1e9, 1e6), 1);
  EXPECT_EQ(database.plainTiming(run, "k").value().micros, 1e6);
}

TEST_F(PlainLoopsTest, AreLeftOutWhereNoCoreCouldKeepUp) {
  EXPECT_EQ(placeOfPlain(1e10, 1e4), std::nullopt);
}

TEST_F(PlainLoopsTest, AreLeftOutWhereTheyWereFarSlower) {
  storeTimeAsWritten(1000);
  EXPECT_EQ(placeOfPlain(1e8, 10), std::nullopt);
}

TEST_F(PlainLoopsTest, AreTriedWhereTheyWereClose) {
  storeTimeAsWritten(15);
  EXPECT_EQ(placeOfPlain(1e8, 10), 0);
}

} // namespace
} // namespace lowtune
