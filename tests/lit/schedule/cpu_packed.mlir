// The CPU's `packed`, piece by piece.

func.func @matmul(%a: memref<48x256xf32>, %b: memref<256x192xf32>, %c: memref<48x192xf32>) {
  affine.parallel (%m, %n) = (0, 0) to (48, 192) {
    affine.for %k = 0 to 256 {
      %x = affine.load %a[%m, %k] : memref<48x256xf32>
      %y = affine.load %b[%k, %n] : memref<256x192xf32>
      %old = affine.load %c[%m, %n] : memref<48x192xf32>
      %product = arith.mulf %x, %y : f32
      %new = arith.addf %old, %product : f32
      affine.store %new, %c[%m, %n] : memref<48x192xf32>
    }
  }
  return
}

// By default B is packed, and the micro-kernel holds 6 x 2 vectors with AVX2, or 6 x 4 with AVX-512.
// RUN: %{schedule}'target=cpu:x86-64-v3 threads=2 config=schedule=packed' \
// RUN:   | FileCheck %s --check-prefixes=CHECK,AVX2 -D#W=8
// RUN: %{schedule}'target=cpu:x86-64-v4 threads=2 config=schedule=packed' \
// RUN:   | FileCheck %s --check-prefixes=CHECK,AVX512 -D#W=16
// CHECK:           kernel blocks(b[[#]] in 0..2) {
// CHECK:             [[B:tmp[0-9]+]][{{.*}} +: [[#W]]] = arg2[{{.*}} +: [[#W]]]
// CHECK:             priv[[#]][0 +: [[#W]]] = arg0[{{.*}} +: [[#W]]]
// CHECK:             for k[[#]] in 0..256 {
// CHECK-NEXT:          = splat(arg1[{{.*}}], [[#W]])
// CHECK-NEXT:          = [[B]][{{.*}} +: [[#W]]]
// AVX2-COUNT-12:       priv[[#]][0 +: 8] = priv[[#]][0 +: 8] + v[[#]] * v[[#]]
// AVX512-COUNT-24:     priv[[#]][0 +: 16] = priv[[#]][0 +: 16] + v[[#]] * v[[#]]
// CHECK-NEXT:        }
// CHECK-NEXT:        arg0[{{.*}} +: [[#W]]] = priv[[#]][0 +: [[#W]]]

// Both operands packed, a prefetch, and partial sums between two tiles of K.
// RUN: %{schedule}'target=cpu:x86-64-v3 threads=2 config=schedule=packed,depth_tile=128,pack_rows=yes,prefetch=yes' \
// RUN:   | FileCheck %s --check-prefix=TILED
// TILED:      for [[KC:k[0-9]+]] in 0..2 {
// TILED:        [[B:tmp[0-9]+]][{{.*}} +: 8] = arg2[{{.*}} +: 8]
// TILED:        [[A:tmp[0-9]+]][{{.*}} +: 8] = arg1[{{.*}} +: 8]
// TILED:        if [[KC]] < 1 {
// TILED-NEXT:     [[C:priv[0-9]+]][0 +: 8] = arg0[
// TILED:        } else {
// TILED-NEXT:     [[C]][0 +: 8] = [[PARTIAL:tmp[0-9]+]][
// TILED:        for k[[#]] in 0..128 {
// TILED-NEXT:     prefetch(&arg2[
// TILED-NEXT:     = splat([[A]][{{.*}}], 8)
// TILED-NEXT:     = [[B]][{{.*}} +: 8]
// TILED:        if [[KC]] < 1 {
// TILED-NEXT:     [[PARTIAL]][{{.*}} +: 8] = [[C]][0 +: 8]
// TILED:        } else {
// TILED-NEXT:     arg0[{{.*}} +: 8] = [[C]][0 +: 8]

// Nothing packed.
// RUN: %{schedule}'target=cpu:x86-64-v3 threads=2 config=schedule=packed,pack_columns=no' \
// RUN:   | FileCheck %s --check-prefix=IN-PLACE --implicit-check-not=tmp
// IN-PLACE:      = splat(arg1[{{.*}}], 8)
// IN-PLACE-NEXT: = arg2[{{.*}} +: 8]

// With vectors along M, packing transposes in registers, and C is still moved in vectors along N.
// RUN: %{schedule}'target=cpu:x86-64-v3 threads=2 config=schedule=packed,vector_side=rows,block_rows=4' \
// RUN:   | FileCheck %s --check-prefix=TRANSPOSED
// TRANSPOSED: = arg1[{{.*}} +: 8]
// TRANSPOSED: tmp[[#]][{{.*}} +: 8] = shuffle(v[[#]], v[[#]], [0, 8, 1, 9, 2, 10, 3, 11])
// TRANSPOSED: priv[[#]][0 +: 4] = arg0[{{.*}} +: 4]
// TRANSPOSED: = splat(arg2[{{.*}}], 8)
// TRANSPOSED: arg0[{{.*}} +: 4] = priv[[#]][0 +: 4]
