// One kernel through every stage.
// RUN: lowtune-opt %s -o /dev/null \
// RUN:   --lowtune-schedule='target=cpu:x86-64-v3 print-ir-after=all' \
// RUN:   | FileCheck %s --check-prefixes=CHECK,CPU
// RUN: lowtune-opt %s -o /dev/null --lowtune-schedule='target=cuda:sm_90 print-ir-after=all' \
// RUN:   | FileCheck %s --check-prefixes=CHECK,GPU

// CHECK-LABEL: IR after lift
// CHECK:       {{^}}for k0 in 0..4096 {
// CHECK-NEXT:    arg1[k0] = arg0[k0] * 3.0
// CHECK-LABEL: IR after distribute
// CHECK:       parallel for k0 in 0..4096 {
// CHECK-LABEL: IR after form-nests
// CHECK:       nest x1 in 0..4096 {
// CHECK-LABEL: IR after canonicalize-loops
// CHECK-LABEL: IR after task
// CHECK:       nest x0 in 0..4096 {
// CHECK-LABEL: IR after schedule
// CPU:         splat(3.0, 8)
// GPU:         kernel blocks({{.*}}) threads({{.*}}) {
// CHECK-LABEL: IR after mlir
// GPU:         gpu.launch
// CHECK:       arith.mulf
// CHECK-LABEL: IR after llvm-dialect
// CHECK:       llvm.fmul
// CHECK-LABEL: IR after llvm{{$}}
// CHECK:       = fmul contract
// CHECK-LABEL: IR after llvm-opt
// CHECK:       = fmul contract
// CPU-LABEL:   IR after asm
// CPU:         vmulps {{.*}}ymm
// GPU-LABEL:   IR after ptx
// GPU:         mul.f32

// One stage alone.
// RUN: lowtune-opt %s -o /dev/null --lowtune-schedule='print-ir-after=llvm' \
// RUN:   | FileCheck %s --check-prefix=ONE --implicit-check-not='IR after'
// ONE: IR after llvm{{$}}

// A failure comes after the stages that were reached.
// RUN: not lowtune-opt %s -o /dev/null --lowtune-schedule='config=tile=7 print-ir-after=task' 2>&1 \
// RUN:   | FileCheck %s --check-prefix=FAILED
// FAILED: IR after task
// FAILED: error: {{.*}}tile

// RUN: not lowtune-opt %s --lowtune-schedule='print-ir-after=sass' 2>&1 \
// RUN:   | FileCheck %s --check-prefix=UNKNOWN
// UNKNOWN: there is no stage 'sass'; use all or one of import, lift, split-scalars, {{.*}}, asm, ptx
// RUN: not lowtune-opt %s --lowtune-schedule='print-ir-after=ptx' 2>&1 \
// RUN:   | FileCheck %s --check-prefix=OTHER
// OTHER: code for cpu has no stage ptx; use asm

func.func @scale(%x: memref<4096xf32>, %y: memref<4096xf32>) {
  %three = arith.constant 3.0 : f32
  affine.for %i = 0 to 4096 {
    %e = affine.load %x[%i] : memref<4096xf32>
    %p = arith.mulf %e, %three : f32
    affine.store %p, %y[%i] : memref<4096xf32>
  }
  return
}
