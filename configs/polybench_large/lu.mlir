// A = L U, in place and without pivoting.
// Written by `python3 -m scripts.fixtures configs`.
module attributes {"polygeist.target-cpu" = "x86-64"} {
  func.func @kernel_lu(%arg0: memref<2000x2000xf64>) attributes {llvm.linkage = #llvm.linkage<external>} {
    affine.for %arg1 = 0 to 2000 {
      affine.for %arg2 = 0 to affine_map<(d0) -> (d0)>(%arg1) {
        affine.for %arg3 = 0 to affine_map<(d0) -> (d0)>(%arg2) {
          %0 = affine.load %arg0[%arg1, %arg2] : memref<2000x2000xf64>
          %1 = affine.load %arg0[%arg1, %arg3] : memref<2000x2000xf64>
          %2 = affine.load %arg0[%arg3, %arg2] : memref<2000x2000xf64>
          %3 = arith.mulf %1, %2 : f64
          %4 = arith.subf %0, %3 : f64
          affine.store %4, %arg0[%arg1, %arg2] : memref<2000x2000xf64>
        }
        %5 = affine.load %arg0[%arg1, %arg2] : memref<2000x2000xf64>
        %6 = affine.load %arg0[%arg2, %arg2] : memref<2000x2000xf64>
        %7 = arith.divf %5, %6 : f64
        affine.store %7, %arg0[%arg1, %arg2] : memref<2000x2000xf64>
      }
      affine.for %arg2 = affine_map<(d0) -> (d0)>(%arg1) to 2000 {
        affine.for %arg3 = 0 to affine_map<(d0) -> (d0)>(%arg1) {
          %8 = affine.load %arg0[%arg1, %arg2] : memref<2000x2000xf64>
          %9 = affine.load %arg0[%arg1, %arg3] : memref<2000x2000xf64>
          %10 = affine.load %arg0[%arg3, %arg2] : memref<2000x2000xf64>
          %11 = arith.mulf %9, %10 : f64
          %12 = arith.subf %8, %11 : f64
          affine.store %12, %arg0[%arg1, %arg2] : memref<2000x2000xf64>
        }
      }
    }
    return
  }
}
