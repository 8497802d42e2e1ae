// Vectors that start beside an aligned address are still read in 128-bit loads.
#include "tests/compiler/Harness.h"

#include "llvm/ADT/StringRef.h"

#include <gtest/gtest.h>

namespace lowtune {
namespace {

TEST(WideLoads, AnUnrolledWindowIsReadInAlignedVectors) {
  const Program program = loadText(R"(
func.func @f(%x: tensor<1x5x9x24xf32>, %w: tensor<5x3x3xf32>) -> tensor<1x5x9x24xf32> {
  %zero = arith.constant 0.0 : f32
  %padded = tensor.pad %x low[0, 0, 1, 1] high[0, 0, 1, 1] {
  ^bb0(%i: index, %j: index, %k: index, %l: index):
    tensor.yield %zero : f32
  } : tensor<1x5x9x24xf32> to tensor<1x5x11x26xf32>
  %empty = tensor.empty() : tensor<1x5x9x24xf32>
  %init = linalg.fill ins(%zero : f32) outs(%empty : tensor<1x5x9x24xf32>) -> tensor<1x5x9x24xf32>
  %y = linalg.depthwise_conv_2d_nchw_chw ins(%padded, %w : tensor<1x5x11x26xf32>, tensor<5x3x3xf32>)
      outs(%init : tensor<1x5x9x24xf32>) -> tensor<1x5x9x24xf32>
  return %y : tensor<1x5x9x24xf32>
})");
  const Oracle oracle(program);
  for (const char *config :
       {"schedule=loops,mapping=flat,vector=4,unroll=4",
        "schedule=loops,mapping=direct,block_x=8,block_y=4,tile_y=2,vector=4,unroll=4"}) {
    const Artifact artifact = build(program, gpu(90), {config});
    EXPECT_EQ(oracle.faultOf(artifact), "") << config;
    const llvm::StringRef ptx = artifact.modules.at(0).ptx;
    // A row of the window spans three vectors. The middle one is aligned, and so wide in any case.
    EXPECT_GE(ptx.count("ld.global.nc.v4"), 3U) << config;
    EXPECT_LE(ptx.count("ld.global.nc.b32"), 9U) << "more than the weights, with " << config;
  }
}

} // namespace
} // namespace lowtune
