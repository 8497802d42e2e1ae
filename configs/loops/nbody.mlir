// The forces between bodies of equal mass: three sums that share a loop.
// Written by `python3 -m scripts.fixtures configs`.
module attributes {"polygeist.target-cpu" = "x86-64"} {
  func.func @kernel_nbody(%arg0: memref<2048x3xf64>, %arg1: memref<2048x3xf64>) attributes {llvm.linkage = #llvm.linkage<external>} {
    %cst_0 = arith.constant 0.01 : f64
    %cst_1 = arith.constant 1.0 : f64
    affine.for %arg2 = 0 to 2048 {
      affine.for %arg3 = 0 to 2048 {
        %0 = affine.load %arg0[%arg3, 0] : memref<2048x3xf64>
        %1 = affine.load %arg0[%arg2, 0] : memref<2048x3xf64>
        %2 = arith.subf %0, %1 : f64
        %3 = affine.load %arg0[%arg3, 1] : memref<2048x3xf64>
        %4 = affine.load %arg0[%arg2, 1] : memref<2048x3xf64>
        %5 = arith.subf %3, %4 : f64
        %6 = affine.load %arg0[%arg3, 2] : memref<2048x3xf64>
        %7 = affine.load %arg0[%arg2, 2] : memref<2048x3xf64>
        %8 = arith.subf %6, %7 : f64
        %9 = arith.mulf %2, %2 : f64
        %10 = arith.mulf %5, %5 : f64
        %11 = arith.addf %9, %10 : f64
        %12 = arith.mulf %8, %8 : f64
        %13 = arith.addf %11, %12 : f64
        %14 = arith.addf %13, %cst_0 : f64
        %15 = math.sqrt %14 : f64
        %16 = arith.mulf %14, %15 : f64
        %17 = arith.divf %cst_1, %16 : f64
        %18 = affine.load %arg1[%arg2, 0] : memref<2048x3xf64>
        %19 = arith.mulf %2, %17 : f64
        %20 = arith.addf %18, %19 : f64
        affine.store %20, %arg1[%arg2, 0] : memref<2048x3xf64>
        %21 = affine.load %arg1[%arg2, 1] : memref<2048x3xf64>
        %22 = arith.mulf %5, %17 : f64
        %23 = arith.addf %21, %22 : f64
        affine.store %23, %arg1[%arg2, 1] : memref<2048x3xf64>
        %24 = affine.load %arg1[%arg2, 2] : memref<2048x3xf64>
        %25 = arith.mulf %8, %17 : f64
        %26 = arith.addf %24, %25 : f64
        affine.store %26, %arg1[%arg2, 2] : memref<2048x3xf64>
      }
    }
    return
  }
}
