"""How PyTorch's ops are broken into those that torch-mlir lowers well."""

import functools
import math
from collections.abc import Callable, Sequence
from typing import Any

import torch
from torch import Tensor, fx
from torch_mlir.extras.fx_decomp_util import get_decomposition_table

from lowtune import _fused_layers

aten = torch.ops.aten


def _widened(x: Tensor) -> Tensor:
    return x.to(torch.promote_types(x.dtype, torch.float32))


def _attention(
    query: Tensor,
    key: Tensor,
    value: Tensor,
    attn_mask: Tensor | None = None,
    dropout_p: float = 0.0,
    is_causal: bool = False,
    *,
    scale: float | None = None,
    enable_gqa: bool = False,
) -> Tensor:
    """PyTorch's depends on the device, and repeats shared heads. The engine fuses this again."""

    def product(a: Tensor, b: Tensor) -> Tensor:
        if not enable_gqa:
            return a @ b
        stacked = a.reshape(*a.shape[:-3], b.shape[-3], -1, a.shape[-1]) @ b
        return stacked.reshape(*stacked.shape[:-3], *a.shape[-3:-1], -1)

    scale = query.shape[-1] ** -0.5 if scale is None else scale
    keys = _widened(key).transpose(-2, -1)
    # A scaled query would no longer fit the 16 bits that tensor cores take.
    is_narrow = query.dtype.itemsize < 4
    scores = product(_widened(query), keys) * scale if is_narrow else product(query * scale, keys)
    if is_causal:
        rows, columns = (torch.arange(size, device=query.device) for size in scores.shape[-2:])
        scores = scores.masked_fill(columns > rows[:, None], -math.inf)
    if attn_mask is not None:
        is_flag = attn_mask.dtype == torch.bool
        scores = scores + (torch.where(attn_mask, 0.0, -math.inf) if is_flag else attn_mask)
    # A row that is masked throughout gives zeros. Any other row sums to at least 1.
    peak = scores.amax(-1, keepdim=True).clamp(min=torch.finfo(scores.dtype).min)
    powers = (scores - peak).exp()
    shares = powers / powers.sum(-1, keepdim=True).clamp(min=1.0)
    if dropout_p:
        shares = aten.native_dropout(shares, dropout_p, True)[0]
    # As in PyTorch's fused kernels, the shares take the values' type, which tensor cores need.
    return product(_widened(shares.to(value.dtype)), _widened(value)).to(query.dtype)


def _layer_norm(
    x: Tensor, shape: Sequence[int], weight: Tensor | None, bias: Tensor | None, eps: float
) -> tuple[Tensor, Tensor, Tensor]:
    """torch-mlir would take the variance in f64."""
    axes = list(range(x.dim() - len(shape), x.dim()))
    mean = _widened(x).mean(axes, keepdim=True)
    centred = x - mean
    scale = ((centred * centred).mean(axes, keepdim=True) + eps).rsqrt()
    result = centred * scale
    result = result if weight is None else result * weight
    result = result if bias is None else result + bias
    return result.to(x.dtype), mean, scale


def _cat(tensors: Sequence[Tensor], dim: int = 0) -> Any:
    """Leaves out empty tensors, whose rank may differ, as in a new cache of transformers."""
    filled = [x for x in tensors if not (isinstance(x.numel(), int) and x.numel() == 0)]
    if len(filled) in (0, len(tensors)):
        return NotImplemented
    dtype = functools.reduce(torch.promote_types, (x.dtype for x in tensors))
    return (torch.cat(filled, dim) if len(filled) > 1 else filled[0].clone()).to(dtype)


