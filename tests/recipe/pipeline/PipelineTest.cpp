// The language of pipelines: their knobs, steps, constraints and errors.
#include "core/recipe/Recipe.h"
#include "core/recipe/pipeline/PassList.h"
#include "lowtune/values/Errors.h"

#include <gmock/gmock.h>

#include <map>
#include <set>

namespace lowtune {
namespace {

using testing::ElementsAre;
using testing::FieldsAre;
using testing::HasSubstr;

struct Pipeline {
  explicit Pipeline(const std::string &text, const Target &target = {.threads = 2})
      : recipe(parsePipeline({"r.toml", text}, {"tileable", "depth"})), situation{target, facts},
        space(recipe->space(situation)) {}

  std::string passes(const std::string &config) const {
    return recipe->select(situation, space.parse(config));
  }
  std::string condition(const char *knob) const {
    return toString(space.knobs()[space.find(knob).value()].condition);
  }

  const std::vector<Fact> facts{{"tileable", 0, "f.mlir:4 carries a dependence"}, {"depth", 3, ""}};
  std::unique_ptr<Recipe> recipe;
  Recipe::Situation situation;
  Space space;
};

std::string valueOf(const std::string &expression) {
  const std::string passes = Pipeline("pipeline = \"${" + expression + "}\"").passes("");
  return passes.substr(15, passes.size() - 16);
}

std::string errorOf(const std::string &text) {
  try {
    Pipeline{text};
  } catch (const InputError &error) {
    return error.what();
  }
  return "no error";
}

TEST(Pipeline, EvaluatesExpressions) {
  EXPECT_EQ(valueOf("1 + 2 * 3 - 4"), "3");
  EXPECT_EQ(valueOf("-7 / 2"), "-4");
  EXPECT_EQ(valueOf("-7 % 2"), "1");
  EXPECT_EQ(valueOf("min(depth, 5, 4) * max(threads, 1)"), "6");
  EXPECT_EQ(valueOf("'a' if cuda else 'b' if depth >= 3 and not tileable else 'c'"), "b");
  EXPECT_EQ(valueOf("1 == 2 || !(2 != 2)"), "1");
  EXPECT_EQ(valueOf("0 and 1 / 0"), "0");
}

TEST(Pipeline, NamesAndSubstitutesValues) {
  const Pipeline pipeline(R"toml(
      pipeline = "a{n=${n} f=${f} l=${l} s=${s}},${extra}"
      [knobs]
      n = [4, "16", 4]
      f = [false, true]
      l = [[8, 8], [16, 4]]
      s = ["2,1", "x"]
      extra = ["", "cse,func.func(licm{a=1})"])toml");
  EXPECT_EQ(pipeline.space.print(pipeline.space.defaultConfig()),
            "n=4,f=no,l=8x8,s=2x1,extra=none");
  EXPECT_EQ(pipeline.passes(""), "builtin.module(a{n=4 f=false l=8,8 s=2,1})");
  EXPECT_EQ(pipeline.passes("n=16,f=yes,l=16x4,s=x,extra=cse_func.func_licm_a_1"),
            "builtin.module(a{n=16 f=true l=16,4 s=x},cse,func.func(licm{a=1}))");
  EXPECT_EQ(pipeline.space.estimateSize(), 32);
}

TEST(Pipeline, JoinsSteps) {
  EXPECT_EQ(joinPasses({"func.func(cse,)", "", "builtin.module(func.func(licm), gpu.module())"}),
            "builtin.module(func.func(cse,licm))");
  EXPECT_EQ(joinPasses({"builtin.module(\n  a{x=1,2\n  y={p(q),r}},\r\n  b\n)"}),
            "builtin.module(a{x=1,2 y={p(q),r}},b)");
  EXPECT_EQ(joinPasses({"a{text=\"),(\"}"}), "builtin.module(a{text=\"),(\"})");
}

constexpr const char *routes = R"toml(
    pipeline = [
      { when = "route == 'scf' and tiled", passes = "tile{n=${tile}}" },
      { when = "route == 'affine' or (tiled and tile > 4)", passes = "unroll{n=${unroll}}" },
      { when = "cuda", passes = "map{n=${blocks}}" },
    ]
    constraints = ["tile % unroll == 0", "blocks > 9"]
    [knobs]
    route = ["affine", "scf"]
    tiled = [false, true]
    tile = [4, 6, 8]
    unroll = [1, 3]
    blocks = [1, 2])toml";

TEST(Pipeline, AKnobAppliesWhereItCanChangeThePasses) {
  const Pipeline pipeline(routes);
  EXPECT_EQ(pipeline.condition("route"), "always");
  EXPECT_EQ(pipeline.condition("tiled"), "route=scf");
  EXPECT_EQ(pipeline.condition("tile"), "route=scf and tiled=yes");
  EXPECT_FALSE(pipeline.space.find("blocks"));
  // Nothing is lost, and nothing is there twice. Rules on `blocks` and an idle `tile` lapse.
  std::map<std::string, std::set<std::string>> configs;
  std::mt19937_64 random(13); // NOLINT(bugprone-random-generator-seed)
  for (int i = 0; i < 500; ++i) {
    const std::string line = pipeline.space.print(pipeline.space.sample(random));
    configs[pipeline.passes(line)].insert(line);
  }
  std::vector<std::string> all;
  for (const auto &[passes, lines] : configs) {
    EXPECT_EQ(lines.size(), 1U) << passes;
    all.push_back(passes.substr(14));
  }
  EXPECT_THAT(all,
              ElementsAre("()", "(tile{n=4})", "(tile{n=6},unroll{n=1})", "(tile{n=6},unroll{n=3})",
                          "(tile{n=8},unroll{n=1})", "(unroll{n=1})", "(unroll{n=3})"));
}

TEST(Pipeline, SaysWhatIsRuledOut) {
  const Pipeline pipeline(R"toml(
      pipeline = "a{n=${tile} m=${12 / split}}"
      constraints = [{ rule = "tile == 0 or tileable", why = "tiling is unsafe" },
                     "tile + split != 5", "depth > 0"]
      [knobs]
      tile = [4, 0, 2]
      split = [0, 1, 3])toml");
  EXPECT_EQ(pipeline.space.print(pipeline.space.defaultConfig()), "tile=0,split=1");
  EXPECT_THAT(*pipeline.space.whyIllegal(pipeline.space.parse("split=0")),
              HasSubstr("r.toml:2: in this step it divides by 0"));
  EXPECT_THAT(
      pipeline.recipe->exclusions(pipeline.situation),
      ElementsAre(FieldsAre("tile=4|2", "tiling is unsafe: f.mlir:4 carries a dependence"),
                  FieldsAre("some values of tile, split", "r.toml:4 requires tile + split != 5")));
}

TEST(Pipeline, MayHaveNoLegalConfig) {
  const Pipeline pipeline(routes, {.kind = TargetKind::Cuda, .sm = 90});
  EXPECT_TRUE(pipeline.space.whyIllegal(pipeline.space.defaultConfig()));
}

TEST(Pipeline, KeepsItsIdentityThroughCommentsAndSpacing) {
  auto textOf = [](const char *text) { return Pipeline(text).recipe->canonicalText(); };
  const std::string plain = textOf("pipeline = 'a,b{n=${n}}'\n[knobs]\nn = [1, 2]");
  EXPECT_EQ(textOf("\xEF\xBB\xBF# tiles\r\npipeline='''\r\n builtin.module(a,\r\n b{n=${n}})'''\r\n"
                   "knobs.n=[1,2,]\r\n"),
            plain);
  EXPECT_NE(textOf("pipeline = 'a,b{n=${n}}'\n[knobs]\nn = [1, 3]"), plain);
  EXPECT_NE(textOf("pipeline = 'b{n=${n}},a'\n[knobs]\nn = [1, 2]"), plain);
}

TEST(Pipeline, SkipsComments) {
  const Pipeline pipeline(R"(pipeline = '''
    # it's tiled first {
    func.func(a{path=x//y map=#m}, // b{n=${gone}},
              c), \
    d
  ''')");
  EXPECT_EQ(pipeline.passes(""), "builtin.module(func.func(a{path=x//y map=#m},c),d)");
}

TEST(Pipeline, NamesTheCauseOfAnError) {
  const std::pair<const char *, const char *> cases[] = {
      {"", "r.toml: has no pipeline"},
      {"inputs = ['a.mlir']", "is an experiment file"},
      {"pipline = 'a'", "r.toml:1: there is no key 'pipline'; did you mean 'pipeline'?"},
      {"[knobs]\nn = [1]\npipeline = 'a'", "r.toml:3: pipeline belongs above [knobs]"},
      {"pipeline = '--cse --canonicalize'", "not as flags"},
      {"pipeline = '${tiel}'\nknobs.tile = [1]", "no knob or fact 'tiel'; did you mean 'tile'?"},
      {"pipeline = 'a{n=$n}'\nknobs.n = [1]", "r.toml:2: the pipeline does not use the knob 'n'"},
      {"pipeline = '${n'\nknobs.n = [1]", "a ${ has no }"},
      {"pipeline = '${n}'\nknobs.n = []", "is an empty list"},
      {"pipeline = '${n}'\nknobs.n = ['1,2', '1 2']", "would both be called 1x2"},
      {"pipeline = '${threads}'\nknobs.threads = [1]", "lowtune's own variable"},
      {"pipeline = [{when = 'n = 1', passes = 'a'}]\nknobs.n = [1]", "expected an operator"},
      {"pipeline = [{when = \"r == 'sfc'\", passes = 'a'}]\nknobs.r = ['scf']",
       "r is never the word 'sfc'"},
      {"pipeline = [{when = 'true'}]", "this step has no passes"},
      {"pipeline = 'a'\nconstraints = ['(1']", "r.toml:2: in '(1': expected ) at the end"}};
  for (const auto &[text, message] : cases)
    EXPECT_THAT(errorOf(text), HasSubstr(message));
}

} // namespace
} // namespace lowtune
