// Time steps of the heat equation in a cube.
// Written by `python3 -m scripts.fixtures configs`.
module attributes {"polygeist.target-cpu" = "x86-64"} {
  func.func @kernel_heat_3d(%arg0: memref<40x40x40xf64>, %arg1: memref<40x40x40xf64>) attributes {llvm.linkage = #llvm.linkage<external>} {
    %cst_0 = arith.constant 2.0 : f64
    %cst_1 = arith.constant 0.125 : f64
    affine.for %arg2 = 0 to 100 {
      affine.for %arg3 = 1 to 39 {
        affine.for %arg4 = 1 to 39 {
          affine.for %arg5 = 1 to 39 {
            %0 = affine.load %arg0[%arg3, %arg4, %arg5] : memref<40x40x40xf64>
            %1 = arith.mulf %0, %cst_0 : f64
            %2 = affine.load %arg0[%arg3 + 1, %arg4, %arg5] : memref<40x40x40xf64>
            %3 = arith.subf %2, %1 : f64
            %4 = affine.load %arg0[%arg3 - 1, %arg4, %arg5] : memref<40x40x40xf64>
            %5 = arith.addf %3, %4 : f64
            %6 = arith.mulf %5, %cst_1 : f64
            %7 = affine.load %arg0[%arg3, %arg4 + 1, %arg5] : memref<40x40x40xf64>
            %8 = arith.subf %7, %1 : f64
            %9 = affine.load %arg0[%arg3, %arg4 - 1, %arg5] : memref<40x40x40xf64>
            %10 = arith.addf %8, %9 : f64
            %11 = arith.mulf %10, %cst_1 : f64
            %12 = affine.load %arg0[%arg3, %arg4, %arg5 + 1] : memref<40x40x40xf64>
            %13 = arith.subf %12, %1 : f64
            %14 = affine.load %arg0[%arg3, %arg4, %arg5 - 1] : memref<40x40x40xf64>
            %15 = arith.addf %13, %14 : f64
            %16 = arith.mulf %15, %cst_1 : f64
            %17 = arith.addf %6, %11 : f64
            %18 = arith.addf %17, %16 : f64
            %19 = arith.addf %18, %0 : f64
            affine.store %19, %arg1[%arg3, %arg4, %arg5] : memref<40x40x40xf64>
          }
        }
      }
      affine.for %arg3 = 1 to 39 {
        affine.for %arg4 = 1 to 39 {
          affine.for %arg5 = 1 to 39 {
            %20 = affine.load %arg1[%arg3, %arg4, %arg5] : memref<40x40x40xf64>
            %21 = arith.mulf %20, %cst_0 : f64
            %22 = affine.load %arg1[%arg3 + 1, %arg4, %arg5] : memref<40x40x40xf64>
            %23 = arith.subf %22, %21 : f64
            %24 = affine.load %arg1[%arg3 - 1, %arg4, %arg5] : memref<40x40x40xf64>
            %25 = arith.addf %23, %24 : f64
            %26 = arith.mulf %25, %cst_1 : f64
            %27 = affine.load %arg1[%arg3, %arg4 + 1, %arg5] : memref<40x40x40xf64>
            %28 = arith.subf %27, %21 : f64
            %29 = affine.load %arg1[%arg3, %arg4 - 1, %arg5] : memref<40x40x40xf64>
            %30 = arith.addf %28, %29 : f64
            %31 = arith.mulf %30, %cst_1 : f64
            %32 = affine.load %arg1[%arg3, %arg4, %arg5 + 1] : memref<40x40x40xf64>
            %33 = arith.subf %32, %21 : f64
            %34 = affine.load %arg1[%arg3, %arg4, %arg5 - 1] : memref<40x40x40xf64>
            %35 = arith.addf %33, %34 : f64
            %36 = arith.mulf %35, %cst_1 : f64
            %37 = arith.addf %26, %31 : f64
            %38 = arith.addf %37, %36 : f64
            %39 = arith.addf %38, %20 : f64
            affine.store %39, %arg0[%arg3, %arg4, %arg5] : memref<40x40x40xf64>
          }
        }
      }
    }
    return
  }
}
