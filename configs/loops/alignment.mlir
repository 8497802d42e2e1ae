// Smith and Waterman's scores for the local alignments of two sequences, and the best one.
// Written by `python3 -m scripts.fixtures configs`.
module attributes {"polygeist.target-cpu" = "x86-64"} {
  func.func @kernel_alignment(%arg0: memref<1000xi8>, %arg1: memref<1200xi8>, %arg2: memref<1001x1201xi32>, %arg3: memref<1xi32>) attributes {llvm.linkage = #llvm.linkage<external>} {
    %cst_0 = arith.constant 0 : i32
    %cst_1 = arith.constant 2 : i32
    %cst_2 = arith.constant -1 : i32
    %cst_3 = arith.constant 1 : i32
    affine.store %cst_0, %arg3[0] : memref<1xi32>
    affine.for %arg4 = 1 to 1001 {
      affine.for %arg5 = 1 to 1201 {
        %0 = affine.load %arg2[%arg4 - 1, %arg5 - 1] : memref<1001x1201xi32>
        %1 = affine.load %arg0[%arg4 - 1] : memref<1000xi8>
        %2 = affine.load %arg1[%arg5 - 1] : memref<1200xi8>
        %3 = arith.cmpi eq, %1, %2 : i8
        %4 = arith.select %3, %cst_1, %cst_2 : i32
        %5 = arith.addi %0, %4 : i32
        %6 = affine.load %arg2[%arg4 - 1, %arg5] : memref<1001x1201xi32>
        %7 = arith.subi %6, %cst_3 : i32
        %8 = affine.load %arg2[%arg4, %arg5 - 1] : memref<1001x1201xi32>
        %9 = arith.subi %8, %cst_3 : i32
        %10 = arith.cmpi sge, %7, %9 : i32
        %11 = arith.select %10, %7, %9 : i32
        %12 = arith.cmpi sge, %5, %11 : i32
        %13 = arith.select %12, %5, %11 : i32
        %14 = arith.cmpi sge, %13, %cst_0 : i32
        %15 = arith.select %14, %13, %cst_0 : i32
        affine.store %15, %arg2[%arg4, %arg5] : memref<1001x1201xi32>
        %16 = affine.load %arg3[0] : memref<1xi32>
        %17 = arith.cmpi sge, %16, %15 : i32
        %18 = arith.select %17, %16, %15 : i32
        affine.store %18, %arg3[0] : memref<1xi32>
      }
    }
    return
  }
}
