// Causal attention with heads of 64, in bf16.
// Written by `python3 -m scripts.fixtures configs`.
func.func @attention_bf16_64_causal(%q: tensor<4x32x2048x64xbf16>, %k: tensor<4x32x2048x64xbf16>,
    %v: tensor<4x32x2048x64xbf16>) -> tensor<4x32x2048x64xbf16> {
  %mask = tensor.generate {
  ^bb0(%batch: index, %head: index, %query: index, %key: index):
    %shows = arith.cmpi sle, %key, %query : index
    tensor.yield %shows : i1
  } : tensor<4x32x2048x2048xi1>
  %empty = tensor.empty() : tensor<4x32x2048x64xbf16>
  %out = tm_tensor.attention ins(%q, %k, %v, %mask
      : tensor<4x32x2048x64xbf16>, tensor<4x32x2048x64xbf16>, tensor<4x32x2048x64xbf16>, tensor<4x32x2048x2048xi1>)
      outs(%empty : tensor<4x32x2048x64xbf16>) -> tensor<4x32x2048x64xbf16>
  return %out : tensor<4x32x2048x64xbf16>
}
