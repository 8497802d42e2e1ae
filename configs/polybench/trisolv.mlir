// Solves L x = b by forward substitution.
// Written by `python3 -m scripts.fixtures configs`.
module attributes {"polygeist.target-cpu" = "x86-64"} {
  func.func @kernel_trisolv(%arg0: memref<400x400xf64>, %arg1: memref<400xf64>, %arg2: memref<400xf64>) attributes {llvm.linkage = #llvm.linkage<external>} {
    affine.for %arg3 = 0 to 400 {
      %0 = affine.load %arg2[%arg3] : memref<400xf64>
      affine.store %0, %arg1[%arg3] : memref<400xf64>
      affine.for %arg4 = 0 to affine_map<(d0) -> (d0)>(%arg3) {
        %1 = affine.load %arg1[%arg3] : memref<400xf64>
        %2 = affine.load %arg0[%arg3, %arg4] : memref<400x400xf64>
        %3 = affine.load %arg1[%arg4] : memref<400xf64>
        %4 = arith.mulf %2, %3 : f64
        %5 = arith.subf %1, %4 : f64
        affine.store %5, %arg1[%arg3] : memref<400xf64>
      }
      %6 = affine.load %arg1[%arg3] : memref<400xf64>
      %7 = affine.load %arg0[%arg3, %arg3] : memref<400x400xf64>
      %8 = arith.divf %6, %7 : f64
      affine.store %8, %arg1[%arg3] : memref<400xf64>
    }
    return
  }
}
