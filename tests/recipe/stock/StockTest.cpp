// The facts of the legality analysis, and the routes of the stock recipe.
#include "core/Error.h"
#include "core/recipe/RecipeCompiler.h"
#include "tests/compiler/Harness.h"

#include <gmock/gmock.h>
#include <set>

namespace lowtune {
namespace {

using testing::HasSubstr;

Program withStock(const ImportRequest &request) {
  return loadProgram(request, Precision::Default, readRecipe(stockRecipe, {}));
}

class Facts {
public:
  static Facts ofFile(const std::string &path) {
    return Facts(withStock({.path = LOWTUNE_SOURCE_DIR "/" + path}));
  }
  static Facts ofTrap(const std::string &name) {
    return ofFile("tests/inputs/traps/" + name + ".mlir");
  }
  /// Of a function of %a and %b, whose body starts on line 2. $M is their type.
  static Facts ofBody(const std::string &body, const std::string &type = "memref<64x64xi32>") {
    const std::string text = "func.func @f(%a: $M, %b: $M) {\n" + body + "\nreturn }";
    return Facts(withStock({.path = "f.mlir", .contents = fillIn(text, {{'M', type}})}));
  }

  std::int64_t operator[](const std::string &name) const { return facts.at(name).value; }
  const std::string &why(const std::string &name) const { return facts.at(name).reason; }

private:
  explicit Facts(const Program &program) {
    for (const Fact &fact : program.tasks.front().recipe->facts)
      facts[fact.name] = fact;
  }

  std::map<std::string, Fact> facts;
};

TEST(Facts, AProductMayBeReorderedInEveryWay) {
  const Facts facts = Facts::ofTrap("prime_extents");
  EXPECT_EQ(facts["tileable"], 3);
  EXPECT_EQ(facts["permutable"], 3);
  EXPECT_EQ(facts["parallel_depth"], 2);
  EXPECT_EQ(facts["launch_depth"], 3);
  EXPECT_EQ(facts["jam_trips"], 31);
  EXPECT_EQ(facts["divisor1"], 43);
  EXPECT_EQ(facts["vector_trips"], 0);
}

TEST(Facts, AConvolutionKeepsTheOrderOfItsSum) {
  const Facts facts = Facts::ofFile("configs/kernels/conv_3x3_14.mlir");
  EXPECT_EQ(facts["tileable"], 3);
  EXPECT_EQ(facts["sinkable"], 1);
  EXPECT_EQ(facts["permutable"], 1);
  EXPECT_EQ(facts["parallel_depth"], 3);
  EXPECT_EQ(facts["linalg_launches"], 1);
}

TEST(Facts, AWavefrontIsNeitherTiledNorSwapped) {
  const Facts facts = Facts::ofTrap("wavefront_stencil");
  EXPECT_EQ(facts["tileable"], 1);
  EXPECT_EQ(facts["permutable"], 1);
  EXPECT_EQ(facts["launch_depth"], 0);
  EXPECT_THAT(facts.why("tileable"), HasSubstr("wavefront_stencil.mlir:4 has a loop that carries"));
}

TEST(Facts, ASequentialOuterLoopLeavesOnlyTheScfRoute) {
  for (const char *name : {"carried_recurrence", "memory_reduction", "time_stepped_stencil"}) {
    const Facts facts = Facts::ofTrap(name);
    EXPECT_EQ(facts["parallel_depth"], 0) << name;
    EXPECT_GE(facts["launch_depth"], 1) << name;
  }
}

TEST(Facts, OnlyTheOuterLoopOfAnImperfectNestIsLaunched) {
  const Facts facts = Facts::ofTrap("imperfect_nest");
  EXPECT_EQ(facts["parallel_depth"], 1);
  EXPECT_EQ(facts["launch_depth"], 1);
}

TEST(Facts, AGatherIsParallelAndAScatterIsNot) {
  EXPECT_EQ(Facts::ofTrap("indirect_gather")["parallel_depth"], 2);
  EXPECT_EQ(Facts::ofTrap("scatter_histogram")["parallel_depth"], 0);
  EXPECT_EQ(Facts::ofTrap("shared_alloca_accumulator")["parallel_depth"], 0);
}

TEST(Facts, MlirMissesViewsAndElseBranches) {
  EXPECT_THAT(Facts::ofTrap("aliasing_views").why("transparent"), HasSubstr("under another name"));
  const Facts facts = Facts::ofBody(R"(affine.for %i = 0 to 64 {
    affine.if affine_set<(i) : (i == 0)>(%i) {} else {
      %v = affine.load %a[%i - 1, 0] : $M
      affine.store %v, %a[%i, 0] : $M
    }})");
  EXPECT_EQ(facts["transparent"], 0);
  EXPECT_EQ(facts["parallel_depth"], 0);
  EXPECT_THAT(facts.why("transparent"), HasSubstr("f.mlir:4 is in an else branch"));
}

TEST(Facts, AViewThatMovesHidesItsDependences) {
  const Facts facts = Facts::ofBody(R"(affine.for %i = 0 to 32 {
    %back = affine.apply affine_map<(i) -> (32 - i)>(%i)
    %row = memref.subview %a[0, %back] [1, 32] [1, 1] : $M to memref<32xi32, strided<[1], offset: ?>>
    %v = affine.load %b[%i, 0] : $M
    affine.store %v, %row[%i] : memref<32xi32, strided<[1], offset: ?>>
  })");
  EXPECT_EQ(facts["transparent"], 0);
  EXPECT_EQ(facts["parallel_depth"], 0);
}

