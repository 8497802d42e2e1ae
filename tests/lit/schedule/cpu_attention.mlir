// The CPU's `attention`.

func.func @attention(%q: memref<3x48x64xf32>, %k: memref<3x512x64xf32>, %v: memref<3x512x64xf32>, %o: memref<3x48x64xf32>) {
  %zero = arith.constant 0.0 : f32
  %hidden = arith.constant 0xff800000 : f32
  %s = memref.alloc() : memref<3x48x512xf32>
  %w = memref.alloc() : memref<3x48x512xf32>
  affine.parallel (%h, %m, %n) = (0, 0, 0) to (3, 48, 512) {
    %product = affine.for %d = 0 to 64 iter_args(%sum = %zero) -> f32 {
      %a = affine.load %q[%h, %m, %d] : memref<3x48x64xf32>
      %b = affine.load %k[%h, %n, %d] : memref<3x512x64xf32>
      %ab = arith.mulf %a, %b : f32
      %more = arith.addf %sum, %ab : f32
      affine.yield %more : f32
    }
    %isSeen = arith.cmpi sle, %n, %m : index
    %score = arith.select %isSeen, %product, %hidden : f32
    affine.store %score, %s[%h, %m, %n] : memref<3x48x512xf32>
  }
  affine.parallel (%h, %m) = (0, 0) to (3, 48) {
    %peak = affine.for %n = 0 to 512 iter_args(%most = %hidden) -> f32 {
      %x = affine.load %s[%h, %m, %n] : memref<3x48x512xf32>
      %more = arith.maximumf %most, %x : f32
      affine.yield %more : f32
    }
    %total = affine.for %n = 0 to 512 iter_args(%sum = %zero) -> f32 {
      %x = affine.load %s[%h, %m, %n] : memref<3x48x512xf32>
      %below = arith.subf %x, %peak : f32
      %power = math.exp %below : f32
      affine.store %power, %w[%h, %m, %n] : memref<3x48x512xf32>
      %more = arith.addf %sum, %power : f32
      affine.yield %more : f32
    }
    affine.for %n = 0 to 512 {
      %power = affine.load %w[%h, %m, %n] : memref<3x48x512xf32>
      %share = arith.divf %power, %total : f32
      affine.store %share, %w[%h, %m, %n] : memref<3x48x512xf32>
    }
  }
  affine.parallel (%h, %m, %e) = (0, 0, 0) to (3, 48, 64) {
    %result = affine.for %n = 0 to 512 iter_args(%sum = %zero) -> f32 {
      %a = affine.load %w[%h, %m, %n] : memref<3x48x512xf32>
      %b = affine.load %v[%h, %n, %e] : memref<3x512x64xf32>
      %ab = arith.mulf %a, %b : f32
      %more = arith.addf %sum, %ab : f32
      affine.yield %more : f32
    }
    affine.store %result, %o[%h, %m, %e] : memref<3x48x64xf32>
  }
  return
}

// It is the default. The keys are transposed in registers, and both products work on whole vectors.
// RUN: %{schedule}'target=cpu:x86-64-v4 threads=2 config=key_tile=128' | FileCheck %s
// CHECK:         kernel blocks({{.*}} in 0..2)
// CHECK:         shuffle(
// CHECK:         for {{.*}} in 0..64 {
// CHECK-COUNT-6: splat(arg0[{{.*}}], 16)
// CHECK:         shli(bitcast<i32
// CHECK:         prefetch(&arg1[
// CHECK-NOT:     kernel

// Split keys take a second kernel.
// RUN: %{schedule}'target=cpu:x86-64-v4 threads=2 config=key_tile=128,key_split=2' | FileCheck %s --check-prefix=SPLIT
// SPLIT-COUNT-2: kernel blocks
