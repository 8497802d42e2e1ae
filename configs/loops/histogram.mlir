// How often each level occurs in an image.
// Written by `python3 -m scripts.fixtures configs`.
module attributes {"polygeist.target-cpu" = "x86-64"} {
  func.func @kernel_histogram(%arg0: memref<1000x1000xi32>, %arg1: memref<256xi32>) attributes {llvm.linkage = #llvm.linkage<external>} {
    %cst_0 = arith.constant 0 : i32
    %cst_1 = arith.constant 1 : i32
    affine.for %arg2 = 0 to 256 {
      affine.store %cst_0, %arg1[%arg2] : memref<256xi32>
    }
    affine.for %arg2 = 0 to 1000 {
      affine.for %arg3 = 0 to 1000 {
        %0 = affine.load %arg0[%arg2, %arg3] : memref<1000x1000xi32>
        %1 = arith.index_cast %0 : i32 to index
        %2 = memref.load %arg1[%1] : memref<256xi32>
        %3 = arith.addi %2, %cst_1 : i32
        %4 = arith.index_cast %0 : i32 to index
        memref.store %3, %arg1[%4] : memref<256xi32>
      }
    }
    return
  }
}
