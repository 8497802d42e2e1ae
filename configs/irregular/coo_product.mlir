// A sparse matrix, as a list of coordinates in no order, times a vector.
// Written by `python3 -m scripts.fixtures configs`.
module attributes {"polygeist.target-cpu" = "x86-64"} {
  func.func @kernel_coo_product(%arg0: memref<400000xi32>, %arg1: memref<400000xi32>, %arg2: memref<400000xf64>, %arg3: memref<20000xf64>, %arg4: memref<20000xf64>) attributes {llvm.linkage = #llvm.linkage<external>} {
    affine.for %arg5 = 0 to 400000 {
      %0 = affine.load %arg0[%arg5] : memref<400000xi32>
      %1 = arith.index_cast %0 : i32 to index
      %2 = memref.load %arg4[%1] : memref<20000xf64>
      %3 = affine.load %arg2[%arg5] : memref<400000xf64>
      %4 = affine.load %arg1[%arg5] : memref<400000xi32>
      %5 = arith.index_cast %4 : i32 to index
      %6 = memref.load %arg3[%5] : memref<20000xf64>
      %7 = arith.mulf %3, %6 : f64
      %8 = arith.addf %2, %7 : f64
      %9 = arith.index_cast %0 : i32 to index
      memref.store %8, %arg4[%9] : memref<20000xf64>
    }
    return
  }
}
