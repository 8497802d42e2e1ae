// A += u1 v1' + u2 v2'; x += beta A' y + z; w += alpha A x.
// Written by `python3 -m scripts.fixtures configs`.
module attributes {"polygeist.target-cpu" = "x86-64"} {
  func.func @kernel_gemver(%arg0: f64, %arg1: f64, %arg2: memref<2000x2000xf64>, %arg3: memref<2000xf64>, %arg4: memref<2000xf64>, %arg5: memref<2000xf64>, %arg6: memref<2000xf64>, %arg7: memref<2000xf64>, %arg8: memref<2000xf64>, %arg9: memref<2000xf64>, %arg10: memref<2000xf64>) attributes {llvm.linkage = #llvm.linkage<external>} {
    affine.for %arg11 = 0 to 2000 {
      affine.for %arg12 = 0 to 2000 {
        %0 = affine.load %arg2[%arg11, %arg12] : memref<2000x2000xf64>
        %1 = affine.load %arg3[%arg11] : memref<2000xf64>
        %2 = affine.load %arg4[%arg12] : memref<2000xf64>
        %3 = arith.mulf %1, %2 : f64
        %4 = arith.addf %0, %3 : f64
        %5 = affine.load %arg5[%arg11] : memref<2000xf64>
        %6 = affine.load %arg6[%arg12] : memref<2000xf64>
        %7 = arith.mulf %5, %6 : f64
        %8 = arith.addf %4, %7 : f64
        affine.store %8, %arg2[%arg11, %arg12] : memref<2000x2000xf64>
      }
    }
    affine.for %arg11 = 0 to 2000 {
      affine.for %arg12 = 0 to 2000 {
        %9 = affine.load %arg8[%arg11] : memref<2000xf64>
        %10 = affine.load %arg2[%arg12, %arg11] : memref<2000x2000xf64>
        %11 = arith.mulf %arg1, %10 : f64
        %12 = affine.load %arg9[%arg12] : memref<2000xf64>
        %13 = arith.mulf %11, %12 : f64
        %14 = arith.addf %9, %13 : f64
        affine.store %14, %arg8[%arg11] : memref<2000xf64>
      }
    }
    affine.for %arg11 = 0 to 2000 {
      %15 = affine.load %arg8[%arg11] : memref<2000xf64>
      %16 = affine.load %arg10[%arg11] : memref<2000xf64>
      %17 = arith.addf %15, %16 : f64
      affine.store %17, %arg8[%arg11] : memref<2000xf64>
    }
    affine.for %arg11 = 0 to 2000 {
      affine.for %arg12 = 0 to 2000 {
        %18 = affine.load %arg7[%arg11] : memref<2000xf64>
        %19 = affine.load %arg2[%arg11, %arg12] : memref<2000x2000xf64>
        %20 = arith.mulf %arg0, %19 : f64
        %21 = affine.load %arg8[%arg12] : memref<2000xf64>
        %22 = arith.mulf %20, %21 : f64
        %23 = arith.addf %18, %22 : f64
        affine.store %23, %arg7[%arg11] : memref<2000xf64>
      }
    }
    return
  }
}
