// A step of k-means: each point joins the sum and the count of its nearest centre.
// Written by `python3 -m scripts.fixtures configs`.
module attributes {"polygeist.target-cpu" = "x86-64"} {
  func.func @kernel_centroids(%arg0: memref<20000x32xf64>, %arg1: memref<16x32xf64>, %arg2: memref<16x32xf64>, %arg3: memref<16xi32>) attributes {llvm.linkage = #llvm.linkage<external>} {
    %cst_0 = arith.constant 1.0e+30 : f64
    %cst_1 = arith.constant 0 : i32
    %cst_2 = arith.constant 0.0 : f64
    %cst_3 = arith.constant 1 : i32
    %0 = memref.alloca() : memref<f64>
    %1 = llvm.mlir.undef : f64
    affine.store %1, %0[] : memref<f64>
    %2 = memref.alloca() : memref<f64>
    %3 = llvm.mlir.undef : f64
    affine.store %3, %2[] : memref<f64>
    %4 = memref.alloca() : memref<i32>
    %5 = llvm.mlir.undef : i32
    affine.store %5, %4[] : memref<i32>
    affine.for %arg4 = 0 to 20000 {
      affine.store %cst_0, %2[] : memref<f64>
      affine.store %cst_1, %4[] : memref<i32>
      affine.for %arg5 = 0 to 16 {
        affine.store %cst_2, %0[] : memref<f64>
        affine.for %arg6 = 0 to 32 {
          %6 = affine.load %arg0[%arg4, %arg6] : memref<20000x32xf64>
          %7 = affine.load %arg1[%arg5, %arg6] : memref<16x32xf64>
          %8 = arith.subf %6, %7 : f64
          %9 = affine.load %0[] : memref<f64>
          %10 = arith.mulf %8, %8 : f64
          %11 = arith.addf %9, %10 : f64
          affine.store %11, %0[] : memref<f64>
        }
        %12 = affine.load %0[] : memref<f64>
        %13 = affine.load %2[] : memref<f64>
        %14 = arith.cmpf olt, %12, %13 : f64
        scf.if %14 {
          %15 = affine.load %0[] : memref<f64>
          affine.store %15, %2[] : memref<f64>
          %16 = affine.apply affine_map<(d0) -> (d0)>(%arg5)
          %17 = arith.index_cast %16 : index to i32
          affine.store %17, %4[] : memref<i32>
        }
      }
      %18 = affine.load %4[] : memref<i32>
      %19 = arith.index_cast %18 : i32 to index
      %20 = memref.load %arg3[%19] : memref<16xi32>
      %21 = arith.addi %20, %cst_3 : i32
      %22 = arith.index_cast %18 : i32 to index
      memref.store %21, %arg3[%22] : memref<16xi32>
      affine.for %arg5 = 0 to 32 {
        %23 = affine.load %4[] : memref<i32>
        %24 = arith.index_cast %23 : i32 to index
        %25 = affine.apply affine_map<(d0) -> (d0)>(%arg5)
        %26 = memref.load %arg2[%24, %25] : memref<16x32xf64>
        %27 = affine.load %arg0[%arg4, %arg5] : memref<20000x32xf64>
        %28 = arith.addf %26, %27 : f64
        %29 = arith.index_cast %23 : i32 to index
        %30 = affine.apply affine_map<(d0) -> (d0)>(%arg5)
        memref.store %28, %arg2[%29, %30] : memref<16x32xf64>
      }
    }
    return
  }
}
