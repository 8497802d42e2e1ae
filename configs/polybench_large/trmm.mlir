// B = alpha A' B, where A is lower triangular with ones on its diagonal.
// Written by `python3 -m scripts.fixtures configs`.
module attributes {"polygeist.target-cpu" = "x86-64"} {
  func.func @kernel_trmm(%arg0: f64, %arg1: memref<1000x1000xf64>, %arg2: memref<1000x1200xf64>) attributes {llvm.linkage = #llvm.linkage<external>} {
    affine.for %arg3 = 0 to 1000 {
      affine.for %arg4 = 0 to 1200 {
        affine.for %arg5 = affine_map<(d0) -> (d0 + 1)>(%arg3) to 1000 {
          %0 = affine.load %arg2[%arg3, %arg4] : memref<1000x1200xf64>
          %1 = affine.load %arg1[%arg5, %arg3] : memref<1000x1000xf64>
          %2 = affine.load %arg2[%arg5, %arg4] : memref<1000x1200xf64>
          %3 = arith.mulf %1, %2 : f64
          %4 = arith.addf %0, %3 : f64
          affine.store %4, %arg2[%arg3, %arg4] : memref<1000x1200xf64>
        }
        %5 = affine.load %arg2[%arg3, %arg4] : memref<1000x1200xf64>
        %6 = arith.mulf %arg0, %5 : f64
        affine.store %6, %arg2[%arg3, %arg4] : memref<1000x1200xf64>
      }
    }
    return
  }
}
