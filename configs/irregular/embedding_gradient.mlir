// Adds each token's row to that of its word.
// Written by `python3 -m scripts.fixtures configs`.
module attributes {"polygeist.target-cpu" = "x86-64"} {
  func.func @kernel_embedding_gradient(%arg0: memref<8192xi32>, %arg1: memref<8192x256xf32>, %arg2: memref<8000x256xf32>) attributes {llvm.linkage = #llvm.linkage<external>} {
    affine.for %arg3 = 0 to 8192 {
      affine.for %arg4 = 0 to 256 {
        %0 = affine.load %arg0[%arg3] : memref<8192xi32>
        %1 = arith.index_cast %0 : i32 to index
        %2 = affine.apply affine_map<(d0) -> (d0)>(%arg4)
        %3 = memref.load %arg2[%1, %2] : memref<8000x256xf32>
        %4 = affine.load %arg1[%arg3, %arg4] : memref<8192x256xf32>
        %5 = arith.addf %3, %4 : f32
        %6 = arith.index_cast %0 : i32 to index
        %7 = affine.apply affine_map<(d0) -> (d0)>(%arg4)
        memref.store %5, %arg2[%6, %7] : memref<8000x256xf32>
      }
    }
    return
  }
}
