// Solves the Yule-Walker equations of the autocorrelations r, by Durbin's recursion.
// Written by `python3 -m scripts.fixtures configs`.
module attributes {"polygeist.target-cpu" = "x86-64"} {
  func.func @kernel_durbin(%arg0: memref<400xf64>, %arg1: memref<400xf64>) attributes {llvm.linkage = #llvm.linkage<external>} {
    %cst_0 = arith.constant 1.0 : f64
    %cst_1 = arith.constant 0.0 : f64
    %0 = memref.alloca() : memref<400xf64>
    %1 = memref.alloca() : memref<f64>
    %2 = llvm.mlir.undef : f64
    affine.store %2, %1[] : memref<f64>
    %3 = memref.alloca() : memref<f64>
    %4 = llvm.mlir.undef : f64
    affine.store %4, %3[] : memref<f64>
    %5 = memref.alloca() : memref<f64>
    %6 = llvm.mlir.undef : f64
    affine.store %6, %5[] : memref<f64>
    %7 = affine.load %arg0[0] : memref<400xf64>
    %8 = arith.negf %7 : f64
    affine.store %8, %arg1[0] : memref<400xf64>
    affine.store %cst_0, %3[] : memref<f64>
    %9 = affine.load %arg0[0] : memref<400xf64>
    %10 = arith.negf %9 : f64
    affine.store %10, %1[] : memref<f64>
    affine.for %arg2 = 1 to 400 {
      %11 = affine.load %1[] : memref<f64>
      %12 = arith.mulf %11, %11 : f64
      %13 = arith.subf %cst_0, %12 : f64
      %14 = affine.load %3[] : memref<f64>
      %15 = arith.mulf %13, %14 : f64
      affine.store %15, %3[] : memref<f64>
      affine.store %cst_1, %5[] : memref<f64>
      affine.for %arg3 = 0 to affine_map<(d0) -> (d0)>(%arg2) {
        %16 = affine.load %5[] : memref<f64>
        %17 = affine.load %arg0[%arg2 - %arg3 - 1] : memref<400xf64>
        %18 = affine.load %arg1[%arg3] : memref<400xf64>
        %19 = arith.mulf %17, %18 : f64
        %20 = arith.addf %16, %19 : f64
        affine.store %20, %5[] : memref<f64>
      }
      %21 = affine.load %arg0[%arg2] : memref<400xf64>
      %22 = affine.load %5[] : memref<f64>
      %23 = arith.addf %21, %22 : f64
      %24 = arith.negf %23 : f64
      %25 = affine.load %3[] : memref<f64>
      %26 = arith.divf %24, %25 : f64
      affine.store %26, %1[] : memref<f64>
      affine.for %arg3 = 0 to affine_map<(d0) -> (d0)>(%arg2) {
        %27 = affine.load %arg1[%arg3] : memref<400xf64>
        %28 = affine.load %arg1[%arg2 - %arg3 - 1] : memref<400xf64>
        %29 = arith.mulf %26, %28 : f64
        %30 = arith.addf %27, %29 : f64
        affine.store %30, %0[%arg3] : memref<400xf64>
      }
      affine.for %arg3 = 0 to affine_map<(d0) -> (d0)>(%arg2) {
        %31 = affine.load %0[%arg3] : memref<400xf64>
        affine.store %31, %arg1[%arg3] : memref<400xf64>
      }
      affine.store %26, %arg1[%arg2] : memref<400xf64>
    }
    return
  }
}
