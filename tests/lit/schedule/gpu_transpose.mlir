// The GPU's `transpose` passes a square through shared memory, whose rows are 33 long. Both global
// accesses are vectors.

func.func @transpose(%x: memref<64x96xf32>, %y: memref<96x64xf32>) {
  affine.parallel (%i, %j) = (0, 0) to (96, 64) {
    %e = affine.load %x[%j, %i] : memref<64x96xf32>
    affine.store %e, %y[%i, %j] : memref<96x64xf32>
  }
  return
}

// RUN: %{schedule}'target=cuda:sm_90 config=schedule=transpose' \
// RUN:   | FileCheck %s
// CHECK:         shared [[S:smem[0-9]+]]: f32[1056]
// CHECK:         kernel blocks(b[[#]] in 0..6) threads([[T:t[0-9]+]] in 0..256) {
// CHECK-NEXT:      = arg0[{{.*}} + 4*([[T]]%8) +: 4]
// CHECK-COUNT-4:   [[S]][33*([[T]]/8) + {{.*}}] =
// CHECK-NEXT:      barrier()
// CHECK-NEXT:      arg1[{{.*}} + 4*([[T]]%8) +: 4] = pack([[S]][{{.*}}], [[S]][{{.*}} + 33],
