// Centres the columns of the data, and computes their covariance.
// Written by `python3 -m scripts.fixtures configs`.
module attributes {"polygeist.target-cpu" = "x86-64"} {
  func.func @kernel_covariance(%arg0: memref<1400x1200xf64>, %arg1: memref<1200x1200xf64>, %arg2: memref<1200xf64>) attributes {llvm.linkage = #llvm.linkage<external>} {
    %cst_0 = arith.constant 0.0 : f64
    %cst_1 = arith.constant 1400.0 : f64
    %cst_2 = arith.constant 1399.0 : f64
    affine.for %arg3 = 0 to 1200 {
      affine.store %cst_0, %arg2[%arg3] : memref<1200xf64>
      affine.for %arg4 = 0 to 1400 {
        %0 = affine.load %arg2[%arg3] : memref<1200xf64>
        %1 = affine.load %arg0[%arg4, %arg3] : memref<1400x1200xf64>
        %2 = arith.addf %0, %1 : f64
        affine.store %2, %arg2[%arg3] : memref<1200xf64>
      }
      %3 = affine.load %arg2[%arg3] : memref<1200xf64>
      %4 = arith.divf %3, %cst_1 : f64
      affine.store %4, %arg2[%arg3] : memref<1200xf64>
    }
    affine.for %arg3 = 0 to 1400 {
      affine.for %arg4 = 0 to 1200 {
        %5 = affine.load %arg0[%arg3, %arg4] : memref<1400x1200xf64>
        %6 = affine.load %arg2[%arg4] : memref<1200xf64>
        %7 = arith.subf %5, %6 : f64
        affine.store %7, %arg0[%arg3, %arg4] : memref<1400x1200xf64>
      }
    }
    affine.for %arg3 = 0 to 1200 {
      affine.for %arg4 = affine_map<(d0) -> (d0)>(%arg3) to 1200 {
        affine.store %cst_0, %arg1[%arg3, %arg4] : memref<1200x1200xf64>
        affine.for %arg5 = 0 to 1400 {
          %8 = affine.load %arg1[%arg3, %arg4] : memref<1200x1200xf64>
          %9 = affine.load %arg0[%arg5, %arg3] : memref<1400x1200xf64>
          %10 = affine.load %arg0[%arg5, %arg4] : memref<1400x1200xf64>
          %11 = arith.mulf %9, %10 : f64
          %12 = arith.addf %8, %11 : f64
          affine.store %12, %arg1[%arg3, %arg4] : memref<1200x1200xf64>
        }
        %13 = affine.load %arg1[%arg3, %arg4] : memref<1200x1200xf64>
        %14 = arith.divf %13, %cst_2 : f64
        affine.store %14, %arg1[%arg4, %arg3] : memref<1200x1200xf64>
        affine.store %14, %arg1[%arg3, %arg4] : memref<1200x1200xf64>
      }
    }
    return
  }
}
