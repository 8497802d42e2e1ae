// The most pairs of bases that each stretch of a strand of RNA can form.
// Written by `python3 -m scripts.fixtures configs`.
module attributes {"polygeist.target-cpu" = "x86-64"} {
  func.func @kernel_nussinov(%arg0: memref<2500xi8>, %arg1: memref<2500x2500xi32>) attributes {llvm.linkage = #llvm.linkage<external>} {
    %cst_0 = arith.constant 3 : i32
    affine.for %arg2 = 0 to 2500 {
      affine.for %arg3 = affine_map<(d0) -> (-d0 + 2500)>(%arg2) to 2500 {
        affine.if affine_set<(d0) : (d0 - 1 >= 0)>(%arg3) {
          %0 = affine.load %arg1[-%arg2 + 2499, %arg3 - 1] : memref<2500x2500xi32>
          %1 = affine.load %arg1[-%arg2 + 2499, %arg3] : memref<2500x2500xi32>
          %2 = arith.cmpi sge, %1, %0 : i32
          %3 = arith.select %2, %1, %0 : i32
          affine.store %3, %arg1[-%arg2 + 2499, %arg3] : memref<2500x2500xi32>
        }
        affine.if affine_set<(d0) : (d0 - 1 >= 0)>(%arg2) {
          %4 = affine.load %arg1[-%arg2 + 2500, %arg3] : memref<2500x2500xi32>
          %5 = affine.load %arg1[-%arg2 + 2499, %arg3] : memref<2500x2500xi32>
          %6 = arith.cmpi sge, %5, %4 : i32
          %7 = arith.select %6, %5, %4 : i32
          affine.store %7, %arg1[-%arg2 + 2499, %arg3] : memref<2500x2500xi32>
        }
        affine.if affine_set<(d0, d1) : (d0 - 1 >= 0, d1 - 1 >= 0)>(%arg3, %arg2) {
          affine.if affine_set<(d0, d1) : (d0 + d1 - 2501 >= 0)>(%arg3, %arg2) {
            %8 = affine.load %arg0[-%arg2 + 2499] : memref<2500xi8>
            %9 = arith.extsi %8 : i8 to i32
            %10 = affine.load %arg0[%arg3] : memref<2500xi8>
            %11 = arith.extsi %10 : i8 to i32
            %12 = arith.addi %9, %11 : i32
            %13 = arith.cmpi eq, %12, %cst_0 : i32
            %14 = affine.load %arg1[-%arg2 + 2500, %arg3 - 1] : memref<2500x2500xi32>
            %15 = arith.extui %13 : i1 to i32
            %16 = arith.addi %14, %15 : i32
            %17 = affine.load %arg1[-%arg2 + 2499, %arg3] : memref<2500x2500xi32>
            %18 = arith.cmpi sge, %17, %16 : i32
            %19 = arith.select %18, %17, %16 : i32
            affine.store %19, %arg1[-%arg2 + 2499, %arg3] : memref<2500x2500xi32>
          } else {
            %20 = affine.load %arg1[-%arg2 + 2500, %arg3 - 1] : memref<2500x2500xi32>
            %21 = affine.load %arg1[-%arg2 + 2499, %arg3] : memref<2500x2500xi32>
            %22 = arith.cmpi sge, %21, %20 : i32
            %23 = arith.select %22, %21, %20 : i32
            affine.store %23, %arg1[-%arg2 + 2499, %arg3] : memref<2500x2500xi32>
          }
        }
        affine.for %arg4 = affine_map<(d0) -> (-d0 + 2500)>(%arg2) to affine_map<(d0) -> (d0)>(%arg3) {
          %24 = affine.load %arg1[-%arg2 + 2499, %arg4] : memref<2500x2500xi32>
          %25 = affine.load %arg1[%arg4 + 1, %arg3] : memref<2500x2500xi32>
          %26 = arith.addi %24, %25 : i32
          %27 = affine.load %arg1[-%arg2 + 2499, %arg3] : memref<2500x2500xi32>
          %28 = arith.cmpi sge, %27, %26 : i32
          %29 = arith.select %28, %27, %26 : i32
          affine.store %29, %arg1[-%arg2 + 2499, %arg3] : memref<2500x2500xi32>
        }
      }
    }
    return
  }
}
