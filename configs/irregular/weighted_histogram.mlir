// The weights of the samples between two limits, in 64 bins.
// Written by `python3 -m scripts.fixtures configs`.
module attributes {"polygeist.target-cpu" = "x86-64"} {
  func.func @kernel_weighted_histogram(%arg0: memref<1000000xf32>, %arg1: memref<1000000xf64>, %arg2: memref<64xf64>) attributes {llvm.linkage = #llvm.linkage<external>} {
    %cst_0 = arith.constant 0.5 : f32
    %cst_1 = arith.constant 64.0 : f32
    %cst_2 = arith.constant 0.0 : f32
    affine.for %arg3 = 0 to 1000000 {
      %0 = affine.load %arg0[%arg3] : memref<1000000xf32>
      %1 = arith.addf %0, %cst_0 : f32
      %2 = arith.mulf %1, %cst_1 : f32
      %3 = arith.cmpf oge, %2, %cst_2 : f32
      scf.if %3 {
        %4 = arith.cmpf olt, %2, %cst_1 : f32
        scf.if %4 {
          %5 = arith.fptosi %2 : f32 to i32
          %6 = arith.index_cast %5 : i32 to index
          %7 = memref.load %arg2[%6] : memref<64xf64>
          %8 = affine.load %arg1[%arg3] : memref<1000000xf64>
          %9 = arith.addf %7, %8 : f64
          %10 = arith.index_cast %5 : i32 to index
          memref.store %9, %arg2[%10] : memref<64xf64>
        }
      }
    }
    return
  }
}
