// Multiplies each row of a 3-d array by one matrix, in place.
// Written by `python3 -m scripts.fixtures configs`.
module attributes {"polygeist.target-cpu" = "x86-64"} {
  func.func @kernel_doitgen(%arg0: memref<150x140x160xf64>, %arg1: memref<160x160xf64>, %arg2: memref<160xf64>) attributes {llvm.linkage = #llvm.linkage<external>} {
    %cst_0 = arith.constant 0.0 : f64
    affine.for %arg3 = 0 to 150 {
      affine.for %arg4 = 0 to 140 {
        affine.for %arg5 = 0 to 160 {
          affine.store %cst_0, %arg2[%arg5] : memref<160xf64>
          affine.for %arg6 = 0 to 160 {
            %0 = affine.load %arg2[%arg5] : memref<160xf64>
            %1 = affine.load %arg0[%arg3, %arg4, %arg6] : memref<150x140x160xf64>
            %2 = affine.load %arg1[%arg6, %arg5] : memref<160x160xf64>
            %3 = arith.mulf %1, %2 : f64
            %4 = arith.addf %0, %3 : f64
            affine.store %4, %arg2[%arg5] : memref<160xf64>
          }
        }
        affine.for %arg5 = 0 to 160 {
          %5 = affine.load %arg2[%arg5] : memref<160xf64>
          affine.store %5, %arg0[%arg3, %arg4, %arg5] : memref<150x140x160xf64>
        }
      }
    }
    return
  }
}
