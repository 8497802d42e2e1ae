// The CPU's `matvec` prefetches its rows, widens them in registers, and finishes a vector at once.

func.func @matvec(%w: memref<64x128xi8>, %x: memref<128xf32>, %y: memref<64xf32>) {
  %zero = arith.constant 0.0 : f32
  affine.for %n = 0 to 64 {
    %total = affine.for %k = 0 to 128 iter_args(%old = %zero) -> f32 {
      %byte = affine.load %w[%n, %k] : memref<64x128xi8>
      %a = arith.sitofp %byte : i8 to f32
      %b = affine.load %x[%k] : memref<128xf32>
      %product = arith.mulf %a, %b : f32
      %new = arith.addf %old, %product : f32
      affine.yield %new : f32
    }
    %power = math.exp %total : f32
    affine.store %power, %y[%n] : memref<64xf32>
  }
  return
}

// RUN: %{schedule}'target=cpu:x86-64-v3' | FileCheck %s
// CHECK: prefetch(&[[W:arg[0-9]+]][
// CHECK: sitofp<f32>([[W]][{{.*}} +: 8])
// CHECK: +: 8] = exp(
