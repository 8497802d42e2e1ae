// Transform scripts as spaces, and what upstream's interpreter makes of a selected one.
#include "core/Error.h"
#include "core/import/Context.h"
#include "core/recipe/Recipe.h"

#include "mlir/IR/BuiltinOps.h"
#include "mlir/Parser/Parser.h"

#include <gmock/gmock.h>

namespace lowtune {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;

Recipe::Situation anywhere() { return {}; }

/// `body` starts on line 2, in a sequence whose argument is %root.
std::string scriptOf(const std::string &body, const std::string &others = "",
                     const std::string &attributes = "") {
  return "!op = !transform.any_op !p = !transform.any_param !i = !transform.param<i64> "
         "module attributes {transform.with_named_sequence" +
         attributes + "} { transform.named_sequence @__transform_main(%root: !op) {\n" + body +
         "\ntransform.yield }\n" + others + "}\n";
}

std::string knob(const std::string &name, const std::string &options, const char *type = "!i") {
  return concat('%', name, " = transform.tune.knob<\"", name, "\"> options = ", options, " -> ",
                type, '\n');
}

std::string show(const std::string &name, const char *type = "!i") {
  return concat("transform.annotate %root \"test.", name, "\" = %", name, " : !op, ", type, '\n');
}

/// A constraint on %a and %b, which are %x and %y inside, that yields %r as %c.
std::string constraint(const std::string &body, const char *type = "!smt.int") {
  return concat("%c = transform.smt.constrain_params(%a, %b) : (!i, !i) -> !p {"
                "^bb0(%x: !smt.int, %y: !smt.int): %zero = smt.int.constant 0\n",
                body, "\nsmt.yield %r : ", type, " }\n");
}

std::unique_ptr<Recipe> parse(const std::string &text) { return parseScript({"/s.mlir", text}); }

/// "name=1|2 if condition" for each knob.
std::vector<std::string> knobsOf(const std::string &text) {
  const Space space = parse(text)->space(anywhere());
  std::vector<std::string> lines;
  for (const Knob &k : space.knobs()) {
    const std::string when = toString(k.condition);
    lines.push_back(toString(Condition::is(k.name, k.values)) +
                    (when == "always" ? "" : " if " + when));
  }
  return lines;
}

/// The attributes that the selected script puts on its payload, or why the config is illegal.
std::string outcome(const Recipe &recipe, const std::string &line) {
  const Space space = recipe.space(anywhere());
  const Config config = space.parse(line);
  if (const auto reason = space.whyIllegal(config))
    return *reason;
  const auto context = makeContext();
  auto module =
      mlir::parseSourceString<mlir::ModuleOp>(recipe.select(anywhere(), config), &*context);
  if (!module)
    return "the selected script does not parse";
  if (const auto errors = runPipeline(*module, "transform-interpreter"))
    return *errors;
  std::string text;
  llvm::raw_string_ostream stream(text);
  for (const mlir::NamedAttribute found : (*module)->getAttrs())
    if (llvm::StringRef name = found.getName(); name.consume_front("test."))
      stream << (text.empty() ? "" : "; ") << name << " = " << found.getValue();
  return text;
}

std::vector<std::string> exclusionsOf(const Recipe &recipe) {
  std::vector<std::string> lines;
  for (const Exclusion &exclusion : recipe.exclusions(anywhere()))
    lines.push_back(exclusion.settings + ": " + exclusion.reason);
  return lines;
}

std::string errorOf(const std::string &text) {
  try {
    parse(text);
  } catch (const InputError &error) {
    return error.what();
  }
  return "no error";
}

TEST(Script, TakesOptionsOfEveryKind) {
  const std::string text =
      scriptOf(knob("n", "[8, -1, 8]") + knob("flag", "[true, false]", "!p") +
               knob("sizes", "[[8, 8], array<i32: 16, 4>]", "!p") +
               knob("alike", R"([4, "4", 4 : i32])", "!p") + knob("dense", "array<i64: 3, 5>") +
               show("n") + show("flag", "!p") + show("sizes", "!p") + show("alike", "!p"));
  EXPECT_THAT(knobsOf(text), ElementsAre("n=8|-1", "flag=yes|no", "sizes=8x8|16x4",
                                         "alike=4|4_2|4_3", "dense=3|5"));
  EXPECT_EQ(outcome(*parse(text), "n=-1,flag=no,sizes=16x4,alike=4_2"),
            R"(alike = "4"; flag = false; n = -1 : i64; sizes = array<i32: 16, 4>)");
}

TEST(Script, GivesNamesThatSurviveAConfigLine) {
  const auto recipe = parse(scriptOf(R"(%a = transform.tune.knob<"m, n = k">
      options = ["a,b", "a=b", " a", "", 2.5, unit, f16, affine_map<(i) -> (i)>] -> !p)"));
  const Space space = recipe->space(anywhere());
  ASSERT_EQ(space.knobs().at(0).values.size(), 8);
  for (int choice = 0; choice < 8; ++choice) {
    const std::string line = space.print({{choice}});
    EXPECT_EQ(space.parse(line).choices, std::vector{choice});
    EXPECT_EQ(outcome(*recipe, line), "") << line;
  }
}

TEST(Script, ExpandsRanges) {
  const std::string text =
      scriptOf(knob("a", "{lower_bound = -9, upper_bound = 8, divisible_by = 4}") +
               knob("b", "{lower_bound = 4, upper_bound = 9223372036854775807, divides = 36}") +
               knob("c", "{options = [0, 6, 4, 5], divides = 12}") +
               knob("d", "{divides = 8, divisible_by = 2}", "!transform.param<i32>") +
               show("d", "!transform.param<i32>"));
  EXPECT_THAT(knobsOf(text), ElementsAre("a=-8|-4|0|4|8", "b=4|6|9|12|18|36", "c=6|4", "d=2|4|8"));
  EXPECT_EQ(outcome(*parse(text), "d=4"), "d = 4 : i32");
}

TEST(Script, KeepsWhatIsSelected) {
  const std::string text = scriptOf(R"(%a = transform.tune.knob<"a"> = 2 from options = [1, 2] -> !i
                  transform.tune.alternatives<"way"> selected_region = 1 {)" +
                                    knob("never", "[1, 2]") + "}, {" + knob("b", "[3, 4]") +
                                    show("b") + "}" + show("a"));
  EXPECT_THAT(knobsOf(text), ElementsAre("b=3|4"));
  EXPECT_EQ(outcome(*parse(text), "b=4"), "a = 2 : i64; b = 4 : i64");
}

TEST(Script, AppliesAKnobOnlyWithItsRegion) {
  const std::string text =
      scriptOf(
          R"(%r = transform.tune.alternatives<"outer"> -> !i {
           %one = transform.param.constant 1 -> !i
           transform.yield %one : !i
         }, {
           %s = transform.tune.alternatives<"inner"> -> !i {)" +
          knob("a", "[2, 3]") + "transform.yield %a : !i }, {" + knob("b", "[4, 5]") +
          R"(transform.yield %b : !i }
           transform.yield %s : !i
         }
         %five = transform.param.constant 5 -> !i
         transform.match.param.cmpi lt %r, %five : !i
      )" + show("r"));
  EXPECT_THAT(knobsOf(text),
              ElementsAre("outer=0|1", "inner=0|1 if outer=1", "a=2|3 if outer=1 and inner=0",
                          "b=4|5 if outer=1 and inner=1"));
  const auto recipe = parse(text);
  EXPECT_EQ(outcome(*recipe, "outer=0"), "r = 1 : i64");
  EXPECT_EQ(outcome(*recipe, "outer=1,a=3"), "r = 3 : i64");
  EXPECT_EQ(outcome(*recipe, "outer=1,inner=1"), "r = 4 : i64");
  EXPECT_THAT(exclusionsOf(*recipe), ElementsAre(testing::StartsWith(
                                         "outer=1 with inner=1 with b=5: /s.mlir:12 requires")));
}

TEST(Script, FollowsARegionThatAParamSelects) {
  const std::string text =
      scriptOf(knob("a", "[1, 0, 2]") +
               "transform.tune.alternatives<\"way\"> selected_region = %a : !i {}, {" +
               knob("b", "[3, 4]") + show("b") + "}");
  EXPECT_THAT(knobsOf(text), ElementsAre("a=1|0|2", "b=3|4 if a=1"));
  const auto recipe = parse(text);
  EXPECT_EQ(outcome(*recipe, "b=4"), "b = 4 : i64");
  EXPECT_EQ(outcome(*recipe, "a=0"), "");
  EXPECT_THAT(exclusionsOf(*recipe),
              ElementsAre("a=2: /s.mlir:3 requires a selected_region from 0 to 1"));
}

TEST(Script, SharesAKnobAmongOpsOfOneName) {
  const std::string use = "{" + knob("a", "[1, 2]") + show("a") + "}";
  const std::string text = scriptOf("transform.tune.alternatives<\"way\"> " + use + ", {}, " + use);
  EXPECT_THAT(knobsOf(text), ElementsAre("way=0|1|2", "a=1|2 if way=0 or way=2"));
  EXPECT_EQ(outcome(*parse(text), "way=2,a=2"), "a = 2 : i64");
}

TEST(Script, RulesOutWhatAConstraintDenies) {
  const auto recipe = parse(scriptOf(knob("a", "[10, 12, 16]") + knob("b", "[4, 3]") +
                                     constraint(R"(%rest = smt.int.mod %x, %y
                                                   %whole = smt.eq %rest, %zero : !smt.int
                                                   smt.assert %whole
                                                   %r = smt.int.div %x, %y)") +
                                     show("c", "!p")));
  const Space space = recipe->space(anywhere());
  EXPECT_EQ(space.print(space.defaultConfig()), "a=12,b=4");
  EXPECT_EQ(outcome(*recipe, "a=12,b=3"), "c = 4 : i64");
  EXPECT_EQ(outcome(*recipe, "a=16,b=3"),
            "/s.mlir:7 requires (a % b) == 0; the config has a=16 and b=3");
  EXPECT_THAT(exclusionsOf(*recipe),
              ElementsAre("some values of a, b: /s.mlir:7 requires (a % b) == 0"));
}

TEST(Script, ComputesAsSmtLibDefines) {
  const auto computing = [](const std::string &body, const char *type = "!smt.int") {
    return parse(scriptOf(knob("a", "[7, -7, 9223372036854775807]") + knob("b", "[2, -2, 0, 7]") +
                          constraint(body, type) + show("c", "!p")));
  };
  const auto quotient = computing("%r = smt.int.div %x, %y");
  EXPECT_EQ(outcome(*quotient, "a=7,b=-2"), "c = -3 : i64");
  EXPECT_EQ(outcome(*quotient, "a=-7,b=2"), "c = -4 : i64");
  EXPECT_EQ(outcome(*quotient, "a=-7,b=-2"), "c = 4 : i64");
  EXPECT_THAT(outcome(*quotient, "b=0"), HasSubstr("a / b, which divides by zero"));
  EXPECT_EQ(outcome(*computing("%r = smt.int.mod %x, %y"), "a=-7,b=-2"), "c = 1 : i64");

  const auto sum = computing(R"(%p = smt.int.mul %x, %y, %y
                                %d = smt.int.sub %p, %y
                                %m = smt.int.abs %d
                                %r = smt.int.add %m, %x, %y)");
  EXPECT_EQ(outcome(*sum, "a=-7,b=2"), "c = 25 : i64");
  EXPECT_THAT(outcome(*sum, "a=9223372036854775807"), HasSubstr("overflows 64 bits"));

  const auto guarded = computing(R"(%none = smt.eq %y, %zero : !smt.int
                                    %q = smt.int.div %x, %y
                                    %large = smt.int.cmp ge %q, %y
                                    %either = smt.or %none, %large
                                    smt.assert %either
                                    %r = smt.ite %none, %x, %q : !smt.int)");
  EXPECT_EQ(outcome(*guarded, "b=0"), "c = 7 : i64");
  EXPECT_THAT(outcome(*guarded, "b=7"), HasSubstr("requires (b == 0) or ((a / b) >= b)"));

  const auto logic = computing(R"(%apart = smt.distinct %x, %y, %zero : !smt.int
                                  %less = smt.int.cmp lt %x, %y
                                  %true = smt.constant true
                                  %not = smt.not %less
                                  %both = smt.and %not, %true
                                  %then = smt.implies %apart, %both
                                  %r = smt.xor %then, %true)",
                               "!smt.bool");
  EXPECT_EQ(outcome(*logic, "a=-7,b=2"), "c = true");
  EXPECT_EQ(outcome(*logic, "a=-7,b=0"), "c = false");
  EXPECT_EQ(outcome(*logic, "a=7,b=2"), "c = false");
}

