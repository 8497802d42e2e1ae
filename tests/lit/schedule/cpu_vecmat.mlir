// The CPU's `vecmat` gives each thread a run of rows, and adds a few of them at a time to its sums.

func.func @vecmat(%w: memref<256x256xf32>, %x: memref<256xf32>, %y: memref<256xf32>) {
  linalg.vecmat ins(%x, %w : memref<256xf32>, memref<256x256xf32>) outs(%y : memref<256xf32>)
  return
}

// RUN: %{schedule}'target=cpu:x86-64-v3 threads=2' | FileCheck %s
// CHECK: private [[SUMS:priv[0-9]+]]: f32[256]
// CHECK: kernel blocks([[THREAD:b[0-9]+]] in 0..2)
// CHECK: for [[ROWS:k[0-9]+]] in 0..32 {
// CHECK-NEXT: for {{k[0-9]+}} in 0..16 {
// CHECK: [32768*[[THREAD]] + 1024*[[ROWS]] + {{.*}} + 768 +: 8]
// CHECK: [[SUMS]][{{.*}} +: 8] =
// CHECK: kernel {
