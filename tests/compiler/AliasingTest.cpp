// What LLVM is told about a GPU kernel's buffers: they are distinct, yet other threads write them.
#include "tests/compiler/Harness.h"

#include "llvm/ADT/StringRef.h"

#include <gtest/gtest.h>

namespace lowtune {
namespace {

/// Every legal config of `rows` that takes the default route and unrolling.
std::vector<std::string> configsOfRows(const Space &space) {
  std::vector<Config> configs{space.parse("schedule=rows")};
  for (std::size_t knob = 0; knob < space.knobs().size(); ++knob) {
    if (const std::string &name = space.knobs()[knob].name;
        !name.starts_with("row") || name == "row_unroll")
      continue;
    for (Config config : std::exchange(configs, {}))
      for (int choice = 0; choice < std::ssize(space.knobs()[knob].values); ++choice) {
        config.choices[knob] = choice;
        configs.push_back(config);
      }
  }
  std::vector<std::string> legal;
  for (const Config &config : configs)
    if (!space.whyIllegal(config))
      legal.push_back(space.print(config));
  return legal;
}

TEST(Aliasing, ALoadAfterABarrierSeesAnotherThreadsStore) {
  const Program program = loadFile(LOWTUNE_SOURCE_DIR "/tests/inputs/kinds/running_maximum.mlir");
  const Oracle oracle(program);
  const std::vector<std::string> configs = configsOfRows(spaceOf(program.tasks.at(0), gpu(90)));
  ASSERT_GE(configs.size(), 24U);
  for (const std::string &config : configs)
    EXPECT_EQ(oracle.faultOf(program, gpu(90), {config}), "");
}

TEST(Aliasing, OnlyBuffersThatAKernelLeavesAloneGoThroughTheReadOnlyCache) {
  const Program program = loadText(R"(
func.func @f(%x: memref<64xf32>, %y: memref<64xi64>) {
  affine.for %i = 0 to 64 {
    %a = affine.load %x[%i] : memref<64xf32>
    %b = affine.load %y[%i] : memref<64xi64>
    %c = arith.fptosi %a : f32 to i64
    %d = arith.addi %b, %c : i64
    affine.store %d, %y[%i] : memref<64xi64>
  }
  return
})");
  const std::string ptx = build(program, gpu(90), {"vector=1"}).modules.at(0).ptx;
  EXPECT_TRUE(llvm::StringRef(ptx).contains("ld.global.nc.b32")) << ptx;
  EXPECT_TRUE(llvm::StringRef(ptx).contains("ld.global.b64")) << ptx;
}

TEST(Aliasing, AStoreToOneBufferLeavesTheValuesOfAnotherInRegisters) {
  const Program program = loadText(R"(
func.func @f(%x: memref<64xi64>, %y: memref<64x100xi32>) {
  affine.for %i = 0 to 64 {
    %old = affine.load %x[%i] : memref<64xi64>
    %new = arith.addi %old, %old : i64
    affine.store %new, %x[%i] : memref<64xi64>
    affine.for %j = 1 to 100 {
      %a = affine.load %x[%i] : memref<64xi64>
      %b = affine.load %y[%i, %j - 1] : memref<64x100xi32>
      %c = arith.trunci %a : i64 to i32
      %d = arith.xori %b, %c : i32
      affine.store %d, %y[%i, %j] : memref<64x100xi32>
    }
  }
  return
})");
  const std::string ptx = build(program, gpu(90), {"vector=1"}).modules.at(0).ptx;
  EXPECT_EQ(llvm::StringRef(ptx).count("ld.global.b64"), 1U) << ptx;
}

} // namespace
} // namespace lowtune
