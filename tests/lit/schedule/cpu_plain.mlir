// The CPU's `plain` leaves the loops to LLVM, which may reorder just the sums that they accumulate.

func.func @dots(%w: memref<64x512xf32>, %x: memref<512xf32>, %y: memref<64xf32>) {
  affine.for %n = 0 to 64 {
    affine.for %k = 0 to 512 {
      %a = affine.load %w[%n, %k] : memref<64x512xf32>
      %b = affine.load %x[%k] : memref<512xf32>
      %term = arith.subf %a, %b : f32
      %old = affine.load %y[%n] : memref<64xf32>
      %new = arith.addf %old, %term : f32
      affine.store %new, %y[%n] : memref<64xf32>
    }
  }
  return
}

// RUN: %{schedule}'target=cpu:x86-64-v3 config=schedule=plain' | FileCheck %s --implicit-check-not='+:'
// CHECK: kernel plain {
// CHECK-NEXT: for {{k[0-9]+}} in 0..64 {

// DEFINE: %{emit} = lowtune emit %s --target cpu:x86-64-v3 --variant schedule=plain --db %t.db -o -
// RUN: %{emit} --format mlir | FileCheck %s --check-prefix=MLIR
// MLIR: arith.subf {{.*}} fastmath<contract>
// MLIR: arith.addf {{.*}} fastmath<reassoc,contract>
// RUN: %{emit} --format llvm | FileCheck %s --check-prefix=LLVM
// LLVM: fadd reassoc contract <8 x float>
// RUN: %{emit} --format asm | grep 'vaddps.*ymm'
// RUN: %{emit} --format llvm --precision strict | not grep 'reassoc\|contract'
