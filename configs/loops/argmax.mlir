// The largest value, and its first position.
// Written by `python3 -m scripts.fixtures configs`.
module attributes {"polygeist.target-cpu" = "x86-64"} {
  func.func @kernel_argmax(%arg0: memref<32000xf32>, %arg1: memref<1xf32>, %arg2: memref<1xi32>) attributes {llvm.linkage = #llvm.linkage<external>} {
    %cst_0 = arith.constant 0 : i32
    %0 = memref.alloca() : memref<f32>
    %1 = llvm.mlir.undef : f32
    affine.store %1, %0[] : memref<f32>
    %2 = memref.alloca() : memref<i32>
    %3 = llvm.mlir.undef : i32
    affine.store %3, %2[] : memref<i32>
    %4 = affine.load %arg0[0] : memref<32000xf32>
    affine.store %4, %0[] : memref<f32>
    affine.store %cst_0, %2[] : memref<i32>
    affine.for %arg3 = 1 to 32000 {
      %5 = affine.load %arg0[%arg3] : memref<32000xf32>
      %6 = affine.load %0[] : memref<f32>
      %7 = arith.cmpf ogt, %5, %6 : f32
      scf.if %7 {
        %8 = affine.load %arg0[%arg3] : memref<32000xf32>
        affine.store %8, %0[] : memref<f32>
        %9 = affine.apply affine_map<(d0) -> (d0)>(%arg3)
        %10 = arith.index_cast %9 : index to i32
        affine.store %10, %2[] : memref<i32>
      }
    }
    %11 = affine.load %0[] : memref<f32>
    affine.store %11, %arg1[0] : memref<1xf32>
    %12 = affine.load %2[] : memref<i32>
    affine.store %12, %arg2[0] : memref<1xi32>
    return
  }
}