TEST(Script, ComputesForEachCallerOfASequence) {
  const auto recipe =
      parse(scriptOf(knob("a", "[2, 3]") +
                         R"(%b = transform.include @outer failures(propagate) (%a) : (!i) -> !i
             %c = transform.include @outer failures(propagate) (%b) : (!i) -> !i
          )" + show("b") +
                         show("c"),
                     R"(transform.named_sequence @outer(%a: !i {transform.readonly}) -> !i {
           %r = transform.include @scale failures(propagate) (%a) : (!i) -> !i
           transform.yield %r : !i
         }
         transform.named_sequence @scale(%a: !i {transform.readonly}) -> !i {)" +
                         knob("by", "[10, 100]") + R"(
           %r = "transform_smt_ext.constrain_params"(%a, %by) ({
           ^bb0(%x: !smt.int, %y: !smt.int):
             %p = smt.int.mul %x, %y
             smt.yield %p : !smt.int
           }) : (!i, !i) -> !i
           transform.yield %r : !i
         })"));
  EXPECT_EQ(outcome(*recipe, "a=3,by=100"), "b = 300 : i64; c = 30000 : i64");
}

TEST(Script, LeavesAComparisonWhoseFailureIsCaught) {
  const auto recipe = parse(scriptOf(knob("a", "[1, 2]") + knob("b", "[1]") + R"(
      transform.sequence %root : !op failures(suppress) {
      ^bb0(%inner: !op):
        transform.match.param.cmpi eq %a, %b : !i
      })" + show("a")));
  EXPECT_EQ(outcome(*recipe, "a=2"), "a = 2 : i64");
}

TEST(Script, FindsTheEntry) {
  const std::string sequence = "transform.named_sequence @mine(%root: !op) {" +
                               knob("a", "[1, 2]") + show("a") + "transform.yield }";
  const std::string aliases = "!op = !transform.any_op\r\n!i = !transform.param<i64>\r\n";
  for (const std::string &text :
       {"\xEF\xBB\xBF" + aliases + sequence,
        aliases + "module { func.func @payload() { return } module {" + sequence + "}}"}) {
    const auto recipe = parse(text);
    EXPECT_EQ(outcome(*recipe, "a=2"), "a = 2 : i64");
    EXPECT_THAT(recipe->select(anywhere(), {{0}}), Not(HasSubstr("payload")));
  }
}

TEST(Script, ReadsToolsAndTakesTheirOps) {
  const std::string body =
      knob("a", "[1, 2]") + R"(%r = "transform.my.tile"(%root, %a) : (!op, !i) -> !op
                               transform.print %r : !op)";
  EXPECT_THAT(errorOf(scriptOf(body)), HasSubstr("/s.mlir:3: unknown op 'transform.my.tile'"));
  const auto recipe = parse(scriptOf(body, "", R"(, lowtune.opt = "./my-opt", lowtune.timeout = 7,
      lowtune.pass_plugins = ["a.so", "b.so"], lowtune.dialect_plugins = "c.so",
      lowtune.reference = "my-lower")"));
  EXPECT_EQ(recipe->tools.opt, "./my-opt");
  EXPECT_THAT(recipe->tools.passPlugins, ElementsAre("a.so", "b.so"));
  EXPECT_THAT(recipe->tools.dialectPlugins, ElementsAre("c.so"));
  EXPECT_EQ(recipe->tools.reference, "my-lower");
  EXPECT_EQ(recipe->compileSeconds, 7);
  EXPECT_THAT(recipe->select(anywhere(), {{1}}),
              testing::AllOf(HasSubstr("transform.my.tile"), HasSubstr("selected = 2"),
                             Not(HasSubstr("lowtune"))));
}

TEST(Script, HasOneTextForOneMeaning) {
  const std::string text = parse(scriptOf(knob("a", "[1, 2]")))->canonicalText();
  EXPECT_EQ(parse(scriptOf("// why\r\n" + knob("a", "[1,2]")))->canonicalText(), text);
  EXPECT_NE(parse(scriptOf(knob("a", "[1, 3]")))->canonicalText(), text);
  EXPECT_NE(parse(scriptOf(knob("a", "[1, 2]"), "", R"(, lowtune.opt = "o")"))->canonicalText(),
            text);
}

TEST(Script, NamesEachFault) {
  const std::string two = knob("a", "[1]") + knob("b", "[1]");
  const std::string empty = "(%root: !transform.any_op) { transform.yield }\n";
  const std::vector<std::pair<std::string, std::string>> faults = {
      {"", "/s.mlir: has no sequence to start from"},
      {"transform.named_sequence @f" + empty + "transform.named_sequence @g" + empty,
       "/s.mlir:2: both @g and @f at /s.mlir:1"},
      {"transform.named_sequence @f() { transform.yield }", ":1: the entry @f takes 0 arguments"},
      {scriptOf("transform.tile %root"), ":2: unknown op 'transform.tile'"},
      {scriptOf(knob("a", "[1")), ":2: expected"},
      {scriptOf(knob("a", "[]")), ":2: the knob \"a\" has no value"},
      {scriptOf(knob("a", "4")), ":2: the knob \"a\" has the options 4"},
      {scriptOf(knob("a", "{lower_bound = 1}")), "has no end of values"},
      {scriptOf(knob("a", "{lower = 1}")), "has the unknown key 'lower'"},
      {scriptOf(knob("a", "{divides = 0}")), "not positive"},
      {scriptOf(knob("a", "{divides = 9223372036854775807}")), "the limit is"},
      {scriptOf(
           knob("a", "{lower_bound = -9223372036854775808, upper_bound = 9223372036854775807}")),
       "has more than 4096 values"},
      {scriptOf(knob("a", "{divides = 256}", "!transform.param<i8>")),
       "128, which does not fit i8"},
      {scriptOf(knob("a", "[1]") + "%b = transform.tune.knob<\"a\"> options = [2] -> !i"),
       ":3: the knob a is also declared at /s.mlir:2"},
      {scriptOf(two + constraint("%r = smt.declare_fun : !smt.int")),
       ":5: cannot evaluate smt.declare_fun"},
      {scriptOf(two + constraint("%r = smt.int.constant 99999999999999999999")),
       ":5: the constant does not fit"},
      {scriptOf(knob("a", "[1]") + "%b = transform.num_associations %root : (!op) -> !i\n" +
                constraint("%r = smt.int.abs %x")),
       ":4: param 2 of the constraint is no integer that knobs and constants fix"},
      {scriptOf("transform.include @gone failures(propagate) () : () -> ()"), ":2: "},
      {scriptOf("transform.include @__transform_main failures(propagate) (%root) : (!op) -> ()"),
       "/s.mlir:"},
      {scriptOf("", "", ", lowtune.timeout = 0"), ":1: lowtune.timeout is 0"},
      {scriptOf("", "", ", lowtune.opt = 1"), "where a string belongs"},
      {scriptOf("", "", ", lowtune.plugins = []"), "unknown attribute lowtune.plugins"}};
  for (const auto &[text, expected] : faults)
    EXPECT_THAT(errorOf(text), HasSubstr(expected)) << text;
}

} // namespace
} // namespace lowtune
