// benchmark: matmul m=768 n=768 k=768
// The matmul on which the transform script is compared with OpenBLAS.
func.func @matmul_768(%a: tensor<768x768xf32>, %b: tensor<768x768xf32>) -> tensor<768x768xf32> {
  %zero = arith.constant 0.0 : f32
  %empty = tensor.empty() : tensor<768x768xf32>
  %init = linalg.fill ins(%zero : f32) outs(%empty : tensor<768x768xf32>) -> tensor<768x768xf32>
  %c = linalg.matmul
      ins(%a, %b : tensor<768x768xf32>, tensor<768x768xf32>)
      outs(%init : tensor<768x768xf32>) -> tensor<768x768xf32>
  return %c : tensor<768x768xf32>
}
