// G = (A B) (C D).
// Written by `python3 -m scripts.fixtures configs`.
module attributes {"polygeist.target-cpu" = "x86-64"} {
  func.func @kernel_3mm(%arg0: memref<800x900xf64>, %arg1: memref<800x1000xf64>, %arg2: memref<1000x900xf64>, %arg3: memref<900x1100xf64>, %arg4: memref<900x1200xf64>, %arg5: memref<1200x1100xf64>, %arg6: memref<800x1100xf64>) attributes {llvm.linkage = #llvm.linkage<external>} {
    %cst_0 = arith.constant 0.0 : f64
    affine.for %arg7 = 0 to 800 {
      affine.for %arg8 = 0 to 900 {
        affine.store %cst_0, %arg0[%arg7, %arg8] : memref<800x900xf64>
        affine.for %arg9 = 0 to 1000 {
          %0 = affine.load %arg0[%arg7, %arg8] : memref<800x900xf64>
          %1 = affine.load %arg1[%arg7, %arg9] : memref<800x1000xf64>
          %2 = affine.load %arg2[%arg9, %arg8] : memref<1000x900xf64>
          %3 = arith.mulf %1, %2 : f64
          %4 = arith.addf %0, %3 : f64
          affine.store %4, %arg0[%arg7, %arg8] : memref<800x900xf64>
        }
      }
    }
    affine.for %arg7 = 0 to 900 {
      affine.for %arg8 = 0 to 1100 {
        affine.store %cst_0, %arg3[%arg7, %arg8] : memref<900x1100xf64>
        affine.for %arg9 = 0 to 1200 {
          %5 = affine.load %arg3[%arg7, %arg8] : memref<900x1100xf64>
          %6 = affine.load %arg4[%arg7, %arg9] : memref<900x1200xf64>
          %7 = affine.load %arg5[%arg9, %arg8] : memref<1200x1100xf64>
          %8 = arith.mulf %6, %7 : f64
          %9 = arith.addf %5, %8 : f64
          affine.store %9, %arg3[%arg7, %arg8] : memref<900x1100xf64>
        }
      }
    }
    affine.for %arg7 = 0 to 800 {
      affine.for %arg8 = 0 to 1100 {
        affine.store %cst_0, %arg6[%arg7, %arg8] : memref<800x1100xf64>
        affine.for %arg9 = 0 to 900 {
          %10 = affine.load %arg6[%arg7, %arg8] : memref<800x1100xf64>
          %11 = affine.load %arg0[%arg7, %arg9] : memref<800x900xf64>
          %12 = affine.load %arg3[%arg9, %arg8] : memref<900x1100xf64>
          %13 = arith.mulf %11, %12 : f64
          %14 = arith.addf %10, %13 : f64
          affine.store %14, %arg6[%arg7, %arg8] : memref<800x1100xf64>
        }
      }
    }
    return
  }
}
