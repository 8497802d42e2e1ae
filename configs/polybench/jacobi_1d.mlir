// Time steps of a 3-point average.
// Written by `python3 -m scripts.fixtures configs`.
module attributes {"polygeist.target-cpu" = "x86-64"} {
  func.func @kernel_jacobi_1d(%arg0: memref<400xf64>, %arg1: memref<400xf64>) attributes {llvm.linkage = #llvm.linkage<external>} {
    %cst_0 = arith.constant 0.33333 : f64
    affine.for %arg2 = 0 to 100 {
      affine.for %arg3 = 1 to 399 {
        %0 = affine.load %arg0[%arg3 - 1] : memref<400xf64>
        %1 = affine.load %arg0[%arg3] : memref<400xf64>
        %2 = arith.addf %0, %1 : f64
        %3 = affine.load %arg0[%arg3 + 1] : memref<400xf64>
        %4 = arith.addf %2, %3 : f64
        %5 = arith.mulf %4, %cst_0 : f64
        affine.store %5, %arg1[%arg3] : memref<400xf64>
      }
      affine.for %arg3 = 1 to 399 {
        %6 = affine.load %arg1[%arg3 - 1] : memref<400xf64>
        %7 = affine.load %arg1[%arg3] : memref<400xf64>
        %8 = arith.addf %6, %7 : f64
        %9 = affine.load %arg1[%arg3 + 1] : memref<400xf64>
        %10 = arith.addf %8, %9 : f64
        %11 = arith.mulf %10, %cst_0 : f64
        affine.store %11, %arg0[%arg3] : memref<400xf64>
      }
    }
    return
  }
}
