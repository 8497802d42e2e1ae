// A sparse matrix times a dense one, as in a layer of a graph network.
// Written by `python3 -m scripts.fixtures configs`.
module attributes {"polygeist.target-cpu" = "x86-64"} {
  func.func @kernel_csr_matrix_product(%arg0: memref<10001xi32>, %arg1: memref<100000xi32>, %arg2: memref<100000xf32>, %arg3: memref<10000x64xf32>, %arg4: memref<10000x64xf32>) attributes {llvm.linkage = #llvm.linkage<external>} {
    affine.for %arg5 = 0 to 10000 {
      %0 = affine.load %arg0[%arg5] : memref<10001xi32>
      %1 = affine.load %arg0[%arg5 + 1] : memref<10001xi32>
      %2 = arith.constant 1 : index
      %3 = arith.index_cast %0 : i32 to index
      %4 = arith.index_cast %1 : i32 to index
      scf.for %arg6 = %3 to %4 step %2 {
        %5 = arith.index_cast %arg6 : index to i32
        affine.for %arg7 = 0 to 64 {
          %6 = affine.load %arg4[%arg5, %arg7] : memref<10000x64xf32>
          %7 = arith.index_cast %5 : i32 to index
          %8 = memref.load %arg2[%7] : memref<100000xf32>
          %9 = arith.index_cast %5 : i32 to index
          %10 = memref.load %arg1[%9] : memref<100000xi32>
          %11 = arith.index_cast %10 : i32 to index
          %12 = affine.apply affine_map<(d0) -> (d0)>(%arg7)
          %13 = memref.load %arg3[%11, %12] : memref<10000x64xf32>
          %14 = arith.mulf %8, %13 : f32
          %15 = arith.addf %6, %14 : f32
          affine.store %15, %arg4[%arg5, %arg7] : memref<10000x64xf32>
        }
      }
    }
    return
  }
}
