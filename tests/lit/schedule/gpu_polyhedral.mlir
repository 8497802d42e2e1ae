// The GPU's `polyhedral`: blocks for tiles, threads for boxes, and barriers between boxes.

// DEFINE: %{run} = lowtune-opt %s -o /dev/null --split-input-file \
// DEFINE:   '--lowtune-schedule=print-ir-after=schedule target=cuda:sm_90 '
// RUN: %{run} | FileCheck %s
// RUN: %{run}'config=one_block=yes' | FileCheck %s --check-prefix=ONE

// ONE-COUNT-3: kernel blocks(b[[#]] in 0..1)
// ONE-NOT:     kernel

// A launch for each diagonal of tiles, and a barrier for each diagonal of a tile's points.
func.func @paths(%a: memref<1025x1025xi32>) {
  affine.for %i = 1 to 1025 {
    affine.for %j = 1 to 1025 {
      %up = affine.load %a[%i - 1, %j] : memref<1025x1025xi32>
      %left = affine.load %a[%i, %j - 1] : memref<1025x1025xi32>
      %sum = arith.addi %up, %left : i32
      affine.store %sum, %a[%i, %j] : memref<1025x1025xi32>
    }
  }
  return
}

// CHECK-LABEL: IR after schedule
// CHECK:       kernel for(c[[#]] in 0..15) blocks(b[[#]] in 0..8) threads(t[[#]] in 0..128)
// CHECK:           arg0[{{.*}}] =
// CHECK:         barrier()
// CHECK-NOT:   kernel

// -----

// Each row of a backward substitution needs the newest result first, so only its sum is shared.
func.func @substitute(%u: memref<256x256xf32>, %x: memref<256xf32>) {
  affine.for %i = 0 to 256 {
    affine.for %j = affine_map<(i) -> (256 - i)>(%i) to 256 {
      %e = affine.load %u[255 - %i, %j] : memref<256x256xf32>
      %known = affine.load %x[%j] : memref<256xf32>
      %term = arith.mulf %e, %known : f32
      %old = affine.load %x[255 - %i] : memref<256xf32>
      %new = arith.subf %old, %term : f32
      affine.store %new, %x[255 - %i] : memref<256xf32>
    }
  }
  return
}

// CHECK-LABEL: IR after schedule
// CHECK:       kernel blocks(b[[#]] in 0..1)
// CHECK:         shuffle_xor<f32>({{.*}}mask = 16)
// CHECK:         barrier()
// CHECK-NOT:   kernel

// -----

// The columns are parallel, and the rows add a wavefront. A thread has four sums, whose operands
// are staged.
func.func @triangular(%a: memref<256x256xf32>, %b: memref<256x256xf32>) {
  affine.for %i = 0 to 256 {
    affine.for %j = 0 to 256 {
      affine.for %k = affine_map<(i) -> (i + 1)>(%i) to 256 {
        %x = affine.load %a[%i, %k] : memref<256x256xf32>
        %y = affine.load %b[%k, %j] : memref<256x256xf32>
        %term = arith.mulf %x, %y : f32
        %old = affine.load %b[%i, %j] : memref<256x256xf32>
        %new = arith.addf %old, %term : f32
        affine.store %new, %b[%i, %j] : memref<256x256xf32>
      }
    }
  }
  return
}

// CHECK-LABEL:   IR after schedule
// CHECK:         kernel for(c[[#]] in 0..15) blocks(b[[#]] in 0..{{[0-9][0-9]}}) threads(t[[#]] in 0..256)
// CHECK:           smem[[#]][{{.*}}] =
// CHECK:           barrier()
// CHECK-NEXT:      for k[[#]] in 0
// CHECK-COUNT-4:     priv[[#]] = priv[[#]] + {{.*}} * {{.*}}
// CHECK-NEXT:      }
// CHECK-NEXT:      barrier()
