// The CPU's `scanlines` transposes rows, so that a recurrence along them runs on whole vectors.

func.func @filter(%x: memref<16x64xf32>, %y: memref<16x64xf32>) {
  %half = arith.constant 0.5 : f32
  affine.for %i = 0 to 16 {
    affine.for %k = 0 to 64 iter_args(%last = %half) -> f32 {
      %in = affine.load %x[%i, %k] : memref<16x64xf32>
      %part = arith.mulf %last, %half : f32
      %out = arith.addf %in, %part : f32
      affine.store %out, %y[%i, %k] : memref<16x64xf32>
      affine.yield %out : f32
    }
  }
  return
}

// The row of y is filled, so it is not read first.
// RUN: %{schedule}'target=cpu:x86-64-v3' | FileCheck %s --implicit-check-not='pack(' --implicit-check-not='(arg1['
// CHECK: shuffle(arg0[{{.*}} +: 8], 
// CHECK: for [[K:k[0-9]+]] in 0..64 {
// CHECK: [8*[[K]] +: 8] =
// CHECK: arg1[{{.*}} +: 8] = shuffle(
