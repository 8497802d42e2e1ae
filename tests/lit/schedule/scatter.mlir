// The methods of `scatter`, on both targets.

func.func @weights(%at: memref<4096xi32>, %x: memref<4096xf32>, %h: memref<64xf32>) {
  %zero = arith.constant 0.0 : f32
  affine.for %i = 0 to 4096 {
    %v = affine.load %x[%i] : memref<4096xf32>
    %counts = arith.cmpf ogt, %v, %zero : f32
    scf.if %counts {
      %b32 = affine.load %at[%i] : memref<4096xi32>
      %b = arith.index_cast %b32 : i32 to index
      %old = memref.atomic_rmw addf %v, %h[%b] : (f32, memref<64xf32>) -> f32
    }
  }
  return
}

// Subscripts are staged in vectors, and updates that are switched off go to a spare element. Each
// thread has two copies, which start from -0. An element that no term reached keeps its bits.
// RUN: %{schedule}'target=cpu:x86-64-v3 threads=2 config=scatter_threads=2,scatter_copies=2,scatter_vector=8' \
// RUN:   | FileCheck %s --check-prefix=COPIES --implicit-check-not=atomic_update
// COPIES:      kernel blocks(
// COPIES:        [[COPY:tmp[0-9]+]][{{.*}} +: 8] = splat(-0.0, 8)
// COPIES:        [[SLOT:priv[0-9]+]][{{.*}} +: 8] = splat(64:i32, 8)
// COPIES:        [[SLOT]][{{.*}} +: 8 if
// COPIES:        for k{{[0-9]+}} in 0..64 {
// COPIES-NEXT:     [[COPY]][{{.*}} + index([[SLOT]][4*k{{[0-9]+}}])] =
// COPIES-NEXT:     [[COPY]][{{.*}} + index([[SLOT]][4*k{{[0-9]+}} + 1]) + 80] =
// COPIES:      kernel {
// COPIES:        arg2[{{.*}} +: 8] = select(cmpi<ne>(bitcast<i32>(

// RUN: %{schedule}'target=cpu:x86-64-v3 threads=2 config=scatter_threads=2,scatter_by=owners' \
// RUN:   | FileCheck %s --check-prefix=OWNERS --implicit-check-not=tmp
// OWNERS: for [[I:k[0-9]+]] in 0..4096 {
// OWNERS:   if (index(arg1[[[I]]])/16 - b{{[0-9]+}})%2 < 1 {

// Buffers that threads update together are not `noalias`.
// RUN: lowtune emit %s --target cpu:x86-64-v3 --threads 2 --db %t.db --print-ir-after llvm \
// RUN:   --variant scatter_threads=2,scatter_by=atomics 2>&1 \
// RUN:   | FileCheck %s --check-prefix=ATOMICS --implicit-check-not=noalias
// ATOMICS: cmpxchg {{.*}} monotonic monotonic

// The instruction for global memory flushes subnormal numbers, so tiny terms go round it.
// RUN: %{schedule}'target=cuda:sm_90 config=scatter_by=copies' | FileCheck %s --check-prefix=SHARED
// SHARED:      [[COPY:smem[0-9]+]][[[T:t[0-9]+]]] = -0.0
// SHARED-NEXT: barrier()
// SHARED:      atomic_update(&[[COPY]][4*index({{.*}}) + [[T]]%4], {{.*}}, swap = 0)
// SHARED:      barrier()
// SHARED:      if cmpf<olt>(absf(
// SHARED-NEXT:   atomic_update(&arg2[[[T]]], {{.*}}, swap = 1)
// SHARED-NEXT: } else {
// SHARED-NEXT:   atomic_update(&arg2[[[T]]], {{.*}}, swap = 0)

// RUN: %{schedule}'target=cuda:sm_90 precision=relaxed config=scatter_by=atomics' \
// RUN:   | FileCheck %s --check-prefix=RELAXED --implicit-check-not='swap = 1'
// RELAXED: atomic_update(&arg2[
