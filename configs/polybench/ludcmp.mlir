// Solves A x = b by A = L U and two substitutions.
// Written by `python3 -m scripts.fixtures configs`.
module attributes {"polygeist.target-cpu" = "x86-64"} {
  func.func @kernel_ludcmp(%arg0: memref<400x400xf64>, %arg1: memref<400xf64>, %arg2: memref<400xf64>, %arg3: memref<400xf64>) attributes {llvm.linkage = #llvm.linkage<external>} {
    %0 = memref.alloca() : memref<f64>
    %1 = llvm.mlir.undef : f64
    affine.store %1, %0[] : memref<f64>
    affine.for %arg4 = 0 to 400 {
      affine.for %arg5 = 0 to affine_map<(d0) -> (d0)>(%arg4) {
        %2 = affine.load %arg0[%arg4, %arg5] : memref<400x400xf64>
        affine.store %2, %0[] : memref<f64>
        affine.for %arg6 = 0 to affine_map<(d0) -> (d0)>(%arg5) {
          %3 = affine.load %0[] : memref<f64>
          %4 = affine.load %arg0[%arg4, %arg6] : memref<400x400xf64>
          %5 = affine.load %arg0[%arg6, %arg5] : memref<400x400xf64>
          %6 = arith.mulf %4, %5 : f64
          %7 = arith.subf %3, %6 : f64
          affine.store %7, %0[] : memref<f64>
        }
        %8 = affine.load %0[] : memref<f64>
        %9 = affine.load %arg0[%arg5, %arg5] : memref<400x400xf64>
        %10 = arith.divf %8, %9 : f64
        affine.store %10, %arg0[%arg4, %arg5] : memref<400x400xf64>
      }
      affine.for %arg5 = affine_map<(d0) -> (d0)>(%arg4) to 400 {
        %11 = affine.load %arg0[%arg4, %arg5] : memref<400x400xf64>
        affine.store %11, %0[] : memref<f64>
        affine.for %arg6 = 0 to affine_map<(d0) -> (d0)>(%arg4) {
          %12 = affine.load %0[] : memref<f64>
          %13 = affine.load %arg0[%arg4, %arg6] : memref<400x400xf64>
          %14 = affine.load %arg0[%arg6, %arg5] : memref<400x400xf64>
          %15 = arith.mulf %13, %14 : f64
          %16 = arith.subf %12, %15 : f64
          affine.store %16, %0[] : memref<f64>
        }
        %17 = affine.load %0[] : memref<f64>
        affine.store %17, %arg0[%arg4, %arg5] : memref<400x400xf64>
      }
    }
    affine.for %arg4 = 0 to 400 {
      %18 = affine.load %arg1[%arg4] : memref<400xf64>
      affine.store %18, %0[] : memref<f64>
      affine.for %arg5 = 0 to affine_map<(d0) -> (d0)>(%arg4) {
        %19 = affine.load %0[] : memref<f64>
        %20 = affine.load %arg0[%arg4, %arg5] : memref<400x400xf64>
        %21 = affine.load %arg3[%arg5] : memref<400xf64>
        %22 = arith.mulf %20, %21 : f64
        %23 = arith.subf %19, %22 : f64
        affine.store %23, %0[] : memref<f64>
      }
      %24 = affine.load %0[] : memref<f64>
      affine.store %24, %arg3[%arg4] : memref<400xf64>
    }
    affine.for %arg4 = 0 to 400 {
      %25 = affine.load %arg3[-%arg4 + 399] : memref<400xf64>
      affine.store %25, %0[] : memref<f64>
      affine.for %arg5 = affine_map<(d0) -> (-d0 + 400)>(%arg4) to 400 {
        %26 = affine.load %0[] : memref<f64>
        %27 = affine.load %arg0[-%arg4 + 399, %arg5] : memref<400x400xf64>
        %28 = affine.load %arg2[%arg5] : memref<400xf64>
        %29 = arith.mulf %27, %28 : f64
        %30 = arith.subf %26, %29 : f64
        affine.store %30, %0[] : memref<f64>
      }
      %31 = affine.load %0[] : memref<f64>
      %32 = affine.load %arg0[-%arg4 + 399, -%arg4 + 399] : memref<400x400xf64>
      %33 = arith.divf %31, %32 : f64
      affine.store %33, %arg2[-%arg4 + 399] : memref<400xf64>
    }
    return
  }
}
