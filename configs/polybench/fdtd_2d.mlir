// Time steps of Maxwell's equations in a plane.
// Written by `python3 -m scripts.fixtures configs`.
module attributes {"polygeist.target-cpu" = "x86-64"} {
  func.func @kernel_fdtd_2d(%arg0: memref<200x240xf64>, %arg1: memref<200x240xf64>, %arg2: memref<200x240xf64>, %arg3: memref<100xf64>) attributes {llvm.linkage = #llvm.linkage<external>} {
    %cst_0 = arith.constant 0.5 : f64
    %cst_1 = arith.constant 0.7 : f64
    affine.for %arg4 = 0 to 100 {
      affine.for %arg5 = 0 to 240 {
        %0 = affine.load %arg3[%arg4] : memref<100xf64>
        affine.store %0, %arg1[0, %arg5] : memref<200x240xf64>
      }
      affine.for %arg5 = 1 to 200 {
        affine.for %arg6 = 0 to 240 {
          %1 = affine.load %arg1[%arg5, %arg6] : memref<200x240xf64>
          %2 = affine.load %arg2[%arg5, %arg6] : memref<200x240xf64>
          %3 = affine.load %arg2[%arg5 - 1, %arg6] : memref<200x240xf64>
          %4 = arith.subf %2, %3 : f64
          %5 = arith.mulf %4, %cst_0 : f64
          %6 = arith.subf %1, %5 : f64
          affine.store %6, %arg1[%arg5, %arg6] : memref<200x240xf64>
        }
      }
      affine.for %arg5 = 0 to 200 {
        affine.for %arg6 = 1 to 240 {
          %7 = affine.load %arg0[%arg5, %arg6] : memref<200x240xf64>
          %8 = affine.load %arg2[%arg5, %arg6] : memref<200x240xf64>
          %9 = affine.load %arg2[%arg5, %arg6 - 1] : memref<200x240xf64>
          %10 = arith.subf %8, %9 : f64
          %11 = arith.mulf %10, %cst_0 : f64
          %12 = arith.subf %7, %11 : f64
          affine.store %12, %arg0[%arg5, %arg6] : memref<200x240xf64>
        }
      }
      affine.for %arg5 = 0 to 199 {
        affine.for %arg6 = 0 to 239 {
          %13 = affine.load %arg2[%arg5, %arg6] : memref<200x240xf64>
          %14 = affine.load %arg0[%arg5, %arg6 + 1] : memref<200x240xf64>
          %15 = affine.load %arg0[%arg5, %arg6] : memref<200x240xf64>
          %16 = arith.subf %14, %15 : f64
          %17 = affine.load %arg1[%arg5 + 1, %arg6] : memref<200x240xf64>
          %18 = arith.addf %16, %17 : f64
          %19 = affine.load %arg1[%arg5, %arg6] : memref<200x240xf64>
          %20 = arith.subf %18, %19 : f64
          %21 = arith.mulf %20, %cst_1 : f64
          %22 = arith.subf %13, %21 : f64
          affine.store %22, %arg2[%arg5, %arg6] : memref<200x240xf64>
        }
      }
    }
    return
  }
}
