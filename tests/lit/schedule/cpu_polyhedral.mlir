// The CPU's `polyhedral`: what each kind of nest gains from it.

// DEFINE: %{run} = lowtune-opt %s -o /dev/null --split-input-file \
// DEFINE:   '--lowtune-schedule=print-ir-after=schedule target=cpu:x86-64-v3 threads=2 '
// RUN: %{run}'alternatives=own_loops=all config=schedule=polyhedral,tile_threads=2' | FileCheck %s

// A stencil's steps are cut into tiles, whose wavefronts are the launches. The rows of a tile shift
// by two with each step.
func.func @stencil(%a: memref<200x200xf32>, %b: memref<200x200xf32>) {
  affine.for %t = 0 to 64 {
    affine.for %i = 1 to 199 {
      affine.for %j = 1 to 199 {
        %up = affine.load %a[%i - 1, %j] : memref<200x200xf32>
        %down = affine.load %a[%i + 1, %j + 1] : memref<200x200xf32>
        %sum = arith.addf %up, %down : f32
        affine.store %sum, %b[%i, %j] : memref<200x200xf32>
      }
    }
    affine.for %i = 1 to 199 {
      affine.for %j = 1 to 199 {
        %up = affine.load %b[%i - 1, %j] : memref<200x200xf32>
        %down = affine.load %b[%i + 1, %j + 1] : memref<200x200xf32>
        %sum = arith.addf %up, %down : f32
        affine.store %sum, %a[%i, %j] : memref<200x200xf32>
      }
    }
  }
  return
}

// CHECK-LABEL: IR after schedule
// CHECK:       kernel for([[WAVE:c[0-9]+]] in 0..{{[0-9][0-9]}}) blocks(b[[#]] in 0..2)
// CHECK-NEXT:    parallel for [[TILE:k[0-9]+]] in
// CHECK:           for [[STEP:k[0-9]+]] in {{.*}}8*[[WAVE]] - 8*[[TILE]]
// CHECK:             arg1[{{.*}}*[[TILE]] - 2*[[STEP]]{{.*}} +: 8] =
// CHECK:             arg0[{{.*}}*[[TILE]] - 2*[[STEP]]{{.*}} +: 8] =
// CHECK-NOT:   kernel

// -----

// In place, only a wavefront of points is parallel: one row down and one column back.
func.func @seidel(%a: memref<200x200xf32>) {
  affine.for %i = 1 to 200 {
    affine.for %j = 1 to 200 {
      %up = affine.load %a[%i - 1, %j] : memref<200x200xf32>
      %left = affine.load %a[%i, %j - 1] : memref<200x200xf32>
      %ratio = arith.divf %up, %left : f32
      affine.store %ratio, %a[%i, %j] : memref<200x200xf32>
    }
  }
  return
}

// CHECK-LABEL: IR after schedule
// CHECK:       kernel for({{.*}}) blocks(b[[#]] in 0..2)
// CHECK-NEXT:    parallel for
// CHECK:           for [[WAVE:k[0-9]+]] in
// CHECK:             parallel for [[ROW:k[0-9]+]] in
// CHECK-NEXT:          arg0[{{.*}}199*[[ROW]]{{.*}}] =

// -----

// Most of a Cholesky factorisation is a product, whose second operand is transposed into a panel.
func.func @cholesky(%a: memref<200x200xf64>) {
  affine.for %i = 0 to 200 {
    affine.for %j = 0 to affine_map<(i) -> (i)>(%i) {
      affine.for %k = 0 to affine_map<(j) -> (j)>(%j) {
        %x = affine.load %a[%i, %k] : memref<200x200xf64>
        %y = affine.load %a[%j, %k] : memref<200x200xf64>
        %old = affine.load %a[%i, %j] : memref<200x200xf64>
        %term = arith.mulf %x, %y : f64
        %new = arith.subf %old, %term : f64
        affine.store %new, %a[%i, %j] : memref<200x200xf64>
      }
      %rest = affine.load %a[%i, %j] : memref<200x200xf64>
      %pivot = affine.load %a[%j, %j] : memref<200x200xf64>
      %done = arith.divf %rest, %pivot : f64
      affine.store %done, %a[%i, %j] : memref<200x200xf64>
    }
  }
  return
}

// CHECK-LABEL:   IR after schedule
// CHECK-NOT:     temporary
// CHECK:         kernel
// CHECK-COUNT-4: [[PANEL:priv[0-9]+]][{{.*}} +: 4] = shuffle(
// CHECK-COUNT-8: priv[[#]][0 +: 4] = priv[[#]][0 +: 4] - {{.*}} * {{v|priv}}

// -----

// Row k and column k are overwritten while the others read them. The rows above, row k and the rows
// below become three kernels, of which two are parallel.
func.func @floyd(%d: memref<200x200xi32>) {
  affine.for %k = 0 to 200 {
    affine.for %i = 0 to 200 {
      affine.for %j = 0 to 200 {
        %old = affine.load %d[%i, %j] : memref<200x200xi32>
        %x = affine.load %d[%i, %k] : memref<200x200xi32>
        %y = affine.load %d[%k, %j] : memref<200x200xi32>
        %via = arith.addi %x, %y : i32
        %new = arith.minsi %old, %via : i32
        affine.store %new, %d[%i, %j] : memref<200x200xi32>
      }
    }
  }
  return
}

// CHECK-LABEL: IR after schedule
// CHECK:       kernel for([[K:c[0-9]+]] in 0..200) blocks(b[[#]] in 0..2)
// CHECK:         +: 8] = minsi(
// CHECK:       kernel for([[K]] in 0..200) {
// CHECK:       kernel for([[K]] in 0..200) blocks(b[[#]] in 0..2)
// CHECK:         +: 8] = minsi(
// CHECK-NOT:   kernel

// -----

// The best score would chain each row to the one before, so each row has a best of its own.
func.func @best(%h: memref<200x200xi32>, %best: memref<i32>) {
  affine.for %i = 1 to 200 {
    affine.for %j = 1 to 200 {
      %up = affine.load %h[%i - 1, %j] : memref<200x200xi32>
      %left = affine.load %h[%i, %j - 1] : memref<200x200xi32>
      %score = arith.subi %up, %left : i32
      affine.store %score, %h[%i, %j] : memref<200x200xi32>
      %old = affine.load %best[] : memref<i32>
      %wins = arith.cmpi sgt, %score, %old : i32
      %new = arith.select %wins, %score, %old : i32
      affine.store %new, %best[] : memref<i32>
    }
  }
  return
}

// CHECK-LABEL: IR after schedule
// CHECK:       temporary [[BESTS:[a-z0-9.]+]]: i32[199]
// CHECK:       kernel for({{.*}}) blocks(b[[#]] in 0..2)
// CHECK:         [[BESTS]][{{.*}}] = maxsi(
