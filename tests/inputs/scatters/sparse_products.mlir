// A matrix in CSR times a vector, its transpose times a matrix, and itself times that matrix.
func.func @f(%offsets: memref<41xi32>, %column: memref<400xi32>, %value: memref<400xf32>,
             %x: memref<40xf32>, %y: memref<40xf32>, %b: memref<40x37xf32>,
             %c: memref<40x37xf32>, %d: memref<40x37xf32>) {
  %c1 = arith.constant 1 : index
  affine.for %i = 0 to 40 {
    %first = affine.load %offsets[%i] : memref<41xi32>
    %last = affine.load %offsets[%i + 1] : memref<41xi32>
    %begin = arith.index_cast %first : i32 to index
    %end = arith.index_cast %last : i32 to index
    scf.for %k = %begin to %end step %c1 {
      %j32 = memref.load %column[%k] : memref<400xi32>
      %j = arith.index_cast %j32 : i32 to index
      %a = memref.load %value[%k] : memref<400xf32>
      %xj = memref.load %x[%j] : memref<40xf32>
      %p = arith.mulf %a, %xj : f32
      %yi = affine.load %y[%i] : memref<40xf32>
      %sum = arith.addf %yi, %p : f32
      affine.store %sum, %y[%i] : memref<40xf32>
      affine.for %n = 0 to 37 {
        %bi = affine.load %b[%i, %n] : memref<40x37xf32>
        %old = memref.load %c[%j, %n] : memref<40x37xf32>
        %q = arith.mulf %a, %bi : f32
        %new = arith.addf %q, %old : f32
        memref.store %new, %c[%j, %n] : memref<40x37xf32>
      }
      affine.for %n = 0 to 37 {
        %bj = memref.load %b[%j, %n] : memref<40x37xf32>
        %q = arith.mulf %a, %bj : f32
        %old = affine.load %d[%i, %n] : memref<40x37xf32>
        %new = arith.addf %old, %q : f32
        affine.store %new, %d[%i, %n] : memref<40x37xf32>
      }
    }
  }
  return
}
