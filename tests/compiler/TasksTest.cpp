// What a task's key depends on, which configs are illegal, and that compiling is repeatable.
#include "core/Error.h"
#include "core/GpuLimits.h"
#include "tests/compiler/Harness.h"
#include "tests/compiler/RandomPrograms.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <set>

namespace lowtune {
namespace {

Task taskOf(const std::string &text, Precision precision = Precision::Default) {
  const Program program = loadText(text, precision);
  EXPECT_EQ(program.tasks.size(), 1U) << text;
  return program.tasks.at(0);
}

void expectOneKey(const std::vector<std::string> &texts) {
  const Task first = taskOf(texts.front());
  for (const std::string &text : texts) {
    const Task task = taskOf(text);
    EXPECT_EQ(task.key, first.key) << text << "\n" << task.source << first.source;
  }
}

std::string onMemrefs(const std::string &body) {
  return fillIn(R"(
func.func @product(%a: $A, %b: $B, %c: $C) {
  %zero = arith.constant 0.0 : f32
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %m_end = arith.constant 24 : index
  %n_end = arith.constant 40 : index
  %k_end = arith.constant 56 : index
)" + body + "\n  return\n}",
                {{'A', "memref<24x56xf32>"},
                 {'B', "memref<56x40xf32>"},
                 {'C', "memref<24x40xf32>"}});
}

/// c += a b in every order of the loops, in affine and in scf.
std::vector<std::string> loopNests() {
  std::vector<std::string> nests;
  for (const bool affine : {true, false}) {
    std::string order = "kmn";
    do {
      std::string nest;
      for (const char loop : order)
        nest += affine ? concat("affine.for %", loop, " = 0 to %", loop, "_end {\n")
                       : concat("scf.for %", loop, " = %c0 to %", loop, "_end step %c1 {\n");
      const char *dialect = affine ? "affine" : "memref";
      nests.push_back(concat(nest, "%x = ", dialect, ".load %a[%m, %k] : $A\n%y = ", dialect,
                             ".load %b[%k, %n] : $B\n%z = ", dialect, ".load %c[%m, %n] : $C\n",
                             "%p = arith.mulf %x, %y : f32\n%s = arith.addf %z, %p : f32\n",
                             dialect, ".store %s, %c[%m, %n] : $C\n}}}"));
    } while (std::ranges::next_permutation(order).found);
  }
  return nests;
}

constexpr const char *namedOp = "linalg.matmul ins(%a, %b : $A, $B) outs(%c : $C)";
constexpr const char *genericOp = R"(
  linalg.generic {indexing_maps = [affine_map<(k, n, m) -> (m, k)>, affine_map<(k, n, m) -> (k, n)>,
                                   affine_map<(k, n, m) -> (m, n)>],
                  iterator_types = ["reduction", "parallel", "parallel"]}
      ins(%a, %b : $A, $B) outs(%c : $C) {
  ^bb0(%x: f32, %y: f32, %z: f32):
    %p = arith.mulf %x, %y : f32
    %s = arith.addf %z, %p : f32
    linalg.yield %s : f32
  })";

TEST(Key, IsTheSameForEveryFormOfAnAccumulatingMatmul) {
  std::vector<std::string> texts{onMemrefs(namedOp), onMemrefs(genericOp)};
  for (const std::string &nest : loopNests())
    texts.push_back(onMemrefs(nest));
  expectOneKey(texts);
}

