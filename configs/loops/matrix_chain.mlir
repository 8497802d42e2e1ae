// The fewest multiplications for each stretch of a product of matrices.
// Written by `python3 -m scripts.fixtures configs`.
module attributes {"polygeist.target-cpu" = "x86-64"} {
  func.func @kernel_matrix_chain(%arg0: memref<401xi32>, %arg1: memref<400x400xi32>) attributes {llvm.linkage = #llvm.linkage<external>} {
    %cst_0 = arith.constant 0 : i32
    %cst_1 = arith.constant 2147483647 : i32
    affine.for %arg2 = 0 to 400 {
      affine.store %cst_0, %arg1[%arg2, %arg2] : memref<400x400xi32>
    }
    affine.for %arg2 = 1 to 400 {
      affine.for %arg3 = 0 to affine_map<(d0) -> (-d0 + 400)>(%arg2) {
        affine.store %cst_1, %arg1[%arg3, %arg3 + %arg2] : memref<400x400xi32>
        affine.for %arg4 = affine_map<(d0) -> (d0)>(%arg3) to affine_map<(d0, d1) -> (d0 + d1)>(%arg3, %arg2) {
          %0 = affine.load %arg1[%arg3, %arg4] : memref<400x400xi32>
          %1 = affine.load %arg1[%arg4 + 1, %arg3 + %arg2] : memref<400x400xi32>
          %2 = arith.addi %0, %1 : i32
          %3 = affine.load %arg0[%arg3] : memref<401xi32>
          %4 = affine.load %arg0[%arg4 + 1] : memref<401xi32>
          %5 = arith.muli %3, %4 : i32
          %6 = affine.load %arg0[%arg3 + %arg2 + 1] : memref<401xi32>
          %7 = arith.muli %5, %6 : i32
          %8 = arith.addi %2, %7 : i32
          %9 = affine.load %arg1[%arg3, %arg3 + %arg2] : memref<400x400xi32>
          %10 = arith.cmpi slt, %8, %9 : i32
          %11 = arith.select %10, %8, %9 : i32
          affine.store %11, %arg1[%arg3, %arg3 + %arg2] : memref<400x400xi32>
        }
      }
    }
    return
  }
}
