// Each row's sum goes to its segment, so the element is held in a scalar while the row is summed.
func.func @f(%segment: memref<150xi64>, %x: memref<150x21xf32>, %sum: memref<5000xf32>) {
  affine.for %i = 0 to 150 {
    affine.for %j = 0 to 21 {
      %s64 = affine.load %segment[%i] : memref<150xi64>
      %s = arith.index_cast %s64 : i64 to index
      %v = affine.load %x[%i, %j] : memref<150x21xf32>
      %old = memref.load %sum[%s] : memref<5000xf32>
      %new = arith.addf %old, %v : f32
      memref.store %new, %sum[%s] : memref<5000xf32>
    }
  }
  return
}
