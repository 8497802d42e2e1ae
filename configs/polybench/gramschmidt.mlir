// A = Q R, by modified Gram-Schmidt. A has more columns than rows, so Q's last are noise.
// Written by `python3 -m scripts.fixtures configs`.
module attributes {"polygeist.target-cpu" = "x86-64"} {
  func.func @kernel_gramschmidt(%arg0: memref<200x240xf64>, %arg1: memref<240x240xf64>, %arg2: memref<200x240xf64>) attributes {llvm.linkage = #llvm.linkage<external>} {
    %cst_0 = arith.constant 0.0 : f64
    %0 = memref.alloca() : memref<f64>
    %1 = llvm.mlir.undef : f64
    affine.store %1, %0[] : memref<f64>
    affine.for %arg3 = 0 to 240 {
      affine.store %cst_0, %0[] : memref<f64>
      affine.for %arg4 = 0 to 200 {
        %2 = affine.load %arg0[%arg4, %arg3] : memref<200x240xf64>
        %3 = affine.load %0[] : memref<f64>
        %4 = arith.mulf %2, %2 : f64
        %5 = arith.addf %3, %4 : f64
        affine.store %5, %0[] : memref<f64>
      }
      %6 = affine.load %0[] : memref<f64>
      %7 = math.sqrt %6 : f64
      affine.store %7, %arg1[%arg3, %arg3] : memref<240x240xf64>
      affine.for %arg4 = 0 to 200 {
        %8 = affine.load %arg0[%arg4, %arg3] : memref<200x240xf64>
        %9 = affine.load %arg1[%arg3, %arg3] : memref<240x240xf64>
        %10 = arith.divf %8, %9 : f64
        affine.store %10, %arg2[%arg4, %arg3] : memref<200x240xf64>
      }
      affine.for %arg4 = affine_map<(d0) -> (d0 + 1)>(%arg3) to 240 {
        affine.store %cst_0, %arg1[%arg3, %arg4] : memref<240x240xf64>
        affine.for %arg5 = 0 to 200 {
          %11 = affine.load %arg1[%arg3, %arg4] : memref<240x240xf64>
          %12 = affine.load %arg2[%arg5, %arg3] : memref<200x240xf64>
          %13 = affine.load %arg0[%arg5, %arg4] : memref<200x240xf64>
          %14 = arith.mulf %12, %13 : f64
          %15 = arith.addf %11, %14 : f64
          affine.store %15, %arg1[%arg3, %arg4] : memref<240x240xf64>
        }
        affine.for %arg5 = 0 to 200 {
          %16 = affine.load %arg0[%arg5, %arg4] : memref<200x240xf64>
          %17 = affine.load %arg2[%arg5, %arg3] : memref<200x240xf64>
          %18 = affine.load %arg1[%arg3, %arg4] : memref<240x240xf64>
          %19 = arith.mulf %17, %18 : f64
          %20 = arith.subf %16, %19 : f64
          affine.store %20, %arg0[%arg5, %arg4] : memref<200x240xf64>
        }
      }
    }
    return
  }
}
