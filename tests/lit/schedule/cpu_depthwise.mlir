// The CPU's `depthwise` unrolls a row of the window over a block of pixels, which share their loads.

func.func @convolve(%a: memref<6x6x16xf32>, %w: memref<3x3x16xf32>, %r: memref<4x4x16xf32>) {
  affine.parallel (%y, %x, %c) = (0, 0, 0) to (4, 4, 16) {
    affine.for %i = 0 to 3 {
      affine.for %j = 0 to 3 {
        %p = affine.load %a[%y + %i, %x + %j, %c] : memref<6x6x16xf32>
        %q = affine.load %w[%i, %j, %c] : memref<3x3x16xf32>
        %old = affine.load %r[%y, %x, %c] : memref<4x4x16xf32>
        %product = arith.mulf %p, %q : f32
        %new = arith.addf %old, %product : f32
        affine.store %new, %r[%y, %x, %c] : memref<4x4x16xf32>
      }
    }
  }
  return
}

// RUN: %{schedule}'target=cpu:x86-64-v4 config=schedule=depthwise' | FileCheck %s
// CHECK:          for {{k[0-9]+}} in 0..4 {
// CHECK:            for {{k[0-9]+}} in 0..3 {
// CHECK-NOT:          for
// CHECK-COUNT-12:     +: 16] = priv{{.*}} +
// CHECK-NEXT:       }
