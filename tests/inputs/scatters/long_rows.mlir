// The gradient of an embedding, whose rows are long enough for threads to take a slice each.
func.func @f(%word: memref<40xi32>, %rows: memref<40x203xf32>, %table: memref<30x203xf32>) {
  affine.for %i = 0 to 40 {
    %w32 = affine.load %word[%i] : memref<40xi32>
    %w = arith.index_cast %w32 : i32 to index
    affine.for %j = 0 to 203 {
      %v = affine.load %rows[%i, %j] : memref<40x203xf32>
      %old = memref.load %table[%w, %j] : memref<30x203xf32>
      %new = arith.addf %old, %v : f32
      memref.store %new, %table[%w, %j] : memref<30x203xf32>
    }
  }
  return
}
