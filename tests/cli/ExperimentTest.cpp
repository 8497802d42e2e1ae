// Reading and writing experiment files, and narrowing spaces.
#include "api/experiment/Experiment.h"
#include "core/Error.h"
#include "search/Narrow.h"
#include "search/Strategy.h"

#include <gmock/gmock.h>

namespace lowtune {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using Words = std::vector<std::string>;

std::string errorOf(const std::string &text) {
  try {
    sourcesOf(parseExperiment(text, "e.toml").tune);
  } catch (const InputError &error) {
    return error.what();
  }
  return "no error";
}

TEST(Experiment, NamesTheLineAndTheNearestValidName) {
  const std::vector<std::pair<std::string, std::string>> cases{
      {"\ntarget = 'cpu'\ntreads = 2",
       "e.toml:3: there is no key 'treads'; did you mean 'threads'?"},
      {"[serach]\nseed = 1", "e.toml:1: there is no key 'serach'; did you mean 'search'?"},
      {"[search]\ntrails = 1", "e.toml:2: there is no key 'search.trails'; did you mean 'trials'?"},
      {"trials = 5", "e.toml:1: there is no key 'trials'; trials belongs under [search]"},
      {"[search]\ntarget = 'cpu'", "target belongs above the first [table]"},
      {"precision = 'strikt'", "e.toml:1: precision cannot be 'strikt'; did you mean 'strict'?"},
      {"target = 'cuda:sm90'", "did you mean 'cuda:sm_90'?"},
      {"search.trials = 0", "search.trials takes a whole number from 1 to 1000000000, not 0"},
      {"search.trials = '5'", "not '5'"},
      {"search.trials = 2.5", "not 2.5"},
      {"search.time = 'soon'", "e.toml:1: search.time: 'soon' is not a length of time"},
      {"search = 'random'", "search takes a table, as in [search]"},
      {"emulate = 'yes'", "emulate takes true or false"},
      {"measure.hopeless = nan", "a number of at least 1"},
      {"[measure]\nmin_samples = 9\nmax_samples = 3",
       "e.toml:3: measure.max_samples takes a whole number from 9"},
      {"knobs.tile0 = []", "knobs.tile0 is an empty list"},
      {"input = 'a.mlir'", "did you mean 'inputs'?"},
      {"[[input]]\nfunction = 'f'", "e.toml:1: this [[input]] has no path"},
      {"\ninputs = ['no/such/*.mlir']", "e.toml:2: no file matches 'no/such/*.mlir'"},
      {"args.a = '{m}x4'\nsweep.n = [1]",
       "e.toml:1: [sweep] has no variable 'm'; did you mean 'n'?"},
      {"args.a = '{m'", "a '{' is not closed"},
      {"args.a = 0x4", "a shape in quotes"},
      {"sweep.n = [1]", "no argument uses the variable 'n'"},
      {"\nargs.a = 4x30", "e.toml:2:"},
      {"target = \u201ccpu\u201d", "e.toml:1:10: this is not valid TOML"}};
  for (const auto &[text, message] : cases)
    EXPECT_THAT(errorOf(text), HasSubstr(message)) << text;
}

TEST(Experiment, RefusesASweepPastTheLimit) {
  std::string text = "[args]\n";
  for (char name = 'a'; name <= 'z'; ++name)
    text += concat(name, " = [1, 2, 3, 4]\n");
  EXPECT_THAT(errorOf(text), HasSubstr("more than 10000 combinations"));
}

TEST(Experiment, ASweepKeepsAVariableTheSameInEveryArgument) {
  const TuneRequest options = parseExperiment(R"(
      sweep = { m = [1, 2], k = 8 }
      args = { a = "{m}x{k}", n = [0.5, true], c = "{ m }" }
      [[input]]
      path = "x.mlir"
      sweep.m = 3
      args.n = "0..9")",
                                              "e.toml")
                                  .tune;
  EXPECT_THAT(options.experiment->common.argumentSets,
              ElementsAre(Words{"a=1x8", "n=0.5", "c=1"}, Words{"a=1x8", "n=true", "c=1"},
                          Words{"a=2x8", "n=0.5", "c=2"}, Words{"a=2x8", "n=true", "c=2"}));
  EXPECT_THAT(options.experiment->groups.at(0).argumentSets,
              ElementsAre(Words{"a=3x8", "c=3", "n=0..9"}));
}

TEST(Experiment, ReadsBackWhatItPrints) {
  TuneRequest options;
  options.machine.target = "cuda:sm_80";
  options.machine.timer = GpuTimer::Events;
  options.precision = Precision::Tf32;
  options.search = {.strategy = "random",
                    .seed = INT64_MAX,
                    .trials = 7,
                    .time = Seconds(90.5),
                    .knobs = {{"*", {"default"}, ""}, {"order", {"0.1", "1.0"}, ""}},
                    .timing = {.minSamples = 2, .maxSamples = 3, .seconds = 1e-5},
                    .hopeless = 1.5};
  const Source source{"a \"b\"\\\n'\u00e9.mlir", "f", {"%x=3x4", "%x=0..9"}};
  const std::string text = printExperiment(options, {source});
  const TuneRequest read = parseExperiment(text, "e.toml").tune;
  EXPECT_EQ(printExperiment(read, {source}), text);
  EXPECT_EQ(read.search.timing.seconds, 1e-5);
  EXPECT_EQ(read.experiment->groups.at(0).patterns.at(0).text, source.path);
  EXPECT_THAT(read.experiment->groups.at(0).argumentSets, ElementsAre(source.arguments));
}

/// `tile` applies only with route=tiled, and tile=8 rules out unroll=4.
Space tiledSpace() {
  const Condition isTiled = Condition::is("route", {"tiled"});
  return Space(
      {{"route", {"plain", "tiled"}, {}}, {"tile", {2, 4, 8}, isTiled}, {"unroll", {1, 2, 4}, {}}},
      {{0, 0, 2}}, [](const Config &config) {
        return config == Config{{1, 2, 2}} ? std::optional<std::string>("too big") : std::nullopt;
      });
}

Words linesWithin(const std::vector<KnobLimit> &limits) {
  const Space space = narrow(tiledSpace(), limits).value();
  EXPECT_FALSE(space.whyIllegal(space.defaultConfig()));
  const auto all = makeStrategy("exhaustive", space, {});
  Words lines;
  while (const std::optional<Config> config = all->ask())
    lines.push_back(space.print(*config));
  std::ranges::sort(lines);
  return lines;
}

TEST(Narrow, KeepsConditionsAndConstraints) {
  EXPECT_THAT(linesWithin({{"route", {"tiled"}, ""}, {"tile", {"8", "64"}, ""}}),
              ElementsAre("route=tiled,tile=8,unroll=1", "route=tiled,tile=8,unroll=2"));
  EXPECT_THAT(linesWithin({{"*", {"default"}, ""}, {"route", {"any"}, ""}}),
              ElementsAre("route=plain,unroll=4", "route=tiled,tile=2,unroll=4"));
  const std::vector<KnobLimit> impossible{
      {"route", {"tiled"}, ""}, {"tile", {"8"}, ""}, {"unroll", {"4"}, ""}};
  EXPECT_FALSE(narrow(tiledSpace(), impossible));
}

} // namespace
} // namespace lowtune
