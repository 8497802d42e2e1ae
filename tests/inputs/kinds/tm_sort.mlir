// Each row in descending order, with a payload, and the three least values of each column.
!values = tensor<5x11xf32>
!payload = tensor<5x11xi64>
func.func @f(%x: !values, %p: !payload) -> (!values, !payload, tensor<3x11xf32>, tensor<3x11xi32>) {
  %sorted:2 = tm_tensor.sort dimension(1) outs(%x, %p : !values, !payload) {
  ^bb0(%a: f32, %b: f32, %i: i64, %j: i64):
    %inOrder = arith.cmpf oge, %a, %b : f32
    tm_tensor.yield %inOrder : i1
  } -> !values, !payload
  %worst = arith.constant dense<0x7F800000> : tensor<3x11xf32>
  %none = arith.constant dense<2147483647> : tensor<3x11xi32>
  %least:2 = tm_tensor.topk dimension(0) ins(%x : !values)
      outs(%worst, %none : tensor<3x11xf32>, tensor<3x11xi32>) {
  ^bb0(%a: f32, %b: f32):
    %better = arith.cmpf olt, %a, %b : f32
    tm_tensor.yield %better : i1
  } -> tensor<3x11xf32>, tensor<3x11xi32>
  return %sorted#0, %sorted#1, %least#0, %least#1
    : !values, !payload, tensor<3x11xf32>, tensor<3x11xi32>
}
