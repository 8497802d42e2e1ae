// A sparse matrix times a vector.
// Written by `python3 -m scripts.fixtures configs`.
module attributes {"polygeist.target-cpu" = "x86-64"} {
  func.func @kernel_csr_product(%arg0: memref<40001xi32>, %arg1: memref<400000xi32>, %arg2: memref<400000xf32>, %arg3: memref<40000xf32>, %arg4: memref<40000xf32>) attributes {llvm.linkage = #llvm.linkage<external>} {
    %cst_0 = arith.constant 0.0 : f32
    affine.for %arg5 = 0 to 40000 {
      affine.store %cst_0, %arg4[%arg5] : memref<40000xf32>
      %0 = affine.load %arg0[%arg5] : memref<40001xi32>
      %1 = affine.load %arg0[%arg5 + 1] : memref<40001xi32>
      %2 = arith.constant 1 : index
      %3 = arith.index_cast %0 : i32 to index
      %4 = arith.index_cast %1 : i32 to index
      scf.for %arg6 = %3 to %4 step %2 {
        %5 = arith.index_cast %arg6 : index to i32
        %6 = affine.load %arg4[%arg5] : memref<40000xf32>
        %7 = arith.index_cast %5 : i32 to index
        %8 = memref.load %arg2[%7] : memref<400000xf32>
        %9 = arith.index_cast %5 : i32 to index
        %10 = memref.load %arg1[%9] : memref<400000xi32>
        %11 = arith.index_cast %10 : i32 to index
        %12 = memref.load %arg3[%11] : memref<40000xf32>
        %13 = arith.mulf %8, %12 : f32
        %14 = arith.addf %6, %13 : f32
        affine.store %14, %arg4[%arg5] : memref<40000xf32>
      }
    }
    return
  }
}
