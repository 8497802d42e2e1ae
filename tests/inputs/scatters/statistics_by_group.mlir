// Several targets with their own operations, a maximum written as a branch, a condition, a scalar
// sum and a parallel store, all in one loop.
func.func @f(%group: memref<700xi32>, %x: memref<700xf32>, %n: memref<700xi32>,
             %sum: memref<9xf32>, %least: memref<9xf32>, %most: memref<9xi32>,
             %marks: memref<12xi8>, %twice: memref<700xf32>) -> f32 {
  %zero = arith.constant 0.0 : f32
  %one = arith.constant 1 : i32
  %total = affine.for %i = 0 to 700 iter_args(%t = %zero) -> f32 {
    %g32 = affine.load %group[%i] : memref<700xi32>
    %g = arith.index_cast %g32 : i32 to index
    %v = affine.load %x[%i] : memref<700xf32>
    %positive = arith.cmpf ogt, %v, %zero : f32
    scf.if %positive {
      %s = memref.load %sum[%g] : memref<9xf32>
      %s1 = arith.subf %s, %v : f32
      memref.store %s1, %sum[%g] : memref<9xf32>
    }
    %old = memref.atomic_rmw minimumf %v, %least[%g] : (f32, memref<9xf32>) -> f32
    %k = affine.load %n[%i] : memref<700xi32>
    %m = memref.load %most[%g] : memref<9xi32>
    %greater = arith.cmpi sgt, %k, %m : i32
    scf.if %greater {
      memref.store %k, %most[%g] : memref<9xi32>
    }
    %byte = memref.load %marks[%g] : memref<12xi8>
    %wide = arith.extsi %byte : i8 to i32
    %next = arith.addi %wide, %one : i32
    %narrow = arith.trunci %next : i32 to i8
    memref.store %narrow, %marks[%g] : memref<12xi8>
    %d = arith.addf %v, %v : f32
    affine.store %d, %twice[%i] : memref<700xf32>
    %t1 = arith.addf %t, %d : f32
    affine.yield %t1 : f32
  }
  return %total : f32
}
