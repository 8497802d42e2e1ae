// The nearest centre to each point, and the square of its distance.
// Written by `python3 -m scripts.fixtures configs`.
module attributes {"polygeist.target-cpu" = "x86-64"} {
  func.func @kernel_kmeans(%arg0: memref<20000x20xf64>, %arg1: memref<24x20xf64>, %arg2: memref<20000xi32>, %arg3: memref<20000xf64>) attributes {llvm.linkage = #llvm.linkage<external>} {
    %cst_0 = arith.constant 1.0e+30 : f64
    %cst_1 = arith.constant 0 : i32
    %cst_2 = arith.constant 0.0 : f64
    %0 = memref.alloca() : memref<f64>
    %1 = llvm.mlir.undef : f64
    affine.store %1, %0[] : memref<f64>
    affine.for %arg4 = 0 to 20000 {
      affine.store %cst_0, %arg3[%arg4] : memref<20000xf64>
      affine.store %cst_1, %arg2[%arg4] : memref<20000xi32>
      affine.for %arg5 = 0 to 24 {
        affine.store %cst_2, %0[] : memref<f64>
        affine.for %arg6 = 0 to 20 {
          %2 = affine.load %arg0[%arg4, %arg6] : memref<20000x20xf64>
          %3 = affine.load %arg1[%arg5, %arg6] : memref<24x20xf64>
          %4 = arith.subf %2, %3 : f64
          %5 = affine.load %0[] : memref<f64>
          %6 = arith.mulf %4, %4 : f64
          %7 = arith.addf %5, %6 : f64
          affine.store %7, %0[] : memref<f64>
        }
        %8 = affine.load %0[] : memref<f64>
        %9 = affine.load %arg3[%arg4] : memref<20000xf64>
        %10 = arith.cmpf olt, %8, %9 : f64
        scf.if %10 {
          %11 = affine.load %0[] : memref<f64>
          affine.store %11, %arg3[%arg4] : memref<20000xf64>
          %12 = affine.apply affine_map<(d0) -> (d0)>(%arg5)
          %13 = arith.index_cast %12 : index to i32
          affine.store %13, %arg2[%arg4] : memref<20000xi32>
        }
      }
    }
    return
  }
}
