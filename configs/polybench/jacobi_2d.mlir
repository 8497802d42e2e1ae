// Time steps of a 5-point average.
// Written by `python3 -m scripts.fixtures configs`.
module attributes {"polygeist.target-cpu" = "x86-64"} {
  func.func @kernel_jacobi_2d(%arg0: memref<250x250xf64>, %arg1: memref<250x250xf64>) attributes {llvm.linkage = #llvm.linkage<external>} {
    %cst_0 = arith.constant 0.2 : f64
    affine.for %arg2 = 0 to 100 {
      affine.for %arg3 = 1 to 249 {
        affine.for %arg4 = 1 to 249 {
          %0 = affine.load %arg0[%arg3, %arg4] : memref<250x250xf64>
          %1 = affine.load %arg0[%arg3, %arg4 - 1] : memref<250x250xf64>
          %2 = arith.addf %0, %1 : f64
          %3 = affine.load %arg0[%arg3, %arg4 + 1] : memref<250x250xf64>
          %4 = arith.addf %2, %3 : f64
          %5 = affine.load %arg0[%arg3 + 1, %arg4] : memref<250x250xf64>
          %6 = arith.addf %4, %5 : f64
          %7 = affine.load %arg0[%arg3 - 1, %arg4] : memref<250x250xf64>
          %8 = arith.addf %6, %7 : f64
          %9 = arith.mulf %8, %cst_0 : f64
          affine.store %9, %arg1[%arg3, %arg4] : memref<250x250xf64>
        }
      }
      affine.for %arg3 = 1 to 249 {
        affine.for %arg4 = 1 to 249 {
          %10 = affine.load %arg1[%arg3, %arg4] : memref<250x250xf64>
          %11 = affine.load %arg1[%arg3, %arg4 - 1] : memref<250x250xf64>
          %12 = arith.addf %10, %11 : f64
          %13 = affine.load %arg1[%arg3, %arg4 + 1] : memref<250x250xf64>
          %14 = arith.addf %12, %13 : f64
          %15 = affine.load %arg1[%arg3 + 1, %arg4] : memref<250x250xf64>
          %16 = arith.addf %14, %15 : f64
          %17 = affine.load %arg1[%arg3 - 1, %arg4] : memref<250x250xf64>
          %18 = arith.addf %16, %17 : f64
          %19 = arith.mulf %18, %cst_0 : f64
          affine.store %19, %arg0[%arg3, %arg4] : memref<250x250xf64>
        }
      }
    }
    return
  }
}
