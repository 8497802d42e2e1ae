// The source of tm_tensor.mlirbc, which has every attribute that bytecode stores for these ops:
//   torch-mlir-opt tm_tensor.mlir --strip-debuginfo --emit-bytecode -o tm_tensor.mlirbc
!m = tensor<2x2xf32>
func.func @f(%x: !m, %row: tensor<2xf32>, %at: tensor<1x1xi32>, %column: tensor<1x2x1xf32>,
             %ranks: tensor<2x2xi32>) -> (!m, !m, !m, !m, !m, !m, !m) {
  %inclusive:2 = tm_tensor.scan dimension(1) inclusive(true) ins(%x : !m)
      outs(%x, %row : !m, tensor<2xf32>) {
  ^bb0(%a: f32, %b: f32):
    %sum = arith.addf %a, %b : f32
    tm_tensor.yield %sum : f32
  } -> !m, tensor<2xf32>
  %exclusive:2 = tm_tensor.scan dimension(0) inclusive(false) ins(%x : !m)
      outs(%x, %row : !m, tensor<2xf32>) {
  ^bb0(%a: f32, %b: f32):
    %sum = arith.addf %a, %b : f32
    tm_tensor.yield %sum : f32
  } -> !m, tensor<2xf32>
  %scattered = tm_tensor.scatter {dimension_map = array<i64: 1>} unique_indices(false)
      ins(%column, %at : tensor<1x2x1xf32>, tensor<1x1xi32>) outs(%x : !m) {
  ^bb0(%a: f32, %b: f32):
    tm_tensor.yield %a : f32
  } -> !m
  %sorted = tm_tensor.sort dimension(1) outs(%x : !m) {
  ^bb0(%a: f32, %b: f32):
    %inOrder = arith.cmpf oge, %a, %b : f32
    tm_tensor.yield %inOrder : i1
  } -> !m
  %top:2 = tm_tensor.topk dimension(1) ins(%x : !m) outs(%sorted, %ranks : !m, tensor<2x2xi32>) {
  ^bb0(%a: f32, %b: f32):
    %better = arith.cmpf ogt, %a, %b : f32
    tm_tensor.yield %better : i1
  } -> !m, tensor<2x2xi32>
  %plain = tm_tensor.attention ins(%x, %x, %x : !m, !m, !m) outs(%x : !m) -> !m
  %even = tm_tensor.attention {scale = 0.0} ins(%x, %x, %x : !m, !m, !m) outs(%x : !m) -> !m
  return %inclusive#0, %exclusive#0, %scattered, %sorted, %top#0, %plain, %even
    : !m, !m, !m, !m, !m, !m, !m
}
