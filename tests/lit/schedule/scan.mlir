// A prefix sum through memory: its last result moves into a scalar, and the loop becomes a scan.

func.func @running_sum(%x: memref<4097xf32>, %y: memref<4097xf32>) {
  affine.for %i = 1 to 4097 {
    %before = affine.load %y[%i - 1] : memref<4097xf32>
    %e = affine.load %x[%i] : memref<4097xf32>
    %sum = arith.addf %before, %e : f32
    affine.store %sum, %y[%i] : memref<4097xf32>
  }
  return
}

// A vector is summed in three shifts, and a fourth makes room for what is carried.
// RUN: %{schedule}'target=cpu:x86-64-v3 threads=2 config=schedule=loops,threads=1,vectors=1' \
// RUN:   | FileCheck %s
// CHECK: for k[[#]] in 0..512 {
// CHECK:   shuffle({{.*}}, [7..15])
// CHECK:   shuffle({{.*}}, [6..14])
// CHECK:   shuffle({{.*}}, [4..12])
// CHECK:   shuffle({{.*}}, [7..15])
// CHECK:   arg[[#]][8*k[[#]] + 1 +: 8] =

// The totals of the pieces, a scan of those, and the scans of the pieces.
// RUN: %{schedule}'target=cpu:x86-64-v3 threads=2 config=schedule=loops,threads=2' \
// RUN:   | FileCheck %s --check-prefix=SPLIT
// RUN: %{schedule}'target=cuda:sm_90 config=schedule=rows,row_split=2,row_threads=64' \
// RUN:   | FileCheck %s --check-prefixes=SPLIT,TEAM
// SPLIT:     kernel blocks(b[[#]] in 0..2)
// SPLIT:     kernel
// SPLIT:     kernel blocks(b[[#]] in 0..2)
// TEAM:        shuffle_xor<f32>({{.*}}, mask = 16)
// TEAM:        barrier()
// SPLIT-NOT: kernel
