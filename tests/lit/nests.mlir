// How loops in program order become kernels.
// RUN: lowtune-opt %s --split-input-file --lowtune-partition \
// RUN:   | FileCheck %s --implicit-check-not=func.func

// A scalar that all iterations share becomes private, and is no argument of the task.
// CHECK: func.func @task_{{[0-9a-f]+}}(%arg0: memref<35xf32>, %arg1: memref<5xf32>)
// CHECK-SAME: lowtune.loops = ["parallel 5", "reduction 7:
// CHECK: affine.parallel
// CHECK: memref.alloca
func.func @privatisation(%x: memref<5x7xf32>, %y: memref<5xf32>) {
  %zero = arith.constant 0.0 : f32
  %cell = memref.alloca() : memref<f32>
  affine.for %i = 0 to 5 {
    affine.store %zero, %cell[] : memref<f32>
    affine.for %j = 0 to 7 {
      %e = affine.load %x[%i, %j] : memref<5x7xf32>
      %s = affine.load %cell[] : memref<f32>
      %n = arith.addf %s, %e : f32
      affine.store %n, %cell[] : memref<f32>
    }
    %total = affine.load %cell[] : memref<f32>
    affine.store %total, %y[%i] : memref<5xf32>
  }
  return
}

// -----

// A recurrence is split from the parallel work that shares its loop.
// CHECK: func.func {{.*}} lowtune.loops = ["sequential 9: an iteration reads what an earlier one wrote to %arg0, at distance 1"]
// CHECK: func.func {{.*}} lowtune.loops = ["parallel 9", "parallel 6"]
func.func @distribution(%chain: memref<10xf32>, %x: memref<6xf32>, %y: memref<9x6xf32>) {
  affine.for %i = 0 to 9 {
    %old = affine.load %chain[%i] : memref<10xf32>
    %new = arith.mulf %old, %old : f32
    affine.store %new, %chain[%i + 1] : memref<10xf32>
    affine.for %j = 0 to 6 {
      %e = affine.load %x[%j] : memref<6xf32>
      affine.store %e, %y[%i, %j] : memref<9x6xf32>
    }
  }
  return
}

// -----

// The parallel inner loop moves outermost: one launch, not one for each row.
// CHECK: func.func {{.*}}lowtune.count = 1 : i64, lowtune.loops = ["parallel 11", "sequential 4:
func.func @interchange(%y: memref<5x11xf32>) {
  affine.for %t = 0 to 4 {
    affine.for %c = 0 to 11 {
      %old = affine.load %y[%t, %c] : memref<5x11xf32>
      %new = arith.mulf %old, %old : f32
      affine.store %new, %y[%t + 1, %c] : memref<5x11xf32>
    }
  }
  return
}

// -----

// Each row needs a neighbour in the one before, so the host counts the rows.
// CHECK: func.func {{.*}}: index {lowtune.counter = array<i64: 0, 1, 3>})
// CHECK-SAME: lowtune.count = 4 : i64, lowtune.loops = ["sequential 4: {{.*}}", "parallel 12"]
func.func @host_loop(%y: memref<5x13xf32>) {
  affine.for %t = 0 to 4 {
    affine.for %c = 0 to 12 {
      %left = affine.load %y[%t, %c] : memref<5x13xf32>
      %right = affine.load %y[%t, %c + 1] : memref<5x13xf32>
      %new = arith.addf %left, %right : f32
      affine.store %new, %y[%t + 1, %c] : memref<5x13xf32>
    }
  }
  return
}
