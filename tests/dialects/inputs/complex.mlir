// test_complex.py has the results.
!c = complex<f32>
#same = affine_map<(i) -> (i)>

func.func @matmul(%a: tensor<?x5x!c>, %b: tensor<3x5x!c>, %start: !c) -> (tensor<?x!c>, !c) {
  %c0 = arith.constant 0 : index
  %rows = tensor.dim %a, %c0 : tensor<?x5x!c>
  %e = tensor.empty() : tensor<5x3x!c>
  %turned = linalg.transpose ins(%b : tensor<3x5x!c>) outs(%e : tensor<5x3x!c>) permutation = [1, 0]
  %empty = tensor.empty(%rows) : tensor<?x3x!c>
  %filled = linalg.fill ins(%start : !c) outs(%empty : tensor<?x3x!c>) -> tensor<?x3x!c>
  %product = linalg.matmul ins(%a, %turned : tensor<?x5x!c>, tensor<5x3x!c>)
      outs(%filled : tensor<?x3x!c>) -> tensor<?x3x!c>
  %flat = tensor.collapse_shape %product [[0, 1]] : tensor<?x3x!c> into tensor<?x!c>
  %first = tensor.extract %flat[%c0] : tensor<?x!c>
  return %flat, %first : tensor<?x!c>, !c
}

memref.global constant @turns : memref<4x!c> = dense<[(1.0, 0.0), (0.0, 1.0), (-1.0, 0.0), (0.0, -1.0)]>
memref.global constant @same : memref<4x!c> = dense<(2.0, 3.0)>
memref.global constant @stored : memref<1x!c> = dense_resource<blob>

func.func @views(%x: memref<12x!c, strided<[1], offset: 2>>, %y: memref<2x4x!c>) -> !c {
  %turns = memref.get_global @turns : memref<4x!c>
  %same = memref.get_global @same : memref<4x!c>
  %stored = memref.get_global @stored : memref<1x!c>
  %grid = memref.expand_shape %x [[0, 1]] output_shape [4, 3]
      : memref<12x!c, strided<[1], offset: 2>> into memref<4x3x!c, strided<[3, 1], offset: 2>>
  %turned = memref.transpose %grid (i, j) -> (j, i)
      : memref<4x3x!c, strided<[3, 1], offset: 2>> to memref<3x4x!c, strided<[1, 3], offset: 2>>
  %column = memref.subview %turned[1, 0][1, 4][1, 1]
      : memref<3x4x!c, strided<[1, 3], offset: 2>> to memref<4x!c, strided<[3], offset: 3>>
  %second = memref.reinterpret_cast %y to offset: [4], sizes: [4], strides: [1]
      : memref<2x4x!c> to memref<4x!c, strided<[1], offset: 4>>
  memref.copy %column, %second
      : memref<4x!c, strided<[3], offset: 3>> to memref<4x!c, strided<[1], offset: 4>>
  %start = affine.load %stored[0] : memref<1x!c>
  %unit = complex.constant [0.0 : f32, 1.0 : f32] : !c
  %sum = affine.for %i = 0 to 4 iter_args(%total = %start) -> !c {
    %z = affine.load %column[%i] : memref<4x!c, strided<[3], offset: 3>>
    %turn = affine.load %turns[%i] : memref<4x!c>
    %shift = affine.load %same[%i] : memref<4x!c>
    %isUnit = complex.eq %turn, %unit : !c
    %mirrored = complex.conj %z : !c
    %chosen = arith.select %isUnit, %mirrored, %shift : !c
    affine.store %chosen, %y[0, %i] : memref<2x4x!c>
    %term = complex.mul %z, %turn : !c
    %next = complex.add %total, %term : !c
    affine.yield %next : !c
  }
  return %sum : !c
}

!d = tensor<6xcomplex<f64>>
func.func @functions(%x: !d, %y: !d) -> (!d, !d, !d, !d, !d, tensor<6xf64>) {
  %e = tensor.empty() : tensor<6xf64>
  %r:6 = linalg.generic {indexing_maps = [#same, #same, #same, #same, #same, #same, #same, #same],
                         iterator_types = ["parallel"]}
      ins(%x, %y : !d, !d) outs(%x, %x, %x, %x, %x, %e : !d, !d, !d, !d, !d, tensor<6xf64>) {
  ^bb0(%a: complex<f64>, %b: complex<f64>, %0: complex<f64>, %1: complex<f64>, %2: complex<f64>,
       %3: complex<f64>, %4: complex<f64>, %5: f64):
    %div = complex.div %a, %b : complex<f64>
    %exp = complex.exp %a : complex<f64>
    %log = complex.log %a : complex<f64>
    %sqrt = complex.sqrt %a : complex<f64>
    %tanh = complex.tanh %a : complex<f64>
    %abs = complex.abs %a : complex<f64>
    linalg.yield %div, %exp, %log, %sqrt, %tanh, %abs
        : complex<f64>, complex<f64>, complex<f64>, complex<f64>, complex<f64>, f64
  } -> (!d, !d, !d, !d, !d, tensor<6xf64>)
  return %r#0, %r#1, %r#2, %r#3, %r#4, %r#5 : !d, !d, !d, !d, !d, tensor<6xf64>
}

// 1 + 2i
{-# dialect_resources: {builtin: {blob: "0x040000000000803F00000040"}} #-}
