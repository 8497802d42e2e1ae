// Weights of 4 and 8 bits are loaded in whole words on the GPU, and widened in registers.
#include "core/Error.h"
#include "tests/compiler/Harness.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringRef.h"

#include <gtest/gtest.h>

namespace lowtune {
namespace {

struct QuantizedProduct {
  std::string bits, type;
  int rows, columns;
  bool runsAlongK = true;

  /// K is three groups of 32.
  Program load() const {
    return loadText(
        fillIn(R"(
#all = affine_map<(n, g, k) -> ($O)>
func.func @f(%w: tensor<$Wx$B>, %s: tensor<$Nx3x$T>, %x: tensor<$Mx3x32x$T>,
             %y: tensor<$Mx$Nxf32>) -> tensor<$Mx$Nxf32> {
  %empty = tensor.empty() : tensor<$Wx$T>
  %weights = linalg.generic {indexing_maps = [#all, affine_map<(n, g, k) -> (n, g)>, #all],
                             iterator_types = ["parallel", "parallel", "parallel"]}
      ins(%w, %s : tensor<$Wx$B>, tensor<$Nx3x$T>) outs(%empty : tensor<$Wx$T>) {
  ^bb0(%whole: $B, %scale: $T, %unused: $T):
    %real = arith.$C %whole : $B to $T
    %weight = arith.mulf %real, %scale : $T
    linalg.yield %weight : $T
  } -> tensor<$Wx$T>
  %r = linalg.contract indexing_maps = [affine_map<(m, n, g, k) -> (m, g, k)>,
      affine_map<(m, n, g, k) -> ($O)>, affine_map<(m, n, g, k) -> (m, n)>]
      ins(%x, %weights : tensor<$Mx3x32x$T>, tensor<$Wx$T>)
      outs(%y : tensor<$Mx$Nxf32>) -> tensor<$Mx$Nxf32>
  return %r : tensor<$Mx$Nxf32>
})",
               {{'B', bits},
                {'T', type},
                {'M', concat(rows)},
                {'N', concat(columns)},
                {'C', rows % 2 == 0 ? "uitofp" : "sitofp"},
                {'O', runsAlongK ? "n, g, k" : "g, k, n"},
                {'W', runsAlongK ? concat(columns, "x3x32") : concat("3x32x", columns)}}));
  }
};

TEST(QuantizedGpu, EveryFamilyLoadsWholeWordsAndIsRight) {
  for (const auto &[product, config] : std::vector<std::pair<QuantizedProduct, std::string>>{
           {{"i4", "f32", 1, 24}, "schedule=rows,row_vector=16,row_threads=4,rows=8,row_tile_x=2"},
           {{"i8", "f16", 2, 24}, "schedule=rows,row_vector=8,row_threads=8,rows=4"},
           {{"i4", "f32", 1, 512, false}, "schedule=loops,block_x=32,vector=8,split=4"},
           {{"i4", "f32", 19, 40}, "schedule=staged"},
           {{"i4", "f16", 18, 40}, "schedule=mma"},
           {{"i8", "bf16", 17, 40, false}, "schedule=mma"},
           {{"i4", "f16", 65, 40}, "schedule=wgmma,wgmma_feed_b=threads"}}) {
    SCOPED_TRACE(config);
    const Program program = product.load();
    ASSERT_EQ(program.tasks.size(), 1U);
    const Artifact artifact = build(program, gpu(90), {config});
    EXPECT_FALSE(llvm::StringRef(artifact.modules.at(0).ptx).contains("ld.global.nc.b8"));
    const Oracle oracle(program);
    EXPECT_EQ(oracle.faultOf(artifact), "");

    // The drawn bytes are all small.
    HostBuffers data = oracle.inputs;
    for (auto [i, byte] : llvm::enumerate(data[0]))
      byte = static_cast<Bytes::value_type>(i * 167 + i / 7);
    const HostBuffers found = run(artifact, data), expected = run(compileReference(program), data);
    for (int i = 0; i < product.rows * product.columns; ++i) {
      const auto at = [&](const HostBuffers &all) {
        return floatFromBits(Scalar::F32, bitsAt(all[4], sizeof(float), i));
      };
      ASSERT_NEAR(at(found), at(expected), 0.01) << "element " << i;
    }
  }
}

} // namespace
} // namespace lowtune
