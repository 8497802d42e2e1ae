// Emitted MLIR stands in for the original, and stock tools take it further with the pipelines of the
// first release. tests/exported runs those of docs/emit.md.

// DEFINE: %{emit} = lowtune emit %s --format mlir --variant default -o - --arg n=-3 --arg alpha=0.5
// RUN: %{emit} --target cpu --threads 2 > %t.cpu
// RUN: %{emit} --target cuda:sm_90 > %t.gpu
// RUN: FileCheck %s < %t.cpu
// RUN: FileCheck %s < %t.gpu

// CHECK: func.func @f(%[[N:.*]]: index, %[[ALPHA:.*]]: f32, %{{.*}}: index, %{{.*}}: memref<1000000xf32>) -> index attributes {llvm.emit_c_interface}
// CHECK: %[[BITS:.*]] = arith.index_cast %[[N]] : index to i64
// CHECK: %[[SAME:.*]] = arith.cmpi eq, %[[BITS]], %c-3_i64
// CHECK: cf.assert %[[SAME]], "f was specialised to n = -3"
// CHECK: arith.bitcast %[[ALPHA]] : f32 to i32
// CHECK: cf.assert %{{.*}}, "f was specialised to alpha = 0.5"
// CHECK-NOT: cf.assert

// RUN: mlir-opt %t.cpu --lower-affine --convert-scf-to-openmp --canonicalize --convert-vector-to-scf \
// RUN:   --expand-strided-metadata --lower-affine --convert-scf-to-cf --convert-vector-to-llvm \
// RUN:   --convert-to-llvm --reconcile-unrealized-casts \
// RUN:   | mlir-translate --mlir-to-llvmir | FileCheck %s --check-prefix=CPU
// CPU-DAG: call {{.*}} @__kmpc_fork_call(
// CPU-DAG: define i64 @_mlir_ciface_f(

// RUN: mlir-opt %t.gpu --gpu-kernel-outlining --gpu-async-region \
// RUN:   --gpu-lower-to-nvvm-pipeline='cubin-chip=sm_90 cubin-features=+ptx80 cubin-format=isa' \
// RUN:   | mlir-translate --mlir-to-llvmir | FileCheck %s --check-prefix=GPU
// GPU-DAG: call void @mgpuLaunchKernel(
// GPU-DAG: define i64 @_mlir_ciface_f(

func.func @f(%n: index, %alpha: f32, %m: index, %x: memref<1000000xf32>) -> index {
  affine.for %i = 0 to 1000000 {
    %a = affine.load %x[%i] : memref<1000000xf32>
    %b = arith.mulf %a, %alpha : f32
    affine.store %b, %x[%i] : memref<1000000xf32>
  }
  %sum = arith.addi %n, %m : index
  return %sum : index
}
