// The CPU's `loops` on a reduction: independent vectors of partial sums, combined after the loop.

func.func @row_sums(%x: memref<12x1024xf32>, %y: memref<12xf32>) {
  affine.parallel (%i) = (0) to (12) {
    affine.for %k = 0 to 1024 {
      %e = affine.load %x[%i, %k] : memref<12x1024xf32>
      %old = affine.load %y[%i] : memref<12xf32>
      %new = arith.addf %old, %e : f32
      affine.store %new, %y[%i] : memref<12xf32>
    }
  }
  return
}

// RUN: %{schedule}'target=cpu:x86-64-v3 threads=2 config=threads=1' \
// RUN:   | FileCheck %s -D#W=8
// RUN: %{schedule}'target=cpu:x86-64-v4 threads=2 config=threads=1' \
// RUN:   | FileCheck %s -D#W=16
// CHECK-COUNT-4: priv[[#]][0 +: [[#W]]] = splat(-0.0, [[#W]])
// CHECK-NEXT:    for k[[#]] in 0..[[#div(256,W)]] {
// CHECK-COUNT-4:   priv[[#]][0 +: [[#W]]] = priv[[#]][0 +: [[#W]]] + arg1[{{.*}} +: [[#W]]]
// CHECK-NEXT:    }
// CHECK:         shuffle([[SUM:v[0-9]+]], [0]) + shuffle([[SUM]], [1])

// Vectors along the rows are gathered.
// RUN: %{schedule}'target=cpu:x86-64-v3 threads=2 config=threads=1,vector_loop=0,vector=4,vectors=1' \
// RUN:   | FileCheck %s --check-prefix=GATHER
// GATHER:      for k[[#]] in 0..1024 {
// GATHER-NEXT:   pack(arg1[{{[^]]*}}], arg1[{{[^]]*}} + 1024], arg1[{{[^]]*}} + 2048], arg1[{{[^]]*}} + 3072])
