// The GPU's `rows`: a team reads a row in vectors, and sums by shuffles, then through shared memory.

func.func @row_sums(%x: memref<12x4096xf32>, %y: memref<12xf32>) {
  affine.parallel (%i) = (0) to (12) {
    affine.for %k = 0 to 4096 {
      %e = affine.load %x[%i, %k] : memref<12x4096xf32>
      %old = affine.load %y[%i] : memref<12xf32>
      %new = arith.addf %old, %e : f32
      affine.store %new, %y[%i] : memref<12xf32>
    }
  }
  return
}

// RUN: %{schedule}'target=cuda:sm_90 config=schedule=rows,row_split=1,row_threads=128,row_unroll=2' \
// RUN:   | FileCheck %s
// CHECK:         kernel blocks(b[[#]] in 0..12) threads([[T:t[0-9]+]] in 0..128,
// CHECK:           for k[[#]] in 0..4 {
// CHECK-COUNT-2:     = priv[[#]][0 +: 4] + arg1[{{.*}} + 4*[[T]] {{.*}}+: 4]
// CHECK:           shuffle_xor<f32>({{.*}}, mask = 16)
// CHECK-NEXT:      shuffle_xor<f32>({{.*}}, mask = 8)
// CHECK-NEXT:      shuffle_xor<f32>({{.*}}, mask = 4)
// CHECK-NEXT:      shuffle_xor<f32>({{.*}}, mask = 2)
// CHECK-NEXT:      shuffle_xor<f32>({{.*}}, mask = 1)
// CHECK-NEXT:      if [[T]]%32 < 1 {
// CHECK-NEXT:        [[SUMS:smem[0-9]+]][
// CHECK:           barrier()
// CHECK-NEXT:      shuffle_xor<f32>([[SUMS]][{{.*}}], mask = 2)
// CHECK-NEXT:      shuffle_xor<f32>({{.*}}, mask = 1)
// CHECK:           if [[T]] < 1 {
// CHECK-NEXT:        arg0[

// A team of one warp needs no shared memory. A second kernel adds up the pieces of a split row.
// RUN: %{schedule}'target=cuda:sm_90 config=schedule=rows,row_split=4,row_threads=32' \
// RUN:   | FileCheck %s --check-prefix=SPLIT --implicit-check-not=smem
// SPLIT:         kernel blocks(b[[#]] in 0..48)
// SPLIT-COUNT-5:   shuffle_xor
// SPLIT:           [[PIECES:tmp[0-9]+]][{{.*}}] = priv
// SPLIT:         kernel
// SPLIT-COUNT-4:   + [[PIECES]][
// SPLIT-NEXT:      arg0[
