// Attention with heads of 64, in bf16.
// Written by `python3 -m scripts.fixtures configs`.
func.func @attention_bf16_64(%q: tensor<4x32x2048x64xbf16>, %k: tensor<4x32x2048x64xbf16>,
    %v: tensor<4x32x2048x64xbf16>) -> tensor<4x32x2048x64xbf16> {
  %empty = tensor.empty() : tensor<4x32x2048x64xbf16>
  %out = tm_tensor.attention ins(%q, %k, %v
      : tensor<4x32x2048x64xbf16>, tensor<4x32x2048x64xbf16>, tensor<4x32x2048x64xbf16>)
      outs(%empty : tensor<4x32x2048x64xbf16>) -> tensor<4x32x2048x64xbf16>
  return %out : tensor<4x32x2048x64xbf16>
}