def _adaptive_max_pool(x: Tensor, sizes: Sequence[int]) -> tuple[Tensor, Tensor]:
    """torch-mlir takes only windows of one size. Shorter ones here repeat their last element."""

    def windows(length: int, count: int) -> Tensor:
        bounds = [(i * length // count, -(-(i + 1) * length // count)) for i in range(count)]
        cells = torch.arange(count, device=x.device)[:, None]
        steps = torch.arange(max(end - start for start, end in bounds), device=x.device)
        return torch.minimum(cells * length // count + steps, ((cells + 1) * length - 1) // count)

    rows, columns = map(windows, x.shape[-2:], sizes)
    places = (rows[:, None, :, None] * x.shape[-1] + columns[None, :, None, :]).flatten(-2)
    values, best = x.flatten(-2)[..., places].max(-1)
    return values, places.expand(*best.shape, -1).gather(-1, best[..., None])[..., 0]


def _distances(a: Tensor, b: Tensor, p: float, compute_mode: int | None) -> Tensor:
    return torch.linalg.vector_norm(a[..., :, None, :] - b[..., None, :, :], p, dim=-1)


def _embedding_bag(
    weight: Tensor,
    indices: Tensor,
    offsets: Tensor,
    scale_grad_by_freq: bool = False,
    mode: int = 0,
    sparse: bool = False,
    per_sample_weights: Tensor | None = None,
    include_last_offset: bool = False,
    padding_idx: int = -1,
) -> Any:
    """Sums (mode 0) and means (1). Its other results serve only the backward pass."""
    if mode > 1:
        return NotImplemented
    places = torch.arange(len(indices), device=indices.device)
    bags = (places[:, None] >= offsets).sum(1) - 1
    counted = (indices != padding_idx).to(weight.dtype)
    shares = counted if per_sample_weights is None else counted * per_sample_weights
    rows = aten.embedding(weight, indices) * shares[:, None]
    totals = weight.new_zeros(len(offsets), weight.shape[1]).index_add(0, bags, rows)
    if mode == 1:
        totals = (
            totals
            / weight.new_zeros(len(offsets)).index_add(0, bags, counted).clamp(min=1)[:, None]
        )
    unused = (offsets.new_zeros(0) for _ in range(3))
    return totals[: len(offsets) - include_last_offset], *unused


@functools.cache
def table() -> dict[Any, Callable[..., Any]]:
    own = {
        aten.scaled_dot_product_attention.default: _attention,
        aten.native_layer_norm.default: _layer_norm,
        aten.cat.default: _cat,
        aten.adaptive_max_pool2d.default: _adaptive_max_pool,
        aten._embedding_bag.default: _embedding_bag,
        aten._embedding_bag_forward_only.default: _embedding_bag,
        aten._cdist_forward.default: _distances,
    }
    return {**get_decomposition_table(), **_fused_layers.DECOMPOSITIONS, **own}


def _unrepeated(node: fx.Node) -> fx.Node | None:
    """x, where the node is x[:, :, None].expand(b, h, r, n, d).reshape(b, h * r, n, d)."""
    chain = [node]
    for op in (aten.reshape.default, aten.expand.default, aten.unsqueeze.default):
        if chain[-1].target != op:
            return None
        source = chain[-1].args[0]
        while source.target == aten.slice.Tensor and _shape(source) == _shape(source.args[0]):
            source = source.args[0]
        chain.append(source)
    merged, expanded, raised, plain = map(_shape, chain)
    if len(plain) != 4 or len(expanded) != 5:
        return None
    b, h, n, d = plain
    r = expanded[2]
    fits = (raised, expanded, merged) == ((b, h, 1, n, d), (b, h, r, n, d), (b, h * r, n, d))
    return chain[-1] if fits else None


def _shape(node: fx.Node) -> tuple[int, ...]:
    return tuple(node.meta["val"].shape)


def share_heads(module: fx.GraphModule) -> None:
    """Lets grouped-query attention read keys and values where they are, and not a copy per head."""
    attention = aten.scaled_dot_product_attention.default
    for node in module.graph.find_nodes(op="call_function", target=attention):
        query, key, value, *rest = node.args
        plain = [_unrepeated(key), _unrepeated(value)]
        if all(plain) and _is_adjacent(node) and _shape(query)[:-2] == _shape(key)[:-2]:
            node.args = (query, *plain, *rest)
            node.update_kwarg("enable_gqa", True)
    module.recompile()


def _is_adjacent(attention: fx.Node) -> bool:
    """Whether nothing is written between the repeating of its keys and values, and itself."""
    waiting = set(attention.args[1:3])
    node = attention
    while waiting:
        node = node.prev
        waiting.discard(node)
        if node.op != "call_function" or not isinstance(node.target, torch._ops.OpOverload):
            return False
        if node.target._schema.is_mutable:
            return False
    return True
