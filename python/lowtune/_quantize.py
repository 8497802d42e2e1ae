"""`lowtune.quantize`, which gives a model weights of eight bits."""

from typing import TypeVar

from lowtune import _torch_mlir
from lowtune._core import InputError

Model = TypeVar("Model")


def quantize(model: Model) -> Model:
    """Replaces, in place, each `nn.Linear` by a layer with int8 weights and a scale for each row.

    The model still runs in PyTorch. Activations keep their type. Gives the model, or its
    replacement if it is itself a `Linear`.
    """
    _torch_mlir.require("torch", "quantising a model")
    from torch import nn

    from lowtune._int8_linear import Int8Linear

    if not isinstance(model, nn.Module):
        raise InputError(f"quantize takes a torch module, not a {type(model).__name__}")
    root = nn.ModuleDict({"model": model})
    # Subclasses have a forward of their own, and PyTorch's fused layer reads its parts' weights.
    places = [
        (parent, name, Int8Linear(child, f"{path}.{name}".lstrip(".")))
        for path, parent in root.named_modules()
        if not isinstance(parent, nn.TransformerEncoderLayer)
        for name, child in parent.named_children()
        if type(child) is nn.Linear
    ]
    if not places:
        raise InputError(f"{type(model).__name__} has no nn.Linear to quantise")
    for parent, name, layer in places:
        setattr(parent, name, layer)
    quantized: Model = root["model"]
    return quantized
