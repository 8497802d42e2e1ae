// The check on harsh data passes what is legal, and sees what mild data hides.
#include "measure/HarshCheck.h"
#include "core/Error.h"
#include "tests/compiler/Harness.h"

#include <gmock/gmock.h>

#include <cmath>
#include <numeric>

namespace lowtune {
namespace {

using testing::HasSubstr;
using Code = std::function<void(HostBuffers &)>;

std::span<float> floats(Bytes &bytes) {
  return {reinterpret_cast<float *>(bytes.data()), bytes.size() / sizeof(float)};
}

/// The fault that the first of a few seeds finds; empty if none does.
std::string faultOf(const Program &program, const Code &variant, int seeds = 1) {
  const HostBuffers mild = drawTestData(subjectOf(program).buffers, {});
  for (int seed = 0; seed < seeds; ++seed) {
    HarshCheck check(program, seed);
    if (const auto fault = check.findFault(mild, variant))
      return *fault;
    EXPECT_GT(check.resultsCompared(), 0);
  }
  return "";
}

Code running(const Artifact &artifact) {
  return [=](HostBuffers &data) { data = run(artifact, std::move(data)); };
}

/// y[i] is what `body` leaves in %r, of %a and %b.
Program mapping(const std::string &body, const std::string &type = "f32",
                Precision precision = Precision::Default) {
  return loadText(fillIn(R"(
    func.func @f(%as: memref<500x$T>, %bs: memref<500x$T>, %y: memref<500x$T>) {
      affine.for %i = 0 to 500 {
        %a = affine.load %as[%i] : memref<500x$T>
        %b = affine.load %bs[%i] : memref<500x$T>
        $B
        affine.store %r, %y[%i] : memref<500x$T>
      }
      return
    })",
                         {{'T', type}, {'B', body}}),
                  precision);
}

Code mapped(float (*function)(float, float)) {
  return [=](HostBuffers &data) {
    std::ranges::transform(floats(data[0]), floats(data[1]), floats(data[2]).begin(), function);
  };
}

float flushed(float x) { return std::fpclassify(x) == FP_SUBNORMAL ? std::copysign(0.0F, x) : x; }

TEST(HarshCheck, SeesALostSignOfZero) {
  const Program program = mapping("%r = arith.maximumf %a, %b : f32");
  EXPECT_EQ(faultOf(program, mapped([](float a, float b) {
                      return a == b ? (std::signbit(a) ? b : a) : (a > b || a != a ? a : b);
                    })),
            "");
  EXPECT_THAT(faultOf(program, mapped([](float a, float b) { return a > b || a != a ? a : b; })),
              HasSubstr("is -0, expected 0"));
}

TEST(HarshCheck, SeesAFlushedResultOfAFunction) {
  const Program program = mapping("%r = math.exp %a : f32");
  EXPECT_EQ(faultOf(program, mapped([](float a, float) { return std::exp(a); }), 5), "");
  EXPECT_THAT(faultOf(program, mapped([](float a, float) { return flushed(std::exp(a)); })),
              HasSubstr("is 0, expected"));
}

TEST(HarshCheck, AllowsAFusedMultiplyAddUnlessPrecisionIsStrict) {
  const std::string body = "%p = arith.mulf %a, %a : f32\n %r = arith.subf %p, %b : f32";
  const Code fused = mapped([](float a, float b) { return std::fma(a, a, -b); });
  EXPECT_EQ(faultOf(mapping(body), fused, 10), "");
  EXPECT_NE(faultOf(mapping(body, "f32", Precision::Strict), fused), "");
}

constexpr int rows = 60, length = 6;

/// y[i] is x[i, 0] * w[0] * s and so on, combined by an op.
Program reducing(const std::string &op, const std::string &start) {
  return loadText(fillIn(R"(
    func.func @f(%x: memref<60x6xf32>, %w: memref<6xf32>, %s: f32, %y: memref<60xf32>) {
      %start = arith.constant $S : f32
      affine.for %i = 0 to 60 {
        %all = affine.for %k = 0 to 6 iter_args(%part = %start) -> f32 {
          %a = affine.load %x[%i, %k] : memref<60x6xf32>
          %b = affine.load %w[%k] : memref<6xf32>
          %p = arith.mulf %a, %b : f32
          %term = arith.mulf %p, %s : f32
          %next = arith.$O %part, %term : f32
          affine.yield %next : f32
        }
        affine.store %all, %y[%i] : memref<60xf32>
      }
      return
    })",
                         {{'O', op}, {'S', start}}));
}

/// Calls `step(result, x * w, s)` for the terms of each row, in a random order.
Code shuffled(float start, float (*step)(float, float, float), int padding = 0) {
  return [=](HostBuffers &data) {
    std::mt19937 random(data[0].size());
    std::vector<int> order(length + padding);
    std::iota(order.begin(), order.end(), 0);
    for (int i = 0; i < rows; ++i) {
      std::ranges::shuffle(order, random);
      float result = start;
      for (const int k : order)
        result = step(result, k < length ? floats(data[0])[i * length + k] * floats(data[1])[k] : 0,
                      floats(data[2])[0]);
      floats(data[3])[i] = result;
    }
  };
}

