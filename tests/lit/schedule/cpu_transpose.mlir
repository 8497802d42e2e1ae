// The CPU's `transpose` reads and writes whole vectors, and transposes squares of them by shuffles.

func.func @transpose(%x: memref<64x96xf32>, %y: memref<96x64xf32>) {
  affine.parallel (%i, %j) = (0, 0) to (96, 64) {
    %e = affine.load %x[%j, %i] : memref<64x96xf32>
    affine.store %e, %y[%i, %j] : memref<96x64xf32>
  }
  return
}

// RUN: %{schedule}'target=cpu:x86-64-v3 threads=2 config=schedule=transpose' \
// RUN:   | FileCheck %s --check-prefixes=CHECK,AVX2 -D#W=8 --implicit-check-not=pack
// RUN: %{schedule}'target=cpu:x86-64-v4 threads=2 config=schedule=transpose' \
// RUN:   | FileCheck %s --check-prefixes=CHECK,AVX512 -D#W=16 --implicit-check-not=pack
// CHECK:           let [[ROW:v[0-9]+]] = arg0[{{.*}} +: [[#W]]]
// CHECK-NEXT:      let [[BELOW:v[0-9]+]] = arg0[{{.*}} + [[#mul(W,48)]] +: [[#W]]]
// CHECK-NEXT:      = shuffle([[ROW]], [[BELOW]], [0, [[#W]], 1, [[#W+1]],
// AVX2-COUNT-23:   = shuffle(
// AVX512-COUNT-63: = shuffle(
// AVX2-COUNT-8:    arg1[{{.*}} +: 8] = priv[[#]][0 +: 8]
// AVX512-COUNT-16: arg1[{{.*}} +: 16] = priv[[#]][0 +: 16]
// CHECK-NEXT:      }
