// Leapfrog steps of the wave equation in a plane, where the speed varies.
// Written by `python3 -m scripts.fixtures configs`.
module attributes {"polygeist.target-cpu" = "x86-64"} {
  func.func @kernel_wave(%arg0: memref<1000x1000xf32>, %arg1: memref<1000x1000xf32>, %arg2: memref<1000x1000xf32>) attributes {llvm.linkage = #llvm.linkage<external>} {
    %cst_0 = arith.constant 2.0 : f32
    %cst_1 = arith.constant 4.0 : f32
    affine.for %arg3 = 0 to 30 {
      affine.for %arg4 = 1 to 999 {
        affine.for %arg5 = 1 to 999 {
          %0 = affine.load %arg0[%arg4 - 1, %arg5] : memref<1000x1000xf32>
          %1 = affine.load %arg0[%arg4 + 1, %arg5] : memref<1000x1000xf32>
          %2 = arith.addf %0, %1 : f32
          %3 = affine.load %arg0[%arg4, %arg5 - 1] : memref<1000x1000xf32>
          %4 = arith.addf %2, %3 : f32
          %5 = affine.load %arg0[%arg4, %arg5 + 1] : memref<1000x1000xf32>
          %6 = arith.addf %4, %5 : f32
          %7 = affine.load %arg0[%arg4, %arg5] : memref<1000x1000xf32>
          %8 = arith.mulf %cst_0, %7 : f32
          %9 = affine.load %arg1[%arg4, %arg5] : memref<1000x1000xf32>
          %10 = arith.subf %8, %9 : f32
          %11 = affine.load %arg2[%arg4, %arg5] : memref<1000x1000xf32>
          %12 = affine.load %arg0[%arg4, %arg5] : memref<1000x1000xf32>
          %13 = arith.mulf %cst_1, %12 : f32
          %14 = arith.subf %6, %13 : f32
          %15 = arith.mulf %11, %14 : f32
          %16 = arith.addf %10, %15 : f32
          affine.store %16, %arg1[%arg4, %arg5] : memref<1000x1000xf32>
        }
      }
      affine.for %arg4 = 1 to 999 {
        affine.for %arg5 = 1 to 999 {
          %17 = affine.load %arg1[%arg4 - 1, %arg5] : memref<1000x1000xf32>
          %18 = affine.load %arg1[%arg4 + 1, %arg5] : memref<1000x1000xf32>
          %19 = arith.addf %17, %18 : f32
          %20 = affine.load %arg1[%arg4, %arg5 - 1] : memref<1000x1000xf32>
          %21 = arith.addf %19, %20 : f32
          %22 = affine.load %arg1[%arg4, %arg5 + 1] : memref<1000x1000xf32>
          %23 = arith.addf %21, %22 : f32
          %24 = affine.load %arg1[%arg4, %arg5] : memref<1000x1000xf32>
          %25 = arith.mulf %cst_0, %24 : f32
          %26 = affine.load %arg0[%arg4, %arg5] : memref<1000x1000xf32>
          %27 = arith.subf %25, %26 : f32
          %28 = affine.load %arg2[%arg4, %arg5] : memref<1000x1000xf32>
          %29 = affine.load %arg1[%arg4, %arg5] : memref<1000x1000xf32>
          %30 = arith.mulf %cst_1, %29 : f32
          %31 = arith.subf %23, %30 : f32
          %32 = arith.mulf %28, %31 : f32
          %33 = arith.addf %27, %32 : f32
          affine.store %33, %arg0[%arg4, %arg5] : memref<1000x1000xf32>
        }
      }
    }
    return
  }
}
