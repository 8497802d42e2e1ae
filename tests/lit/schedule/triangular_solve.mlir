// x[i] is summed in a scalar, since j < i. The sum runs in whole vectors, and its last terms, which
// the rows just before have stored, one by one.

func.func @solve(%l: memref<200x200xf64>, %x: memref<200xf64>) {
  affine.for %i = 0 to 200 {
    affine.for %j = 0 to affine_map<(i) -> (i)>(%i) {
      %old = affine.load %x[%i] : memref<200xf64>
      %factor = affine.load %l[%i, %j] : memref<200x200xf64>
      %known = affine.load %x[%j] : memref<200xf64>
      %term = arith.mulf %factor, %known : f64
      %new = arith.subf %old, %term : f64
      affine.store %new, %x[%i] : memref<200xf64>
    }
  }
  return
}

// RUN: %{schedule}'target=cpu:x86-64-v4 threads=2 config=schedule=loops,vector=8,vectors=2' \
// RUN:   | FileCheck %s --implicit-check-not=' if '
// CHECK:      [[SUM:priv[0-9]+]] = arg0[[[I:k[0-9]+]]]
// CHECK:      for k[[#]] in 0 .. max([[I]] - 3, 0)/16 {
// CHECK-NEXT:   +: 8] * arg0[16*k[[#]] +: 8]
// CHECK:      for [[J:k[0-9]+]] in 8*(max([[I]] - 3, 0)/8) .. [[I]] {
// CHECK-NEXT:   [[SUM]] = [[SUM]] - arg1[200*[[I]] + [[J]]] * arg0[[[J]]]
// CHECK-NEXT: }
// CHECK-NEXT: arg0[[[I]]] = [[SUM]]
