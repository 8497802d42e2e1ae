// Deriche's recursive filter: both ways along each row, and then along each column.
// Written by `python3 -m scripts.fixtures configs`.
module attributes {"polygeist.target-cpu" = "x86-64"} {
  func.func @kernel_deriche(%arg0: f32, %arg1: memref<4096x2160xf32>, %arg2: memref<4096x2160xf32>, %arg3: memref<4096x2160xf32>, %arg4: memref<4096x2160xf32>) attributes {llvm.linkage = #llvm.linkage<external>} {
    %cst_0 = arith.constant -2.0 : f32
    %cst_1 = arith.constant 1.0 : f32
    %cst_2 = arith.constant 2.0 : f32
    %cst_3 = arith.constant 0.0 : f32
    %0 = memref.alloca() : memref<f32>
    %1 = llvm.mlir.undef : f32
    affine.store %1, %0[] : memref<f32>
    %2 = memref.alloca() : memref<f32>
    %3 = llvm.mlir.undef : f32
    affine.store %3, %2[] : memref<f32>
    %4 = memref.alloca() : memref<f32>
    %5 = llvm.mlir.undef : f32
    affine.store %5, %4[] : memref<f32>
    %6 = memref.alloca() : memref<f32>
    %7 = llvm.mlir.undef : f32
    affine.store %7, %6[] : memref<f32>
    %8 = arith.negf %arg0 : f32
    %9 = math.exp %8 : f32
    %10 = arith.mulf %cst_0, %arg0 : f32
    %11 = math.exp %10 : f32
    %12 = arith.subf %cst_1, %9 : f32
    %13 = arith.subf %cst_1, %9 : f32
    %14 = arith.mulf %12, %13 : f32
    %15 = arith.mulf %cst_2, %arg0 : f32
    %16 = arith.mulf %15, %9 : f32
    %17 = arith.addf %cst_1, %16 : f32
    %18 = arith.mulf %cst_2, %arg0 : f32
    %19 = math.exp %18 : f32
    %20 = arith.subf %17, %19 : f32
    %21 = arith.divf %14, %20 : f32
    %22 = arith.mulf %21, %9 : f32
    %23 = arith.subf %arg0, %cst_1 : f32
    %24 = arith.mulf %22, %23 : f32
    %25 = arith.mulf %21, %9 : f32
    %26 = arith.addf %arg0, %cst_1 : f32
    %27 = arith.mulf %25, %26 : f32
    %28 = arith.negf %21 : f32
    %29 = arith.mulf %28, %11 : f32
    %30 = arith.negf %arg0 : f32
    %31 = math.powf %cst_2, %30 : f32
    %32 = arith.negf %11 : f32
    affine.for %arg5 = 0 to 4096 {
      affine.store %cst_3, %4[] : memref<f32>
      affine.store %cst_3, %6[] : memref<f32>
      affine.store %cst_3, %0[] : memref<f32>
      affine.for %arg6 = 0 to 2160 {
        %33 = affine.load %arg1[%arg5, %arg6] : memref<4096x2160xf32>
        %34 = arith.mulf %21, %33 : f32
        %35 = affine.load %0[] : memref<f32>
        %36 = arith.mulf %24, %35 : f32
        %37 = arith.addf %34, %36 : f32
        %38 = affine.load %4[] : memref<f32>
        %39 = arith.mulf %31, %38 : f32
        %40 = arith.addf %37, %39 : f32
        %41 = affine.load %6[] : memref<f32>
        %42 = arith.mulf %32, %41 : f32
        %43 = arith.addf %40, %42 : f32
        affine.store %43, %arg3[%arg5, %arg6] : memref<4096x2160xf32>
        %44 = affine.load %arg1[%arg5, %arg6] : memref<4096x2160xf32>
        affine.store %44, %0[] : memref<f32>
        %45 = affine.load %4[] : memref<f32>
        affine.store %45, %6[] : memref<f32>
        %46 = affine.load %arg3[%arg5, %arg6] : memref<4096x2160xf32>
        affine.store %46, %4[] : memref<f32>
      }
    }
    affine.for %arg5 = 0 to 4096 {
      affine.store %cst_3, %4[] : memref<f32>
      affine.store %cst_3, %6[] : memref<f32>
      affine.store %cst_3, %0[] : memref<f32>
      affine.store %cst_3, %2[] : memref<f32>
      affine.for %arg6 = 0 to 2160 {
        %47 = affine.load %0[] : memref<f32>
        %48 = arith.mulf %27, %47 : f32
        %49 = affine.load %2[] : memref<f32>
        %50 = arith.mulf %29, %49 : f32
        %51 = arith.addf %48, %50 : f32
        %52 = affine.load %4[] : memref<f32>
        %53 = arith.mulf %31, %52 : f32
        %54 = arith.addf %51, %53 : f32
        %55 = affine.load %6[] : memref<f32>
        %56 = arith.mulf %32, %55 : f32
        %57 = arith.addf %54, %56 : f32
        affine.store %57, %arg4[%arg5, -%arg6 + 2159] : memref<4096x2160xf32>
        %58 = affine.load %0[] : memref<f32>
        affine.store %58, %2[] : memref<f32>
        %59 = affine.load %arg1[%arg5, -%arg6 + 2159] : memref<4096x2160xf32>
        affine.store %59, %0[] : memref<f32>
        %60 = affine.load %4[] : memref<f32>
        affine.store %60, %6[] : memref<f32>
        %61 = affine.load %arg4[%arg5, -%arg6 + 2159] : memref<4096x2160xf32>
        affine.store %61, %4[] : memref<f32>
      }
    }
    affine.for %arg5 = 0 to 4096 {
      affine.for %arg6 = 0 to 2160 {
        %62 = affine.load %arg3[%arg5, %arg6] : memref<4096x2160xf32>
        %63 = affine.load %arg4[%arg5, %arg6] : memref<4096x2160xf32>
        %64 = arith.addf %62, %63 : f32
        affine.store %64, %arg2[%arg5, %arg6] : memref<4096x2160xf32>
      }
    }
    affine.for %arg5 = 0 to 2160 {
      affine.store %cst_3, %4[] : memref<f32>
      affine.store %cst_3, %6[] : memref<f32>
      affine.store %cst_3, %0[] : memref<f32>
      affine.for %arg6 = 0 to 4096 {
        %65 = affine.load %arg2[%arg6, %arg5] : memref<4096x2160xf32>
        %66 = arith.mulf %21, %65 : f32
        %67 = affine.load %0[] : memref<f32>
        %68 = arith.mulf %24, %67 : f32
        %69 = arith.addf %66, %68 : f32
        %70 = affine.load %4[] : memref<f32>
        %71 = arith.mulf %31, %70 : f32
        %72 = arith.addf %69, %71 : f32
        %73 = affine.load %6[] : memref<f32>
        %74 = arith.mulf %32, %73 : f32
        %75 = arith.addf %72, %74 : f32
        affine.store %75, %arg3[%arg6, %arg5] : memref<4096x2160xf32>
        %76 = affine.load %arg2[%arg6, %arg5] : memref<4096x2160xf32>
        affine.store %76, %0[] : memref<f32>
        %77 = affine.load %4[] : memref<f32>
        affine.store %77, %6[] : memref<f32>
        %78 = affine.load %arg3[%arg6, %arg5] : memref<4096x2160xf32>
        affine.store %78, %4[] : memref<f32>
      }
    }
    affine.for %arg5 = 0 to 2160 {
      affine.store %cst_3, %4[] : memref<f32>
      affine.store %cst_3, %6[] : memref<f32>
      affine.store %cst_3, %0[] : memref<f32>
      affine.store %cst_3, %2[] : memref<f32>
      affine.for %arg6 = 0 to 4096 {
        %79 = affine.load %0[] : memref<f32>
        %80 = arith.mulf %27, %79 : f32
        %81 = affine.load %2[] : memref<f32>
        %82 = arith.mulf %29, %81 : f32
        %83 = arith.addf %80, %82 : f32
        %84 = affine.load %4[] : memref<f32>
        %85 = arith.mulf %31, %84 : f32
        %86 = arith.addf %83, %85 : f32
        %87 = affine.load %6[] : memref<f32>
        %88 = arith.mulf %32, %87 : f32
        %89 = arith.addf %86, %88 : f32
        affine.store %89, %arg4[-%arg6 + 4095, %arg5] : memref<4096x2160xf32>
        %90 = affine.load %0[] : memref<f32>
        affine.store %90, %2[] : memref<f32>
        %91 = affine.load %arg2[-%arg6 + 4095, %arg5] : memref<4096x2160xf32>
        affine.store %91, %0[] : memref<f32>
        %92 = affine.load %4[] : memref<f32>
        affine.store %92, %6[] : memref<f32>
        %93 = affine.load %arg4[-%arg6 + 4095, %arg5] : memref<4096x2160xf32>
        affine.store %93, %4[] : memref<f32>
      }
    }
    affine.for %arg5 = 0 to 4096 {
      affine.for %arg6 = 0 to 2160 {
        %94 = affine.load %arg3[%arg5, %arg6] : memref<4096x2160xf32>
        %95 = affine.load %arg4[%arg5, %arg6] : memref<4096x2160xf32>
        %96 = arith.addf %94, %95 : f32
        affine.store %96, %arg2[%arg5, %arg6] : memref<4096x2160xf32>
      }
    }
    return
  }
}
