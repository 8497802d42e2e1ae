// The lengths of the shortest paths between all pairs of nodes.
// Written by `python3 -m scripts.fixtures configs`.
module attributes {"polygeist.target-cpu" = "x86-64"} {
  func.func @kernel_floyd_warshall(%arg0: memref<500x500xi32>) attributes {llvm.linkage = #llvm.linkage<external>} {
    affine.for %arg1 = 0 to 500 {
      affine.for %arg2 = 0 to 500 {
        affine.for %arg3 = 0 to 500 {
          %0 = affine.load %arg0[%arg2, %arg3] : memref<500x500xi32>
          %1 = affine.load %arg0[%arg2, %arg1] : memref<500x500xi32>
          %2 = affine.load %arg0[%arg1, %arg3] : memref<500x500xi32>
          %3 = arith.addi %1, %2 : i32
          %4 = arith.cmpi slt, %0, %3 : i32
          %5 = arith.select %4, %0, %3 : i32
          affine.store %5, %arg0[%arg2, %arg3] : memref<500x500xi32>
        }
      }
    }
    return
  }
}
