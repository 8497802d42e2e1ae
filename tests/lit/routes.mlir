// The knobs `conversion` and `indexing` choose the ops, and stock mlir-opt accepts them all.

// DEFINE: %{route} =
// DEFINE: %{gpu} = lowtune-opt %s \
// DEFINE:   '--lowtune-schedule=target=cuda:sm_90 config=%{route},schedule=loops,vector=1,unroll=1' \
// DEFINE:   | mlir-opt | FileCheck %s --implicit-check-not=.parallel
// DEFINE: %{cpu} = lowtune-opt %s \
// DEFINE:   '--lowtune-schedule=threads=2 config=%{route},vector=1,threads=2' \
// DEFINE:   | mlir-opt | FileCheck %s --implicit-check-not=gpu.

// REDEFINE: %{route} = conversion=affine,indexing=affine
// RUN: %{gpu} --check-prefixes=GPU,AFFINE-LOOP,MAPS --implicit-check-not=memref.load
// RUN: %{cpu} --check-prefixes=AFFINE-CPU,AFFINE-LOOP,MAPS --implicit-check-not=memref.load
// REDEFINE: %{route} = conversion=affine,indexing=memref
// RUN: %{gpu} --check-prefixes=GPU,AFFINE-LOOP,INDICES --implicit-check-not=affine.load
// RUN: %{cpu} --check-prefixes=AFFINE-CPU,AFFINE-LOOP,INDICES --implicit-check-not=affine.load
// A map takes only the variables of affine loops, so here the loops stay affine.
// REDEFINE: %{route} = conversion=scf,indexing=affine
// RUN: %{gpu} --check-prefixes=GPU,AFFINE-LOOP,MAPS --implicit-check-not=memref.load
// RUN: %{cpu} --check-prefixes=AFFINE-CPU,AFFINE-LOOP,MAPS --implicit-check-not=memref.load
// REDEFINE: %{route} = conversion=scf,indexing=memref
// RUN: %{gpu} --check-prefixes=GPU,SCF-LOOP,INDICES --implicit-check-not=affine.load
// RUN: %{cpu} --check-prefixes=SCF-CPU,SCF-LOOP,INDICES --implicit-check-not=affine.

// GPU: gpu.func
// AFFINE-LOOP: affine.for
// SCF-LOOP: scf.for
// MAPS: affine.load
// INDICES: memref.load
// GPU: gpu.launch_func
// AFFINE-CPU: affine.parallel
// SCF-CPU: scf.parallel
func.func @column_sums(%x: memref<20x512xf32>, %y: memref<512xf32>) {
  affine.for %r = 0 to 20 {
    affine.for %c = 0 to 512 {
      %e = affine.load %x[%r, %c] : memref<20x512xf32>
      %old = affine.load %y[%c] : memref<512xf32>
      %new = arith.addf %old, %e : f32
      affine.store %new, %y[%c] : memref<512xf32>
    }
  }
  return
}

// Strict precision keeps the order of the sum.
// RUN: lowtune-opt %s --lowtune-partition=precision=strict | FileCheck %s --check-prefix=STRICT
// STRICT: lowtune.loops = ["parallel 512", "sequential 20:

// What the compiler throws becomes a diagnostic.
// RUN: not lowtune-opt %s --lowtune-schedule=config=speed=11 2>&1 | FileCheck %s --check-prefix=KNOB
// KNOB: error: the config names the unknown knob 'speed'
// RUN: not lowtune-opt %s --lowtune-schedule=target=tpu 2>&1 | FileCheck %s --check-prefix=TARGET
// TARGET: error: there is no target 'tpu'
// RUN: not lowtune-opt %inputs/traps/tosa_softmax.mlir --lowtune-partition 2>&1 \
// RUN:   | FileCheck %s --check-prefix=TENSOR
// TENSOR: tosa_softmax.mlir:2: arg0 is neither a scalar nor a memref of static shape
