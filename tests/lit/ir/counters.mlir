// The inner host loop is empty in the middle of the outer one. Its task is checked and timed with
// a value that its counter really takes, since any other would leave %rows.
// RUN: lowtune-opt %s --lowtune-schedule='print-ir-after=task' -o /dev/null | FileCheck %s
// CHECK: counter c0 in 0..4 typical 3

func.func @ends_early(%rows: memref<5x9xf32>) {
  affine.for %t = 0 to 20 {
    affine.for %j = affine_map<(t) -> (t)>(%t) to 4 {
      affine.for %c = 0 to 8 {
        %e = affine.load %rows[%j, %c + 1] : memref<5x9xf32>
        %f = affine.load %rows[%j + 1, %c] : memref<5x9xf32>
        %s = arith.addf %e, %f : f32
        affine.store %s, %rows[%j + 1, %c] : memref<5x9xf32>
      }
    }
  }
  return
}