TEST(HarshCheck, AllowsEveryOrderOfASumOrAProduct) {
  const Program sums = reducing("addf", "-0.0");
  EXPECT_EQ(faultOf(sums, shuffled(0, [](float r, float p, float s) { return r + p * s; }), 20),
            "");
  EXPECT_EQ(faultOf(sums,
                    shuffled(-0.0, [](float r, float p, float s) { return std::fma(p, s, r); }),
                    20),
            "");
  EXPECT_EQ(faultOf(reducing("mulf", "1.0"),
                    shuffled(1, [](float r, float p, float s) { return r * (p * s); }), 20),
            "");
}

TEST(HarshCheck, SeesAnInfinityThatPaddingTurnsIntoANaN) {
  EXPECT_THAT(faultOf(reducing("addf", "0.0"),
                      shuffled(
                          0, [](float r, float p, float s) { return r + p * s; }, 2)),
              HasSubstr("nan, expected inf"));
}

TEST(HarshCheck, SeesAFlushedTermOfASum) {
  const Program program = loadText(R"(
    func.func @f(%a: memref<4x64xf32>, %b: memref<64xf32>, %c: memref<4xf32>) {
      linalg.matvec ins(%a, %b : memref<4x64xf32>, memref<64xf32>) outs(%c : memref<4xf32>)
      return
    })");
  auto product = [](float (*operand)(float)) -> Code {
    return [=](HostBuffers &data) {
      for (int i = 0; i < 4 * 64; ++i)
        floats(data[2])[i / 64] += operand(floats(data[0])[i]) * floats(data[1])[i % 64];
    };
  };
  EXPECT_EQ(faultOf(program, product([](float x) { return x; })), "");
  EXPECT_NE(faultOf(program, product(flushed)), "");
}

TEST(HarshCheck, SeesAnIntegerThatOverflowsTheWrongWay) {
  const Program program = mapping("%d = arith.subi %a, %b : i32\n %r = math.absi %d : i32", "i32");
  EXPECT_EQ(faultOf(program, running(compileReference(program))), "");
  EXPECT_NE(faultOf(program,
                    [](HostBuffers &data) {
                      for (int i = 0; i < 500; ++i) {
                        const auto a = static_cast<std::int32_t>(bitsAt(data[0], 4, i)),
                                   b = static_cast<std::int32_t>(bitsAt(data[1], 4, i));
                        setBitsAt(data[2], 4, i, std::abs(std::int64_t{a} - b));
                      }
                    }),
            "");
}

TEST(HarshCheck, LeavesOutWhatIsUndefined) {
  const Program program = mapping("%n = arith.fptosi %a : f32 to i8\n"
                                  "%r = arith.sitofp %n : i8 to f32");
  EXPECT_EQ(faultOf(program, mapped([](float a, float) {
                      return a > -129 && a < 128 ? static_cast<float>(static_cast<int>(a)) : 77;
                    })),
            "");
}

TEST(HarshCheck, KeepsSubscriptsBoundsAndDivisorsMild) {
  const Program program = loadText(R"(
    func.func @f(%n: memref<9xi32>, %d: memref<9xi32>, %x: memref<9xf32>, %t: memref<9xf32>,
                 %at: memref<9xindex>, %y: memref<9xi32>, %kept: memref<9xf32>) {
      %c0 = arith.constant 0 : index
      %c1 = arith.constant 1 : index
      %zero = arith.constant 0.0 : f32
      affine.for %i = 0 to 9 iter_args(%count = %c0) -> index {
        %a = affine.load %n[%i] : memref<9xi32>
        %b = affine.load %d[%i] : memref<9xi32>
        %q = arith.divsi %a, %b : i32
        affine.store %q, %y[%i] : memref<9xi32>
        %v = affine.load %x[%i] : memref<9xf32>
        %keep = arith.cmpf ogt, %v, %zero : f32
        %next = scf.if %keep -> index {
          %j = affine.load %at[%i] : memref<9xindex>
          %w = memref.load %t[%j] : memref<9xf32>
          memref.store %w, %kept[%count] : memref<9xf32>
          %more = arith.addi %count, %c1 : index
          scf.yield %more : index
        } else {
          scf.yield %count : index
        }
        affine.yield %next : index
      }
      return
    })");
  const IntervalReference reference(program);
  std::vector<int> mild;
  for (int b = 0; b < 7; ++b)
    if (reference.needsMildData(b))
      mild.push_back(b);
  EXPECT_THAT(mild, testing::ElementsAre(1, 2, 4));
  EXPECT_EQ(faultOf(program, running(compileReference(program))), "");
}

TEST(HarshCheck, TakesOnlySomePointsOfALargeTaskAndTheLastAmongThem) {
  const Program program = loadText(R"(
    func.func @f(%x: tensor<1000x999xf32>) -> tensor<1000x999xf32> {
      %y = arith.negf %x : tensor<1000x999xf32>
      return %y : tensor<1000x999xf32>
    })");
  const Task &task = program.tasks.at(0);
  const Code right = running(compileTask(task, cpu, ""));
  const HostBuffers mild = drawTestData(task.buffers, {});
  HarshCheck check(task, 0, 2);
  EXPECT_EQ(check.findFault(mild, right), std::nullopt);
  EXPECT_LT(check.resultsCompared(), 100'000);
  EXPECT_NE(check.findFault(mild,
                            [&](HostBuffers &data) {
                              right(data);
                              floats(data[task.buffers[0].written ? 0 : 1]).back() = 7;
                            }),
            std::nullopt);
}

} // namespace
} // namespace lowtune
