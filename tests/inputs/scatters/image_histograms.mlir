// A histogram for each image. The bytes' range proves the images independent.
func.func @f(%pixels: memref<6x333xi8>, %count: memref<6x256xi32>) {
  %one = arith.constant 1 : i32
  affine.for %image = 0 to 6 {
    affine.for %i = 0 to 333 {
      %byte = affine.load %pixels[%image, %i] : memref<6x333xi8>
      %level = arith.index_castui %byte : i8 to index
      %n = memref.load %count[%image, %level] : memref<6x256xi32>
      %n1 = arith.addi %n, %one : i32
      memref.store %n1, %count[%image, %level] : memref<6x256xi32>
    }
  }
  return
}
