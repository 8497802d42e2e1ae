// Results that miss the tolerance are judged beside the plain loops' own rounding errors.
#include "measure/WideCheck.h"
#include "core/reference/Wide.h"
#include "tests/compiler/Harness.h"
#include "tests/compiler/RandomPrograms.h"

#include <gmock/gmock.h>

namespace lowtune {
namespace {

using testing::HasSubstr;

/// Each row is x[i] + spread[i] * d[j], and is normalised. Where its spread is tiny, little is left
/// but the rounding of its mean.
Program layerNorm(const std::string &type, const std::string &spread) {
  return loadText(fillIn(R"(
    func.func @f(%x: memref<200x$T>, %d: memref<96x$T>, %y: memref<200x96x$T>) {
      %zero = arith.constant 0.0 : $T
      %one = arith.constant 1.0 : $T
      %small = arith.constant $S : $T
      %count = arith.constant 96.0 : $T
      %c7 = arith.constant 7 : index
      affine.for %i = 0 to 200 {
        %isFlat = arith.cmpi eq, %i, %c7 : index
        %spread = arith.select %isFlat, %small, %one : $T
        %base = affine.load %x[%i] : memref<200x$T>
        %sum = affine.for %j = 0 to 96 iter_args(%part = %zero) -> $T {
          %e = affine.load %d[%j] : memref<96x$T>
          %off = arith.mulf %e, %spread : $T
          %v = arith.addf %base, %off : $T
          affine.store %v, %y[%i, %j] : memref<200x96x$T>
          %next = arith.addf %part, %v : $T
          affine.yield %next : $T
        }
        %mean = arith.divf %sum, %count : $T
        affine.for %j = 0 to 96 {
          %v = affine.load %y[%i, %j] : memref<200x96x$T>
          %centred = arith.subf %v, %mean : $T
          %scaled = arith.divf %centred, %spread : $T
          affine.store %scaled, %y[%i, %j] : memref<200x96x$T>
        }
      }
      return
    })",
                         {{'T', type}, {'S', spread}}));
}

struct Judge {
  explicit Judge(const Program &program)
      : oracle(program), rounding(measureRounding(oracle.expectation, program)) {}

  std::string faultOf(const HostBuffers &outputs) const {
    return findMismatch(oracle.expectation, oracle.inputs, outputs,
                        [&]() -> const RoundingErrors & { return rounding; })
        .value_or("");
  }

  Oracle oracle;
  RoundingErrors rounding;
};

void addTo(Bytes &bytes, Scalar type, int index, double amount) {
  const int width = byteSize(type);
  setBitsAt(bytes, width, index,
            floatToBits(type, floatFromBits(type, bitsAt(bytes, width, index)) + amount));
}

TEST(WideCheck, PassesRightVariantsOfAnIllConditionedRowAndNoFaultBesideIt) {
  for (const auto &[type, spread] : {std::pair{Scalar::F32, "1.0e-5"}, {Scalar::F64, "1.0e-13"}}) {
    const Program program = layerNorm(std::string(nameOf(type)), spread);
    const Judge judge(program);
    for (const Target &target : {parseTarget("cpu:x86-64", 1), gpu(90)}) {
      const Artifact variant =
          build(program, target, std::vector<std::string>(program.tasks.size()));
      EXPECT_NE(judge.oracle.faultOf(variant), "") << "the tolerance alone refuses it";
      const HostBuffers right = run(variant, judge.oracle.inputs);
      EXPECT_EQ(judge.faultOf(right), "");

      HostBuffers wrong = right;
      addTo(wrong[2], type, 7 * 96, 1);
      EXPECT_THAT(judge.faultOf(wrong), HasSubstr("for the plain loops"));
      // The flat row's errors are larger than these, but it has only so many.
      wrong = right;
      for (int i = 0; i < 2 * 96; ++i)
        addTo(wrong[2], type, i, 1e-3);
      EXPECT_THAT(judge.faultOf(wrong), HasSubstr("the plain loops are nearer"));
    }
  }
}

/// The distances between the rows of x, as sqrt(|a|^2 + |b|^2 - 2 a.b). In the plain loops and in a
/// wider type those of the diagonal are exactly 0.
Program pairwiseDistances(const std::string &type) {
  return loadText(fillIn(R"(
    func.func @f(%x: memref<48x96x$T>, %norms: memref<48x$T>, %y: memref<48x48x$T>) {
      %zero = arith.constant 0.0 : $T
      affine.for %i = 0 to 48 {
        %norm = affine.for %k = 0 to 96 iter_args(%part = %zero) -> $T {
          %a = affine.load %x[%i, %k] : memref<48x96x$T>
          %square = arith.mulf %a, %a : $T
          %next = arith.addf %part, %square : $T
          affine.yield %next : $T
        }
        affine.store %norm, %norms[%i] : memref<48x$T>
      }
      affine.for %i = 0 to 48 {
        affine.for %j = 0 to 48 {
          %dot = affine.for %k = 0 to 96 iter_args(%part = %zero) -> $T {
            %a = affine.load %x[%i, %k] : memref<48x96x$T>
            %b = affine.load %x[%j, %k] : memref<48x96x$T>
            %product = arith.mulf %a, %b : $T
            %next = arith.addf %part, %product : $T
            affine.yield %next : $T
          }
          %first = affine.load %norms[%i] : memref<48x$T>
          %second = affine.load %norms[%j] : memref<48x$T>
          %both = arith.addf %first, %second : $T
          %twice = arith.addf %dot, %dot : $T
          %rest = arith.subf %both, %twice : $T
          %squared = arith.maximumf %rest, %zero : $T
          %distance = math.sqrt %squared : $T
          affine.store %distance, %y[%i, %j] : memref<48x48x$T>
        }
      }
      return
    })",
                         {{'T', type}}));
}

