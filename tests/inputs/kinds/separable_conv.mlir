// A depthwise convolution and a pointwise one, with their channels last.
func.func @f(%x: tensor<1x10x12x32xf32>, %w: tensor<3x3x32xf32>, %p: tensor<1x1x32x48xf32>) -> tensor<1x8x10x48xf32> {
  %zero = arith.constant 0.0 : f32
  %e0 = tensor.empty() : tensor<1x8x10x32xf32>
  %z0 = linalg.fill ins(%zero : f32) outs(%e0 : tensor<1x8x10x32xf32>) -> tensor<1x8x10x32xf32>
  %d = linalg.depthwise_conv_2d_nhwc_hwc ins(%x, %w : tensor<1x10x12x32xf32>, tensor<3x3x32xf32>)
      outs(%z0 : tensor<1x8x10x32xf32>) -> tensor<1x8x10x32xf32>
  %e1 = tensor.empty() : tensor<1x8x10x48xf32>
  %z1 = linalg.fill ins(%zero : f32) outs(%e1 : tensor<1x8x10x48xf32>) -> tensor<1x8x10x48xf32>
  %r = linalg.conv_2d_nhwc_hwcf ins(%d, %p : tensor<1x8x10x32xf32>, tensor<1x1x32x48xf32>)
      outs(%z1 : tensor<1x8x10x48xf32>) -> tensor<1x8x10x48xf32>
  return %r : tensor<1x8x10x48xf32>
}
