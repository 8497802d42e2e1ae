// A masked store of one truncated lane writes just that element.
#include "measure/Processor.h"
#include "tests/compiler/Harness.h"

#include <gtest/gtest.h>

namespace lowtune {
namespace {

TEST(LoneLane, StaysInsideItsBuffer) {
  const Target target = parseTarget("cpu:x86-64-v4", 1);
  if (missingFeature(target))
    GTEST_SKIP() << "needs AVX-512";
  const Program program = loadText(R"(
    func.func @f(%x: tensor<97xbf16>) -> tensor<97xbf16> {
      %shift = "tosa.const"() <{values = dense<0> : tensor<1xi8>}> : () -> tensor<1xi8>
      %top = tosa.reduce_max %x {axis = 0 : i32} : (tensor<97xbf16>) -> tensor<1xbf16>
      %below = tosa.sub %x, %top : (tensor<97xbf16>, tensor<1xbf16>) -> tensor<97xbf16>
      %exp = tosa.exp %below : (tensor<97xbf16>) -> tensor<97xbf16>
      %sum = tosa.reduce_sum %exp {axis = 0 : i32} : (tensor<97xbf16>) -> tensor<1xbf16>
      %inverse = tosa.reciprocal %sum : (tensor<1xbf16>) -> tensor<1xbf16>
      %y = tosa.mul %exp, %inverse, %shift : (tensor<97xbf16>, tensor<1xbf16>, tensor<1xi8>) -> tensor<97xbf16>
      return %y : tensor<97xbf16>
    })");
  EXPECT_EQ(Oracle(program).faultOf(program, target, {"vector=16,vectors=1"}), "");
}

} // namespace
} // namespace lowtune
