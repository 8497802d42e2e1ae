"""Takes apart the fused kernels that torch.nn's transformer layers choose for inference."""

import math
from collections.abc import Callable
from typing import Any

import torch
from torch import Tensor
from torch.nn import functional

from lowtune._int8_linear import int8_product

_KEY_PADDING = 1  # The kind of mask that has one row for each sequence.


def _multi_head_attention(
    query: Tensor,
    key: Tensor,
    value: Tensor,
    width: int,
    heads: int,
    qkv_weight: Tensor,
    qkv_bias: Tensor,
    weight: Tensor,
    bias: Tensor,
    mask: Tensor | None = None,
    need_weights: bool = True,
    average_attn_weights: bool = True,
    mask_type: int | None = None,
) -> tuple[Tensor, Tensor]:
    projected = map(functional.linear, (query, key, value), qkv_weight.chunk(3), qkv_bias.chunk(3))
    q, k, v = (x.unflatten(-1, (heads, -1)).transpose(1, 2) for x in projected)
    scores = (q / math.sqrt(width // heads)) @ k.transpose(-2, -1)
    if mask is not None:
        hidden = mask[:, None, None] if mask_type == _KEY_PADDING else mask
        scores = scores.masked_fill(hidden.bool(), -math.inf)
    shares = scores.softmax(-1)
    result = functional.linear((shares @ v).transpose(1, 2).flatten(2), weight, bias)
    return result, shares.mean(1) if average_attn_weights else shares


def _encoder_layer(x: Tensor, width: int, heads: int, *rest: Any) -> Tensor:
    projections, (use_gelu, norm_first, eps), norms = rest[:4], rest[4:7], rest[7:11]
    up, down, (mask, mask_type) = rest[11:13], rest[13:15], (*rest[15:], None, None)[:2]

    def attend(x: Tensor) -> Tensor:
        qkv_weight, qkv_bias, weight, bias = projections
        return _multi_head_attention(
            x, x, x, width, heads, qkv_weight, qkv_bias, weight, bias, mask, mask_type=mask_type
        )[0]

    def feed_forward(x: Tensor) -> Tensor:
        activation = functional.gelu if use_gelu else functional.relu
        return functional.linear(activation(functional.linear(x, *up)), *down)

    for block, norm in ((attend, norms[:2]), (feed_forward, norms[2:])):
        if norm_first:
            x = x + block(functional.layer_norm(x, [width], *norm, eps))
        else:
            x = functional.layer_norm(x + block(x), [width], *norm, eps)
    return x


DECOMPOSITIONS: dict[Any, Callable[..., Any]] = {
    torch.ops.aten._native_multi_head_attention.default: _multi_head_attention,
    torch.ops.aten._transformer_encoder_layer_fwd.default: _encoder_layer,
    torch.ops.aten._weight_int8pack_mm.default: int8_product,
}
