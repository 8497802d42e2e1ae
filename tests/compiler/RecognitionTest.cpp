// Each task's kind, from programs in several dialects.
#include "tests/compiler/Harness.h"

#include <gtest/gtest.h>

namespace lowtune {
namespace {

std::string titlesOf(const Program &program) {
  std::string titles;
  for (const Task &task : program.tasks)
    titles += (titles.empty() ? "" : "; ") + titleOf(task.computation);
  return titles;
}

TEST(Recognition, NamesTheKernelsOfFilesAtAnyPrecision) {
  const std::map<std::string, std::string> titles{
      {"configs/kernels/conv_3x3_28_nhwc", "convolution 28x28x128 over 3x3x128, f32"},
      {"configs/kernels/depthwise_3x3_56", "depthwise convolution 128x56x56 over 3x3, f32"},
      {"configs/kernels/gemv_4096", "matrix-vector product 4096 over 4096, f32"},
      {"configs/kernels/softmax_512x1024", "softmax 512x1024, f32"},
      {"configs/kernels/transpose_2048", "transpose 2048x2048, f32"},
      {"configs/polybench/gemm", "matmul 200x220 over 240, f64"},
      {"configs/polybench/heat_3d", "stencil 38x38x38, f64"},
      {"configs/polybench/seidel_2d", "stencil 1 over 100x398x398, f64"},
      {"tests/inputs/kinds/layer_norm", "layer norm 13x200, f32"},
      {"tests/inputs/kinds/matmul_bf16_transposed", "batched matmul 2x37x29 over 45, f32"},
      {"tests/inputs/kinds/padded_conv", "convolution 2x20x7x7 over 6x3x3, f32"},
      {"tests/inputs/kinds/padded_pool", "pooling 5x11x19 over 3x3, f32"},
      {"tests/inputs/traps/indirect_gather", "gather 36x28, f32"},
      {"tests/inputs/traps/memory_reduction", "reduction 33 over 90, f32"},
      {"tests/inputs/traps/scatter_histogram", "scatter 1 over 2000, i32"},
      {"tests/inputs/traps/tosa_softmax", "softmax 21x67, f32"},
      {"tests/inputs/traps/transcendentals", "elementwise 1080, f32"}};
  for (const auto &[file, title] : titles)
    for (const Precision precision : {Precision::Default, Precision::Strict})
      EXPECT_EQ(titlesOf(loadFile(LOWTUNE_SOURCE_DIR "/" + file + ".mlir", precision)), title);
}

/// `y[i, j] = v`, for a body that computes `v` from `x`.
TaskKind kindOfMap(const std::string &body) {
  return loadText(fillIn(R"(
func.func @softmax(%x: memref<40x40xf32>, %y: memref<12x12xf32>) {
  %zero = arith.constant 0.0 : f32
  affine.for %i = 0 to 12 {
    affine.for %j = 0 to 12 {
      $B
      affine.store %v, %y[%i, %j] : memref<12x12xf32>
    }
  }
  return
})",
                         {{'B', body}}))
      .tasks.at(0)
      .computation.kind;
}

TEST(Recognition, TellsMapsApartByTheirSubscripts) {
  auto load = [](const std::string &name, const std::string &at) {
    return "%" + name + " = affine.load %x[" + at + "] : memref<40x40xf32>\n";
  };
  auto sum = [&](const std::string &first, const std::string &second) {
    return kindOfMap(load("a", first) + load("b", second) + "%v = arith.addf %a, %b : f32");
  };
  EXPECT_EQ(kindOfMap("%v = arith.constant 2.0 : f32"), TaskKind::Fill);
  EXPECT_EQ(kindOfMap(load("v", "%i + 1, 2 * %j")), TaskKind::Copy);
  EXPECT_EQ(kindOfMap(load("v", "%j, %i")), TaskKind::Transpose);
  EXPECT_EQ(kindOfMap(R"(%v = affine.if affine_set<(d) : (d - 1 >= 0)>(%j) -> f32 {)" +
                      load("a", "%i, %j - 1") +
                      "affine.yield %a : f32 } else { affine.yield %zero : f32 }"),
            TaskKind::Pad);
  EXPECT_EQ(sum("%i, %j + 1", "%i + 1, %j"), TaskKind::Stencil);
  EXPECT_EQ(sum("%i, 2 * %j", "%i, 2 * %j + 1"), TaskKind::Elementwise) << "pairs";
  EXPECT_EQ(sum("%i, %j", "%i, %j + 12"), TaskKind::Elementwise) << "halves";
  EXPECT_EQ(sum("%i, %j", "%j, %i"), TaskKind::Elementwise);
}

TEST(Recognition, TellsAccumulationsApartByWhatIsMadeOfThem) {
  auto kindOf = [](const std::string &term, const std::string &inside, const std::string &result) {
    return loadText(fillIn(R"(
func.func @f(%x: memref<8x20xf32>, %y: memref<8x20xf32>) {
  %zero = arith.constant 0.0 : f32
  %one = arith.constant 1.0 : f32
  affine.for %i = 0 to 8 {
    %sum = affine.for %j = 0 to 20 iter_args(%old = %zero) -> f32 {
      %a = affine.load %x[%i, %j] : memref<8x20xf32>
      %exp = math.exp %a : f32
      %more = arith.addf %exp, %one : f32
      %term = $T : f32
      %new = arith.addf %old, %term : f32
      $I
      affine.yield %new : f32
    }
    $R
  }
  return
})",
                           {{'T', term}, {'I', inside}, {'R', result}}))
        .tasks.at(0)
        .computation.kind;
  };
  auto divideBy = [](const std::string &function, const std::string &then = "arith.mulf") {
    return "%by = " + function + R"( %sum : f32
    affine.for %j = 0 to 20 {
      %a = affine.load %x[%i, %j] : memref<8x20xf32>
      %scaled = arith.divf %a, %by : f32
      %v = )" +
           then + R"( %scaled, %one : f32
      affine.store %v, %y[%i, %j] : memref<8x20xf32>
    })";
  };
  const std::string square = "arith.mulf %a, %a";
  EXPECT_EQ(kindOf(square, "", divideBy("math.sqrt")), TaskKind::RmsNorm);
  EXPECT_EQ(kindOf(square, "", divideBy("math.sqrt", "arith.subf")), TaskKind::RmsNorm);
  EXPECT_EQ(kindOf("arith.divf %one, %more", "", divideBy("math.absf")), TaskKind::Reduction);
  EXPECT_EQ(kindOf("math.absf %a", "", divideBy("math.sqrt")), TaskKind::Reduction);
  EXPECT_EQ(kindOf(square, "affine.store %new, %y[%i, %j] : memref<8x20xf32>", ""), TaskKind::Scan);
  EXPECT_EQ(kindOf("math.exp %a", "", "affine.store %sum, %y[%i, 0] : memref<8x20xf32>"),
            TaskKind::Reduction);
}

