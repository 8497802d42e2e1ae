// The most value that the first items give within each weight.
// Written by `python3 -m scripts.fixtures configs`.
module attributes {"polygeist.target-cpu" = "x86-64"} {
  func.func @kernel_knapsack(%arg0: memref<200xi32>, %arg1: memref<200xi32>, %arg2: memref<201x10001xi32>) attributes {llvm.linkage = #llvm.linkage<external>} {
    %cst_0 = arith.constant 0 : i32
    affine.for %arg3 = 0 to 200 {
      affine.for %arg4 = 0 to 10001 {
        %0 = affine.apply affine_map<(d0) -> (d0)>(%arg4)
        %1 = arith.index_cast %0 : index to i32
        %2 = affine.load %arg0[%arg3] : memref<200xi32>
        %3 = arith.subi %1, %2 : i32
        %4 = arith.cmpi sge, %3, %cst_0 : i32
        scf.if %4 {
          %5 = affine.load %arg2[%arg3, %arg4] : memref<201x10001xi32>
          %6 = affine.apply affine_map<(d0) -> (d0)>(%arg3)
          %7 = arith.index_cast %3 : i32 to index
          %8 = memref.load %arg2[%6, %7] : memref<201x10001xi32>
          %9 = affine.load %arg1[%arg3] : memref<200xi32>
          %10 = arith.addi %8, %9 : i32
          %11 = arith.cmpi sge, %5, %10 : i32
          %12 = arith.select %11, %5, %10 : i32
          affine.store %12, %arg2[%arg3 + 1, %arg4] : memref<201x10001xi32>
        } else {
          %13 = affine.load %arg2[%arg3, %arg4] : memref<201x10001xi32>
          affine.store %13, %arg2[%arg3 + 1, %arg4] : memref<201x10001xi32>
        }
      }
    }
    return
  }
}
