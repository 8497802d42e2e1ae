// s = A' r and q = A p, the products in a step of BiCGStab.
// Written by `python3 -m scripts.fixtures configs`.
module attributes {"polygeist.target-cpu" = "x86-64"} {
  func.func @kernel_bicg(%arg0: memref<2100x1900xf64>, %arg1: memref<1900xf64>, %arg2: memref<2100xf64>, %arg3: memref<1900xf64>, %arg4: memref<2100xf64>) attributes {llvm.linkage = #llvm.linkage<external>} {
    %cst_0 = arith.constant 0.0 : f64
    affine.for %arg5 = 0 to 1900 {
      affine.store %cst_0, %arg1[%arg5] : memref<1900xf64>
    }
    affine.for %arg5 = 0 to 2100 {
      affine.store %cst_0, %arg2[%arg5] : memref<2100xf64>
      affine.for %arg6 = 0 to 1900 {
        %0 = affine.load %arg1[%arg6] : memref<1900xf64>
        %1 = affine.load %arg4[%arg5] : memref<2100xf64>
        %2 = affine.load %arg0[%arg5, %arg6] : memref<2100x1900xf64>
        %3 = arith.mulf %1, %2 : f64
        %4 = arith.addf %0, %3 : f64
        affine.store %4, %arg1[%arg6] : memref<1900xf64>
        %5 = affine.load %arg2[%arg5] : memref<2100xf64>
        %6 = affine.load %arg0[%arg5, %arg6] : memref<2100x1900xf64>
        %7 = affine.load %arg3[%arg6] : memref<1900xf64>
        %8 = arith.mulf %6, %7 : f64
        %9 = arith.addf %5, %8 : f64
        affine.store %9, %arg2[%arg5] : memref<2100xf64>
      }
    }
    return
  }
}
