// Time steps of the heat equation, implicit along the columns and along the rows in turn.
// Written by `python3 -m scripts.fixtures configs`.
module attributes {"polygeist.target-cpu" = "x86-64"} {
  func.func @kernel_adi(%arg0: memref<200x200xf64>, %arg1: memref<200x200xf64>, %arg2: memref<200x200xf64>, %arg3: memref<200x200xf64>) attributes {llvm.linkage = #llvm.linkage<external>} {
    %cst_0 = arith.constant 1.0 : f64
    %cst_1 = arith.constant 0.0 : f64
    %cst_2 = arith.constant -400.0 : f64
    %cst_3 = arith.constant 801.0 : f64
    %cst_4 = arith.constant 400.0 : f64
    %cst_5 = arith.constant 200.0 : f64
    %cst_6 = arith.constant -399.0 : f64
    %cst_7 = arith.constant -200.0 : f64
    %cst_8 = arith.constant 401.0 : f64
    %cst_9 = arith.constant -799.0 : f64
    affine.for %arg4 = 1 to 101 {
      affine.for %arg5 = 1 to 199 {
        affine.store %cst_0, %arg1[0, %arg5] : memref<200x200xf64>
        affine.store %cst_1, %arg2[%arg5, 0] : memref<200x200xf64>
        %0 = affine.load %arg1[0, %arg5] : memref<200x200xf64>
        affine.store %0, %arg3[%arg5, 0] : memref<200x200xf64>
        affine.for %arg6 = 1 to 199 {
          %1 = affine.load %arg2[%arg5, %arg6 - 1] : memref<200x200xf64>
          %2 = arith.mulf %cst_2, %1 : f64
          %3 = arith.addf %2, %cst_3 : f64
          %4 = arith.divf %cst_4, %3 : f64
          affine.store %4, %arg2[%arg5, %arg6] : memref<200x200xf64>
          %5 = affine.load %arg0[%arg6, %arg5 - 1] : memref<200x200xf64>
          %6 = arith.mulf %cst_5, %5 : f64
          %7 = affine.load %arg0[%arg6, %arg5] : memref<200x200xf64>
          %8 = arith.mulf %cst_6, %7 : f64
          %9 = arith.addf %6, %8 : f64
          %10 = affine.load %arg0[%arg6, %arg5 + 1] : memref<200x200xf64>
          %11 = arith.mulf %cst_7, %10 : f64
          %12 = arith.subf %9, %11 : f64
          %13 = affine.load %arg3[%arg5, %arg6 - 1] : memref<200x200xf64>
          %14 = arith.mulf %cst_2, %13 : f64
          %15 = arith.subf %12, %14 : f64
          %16 = arith.divf %15, %3 : f64
          affine.store %16, %arg3[%arg5, %arg6] : memref<200x200xf64>
        }
        affine.store %cst_0, %arg1[199, %arg5] : memref<200x200xf64>
        affine.for %arg6 = 1 to 199 {
          %17 = affine.load %arg2[%arg5, -%arg6 + 199] : memref<200x200xf64>
          %18 = affine.load %arg1[-%arg6 + 200, %arg5] : memref<200x200xf64>
          %19 = arith.mulf %17, %18 : f64
          %20 = affine.load %arg3[%arg5, -%arg6 + 199] : memref<200x200xf64>
          %21 = arith.addf %19, %20 : f64
          affine.store %21, %arg1[-%arg6 + 199, %arg5] : memref<200x200xf64>
        }
      }
      affine.for %arg5 = 1 to 199 {
        affine.store %cst_0, %arg0[%arg5, 0] : memref<200x200xf64>
        affine.store %cst_1, %arg2[%arg5, 0] : memref<200x200xf64>
        %22 = affine.load %arg0[%arg5, 0] : memref<200x200xf64>
        affine.store %22, %arg3[%arg5, 0] : memref<200x200xf64>
        affine.for %arg6 = 1 to 199 {
          %23 = affine.load %arg2[%arg5, %arg6 - 1] : memref<200x200xf64>
          %24 = arith.mulf %cst_7, %23 : f64
          %25 = arith.addf %24, %cst_8 : f64
          %26 = arith.divf %cst_5, %25 : f64
          affine.store %26, %arg2[%arg5, %arg6] : memref<200x200xf64>
          %27 = affine.load %arg1[%arg5 - 1, %arg6] : memref<200x200xf64>
          %28 = arith.mulf %cst_4, %27 : f64
          %29 = affine.load %arg1[%arg5, %arg6] : memref<200x200xf64>
          %30 = arith.mulf %cst_9, %29 : f64
          %31 = arith.addf %28, %30 : f64
          %32 = affine.load %arg1[%arg5 + 1, %arg6] : memref<200x200xf64>
          %33 = arith.mulf %cst_2, %32 : f64
          %34 = arith.subf %31, %33 : f64
          %35 = affine.load %arg3[%arg5, %arg6 - 1] : memref<200x200xf64>
          %36 = arith.mulf %cst_7, %35 : f64
          %37 = arith.subf %34, %36 : f64
          %38 = arith.divf %37, %25 : f64
          affine.store %38, %arg3[%arg5, %arg6] : memref<200x200xf64>
        }
        affine.store %cst_0, %arg0[%arg5, 199] : memref<200x200xf64>
        affine.for %arg6 = 1 to 199 {
          %39 = affine.load %arg2[%arg5, -%arg6 + 199] : memref<200x200xf64>
          %40 = affine.load %arg0[%arg5, -%arg6 + 200] : memref<200x200xf64>
          %41 = arith.mulf %39, %40 : f64
          %42 = affine.load %arg3[%arg5, -%arg6 + 199] : memref<200x200xf64>
          %43 = arith.addf %41, %42 : f64
          affine.store %43, %arg0[%arg5, -%arg6 + 199] : memref<200x200xf64>
        }
      }
    }
    return
  }
}
