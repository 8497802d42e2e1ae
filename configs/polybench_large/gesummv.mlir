// y = alpha A x + beta B x.
// Written by `python3 -m scripts.fixtures configs`.
module attributes {"polygeist.target-cpu" = "x86-64"} {
  func.func @kernel_gesummv(%arg0: f64, %arg1: f64, %arg2: memref<1300x1300xf64>, %arg3: memref<1300x1300xf64>, %arg4: memref<1300xf64>, %arg5: memref<1300xf64>, %arg6: memref<1300xf64>) attributes {llvm.linkage = #llvm.linkage<external>} {
    %cst_0 = arith.constant 0.0 : f64
    affine.for %arg7 = 0 to 1300 {
      affine.store %cst_0, %arg4[%arg7] : memref<1300xf64>
      affine.store %cst_0, %arg6[%arg7] : memref<1300xf64>
      affine.for %arg8 = 0 to 1300 {
        %0 = affine.load %arg2[%arg7, %arg8] : memref<1300x1300xf64>
        %1 = affine.load %arg5[%arg8] : memref<1300xf64>
        %2 = arith.mulf %0, %1 : f64
        %3 = affine.load %arg4[%arg7] : memref<1300xf64>
        %4 = arith.addf %2, %3 : f64
        affine.store %4, %arg4[%arg7] : memref<1300xf64>
        %5 = affine.load %arg3[%arg7, %arg8] : memref<1300x1300xf64>
        %6 = affine.load %arg5[%arg8] : memref<1300xf64>
        %7 = arith.mulf %5, %6 : f64
        %8 = affine.load %arg6[%arg7] : memref<1300xf64>
        %9 = arith.addf %7, %8 : f64
        affine.store %9, %arg6[%arg7] : memref<1300xf64>
      }
      %10 = affine.load %arg4[%arg7] : memref<1300xf64>
      %11 = arith.mulf %arg0, %10 : f64
      %12 = affine.load %arg6[%arg7] : memref<1300xf64>
      %13 = arith.mulf %arg1, %12 : f64
      %14 = arith.addf %11, %13 : f64
      affine.store %14, %arg6[%arg7] : memref<1300xf64>
    }
    return
  }
}
