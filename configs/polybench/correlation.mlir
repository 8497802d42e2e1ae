// Standardises the columns of the data, and computes their correlation.
// Written by `python3 -m scripts.fixtures configs`.
module attributes {"polygeist.target-cpu" = "x86-64"} {
  func.func @kernel_correlation(%arg0: f64, %arg1: memref<260x240xf64>, %arg2: memref<240x240xf64>, %arg3: memref<240xf64>, %arg4: memref<240xf64>) attributes {llvm.linkage = #llvm.linkage<external>} {
    %cst_0 = arith.constant 0.0 : f64
    %cst_1 = arith.constant 0.1 : f64
    %cst_2 = arith.constant 1.0 : f64
    affine.for %arg5 = 0 to 240 {
      affine.store %cst_0, %arg3[%arg5] : memref<240xf64>
      affine.for %arg6 = 0 to 260 {
        %0 = affine.load %arg3[%arg5] : memref<240xf64>
        %1 = affine.load %arg1[%arg6, %arg5] : memref<260x240xf64>
        %2 = arith.addf %0, %1 : f64
        affine.store %2, %arg3[%arg5] : memref<240xf64>
      }
      %3 = affine.load %arg3[%arg5] : memref<240xf64>
      %4 = arith.divf %3, %arg0 : f64
      affine.store %4, %arg3[%arg5] : memref<240xf64>
    }
    affine.for %arg5 = 0 to 240 {
      affine.store %cst_0, %arg4[%arg5] : memref<240xf64>
      affine.for %arg6 = 0 to 260 {
        %5 = affine.load %arg1[%arg6, %arg5] : memref<260x240xf64>
        %6 = affine.load %arg3[%arg5] : memref<240xf64>
        %7 = arith.subf %5, %6 : f64
        %8 = affine.load %arg4[%arg5] : memref<240xf64>
        %9 = arith.mulf %7, %7 : f64
        %10 = arith.addf %8, %9 : f64
        affine.store %10, %arg4[%arg5] : memref<240xf64>
      }
      %11 = affine.load %arg4[%arg5] : memref<240xf64>
      %12 = arith.divf %11, %arg0 : f64
      %13 = math.sqrt %12 : f64
      %14 = arith.cmpf ole, %13, %cst_1 : f64
      %15 = arith.select %14, %cst_2, %13 : f64
      affine.store %15, %arg4[%arg5] : memref<240xf64>
    }
    %16 = math.sqrt %arg0 : f64
    affine.for %arg5 = 0 to 260 {
      affine.for %arg6 = 0 to 240 {
        %17 = affine.load %arg1[%arg5, %arg6] : memref<260x240xf64>
        %18 = affine.load %arg3[%arg6] : memref<240xf64>
        %19 = arith.subf %17, %18 : f64
        affine.store %19, %arg1[%arg5, %arg6] : memref<260x240xf64>
        %20 = affine.load %arg1[%arg5, %arg6] : memref<260x240xf64>
        %21 = affine.load %arg4[%arg6] : memref<240xf64>
        %22 = arith.mulf %16, %21 : f64
        %23 = arith.divf %20, %22 : f64
        affine.store %23, %arg1[%arg5, %arg6] : memref<260x240xf64>
      }
    }
    affine.for %arg5 = 0 to 239 {
      affine.store %cst_2, %arg2[%arg5, %arg5] : memref<240x240xf64>
      affine.for %arg6 = affine_map<(d0) -> (d0 + 1)>(%arg5) to 240 {
        affine.store %cst_0, %arg2[%arg5, %arg6] : memref<240x240xf64>
        affine.for %arg7 = 0 to 260 {
          %24 = affine.load %arg2[%arg5, %arg6] : memref<240x240xf64>
          %25 = affine.load %arg1[%arg7, %arg5] : memref<260x240xf64>
          %26 = affine.load %arg1[%arg7, %arg6] : memref<260x240xf64>
          %27 = arith.mulf %25, %26 : f64
          %28 = arith.addf %24, %27 : f64
          affine.store %28, %arg2[%arg5, %arg6] : memref<240x240xf64>
        }
        %29 = affine.load %arg2[%arg5, %arg6] : memref<240x240xf64>
        affine.store %29, %arg2[%arg6, %arg5] : memref<240x240xf64>
      }
    }
    affine.store %cst_2, %arg2[239, 239] : memref<240x240xf64>
    return
  }
}
