// The CPU's `packed` packs a constant operand in a kernel that runs once, and prefetches from it.

memref.global "private" constant @weights : memref<2x16xf32> = dense<[
  [0.0, 1.0, 2.0, 3.0, 4.0, 5.0, 6.0, 7.0, 8.0, 0.0, 1.0, 2.0, 3.0, 4.0, 5.0, 6.0],
  [0.5, 5.5, 3.5, 1.5, 6.5, 4.5, 2.5, 0.5, 5.5, 3.5, 1.5, 6.5, 4.5, 2.5, 0.5, 5.5]]>
func.func @matmul(%a: memref<48x2xf32>, %c: memref<48x16xf32>) {
  %b = memref.get_global @weights : memref<2x16xf32>
  affine.parallel (%m, %n) = (0, 0) to (48, 16) {
    affine.for %k = 0 to 2 {
      %x = affine.load %a[%m, %k] : memref<48x2xf32>
      %y = affine.load %b[%k, %n] : memref<2x16xf32>
      %old = affine.load %c[%m, %n] : memref<48x16xf32>
      %product = arith.mulf %x, %y : f32
      %new = arith.addf %old, %product : f32
      affine.store %new, %c[%m, %n] : memref<48x16xf32>
    }
  }
  return
}

// RUN: %{schedule}'target=cpu:x86-64-v3 threads=2 config=schedule=packed,vector_side=columns' \
// RUN:   | FileCheck %s
// CHECK:     kernel once {
// CHECK:       [[B:tmp[0-9]+]][{{.*}}] = [[WEIGHTS:arg[0-9]+]][
// CHECK:     kernel {
// CHECK-NOT:   [[WEIGHTS]]
// CHECK:       prefetch(&[[B]][
// CHECK:       * [[B]][{{.*}} +: 8]
// CHECK-NOT:   [[WEIGHTS]]
