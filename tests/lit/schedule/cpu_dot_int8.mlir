// The CPU's `packed` multiplies bytes with VNNI, and exactly without it.

func.func @matmul(%a: memref<12x64xi8>, %b: memref<64x64xi8>, %c: memref<12x64xi32>) {
  affine.parallel (%m, %n) = (0, 0) to (12, 64) {
    affine.for %k = 0 to 64 {
      %x8 = affine.load %a[%m, %k] : memref<12x64xi8>
      %y8 = affine.load %b[%k, %n] : memref<64x64xi8>
      %x = arith.extsi %x8 : i8 to i32
      %y = arith.extsi %y8 : i8 to i32
      %old = affine.load %c[%m, %n] : memref<12x64xi32>
      %product = arith.muli %x, %y : i32
      %new = arith.addi %old, %product : i32
      affine.store %new, %c[%m, %n] : memref<12x64xi32>
    }
  }
  return
}

// One kernel sums the rows of A. The next makes B unsigned, and makes up for that with those sums.
// RUN: %{schedule}'target=cpu:znver4' | FileCheck %s --check-prefix=VNNI
// VNNI: kernel
// VNNI: kernel
// VNNI:   xori(
// VNNI:   dot_u8s8<i32x16>(
// VNNI:   -128:i32 *

// RUN: %{schedule}'target=cpu:alderlake' | FileCheck %s --check-prefix=AVXVNNI
// AVXVNNI: dot_u8s8<i32x8>(

// RUN: %{schedule}'target=cpu:x86-64-v3' | FileCheck %s --check-prefix=AVX2
// AVX2: dot_s16<i32x8>(

// RUN: %{schedule}'target=cpu:znver4 config=dot_product=no' | FileCheck %s --check-prefix=PLAIN
// PLAIN:     kernel
// PLAIN-NOT: dot_
