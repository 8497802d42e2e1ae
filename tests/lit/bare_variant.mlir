// A bare config goes to the tasks that it fits as they are, and the product keeps its family.
// RUN: lowtune emit %s --target cpu:x86-64-v3 --format mlir -o %t --variant vector=8 2>&1 | FileCheck %s
// CHECK: the config does not fit 1 of 2 tasks; {{.*}} the config has schedule=packed

func.func @f(%a: memref<32x32xf32>, %b: memref<32x32xf32>, %c: memref<32x32xf32>, %x: memref<64xf32>, %y: memref<64xf32>) {
  linalg.matmul ins(%a, %b : memref<32x32xf32>, memref<32x32xf32>) outs(%c : memref<32x32xf32>)
  linalg.abs ins(%x : memref<64xf32>) outs(%y : memref<64xf32>)
  return
}
