// Levenshtein's distances between the prefixes of two strings.
// Written by `python3 -m scripts.fixtures configs`.
module attributes {"polygeist.target-cpu" = "x86-64"} {
  func.func @kernel_edit_distance(%arg0: memref<1500xi8>, %arg1: memref<1400xi8>, %arg2: memref<1501x1401xi32>) attributes {llvm.linkage = #llvm.linkage<external>} {
    %cst_0 = arith.constant 1 : i32
    affine.for %arg3 = 0 to 1501 {
      %0 = affine.apply affine_map<(d0) -> (d0)>(%arg3)
      %1 = arith.index_cast %0 : index to i32
      affine.store %1, %arg2[%arg3, 0] : memref<1501x1401xi32>
    }
    affine.for %arg3 = 0 to 1401 {
      %2 = affine.apply affine_map<(d0) -> (d0)>(%arg3)
      %3 = arith.index_cast %2 : index to i32
      affine.store %3, %arg2[0, %arg3] : memref<1501x1401xi32>
    }
    affine.for %arg3 = 1 to 1501 {
      affine.for %arg4 = 1 to 1401 {
        %4 = affine.load %arg0[%arg3 - 1] : memref<1500xi8>
        %5 = affine.load %arg1[%arg4 - 1] : memref<1400xi8>
        %6 = arith.cmpi eq, %4, %5 : i8
        scf.if %6 {
          %7 = affine.load %arg2[%arg3 - 1, %arg4 - 1] : memref<1501x1401xi32>
          affine.store %7, %arg2[%arg3, %arg4] : memref<1501x1401xi32>
        } else {
          %8 = affine.load %arg2[%arg3 - 1, %arg4] : memref<1501x1401xi32>
          %9 = affine.load %arg2[%arg3, %arg4 - 1] : memref<1501x1401xi32>
          %10 = arith.cmpi slt, %8, %9 : i32
          %11 = arith.select %10, %8, %9 : i32
          %12 = affine.load %arg2[%arg3 - 1, %arg4 - 1] : memref<1501x1401xi32>
          %13 = arith.cmpi slt, %11, %12 : i32
          %14 = arith.select %13, %11, %12 : i32
          %15 = arith.addi %14, %cst_0 : i32
          affine.store %15, %arg2[%arg3, %arg4] : memref<1501x1401xi32>
        }
      }
    }
    return
  }
}
