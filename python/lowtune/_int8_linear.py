"""A linear layer whose weights are bytes."""

import torch
from torch import Tensor, nn

from lowtune._core import InputError


class Int8Linear(nn.Module):  # type: ignore[misc]
    """Each row of the weights is rounded to -127..127 times a scale of its own."""

    def __init__(self, linear: nn.Linear, name: str) -> None:
        super().__init__()
        self.in_features, self.out_features = linear.in_features, linear.out_features
        if linear.weight.is_meta or not linear.weight.isfinite().all():
            raise InputError(f"{name} has weights that are not finite, or not loaded")
        weight = linear.weight.detach().float()
        scale = (weight.abs().amax(1) / 127).clamp(min=torch.finfo(torch.float32).tiny)
        self.register_buffer("weight", (weight / scale[:, None]).round().to(torch.int8))
        self.register_buffer("scale", scale)
        self.bias = linear.bias
        self.train(linear.training)

    def forward(self, x: Tensor) -> Tensor:
        y = int8_product(x.float(), self.weight, self.scale)
        return (y if self.bias is None else y + self.bias).to(x.dtype)


def int8_product(x: Tensor, weight: Tensor, scale: Tensor) -> Tensor:
    """Summed in f32. The scale follows the sum, so that a weight costs one conversion."""
    return (nn.functional.linear(x.float(), weight.float()) * scale.float()).to(x.dtype)
