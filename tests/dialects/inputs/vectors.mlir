// Each function holds one family of vector ops. test_vectors.py has their results.
!v4 = vector<4xf32>
!v8 = vector<8xf32>
!v23 = vector<2x3xf32>
!v34 = vector<3x4xf32>

func.func @transfers(%x: tensor<5x6xf32>, %row: index)
    -> (!v34, !v34, !v34, !v34, tensor<5x6xf32>, !v34, vector<f32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c4 = arith.constant 4 : index
  %pad = arith.constant -99.0 : f32
  %padded = vector.transfer_read %x[%row, %c4], %pad : tensor<5x6xf32>, !v34
  %turned = vector.transfer_read %x[%c2, %c4], %pad
      {permutation_map = affine_map<(i, j) -> (j, i)>} : tensor<5x6xf32>, !v34
  %spread = vector.transfer_read %x[%c2, %c1], %pad
      {in_bounds = [true, false], permutation_map = affine_map<(i, j) -> (0, i)>}
      : tensor<5x6xf32>, !v34
  %mask = vector.create_mask %row, %c2 : vector<4x3xi1>
  %masked = vector.transfer_read %x[%c0, %c0], %pad, %mask
      {permutation_map = affine_map<(i, j) -> (j, i)>} : tensor<5x6xf32>, !v34
  %written = vector.transfer_write %turned, %x[%c4, %c1], %mask
      {permutation_map = affine_map<(i, j) -> (j, i)>} : !v34, tensor<5x6xf32>
  %corner = vector.constant_mask [2, 3] : vector<3x4xi1>
  %wrapped = vector.mask %corner {
    vector.transfer_read %x[%c1, %c1], %pad : tensor<5x6xf32>, !v34
  } : vector<3x4xi1> -> !v34
  %one = vector.transfer_read %x[%row, %c1], %pad : tensor<5x6xf32>, vector<f32>
  return %padded, %turned, %spread, %masked, %written, %wrapped, %one
      : !v34, !v34, !v34, !v34, tensor<5x6xf32>, !v34, vector<f32>
}

func.func @masked(%x: memref<16xf32>, %m: vector<8xi1>, %at: vector<8xi32>, %other: !v8,
                  %out: memref<3x16xf32>) -> (!v8, !v8, !v8) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %a = vector.maskedload %x[%c2], %m, %other : memref<16xf32>, vector<8xi1>, !v8 into !v8
  %b = vector.gather %x[%c1][%at], %m, %other
      : memref<16xf32>, vector<8xi32>, vector<8xi1>, !v8 into !v8
  %c = vector.expandload %x[%c1], %m, %other : memref<16xf32>, vector<8xi1>, !v8 into !v8
  vector.maskedstore %out[%c0, %c1], %m, %other : memref<3x16xf32>, vector<8xi1>, !v8
  vector.scatter %out[%c1, %c1][%at], %m, %other
      : memref<3x16xf32>, vector<8xi32>, vector<8xi1>, !v8
  vector.compressstore %out[%c2, %c2], %m, %other : memref<3x16xf32>, vector<8xi1>, !v8
  return %a, %b, %c : !v8, !v8, !v8
}

