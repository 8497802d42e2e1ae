// C = alpha A B + beta C.
// Written by `python3 -m scripts.fixtures configs`.
module attributes {"polygeist.target-cpu" = "x86-64"} {
  func.func @kernel_gemm(%arg0: f64, %arg1: f64, %arg2: memref<1000x1100xf64>, %arg3: memref<1000x1200xf64>, %arg4: memref<1200x1100xf64>) attributes {llvm.linkage = #llvm.linkage<external>} {
    affine.for %arg5 = 0 to 1000 {
      affine.for %arg6 = 0 to 1100 {
        %0 = affine.load %arg2[%arg5, %arg6] : memref<1000x1100xf64>
        %1 = arith.mulf %0, %arg1 : f64
        affine.store %1, %arg2[%arg5, %arg6] : memref<1000x1100xf64>
      }
      affine.for %arg6 = 0 to 1200 {
        affine.for %arg7 = 0 to 1100 {
          %2 = affine.load %arg2[%arg5, %arg7] : memref<1000x1100xf64>
          %3 = affine.load %arg3[%arg5, %arg6] : memref<1000x1200xf64>
          %4 = arith.mulf %arg0, %3 : f64
          %5 = affine.load %arg4[%arg6, %arg7] : memref<1200x1100xf64>
          %6 = arith.mulf %4, %5 : f64
          %7 = arith.addf %2, %6 : f64
          affine.store %7, %arg2[%arg5, %arg7] : memref<1000x1100xf64>
        }
      }
    }
    return
  }
}
