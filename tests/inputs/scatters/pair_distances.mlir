// A triangular nest, whose bin is computed and clamped.
func.func @f(%x: memref<90xf32>, %count: memref<20xi32>) {
  %scale = arith.constant 12.0 : f32
  %last = arith.constant 19 : i32
  %one = arith.constant 1 : i32
  affine.for %i = 0 to 90 {
    affine.for %j = affine_map<(i) -> (i + 1)>(%i) to 90 {
      %a = affine.load %x[%i] : memref<90xf32>
      %b = affine.load %x[%j] : memref<90xf32>
      %d = arith.subf %a, %b : f32
      %square = arith.mulf %d, %d : f32
      %place = arith.mulf %square, %scale : f32
      %whole = arith.fptosi %place : f32 to i32
      %clamped = arith.minsi %whole, %last : i32
      %bin = arith.index_cast %clamped : i32 to index
      %n = memref.load %count[%bin] : memref<20xi32>
      %n1 = arith.addi %n, %one : i32
      memref.store %n1, %count[%bin] : memref<20xi32>
    }
  }
  return
}
