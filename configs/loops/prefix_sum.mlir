// The running totals of a series.
// Written by `python3 -m scripts.fixtures configs`.
module attributes {"polygeist.target-cpu" = "x86-64"} {
  func.func @kernel_prefix_sum(%arg0: memref<200000xf64>, %arg1: memref<200000xf64>) attributes {llvm.linkage = #llvm.linkage<external>} {
    %0 = affine.load %arg0[0] : memref<200000xf64>
    affine.store %0, %arg1[0] : memref<200000xf64>
    affine.for %arg2 = 1 to 200000 {
      %1 = affine.load %arg1[%arg2 - 1] : memref<200000xf64>
      %2 = affine.load %arg0[%arg2] : memref<200000xf64>
      %3 = arith.addf %1, %2 : f64
      affine.store %3, %arg1[%arg2] : memref<200000xf64>
    }
    return
  }
}
