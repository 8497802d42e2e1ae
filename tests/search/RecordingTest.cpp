// Recorded spaces: their CSV form, and replaying them.
#include "search/Replay.h"

#include "core/Error.h"

#include <gmock/gmock.h>

namespace lowtune {
namespace {

using testing::ElementsAre, testing::HasSubstr, testing::ThrowsMessage;

Recording parse(const std::string &text) { return parseRecording(text, "s.csv"); }

TEST(Recording, ReadsFilesAsPeopleSaveThem) {
  for (const char *text : {
           "tile,route,time_ms\n16,scf,1.5\n4,,\n",
           "tile,route,time_ms\n16,scf,1.5\n4,,",
           "\xEF\xBB\xBFtile,route,time_ms\r\n16,scf,1.5\r\n4,,\r\n",
           "tile,route,time_ms\r16,scf,1.5\r4,,\r",
           "\"tile\",\"route\",\"time_ms\"\n\"16\",\"scf\",\"1.5\"\n\"4\",\"\",\"\"\n",
           "\n tile , route , Time_ms \n\n16, scf, 15e-1\n,,\n4, ,\n\n",
           "time_us,tile,route,,\n1.5,16.0,scf,,\n,4.0,,,\n",
           "# tile,route,time_ms\n1.600000e+01,scf,1.5e+00\n4.000000e+00,,\n",
           "tile;route;time_ms\n16;scf;1.5\n4;;\n",
           "sep=;\ntile; route; time_ms\n16;\"scf\";1.5\n4;;\n",
           "tile\troute\ttime_ms\n16\tscf\t1.5\n4\t\t\n",
           "sep=,\ntile,route,time_ms\n16,scf,1.5\n4,,\n",
       }) {
    SCOPED_TRACE(text);
    const Recording recording = parse(text);
    EXPECT_THAT(recording.knobs[0].values, ElementsAre(KnobValue(4), KnobValue(16)));
    EXPECT_THAT(recording.times, ElementsAre(1.5, std::nullopt));
    EXPECT_FALSE(recording.estimated);
    const Prior prior = priorOf(recording);
    EXPECT_EQ(prior[0].config, "tile=16,route=scf");
    EXPECT_EQ(prior[1].config, "tile=4");
  }
}

TEST(Recording, LeavesOutRowsThatSumUpTheOthers) {
  const std::string configs = "tile,route,time_ms\n16,scf,1.5\n4,affine,2.5\n8,scf,5\n2,scf,\n";
  const std::string expected = printRecording(priorOf(parse(configs)), false);
  for (const char *rows :
       {"Total,,9", "TOTAL:,,", "Grand Total,,4", "30,Total,9", ",,9", "Gesamt,,9.0", ",Summe,9",
        "Average,,2", "Geomean,,2.66", "Best time,,1.5", ",,3", ",,9\n,,3", "Total,,4\nTotal,,5",
        "Summe,,9\nMittelwert,,3\nas of May,,",
        "Sum,,9\nAverage,,3\nMedian,,2.5\nMin,,1.5\nMax,,5\nCount,,3\nStDev,,1.8"}) {
    SCOPED_TRACE(rows);
    const Recording recording = parse(configs + rows);
    EXPECT_EQ(printRecording(priorOf(recording), false), expected);
    EXPECT_EQ(recording.knobs[0].values.size() + recording.knobs[1].values.size(), 6);
  }
  EXPECT_EQ(parse("a,b,time\nTotal,,3\n1,x,1\n2,x,2\n").configs.size(), 2);
  for (const char *rows : {"max,scf,4", "full,,3", "max,,4", ",sum,4", "1,scf,9",
                           "1,sum,1\n1,mean,2", "1,total,1\n2,total,9"})
    EXPECT_EQ(parse(configs + rows).configs.size(), 5 + std::ranges::count(std::string(rows), '\n'))
        << rows;
}

TEST(Recording, NamesTheLineAndTheCause) {
  std::string wide = "a,time\n";
  for (int i = 0; i <= 1000; ++i)
    wide += concat(i, ",1\n");
  const std::vector<std::pair<std::string, std::string>> cases{
      {"\n\n", "s.csv is empty"},
      {std::string("\xFF\xFEt\0", 4), "not text in UTF-8"},
      {"a|time_ms\n1|2\n", "s.csv:1: the columns are not parted by commas"},
      {"a;time_ms\n1;2,5\n", "s.csv:2: the time '2,5' is not a positive number such as 1.25"},
      {"1,2\n3,4\n", "s.csv:1: the first row must name the knobs"},
      {"a,time_ms,time_us\n", "has 2 columns of times"},
      {"time_ms\n1\n", "s.csv:1: there is no knob"},
      {",a,time_ms\n0,1,1\n", "s.csv:1: column 1 has no name"},
      {"a,a,time_ms\n", "s.csv:1: two columns are called 'a'"},
      {"a,time_ms\n", "no config follows"},
      {"a,time_ms\r\n\r\n1,2,5\r\n", "s.csv:3: this row has 3 cells, and the first has 2"},
      {"a,time_ms\n1\n", "s.csv:2: this row has 1 cells"},
      {"a,time_ms\n1,\"2,5\"\n", "s.csv:2: the time '2,5' is not a positive number"},
      {"a,time_ms\n1,0\n", "s.csv:2: the time '0'"},
      {"a,time_ms\n1,nan\n", "s.csv:2: the time 'nan'"},
      {"a,time_ms\n1,\"2\n", "s.csv:2: a quote is not closed"},
      {"a,time_ms\n1,2\n1.0,3\n", "s.csv:3: this config is also on line 2"},
      {wide, "s.csv:1002: a has more than 1000 values"},
  };
  for (const auto &entry : cases)
    EXPECT_THAT([&] { parse(entry.first); }, ThrowsMessage<InputError>(HasSubstr(entry.second)));
}

TEST(Recording, ReadsWhatItPrints) {
  const Prior trials{{"a=1,b=x\"y", 2.5}, {"a=2,c=0.1.2", std::nullopt}};
  EXPECT_EQ(printRecording(trials, false), "a,b,c,time_us\n1,\"x\"\"y\",,2.5\n2,,0.1.2,\n");
  const Recording recording = parse(printRecording(trials, true));
  EXPECT_TRUE(recording.estimated);
  EXPECT_EQ(printRecording(priorOf(recording), true), printRecording(trials, true));
}

TEST(Replay, ScoresEachTrialAndCountsFailures) {
  const Recording recording = parse("a,time_ms\n1,\n2,4\n3,8\n4,2\n5,3\n");
  const Replay replay(recording);
  EXPECT_THAT(replay.run("exhaustive", {}, 3), ElementsAre(0, 0.5, 0.5));
  EXPECT_THAT(replay.run("exhaustive", {}, 100), ElementsAre(0, 0.5, 0.5, 1));
}

/// Of 810,000 combinations 30 are legal.
Recording sparse(int fastest) {
  std::string text = "a,b,c,d,time_ms\n";
  for (int i = 0; i < 30; ++i)
    text += concat(i, ",", i, ",", i, ",", i, ",", i == fastest ? 1 : 2 + i * 7 % 30, "\n");
  return parse(text);
}

TEST(Replay, EveryStrategyReachesEveryRow) {
  for (const std::string &name : strategyNames()) {
    const Recording recording = sparse(17);
    EXPECT_EQ(Replay(recording).run(name, {}, 30, 4).back(), 1) << name;
  }
}

/// Until it hits a needle, a strategy cannot tell where it is. So each place takes another count.
TEST(Replay, ShowsAStrategyOnlyTheTimesThatItAskedFor) {
  for (const std::string &name : strategyNames()) {
    std::set<std::size_t> counts;
    for (int fastest = 0; fastest < 30; ++fastest) {
      const Recording recording = sparse(fastest);
      counts.insert(Replay(recording).run(name, {}, 30).size());
    }
    EXPECT_EQ(counts.size(), 30) << name;
  }
}

} // namespace
} // namespace lowtune
