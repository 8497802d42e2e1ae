// The GPU's `loops`: 16-byte accesses, and single elements only for the thread at the edge.

func.func @add(%x: memref<4098xf32>, %y: memref<4098xf32>) {
  affine.parallel (%i) = (0) to (4098) {
    %a = affine.load %x[%i] : memref<4098xf32>
    %b = affine.load %y[%i] : memref<4098xf32>
    %sum = arith.addf %a, %b : f32
    affine.store %sum, %y[%i] : memref<4098xf32>
  }
  return
}

// RUN: %{schedule}'target=cuda:sm_90 config=vector=4,block_x=128' \
// RUN:   | FileCheck %s
// CHECK:      kernel blocks([[B:b[0-9]+]] in 0..9) threads([[T:t[0-9]+]] in 0..128) {
// CHECK-NEXT:   if 128*[[B]] + [[T]] < 1024 {
// CHECK-NEXT:     arg1[512*[[B]] + 4*[[T]] +: 4] = arg0[{{.*}} +: 4] + arg1[{{.*}} +: 4]
// CHECK-NEXT:   } else {
// CHECK-NEXT:     for [[I:k[0-9]+]] in 0..4 {
// CHECK-NEXT:       if 512*[[B]] + 4*[[T]] + [[I]] < 4098 {

// A cyclic layout keeps the accesses of a warp side by side.
// RUN: %{schedule}'target=cuda:sm_90 config=vector=1,block_x=128,tile_x=2,layout=cyclic' \
// RUN:   | FileCheck %s --check-prefix=CYCLIC
// CYCLIC:      arg1[256*[[B:b[0-9]+]] + [[T:t[0-9]+]]] =
// CYCLIC-NEXT: arg1[256*[[B]] + [[T]] + 128] =
