// The CPU's `loops` on a map: whole vectors of the target's width, and a masked tail.

func.func @add(%x: memref<1027xf32>, %y: memref<1027xf32>) {
  affine.parallel (%i) = (0) to (1027) {
    %a = affine.load %x[%i] : memref<1027xf32>
    %b = affine.load %y[%i] : memref<1027xf32>
    %sum = arith.addf %a, %b : f32
    affine.store %sum, %y[%i] : memref<1027xf32>
  }
  return
}

// RUN: %{schedule}'target=cpu:x86-64-v3 threads=2 config=threads=2' \
// RUN:   | FileCheck %s -D#W=8
// RUN: %{schedule}'target=cpu:x86-64-v4 threads=2 config=threads=2' \
// RUN:   | FileCheck %s -D#W=16
// CHECK:      kernel blocks(b[[#]] in 0..2) {
// CHECK-NEXT:   for [[I:k[0-9]+]] in
// CHECK-NEXT:     arg1[[[#mul(W,2)]]*[[I]] +: [[#W]]] = arg0[{{.*}} +: [[#W]]] + arg1[{{.*}} +: [[#W]]]
// CHECK-NEXT:     arg1[[[#mul(W,2)]]*[[I]] + [[#W]] +: [[#W]]] =
// CHECK-NEXT:   }
// CHECK:        let [[TAIL:v[0-9]+]] = pack(true, true, true, false,
// CHECK-NEXT:   arg1[1024 +: [[#W]] if [[TAIL]]] = arg0[1024 +: [[#W]] if [[TAIL]]] +
