"""Gradients for a graph whose forward pass lowtune runs."""

from collections.abc import Callable
from typing import Any

import torch
from torch import Tensor, nn

from lowtune._backend_outputs import restrided

Function = Callable[..., list[Tensor]]


def _kept(x: Tensor) -> Tensor:
    """With the same strides, since they decide which outputs are views."""
    return x if isinstance(x, nn.Parameter) else restrided(x.clone(), x.stride())


class Recomputed(torch.autograd.Function):  # type: ignore[misc]
    """Runs `fast`, and in the backward pass differentiates `eager`."""

    @staticmethod
    def forward(ctx: Any, fast: Function, eager: Function, *inputs: Tensor) -> tuple[Tensor, ...]:
        device = inputs[0].device.type
        ctx.eager = eager
        ctx.autocast = device, torch.get_autocast_dtype(device), torch.is_autocast_enabled(device)
        ctx.set_materialize_grads(False)
        # Later code may change an input in place where PyTorch would not have kept it.
        ctx.save_for_backward(*map(_kept, inputs))
        return tuple(fast(*inputs))

    @staticmethod
    def backward(ctx: Any, *gradients: Tensor | None) -> tuple[Tensor | None, ...]:
        if torch.is_grad_enabled():
            raise RuntimeError("lowtune's backend has no second derivatives")
        needs = ctx.needs_input_grad[2:]
        saved = zip(ctx.saved_tensors, needs, strict=True)
        inputs = [x.detach().requires_grad_(need) for x, need in saved]
        with torch.enable_grad(), torch.autocast(*ctx.autocast):
            outputs = ctx.eager(*inputs)
        pairs = zip(outputs, gradients, strict=True)
        live = [(y, gradient) for y, gradient in pairs if gradient is not None and y.requires_grad]
        torch.autograd.backward([y for y, _ in live], [gradient for _, gradient in live])
        return None, None, *(x.grad for x in inputs)
