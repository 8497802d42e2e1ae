// An argmax as torch-mlir writes it: a search in any order, and then one iteration that decides.

func.func @argmax(%x: memref<4096xf32>, %most: memref<f32>, %at: memref<i64>) {
  %m0 = affine.load %most[] : memref<f32>
  %k0 = arith.constant 0 : i64
  %r:2 = affine.for %i = 0 to 4096 iter_args(%m = %m0, %k = %k0) -> (f32, i64) {
    %e = affine.load %x[%i] : memref<4096xf32>
    %n = arith.index_cast %i : index to i64
    %greater = arith.cmpf ogt, %e, %m : f32
    %m2 = arith.maximumf %e, %m : f32
    %k2 = arith.select %greater, %n, %k : i64
    affine.yield %m2, %k2 : f32, i64
  }
  affine.store %r#0, %most[] : memref<f32>
  affine.store %r#1, %at[] : memref<i64>
  return
}

// Each lane keeps its best term and a position of 32 bits. The least position settles ties between
// lanes. The loop as written runs only where a NaN has turned up.
// RUN: %{schedule}'target=cpu:x86-64-v4 threads=2 config=schedule=loops,threads=1,vectors=1' \
// RUN:   | FileCheck %s
// CHECK:      [[BEST:priv[0-9]+]][0 +: 16] = splat(-inf, 16)
// CHECK-NEXT: [[FIRST:priv[0-9]+]][0 +: 16] = splat(-1:i32, 16)
// CHECK-NEXT: for k[[#]] in 0..256 {
// CHECK:        [[FIRST]][0 +: 16] = select(cmpf<ogt>(
// CHECK-NEXT:   [[BEST]][0 +: 16] = maximumf(
// CHECK-NEXT: }
// CHECK:      minui(
// CHECK:      [[UNUSUAL:priv[0-9]+]] = cmpf<uno>(
// CHECK-NEXT: if [[UNUSUAL]] {
// CHECK-NEXT:   for k[[#]] in 0..4096
// CHECK:      } else {
// CHECK-NOT:    for

// Threads search a piece each, and a second kernel searches their results.
// RUN: %{schedule}'target=cpu:x86-64-v4 threads=2 config=schedule=loops,threads=2,vectors=1' \
// RUN:   | FileCheck %s --check-prefix=SPLIT
// SPLIT: kernel blocks(b[[#]] in 0..2)
// SPLIT:   for k[[#]] in 0..128 {
// SPLIT: kernel {
// SPLIT:   for k[[#]] in 0..2 {

// A warp agrees on the best term, and then on its first position.
// RUN: %{schedule}'target=cuda:sm_90 config=schedule=rows,row_split=1,row_threads=32' \
// RUN:   | FileCheck %s --check-prefix=TEAM
// TEAM-COUNT-5: maximumf({{.*}}shuffle_xor<f32>(
// TEAM-COUNT-5: minui({{.*}}shuffle_xor<i32>(