std::int64_t vectorTrips(const std::string &bounds, const std::string &subscript,
                         const std::string &type = "memref<64xi32>") {
  return Facts::ofBody(concat("affine.for %i = ", bounds, " {\n%v = affine.load %a[", subscript,
                              "] : $M\naffine.store %v, %b[%i] : $M }"),
                       type)["vector_trips"];
}

TEST(Facts, VectorsNeedUnitStridesAndNoTailWithinTheBuffer) {
  EXPECT_EQ(vectorTrips("3 to 64", "%i - 1"), 0);
  EXPECT_EQ(vectorTrips("0 to 60", "%i + 1"), 60);
  EXPECT_EQ(vectorTrips("0 to 32", "%i * 2"), 1);
  EXPECT_EQ(vectorTrips("0 to 64", "63 - %i"), 1);
  EXPECT_EQ(vectorTrips("0 to 64 step 2", "%i"), 1);
  EXPECT_EQ(vectorTrips("0 to 64", "%i", "memref<64xi1>"), 1);
  EXPECT_EQ(Facts::ofTrap("zero_trip")["vector_trips"], 1);
}

TEST(Facts, NoVectorHoldsATriangle) {
  const Facts facts = Facts::ofBody(R"(affine.for %i = 0 to 64 { affine.for %j = 0 to 8 {
    affine.for %k = 0 to affine_map<(j) -> (j)>(%j) {
      %v = affine.load %a[%k, %i] : $M
      affine.store %v, %b[%j, %i] : $M
    }}})");
  EXPECT_EQ(facts["vector_trips"], 1);
}

TEST(Facts, LoopsThatMayNotRunLimitHoistingAndUnrolling) {
  EXPECT_EQ(Facts::ofTrap("zero_trip")["hoistable"], 0);
  auto upTo = [](int end) {
    return Facts::ofBody(concat("affine.for %i = 0 to ", end, R"( {
      affine.for %j = affine_map<(i) -> (i + 1)>(%i) to 4 {
        %v = affine.load %a[%i, %j] : $M
        affine.store %v, %b[%i, %j] : $M
      }})"));
  };
  EXPECT_EQ(upTo(4)["unrollable"], 1);
  EXPECT_EQ(upTo(5)["unrollable"], 0);
  EXPECT_EQ(upTo(5)["hoistable"], 1);
}

TEST(Facts, ABranchWithAResultIsNotHoisted) {
  EXPECT_THAT(Facts::ofFile("tests/inputs/kinds/optional_bias.mlir").why("hoistable"),
              HasSubstr("optional_bias.mlir:9 has scf.if"));
}

TEST(Facts, ValuesThatTradePlacesAreNotUnrolled) {
  EXPECT_EQ(Facts::ofFile("tests/inputs/kinds/swaps_and_scans.mlir")["unrollable"], 0);
  EXPECT_EQ(Facts::ofTrap("iter_args_reduction")["unrollable"], 1);
}

TEST(Facts, DataDoNotDecideWhichLaunchesRun) {
  EXPECT_EQ(Facts::ofFile("tests/inputs/kinds/runtime_bounds.mlir")["launch_depth"], 0);
}

void expectFourRoutes(const std::string &text, const Target &target, const std::string &knobs) {
  const Program program = withStock({.path = "matmul.mlir", .contents = text});
  const Task &task = program.tasks.front();
  const Space space = spaceOf(task, target);
  const Oracle oracle(loadText(text));
  std::set<std::string> pipelines;
  for (const char *conversion : {"affine", "scf"})
    for (const char *indexing : {"affine", "memref"}) {
      const Config config =
          space.parse(concat("conversion=", conversion, ",indexing=", indexing, ",", knobs));
      ASSERT_EQ(space.whyIllegal(config), std::nullopt);
      EXPECT_EQ(oracle.faultOf(program, target, {space.print(config)}), "");
      pipelines.insert(handBack(task, target, space.print(config), "matmul").recipe);
    }
  EXPECT_EQ(pipelines.size(), 4);
}

TEST(StockRecipe, AllFourRoutesRunAMatmul) {
  const std::string loops = R"(
    func.func @f(%a: memref<16x8xf32>, %b: memref<8x32xf32>, %c: memref<16x32xf32>) {
      affine.for %i = 0 to 16 { affine.for %j = 0 to 32 { affine.for %k = 0 to 8 {
        %x = affine.load %a[%i, %k] : memref<16x8xf32>
        %y = affine.load %b[%k, %j] : memref<8x32xf32>
        %z = affine.load %c[%i, %j] : memref<16x32xf32>
        %p = arith.mulf %x, %y : f32
        %s = arith.addf %z, %p : f32
        affine.store %s, %c[%i, %j] : memref<16x32xf32>
      }}}
      return
    })";
  const std::string linalg = R"(
    func.func @f(%a: tensor<16x8xf32>, %b: tensor<8x32xf32>, %c: tensor<16x32xf32>)
        -> tensor<16x32xf32> {
      %r = linalg.matmul ins(%a, %b : tensor<16x8xf32>, tensor<8x32xf32>)
                         outs(%c : tensor<16x32xf32>) -> tensor<16x32xf32>
      return %r : tensor<16x32xf32>
    })";
  for (const std::string &text : {loops, linalg}) {
    expectFourRoutes(text, cpu, "tile0=4,tile1=16");
    expectFourRoutes(text, gpu(90), "block_dims=2,thread_dims=2,block0=4,block1=16");
  }
}

} // namespace
} // namespace lowtune