TEST(WideCheck, PassesSumsThatCancelOnlyInOneOrderAndNoFaultBesideThem) {
  for (const Scalar type : {Scalar::F32, Scalar::F64}) {
    const Program program = pairwiseDistances(std::string(nameOf(type)));
    const Judge judge(program);
    const Artifact variant = build(program, parseTarget("cpu:x86-64", 1),
                                   std::vector<std::string>(program.tasks.size()));
    EXPECT_NE(judge.oracle.faultOf(variant), "") << "the tolerance alone refuses it";
    HostBuffers outputs = run(variant, judge.oracle.inputs);
    EXPECT_EQ(judge.faultOf(outputs), "");
    addTo(outputs[2], type, 1, 0.1);
    EXPECT_THAT(judge.faultOf(outputs), HasSubstr("for the plain loops"));
  }
}

TEST(WideCheck, StillSeesALostTermOfALongSum) {
  const Program program = loadText(plainMatmul(3, 5, 4096));
  const Judge judge(program);
  HostBuffers inputs = judge.oracle.inputs;
  setBitsAt(inputs[0], 4, 4095, 0);
  HostBuffers outputs = run(compileReference(program), inputs);
  outputs[0] = judge.oracle.inputs[0];
  EXPECT_THAT(judge.faultOf(outputs), HasSubstr("5 of 15 elements are wrong"));
}

TEST(WideReference, KeepsDigitsThroughViewsGlobalsAndCasts) {
  const Program program = loadText(R"(
    memref.global "private" constant @big : memref<2xf32> = dense<[1.0e20, 1.0e9]>
    func.func @f(%x: memref<4xf16, strided<[2], offset: 1>>, %s: f32) -> (memref<4xf32>, i32) {
      %y = memref.alloc() : memref<4xf32>
      affine.for %i = 0 to 4 {
        %table = memref.get_global @big : memref<2xf32>
        %big = affine.load %table[1] : memref<2xf32>
        %h = affine.load %x[%i] : memref<4xf16, strided<[2], offset: 1>>
        %v = arith.extf %h : f16 to f32
        %up = arith.addf %v, %big : f32
        %down = arith.subf %up, %big : f32
        affine.store %down, %y[%i] : memref<4xf32>
      }
      %bits = arith.bitcast %s : f32 to i32
      return %y, %bits : memref<4xf32>, i32
    })");
  const HostBuffers inputs = drawTestData(subjectOf(program).buffers, {});
  const HostBuffers plain = run(compileReference(program), inputs),
                    wide = run(compileReference(program, Rounding::Wide), inputs);
  for (int i = 0; i < 4; ++i) {
    EXPECT_EQ(floatFromBits(Scalar::F32, bitsAt(plain[2], 4, i)), 0);
    EXPECT_EQ(floatFromBits(Scalar::F32, bitsAt(wide[2], 4, i)),
              floatFromBits(Scalar::F16, bitsAt(inputs[0], 2, 1 + 2 * i)));
  }
  EXPECT_EQ(wide[3], inputs[1]);
}

} // namespace
} // namespace lowtune
