// Programs as people write them in C: as written, with sums down columns, with recurrences along
// rows, and with scratch rows. The shapes are drawn, so that tails and short blocks occur.
#include "core/Error.h"
#include "core/PlainFamily.h"
#include "core/Repartition.h"
#include "tests/compiler/Harness.h"

#include "llvm/ADT/STLExtras.h"

#include <gmock/gmock.h>

#include <bit>
#include <cmath>

namespace lowtune {
namespace {

using testing::Contains;
using testing::Not;

class LoopPrograms : public testing::Test {
protected:
  std::string between(int least, int most) { return concat(least + random() % (most - least + 1)); }

  /// The family's default and some of its other configs, for the program's one task.
  void expectRight(const std::string &text, const std::string &family) {
    SCOPED_TRACE(text);
    const Program program = loadText(text);
    ASSERT_EQ(program.tasks.size(), 1);
    const Space space = spaceOf(program.tasks[0], cpu);
    ASSERT_THAT(familiesOf(space), Contains(family));
    const Oracle oracle(program);
    EXPECT_EQ(oracle.faultOf(program, cpu, {"schedule=" + family}), "");
    for (int draw = 0; draw < 2; ++draw)
      EXPECT_EQ(oracle.faultOf(program, cpu, {sampleFamily(space, family, random).value()}), "");
  }

  // NOLINTNEXTLINE(bugprone-random-generator-seed): the flag draws other shapes.
  std::mt19937_64 random{static_cast<std::uint64_t>(GTEST_FLAG_GET(random_seed))};
};

TEST_F(LoopPrograms, SumsDownColumnsMayUpdateTheirMatrix) {
  for (const char *type : {"f32", "f64"})
    expectRight(fillIn(R"(
      func.func @f(%a: memref<$Kx$Nx$T>, %x: memref<$Kx$T>, %y: memref<$Nx$T>, %z: memref<$Nx$T>) {
        affine.for %k = 0 to $K { affine.for %n = 0 to $N {
          %old = affine.load %a[%k, %n] : memref<$Kx$Nx$T>
          %u = affine.load %x[%k] : memref<$Kx$T>
          %new = arith.subf %old, %u : $T
          affine.store %new, %a[%k, %n] : memref<$Kx$Nx$T>
          %term = arith.mulf %new, %u : $T
          %sum = affine.load %y[%n] : memref<$Nx$T>
          %more = arith.addf %sum, %term : $T
          affine.store %more, %y[%n] : memref<$Nx$T>
          %most = affine.load %z[%n] : memref<$Nx$T>
          %higher = arith.maximumf %most, %term : $T
          affine.store %higher, %z[%n] : memref<$Nx$T>
        } }
        return
      })",
                       {{'K', between(3, 70)}, {'N', between(16, 90)}, {'T', type}}),
                "vecmat");
}

/// Forwards from the row above and this one, then backwards; the first column is only read.
constexpr const char *sweeps = R"(
  func.func @f(%x: memref<$Bx$Mx$Nx$T>, %y: memref<$Bx$Mx$Nx$T>, %z: memref<$Bx$Mx$Nx$T>) {
    affine.for %b = 0 to $B { affine.for %i = 1 to $M {
      affine.for %k = 1 to $N {
        %above = affine.load %x[%b, %i - 1, %k] : memref<$Bx$Mx$Nx$T>
        %here = affine.load %x[%b, %i, %k] : memref<$Bx$Mx$Nx$T>
        %left = affine.load %y[%b, %i, %k - 1] : memref<$Bx$Mx$Nx$T>
        %part = arith.mulf %above, %left : $T
        %new = arith.subf %here, %part : $T
        affine.store %new, %y[%b, %i, %k] : memref<$Bx$Mx$Nx$T>
      }
      %one = arith.constant 1.0 : $T
      affine.for %k = 0 to $N iter_args(%right = %one) -> $T {
        %here = affine.load %y[%b, %i, $N - 1 - %k] : memref<$Bx$Mx$Nx$T>
        %half = arith.constant 0.5 : $T
        %part = arith.mulf %right, %half : $T
        %new = arith.addf %here, %part : $T
        affine.store %new, %z[%b, %i, $N - 1 - %k] : memref<$Bx$Mx$Nx$T>
        affine.yield %new : $T
      }
    } }
    return
  })";

TEST_F(LoopPrograms, RecurrencesAlongRowsAreTransposed) {
  for (const char *type : {"f32", "f64"})
    expectRight(
        fillIn(sweeps,
               {{'B', between(1, 3)}, {'M', between(3, 40)}, {'N', between(17, 50)}, {'T', type}}),
        "scanlines");
}

TEST_F(LoopPrograms, RowsThatInterleaveAreNotWrittenBackWhole) {
  const Program program = loadText(R"(
    func.func @f(%y: memref<2000xf32>) {
      affine.for %i = 0 to 16 {
        affine.for %k = 1 to 20 {
          %left = affine.load %y[%i * 20 + %k - 1] : memref<2000xf32>
          %far = affine.load %y[%i * 20 + %k + 1000] : memref<2000xf32>
          %new = arith.divf %far, %left : f32
          affine.store %new, %y[%i * 20 + %k] : memref<2000xf32>
        }
      }
      return
    })");
  EXPECT_THAT(familiesOf(spaceOf(program.tasks.at(0), cpu)), Not(Contains("scanlines")));
}

