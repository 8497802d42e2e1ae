// The rows of a sparse matrix: padded and shared by nonzeros on the CPU, a team each on a GPU.

func.func @product(%offsets: memref<1001xi32>, %column: memref<16000xi32>,
                   %value: memref<16000xf32>, %x: memref<500xf32>, %y: memref<1000xf32>) {
  %c1 = arith.constant 1 : index
  affine.for %i = 0 to 1000 {
    %first = affine.load %offsets[%i] : memref<1001xi32>
    %last = affine.load %offsets[%i + 1] : memref<1001xi32>
    %begin = arith.index_cast %first : i32 to index
    %end = arith.index_cast %last : i32 to index
    scf.for %k = %begin to %end step %c1 {
      %j32 = memref.load %column[%k] : memref<16000xi32>
      %j = arith.index_cast %j32 : i32 to index
      %a = memref.load %value[%k] : memref<16000xf32>
      %b = memref.load %x[%j] : memref<500xf32>
      %p = arith.mulf %a, %b : f32
      %old = affine.load %y[%i] : memref<1000xf32>
      %new = arith.addf %old, %p : f32
      affine.store %new, %y[%i] : memref<1000xf32>
    }
  }
  return
}

// Each thread finds both ends of its rows by bisection. A row has one loop, whose gathers need no
// branches.
// RUN: %{schedule}'target=cpu:x86-64-v3 threads=2 config=sparse_threads=2,sparse_vector=4' \
// RUN:   | FileCheck %s --check-prefix=CPU --implicit-check-not=' ? '
// CPU-COUNT-2: for k{{[0-9]+}} in 0..10 {
// CPU:         for k{{[0-9]+}} in min(max(index(priv
// CPU:           for k{{[0-9]+}} in 0 .. {{.*}} + 3)/4 {
// CPU:             pack(arg3[min(index({{.*}}), 499)],
// CPU:             +: 4 if
// CPU-NOT:       for

// The team is as wide as the mean row.
// RUN: %{schedule}'target=cuda:sm_90' | FileCheck %s --check-prefix=GPU
// GPU: kernel blocks(b{{[0-9]+}} in 0..125) threads(t{{[0-9]+}} in 0..16, t{{[0-9]+}} in 0..8) {
// GPU: shuffle_xor<f32>({{.*}}, mask = 8)
