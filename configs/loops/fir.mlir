// A filter with a finite impulse response.
// Written by `python3 -m scripts.fixtures configs`.
module attributes {"polygeist.target-cpu" = "x86-64"} {
  func.func @kernel_fir(%arg0: memref<100062xf32>, %arg1: memref<63xf32>, %arg2: memref<100000xf32>) attributes {llvm.linkage = #llvm.linkage<external>} {
    %cst_0 = arith.constant 0.0 : f32
    %0 = memref.alloca() : memref<f32>
    %1 = llvm.mlir.undef : f32
    affine.store %1, %0[] : memref<f32>
    affine.for %arg3 = 0 to 100000 {
      affine.store %cst_0, %0[] : memref<f32>
      affine.for %arg4 = 0 to 63 {
        %2 = affine.load %0[] : memref<f32>
        %3 = affine.load %arg1[%arg4] : memref<63xf32>
        %4 = affine.load %arg0[%arg3 - %arg4 + 62] : memref<100062xf32>
        %5 = arith.mulf %3, %4 : f32
        %6 = arith.addf %2, %5 : f32
        affine.store %6, %0[] : memref<f32>
      }
      %7 = affine.load %0[] : memref<f32>
      affine.store %7, %arg2[%arg3] : memref<100000xf32>
    }
    return
  }
}
