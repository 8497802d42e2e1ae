// The transpose of a sparse matrix times a vector.
// Written by `python3 -m scripts.fixtures configs`.
module attributes {"polygeist.target-cpu" = "x86-64"} {
  func.func @kernel_csr_transposed_product(%arg0: memref<20001xi32>, %arg1: memref<400000xi32>, %arg2: memref<400000xf32>, %arg3: memref<20000xf32>, %arg4: memref<20000xf32>) attributes {llvm.linkage = #llvm.linkage<external>} {
    affine.for %arg5 = 0 to 20000 {
      %0 = affine.load %arg0[%arg5] : memref<20001xi32>
      %1 = affine.load %arg0[%arg5 + 1] : memref<20001xi32>
      %2 = arith.constant 1 : index
      %3 = arith.index_cast %0 : i32 to index
      %4 = arith.index_cast %1 : i32 to index
      scf.for %arg6 = %3 to %4 step %2 {
        %5 = arith.index_cast %arg6 : index to i32
        %6 = arith.index_cast %5 : i32 to index
        %7 = memref.load %arg1[%6] : memref<400000xi32>
        %8 = arith.index_cast %7 : i32 to index
        %9 = memref.load %arg4[%8] : memref<20000xf32>
        %10 = arith.index_cast %5 : i32 to index
        %11 = memref.load %arg2[%10] : memref<400000xf32>
        %12 = affine.load %arg3[%arg5] : memref<20000xf32>
        %13 = arith.mulf %11, %12 : f32
        %14 = arith.addf %9, %13 : f32
        %15 = arith.index_cast %7 : i32 to index
        memref.store %14, %arg4[%15] : memref<20000xf32>
      }
    }
    return
  }
}
