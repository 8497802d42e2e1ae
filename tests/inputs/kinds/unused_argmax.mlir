// As torch-mlir writes a softmax: it also finds where each maximum lies, and never uses that.
#all = affine_map<(i, j) -> (i, j)>
#row = affine_map<(i, j) -> (i)>
func.func @f(%x: tensor<12x70xf32>) -> tensor<12x70xf32> {
  %lowest = arith.constant dense<0xFF800000> : tensor<12xf32>
  %first = arith.constant dense<0> : tensor<12xi64>
  %most, %where = linalg.generic {indexing_maps = [#all, #row, #row], iterator_types = ["parallel", "reduction"]}
      ins(%x : tensor<12x70xf32>) outs(%lowest, %first : tensor<12xf32>, tensor<12xi64>) {
  ^bb0(%in: f32, %best: f32, %at: i64):
    %j = linalg.index 1 : index
    %here = arith.index_cast %j : index to i64
    %larger = arith.maximumf %in, %best : f32
    %isLarger = arith.cmpf ogt, %in, %best : f32
    %next = arith.select %isLarger, %here, %at : i64
    linalg.yield %larger, %next : f32, i64
  } -> (tensor<12xf32>, tensor<12xi64>)
  %empty = tensor.empty() : tensor<12x70xf32>
  %y = linalg.generic {indexing_maps = [#all, #row, #all], iterator_types = ["parallel", "parallel"]}
      ins(%x, %most : tensor<12x70xf32>, tensor<12xf32>) outs(%empty : tensor<12x70xf32>) {
  ^bb0(%in: f32, %best: f32, %out: f32):
    %shifted = arith.subf %in, %best : f32
    linalg.yield %shifted : f32
  } -> tensor<12x70xf32>
  return %y : tensor<12x70xf32>
}