TEST(Recognition, TellsConvolutionsApartByTheirChannels) {
  auto kindOf = [](const std::string &image, const std::string &channels) {
    return loadText(fillIn(R"(
func.func @f(%x: memref<16x20xf32>, %w: memref<4x4x3xf32>, %y: memref<4x9xf32>) {
  affine.for %f = 0 to 4 { affine.for %p = 0 to 9 {
    affine.for %c = 0 to $C { affine.for %k = 0 to 3 {
      %a = affine.load %x[$I] : memref<16x20xf32>
      %b = affine.load %w[%f, %c, %k] : memref<4x4x3xf32>
      %old = affine.load %y[%f, %p] : memref<4x9xf32>
      %new = math.fma %a, %b, %old : f32
      affine.store %new, %y[%f, %p] : memref<4x9xf32>
    } }
  } }
  return
})",
                           {{'I', image}, {'C', channels}}))
        .tasks.at(0)
        .computation.kind;
  };
  EXPECT_EQ(kindOf("%c, 2 * %p + %k", "4"), TaskKind::Convolution);
  EXPECT_EQ(kindOf("%c, %p + 2 * %k", "4"), TaskKind::Convolution) << "dilated";
  EXPECT_EQ(kindOf("%f, %p + %k", "1"), TaskKind::DepthwiseConvolution);
  EXPECT_EQ(kindOf("4 * (%f floordiv 2) + %c, %p + %k", "4"), TaskKind::GroupedConvolution);
  EXPECT_EQ(kindOf("3 * %c + %k, %p", "4"), TaskKind::Matmul);
}

} // namespace
} // namespace lowtune
