// A local ties a scalar sum, an inner sum into that scalar and a parallel store to the scatter.
func.func @f(%x: memref<200x5xi32>, %count: memref<8xi32>, %hash: memref<200xi32>) -> i32 {
  %zero = arith.constant 0 : i32
  %one = arith.constant 1 : i32
  %seven = arith.constant 7 : i32
  %total = affine.for %i = 0 to 200 iter_args(%t = %seven) -> i32 {
    %h = affine.for %j = 0 to 5 iter_args(%s = %zero) -> i32 {
      %v = affine.load %x[%i, %j] : memref<200x5xi32>
      %scaled = arith.muli %s, %seven : i32
      %next = arith.addi %scaled, %v : i32
      affine.yield %next : i32
    }
    %t1 = affine.for %j = 0 to 5 iter_args(%u = %t) -> i32 {
      %v = affine.load %x[%i, %j] : memref<200x5xi32>
      %p = arith.muli %v, %h : i32
      %u1 = arith.addi %u, %p : i32
      affine.yield %u1 : i32
    }
    %low = arith.andi %h, %seven : i32
    %b = arith.index_cast %low : i32 to index
    %old = memref.atomic_rmw addi %one, %count[%b] : (i32, memref<8xi32>) -> i32
    affine.store %h, %hash[%i] : memref<200xi32>
    affine.yield %t1 : i32
  }
  return %total : i32
}
