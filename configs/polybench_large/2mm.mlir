// D = alpha A B C + beta D.
// Written by `python3 -m scripts.fixtures configs`.
module attributes {"polygeist.target-cpu" = "x86-64"} {
  func.func @kernel_2mm(%arg0: f64, %arg1: f64, %arg2: memref<800x900xf64>, %arg3: memref<800x1100xf64>, %arg4: memref<1100x900xf64>, %arg5: memref<900x1200xf64>, %arg6: memref<800x1200xf64>) attributes {llvm.linkage = #llvm.linkage<external>} {
    %cst_0 = arith.constant 0.0 : f64
    affine.for %arg7 = 0 to 800 {
      affine.for %arg8 = 0 to 900 {
        affine.store %cst_0, %arg2[%arg7, %arg8] : memref<800x900xf64>
        affine.for %arg9 = 0 to 1100 {
          %0 = affine.load %arg2[%arg7, %arg8] : memref<800x900xf64>
          %1 = affine.load %arg3[%arg7, %arg9] : memref<800x1100xf64>
          %2 = arith.mulf %arg0, %1 : f64
          %3 = affine.load %arg4[%arg9, %arg8] : memref<1100x900xf64>
          %4 = arith.mulf %2, %3 : f64
          %5 = arith.addf %0, %4 : f64
          affine.store %5, %arg2[%arg7, %arg8] : memref<800x900xf64>
        }
      }
    }
    affine.for %arg7 = 0 to 800 {
      affine.for %arg8 = 0 to 1200 {
        %6 = affine.load %arg6[%arg7, %arg8] : memref<800x1200xf64>
        %7 = arith.mulf %6, %arg1 : f64
        affine.store %7, %arg6[%arg7, %arg8] : memref<800x1200xf64>
        affine.for %arg9 = 0 to 900 {
          %8 = affine.load %arg6[%arg7, %arg8] : memref<800x1200xf64>
          %9 = affine.load %arg2[%arg7, %arg9] : memref<800x900xf64>
          %10 = affine.load %arg5[%arg9, %arg8] : memref<900x1200xf64>
          %11 = arith.mulf %9, %10 : f64
          %12 = arith.addf %8, %11 : f64
          affine.store %12, %arg6[%arg7, %arg8] : memref<800x1200xf64>
        }
      }
    }
    return
  }
}