func.func @moves(%x: !v34, %y: !v4, %i: index)
    -> (vector<2x6xf32>, !v34, !v34, !v23, !v34, vector<5xf32>, !v8, !v4, f32, vector<16xi8>,
        vector<2xi64>, !v4) {
  %turned = vector.transpose %x, [1, 0] : !v34 to vector<4x3xf32>
  %cast = vector.shape_cast %turned : vector<4x3xf32> to vector<2x6xf32>
  %column = vector.extract_strided_slice %x {offsets = [0, 1], sizes = [3, 1], strides = [1, 1]}
      : !v34 to vector<3x1xf32>
  %wide = vector.broadcast %column : vector<3x1xf32> to !v34
  %row = vector.insert %y, %x[%i] : !v4 into !v34
  %part = vector.extract_strided_slice %x {offsets = [1, 1], sizes = [2, 3], strides = [1, 1]}
      : !v34 to !v23
  %moved = vector.insert_strided_slice %part, %x {offsets = [0, 1], strides = [1, 1]}
      : !v23 into !v34
  %last = vector.extract %x[2] : !v4 from !v34
  %mixed = vector.shuffle %y, %last [7, 0, 0, 5, 2] : !v4, !v4
  %zipped = vector.interleave %y, %last : !v4 -> !v8
  %twice = arith.addf %zipped, %zipped : !v8
  %even, %odd = vector.deinterleave %twice : !v8 -> !v4
  %one = vector.extract %x[%i, 3] : f32 from !v34
  %bytes = vector.bitcast %y : !v4 to vector<16xi8>
  %longs = vector.bitcast %y : !v4 to vector<2xi64>
  %e:4 = vector.to_elements %y : !v4
  %listed = vector.from_elements %e#3, %one, %e#0, %e#0 : !v4
  %table = arith.constant dense<[1.0, 2.0, 3.0, 5.0]> : !v4
  %steps = vector.step : vector<4xindex>
  %integers = arith.index_cast %steps : vector<4xindex> to vector<4xi32>
  %floats = arith.sitofp %integers : vector<4xi32> to !v4
  %sum = vector.fma %listed, %table, %floats : !v4
  return %cast, %wide, %row, %part, %moved, %mixed, %zipped, %odd, %one, %bytes, %longs, %sum
      : vector<2x6xf32>, !v34, !v34, !v23, !v34, vector<5xf32>, !v8, !v4, f32, vector<16xi8>,
        vector<2xi64>, !v4
}

#matmul = {indexing_maps = [affine_map<(m, n, k) -> (k, m)>, affine_map<(m, n, k) -> (n, k)>,
                            affine_map<(m, n, k) -> (m, n)>],
           iterator_types = ["parallel", "parallel", "reduction"]}
#dot = {indexing_maps = [affine_map<(k) -> (k)>, affine_map<(k) -> (k)>, affine_map<(k) -> ()>],
        iterator_types = ["reduction"], kind = #vector.kind<maximumf>}
func.func @reductions(%x: !v34, %y: !v4, %a: vector<4x2xi8>, %b: vector<3x4xi8>, %n: index)
    -> (f32, f32, !v4, vector<2x3xi32>, vector<2x3xi32>, f32, !v34, !v34, !v34, !v4, i8) {
  %ten = arith.constant 10.0 : f32
  %sum = vector.reduction <add>, %y, %ten : !v4 into f32
  %some = vector.create_mask %n : vector<4xi1>
  %least = vector.mask %some { vector.reduction <minnumf>, %y : !v4 into f32 } : vector<4xi1> -> f32
  %products = vector.multi_reduction <mul>, %x, %y [0] : !v34 to !v4
  %ones = arith.constant dense<1> : vector<2x3xi32>
  %c = vector.contract #matmul %a, %b, %ones : vector<4x2xi8>, vector<3x4xi8> into vector<2x3xi32>
  %box = vector.create_mask %n, %n, %n : vector<2x3x4xi1>
  %d = vector.mask %box {
    vector.contract #matmul %a, %b, %ones : vector<4x2xi8>, vector<3x4xi8> into vector<2x3xi32>
  } : vector<2x3x4xi1> -> vector<2x3xi32>
  %top = vector.contract #dot %y, %products, %ten : !v4, !v4 into f32
  %three = vector.shuffle %y, %y [2, 1, 0] : !v4, !v4
  %outer = vector.outerproduct %three, %y, %x : vector<3xf32>, !v4
  %running, %unused = vector.scan <add>, %x, %three {inclusive = true, reduction_dim = 1}
      : !v34, vector<3xf32>
  %before, %final = vector.scan <add>, %x, %y {inclusive = false, reduction_dim = 0} : !v34, !v4
  %flat = vector.shape_cast %a : vector<4x2xi8> to vector<8xi8>
  %unsigned = vector.reduction <minui>, %flat : vector<8xi8> into i8
  return %sum, %least, %products, %c, %d, %top, %outer, %running, %before, %final, %unsigned
      : f32, f32, !v4, vector<2x3xi32>, vector<2x3xi32>, f32, !v34, !v34, !v34, !v4, i8
}

