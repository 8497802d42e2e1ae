// The CPU's `vecmat` gives each thread a run of rows, and adds a few of them at a time to its sums.

func.func @vecmat(%w: memref<256x256xf32>, %x: memref<256xf32>, %y: memref<256xf32>) {
  affine.for %n = 0 to 256 {
    affine.for %k = 0 to 256 {
      %a = affine.load %w[%k, %n] : memref<256x256xf32>
      %b = affine.load %x[%k] : memref<256xf32>
      %term = arith.mulf %a, %b : f32
      %old = affine.load %y[%n] : memref<256xf32>
      %new = arith.addf %old, %term : f32
      affine.store %new, %y[%n] : memref<256xf32>
    }
  }
  return
}

// RUN: %{schedule}'target=cpu:x86-64-v3 threads=2' | FileCheck %s
// CHECK: private [[SUMS:priv[0-9]+]]: f32[256]
// CHECK: kernel blocks([[THREAD:b[0-9]+]] in 0..2)
// CHECK: [[SUMS]][{{.*}} +: 8] =
// CHECK: for [[ROWS:k[0-9]+]] in 0..32 {
// CHECK-NEXT: for {{k[0-9]+}} in 0..16 {
// CHECK: [32768*[[THREAD]] + 1024*[[ROWS]] + {{.*}} + 768 +: 8]
// CHECK: [[SUMS]][{{.*}} +: 8] =
// CHECK: kernel {
