// Matrix products of each form that the shipped transform scripts schedule, and ops around them.

func.func @bias_relu(%a: tensor<37x70xf32>, %b: tensor<70x83xf32>, %bias: tensor<83xf32>)
    -> tensor<37x83xf32> {
  %zero = arith.constant 0.0 : f32
  %empty = tensor.empty() : tensor<37x83xf32>
  %init = linalg.fill ins(%zero : f32) outs(%empty : tensor<37x83xf32>) -> tensor<37x83xf32>
  %c = linalg.matmul ins(%a, %b : tensor<37x70xf32>, tensor<70x83xf32>)
      outs(%init : tensor<37x83xf32>) -> tensor<37x83xf32>
  %r = linalg.generic {
      indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (j)>,
                       affine_map<(i, j) -> (i, j)>],
      iterator_types = ["parallel", "parallel"]}
      ins(%c, %bias : tensor<37x83xf32>, tensor<83xf32>) outs(%empty : tensor<37x83xf32>) {
  ^bb0(%x: f32, %y: f32, %unused: f32):
    %sum = arith.addf %x, %y : f32
    %relu = arith.maximumf %sum, %zero : f32
    linalg.yield %relu : f32
  } -> tensor<37x83xf32>
  return %r : tensor<37x83xf32>
}

func.func @into_tensor(%a: tensor<64x19xf64>, %b: tensor<19x64xf64>, %c: tensor<64x64xf64>)
    -> tensor<64x64xf64> {
  %r = linalg.matmul ins(%a, %b : tensor<64x19xf64>, tensor<19x64xf64>)
      outs(%c : tensor<64x64xf64>) -> tensor<64x64xf64>
  return %r : tensor<64x64xf64>
}

func.func @into_memref(%a: memref<53x2xf32>, %b: memref<2x17xf32>, %c: memref<53x17xf32>) {
  linalg.matmul ins(%a, %b : memref<53x2xf32>, memref<2x17xf32>) outs(%c : memref<53x17xf32>)
  return
}

// Smaller than any tile.
func.func @tiny(%a: tensor<5x3xf16>, %b: tensor<3x7xf16>, %c: tensor<5x7xf32>) -> tensor<5x7xf32> {
  %r = linalg.matmul ins(%a, %b : tensor<5x3xf16>, tensor<3x7xf16>)
      outs(%c : tensor<5x7xf32>) -> tensor<5x7xf32>
  return %r : tensor<5x7xf32>
}

func.func @unsigned_transposed(%a: tensor<11x13xi8>, %b: tensor<21x11xi8>, %c: tensor<13x21xi32>)
    -> tensor<13x21xi32> {
  %r = linalg.matmul
      indexing_maps = [affine_map<(m, n, k) -> (k, m)>, affine_map<(m, n, k) -> (n, k)>,
                       affine_map<(m, n, k) -> (m, n)>]
      {cast = #linalg.type_fn<cast_unsigned>}
      ins(%a, %b : tensor<11x13xi8>, tensor<21x11xi8>)
      outs(%c : tensor<13x21xi32>) -> tensor<13x21xi32>
  return %r : tensor<13x21xi32>
}

func.func @batch(%a: tensor<3x13x9xf32>, %b: tensor<3x9x23xf32>, %c: tensor<3x13x23xf32>)
    -> tensor<3x13x23xf32> {
  %r = linalg.batch_matmul ins(%a, %b : tensor<3x13x9xf32>, tensor<3x9x23xf32>)
      outs(%c : tensor<3x13x23xf32>) -> tensor<3x13x23xf32>
  return %r : tensor<3x13x23xf32>
}

func.func @batch_of_outer_products(%a: tensor<2x7x1xf32>, %b: tensor<2x1x18xf32>,
                                   %c: tensor<2x7x18xf32>) -> tensor<2x7x18xf32> {
  %r = linalg.batch_matmul ins(%a, %b : tensor<2x7x1xf32>, tensor<2x1x18xf32>)
      outs(%c : tensor<2x7x18xf32>) -> tensor<2x7x18xf32>
  return %r : tensor<2x7x18xf32>
}

// No product: a reversal, a change of layout and back, a softmax and a sum over rows.
func.func @others(%a: tensor<9x20xf32>, %sums: tensor<20xf32>) -> tensor<20xf32> {
  %empty = tensor.empty() : tensor<9x20xf32>
  %reversed = linalg.generic {
      indexing_maps = [affine_map<(i, j) -> (8 - i, j)>, affine_map<(i, j) -> (i, j)>],
      iterator_types = ["parallel", "parallel"]}
      ins(%a : tensor<9x20xf32>) outs(%empty : tensor<9x20xf32>) {
  ^bb0(%x: f32, %unused: f32):
    linalg.yield %x : f32
  } -> tensor<9x20xf32>
  %tiles = tensor.empty() : tensor<9x5x4xf32>
  %packed = linalg.pack %reversed inner_dims_pos = [1] inner_tiles = [4] into %tiles
      : tensor<9x20xf32> -> tensor<9x5x4xf32>
  %plain = linalg.unpack %packed inner_dims_pos = [1] inner_tiles = [4] into %empty
      : tensor<9x5x4xf32> -> tensor<9x20xf32>
  %soft = linalg.softmax dimension(1) ins(%plain : tensor<9x20xf32>)
      outs(%empty : tensor<9x20xf32>) -> tensor<9x20xf32>
  %r = linalg.reduce { arith.addf } ins(%soft : tensor<9x20xf32>) outs(%sums : tensor<20xf32>)
      dimensions = [0]
  return %r : tensor<20xf32>
}