// Every load sees memory as it was before the stores that follow it.
func.func @overlaps(%x: memref<3x9xf32>, %y: memref<8xf32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %a = vector.load %x[%c0, %c0] : memref<3x9xf32>, !v8
  vector.store %a, %x[%c0, %c1] : memref<3x9xf32>, !v8
  vector.store %a, %y[%c0] : memref<8xf32>, !v8
  %b = vector.load %x[%c1, %c0] : memref<3x9xf32>, !v8
  %first = vector.extract_strided_slice %b {offsets = [0], sizes = [1], strides = [1]}
      : !v8 to vector<1xf32>
  %firsts = vector.broadcast %first : vector<1xf32> to !v8
  %c = arith.addf %b, %firsts : !v8
  vector.store %c, %x[%c1, %c0] : memref<3x9xf32>, !v8
  %tail = memref.subview %x[2, 1][1, 8][1, 1]
      : memref<3x9xf32> to memref<8xf32, strided<[1], offset: 19>>
  %d = affine.vector_load %x[2, 0] : memref<3x9xf32>, !v8
  affine.for %i = 0 to 2 {
    %e = affine.vector_load %tail[0] : memref<8xf32, strided<[1], offset: 19>>, !v8
    %f = arith.addf %d, %e : !v8
    affine.vector_store %f, %tail[0] : memref<8xf32, strided<[1], offset: 19>>, !v8
  }
  return
}

func.func @carried(%x: !v4, %y: !v4, %n: index) -> (!v4, !v4, !v4, index, !v4, !v4) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %fibonacci:2 = scf.for %i = %c0 to %n step %c1 iter_args(%p = %x, %q = %y) -> (!v4, !v4) {
    %next = arith.addf %p, %q : !v4
    scf.yield %q, %next : !v4, !v4
  }
  %rolled:2 = affine.for %i = 0 to %n iter_args(%v = %x, %count = %c0) -> (!v4, index) {
    %next = vector.shuffle %v, %v [3, 0, 1, 2] : !v4, !v4
    %more = arith.addi %count, %n : index
    affine.yield %next, %more : !v4, index
  }
  %limit = arith.constant 1000.0 : f32
  %squares = arith.mulf %y, %y : !v4
  %grown = scf.while (%v = %squares) : (!v4) -> !v4 {
    %sum = vector.reduction <add>, %v : !v4 into f32
    %small = arith.cmpf olt, %sum, %limit : f32
    scf.condition(%small) %v : !v4
  } do {
  ^bb0(%v: !v4):
    %twice = arith.addf %v, %v : !v4
    scf.yield %twice : !v4
  }
  %many = arith.cmpi sgt, %n, %c1 : index
  %chosen = scf.if %many -> !v4 {
    %negated = arith.negf %x : !v4
    scf.yield %negated : !v4
  } else {
    scf.yield %y : !v4
  }
  return %fibonacci#0, %fibonacci#1, %rolled#0, %rolled#1, %grown, %chosen
      : !v4, !v4, !v4, index, !v4, !v4
}

// The last vector of each row is not full.
func.func @matmul(%a: memref<6x10xf32>, %b: memref<10x20xf32>, %c: memref<6x20xf32>) {
  %zero = arith.constant 0.0 : f32
  affine.for %i = 0 to 6 {
    affine.for %j = 0 to 20 step 8 {
      %start = vector.transfer_read %c[%i, %j], %zero : memref<6x20xf32>, !v8
      %total = affine.for %k = 0 to 10 iter_args(%sum = %start) -> !v8 {
        %one = affine.load %a[%i, %k] : memref<6x10xf32>
        %all = vector.broadcast %one : f32 to !v8
        %row = vector.transfer_read %b[%k, %j], %zero : memref<10x20xf32>, !v8
        %next = vector.fma %all, %row, %sum : !v8
        affine.yield %next : !v8
      }
      vector.transfer_write %total, %c[%i, %j] : !v8, memref<6x20xf32>
    }
  }
  return
}

func.func @older(%x: !v34, %i: i32) -> !v4 {
  %c3 = arith.constant 3 : index
  %row = vector.extract %x[1] : vector<3x4xf32>
  %one = vector.extractelement %row[%i : i32] : vector<4xf32>
  %all = vector.splat %one : vector<4xf32>
  %corner = vector.extract %x[2, 3] : vector<3x4xf32>
  %result = vector.insertelement %corner, %all[%c3 : index] : vector<4xf32>
  return %result : !v4
}
