// The lower triangle of C = alpha A A' + beta C.
// Written by `python3 -m scripts.fixtures configs`.
module attributes {"polygeist.target-cpu" = "x86-64"} {
  func.func @kernel_syrk(%arg0: f64, %arg1: f64, %arg2: memref<1200x1200xf64>, %arg3: memref<1200x1000xf64>) attributes {llvm.linkage = #llvm.linkage<external>} {
    affine.for %arg4 = 0 to 1200 {
      affine.for %arg5 = 0 to affine_map<(d0) -> (d0 + 1)>(%arg4) {
        %0 = affine.load %arg2[%arg4, %arg5] : memref<1200x1200xf64>
        %1 = arith.mulf %0, %arg1 : f64
        affine.store %1, %arg2[%arg4, %arg5] : memref<1200x1200xf64>
      }
      affine.for %arg5 = 0 to 1000 {
        affine.for %arg6 = 0 to affine_map<(d0) -> (d0 + 1)>(%arg4) {
          %2 = affine.load %arg2[%arg4, %arg6] : memref<1200x1200xf64>
          %3 = affine.load %arg3[%arg4, %arg5] : memref<1200x1000xf64>
          %4 = arith.mulf %arg0, %3 : f64
          %5 = affine.load %arg3[%arg6, %arg5] : memref<1200x1000xf64>
          %6 = arith.mulf %4, %5 : f64
          %7 = arith.addf %2, %6 : f64
          affine.store %7, %arg2[%arg4, %arg6] : memref<1200x1200xf64>
        }
      }
    }
    return
  }
}
