// In `loops`, vectors run along a parallel loop around a sum whose own loop would gather.

func.func @rows(%a: memref<40x16xf32>, %w: memref<16x16xf32>, %row: memref<16xf32>) {
  %zero = arith.constant 0.0 : f32
  affine.for %i = 0 to 40 {
    affine.for %p = 0 to 16 {
      %sum = affine.for %k = 0 to 16 iter_args(%old = %zero) -> f32 {
        %x = affine.load %a[%i, %k] : memref<40x16xf32>
        %y = affine.load %w[%k, %p] : memref<16x16xf32>
        %term = arith.mulf %x, %y : f32
        %new = arith.addf %old, %term : f32
        affine.yield %new : f32
      }
      affine.store %sum, %row[%p] : memref<16xf32>
    }
    affine.for %p = 0 to 16 {
      %x = affine.load %row[%p] : memref<16xf32>
      affine.store %x, %a[%i, %p] : memref<40x16xf32>
    }
  }
  return
}

// RUN: %{schedule}'target=cpu:x86-64-v3 config=schedule=loops' | FileCheck %s --implicit-check-not='pack('
// CHECK: reduction for [[K:k[0-9]+]] in 0..16
// CHECK: * arg1[16*[[K]] +: 8]
