// What is timed as written computes all that the program does.
#include "core/reference/AsWritten.h"
#include "core/Error.h"
#include "core/reference/Plain.h"
#include "tests/compiler/Harness.h"

#include <gtest/gtest.h>

namespace lowtune {
namespace {

void expectRightResults(const Program &program) {
  EXPECT_EQ(Oracle(program).faultOf(compileAsWritten(program.original, program.signature, cpu)),
            "");
  for (const Task &task : program.tasks) {
    const Reference reference = compileReference(task);
    const Artifact artifact = compileAsWritten(task, cpu);
    EXPECT_EQ(artifact.target.threads, 1);
    EXPECT_EQ(Oracle(subjectOf(task, reference.sampled), reference.artifact).faultOf(artifact), "");
  }
}

TEST(AsWritten, ProgramsAndTasksAgreeWithTheirReferences) {
  for (const char *name :
       {"constant_weights", "elimination", "tiled_by_hand", "while_on_tensors"}) {
    SCOPED_TRACE(name);
    expectRightResults(loadFile(concat(LOWTUNE_SOURCE_DIR "/tests/inputs/kinds/", name, ".mlir")));
  }
}

TEST(AsWritten, ABufferThatIsOnlyWrittenIsNotRestoredBetweenCalls) {
  const Program program = loadText(R"(
    func.func @f(%x: memref<9xf32>, %y: memref<9xf32>) {
      linalg.negf ins(%x : memref<9xf32>) outs(%y : memref<9xf32>)
      return
    })");
  for (const Buffer &buffer : compileAsWritten(program.tasks.at(0), cpu).plan.buffers)
    EXPECT_NE(buffer.read, buffer.written);
}

TEST(AsWritten, AResultMayBeReshapedOrReturnedTwice) {
  expectRightResults(loadText(R"(
    func.func @f(%x: tensor<3x4xf32>) -> (tensor<12xf32>, tensor<3x4xf32>, tensor<3x4xf32>, tensor<3x4xf32>) {
      %y = arith.mulf %x, %x : tensor<3x4xf32>
      %flat = tensor.collapse_shape %y [[0, 1]] : tensor<3x4xf32> into tensor<12xf32>
      return %flat, %y, %y, %x : tensor<12xf32>, tensor<3x4xf32>, tensor<3x4xf32>, tensor<3x4xf32>
    })"));
}

TEST(AsWritten, ATaskWithASampledReferenceRunsWhole) {
  Task task = loadText(R"(
    func.func @f(%a: memref<99x9xi32>, %b: memref<9x99xi32>, %c: memref<99x99xi32>) {
      linalg.matmul ins(%a, %b : memref<99x9xi32>, memref<9x99xi32>) outs(%c : memref<99x99xi32>)
      return
    })")
                  .tasks.at(0);
  const Oracle whole(subjectOf(task, /*sampled=*/false), compileReference(task).artifact);
  task.operations = 1e12;
  ASSERT_TRUE(compileReference(task).sampled);
  EXPECT_EQ(whole.faultOf(compileAsWritten(task, cpu)), "");
}

} // namespace
} // namespace lowtune
