// The CPU's `winograd` multiplies a matrix for each point of a transformed square.

func.func @convolve(%a: memref<10x10x16xf32>, %w: memref<3x3x16x16xf32>, %r: memref<8x8x16xf32>) {
  affine.parallel (%y, %x, %o) = (0, 0, 0) to (8, 8, 16) {
    affine.for %i = 0 to 3 {
      affine.for %j = 0 to 3 {
        affine.for %c = 0 to 16 {
          %p = affine.load %a[%y + %i, %x + %j, %c] : memref<10x10x16xf32>
          %q = affine.load %w[%i, %j, %c, %o] : memref<3x3x16x16xf32>
          %old = affine.load %r[%y, %x, %o] : memref<8x8x16xf32>
          %product = arith.mulf %p, %q : f32
          %new = arith.addf %old, %product : f32
          affine.store %new, %r[%y, %x, %o] : memref<8x8x16xf32>
        }
      }
    }
  }
  return
}

// RUN: %{schedule}'target=cpu:x86-64-v4 precision=relaxed config=schedule=winograd,winograd_tile=4,winograd_rows=4' \
// RUN:   | FileCheck %s -DPOINTS=36
// RUN: %{schedule}'target=cpu:x86-64-v4 precision=relaxed config=schedule=winograd,winograd_tile=2,winograd_rows=4' \
// RUN:   | FileCheck %s -DPOINTS=16
// CHECK:     kernel {
// CHECK:     kernel {
// CHECK:       for {{k[0-9]+}} in 0..[[POINTS]] {
// CHECK:         prefetch(&[[U:tmp[0-9]+]][
// CHECK:         = [[U]][{{.*}} +: 16]
// CHECK:       arg{{[0-9]}}[{{.*}} +: 16] =
// CHECK-NOT: kernel
