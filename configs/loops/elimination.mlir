// Gaussian elimination without pivoting, which makes A x = b upper triangular.
// Written by `python3 -m scripts.fixtures configs`.
module attributes {"polygeist.target-cpu" = "x86-64"} {
  func.func @kernel_elimination(%arg0: memref<500x500xf64>, %arg1: memref<500xf64>) attributes {llvm.linkage = #llvm.linkage<external>} {
    %cst_0 = arith.constant 0.0 : f64
    affine.for %arg2 = 0 to 499 {
      affine.for %arg3 = affine_map<(d0) -> (d0 + 1)>(%arg2) to 500 {
        %0 = affine.load %arg0[%arg3, %arg2] : memref<500x500xf64>
        %1 = affine.load %arg0[%arg2, %arg2] : memref<500x500xf64>
        %2 = arith.divf %0, %1 : f64
        affine.for %arg4 = affine_map<(d0) -> (d0 + 1)>(%arg2) to 500 {
          %3 = affine.load %arg0[%arg3, %arg4] : memref<500x500xf64>
          %4 = affine.load %arg0[%arg2, %arg4] : memref<500x500xf64>
          %5 = arith.mulf %2, %4 : f64
          %6 = arith.subf %3, %5 : f64
          affine.store %6, %arg0[%arg3, %arg4] : memref<500x500xf64>
        }
        %7 = affine.load %arg1[%arg3] : memref<500xf64>
        %8 = affine.load %arg1[%arg2] : memref<500xf64>
        %9 = arith.mulf %2, %8 : f64
        %10 = arith.subf %7, %9 : f64
        affine.store %10, %arg1[%arg3] : memref<500xf64>
        affine.store %cst_0, %arg0[%arg3, %arg2] : memref<500x500xf64>
      }
    }
    return
  }
}
