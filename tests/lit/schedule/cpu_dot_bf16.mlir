// The CPU's `packed` multiplies bf16 in pairs, unless packing has found a tiny value.

func.func @matmul(%a: memref<12x64xbf16>, %b: memref<64x64xbf16>, %c: memref<12x64xbf16>) {
  affine.parallel (%m, %n) = (0, 0) to (12, 64) {
    affine.for %k = 0 to 64 {
      %x = affine.load %a[%m, %k] : memref<12x64xbf16>
      %y = affine.load %b[%k, %n] : memref<64x64xbf16>
      %old = affine.load %c[%m, %n] : memref<12x64xbf16>
      %product = arith.mulf %x, %y : bf16
      %new = arith.addf %old, %product : bf16
      affine.store %new, %c[%m, %n] : memref<12x64xbf16>
    }
  }
  return
}

// RUN: %{schedule}'target=cpu:znver4' | FileCheck %s
// CHECK: minui(
// CHECK: if cmpi<ult>(
// CHECK:   fma(
// CHECK: } else {
// CHECK:   dot_bf16<f32x16>(
// CHECK: truncf<bf16

// RUN: %{schedule}'target=cpu:znver4 precision=relaxed' | FileCheck %s --check-prefix=RELAXED
// RELAXED-NOT: minui
// RELAXED:     dot_bf16<f32x16>(

// RUN: %{schedule}'target=cpu:znver4 precision=strict' | FileCheck %s --check-prefix=PLAIN
// RUN: %{schedule}'target=cpu:x86-64-v4' | FileCheck %s --check-prefix=PLAIN
// PLAIN:     kernel
// PLAIN-NOT: dot_
