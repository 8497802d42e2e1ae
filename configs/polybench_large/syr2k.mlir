// The lower triangle of C = alpha A B' + alpha B A' + beta C.
// Written by `python3 -m scripts.fixtures configs`.
module attributes {"polygeist.target-cpu" = "x86-64"} {
  func.func @kernel_syr2k(%arg0: f64, %arg1: f64, %arg2: memref<1200x1200xf64>, %arg3: memref<1200x1000xf64>, %arg4: memref<1200x1000xf64>) attributes {llvm.linkage = #llvm.linkage<external>} {
    affine.for %arg5 = 0 to 1200 {
      affine.for %arg6 = 0 to affine_map<(d0) -> (d0 + 1)>(%arg5) {
        %0 = affine.load %arg2[%arg5, %arg6] : memref<1200x1200xf64>
        %1 = arith.mulf %0, %arg1 : f64
        affine.store %1, %arg2[%arg5, %arg6] : memref<1200x1200xf64>
      }
      affine.for %arg6 = 0 to 1000 {
        affine.for %arg7 = 0 to affine_map<(d0) -> (d0 + 1)>(%arg5) {
          %2 = affine.load %arg2[%arg5, %arg7] : memref<1200x1200xf64>
          %3 = affine.load %arg3[%arg7, %arg6] : memref<1200x1000xf64>
          %4 = arith.mulf %3, %arg0 : f64
          %5 = affine.load %arg4[%arg5, %arg6] : memref<1200x1000xf64>
          %6 = arith.mulf %4, %5 : f64
          %7 = affine.load %arg4[%arg7, %arg6] : memref<1200x1000xf64>
          %8 = arith.mulf %7, %arg0 : f64
          %9 = affine.load %arg3[%arg5, %arg6] : memref<1200x1000xf64>
          %10 = arith.mulf %8, %9 : f64
          %11 = arith.addf %6, %10 : f64
          %12 = arith.addf %2, %11 : f64
          affine.store %12, %arg2[%arg5, %arg7] : memref<1200x1200xf64>
        }
      }
    }
    return
  }
}
