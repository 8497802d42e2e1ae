// Two tasks, with rows so short that vectors of four lanes, which every processor has, suit them.
func.func @net(%x: tensor<?x4xf32>, %w: tensor<4x4xf32>) -> (tensor<?x4xf32>, tensor<4xf32>) {
  %zero = arith.constant 0.0 : f32
  %y = linalg.matmul ins(%x, %w : tensor<?x4xf32>, tensor<4x4xf32>)
                     outs(%x : tensor<?x4xf32>) -> tensor<?x4xf32>
  %empty = tensor.empty() : tensor<4xf32>
  %zeros = linalg.fill ins(%zero : f32) outs(%empty : tensor<4xf32>) -> tensor<4xf32>
  %sums = linalg.reduce { arith.addf } ins(%y : tensor<?x4xf32>) outs(%zeros : tensor<4xf32>)
                        dimensions = [0]
  return %y, %sums : tensor<?x4xf32>, tensor<4xf32>
}