TEST(Key, IsTheSameForEveryFormOfAMatmulFromZero) {
  const std::string fill = "linalg.fill ins(%zero : f32) outs(%c : $C)\n";
  std::vector<std::string> texts{plainMatmul(24, 40, 56), onMemrefs(fill + namedOp),
                                 onMemrefs(fill + genericOp), R"(
func.func @tosa(%a: tensor<1x24x56xf32>, %b: tensor<1x56x40xf32>) -> tensor<1x24x40xf32> {
  %zp = "tosa.const"() <{values = dense<0.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %c = tosa.matmul %a, %b, %zp, %zp
      : (tensor<1x24x56xf32>, tensor<1x56x40xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x24x40xf32>
  return %c : tensor<1x24x40xf32>
})",
                                 onMemrefs(R"(
  affine.for %n = 0 to 40 {
    affine.for %m = 0 to 24 {
      %sum = affine.for %k = 0 to 56 iter_args(%z = %zero) -> f32 {
        %x = affine.load %a[%m, %k] : $A
        %y = affine.load %b[%k, %n] : $B
        %p = arith.mulf %x, %y : f32
        %s = arith.addf %z, %p : f32
        affine.yield %s : f32
      }
      affine.store %sum, %c[%m, %n] : $C
    }
  })")};
  for (const std::string &nest : loopNests())
    texts.push_back(onMemrefs(fill + nest));
  expectOneKey(texts);
}

TEST(Key, IgnoresNamesAndWeights) {
  const char *layer = R"(
func.func @$N(%$N: tensor<9x2xf32>, %y: tensor<9x3xf32>) -> tensor<9x3xf32> {
  %w = arith.constant dense<$W> : tensor<2x3xf32>
  %r = linalg.matmul ins(%$N, %w : tensor<9x2xf32>, tensor<2x3xf32>) outs(%y : tensor<9x3xf32>) -> tensor<9x3xf32>
  return %r : tensor<9x3xf32>
})";
  expectOneKey({fillIn(layer, {{'N', "first"}, {'W', "[[1., 2., 3.], [4., 5., 6.]]"}}),
                "\n\n" + fillIn(layer, {{'N', "other"}, {'W', "[[0., 1., 0.5], [7., 1., -2.]]"}})});
}

TEST(Key, DiffersByPrecisionAndShape) {
  std::set<std::string> keys{taskOf(plainMatmul(24, 40, 57)).key,
                             taskOf(plainMatmul(40, 24, 56)).key};
  for (const Precision precision : {Precision::Strict, Precision::Default, Precision::Tf32})
    keys.insert(taskOf(plainMatmul(24, 40, 56), precision).key);
  EXPECT_EQ(keys.size(), 5U);
}

/// Draws configs until one is illegal for `what`, which must then be refused with the same reason.
void expectLimit(const Task &task, int sm, const std::string &what, std::int64_t limit) {
  SCOPED_TRACE(what);
  const Space space = spaceOf(task, gpu(sm));
  const Space past(space.knobs(), space.defaultConfig(), [&](const Config &config) {
    return space.whyIllegal(config).value_or("").starts_with(what + ": ")
               ? std::nullopt
               : std::optional<std::string>("within the limit");
  });
  std::mt19937_64 random(sm);
  try {
    compileTask(task, gpu(sm), space.print(past.sample(random)));
    ADD_FAILURE() << "no config was refused";
  } catch (const VariantFailure &failure) {
    const std::string reason = failure.what();
    const std::int64_t value = std::stoll(reason.substr(what.size() + 2));
    EXPECT_EQ(failure.kind, FailureKind::Illegal);
    EXPECT_GT(value, limit);
    EXPECT_EQ(reason, concat(what, ": ", value, ", and the limit is ", limit));
  }
}

TEST(Config, PastALimitOfTheDeviceIsIllegal) {
  const Task matmul = taskOf(plainMatmul(2048, 2048, 2048));
  expectLimit(matmul, 90, "threads in a block", 1024);
  expectLimit(matmul, 75, "bytes of shared memory", 64 << 10);
  expectLimit(matmul, 120, "bytes of shared memory", 99 << 10);
  expectLimit(taskOf(plainMatmul(3000017, 64, 2)), 90, "blocks along y or z", 65535);
}

TEST(Compiling, TwiceGivesTheSameBytes) {
  for (const Target &target : {cpu, gpu(90)}) {
    const std::string text = plainMatmul(37, 72, 50);
    const Program first = loadText(text), second = loadText(text);
    const Space space = spaceOf(first.tasks.at(0), target);
    std::mt19937_64 random(text.size());
    for (const std::string &family : familiesOf(space)) {
      const std::string config = sampleFamily(space, family, random).value();
      SCOPED_TRACE(config);
      const Module a = build(first, target, {config}).modules.at(0),
                   b = build(second, target, {config}).modules.at(0);
      EXPECT_FALSE(a.binary.empty() && a.ptx.empty());
      EXPECT_TRUE(a.binary == b.binary && a.ptx == b.ptx);
      EXPECT_EQ(printTuned(first, target, {config}), printTuned(second, target, {config}));
    }
  }
}

} // namespace
} // namespace lowtune
