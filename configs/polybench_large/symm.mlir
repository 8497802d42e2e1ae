// C = alpha A B + beta C, where A is symmetric and stored as its lower triangle.
// Written by `python3 -m scripts.fixtures configs`.
module attributes {"polygeist.target-cpu" = "x86-64"} {
  func.func @kernel_symm(%arg0: f64, %arg1: f64, %arg2: memref<1000x1200xf64>, %arg3: memref<1000x1000xf64>, %arg4: memref<1000x1200xf64>) attributes {llvm.linkage = #llvm.linkage<external>} {
    %cst_0 = arith.constant 0.0 : f64
    %0 = memref.alloca() : memref<f64>
    %1 = llvm.mlir.undef : f64
    affine.store %1, %0[] : memref<f64>
    affine.for %arg5 = 0 to 1000 {
      affine.for %arg6 = 0 to 1200 {
        affine.store %cst_0, %0[] : memref<f64>
        affine.for %arg7 = 0 to affine_map<(d0) -> (d0)>(%arg5) {
          %2 = affine.load %arg2[%arg7, %arg6] : memref<1000x1200xf64>
          %3 = affine.load %arg4[%arg5, %arg6] : memref<1000x1200xf64>
          %4 = arith.mulf %arg0, %3 : f64
          %5 = affine.load %arg3[%arg5, %arg7] : memref<1000x1000xf64>
          %6 = arith.mulf %4, %5 : f64
          %7 = arith.addf %2, %6 : f64
          affine.store %7, %arg2[%arg7, %arg6] : memref<1000x1200xf64>
          %8 = affine.load %0[] : memref<f64>
          %9 = affine.load %arg4[%arg7, %arg6] : memref<1000x1200xf64>
          %10 = affine.load %arg3[%arg5, %arg7] : memref<1000x1000xf64>
          %11 = arith.mulf %9, %10 : f64
          %12 = arith.addf %8, %11 : f64
          affine.store %12, %0[] : memref<f64>
        }
        %13 = affine.load %arg2[%arg5, %arg6] : memref<1000x1200xf64>
        %14 = arith.mulf %arg1, %13 : f64
        %15 = affine.load %arg4[%arg5, %arg6] : memref<1000x1200xf64>
        %16 = arith.mulf %arg0, %15 : f64
        %17 = affine.load %arg3[%arg5, %arg5] : memref<1000x1000xf64>
        %18 = arith.mulf %16, %17 : f64
        %19 = arith.addf %14, %18 : f64
        %20 = affine.load %0[] : memref<f64>
        %21 = arith.mulf %arg0, %20 : f64
        %22 = arith.addf %19, %21 : f64
        affine.store %22, %arg2[%arg5, %arg6] : memref<1000x1200xf64>
      }
    }
    return
  }
}