TEST_F(LoopPrograms, AScratchRowKeepsItsLastValues) {
  const std::string text =
      fillIn(R"(
    func.func @f(%a: memref<$Rx$Qx$Pxf64>, %w: memref<$Px$Pxf64>, %row: memref<$Pxf64>) {
      %zero = arith.constant 0.0 : f64
      affine.for %r = 0 to $R { affine.for %q = 1 to $Q {
        affine.for %p = 0 to $P {
          affine.store %zero, %row[%p] : memref<$Pxf64>
          affine.for %s = 0 to $P {
            %x = affine.load %a[%r, %q, %s] : memref<$Rx$Qx$Pxf64>
            %y = affine.load %w[%s, %p] : memref<$Px$Pxf64>
            %term = arith.mulf %x, %y : f64
            %sum = affine.load %row[%p] : memref<$Pxf64>
            %more = arith.addf %sum, %term : f64
            affine.store %more, %row[%p] : memref<$Pxf64>
          }
        }
        affine.for %p = 0 to $P {
          %x = affine.load %row[%p] : memref<$Pxf64>
          affine.store %x, %a[%r, %q, %p] : memref<$Rx$Qx$Pxf64>
        }
      } }
      return
    })",
             {{'R', between(2, 5)}, {'Q', between(3, 9)}, {'P', between(9, 45)}});
  expectRight(text, "loops");
  EXPECT_EQ(loadText(text).loops.at(0).at(0).kind, LoopVerdict::Kind::Parallel);
}

TEST_F(LoopPrograms, AsWrittenAProgramIsOnePlainTask) {
  for (const char *name : {"constant_weights", "elimination", "layer_norm", "runtime_bounds",
                           "small_scratch", "while_on_tensors"}) {
    SCOPED_TRACE(name);
    const Program usual =
        loadFile(concat(LOWTUNE_SOURCE_DIR "/tests/inputs/kinds/", name, ".mlir"));
    const Program whole = repartition({usual.original, usual.signature}, "as_written=yes");
    ASSERT_EQ(whole.tasks.size(), 1);
    const Space space = spaceOf(whole.tasks[0], cpu);
    EXPECT_TRUE(isPlain(space, space.defaultConfig()));
    EXPECT_EQ(Oracle(usual).faultOf(whole, cpu, {""}), "");
  }
}

/// On random data these give NaNs, overflow or chaos.
TEST_F(LoopPrograms, RecurrencesAreCheckedOnStableData) {
  for (const char *name : {"cholesky", "trisolv", "durbin"}) {
    SCOPED_TRACE(name);
    const Oracle oracle(loadFile(concat(LOWTUNE_SOURCE_DIR "/configs/polybench/", name, ".mlir")));
    const Expectation &expectation = oracle.expectation;
    for (std::size_t b = 0; b < expectation.buffers.size(); ++b) {
      const ExpectedBuffer &expected = expectation.buffers[b];
      std::int64_t tight = 0;
      const std::int64_t size = std::ssize(expected.contents) / 8;
      for (std::int64_t i = 0; i < size; ++i) {
        const auto value = std::bit_cast<double>(bitsAt(expected.contents, 8, i));
        ASSERT_TRUE(std::isnormal(value)) << i;
        tight += expected.absolute < 1e-6 * std::abs(value);
      }
      EXPECT_GE(100 * tight, 99 * size);
    }
  }
}

bool fitsPolyhedral(const char *steps, const char *subscript) {
  const Program program = loadText(fillIn(R"(
    func.func @f(%a: memref<64x64xf32>, %given: i16) {
      %n = arith.index_cast %given : i16 to index
      affine.for %t = 0 to $T {
        affine.for %i = 1 to 64 {
          affine.for %j = 1 to 64 {
            %up = affine.load %a[%i - 1, $J] : memref<64x64xf32>
            %left = affine.load %a[%i, %j - 1] : memref<64x64xf32>
            %ratio = arith.divf %up, %left : f32
            affine.store %ratio, %a[%i, %j] : memref<64x64xf32>
          }
        }
      }
      return
    })",
                                          {{'T', steps}, {'J', subscript}}));
  return llvm::is_contained(familiesOf(spaceOf(program.tasks.at(0), cpu)), "polyhedral");
}

TEST(Polyhedral, DeclinesWhereLaunchesOrTheAnalysisWouldHaveNoEnd) {
  EXPECT_TRUE(fitsPolyhedral("8", "%j"));
  EXPECT_FALSE(fitsPolyhedral("%n", "%j"));
  EXPECT_FALSE(fitsPolyhedral("8", "(%j floordiv 3 + %i mod 5 + %t) mod 61"));
}

} // namespace
} // namespace lowtune
