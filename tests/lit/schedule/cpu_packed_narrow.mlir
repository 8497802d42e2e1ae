// The CPU's `packed` prepacks quantised weights as bytes, and the scales of their groups apart.

memref.global "private" constant @weights : memref<16x4xi8> = dense<"0x000102030405060708090A0B0C0D0E0F000102030405060708090A0B0C0D0E0F000102030405060708090A0B0C0D0E0F000102030405060708090A0B0C0D0E0F">
memref.global "private" constant @scales : memref<16x2xf16> = dense<"0x003C003D003E003F003C003D003E003F003C003D003E003F003C003D003E003F003C003D003E003F003C003D003E003F003C003D003E003F003C003D003E003F">
func.func @matmul(%a: memref<6x4xf32>, %c: memref<6x16xf32>) {
  %weights = memref.get_global @weights : memref<16x4xi8>
  %scales = memref.get_global @scales : memref<16x2xf16>
  affine.parallel (%m, %n) = (0, 0) to (6, 16) {
    affine.for %k = 0 to 4 {
      %x = affine.load %a[%m, %k] : memref<6x4xf32>
      %w8 = affine.load %weights[%n, %k] : memref<16x4xi8>
      %s16 = affine.load %scales[%n, %k floordiv 2] : memref<16x2xf16>
      %w = arith.sitofp %w8 : i8 to f32
      %s = arith.extf %s16 : f16 to f32
      %y = arith.mulf %w, %s : f32
      %old = affine.load %c[%m, %n] : memref<6x16xf32>
      %product = arith.mulf %x, %y : f32
      %new = arith.addf %old, %product : f32
      affine.store %new, %c[%m, %n] : memref<6x16xf32>
    }
  }
  return
}

// RUN: %{schedule}'target=cpu:x86-64-v3 config=schedule=packed' | FileCheck %s
// CHECK-DAG: temporary [[W:tmp[0-9]+]]: i8[64] prepared
// CHECK-DAG: temporary [[S:tmp[0-9]+]]: f16[32] prepared
// CHECK:     kernel once {
// CHECK:     kernel {
// CHECK:       extf<f32>([[S]][{{.*}} +: 8])
// CHECK:       sitofp<f32>([[W]][{{.*}} +: 8])
