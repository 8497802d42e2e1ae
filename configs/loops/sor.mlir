// Sweeps of successive over-relaxation for Poisson's equation.
// Written by `python3 -m scripts.fixtures configs`.
module attributes {"polygeist.target-cpu" = "x86-64"} {
  func.func @kernel_sor(%arg0: memref<500x500xf64>, %arg1: memref<500x500xf64>) attributes {llvm.linkage = #llvm.linkage<external>} {
    %cst_0 = arith.constant 0.25 : f64
    %cst_1 = arith.constant 1.5 : f64
    affine.for %arg2 = 0 to 40 {
      affine.for %arg3 = 1 to 499 {
        affine.for %arg4 = 1 to 499 {
          %0 = affine.load %arg0[%arg3 - 1, %arg4] : memref<500x500xf64>
          %1 = affine.load %arg0[%arg3 + 1, %arg4] : memref<500x500xf64>
          %2 = arith.addf %0, %1 : f64
          %3 = affine.load %arg0[%arg3, %arg4 - 1] : memref<500x500xf64>
          %4 = arith.addf %2, %3 : f64
          %5 = affine.load %arg0[%arg3, %arg4 + 1] : memref<500x500xf64>
          %6 = arith.addf %4, %5 : f64
          %7 = affine.load %arg0[%arg3, %arg4] : memref<500x500xf64>
          %8 = affine.load %arg1[%arg3, %arg4] : memref<500x500xf64>
          %9 = arith.subf %6, %8 : f64
          %10 = arith.mulf %cst_0, %9 : f64
          %11 = affine.load %arg0[%arg3, %arg4] : memref<500x500xf64>
          %12 = arith.subf %10, %11 : f64
          %13 = arith.mulf %cst_1, %12 : f64
          %14 = arith.addf %7, %13 : f64
          affine.store %14, %arg0[%arg3, %arg4] : memref<500x500xf64>
        }
      }
    }
    return
  }
}
