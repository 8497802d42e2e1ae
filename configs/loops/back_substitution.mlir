// Solves U x = b.
// Written by `python3 -m scripts.fixtures configs`.
module attributes {"polygeist.target-cpu" = "x86-64"} {
  func.func @kernel_back_substitution(%arg0: memref<1500x1500xf64>, %arg1: memref<1500xf64>, %arg2: memref<1500xf64>) attributes {llvm.linkage = #llvm.linkage<external>} {
    %cst_0 = arith.constant 0.0 : f64
    %0 = memref.alloca() : memref<f64>
    %1 = llvm.mlir.undef : f64
    affine.store %1, %0[] : memref<f64>
    affine.for %arg3 = 0 to 1500 {
      affine.store %cst_0, %0[] : memref<f64>
      affine.for %arg4 = affine_map<(d0) -> (-d0 + 1500)>(%arg3) to 1500 {
        %2 = affine.load %0[] : memref<f64>
        %3 = affine.load %arg0[-%arg3 + 1499, %arg4] : memref<1500x1500xf64>
        %4 = affine.load %arg2[%arg4] : memref<1500xf64>
        %5 = arith.mulf %3, %4 : f64
        %6 = arith.addf %2, %5 : f64
        affine.store %6, %0[] : memref<f64>
      }
      %7 = affine.load %arg1[-%arg3 + 1499] : memref<1500xf64>
      %8 = affine.load %0[] : memref<f64>
      %9 = arith.subf %7, %8 : f64
      %10 = affine.load %arg0[-%arg3 + 1499, -%arg3 + 1499] : memref<1500x1500xf64>
      %11 = arith.divf %9, %10 : f64
      affine.store %11, %arg2[-%arg3 + 1499] : memref<1500xf64>
    }
    return
  }
}
